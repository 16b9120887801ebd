/* Calls to routines. The back ends know nothing of them: the caller fills in its IrCall and stops at a
 * barrier, and code_run runs the routine and resumes the caller. */
#include "ir/lowering.h"

static IrAddress in_call(IrValue call, size_t offset, unsigned row)
{
    return (IrAddress){call, .displacement = (int32_t)(offset + row * sizeof(IrRow))};
}

IrBuilder *ir_begin_routine(IrBuilder *caller, uint32_t *number)
{
    IrBuilder *routine = ir_begin(caller->arena);
    ir_set_lanes(routine, caller->lanes);
    *number = caller->routines.count;
    ARRAY_PUSH(caller->arena, caller->routines, routine);
    return routine;
}

IrValue ir_routine_operand(IrBuilder *b, IrType type, unsigned index)
{
    return ir_load_lanes(b, type, in_call(ir_argument(b, 1), offsetof(IrCall, operands), index));
}

void ir_routine_give(IrBuilder *b, unsigned index, IrValue value)
{
    ir_store_lanes(b, in_call(ir_argument(b, 1), offsetof(IrCall, results), index),
                   ir_type(b, value) == IR_FLOAT ? ir_as_int(b, value) : value);
}

/* ---- Lowering ---- */

/* The inactive lanes pass their operands too, as a quad may need them. */
void ir_lower_call(Lowering *l, IrValue at)
{
    IrBuilder *b = l->b;
    IrHole hole = ir_hole_at(l->function, at);
    IrValue call = ir_argument(b, IR_SCRATCH_ARGUMENT);
    for (unsigned i = 0; i < hole.operand_count; i++)
        if (hole.operands[i])
            ir_store_lanes(b, in_call(call, offsetof(IrCall, operands), i), l->map[hole.operands[i]]);
    ir_store(b, in_call(call, offsetof(IrCall, routine), 0), ir_int(b, hole.kind));
    ir_barrier(b);
}

IrValue ir_lower_call_result(Lowering *l, const IrInstruction *result)
{
    return ir_load_lanes(
        l->b, result->type,
        in_call(ir_argument(l->b, IR_SCRATCH_ARGUMENT), offsetof(IrCall, results), result->bits));
}

/* Items that take turns cannot stop at a barrier, so a strip of those that make calls is a plain loop. */
IrValue ir_lower_plain_fork(Lowering *l, const IrInstruction *fork)
{
    IrBuilder *b = l->b;
    IrVariable next = ir_variable(b, IR_INT);
    ir_set(b, next, ir_int(b, 0));
    IrLabel done = ir_loop(b);
    IrValue item = ir_get(b, next);
    ir_leave_if(b, ir_eq(b, ir_shr(b, l->map[fork->operands[0]], item), ir_int(b, 0)), done);
    ir_set(b, next, ir_add(b, item, ir_int(b, 1)));
    return item;
}
