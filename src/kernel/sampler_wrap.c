/* From a coordinate to the texels along its axis. Whatever the coordinate, NaN included, the first texel
 * lies within the level or its border, and the second at most on its spare edge. */
#include "ir/maths.h"
#include "kernel/sampling.h"

typedef struct Axis {
    IrBuilder *b;
    IrValue coordinate;
    IrValue scale;  /* from the coordinate to texels */
    IrValue offset; /* in texels, a float; 0 (none) without one */
    IrValue extent; /* a float */
    IrValue last;   /* the last texel, an int */
    bool linear, has_border;
} Axis;

/* The position in texels, where texel i has its centre at i + 0.5, less `less`. */
static IrValue position(const Axis *axis, float less)
{
    IrBuilder *b = axis->b;
    IrValue shift = ir_float(b, -less);
    if (axis->offset)
        return ir_fma(b, axis->coordinate, axis->scale, ir_fadd(b, axis->offset, shift));
    return less != 0 ? ir_fma(b, axis->coordinate, axis->scale, shift)
                     : ir_fmul(b, axis->coordinate, axis->scale);
}

/* A position whose floor is the first texel. */
static IrValue first_position(const Axis *axis)
{
    return position(axis, axis->linear ? 0.5F : 0);
}

static Taps split(IrBuilder *b, IrValue x)
{
    IrValue whole = ir_floor(b, x);
    return (Taps){.first = ir_trunc_to_int(b, whole), .weight = ir_fsub(b, x, whole)};
}

static Taps clamp_to_edge(const Axis *axis, IrValue x)
{
    IrBuilder *b = axis->b;
    x = ir_clamp(b, x, ir_float(b, 0), ir_fsub(b, axis->extent, ir_float(b, 1)));
    return (Taps){.first = ir_trunc_to_int(b, x), .weight = ir_fsub(b, x, ir_floor(b, x))};
}

static Taps repeat_power_of_two(const Axis *axis)
{
    IrBuilder *b = axis->b;
    Taps taps = split(b, first_position(axis));
    taps.first = ir_and(b, taps.first, axis->last);
    taps.second = ir_and(b, ir_add(b, taps.first, ir_int(b, 1)), axis->last);
    taps.restarts = ir_eq(b, taps.first, axis->last);
    return taps;
}

static Taps repeat(Axis axis)
{
    IrBuilder *b = axis.b;
    if (axis.offset)
        axis.coordinate = ir_fadd(b, axis.coordinate, ir_fdiv(b, axis.offset, axis.extent));
    axis.offset = 0;
    axis.coordinate = ir_fsub(b, axis.coordinate, ir_floor(b, axis.coordinate));
    Taps taps = split(b, first_position(&axis));
    taps.first = ir_umin(b, taps.first, axis.last); /* -1 becomes the last */
    taps.restarts = ir_eq(b, taps.first, axis.last);
    taps.second = ir_and_not(b, ir_add(b, taps.first, ir_int(b, 1)), ir_mask(b, taps.restarts));
    return taps;
}

/* An edge texel's mirror image is its neighbour, so after the reflection this is clamping. */
static Taps mirror(const Axis *axis, bool repeats)
{
    IrBuilder *b = axis->b;
    IrValue half = ir_float(b, 0.5F);
    IrValue x = position(axis, 0);
    if (!axis->linear)
        x = ir_fadd(b, ir_floor(b, x), half);
    if (repeats) {
        IrValue period = ir_fadd(b, axis->extent, axis->extent);
        x = ir_fma(b, ir_round(b, ir_fdiv(b, x, period)), ir_fneg(b, period), x);
    }
    return clamp_to_edge(axis, ir_fsub(b, ir_fabs(b, x), half));
}

/* The first position goes at most `reach` texels past the centres of the edge texels. */
static Taps clamp_to_border(const Axis *axis, float reach)
{
    IrBuilder *b = axis->b;
    Taps taps = split(b, ir_clamp(b, first_position(axis), ir_float(b, -reach),
                                  ir_fadd(b, axis->extent, ir_float(b, reach - 1))));
    if (axis->has_border)
        return taps;
    IrValue first = taps.first, second = ir_add(b, first, ir_int(b, 1));
    taps.first = ir_umin(b, first, axis->last);
    taps.second = ir_umin(b, second, axis->last);
    taps.outside[0] = ir_ne(b, taps.first, first);
    taps.outside[1] = ir_ne(b, taps.second, second);
    taps.restarts = ir_eq(b, second, ir_int(b, 0));
    return taps;
}

Taps sampler_wrap(const Sampling *s, const Level *level, unsigned axis, Filter filter)
{
    IrBuilder *b = s->b;
    IrValue offset = s->access->operands[TEXTURE_OFFSET + axis];
    Axis along = {
        .b = b,
        .coordinate = s->coordinates[axis],
        .scale = sampler_scale(s, level, axis),
        .offset = offset ? ir_int_to_float(b, offset) : 0,
        .extent = level->extent[axis],
        .last = ir_sub(b, level->size[axis], ir_int(b, 1)),
        .linear = filter == FILTER_LINEAR,
        .has_border = s->key->has_border,
    };
    switch (s->key->wrap[axis]) {
    case WRAP_REPEAT:
        return s->key->power_of_two ? repeat_power_of_two(&along) : repeat(along);
    case WRAP_MIRRORED_REPEAT:
    case WRAP_MIRROR_CLAMP_TO_EDGE:
        return mirror(&along, s->key->wrap[axis] == WRAP_MIRRORED_REPEAT);
    case WRAP_CLAMP_TO_BORDER:
        return clamp_to_border(&along, 1);
    case WRAP_CLAMP:
        return along.linear ? clamp_to_border(&along, 0.5F) : clamp_to_edge(&along, first_position(&along));
    default:
        return clamp_to_edge(&along, first_position(&along));
    }
}
