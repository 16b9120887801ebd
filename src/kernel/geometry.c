/* The geometry kernel: emitting a vertex is a store at the lane's counter. */
#include "kernel/topology.h"
#include "kernel/vertex.h"

typedef struct GeometryInvocation {
    Invocation invocation;
    const VertexKey *key;
    IrValue first; /* the place of lane 0 in the output */
    IrValue primitive, invocation_id;
    IrVariable emitted, strip_place;
} GeometryInvocation;

static IrValue read_input(IrBuilder *b, const GeometryInvocation *geometry, const IrHole *hole)
{
    const SlotSet *kept = &geometry->key->inputs;
    if (!slots_have(kept, hole->details[0]))
        return ir_int(b, 0);
    unsigned corners = topology_corners(geometry->invocation.stage->layout.input_topology);
    IrValue corner = ir_umin(b, hole->operands[0], ir_int(b, corners - 1));
    IrValue place = ir_add(b, mul_constant(b, geometry->primitive, corners), corner);
    IrAddress number = {JOB_CONSTANT(b, IR_POINTER, GeometryJob, corners), mul_constant(b, place, 4),
                        .constant = true};
    IrAddress row = {JOB_CONSTANT(b, IR_POINTER, GeometryJob, inputs),
                     mul_constant(b, ir_load(b, IR_INT, number), vertex_row_size(kept)), .constant = true};
    return vertex_row_load(b, kept, row, hole->details[0]);
}

static void emit_vertex(IrBuilder *b, const GeometryInvocation *geometry, unsigned stream)
{
    unsigned limit = geometry->invocation.stage->layout.max_vertices;
    IrValue emitted = ir_get(b, geometry->emitted), place = ir_get(b, geometry->strip_place);
    IrValue first = mul_constant(b, geometry->first, limit + 1);
    IrValue index = ir_add(b, mul_constant(b, ir_lane(b), limit + 1), emitted);
    vertex_row_store(b, &geometry->key->row, &geometry->invocation,
                     CONSTANT_AT(ir_argument(b, 1), GeometryJob, output), first, index);
    IrValue places = JOB_CONSTANT(b, IR_POINTER, GeometryJob, strip_places);
    ir_store(b, (IrAddress){places, mul_constant(b, ir_add(b, first, index), 4)},
             add_constant(b, place, stream));
    ir_set(b, geometry->emitted, ir_umin(b, add_constant(b, emitted, 1), ir_int(b, limit)));
    ir_set(b, geometry->strip_place, add_constant(b, place, MAX_STREAMS));
}

static IrValue fill(IrBuilder *b, Invocation *invocation, const IrHole *hole)
{
    const GeometryInvocation *geometry = (GeometryInvocation *)invocation;
    switch (hole->kind) {
    case HOLE_INPUT:
        return read_input(b, geometry, hole);
    case HOLE_EMIT_VERTEX:
        emit_vertex(b, geometry, hole->details[0]);
        return 0;
    case HOLE_END_PRIMITIVE:
        ir_set(b, geometry->strip_place, ir_int(b, 0));
        return 0;
    default:
        if (hole->details[0] == SYSTEM_INVOCATION_ID)
            return geometry->invocation_id;
        IrAddress tag = {JOB_CONSTANT(b, IR_POINTER, GeometryJob, tags),
                         mul_constant(b, geometry->primitive, 4), .constant = true};
        return and_constant(b, ir_load(b, IR_INT, tag), TAG_ID);
    }
}

static void build(IrBuilder *b, const void *untyped_key, const void *source)
{
    const VertexKey *key = untyped_key;
    const Stage *stage = source;
    IrValue count = JOB_CONSTANT(b, IR_INT, GeometryJob, count),
            each = ir_int(b, MAX(stage->layout.invocations, 1));
    CountedLoop loop = begin_counted_loop(b, ir_int(b, 0), count);
    IrValue number = ir_umin(b, ir_add(b, loop.index, ir_lane(b)), add_constant(b, count, -1));
    number = ir_add(b, number, JOB_CONSTANT(b, IR_INT, GeometryJob, first));
    IrValue primitive = ir_udiv(b, number, each);
    GeometryInvocation geometry = {{stage, &key->shader, fill},
                                   key,
                                   loop.index,
                                   primitive,
                                   ir_sub(b, number, ir_mul(b, primitive, each)),
                                   ir_variable(b, IR_INT),
                                   ir_variable(b, IR_INT)};
    ir_set(b, geometry.emitted, ir_int(b, 0));
    ir_set(b, geometry.strip_place, ir_int(b, 0));
    shader_inline(b, &geometry.invocation, lane_exists(b, loop.index, count));
    IrAddress emitted = {JOB_CONSTANT(b, IR_POINTER, GeometryJob, emitted), mul_constant(b, loop.index, 4)};
    ir_store_lanes(b, emitted, ir_get(b, geometry.emitted));
    end_counted_loop(b, &loop, IR_LANES);
}

const KernelKind geometry_kernel = {"geometry", sizeof(VertexKey), build};
