/* The most that an int can be, read as unsigned. It lets the builder drop clamps and checks of indices. */
#include "ir/building.h"

static uint32_t unless_wrapped(uint64_t bound)
{
    return (uint32_t)MIN(bound, UINT32_MAX);
}

static uint32_t bound_of_operation(const IrBuilder *b, const IrInstruction *instruction)
{
    uint64_t x = ir_bound(b, instruction->operands[0]), y = ir_bound(b, instruction->operands[1]);
    bool y_is_exact = ir_at(b, instruction->operands[1])->opcode == IR_CONSTANT;
    switch (instruction->opcode) {
    case IR_AND:
    case IR_UMIN:
        return (uint32_t)MIN(x, y);
    case IR_ADD:
    case IR_OR:
        return unless_wrapped(x + y);
    case IR_MUL:
        return unless_wrapped(x * y);
    case IR_SHL:
        return unless_wrapped(x << MIN(y, 31));
    case IR_SHR:
        return (uint32_t)(y_is_exact ? x >> y % 32 : x);
    case IR_UDIV:
        return y_is_exact && y ? (uint32_t)(x / y) : UINT32_MAX;
    default:
        return UINT32_MAX;
    }
}

uint32_t ir_find_bound(const IrBuilder *b, const IrInstruction *instruction)
{
    switch (instruction->opcode) {
    case IR_CONSTANT:
        return instruction->bits;
    case IR_LANE:
        return (b->has_final_lanes ? b->lanes : IR_MAX_LANES) - 1;
    case IR_LOAD:
        return instruction->access.bytes < 4 ? (UINT32_C(1) << instruction->access.bytes * 8) - 1
                                             : UINT32_MAX;
    default:
        return instruction->opcode < IR_OPERATION_COUNT && instruction->operand_count == 2
                   ? bound_of_operation(b, instruction)
                   : UINT32_MAX;
    }
}
