#include "kernel/patch.h"

typedef struct PatchInvocation {
    Invocation invocation;
    const VertexKey *key;
    IrValue invocation_id, coordinates[3];
} PatchInvocation;

static IrAddress slot_address(IrBuilder *b, IrValue rows, const SlotSet *kept, IrValue row, unsigned slot)
{
    IrAddress address = {rows, mul_constant(b, row, vertex_row_size(kept))};
    return address_plus(address, offsetof(VertexRow, slots[slot_rank(kept, slot)]));
}

static IrValue read_input(IrBuilder *b, const PatchInvocation *patch, const IrHole *hole)
{
    if (!slots_have(&patch->key->inputs, hole->details[0]))
        return ir_int(b, 0);
    IrValue corner =
        ir_umin(b, hole->operands[0], add_constant(b, JOB_CONSTANT(b, IR_INT, PatchJob, input_count), -1));
    IrAddress number = {JOB_CONSTANT(b, IR_POINTER, PatchJob, corners), mul_constant(b, corner, 4),
                        .constant = true};
    IrAddress address = slot_address(b, JOB_CONSTANT(b, IR_POINTER, PatchJob, inputs), &patch->key->inputs,
                                     ir_load(b, IR_INT, number), hole->details[0]);
    address.constant = true;
    return ir_load(b, IR_INT, address);
}

static IrAddress output_address(IrBuilder *b, const PatchInvocation *patch, IrValue vertex, unsigned slot)
{
    vertex = ir_umin(b, vertex, ir_int(b, patch->invocation.stage->layout.max_vertices - 1));
    return slot_address(b, JOB_CONSTANT(b, IR_POINTER, PatchJob, output.rows), &patch->key->row.kept, vertex,
                        slot);
}

static IrAddress word_address(IrBuilder *b, const PatchInvocation *patch, unsigned word)
{
    return (IrAddress){JOB_CONSTANT(b, IR_POINTER, PatchJob, words), 0, 4 * (int32_t)word,
                       .constant = patch->invocation.stage->kind == STAGE_EVALUATION};
}

static IrValue system_value(IrBuilder *b, const PatchInvocation *patch, SystemValue value)
{
    if (value == SYSTEM_PRIMITIVE_ID)
        return JOB_CONSTANT(b, IR_INT, PatchJob, primitive_id);
    if (value == SYSTEM_PATCH_VERTICES)
        return JOB_CONSTANT(b, IR_INT, PatchJob, input_count);
    return value == SYSTEM_INVOCATION_ID ? patch->invocation_id
                                         : patch->coordinates[value - SYSTEM_TESS_COORD];
}

static IrValue fill(IrBuilder *b, Invocation *invocation, const IrHole *hole)
{
    const PatchInvocation *patch = (PatchInvocation *)invocation;
    uint32_t which = hole->details[0];
    switch (hole->kind) {
    case HOLE_INPUT:
        return read_input(b, patch, hole);
    case HOLE_READ_OUTPUT:
        return ir_load(b, IR_INT, output_address(b, patch, hole->operands[0], which));
    case HOLE_READ_PATCH:
        return ir_load(b, IR_INT, word_address(b, patch, which));
    case HOLE_OUTPUT:
    case HOLE_WRITE_PATCH:
        ir_if(b, ir_get(b, invocation->is_real));
        ir_store(b,
                 hole->kind == HOLE_OUTPUT ? output_address(b, patch, patch->invocation_id, which)
                                           : word_address(b, patch, which),
                 reinterpret(b, IR_INT, hole->operands[0]));
        ir_end_if(b);
        return 0;
    default:
        return system_value(b, patch, which);
    }
}

static void build_control(IrBuilder *b, const void *untyped_key, const void *source)
{
    const VertexKey *key = untyped_key;
    const Stage *stage = source;
    IrValue first = JOB_CONSTANT(b, IR_INT, PatchJob, first_invocation),
            count = ir_int(b, stage->layout.max_vertices);
    PatchInvocation patch = {{stage, &key->shader, fill},
                             key,
                             ir_umin(b, ir_add(b, first, ir_lane(b)), add_constant(b, count, -1))};
    shader_inline(b, &patch.invocation, lane_exists(b, first, count));
}

static void build_evaluation(IrBuilder *b, const void *untyped_key, const void *source)
{
    const VertexKey *key = untyped_key;
    const Stage *stage = source;
    PatchInvocation patch = {{stage, &key->shader, fill}, key};
    IrValue count = JOB_CONSTANT(b, IR_INT, PatchJob, count);
    IrValue first = begin_vectors(b, count);

    IrAddress next = {JOB_CONSTANT(b, IR_POINTER, PatchJob, u), mul_constant(b, first, 4), .constant = true};
    IrValue u = patch.coordinates[0] = ir_load_lanes(b, IR_FLOAT, next);
    next.pointer = JOB_CONSTANT(b, IR_POINTER, PatchJob, v);
    IrValue v = patch.coordinates[1] = ir_load_lanes(b, IR_FLOAT, next);
    patch.coordinates[2] = stage->layout.tessellation.domain == DOMAIN_TRIANGLES
                               ? ir_fsub(b, ir_fsub(b, ir_float(b, 1), u), v)
                               : ir_float(b, 0);

    shader_inline(b, &patch.invocation, lane_exists(b, first, count));
    vertex_row_store(b, &key->row, &patch.invocation, CONSTANT_AT(ir_argument(b, 1), PatchJob, output), first,
                     ir_lane(b));
    ir_end_items(b);
}

const KernelKind control_kernel = {"control", sizeof(VertexKey), build_control};
const KernelKind evaluation_kernel = {"evaluation", sizeof(VertexKey), build_evaluation};
