#include "base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* AddressSanitizer is told where each piece ends, and a gap is left after it. */
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define ARENA_IS_CHECKED
#endif
#endif
#if defined __SANITIZE_ADDRESS__ || defined ARENA_IS_CHECKED
#include <sanitizer/asan_interface.h>
enum { GAP = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(memory, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) ((void)0)
enum { GAP = 0 };
#endif

enum { ALIGNMENT = 16, SMALLEST_CHUNK = 8 << 10, LARGEST_CHUNK = 1 << 20 };

struct ArenaChunk {
    ArenaChunk *previous;
    size_t size;
    _Alignas(ALIGNMENT) uint8_t data[];
};

static void *fail(const Arena *arena, int cause)
{
    if (arena->escape)
        longjmp(*arena->escape, cause);
    return NULL;
}

static void *reserve_in_new_chunk(Arena *arena, size_t size)
{
    if (size > SIZE_MAX / 2 || (arena->limit && arena->total + size > arena->limit))
        return fail(arena, ARENA_OVER_LIMIT);
    size_t taken = ALIGN_UP(size, ALIGNMENT) + GAP;
    size_t usual = CLAMP(arena->total, SMALLEST_CHUNK, LARGEST_CHUNK);
    size_t chunk_size = MAX(taken, usual);
    ArenaChunk *chunk = malloc(sizeof *chunk + chunk_size);
    if (!chunk)
        return fail(arena, ARENA_OUT_OF_MEMORY);

    chunk->previous = arena->chunks;
    chunk->size = chunk_size;
    arena->chunks = chunk;
    arena->total += chunk_size;
    arena->next = chunk->data + taken;
    arena->end = chunk->data + chunk_size;
    ASAN_POISON_MEMORY_REGION(chunk->data + size, chunk_size - size);
    return chunk->data;
}

void *arena_reserve(Arena *arena, size_t size)
{
    size_t room = (size_t)(arena->end - arena->next);
    if (!arena->next || size > room || size + GAP > room)
        return reserve_in_new_chunk(arena, size);
    void *memory = arena->next;
    arena->next += ALIGN_UP(size, ALIGNMENT) + GAP;
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

void *arena_allocate(Arena *arena, size_t size)
{
    void *memory = arena_reserve(arena, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void *arena_copy(Arena *arena, const void *data, size_t size)
{
    void *memory = arena_reserve(arena, size);
    return memory && size ? memcpy(memory, data, size) : memory;
}

char *arena_string(Arena *arena, const char *text, size_t length)
{
    char *string = arena_allocate(arena, length + 1);
    return string && length ? memcpy(string, text, length) : string;
}

char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *string = arena_reserve(arena, size);
    if (string) {
        va_start(arguments, format);
        vsnprintf(string, size, format, arguments);
        va_end(arguments);
    }
    return string;
}

static void free_chunks(ArenaChunk *chunk)
{
    while (chunk) {
        ArenaChunk *previous = chunk->previous;
        free(chunk);
        chunk = previous;
    }
}

void arena_reset(Arena *arena)
{
    ArenaChunk *newest = arena->chunks;
    if (!newest || newest->size > LARGEST_CHUNK) {
        arena_free(arena);
        return;
    }
    free_chunks(newest->previous);
    newest->previous = NULL;
    arena->total = newest->size;
    arena->next = newest->data;
    ASAN_POISON_MEMORY_REGION(newest->data, newest->size);
}

void arena_free(Arena *arena)
{
    free_chunks(arena->chunks);
    *arena = (Arena){.limit = arena->limit, .escape = arena->escape};
}
