/* Constant folding, and the algebra that changes no value.
 *
 * Rules emit their answers through the builder, so they apply to each other's results. None looks more than
 * a few instructions deep, and each makes the expression smaller, which bounds the recursion.
 */
#include "base/float_state.h"
#include "ir/building.h"
#include "ir/evaluate.h"

#define ONES UINT32_MAX
#define SIGN UINT32_C(0x80000000)
#define INFINITE UINT32_C(0x7f800000)
#define FLOAT_ONE UINT32_C(0x3f800000)

typedef enum Law {
    COMMUTES = 1 << 0,
    ASSOCIATES = 1 << 1,
    IDEMPOTENT = 1 << 2,   /* x op x is x */
    CANCELS = 1 << 3,      /* x op x is 0 or false */
    HAS_IDENTITY = 1 << 4, /* x op identity is x */
    HAS_ABSORBER = 1 << 5, /* x op absorber is the absorber */
    LATTICE = COMMUTES | ASSOCIATES | IDEMPOTENT | HAS_IDENTITY | HAS_ABSORBER,
} Law;

static const struct {
    uint8_t laws;
    uint32_t identity, absorber;
} algebra[IR_OPERATION_COUNT] = {
    [IR_FADD] = {COMMUTES | HAS_IDENTITY, SIGN},
    [IR_FSUB] = {HAS_IDENTITY, 0},
    [IR_FMUL] = {COMMUTES | HAS_IDENTITY, FLOAT_ONE},
    [IR_FMIN] = {IDEMPOTENT},
    [IR_FMAX] = {IDEMPOTENT},
    [IR_FEQ] = {COMMUTES},
    [IR_FNE] = {COMMUTES},
    [IR_FMA] = {COMMUTES},
    [IR_ADD] = {COMMUTES | ASSOCIATES | HAS_IDENTITY, 0},
    [IR_SUB] = {CANCELS},
    [IR_MUL] = {COMMUTES | ASSOCIATES | HAS_IDENTITY | HAS_ABSORBER, 1, 0},
    [IR_UMUL_HIGH] = {COMMUTES | HAS_ABSORBER, 0, 0},
    [IR_IDIV] = {HAS_IDENTITY, 1},
    [IR_IMIN] = {LATTICE, INT32_MAX, SIGN},
    [IR_IMAX] = {LATTICE, SIGN, INT32_MAX},
    [IR_UMIN] = {LATTICE, ONES, 0},
    [IR_UMAX] = {LATTICE, 0, ONES},
    [IR_AND] = {LATTICE, ONES, 0},
    [IR_AND_NOT] = {CANCELS},
    [IR_OR] = {LATTICE, 0, ONES},
    [IR_XOR] = {COMMUTES | ASSOCIATES | CANCELS | HAS_IDENTITY, 0},
    [IR_SHL] = {HAS_IDENTITY, 0},
    [IR_SHR] = {HAS_IDENTITY, 0},
    [IR_SAR] = {HAS_IDENTITY, 0},
    [IR_EQ] = {COMMUTES},
    [IR_NE] = {COMMUTES | CANCELS},
    [IR_ILT] = {CANCELS},
    [IR_ULT] = {CANCELS | HAS_ABSORBER, 0, 0},
    [IR_LOGICAL_AND] = {LATTICE, true, false},
    [IR_LOGICAL_OR] = {LATTICE, false, true},
    [IR_LOGICAL_XOR] = {COMMUTES | CANCELS | HAS_IDENTITY, false},
    [IR_ADD16] = {COMMUTES | HAS_IDENTITY, 0},
    [IR_SUB16] = {CANCELS | HAS_IDENTITY, 0},
    [IR_MUL16] = {COMMUTES | HAS_ABSORBER, 0, 0},
    [IR_UMUL_HIGH16] = {COMMUTES | HAS_ABSORBER, 0, 0},
    [IR_MUL_ROUND16] = {COMMUTES | HAS_ABSORBER, 0, 0},
    [IR_SHL16] = {HAS_IDENTITY, 0},
    [IR_SHR16] = {HAS_IDENTITY, 0},
    [IR_ADD_SATURATE8] = {COMMUTES | HAS_IDENTITY, 0},
    [IR_SUB_SATURATE8] = {HAS_IDENTITY, 0},
    [IR_SHUFFLE8] = {HAS_IDENTITY, 0x03020100},
    [IR_OFFSET] = {HAS_IDENTITY, 0},
};

