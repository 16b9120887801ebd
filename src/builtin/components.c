/* The built-in functions that work on each component: angle, exponential, common and relational. */
#include <float.h>
#include <math.h>

#include "builtin/tables.h"
#include "ir/maths.h"

static IrValue radians(IrBuilder *b, IrValue x)
{
    return ir_fmul(b, x, ir_float(b, (float)(M_PI / 180)));
}

static IrValue degrees(IrBuilder *b, IrValue x)
{
    return ir_fmul(b, x, ir_float(b, (float)(180 / M_PI)));
}

static Real inverse_square_root(IrBuilder *b, Real x)
{
    return real_reciprocal(b, real_sqrt(b, x));
}

static Real sign(IrBuilder *b, Real x)
{
    Real zero = real_like(b, x, 0);
    Real unless_positive = real_select(b, real_lt(b, x, zero), real_like(b, x, -1), zero);
    return real_select(b, real_lt(b, zero, x), real_like(b, x, 1), unless_positive);
}

/* NaN gives `low`. */
static Real clamp(IrBuilder *b, Real x, Real low, Real high)
{
    return real_min(b, high, real_max(b, low, x));
}

static IrValue int_clamp(IrBuilder *b, IrValue x, IrValue low, IrValue high)
{
    return ir_imin(b, ir_imax(b, x, low), high);
}

static IrValue uint_clamp(IrBuilder *b, IrValue x, IrValue low, IrValue high)
{
    return ir_umin(b, ir_umax(b, x, low), high);
}

static IrValue int_sign(IrBuilder *b, IrValue x)
{
    return int_clamp(b, x, ir_int(b, -1), ir_int(b, 1));
}

static Real fraction(IrBuilder *b, Real x)
{
    return real_sub(b, x, real_floor(b, x));
}

/* Not fused: where the quotient rounds up to an integer, an exact product would leave a negative result. */
static Real modulus(IrBuilder *b, Real x, Real y)
{
    return real_sub(b, x, real_mul(b, y, real_floor(b, real_div(b, x, y))));
}

static Real is_infinite(IrBuilder *b, Real x)
{
    return real_eq(b, real_abs(b, x), real_like(b, x, INFINITY));
}

static Real is_nan(IrBuilder *b, Real x)
{
    return real_ne(b, x, x);
}

static void emit_modf(IrBuilder *b, const BuiltinCall *call)
{
    for (unsigned i = 0; i < builtin_width(call, 0); i++) {
        Real x = builtin_component(call, 0, i), whole = real_trunc(b, x);
        real_write(call->result, i,
                   real_select(b, is_infinite(b, x), real_like(b, x, 0), real_sub(b, x, whole)));
        real_write(call->arguments[1], i, whole);
    }
}

static bool is_constant_number(IrBuilder *b, Real x)
{
    uint32_t bits;
    return ir_is_constant(b, x.low, &bits) && ir_is_constant(b, is_nan(b, x).low, &bits) && !bits;
}

/* GLSL leaves open what min and max make of a NaN, but shaders count on getting the other operand, as on
 * GPUs. The IR's operations give their first, so a number has to go there: a constant, or else x once an
 * infinity has replaced its NaN. */
static Real minimum(IrBuilder *b, Real x, Real y)
{
    if (is_constant_number(b, y))
        return real_min(b, y, x);
    return real_min(b, real_min(b, real_like(b, x, INFINITY), x), y);
}

static Real maximum(IrBuilder *b, Real x, Real y)
{
    if (is_constant_number(b, y))
        return real_max(b, y, x);
    return real_max(b, real_max(b, real_like(b, x, -INFINITY), x), y);
}

/* Exact at both ends, which x + (y - x) * a is not. */
static Real blend(IrBuilder *b, Real x, Real y, Real a)
{
    return real_fma(b, y, a, real_fma(b, real_neg(b, a), x, x));
}

static Real choose(IrBuilder *b, Real x, Real y, Real takes_y)
{
    return real_select(b, takes_y, y, x);
}

static Real step(IrBuilder *b, Real edge, Real x)
{
    return real_select(b, real_lt(b, x, edge), real_like(b, x, 0), real_like(b, x, 1));
}

