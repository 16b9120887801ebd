/* Which colour buffers are drawn to and read from. */
#include "gl/context.h"
#include "gl/framebuffer_object.h"

static bool is_colour_attachment(GLenum buffer)
{
    return buffer >= GL_COLOR_ATTACHMENT0 && buffer <= GL_COLOR_ATTACHMENT31;
}

/* GL_FRONT_LEFT to GL_BACK_RIGHT each name one buffer. The names after them may mean several. */
static bool is_default_buffer(GLenum buffer)
{
    return buffer >= GL_FRONT_LEFT && buffer <= GL_FRONT_AND_BACK;
}

unsigned framebuffer_buffer_point(const Framebuffer *framebuffer, GLenum buffer)
{
    if (!framebuffer_is_default(framebuffer))
        return buffer - GL_COLOR_ATTACHMENT0 < MAX_COLOUR_ATTACHMENTS ? buffer - GL_COLOR_ATTACHMENT0
                                                                      : POINT_NONE;
    switch (buffer) {
    case GL_FRONT_LEFT:
    case GL_FRONT:
    case GL_LEFT:
    case GL_FRONT_AND_BACK:
        return POINT_FRONT;
    case GL_BACK_LEFT:
    case GL_BACK:
        /* OpenGL ES calls a lone buffer GL_BACK, and so do programs that take no note of their config. */
        return framebuffer->drawable && !framebuffer->drawable->back ? POINT_FRONT : POINT_BACK;
    default:
        return POINT_NONE;
    }
}

bool framebuffer_draws_to_both(const Framebuffer *framebuffer)
{
    const Drawable *drawable = framebuffer->drawable;
    GLenum buffer = framebuffer->draw_buffers[0];
    return drawable && drawable->front && drawable->back &&
           (buffer == GL_FRONT_AND_BACK || buffer == GL_LEFT);
}

unsigned framebuffer_target_point(const Framebuffer *framebuffer, unsigned target)
{
    if (target == 1 && framebuffer_draws_to_both(framebuffer))
        return POINT_BACK;
    return framebuffer_buffer_point(framebuffer, framebuffer->draw_buffers[target]);
}

static bool check_buffer(Context *ctx, const Framebuffer *framebuffer, GLenum buffer)
{
    if (buffer == GL_NONE)
        return true;
    bool is_auxiliary = ctx->compatibility && buffer >= GL_AUX0 && buffer <= GL_AUX3;
    bool is_default = ctx->es ? buffer == GL_BACK : is_default_buffer(buffer);
    REQUIRE_OR(false, is_colour_attachment(buffer) || is_default || is_auxiliary, GL_INVALID_ENUM,
               "%s is not a colour buffer", enum_name(buffer));
    REQUIRE_OR(false, framebuffer_buffer_point(framebuffer, buffer) != POINT_NONE, GL_INVALID_OPERATION,
               "%s is not a colour buffer that framebuffer %u can have", enum_name(buffer),
               object_name(framebuffer));
    return true;
}

static void select_draw_buffers(Context *ctx, Framebuffer *framebuffer, GLsizei count, const GLenum *buffers)
{
    for (GLsizei i = 0; i < MAX_COLOUR_TARGETS; i++)
        framebuffer->draw_buffers[i] = i < count ? buffers[i] : GL_NONE;
    framebuffer_changed(ctx, framebuffer);
}

static void set_draw_buffer(Context *ctx, Framebuffer *framebuffer, GLenum buffer)
{
    if (framebuffer && check_buffer(ctx, framebuffer, buffer))
        select_draw_buffers(ctx, framebuffer, 1, &buffer);
}

static void set_draw_buffers(Context *ctx, Framebuffer *framebuffer, GLsizei n, const GLenum *buffers)
{
    if (!framebuffer)
        return;
    REQUIRE(n >= 0 && n <= MAX_COLOUR_TARGETS, GL_INVALID_VALUE, "n %d is not from 0 to %d", n,
            MAX_COLOUR_TARGETS);
    for (GLsizei i = 0; i < n; i++) {
        GLenum buffer = buffers[i];
        REQUIRE(!is_default_buffer(buffer) || buffer <= GL_BACK_RIGHT || buffer == GL_BACK, GL_INVALID_ENUM,
                "bufs[%d] is %s, which may mean several buffers", i, enum_name(buffer));
        REQUIRE(buffer != GL_BACK || n == 1, GL_INVALID_OPERATION,
                "bufs[%d] is GL_BACK, which must stand alone", i);
        if (!check_buffer(ctx, framebuffer, buffer))
            return;
        REQUIRE(!ctx->es || !is_colour_attachment(buffer) || buffer - GL_COLOR_ATTACHMENT0 == (GLenum)i,
                GL_INVALID_OPERATION, "bufs[%d] is %s, but OpenGL ES keeps attachments in order", i,
                enum_name(buffer));
        for (GLsizei earlier = 0; buffer != GL_NONE && earlier < i; earlier++)
            REQUIRE(buffers[earlier] != buffer, GL_INVALID_OPERATION, "bufs has %s twice", enum_name(buffer));
    }
    REQUIRE(!ctx->es || !framebuffer_is_default(framebuffer) || n == 1, GL_INVALID_OPERATION,
            "n is %d, but the default framebuffer has one colour buffer", n);
    select_draw_buffers(ctx, framebuffer, n, buffers);
}

static void set_read_buffer(Context *ctx, Framebuffer *framebuffer, GLenum buffer)
{
    if (!framebuffer || !check_buffer(ctx, framebuffer, buffer))
        return;
    REQUIRE(!ctx->es || buffer != GL_BACK || framebuffer->drawable, GL_INVALID_OPERATION,
            "src is GL_BACK, but the context has no surface");
    framebuffer->read_buffer = buffer;
}

void gl_DrawBuffer(Context *ctx, GLenum buf)
{
    set_draw_buffer(ctx, ctx->framebuffers.draw, buf);
}

void gl_NamedFramebufferDrawBuffer(Context *ctx, GLuint framebuffer, GLenum buf)
{
    set_draw_buffer(ctx, framebuffer_find(ctx, framebuffer, GL_DRAW_FRAMEBUFFER), buf);
}

void gl_DrawBuffers(Context *ctx, GLsizei n, const GLenum *bufs)
{
    set_draw_buffers(ctx, ctx->framebuffers.draw, n, bufs);
}

void gl_NamedFramebufferDrawBuffers(Context *ctx, GLuint framebuffer, GLsizei n, const GLenum *bufs)
{
    set_draw_buffers(ctx, framebuffer_find(ctx, framebuffer, GL_DRAW_FRAMEBUFFER), n, bufs);
}

void gl_ReadBuffer(Context *ctx, GLenum src)
{
    set_read_buffer(ctx, ctx->framebuffers.read, src);
}

void gl_NamedFramebufferReadBuffer(Context *ctx, GLuint framebuffer, GLenum src)
{
    set_read_buffer(ctx, framebuffer_find(ctx, framebuffer, GL_READ_FRAMEBUFFER), src);
}
