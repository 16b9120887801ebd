/* The classes of internal formats whose bits can be read as one another. */
#include "gl/internal_format.h"

static GLenum compressed_class(const InternalFormat *format)
{
    static const struct {
        uint16_t view_class, formats[2];
    } classes[] = {
        {GL_VIEW_CLASS_RGTC1_RED, {GL_COMPRESSED_RED_RGTC1, GL_COMPRESSED_SIGNED_RED_RGTC1}},
        {GL_VIEW_CLASS_RGTC2_RG, {GL_COMPRESSED_RG_RGTC2, GL_COMPRESSED_SIGNED_RG_RGTC2}},
        {GL_VIEW_CLASS_BPTC_UNORM, {GL_COMPRESSED_RGBA_BPTC_UNORM, GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM}},
        {GL_VIEW_CLASS_BPTC_FLOAT,
         {GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT, GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT}},
        {GL_VIEW_CLASS_S3TC_DXT1_RGB, {GL_COMPRESSED_RGB_S3TC_DXT1_EXT, GL_COMPRESSED_SRGB_S3TC_DXT1_EXT}},
        {GL_VIEW_CLASS_S3TC_DXT1_RGBA,
         {GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT}},
        {GL_VIEW_CLASS_S3TC_DXT3_RGBA,
         {GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT}},
        {GL_VIEW_CLASS_S3TC_DXT5_RGBA,
         {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT}},
        {GL_VIEW_CLASS_EAC_R11, {GL_COMPRESSED_R11_EAC, GL_COMPRESSED_SIGNED_R11_EAC}},
        {GL_VIEW_CLASS_EAC_RG11, {GL_COMPRESSED_RG11_EAC, GL_COMPRESSED_SIGNED_RG11_EAC}},
        {GL_VIEW_CLASS_ETC2_RGB, {GL_COMPRESSED_RGB8_ETC2, GL_COMPRESSED_SRGB8_ETC2}},
        {GL_VIEW_CLASS_ETC2_RGBA,
         {GL_COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2, GL_COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2}},
        {GL_VIEW_CLASS_ETC2_EAC_RGBA, {GL_COMPRESSED_RGBA8_ETC2_EAC, GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC}},
    };
    if (compression_is_astc(format->compression))
        return GL_VIEW_CLASS_ASTC_4x4_RGBA + (format->compression - COMPRESSION_ASTC_4x4) / 2;
    for (size_t i = 0; i < COUNT(classes); i++)
        if (classes[i].formats[0] == format->name || classes[i].formats[1] == format->name)
            return classes[i].view_class;
    return GL_NONE;
}

GLenum internal_format_view_class(const InternalFormat *format)
{
    static const uint16_t by_bytes[] = {
        [1] = GL_VIEW_CLASS_8_BITS,   [2] = GL_VIEW_CLASS_16_BITS,   [3] = GL_VIEW_CLASS_24_BITS,
        [4] = GL_VIEW_CLASS_32_BITS,  [6] = GL_VIEW_CLASS_48_BITS,   [8] = GL_VIEW_CLASS_64_BITS,
        [12] = GL_VIEW_CLASS_96_BITS, [16] = GL_VIEW_CLASS_128_BITS,
    };
    if (format->compression)
        return compressed_class(format);
    return format->uses & USE_VIEW ? by_bytes[internal_format_texel(format).bytes] : GL_NONE;
}

bool internal_formats_share_class(const InternalFormat *a, const InternalFormat *b)
{
    GLenum view_class = internal_format_view_class(a);
    return a->name == b->name || (view_class != GL_NONE && view_class == internal_format_view_class(b));
}

GLenum internal_format_image_class(const InternalFormat *format)
{
    static const struct {
        uint8_t bytes, red_bits;
        uint16_t image_class;
    } classes[] = {
        {16, 32, GL_IMAGE_CLASS_4_X_32},  {8, 32, GL_IMAGE_CLASS_2_X_32},     {4, 32, GL_IMAGE_CLASS_1_X_32},
        {8, 16, GL_IMAGE_CLASS_4_X_16},   {4, 16, GL_IMAGE_CLASS_2_X_16},     {2, 16, GL_IMAGE_CLASS_1_X_16},
        {4, 8, GL_IMAGE_CLASS_4_X_8},     {2, 8, GL_IMAGE_CLASS_2_X_8},       {1, 8, GL_IMAGE_CLASS_1_X_8},
        {4, 11, GL_IMAGE_CLASS_11_11_10}, {4, 10, GL_IMAGE_CLASS_10_10_10_2},
    };
    PixelLayout texel = internal_format_texel(format);
    for (size_t i = 0; i < COUNT(classes); i++)
        if (classes[i].bytes == texel.bytes && classes[i].red_bits == texel.channels[0].bits)
            return classes[i].image_class;
    return GL_NONE;
}
