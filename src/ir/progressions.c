/* Finds the ints that step evenly from lane to lane, so that an access through one needs a single address.
 *
 * Clamps and bounds checks leave such a value as it is while all its lanes are in range. That is one uniform
 * test, which becomes the progression's condition.
 */
#include "ir/lowering.h"

static Progression progression_of(const Lowering *l, IrValue value)
{
    return ir_is_varying(l->function, value) ? l->progressions[value] : (Progression){l->map[value], 0};
}

static IrValue both(IrBuilder *b, IrValue first, IrValue second)
{
    return first && second ? ir_logical_and(b, first, second) : first | second;
}

/* The progression, on the further condition that each lane is below a uniform limit, or at most equal. */
static Progression limited(IrBuilder *b, Progression x, IrOperation comparison, Progression limit)
{
    if (!x.first || x.stride > UINT16_MAX || !limit.first || limit.stride || limit.condition)
        return (Progression){0};
    IrValue last = ir_add(b, x.first, ir_int(b, (int64_t)x.stride * (ir_lanes(b) - 1)));
    IrValue fits = ir_operation(b, comparison, last, limit.first, 0);
    x.condition = both(b, x.condition, ir_logical_and(b, fits, ir_ule(b, x.first, last)));
    return x;
}

/* `value & mask`, where the mask is low bits or the outcome of a bounds check of the value. */
static Progression masked(const Lowering *l, IrValue value, IrValue mask)
{
    const IrInstruction *instructions = l->function->instructions, *source = &instructions[mask];
    Progression x = progression_of(l, value);
    if (source->opcode == IR_CONSTANT && !(source->bits & (source->bits + 1)) && x.first) {
        x.first = ir_and(l->b, x.first, l->map[mask]);
        return limited(l->b, x, IR_ULE, progression_of(l, mask));
    }
    const IrInstruction *check = source->opcode == IR_MASK ? &instructions[source->operands[0]] : NULL;
    if (!check || check->opcode != IR_ULT || check->operands[0] != value)
        return (Progression){0};
    return limited(l->b, x, IR_ULT, progression_of(l, check->operands[1]));
}

static Progression combined(IrBuilder *b, IrOperation operation, Progression x, Progression y)
{
    uint32_t factor, stride;
    if (!x.first || !y.first)
        return (Progression){0};
    if (operation == IR_ADD || operation == IR_SUB)
        stride = operation == IR_ADD ? x.stride + y.stride : x.stride - y.stride;
    else if (!y.stride && ir_is_constant(b, y.first, &factor))
        stride = operation == IR_MUL ? x.stride * factor : x.stride << factor % 32;
    else
        return (Progression){0};
    return (Progression){ir_operation(b, operation, x.first, y.first, 0), stride,
                         both(b, x.condition, y.condition)};
}

Progression ir_find_progression(const Lowering *l, const IrInstruction *instruction)
{
    const IrValue *operands = instruction->operands;
    switch (instruction->opcode) {
    case IR_LANE:
        return (Progression){ir_int(l->b, 0), 1};
    case IR_ADD:
    case IR_SUB:
    case IR_MUL:
    case IR_SHL:
        return combined(l->b, instruction->opcode, progression_of(l, operands[0]),
                        progression_of(l, operands[1]));
    case IR_UMIN:
        return limited(l->b, progression_of(l, operands[0]), IR_ULE, progression_of(l, operands[1]));
    case IR_AND:
        return masked(l, operands[0], operands[1]);
    default:
        return (Progression){0};
    }
}
