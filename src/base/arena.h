/* Memory that is allocated in pieces and freed all at once. A zeroed Arena is empty and ready.
 *
 * Compilers set `escape`, and then never see a failed allocation: the arena jumps there instead. They
 * keep everything in arenas, so the jump leaks nothing.
 */
#pragma once

#include <setjmp.h>

#include "base/macros.h"

/* What setjmp returns after an escape. */
enum { ARENA_OUT_OF_MEMORY = 1, ARENA_OVER_LIMIT = 2 };

typedef struct ArenaChunk ArenaChunk;

typedef struct Arena {
    ArenaChunk *chunks;
    uint8_t *next, *end;
    size_t total;    /* bytes taken from the system */
    size_t limit;    /* the most that `total` may reach; 0 for no limit */
    jmp_buf *escape; /* NULL makes failed allocations return NULL */
} Arena;

/* These return memory aligned to 16 bytes. arena_allocate zeroes it, and arena_reserve does not. */
void *arena_reserve(Arena *arena, size_t size);
void *arena_allocate(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *data, size_t size);
char *arena_string(Arena *arena, const char *text, size_t length);
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2);

#define ARENA_NEW(arena, Type) ((Type *)arena_allocate(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_allocate(arena, sizeof(Type) * (size_t)(count)))

/* Frees every allocation. arena_reset keeps the newest chunk for the next ones. */
void arena_reset(Arena *arena);
void arena_free(Arena *arena);
