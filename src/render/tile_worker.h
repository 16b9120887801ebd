/* The second half of running a pass: one thread draws a tile from all threads' bins. */
#pragma once

#include "render/bin.h"
#include "render/tile_mirror.h"
#include "render/visibility.h"
#include "render/watch/profile.h"

/* What the primitives of a run have in common. */
typedef struct RunKind {
    const DrawRecord *draw;
    const ClassKernels *kernels;
    const RasterConstants *raster;
} RunKind;

typedef struct QueuedRun {
    RunKind kind;
    QueuedBlock *first, *end;
} QueuedRun;

/* What is left to read of one thread's bin. */
typedef struct BinReader {
    const BinEntry *next, *end;
} BinReader;

typedef struct TileWorker {
    TileJob job;
    TileMemory memory;
    const Mirror *mirror; /* or NULL */
    Stint *stint;         /* or NULL */
    void *scratch;
    bool shades_hidden; /* a switch for testing that it makes no difference */

    RunKind kind; /* of the primitives that are yet to be rasterised */
    uint32_t run_count;
    Packer packer;
    Coverage hidden[TILE_BLOCKS];
    BinReader readers[MAX_THREADS];
    TilePrimitive primitives[TILE_PRIMITIVES + IR_LANES];
    QueuedBlock queue[QUEUE_CAPACITY + 1];
    QueuedRun runs[TILE_PRIMITIVES];
} TileWorker;

/* Comes after tile_memory_begin. `rows` is what the bins' primitives refer to. */
void tile_worker_begin(TileWorker *worker, const uint8_t *rows, void *scratch, const Mirror *mirror);
/* Applies the pass's clears if asked, draws what the binners have for a tile, and empties their bins. */
void tile_worker_draw(TileWorker *worker, uint32_t tile, bool clears, Binner *const *binners,
                      unsigned binner_count);
