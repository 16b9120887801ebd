/* What is known of a function's floats. NEON's own minimum, maximum and conversions differ from the IR's only
 * for NaNs, zeros and huge values, so where those cannot come they need no correction. */
#pragma once

#include "ir/function.h"

enum { RANGE_UNBOUNDED = 128 };

typedef struct Range {
    uint8_t below, above; /* unless it is NaN, it lies from -2^below to 2^above */
    bool is_number;       /* never NaN */
    bool is_quiet;        /* never a signalling NaN */
} Range;

/* One for each value. */
const Range *neon_find_ranges(Arena *arena, const IrFunction *function);

/* True only if neither half of an int is ever -32768. */
bool neon_avoids_least_half(const IrFunction *function, const Range *ranges, IrValue value);
