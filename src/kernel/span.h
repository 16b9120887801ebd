/* Builds a loop along a row of pixels that lie side by side, IR_LANES at a time. */
#pragma once

#include "kernel/texel.h"

typedef struct Span {
    IrBuilder *b;
    IrLabel loop;
    IrVariable position;
    IrValue count;
    IrValue first; /* the pixel of lane 0 */
    IrValue pixel; /* each lane's own; those past the end repeat the last */
} Span;

/* `count` is uniform, and at least 1. */
Span span_begin(IrBuilder *b, IrValue count);
void span_end(const Span *span);

/* Both touch no byte outside the row that `row` points to. */
void span_load(const Span *span, const PixelLayout *layout, IrValue row, IrValue *words);
/* Quicker, for a row of an image, which may be read a little past its end. */
void span_load_padded(const Span *span, const PixelLayout *layout, IrValue row, IrValue *words);
/* Writes the channels in a mask, and keeps the others. */
void span_store_channels(const Span *span, const PixelLayout *layout, unsigned channels, IrValue row,
                         const IrValue *words);
