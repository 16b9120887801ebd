#include "gl/framebuffer_bits.h"

#include "gl/context.h"
#include "gl/framebuffer_object.h"
#include "gl/state_value.h"

/* NULL if the first draw buffer has no image. */
static const InternalFormat *drawn_format(const Framebuffer *framebuffer)
{
    return framebuffer_image(framebuffer, framebuffer_buffer_point(framebuffer, framebuffer->draw_buffers[0]))
        .format;
}

/* That of the first draw buffer, or else of any colour buffer. */
static const InternalFormat *colour_format(const Framebuffer *framebuffer)
{
    const InternalFormat *format = drawn_format(framebuffer);
    for (unsigned point = 0; !format && point < POINT_DEPTH; point++)
        format = framebuffer_image(framebuffer, point).format;
    return format;
}

/* Luminance and intensity stand for each channel that they fill. */
static Channel colour_channel(const InternalFormat *format, unsigned channel)
{
    if (!format || !kind_has_colour(internal_format_kind(format)))
        return (Channel){0};
    return format_layout(internal_format_stored(format))->channels[channel];
}

static void get_signs(const InternalFormat *format, GLenum type, void *data)
{
    bool is_signed[4];
    for (unsigned i = 0; i < 4; i++) {
        Channel channel = colour_channel(format, i);
        is_signed[i] = channel.bits && (channel.type == CHANNEL_SNORM || channel.type == CHANNEL_SINT ||
                                        (channel.type == CHANNEL_FLOAT && channel.bits >= 16));
    }
    state_value_convert(VALUE_BOOL, is_signed, 4, type, data);
}

bool framebuffer_bits_get(Context *ctx, GLenum pname, GLenum type, void *data)
{
    const Framebuffer *framebuffer = ctx->framebuffers.draw;
    const InternalFormat *colour = colour_format(framebuffer);
    if (pname == GL_RGBA_SIGNED_COMPONENTS_EXT) {
        get_signs(drawn_format(framebuffer), type, data);
        return true;
    }
    const Property properties[] = {
        {GL_RED_BITS, colour_channel(colour, 0).bits},
        {GL_GREEN_BITS, colour_channel(colour, 1).bits},
        {GL_BLUE_BITS, colour_channel(colour, 2).bits},
        {GL_ALPHA_BITS, colour_channel(colour, 3).bits},
        {GL_DEPTH_BITS,
         internal_format_bits(framebuffer_image(framebuffer, POINT_DEPTH).format, COMPONENT_DEPTH)},
        {GL_STENCIL_BITS,
         internal_format_bits(framebuffer_image(framebuffer, POINT_STENCIL).format, COMPONENT_STENCIL)},
        {GL_INDEX_BITS, 0},
        {GL_AUX_BUFFERS, 0},
        {GL_INDEX_MODE, GL_FALSE},
        {GL_RGBA_MODE, GL_TRUE},
        {GL_RGBA_FLOAT_MODE_ARB, colour_channel(colour, 0).type == CHANNEL_FLOAT},
        {GL_FRAMEBUFFER_SRGB_CAPABLE_EXT, colour_channel(colour, 0).type == CHANNEL_SRGB},
    };
    GLint64 value;
    if (!property_find(properties, COUNT(properties), pname, &value))
        return false;
    state_value_convert(VALUE_INT64, &value, 1, type, data);
    return true;
}
