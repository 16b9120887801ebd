#include "image/compressed.h"

#include "image/blocks.h"

typedef enum PartKind { PART_RGTC, PART_SIGNED_RGTC, PART_PLAIN_ALPHA, PART_COLOURS } PartKind;

typedef struct Part {
    uint8_t kind;   /* PartKind */
    uint8_t detail; /* the channel, or the S3tcMode of colours */
} Part;

typedef struct Scheme {
    CompressionInfo info;
    Part parts[2];
} Scheme;

/* clang-format off */
#define ONE_PART(format, colour, alpha, ...) \
    {{BLOCK_SIDE, BLOCK_SIDE, BLOCK_PART_BYTES, FORMAT_##format, colour, alpha}, {__VA_ARGS__}}
#define TWO_PARTS(format, colour, alpha, ...) \
    {{BLOCK_SIDE, BLOCK_SIDE, 2 * BLOCK_PART_BYTES, FORMAT_##format, colour, alpha}, {__VA_ARGS__}}

static const Scheme schemes[COMPRESSION_COUNT] = {
    [COMPRESSION_RGTC1] = ONE_PART(R8, 8, 0, {PART_RGTC, 0}),
    [COMPRESSION_RGTC1_SIGNED] = ONE_PART(R8_SNORM, 8, 0, {PART_SIGNED_RGTC, 0}),
    [COMPRESSION_RGTC2] = TWO_PARTS(RG8, 8, 0, {PART_RGTC, 0}, {PART_RGTC, 1}),
    [COMPRESSION_RGTC2_SIGNED] = TWO_PARTS(RG8_SNORM, 8, 0, {PART_SIGNED_RGTC, 0}, {PART_SIGNED_RGTC, 1}),
    [COMPRESSION_DXT1] = ONE_PART(RGB8, 5, 0, {PART_COLOURS, S3TC_THREE_AND_BLACK}),
    [COMPRESSION_DXT1_ALPHA] = ONE_PART(RGBA8, 5, 1, {PART_COLOURS, S3TC_THREE_AND_TRANSPARENT}),
    [COMPRESSION_DXT3] = TWO_PARTS(RGBA8, 5, 4, {PART_PLAIN_ALPHA, 3}, {PART_COLOURS, S3TC_FOUR_COLOURS}),
    [COMPRESSION_DXT5] = TWO_PARTS(RGBA8, 5, 8, {PART_RGTC, 3}, {PART_COLOURS, S3TC_FOUR_COLOURS}),
    [COMPRESSION_DXT1_SRGB] = ONE_PART(SRGB8, 5, 0, {PART_COLOURS, S3TC_THREE_AND_BLACK}),
    [COMPRESSION_DXT1_ALPHA_SRGB] = ONE_PART(SRGB8_ALPHA8, 5, 1, {PART_COLOURS, S3TC_THREE_AND_TRANSPARENT}),
    [COMPRESSION_DXT3_SRGB] = TWO_PARTS(SRGB8_ALPHA8, 5, 4, {PART_PLAIN_ALPHA, 3}, {PART_COLOURS, S3TC_FOUR_COLOURS}),
    [COMPRESSION_DXT5_SRGB] = TWO_PARTS(SRGB8_ALPHA8, 5, 8, {PART_RGTC, 3}, {PART_COLOURS, S3TC_FOUR_COLOURS}),
};
/* clang-format on */

const CompressionInfo *compression_info(Compression compression)
{
    return &schemes[compression].info;
}

static void decode_block(const Scheme *scheme, const uint8_t *block, BlockTexels *texels)
{
    for (unsigned i = 0; i < scheme->info.block_bytes / BLOCK_PART_BYTES; i++, block += BLOCK_PART_BYTES) {
        Part part = scheme->parts[i];
        if (part.kind == PART_COLOURS)
            s3tc_decode_colours(block, part.detail, texels);
        else if (part.kind == PART_PLAIN_ALPHA)
            s3tc_decode_alpha(block, texels->channels[part.detail]);
        else
            rgtc_decode(block, part.kind == PART_SIGNED_RGTC, texels->channels[part.detail]);
    }
}

static void encode_block(const Scheme *scheme, uint8_t *block, const BlockTexels *texels)
{
    for (unsigned i = 0; i < scheme->info.block_bytes / BLOCK_PART_BYTES; i++, block += BLOCK_PART_BYTES) {
        Part part = scheme->parts[i];
        if (part.kind == PART_COLOURS)
            s3tc_encode_colours(block, part.detail, texels);
        else if (part.kind == PART_PLAIN_ALPHA)
            s3tc_encode_alpha(block, texels->channels[part.detail]);
        else
            rgtc_encode(block, part.kind == PART_SIGNED_RGTC, texels->channels[part.detail]);
    }
}

void compression_decode(Compression compression, const uint8_t *blocks, size_t block_stride, uint8_t *pixels,
                        size_t pixel_stride, unsigned width, unsigned height)
{
    const Scheme *scheme = &schemes[compression];
    size_t bytes = format_layout(scheme->info.decoded)->bytes;
    for (size_t y = 0; y < height; y += BLOCK_SIDE) {
        const uint8_t *block = blocks + y / BLOCK_SIDE * block_stride;
        for (size_t x = 0; x < width; x += BLOCK_SIDE, block += scheme->info.block_bytes) {
            BlockTexels texels = {0};
            decode_block(scheme, block, &texels);
            for (unsigned i = 0; i < BLOCK_TEXELS; i++) {
                size_t column = x + i % BLOCK_SIDE, row = y + i / BLOCK_SIDE;
                for (unsigned channel = 0; channel < bytes && column < width && row < height; channel++)
                    pixels[row * pixel_stride + column * bytes + channel] = texels.channels[channel][i];
            }
        }
    }
}

void compression_encode(Compression compression, uint8_t *blocks, size_t block_stride, const uint8_t *pixels,
                        size_t pixel_stride, unsigned width, unsigned height)
{
    const Scheme *scheme = &schemes[compression];
    size_t bytes = format_layout(scheme->info.decoded)->bytes;
    for (size_t y = 0; y < height; y += BLOCK_SIDE) {
        uint8_t *block = blocks + y / BLOCK_SIDE * block_stride;
        for (size_t x = 0; x < width; x += BLOCK_SIDE, block += scheme->info.block_bytes) {
            BlockTexels texels = {0};
            for (unsigned i = 0; i < BLOCK_TEXELS; i++) {
                size_t column = MIN(x + i % BLOCK_SIDE, width - 1), row = MIN(y + i / BLOCK_SIDE, height - 1);
                for (unsigned channel = 0; channel < bytes; channel++)
                    texels.channels[channel][i] = pixels[row * pixel_stride + column * bytes + channel];
            }
            encode_block(scheme, block, &texels);
        }
    }
}
