#include "kernel/shape.h"

#include "ir/maths.h"

enum { HALF = SUBPIXELS / 2 };

static IrValue to_subpixels(IrBuilder *b, IrValue pixels)
{
    return ir_round_to_int(b, ir_fmul(b, pixels, ir_float(b, SUBPIXELS)));
}

static IrValue negate_if(IrBuilder *b, IrValue condition, IrValue x)
{
    IrValue mask = ir_mask(b, condition);
    return ir_sub(b, ir_xor(b, x, mask), mask);
}

/* The pixels with a sample from `low` up to `high`, which as a right or top limit is itself left out. */
static void set_extent(IrBuilder *b, const ShapeKey *key, Shape *shape, unsigned axis, IrValue low,
                       IrValue high)
{
    int reach = key->smooth ? HALF : key->samples > 1 ? HALF - SUBPIXELS / 2 / key->samples : 0;
    shape->first_pixel[axis] = sar_constant(b, add_constant(b, low, HALF - 1 - reach), SUBPIXEL_BITS);
    shape->last_pixel[axis] = sar_constant(b, add_constant(b, high, reach - HALF - 1), SUBPIXEL_BITS);
}

static void add_edge(Shape *shape, Edge edge)
{
    shape->edges[shape->edge_count++] = edge;
}

/* ---- Triangles ---- */

static void build_triangle(IrBuilder *b, const ShapeKey *key, Shape *shape)
{
    const IrValue *x = shape->x, *y = shape->y;
    for (unsigned axis = 0; axis < 2; axis++) {
        const IrValue *c = axis ? y : x;
        set_extent(b, key, shape, axis, ir_imin(b, ir_imin(b, c[0], c[1]), c[2]),
                   ir_imax(b, ir_imax(b, c[0], c[1]), c[2]));
    }

    /* The differences are exact as floats, and adding back one product's rounding makes the sign exact. */
    IrValue dx1 = ir_int_to_float(b, ir_sub(b, x[1], x[0])), dy1 = ir_int_to_float(b, ir_sub(b, y[1], y[0]));
    IrValue dx2 = ir_int_to_float(b, ir_sub(b, x[2], x[0])), dy2 = ir_int_to_float(b, ir_sub(b, y[2], y[0]));
    IrValue product = ir_fmul(b, dx2, dy1);
    shape->area =
        ir_fadd(b, ir_fma(b, dx1, dy2, ir_fneg(b, product)), ir_fma(b, ir_fneg(b, dx2), dy1, product));
    shape->is_empty = ir_feq(b, shape->area, ir_float(b, 0));

    IrValue clockwise = ir_flt(b, shape->area, ir_float(b, 0));
    for (unsigned i = 0; i < 3; i++) {
        unsigned next = (i + 1) % 3;
        Edge edge = {negate_if(b, clockwise, ir_sub(b, y[i], y[next])),
                     negate_if(b, clockwise, ir_sub(b, x[next], x[i])), x[i], y[i]};
        if (key->smooth) { /* move it out, to take in every pixel that it touches */
            edge.px = ir_sub(b, edge.px, negate_if(b, is_negative(b, edge.a), ir_int(b, HALF)));
            edge.py = ir_sub(b, edge.py, negate_if(b, is_negative(b, edge.b), ir_int(b, HALF)));
        }
        add_edge(shape, edge);
    }
    shape->needs_bounds = key->smooth;
}

/* ---- Lines ---- */

/* Adds the two sides of a line, where `(left_x, left_y)` leads from its middle to its left side. */
static void add_sides(IrBuilder *b, Shape *shape, IrValue left_x, IrValue left_y)
{
    IrValue x = shape->x[0], y = shape->y[0], dx = ir_sub(b, shape->x[1], x), dy = ir_sub(b, shape->y[1], y);
    add_edge(shape, (Edge){negate(b, dy), dx, ir_sub(b, x, left_x), ir_sub(b, y, left_y)});
    add_edge(shape, (Edge){dy, negate(b, dx), ir_add(b, x, left_x), ir_add(b, y, left_y)});
}

