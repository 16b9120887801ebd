/* The first half of running a pass: one thread takes batches from vertices to bins. */
#pragma once

#include "base/spin.h"
#include "render/batch.h"
#include "render/bin.h"
#include "render/tessellator.h"

/* The memory that all threads' shaded vertices come from. It is one block, so that 32 bits can name a row. */
typedef struct RowSpace {
    uint8_t *rows;
    size_t size;
    atomic_size_t used;
} RowSpace;

enum {
    /* The most vertices that a geometry shader emits in one call. */
    EMITTED_ROWS = (1024 + 1) * IR_LANES,
    CULLED_AT_ONCE = 256,
    DERIVED_AT_ONCE = 64,
};

/* Shaded primitives, in order. */
typedef struct PrimitiveList {
    Topology topology; /* a list */
    uint32_t count;
    uint8_t *rows;
    const uint32_t *corners; /* indices into the rows */
    const uint32_t *tags;
} PrimitiveList;

/* What tasks do in the order of their numbers. */
typedef struct Turns {
    atomic_uint task;      /* whose turn it is */
    int32_t line_distance; /* the pixels of the current strip so far */
} Turns;

static inline void turns_wait(const Turns *turns, uint32_t task)
{
    for (unsigned turn = 0; turns->task != task; turn++)
        spin_pause(turn);
}

/* What clipping and polygon modes have made, waiting to be culled together. */
typedef struct DerivedPrimitives {
    PrimitiveClass class;
    unsigned viewport;
    uint32_t count;
    uint32_t corners[DERIVED_AT_ONCE + IR_LANES][3];
    uint32_t tags[DERIVED_AT_ONCE + IR_LANES];
    CullGroup groups[DERIVED_AT_ONCE / IR_LANES];
} DerivedPrimitives;

typedef struct GeometryWorker {
    RowSpace *space;
    size_t next_row, end_of_rows; /* the worker's own part of the space */
    void *scratch;
    Turns *turns;
    bool has_failed; /* memory ran out, and primitives were dropped */

    const DrawRecord *draw;
    RunMark mark;
    PrimitiveClass class; /* of the list that is being binned */
    uint32_t first_row;   /* likewise */
    bool has_binned;      /* something of it */
    Binner binner;

    Batch batch;
    CullGroup groups[CULLED_AT_ONCE / IR_LANES];
    DerivedPrimitives derived;
    _Alignas(64) uint8_t clip_rows[EMITTED_ROWS * sizeof(ClipRow)];

    ARRAY(uint8_t) stage_rows[STAGE_FRAGMENT]; /* what each stage hands to the next */
    uint32_t emitted[BATCH_PRIMITIVES], strip_places[EMITTED_ROWS];
    uint32_t emitted_corners[3 * (EMITTED_ROWS + IR_LANES)], emitted_tags[EMITTED_ROWS + IR_LANES];
    Tessellated tessellated;
    uint32_t tessellated_tags[PATCH_MOST_PRIMITIVES + IR_LANES];
} GeometryWorker;

/* Takes some of the worker's draw from its indices to the bins. */
void geometry_run(GeometryWorker *worker, uint64_t first, uint32_t count);

/* Room for the rows that a stage writes, with spare ones to the end of a vector, or NULL. */
uint8_t *geometry_stage_rows(GeometryWorker *worker, StageKind kind, size_t count);
/* Runs the tessellation stages on the batch. */
void geometry_tessellate(GeometryWorker *worker, const uint8_t *rows);
/* Takes what the vertex or evaluation stage has made through the geometry stage, if there is one, and on. */
void geometry_continue(GeometryWorker *worker, const PrimitiveList *list);
/* Counts, records and draws what the last stage has made. Its rows must be the last that were reserved. */
void geometry_deliver(GeometryWorker *worker, const PrimitiveList *list, unsigned stream);

/* Room for rows, or NULL. It lasts until the tiles have been drawn. */
uint8_t *geometry_reserve_rows(GeometryWorker *worker, size_t bytes);
/* Queues a primitive for culling and binning, after all that came before it. */
void geometry_derive(GeometryWorker *worker, PrimitiveClass class, unsigned viewport,
                     const Primitive *primitive);
/* Clips a primitive of the list, applies the polygon mode, and derives what is left. */
void geometry_clip(GeometryWorker *worker, const Primitive *primitive);

static inline VertexRow *geometry_row(const GeometryWorker *worker, uint32_t offset)
{
    return (VertexRow *)(worker->space->rows + offset);
}
