/* The offsets that a chain of indices may come to, for variables that cannot be addressed at run time. */
#pragma once

#include "base/macros.h"

/* An index that did not fold: it adds one of `count` multiples of `stride`. A chain may be NULL. */
typedef struct Choice {
    uint32_t count, stride;
    const struct Choice *outer;
} Choice;

static inline uint32_t choice_count(const Choice *chain)
{
    uint32_t count = 1;
    for (; chain; chain = chain->outer)
        count *= chain->count;
    return count;
}

/* The last is the largest. */
static inline uint32_t choice_offset(const Choice *chain, uint32_t choice)
{
    uint32_t offset = 0;
    for (; chain; chain = chain->outer) {
        offset += choice % chain->count * chain->stride;
        choice /= chain->count;
    }
    return offset;
}
