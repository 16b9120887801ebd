/* The kernel that finds the samples that primitives cover in a tile, and tests them. */
#pragma once

#include "kernel/cache.h"
#include "kernel/depth_stencil.h"
#include "kernel/shape.h"

/* A tile numbers its primitives, and shades them when it runs out of numbers. */
enum { TILE_PRIMITIVES = 4096 };

typedef struct TilePrimitive {
    _Alignas(64) Primitive primitive;
    float slopes[SLOPE_COUNT];
} TilePrimitive;

/* A fragment is a word: its pixel's index in the tile, a bit for each sample, and its primitive's number. */
enum {
    FRAGMENT_COVERAGE_SHIFT = 2 * TILE_BITS,
    FRAGMENT_PRIMITIVE_SHIFT = FRAGMENT_COVERAGE_SHIFT + MAX_SAMPLES,
    FRAGMENT_COVERAGE = ((1 << MAX_SAMPLES) - 1) << FRAGMENT_COVERAGE_SHIFT,
};

/* The samples of one block that a primitive has won. */
typedef struct QueuedBlock {
    uint32_t fragment;             /* of the first pixel, without coverage */
    uint8_t coverage[MAX_SAMPLES]; /* for each sample, a bit a pixel */
} QueuedBlock;

/* The kernel stops once the queue is this long. Until it looks, it may add a tile's worth for each lane. */
enum { QUEUE_LIMIT = 12288, QUEUE_CAPACITY = QUEUE_LIMIT + IR_LANES * TILE_BLOCKS };

typedef struct RasterKey {
    ShapeKey shape;
    TileFormat format; /* without the colour targets */
    TestKey test;
    bool offsets;       /* polygon offset is on */
    bool masks_bounds;  /* the draw's bounds cut through blocks */
    bool masks_samples; /* the sample mask leaves some out */
    bool queues;        /* what passes is to be shaded */
} RasterKey;

enum { RASTER_SETUP_VECTORS = 72 };

/* A patch is 4 by 2 blocks of one primitive, a lane each. */
typedef struct Patch {
    _Alignas(32) uint32_t fragments[IR_LANES]; /* numbered from the first primitive of the vector */
    int32_t edges[MAX_EDGES][IR_LANES];
    float depths[IR_LANES];
} Patch;

/* What the raster and fragment kernels work on. */
typedef struct TileJob {
    _Alignas(64) uint32_t setup[RASTER_SETUP_VECTORS][IR_LANES];
    Patch within_block[IR_LANES]; /* for each primitive, the change from a block's values to its pixels' */
    uint32_t *planes;
    const uint8_t *rows;
    int32_t origin[2];
    TilePrimitive *primitives; /* all name rows that exist, and IR_LANES more follow the last number */
    uint32_t first, end;       /* the primitives to rasterise; the kernel moves `first` past those it did */
    QueuedBlock *queue;
    uint32_t queue_bytes;
    const uint32_t *fragments; /* to shade */
    uint32_t fragment_count;   /* a multiple of IR_LANES */
    uint32_t sample;           /* the one to shade, when each is shaded on its own */
    uint32_t samples_passed;   /* by the last kernel, if it counts */
    uint32_t
        candidates[IR_LANES * TILE_BLOCKS + IR_LANES]; /* the blocks to test, as offsets into the patches */
    Patch patches[TILE_BLOCKS];
} TileJob;

extern const KernelKind raster_kernel;
