#include "kernel/vertex_row.h"

/* Whether a vertex is outside each plane that is in use, and outside any. */
typedef struct Outside {
    IrValue planes[PLANE_COUNT];
    IrValue any;
} Outside;

/* Each test is written so that a NaN is outside. */
static Outside test_planes(IrBuilder *b, const RowKey *key, const IrValue *clip)
{
    Outside outside = {.any = ir_bool(b, false)};
    IrValue inside[PLANE_COUNT] = {0};
    IrValue w = clip[3];
    inside[PLANE_EYE] = ir_fle(b, ir_float(b, SMALLEST_W), w);
    if (!key->depth_clamp) {
        inside[PLANE_NEAR] = ir_fle(b, key->zero_to_one_depth ? ir_float(b, 0) : ir_fneg(b, w), clip[2]);
        inside[PLANE_FAR] = ir_fle(b, clip[2], w);
    }
    for (unsigned axis = 0; axis < 2; axis++) {
        IrValue limit = key->clips_at_viewport ? w : ir_fmul(b, w, RASTER_CONSTANT(b, IR_FLOAT, guard[axis]));
        inside[PLANE_LEFT + 2 * axis] = ir_fle(b, ir_fneg(b, limit), clip[axis]);
        inside[PLANE_RIGHT + 2 * axis] = ir_fle(b, clip[axis], limit);
    }
    FOR_EACH_BIT (i, key->clip_distances)
        inside[PLANE_USER + i] = ir_fle(b, ir_float(b, 0), clip[4 + i]);

    FOR_EACH_BIT (i, key->cull_distances)
        inside[PLANE_CULL + i] = ir_logical_not(b, ir_flt(b, clip[SLOT_CULL_DISTANCE + i], ir_float(b, 0)));

    IrValue inside_all = ir_bool(b, true);
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++) {
        if (inside[plane]) {
            inside_all = ir_logical_and(b, inside_all, inside[plane]);
            outside.planes[plane] = ir_logical_not(b, inside[plane]);
        }
    }
    outside.any = ir_logical_not(b, inside_all);
    return outside;
}

static void project(IrBuilder *b, const RowKey *key, const IrValue *clip, IrValue header[ROW_HEADER_WORDS])
{
    IrValue inverse_w = ir_fdiv(b, ir_float(b, 1), clip[3]);
    IrVariable window[2];
    for (unsigned axis = 0; axis < 2; axis++) {
        IrValue device = ir_fmul(b, clip[axis], inverse_w);
        IrValue from_centre =
            ir_round_to_int(b, ir_fmul(b, device, RASTER_CONSTANT(b, IR_FLOAT, scale[axis])));
        window[axis] = ir_variable(b, IR_INT);
        ir_set(b, window[axis], ir_add(b, from_centre, RASTER_CONSTANT(b, IR_INT, centre[axis])));
    }

    Outside outside = test_planes(b, key, clip);
    ir_if(b, ir_any(b, outside.any));
    IrValue code = ir_int(b, 0);
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++)
        if (outside.planes[plane])
            code = ir_or(b, code, and_constant(b, ir_mask(b, outside.planes[plane]), 1U << plane));
    ir_set(b, window[0], ir_select(b, outside.any, ir_int(b, NEEDS_CLIPPING), ir_get(b, window[0])));
    ir_set(b, window[1], ir_select(b, outside.any, code, ir_get(b, window[1])));
    ir_end_if(b);

    header[0] = ir_get(b, window[0]);
    header[1] = ir_get(b, window[1]);
    /* A true division, so that z = w is exactly the far plane. */
    header[2] = ir_fma(b, ir_fdiv(b, clip[2], clip[3]), RASTER_CONSTANT(b, IR_FLOAT, depth_scale),
                       RASTER_CONSTANT(b, IR_FLOAT, depth_offset));
    header[3] = inverse_w;
}

static IrAddress row_address(IrBuilder *b, IrAddress rows, uint32_t size, IrValue first, IrValue index)
{
    IrValue pointer = ir_offset(b, ir_load(b, IR_POINTER, rows), mul_constant(b, first, size));
    return (IrAddress){pointer, mul_constant(b, index, size)};
}

void vertex_row_store(IrBuilder *b, const RowKey *key, const Invocation *invocation, IrAddress output,
                      IrValue first, IrValue index)
{
    IrAddress row = row_address(b, address_plus(output, offsetof(RowOutput, rows)),
                                vertex_row_size(&key->kept), first, index);
    IrValue words[4];
    if (key->projects) {
        IrValue clip[SLOT_CULL_DISTANCE + MAX_CULL_DISTANCES];
        for (unsigned i = 0; i < COUNT(clip); i++)
            clip[i] = reinterpret(b, IR_FLOAT, shader_output(b, invocation, SLOT_POSITION + i));
        project(b, key, clip, words);
        ir_store_row(b, 4, row, words);

        uint32_t size = clip_row_size(key);
        IrAddress clip_row =
            row_address(b, address_plus(output, offsetof(RowOutput, clip_rows)), size, first, index);
        for (size_t i = 0; i < size / 4; i += 4)
            ir_store_row(b, 4, address_plus(clip_row, 4 * i), clip + i);
    }

    size_t count = 0, total = slot_rank(&key->kept, SLOT_COUNT);
    for (unsigned slot = 0; slot < SLOT_COUNT; slot++) {
        if (!slots_have(&key->kept, slot))
            continue;
        IrValue value = shader_output(b, invocation, slot);
        for (size_t i = count % 4; i < 4; i++)
            words[i] = slots_have(&key->interpolated, slot) && !key->is_recorded
                           ? value
                           : reinterpret(b, IR_INT, value);
        if (count % 4 == 3 || count + 1 == total)
            ir_store_row(b, count % 4 < 2 ? 2 : 4, address_plus(row, sizeof(VertexRow) + count / 4 * 16),
                         words);
        count++;
    }
}

IrValue vertex_row_load(IrBuilder *b, const SlotSet *kept, IrAddress row, unsigned slot)
{
    static const IrType types[] = {IR_INT, IR_INT, IR_INT, IR_INT};
    size_t rank = slot_rank(kept, slot), first = rank / 4 * 4;
    IrValue words[4];
    /* A wide kernel loads two whole groups at once, and rows are padded to whole groups. */
    bool is_pair = slot_rank(kept, SLOT_COUNT) - first <= 2 && (ir_lanes(b) == IR_LANES || first % 8 == 0);
    ir_load_row(b, is_pair ? 2 : 4, types, address_plus(row, sizeof(VertexRow) + 4 * first), words);
    return words[rank - first];
}
