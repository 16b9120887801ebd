#include "gl/internal_format.h"

#include "gl/texture.h"

enum {
    UNSIZED = USE_TEXTURE | USE_RENDER,
    SAMPLED = USE_TEXTURE | USE_STORAGE,
    SIZED = SAMPLED | USE_RENDER,
};

static const InternalFormat formats[] = {
    {GL_RED, GL_RED, FORMAT_R8, UNSIZED},
    {GL_RG, GL_RG, FORMAT_RG8, UNSIZED},
    {GL_RGB, GL_RGB, FORMAT_RGB8, UNSIZED},
    {GL_RGBA, GL_RGBA, FORMAT_RGBA8, UNSIZED},
    {GL_SRGB, GL_RGB, FORMAT_SRGB8, UNSIZED},
    {GL_SRGB_ALPHA, GL_RGBA, FORMAT_SRGB8_ALPHA8, UNSIZED},
    {GL_RED_SNORM, GL_RED, FORMAT_R8_SNORM, UNSIZED},
    {GL_RG_SNORM, GL_RG, FORMAT_RG8_SNORM, UNSIZED},
    {GL_RGB_SNORM, GL_RGB, FORMAT_RGB8_SNORM, UNSIZED},
    {GL_RGBA_SNORM, GL_RGBA, FORMAT_RGBA8_SNORM, UNSIZED},
    {GL_DEPTH_COMPONENT, GL_DEPTH_COMPONENT, FORMAT_DEPTH24, UNSIZED},
    {GL_DEPTH_STENCIL, GL_DEPTH_STENCIL, FORMAT_DEPTH24_STENCIL8, UNSIZED},
    {GL_STENCIL_INDEX, GL_STENCIL_INDEX, FORMAT_STENCIL8, USE_RENDER},

    {GL_R8, GL_RED, FORMAT_R8, SIZED | USE_BUFFER},
    {GL_RG8, GL_RG, FORMAT_RG8, SIZED | USE_BUFFER},
    {GL_RGB8, GL_RGB, FORMAT_RGB8, SIZED},
    {GL_RGBA8, GL_RGBA, FORMAT_RGBA8, SIZED | USE_BUFFER},
    {GL_R16, GL_RED, FORMAT_R16, SIZED | USE_BUFFER},
    {GL_RG16, GL_RG, FORMAT_RG16, SIZED | USE_BUFFER},
    {GL_RGB16, GL_RGB, FORMAT_RGB16, SIZED},
    {GL_RGBA16, GL_RGBA, FORMAT_RGBA16, SIZED | USE_BUFFER},
    {GL_R8_SNORM, GL_RED, FORMAT_R8_SNORM, SIZED},
    {GL_RG8_SNORM, GL_RG, FORMAT_RG8_SNORM, SIZED},
    {GL_RGB8_SNORM, GL_RGB, FORMAT_RGB8_SNORM, SIZED},
    {GL_RGBA8_SNORM, GL_RGBA, FORMAT_RGBA8_SNORM, SIZED},
    {GL_R16_SNORM, GL_RED, FORMAT_R16_SNORM, SIZED},
    {GL_RG16_SNORM, GL_RG, FORMAT_RG16_SNORM, SIZED},
    {GL_RGB16_SNORM, GL_RGB, FORMAT_RGB16_SNORM, SIZED},
    {GL_RGBA16_SNORM, GL_RGBA, FORMAT_RGBA16_SNORM, SIZED},
    {GL_R16F, GL_RED, FORMAT_R16F, SIZED | USE_BUFFER},
    {GL_RG16F, GL_RG, FORMAT_RG16F, SIZED | USE_BUFFER},
    {GL_RGB16F, GL_RGB, FORMAT_RGB16F, SIZED},
    {GL_RGBA16F, GL_RGBA, FORMAT_RGBA16F, SIZED | USE_BUFFER},
    {GL_R32F, GL_RED, FORMAT_R32F, SIZED | USE_BUFFER},
    {GL_RG32F, GL_RG, FORMAT_RG32F, SIZED | USE_BUFFER},
    {GL_RGB32F, GL_RGB, FORMAT_RGB32F, SIZED},
    {GL_RGBA32F, GL_RGBA, FORMAT_RGBA32F, SIZED | USE_BUFFER},
    {GL_R8I, GL_RED, FORMAT_R8I, SIZED | USE_BUFFER},
    {GL_RG8I, GL_RG, FORMAT_RG8I, SIZED | USE_BUFFER},
    {GL_RGB8I, GL_RGB, FORMAT_RGB8I, SIZED},
    {GL_RGBA8I, GL_RGBA, FORMAT_RGBA8I, SIZED | USE_BUFFER},
    {GL_R8UI, GL_RED, FORMAT_R8UI, SIZED | USE_BUFFER},
    {GL_RG8UI, GL_RG, FORMAT_RG8UI, SIZED | USE_BUFFER},
    {GL_RGB8UI, GL_RGB, FORMAT_RGB8UI, SIZED},
    {GL_RGBA8UI, GL_RGBA, FORMAT_RGBA8UI, SIZED | USE_BUFFER},
    {GL_R16I, GL_RED, FORMAT_R16I, SIZED | USE_BUFFER},
    {GL_RG16I, GL_RG, FORMAT_RG16I, SIZED | USE_BUFFER},
    {GL_RGB16I, GL_RGB, FORMAT_RGB16I, SIZED},
    {GL_RGBA16I, GL_RGBA, FORMAT_RGBA16I, SIZED | USE_BUFFER},
    {GL_R16UI, GL_RED, FORMAT_R16UI, SIZED | USE_BUFFER},
    {GL_RG16UI, GL_RG, FORMAT_RG16UI, SIZED | USE_BUFFER},
    {GL_RGB16UI, GL_RGB, FORMAT_RGB16UI, SIZED},
    {GL_RGBA16UI, GL_RGBA, FORMAT_RGBA16UI, SIZED | USE_BUFFER},
    {GL_R32I, GL_RED, FORMAT_R32I, SIZED | USE_BUFFER},
    {GL_RG32I, GL_RG, FORMAT_RG32I, SIZED | USE_BUFFER},
    {GL_RGB32I, GL_RGB, FORMAT_RGB32I, SIZED},
    {GL_RGBA32I, GL_RGBA, FORMAT_RGBA32I, SIZED | USE_BUFFER},
    {GL_R32UI, GL_RED, FORMAT_R32UI, SIZED | USE_BUFFER},
    {GL_RG32UI, GL_RG, FORMAT_RG32UI, SIZED | USE_BUFFER},
    {GL_RGB32UI, GL_RGB, FORMAT_RGB32UI, SIZED},
    {GL_RGBA32UI, GL_RGBA, FORMAT_RGBA32UI, SIZED | USE_BUFFER},
    {GL_SRGB8, GL_RGB, FORMAT_SRGB8, SIZED},
    {GL_SRGB8_ALPHA8, GL_RGBA, FORMAT_SRGB8_ALPHA8, SIZED},
    {GL_RGB565, GL_RGB, FORMAT_RGB565, SIZED},
    {GL_RGBA4, GL_RGBA, FORMAT_RGBA4, SIZED},
    {GL_RGB5_A1, GL_RGBA, FORMAT_RGB5_A1, SIZED},
    {GL_RGB10, GL_RGB, FORMAT_RGB10, SIZED},
    {GL_RGB10_A2, GL_RGBA, FORMAT_RGB10_A2, SIZED},
    {GL_RGB10_A2UI, GL_RGBA, FORMAT_RGB10_A2UI, SIZED},
    {GL_R11F_G11F_B10F, GL_RGB, FORMAT_R11F_G11F_B10F, SIZED},
    {GL_RGB9_E5, GL_RGB, FORMAT_RGB9_E5, SIZED},
    {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, FORMAT_DEPTH16, SIZED},
    {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, FORMAT_DEPTH24, SIZED},
    {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, FORMAT_DEPTH32F, SIZED},
    {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, FORMAT_DEPTH24_STENCIL8, SIZED},
    {GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, FORMAT_DEPTH32F_STENCIL8, SIZED},
    {GL_STENCIL_INDEX8, GL_STENCIL_INDEX, FORMAT_STENCIL8, USE_RENDER | USE_STORAGE},

    /* These have no exact layout of their own, and follow those that do. */
    {GL_R3_G3_B2, GL_RGB, FORMAT_RGB8, SIZED},
    {GL_RGB4, GL_RGB, FORMAT_RGB8, SIZED},
    {GL_RGB5, GL_RGB, FORMAT_RGB8, SIZED},
    {GL_RGB12, GL_RGB, FORMAT_RGB16, SIZED},
    {GL_RGBA2, GL_RGBA, FORMAT_RGBA4, SIZED},
    {GL_RGBA12, GL_RGBA, FORMAT_RGBA16, SIZED},
    {GL_DEPTH_COMPONENT32, GL_DEPTH_COMPONENT, FORMAT_DEPTH24, SIZED},
    {GL_STENCIL_INDEX1, GL_STENCIL_INDEX, FORMAT_STENCIL8, USE_RENDER | USE_STORAGE},
    {GL_STENCIL_INDEX4, GL_STENCIL_INDEX, FORMAT_STENCIL8, USE_RENDER | USE_STORAGE},
    {GL_STENCIL_INDEX16, GL_STENCIL_INDEX, FORMAT_STENCIL8, USE_RENDER | USE_STORAGE},

    {GL_COMPRESSED_RED_RGTC1, GL_RED, FORMAT_NONE, SAMPLED, COMPRESSION_RGTC1},
    {GL_COMPRESSED_SIGNED_RED_RGTC1, GL_RED, FORMAT_NONE, SAMPLED, COMPRESSION_RGTC1_SIGNED},
    {GL_COMPRESSED_RG_RGTC2, GL_RG, FORMAT_NONE, SAMPLED, COMPRESSION_RGTC2},
    {GL_COMPRESSED_SIGNED_RG_RGTC2, GL_RG, FORMAT_NONE, SAMPLED, COMPRESSION_RGTC2_SIGNED},
};

