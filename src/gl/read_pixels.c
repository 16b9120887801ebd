/* Reading the framebuffer, for glReadPixels and for copies to textures. */
#include "gl/context.h"
#include "gl/framebuffer_object.h"

static bool find_colour(Context *ctx, const Framebuffer *framebuffer, PixelKind kind, ReadSource *source)
{
    Surface surface = framebuffer_surface(ctx, framebuffer,
                                          framebuffer_buffer_point(framebuffer, framebuffer->read_buffer));
    REQUIRE_OR(false, surface.storage, GL_INVALID_OPERATION, "the read buffer, %s, has no image",
               enum_name(framebuffer->read_buffer));
    PixelKind held = layout_is_integer(format_layout(surface.format)) ? KIND_INTEGER : KIND_COLOUR;
    REQUIRE_OR(false, kind == held, GL_INVALID_OPERATION, "the format needs %s, but the read buffer holds %s",
               kind_name(kind), kind_name(held));
    source->surfaces[0] = surface;
    source->channels[0] = ALL_CHANNELS;
    return true;
}

static bool find_depth_stencil(Context *ctx, const Framebuffer *framebuffer, PixelKind kind,
                               ReadSource *source)
{
    Surface depth = framebuffer_surface(ctx, framebuffer, kind_has_depth(kind) ? POINT_DEPTH : POINT_NONE);
    Surface stencil =
        framebuffer_surface(ctx, framebuffer, kind_has_stencil(kind) ? POINT_STENCIL : POINT_NONE);
    REQUIRE_OR(false, depth.storage || !kind_has_depth(kind), GL_INVALID_OPERATION,
               "the read framebuffer has no depth buffer");
    REQUIRE_OR(false, stencil.storage || !kind_has_stencil(kind), GL_INVALID_OPERATION,
               "the read framebuffer has no stencil buffer");
    source->surfaces[0] = depth;
    source->channels[0] = 1 << CHANNEL_DEPTH;
    unsigned index = surface_is_same(&depth, &stencil) ? 0 : 1;
    source->surfaces[index] = stencil;
    source->channels[index] |= 1 << CHANNEL_STENCIL;
    return true;
}

bool read_source_find(Context *ctx, PixelKind kind, ReadSource *source)
{
    const Framebuffer *framebuffer = ctx->framebuffers.read;
    FramebufferShape shape;
    if (!framebuffer_check(ctx, framebuffer, &shape))
        return false;
    REQUIRE_OR(false, !shape.samples || framebuffer_is_default(framebuffer), GL_INVALID_OPERATION,
               "the read framebuffer is multisampled; resolve it with glBlitFramebuffer");
    *source = (ReadSource){.width = shape.width, .height = shape.height};
    if (!shape.width || !shape.height)
        return true;
    return kind_has_colour(kind) ? find_colour(ctx, framebuffer, kind, source)
                                 : find_depth_stencil(ctx, framebuffer, kind, source);
}

/* A single-sampled copy of an area. NULL when memory has run out. */
static Image *snapshot(Surface surface, Rectangle area)
{
    surface.format = format_linear(surface.format);
    Rectangle whole = {0, 0, area.x1 - area.x0, area.y1 - area.y0};
    Image *image = image_create(
        &(ImageShape){surface.format, whole.x1, whole.y1, .depth = 1, .levels = 1, .samples = 1});
    if (!image)
        return NULL;
    Blit blit = {surface_of(image->storage, &image->layout, 0), surface, whole, area, whole, ALL_CHANNELS};
    if (copy_blit(&blit))
        return image;
    image_release(image);
    return NULL;
}

static bool copy_area(const Pixels *to, Surface surface, unsigned channels, Rectangle area,
                      bool needs_snapshot, bool clamp)
{
    Image *copy = needs_snapshot ? snapshot(surface, area) : NULL;
    if (needs_snapshot && !copy)
        return false;
    if (copy)
        surface = surface_of(copy->storage, &copy->layout, 0);
    Pixels from = surface_pixels(&surface, copy ? 0 : area.x0, copy ? 0 : area.y0, 0);
    FOR_EACH_BIT (channel, ALL_CHANNELS & ~channels) {
        from.layout.channels[channel] = (Channel){0};
    }
    bool copied = copy_pixels(to, &from, (Extent){area.x1 - area.x0, area.y1 - area.y0, 1}, clamp);
    image_release(copy);
    return copied;
}

bool read_source_copy(Context *ctx, const ReadSource *source, GLint x, GLint y, Extent size, const Pixels *to,
                      const Storage *destination)
{
    Rectangle area = {
        MAX(x, 0),
        MAX(y, 0),
        (int32_t)MIN((int64_t)x + size.width, (int64_t)source->width),
        (int32_t)MIN((int64_t)y + size.height, (int64_t)source->height),
    };
    if (rectangle_is_empty(area))
        return true;
    Pixels inside = *to;
    inside.data += ((ptrdiff_t)area.y0 - y) * to->row_stride + ((ptrdiff_t)area.x0 - x) * to->layout.bytes;

    for (size_t i = 0; i < COUNT(source->surfaces); i++) {
        Surface surface = source->surfaces[i];
        bool needs_snapshot = surface.samples > 1 || surface.storage == destination;
        if (surface.storage &&
            !(render_before_read(ctx->renderer, surface.storage) &&
              copy_area(&inside, surface, source->channels[i], area, needs_snapshot, source->clamp)))
            return false;
    }
    return true;
}

/* Unsigned normalised colours need no clamp, and copy faster without one. */
static bool needs_clamp(GLenum mode, Format format)
{
    ChannelType type = format_layout(format_linear(format))->channels[0].type;
    return (type == CHANNEL_SNORM && mode != GL_FALSE) || (type == CHANNEL_FLOAT && mode == GL_TRUE);
}

void gl_ReadPixels(Context *ctx, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                   void *pixels)
{
    REQUIRE(width >= 0, GL_INVALID_VALUE, "width %d is negative", width);
    REQUIRE(height >= 0, GL_INVALID_VALUE, "height %d is negative", height);
    Extent size = {width, height, 1};
    ClientFormat client;
    ReadSource source;
    Pixels to;
    if (!client_format_find(ctx, format, type, &client) || !read_source_find(ctx, client.kind, &source) ||
        !client_memory_pixels(ctx, client_destination(pixels, CLIENT_UNBOUNDED), &client, 2, size, &to) ||
        !to.data)
        return;
    source.clamp =
        client.kind == KIND_COLOUR && needs_clamp(ctx->framebuffers.read_clamp, source.surfaces[0].format);
    REQUIRE_MEMORY(read_source_copy(ctx, &source, x, y, size, &to, NULL));
}

void gl_ClampColor(Context *ctx, GLenum target, GLenum clamp)
{
    REQUIRE(target == GL_CLAMP_READ_COLOR, GL_INVALID_ENUM, "target is %s, not GL_CLAMP_READ_COLOR",
            enum_name(target));
    REQUIRE(clamp == GL_TRUE || clamp == GL_FALSE || clamp == GL_FIXED_ONLY, GL_INVALID_ENUM,
            "clamp is %s, not GL_TRUE, GL_FALSE or GL_FIXED_ONLY", enum_name(clamp));
    ctx->framebuffers.read_clamp = clamp;
}
