/* Small arithmetic that every layer uses. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((b) < (a) ? (b) : (a))
#define MAX(a, b) ((a) < (b) ? (b) : (a))
#define CLAMP(x, low, high) MIN(MAX(x, low), high)
#define DIVIDE_UP(x, divisor) (((x) + (divisor)-1) / (divisor))
#define ALIGN_UP(x, alignment) (DIVIDE_UP(x, alignment) * (alignment))

#define PRINTF_LIKE(format_index) \
    __attribute__((format(printf, format_index, (format_index) + 1), nonnull(format_index)))
#define EXPORT __attribute__((visibility("default")))
/* For a function whose callers give it constants, so that each gets a loop of its own. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* Runs a statement with `index` at each set bit of `mask`, lowest first. */
#define FOR_EACH_BIT(index, mask) \
    for (uint64_t index##_left = (mask), index; \
         index##_left && ((index) = (uint64_t)__builtin_ctzll(index##_left), true); \
         index##_left &= index##_left - 1)

static inline uint32_t float_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float bits_float(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}