/* The edges seldom vary, and their reciprocal is then worked out once. */
static Real smooth_step(IrBuilder *b, Real low, Real high, Real x)
{
    Real t = real_mul(b, real_sub(b, x, low), real_reciprocal(b, real_sub(b, high, low)));
    t = clamp(b, t, real_like(b, x, 0), real_like(b, x, 1));
    return real_mul(b, real_mul(b, t, t), real_fma(b, t, real_like(b, x, -2), real_like(b, x, 3)));
}

/* Where the exponent lies in the word that holds it. Its field is 2 * bias + 1 for infinity and NaN. */
typedef struct ExponentField {
    int shift, bias;
} ExponentField;

static ExponentField exponent_field(Real x)
{
    return x.high ? (ExponentField){20, 1023} : (ExponentField){23, 127};
}

/* Zero, infinity and NaN are their own significands, with an exponent of 0. */
static Real split_exponent(IrBuilder *b, Real x, IrValue *exponent)
{
    enum { LIFT = 64 }; /* makes any denormal normal */
    ExponentField field = exponent_field(x);
    Real is_small = real_lt(b, real_abs(b, x), real_like(b, x, 1));
    Real normal = real_select(b, is_small, real_mul(b, x, real_like(b, x, 0x1p64)), x);
    IrValue word = x.high ? normal.high : ir_raw_bits(b, normal.low);
    IrValue shift = ir_int(b, field.shift), ones = ir_int(b, 2 * field.bias + 1);
    IrValue biased = ir_and(b, ir_shr(b, word, shift), ones);
    IrValue is_ordinary = ir_logical_and(b, ir_ne(b, biased, ir_int(b, 0)), ir_ne(b, biased, ones));

    IrValue excess = ir_sub(b, biased, ir_int(b, field.bias - 1));
    IrValue lift = ir_and(b, ir_mask(b, is_small.low), ir_int(b, LIFT));
    *exponent = ir_and(b, ir_sub(b, excess, lift), ir_mask(b, is_ordinary));
    word = ir_sub(b, word, ir_shl(b, excess, shift));
    Real significand = x.high ? (Real){normal.low, word} : real_of_word(ir_as_float(b, word));
    return real_select(b, real_of_word(is_ordinary), significand, x);
}

static void emit_frexp(IrBuilder *b, const BuiltinCall *call)
{
    for (unsigned i = 0; i < builtin_width(call, 0); i++)
        real_write(call->result, i, split_exponent(b, builtin_component(call, 0, i), &call->arguments[1][i]));
}

/* Three normal powers of two span all the numbers. The largest step comes last, so only it can round. A
 * denormal result becomes a zero of its sign, as those of exp2 do. */
static Real scale_exponent(IrBuilder *b, Real x, Real exponent)
{
    ExponentField field = exponent_field(x);
    IrValue steps[3], rest = exponent.low;
    for (size_t i = 0; i < COUNT(steps); i++) {
        steps[i] = int_clamp(b, rest, ir_int(b, 1 - field.bias), ir_int(b, field.bias));
        rest = ir_sub(b, rest, steps[i]);
    }
    for (size_t i = COUNT(steps); i-- > 0;) {
        IrValue word = ir_shl(b, ir_add(b, steps[i], ir_int(b, field.bias)), ir_int(b, field.shift));
        x = real_mul(b, x, x.high ? (Real){ir_int(b, 0), word} : real_of_word(ir_as_float(b, word)));
    }
    Real is_denormal = real_lt(b, real_abs(b, x), real_like(b, x, x.high ? DBL_MIN : FLT_MIN));
    return real_select(b, is_denormal, real_mul(b, x, real_like(b, x, 0)), x);
}

static IrValue bools_equal(IrBuilder *b, IrValue x, IrValue y)
{
    return ir_logical_not(b, ir_logical_xor(b, x, y));
}

/* Emits a "less" function of the row with its operands exchanged. */
static void emit_exchanged(IrBuilder *b, const BuiltinCall *call)
{
    const BuiltinFunction *row = call->overload->function;
    for (unsigned i = 0; i < builtin_width(call, 0); i++) {
        Real x = builtin_component(call, 0, i), y = builtin_component(call, 1, i);
        call->result[i] = row->binary ? row->binary(b, y.low, x.low) : row->real_binary(b, y, x).low;
    }
}