static void build_rectangular_line(IrBuilder *b, const ShapeKey *key, Shape *shape)
{
    const IrValue *x = shape->x, *y = shape->y;
    IrValue dx = ir_sub(b, x[1], x[0]), dy = ir_sub(b, y[1], y[0]);
    IrValue run = ir_int_to_float(b, dx), rise = ir_int_to_float(b, dy);
    IrValue inverse_length =
        ir_fdiv(b, ir_float(b, 1), ir_fsqrt(b, ir_fma(b, run, run, ir_fmul(b, rise, rise))));
    run = ir_fmul(b, run, inverse_length);
    rise = ir_fmul(b, rise, inverse_length);

    /* A smooth line fades out over half a pixel more on every side. */
    IrValue margin = ir_float(b, key->smooth ? 0.5F : 0);
    IrValue reach = ir_fma(b, RASTER_CONSTANT(b, IR_FLOAT, line_width), ir_float(b, 0.5F), margin);
    IrValue left[2] = {negate(b, to_subpixels(b, ir_fmul(b, rise, reach))),
                       to_subpixels(b, ir_fmul(b, run, reach))};
    IrValue ahead[2] = {ir_int(b, 0), ir_int(b, 0)};
    for (unsigned axis = 0; axis < 2; axis++) {
        const IrValue *c = axis ? y : x;
        if (key->smooth)
            ahead[axis] = to_subpixels(b, ir_fmul(b, axis ? rise : run, margin));
        IrValue extra = ir_iabs(b, left[axis]);
        set_extent(b, key, shape, axis, ir_sub(b, ir_imin(b, c[0], c[1]), extra),
                   ir_add(b, ir_imax(b, c[0], c[1]), extra));
    }
    add_sides(b, shape, left[0], left[1]);
    add_edge(shape, (Edge){dx, dy, ir_sub(b, x[0], ahead[0]), ir_sub(b, y[0], ahead[1])});
    add_edge(shape,
             (Edge){negate(b, dx), negate(b, dy), ir_add(b, x[1], ahead[0]), ir_add(b, y[1], ahead[1])});
}

/* The first pixel along the major axis whose diamond the line has yet to leave at a point. The point is
 * moved left by ε and down by ε², as in section 14.5.1 of OpenGL 4.6. A diamond's corners are left
 * out, though, so that a line between whole coordinates has the pixels between them, as on other drivers. */
static IrValue next_diamond(IrBuilder *b, IrValue x, IrValue y, IrValue is_steep, IrValue is_reversed)
{
    IrValue pixel[2], from_centre[2];
    for (unsigned axis = 0; axis < 2; axis++) {
        IrValue moved = add_constant(b, axis ? y : x, -1);
        pixel[axis] = sar_constant(b, moved, SUBPIXEL_BITS);
        from_centre[axis] = add_constant(b, and_constant(b, moved, SUBPIXELS - 1), 1 - HALF);
    }
    IrValue distance = ir_add(b, ir_iabs(b, from_centre[0]), ir_iabs(b, from_centre[1]));
    distance = ir_add(b, distance,
                      ir_mask(b, ir_logical_and(b, ir_ilt(b, ir_int(b, 0), from_centre[0]),
                                                is_not_zero(b, from_centre[1]))));
    IrValue is_outside = ir_ilt(b, ir_int(b, HALF - 1), distance);
    IrValue is_high = ir_ilt(b, ir_int(b, 0), ir_select(b, is_steep, from_centre[1], from_centre[0]));
    IrValue has_left = ir_logical_and(b, is_outside, ir_logical_xor(b, is_high, is_reversed));
    return ir_sub(b, ir_select(b, is_steep, pixel[1], pixel[0]),
                  negate_if(b, is_reversed, ir_mask(b, has_left)));
}

