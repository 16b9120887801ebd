#include "kernel/cull.h"

#include "kernel/tile.h"

static IrValue tile_bounds(IrBuilder *b, const Shape *shape)
{
    IrValue bounds[] = {shape->first_pixel[0], shape->first_pixel[1], shape->last_pixel[0],
                        shape->last_pixel[1]};
    IrValue packed = ir_int(b, 0);
    for (unsigned i = 0; i < COUNT(bounds); i++)
        packed = ir_or(b, packed, shl_constant(b, shr_constant(b, bounds[i], TILE_BITS), 8 * i));
    return packed;
}

static void build(IrBuilder *b, const void *untyped_key, const void *source)
{
    (void)source;
    const ShapeKey *key = untyped_key;
    IrValue count = JOB_CONSTANT(b, IR_INT, CullJob, count),
            step = JOB_CONSTANT(b, IR_INT, CullJob, corner_step);
    IrValue index = begin_vectors(b, count);

    IrValue primitive[4];
    for (unsigned i = 0; i < 3; i++) {
        IrValue first =
            ir_offset(b, JOB_CONSTANT(b, IR_POINTER, CullJob, corners[i]), ir_mul(b, index, step));
        IrValue corner =
            ir_load(b, IR_INT, (IrAddress){first, ir_mul(b, ir_lane(b), step), .constant = true});
        primitive[i] = ir_add(b, ir_mul(b, corner, JOB_CONSTANT(b, IR_INT, CullJob, row_size)),
                              JOB_CONSTANT(b, IR_INT, CullJob, first_row));
    }
    IrAddress tags = {JOB_CONSTANT(b, IR_POINTER, CullJob, tags), mul_constant(b, index, 4),
                      .constant = true};
    primitive[3] = ir_load_lanes(b, IR_INT, tags);
    Shape shape = shape_build(b, key, JOB_CONSTANT(b, IR_POINTER, CullJob, rows), primitive);

    IrValue is_hidden = shape.is_empty;
    if (key->class == CLASS_TRIANGLE) {
        IrValue side = ir_xor(b, ir_raw_bits(b, shape.area), RASTER_CONSTANT(b, IR_INT, clockwise_is_front));
        IrValue culls = ir_select(b, is_negative(b, side), RASTER_CONSTANT(b, IR_INT, culls[FACE_BACK]),
                                  RASTER_CONSTANT(b, IR_INT, culls[FACE_FRONT]));
        is_hidden = ir_logical_or(b, is_hidden, is_negative(b, culls));
        primitive[3] = ir_or(b, primitive[3], and_constant(b, side, PRIMITIVE_BACK));
    }

    IrValue any_outside = ir_bool(b, false), shared_planes = ir_int(b, -1);
    for (unsigned i = 0; i <= key->class; i++) {
        IrValue is_outside = ir_eq(b, shape.x[i], ir_int(b, NEEDS_CLIPPING));
        any_outside = ir_logical_or(b, any_outside, is_outside);
        shared_planes = ir_and(b, shared_planes, ir_and(b, shape.y[i], ir_mask(b, is_outside)));
    }
    IrValue exists = ir_ballot(b, lane_exists(b, index, count));
    IrValue visible = ir_and_not(b, exists, ir_ballot(b, ir_logical_or(b, is_hidden, any_outside)));
    IrValue crossing = ir_ballot(b, ir_logical_and(b, any_outside, ir_eq(b, shared_planes, ir_int(b, 0))));
    crossing = ir_and(b, crossing, exists);

    IrValue group = ir_offset(b, JOB_CONSTANT(b, IR_POINTER, CullJob, groups),
                              mul_constant(b, index, sizeof(CullGroup) / IR_LANES));
    ir_store(b, MEMBER_AT(group, CullGroup, visible), visible);
    ir_store(b, MEMBER_AT(group, CullGroup, crossing), crossing);
    ir_if(b, is_not_zero(b, ir_or(b, visible, crossing)));
    ir_store_row(b, 4, (IrAddress){group, mul_constant(b, ir_lane(b), sizeof(Primitive))}, primitive);
    ir_store_lanes(b, MEMBER_AT(group, CullGroup, tiles), tile_bounds(b, &shape));
    ir_end_if(b);
    ir_end_items(b);
}

const KernelKind cull_kernel = {"cull", sizeof(ShapeKey), build};