/* Generic compressed formats are stored without compression, which loses neither detail nor time. */
static const struct {
    uint16_t name, replacement;
} generic_formats[] = {
    {GL_COMPRESSED_RED, GL_RED},   {GL_COMPRESSED_RG, GL_RG},     {GL_COMPRESSED_RGB, GL_RGB},
    {GL_COMPRESSED_RGBA, GL_RGBA}, {GL_COMPRESSED_SRGB, GL_SRGB}, {GL_COMPRESSED_SRGB_ALPHA, GL_SRGB_ALPHA},
};

const char *kind_name(PixelKind kind)
{
    static const char names[][20] = {"colour", "integer colour", "depth", "stencil", "depth and stencil"};
    return names[kind];
}

const InternalFormat *internal_format_find(GLenum name, unsigned uses)
{
    for (size_t i = 0; (uses & USE_TEXTURE) && i < COUNT(generic_formats); i++)
        if (generic_formats[i].name == name)
            name = generic_formats[i].replacement;
    for (size_t i = 0; i < COUNT(formats); i++)
        if (formats[i].name == name)
            return formats[i].uses & uses ? &formats[i] : NULL;
    return NULL;
}

const InternalFormat *internal_format_of(Format stored)
{
    for (size_t i = 0; i < COUNT(formats); i++)
        if (formats[i].stored == stored && (formats[i].uses & USE_STORAGE))
            return &formats[i];
    return NULL;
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

const uint8_t *internal_format_swizzle(const InternalFormat *format)
{
    static const uint8_t colour[] = {SWIZZLE_R, SWIZZLE_G, SWIZZLE_B, SWIZZLE_A};
    static const uint8_t depth[] = {SWIZZLE_R + CHANNEL_DEPTH, SWIZZLE_ZERO, SWIZZLE_ZERO, SWIZZLE_ONE};
    static const uint8_t stencil[] = {SWIZZLE_R + CHANNEL_STENCIL, SWIZZLE_ZERO, SWIZZLE_ZERO, SWIZZLE_ONE};
    PixelKind kind = internal_format_kind(format);
    if (kind_has_colour(kind))
        return colour;
    return kind_has_depth(kind) ? depth : stencil;
}

static Channel channel_of(const InternalFormat *format, Component component)
{
    const PixelLayout *layout = format ? format_layout(internal_format_stored(format)) : NULL;
    if (!layout || layout->depth_stencil != (component >= COMPONENT_DEPTH))
        return (Channel){0};
    return layout->channels[layout->depth_stencil ? component - COMPONENT_DEPTH : component];
}

GLint internal_format_bits(const InternalFormat *format, Component component)
{
    /* A compressed format reports the resolution of its end points, whatever it is decoded to. */
    GLint bits = channel_of(format, component).bits;
    return bits && format->compression ? 8 : bits;
}

GLenum internal_format_type(const InternalFormat *format, Component component)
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
    return types[channel_of(format, component).type];
}

unsigned texture_compressed_formats(GLint *list)
{
    /* The list is of formats that suit any picture, which those with one or two channels do not. */
    unsigned count = 0;
    for (size_t i = 0; i < COUNT(formats); i++) {
        if (!formats[i].compression || formats[i].base == GL_RED || formats[i].base == GL_RG)
            continue;
        if (list)
            list[count] = formats[i].name;
        count++;
    }
    return count;
}
