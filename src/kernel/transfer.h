/* The pixel transfer operations. */
#pragma once

#include "image/format.h"
#include "ir/builder.h"

/* A table of 32-bit entries. One that is indexed by an integer has a size that is a power of two. */
typedef struct PixelMap {
    const void *entries; /* NULL for no map */
    uint32_t size;
} PixelMap;

/* Arithmetic on pixels as they are converted. Of all this, integer colours get only the luminance sum. */
typedef struct PixelTransfer {
    float scale[4], bias[4]; /* of colours */
    PixelMap colour_maps[4]; /* of floats; all four or none */
    float depth_scale, depth_bias;
    int32_t index_shift, index_offset; /* of stencil and colour indices */
    PixelMap stencil_map;              /* of ints */
    bool from_indices;     /* red is an index into `colour_maps`, and is neither scaled nor biased */
    bool sums_luminance;   /* red, green and blue are added, if the destination has luminance */
    bool adds;             /* colours are added to the destination's */
    uint8_t kept_channels; /* a bit for each of the destination's that is not written */
} PixelTransfer;

/* The parts of a PixelTransfer that make a difference. */
typedef enum TransferStep {
    TRANSFER_SCALE = 1 << 0,
    TRANSFER_SHIFT = 1 << 1,
    TRANSFER_MAP = 1 << 2,
    TRANSFER_FROM_INDICES = 1 << 3,
    TRANSFER_SUM_LUMINANCE = 1 << 4,
    TRANSFER_ADD = 1 << 5,
} TransferStep;

unsigned transfer_steps(const PixelTransfer *transfer, const PixelLayout *to, const PixelLayout *from);
/* Takes unpacked channels through all the steps but TRANSFER_ADD. `transfer` points to a PixelTransfer. */
void transfer_build(IrBuilder *b, unsigned steps, IrValue transfer, bool depth_stencil, IrValue channels[4]);
