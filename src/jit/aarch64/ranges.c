#include "jit/aarch64/ranges.h"

#include "ir/evaluate.h"

static unsigned magnitude(Range range)
{
    return MAX(range.below, range.above);
}

static bool is_finite(Range range)
{
    return range.is_number && magnitude(range) < RANGE_UNBOUNDED;
}

/* The result of arithmetic, which makes no NaN from finite operands. */
static Range computed(unsigned exponent, bool is_number)
{
    uint8_t bound = (uint8_t)MIN(exponent, RANGE_UNBOUNDED);
    return (Range){bound, bound, is_number, true};
}

static Range of_constant(uint32_t bits)
{
    enum { BIAS = 127, ONE_BINADE = 1 << 23 };
    int exponent = (int)DIVIDE_UP(bits & INT32_MAX, ONE_BINADE) - BIAS;
    uint8_t bound = (uint8_t)CLAMP(exponent, 0, RANGE_UNBOUNDED);
    return (Range){bits >> 31 ? bound : 0, bits >> 31 ? 0 : bound, !ir_is_nan(bits), !ir_is_nan(bits)};
}

static Range either(Range x, Range y)
{
    return (Range){MAX(x.below, y.below), MAX(x.above, y.above), x.is_number && y.is_number,
                   x.is_quiet && y.is_quiet};
}

static Range negated(Range x)
{
    return (Range){x.above, x.below, x.is_number, x.is_quiet};
}

static Range maximum(Range x, Range y)
{
    return (Range){y.is_number ? MIN(x.below, y.below) : x.below, MAX(x.above, y.above), x.is_number,
                   x.is_quiet};
}

static Range product(Range x, Range y)
{
    return computed(magnitude(x) + magnitude(y), is_finite(x) && is_finite(y));
}

static Range sum(Range x, Range y)
{
    return computed(MAX(magnitude(x), magnitude(y)) + 1, is_finite(x) && is_finite(y));
}

static bool is_fraction(const IrFunction *function, const IrInstruction *difference)
{
    const IrInstruction *whole = &function->instructions[difference->operands[1]];
    return whole->opcode == IR_FLOOR && whole->operands[0] == difference->operands[0];
}

/* The first operand of an operation whose second is a constant, or 0. */
static IrValue match(const IrFunction *function, IrValue value, IrOperation operation, uint32_t *bits)
{
    const IrInstruction *instruction = &function->instructions[value];
    if (instruction->opcode != operation)
        return 0;
    const IrInstruction *second = &function->instructions[instruction->operands[1]];
    *bits = second->bits;
    return second->opcode == IR_CONSTANT ? instruction->operands[0] : 0;
}

/* Of an int that is a field of a word; 32 for any other. */
static unsigned count_significant_bits(const IrFunction *function, IrValue value)
{
    uint32_t bits = 0;
    if (match(function, value, IR_SHR, &bits))
        return 32 - bits % 32;
    if (match(function, value, IR_AND, &bits))
        return 32 - (unsigned)__builtin_clz(bits | 1);
    if (match(function, value, IR_SHUFFLE8, &bits))
        return 32 - (unsigned)__builtin_clz((~bits & 0x80808080) | 1);
    return 32;
}

static Range find_range(const IrFunction *function, const IrInstruction *instruction, const Range *ranges)
{
    Range operands[3] = {0};
    for (uint32_t i = 0; i < MIN(instruction->operand_count, COUNT(operands)); i++)
        operands[i] = ranges[instruction->operands[i]];
    Range x = operands[0], y = operands[1], z = operands[2];
    switch (instruction->opcode) {
    case IR_CONSTANT:
        return of_constant(instruction->bits);
    case IR_SELECT:
        return either(y, z);
    case IR_FNEG:
        return negated(x);
    case IR_FABS:
        return either(x, negated(x));
    case IR_FMAX:
        return maximum(x, y);
    case IR_FMIN:
        return negated(maximum(negated(x), negated(y)));
    case IR_FLOOR:
    case IR_CEIL:
    case IR_TRUNC:
    case IR_ROUND:
        return computed(magnitude(x), x.is_number);
    case IR_INT_TO_FLOAT:
    case IR_UINT_TO_FLOAT:
        return computed(count_significant_bits(function, instruction->operands[0]), true);
    case IR_FADD:
        return sum(x, y);
    case IR_FSUB:
        return is_fraction(function, instruction) ? computed(0, is_finite(x)) : sum(x, y);
    case IR_FMUL:
        return product(x, y);
    case IR_FMA:
        return sum(product(x, y), z);
    case IR_FDIV:
    case IR_FSQRT:
    case IR_HALF_TO_FLOAT:
        return computed(RANGE_UNBOUNDED, false);
    default:
        return (Range){RANGE_UNBOUNDED, RANGE_UNBOUNDED};
    }
}

const Range *neon_find_ranges(Arena *arena, const IrFunction *function)
{
    Range *ranges = ARENA_ARRAY(arena, Range, function->count);
    for (IrValue at = 1; at < function->count; at++) {
        if (function->instructions[at].type == IR_FLOAT)
            ranges[at] = find_range(function, &function->instructions[at], ranges);
    }
    return ranges;
}

/* ---- Halves ---- */

/* It knows the two ways in which filters make their weights. */
bool neon_avoids_least_half(const IrFunction *function, const Range *ranges, IrValue value)
{
    enum { LOW_HALF_TWICE = 0x01000100 };
    uint32_t bits = 0;
    if (match(function, value, IR_DOT8, &bits))
        return !(bits & 0x80808080);
    const IrInstruction *rounded = &function->instructions[match(function, value, IR_SHUFFLE8, &bits)];
    if (rounded->opcode != IR_ROUND_TO_INT || bits != LOW_HALF_TWICE)
        return false;
    /* NaN gives a low half of 0. */
    IrValue weight = match(function, rounded->operands[0], IR_FMUL, &bits);
    return weight && !magnitude(ranges[weight]) && bits <= float_bits(INT16_MAX);
}
