/* Each function reduces its argument to a short interval, and evaluates a minimax polynomial there. None
 * branches. A table's comment gives the function that it fits and the error of the fit; coefficients run
 * from the constant term up.
 *
 * ir_fmin and ir_fmax return their first operand when either is NaN, so a limit that comes second lets NaN
 * through.
 */
#include "ir/maths.h"

#include <float.h>
#include <math.h>

#define POLYNOMIAL(b, x, coefficients) polynomial(b, x, coefficients, COUNT(coefficients))

enum { MANTISSA_BITS = 23, EXPONENT_BIAS = 127 };

/* Adding this leaves a number's nearest integer in the low bits of the sum. */
static const float integer_shifter = 0x1.8p23F;

static IrValue polynomial(IrBuilder *b, IrValue x, const float *coefficients, size_t count)
{
    IrValue sum = ir_float(b, coefficients[count - 1]);
    for (size_t i = count - 1; i-- > 0;)
        sum = ir_fma(b, sum, x, ir_float(b, coefficients[i]));
    return sum;
}

static IrValue times(IrBuilder *b, IrValue x, double factor)
{
    return ir_fmul(b, x, ir_float(b, (float)factor));
}

static IrValue plus(IrBuilder *b, IrValue x, double term)
{
    return ir_fadd(b, x, ir_float(b, (float)term));
}

static IrValue subtract_from(IrBuilder *b, double minuend, IrValue x)
{
    return ir_fsub(b, ir_float(b, (float)minuend), x);
}

static IrValue is_below(IrBuilder *b, IrValue x, float limit)
{
    return ir_flt(b, x, ir_float(b, limit));
}

static IrValue limit_to(IrBuilder *b, IrValue x, float low, float high)
{
    return ir_fmin(b, ir_fmax(b, x, ir_float(b, low)), ir_float(b, high));
}

static IrValue with_sign_of(IrBuilder *b, IrValue magnitude, IrValue x)
{
    return ir_select(b, is_below(b, x, 0), ir_fneg(b, magnitude), magnitude);
}

/* Completes an odd function of slope 1 from its value at |x|. Near zero, where that value has lost its
 * digits to cancellation, x itself is closer. */
static IrValue odd_function(IrBuilder *b, IrValue x, IrValue magnitude)
{
    return ir_select(b, is_below(b, ir_fabs(b, x), 0x1p-7F), x, with_sign_of(b, magnitude, x));
}

/* ---- Powers and logarithms ---- */

IrValue ir_exp2(IrBuilder *b, IrValue x)
{
    /* 2^f on [0, 1], exact at both ends; relative error 9e-8. */
    static const float fit[] = {1, 0.693151712F, 0.240159273F, 0.0558186769F, 0.00899099465F, 0.00187931873F};

    /* At these limits the scale's exponent field is that of zero and of infinity. */
    x = limit_to(b, x, -EXPONENT_BIAS, EXPONENT_BIAS + 1);
    IrValue whole = ir_floor(b, x);
    IrValue exponent = ir_raw_bits(b, plus(b, whole, integer_shifter + EXPONENT_BIAS));
    IrValue scale = ir_as_float(b, ir_shl(b, exponent, ir_int(b, MANTISSA_BITS)));
    return ir_fmul(b, POLYNOMIAL(b, ir_fsub(b, x, whole), fit), scale);
}

/* Gives `at_zero` for all that is below the normal numbers. */
static IrValue logarithm(IrBuilder *b, IrValue x, float at_zero)
{
    /* log2(1 + t) / t for 1 + t within a factor of sqrt(2) of 1; error 2.5e-7. */
    static const float fit[] = {1.4426949F,  -0.721352458F, 0.480931163F, -0.360263467F,
                                0.28686887F, -0.2483228F,   0.235709623F, -0.14973326F};

    IrValue bits = ir_raw_bits(b, x), shift = ir_int(b, MANTISSA_BITS);
    IrValue exponent = ir_sar(b, ir_sub(b, bits, ir_int(b, float_bits((float)M_SQRT1_2))), shift);
    IrValue t = plus(b, ir_as_float(b, ir_sub(b, bits, ir_shl(b, exponent, shift))), -1);
    IrValue result = ir_fma(b, POLYNOMIAL(b, t, fit), t, ir_int_to_float(b, exponent));

    /* This is below every logarithm, unless x is infinite or NaN. */
    IrValue not_finite = ir_fma(b, x, ir_float(b, FLT_MIN), ir_float(b, -256));
    return ir_select(b, is_below(b, x, FLT_MIN), ir_float(b, at_zero), ir_fmax(b, not_finite, result));
}

