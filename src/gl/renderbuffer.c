/* Renderbuffer objects. */
#include "gl/context.h"
#include "gl/framebuffer_object.h"

static void destroy_renderbuffer(Object *object)
{
    image_clear(&((Renderbuffer *)object)->image);
}

static Renderbuffer *create_renderbuffer(Context *ctx, GLuint name)
{
    return names_create(&ctx->shared->renderbuffers, sizeof(Renderbuffer), name, destroy_renderbuffer);
}

Renderbuffer *renderbuffer_find(Context *ctx, GLuint name)
{
    Renderbuffer *renderbuffer = names_find(&ctx->shared->renderbuffers, name);
    REQUIRE_OR(NULL, renderbuffer, GL_INVALID_OPERATION,
               "renderbuffer %u is not an existing renderbuffer object", name);
    return renderbuffer;
}

Renderbuffer *renderbuffer_bound(Context *ctx, GLenum target)
{
    REQUIRE_OR(NULL, target == GL_RENDERBUFFER, GL_INVALID_ENUM, "target is %s, not GL_RENDERBUFFER",
               enum_name(target));
    REQUIRE_OR(NULL, ctx->framebuffers.renderbuffer, GL_INVALID_OPERATION, "no renderbuffer is bound");
    return ctx->framebuffers.renderbuffer;
}

void gl_GenRenderbuffers(Context *ctx, GLsizei n, GLuint *renderbuffers)
{
    names_generate_checked(ctx, &ctx->shared->renderbuffers, n, renderbuffers);
}

void gl_CreateRenderbuffers(Context *ctx, GLsizei n, GLuint *renderbuffers)
{
    if (!names_generate_checked(ctx, &ctx->shared->renderbuffers, n, renderbuffers))
        return;
    for (GLsizei i = 0; i < n; i++)
        REQUIRE_MEMORY(create_renderbuffer(ctx, renderbuffers[i]));
}

void gl_DeleteRenderbuffers(Context *ctx, GLsizei n, const GLuint *renderbuffers)
{
    REQUIRE(n >= 0, GL_INVALID_VALUE, "n %d is negative", n);
    for (GLsizei i = 0; i < n; i++) {
        const Renderbuffer *renderbuffer = names_find(&ctx->shared->renderbuffers, renderbuffers[i]);
        if (renderbuffer)
            framebuffer_detach(ctx, renderbuffer);
        if (ctx->framebuffers.renderbuffer == renderbuffer)
            OBJECT_BIND(ctx->framebuffers.renderbuffer, NULL);
        names_remove(&ctx->shared->renderbuffers, renderbuffers[i]);
    }
}

GLboolean gl_IsRenderbuffer(Context *ctx, GLuint renderbuffer)
{
    return names_find(&ctx->shared->renderbuffers, renderbuffer) != NULL;
}

static void bind(Context *ctx, GLenum target, GLuint renderbuffer, bool takes_any_name)
{
    REQUIRE(target == GL_RENDERBUFFER, GL_INVALID_ENUM, "target is %s, not GL_RENDERBUFFER",
            enum_name(target));
    Renderbuffer *object = names_find(&ctx->shared->renderbuffers, renderbuffer);
    if (renderbuffer && !object) {
        REQUIRE(takes_any_name || names_in_use(&ctx->shared->renderbuffers, renderbuffer),
                GL_INVALID_OPERATION, "renderbuffer %u is not a name from glGenRenderbuffers", renderbuffer);
        object = create_renderbuffer(ctx, renderbuffer);
        REQUIRE_MEMORY(object);
    }
    OBJECT_BIND(ctx->framebuffers.renderbuffer, object);
}

void gl_BindRenderbuffer(Context *ctx, GLenum target, GLuint renderbuffer)
{
    bind(ctx, target, renderbuffer, ctx->es);
}

void gl_BindRenderbufferEXT(Context *ctx, GLenum target, GLuint renderbuffer)
{
    bind(ctx, target, renderbuffer, true);
}

