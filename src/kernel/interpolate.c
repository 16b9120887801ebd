/* Finds a fragment's inputs from its primitive's slopes and corners. No plane is set up for an input: for
 * small triangles that would cost more than it saves. */
#include "ir/maths.h"
#include "kernel/fragment.h"

/* The weights of the second and third corners. */
typedef struct Weights {
    IrValue linear[2], perspective[2];
    IrValue inverse_w;
} Weights;

typedef struct Interpolator {
    const FragmentKey *key;
    bool is_block;
    IrAddress corners[3];
    IrValue tag;
    IrValue slopes[SLOPE_COUNT];
    IrValue pixel[2]; /* its centre, in the tile */
    Place centre;
    Place shaded; /* the centre, or the sample that is shaded */
} Interpolator;

/* The position of a sample along an axis, from the pixel's centre. */
static IrValue sample_offset(IrBuilder *b, unsigned samples, IrValue sample, unsigned axis)
{
    uint32_t nibbles = 0;
    for (unsigned i = 0; i < MAX_SAMPLES; i++) {
        SamplePosition position = sample_position(samples, i % samples);
        nibbles |= (uint32_t)(axis ? position.y : position.x) << 4 * i;
    }
    IrValue sixteenths = and_constant(b, ir_shr(b, ir_int(b, nibbles), mul_constant(b, sample, 4)), 0xf);
    return ir_fma(b, ir_int_to_float(b, sixteenths), ir_float(b, 1.0F / 16), ir_float(b, -0.5F));
}

static Place sample_step(IrBuilder *b, const FragmentKey *key, IrValue sample)
{
    return (Place){sample_offset(b, key->shape.samples, sample, 0),
                   sample_offset(b, key->shape.samples, sample, 1)};
}

static void load_primitive(IrBuilder *b, Interpolator *from, IrValue fragments, bool per_quad)
{
    IrValue number = shr_constant(b, fragments, FRAGMENT_PRIMITIVE_SHIFT);
    IrAddress record = {JOB_CONSTANT(b, IR_POINTER, TileJob, primitives),
                        mul_constant(b, number, sizeof(TilePrimitive)), .constant = true,
                        .per_quad = per_quad, .per_block = from->is_block};
    IrValue primitive[4];
    if (from->is_block) /* so that each comes straight to a general register */
        for (size_t i = 0; i < 4; i++)
            primitive[i] = ir_load(b, IR_INT, address_plus(record, 4 * i));
    else
        ir_load_row(b, 4, (IrType[]){IR_INT, IR_INT, IR_INT, IR_INT}, record, primitive);
    for (unsigned i = 0; i < 3; i++)
        from->corners[i] = (IrAddress){JOB_CONSTANT(b, IR_POINTER, TileJob, rows), primitive[i],
                                       .constant = true, .per_quad = per_quad, .per_block = from->is_block};
    from->tag = primitive[3];
    for (size_t i = 0; i < SLOPE_COUNT; i += 4)
        ir_load_row(b, 4, (IrType[]){IR_FLOAT, IR_FLOAT, IR_FLOAT, IR_FLOAT},
                    address_plus(record, offsetof(TilePrimitive, slopes[i])), from->slopes + i);

    for (unsigned axis = 0; axis < 2; axis++)
        from->pixel[axis] =
            from->is_block ? tile_block_coordinate(b, axis, IR_FLOAT, tile_pixel_block(b, axis, fragments))
                           : tile_pixel_coordinate(b, axis, fragments);
    from->shaded = from->centre = shape_place(b, from->slopes, from->pixel[0], from->pixel[1]);
    if (from->key->shades_samples)
        from->shaded =
            place_add(b, from->centre, sample_step(b, from->key, JOB_CONSTANT(b, IR_INT, TileJob, sample)));
}

static IrValue load_slot(IrBuilder *b, const Interpolator *from, unsigned corner, unsigned slot)
{
    const SlotSet *kept = &from->key->kept;
    if (!slots_have(kept, slot))
        return ir_int(b, 0);
    return vertex_row_load(b, kept, from->corners[corner], slot);
}

static Weights weights_at(IrBuilder *b, const Interpolator *from, Place place)
{
    const IrValue *slopes = from->slopes;
    unsigned count = from->key->shape.class;
    Weights weights = {.inverse_w = slopes[SLOPE_INVERSE_W]};
    for (unsigned i = 0; i < count; i++) {
        weights.linear[i] = shape_weight(b, slopes, i, place);
        if (from->key->shape.class == CLASS_LINE) /* its last pixel may be far past the end of a short line */
            weights.linear[i] = ir_saturate(b, weights.linear[i]);
        IrValue change = ir_fsub(b, slopes[SLOPE_OTHER_W + i], slopes[SLOPE_INVERSE_W]);
        weights.inverse_w = ir_fma(b, weights.linear[i], change, weights.inverse_w);
    }
    IrValue w = ir_fdiv(b, ir_float(b, 1), weights.inverse_w);
    for (unsigned i = 0; i < count; i++)
        weights.perspective[i] = ir_fmul(b, ir_fmul(b, weights.linear[i], slopes[SLOPE_OTHER_W + i]), w);
    return weights;
}

