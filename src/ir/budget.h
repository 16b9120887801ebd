/* One budget for all the loops of an invocation, so that every function ends. */
#pragma once

#include "ir/builder.h"

typedef struct IrBudget {
    uint32_t amount; /* in instructions, roughly; at most INT32_MAX */
    /* For each instruction of the function: what a turn costs if it opens a loop that is checked, or else 0.
     */
    const uint32_t *prices;
    /* A word that is set to all ones when a lane has spent its budget. Each run that finds it so, on any
     * thread, leaves its checked loops at once, and computes nothing that is of use. */
    IrAddress alarm;
} IrBudget;

/* The prices, which depend on the function and the amount alone. NULL if it is sure to stay far below that.
 */
const uint32_t *ir_price_loops(Arena *arena, const IrFunction *function, uint32_t amount);

/* ir_inline, in which each active lane pays for its own turns. */
void ir_inline_on_budget(IrBuilder *b, const IrFunction *function, IrFillHole *fill, void *user,
                         const IrBudget *budget);
