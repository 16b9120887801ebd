/* The operations on a texture: sampling through its levels, fetching a texel, and giving its size. */
#include "ir/maths.h"
#include "kernel/sampling.h"
#include "kernel/texel.h"

/* ---- Sampling ---- */

static Mix sample_level(const Sampling *s, Level level, Filter filter)
{
    Footprint footprint = sampler_footprint(s, level, filter);
    return sampler_filter(s, &footprint);
}

static Mix sample_first_level(const Sampling *s, Filter filter)
{
    return sample_level(s, sampler_level(s, ir_int(s->b, 0), 0, false), filter);
}

static Mix sample_nearest_level(const Sampling *s, Lod lod)
{
    IrBuilder *b = s->b;
    IrValue index = ir_shr(b, ir_add(b, lod.value, ir_int(b, LOD_ONE / 2 - 1)), ir_int(b, LOD_FRACTION_BITS));
    return sample_level(s, sampler_level(s, index, 0, lod.per_quad), s->key->min_filter);
}

static Mix sample_two_levels(const Sampling *s, Lod lod)
{
    IrBuilder *b = s->b;
    IrValue index = ir_shr(b, lod.value, ir_int(b, LOD_FRACTION_BITS));
    IrValue fraction = ir_and(b, lod.value, ir_int(b, LOD_ONE - 1));
    IrValue weight = ir_fmul(b, ir_int_to_float(b, fraction), ir_float(b, 1.0F / LOD_ONE));
    Mix finer = sample_level(s, sampler_level(s, index, 0, lod.per_quad), s->key->min_filter);
    /* Found before the branch, so that it overlaps the first level's loads and twins share it. */
    Footprint coarser = sampler_footprint(s, sampler_level(s, index, 1, lod.per_quad), s->key->min_filter);
    MixVariable result = mix_variable(b, finer);

    IrValue needs_coarser = ir_ilt(b, ir_int(b, 0), fraction);
    ir_if(b, ir_any(b, needs_coarser));
    Mix both = mix_lerp(b, finer, sampler_filter(s, &coarser), weight);
    /* An infinity shows even at a weight of zero, and must not depend on whether other lanes came here. */
    if (s->layout.channels[0].type == CHANNEL_FLOAT)
        both = mix_select(b, needs_coarser, both, finer);
    mix_set(b, result, both);
    ir_end_if(b);
    return mix_get(b, result);
}

/* For a choice between filters, which an integer format never has. */
static MixVariable channel_variables(const Sampling *s)
{
    MixVariable variable = {ARITHMETIC_CHANNELS};
    FOR_EACH_BIT (i, layout_channels(&s->layout))
        variable.parts[i] = ir_variable(s->b, IR_FLOAT);
    return variable;
}

static void set_channels(const Sampling *s, MixVariable variable, Mix mix)
{
    Mix channels = {ARITHMETIC_CHANNELS};
    mix_channels(s, mix, channels.parts);
    FOR_EACH_BIT (i, layout_channels(&s->layout))
        ir_set(s->b, variable.parts[i], channels.parts[i]);
}

/* True within 1/512 of a texel's centre, where a GPU's 8-bit weights would be zero. */
static IrValue is_at_centre(const Sampling *s)
{
    IrBuilder *b = s->b;
    Level level = sampler_level(s, ir_int(b, 0), 0, false);
    IrValue distances[2];
    for (unsigned i = 0; i < 2; i++) {
        IrValue x = ir_fma(b, s->coordinates[i], sampler_scale(s, &level, i), ir_float(b, -0.5F));
        distances[i] = ir_fabs(b, ir_fsub(b, x, ir_round(b, x)));
    }
    return ir_flt(b, ir_fmax(b, distances[0], distances[1]), ir_float(b, 1.0F / 512));
}

/* Passes over a whole picture mostly sample it at the centres of texels, where one of the four is enough.
 * Finding that out pays when texels are wide. */
static Mix sample_only_level(const Sampling *s)
{
    IrBuilder *b = s->b;
    bool is_picture = s->dimensions == 2 && !s->key->one_row && s->access->target != TARGET_CUBE;
    /* Outside the texture, WRAP_CLAMP moves a centre to an edge. */
    bool keeps_centres = s->key->wrap[0] != WRAP_CLAMP && s->key->wrap[1] != WRAP_CLAMP;
    if (s->key->min_filter != FILTER_LINEAR || !is_picture || !keeps_centres || s->layout.bytes < 8 ||
        s->reference)
        return sample_first_level(s, s->key->min_filter);
    MixVariable result = channel_variables(s);
    ir_if(b, is_at_centre(s));
    set_channels(s, result, sample_first_level(s, FILTER_NEAREST));
    ir_else(b);
    set_channels(s, result, sample_first_level(s, FILTER_LINEAR));
    ir_end_if(b);
    return mix_get(b, result);
}