/* The smallest of a triangle's three weights, which is negative outside it. */
static IrValue least_weight(IrBuilder *b, const Interpolator *from, Place place)
{
    IrValue second = shape_weight(b, from->slopes, 0, place), third = shape_weight(b, from->slopes, 1, place);
    return ir_fmin(b, ir_fmin(b, second, third), ir_fsub(b, ir_fsub(b, ir_float(b, 1), second), third));
}

/* The pixel's centre if that is in the triangle, and otherwise the sample that is furthest in. */
static Place centroid(IrBuilder *b, const Interpolator *from)
{
    const ShapeKey *shape = &from->key->shape;
    Place best = from->shaded;
    if (shape->samples == 1 || from->key->shades_samples || shape->class != CLASS_TRIANGLE)
        return best;
    IrValue best_weight = least_weight(b, from, best);
    IrValue is_outside = ir_flt(b, best_weight, ir_float(b, 0));
    for (unsigned sample = 0; sample < shape->samples; sample++) {
        Place place = place_add(b, from->centre, shape_sample_step(b, shape, sample));
        IrValue weight = least_weight(b, from, place);
        IrValue is_better = ir_logical_and(b, is_outside, ir_flt(b, best_weight, weight));
        best =
            (Place){ir_select(b, is_better, place.dx, best.dx), ir_select(b, is_better, place.dy, best.dy)};
        best_weight = ir_fmax(b, best_weight, weight);
    }
    return best;
}

static IrValue interpolate_slot(IrBuilder *b, const Interpolator *from, unsigned slot, unsigned interpolation,
                                const Weights *at)
{
    unsigned mode = interpolation & ~(unsigned)INTERPOLATE_PLACES;
    if (mode == INTERPOLATE_FLAT)
        return load_slot(b, from, 2, slot);
    const IrValue *weights = mode == INTERPOLATE_SMOOTH ? at->perspective : at->linear;
    IrValue first = ir_as_float(b, load_slot(b, from, 0, slot)), value = first;
    for (unsigned i = 0; i < from->key->shape.class; i++)
        value =
            ir_fma(b, weights[i], ir_fsub(b, ir_as_float(b, load_slot(b, from, i + 1, slot)), first), value);
    return value;
}

/* The part of a pixel that lies on the inner side of an edge, from the distance to it in pixels. */
static IrValue edge_coverage(IrBuilder *b, IrValue distance)
{
    return ir_saturate(b, ir_fadd(b, distance, ir_float(b, 0.5F)));
}

static IrValue smooth_coverage(IrBuilder *b, const Interpolator *from)
{
    const IrValue *slopes = from->slopes + SLOPE_WEIGHTS;
    IrValue one = ir_float(b, 1);
    IrValue first = shape_weight(b, from->slopes, 0, from->centre),
            second = shape_weight(b, from->slopes, 1, from->centre);
    if (from->key->shape.class == CLASS_POINT) {
        IrValue from_centre = ir_fsqrt(b, ir_fma(b, first, first, ir_fmul(b, second, second)));
        return edge_coverage(b, ir_fdiv(b, ir_fsub(b, ir_float(b, 0.5F), from_centre), slopes[0]));
    }
    if (from->key->shape.class == CLASS_LINE) {
        IrValue width = RASTER_CONSTANT(b, IR_FLOAT, line_width);
        IrValue across =
            edge_coverage(b, ir_fma(b, width, ir_float(b, 0.5F), ir_fneg(b, ir_fabs(b, second))));
        IrValue per_pixel = ir_fsqrt(b, ir_fma(b, slopes[0], slopes[0], ir_fmul(b, slopes[1], slopes[1])));
        IrValue along = ir_fadd(b, edge_coverage(b, ir_fdiv(b, first, per_pixel)),
                                edge_coverage(b, ir_fdiv(b, ir_fsub(b, one, first), per_pixel)));
        return ir_fmul(b, ir_fmin(b, across, width), ir_fsub(b, along, one));
    }
    IrValue edges[3][3] = {
        {first, slopes[0], slopes[1]},
        {second, slopes[2], slopes[3]},
        {ir_fsub(b, ir_fsub(b, one, first), second), ir_fadd(b, slopes[0], slopes[2]),
         ir_fadd(b, slopes[1], slopes[3])},
    };
    IrValue coverage = one;
    for (unsigned i = 0; i < 3; i++) {
        IrValue per_pixel = ir_fadd(b, ir_fabs(b, edges[i][1]), ir_fabs(b, edges[i][2]));
        coverage = ir_fmul(b, coverage, edge_coverage(b, ir_fdiv(b, edges[i][0], per_pixel)));
    }
    return coverage;
}

