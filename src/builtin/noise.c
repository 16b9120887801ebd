/* The noise functions: a hashed value in [-1, 1] at each point of the integer lattice, blended smoothly. */
#include "builtin/tables.h"

static IrValue scramble(IrBuilder *b, IrValue x)
{
    const uint32_t golden_ratio = 0x9e3779b1;
    x = ir_mul(b, x, ir_int(b, golden_ratio));
    return ir_xor(b, x, ir_shr(b, x, ir_int(b, 15)));
}

static IrValue noise(IrBuilder *b, const IrValue *point, unsigned dimensions, unsigned seed)
{
    /* Each axis doubles the corners of the cell, and its blend later halves them again. */
    IrValue corners[16] = {scramble(b, ir_int(b, seed + 1))};
    for (unsigned axis = 0; axis < dimensions; axis++) {
        IrValue cell = ir_trunc_to_int(b, ir_floor(b, point[axis]));
        for (unsigned i = 0; i < 1U << axis; i++) {
            IrValue key = ir_add(b, corners[i], cell);
            corners[i] = scramble(b, key);
            corners[i + (1U << axis)] = scramble(b, ir_add(b, key, ir_int(b, 1)));
        }
    }
    for (unsigned i = 0; i < 1U << dimensions; i++)
        corners[i] = ir_int_to_float(b, ir_sar(b, scramble(b, scramble(b, corners[i])), ir_int(b, 16)));

    for (unsigned axis = dimensions; axis-- > 0;) {
        IrValue t = ir_fsub(b, point[axis], ir_floor(b, point[axis]));
        IrValue square = ir_fmul(b, t, t);
        IrValue weight = ir_fmul(b, square, ir_fma(b, t, ir_float(b, -2), ir_float(b, 3)));
        for (unsigned i = 0; i < 1U << axis; i++)
            corners[i] = ir_fma(b, ir_fsub(b, corners[i + (1U << axis)], corners[i]), weight, corners[i]);
    }
    return ir_fmul(b, corners[0], ir_float(b, 0x1p-15F));
}

static void emit_noise(IrBuilder *b, const BuiltinCall *call)
{
    for (unsigned i = 0; i < call->overload->result->words; i++)
        call->result[i] = noise(b, call->arguments[0], builtin_width(call, 0), i);
}

/* What GLSL 4.40 defines them to be. */
static void emit_zeros(IrBuilder *b, const BuiltinCall *call)
{
    for (unsigned i = 0; i < call->overload->result->words; i++)
        call->result[i] = ir_float(b, 0);
}

/* clang-format off */
#define NOISE(name, signature) \
    {name, signature, TYPE_FLOAT, .emit = emit_noise, .is_never_constant = true, .replaced_in = 440, SINCE(110)}, \
    {name, signature, TYPE_FLOAT, .emit = emit_zeros, .is_never_constant = true, SINCE(440)}

const BuiltinFunction builtin_noise_functions[] = {
    NOISE("noise1", "t:T"),
    NOISE("noise2", "2:T"),
    NOISE("noise3", "3:T"),
    NOISE("noise4", "4:T"),
    {0},
};
/* clang-format on */
