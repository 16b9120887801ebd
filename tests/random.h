/* A seeded sequence of numbers, the same on every machine. */
#pragma once

#include <stddef.h>
#include <stdint.h>

static inline uint32_t random_below(uint64_t *seed, size_t bound)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*seed >> 32) % bound);
}

static inline float random_between(uint64_t *seed, float low, float high)
{
    return low + (high - low) * (float)random_below(seed, 1 << 24) / (1 << 24);
}
