/* Draws a rectangle of pixels at the raster position, as an ordinary draw. */
#pragma once

#include "gl/legacy/pixel_mode.h"
#include "render/copy.h"

/* What each pixel holds. */
typedef enum RectangleKind {
    RECTANGLE_COLOUR_BYTES,
    RECTANGLE_COLOUR_FLOATS,
    RECTANGLE_DEPTH,
    RECTANGLE_STENCIL,
    RECTANGLE_DEPTH_STENCIL,
    RECTANGLE_BITS, /* a byte, which hides the fragment if it is 0 */
} RectangleKind;

typedef struct PixelRectangle {
    RectangleKind kind;
    Extent size;
    Storage *storage;
    Pixels pixels; /* in the storage, for the caller to fill */
} PixelRectangle;

/* False after recording an error. */
bool pixel_rectangle_create(Context *ctx, RectangleKind kind, Extent size, PixelRectangle *rectangle);
/* Draws it with its first pixel's corner at a window position. */
void pixel_rectangle_draw(Context *ctx, const PixelRectangle *rectangle, const float origin[2],
                          const float zoom[2]);
void pixel_rectangle_free(Context *ctx, PixelRectangle *rectangle);

/* Takes NULL. */
void pixel_stages_free(PixelStages *stages);
