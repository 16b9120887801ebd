/* The built-in functions that work on each component: angle, exponential, common and relational. */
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

static IrValue inverse_square_root(IrBuilder *b, IrValue x)
{
    return ir_reciprocal(b, ir_fsqrt(b, x));
}

static IrValue float_sign(IrBuilder *b, IrValue x)
{
    IrValue zero = ir_float(b, 0);
    IrValue unless_positive = ir_select(b, ir_flt(b, x, zero), ir_float(b, -1), zero);
    return ir_select(b, ir_flt(b, zero, x), ir_float(b, 1), unless_positive);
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

static IrValue fraction(IrBuilder *b, IrValue x)
{
    return ir_fsub(b, x, ir_floor(b, x));
}

/* Not fused: where the quotient rounds up to an integer, an exact product would leave a negative result. */
static IrValue modulus(IrBuilder *b, IrValue x, IrValue y)
{
    return ir_fsub(b, x, ir_fmul(b, y, ir_floor(b, ir_fdiv(b, x, y))));
}

static IrValue is_infinite(IrBuilder *b, IrValue x)
{
    return ir_feq(b, ir_fabs(b, x), ir_float(b, INFINITY));
}

static IrValue is_nan(IrBuilder *b, IrValue x)
{
    return ir_fne(b, x, x);
}

static void emit_modf(IrBuilder *b, const BuiltinCall *call)
{
    for (unsigned i = 0; i < builtin_width(call, 0); i++) {
        IrValue x = call->arguments[0][i], whole = ir_trunc(b, x);
        call->result[i] = ir_select(b, is_infinite(b, x), ir_float(b, 0), ir_fsub(b, x, whole));
        call->arguments[1][i] = whole;
    }
}

static bool is_constant_number(const IrBuilder *b, IrValue x)
{
    uint32_t bits;
    return ir_is_constant(b, x, &bits) && !isnan(bits_float(bits));
}

/* GLSL leaves open what min and max make of a NaN, but shaders count on getting the other operand, as on
 * GPUs. The IR's operations give their first, so a number has to go there: a constant, or else x once
 * `neutral` has replaced its NaN. */
static IrValue extreme(IrBuilder *b, IrOperation operation, float neutral, IrValue x, IrValue y)
{
    if (is_constant_number(b, y))
        return ir_operation(b, operation, y, x, 0);
    return ir_operation(b, operation, ir_operation(b, operation, ir_float(b, neutral), x, 0), y, 0);
}

static IrValue float_minimum(IrBuilder *b, IrValue x, IrValue y)
{
    return extreme(b, IR_FMIN, INFINITY, x, y);
}

static IrValue float_maximum(IrBuilder *b, IrValue x, IrValue y)
{
    return extreme(b, IR_FMAX, -INFINITY, x, y);
}

/* Exact at both ends, which x + (y - x) * a is not. */
static IrValue blend(IrBuilder *b, IrValue x, IrValue y, IrValue a)
{
    return ir_fma(b, y, a, ir_fma(b, ir_fneg(b, a), x, x));
}

static IrValue choose(IrBuilder *b, IrValue x, IrValue y, IrValue takes_y)
{
    return ir_select(b, takes_y, y, x);
}

static IrValue step(IrBuilder *b, IrValue edge, IrValue x)
{
    return ir_select(b, ir_flt(b, x, edge), ir_float(b, 0), ir_float(b, 1));
}

/* The edges seldom vary, and their reciprocal is then worked out once. */
static IrValue smooth_step(IrBuilder *b, IrValue low, IrValue high, IrValue x)
{
    IrValue t = ir_saturate(b, ir_fmul(b, ir_fsub(b, x, low), ir_reciprocal(b, ir_fsub(b, high, low))));
    return ir_fmul(b, ir_fmul(b, t, t), ir_fma(b, t, ir_float(b, -2), ir_float(b, 3)));
}

static IrValue bools_equal(IrBuilder *b, IrValue x, IrValue y)
{
    return ir_logical_not(b, ir_logical_xor(b, x, y));
}

/* Emits a "less" function of the row with its operands exchanged. */
static void emit_exchanged(IrBuilder *b, const BuiltinCall *call)
{
    for (unsigned i = 0; i < builtin_width(call, 0); i++)
        call->result[i] = call->overload->function->binary(b, call->arguments[1][i], call->arguments[0][i]);
}

/* Joins all the components with the row's binary function. */
static void emit_reduction(IrBuilder *b, const BuiltinCall *call)
{
    IrValue result = call->arguments[0][0];
    for (unsigned i = 1; i < builtin_width(call, 0); i++)
        result = call->overload->function->binary(b, result, call->arguments[0][i]);
    call->result[0] = result;
}

#define BIT_ENCODING .availability = {330, .extensions = EXTENSION(ARB_shader_bit_encoding)}
#define COMPARISON(name, BASE, function, ...) \
    { \
        name, "B:TT", TYPE_##BASE, .binary = (function), .shapes = SHAPES_VECTOR, __VA_ARGS__ \
    }
/* clang-format off */
#define COMPARISONS(BASE, version, less, less_or_equal, equal, not_equal) \
    COMPARISON("lessThan", BASE, less, SINCE(version)), \
    COMPARISON("lessThanEqual", BASE, less_or_equal, SINCE(version)), \
    COMPARISON("greaterThan", BASE, less, SINCE(version), .emit = emit_exchanged), \
    COMPARISON("greaterThanEqual", BASE, less_or_equal, SINCE(version), .emit = emit_exchanged), \
    COMPARISON("equal", BASE, equal, SINCE(version)), \
    COMPARISON("notEqual", BASE, not_equal, SINCE(version))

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
    {"sinh",            "T:T",   TYPE_FLOAT, .unary = ir_sinh, SINCE(130)},
    {"cosh",            "T:T",   TYPE_FLOAT, .unary = ir_cosh, SINCE(130)},
    {"tanh",            "T:T",   TYPE_FLOAT, .unary = ir_tanh, SINCE(130)},
    {"asinh",           "T:T",   TYPE_FLOAT, .unary = ir_asinh, SINCE(130)},
    {"acosh",           "T:T",   TYPE_FLOAT, .unary = ir_acosh, SINCE(130)},
    {"atanh",           "T:T",   TYPE_FLOAT, .unary = ir_atanh, SINCE(130)},

    {"pow",             "T:TT",  TYPE_FLOAT, .binary = ir_pow},
    {"exp",             "T:T",   TYPE_FLOAT, .unary = ir_exp},
    {"log",             "T:T",   TYPE_FLOAT, .unary = ir_log},
    {"exp2",            "T:T",   TYPE_FLOAT, .unary = ir_exp2},
    {"log2",            "T:T",   TYPE_FLOAT, .unary = ir_log2},
    {"sqrt",            "T:T",   TYPE_FLOAT, .unary = ir_fsqrt},
    {"inversesqrt",     "T:T",   TYPE_FLOAT, .unary = inverse_square_root},

    {"abs",             "T:T",   TYPE_FLOAT, .unary = ir_fabs},
    {"abs",             "T:T",   TYPE_INT,   .unary = ir_iabs, SINCE(130)},
    {"sign",            "T:T",   TYPE_FLOAT, .unary = float_sign},
    {"sign",            "T:T",   TYPE_INT,   .unary = int_sign, SINCE(130)},
    {"floor",           "T:T",   TYPE_FLOAT, .unary = ir_floor},
    {"trunc",           "T:T",   TYPE_FLOAT, .unary = ir_trunc, SINCE(130)},
    {"round",           "T:T",   TYPE_FLOAT, .unary = ir_round, SINCE(130)},
    {"roundEven",       "T:T",   TYPE_FLOAT, .unary = ir_round, SINCE(130)},
    {"ceil",            "T:T",   TYPE_FLOAT, .unary = ir_ceil},
    {"fract",           "T:T",   TYPE_FLOAT, .unary = fraction},
    {"mod",             "T:TS",  TYPE_FLOAT, .binary = modulus},
    {"modf",            "T:TO",  TYPE_FLOAT, .emit = emit_modf, SINCE(130), .is_never_constant = true},
    {"min",             "T:TS",  TYPE_FLOAT, .binary = float_minimum},
    {"min",             "T:TS",  TYPE_INT,   .binary = ir_imin, SINCE(130)},
    {"min",             "T:TS",  TYPE_UINT,  .binary = ir_umin, SINCE(130)},
    {"max",             "T:TS",  TYPE_FLOAT, .binary = float_maximum},
    {"max",             "T:TS",  TYPE_INT,   .binary = ir_imax, SINCE(130)},
    {"max",             "T:TS",  TYPE_UINT,  .binary = ir_umax, SINCE(130)},
    {"clamp",           "T:TSS", TYPE_FLOAT, .ternary = ir_clamp},
    {"clamp",           "T:TSS", TYPE_INT,   .ternary = int_clamp, SINCE(130)},
    {"clamp",           "T:TSS", TYPE_UINT,  .ternary = uint_clamp, SINCE(130)},
    {"mix",             "T:TTS", TYPE_FLOAT, .ternary = blend},
    {"mix",             "T:TTB", TYPE_FLOAT, .ternary = choose, SINCE(130)},
    {"step",            "T:ST",  TYPE_FLOAT, .binary = step},
    {"smoothstep",      "T:SST", TYPE_FLOAT, .ternary = smooth_step},
    {"isnan",           "B:T",   TYPE_FLOAT, .unary = is_nan, SINCE(130)},
    {"isinf",           "B:T",   TYPE_FLOAT, .unary = is_infinite, SINCE(130)},
    {"floatBitsToInt",  "I:T",   TYPE_FLOAT, .unary = ir_as_int, BIT_ENCODING},
    {"floatBitsToUint", "U:T",   TYPE_FLOAT, .unary = ir_as_int, BIT_ENCODING},
    {"intBitsToFloat",  "F:T",   TYPE_INT,   .unary = ir_as_float, BIT_ENCODING},
    {"uintBitsToFloat", "F:T",   TYPE_UINT,  .unary = ir_as_float, BIT_ENCODING},

    COMPARISONS(FLOAT, 110, ir_flt, ir_fle, ir_feq, ir_fne),
    COMPARISONS(INT,   110, ir_ilt, ir_ile, ir_eq,  ir_ne),
    COMPARISONS(UINT,  130, ir_ult, ir_ule, ir_eq,  ir_ne),
    COMPARISON("equal",    BOOL, bools_equal,    SINCE(110)),
    COMPARISON("notEqual", BOOL, ir_logical_xor, SINCE(110)),
    {"any", "t:T", TYPE_BOOL, .binary = ir_logical_or, .emit = emit_reduction, .shapes = SHAPES_VECTOR},
    {"all", "t:T", TYPE_BOOL, .binary = ir_logical_and, .emit = emit_reduction, .shapes = SHAPES_VECTOR},
    {"not", "T:T", TYPE_BOOL, .unary = ir_logical_not, .shapes = SHAPES_VECTOR},
    {0},
};
/* clang-format on */
