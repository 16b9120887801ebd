#include "osmesa/buffer.h"

#include <GL/osmesa.h>
#include <stdlib.h>

#include "render/copy.h"

static const struct Order {
    GLenum order;
    uint8_t count, places[4]; /* of red, green, blue and alpha */
} orders[] = {
    {OSMESA_RGBA, 4, {0, 1, 2, 3}}, {OSMESA_BGRA, 4, {2, 1, 0, 3}}, {OSMESA_ARGB, 4, {1, 2, 3, 0}},
    {OSMESA_RGB, 3, {0, 1, 2}},     {OSMESA_BGR, 3, {2, 1, 0}},
};

static const struct Component {
    GLenum type;
    Channel channel;
    Format rgb, rgba;
} components[] = {
    {GL_UNSIGNED_BYTE, {CHANNEL_UNORM, 8}, FORMAT_RGB8, FORMAT_RGBA8},
    {GL_UNSIGNED_SHORT, {CHANNEL_UNORM, 16}, FORMAT_RGB16, FORMAT_RGBA16},
    {GL_FLOAT, {CHANNEL_FLOAT, 32}, FORMAT_RGB32F, FORMAT_RGBA32F},
};

/* How the driver and the client each hold colours. `image` is FORMAT_NONE if there is no such buffer. */
typedef struct Colours {
    Format image;
    PixelLayout client;
} Colours;

static Colours combine(const struct Order *order, const struct Component *component)
{
    unsigned bits = component->channel.bits;
    Colours colours = {order->count == 4 ? component->rgba : component->rgb, {order->count * bits / 8}};
    for (unsigned i = 0; i < order->count; i++)
        colours.client.channels[i] = (Channel){component->channel.type, bits, order->places[i] * bits};
    return colours;
}

static Colours find_colours(GLenum order, GLenum type)
{
    if (order == OSMESA_RGB_565 && (type == GL_UNSIGNED_SHORT_5_6_5 || type == GL_UNSIGNED_BYTE))
        return (Colours){
            FORMAT_RGB565,
            {2, .channels = {{CHANNEL_UNORM, 5, 11}, {CHANNEL_UNORM, 6, 5}, {CHANNEL_UNORM, 5, 0}}},
        };
    for (size_t i = 0; i < COUNT(orders); i++)
        for (size_t j = 0; j < COUNT(components); j++)
            if (orders[i].order == order && components[j].type == type)
                return combine(&orders[i], &components[j]);
    return (Colours){FORMAT_NONE};
}

bool client_buffer_order_exists(GLenum order)
{
    return find_colours(order, GL_UNSIGNED_BYTE).image != FORMAT_NONE;
}

static bool copy_out(const ClientBuffer *buffer, const Image *image, Pixels to, uint32_t row_length)
{
    const Drawable *drawable = &buffer->drawable;
    to.row_stride = (ptrdiff_t)row_length * to.layout.bytes;
    if (buffer->y_down) {
        to.data += (drawable->height - 1) * to.row_stride;
        to.row_stride = -to.row_stride;
    }
    Surface surface = surface_of(image->storage, &image->layout, 0);
    Pixels from = surface_pixels(&surface, 0, 0, 0);
    return copy_pixels(&to, &from, (Extent){MIN(drawable->width, row_length), drawable->height, 1}, false);
}

unsigned client_buffer_copy_depths(ClientBuffer *buffer)
{
    /* As Mesa has them: stencil lies above depth. */
    static const PixelLayout narrow = {2, true, {{CHANNEL_UNORM, 16, 0}}};
    static const PixelLayout wide = {4, true, {{CHANNEL_UNORM, 24, 0}, {CHANNEL_UINT, 8, 24}}};

    const Drawable *drawable = &buffer->drawable;
    if (!drawable->depth_stencil)
        return 0;
    PixelLayout layout = buffer->format.depth_stencil == FORMAT_DEPTH16 ? narrow : wide;
    if (!buffer->depths)
        buffer->depths = calloc((size_t)drawable->width * drawable->height, layout.bytes);
    bool copied = buffer->depths && copy_out(buffer, drawable->depth_stencil,
                                             (Pixels){buffer->depths, layout}, drawable->width);
    return copied ? layout.bytes : 0;
}

static bool present(const Drawable *drawable)
{
    ClientBuffer *buffer = (ClientBuffer *)drawable;
    if (!buffer->pixels)
        return true;
    Pixels to = {buffer->pixels, find_colours(buffer->format.order, buffer->type).client};
    return copy_out(buffer, drawable->front, to,
                    buffer->row_length ? (uint32_t)buffer->row_length : drawable->width) &&
           (!buffer->depths || client_buffer_copy_depths(buffer));
}

bool client_buffer_fits(const ClientBuffer *buffer, GLenum type, GLsizei width, GLsizei height)
{
    const Drawable *drawable = &buffer->drawable;
    return drawable->front && type == buffer->type && (uint32_t)width == drawable->width &&
           (uint32_t)height == drawable->height;
}

bool client_buffer_make_drawable(const ClientBuffer *buffer, GLenum type, GLsizei width, GLsizei height,
                                 Drawable *made)
{
    Format colour = find_colours(buffer->format.order, type).image;
    if (colour == FORMAT_NONE || MIN(width, height) < 1)
        return false;
    *made =
        (Drawable){.width = (uint32_t)width, .height = (uint32_t)height, .samples = 1, .present = present};
    return drawable_create_images(
        made, (DrawableFormats){
                  .front = colour,
                  .depth_stencil = buffer->format.depth_stencil,
                  .accum = buffer->format.accumulation ? FORMAT_RGBA16_SNORM : FORMAT_NONE,
              });
}

void client_buffer_free_drawable(ClientBuffer *buffer)
{
    drawable_free_images(&buffer->drawable);
    free(buffer->depths);
    buffer->depths = NULL;
}
