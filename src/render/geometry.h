/* The first half of running a pass: one thread takes batches from vertices to bins. */
#pragma once

#include "render/batch.h"
#include "render/bin.h"

/* The memory that all threads' shaded vertices come from. It is one block, so that 32 bits can name a row. */
typedef struct RowSpace {
    uint8_t *rows;
    size_t size;
    atomic_size_t used;
} RowSpace;

enum {
    /* The most vertices that a geometry shader emits for a batch. */
    EMITTED_ROWS = (1024 + 1) * IR_LANES,
    CULLED_AT_ONCE = 256,
    DERIVED_AT_ONCE = 64,
};

/* Shaded primitives of one class, in order. */
typedef struct PrimitiveList {
    PrimitiveClass class;
    uint32_t count;
    uint32_t first_row, end_of_rows; /* offsets; corner 0 names the first row */
    const uint32_t *corners;
    uint32_t corners_each;
    uint32_t picks[3]; /* which of a primitive's corners are drawn, in order; the others are adjacent */
    const uint32_t *tags;
} PrimitiveList;

/* What clipping and polygon modes have made, waiting to be culled together. */
typedef struct DerivedPrimitives {
    PrimitiveClass class;
    uint32_t count;
    uint32_t corners[DERIVED_AT_ONCE + IR_LANES][3];
    uint32_t tags[DERIVED_AT_ONCE + IR_LANES];
    CullGroup groups[DERIVED_AT_ONCE / IR_LANES];
} DerivedPrimitives;

typedef struct GeometryWorker {
    RowSpace *space;
    size_t next_row, end_of_rows; /* the worker's own part of the space */
    void *scratch;
    int32_t *line_distance; /* the pixels of the current strip so far, which all workers share in turn */
    bool has_failed;        /* memory ran out, and primitives were dropped */

    const DrawRecord *draw;
    RunMark mark;
    PrimitiveList list;
    bool has_binned; /* something from this batch */
    Binner binner;

    Batch batch;
    CullGroup groups[CULLED_AT_ONCE / IR_LANES];
    DerivedPrimitives derived;
    _Alignas(64) uint8_t clip_rows[EMITTED_ROWS * sizeof(ClipRow)];

    ARRAY(uint8_t) stage_rows; /* a geometry shader's inputs and outputs */
    uint32_t emitted[BATCH_PRIMITIVES], strip_places[EMITTED_ROWS];
    uint32_t emitted_corners[3 * (EMITTED_ROWS + IR_LANES)], emitted_tags[EMITTED_ROWS + IR_LANES];
} GeometryWorker;

/* Shades some of the worker's draw into its list. False when memory has run out. */
bool geometry_shade(GeometryWorker *worker, uint64_t first, uint32_t count);
/* Records the list as the draw's transform feedback. Calls must come in the order of their primitives. */
void geometry_record(const GeometryWorker *worker);
/* Culls, clips and bins the list. Calls must come in order if the draw needs distances along lines. */
void geometry_bin(GeometryWorker *worker);

/* Room for rows, or NULL. It lasts until the tiles have been drawn. */
uint8_t *geometry_reserve_rows(GeometryWorker *worker, size_t bytes);
/* Queues a primitive for culling and binning, after all that came before it. */
void geometry_derive(GeometryWorker *worker, PrimitiveClass class, const Primitive *primitive);
/* Clips a primitive of the list, applies the polygon mode, and derives what is left. */
void geometry_clip(GeometryWorker *worker, const Primitive *primitive);

static inline VertexRow *geometry_row(const GeometryWorker *worker, uint32_t offset)
{
    return (VertexRow *)(worker->space->rows + offset);
}
