/* The vertex kernel: fetch, shade, project and store. It is bound by each lane's own loads and stores, and is
 * slower at 16 lanes than at 8. */
#include "kernel/vertex.h"

typedef struct VertexInvocation {
    Invocation invocation;
    IrValue vertex_id, instance_id;
    IrValue attributes[ALL_ATTRIBUTES][4];
} VertexInvocation;

static void fetch(IrBuilder *b, VertexInvocation *vertex, const AttributeKey *key, unsigned index)
{
    IrValue view =
        ir_offset(b, DRAW_POINTER(b, attributes), ir_int(b, (int64_t)(index * sizeof(AttributeView))));
    if (!key->format.components) {
        for (unsigned i = 0; i < 4; i++)
            vertex->attributes[index][i] = LOAD_CONSTANT(b, IR_INT, view, AttributeView, value[i]);
        return;
    }
    IrValue element = key->step == STEP_VERTEX ? vertex->vertex_id : vertex->instance_id;
    if (key->step == STEP_INSTANCES)
        element = ir_udiv(b, element, LOAD_CONSTANT(b, IR_INT, view, AttributeView, divisor));
    if (key->step != STEP_VERTEX)
        element = ir_add(b, element, DRAW_CONSTANT(b, base_instance));
    element = ir_umin(b, element, LOAD_CONSTANT(b, IR_INT, view, AttributeView, last));
    IrValue offset = ir_mul(b, element, LOAD_CONSTANT(b, IR_INT, view, AttributeView, stride));
    IrAddress address = {LOAD_CONSTANT(b, IR_POINTER, view, AttributeView, data), offset, .constant = true};
    attribute_fetch(b, key->format, address, vertex->attributes[index]);
}

static IrValue fill(IrBuilder *b, Invocation *invocation, const IrHole *hole)
{
    (void)b;
    const VertexInvocation *vertex = (VertexInvocation *)invocation;
    uint32_t which = hole->details[0];
    if (hole->kind == HOLE_INPUT)
        return vertex->attributes[which / 4][which % 4];
    return which == SYSTEM_VERTEX_ID ? vertex->vertex_id : vertex->instance_id;
}

static void build(IrBuilder *b, const void *untyped_key, const void *source)
{
    const VertexKey *key = untyped_key;
    const Stage *stage = source;
    VertexInvocation vertex = {{stage, &key->shader, fill}};

    IrValue first = begin_vectors(b, JOB_CONSTANT(b, IR_INT, VertexJob, count));
    IrAddress ids = {JOB_CONSTANT(b, IR_POINTER, VertexJob, vertex_ids), mul_constant(b, first, 4),
                     .constant = true};
    vertex.vertex_id = ir_load_lanes(b, IR_INT, ids);
    ids.pointer = JOB_CONSTANT(b, IR_POINTER, VertexJob, instance_ids);
    vertex.instance_id = ir_load_lanes(b, IR_INT, ids);
    FOR_EACH_BIT (index, stage->attributes)
        fetch(b, &vertex, &key->attributes[index], (unsigned)index);

    shader_inline(b, &vertex.invocation, lane_exists(b, first, JOB_CONSTANT(b, IR_INT, VertexJob, count)));
    vertex_row_store(b, &key->row, &vertex.invocation, CONSTANT_AT(ir_argument(b, 1), VertexJob, output),
                     first, ir_lane(b));
    ir_end_items(b);
}

const KernelKind vertex_kernel = {"vertex", sizeof(VertexKey), build};
