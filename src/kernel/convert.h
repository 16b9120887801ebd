/* The kernel that converts a row of pixels from one layout to another. */
#pragma once

#include "kernel/cache.h"
#include "kernel/transfer.h"

/* Has no padding. */
typedef struct ConvertKey {
    PixelLayout to, from;
    uint8_t to_swap, from_swap; /* 2 or 4 if units of that size are big-endian, else 0 */
    bool clamps;                /* colours and depths are limited to [0, 1] */
    uint8_t steps;              /* TransferStep bits */
    uint8_t kept_channels;
} ConvertKey;

/* The kernel's first argument; its second is the row to write. */
typedef struct ConvertRow {
    const uint8_t *from;
    uint32_t count;
    const PixelTransfer *transfer;
} ConvertRow;

extern const KernelKind convert_kernel;

/* True if copying the bytes does the same. */
bool convert_is_copy(const ConvertKey *key);
/* One pixel, in little-endian words. Channels that agree keep their bits. The key has no steps. */
void convert_build(IrBuilder *b, const ConvertKey *key, const IrValue *from, IrValue *to);