/* Joins all the components with the row's binary function. */
static void emit_reduction(IrBuilder *b, const BuiltinCall *call)
{
    IrValue result = call->arguments[0][0];
    for (unsigned i = 1; i < builtin_width(call, 0); i++)
        result = call->overload->function->binary(b, result, call->arguments[0][i]);
    call->result[0] = result;
}

/* clang-format off */
#define BIT_ENCODING .availability = {330, EXTENSION(ARB_shader_bit_encoding) | EXTENSION(ARB_gpu_shader5), ES(300)}
#define INTEGER_MIX \
    .availability = {450, EXTENSION(EXT_shader_integer_mix) | EXTENSION(ARB_ES3_1_compatibility), ES(310, ES_EXTENSION(EXT_shader_integer_mix))}
#define COMPARISON(name, ...) {name, "B:TT", __VA_ARGS__, .shapes = SHAPES_VECTOR}
#define COMPARISONS(base, member, since, less, less_or_equal, equal, not_equal) \
    COMPARISON("lessThan", base, .member = (less), since), \
    COMPARISON("lessThanEqual", base, .member = (less_or_equal), since), \
    COMPARISON("greaterThan", base, .member = (less), since, .emit = emit_exchanged), \
    COMPARISON("greaterThanEqual", base, .member = (less_or_equal), since, .emit = emit_exchanged), \
    COMPARISON("equal", base, .member = (equal), since), \
    COMPARISON("notEqual", base, .member = (not_equal), since)

