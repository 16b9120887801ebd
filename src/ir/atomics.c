/* Atomics, as a loop over the active lanes around the two uniform ones that back ends have. */
#include "ir/lowering.h"

enum { WORD = 4 };

static IrValue emit_uniform(IrBuilder *b, unsigned opcode, IrValue pointer, IrValue value, IrValue expected)
{
    return ir_emit(b, &(IrInstruction){(uint8_t)opcode, IR_INT, IR_ORDERED | IR_EFFECT, expected ? 3 : 2,
                                       .operands = (IrValue[]){pointer, value, expected}});
}

static IrValue update_until_undisturbed(IrBuilder *b, IrAtomic atomic, IrValue pointer, IrValue value)
{
    static const IrOperation operations[] = {
        [IR_ATOMIC_IMIN] = IR_IMIN, [IR_ATOMIC_IMAX] = IR_IMAX, [IR_ATOMIC_UMIN] = IR_UMIN,
        [IR_ATOMIC_UMAX] = IR_UMAX, [IR_ATOMIC_AND] = IR_AND,   [IR_ATOMIC_OR] = IR_OR,
        [IR_ATOMIC_XOR] = IR_XOR,
    };
    IrVariable old = ir_variable(b, IR_INT);
    ir_set(b, old, ir_load(b, IR_INT, (IrAddress){pointer}));
    IrLabel done = ir_loop(b);
    IrValue expected = ir_get(b, old);
    IrValue updated =
        atomic == IR_ATOMIC_EXCHANGE ? value : ir_operation(b, operations[atomic], expected, value, 0);
    ir_set(b, old, emit_uniform(b, IR_COMPARE_EXCHANGE, pointer, updated, expected));
    ir_leave_if(b, ir_eq(b, ir_get(b, old), expected), done);
    ir_end_loop(b);
    return ir_get(b, old);
}

static IrValue update(IrBuilder *b, IrAtomic atomic, IrValue pointer, IrValue value, IrValue expected)
{
    if (atomic == IR_ATOMIC_ADD)
        return emit_uniform(b, IR_FETCH_ADD, pointer, value, 0);
    if (atomic == IR_ATOMIC_COMPARE_EXCHANGE)
        return emit_uniform(b, IR_COMPARE_EXCHANGE, pointer, value, expected);
    return update_until_undisturbed(b, atomic, pointer, value);
}

IrValue ir_lower_atomic(Lowering *lowering, const IrInstruction *instruction)
{
    /* A row of scratch memory for each varying operand; the results take the pointer's. */
    enum { POINTER, OFFSET, VALUE, EXPECTED, OPERANDS };
    IrBuilder *b = lowering->b;
    IrAddress rows[OPERANDS];
    IrValue operands[OPERANDS];
    for (unsigned i = 0; i < OPERANDS; i++) {
        rows[i] = (IrAddress){ir_argument(b, IR_SCRATCH_ARGUMENT),
                              .displacement = ir_reserve_scratch(lowering, (uint64_t)b->lanes * WORD)};
        operands[i] = lowering->map[instruction->operands[i]];
        if (ir_is_varying(lowering->function, instruction->operands[i]))
            ir_store_lanes(b, rows[i], operands[i]);
    }
    IrAddress results = rows[POINTER];
    ir_store_lanes(b, results, ir_int(b, 0));

    IrVariable waiting = ir_variable(b, IR_INT);
    ir_set(b, waiting, ir_lanes_where(b, lowering->mask));
    IrLabel done = ir_loop(b);
    IrValue lanes = ir_get(b, waiting);
    ir_leave_if(b, ir_eq(b, lanes, ir_int(b, 0)), done);
    ir_set(b, waiting, ir_and(b, lanes, ir_sub(b, lanes, ir_int(b, 1))));
    IrValue lane = ir_find_low_bit(b, lanes);
    for (unsigned i = 0; i < OPERANDS; i++) {
        rows[i].offset = ir_mul(b, lane, ir_int(b, WORD));
        if (ir_is_varying(lowering->function, instruction->operands[i]))
            operands[i] = ir_load(b, IR_INT, rows[i]);
    }
    IrValue pointer = ir_offset(b, operands[POINTER], operands[OFFSET]);
    ir_store(b, rows[POINTER], update(b, instruction->bits, pointer, operands[VALUE], operands[EXPECTED]));
    ir_end_loop(b);
    return ir_load_lanes(b, IR_INT, results);
}