static Mix sample_minified(const Sampling *s, Lod lod)
{
    switch (s->key->mip_filter) {
    case FILTER_NEAREST:
        return sample_nearest_level(s, lod);
    case FILTER_LINEAR:
        return sample_two_levels(s, lod);
    default:
        return sample_first_level(s, s->key->min_filter);
    }
}

static Mix sample_either_filter(const Sampling *s, Lod lod)
{
    IrBuilder *b = s->b;
    MixVariable result = channel_variables(s);
    ir_if(b, ir_ilt(b, ir_int(b, 0), lod.value));
    set_channels(s, result, sample_minified(s, lod));
    ir_else(b);
    set_channels(s, result, sample_first_level(s, s->key->mag_filter));
    ir_end_if(b);
    return mix_get(b, result);
}

static Mix sample_at_lod(const Sampling *s, Lod lod)
{
    return s->key->min_filter == s->key->mag_filter ? sample_minified(s, lod) : sample_either_filter(s, lod);
}

static Mix sample_probes(const Sampling *s, Lod lod)
{
    IrBuilder *b = s->b;
    IrValue zero = ir_float(b, 0), one = ir_float(b, 1);
    IrValue first_place = ir_fma(b, lod.probes, ir_float(b, -0.5F), ir_float(b, 0.5F));
    MixVariable mean = channel_variables(s);
    IrVariable taken = ir_variable(b, IR_FLOAT);
    FOR_EACH_BIT (i, layout_channels(&s->layout))
        ir_set(b, mean.parts[i], zero);
    ir_set(b, taken, zero);

    IrLabel loop = ir_loop(b);
    Sampling probe = *s;
    IrValue place = ir_fadd(b, first_place, ir_get(b, taken)), count = ir_fadd(b, ir_get(b, taken), one);
    for (unsigned i = 0; i < 2; i++)
        probe.coordinates[i] = ir_fma(b, lod.step[i], place, s->coordinates[i]);
    Mix value = {ARITHMETIC_CHANNELS};
    mix_channels(s, sample_at_lod(&probe, lod), value.parts);
    /* A running mean keeps an even colour exact. */
    mix_set(b, mean, mix_lerp(b, mix_get(b, mean), value, ir_fdiv(b, one, count)));
    ir_set(b, taken, count);
    ir_leave_if(b, ir_fle(b, lod.probes, count), loop);
    ir_end_loop(b);
    return mix_get(b, mean);
}

static IrValue nearest_layer(const Sampling *s, IrValue coordinate)
{
    IrBuilder *b = s->b;
    IrValue last = ir_int_to_float(b, ir_sub(b, SHAPE_FIELD(s, IR_INT, size[2]), ir_int(b, 1)));
    return ir_trunc_to_int(b, ir_clamp(b, ir_fadd(b, coordinate, ir_float(b, 0.5F)), ir_float(b, 0), last));
}

static Mix sample(Sampling *s)
{
    const SamplerKey *key = s->key;
    const IrValue *operands = s->access->operands;
    memcpy(s->coordinates, &operands[TEXTURE_COORDINATES], sizeof s->coordinates);
    if (s->access->operation == TEXTURE_SAMPLE_GRADIENT) {
        memcpy(s->gradients[0], &operands[TEXTURE_DDX], sizeof s->gradients[0]);
        memcpy(s->gradients[1], &operands[TEXTURE_DDY], sizeof s->gradients[1]);
    }
    if (s->access->target == TARGET_CUBE)
        sampler_project_cube(s);
    if (target_shape(s->access->target).has_layers)
        s->layer = nearest_layer(s, operands[TEXTURE_COORDINATES + s->dimensions]);
    if (key->compares && operands[TEXTURE_REFERENCE])
        s->reference = sampler_comparable(s, operands[TEXTURE_REFERENCE]);

    if (key->min_filter == key->mag_filter && key->mip_filter == FILTER_NONE)
        return sample_only_level(s);
    Lod lod = sampler_lod(s);
    return lod.probes ? sample_probes(s, lod) : sample_at_lod(s, lod);
}

/* ---- Fetches and sizes ---- */

/* `value` if it is below `limit`, and otherwise 0, which clears `inside`. */
static IrValue bounded(IrBuilder *b, IrValue value, IrValue limit, IrValue *inside)
{
    IrValue is_below = ir_ult(b, value, limit);
    *inside = ir_logical_and(b, *inside, is_below);
    return ir_and(b, value, ir_mask(b, is_below));
}

static bool is_multisample(TextureTarget target)
{
    return target == TARGET_2D_MULTISAMPLE || target == TARGET_2D_MULTISAMPLE_ARRAY;
}

