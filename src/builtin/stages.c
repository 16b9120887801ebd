/* The built-in functions of one stage: a fragment shader's derivatives, and a geometry shader's output. */
#include "builtin/tables.h"
#include "ir/maths.h"

/* A constant's derivative is a constant expression. */
static IrValue derivative_x(IrBuilder *b, IrValue x)
{
    uint32_t bits;
    return ir_is_constant(b, x, &bits) ? ir_float(b, 0) : ir_ddx(b, x);
}

static IrValue derivative_y(IrBuilder *b, IrValue x)
{
    uint32_t bits;
    return ir_is_constant(b, x, &bits) ? ir_float(b, 0) : ir_ddy(b, x);
}

static IrValue filter_width(IrBuilder *b, IrValue x)
{
    IrValue across = ir_fabs(b, derivative_x(b, x));
    return ir_fadd(b, across, ir_fabs(b, derivative_y(b, x)));
}

static void emit_vertex(IrBuilder *b, const BuiltinCall *call)
{
    ir_hole(b, &(IrHole){.kind = HOLE_EMIT_VERTEX, .has_effect = true}, call->result);
}

static void emit_end_primitive(IrBuilder *b, const BuiltinCall *call)
{
    ir_hole(b, &(IrHole){.kind = HOLE_END_PRIMITIVE, .has_effect = true}, call->result);
}

#define FRAGMENT .availability = {.stages = ONLY_IN(FRAGMENT)}
#define GEOMETRY \
    .availability = {.stages = ONLY_IN(GEOMETRY)}, .shapes = SHAPES_SCALAR, .is_never_constant = true

const BuiltinFunction builtin_stage_functions[] = {
    {"dFdx", "T:T", TYPE_FLOAT, .unary = derivative_x, FRAGMENT},
    {"dFdy", "T:T", TYPE_FLOAT, .unary = derivative_y, FRAGMENT},
    {"fwidth", "T:T", TYPE_FLOAT, .unary = filter_width, FRAGMENT},
    {"EmitVertex", "v:", TYPE_FLOAT, .emit = emit_vertex, GEOMETRY},
    {"EndPrimitive", "v:", TYPE_FLOAT, .emit = emit_end_primitive, GEOMETRY},
    {0},
};
