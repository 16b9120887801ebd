/* The 8-byte parts that compressed blocks of 4 by 4 texels are made of. */
#pragma once

#include "base/macros.h"

enum { BLOCK_SIDE = 4, BLOCK_TEXELS = BLOCK_SIDE * BLOCK_SIDE, BLOCK_PART_BYTES = 8 };

/* The bytes of a block's texels, a channel at a time. */
typedef struct BlockTexels {
    uint8_t channels[4][BLOCK_TEXELS];
} BlockTexels;

/* One channel of RGTC, which is also DXT5's alpha. */
void rgtc_decode(const uint8_t *block, bool is_signed, uint8_t texels[BLOCK_TEXELS]);
void rgtc_encode(uint8_t *block, bool is_signed, const uint8_t texels[BLOCK_TEXELS]);

/* What a block of S3TC colours means when its ends are in rising order. */
typedef enum S3tcMode {
    S3TC_FOUR_COLOURS,          /* nothing special */
    S3TC_THREE_AND_BLACK,       /* DXT1 */
    S3TC_THREE_AND_TRANSPARENT, /* DXT1 with alpha; the only mode that touches alpha */
} S3tcMode;

void s3tc_decode_colours(const uint8_t *block, S3tcMode mode, BlockTexels *texels);
void s3tc_encode_colours(uint8_t *block, S3tcMode mode, const BlockTexels *texels);
/* DXT3's alpha. */
void s3tc_decode_alpha(const uint8_t *block, uint8_t texels[BLOCK_TEXELS]);
void s3tc_encode_alpha(uint8_t *block, const uint8_t texels[BLOCK_TEXELS]);
