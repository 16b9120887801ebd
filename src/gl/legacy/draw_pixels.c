/* glDrawPixels, glCopyPixels and glBitmap. */
#include <math.h>

#include "gl/context.h"
#include "gl/framebuffer_object.h"
#include "gl/legacy/pixel_rectangle.h"
#include "gl/legacy/pixel_transfer.h"
#include "gl/legacy/render_mode.h"
#include "gl/legacy/state.h"

/* A raster position that was meant to be whole may have come out of its transform just below that. */
static const float POSITION_SLACK = 1.0F / 1024;

static bool check_destination(Context *ctx, GLsizei width, GLsizei height, bool needs_depth,
                              bool needs_stencil)
{
    REQUIRE_OR(false, width >= 0, GL_INVALID_VALUE, "width %d is negative", width);
    REQUIRE_OR(false, height >= 0, GL_INVALID_VALUE, "height %d is negative", height);
    const Framebuffer *framebuffer = ctx->framebuffers.draw;
    FramebufferShape shape;
    if (!framebuffer_check(ctx, framebuffer, &shape))
        return false;
    REQUIRE_OR(false, !needs_depth || framebuffer_image(framebuffer, POINT_DEPTH).format,
               GL_INVALID_OPERATION, "the draw framebuffer has no depth buffer");
    REQUIRE_OR(false, !needs_stencil || framebuffer_image(framebuffer, POINT_STENCIL).format,
               GL_INVALID_OPERATION, "the draw framebuffer has no stencil buffer");
    return true;
}

/* False if the raster position is not valid, or if selection or feedback takes the command. */
static bool makes_fragments(Context *ctx, GLenum token)
{
    return ctx->legacy->raster.valid && !render_mode_pixels(ctx, token);
}

/* Whether RGBA8 holds these colours exactly, once they have been transferred. */
static bool fits_bytes(const Context *ctx, const PixelLayout *layout)
{
    FOR_EACH_BIT (channel, layout_channels(layout))
        if (layout->channels[channel].type != CHANNEL_UNORM || layout->channels[channel].bits != 8)
            return false;
    PixelTransfer transfer = pixel_transfer_of(ctx);
    return !transfer_steps(&transfer, format_layout(FORMAT_RGBA8), layout);
}

static RectangleKind rectangle_kind(const Context *ctx, PixelKind kind, const PixelLayout *layout)
{
    if (kind_has_stencil(kind))
        return kind == KIND_STENCIL ? RECTANGLE_STENCIL : RECTANGLE_DEPTH_STENCIL;
    if (kind == KIND_DEPTH)
        return RECTANGLE_DEPTH;
    return fits_bytes(ctx, layout) ? RECTANGLE_COLOUR_BYTES : RECTANGLE_COLOUR_FLOATS;
}

static bool needs_clamp(const Context *ctx, RectangleKind kind)
{
    return kind == RECTANGLE_COLOUR_FLOATS &&
           framebuffer_clamps(ctx, ctx->legacy->colour.clamp_fragment_colour);
}

static void draw_and_free(Context *ctx, PixelRectangle *rectangle, bool is_filled)
{
    if (is_filled)
        pixel_rectangle_draw(ctx, rectangle, ctx->legacy->raster.position, ctx->legacy->pixels.mode.zoom);
    pixel_rectangle_free(ctx, rectangle);
    REQUIRE_MEMORY(is_filled);
}

void gl_DrawPixels(Context *ctx, GLsizei width, GLsizei height, GLenum format, GLenum type,
                   const void *pixels)
{
    REQUIRE(!client_format_is_integer(ctx, format), GL_INVALID_OPERATION,
            "format %s holds integers, which cannot be drawn", enum_name(format));
    ClientFormat client;
    if (!client_format_find(ctx, format, type, &client) ||
        !check_destination(ctx, width, height, client.kind == KIND_DEPTH_STENCIL,
                           kind_has_stencil(client.kind)))
        return;
    Extent size = {width, height, 1};
    Pixels from;
    PixelRectangle rectangle;
    RectangleKind kind = rectangle_kind(ctx, client.kind, &client.layout);
    if (client_memory_pixels(ctx, client_source(pixels), &client, 2, size, &from) &&
        makes_fragments(ctx, GL_DRAW_PIXEL_TOKEN) && from.data &&
        pixel_rectangle_create(ctx, kind, size, &rectangle))
        draw_and_free(
            ctx, &rectangle,
            pixel_transfer_unpack(ctx, &rectangle.pixels, &from, &client, size, needs_clamp(ctx, kind)));
}

void gl_CopyPixels(Context *ctx, GLint x, GLint y, GLsizei width, GLsizei height, GLenum type)
{
    static const Property kinds[] = {{GL_COLOR, KIND_COLOUR},
                                     {GL_DEPTH, KIND_DEPTH},
                                     {GL_STENCIL, KIND_STENCIL},
                                     {GL_DEPTH_STENCIL, KIND_DEPTH_STENCIL}};
    GLint64 copied;
    REQUIRE(property_find(kinds, COUNT(kinds), type, &copied), GL_INVALID_ENUM,
            "type %s is not a buffer to copy", enum_name(type));
    ReadSource source;
    Extent size = {width, height, 1};
    if (!check_destination(ctx, width, height, kind_has_depth(copied), kind_has_stencil(copied)) ||
        !read_source_find(ctx, copied, &source) || !makes_fragments(ctx, GL_COPY_PIXEL_TOKEN) ||
        extent_is_empty(size))
        return;

    RectangleKind kind = rectangle_kind(ctx, copied, format_layout(format_linear(source.surfaces[0].format)));
    source.clamp = needs_clamp(ctx, kind);
    PixelRectangle rectangle;
    if (pixel_rectangle_create(ctx, kind, size, &rectangle))
        draw_and_free(ctx, &rectangle, read_source_copy(ctx, &source, x, y, size, &rectangle.pixels, NULL));
}

static void draw_bitmap(Context *ctx, const Bitmap *bitmap, Extent size, const float origin[2])
{
    PixelRectangle rectangle;
    if (!pixel_rectangle_create(ctx, RECTANGLE_BITS, size, &rectangle))
        return;
    for (size_t y = 0; y < size.height; y++)
        for (size_t x = 0; x < size.width; x++)
            rectangle.pixels.data[y * size.width + x] = bitmap_get(bitmap, x, y);
    pixel_rectangle_draw(ctx, &rectangle, origin, (const float[]){1, 1});
    pixel_rectangle_free(ctx, &rectangle);
}

void gl_Bitmap(Context *ctx, GLsizei width, GLsizei height, GLfloat xorig, GLfloat yorig, GLfloat xmove,
               GLfloat ymove, const GLubyte *bitmap)
{
    Bitmap bits;
    RasterPosition *raster = &ctx->legacy->raster;
    if (!check_destination(ctx, width, height, false, false) ||
        !client_memory_bitmap(ctx, client_source(bitmap), width, height, &bits) || !raster->valid)
        return;
    const float origin[] = {floorf(raster->position[0] + POSITION_SLACK - xorig),
                            floorf(raster->position[1] + POSITION_SLACK - yorig)};
    if (makes_fragments(ctx, GL_BITMAP_TOKEN) && bits.data)
        draw_bitmap(ctx, &bits, (Extent){width, height, 1}, origin);
    raster->position[0] += xmove;
    raster->position[1] += ymove;
}
