/* The kernel that culls primitives and finds the tiles that the rest touch. Its key is a ShapeKey. */
#pragma once

#include "kernel/cache.h"
#include "kernel/shape.h"

typedef struct TileRange {
    uint8_t x0, y0, x1, y1; /* inclusive */
} TileRange;

/* The results for a vector of primitives. Each mask has a bit a lane. */
typedef struct CullGroup {
    _Alignas(32) Primitive primitives[IR_LANES];
    TileRange tiles[IR_LANES];
    uint32_t visible;
    uint32_t crossing; /* must be clipped, and are not yet known to be visible */
} CullGroup;

/* The arrays are read up to the next multiple of IR_LANES primitives, and must name rows that exist. */
typedef struct CullJob {
    const uint8_t *rows;
    uint32_t first_row, row_size; /* corner n is at the offset first_row + n * row_size */
    const uint32_t *corners[3];   /* the first primitive's */
    uint32_t corner_step;         /* the bytes from one primitive's corners to the next one's */
    const uint32_t *tags;
    CullGroup *groups;
    uint32_t count;
} CullJob;

extern const KernelKind cull_kernel;
