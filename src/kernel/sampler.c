/* The operations on a texture: sampling through its levels, and gathering. */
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

static IrValue nearest_level(IrBuilder *b, Lod lod)
{
    return shr_constant(b, add_constant(b, lod.value, LOD_ONE / 2 - 1), LOD_FRACTION_BITS);
}

static IrValue lod_to_float(IrBuilder *b, IrValue fixed)
{
    return ir_fmul(b, ir_int_to_float(b, fixed), ir_float(b, 1.0F / LOD_ONE));
}

static Mix sample_nearest_level(const Sampling *s, Lod lod)
{
    return sample_level(s, sampler_level(s, nearest_level(s->b, lod), 0, lod.per_quad), s->key->min_filter);
}

static Mix sample_two_levels(const Sampling *s, Lod lod)
{
    IrBuilder *b = s->b;
    IrValue index = ir_shr(b, lod.value, ir_int(b, LOD_FRACTION_BITS));
    IrValue fraction = ir_and(b, lod.value, ir_int(b, LOD_ONE - 1));

    Mix finer = sample_level(s, sampler_level(s, index, 0, lod.per_quad), s->key->min_filter);
    /* Found before the branch, so that it overlaps the first level's loads and twins share it. */
    Footprint coarser = sampler_footprint(s, sampler_level(s, index, 1, lod.per_quad), s->key->min_filter);
    MixVariable result = mix_variable(b, finer);

    IrValue needs_coarser = ir_ilt(b, ir_int(b, 0), fraction);
    ir_if(b, ir_any(b, needs_coarser));
    Mix both = mix_lerp(b, finer, sampler_filter(s, &coarser), lod_to_float(b, fraction));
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
    bool is_picture = s->dimensions == 2 && !s->key->one_row && !s->face;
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

/* The first slice of the layer that is nearest to a coordinate. */
static IrValue nearest_layer(const Sampling *s, IrValue coordinate, unsigned slices)
{
    IrBuilder *b = s->b;
    IrValue layers = ir_udiv(b, SHAPE_FIELD(s, IR_INT, size[2]), ir_int(b, slices));
    IrValue last = ir_int_to_float(b, add_constant(b, layers, -1));
    return mul_constant(b, ir_round_to_int(b, ir_clamp(b, coordinate, ir_float(b, 0), last)), slices);
}

static void take_float_operands(Sampling *s)
{
    TargetShape target = target_shape(s->access->target);
    const IrValue *operands = s->access->operands;
    memcpy(s->coordinates, &operands[TEXTURE_COORDINATES], sizeof s->coordinates);
    if (s->access->operation == TEXTURE_SAMPLE_GRADIENT) {
        memcpy(s->gradients[0], &operands[TEXTURE_DDX], sizeof s->gradients[0]);
        memcpy(s->gradients[1], &operands[TEXTURE_DDY], sizeof s->gradients[1]);
    }
    if (target.has_layers && s->access->operation != TEXTURE_QUERY_LOD)
        s->layer = nearest_layer(s, operands[TEXTURE_COORDINATES + s->dimensions + target.is_cube],
                                 target.is_cube ? CUBE_SLICES : 1);
    if (target.is_cube)
        sampler_project_cube(s);
    if (s->key->compares && operands[TEXTURE_REFERENCE])
        s->reference = sampler_comparable(s, operands[TEXTURE_REFERENCE]);
}

static Mix sample(const Sampling *s)
{
    if (s->key->min_filter == s->key->mag_filter && s->key->mip_filter == FILTER_NONE)
        return sample_only_level(s);
    Lod lod = sampler_lod(s);
    return lod.probes ? sample_probes(s, lod) : sample_at_lod(s, lod);
}

/* ---- Results ---- */

static IrValue swizzled(IrBuilder *b, const IrValue channels[4], Swizzle swizzle, IrType type)
{
    if (swizzle > SWIZZLE_A)
        return type == IR_INT ? ir_int(b, swizzle == SWIZZLE_ONE) : ir_float(b, swizzle == SWIZZLE_ONE);
    return reinterpret(b, type, channels[swizzle]);
}

/* A shadow lookup that gives one float ignores the depth texture mode, of which only alpha would matter. */
static bool ignores_swizzle(const Sampling *s)
{
    static const uint8_t alpha_mode[4] = {SWIZZLE_ZERO, SWIZZLE_ZERO, SWIZZLE_ZERO, SWIZZLE_R};
    return s->reference && s->access->is_scalar && !memcmp(s->key->swizzle, alpha_mode, sizeof alpha_mode);
}

static void give_texel(const Sampling *s, Mix mix, IrValue results[4])
{
    IrValue channels[4];
    mix_channels(s, mix, channels);
    for (unsigned i = 0; i < 4; i++)
        results[i] = swizzled(s->b, channels, s->key->swizzle[i], s->access->result_type);
    if (ignores_swizzle(s))
        results[0] = channels[0];
}

static void give_gathered(const Sampling *s, IrValue results[4])
{
    static const uint8_t order[4] = {2, 3, 1, 0};
    Mix texels[4];
    sampler_gather(s, texels);
    for (unsigned i = 0; i < 4; i++) {
        IrValue channels[4];
        mix_channels(s, texels[order[i]], channels);
        Swizzle swizzle = s->reference ? SWIZZLE_R : s->key->swizzle[s->access->component % 4];
        results[i] = swizzled(s->b, channels, swizzle, s->access->result_type);
    }
}

static void give_lod(const Sampling *s, IrValue results[4])
{
    IrBuilder *b = s->b;
    Lod lod = sampler_lod(s);
    if (s->key->mip_filter == FILTER_LINEAR)
        results[0] = lod_to_float(b, lod.value);
    else if (s->key->mip_filter == FILTER_NEAREST)
        results[0] = ir_int_to_float(b, nearest_level(b, lod));
    results[1] = lod_to_float(b, lod.unclamped);
}

/* What an incomplete texture gives. */
static void give_nothing(const Sampling *s, IrValue results[4])
{
    const TextureAccess *access = s->access;
    for (unsigned i = 0; i < 4; i++) {
        bool is_alpha = access->operation == TEXTURE_GATHER ? access->component == 3 : i == 3;
        results[i] = swizzled(s->b, NULL, is_alpha ? SWIZZLE_ONE : SWIZZLE_ZERO, access->result_type);
    }
}

Sampling sampler_begin(IrBuilder *b, const SamplerKey *key, IrAddress descriptor, const TextureAccess *access)
{
    Sampling s = {
        .b = b,
        .key = key,
        .layout = sampler_layout(key, access->target),
        .access = access,
        .descriptor = descriptor,
        .shape = address_plus(descriptor, offsetof(TextureDescriptor, shape)),
        .dimensions = target_shape(access->target).dimensions,
    };
    s.shape.displacement -= (int32_t)(key->twin * sizeof(TextureDescriptor));
    return s;
}

void sampler_build(IrBuilder *b, const SamplerKey *key, IrAddress descriptor, const TextureAccess *access,
                   IrValue results[4])
{
    Sampling s = sampler_begin(b, key, descriptor, access);
    TextureOperation operation = access->operation;
    give_nothing(&s, results);
    if (key->format == FORMAT_NONE)
        return;
    if (operation == TEXTURE_SIZE || operation == TEXTURE_QUERY_LEVELS ||
        operation == TEXTURE_QUERY_SAMPLES) {
        sampler_query(&s, results);
    } else if (operation == TEXTURE_FETCH) {
        IrValue inside;
        IrAddress address = sampler_find_texel(&s, &inside);
        give_texel(&s, sampler_fetch(&s, address, inside), results);
    } else {
        take_float_operands(&s);
        if (operation == TEXTURE_GATHER)
            give_gathered(&s, results);
        else if (operation == TEXTURE_QUERY_LOD)
            give_lod(&s, results);
        else
            give_texel(&s, sample(&s), results);
    }
}
