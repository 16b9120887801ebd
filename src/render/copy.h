/* Moves pixels between images and client memory, on the thread pool.
 *
 * Each call is complete when it returns, and false means that memory ran out. The caller first settles
 * recorded work with render_before_read and render_before_write.
 */
#pragma once

#include "kernel/transfer.h"
#include "render/storage.h"

/* The first pixel of a box, in any memory and layout. */
typedef struct Pixels {
    uint8_t *data;
    PixelLayout layout;
    ptrdiff_t row_stride, slice_stride;
    uint8_t swap_bytes; /* 2 or 4 if units of that size are big-endian, else 0 */
} Pixels;

typedef struct Extent {
    uint32_t width, height, depth;
} Extent;

/* Sample 0 of a surface, from a position. An sRGB surface is seen as its linear twin, and luminance
 * or intensity as red alone. */
Pixels surface_pixels(const Surface *surface, uint32_t x, uint32_t y, uint32_t z);

/* Converts a box that does not overlap its source. Integers are clamped, and so is depth. Of depth and
 * stencil, only what both layouts have is written. `clamp` limits colours to [0, 1] on the way. */
bool copy_pixels(const Pixels *to, const Pixels *from, Extent extent, bool clamp);
/* The same, with arithmetic before the clamp. `transfer` may be NULL. The box may be its own source. */
bool copy_transfer(const Pixels *to, const Pixels *from, Extent extent, bool clamp,
                   const PixelTransfer *transfer);

/* Between the first slices of two surfaces, with OpenGL's rules for scaling, flipping (x1 < x0), sources
 * outside the surface and resolving. sRGB formats are decoded and encoded. The surfaces may overlap. */
typedef struct Blit {
    Surface to, from;
    Rectangle to_area, from_area;
    Rectangle scissor; /* within `to` */
    unsigned channels; /* a bit for each channel to write */
    bool linear;
} Blit;

bool copy_blit(const Blit *blit);

/* Fills a level from the one before it. */
bool copy_reduce(const Surface *to, const Surface *from, bool is_volume);
