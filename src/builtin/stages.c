/* The built-in functions that concern a stage and its invocations: derivatives, interpolation, a geometry
 * shader's output, and votes. */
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

/* Applies the row's unary function, and gives the whole quad what its first lane got. */
static void emit_coarse(IrBuilder *b, const BuiltinCall *call)
{
    for (unsigned i = 0; i < builtin_width(call, 0); i++) {
        IrValue fine = call->overload->function->unary(b, call->arguments[0][i]);
        uint32_t bits;
        call->result[i] =
            ir_is_constant(b, fine, &bits) ? fine : ir_quad_swizzle(b, fine, IR_QUAD(0, 0, 0, 0));
    }
}

static void emit_to_stream(IrBuilder *b, const BuiltinCall *call, HoleKind kind)
{
    IrHole hole = {.kind = kind, .has_effect = true};
    if (call->overload->parameter_count)
        ir_is_constant(b, call->arguments[0][0], &hole.details[0]);
    ir_hole(b, &hole, call->result);
}

static void emit_vertex(IrBuilder *b, const BuiltinCall *call)
{
    emit_to_stream(b, call, HOLE_EMIT_VERTEX);
}

static void emit_end_primitive(IrBuilder *b, const BuiltinCall *call)
{
    emit_to_stream(b, call, HOLE_END_PRIMITIVE);
}

/* A vote's group is one invocation, so that no result depends on the width of a vector. */
static IrValue own_vote(IrBuilder *b, IrValue x)
{
    (void)b;
    return x;
}

static IrValue unanimous(IrBuilder *b, IrValue x)
{
    (void)x;
    return ir_bool(b, true);
}

/* clang-format off */
#define DERIVATIVE_CONTROL .availability = {450, EXTENSION(ARB_derivative_control), ONLY_IN(FRAGMENT)}
#define DERIVATIVES(name, function) \
    {name, "T:T", TYPE_FLOAT, .unary = (function), .availability = {.stages = ONLY_IN(FRAGMENT), \
     ES(300, ES_EXTENSION(OES_standard_derivatives))}}, \
    {name "Fine", "T:T", TYPE_FLOAT, .unary = (function), DERIVATIVE_CONTROL}, \
    {name "Coarse", "T:T", TYPE_FLOAT, .unary = (function), .emit = emit_coarse, DERIVATIVE_CONTROL}
#define INTERPOLATE(name, signature) \
    {name, signature, TYPE_FLOAT, .kind = BUILTIN_INTERPOLATE, .is_never_constant = true, \
     .availability = {400, EXTENSION(ARB_gpu_shader5), ONLY_IN(FRAGMENT), ES_SAMPLE_INTERPOLATION}}
#define GEOMETRY(version) \
    .shapes = SHAPES_SCALAR, .has_effect = true, .availability = {version, EXTENSION(ARB_gpu_shader5), ONLY_IN(GEOMETRY)}
#define VOTE(name, function, ...) \
    {name, "t:t", TYPE_BOOL, .unary = (function), .shapes = SHAPES_SCALAR, .is_never_constant = true, __VA_ARGS__}
#define VOTES(name, function) \
    VOTE(name, function, SINCE(460)), VOTE(name "ARB", function, SINCE_OR(NO_VERSION, ARB_shader_group_vote)), \
    VOTE(name "EXT", function, SINCE(NO_VERSION, ES_WITH(EXT_shader_group_vote)))

const BuiltinFunction builtin_stage_functions[] = {
    DERIVATIVES("dFdx",   derivative_x),
    DERIVATIVES("dFdy",   derivative_y),
    DERIVATIVES("fwidth", filter_width),
    INTERPOLATE("interpolateAtCentroid", "T:T"),
    INTERPOLATE("interpolateAtSample",   "T:Ti"),
    INTERPOLATE("interpolateAtOffset",   "T:T2"),

    {"EmitVertex",         "v:",  TYPE_INT, .emit = emit_vertex,        GEOMETRY(0), .kind = BUILTIN_EMITS},
    {"EmitStreamVertex",   "v:s", TYPE_INT, .emit = emit_vertex,        GEOMETRY(400), .kind = BUILTIN_EMITS},
    {"EndPrimitive",       "v:",  TYPE_INT, .emit = emit_end_primitive, GEOMETRY(0)},
    {"EndStreamPrimitive", "v:s", TYPE_INT, .emit = emit_end_primitive, GEOMETRY(400)},

    VOTES("anyInvocation",       own_vote),
    VOTES("allInvocations",      own_vote),
    VOTES("allInvocationsEqual", unanimous),
    {0},
};
/* clang-format on */
