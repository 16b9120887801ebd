/* The stages that draw a rectangle of pixels. They find all that they need in one uniform block. */
#pragma once

#include "gl/legacy/pixel_rectangle.h"
#include "kernel/stage.h"

/* The start of the block. The pixels follow, with no gaps between rows. */
typedef struct RectangleBlock {
    float window[2][2], clip[2][2]; /* by axis, the low and the high edge of what is drawn */
    float depth;
    float origin[2], zoom[2];
    int32_t size[2];
    float slots[SLOT_COUNT - SLOT_FIXED]; /* the raster position's values */
} RectangleBlock;

const PixelLayout *rectangle_layout(RectangleKind kind);

static inline bool rectangle_has_stencil(RectangleKind kind)
{
    return kind == RECTANGLE_STENCIL || kind == RECTANGLE_DEPTH_STENCIL;
}

typedef struct RectangleStages {
    Stage *vertex, *fragment; /* the first takes a strip of four vertices */
    unsigned block;           /* one that the context's fragment stage does not read */
} RectangleStages;

/* Wraps the context's fragment stage, which may be NULL. Rectangles with stencil bypass that, and keep the
 * pixels that have all the bits of the one word in their default block. The result is borrowed, and NULL when
 * memory has run out. */
const RectangleStages *pixel_stages_find(PixelStages **cache, RectangleKind kind, const Stage *fragment);
