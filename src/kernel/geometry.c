/* The geometry kernel: a lane is a primitive, and emitting a vertex is a store at the lane's counter. */
#include "kernel/topology.h"
#include "kernel/vertex.h"

typedef struct GeometryInvocation {
    Invocation invocation;
    const GeometryKey *key;
    IrValue first; /* the primitive in lane 0 */
    IrVariable emitted, strip_place;
} GeometryInvocation;

static IrAddress lane_words(IrBuilder *b, const GeometryInvocation *geometry, IrValue array)
{
    return (IrAddress){array, mul_constant(b, geometry->first, 4)};
}

static IrValue read_input(IrBuilder *b, const GeometryInvocation *geometry, const IrHole *hole)
{
    const SlotSet *kept = &geometry->key->inputs;
    if (!slots_have(kept, hole->details[0]))
        return ir_int(b, 0);
    unsigned corners = topology_corners(geometry->invocation.stage->layout.input_topology);
    IrValue corner = ir_umin(b, hole->operands[0], ir_int(b, corners - 1));
    IrValue place = ir_add(b, mul_constant(b, ir_add(b, geometry->first, ir_lane(b)), corners), corner);
    IrAddress number = {JOB_CONSTANT(b, IR_POINTER, GeometryJob, corners), mul_constant(b, place, 4),
                        .constant = true};
    IrAddress row = {JOB_CONSTANT(b, IR_POINTER, GeometryJob, inputs),
                     mul_constant(b, ir_load(b, IR_INT, number), vertex_row_size(kept)), .constant = true};
    return vertex_row_load(b, kept, row, hole->details[0]);
}

static void emit_vertex(IrBuilder *b, const GeometryInvocation *geometry)
{
    unsigned limit = geometry->invocation.stage->layout.max_vertices;
    IrValue emitted = ir_get(b, geometry->emitted), place = ir_get(b, geometry->strip_place);
    IrValue first = mul_constant(b, geometry->first, limit + 1);
    IrValue index = ir_add(b, mul_constant(b, ir_lane(b), limit + 1), emitted);
    vertex_row_store(b, &geometry->key->row, &geometry->invocation,
                     CONSTANT_AT(ir_argument(b, 1), GeometryJob, output), first, index);
    IrValue places = JOB_CONSTANT(b, IR_POINTER, GeometryJob, strip_places);
    ir_store(b, (IrAddress){places, mul_constant(b, ir_add(b, first, index), 4)}, place);
    ir_set(b, geometry->emitted, ir_umin(b, add_constant(b, emitted, 1), ir_int(b, limit)));
    ir_set(b, geometry->strip_place, add_constant(b, place, 1));
}

static IrValue fill(IrBuilder *b, Invocation *invocation, const IrHole *hole)
{
    const GeometryInvocation *geometry = (GeometryInvocation *)invocation;
    switch (hole->kind) {
    case HOLE_INPUT:
        return read_input(b, geometry, hole);
    case HOLE_EMIT_VERTEX:
        emit_vertex(b, geometry);
        return 0;
    case HOLE_END_PRIMITIVE:
        ir_set(b, geometry->strip_place, ir_int(b, 0));
        return 0;
    default: {
        IrAddress tags = lane_words(b, geometry, JOB_CONSTANT(b, IR_POINTER, GeometryJob, tags));
        return and_constant(b, ir_load_lanes(b, IR_INT, tags), TAG_ID);
    }
    }
}

static void build(IrBuilder *b, const void *untyped_key, const void *source)
{
    const GeometryKey *key = untyped_key;
    CountedLoop loop = begin_counted_loop(b, ir_int(b, 0), JOB_CONSTANT(b, IR_INT, GeometryJob, count));
    GeometryInvocation geometry = {
        {source, &key->shader, fill}, key, loop.index, ir_variable(b, IR_INT), ir_variable(b, IR_INT)};
    ir_set(b, geometry.emitted, ir_int(b, 0));
    ir_set(b, geometry.strip_place, ir_int(b, 0));
    shader_inline(b, &geometry.invocation);
    ir_store_lanes(b, lane_words(b, &geometry, JOB_CONSTANT(b, IR_POINTER, GeometryJob, emitted)),
                   ir_get(b, geometry.emitted));
    end_counted_loop(b, &loop, IR_LANES);
}

const KernelKind geometry_kernel = {"geometry", sizeof(GeometryKey), build};
