/* How a pixel is laid out in bits: the table of stored formats, and any layout that a client uses. */
#pragma once

#include "base/macros.h"

typedef enum ChannelType {
    CHANNEL_NONE,
    CHANNEL_UNORM,
    CHANNEL_SNORM,
    CHANNEL_UINT,
    CHANNEL_SINT,
    CHANNEL_FLOAT,           /* 32 or 16 bits, or 11 or 10 without a sign */
    CHANNEL_SRGB,            /* 8 bits */
    CHANNEL_SHARED_EXPONENT, /* 9 bits, scaled by the pixel's top 5 */
} ChannelType;

typedef struct Channel {
    uint8_t type;  /* ChannelType */
    uint8_t bits;  /* a channel never crosses a 32-bit word */
    uint8_t shift; /* from the first bit of the little-endian pixel */
} Channel;

/* A colour pixel's channels are red, green, blue and alpha; a missing one has no bits, and reads as 0, or 1
 * for alpha. In a stored format, red has a type even then. Luminance and intensity are channels that repeat
 * red's bits, and only red is written to them. Other pixels have these two. */
enum { CHANNEL_DEPTH, CHANNEL_STENCIL };

/* Has no padding, so it can be part of a key. */
typedef struct PixelLayout {
    uint8_t bytes;
    bool depth_stencil;
    Channel channels[4];
} PixelLayout;

/* Stored pixels have 1, 2, 4, 8 or 16 bytes, so three-channel formats are padded. */
typedef enum Format {
    FORMAT_NONE,
    /* clang-format off */
    FORMAT_R8, FORMAT_RG8, FORMAT_RGB8, FORMAT_RGBA8,
    FORMAT_R8_SNORM, FORMAT_RG8_SNORM, FORMAT_RGB8_SNORM, FORMAT_RGBA8_SNORM,
    FORMAT_R16, FORMAT_RG16, FORMAT_RGB16, FORMAT_RGBA16,
    FORMAT_R16_SNORM, FORMAT_RG16_SNORM, FORMAT_RGB16_SNORM, FORMAT_RGBA16_SNORM,
    FORMAT_R16F, FORMAT_RG16F, FORMAT_RGB16F, FORMAT_RGBA16F,
    FORMAT_R32F, FORMAT_RG32F, FORMAT_RGB32F, FORMAT_RGBA32F,
    FORMAT_R8I, FORMAT_RG8I, FORMAT_RGB8I, FORMAT_RGBA8I,
    FORMAT_R8UI, FORMAT_RG8UI, FORMAT_RGB8UI, FORMAT_RGBA8UI,
    FORMAT_R16I, FORMAT_RG16I, FORMAT_RGB16I, FORMAT_RGBA16I,
    FORMAT_R16UI, FORMAT_RG16UI, FORMAT_RGB16UI, FORMAT_RGBA16UI,
    FORMAT_R32I, FORMAT_RG32I, FORMAT_RGB32I, FORMAT_RGBA32I,
    FORMAT_R32UI, FORMAT_RG32UI, FORMAT_RGB32UI, FORMAT_RGBA32UI,
    FORMAT_SRGB8, FORMAT_SRGB8_ALPHA8,
    FORMAT_RGB565, FORMAT_RGBA4, FORMAT_RGB5_A1, FORMAT_RGB10, FORMAT_RGB10_A2, FORMAT_RGB10_A2UI,
    FORMAT_R11F_G11F_B10F, FORMAT_RGB9_E5,
    FORMAT_DEPTH16, FORMAT_DEPTH24, FORMAT_DEPTH32F, FORMAT_STENCIL8,
    FORMAT_DEPTH24_STENCIL8, FORMAT_DEPTH32F_STENCIL8,
    FORMAT_A8, FORMAT_L8, FORMAT_LA8, FORMAT_I8,
    FORMAT_A8_SNORM, FORMAT_L8_SNORM, FORMAT_LA8_SNORM, FORMAT_I8_SNORM,
    FORMAT_A16, FORMAT_L16, FORMAT_LA16, FORMAT_I16,
    FORMAT_A16_SNORM, FORMAT_L16_SNORM, FORMAT_LA16_SNORM, FORMAT_I16_SNORM,
    FORMAT_A16F, FORMAT_L16F, FORMAT_LA16F, FORMAT_I16F,
    FORMAT_A32F, FORMAT_L32F, FORMAT_LA32F, FORMAT_I32F,
    FORMAT_A8I, FORMAT_L8I, FORMAT_LA8I, FORMAT_I8I,
    FORMAT_A8UI, FORMAT_L8UI, FORMAT_LA8UI, FORMAT_I8UI,
    FORMAT_A16I, FORMAT_L16I, FORMAT_LA16I, FORMAT_I16I,
    FORMAT_A16UI, FORMAT_L16UI, FORMAT_LA16UI, FORMAT_I16UI,
    FORMAT_A32I, FORMAT_L32I, FORMAT_LA32I, FORMAT_I32I,
    FORMAT_A32UI, FORMAT_L32UI, FORMAT_LA32UI, FORMAT_I32UI,
    FORMAT_SL8, FORMAT_SL8_A8,
    /* clang-format on */
    FORMAT_COUNT
} Format;

const PixelLayout *format_layout(Format format);
/* The same bits without the sRGB curve; any other format is returned as it is. */
Format format_linear(Format format);

static inline unsigned layout_words(const PixelLayout *layout)
{
    return DIVIDE_UP(layout->bytes, 4U);
}

static inline bool channel_is_integer(Channel channel)
{
    return channel.type == CHANNEL_UINT || channel.type == CHANNEL_SINT;
}

static inline bool layout_is_integer(const PixelLayout *layout)
{
    return channel_is_integer(layout->channels[0]);
}

/* A bit for each channel that is present. */
static inline unsigned layout_channels(const PixelLayout *layout)
{
    unsigned mask = 0;
    for (unsigned i = 0; i < 4; i++)
        mask |= (unsigned)(layout->channels[i].bits != 0) << i;
    return mask;
}

/* The channels that are present and do not repeat red. */
unsigned layout_own_channels(const PixelLayout *layout);
