/* From the blocks that passed the depth test to full vectors of the fragments that are left to shade. */
#pragma once

#include "kernel/raster.h"

/* A byte for each sample, with a bit for each pixel of a block. */
typedef uint64_t Coverage;

/* Takes from each of a run's blocks the samples that are hidden, and hides the rest if the run occludes.
 * Runs must come last first. */
void visibility_hide(Coverage hidden[TILE_BLOCKS], QueuedBlock *first, QueuedBlock *end, unsigned samples,
                     bool occludes);
/* True if all the blocks that hold the first `width` by `height` pixels are hidden. */
bool visibility_hides_all(const Coverage hidden[TILE_BLOCKS], unsigned samples, unsigned width,
                          unsigned height);

enum { PACKED_AT_ONCE = 2048 };

typedef struct Packer {
    _Alignas(64) uint32_t fragments[PACKED_AT_ONCE + 4 * IR_MAX_LANES];
    uint32_t count;
    /* Fragments of blocks that are too empty to be shaded alone. They are shaded after those above. */
    uint32_t lanes; /* of the fragment kernel, which takes whole vectors */
    uint32_t mixed[PACKED_AT_ONCE + 4 * IR_MAX_LANES];
    /* When order matters: for each block, the samples in `mixed`, if its stamp is the current one. */
    Coverage waiting[TILE_BLOCKS];
    uint64_t stamps[TILE_BLOCKS], stamp;
} Packer;

typedef struct PackMode {
    unsigned samples;
    bool uses_quads;
    bool keeps_order; /* the blocks may overlap */
} PackMode;

/* Fills the packer's `fragments` from some blocks, and returns the first block that had no room. */
const QueuedBlock *visibility_pack(Packer *packer, PackMode mode, const QueuedBlock *first,
                                   const QueuedBlock *end);