/* A parallelogram as high (or wide) as the line's width, whose ends follow the diamond-exit rule. */
static void build_aliased_line(IrBuilder *b, const ShapeKey *key, Shape *shape)
{
    const IrValue *x = shape->x, *y = shape->y;
    IrValue dx = ir_sub(b, x[1], x[0]), dy = ir_sub(b, y[1], y[0]), zero = ir_int(b, 0);
    IrValue is_steep = ir_ilt(b, ir_iabs(b, dx), ir_iabs(b, dy));
    IrValue is_reversed = is_negative(b, ir_select(b, is_steep, dy, dx));
    IrValue width =
        ir_trunc_to_int(b, ir_fadd(b, RASTER_CONSTANT(b, IR_FLOAT, line_width), ir_float(b, 0.5F)));
    IrValue reach = mul_constant(b, ir_imax(b, width, ir_int(b, 1)), HALF);
    IrValue left = negate_if(b, ir_logical_xor(b, is_steep, is_reversed), reach);
    add_sides(b, shape, ir_select(b, is_steep, left, zero), ir_select(b, is_steep, zero, left));

    IrValue ends[2], shift = add_constant(b, reach, -HALF);
    for (unsigned i = 0; i < 2; i++)
        ends[i] = next_diamond(b, ir_sub(b, x[i], ir_select(b, is_steep, shift, zero)),
                               ir_sub(b, y[i], ir_select(b, is_steep, zero, shift)), is_steep, is_reversed);
    IrValue first = ir_select(b, is_reversed, add_constant(b, ends[1], 1), ends[0]);
    IrValue last = ir_select(b, is_reversed, ends[0], add_constant(b, ends[1], -1));

    /* The end pixels' centres may be half a pixel past the line's ends. */
    IrValue extra = add_constant(b, reach, HALF);
    for (unsigned axis = 0; axis < 2; axis++) {
        const IrValue *c = axis ? y : x;
        IrValue is_major = axis ? is_steep : ir_logical_not(b, is_steep);
        set_extent(b, key, shape, axis, ir_sub(b, ir_imin(b, c[0], c[1]), extra),
                   ir_add(b, ir_imax(b, c[0], c[1]), extra));
        shape->first_pixel[axis] = ir_select(b, is_major, first, shape->first_pixel[axis]);
        shape->last_pixel[axis] = ir_select(b, is_major, last, shape->last_pixel[axis]);
    }
    shape->needs_bounds = true;
}

static void build_line(IrBuilder *b, const ShapeKey *key, Shape *shape)
{
    if (key->smooth || key->samples > 1)
        build_rectangular_line(b, key, shape);
    else
        build_aliased_line(b, key, shape);
    shape->is_empty =
        ir_logical_and(b, ir_eq(b, shape->x[0], shape->x[1]), ir_eq(b, shape->y[0], shape->y[1]));
}

/* ---- Points ---- */

static void build_point(IrBuilder *b, const ShapeKey *key, Shape *shape, IrAddress row)
{
    IrValue size = key->point_size_word
                       ? ir_load(b, IR_FLOAT, address_plus(row, key->point_size_word * sizeof(float)))
                       : RASTER_CONSTANT(b, IR_FLOAT, point_size);
    shape->size = ir_clamp(b, size, ir_float(b, 1), ir_float(b, MAX_POINT_SIZE));
    bool snaps = key->round && !key->smooth && key->samples == 1;
    if (snaps)
        shape->size = ir_floor(b, ir_fadd(b, shape->size, ir_float(b, 0.5F)));
    IrValue reach = to_subpixels(b, ir_fmul(b, shape->size, ir_float(b, 0.5F)));
    for (unsigned axis = 0; axis < 2; axis++) {
        /* A point of whole pixels takes the pixel above and to the right of a tie. */
        IrValue centre = add_constant(b, axis ? shape->y[0] : shape->x[0], snaps);
        IrValue low = ir_sub(b, centre, reach), high = ir_add(b, centre, reach);
        set_extent(b, key, shape, axis, low, high);
        if (key->samples > 1) {
            add_edge(shape, (Edge){ir_int(b, axis == 0), ir_int(b, axis == 1), low, low});
            add_edge(shape, (Edge){ir_int(b, -(axis == 0)), ir_int(b, -(axis == 1)), high, high});
        }
    }
    shape->needs_bounds = key->samples == 1;
    shape->is_empty = ir_bool(b, false);
}

