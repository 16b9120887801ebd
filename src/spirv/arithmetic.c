/* The operators, comparisons and conversions, which work on each component.
 *
 * As in the GLSL front end, a product of floats is fused with a sum only where it is that sum's operand.
 */
#include "ir/doubles.h"
#include "spirv/translator.h"

typedef enum OperatorFlag {
    EXCHANGED = 1 << 0, /* the operands */
    NEGATED = 1 << 1,   /* the result, a bool */
} OperatorFlag;

/* A row for each type of operand that an instruction takes, with one of the functions. */
typedef struct Operator {
    SpvOp opcode;
    BaseType base;
    IrValue (*binary)(IrBuilder *b, IrValue x, IrValue y);
    uint8_t flags;
    IrValue (*unary)(IrBuilder *b, IrValue x);
    IrDouble (*double_binary)(IrBuilder *b, IrDouble x, IrDouble y);
    IrDouble (*double_unary)(IrBuilder *b, IrDouble x);
    IrValue (*double_comparison)(IrBuilder *b, IrDouble x, IrDouble y);
    IrValue (*from_double)(IrBuilder *b, IrDouble x);
    IrDouble (*to_double)(IrBuilder *b, IrValue x);
} Operator;

static IrValue negate(IrBuilder *b, IrValue x)
{
    return ir_sub(b, ir_int(b, 0), x);
}

static IrValue complement(IrBuilder *b, IrValue x)
{
    return ir_xor(b, x, ir_int(b, -1));
}

static IrValue unsigned_remainder(IrBuilder *b, IrValue x, IrValue y)
{
    return ir_sub(b, x, ir_mul(b, ir_udiv(b, x, y), y));
}

static IrValue signed_remainder(IrBuilder *b, IrValue x, IrValue y)
{
    return ir_sub(b, x, ir_mul(b, ir_idiv(b, x, y), y));
}

/* Has the sign of the divisor. */
static IrValue signed_modulus(IrBuilder *b, IrValue x, IrValue y)
{
    IrValue rest = signed_remainder(b, x, y), zero = ir_int(b, 0);
    IrValue has_other_sign = ir_logical_and(b, ir_ne(b, rest, zero), ir_ilt(b, ir_xor(b, rest, y), zero));
    return ir_select(b, has_other_sign, ir_add(b, rest, y), rest);
}

static IrValue float_remainder(IrBuilder *b, IrValue x, IrValue y)
{
    return ir_fsub(b, x, ir_fmul(b, y, ir_trunc(b, ir_fdiv(b, x, y))));
}

static IrDouble double_remainder(IrBuilder *b, IrDouble x, IrDouble y)
{
    return ir_dsub(b, x, ir_dmul(b, y, ir_dtrunc(b, ir_ddiv(b, x, y))));
}

static IrValue floats_differ(IrBuilder *b, IrValue x, IrValue y)
{
    return ir_logical_or(b, ir_flt(b, x, y), ir_flt(b, y, x));
}

static IrValue doubles_differ(IrBuilder *b, IrDouble x, IrDouble y)
{
    return ir_logical_or(b, ir_dlt(b, x, y), ir_dlt(b, y, x));
}

/* What would be a denormal half becomes zero. */
static IrValue quantise_to_half(IrBuilder *b, IrValue x)
{
    IrValue rounded = ir_half_to_float(b, ir_float_to_half(b, x));
    IrValue is_tiny = ir_flt(b, ir_fabs(b, rounded), ir_float(b, 0x1p-14F));
    return ir_select(b, is_tiny, ir_fmul(b, rounded, ir_float(b, 0)), rounded);
}

