/* The parts that compressed blocks of 4 by 4 texels are made of, and what their encoders share. */
#pragma once

#include "base/macros.h"

enum { BLOCK_SIDE = 4, BLOCK_TEXELS = BLOCK_SIDE * BLOCK_SIDE, BLOCK_ALL_TEXELS = 0xffff, BLOCK_ALPHA = 3 };

/* The bits of each channel as the decoded format holds them, with their sign if it is an snorm. */
typedef struct BlockColour {
    int channels[4];
} BlockColour;

typedef struct BlockTexels {
    BlockColour at[BLOCK_TEXELS]; /* a row at a time */
} BlockTexels;

/* A codec leaves alone the channels that its part does not hold. `mode` is made of the flags below. */
typedef struct BlockCodec {
    uint8_t bytes;
    void (*decode)(const uint8_t *part, unsigned mode, BlockTexels *texels);
    void (*encode)(uint8_t *part, unsigned mode, const BlockTexels *texels);
} BlockCodec;

enum {
    MODE_CHANNEL = 3, /* the bits that name the channel, where a part holds just one */
    MODE_SIGNED = 1 << 2,
    MODE_TRANSPARENT = 1 << 3, /* colours may be transparent black */
    MODE_BLACK = 1 << 4,       /* as in DXT1, rising ends give three colours and black */
};

/* RGTC is also DXT5's alpha. EAC has 8 bits in alpha, and otherwise 11, which are widened to 16. */
extern const BlockCodec rgtc_codec, s3tc_colour_codec, s3tc_alpha_codec, bptc_codec, bptc_float_codec,
    etc2_codec, eac_codec;

/* The top `from` bits of a value of `to` bits, repeated to fill it. */
static inline int block_widen(int value, unsigned from, unsigned to)
{
    return value << (to - from) | value >> (2 * from - to);
}

static inline int block_extend_sign(int value, unsigned bits)
{
    return (value ^ 1 << (bits - 1)) - (1 << (bits - 1));
}

/* The texels that need a colour in a mode, with a bit for each. */
unsigned block_opaque_texels(const BlockTexels *texels, unsigned mode);
/* Of the texels in a mask, the two that are farthest apart in their first `channels`. */
void block_find_ends(const BlockTexels *texels, unsigned mask, unsigned channels, BlockColour ends[2]);
/* The nearest entry of a palette. Adds the square of its distance to `error`, which may be NULL. */
unsigned block_nearest(BlockColour colour, unsigned channels, const BlockColour *palette, unsigned count,
                       int64_t *error);

/* The same for one channel. */
static inline unsigned block_nearest_value(int value, const BlockColour *palette, unsigned count,
                                           int64_t *error)
{
    return block_nearest((BlockColour){{value}}, 1, palette, count, error);
}
