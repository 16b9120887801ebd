#include "ir/evaluate.h"

#include <math.h>

#define SIGN UINT32_C(0x80000000)

static uint32_t convert_or_minimum(float whole)
{
    return whole >= -0x1p31F && whole < 0x1p31F ? (uint32_t)(int32_t)whole : SIGN;
}

static uint32_t saturate_to_int(float x)
{
    if (isnan(x))
        return 0;
    return x >= 0x1p31F ? INT32_MAX : convert_or_minimum(x);
}

static uint32_t saturate_to_uint(float x)
{
    if (x >= 0x1p32F)
        return UINT32_MAX;
    return x > 0 ? (uint32_t)x : 0;
}

static uint32_t half_to_float(uint32_t half)
{
    uint32_t sign = (half & 0x8000) << 16, magnitude = (half & 0x7fff) << 13;
    if ((half & 0x7c00) == 0x7c00)
        return sign | magnitude | 0x7f800000;
    return sign | float_bits(bits_float(magnitude) * 0x1p112F);
}

static uint32_t float_to_half(uint32_t bits)
{
    if (ir_is_nan(bits))
        return 0x7e00;
    uint32_t sign = bits >> 16 & 0x8000, magnitude = bits & ~SIGN;
    if (bits_float(magnitude) >= 0x1p16F)
        return sign | 0x7c00;
    /* Adding a half rounds to a multiple of 2^-24, the step between denormal halves. */
    if (bits_float(magnitude) < 0x1p-14F)
        return sign | (float_bits(bits_float(magnitude) + 0.5F) - float_bits(0.5F));
    return sign | (magnitude - (112 << 23) + 0xfff + (magnitude >> 13 & 1)) >> 13;
}

static uint32_t divide_signed(uint32_t x, uint32_t y)
{
    return y ? (uint32_t)((int64_t)(int32_t)x / (int32_t)y) : UINT32_MAX;
}

static uint32_t dot_bytes(uint32_t x, uint32_t y)
{
    int sum = (uint8_t)x * (int8_t)y + (uint8_t)(x >> 8) * (int8_t)(y >> 8);
    return (uint32_t)CLAMP(sum, INT16_MIN, INT16_MAX);
}

static uint32_t on_half(IrOperation operation, uint32_t x, uint32_t y)
{
    switch (operation) {
    case IR_ADD16:
        return x + y;
    case IR_SUB16:
        return x - y;
    case IR_MUL16:
        return x * y;
    case IR_UMUL_HIGH16:
        return x * y >> 16;
    case IR_MUL_ROUND16:
        return (uint32_t)(((int16_t)x * (int16_t)y + 0x4000) >> 15);
    case IR_IMIN16:
        return (int16_t)y < (int16_t)x ? y : x;
    case IR_IMAX16:
        return (int16_t)x < (int16_t)y ? y : x;
    default:
        return dot_bytes(x, y);
    }
}

static inline uint32_t on_halves(IrOperation operation, uint32_t x, uint32_t y)
{
    return (on_half(operation, x & 0xffff, y & 0xffff) & 0xffff) | on_half(operation, x >> 16, y >> 16) << 16;
}

static uint32_t dot_halves(uint32_t x, uint32_t y)
{
    return (uint32_t)((int16_t)x * (int16_t)y) + (uint32_t)((int16_t)(x >> 16) * (int16_t)(y >> 16));
}

static uint32_t add_bytes(uint32_t x, uint32_t y, int sign)
{
    uint32_t result = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        int sum = (uint8_t)(x >> shift) + sign * (uint8_t)(y >> shift);
        result |= (uint32_t)CLAMP(sum, 0, UINT8_MAX) << shift;
    }
    return result;
}

static uint32_t shuffle_bytes(uint32_t x, uint32_t picks)
{
    uint32_t result = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        if (!(picks >> shift & 0x80))
            result |= (x >> (picks >> shift & 3) * 8 & 0xff) << shift;
    }
    return result;
}

/* Lane i of each operand: its bits, as a signed int, and as a float. */
#define X (xs[i])
#define Y (ys[i])
#define SX ((int32_t)xs[i])
#define SY ((int32_t)ys[i])
#define FX bits_float(xs[i])
#define FY bits_float(ys[i])
#define FZ bits_float(zs[i])

#define BITS(NAME, expression) \
    case IR_##NAME: \
        for (unsigned i = 0; i < count; i++) \
            result[i] = (expression); \
        break;
#define FLOAT(NAME, expression) BITS(NAME, float_bits(expression))
#define HALVES(NAME) BITS(NAME, on_halves(IR_##NAME, X, Y))

