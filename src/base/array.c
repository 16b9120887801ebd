#include "base/array.h"

#include <stdlib.h>

bool array_grow(Arena *arena, void *items, uint32_t *capacity, size_t wanted, size_t item_size)
{
    size_t doubled = CLAMP((size_t)*capacity * 2, 8, UINT32_MAX);
    size_t grown_capacity = MAX(wanted, doubled);
    size_t size = wanted > UINT32_MAX ? SIZE_MAX : grown_capacity * item_size;

    void *old;
    memcpy(&old, items, sizeof old);
    void *grown = arena ? arena_reserve(arena, size) : size == SIZE_MAX ? NULL : realloc(old, size);
    if (!grown)
        return false;
    if (arena && old)
        memcpy(grown, old, *capacity * item_size);
    memcpy(items, &grown, sizeof grown);
    *capacity = (uint32_t)grown_capacity;
    return true;
}
