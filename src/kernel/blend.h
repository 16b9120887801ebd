/* Builds the code that merges a fragment's colour into a target. */
#pragma once

#include "kernel/tile.h"

/* A shader's colour for one target, made ready for all its samples. */
typedef struct Source {
    unsigned target; /* among the colour targets */
    IrValue colour[4], second_colour[4];
    IrValue words[4]; /* the colour, packed, unless it is to be blended */
} Source;

/* In `mode`, a target blends only if its format allows that. */
void blend_prepare(IrBuilder *b, const ColourMode *mode, const TileFormat *format, Source *source);
void blend_write(IrBuilder *b, const ColourMode *mode, const TileFormat *format, const Source *source,
                 const TilePixels *pixels, unsigned sample, IrValue writes);