IrValue ir_log2(IrBuilder *b, IrValue x)
{
    return ir_select(b, is_below(b, x, 0), ir_float(b, NAN), logarithm(b, x, -INFINITY));
}

IrValue ir_exp(IrBuilder *b, IrValue x)
{
    return ir_exp2(b, times(b, x, M_LOG2E));
}

IrValue ir_log(IrBuilder *b, IrValue x)
{
    return times(b, ir_log2(b, x), M_LN2);
}

/* x to the power of halves / 2, by squaring. */
static IrValue multiply_out(IrBuilder *b, IrValue x, unsigned halves)
{
    /* A high power of an ordinary number is often denormal, which is slow. */
    if (halves > 16) {
        IrValue least = ir_exp2(b, ir_float(b, -2.0F * (EXPONENT_BIAS - 1) / (float)halves));
        x = ir_select(b, ir_flt(b, x, least), ir_float(b, 0), x);
    }
    IrValue product = halves & 1 ? ir_fsqrt(b, ir_fmax(b, x, ir_float(b, 0))) : 0;
    for (unsigned rest = halves / 2; rest; rest /= 2, x = ir_fmul(b, x, x))
        if (rest & 1)
            product = product ? ir_fmul(b, product, x) : x;
    return product ? product : ir_float(b, 1);
}

IrValue ir_pow(IrBuilder *b, IrValue x, IrValue y)
{
    uint32_t bits;
    if (ir_is_constant(b, y, &bits)) {
        float halves = fabsf(2 * bits_float(bits));
        if (halves <= 256 && halves == floorf(halves)) {
            IrValue power = multiply_out(b, x, (unsigned)halves);
            return bits_float(bits) < 0 ? ir_reciprocal(b, power) : power;
        }
    }
    /* A finite logarithm of zero makes pow(0, 0) 1, where NaN would spread through a lighting sum. */
    IrValue power = ir_exp2(b, ir_fmul(b, logarithm(b, x, -FLT_MAX), y));
    return ir_select(b, ir_feq(b, y, ir_float(b, 1)), x, power);
}

/* ---- Circular functions ---- */

/* An angle less a whole number of half turns. The sine and the cosine of one angle share it. */
typedef struct ReducedAngle {
    IrValue angle; /* within a quarter turn of zero */
    IrValue square;
    IrValue sign_bit; /* set for an odd number of half turns */
} ReducedAngle;

static ReducedAngle reduce_angle(IrBuilder *b, IrValue x)
{
    const float pi_high = (float)M_PI, pi_low = (float)(M_PI - pi_high);
    IrValue shifted = ir_fma(b, x, ir_float(b, (float)M_1_PI), ir_float(b, integer_shifter));
    IrValue turns = plus(b, shifted, -integer_shifter);
    IrValue angle = ir_fma(b, turns, ir_float(b, -pi_low), ir_fma(b, turns, ir_float(b, -pi_high), x));
    return (ReducedAngle){angle, ir_fmul(b, angle, angle), ir_shl(b, ir_raw_bits(b, shifted), ir_int(b, 31))};
}

/* The reduction fails beyond ten million radians, where floats are a radian apart; hence the limits. */
static IrValue restore_half_turns(IrBuilder *b, ReducedAngle reduced, IrValue value)
{
    return limit_to(b, ir_as_float(b, ir_xor(b, ir_raw_bits(b, value), reduced.sign_bit)), -1, 1);
}

IrValue ir_sin(IrBuilder *b, IrValue x)
{
    /* sin(x) / x in x^2; relative error 6e-9. */
    static const float fit[] = {1, -0.166666597F, 0.00833306648F, -0.000198096022F, 2.60578076e-06F};
    ReducedAngle reduced = reduce_angle(b, x);
    return restore_half_turns(b, reduced, ir_fmul(b, POLYNOMIAL(b, reduced.square, fit), reduced.angle));
}

IrValue ir_cos(IrBuilder *b, IrValue x)
{
    /* cos(x) in x^2; error 5e-8. */
    static const float fit[] = {1, -0.499999315F, 0.0416639894F, -0.00138559274F, 2.31943868e-05F};
    ReducedAngle reduced = reduce_angle(b, x);
    return restore_half_turns(b, reduced, POLYNOMIAL(b, reduced.square, fit));
}

IrValue ir_tan(IrBuilder *b, IrValue x)
{
    return ir_fdiv(b, ir_sin(b, x), ir_cos(b, x));
}

