/* Framebuffer objects, the default framebuffers, and their bindings. */
#include "gl/context.h"
#include "gl/drawable.h"
#include "gl/framebuffer_object.h"

static void destroy_framebuffer(Object *object)
{
    Framebuffer *framebuffer = (Framebuffer *)object;
    for (unsigned point = 0; point < POINT_COUNT; point++)
        attachment_set(&framebuffer->attachments[point], (Attachment){0});
}

static Framebuffer *create_framebuffer(Context *ctx, GLuint name)
{
    Framebuffer *framebuffer =
        names_create(&ctx->framebuffers.names, sizeof *framebuffer, name, destroy_framebuffer);
    if (!framebuffer)
        return NULL;
    framebuffer->draw_buffers[0] = framebuffer->read_buffer = GL_COLOR_ATTACHMENT0;
    framebuffer->is_es = ctx->es;
    return framebuffer;
}

bool framebuffer_state_init(Context *ctx)
{
    FramebufferState *state = &ctx->framebuffers;
    state->default_draw = object_create(sizeof(Framebuffer), 0, NULL);
    state->default_read = object_create(sizeof(Framebuffer), 0, NULL);
    state->draw = object_retain(state->default_draw);
    state->read = object_retain(state->default_read);
    state->read_clamp = ctx->es ? GL_FALSE : GL_FIXED_ONLY;
    if (!state->draw || !state->read)
        return false;
    state->draw->is_es = state->read->is_es = ctx->es;
    return true;
}

void framebuffer_state_free(Context *ctx)
{
    FramebufferState *state = &ctx->framebuffers;
    object_release(state->draw);
    object_release(state->read);
    object_release(state->default_draw);
    object_release(state->default_read);
    object_release(state->renderbuffer);
    names_free(&state->names);
}

static bool check_target(Context *ctx, GLenum target)
{
    REQUIRE_OR(false,
               target == GL_FRAMEBUFFER || target == GL_DRAW_FRAMEBUFFER || target == GL_READ_FRAMEBUFFER,
               GL_INVALID_ENUM, "target %s is not a framebuffer target", enum_name(target));
    return true;
}

Framebuffer *framebuffer_bound(Context *ctx, GLenum target)
{
    if (!check_target(ctx, target))
        return NULL;
    return target == GL_READ_FRAMEBUFFER ? ctx->framebuffers.read : ctx->framebuffers.draw;
}

Framebuffer *framebuffer_find(Context *ctx, GLuint name, GLenum target)
{
    if (!check_target(ctx, target))
        return NULL;
    if (name == 0)
        return target == GL_READ_FRAMEBUFFER ? ctx->framebuffers.default_read
                                             : ctx->framebuffers.default_draw;
    Framebuffer *framebuffer = names_find(&ctx->framebuffers.names, name);
    REQUIRE_OR(NULL, framebuffer, GL_INVALID_OPERATION,
               "framebuffer %u is not an existing framebuffer object", name);
    return framebuffer;
}

void framebuffer_changed(Context *ctx, const Framebuffer *framebuffer)
{
    if (framebuffer == ctx->framebuffers.draw)
        ctx->dirty |= PART_TARGETS;
}

void gl_GenFramebuffers(Context *ctx, GLsizei n, GLuint *framebuffers)
{
    names_generate_checked(ctx, &ctx->framebuffers.names, n, framebuffers);
}

void gl_CreateFramebuffers(Context *ctx, GLsizei n, GLuint *framebuffers)
{
    if (!names_generate_checked(ctx, &ctx->framebuffers.names, n, framebuffers))
        return;
    for (GLsizei i = 0; i < n; i++)
        REQUIRE_MEMORY(create_framebuffer(ctx, framebuffers[i]));
}

void gl_DeleteFramebuffers(Context *ctx, GLsizei n, const GLuint *framebuffers)
{
    REQUIRE(n >= 0, GL_INVALID_VALUE, "n %d is negative", n);
    FramebufferState *state = &ctx->framebuffers;
    for (GLsizei i = 0; i < n; i++) {
        const Framebuffer *framebuffer = names_find(&state->names, framebuffers[i]);
        if (state->draw == framebuffer)
            gl_BindFramebuffer(ctx, GL_DRAW_FRAMEBUFFER, 0);
        if (state->read == framebuffer)
            gl_BindFramebuffer(ctx, GL_READ_FRAMEBUFFER, 0);
        names_remove(&state->names, framebuffers[i]);
    }
}

GLboolean gl_IsFramebuffer(Context *ctx, GLuint framebuffer)
{
    return names_find(&ctx->framebuffers.names, framebuffer) != NULL;
}

static void bind(Context *ctx, GLenum target, GLuint framebuffer, bool takes_any_name)
{
    if (!check_target(ctx, target))
        return;
    FramebufferState *state = &ctx->framebuffers;
    Framebuffer *object = names_find(&state->names, framebuffer);
    if (framebuffer && !object) {
        REQUIRE(takes_any_name || names_in_use(&state->names, framebuffer), GL_INVALID_OPERATION,
                "framebuffer %u is not a name from glGenFramebuffers", framebuffer);
        object = create_framebuffer(ctx, framebuffer);
        REQUIRE_MEMORY(object);
    }

    if (target != GL_DRAW_FRAMEBUFFER)
        OBJECT_BIND(state->read, object ? object : state->default_read);
    if (target != GL_READ_FRAMEBUFFER && object_name(state->draw) != framebuffer) {
        OBJECT_BIND(state->draw, object ? object : state->default_draw);
        ctx->dirty |= PART_TARGETS;
        drawables_check_size(ctx);
    }
}

void gl_BindFramebuffer(Context *ctx, GLenum target, GLuint framebuffer)
{
    bind(ctx, target, framebuffer, ctx->es);
}

void gl_BindFramebufferEXT(Context *ctx, GLenum target, GLuint framebuffer)
{
    bind(ctx, target, framebuffer, true);
}

static void set_parameter(Context *ctx, Framebuffer *framebuffer, GLenum pname, GLint param)
{
    static const GLint limits[DEFAULT_COUNT] = {MAX_TEXTURE_SIZE, MAX_TEXTURE_SIZE, MAX_TEXTURE_LAYERS,
                                                MAX_IMAGE_SAMPLES, GL_TRUE};
    if (!framebuffer)
        return;
    unsigned index = pname - GL_FRAMEBUFFER_DEFAULT_WIDTH;
    REQUIRE(index < DEFAULT_COUNT, GL_INVALID_ENUM,
            "pname %s is not a parameter of a framebuffer that can be set", enum_name(pname));
    REQUIRE(!framebuffer_is_default(framebuffer), GL_INVALID_OPERATION,
            "the default framebuffer has no parameters to set");
    if (index == DEFAULT_FIXED_LOCATIONS)
        param = param != 0;
    REQUIRE(param >= 0 && param <= limits[index], GL_INVALID_VALUE, "param %d is not from 0 to %d", param,
            limits[index]);
    framebuffer->defaults[index] = param;
    framebuffer_changed(ctx, framebuffer);
}

void gl_FramebufferParameteri(Context *ctx, GLenum target, GLenum pname, GLint param)
{
    set_parameter(ctx, framebuffer_bound(ctx, target), pname, param);
}

void gl_NamedFramebufferParameteri(Context *ctx, GLuint framebuffer, GLenum pname, GLint param)
{
    set_parameter(ctx, framebuffer_find(ctx, framebuffer, GL_FRAMEBUFFER), pname, param);
}
