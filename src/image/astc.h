/* ASTC's low dynamic range profile, in two dimensions. Sections are those of
 * KHR_texture_compression_astc_hdr. */
#pragma once

#include "base/macros.h"

enum { ASTC_BLOCK_BYTES = 16, ASTC_MAX_SIDE = 12 };

/* The block sizes, in the order of OpenGL's names. */
/* clang-format off */
#define ASTC_FOOTPRINTS(X) \
    X(4, 4) X(5, 4) X(5, 5) X(6, 5) X(6, 6) X(8, 5) X(8, 6) X(8, 8) X(10, 5) X(10, 6) X(10, 8) X(10, 10) \
    X(12, 10) X(12, 12)
/* clang-format on */

typedef struct AstcFormat {
    unsigned width, height; /* of a block */
    bool is_srgb;
} AstcFormat;

/* Writes `columns` by `rows` texels from the corner of a block, as RGBA8. Any bytes have a defined result. */
void astc_decode(AstcFormat format, const uint8_t *block, uint8_t *pixels, size_t stride, unsigned columns,
                 unsigned rows);

/* astc_values.c */

typedef unsigned __int128 AstcBits;

/* Ranges are numbered from 0..1 up to 0..255. A colour has at least 0..5. */
enum { ASTC_LEAST_COLOUR_RANGE = 4, ASTC_RANGES = 21 };

/* The bits that `count` values of a range take. */
unsigned astc_sequence_bits(unsigned range, unsigned count);
/* These read a sequence from the lowest bits, and scale it: colours to 0..255, and weights to 0..64. */
void astc_read_colours(AstcBits bits, unsigned range, unsigned count, uint8_t *values);
void astc_read_weights(AstcBits bits, unsigned range, unsigned count, uint8_t *values);

static inline unsigned astc_mode_values(unsigned mode)
{
    return 2 * (mode / 4 + 1);
}

/* The two ends of a partition's line of colours. False for a mode of high dynamic range. */
bool astc_endpoints(unsigned mode, const uint8_t *values, uint8_t ends[2][4]);
