/* The pure operations of the IR, each defined to the bit.
 *
 * A row is X(NAME, name, result type, operand types...), and gives IR_NAME and ir_name(b, operands...).
 * Floats round to nearest even and keep denormals. Integers wrap. Shift counts are taken modulo 32.
 */
#pragma once

/* clang-format off */
#define IR_UNARY_OPERATIONS(X) \
    X(FNEG, fneg, FLOAT, FLOAT) \
    X(FABS, fabs, FLOAT, FLOAT) \
    X(FSQRT, fsqrt, FLOAT, FLOAT) \
    X(FLOOR, floor, FLOAT, FLOAT) \
    X(CEIL, ceil, FLOAT, FLOAT) \
    X(TRUNC, trunc, FLOAT, FLOAT) \
    X(ROUND, round, FLOAT, FLOAT)                 /* ties to even */ \
    X(INT_TO_FLOAT, int_to_float, FLOAT, INT) \
    X(UINT_TO_FLOAT, uint_to_float, FLOAT, INT) \
    X(FLOAT_TO_INT, float_to_int, INT, FLOAT)     /* truncates and saturates; NaN gives 0 */ \
    X(FLOAT_TO_UINT, float_to_uint, INT, FLOAT)   /* likewise */ \
    X(TRUNC_TO_INT, trunc_to_int, INT, FLOAT)     /* quicker: NaN and all out of range give INT32_MIN */ \
    X(ROUND_TO_INT, round_to_int, INT, FLOAT)     /* the same, with ties to even */ \
    X(HALF_TO_FLOAT, half_to_float, FLOAT, INT)   /* from the low 16 bits */ \
    X(FLOAT_TO_HALF, float_to_half, INT, FLOAT)   /* ties to even; any NaN gives 0x7e00 */ \
    X(AS_FLOAT, as_float, FLOAT, INT) \
    X(AS_INT, as_int, INT, FLOAT)                 /* undoes AS_FLOAT; any other NaN gives 0x7fc00000 */ \
    X(RAW_BITS, raw_bits, INT, FLOAT)             /* free, for uses where a NaN's bits cannot show */ \
    X(IABS, iabs, INT, INT) \
    X(FIND_LOW_BIT, find_low_bit, INT, INT)       /* 32 for 0 */ \
    X(COUNT_BITS, count_bits, INT, INT) \
    X(MASK, mask, INT, BOOL)                      /* all ones or 0 */ \
    X(LOGICAL_NOT, logical_not, BOOL, BOOL)

#define IR_BINARY_OPERATIONS(X) \
    X(FADD, fadd, FLOAT, FLOAT, FLOAT) \
    X(FSUB, fsub, FLOAT, FLOAT, FLOAT) \
    X(FMUL, fmul, FLOAT, FLOAT, FLOAT) \
    X(FDIV, fdiv, FLOAT, FLOAT, FLOAT) \
    X(FMIN, fmin, FLOAT, FLOAT, FLOAT)            /* y < x ? y : x */ \
    X(FMAX, fmax, FLOAT, FLOAT, FLOAT)            /* x < y ? y : x, so fmax(0, NaN) is 0 */ \
    X(FEQ, feq, BOOL, FLOAT, FLOAT) \
    X(FNE, fne, BOOL, FLOAT, FLOAT)               /* the one comparison that is true of NaN */ \
    X(FLT, flt, BOOL, FLOAT, FLOAT) \
    X(FLE, fle, BOOL, FLOAT, FLOAT) \
    X(ADD, add, INT, INT, INT) \
    X(SUB, sub, INT, INT, INT) \
    X(MUL, mul, INT, INT, INT) \
    X(UMUL_HIGH, umul_high, INT, INT, INT)        /* x * y >> 32 */ \
    X(IDIV, idiv, INT, INT, INT)                  /* by 0 gives all ones; INT32_MIN by -1 wraps */ \
    X(UDIV, udiv, INT, INT, INT)                  /* by 0 gives all ones */ \
    X(IMIN, imin, INT, INT, INT) \
    X(IMAX, imax, INT, INT, INT) \
    X(UMIN, umin, INT, INT, INT) \
    X(UMAX, umax, INT, INT, INT) \
    X(AND, and, INT, INT, INT) \
    X(AND_NOT, and_not, INT, INT, INT)            /* x & ~y */ \
    X(OR, or, INT, INT, INT) \
    X(XOR, xor, INT, INT, INT) \
    X(SHL, shl, INT, INT, INT) \
    X(SHR, shr, INT, INT, INT) \
    X(SAR, sar, INT, INT, INT) \
    X(EQ, eq, BOOL, INT, INT) \
    X(NE, ne, BOOL, INT, INT) \
    X(ILT, ilt, BOOL, INT, INT) \
    X(ILE, ile, BOOL, INT, INT) \
    X(ULT, ult, BOOL, INT, INT) \
    X(ULE, ule, BOOL, INT, INT) \
    X(LOGICAL_AND, logical_and, BOOL, BOOL, BOOL) \
    X(LOGICAL_OR, logical_or, BOOL, BOOL, BOOL) \
    X(LOGICAL_XOR, logical_xor, BOOL, BOOL, BOOL) \
    /* On each 16-bit half of a word. The shifts take one constant count below 16. */ \
    X(ADD16, add16, INT, INT, INT) \
    X(SUB16, sub16, INT, INT, INT) \
    X(MUL16, mul16, INT, INT, INT) \
    X(UMUL_HIGH16, umul_high16, INT, INT, INT)    /* x * y >> 16 */ \
    X(MUL_ROUND16, mul_round16, INT, INT, INT)    /* signed, (x * y + 0x4000) >> 15, wrapping */ \
    X(IMIN16, imin16, INT, INT, INT) \
    X(IMAX16, imax16, INT, INT, INT) \
    X(SHL16, shl16, INT, INT, INT) \
    X(SHR16, shr16, INT, INT, INT) \
    X(DOT16, dot16, INT, INT, INT)                /* the sum of the signed halves' products, in 32 bits */ \
    X(DOT8, dot8, INT, INT, INT)                  /* unsigned bytes of x by signed bytes of y; saturates */ \
    /* On each byte of a word. */ \
    X(ADD_SATURATE8, add_saturate8, INT, INT, INT) \
    X(SUB_SATURATE8, sub_saturate8, INT, INT, INT) \
    X(SHUFFLE8, shuffle8, INT, INT, INT)          /* each byte of the constant y picks 0-3, or 0x80 for 0 */ \
    X(OFFSET, offset, POINTER, POINTER, INT)      /* adds a uniform, unsigned count of bytes */

#define IR_TERNARY_OPERATIONS(X) \
    X(FMA, fma, FLOAT, FLOAT, FLOAT, FLOAT)       /* x * y + z, rounded once */
/* clang-format on */
