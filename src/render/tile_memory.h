/* Moves a tile's pixels between its targets and its planes, only when that is needed. */
#pragma once

#include "render/pass.h"

/* Each mask has a bit for each target. A target that is in neither `loaded` nor `cleared` is in memory. */
typedef struct TileMemory {
    const Pass *pass;
    uint32_t *planes;
    Rectangle area; /* within the targets */
    uint32_t layer;
    unsigned loaded;
    unsigned read;    /* were loaded from memory */
    unsigned cleared; /* to a value that has been written nowhere yet */
    unsigned changed;
    bool has_zero_stencil; /* as a clear of depth alone has found */
    const uint32_t *clear_values[TILE_TARGETS];
} TileMemory;

void tile_memory_clear(TileMemory *tile, const ClearRecord *clear);
/* Makes the planes hold these targets. */
void tile_memory_load(TileMemory *tile, unsigned targets);
/* The same for targets whose every pixel is about to be replaced. */
void tile_memory_discard(TileMemory *tile, unsigned targets);
/* Writes what has changed back to the targets. */
void tile_memory_store(const TileMemory *tile);
