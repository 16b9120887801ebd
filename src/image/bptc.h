/* What the fixed-point and floating-point kinds of BPTC share. A block is 128 bits, read from the lowest. */
#pragma once

#include "image/blocks.h"

enum { BPTC_BYTES = 16, BPTC_MAX_SUBSETS = 3 };

typedef struct BitStream {
    uint8_t bytes[BPTC_BYTES];
    unsigned position;
} BitStream;

int bptc_read(BitStream *stream, unsigned count);
void bptc_write(BitStream *stream, int value, unsigned count);

/* How a block's texels are divided among its subsets. */
typedef struct Partition {
    unsigned subsets, number;
} Partition;

unsigned bptc_subset(Partition partition, unsigned texel);
/* Reads an index for each texel, and gives its weight in sixty-fourths. */
void bptc_read_weights(BitStream *stream, Partition partition, unsigned bits, int weights[BLOCK_TEXELS]);
int bptc_weight(unsigned bits, int index);
int bptc_interpolate(int first, int second, int weight);

/* Both encoders use one subset, with indices of four bits. */
enum { BPTC_INDEX_BITS = 4, BPTC_INDICES = 1 << BPTC_INDEX_BITS };

/* Returns whether the ends must be swapped for the indices that it gives, as the first has no top bit. */
bool bptc_choose_indices(const BlockTexels *texels, unsigned channels,
                         const BlockColour palette[BPTC_INDICES], int indices[BLOCK_TEXELS]);
void bptc_write_indices(BitStream *stream, const int indices[BLOCK_TEXELS]);
