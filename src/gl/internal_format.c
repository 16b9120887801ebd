#include "gl/internal_format.h"

#include "gl/context.h"
#include "gl/es_format.h"

enum {
    UNSIZED = USE_TEXTURE | USE_RENDER,
    ATTACHED = USE_TEXTURE | USE_ATTACHMENT,
    SAMPLED = USE_TEXTURE | USE_STORAGE,
    LISTED = SAMPLED | USE_ANY_PICTURE,
    SIZED = SAMPLED | USE_RENDER,
    VIEWED = SIZED | USE_VIEW,
    IMAGE = VIEWED | USE_IMAGE,
};

#define ASTC_FORMAT(name, size, curve) \
    {GL_COMPRESSED_##name##_ASTC_##size##_KHR, GL_RGBA, FORMAT_NONE, SAMPLED, COMPRESSION_ASTC_##size##curve},
#define ASTC_FORMATS(width, height) \
    ASTC_FORMAT(RGBA, width##x##height, ) ASTC_FORMAT(SRGB8_ALPHA8, width##x##height, _SRGB)

static const InternalFormat formats[] = {
    {GL_RED, GL_RED, FORMAT_R8, UNSIZED},
    {GL_RG, GL_RG, FORMAT_RG8, UNSIZED},
    {GL_RGB, GL_RGB, FORMAT_RGB8, UNSIZED},
    {GL_RGBA, GL_RGBA, FORMAT_RGBA8, UNSIZED},
    {GL_SRGB, GL_RGB, FORMAT_SRGB8, UNSIZED},
    {GL_SRGB_ALPHA, GL_RGBA, FORMAT_SRGB8_ALPHA8, UNSIZED},
    {GL_COMPRESSED_SRGB, GL_RGB, FORMAT_SRGB8, ATTACHED | USE_GENERIC},
    {GL_COMPRESSED_SRGB_ALPHA, GL_RGBA, FORMAT_SRGB8_ALPHA8, ATTACHED | USE_GENERIC},
    {GL_RED_SNORM, GL_RED, FORMAT_R8_SNORM, UNSIZED},
    {GL_RG_SNORM, GL_RG, FORMAT_RG8_SNORM, UNSIZED},
    {GL_RGB_SNORM, GL_RGB, FORMAT_RGB8_SNORM, UNSIZED},
    {GL_RGBA_SNORM, GL_RGBA, FORMAT_RGBA8_SNORM, UNSIZED},
    {GL_DEPTH_COMPONENT, GL_DEPTH_COMPONENT, FORMAT_DEPTH24, UNSIZED},
    {GL_DEPTH_STENCIL, GL_DEPTH_STENCIL, FORMAT_DEPTH24_STENCIL8, UNSIZED},
    {GL_STENCIL_INDEX, GL_STENCIL_INDEX, FORMAT_STENCIL8, UNSIZED},

    {GL_R8, GL_RED, FORMAT_R8, IMAGE | USE_BUFFER},
    {GL_RG8, GL_RG, FORMAT_RG8, IMAGE | USE_BUFFER},
    {GL_RGB8, GL_RGB, FORMAT_RGB8, VIEWED},
    {GL_RGBA8, GL_RGBA, FORMAT_RGBA8, IMAGE | USE_BUFFER},
    {GL_R16, GL_RED, FORMAT_R16, IMAGE | USE_BUFFER},
    {GL_RG16, GL_RG, FORMAT_RG16, IMAGE | USE_BUFFER},
    {GL_RGB16, GL_RGB, FORMAT_RGB16, VIEWED},
    {GL_RGBA16, GL_RGBA, FORMAT_RGBA16, IMAGE | USE_BUFFER},
    {GL_R8_SNORM, GL_RED, FORMAT_R8_SNORM, IMAGE},
    {GL_RG8_SNORM, GL_RG, FORMAT_RG8_SNORM, IMAGE},
    {GL_RGB8_SNORM, GL_RGB, FORMAT_RGB8_SNORM, VIEWED},
    {GL_RGBA8_SNORM, GL_RGBA, FORMAT_RGBA8_SNORM, IMAGE},
    {GL_R16_SNORM, GL_RED, FORMAT_R16_SNORM, IMAGE},
    {GL_RG16_SNORM, GL_RG, FORMAT_RG16_SNORM, IMAGE},
    {GL_RGB16_SNORM, GL_RGB, FORMAT_RGB16_SNORM, VIEWED},
    {GL_RGBA16_SNORM, GL_RGBA, FORMAT_RGBA16_SNORM, IMAGE},
    {GL_R16F, GL_RED, FORMAT_R16F, IMAGE | USE_BUFFER},
    {GL_RG16F, GL_RG, FORMAT_RG16F, IMAGE | USE_BUFFER},
    {GL_RGB16F, GL_RGB, FORMAT_RGB16F, VIEWED},
    {GL_RGBA16F, GL_RGBA, FORMAT_RGBA16F, IMAGE | USE_BUFFER},
    {GL_R32F, GL_RED, FORMAT_R32F, IMAGE | USE_BUFFER},
    {GL_RG32F, GL_RG, FORMAT_RG32F, IMAGE | USE_BUFFER},
    {GL_RGB32F, GL_RGB, FORMAT_RGB32F, VIEWED | USE_BUFFER},
    {GL_RGBA32F, GL_RGBA, FORMAT_RGBA32F, IMAGE | USE_BUFFER},
    {GL_R8I, GL_RED, FORMAT_R8I, IMAGE | USE_BUFFER},
    {GL_RG8I, GL_RG, FORMAT_RG8I, IMAGE | USE_BUFFER},
    {GL_RGB8I, GL_RGB, FORMAT_RGB8I, VIEWED},
    {GL_RGBA8I, GL_RGBA, FORMAT_RGBA8I, IMAGE | USE_BUFFER},
    {GL_R8UI, GL_RED, FORMAT_R8UI, IMAGE | USE_BUFFER},
    {GL_RG8UI, GL_RG, FORMAT_RG8UI, IMAGE | USE_BUFFER},
    {GL_RGB8UI, GL_RGB, FORMAT_RGB8UI, VIEWED},
    {GL_RGBA8UI, GL_RGBA, FORMAT_RGBA8UI, IMAGE | USE_BUFFER},
    {GL_R16I, GL_RED, FORMAT_R16I, IMAGE | USE_BUFFER},
    {GL_RG16I, GL_RG, FORMAT_RG16I, IMAGE | USE_BUFFER},
    {GL_RGB16I, GL_RGB, FORMAT_RGB16I, VIEWED},
    {GL_RGBA16I, GL_RGBA, FORMAT_RGBA16I, IMAGE | USE_BUFFER},
    {GL_R16UI, GL_RED, FORMAT_R16UI, IMAGE | USE_BUFFER},
    {GL_RG16UI, GL_RG, FORMAT_RG16UI, IMAGE | USE_BUFFER},
    {GL_RGB16UI, GL_RGB, FORMAT_RGB16UI, VIEWED},
    {GL_RGBA16UI, GL_RGBA, FORMAT_RGBA16UI, IMAGE | USE_BUFFER},
    {GL_R32I, GL_RED, FORMAT_R32I, IMAGE | USE_BUFFER},
    {GL_RG32I, GL_RG, FORMAT_RG32I, IMAGE | USE_BUFFER},
    {GL_RGB32I, GL_RGB, FORMAT_RGB32I, VIEWED | USE_BUFFER},
    {GL_RGBA32I, GL_RGBA, FORMAT_RGBA32I, IMAGE | USE_BUFFER},
    {GL_R32UI, GL_RED, FORMAT_R32UI, IMAGE | USE_BUFFER},
    {GL_RG32UI, GL_RG, FORMAT_RG32UI, IMAGE | USE_BUFFER},
    {GL_RGB32UI, GL_RGB, FORMAT_RGB32UI, VIEWED | USE_BUFFER},
    {GL_RGBA32UI, GL_RGBA, FORMAT_RGBA32UI, IMAGE | USE_BUFFER},
    {GL_SRGB8, GL_RGB, FORMAT_SRGB8, VIEWED},
    {GL_SRGB8_ALPHA8, GL_RGBA, FORMAT_SRGB8_ALPHA8, VIEWED},
    {GL_RGB565, GL_RGB, FORMAT_RGB565, SIZED},
    {GL_RGBA4, GL_RGBA, FORMAT_RGBA4, SIZED},
    {GL_RGB5_A1, GL_RGBA, FORMAT_RGB5_A1, SIZED},
    {GL_RGB10, GL_RGB, FORMAT_RGB10, SIZED},
    {GL_RGB10_A2, GL_RGBA, FORMAT_RGB10_A2, IMAGE},
    {GL_RGB10_A2UI, GL_RGBA, FORMAT_RGB10_A2UI, IMAGE},
    {GL_R11F_G11F_B10F, GL_RGB, FORMAT_R11F_G11F_B10F, IMAGE},
    {GL_RGB9_E5, GL_RGB, FORMAT_RGB9_E5, SAMPLED | USE_VIEW},
    {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, FORMAT_DEPTH16, SIZED},
    {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, FORMAT_DEPTH24, SIZED},
    {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, FORMAT_DEPTH32F, SIZED},
    {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, FORMAT_DEPTH24_STENCIL8, SIZED},
    {GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, FORMAT_DEPTH32F_STENCIL8, SIZED},
    {GL_STENCIL_INDEX8, GL_STENCIL_INDEX, FORMAT_STENCIL8, SIZED},

    /* These have no exact layout of their own, and follow those that do. */
    {GL_R3_G3_B2, GL_RGB, FORMAT_RGB8, SIZED},
    {GL_RGB4, GL_RGB, FORMAT_RGB8, SIZED},
    {GL_RGB5, GL_RGB, FORMAT_RGB8, SIZED},
    {GL_RGB12, GL_RGB, FORMAT_RGB16, SIZED},
    {GL_RGBA2, GL_RGBA, FORMAT_RGBA4, SIZED},
    {GL_RGBA12, GL_RGBA, FORMAT_RGBA16, SIZED},
    {GL_DEPTH_COMPONENT32, GL_DEPTH_COMPONENT, FORMAT_DEPTH24, SIZED},
    {GL_STENCIL_INDEX1, GL_STENCIL_INDEX, FORMAT_STENCIL8, SIZED},
    {GL_STENCIL_INDEX4, GL_STENCIL_INDEX, FORMAT_STENCIL8, SIZED},
    {GL_STENCIL_INDEX16, GL_STENCIL_INDEX, FORMAT_STENCIL8, SIZED},

    {GL_COMPRESSED_RED_RGTC1, GL_RED, FORMAT_NONE, SAMPLED, COMPRESSION_RGTC1},
    {GL_COMPRESSED_SIGNED_RED_RGTC1, GL_RED, FORMAT_NONE, SAMPLED, COMPRESSION_RGTC1_SIGNED},
    {GL_COMPRESSED_RG_RGTC2, GL_RG, FORMAT_NONE, SAMPLED, COMPRESSION_RGTC2},
    {GL_COMPRESSED_SIGNED_RG_RGTC2, GL_RG, FORMAT_NONE, SAMPLED, COMPRESSION_RGTC2_SIGNED},
    {GL_COMPRESSED_RGB_S3TC_DXT1_EXT, GL_RGB, FORMAT_NONE, LISTED, COMPRESSION_DXT1},
    {GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, GL_RGBA, FORMAT_NONE, SAMPLED, COMPRESSION_DXT1_ALPHA},
    {GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, GL_RGBA, FORMAT_NONE, LISTED, COMPRESSION_DXT3},
    {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, GL_RGBA, FORMAT_NONE, LISTED, COMPRESSION_DXT5},
    {GL_COMPRESSED_SRGB_S3TC_DXT1_EXT, GL_RGB, FORMAT_NONE, SAMPLED, COMPRESSION_DXT1_SRGB},
    {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT, GL_RGBA, FORMAT_NONE, SAMPLED, COMPRESSION_DXT1_ALPHA_SRGB},
    {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT, GL_RGBA, FORMAT_NONE, SAMPLED, COMPRESSION_DXT3_SRGB},
    {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT, GL_RGBA, FORMAT_NONE, SAMPLED, COMPRESSION_DXT5_SRGB},
    {GL_COMPRESSED_RGBA_BPTC_UNORM, GL_RGBA, FORMAT_NONE, LISTED, COMPRESSION_BPTC},
    {GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM, GL_RGBA, FORMAT_NONE, LISTED, COMPRESSION_BPTC_SRGB},
    {GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT, GL_RGB, FORMAT_NONE, LISTED, COMPRESSION_BPTC_FLOAT_SIGNED},
    {GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT, GL_RGB, FORMAT_NONE, LISTED, COMPRESSION_BPTC_FLOAT},
    {GL_COMPRESSED_RGB8_ETC2, GL_RGB, FORMAT_NONE, LISTED, COMPRESSION_ETC2},
    {GL_COMPRESSED_SRGB8_ETC2, GL_RGB, FORMAT_NONE, LISTED, COMPRESSION_ETC2_SRGB},
    {GL_COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2, GL_RGBA, FORMAT_NONE, LISTED,
     COMPRESSION_ETC2_PUNCHTHROUGH},
    {GL_COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2, GL_RGBA, FORMAT_NONE, LISTED,
     COMPRESSION_ETC2_PUNCHTHROUGH_SRGB},
    {GL_COMPRESSED_RGBA8_ETC2_EAC, GL_RGBA, FORMAT_NONE, LISTED, COMPRESSION_ETC2_EAC},
    {GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC, GL_RGBA, FORMAT_NONE, LISTED, COMPRESSION_ETC2_EAC_SRGB},
    {GL_COMPRESSED_R11_EAC, GL_RED, FORMAT_NONE, LISTED, COMPRESSION_EAC_R11},
    {GL_COMPRESSED_SIGNED_R11_EAC, GL_RED, FORMAT_NONE, LISTED, COMPRESSION_EAC_R11_SIGNED},
    {GL_COMPRESSED_RG11_EAC, GL_RG, FORMAT_NONE, LISTED, COMPRESSION_EAC_RG11},
    {GL_COMPRESSED_SIGNED_RG11_EAC, GL_RG, FORMAT_NONE, LISTED, COMPRESSION_EAC_RG11_SIGNED},
    ASTC_FOOTPRINTS(ASTC_FORMATS) /* in both curves */
};

/* Only the compatibility profile has these. */
static const InternalFormat legacy_formats[] = {
    {1, GL_LUMINANCE, FORMAT_L8, ATTACHED},
    {2, GL_LUMINANCE_ALPHA, FORMAT_LA8, ATTACHED},
    {3, GL_RGB, FORMAT_RGB8, ATTACHED},
    {4, GL_RGBA, FORMAT_RGBA8, ATTACHED},
    {GL_ALPHA, GL_ALPHA, FORMAT_A8, UNSIZED},
    {GL_ALPHA_SNORM, GL_ALPHA, FORMAT_A8_SNORM, UNSIZED},
    {GL_LUMINANCE, GL_LUMINANCE, FORMAT_L8, UNSIZED},
    {GL_LUMINANCE_SNORM, GL_LUMINANCE, FORMAT_L8_SNORM, UNSIZED},
    {GL_LUMINANCE_ALPHA, GL_LUMINANCE_ALPHA, FORMAT_LA8, UNSIZED},
    {GL_LUMINANCE_ALPHA_SNORM, GL_LUMINANCE_ALPHA, FORMAT_LA8_SNORM, UNSIZED},
    {GL_INTENSITY, GL_INTENSITY, FORMAT_I8, UNSIZED},
    {GL_INTENSITY_SNORM, GL_INTENSITY, FORMAT_I8_SNORM, UNSIZED},
    {GL_SLUMINANCE, GL_LUMINANCE, FORMAT_SL8, UNSIZED},
    {GL_SLUMINANCE_ALPHA, GL_LUMINANCE_ALPHA, FORMAT_SL8_A8, UNSIZED},
    {GL_COMPRESSED_SLUMINANCE, GL_LUMINANCE, FORMAT_SL8, ATTACHED | USE_GENERIC},
    {GL_COMPRESSED_SLUMINANCE_ALPHA, GL_LUMINANCE_ALPHA, FORMAT_SL8_A8, ATTACHED | USE_GENERIC},

    {GL_ALPHA8, GL_ALPHA, FORMAT_A8, SIZED | USE_BUFFER},
    {GL_LUMINANCE8, GL_LUMINANCE, FORMAT_L8, SIZED | USE_BUFFER},
    {GL_LUMINANCE8_ALPHA8, GL_LUMINANCE_ALPHA, FORMAT_LA8, SIZED | USE_BUFFER},
    {GL_INTENSITY8, GL_INTENSITY, FORMAT_I8, SIZED | USE_BUFFER},
    {GL_ALPHA16, GL_ALPHA, FORMAT_A16, SIZED | USE_BUFFER},
    {GL_LUMINANCE16, GL_LUMINANCE, FORMAT_L16, SIZED | USE_BUFFER},
    {GL_LUMINANCE16_ALPHA16, GL_LUMINANCE_ALPHA, FORMAT_LA16, SIZED | USE_BUFFER},
    {GL_INTENSITY16, GL_INTENSITY, FORMAT_I16, SIZED | USE_BUFFER},
    {GL_ALPHA8_SNORM, GL_ALPHA, FORMAT_A8_SNORM, SIZED},
    {GL_LUMINANCE8_SNORM, GL_LUMINANCE, FORMAT_L8_SNORM, SIZED},
    {GL_LUMINANCE8_ALPHA8_SNORM, GL_LUMINANCE_ALPHA, FORMAT_LA8_SNORM, SIZED},
    {GL_INTENSITY8_SNORM, GL_INTENSITY, FORMAT_I8_SNORM, SIZED},
    {GL_ALPHA16_SNORM, GL_ALPHA, FORMAT_A16_SNORM, SIZED},
    {GL_LUMINANCE16_SNORM, GL_LUMINANCE, FORMAT_L16_SNORM, SIZED},
    {GL_LUMINANCE16_ALPHA16_SNORM, GL_LUMINANCE_ALPHA, FORMAT_LA16_SNORM, SIZED},
    {GL_INTENSITY16_SNORM, GL_INTENSITY, FORMAT_I16_SNORM, SIZED},
    {GL_ALPHA16F_ARB, GL_ALPHA, FORMAT_A16F, SIZED | USE_BUFFER},
    {GL_LUMINANCE16F_ARB, GL_LUMINANCE, FORMAT_L16F, SIZED | USE_BUFFER},
    {GL_LUMINANCE_ALPHA16F_ARB, GL_LUMINANCE_ALPHA, FORMAT_LA16F, SIZED | USE_BUFFER},
    {GL_INTENSITY16F_ARB, GL_INTENSITY, FORMAT_I16F, SIZED | USE_BUFFER},
    {GL_ALPHA32F_ARB, GL_ALPHA, FORMAT_A32F, SIZED | USE_BUFFER},
    {GL_LUMINANCE32F_ARB, GL_LUMINANCE, FORMAT_L32F, SIZED | USE_BUFFER},
    {GL_LUMINANCE_ALPHA32F_ARB, GL_LUMINANCE_ALPHA, FORMAT_LA32F, SIZED | USE_BUFFER},
    {GL_INTENSITY32F_ARB, GL_INTENSITY, FORMAT_I32F, SIZED | USE_BUFFER},
    {GL_ALPHA8I_EXT, GL_ALPHA, FORMAT_A8I, SIZED | USE_BUFFER},
    {GL_LUMINANCE8I_EXT, GL_LUMINANCE, FORMAT_L8I, SIZED | USE_BUFFER},
    {GL_LUMINANCE_ALPHA8I_EXT, GL_LUMINANCE_ALPHA, FORMAT_LA8I, SIZED | USE_BUFFER},
    {GL_INTENSITY8I_EXT, GL_INTENSITY, FORMAT_I8I, SIZED | USE_BUFFER},
    {GL_ALPHA8UI_EXT, GL_ALPHA, FORMAT_A8UI, SIZED | USE_BUFFER},
    {GL_LUMINANCE8UI_EXT, GL_LUMINANCE, FORMAT_L8UI, SIZED | USE_BUFFER},
    {GL_LUMINANCE_ALPHA8UI_EXT, GL_LUMINANCE_ALPHA, FORMAT_LA8UI, SIZED | USE_BUFFER},
    {GL_INTENSITY8UI_EXT, GL_INTENSITY, FORMAT_I8UI, SIZED | USE_BUFFER},
    {GL_ALPHA16I_EXT, GL_ALPHA, FORMAT_A16I, SIZED | USE_BUFFER},
    {GL_LUMINANCE16I_EXT, GL_LUMINANCE, FORMAT_L16I, SIZED | USE_BUFFER},
    {GL_LUMINANCE_ALPHA16I_EXT, GL_LUMINANCE_ALPHA, FORMAT_LA16I, SIZED | USE_BUFFER},
    {GL_INTENSITY16I_EXT, GL_INTENSITY, FORMAT_I16I, SIZED | USE_BUFFER},
    {GL_ALPHA16UI_EXT, GL_ALPHA, FORMAT_A16UI, SIZED | USE_BUFFER},
    {GL_LUMINANCE16UI_EXT, GL_LUMINANCE, FORMAT_L16UI, SIZED | USE_BUFFER},
    {GL_LUMINANCE_ALPHA16UI_EXT, GL_LUMINANCE_ALPHA, FORMAT_LA16UI, SIZED | USE_BUFFER},
    {GL_INTENSITY16UI_EXT, GL_INTENSITY, FORMAT_I16UI, SIZED | USE_BUFFER},
    {GL_ALPHA32I_EXT, GL_ALPHA, FORMAT_A32I, SIZED | USE_BUFFER},
    {GL_LUMINANCE32I_EXT, GL_LUMINANCE, FORMAT_L32I, SIZED | USE_BUFFER},
    {GL_LUMINANCE_ALPHA32I_EXT, GL_LUMINANCE_ALPHA, FORMAT_LA32I, SIZED | USE_BUFFER},
    {GL_INTENSITY32I_EXT, GL_INTENSITY, FORMAT_I32I, SIZED | USE_BUFFER},
    {GL_ALPHA32UI_EXT, GL_ALPHA, FORMAT_A32UI, SIZED | USE_BUFFER},
    {GL_LUMINANCE32UI_EXT, GL_LUMINANCE, FORMAT_L32UI, SIZED | USE_BUFFER},
    {GL_LUMINANCE_ALPHA32UI_EXT, GL_LUMINANCE_ALPHA, FORMAT_LA32UI, SIZED | USE_BUFFER},
    {GL_INTENSITY32UI_EXT, GL_INTENSITY, FORMAT_I32UI, SIZED | USE_BUFFER},
    {GL_SLUMINANCE8, GL_LUMINANCE, FORMAT_SL8, SIZED},
    {GL_SLUMINANCE8_ALPHA8, GL_LUMINANCE_ALPHA, FORMAT_SL8_A8, SIZED},

    {GL_ALPHA4, GL_ALPHA, FORMAT_A8, SIZED},
    {GL_ALPHA12, GL_ALPHA, FORMAT_A16, SIZED},
    {GL_LUMINANCE4, GL_LUMINANCE, FORMAT_L8, SIZED},
    {GL_LUMINANCE12, GL_LUMINANCE, FORMAT_L16, SIZED},
    {GL_INTENSITY4, GL_INTENSITY, FORMAT_I8, SIZED},
    {GL_INTENSITY12, GL_INTENSITY, FORMAT_I16, SIZED},
    {GL_LUMINANCE4_ALPHA4, GL_LUMINANCE_ALPHA, FORMAT_LA8, SIZED},
    {GL_LUMINANCE6_ALPHA2, GL_LUMINANCE_ALPHA, FORMAT_LA8, SIZED},
    {GL_LUMINANCE12_ALPHA4, GL_LUMINANCE_ALPHA, FORMAT_LA16, SIZED},
    {GL_LUMINANCE12_ALPHA12, GL_LUMINANCE_ALPHA, FORMAT_LA16, SIZED},
};

/* Generic compressed formats are stored without compression, which loses neither detail nor time. Those
 * for sRGB keep their curve, so they have rows of their own. */
static const struct {
    uint16_t name, replacement;
} generic_formats[] = {
    {GL_COMPRESSED_RED, GL_RED},
    {GL_COMPRESSED_RG, GL_RG},
    {GL_COMPRESSED_RGB, GL_RGB},
    {GL_COMPRESSED_RGBA, GL_RGBA},

    {GL_COMPRESSED_ALPHA, GL_ALPHA},
    {GL_COMPRESSED_LUMINANCE, GL_LUMINANCE},
    {GL_COMPRESSED_LUMINANCE_ALPHA, GL_LUMINANCE_ALPHA},
    {GL_COMPRESSED_INTENSITY, GL_INTENSITY},

};

const char *kind_name(PixelKind kind)
{
    static const char names[][20] = {"colour", "integer colour", "depth", "stencil", "depth and stencil"};
    return names[kind];
}

static const InternalFormat *find_in(const InternalFormat *table, size_t count, GLenum name)
{
    for (size_t i = 0; i < count; i++)
        if (table[i].name == name)
            return &table[i];
    return NULL;
}

static const InternalFormat *find_sized(const InternalFormat *table, size_t count, Format stored)
{
    for (size_t i = 0; i < count; i++)
        if (table[i].stored == stored && (table[i].uses & USE_STORAGE))
            return &table[i];
    return NULL;
}

static const InternalFormat *find_es(GLenum name)
{
    const InternalFormat *format = es_format_find(name);
    if (format)
        return format;
    format = find_in(formats, COUNT(formats), name);
    return format && format->compression ? format : NULL;
}

static const InternalFormat *find_desktop(const Context *ctx, GLenum name, unsigned uses)
{
    for (size_t i = 0; (uses & USE_TEXTURE) && i < COUNT(generic_formats); i++)
        if (generic_formats[i].name == name)
            name = generic_formats[i].replacement;
    const InternalFormat *format = find_in(formats, COUNT(formats), name);
    if (!format && ctx->compatibility)
        format = find_in(legacy_formats, COUNT(legacy_formats), name);
    return format;
}

const InternalFormat *internal_format_find(const Context *ctx, GLenum name, unsigned uses)
{
    const InternalFormat *format = ctx->es ? find_es(name) : find_desktop(ctx, name, uses);
    return format && (format->uses & uses) ? format : NULL;
}

const InternalFormat *internal_format_of(Format stored)
{
    const InternalFormat *format = find_sized(formats, COUNT(formats), stored);
    return format ? format : find_sized(legacy_formats, COUNT(legacy_formats), stored);
}

const InternalFormat *internal_format_effective(const InternalFormat *format)
{
    return format->uses & USE_STORAGE ? format : internal_format_of(format->stored);
}

const InternalFormat *internal_format_without_alpha(const InternalFormat *format)
{
    PixelLayout wanted = *format_layout(internal_format_stored(format));
    wanted.channels[COMPONENT_ALPHA] = (Channel){0};
    for (Format stored = FORMAT_NONE + 1; stored < FORMAT_COUNT; stored++)
        if (memcmp(format_layout(stored), &wanted, sizeof wanted) == 0)
            return internal_format_of(stored);
    return format;
}

Format internal_format_stored(const InternalFormat *format)
{
    return format->compression ? compression_info(format->compression)->decoded : format->stored;
}

PixelLayout internal_format_texel(const InternalFormat *format)
{
    PixelLayout layout = *format_layout(internal_format_stored(format));
    if (format->base == GL_RGB && layout.channels[0].bits == 2 * layout.bytes)
        layout.bytes -= layout.bytes / 4;
    return layout;
}

bool internal_format_renders(const InternalFormat *format)
{
    return format->uses & (USE_RENDER | USE_ATTACHMENT);
}

/* OpenGL ES asks for a format that is renderable or unsized. Luminance and alpha count as unsized. */
bool internal_format_reduces(const Context *ctx, const InternalFormat *format)
{
    PixelKind kind = internal_format_kind(format);
    if (!ctx->es)
        return (kind == KIND_COLOUR || kind == KIND_DEPTH) && !compression_is_astc(format->compression);
    bool is_unsized = format->name == format->base || !internal_format_bits(format, COMPONENT_RED);
    return kind == KIND_COLOUR && (is_unsized || internal_format_renders(format));
}

/* OpenGL ES compares effective formats. */
bool internal_formats_match(const InternalFormat *a, const InternalFormat *b)
{
    return a == b || (a && b && (a->uses & b->uses & USE_ES) && a->stored == b->stored);
}

bool internal_format_is_rgtc(const InternalFormat *format)
{
    return format->name >= GL_COMPRESSED_RED_RGTC1 && format->name <= GL_COMPRESSED_SIGNED_RG_RGTC2;
}

bool internal_format_is_srgb(const InternalFormat *format)
{
    return format && internal_format_channel_type(format) == CHANNEL_SRGB;
}

PixelKind internal_format_kind(const InternalFormat *format)
{
    switch (format->base) {
    case GL_DEPTH_COMPONENT:
        return KIND_DEPTH;
    case GL_STENCIL_INDEX:
        return KIND_STENCIL;
    case GL_DEPTH_STENCIL:
        return KIND_DEPTH_STENCIL;
    default:
        return layout_is_integer(format_layout(internal_format_stored(format))) ? KIND_INTEGER : KIND_COLOUR;
    }
}

ChannelType internal_format_channel_type(const InternalFormat *format)
{
    const Channel *channels = format_layout(internal_format_stored(format))->channels;
    return channels[format->base == GL_STENCIL_INDEX ? CHANNEL_STENCIL : 0].type;
}

static Channel channel_of(const InternalFormat *format, Component component)
{
    enum {
        R = 1 << COMPONENT_RED,
        G = 1 << COMPONENT_GREEN,
        B = 1 << COMPONENT_BLUE,
        A = 1 << COMPONENT_ALPHA
    };
    static const Property components[] = {
        {GL_RED, R},
        {GL_RG, R | G},
        {GL_RGB, R | G | B},
        {GL_RGBA, R | G | B | A},
        {GL_ALPHA, A},
        {GL_LUMINANCE, 1 << COMPONENT_LUMINANCE},
        {GL_LUMINANCE_ALPHA, 1 << COMPONENT_LUMINANCE | A},
        {GL_INTENSITY, 1 << COMPONENT_INTENSITY},
        {GL_DEPTH_COMPONENT, 1 << COMPONENT_DEPTH},
        {GL_STENCIL_INDEX, 1 << COMPONENT_STENCIL},
        {GL_DEPTH_STENCIL, 1 << COMPONENT_DEPTH | 1 << COMPONENT_STENCIL},
    };
    static const uint8_t channels[] = {0, 1, 2, 3, CHANNEL_DEPTH, CHANNEL_STENCIL, 0, 0};
    GLint64 present = 0;
    if (!format || !property_find(components, COUNT(components), format->base, &present) ||
        !(present >> component & 1))
        return (Channel){0};
    return format_layout(internal_format_stored(format))->channels[channels[component]];
}

GLint internal_format_bits(const InternalFormat *format, Component component)
{
    GLint bits = channel_of(format, component).bits;
    if (!bits || !format->compression)
        return bits;
    const CompressionInfo *info = compression_info(format->compression);
    return component == COMPONENT_ALPHA ? info->alpha_bits : info->colour_bits;
}

GLint internal_format_shared_bits(const InternalFormat *format)
{
    return format && format->name == GL_RGB9_E5 ? 5 : 0;
}

static GLenum type_name(ChannelType type)
{
    static const uint16_t types[] = {
        [CHANNEL_NONE] = GL_NONE,
        [CHANNEL_UNORM] = GL_UNSIGNED_NORMALIZED,
        [CHANNEL_SNORM] = GL_SIGNED_NORMALIZED,
        [CHANNEL_UINT] = GL_UNSIGNED_INT,
        [CHANNEL_SINT] = GL_INT,
        [CHANNEL_FLOAT] = GL_FLOAT,
        [CHANNEL_SRGB] = GL_UNSIGNED_NORMALIZED,
        [CHANNEL_SHARED_EXPONENT] = GL_FLOAT,
    };
    return types[type];
}

GLenum internal_format_type(const InternalFormat *format, Component component)
{
    return type_name(channel_of(format, component).type);
}

GLenum internal_format_common_type(const InternalFormat *format)
{
    return format ? type_name(internal_format_channel_type(format)) : GL_NONE;
}

/* OpenGL 4.6's minimum of 18 counts RGTC. Its extension keeps it out of the list, as old programs take any
 * format there to hold colours. OpenGL ES lists all that it has. */
static bool is_listed(const Context *ctx, const InternalFormat *format)
{
    if (ctx->es)
        return format->compression;
    return internal_format_is_rgtc(format) ? !ctx->compatibility : format->uses & USE_ANY_PICTURE;
}

unsigned texture_compressed_formats(const Context *ctx, GLint *list)
{
    unsigned count = ctx->es;
    if (list && ctx->es)
        list[0] = GL_ETC1_RGB8_OES;
    for (size_t i = 0; i < COUNT(formats); i++) {
        if (!is_listed(ctx, &formats[i]))
            continue;
        if (list)
            list[count] = formats[i].name;
        count++;
    }
    return count;
}