const BuiltinFunction builtin_component_functions[] = {
    {"radians",         "T:T",   TYPE_FLOAT, .unary = radians},
    {"degrees",         "T:T",   TYPE_FLOAT, .unary = degrees},
    {"sin",             "T:T",   TYPE_FLOAT, .unary = ir_sin},
    {"cos",             "T:T",   TYPE_FLOAT, .unary = ir_cos},
    {"tan",             "T:T",   TYPE_FLOAT, .unary = ir_tan},
    {"asin",            "T:T",   TYPE_FLOAT, .unary = ir_asin},
    {"acos",            "T:T",   TYPE_FLOAT, .unary = ir_acos},
    {"atan",            "T:T",   TYPE_FLOAT, .unary = ir_atan},
    {"atan",            "T:TT",  TYPE_FLOAT, .binary = ir_atan2},
    {"sinh",            "T:T",   TYPE_FLOAT, .unary = ir_sinh, SINCE_130},
    {"cosh",            "T:T",   TYPE_FLOAT, .unary = ir_cosh, SINCE_130},
    {"tanh",            "T:T",   TYPE_FLOAT, .unary = ir_tanh, SINCE_130},
    {"asinh",           "T:T",   TYPE_FLOAT, .unary = ir_asinh, SINCE_130},
    {"acosh",           "T:T",   TYPE_FLOAT, .unary = ir_acosh, SINCE_130},
    {"atanh",           "T:T",   TYPE_FLOAT, .unary = ir_atanh, SINCE_130},

    {"pow",             "T:TT",  TYPE_FLOAT, .binary = ir_pow},
    {"exp",             "T:T",   TYPE_FLOAT, .unary = ir_exp},
    {"log",             "T:T",   TYPE_FLOAT, .unary = ir_log},
    {"exp2",            "T:T",   TYPE_FLOAT, .unary = ir_exp2},
    {"log2",            "T:T",   TYPE_FLOAT, .unary = ir_log2},
    {"sqrt",            "T:T",   REALS,      .real_unary = real_sqrt},
    {"inversesqrt",     "T:T",   REALS,      .real_unary = inverse_square_root},

    {"abs",             "T:T",   REALS,      .real_unary = real_abs},
    {"abs",             "T:T",   TYPE_INT,   .unary = ir_iabs, SINCE_130},
    {"sign",            "T:T",   REALS,      .real_unary = sign},
    {"sign",            "T:T",   TYPE_INT,   .unary = int_sign, SINCE_130},
    {"floor",           "T:T",   REALS,      .real_unary = real_floor},
    {"trunc",           "T:T",   REALS,      .real_unary = real_trunc, SINCE_130},
    {"round",           "T:T",   REALS,      .real_unary = real_round, SINCE_130},
    {"roundEven",       "T:T",   REALS,      .real_unary = real_round, SINCE_130},
    {"ceil",            "T:T",   REALS,      .real_unary = real_ceil},
    {"fract",           "T:T",   REALS,      .real_unary = fraction},
    {"mod",             "T:TS",  REALS,      .real_binary = modulus},
    {"modf",            "T:TO",  REALS,      .emit = emit_modf, SINCE_130},
    {"min",             "T:TS",  REALS,      .real_binary = minimum},
    {"min",             "T:TS",  TYPE_INT,   .binary = ir_imin, SINCE_130},
    {"min",             "T:TS",  TYPE_UINT,  .binary = ir_umin, SINCE_130},
    {"max",             "T:TS",  REALS,      .real_binary = maximum},
    {"max",             "T:TS",  TYPE_INT,   .binary = ir_imax, SINCE_130},
    {"max",             "T:TS",  TYPE_UINT,  .binary = ir_umax, SINCE_130},
    {"clamp",           "T:TSS", REALS,      .real_ternary = clamp},
    {"clamp",           "T:TSS", TYPE_INT,   .ternary = int_clamp, SINCE_130},
    {"clamp",           "T:TSS", TYPE_UINT,  .ternary = uint_clamp, SINCE_130},
    {"mix",             "T:TTS", REALS,      .real_ternary = blend},
    {"mix",             "T:TTB", REALS,      .real_ternary = choose, SINCE_130},
    {"mix",             "T:TTB", TYPE_INT,   .real_ternary = choose, INTEGER_MIX},
    {"mix",             "T:TTB", TYPE_UINT,  .real_ternary = choose, INTEGER_MIX},
    {"mix",             "T:TTB", TYPE_BOOL,  .real_ternary = choose, INTEGER_MIX},
    {"step",            "T:ST",  REALS,      .real_binary = step},
    {"smoothstep",      "T:SST", REALS,      .real_ternary = smooth_step},
    {"isnan",           "B:T",   REALS,      .real_unary = is_nan, SINCE_130},
    {"isinf",           "B:T",   REALS,      .real_unary = is_infinite, SINCE_130},
    {"floatBitsToInt",  "I:T",   TYPE_FLOAT, .unary = ir_as_int, BIT_ENCODING},
    {"floatBitsToUint", "U:T",   TYPE_FLOAT, .unary = ir_as_int, BIT_ENCODING},
    {"intBitsToFloat",  "F:T",   TYPE_INT,   .unary = ir_as_float, BIT_ENCODING},
    {"uintBitsToFloat", "F:T",   TYPE_UINT,  .unary = ir_as_float, BIT_ENCODING},
    {"fma",             "T:TTT", REALS,      .real_ternary = real_fma, GPU_SHADER5(ES_SHADER5)},
    {"frexp",           "T:TE",  REALS,      .emit = emit_frexp, GPU_SHADER5(ES(310))},
    {"ldexp",           "T:TI",  REALS,      .real_binary = scale_exponent, GPU_SHADER5(ES(310))},

    COMPARISONS(REALS,     real_binary, SINCE(0),  real_lt, real_le, real_eq, real_ne),
    COMPARISONS(TYPE_INT,  binary,      SINCE(0),  ir_ilt,  ir_ile,  ir_eq,   ir_ne),
    COMPARISONS(TYPE_UINT, binary,      SINCE_130, ir_ult,  ir_ule,  ir_eq,   ir_ne),
    COMPARISON("equal",    TYPE_BOOL, .binary = bools_equal),
    COMPARISON("notEqual", TYPE_BOOL, .binary = ir_logical_xor),
    {"any", "t:T", TYPE_BOOL, .binary = ir_logical_or, .emit = emit_reduction, .shapes = SHAPES_VECTOR},
    {"all", "t:T", TYPE_BOOL, .binary = ir_logical_and, .emit = emit_reduction, .shapes = SHAPES_VECTOR},
    {"not", "T:T", TYPE_BOOL, .unary = ir_logical_not, .shapes = SHAPES_VECTOR},
    {0},
};
/* clang-format on */
