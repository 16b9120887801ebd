/* Whether a framebuffer is complete, and the surfaces that it gives the renderer. */
#include "gl/context.h"
#include "gl/drawable.h"
#include "gl/framebuffer_object.h"
#include "gl/texture_object.h"

static bool suits_point(const InternalFormat *format, unsigned point)
{
    PixelKind kind = internal_format_kind(format);
    if (point == POINT_DEPTH)
        return kind_has_depth(kind);
    return point == POINT_STENCIL ? kind_has_stencil(kind) : kind_has_colour(kind);
}

static TextureImage drawable_image(const Drawable *drawable, unsigned point)
{
    Image *images[POINT_COUNT] = {
        [POINT_FRONT] = drawable->front ? drawable->front : drawable->back,
        [POINT_BACK] = drawable->back,
        [POINT_DEPTH] = drawable->depth_stencil,
        [POINT_STENCIL] = drawable->depth_stencil,
    };
    const InternalFormat *format =
        images[point] ? internal_format_of(images[point]->layout.shape.format) : NULL;
    return format && suits_point(format, point) ? image_view(images[point], 0, 0, format) : (TextureImage){0};
}

TextureImage framebuffer_image(const Framebuffer *framebuffer, unsigned point)
{
    if (point == POINT_NONE)
        return (TextureImage){0};
    if (framebuffer->drawable)
        return drawable_image(framebuffer->drawable, point);
    const Attachment *attachment = &framebuffer->attachments[point];
    const Texture *texture = attachment->texture;
    if (texture)
        return texture->images[texture->target == TARGET_CUBE ? attachment->layer : 0][attachment->level];
    return attachment->renderbuffer ? attachment->renderbuffer->image : (TextureImage){0};
}

static bool is_cube(const Attachment *attachment)
{
    return attachment->texture && attachment->texture->target == TARGET_CUBE;
}

static uint32_t layers_of(const Attachment *attachment)
{
    if (is_cube(attachment))
        return CUBE_FACES;
    return attachment->texture ? texture_layers(attachment->texture, attachment->level) : 1;
}

/* NULL if the attachment is complete. */
static const char *attachment_problem(const Framebuffer *framebuffer, const TextureImage *image,
                                      unsigned point)
{
    const Attachment *attachment = &framebuffer->attachments[point];
    if (!image->image || extent_is_empty(image_inside(image)))
        return "an attached image is missing or empty";
    if (!internal_format_renders(image->format) || !suits_point(image->format, point))
        return "an attached image's format cannot be rendered at its attachment point";
    if (attachment->layer >= layers_of(attachment))
        return "an attached layer is past the end of its texture";
    if (attachment->layered && !texture_is_consistent(attachment->texture, attachment->level, 1))
        return "an attached cube map's faces differ";
    const Texture *texture = attachment->texture;
    if (texture && attachment->level > texture->levels.base && !texture->levels.mipmap_complete)
        return "an attached level is above the base of a texture that is not mipmap complete";
    if (framebuffer->is_es && texture && !texture_is_immutable(texture) &&
        attachment->level - texture->levels.base >= texture->levels.count)
        return "an attached level is outside its texture's base and maximum levels";
    return NULL;
}

/* Only colour attachments must share a target, and they come before the others. */
static bool is_layered_alike(const Attachment *first, const Attachment *other, unsigned point)
{
    if (!first->layered || !other->layered)
        return first->layered == other->layered;
    return point >= POINT_DEPTH ||
           (first->texture && other->texture && first->texture->target == other->texture->target);
}

static bool has_depth_and_stencil_apart(const Framebuffer *framebuffer)
{
    const Attachment *depth = &framebuffer->attachments[POINT_DEPTH],
                     *stencil = &framebuffer->attachments[POINT_STENCIL];
    return (depth->texture || depth->renderbuffer) && (stencil->texture || stencil->renderbuffer) &&
           (depth->texture != stencil->texture || depth->renderbuffer != stencil->renderbuffer ||
            depth->level != stencil->level || depth->layer != stencil->layer);
}

static FramebufferShape drawable_shape(const Drawable *drawable)
{
    if (!drawable)
        return (FramebufferShape){GL_FRAMEBUFFER_UNDEFINED, "the context has no surface"};
    uint32_t samples = drawable->samples > 1 ? drawable->samples : 0;
    return (FramebufferShape){GL_FRAMEBUFFER_COMPLETE, NULL, drawable->width, drawable->height, 1, samples};
}

static FramebufferShape empty_shape(const GLint *defaults)
{
    if (!defaults[DEFAULT_WIDTH] || !defaults[DEFAULT_HEIGHT])
        return (FramebufferShape){GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT,
                                  "nothing is attached, and it has no default size"};
    /* Without images, nothing tells one layer from another, so all are drawn as the first. */
    return (FramebufferShape){GL_FRAMEBUFFER_COMPLETE, .width = defaults[DEFAULT_WIDTH],
                              .height = defaults[DEFAULT_HEIGHT], .layers = 1,
                              .samples = image_round_samples(defaults[DEFAULT_SAMPLES])};
}

