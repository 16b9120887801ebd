/* A count of owners, safe across threads. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

typedef atomic_uint References;

static inline void reference_add(References *references)
{
    atomic_fetch_add_explicit(references, 1, memory_order_relaxed);
}

/* True when that was the last owner. */
static inline bool reference_drop(References *references)
{
    return atomic_fetch_sub_explicit(references, 1, memory_order_acq_rel) == 1;
}
