/* Four words at once, in the vectors that every 64-bit CPU has. */
#pragma once

#include <emmintrin.h>

#include "base/macros.h"

typedef uint32_t Words __attribute__((vector_size(16)));

static inline Words words_load(const void *memory)
{
    Words words;
    memcpy(&words, memory, sizeof words);
    return words;
}

static inline void words_store(void *memory, Words words)
{
    memcpy(memory, &words, sizeof words);
}

/* Stores to aligned memory without reading it into the cache first. Other threads are sure to see the words
 * only after words_end_stream. */
static inline void words_stream(void *memory, Words words)
{
    _mm_stream_si128(memory, (__m128i)words);
}

static inline void words_end_stream(void)
{
    _mm_sfence();
}

static inline Words words_repeat(uint32_t word)
{
    return (Words){word, word, word, word};
}
