/* Four words at once, in the vectors that every 64-bit CPU has. */
#pragma once

#ifdef __aarch64__
#include <arm_neon.h>
#else
#include <emmintrin.h>
#endif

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
#ifdef __aarch64__
    words_store(memory, words); /* Arm's cores notice for themselves when whole lines are being written */
#else
    _mm_stream_si128(memory, (__m128i)words);
#endif
}

static inline void words_end_stream(void)
{
#ifndef __aarch64__
    _mm_sfence();
#endif
}

/* Eight bytes, lowest first, become eight words. */
static inline void words_widen_bytes(uint64_t bytes, Words words[2])
{
#ifdef __aarch64__
    uint16x8_t halves = vmovl_u8(vcreate_u8(bytes));
    words[0] = (Words)vmovl_u16(vget_low_u16(halves));
    words[1] = (Words)vmovl_high_u16(halves);
#else
    __m128i zero = _mm_setzero_si128(), halves = _mm_unpacklo_epi8(_mm_cvtsi64_si128((int64_t)bytes), zero);
    words[0] = (Words)_mm_unpacklo_epi16(halves, zero);
    words[1] = (Words)_mm_unpackhi_epi16(halves, zero);
#endif
}

static inline bool words_any(Words words)
{
    return words[0] | words[1] | words[2] | words[3];
}

static inline Words words_repeat(uint32_t word)
{
    return (Words){word, word, word, word};
}
