/* The kernel that converts a row of pixels from one layout to another. */
#pragma once

#include "image/format.h"
#include "kernel/cache.h"

/* Has no padding. */
typedef struct ConvertKey {
    PixelLayout to, from;
    uint8_t to_swap, from_swap; /* 2 or 4 if units of that size are big-endian, else 0 */
    bool clamps;                /* floats and snorms are limited to [0, 1] */
} ConvertKey;

/* The kernel's first argument; its second is the row to write. */
typedef struct ConvertRow {
    const uint8_t *from;
    uint32_t count;
} ConvertRow;

extern const KernelKind convert_kernel;

/* True if copying the bytes does the same. */
bool convert_is_copy(const ConvertKey *key);
/* One pixel, in little-endian words. Channels that agree keep their bits. */
void convert_build(IrBuilder *b, const ConvertKey *key, const IrValue *from, IrValue *to);