static void allocate(Context *ctx, Renderbuffer *renderbuffer, GLsizei samples, GLenum internalformat,
                     GLsizei width, GLsizei height)
{
    if (!renderbuffer)
        return;
    const InternalFormat *format = internal_format_find(ctx, internalformat, USE_RENDER);
    REQUIRE(format, GL_INVALID_ENUM, "internalformat %s is not renderable", enum_name(internalformat));
    REQUIRE((GLuint)width <= MAX_TEXTURE_SIZE, GL_INVALID_VALUE, "width %d is not from 0 to %d", width,
            MAX_TEXTURE_SIZE);
    REQUIRE((GLuint)height <= MAX_TEXTURE_SIZE, GL_INVALID_VALUE, "height %d is not from 0 to %d", height,
            MAX_TEXTURE_SIZE);
    REQUIRE(samples >= 0, GL_INVALID_VALUE, "samples %d is negative", samples);
    REQUIRE(samples <= MAX_IMAGE_SAMPLES, GL_INVALID_OPERATION, "samples is %d, but the most is %d", samples,
            MAX_IMAGE_SAMPLES);

    TextureImage image = {format, {width, height, 1}, image_round_samples(samples)};
    if (!extent_is_empty(image.size)) {
        ImageShape shape = image_shape(&image);
        image.image = image_create(&shape);
        REQUIRE_MEMORY(image.image);
    }
    image_clear(&renderbuffer->image);
    renderbuffer->image = image;
    context_shared_change(ctx, PART_TARGETS);
}

void gl_RenderbufferStorage(Context *ctx, GLenum target, GLenum internalformat, GLsizei width, GLsizei height)
{
    allocate(ctx, renderbuffer_bound(ctx, target), 0, internalformat, width, height);
}

void gl_RenderbufferStorageMultisample(Context *ctx, GLenum target, GLsizei samples, GLenum internalformat,
                                       GLsizei width, GLsizei height)
{
    allocate(ctx, renderbuffer_bound(ctx, target), samples, internalformat, width, height);
}

void gl_NamedRenderbufferStorage(Context *ctx, GLuint renderbuffer, GLenum internalformat, GLsizei width,
                                 GLsizei height)
{
    allocate(ctx, renderbuffer_find(ctx, renderbuffer), 0, internalformat, width, height);
}

void gl_NamedRenderbufferStorageMultisample(Context *ctx, GLuint renderbuffer, GLsizei samples,
                                            GLenum internalformat, GLsizei width, GLsizei height)
{
    allocate(ctx, renderbuffer_find(ctx, renderbuffer), samples, internalformat, width, height);
}

static void get_parameter(Context *ctx, const Renderbuffer *renderbuffer, GLenum pname, GLint *params)
{
    if (!renderbuffer)
        return;
    const TextureImage *image = &renderbuffer->image;
    GLenum initial_format = ctx->es ? GL_RGBA4 : GL_RGBA;
    const Property properties[] = {
        {GL_RENDERBUFFER_WIDTH, image->size.width},
        {GL_RENDERBUFFER_HEIGHT, image->size.height},
        {GL_RENDERBUFFER_SAMPLES, image->samples},
        {GL_RENDERBUFFER_INTERNAL_FORMAT, image->format ? image->format->name : initial_format},
        {GL_RENDERBUFFER_RED_SIZE, internal_format_bits(image->format, COMPONENT_RED)},
        {GL_RENDERBUFFER_GREEN_SIZE, internal_format_bits(image->format, COMPONENT_GREEN)},
        {GL_RENDERBUFFER_BLUE_SIZE, internal_format_bits(image->format, COMPONENT_BLUE)},
        {GL_RENDERBUFFER_ALPHA_SIZE, internal_format_bits(image->format, COMPONENT_ALPHA)},
        {GL_RENDERBUFFER_DEPTH_SIZE, internal_format_bits(image->format, COMPONENT_DEPTH)},
        {GL_RENDERBUFFER_STENCIL_SIZE, internal_format_bits(image->format, COMPONENT_STENCIL)},
    };
    GLint64 value;
    REQUIRE(property_find(properties, COUNT(properties), pname, &value), GL_INVALID_ENUM,
            "pname %s is not a parameter of a renderbuffer", enum_name(pname));
    *params = (GLint)value;
}

void gl_GetRenderbufferParameteriv(Context *ctx, GLenum target, GLenum pname, GLint *params)
{
    get_parameter(ctx, renderbuffer_bound(ctx, target), pname, params);
}

void gl_GetNamedRenderbufferParameteriv(Context *ctx, GLuint renderbuffer, GLenum pname, GLint *params)
{
    get_parameter(ctx, renderbuffer_find(ctx, renderbuffer), pname, params);
}