/* clang-format off */
#define REAL(Name, for_floats, for_doubles) \
    {SpvOp##Name, TYPE_FLOAT, for_floats}, {SpvOp##Name, TYPE_DOUBLE, .double_binary = (for_doubles)}
#define REAL_COMPARISON(Name, for_floats, for_doubles, flag) \
    {SpvOp##Name, TYPE_FLOAT, for_floats, flag}, \
    {SpvOp##Name, TYPE_DOUBLE, .flags = (flag), .double_comparison = (for_doubles)}

static const Operator operators[] = {
    REAL(FAdd,              ir_fadd,         ir_dadd),
    REAL(FSub,              ir_fsub,         ir_dsub),
    REAL(FMul,              ir_fmul,         ir_dmul),
    REAL(VectorTimesScalar, ir_fmul,         ir_dmul),
    REAL(MatrixTimesScalar, ir_fmul,         ir_dmul),
    REAL(FDiv,              ir_fdiv,         ir_ddiv),
    REAL(FRem,              float_remainder, double_remainder),
    {SpvOpFNegate,       TYPE_FLOAT,  .unary = ir_fneg},
    {SpvOpFNegate,       TYPE_DOUBLE, .double_unary = ir_dneg},
    {SpvOpQuantizeToF16, TYPE_FLOAT,  .unary = quantise_to_half},

    {SpvOpIAdd,                 TYPE_INT, ir_add},
    {SpvOpISub,                 TYPE_INT, ir_sub},
    {SpvOpIMul,                 TYPE_INT, ir_mul},
    {SpvOpUDiv,                 TYPE_INT, ir_udiv},
    {SpvOpSDiv,                 TYPE_INT, ir_idiv},
    {SpvOpUMod,                 TYPE_INT, unsigned_remainder},
    {SpvOpSRem,                 TYPE_INT, signed_remainder},
    {SpvOpSMod,                 TYPE_INT, signed_modulus},
    {SpvOpShiftRightLogical,    TYPE_INT, ir_shr},
    {SpvOpShiftRightArithmetic, TYPE_INT, ir_sar},
    {SpvOpShiftLeftLogical,     TYPE_INT, ir_shl},
    {SpvOpBitwiseOr,            TYPE_INT, ir_or},
    {SpvOpBitwiseXor,           TYPE_INT, ir_xor},
    {SpvOpBitwiseAnd,           TYPE_INT, ir_and},
    {SpvOpSNegate,              TYPE_INT, .unary = negate},
    {SpvOpNot,                  TYPE_INT, .unary = complement},

    {SpvOpLogicalOr,       TYPE_BOOL, ir_logical_or},
    {SpvOpLogicalAnd,      TYPE_BOOL, ir_logical_and},
    {SpvOpLogicalNotEqual, TYPE_BOOL, ir_logical_xor},
    {SpvOpLogicalEqual,    TYPE_BOOL, ir_logical_xor, NEGATED},
    {SpvOpLogicalNot,      TYPE_BOOL, .unary = ir_logical_not},

    {SpvOpIEqual,            TYPE_INT, ir_eq},
    {SpvOpINotEqual,         TYPE_INT, ir_ne},
    {SpvOpULessThan,         TYPE_INT, ir_ult},
    {SpvOpSLessThan,         TYPE_INT, ir_ilt},
    {SpvOpULessThanEqual,    TYPE_INT, ir_ule},
    {SpvOpSLessThanEqual,    TYPE_INT, ir_ile},
    {SpvOpUGreaterThan,      TYPE_INT, ir_ult, EXCHANGED},
    {SpvOpSGreaterThan,      TYPE_INT, ir_ilt, EXCHANGED},
    {SpvOpUGreaterThanEqual, TYPE_INT, ir_ule, EXCHANGED},
    {SpvOpSGreaterThanEqual, TYPE_INT, ir_ile, EXCHANGED},

    REAL_COMPARISON(FOrdEqual,              ir_feq,        ir_deq,         0),
    REAL_COMPARISON(FUnordNotEqual,         ir_fne,        ir_dne,         0),
    REAL_COMPARISON(FOrdNotEqual,           floats_differ, doubles_differ, 0),
    REAL_COMPARISON(FUnordEqual,            floats_differ, doubles_differ, NEGATED),
    REAL_COMPARISON(FOrdLessThan,           ir_flt,        ir_dlt,         0),
    REAL_COMPARISON(FOrdLessThanEqual,      ir_fle,        ir_dle,         0),
    REAL_COMPARISON(FOrdGreaterThan,        ir_flt,        ir_dlt,         EXCHANGED),
    REAL_COMPARISON(FOrdGreaterThanEqual,   ir_fle,        ir_dle,         EXCHANGED),
    REAL_COMPARISON(FUnordGreaterThanEqual, ir_flt,        ir_dlt,         NEGATED),
    REAL_COMPARISON(FUnordGreaterThan,      ir_fle,        ir_dle,         NEGATED),
    REAL_COMPARISON(FUnordLessThanEqual,    ir_flt,        ir_dlt,         NEGATED | EXCHANGED),
    REAL_COMPARISON(FUnordLessThan,         ir_fle,        ir_dle,         NEGATED | EXCHANGED),

    {SpvOpConvertFToU, TYPE_FLOAT,  .unary = ir_float_to_uint},
    {SpvOpConvertFToS, TYPE_FLOAT,  .unary = ir_float_to_int},
    {SpvOpConvertFToU, TYPE_DOUBLE, .from_double = ir_double_to_uint},
    {SpvOpConvertFToS, TYPE_DOUBLE, .from_double = ir_double_to_int},
    {SpvOpFConvert,    TYPE_DOUBLE, .from_double = ir_double_to_float},
    {SpvOpFConvert,    TYPE_FLOAT,  .to_double = ir_float_to_double},
    {SpvOpConvertSToF, TYPE_INT,    .to_double = ir_int_to_double},
    {SpvOpConvertUToF, TYPE_INT,    .to_double = ir_uint_to_double},
    {SpvOpConvertSToF, TYPE_INT,    .unary = ir_int_to_float},
    {SpvOpConvertUToF, TYPE_INT,    .unary = ir_uint_to_float},
};
/* clang-format on */

/* NULL if the table has no such instruction. */
static const Operator *find_operator(Translator *t)
{
    bool is_known = false;
    for (const Operator *row = operators; row < operators + COUNT(operators); row++) {
        if (row->opcode != spirv_opcode(t->instruction))
            continue;
        is_known = true;
        if (row->base == spirv_signless(spirv_data(t, 3)->type->type->base) &&
            (!row->to_double || spirv_data_type(t, 1)->type->base == TYPE_DOUBLE))
            return row;
    }
    SPIRV_REQUIRE(t, !is_known, "the operand has the wrong type");
    return NULL;
}

static unsigned component_count(const Value *value)
{
    return value->type->type->rows * value->type->type->columns;
}

/* A scalar stands for each component. */
static IrValue single(const Value *value, unsigned component)
{
    return value->words[component % value->count];
}

static IrDouble pair(const Value *value, unsigned component)
{
    return (IrDouble){single(value, 2 * component), single(value, 2 * component + 1)};
}

/* A result of one word has no `high`. */
static IrDouble apply(IrBuilder *b, const Operator *row, const Value *x, const Value *y, unsigned i)
{
    if (row->double_binary)
        return row->double_binary(b, pair(x, i), pair(y, i));
    if (row->double_unary)
        return row->double_unary(b, pair(x, i));
    if (row->to_double)
        return row->to_double(b, single(x, i));
    IrValue result = row->binary        ? row->binary(b, single(x, i), single(y, i))
                     : row->unary       ? row->unary(b, single(x, i))
                     : row->from_double ? row->from_double(b, pair(x, i))
                                        : row->double_comparison(b, pair(x, i), pair(y, i));
    return (IrDouble){row->flags & NEGATED ? ir_logical_not(b, result) : result};
}

static IrValue fuse(IrBuilder *b, bool subtracts, const Value *left, const Value *right, unsigned i)
{
    const Value *product = right->factors[0] ? right : left;
    IrValue x = single(product->factors[0], i), term = single(product == right ? left : right, i);
    if (subtracts && product == right)
        x = ir_fneg(b, x);
    else if (subtracts)
        term = ir_fneg(b, term);
    return ir_fma(b, x, single(product->factors[1], i), term);
}

bool spirv_run_arithmetic(Translator *t)
{
    const Operator *row = find_operator(t);
    if (!row)
        return false;
    bool is_binary = row->binary || row->double_binary || row->double_comparison;
    bool exchanges = row->flags & EXCHANGED;
    const Value *x = spirv_data(t, exchanges ? 4 : 3), *y = spirv_data(t, is_binary && !exchanges ? 4 : 3);
    SPIRV_REQUIRE(t,
                  spirv_signless(x->type->type->base) == spirv_signless(y->type->type->base) &&
                      (x->count == y->count || component_count(y) == 1),
                  "the operands have different types");

    bool may_contract = !spirv_has(t, spirv_word(t, 2), WHOLE, SpvDecorationNoContraction);
    bool subtracts = row->binary == ir_fsub;
    bool fuses = may_contract && (row->binary == ir_fadd || subtracts) && (x->factors[0] || y->factors[0]);
    IrValue *words = spirv_new_words(t, 2 * component_count(x));
    uint32_t count = 0;
    for (unsigned i = 0; i < component_count(x); i++) {
        IrDouble result = fuses ? (IrDouble){fuse(t->b, subtracts, x, y, i)} : apply(t->b, row, x, y, i);
        words[count++] = result.low;
        if (result.high)
            words[count++] = result.high;
    }
    Value *result = spirv_define(t, words, count);
    if (may_contract && row->binary == ir_fmul) {
        result->factors[0] = x;
        result->factors[1] = y;
    }
    return true;
}
