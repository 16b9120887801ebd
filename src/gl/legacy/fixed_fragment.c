/* Fixed-function fragment processing: texture environments, colour sum and fog (chapter 16 of the OpenGL 4.6
 * compatibility profile). While colours are clamped every argument lies in [0, 1], so only the functions that
 * can leave that range clamp their results. */
#include "gl/legacy/stage_builder.h"

typedef struct Environment {
    IrBuilder *b;
    const FragmentStageKey *key;
    IrVector primary, previous, constant;
    IrVector texels[LEGACY_TEXTURE_UNITS];
} Environment;

static IrValue clamp_if(IrBuilder *b, bool clamps, IrValue value)
{
    return clamps ? ir_saturate(b, value) : value;
}

static IrVector clamp_vector_if(IrBuilder *b, bool clamps, IrVector vector)
{
    for (unsigned i = 0; i < 4; i++)
        vector.at[i] = clamp_if(b, clamps, vector.at[i]);
    return vector;
}

static IrVector read_inputs(IrBuilder *b, const FragmentStageKey *key, unsigned slot)
{
    IrVector vector;
    for (unsigned i = 0; i < 4; i++)
        vector.at[i] = fragment_stage_input(b, key, slot + i, INTERPOLATE_SMOOTH);
    return vector;
}

static IrVector read_colour(IrBuilder *b, const FragmentStageKey *key, unsigned slot)
{
    return clamp_vector_if(b, key->clamps && !key->fixed.colours_are_clamped, read_inputs(b, key, slot));
}

static IrVector sample(IrBuilder *b, const FragmentStageKey *key, unsigned unit, unsigned texture)
{
    static const uint8_t dimensions[TARGET_COUNT] = {
        [TARGET_1D] = 1, [TARGET_2D] = 2, [TARGET_RECTANGLE] = 2, [TARGET_3D] = 3, [TARGET_CUBE] = 3};
    const TextureUnitKey *state = &key->fixed.units[unit];
    IrVector given = read_inputs(b, key, SLOT_TEXTURE_COORDINATES + 4 * unit);
    bool is_cube = state->target == TARGET_CUBE;
    IrVector coordinates = is_cube ? given : vector_scale(b, given, ir_reciprocal(b, given.at[3]));

    IrHole hole = {
        .kind = HOLE_TEXTURE,
        .details = {texture, TEXTURE_SAMPLE, state->target},
        .operand_count = TEXTURE_OPERAND_COUNT,
        .result_count = 4,
        .result_type = IR_FLOAT,
    };
    memcpy(hole.operands + TEXTURE_COORDINATES, coordinates.at, dimensions[state->target] * sizeof(IrValue));
    if (state->compares)
        hole.operands[TEXTURE_REFERENCE] = coordinates.at[is_cube ? 3 : 2];
    IrVector texel;
    ir_hole(b, &hole, texel.at);
    return clamp_vector_if(b, key->clamps && !state->is_normalized, texel);
}

static IrValue argument(const Environment *e, const CombinerKey *combiner, unsigned index, unsigned channel)
{
    const IrVector *source = &e->previous;
    GLenum name = combiner->sources[index], operand = combiner->operands[index];
    if (name == GL_CONSTANT)
        source = &e->constant;
    else if (name == GL_PRIMARY_COLOR)
        source = &e->primary;
    else if (name - GL_TEXTURE0 < LEGACY_TEXTURE_UNITS)
        source = &e->texels[name - GL_TEXTURE0];

    IrValue value = source->at[operand == GL_SRC_ALPHA || operand == GL_ONE_MINUS_SRC_ALPHA ? 3 : channel];
    bool inverts = operand == GL_ONE_MINUS_SRC_COLOR || operand == GL_ONE_MINUS_SRC_ALPHA;
    return inverts ? ir_fsub(e->b, ir_float(e->b, 1), value) : value;
}

static IrValue dot3(const Environment *e, const CombinerKey *combiner)
{
    IrBuilder *b = e->b;
    IrVector sides[2] = {0};
    for (unsigned side = 0; side < 2; side++)
        for (unsigned i = 0; i < 3; i++)
            sides[side].at[i] = ir_fma(b, argument(e, combiner, side, i), ir_float(b, 2), ir_float(b, -1));
    return vector_dot(b, sides[0], sides[1], 3);
}

