/* Four words at once, in the vectors that every 64-bit CPU has. */
#pragma once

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

static inline Words words_repeat(uint32_t word)
{
    return (Words){word, word, word, word};
}
