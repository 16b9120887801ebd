/* Where a texel lies in memory. Rows run from the bottom up, and each sample has a plane of its own.
 *
 * A spare texel follows each row, a spare row each plane, and a spare slice each level of a volume. So a
 * filter can read a texel's neighbours at fixed distances, even at an edge, where their weight is zero.
 * Spare texels start as zero, and must never hold an infinity or a NaN.
 */
#pragma once

#include "image/format.h"

enum { IMAGE_MAX_LEVELS = 15 };

typedef struct ImageShape {
    Format format;
    /* `depth` counts slices, or layers and cube faces. A 1D array is one pixel high, with layers. */
    uint32_t width, height, depth;
    uint32_t levels, samples; /* at least 1 each */
    bool is_volume;           /* the depth halves from level to level */
    uint8_t borders;          /* this many axes have a border texel at each end, which their sizes include */
} ImageShape;

typedef struct ImageLevel {
    uint32_t width, height, depth;
    size_t offset, row_stride, sample_stride, slice_stride;
    uint8_t borders;
} ImageLevel;

typedef struct ImageLayout {
    ImageShape shape;
    ImageLevel levels[IMAGE_MAX_LEVELS];
    size_t size;
} ImageLayout;

/* False if the image is too large for a kernel's 32-bit offsets. */
bool image_layout(ImageLayout *layout, const ImageShape *shape);

/* A level without its borders. */
ImageLevel image_level_inside(ImageLevel level, Format format);