static IrValue acos_of_magnitude(IrBuilder *b, IrValue x)
{
    /* acos(x) / sqrt(1 - x) on [0, 1]; relative error 2e-6. */
    static const float fit[] = {(float)M_PI_2, -0.214599833F,  0.08892297F,   -0.0494913347F,
                                0.0281832945F, -0.0122532398F, 0.00265565352F};
    IrValue magnitude = ir_fabs(b, x);
    return ir_fmul(b, POLYNOMIAL(b, magnitude, fit), ir_fsqrt(b, subtract_from(b, 1, magnitude)));
}

IrValue ir_asin(IrBuilder *b, IrValue x)
{
    return odd_function(b, x, subtract_from(b, M_PI_2, acos_of_magnitude(b, x)));
}

IrValue ir_acos(IrBuilder *b, IrValue x)
{
    IrValue angle = acos_of_magnitude(b, x);
    return ir_select(b, is_below(b, x, 0), subtract_from(b, M_PI, angle), angle);
}

/* The angle of (x, y), neither of them negative. The guard is for two zeros and for two infinities. */
static IrValue first_quadrant_angle(IrBuilder *b, IrValue y, IrValue x, bool guards_ratio)
{
    /* atan(x) / x in x^2 on [0, 1]; relative error 7e-7. */
    static const float fit[] = {
        1, -0.333284914F, 0.198978737F, -0.135445774F, 0.0848410577F, -0.037796732F, 0.00810637232F};
    IrValue smaller = ir_fmin(b, y, x), larger = ir_fmax(b, x, y), ratio;
    if (guards_ratio) {
        ratio = ir_fdiv(b, smaller, ir_fmax(b, larger, ir_float(b, FLT_TRUE_MIN)));
        ratio = ir_select(b, ir_feq(b, smaller, ir_float(b, INFINITY)), ir_float(b, 1), ratio);
    } else {
        ratio = ir_fdiv(b, smaller, larger);
    }
    IrValue angle = ir_fmul(b, POLYNOMIAL(b, ir_fmul(b, ratio, ratio), fit), ratio);
    return ir_select(b, ir_flt(b, x, y), subtract_from(b, M_PI_2, angle), angle);
}

IrValue ir_atan(IrBuilder *b, IrValue x)
{
    return with_sign_of(b, first_quadrant_angle(b, ir_fabs(b, x), ir_float(b, 1), false), x);
}

IrValue ir_atan2(IrBuilder *b, IrValue y, IrValue x)
{
    IrValue angle = first_quadrant_angle(b, ir_fabs(b, y), ir_fabs(b, x), true);
    return with_sign_of(b, ir_select(b, is_below(b, x, 0), subtract_from(b, M_PI, angle), angle), y);
}

/* ---- Hyperbolic functions ---- */

/* (e^|x| + sign e^-|x|) / 2. Halving first keeps it finite for as long as the result is. */
static IrValue exponential_mean(IrBuilder *b, IrValue x, float sign)
{
    IrValue half = ir_exp2(b, ir_fma(b, ir_fabs(b, x), ir_float(b, (float)M_LOG2E), ir_float(b, -1)));
    return ir_fadd(b, half, ir_fdiv(b, ir_float(b, sign / 4), half));
}

IrValue ir_sinh(IrBuilder *b, IrValue x)
{
    return odd_function(b, x, exponential_mean(b, x, -1));
}

IrValue ir_cosh(IrBuilder *b, IrValue x)
{
    return exponential_mean(b, x, 1);
}

IrValue ir_tanh(IrBuilder *b, IrValue x)
{
    IrValue decay = ir_exp2(b, times(b, ir_fabs(b, x), -2 * M_LOG2E));
    return odd_function(b, x, ir_fdiv(b, subtract_from(b, 1, decay), plus(b, decay, 1)));
}

/* log(x + sqrt(x^2 + term)). The bound on the root takes over where the square overflows. */
static IrValue area(IrBuilder *b, IrValue x, float term)
{
    IrValue root = ir_fmin(b, ir_fsqrt(b, ir_fma(b, x, x, ir_float(b, term))), plus(b, x, 1));
    return ir_log(b, ir_fadd(b, x, root));
}

IrValue ir_asinh(IrBuilder *b, IrValue x)
{
    return odd_function(b, x, area(b, ir_fabs(b, x), 1));
}

IrValue ir_acosh(IrBuilder *b, IrValue x)
{
    return area(b, x, -1);
}

IrValue ir_atanh(IrBuilder *b, IrValue x)
{
    IrValue magnitude = ir_fabs(b, x);
    IrValue ratio = ir_fdiv(b, plus(b, magnitude, 1), subtract_from(b, 1, magnitude));
    return odd_function(b, x, times(b, ir_log2(b, ratio), M_LN2 / 2));
}