static bool is(const IrBuilder *b, IrValue value, unsigned opcode)
{
    return ir_at(b, value)->opcode == opcode;
}

static bool equals(const IrBuilder *b, IrValue value, uint32_t bits)
{
    return is(b, value, IR_CONSTANT) && ir_at(b, value)->bits == bits;
}

static IrValue operand(const IrBuilder *b, IrValue value, unsigned index)
{
    return ir_at(b, value)->operands[index];
}

/* True if the value is `opcode` of something and a constant. */
static bool has_constant(const IrBuilder *b, IrValue value, unsigned opcode, uint32_t *bits)
{
    return is(b, value, opcode) && ir_is_constant(b, operand(b, value, 1), bits);
}

static bool is_power_of_two(uint32_t bits)
{
    return bits && !(bits & (bits - 1));
}

static IrValue fold(IrBuilder *b, const IrInstruction *instruction)
{
    uint32_t bits[3] = {0};
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        if (!ir_is_constant(b, instruction->operands[i], &bits[i]) || instruction->opcode == IR_OFFSET)
            return 0;
    }
    /* A computed NaN is made canonical as it folds, so the bits of a constant can always be shown. */
    uint32_t result = bits[0];
    if (instruction->opcode != IR_AS_INT && instruction->opcode != IR_AS_FLOAT) {
        FloatState callers = float_state_enter();
        ir_evaluate(instruction->opcode, 1, &result, &bits[0], &bits[1], &bits[2]);
        float_state_leave(callers);
        if (instruction->type == IR_FLOAT && ir_is_nan(result))
            result = IR_CANONICAL_NAN;
    }
    return ir_constant(b, instruction->type, result);
}

static IrValue fold_double(IrBuilder *b, const IrInstruction *result)
{
    const IrInstruction *source = ir_at(b, result->operands[0]);
    uint32_t words[6] = {0};
    for (uint32_t i = 0; i < source->operand_count; i++) {
        if (!ir_is_constant(b, source->operands[i], &words[i]))
            return 0;
    }
    FloatState callers = float_state_enter();
    uint64_t bits = ir_evaluate_double(source->bits, words);
    float_state_leave(callers);
    return ir_constant(b, result->type, (uint32_t)(bits >> 32 * result->bits));
}

/* ---- What one instruction shows about its value ---- */

/* fmin and fmax give their first operand unless the second is a number. */
static bool is_never_nan(const IrBuilder *b, IrValue value)
{
    uint32_t bits;
    for (unsigned depth = 0; depth < 4 && (is(b, value, IR_FMIN) || is(b, value, IR_FMAX)); depth++)
        value = operand(b, value, 0);
    if (ir_is_constant(b, value, &bits))
        return !ir_is_nan(bits);
    return is(b, value, IR_INT_TO_FLOAT) || is(b, value, IR_UINT_TO_FLOAT);
}

/* ---- Rules ---- */

static IrValue apply_laws(IrBuilder *b, const IrInstruction *instruction, IrValue x, IrValue y)
{
    IrOperation operation = instruction->opcode;
    unsigned laws = algebra[operation].laws;
    uint32_t bits, inner;
    if (x == y && (laws & (IDEMPOTENT | CANCELS)))
        return laws & IDEMPOTENT ? x : ir_constant(b, instruction->type, 0);
    if (!ir_is_constant(b, y, &bits))
        return 0;
    if ((laws & HAS_IDENTITY) && bits == algebra[operation].identity)
        return x;
    if ((laws & HAS_ABSORBER) && bits == algebra[operation].absorber)
        return ir_constant(b, instruction->type, bits);
    if ((laws & ASSOCIATES) && has_constant(b, x, operation, &inner))
        return ir_operation(b, operation, operand(b, x, 0),
                            ir_operation(b, operation, operand(b, x, 1), y, 0), 0);
    return 0;
}

static IrValue negate_comparison(IrBuilder *b, IrValue x)
{
    static const struct {
        uint8_t operation, opposite;
        bool swaps;
    } opposites[] = {
        {IR_EQ, IR_NE},         {IR_NE, IR_EQ},         {IR_FEQ, IR_FNE},       {IR_FNE, IR_FEQ},
        {IR_ILT, IR_ILE, true}, {IR_ILE, IR_ILT, true}, {IR_ULT, IR_ULE, true}, {IR_ULE, IR_ULT, true},
    };
    for (unsigned i = 0; i < COUNT(opposites); i++) {
        bool swaps = opposites[i].swaps;
        if (is(b, x, opposites[i].operation))
            return ir_operation(b, opposites[i].opposite, operand(b, x, swaps), operand(b, x, !swaps), 0);
    }
    return 0;
}

