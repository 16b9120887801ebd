/* What the pure operations compute. The interpreter and constant folding both come here. */
#pragma once

#include "ir/doubles.h"

enum { IR_CANONICAL_NAN = 0x7fc00000 };

/* Any operation but IR_OFFSET, in `count` lanes and the default floating-point state. A bool is 0 or 1.
 * Operands that the operation does not have must still be readable. */
void ir_evaluate(IrOperation operation, unsigned count, uint32_t *restrict result, const uint32_t *xs,
                 const uint32_t *ys, const uint32_t *zs);

/* In one lane. The operands are as for IR_DOUBLE, and the result is a double or a word. */
uint64_t ir_evaluate_double(IrDoubleOperation operation, const uint32_t words[6]);

static inline bool ir_is_nan(uint32_t bits)
{
    return (bits & INT32_MAX) > 0x7f800000;
}
