/* Cube maps: the choice of a face, and filtering across the edges between faces. */
#include "ir/maths.h"
#include "kernel/sampling.h"
#include "kernel/texel.h"

/* Which axis of a direction is the longest, and which way it points. Ties go to z, then to y. */
typedef struct MajorAxis {
    IrValue is_x, is_z, is_negative;
} MajorAxis;

/* The specification's sc, tc and |ma|, of a direction or of its gradient. */
typedef struct FaceVector {
    IrValue across[2], major;
} FaceVector;

static IrValue pick_major(IrBuilder *b, const MajorAxis *axis, IrValue x, IrValue y, IrValue z)
{
    return ir_select(b, axis->is_z, z, ir_select(b, axis->is_x, x, y));
}

static IrValue towards_face(IrBuilder *b, const MajorAxis *axis, IrValue value)
{
    return ir_select(b, axis->is_negative, ir_fneg(b, value), value);
}

static FaceVector face_vector(IrBuilder *b, const MajorAxis *axis, const IrValue vector[3])
{
    IrValue x = vector[0], y = vector[1], z = vector[2];
    IrValue signed_z = towards_face(b, axis, z), down = ir_fneg(b, y);
    return (FaceVector){
        .across = {pick_major(b, axis, ir_fneg(b, signed_z), x, towards_face(b, axis, x)),
                   pick_major(b, axis, down, signed_z, down)},
        .major = towards_face(b, axis, pick_major(b, axis, x, y, z)),
    };
}

void sampler_project_cube(Sampling *s)
{
    IrBuilder *b = s->b;
    const IrValue *direction = &s->access->operands[TEXTURE_COORDINATES];
    IrValue x = ir_fabs(b, direction[0]), y = ir_fabs(b, direction[1]), z = ir_fabs(b, direction[2]);
    MajorAxis axis = {.is_x = ir_flt(b, y, x), .is_z = ir_fle(b, ir_fmax(b, x, y), z)};
    axis.is_negative =
        ir_flt(b, pick_major(b, &axis, direction[0], direction[1], direction[2]), ir_float(b, 0));
    s->face = ir_sub(b, pick_major(b, &axis, ir_int(b, 0), ir_int(b, 2), ir_int(b, 4)),
                     ir_mask(b, axis.is_negative));

    s->layer = s->layer ? ir_add(b, s->layer, s->face) : s->face;

    FaceVector point = face_vector(b, &axis, direction);
    IrValue half = ir_float(b, 0.5F), ratios[2];
    for (unsigned i = 0; i < 2; i++) {
        ratios[i] = ir_fdiv(b, point.across[i], point.major);
        s->coordinates[i] = ir_fma(b, ratios[i], half, half);
    }

    /* A quad may span faces, so it is the direction that is differenced, and the quotient rule follows. */
    if (texture_operation_uses_quads(s->access->operation)) {
        for (unsigned i = 0; i < 3; i++) {
            s->gradients[0][i] = ir_ddx(b, direction[i]);
            s->gradients[1][i] = ir_ddy(b, direction[i]);
        }
    }
    for (unsigned along = 0; along < 2 && s->gradients[along][0]; along++) {
        FaceVector change = face_vector(b, &axis, s->gradients[along]);
        for (unsigned i = 0; i < 2; i++) {
            IrValue net = ir_fma(b, ir_fneg(b, ratios[i]), change.major, change.across[i]);
            s->gradients[along][i] = ir_fmul(b, net, ir_fdiv(b, half, point.major));
        }
    }
}

/* ---- Seamless filtering ---- */

/* An edge of a face, and flags on it. */
enum { LEFT, RIGHT, BOTTOM, TOP, EDGE_IS_FAR = 1, EDGE_IS_ROW = 2, REVERSED = 4, FACE_SHIFT = 3 };

/* For each edge of each face: the face beyond it, that face's own edge, and whether they run opposite ways.
 */
#define JOIN(face, edge) ((face) << FACE_SHIFT | (edge))
static const uint32_t joins[6][4] = {
    {JOIN(4, RIGHT), JOIN(5, LEFT), JOIN(2, RIGHT | REVERSED), JOIN(3, RIGHT)},
    {JOIN(5, RIGHT), JOIN(4, LEFT), JOIN(2, LEFT), JOIN(3, LEFT | REVERSED)},
    {JOIN(1, BOTTOM), JOIN(0, BOTTOM | REVERSED), JOIN(5, BOTTOM | REVERSED), JOIN(4, BOTTOM)},
    {JOIN(1, TOP | REVERSED), JOIN(0, TOP), JOIN(4, TOP), JOIN(5, TOP | REVERSED)},
    {JOIN(1, RIGHT), JOIN(0, LEFT), JOIN(2, TOP), JOIN(3, BOTTOM)},
    {JOIN(0, RIGHT), JOIN(1, LEFT), JOIN(2, BOTTOM | REVERSED), JOIN(3, TOP | REVERSED)},
};

/* Two texels along an axis, in an order that keeps the first on the face. */
typedef struct EdgeTaps {
    IrValue texels[2]; /* clamped to the face */
    IrValue weight;    /* of the second */
    IrValue crosses;   /* the second lies beyond the edge */
    IrValue is_near;   /* the edge is the one at 0, so the order is reversed */
    IrValue edge;
} EdgeTaps;

static IrValue texel_position(const Sampling *s, const Level *level, unsigned axis)
{
    return ir_fma(s->b, s->coordinates[axis], level->extent[0], ir_float(s->b, -0.5F));
}

