/* One thread's lists of the primitives that touch each tile.
 *
 * A list is made of runs. Each begins with a mark that names its draw and its place in the pass, which is
 * how a tile merges the lists of all threads back into order.
 */
#pragma once

#include "base/arena.h"
#include "kernel/cull.h"

/* No row has these offsets. */
#define BIN_MARK UINT32_MAX
#define BIN_LINK (UINT32_MAX - 1)

typedef struct RunMark {
    uint32_t kind; /* BIN_MARK */
    uint32_t task; /* tasks are numbered in the order of their primitives */
    uint32_t draw;
    uint16_t class; /* PrimitiveClass */
    uint16_t viewport;
} RunMark;

typedef union BinEntry BinEntry;
union BinEntry {
    uint32_t kind;
    Primitive primitive;
    RunMark mark;
    struct {
        uint32_t kind; /* BIN_LINK */
        BinEntry *next;
    } link;
};

enum { FIRST_CHUNK_ENTRIES = 16, CHUNK_ENTRIES = 64, ENTRIES_PER_LINE = 64 / sizeof(BinEntry) };

/* Chunks are too short, and too scattered, for the CPU to foresee. */
static inline void bin_prefetch(const BinEntry *chunk)
{
    for (size_t i = 0; i < CHUNK_ENTRIES; i += ENTRIES_PER_LINE)
        __builtin_prefetch(chunk + i);
}

/* A zeroed one is empty. */
typedef struct Bin {
    BinEntry *first, *next, *end; /* there is room for a link at `end` */
    uint64_t run;                 /* the last that was marked */
} Bin;

typedef struct Binner {
    Bin *bins;
    uint32_t capacity;
    uint32_t columns, rows, layers;
    Arena entries;
    RunMark mark;
    uint64_t run;
    bool has_failed; /* memory ran out, and primitives were dropped */
} Binner;

/* The bins must be empty. False when memory has run out. */
bool binner_resize(Binner *binner, uint32_t columns, uint32_t rows, uint32_t layers);
void binner_free(Binner *binner);

/* What is added next belongs to this run, which may be the same as the last. */
void binner_set_run(Binner *binner, RunMark mark);

/* What is the same for all that a cull kernel passes in one call. */
typedef struct BinSource {
    const uint8_t *rows;
    unsigned layer_word; /* where a row has the layer, or 0 */
    float line_width;
} BinSource;

/* Adds the primitives in some lanes of a group. */
void binner_add(Binner *binner, const BinSource *source, const CullGroup *group, uint32_t lanes);
