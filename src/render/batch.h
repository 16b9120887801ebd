/* A batch: some of a draw's primitives, with the vertices that they need, each listed once. */
#pragma once

#include "render/pass.h"

enum {
    BATCH_PRIMITIVES = 2048,
    BATCH_CORNERS = 3 * BATCH_PRIMITIVES,
    BATCH_ROW_BYTES = 384 << 10,
    BATCH_BIN_ENTRIES = 8 << 20,
    /* Arrays have room for kernels to run on to the end of a vector. */
    BATCH_PADDING = MAX_PATCH_VERTICES * IR_LANES,
    SEEN_VERTICES = 4096,
};

typedef struct Batch {
    uint32_t vertex_count, primitive_count;
    _Alignas(32) uint32_t vertex_ids[BATCH_CORNERS + BATCH_PADDING];
    _Alignas(32) uint32_t instance_ids[BATCH_CORNERS + BATCH_PADDING];
    _Alignas(32) uint32_t corners[BATCH_CORNERS + BATCH_PADDING]; /* indices into the vertices */
    _Alignas(32) uint32_t tags[BATCH_PRIMITIVES + BATCH_PADDING];
    /* By the low bits of an index: the index, the number of its search, and its place among the vertices. */
    uint64_t seen[SEEN_VERTICES];
    uint16_t search;
} Batch;

/* What some of a draw's primitives cost, where a full batch costs about BATCH_PRIMITIVES. */
static inline uint64_t draw_cost(const DrawRecord *draw, uint32_t primitives)
{
    enum { DRAW_COST = 32 };
    return DRAW_COST + (uint64_t)primitives * BATCH_PRIMITIVES / draw->pipeline->batch_primitives;
}

/* The primitives that a draw makes of some vertices. */
static inline uint32_t batch_count_primitives(const DrawRecord *draw, uint32_t vertices)
{
    return draw->topology == TOPOLOGY_PATCHES ? vertices / draw->pipeline->corners
                                              : topology_primitives(draw->topology, vertices);
}

/* Takes `count` primitives from `first` on, counting through all instances. */
void batch_fill(Batch *batch, const DrawRecord *draw, uint64_t first, uint32_t count);

/* Rewrites a draw whose indices hold the restart index as a plain list. False when memory has run out. */
bool batch_remove_restarts(Arena *arena, DrawRecord *draw, uint32_t restart_index);