static EdgeTaps edge_taps(const Sampling *s, const Level *level, unsigned axis)
{
    IrBuilder *b = s->b;
    IrValue last = ir_sub(b, level->size[0], ir_int(b, 1));
    IrValue x = ir_clamp(b, texel_position(s, level, axis), ir_float(b, -0.5F),
                         ir_fsub(b, level->extent[0], ir_float(b, 0.5F)));
    IrValue whole = ir_trunc(b, x), first = ir_trunc_to_int(b, whole);
    IrValue is_near = ir_flt(b, x, ir_float(b, 0));
    return (EdgeTaps){
        .texels = {first, ir_imin(b, ir_add(b, first, ir_int(b, 1)), last)},
        .weight = ir_fabs(b, ir_fsub(b, x, whole)),
        .crosses = ir_logical_or(b, is_near, ir_eq(b, first, last)),
        .is_near = is_near,
        .edge = ir_select(b, is_near, ir_int(b, axis ? BOTTOM : LEFT), ir_int(b, axis ? TOP : RIGHT)),
    };
}

static IrValue has_flag(IrBuilder *b, IrValue join, unsigned flag)
{
    return ir_eq(b, ir_and(b, join, ir_int(b, flag)), ir_int(b, flag));
}

/* The offset of the texel beyond an edge of the lane's face, at a place along that edge. */
static IrValue offset_beyond(const Sampling *s, const Level *level, IrValue edge, IrValue along)
{
    IrBuilder *b = s->b;
    IrValue entry = ir_add(b, ir_shl(b, s->face, ir_int(b, 2)), edge);
    IrValue join =
        ir_load(b, IR_INT, (IrAddress){ir_table(b, joins), ir_shl(b, entry, ir_int(b, 2)), .constant = true});
    IrValue last = ir_sub(b, level->size[0], ir_int(b, 1));
    along = ir_select(b, has_flag(b, join, REVERSED), ir_sub(b, last, along), along);
    IrValue across = ir_select(b, has_flag(b, join, EDGE_IS_FAR), last, ir_int(b, 0));
    IrValue is_row = has_flag(b, join, EDGE_IS_ROW);
    IrValue first_face = s->layer == s->face ? ir_int(b, 0) : ir_sub(b, s->layer, s->face);
    IrValue face = ir_add(b, first_face, ir_shr(b, join, ir_int(b, FACE_SHIFT)));
    return sampler_address(s, level, ir_select(b, is_row, along, across), ir_select(b, is_row, across, along),
                           face)
        .offset;
}

static Mix load_across(const Sampling *s, Arithmetic arithmetic, const Level *level, const EdgeTaps taps[2],
                       unsigned column, unsigned row)
{
    IrBuilder *b = s->b;
    IrValue x = taps[0].texels[column], y = taps[1].texels[row];
    IrAddress address = sampler_address(s, level, x, y, s->layer);
    if (column)
        address.offset =
            ir_select(b, taps[0].crosses, offset_beyond(s, level, taps[0].edge, y), address.offset);
    if (row)
        address.offset =
            ir_select(b, taps[1].crosses, offset_beyond(s, level, taps[1].edge, x), address.offset);
    IrValue words[4];
    texel_load(b, &s->layout, address, words);
    return mix_texel(s, arithmetic, words, 0);
}

static void load_four(const Sampling *s, Arithmetic arithmetic, const Level *level, const EdgeTaps taps[2],
                      Mix texels[4])
{
    IrBuilder *b = s->b;
    for (unsigned i = 0; i < 4; i++)
        texels[i] = load_across(s, arithmetic, level, taps, i % 2, i / 2);
    if (layout_is_integer(&s->layout))
        return;
    /* Three faces meet at a corner, so the fourth texel is the mean of the others. */
    Mix mean =
        mix_lerp(b, mix_lerp(b, texels[1], texels[2], ir_float(b, 0.5F)), texels[0], ir_float(b, 1.0F / 3));
    texels[3] = mix_select(b, ir_logical_and(b, taps[0].crosses, taps[1].crosses), mean, texels[3]);
}

static Mix filter_across(const Sampling *s, const Level *level)
{
    IrBuilder *b = s->b;
    EdgeTaps taps[2] = {edge_taps(s, level, 0), edge_taps(s, level, 1)};
    Mix texels[4];
    load_four(s, mix_arithmetic(s), level, taps, texels);
    Mix first_row = mix_lerp(b, texels[0], texels[1], taps[0].weight);
    return mix_lerp(b, first_row, mix_lerp(b, texels[2], texels[3], taps[0].weight), taps[1].weight);
}

void sampler_gather_across(const Sampling *s, const Level *level, Mix texels[4])
{
    EdgeTaps taps[2] = {edge_taps(s, level, 0), edge_taps(s, level, 1)};
    load_four(s, ARITHMETIC_CHANNELS, level, taps, texels);
    for (unsigned axis = 0; axis < 2; axis++) {
        Mix before[4];
        memcpy(before, texels, sizeof before);
        for (unsigned i = 0; i < 4; i++)
            texels[i] = mix_select(s->b, taps[axis].is_near, before[i ^ (1U << axis)], before[i]);
    }
}

Mix sampler_join_faces(const Sampling *s, const Level *level, Mix within_face)
{
    IrBuilder *b = s->b;
    IrValue x = texel_position(s, level, 0), y = texel_position(s, level, 1);
    IrValue is_near = ir_flt(b, ir_fmin(b, x, y), ir_float(b, 0));
    IrValue is_far = ir_flt(b, ir_fsub(b, level->extent[0], ir_float(b, 1)), ir_fmax(b, x, y));
    MixVariable result = mix_variable(b, within_face);
    ir_if(b, ir_logical_or(b, is_near, is_far));
    mix_set(b, result, filter_across(s, level));
    ir_end_if(b);
    return mix_get(b, result);
}
