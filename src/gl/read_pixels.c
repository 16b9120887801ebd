/* Reading the framebuffer, for glReadPixels and for copies to textures. */
#include <stdlib.h>

#include "gl/context.h"
#include "gl/es_format.h"
#include "gl/framebuffer_object.h"
#include "gl/legacy/pixel_transfer.h"
#include "gl/legacy/state.h"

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
                      bool needs_snapshot, bool clamp, const PixelTransfer *transfer)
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
    bool copied =
        copy_transfer(to, &from, (Extent){area.x1 - area.x0, area.y1 - area.y0, 1}, clamp, transfer);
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

    PixelTransfer transfer = pixel_transfer_of(ctx);
    transfer.sums_luminance = source->sums_luminance;
    for (size_t i = 0; i < COUNT(source->surfaces); i++) {
        Surface surface = source->surfaces[i];
        bool needs_snapshot = surface.samples > 1 || surface.storage == destination;
        if (surface.storage && !(render_before_read(ctx->renderer, surface.storage) &&
                                 copy_area(&inside, surface, source->channels[i], area, needs_snapshot,
                                           source->clamp, &transfer)))
            return false;
    }
    return true;
}

static bool needs_clamp(const Context *ctx, Format format, const PixelLayout *to)
{
    const PixelLayout *from = format_layout(format_linear(format));
    GLenum mode = ctx->framebuffers.read_clamp;
    if (from->channels[0].type == CHANNEL_FLOAT)
        return mode == GL_TRUE;
    /* Unsigned normalised colours that nothing changes copy faster without a clamp. */
    PixelTransfer transfer = pixel_transfer_of(ctx);
    transfer.sums_luminance = true;
    return mode != GL_FALSE &&
           (from->channels[0].type == CHANNEL_SNORM || transfer_steps(&transfer, to, from));
}

static void read_bits(Context *ctx, const ReadSource *source, GLint x, GLint y, Extent size, const Pixels *to)
{
    Bitmap bitmap = client_memory_bits(ctx, TRANSFER_PACK, to);
    Pixels bytes = {calloc(size.width, size.height), to->layout, size.width};
    bool has_read = bytes.data && read_source_copy(ctx, source, x, y, size, &bytes, NULL);
    for (size_t row = 0; has_read && row < size.height; row++)
        for (size_t column = 0; column < size.width; column++)
            bitmap_set(&bitmap, column, row, bytes.data[row * size.width + column] & 1);
    free(bytes.data);
    REQUIRE_MEMORY(has_read);
}

static void read_pixels(Context *ctx, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
                        GLenum type, ClientMemory memory)
{
    REQUIRE(width >= 0, GL_INVALID_VALUE, "width %d is negative", width);
    REQUIRE(height >= 0, GL_INVALID_VALUE, "height %d is negative", height);
    REQUIRE(format != GL_COLOR_INDEX || !ctx->compatibility, GL_INVALID_OPERATION,
            "format is GL_COLOR_INDEX, but the framebuffer holds no colour indices");
    Extent size = {width, height, 1};
    ClientFormat client;
    ReadSource source;
    Pixels to;
    if (!client_format_find(ctx, format, type, &client) || !read_source_find(ctx, client.kind, &source) ||
        !es_check_read(ctx, format, type) || !client_memory_pixels(ctx, memory, &client, 2, size, &to) ||
        !to.data)
        return;
    source.clamp = client.kind == KIND_COLOUR && needs_clamp(ctx, source.surfaces[0].format, &to.layout);
    source.sums_luminance = true;
    if (client.is_bitmap) {
        read_bits(ctx, &source, x, y, size, &to);
        return;
    }
    REQUIRE_MEMORY(read_source_copy(ctx, &source, x, y, size, &to, NULL));
    if (ctx->watcher)
        watch_read(ctx, &to, size);
}

void gl_ReadPixels(Context *ctx, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                   void *pixels)
{
    read_pixels(ctx, x, y, width, height, format, type, client_destination(pixels, CLIENT_UNBOUNDED));
}

void gl_ReadnPixels(Context *ctx, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                    GLsizei bufSize, void *data)
{
    read_pixels(ctx, x, y, width, height, format, type, client_destination(data, bufSize));
}

void gl_ClampColor(Context *ctx, GLenum target, GLenum clamp)
{
    bool is_legacy = ctx->legacy && (target == GL_CLAMP_VERTEX_COLOR || target == GL_CLAMP_FRAGMENT_COLOR);
    REQUIRE(target == GL_CLAMP_READ_COLOR || is_legacy, GL_INVALID_ENUM,
            "target %s is not a colour clamp of this profile", enum_name(target));
    REQUIRE(clamp == GL_TRUE || clamp == GL_FALSE || clamp == GL_FIXED_ONLY, GL_INVALID_ENUM,
            "clamp is %s, not GL_TRUE, GL_FALSE or GL_FIXED_ONLY", enum_name(clamp));
    if (is_legacy)
        legacy_clamp_colour(ctx, target, clamp);
    else
        ctx->framebuffers.read_clamp = clamp;
}
