/* Moves a tile's pixels between its targets and its planes, only when that is needed. */
#pragma once

#include "render/tile_notes.h"

typedef struct TileTarget {
    PixelBits *notes;    /* or NULL */
    Words bits, stencil; /* those of a pixel that hold anything, and those that hold stencil */
    PixelBits known;     /* of all the tile's pixels, after the clears and before any draw */
} TileTarget;

static inline bool tile_target_is_known(const TileTarget *target)
{
    return !words_any(target->bits & ~target->known.mask);
}

/* Each mask has a bit for each target. */
typedef struct TileMemory {
    const Pass *pass;
    uint32_t *planes;
    TileTarget targets[TILE_TARGETS];
    unsigned present;

    uint32_t tile;
    Rectangle area; /* within the targets */
    uint32_t layer;
    unsigned loaded;  /* the planes hold it */
    unsigned read;    /* and got it from memory */
    unsigned cleared; /* memory lacks what a clear has done */
    unsigned drawn;   /* if it is loaded, a draw may have changed it */
    bool has_drawn_stencil;
} TileMemory;

/* `planes` has room for the pass's targets. */
void tile_memory_begin(TileMemory *tile, const Pass *pass, PixelBits *const notes[TILE_TARGETS],
                       uint32_t *planes);

void tile_memory_open(TileMemory *tile, uint32_t index);
/* Clears come before draws. */
void tile_memory_clear(TileMemory *tile, const ClearRecord *clear);
/* Makes the planes hold these targets. */
void tile_memory_load(TileMemory *tile, unsigned targets);
/* The same for targets whose every pixel is about to be replaced. */
void tile_memory_discard(TileMemory *tile, unsigned targets);
/* Writes what has changed back to the targets. */
void tile_memory_close(TileMemory *tile);
