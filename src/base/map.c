/* Open addressing with linear probing, at most half full. */
#include "base/map.h"

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_bytes(const void *data, size_t size)
{
    return XXH3_64bits(data, size);
}

/* The entry that has the key, or the empty one where it would go. */
static MapEntry *probe(const Map *map, const void *key, size_t size, uint32_t hash)
{
    for (uint32_t index = hash;; index++) {
        MapEntry *entry = &map->entries[index & (map->capacity - 1)];
        if (!entry->key || (entry->hash == hash && entry->size == size && !memcmp(entry->key, key, size)))
            return entry;
    }
}

static bool grow(Arena *arena, Map *map)
{
    Map grown = {.count = map->count, .capacity = MAX(16, map->capacity * 2)};
    grown.entries =
        arena ? ARENA_ARRAY(arena, MapEntry, grown.capacity) : calloc(grown.capacity, sizeof(MapEntry));
    if (!grown.entries)
        return false;
    for (uint32_t i = 0; i < map->capacity; i++) {
        const MapEntry *entry = &map->entries[i];
        if (entry->key)
            *probe(&grown, entry->key, entry->size, entry->hash) = *entry;
    }
    if (!arena)
        free(map->entries);
    *map = grown;
    return true;
}

void *map_get(const Map *map, const void *key, size_t size)
{
    return map->count ? probe(map, key, size, (uint32_t)hash_bytes(key, size))->value : NULL;
}

bool map_put(Arena *arena, Map *map, const void *key, size_t size, void *value)
{
    if (map->count >= map->capacity / 2 && !grow(arena, map))
        return false;
    uint32_t hash = (uint32_t)hash_bytes(key, size);
    MapEntry *entry = probe(map, key, size, hash);
    map->count += !entry->key;
    *entry = (MapEntry){key, (uint32_t)size, hash, value};
    return true;
}

void map_remove(Map *map, const void *key, size_t size)
{
    if (!map->count)
        return;
    MapEntry *entry = probe(map, key, size, (uint32_t)hash_bytes(key, size));
    if (!entry->key)
        return;
    map->count--;
    *entry = (MapEntry){0};

    /* The entries that follow may have probed past this one, so they are placed again. */
    for (size_t index = (size_t)(entry - map->entries) + 1;; index++) {
        MapEntry *next = &map->entries[index & (map->capacity - 1)];
        MapEntry moved = *next;
        if (!moved.key)
            return;
        *next = (MapEntry){0};
        *probe(map, moved.key, moved.size, moved.hash) = moved;
    }
}

void map_clear(Map *map)
{
    if (map->count)
        memset(map->entries, 0, map->capacity * sizeof(MapEntry));
    map->count = 0;
}

void map_free(Map *map)
{
    free(map->entries);
    *map = (Map){0};
}