Shape shape_build(IrBuilder *b, const ShapeKey *key, IrValue rows, const IrValue corners[3])
{
    static const IrType types[] = {IR_INT, IR_INT, IR_FLOAT, IR_FLOAT};
    Shape shape = {0};
    for (unsigned i = 0; i <= key->class; i++) {
        IrValue header[ROW_HEADER_WORDS];
        ir_load_row(b, ROW_HEADER_WORDS, types, (IrAddress){rows, corners[i], .constant = true}, header);
        shape.x[i] = header[0];
        shape.y[i] = header[1];
        shape.z[i] = header[2];
        shape.inverse_w[i] = header[3];
    }

    if (key->class == CLASS_TRIANGLE)
        build_triangle(b, key, &shape);
    else if (key->class == CLASS_LINE)
        build_line(b, key, &shape);
    else
        build_point(b, key, &shape, (IrAddress){rows, corners[0], .constant = true});

    for (unsigned axis = 0; axis < 2; axis++) {
        IrValue first = ir_imax(b, shape.first_pixel[axis], RASTER_CONSTANT(b, IR_INT, first_pixel[axis]));
        IrValue last = ir_imin(b, shape.last_pixel[axis], RASTER_CONSTANT(b, IR_INT, last_pixel[axis]));
        shape.first_pixel[axis] = first;
        shape.last_pixel[axis] = last;
        shape.is_empty = ir_logical_or(b, shape.is_empty, ir_ilt(b, last, first));
    }
    return shape;
}

/* ---- Slopes ---- */

static IrValue from_first_corner(IrBuilder *b, const IrValue *coordinates, unsigned corner)
{
    return ir_int_to_float(b, ir_sub(b, coordinates[corner], coordinates[0]));
}

static void triangle_slopes(IrBuilder *b, const Shape *shape, IrValue *slopes)
{
    IrValue *weights = slopes + SLOPE_WEIGHTS;
    IrValue scale = ir_fdiv(b, ir_float(b, SUBPIXELS), shape->area), negative_scale = ir_fneg(b, scale);
    weights[0] = ir_fmul(b, from_first_corner(b, shape->y, 2), scale);
    weights[1] = ir_fmul(b, from_first_corner(b, shape->x, 2), negative_scale);
    weights[2] = ir_fmul(b, from_first_corner(b, shape->y, 1), negative_scale);
    weights[3] = ir_fmul(b, from_first_corner(b, shape->x, 1), scale);
    IrValue dz1 = ir_fsub(b, shape->z[1], shape->z[0]), dz2 = ir_fsub(b, shape->z[2], shape->z[0]);
    for (unsigned axis = 0; axis < 2; axis++)
        slopes[SLOPE_DZ + axis] = ir_fma(b, dz1, weights[axis], ir_fmul(b, dz2, weights[2 + axis]));
}

static void line_slopes(IrBuilder *b, const ShapeKey *key, const Shape *shape, IrValue *slopes)
{
    IrValue *weights = slopes + SLOPE_WEIGHTS;
    IrValue dx = from_first_corner(b, shape->x, 1), dy = from_first_corner(b, shape->y, 1);
    IrValue squared = ir_fma(b, dx, dx, ir_fmul(b, dy, dy));
    IrValue scale = ir_fdiv(b, ir_float(b, SUBPIXELS), squared);
    weights[0] = ir_fmul(b, dx, scale);
    weights[1] = ir_fmul(b, dy, scale);
    if (key->smooth) {
        IrValue length = ir_fsqrt(b, squared);
        weights[2] = ir_fdiv(b, ir_fneg(b, dy), length);
        weights[3] = ir_fdiv(b, dx, length);
    }
    for (unsigned axis = 0; axis < 2; axis++)
        slopes[SLOPE_DZ + axis] = ir_fmul(b, ir_fsub(b, shape->z[1], shape->z[0]), weights[axis]);
    slopes[SLOPE_END_Z] = shape->z[1];
}

