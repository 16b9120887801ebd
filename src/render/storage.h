/* Counted memory that recorded work can hold on to: the bytes of buffers and images, and counters. */
#pragma once

#include "base/reference.h"
#include "image/layout.h"

/* Kernels may read this many bytes before the start and past the end of any storage. */
enum { STORAGE_PADDING = 64 };

typedef struct Storage {
    References references;
    size_t size;
    uint8_t *data; /* aligned to 64 bytes; never moves */
    /* The renderer's own. See render/tile_notes.h. */
    _Atomic(struct TileNotes *) notes;
    atomic_bool is_disturbed;
} Storage;

/* Zeroed. NULL when memory has run out. */
Storage *storage_create(size_t size);
/* Both take NULL. */
Storage *storage_retain(Storage *storage);
void storage_release(Storage *storage);

/* A counter is a storage that holds one 64-bit count, which draws add to. */
static inline Storage *counter_create(void)
{
    return storage_create(sizeof(uint64_t));
}

static inline _Atomic uint64_t *counter_value(const Storage *counter)
{
    return (_Atomic uint64_t *)(void *)counter->data;
}

/* Slices or layers of one level of an image. It borrows its storage. */
typedef struct Surface {
    Storage *storage; /* NULL for no surface */
    Format format;
    uint32_t samples;
    ImageLevel level; /* `offset` leads to the first slice, and `depth` counts them */
} Surface;

static inline Surface surface_of(Storage *storage, const ImageLayout *layout, unsigned level)
{
    return (Surface){storage, layout->shape.format, layout->shape.samples, layout->levels[level]};
}

static inline Surface surface_slice(Surface surface, unsigned slice)
{
    surface.level.offset += slice * surface.level.slice_stride;
    surface.level.depth = 1;
    return surface;
}

/* The pixels from (x0, y0) up to, but without, (x1, y1). */
typedef struct Rectangle {
    int32_t x0, y0, x1, y1;
} Rectangle;

static inline Rectangle rectangle_intersect(Rectangle a, Rectangle b)
{
    return (Rectangle){MAX(a.x0, b.x0), MAX(a.y0, b.y0), MIN(a.x1, b.x1), MIN(a.y1, b.y1)};
}

static inline bool rectangle_is_empty(Rectangle rectangle)
{
    return rectangle.x0 >= rectangle.x1 || rectangle.y0 >= rectangle.y1;
}
