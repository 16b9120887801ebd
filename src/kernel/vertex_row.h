/* A shaded vertex in memory, and the code that writes one.
 *
 * A vertex is a row of words: its place in the window, then the slots that are kept for later stages, in
 * their order. What only the clipper needs goes to a second, short-lived row.
 */
#pragma once

#include "kernel/shader.h"

typedef struct VertexRow {
    int32_t x, y; /* in subpixels; or NEEDS_CLIPPING, and a bit for each ClipPlane that it is outside */
    float z, inverse_w;
    uint32_t slots[];
} VertexRow;

enum {
    NEEDS_CLIPPING = INT32_MIN,
    ROW_HEADER_WORDS = sizeof(VertexRow) / 4,
    LARGEST_ROW = 4 * (ROW_HEADER_WORDS + SLOT_COUNT)
};

/* Twice the area of a triangle, positive if it is counter-clockwise. */
static inline int64_t rows_area(const VertexRow *a, const VertexRow *b, const VertexRow *c)
{
    return ((int64_t)b->x - a->x) * ((int64_t)c->y - a->y) - ((int64_t)c->x - a->x) * ((int64_t)b->y - a->y);
}

typedef struct ClipRow {
    float position[4];
    float distances[MAX_CLIP_DISTANCES]; /* left out when none is enabled */
} ClipRow;

typedef enum ClipPlane {
    PLANE_EYE, /* w is at least SMALLEST_W */
    PLANE_NEAR,
    PLANE_FAR,
    PLANE_LEFT,
    PLANE_RIGHT,
    PLANE_BOTTOM,
    PLANE_TOP,
    PLANE_USER,
    PLANE_CULL = PLANE_USER + MAX_CLIP_DISTANCES, /* these reject primitives, and cut none */
    PLANE_COUNT = PLANE_CULL + MAX_CULL_DISTANCES
} ClipPlane;

#define SMALLEST_W 0x1p-100F

typedef struct RowKey {
    SlotSet kept;
    SlotSet interpolated; /* the floats that vary across a primitive */
    bool is_recorded;     /* transform feedback sees the bits of those too */
    bool projects;        /* the vertex goes to the rasteriser next */
    bool clips_at_viewport, depth_clamp, zero_to_one_depth;
    uint8_t clip_distances, cull_distances;
} RowKey;

/* The index of a kept slot among the others. */
static inline unsigned slot_rank(const SlotSet *kept, unsigned slot)
{
    unsigned rank = 0;
    for (unsigned first = 0; first < slot; first += 64) {
        uint64_t below = slot - first < 64 ? (UINT64_C(1) << (slot - first)) - 1 : UINT64_MAX;
        rank += (unsigned)__builtin_popcountll(kept->bits[first / 64] & below);
    }
    return rank;
}

static inline uint32_t vertex_row_size(const SlotSet *kept)
{
    return sizeof(VertexRow) + 4 * ALIGN_UP(slot_rank(kept, SLOT_COUNT), 4);
}

static inline uint32_t clip_row_size(const RowKey *key)
{
    return key->clip_distances ? sizeof(ClipRow) : offsetof(ClipRow, distances);
}

/* Where the rows of a batch go. */
typedef struct RowOutput {
    uint8_t *rows, *clip_rows;
} RowOutput;

/* Writes the invocation's outputs to row `first + index`, where `first` is the same in all lanes. `output`
 * is the constant address of a RowOutput. */
void vertex_row_store(IrBuilder *b, const RowKey *key, const Invocation *invocation, IrAddress output,
                      IrValue first, IrValue index);
/* A kept slot of the row at a constant address. Slots are loaded in fours, which share their loads. */
IrValue vertex_row_load(IrBuilder *b, const SlotSet *kept, IrAddress row, unsigned slot);
