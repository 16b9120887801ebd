/* The kernel that makes a row of an image from weighted texels of another: blits, resolves and mipmaps. */
#pragma once

#include "image/format.h"
#include "kernel/cache.h"

enum { RESAMPLE_MAX_TAPS = 3, RESAMPLE_MAX_ROWS = 16 };

/* A pixel is the mean of `taps` texels from each source row. Integer channels take one of them. */
typedef struct ResampleKey {
    uint8_t to, from; /* Format */
    uint8_t channels; /* a bit for each to write */
    uint8_t taps;
    /* If not 0, there are this many rows, all weights are equal, and pixel i reads from texel i * taps on.
     * Both counts are then powers of two. */
    uint8_t even_rows;
    bool mixes; /* false if a pixel has just one texel */
} ResampleKey;

/* The taps of IR_LANES neighbouring pixels. */
typedef struct ResampleColumns {
    uint32_t offsets[RESAMPLE_MAX_TAPS][IR_LANES]; /* bytes into a source row */
    float weights[RESAMPLE_MAX_TAPS][IR_LANES];
} ResampleColumns;

/* The kernel's first argument; its second is the row to write. */
typedef struct ResampleRow {
    const ResampleColumns *columns;
    uint32_t count, source_count;
    struct ResampleSource {
        const uint8_t *row;
        float weight;
    } sources[RESAMPLE_MAX_ROWS];
} ResampleRow;

extern const KernelKind resample_kernel;