FramebufferShape framebuffer_shape(const Framebuffer *framebuffer)
{
    if (framebuffer_is_default(framebuffer))
        return drawable_shape(framebuffer->drawable);

    FramebufferShape shape = {GL_FRAMEBUFFER_COMPLETE, NULL, UINT32_MAX, UINT32_MAX, UINT32_MAX};
    const Attachment *first = NULL;
    bool varied_locations = false;
    for (unsigned point = 0; point < POINT_COUNT; point++) {
        const Attachment *attachment = &framebuffer->attachments[point];
        if (!attachment->texture && !attachment->renderbuffer)
            continue;
        TextureImage image = framebuffer_image(framebuffer, point);
        const char *problem = attachment_problem(framebuffer, &image, point);
        if (problem)
            return (FramebufferShape){GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT, problem};
        if (!first) {
            first = attachment;
            shape.samples = image.samples;
            varied_locations = image.varied_locations;
        }
        if (image.samples != shape.samples || image.varied_locations != varied_locations)
            return (FramebufferShape){GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE,
                                      "the attached images differ in their samples"};
        if (!is_layered_alike(first, attachment, point))
            return (FramebufferShape){GL_FRAMEBUFFER_INCOMPLETE_LAYER_TARGETS,
                                      "the attachments are not layered alike"};
        shape.width = MIN(shape.width, image_inside(&image).width);
        shape.height = MIN(shape.height, image.rows_are_layers ? 1 : image_inside(&image).height);
        shape.layers = MIN(shape.layers, attachment->layered ? layers_of(attachment) : 1);
    }
    if (framebuffer->is_es && has_depth_and_stencil_apart(framebuffer))
        return (FramebufferShape){GL_FRAMEBUFFER_UNSUPPORTED,
                                  "OpenGL ES needs depth and stencil in one image"};
    return first ? shape : empty_shape(framebuffer->defaults);
}

bool framebuffer_check(Context *ctx, const Framebuffer *framebuffer, FramebufferShape *shape)
{
    if (!framebuffer)
        return false;
    *shape = framebuffer_shape(framebuffer);
    REQUIRE_OR(false, shape->status == GL_FRAMEBUFFER_COMPLETE, GL_INVALID_FRAMEBUFFER_OPERATION,
               "framebuffer %u is not complete: %s", object_name(framebuffer), shape->problem);
    return true;
}

GLenum gl_CheckFramebufferStatus(Context *ctx, GLenum target)
{
    const Framebuffer *framebuffer = framebuffer_bound(ctx, target);
    return framebuffer ? framebuffer_shape(framebuffer).status : 0;
}

GLenum gl_CheckNamedFramebufferStatus(Context *ctx, GLuint framebuffer, GLenum target)
{
    const Framebuffer *object = framebuffer_find(ctx, framebuffer, target);
    return object ? framebuffer_shape(object).status : 0;
}

Surface framebuffer_surface(const Context *ctx, const Framebuffer *framebuffer, unsigned point)
{
    TextureImage image = framebuffer_image(framebuffer, point);
    if (!image.image)
        return (Surface){0};
    drawables_use(ctx, framebuffer, point == POINT_FRONT);
    const Attachment *attachment = &framebuffer->attachments[point];
    Surface surface = image_surface(&image);
    surface.level = image_level_inside(surface.level, surface.format);
    surface = surface_slice(surface, is_cube(attachment) ? 0 : attachment->layer);
    if (!ctx->fixed.framebuffer_srgb)
        surface.format = format_linear(surface.format);
    return surface;
}

/* A layered surface keeps all its layers, as a clear reaches even those that other attachments lack. */
static Surface target_surface(const Context *ctx, const Framebuffer *framebuffer, unsigned point)
{
    Surface surface = framebuffer_surface(ctx, framebuffer, point);
    if (surface.storage && framebuffer->attachments[point].layered)
        surface.level.depth = layers_of(&framebuffer->attachments[point]);
    return surface;
}

static bool derive_targets(Context *ctx, const Framebuffer *framebuffer, RenderTargets *targets)
{
    FramebufferShape shape;
    if (!framebuffer_check(ctx, framebuffer, &shape))
        return false;
    for (unsigned point = 0; point < POINT_COUNT; point++) {
        const Attachment *attachment = &framebuffer->attachments[point];
        REQUIRE_MEMORY_OR(false, !attachment->layered ||
                                     texture_gather(ctx, attachment->texture, attachment->level, 1));
    }

    for (unsigned i = 0; i < MAX_COLOUR_TARGETS; i++)
        targets->colour[i] = target_surface(ctx, framebuffer, framebuffer_target_point(framebuffer, i));
    targets->are_twins = framebuffer_draws_to_both(framebuffer);
    targets->depth = target_surface(ctx, framebuffer, POINT_DEPTH);
    targets->stencil = target_surface(ctx, framebuffer, POINT_STENCIL);
    targets->width = MAX(shape.width, 1U);
    targets->height = MAX(shape.height, 1U);
    targets->layers = shape.layers;
    targets->samples = MAX(shape.samples, 1U);
    return true;
}

bool framebuffer_derive(Context *ctx)
{
    return derive_targets(ctx, ctx->framebuffers.draw, &ctx->render.targets);
}

bool framebuffer_named_targets(Context *ctx, GLuint name, RenderTargets *targets)
{
    return derive_targets(ctx, framebuffer_find(ctx, name, GL_DRAW_FRAMEBUFFER), targets);
}

bool framebuffer_is_fixed_point(const Context *ctx)
{
    const Framebuffer *framebuffer = ctx->framebuffers.draw;
    for (unsigned i = 0; i < MAX_COLOUR_TARGETS; i++) {
        if (framebuffer->draw_buffers[i] == GL_NONE)
            continue;
        GLenum type = internal_format_common_type(
            framebuffer_image(framebuffer,
                              framebuffer_buffer_point(framebuffer, framebuffer->draw_buffers[i]))
                .format);
        if (type != GL_NONE && type != GL_UNSIGNED_NORMALIZED && type != GL_SIGNED_NORMALIZED)
            return false;
    }
    return true;
}
