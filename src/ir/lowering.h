/* What the parts of ir_lower share: masks.c does control flow, and accesses.c, progressions.c, arrays.c and
 * atomics.c do memory, and routines.c does calls. */
#pragma once

#include "ir/building.h"

/* A value that is `first + lane * stride`, where `first` is uniform; or 0 if that is not known. */
typedef struct Progression {
    IrValue first;
    uint32_t stride;
    IrValue condition; /* uniform; if there is one, all this holds only when it does */
} Progression;

/* The arrays are indexed by the old function's values, and hold the builder's. */
typedef struct Lowering {
    IrBuilder *b;
    const IrFunction *function;
    IrValue *map;
    Progression *progressions;
    IrValue mask; /* the lanes that run here */
    IrValue item; /* its number in the strip, where each item has arrays of its own */
    uint32_t array_bytes;
} Lowering;

/* Any instruction but control flow and phis. */
void ir_lower_instruction(Lowering *lowering, IrValue at);

/* That of a varying instruction of the old function. */
Progression ir_find_progression(const Lowering *l, const IrInstruction *instruction);

/* Emits an access whose operands are the builder's, with constant offsets moved into the displacement. */
IrValue ir_emit_access(IrBuilder *b, IrInstruction *access);

/* Fills the uniform arrays, once a run, and maps each to its address. */
void ir_lower_tables(Lowering *l);
/* Clears a varying array, and returns its address. */
IrValue ir_lower_array(Lowering *l, uint32_t length);
IrValue ir_lower_array_access(Lowering *l, const IrInstruction *old);
IrValue ir_lower_fork(Lowering *l, const IrInstruction *fork);

IrValue ir_lower_atomic(Lowering *lowering, const IrInstruction *instruction);

void ir_lower_call(Lowering *l, IrValue at);
IrValue ir_lower_call_result(Lowering *l, const IrInstruction *result);
/* For a function with calls. Opens a loop, which the join closes. */
IrValue ir_lower_plain_fork(Lowering *l, const IrInstruction *fork);

/* The displacement of more scratch memory. */
int32_t ir_reserve_scratch(Lowering *l, uint64_t bytes);

/* Like ir_ballot and ir_any, but over all lanes, active or not. */
IrValue ir_lanes_where(IrBuilder *b, IrValue condition);
IrValue ir_in_any_lane(IrBuilder *b, IrValue condition);
