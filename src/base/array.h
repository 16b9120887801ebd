/* A growing array of any type. A zeroed one is empty and ready.
 *
 * It grows in the given arena, or on the heap when that is NULL; the owner then frees `items`.
 */
#pragma once

#include "base/arena.h"

#define ARRAY(Type) \
    struct { \
        Type *items; \
        uint32_t count, capacity; \
    }

/* Makes room for `wanted` items in all. False when memory has run out; the array is then unchanged. */
#define ARRAY_RESERVE(arena, array, wanted) \
    ((wanted) <= (array).capacity || \
     array_grow(arena, &(array).items, &(array).capacity, wanted, sizeof(*(array).items)))

/* Appends a value, with the same result as ARRAY_RESERVE. The value must not change the array. */
#define ARRAY_PUSH(arena, array, ...) \
    array_pushed(ARRAY_RESERVE(arena, array, (size_t)(array).count + 1) && \
                 ((array).items[(array).count] = (__VA_ARGS__), ++(array).count))

/* Runs a statement with `item` pointing at each item. */
#define ARRAY_EACH(item, array) \
    for (__typeof__(&*(array).items) item = (array).items; item && item < (array).items + (array).count; \
         item++)

bool array_grow(Arena *arena, void *items, uint32_t *capacity, size_t wanted, size_t item_size);

/* Lets a caller whose arena escapes ignore the result without a warning. */
static inline bool array_pushed(bool pushed)
{
    return pushed;
}