static void find_system_values(IrBuilder *b, const Interpolator *from, const StageLayout *layout,
                               IrValue *system)
{
    const FragmentKey *key = from->key;
    for (unsigned axis = 0; axis < 2; axis++) {
        IrValue value =
            ir_fadd(b, from->pixel[axis], ir_int_to_float(b, JOB_CONSTANT(b, IR_INT, TileJob, origin[axis])));
        system[SYSTEM_SAMPLE_POSITION + axis] = ir_float(b, 0.5F);
        if (key->shades_samples) {
            IrValue offset =
                sample_offset(b, key->shape.samples, JOB_CONSTANT(b, IR_INT, TileJob, sample), axis);
            value = ir_fadd(b, value, offset);
            system[SYSTEM_SAMPLE_POSITION + axis] = ir_fadd(b, offset, ir_float(b, 0.5F));
        }
        if (axis == 1 && layout->origin_upper_left)
            value = ir_fsub(b, RASTER_CONSTANT(b, IR_FLOAT, height), value);
        system[SYSTEM_FRAG_COORD + axis] =
            layout->pixel_center_integer ? ir_fsub(b, value, ir_float(b, 0.5F)) : value;
        system[SYSTEM_POINT_COORD + axis] =
            key->shape.class == CLASS_POINT
                ? ir_fadd(b, shape_weight(b, from->slopes, axis, from->shaded), ir_float(b, 0.5F))
                : ir_float(b, 0);
    }
    system[SYSTEM_FRAG_COORD + 3] = weights_at(b, from, from->shaded).inverse_w;
    system[SYSTEM_FRONT_FACING] = ir_logical_not(b, is_negative(b, from->tag));
    system[SYSTEM_PRIMITIVE_ID] = slots_have(&key->kept, SLOT_PRIMITIVE_ID)
                                      ? load_slot(b, from, 2, SLOT_PRIMITIVE_ID)
                                      : and_constant(b, from->tag, TAG_ID);
}

static void find_depths(IrBuilder *b, const Interpolator *from, IrValue pixel, FragmentInputs *inputs)
{
    const FragmentKey *key = from->key;
    Place step = {tile_pixel_step(b, 0, pixel), tile_pixel_step(b, 1, pixel)};
    Place first_pixel = {ir_fsub(b, from->centre.dx, step.dx), ir_fsub(b, from->centre.dy, step.dy)};
    IrValue at_centre = ir_fadd(b, shape_block_depth(b, from->slopes, first_pixel),
                                shape_depth_change(b, from->slopes, step));
    for (unsigned i = 0; key->test.mode.depth_test && i < key->format.samples; i++) {
        IrValue change = key->shape.samples > 1
                             ? shape_depth_change(b, from->slopes, shape_sample_step(b, &key->shape, i))
                             : 0;
        inputs->sample_depths[i] = shape_depth(b, &key->shape, from->slopes, at_centre, change);
    }
    IrValue to_shaded =
        key->shades_samples
            ? shape_depth_change(b, from->slopes,
                                 sample_step(b, key, JOB_CONSTANT(b, IR_INT, TileJob, sample)))
            : 0;
    inputs->system[SYSTEM_FRAG_COORD + 2] =
        depth_clamp_build(b, &key->test, shape_depth(b, &key->shape, from->slopes, at_centre, to_shaded));
}

void interpolate_build(IrBuilder *b, const FragmentKey *key, const Stage *stage, IrValue fragments,
                       bool is_block, FragmentInputs *inputs)
{
    Interpolator from = {key, is_block};
    load_primitive(b, &from, fragments, stage->uses_quads && !is_block);
    *inputs = (FragmentInputs){0};
    Weights weights[2] = {weights_at(b, &from, from.shaded), weights_at(b, &from, centroid(b, &from))};
    for (unsigned slot = 0; slot < SLOT_COUNT; slot++) {
        unsigned interpolation = stage->interpolation[slot];
        if (slots_have(&stage->inputs, slot))
            inputs->slots[slot] = interpolate_slot(b, &from, slot, interpolation,
                                                   &weights[(interpolation & INTERPOLATE_CENTROID) != 0]);
    }
    find_system_values(b, &from, &stage->layout, inputs->system);
    find_depths(b, &from, is_block ? ir_lane(b) : fragments, inputs);
    if (key->shape.smooth)
        inputs->smooth_coverage = smooth_coverage(b, &from);
}

IrValue interpolate_at(IrBuilder *b, const FragmentKey *key, IrValue fragments, const IrHole *hole)
{
    Interpolator from = {key};
    load_primitive(b, &from, fragments, false);
    const IrValue *operands = hole->operands;
    Place place;
    if (operands[1])
        place = place_add(b, from.centre, (Place){operands[0], operands[1]});
    else
        place =
            operands[0] ? place_add(b, from.centre, sample_step(b, key, operands[0])) : centroid(b, &from);
    Weights weights = weights_at(b, &from, place);
    return interpolate_slot(b, &from, hole->details[0], hole->details[1], &weights);
}
