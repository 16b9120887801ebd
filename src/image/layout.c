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

static uint32_t halved(uint32_t size, unsigned times, bool has_border)
{
    uint32_t border = has_border ? MIN(size, 2U) : 0, inside = size - border;
    return MAX(inside >> times, MIN(inside, 1U)) + border;
}

bool image_layout(ImageLayout *layout, const ImageShape *shape)
{
    *layout = (ImageLayout){.shape = *shape};
    uint64_t bytes = format_layout(shape->format)->bytes;
    uint64_t size = 0;
    for (unsigned i = 0; i < shape->levels; i++) {
        ImageLevel *level = &layout->levels[i];
        level->width = halved(shape->width, i, shape->borders > 0);
        level->height = halved(shape->height, i, shape->borders > 1);
        level->depth = shape->is_volume ? halved(shape->depth, i, shape->borders > 2) : shape->depth;
        level->borders = shape->borders;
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

ImageLevel image_level_inside(ImageLevel level, Format format)
{
    uint32_t *sizes[3] = {&level.width, &level.height, &level.depth};
    size_t strides[3] = {format_layout(format)->bytes, level.row_stride, level.slice_stride};
    for (unsigned i = 0; i < MIN(level.borders, COUNT(sizes)); i++) {
        *sizes[i] -= MIN(*sizes[i], 2U);
        level.offset += strides[i];
    }
    level.borders = 0;
    return level;
}