void shape_slopes(IrBuilder *b, const ShapeKey *key, const Shape *shape, const IrValue origin[2],
                  IrValue slopes[SLOPE_COUNT])
{
    for (unsigned i = 0; i < SLOPE_COUNT; i++)
        slopes[i] = ir_float(b, 0);
    for (unsigned axis = 0; axis < 2; axis++) {
        IrValue corner =
            ir_sub(b, axis ? shape->y[0] : shape->x[0], shl_constant(b, origin[axis], SUBPIXEL_BITS));
        slopes[SLOPE_X + axis] = ir_fmul(b, ir_int_to_float(b, corner), ir_float(b, 1.0F / SUBPIXELS));
    }
    slopes[SLOPE_Z] = shape->z[0];
    slopes[SLOPE_INVERSE_W] = shape->inverse_w[0];
    for (unsigned i = 0; i < key->class; i++)
        slopes[SLOPE_OTHER_W + i] = shape->inverse_w[i + 1];

    if (key->class == CLASS_TRIANGLE) {
        triangle_slopes(b, shape, slopes);
    } else if (key->class == CLASS_LINE) {
        line_slopes(b, key, shape, slopes);
    } else {
        slopes[SLOPE_WEIGHTS] = ir_fdiv(b, ir_float(b, 1), shape->size);
        slopes[SLOPE_WEIGHTS + 3] =
            ir_fmul(b, slopes[SLOPE_WEIGHTS], RASTER_CONSTANT(b, IR_FLOAT, point_t_sign));
    }
}

Place shape_place(IrBuilder *b, const IrValue *slopes, IrValue x, IrValue y)
{
    return (Place){ir_fsub(b, x, slopes[SLOPE_X]), ir_fsub(b, y, slopes[SLOPE_Y])};
}

Place place_add(IrBuilder *b, Place place, Place step)
{
    return (Place){ir_fadd(b, place.dx, step.dx), ir_fadd(b, place.dy, step.dy)};
}

Place shape_sample_step(IrBuilder *b, const ShapeKey *key, unsigned sample)
{
    SamplePosition position = sample_position(key->samples, sample);
    return (Place){ir_float(b, (float)position.x / 16 - 0.5F), ir_float(b, (float)position.y / 16 - 0.5F)};
}

IrValue shape_weight(IrBuilder *b, const IrValue *slopes, unsigned which, Place place)
{
    const IrValue *weight = &slopes[SLOPE_WEIGHTS + 2 * which];
    return ir_fma(b, place.dx, weight[0], ir_fmul(b, place.dy, weight[1]));
}

IrValue shape_holds(IrBuilder *b, const ShapeKey *key, const IrValue *slopes, Place place)
{
    if (!key->round || (!key->smooth && key->samples == 1))
        return ir_bool(b, true);
    IrValue per_pixel = slopes[SLOPE_WEIGHTS];
    IrValue radius = ir_fma(b, per_pixel, ir_float(b, key->smooth ? 0.5F : 0), ir_float(b, 0.5F));
    IrValue x = ir_fmul(b, place.dx, per_pixel), y = ir_fmul(b, place.dy, per_pixel);
    return ir_flt(b, ir_fma(b, x, x, ir_fmul(b, y, y)), ir_fmul(b, radius, radius));
}

IrValue shape_block_depth(IrBuilder *b, const IrValue *slopes, Place first_pixel)
{
    return ir_fma(b, first_pixel.dx, slopes[SLOPE_DZ],
                  ir_fma(b, first_pixel.dy, slopes[SLOPE_DZ + 1], slopes[SLOPE_Z]));
}

IrValue shape_depth_change(IrBuilder *b, const IrValue *slopes, Place step)
{
    return ir_fma(b, step.dx, slopes[SLOPE_DZ], ir_fmul(b, step.dy, slopes[SLOPE_DZ + 1]));
}

IrValue shape_depth(IrBuilder *b, const ShapeKey *key, const IrValue *slopes, IrValue at_centre,
                    IrValue to_sample)
{
    if (key->class == CLASS_POINT)
        return slopes[SLOPE_Z];
    IrValue depth = to_sample ? ir_fadd(b, at_centre, to_sample) : at_centre;
    if (key->class == CLASS_TRIANGLE)
        return depth;
    return ir_clamp(b, depth, ir_fmin(b, slopes[SLOPE_Z], slopes[SLOPE_END_Z]),
                    ir_fmax(b, slopes[SLOPE_Z], slopes[SLOPE_END_Z]));
}