/* From `from` at 0 to `to` at 1. */
static IrValue interpolate(IrBuilder *b, IrValue to, IrValue from, IrValue weight)
{
    return ir_fma(b, to, weight, ir_fma(b, ir_fneg(b, from), weight, from));
}

static IrValue apply_function(const Environment *e, const CombinerKey *combiner, unsigned channel)
{
    IrBuilder *b = e->b;
    IrValue x = argument(e, combiner, 0, channel), y = argument(e, combiner, 1, channel);
    switch (combiner->function) {
    case GL_REPLACE:
        return x;
    case GL_MODULATE:
        return ir_fmul(b, x, y);
    case GL_ADD:
        return ir_fadd(b, x, y);
    case GL_ADD_SIGNED:
        return ir_fsub(b, ir_fadd(b, x, y), ir_float(b, 0.5F));
    case GL_SUBTRACT:
        return ir_fsub(b, x, y);
    case GL_INTERPOLATE:
        return interpolate(b, x, y, argument(e, combiner, 2, channel));
    default:
        return dot3(e, combiner);
    }
}

static IrValue combine(const Environment *e, const CombinerKey *combiner, unsigned channel)
{
    IrValue result = apply_function(e, combiner, channel);
    if (combiner->scale != 1)
        result = ir_fmul(e->b, result, ir_float(e->b, combiner->scale));
    GLenum function = combiner->function;
    bool stays_in_range = combiner->scale == 1 &&
                          (function == GL_REPLACE || function == GL_MODULATE || function == GL_INTERPOLATE);
    return clamp_if(e->b, e->key->clamps && !stays_in_range, result);
}

static IrVector apply_textures(IrBuilder *b, const FragmentStageKey *key)
{
    const TextureUnitKey *units = key->fixed.units;
    Environment e = {b, key, read_colour(b, key, SLOT_FRONT_COLOUR)};
    e.previous = e.primary;
    for (unsigned unit = 0, texture = key->fixed.first_texture; unit < LEGACY_TEXTURE_UNITS; unit++)
        if (units[unit].enabled)
            e.texels[unit] = sample(b, key, unit, texture++);

    for (unsigned unit = 0; unit < LEGACY_TEXTURE_UNITS; unit++) {
        if (!units[unit].enabled)
            continue;
        e.constant = clamp_vector_if(b, key->clamps,
                                     read_state_vector(b, LEGACY_WORD(environment_colours) + 4 * unit, 4));
        IrVector result;
        for (unsigned i = 0; i < 4; i++)
            result.at[i] = combine(&e, i < 3 ? &units[unit].colour : &units[unit].alpha, i);
        e.previous = result;
    }
    return e.previous;
}

/* How much of the colour shows through the fog. */
static IrValue fog_factor(IrBuilder *b, const FragmentStageKey *key)
{
    IrValue distance = fragment_stage_input(b, key, SLOT_FOG_COORDINATE, INTERPOLATE_SMOOTH);
    if (key->fixed.fog == GL_LINEAR) {
        IrValue left = ir_fsub(b, read_state(b, LEGACY_WORD(fog.end)), distance);
        return ir_fmul(b, left, read_state(b, LEGACY_WORD(fog.scale)));
    }
    IrValue depth = ir_fmul(b, read_state(b, LEGACY_WORD(fog.density)), distance);
    return ir_exp(b, ir_fneg(b, key->fixed.fog == GL_EXP2 ? ir_fmul(b, depth, depth) : depth));
}

IrVector fixed_fragment_build(IrBuilder *b, const FragmentStageKey *key)
{
    IrVector colour = apply_textures(b, key);
    if (key->fixed.sums_colours) {
        IrVector secondary = read_colour(b, key, SLOT_FRONT_SECONDARY_COLOUR);
        for (unsigned i = 0; i < 3; i++)
            colour.at[i] = clamp_if(b, key->clamps, ir_fadd(b, colour.at[i], secondary.at[i]));
    }
    if (key->fixed.fog) {
        IrVector fog = clamp_vector_if(b, key->clamps, read_state_vector(b, LEGACY_WORD(fog.colour), 4));
        IrValue factor = ir_saturate(b, fog_factor(b, key));
        for (unsigned i = 0; i < 3; i++)
            colour.at[i] = interpolate(b, colour.at[i], fog.at[i], factor);
    }
    return colour;
}
