#include "image/layout.h"

enum { CACHE_LINE = 64, SHORT_ROW_ALIGNMENT = 16 };

/* Kernels reach texels by unsigned 32-bit offsets. */
static const uint64_t MOST_BYTES = UINT32_MAX;

/* An odd count of cache lines, so that a column of texels falls in every set of a cache, not in a few. */
static uint64_t spread_stride(uint64_t bytes)
{
    if (bytes < CACHE_LINE)
        return ALIGN_UP(bytes, SHORT_ROW_ALIGNMENT);
    return (DIVIDE_UP(bytes, CACHE_LINE) | 1) * CACHE_LINE;
}

bool image_layout(ImageLayout *layout, const ImageShape *shape)
{
    *layout = (ImageLayout){.shape = *shape};
    uint64_t bytes = format_layout(shape->format)->bytes;
    uint64_t size = 0;
    for (unsigned i = 0; i < shape->levels; i++) {
        ImageLevel *level = &layout->levels[i];
        level->width = MAX(shape->width >> i, MIN(shape->width, 1U));
        level->height = MAX(shape->height >> i, MIN(shape->height, 1U));
        level->depth = shape->is_volume ? MAX(shape->depth >> i, MIN(shape->depth, 1U)) : shape->depth;
        level->offset = size;
        level->row_stride = spread_stride((level->width + UINT64_C(1)) * bytes);
        if (level->row_stride > MOST_BYTES)
            return false;
        level->sample_stride = spread_stride((level->height + UINT64_C(1)) * level->row_stride);
        if (level->sample_stride > MOST_BYTES / shape->samples)
            return false;
        level->slice_stride = level->sample_stride * shape->samples;
        size += ALIGN_UP(level->slice_stride * ((uint64_t)level->depth + shape->is_volume), CACHE_LINE);
        if (size > MOST_BYTES)
            return false;
    }
    layout->size = size;
    return true;
}
