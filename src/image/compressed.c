#include "image/compressed.h"

#include "image/blocks.h"

typedef struct Part {
    const BlockCodec *codec;
    uint8_t mode;
} Part;

typedef struct Scheme {
    CompressionInfo info;
    Part parts[2];
} Scheme;

/* clang-format off */
#define SCHEME(name, bytes, format, colour_bits, alpha_bits, ...) \
    [COMPRESSION_##name] = {{BLOCK_SIDE, BLOCK_SIDE, bytes, FORMAT_##format, colour_bits, alpha_bits}, {__VA_ARGS__}}
#define ASTC_SCHEMES(width, height) \
    [COMPRESSION_ASTC_##width##x##height] = {{width, height, ASTC_BLOCK_BYTES, FORMAT_RGBA8, 8, 8}}, \
    [COMPRESSION_ASTC_##width##x##height##_SRGB] = {{width, height, ASTC_BLOCK_BYTES, FORMAT_SRGB8_ALPHA8, 8, 8}},

static const Scheme schemes[COMPRESSION_COUNT] = {
    SCHEME(RGTC1, 8, R8, 8, 0, {&rgtc_codec, 0}),
    SCHEME(RGTC1_SIGNED, 8, R8_SNORM, 8, 0, {&rgtc_codec, MODE_SIGNED}),
    SCHEME(RGTC2, 16, RG8, 8, 0, {&rgtc_codec, 0}, {&rgtc_codec, 1}),
    SCHEME(RGTC2_SIGNED, 16, RG8_SNORM, 8, 0, {&rgtc_codec, MODE_SIGNED}, {&rgtc_codec, MODE_SIGNED | 1}),
    SCHEME(DXT1, 8, RGB8, 5, 0, {&s3tc_colour_codec, MODE_BLACK}),
    SCHEME(DXT1_SRGB, 8, SRGB8, 5, 0, {&s3tc_colour_codec, MODE_BLACK}),
    SCHEME(DXT1_ALPHA, 8, RGBA8, 5, 1, {&s3tc_colour_codec, MODE_BLACK | MODE_TRANSPARENT}),
    SCHEME(DXT1_ALPHA_SRGB, 8, SRGB8_ALPHA8, 5, 1, {&s3tc_colour_codec, MODE_BLACK | MODE_TRANSPARENT}),
    SCHEME(DXT3, 16, RGBA8, 5, 4, {&s3tc_alpha_codec, BLOCK_ALPHA}, {&s3tc_colour_codec, 0}),
    SCHEME(DXT3_SRGB, 16, SRGB8_ALPHA8, 5, 4, {&s3tc_alpha_codec, BLOCK_ALPHA}, {&s3tc_colour_codec, 0}),
    SCHEME(DXT5, 16, RGBA8, 5, 8, {&rgtc_codec, BLOCK_ALPHA}, {&s3tc_colour_codec, 0}),
    SCHEME(DXT5_SRGB, 16, SRGB8_ALPHA8, 5, 8, {&rgtc_codec, BLOCK_ALPHA}, {&s3tc_colour_codec, 0}),
    SCHEME(BPTC, 16, RGBA8, 5, 5, {&bptc_codec, 0}),
    SCHEME(BPTC_SRGB, 16, SRGB8_ALPHA8, 5, 5, {&bptc_codec, 0}),
    SCHEME(BPTC_FLOAT_SIGNED, 16, RGB16F, 6, 0, {&bptc_float_codec, MODE_SIGNED}),
    SCHEME(BPTC_FLOAT, 16, RGB16F, 6, 0, {&bptc_float_codec, 0}),
    SCHEME(ETC2, 8, RGB8, 4, 0, {&etc2_codec, 0}),
    SCHEME(ETC2_SRGB, 8, SRGB8, 4, 0, {&etc2_codec, 0}),
    SCHEME(ETC2_PUNCHTHROUGH, 8, RGBA8, 4, 1, {&etc2_codec, MODE_TRANSPARENT}),
    SCHEME(ETC2_PUNCHTHROUGH_SRGB, 8, SRGB8_ALPHA8, 4, 1, {&etc2_codec, MODE_TRANSPARENT}),
    SCHEME(ETC2_EAC, 16, RGBA8, 4, 8, {&eac_codec, BLOCK_ALPHA}, {&etc2_codec, 0}),
    SCHEME(ETC2_EAC_SRGB, 16, SRGB8_ALPHA8, 4, 8, {&eac_codec, BLOCK_ALPHA}, {&etc2_codec, 0}),
    SCHEME(EAC_R11, 8, R16, 11, 0, {&eac_codec, 0}),
    SCHEME(EAC_R11_SIGNED, 8, R16_SNORM, 11, 0, {&eac_codec, MODE_SIGNED}),
    SCHEME(EAC_RG11, 16, RG16, 11, 0, {&eac_codec, 0}, {&eac_codec, 1}),
    SCHEME(EAC_RG11_SIGNED, 16, RG16_SNORM, 11, 0, {&eac_codec, MODE_SIGNED}, {&eac_codec, MODE_SIGNED | 1}),
    ASTC_FOOTPRINTS(ASTC_SCHEMES)
};
/* clang-format on */

const CompressionInfo *compression_info(Compression compression)
{
    return &schemes[compression].info;
}

/* A decoded format has channels of 8 or 16 bits, in at most 8 bytes. */
static void write_texel(const PixelLayout *layout, uint8_t *texel, BlockColour colour)
{
    uint64_t bits = 0;
    for (unsigned i = 0; i < 4; i++)
        bits |= ((uint64_t)colour.channels[i] & ((1U << layout->channels[i].bits) - 1))
                << layout->channels[i].shift;
    memcpy(texel, &bits, layout->bytes);
}

static BlockColour read_texel(const PixelLayout *layout, const uint8_t *texel)
{
    uint64_t bits = 0;
    memcpy(&bits, texel, layout->bytes);
    BlockColour colour;
    for (unsigned i = 0; i < 4; i++) {
        Channel channel = layout->channels[i];
        int value = (int)(bits >> channel.shift & ((1U << channel.bits) - 1));
        colour.channels[i] = channel.type == CHANNEL_SNORM ? block_extend_sign(value, channel.bits) : value;
    }
    return colour;
}

static void decode_astc(const CompressionInfo *info, const uint8_t *blocks, size_t block_stride,
                        uint8_t *pixels, size_t pixel_stride, unsigned width, unsigned height)
{
    AstcFormat format = {info->block_width, info->block_height, info->decoded == FORMAT_SRGB8_ALPHA8};
    size_t texel_bytes = format_layout(info->decoded)->bytes;
    for (unsigned y = 0; y < height; y += format.height, blocks += block_stride) {
        const uint8_t *block = blocks;
        for (unsigned x = 0; x < width; x += format.width, block += ASTC_BLOCK_BYTES)
            astc_decode(format, block, pixels + y * pixel_stride + x * texel_bytes, pixel_stride,
                        MIN(format.width, width - x), MIN(format.height, height - y));
    }
}

void compression_decode(Compression compression, const uint8_t *blocks, size_t block_stride, uint8_t *pixels,
                        size_t pixel_stride, unsigned width, unsigned height)
{
    const Scheme *scheme = &schemes[compression];
    if (compression_is_astc(compression)) {
        decode_astc(&scheme->info, blocks, block_stride, pixels, pixel_stride, width, height);
        return;
    }
    const PixelLayout *layout = format_layout(scheme->info.decoded);
    for (size_t y = 0; y < height; y += BLOCK_SIDE) {
        const uint8_t *part = blocks + y / BLOCK_SIDE * block_stride;
        for (size_t x = 0; x < width; x += BLOCK_SIDE) {
            BlockTexels texels = {0};
            for (unsigned i = 0; i < COUNT(scheme->parts) && scheme->parts[i].codec; i++) {
                scheme->parts[i].codec->decode(part, scheme->parts[i].mode, &texels);
                part += scheme->parts[i].codec->bytes;
            }
            for (unsigned i = 0; i < BLOCK_TEXELS; i++) {
                size_t column = x + i % BLOCK_SIDE, row = y + i / BLOCK_SIDE;
                if (column < width && row < height)
                    write_texel(layout, pixels + row * pixel_stride + column * layout->bytes, texels.at[i]);
            }
        }
    }
}

void compression_encode(Compression compression, uint8_t *blocks, size_t block_stride, const uint8_t *pixels,
                        size_t pixel_stride, unsigned width, unsigned height)
{
    const Scheme *scheme = &schemes[compression];
    const PixelLayout *layout = format_layout(scheme->info.decoded);
    for (size_t y = 0; y < height; y += BLOCK_SIDE) {
        uint8_t *part = blocks + y / BLOCK_SIDE * block_stride;
        for (size_t x = 0; x < width; x += BLOCK_SIDE) {
            BlockTexels texels;
            for (unsigned i = 0; i < BLOCK_TEXELS; i++) {
                size_t column = MIN(x + i % BLOCK_SIDE, width - 1), row = MIN(y + i / BLOCK_SIDE, height - 1);
                texels.at[i] = read_texel(layout, pixels + row * pixel_stride + column * layout->bytes);
            }
            for (unsigned i = 0; i < COUNT(scheme->parts) && scheme->parts[i].codec; i++) {
                scheme->parts[i].codec->encode(part, scheme->parts[i].mode, &texels);
                part += scheme->parts[i].codec->bytes;
            }
        }
    }
}
