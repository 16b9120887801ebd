/* Functions of floats, built from the IR's exact operations so that they are the same on every machine.
 * A denormal result may be rounded to zero. */
#pragma once

#include "ir/builder.h"

IrValue ir_exp2(IrBuilder *b, IrValue x);
IrValue ir_log2(IrBuilder *b, IrValue x);
IrValue ir_pow(IrBuilder *b, IrValue x, IrValue y);
IrValue ir_sin(IrBuilder *b, IrValue x);
IrValue ir_cos(IrBuilder *b, IrValue x);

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
