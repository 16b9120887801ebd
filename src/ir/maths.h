/* Functions of floats, built from the IR's exact operations so that they are the same on every machine.
 * A denormal result may be rounded to zero. */
#pragma once

#include "ir/builder.h"

/* Exact at the integers and the powers of two. The logarithms read a denormal as zero. */
IrValue ir_exp2(IrBuilder *b, IrValue x);
IrValue ir_log2(IrBuilder *b, IrValue x);
IrValue ir_exp(IrBuilder *b, IrValue x);
IrValue ir_log(IrBuilder *b, IrValue x);
/* pow(x, 0) is 1 and pow(x, 1) is x. Otherwise a negative x counts as zero, unless y is a small constant. */
IrValue ir_pow(IrBuilder *b, IrValue x, IrValue y);

/* Sine and cosine are within 3e-7 up to 10,000 radians, and within [-1, 1] for any finite angle. */
IrValue ir_sin(IrBuilder *b, IrValue x);
IrValue ir_cos(IrBuilder *b, IrValue x);
IrValue ir_tan(IrBuilder *b, IrValue x);
IrValue ir_asin(IrBuilder *b, IrValue x);
IrValue ir_acos(IrBuilder *b, IrValue x);
IrValue ir_atan(IrBuilder *b, IrValue x);
IrValue ir_atan2(IrBuilder *b, IrValue y, IrValue x); /* 0 at the origin */

IrValue ir_sinh(IrBuilder *b, IrValue x);
IrValue ir_cosh(IrBuilder *b, IrValue x);
IrValue ir_tanh(IrBuilder *b, IrValue x);
IrValue ir_asinh(IrBuilder *b, IrValue x);
IrValue ir_acosh(IrBuilder *b, IrValue x);
IrValue ir_atanh(IrBuilder *b, IrValue x);

static inline IrValue ir_reciprocal(IrBuilder *b, IrValue x)
{
    return ir_fdiv(b, ir_float(b, 1), x);
}

/* NaN gives `low`. */
static inline IrValue ir_clamp(IrBuilder *b, IrValue x, IrValue low, IrValue high)
{
    return ir_fmin(b, high, ir_fmax(b, low, x));
}

static inline IrValue ir_saturate(IrBuilder *b, IrValue x)
{
    return ir_clamp(b, x, ir_float(b, 0), ir_float(b, 1));
}

/* Differences across a quad, from the lane's own row or column. */
static inline IrValue ir_ddx(IrBuilder *b, IrValue x)
{
    IrValue left = ir_quad_swizzle(b, x, IR_QUAD(0, 0, 2, 2));
    return ir_fsub(b, ir_quad_swizzle(b, x, IR_QUAD(1, 1, 3, 3)), left);
}

static inline IrValue ir_ddy(IrBuilder *b, IrValue x)
{
    IrValue below = ir_quad_swizzle(b, x, IR_QUAD(0, 1, 0, 1));
    return ir_fsub(b, ir_quad_swizzle(b, x, IR_QUAD(2, 3, 2, 3)), below);
}