static Level named_level(const Sampling *s, IrValue *inside)
{
    IrBuilder *b = s->b;
    IrValue operand = s->access->operands[TEXTURE_LOD], index = ir_int(b, 0);
    if (operand && operand != index && !is_multisample(s->access->target)) {
        IrValue count = ir_add(b, SHAPE_FIELD(s, IR_INT, last_level), ir_int(b, 1));
        IrValue existing = bounded(b, operand, count, inside);
        if (s->key->has_levels)
            index = existing;
    }
    return sampler_level(s, index, 0, false);
}

static Mix fetch(const Sampling *s)
{
    IrBuilder *b = s->b;
    const IrValue *operands = s->access->operands;
    IrValue inside = ir_bool(b, true), place[3] = {0};
    Level level = named_level(s, &inside);
    for (unsigned i = 0; i < s->dimensions; i++) {
        IrValue coordinate = operands[TEXTURE_COORDINATES + i], offset = operands[TEXTURE_OFFSET + i];
        int border = s->key->has_border;
        coordinate = add_constant(b, offset ? ir_add(b, coordinate, offset) : coordinate, border);
        place[i] = add_constant(
            b, bounded(b, coordinate, add_constant(b, level.size[i], 2L * border), &inside), -border);
    }
    if (target_shape(s->access->target).has_layers)
        place[2] = bounded(b, operands[TEXTURE_COORDINATES + s->dimensions], level.size[2], &inside);
    IrAddress address = sampler_address(s, &level, place[0], place[1], place[2]);
    if (is_multisample(s->access->target)) {
        IrValue index = bounded(b, operands[TEXTURE_LOD], SHAPE_FIELD(s, IR_INT, samples), &inside);
        address.offset = ir_add(b, address.offset, ir_mul(b, index, level.sample_stride));
    }

    IrValue words[4];
    texel_load(b, &s->layout, address, words);
    for (unsigned i = 0; i < layout_words(&s->layout); i++)
        words[i] = ir_and(b, words[i], ir_mask(b, inside));
    return mix_texel(s, ARITHMETIC_CHANNELS, words, 0);
}

static void query_size(const Sampling *s, IrValue results[4])
{
    IrBuilder *b = s->b;
    IrValue exists = ir_bool(b, s->key->format != FORMAT_NONE);
    Level level = named_level(s, &exists);
    for (unsigned i = 0; i < 4; i++) {
        bool is_layers = i == s->dimensions && target_shape(s->access->target).has_layers;
        IrValue size = i < s->dimensions || is_layers ? level.size[is_layers ? 2 : i] : ir_int(b, 0);
        results[i] = ir_and(b, size, ir_mask(b, exists));
    }
}

/* ---- Results ---- */

static IrValue swizzled(IrBuilder *b, const IrValue channels[4], Swizzle swizzle, IrType type)
{
    if (swizzle > SWIZZLE_A)
        return type == IR_INT ? ir_int(b, swizzle == SWIZZLE_ONE) : ir_float(b, swizzle == SWIZZLE_ONE);
    IrValue value = channels[swizzle];
    if (ir_type(b, value) == type)
        return value;
    return type == IR_INT ? ir_as_int(b, value) : ir_as_float(b, value);
}

/* A shadow lookup that gives one float ignores the depth texture mode, of which only alpha would matter. */
static bool ignores_swizzle(const Sampling *s)
{
    static const uint8_t alpha_mode[4] = {SWIZZLE_ZERO, SWIZZLE_ZERO, SWIZZLE_ZERO, SWIZZLE_R};
    return s->reference && s->access->is_scalar && !memcmp(s->key->swizzle, alpha_mode, sizeof alpha_mode);
}

void sampler_build(IrBuilder *b, const SamplerKey *key, IrAddress descriptor, const TextureAccess *access,
                   IrValue results[4])
{
    Sampling s = {
        .b = b,
        .key = key,
        .layout = sampler_layout(key->format),
        .access = access,
        .descriptor = descriptor,
        .shape = address_plus(descriptor, offsetof(TextureDescriptor, shape)),
        .dimensions = target_shape(access->target).dimensions,
    };
    s.shape.displacement -= (int32_t)(key->twin * sizeof(TextureDescriptor));
    if (access->operation == TEXTURE_SIZE) {
        query_size(&s, results);
        return;
    }
    IrValue channels[4] = {0};
    bool is_complete = key->format != FORMAT_NONE;
    if (is_complete)
        mix_channels(&s, access->operation == TEXTURE_FETCH ? fetch(&s) : sample(&s), channels);
    for (unsigned i = 0; i < 4; i++) {
        Swizzle opaque_black = i == 3 ? SWIZZLE_ONE : SWIZZLE_ZERO;
        results[i] = swizzled(b, channels, is_complete ? key->swizzle[i] : opaque_black, access->result_type);
    }
    if (ignores_swizzle(&s))
        results[0] = channels[0];
}
