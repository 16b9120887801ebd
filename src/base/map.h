/* A hash map from byte strings to pointers. A zeroed one is empty and ready.
 *
 * The map points at its keys and does not copy them. It grows in the given arena, or on the heap when
 * that is NULL; the owner then calls map_free.
 */
#pragma once

#include "base/arena.h"

typedef struct MapEntry {
    const void *key; /* NULL in an empty entry */
    uint32_t size, hash;
    void *value;
} MapEntry;

typedef struct Map {
    MapEntry *entries;
    uint32_t count, capacity;
} Map;

uint64_t hash_bytes(const void *data, size_t size);

/* The value under a key, or NULL. */
void *map_get(const Map *map, const void *key, size_t size);
/* Adds or replaces an entry. False when memory has run out. */
bool map_put(Arena *arena, Map *map, const void *key, size_t size, void *value);
void map_remove(Map *map, const void *key, size_t size);
/* Removes every entry and keeps the memory. */
void map_clear(Map *map);
void map_free(Map *map);
