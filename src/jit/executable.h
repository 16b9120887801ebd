/* Memory for machine code. Each piece has pages of its own, which are filled, sealed and never written again,
 * so threads and fork need no lock. */
#pragma once

#include "base/macros.h"

/* A copy of the code that can be run, or NULL where memory has run out or the host forbids it. */
void *executable_create(const void *code, size_t size);
void executable_free(void *executable, size_t size);

/* Comes before each call of code that another thread may have made. Making it cleans every core's instruction
 * cache, but on Arm only a core itself can drop what it has already fetched from the same address. */
static inline void executable_synchronise(void)
{
#ifdef __aarch64__
    __asm__ volatile("isb" : : : "memory");
#endif
}

/* The memory that so much code takes. */
size_t executable_footprint(size_t size);

/* Tells `perf` what lies there. */
void executable_name(const void *executable, size_t size, const char *name);