static IrValue simplify_unary(IrBuilder *b, IrOperation operation, IrValue x)
{
    switch (operation) {
    case IR_FNEG:
        return is(b, x, IR_FNEG) ? operand(b, x, 0) : 0;
    case IR_FABS:
        return is(b, x, IR_FNEG) || is(b, x, IR_FABS) ? ir_fabs(b, operand(b, x, 0)) : 0;
    case IR_LOGICAL_NOT:
        return is(b, x, IR_LOGICAL_NOT) ? operand(b, x, 0) : negate_comparison(b, x);
    case IR_UINT_TO_FLOAT:
        return ir_bound(b, x) <= INT32_MAX ? ir_int_to_float(b, x) : 0;
    case IR_AS_FLOAT:
        return is(b, x, IR_RAW_BITS) ? operand(b, x, 0) : 0;
    case IR_AS_INT:
        return is(b, x, IR_AS_FLOAT) || is_never_nan(b, x) ? ir_raw_bits(b, x) : 0;
    case IR_RAW_BITS:
        return is(b, x, IR_AS_FLOAT) ? operand(b, x, 0) : 0;
    default:
        return 0;
    }
}

/* A bool that was turned into one of two ints, and is compared with an int again. */
static IrValue compare_choice(IrBuilder *b, IrOperation operation, IrValue x, IrValue y)
{
    if (is(b, x, IR_MASK) && equals(b, y, 0))
        return operation == IR_NE ? operand(b, x, 0) : ir_logical_not(b, operand(b, x, 0));
    if (!is(b, x, IR_SELECT) || !is(b, operand(b, x, 1), IR_CONSTANT) ||
        !is(b, operand(b, x, 2), IR_CONSTANT))
        return 0;
    IrValue if_true = ir_operation(b, operation, operand(b, x, 1), y, 0);
    return ir_select(b, operand(b, x, 0), if_true, ir_operation(b, operation, operand(b, x, 2), y, 0));
}

/* Only a power of two with a normal reciprocal can be divided by through a product. */
static IrValue divide_by_constant(IrBuilder *b, IrValue x, uint32_t bits)
{
    uint32_t magnitude = bits & ~SIGN;
    if ((magnitude & 0x7fffff) || magnitude == 0 || magnitude >= 2 * FLOAT_ONE)
        return 0;
    return ir_fmul(b, x, ir_constant(b, IR_FLOAT, (bits & SIGN) | (2 * FLOAT_ONE - magnitude)));
}

static IrValue simplify_with_constant(IrBuilder *b, IrOperation operation, IrValue x, IrValue y)
{
    uint32_t bits = ir_at(b, y)->bits, inner;
    switch (operation) {
    case IR_FMUL:
        if (is(b, x, IR_FNEG))
            return ir_fmul(b, operand(b, x, 0), ir_fneg(b, y));
        return bits == (FLOAT_ONE | SIGN) ? ir_fneg(b, x) : 0;
    case IR_FDIV:
        return divide_by_constant(b, x, bits);
    case IR_SUB:
        return ir_add(b, x, ir_int(b, -bits));
    case IR_MUL:
        return is_power_of_two(bits) ? ir_shl(b, x, ir_int(b, __builtin_ctz(bits))) : 0;
    case IR_UDIV:
        return is_power_of_two(bits) ? ir_shr(b, x, ir_int(b, __builtin_ctz(bits))) : 0;
    case IR_UMIN:
        return ir_bound(b, x) <= bits ? x : 0;
    case IR_AND:
        return is_power_of_two(bits + 1) && ir_bound(b, x) <= bits ? x : 0;
    case IR_ULT:
        return ir_bound(b, x) < bits ? ir_bool(b, true) : 0;
    case IR_AND_NOT:
        return ir_and(b, x, ir_int(b, ~bits));
    case IR_SHL:
    case IR_SHR:
    case IR_SAR:
        if (bits >= 32)
            return ir_operation(b, operation, x, ir_int(b, bits % 32), 0);
        if (has_constant(b, x, operation, &inner) && bits + inner < 32)
            return ir_operation(b, operation, operand(b, x, 0), ir_int(b, bits + inner), 0);
        return 0;
    case IR_EQ:
    case IR_NE:
        return compare_choice(b, operation, x, y);
    case IR_LOGICAL_XOR:
        return ir_logical_not(b, x);
    default:
        return 0;
    }
}

