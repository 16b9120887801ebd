/* A loop over items is a loop over strips of them, each between an IR_FORK and an IR_JOIN. */
#include "ir/building.h"

static IrValue mark(IrBuilder *b, unsigned opcode, IrValue operand)
{
    return ir_emit(b, &(IrInstruction){(uint8_t)opcode, IR_INT, IR_ORDERED | IR_EFFECT, operand != 0,
                                       .operands = &operand});
}

IrValue ir_begin_items(IrBuilder *b, IrValue count)
{
    IrVariable next = ir_variable(b, IR_INT);
    ir_set(b, next, ir_int(b, 0));
    IrLabel done = ir_loop(b);
    IrValue first = ir_get(b, next), strip = ir_int(b, IR_STRIP_ITEMS);
    ir_leave_if(b, ir_ile(b, count, first), done);
    ir_set(b, next, ir_add(b, first, strip));

    IrValue present = ir_imin(b, ir_sub(b, count, first), strip);
    IrValue bits = ir_shr(b, ir_int(b, UINT32_MAX), ir_sub(b, ir_int(b, 32), present));
    b->fork = mark(b, IR_FORK, bits);
    return ir_add(b, first, b->fork);
}

void ir_order_items(IrBuilder *b)
{
    mark(b, IR_IN_ORDER, 0);
}

void ir_end_items(IrBuilder *b)
{
    mark(b, IR_JOIN, 0);
    for (uint32_t i = 1; i < b->variables.count && b->is_reachable; i++) {
        const Variable *variable = &b->variables.items[i];
        uint32_t count = variable->assignments.count;
        if (count && variable->assignments.items[count - 1].time > b->fork)
            ir_set(b, (IrVariable){i}, ir_value_before(b, i, b->fork, b->scope));
    }
    ir_end_loop(b);
}
