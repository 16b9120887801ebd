/* Block-compressed formats. A texture keeps its blocks for read-back, and is sampled from a decoded copy. */
#pragma once

#include "image/astc.h"
#include "image/format.h"

#define ASTC_COMPRESSIONS(width, height) \
    COMPRESSION_ASTC_##width##x##height, COMPRESSION_ASTC_##width##x##height##_SRGB,

typedef enum Compression {
    COMPRESSION_NONE,
    COMPRESSION_RGTC1,
    COMPRESSION_RGTC1_SIGNED,
    COMPRESSION_RGTC2,
    COMPRESSION_RGTC2_SIGNED,
    COMPRESSION_DXT1,
    COMPRESSION_DXT1_ALPHA,
    COMPRESSION_DXT3,
    COMPRESSION_DXT5,
    COMPRESSION_DXT1_SRGB,
    COMPRESSION_DXT1_ALPHA_SRGB,
    COMPRESSION_DXT3_SRGB,
    COMPRESSION_DXT5_SRGB,
    COMPRESSION_BPTC,
    COMPRESSION_BPTC_SRGB,
    COMPRESSION_BPTC_FLOAT_SIGNED,
    COMPRESSION_BPTC_FLOAT,
    COMPRESSION_ETC2,
    COMPRESSION_ETC2_SRGB,
    COMPRESSION_ETC2_PUNCHTHROUGH,
    COMPRESSION_ETC2_PUNCHTHROUGH_SRGB,
    COMPRESSION_ETC2_EAC,
    COMPRESSION_ETC2_EAC_SRGB,
    COMPRESSION_EAC_R11,
    COMPRESSION_EAC_R11_SIGNED,
    COMPRESSION_EAC_RG11,
    COMPRESSION_EAC_RG11_SIGNED,
    ASTC_FOOTPRINTS(ASTC_COMPRESSIONS) COMPRESSION_COUNT
} Compression;

typedef struct CompressionInfo {
    uint8_t block_width, block_height, block_bytes;
    Format decoded;
    uint8_t colour_bits, alpha_bits; /* the least resolution of a channel's end values */
} CompressionInfo;

const CompressionInfo *compression_info(Compression compression);

/* The only formats that have no encoder. */
static inline bool compression_is_astc(Compression compression)
{
    return compression >= COMPRESSION_ASTC_4x4;
}

/* Both work on `width` by `height` pixels of the decoded format, from the corner of a block. Strides are
 * the bytes between rows of blocks and between rows of pixels. */
void compression_decode(Compression compression, const uint8_t *blocks, size_t block_stride, uint8_t *pixels,
                        size_t pixel_stride, unsigned width, unsigned height);
void compression_encode(Compression compression, uint8_t *blocks, size_t block_stride, const uint8_t *pixels,
                        size_t pixel_stride, unsigned width, unsigned height);