static IrValue simplify_binary(IrBuilder *b, const IrInstruction *instruction, IrValue x, IrValue y)
{
    IrOperation operation = instruction->opcode;
    IrValue lawful = apply_laws(b, instruction, x, y);
    if (lawful)
        return lawful;
    if (is(b, y, IR_CONSTANT))
        return simplify_with_constant(b, operation, x, y);
    if (equals(b, x, operation == IR_FMAX ? INFINITE | SIGN : INFINITE) &&
        (operation == IR_FMAX || operation == IR_FMIN))
        return is_never_nan(b, y) ? y : 0;
    if ((operation == IR_FADD || operation == IR_FSUB) && is(b, y, IR_FNEG))
        return ir_operation(b, operation == IR_FADD ? IR_FSUB : IR_FADD, x, operand(b, y, 0), 0);
    if (operation == IR_FADD && is(b, x, IR_FNEG))
        return ir_fsub(b, y, operand(b, x, 0));
    return 0;
}

static IrValue simplify_fma(IrBuilder *b, IrValue x, IrValue y, IrValue z)
{
    if (equals(b, y, FLOAT_ONE) || equals(b, x, FLOAT_ONE) || equals(b, y, FLOAT_ONE | SIGN))
        return ir_fadd(b, ir_fmul(b, x, y), z);
    return equals(b, z, SIGN) ? ir_fmul(b, x, y) : 0;
}

static IrValue simplify_select(IrBuilder *b, IrValue condition, IrValue x, IrValue y)
{
    uint32_t bits;
    if (ir_is_constant(b, condition, &bits))
        return bits ? x : y;
    if (x == y || is(b, y, IR_UNDEFINED))
        return x;
    if (is(b, x, IR_UNDEFINED))
        return y;
    if (is(b, condition, IR_LOGICAL_NOT))
        return ir_select(b, operand(b, condition, 0), y, x);
    if (ir_type(b, x) != IR_BOOL)
        return 0;
    if (ir_is_constant(b, x, &bits))
        return bits ? ir_logical_or(b, condition, y) : ir_logical_and(b, ir_logical_not(b, condition), y);
    if (ir_is_constant(b, y, &bits))
        return bits ? ir_logical_or(b, ir_logical_not(b, condition), x) : ir_logical_and(b, condition, x);
    return 0;
}

/* A constant goes second, and otherwise the older value goes first, so that equal expressions are shared. */
static void order_operands(const IrBuilder *b, IrValue *operands)
{
    IrValue x = operands[0], y = operands[1];
    if (!is(b, y, IR_CONSTANT) && (is(b, x, IR_CONSTANT) || x > y)) {
        operands[0] = y;
        operands[1] = x;
    }
}

static IrValue simplify_operation(IrBuilder *b, const IrInstruction *instruction)
{
    IrValue *operands = instruction->operands;
    IrValue folded = fold(b, instruction);
    if (folded)
        return folded;
    if (instruction->operand_count == 1)
        return simplify_unary(b, instruction->opcode, operands[0]);
    if (algebra[instruction->opcode].laws & COMMUTES)
        order_operands(b, operands);
    if (instruction->operand_count == 2)
        return simplify_binary(b, instruction, operands[0], operands[1]);
    return simplify_fma(b, operands[0], operands[1], operands[2]);
}

IrValue ir_simplify(IrBuilder *b, const IrInstruction *instruction)
{
    const IrValue *operands = instruction->operands;
    uint32_t bits;
    switch (instruction->opcode) {
    case IR_SELECT:
        return simplify_select(b, operands[0], operands[1], operands[2]);
    case IR_RESULT:
        return is(b, operands[0], IR_DOUBLE) ? fold_double(b, instruction) : 0;
    case IR_BALLOT:
        return ir_is_constant(b, operands[0], &bits) ? ir_int(b, (bits << b->lanes) - bits) : 0;
    case IR_QUAD_SWIZZLE:
        return is(b, operands[0], IR_CONSTANT) || instruction->bits == IR_QUAD(0, 1, 2, 3) ? operands[0] : 0;
    default:
        return instruction->opcode < IR_OPERATION_COUNT ? simplify_operation(b, instruction) : 0;
    }
}