void ir_evaluate(IrOperation operation, unsigned count, uint32_t *restrict result, const uint32_t *xs,
                 const uint32_t *ys, const uint32_t *zs)
{
    switch (operation) {
        BITS(FNEG, X ^ SIGN)
        BITS(FABS, X & ~SIGN)
        FLOAT(FSQRT, sqrtf(FX))
        FLOAT(FLOOR, floorf(FX))
        FLOAT(CEIL, ceilf(FX))
        FLOAT(TRUNC, truncf(FX))
        FLOAT(ROUND, rintf(FX))
        FLOAT(INT_TO_FLOAT, (float)SX)
        FLOAT(UINT_TO_FLOAT, (float)X)
        BITS(FLOAT_TO_INT, saturate_to_int(FX))
        BITS(FLOAT_TO_UINT, saturate_to_uint(FX))
        BITS(TRUNC_TO_INT, convert_or_minimum(FX))
        BITS(ROUND_TO_INT, convert_or_minimum(rintf(FX)))
        BITS(HALF_TO_FLOAT, half_to_float(X))
        BITS(FLOAT_TO_HALF, float_to_half(X))
        BITS(AS_FLOAT, X)
        BITS(AS_INT, ir_is_nan(X) ? IR_CANONICAL_NAN : X)
        BITS(RAW_BITS, X)
        BITS(IABS, SX < 0 ? -X : X)
        BITS(FIND_LOW_BIT, X ? (uint32_t)__builtin_ctz(X) : 32)
        BITS(COUNT_BITS, (uint32_t)__builtin_popcount(X))
        BITS(MASK, -X)
        BITS(LOGICAL_NOT, X ^ 1)
        FLOAT(FADD, FX + FY)
        FLOAT(FSUB, FX - FY)
        FLOAT(FMUL, FX * FY)
        FLOAT(FDIV, FX / FY)
        BITS(FMIN, FY < FX ? Y : X)
        BITS(FMAX, FX < FY ? Y : X)
        BITS(FEQ, FX == FY)
        BITS(FNE, FX != FY)
        BITS(FLT, FX < FY)
        BITS(FLE, FX <= FY)
        BITS(ADD, X + Y)
        BITS(SUB, X - Y)
        BITS(MUL, X * Y)
        BITS(UMUL_HIGH, (uint32_t)((uint64_t)X * Y >> 32))
        BITS(IDIV, divide_signed(X, Y))
        BITS(UDIV, Y ? X / Y : UINT32_MAX)
        BITS(IMIN, SY < SX ? Y : X)
        BITS(IMAX, SX < SY ? Y : X)
        BITS(UMIN, MIN(X, Y))
        BITS(UMAX, MAX(X, Y))
        BITS(AND, X & Y)
        BITS(AND_NOT, X & ~Y)
        BITS(OR, X | Y)
        BITS(XOR, X ^ Y)
        BITS(SHL, X << Y % 32)
        BITS(SHR, X >> Y % 32)
        BITS(SAR, (uint32_t)(SX >> Y % 32))
        BITS(EQ, X == Y)
        BITS(NE, X != Y)
        BITS(ILT, SX < SY)
        BITS(ILE, SX <= SY)
        BITS(ULT, X < Y)
        BITS(ULE, X <= Y)
        BITS(LOGICAL_AND, X & Y)
        BITS(LOGICAL_OR, X | Y)
        BITS(LOGICAL_XOR, X ^ Y)
        HALVES(ADD16)
        HALVES(SUB16)
        HALVES(MUL16)
        HALVES(UMUL_HIGH16)
        HALVES(MUL_ROUND16)
        HALVES(IMIN16)
        HALVES(IMAX16)
        BITS(SHL16, (X & (0xffffU >> Y % 16) * 0x10001) << Y % 16)
        BITS(SHR16, X >> Y % 16 & (0xffffU >> Y % 16) * 0x10001)
        BITS(DOT16, dot_halves(X, Y))
        HALVES(DOT8)
        BITS(ADD_SATURATE8, add_bytes(X, Y, 1))
        BITS(SUB_SATURATE8, add_bytes(X, Y, -1))
        BITS(SHUFFLE8, shuffle_bytes(X, Y))
        FLOAT(FMA, fmaf(FX, FY, FZ))
    case IR_OFFSET:
    case IR_OPERATION_COUNT:
        break;
    }
}

/* ---- Doubles ---- */

static double compute_double(IrDoubleOperation operation, const uint32_t *words, double x, double y, double z)
{
    switch (operation) {
    case IR_DSQRT:
        return sqrt(x);
    case IR_DFLOOR:
        return floor(x);
    case IR_DCEIL:
        return ceil(x);
    case IR_DTRUNC:
        return trunc(x);
    case IR_DROUND:
        return rint(x);
    case IR_DADD:
        return x + y;
    case IR_DSUB:
        return x - y;
    case IR_DMUL:
        return x * y;
    case IR_DDIV:
        return x / y;
    case IR_DMIN:
        return MIN(x, y);
    case IR_DMAX:
        return MAX(x, y);
    case IR_FLOAT_TO_DOUBLE:
        return bits_float(words[0]);
    case IR_INT_TO_DOUBLE:
        return (int32_t)words[0];
    default:
        return fma(x, y, z);
    }
}

uint64_t ir_evaluate_double(IrDoubleOperation operation, const uint32_t words[6])
{
    double operands[3];
    memcpy(operands, words, sizeof operands);
    double x = operands[0], y = operands[1];
    switch (operation) {
    case IR_DEQ:
        return x == y;
    case IR_DNE:
        return x != y;
    case IR_DLT:
        return x < y;
    case IR_DLE:
        return x <= y;
    case IR_DOUBLE_TO_FLOAT:
        return isnan(x) ? IR_CANONICAL_NAN : float_bits((float)x);
    case IR_DOUBLE_TRUNC_TO_INT:
        return x > -0x1p31 && x < 0x1p31 ? (uint32_t)(int32_t)x : SIGN;
    default:
        break;
    }
    double result = compute_double(operation, words, x, y, operands[2]);
    uint64_t bits;
    memcpy(&bits, &result, sizeof bits);
    return isnan(result) ? UINT64_C(0x7ff8000000000000) : bits;
}
