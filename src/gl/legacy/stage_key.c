/* Reduces the state to keys. State that cannot affect a stage is left out, so that fewer are built. */
#include "gl/legacy/stage_key.h"

#include "gl/context.h"
#include "gl/legacy/state.h"

static const Stage *source_stage(const StageSetting *setting, StageKind kind)
{
    return setting->program ? setting->program->stages[kind] : NULL;
}

/* ---- Vertices ---- */

static void describe_lighting(const LightingState *lighting, unsigned varying_materials, LightingKey *key)
{
    key->enabled = true;
    key->local_viewer = lighting->local_viewer;
    key->separate_specular = lighting->colour_control == GL_SEPARATE_SPECULAR_COLOR;
    key->from_colour = (uint16_t)material_tracked(lighting);
    key->from_attribute = (uint16_t)(varying_materials & ~key->from_colour);
    for (unsigned i = 0; i < LEGACY_LIGHTS; i++) {
        const Light *light = &lighting->lights[i];
        if (!light->enabled)
            continue;
        key->lights[i] = LIGHT_ON | (light_is_spot(light) ? LIGHT_SPOT : 0);
        if (light_is_positional(light))
            key->lights[i] |= LIGHT_POSITIONAL | (light_attenuates(light) ? LIGHT_ATTENUATED : 0);
    }
}

static void describe_fixed_vertex(const Context *ctx, uint64_t wanted, FixedVertexKey *key)
{
    const LegacyState *state = ctx->legacy;
    if (state->lighting.enabled)
        describe_lighting(&state->lighting, ctx->vertices.varying_materials, &key->lighting);

    bool uses_normal = state->lighting.enabled;
    for (unsigned unit = 0; unit < LEGACY_TEXTURE_UNITS; unit++) {
        if (!(wanted & fixed_slots(SLOT_TEXTURE_COORDINATES + 4 * unit, 4)))
            continue;
        key->texture_matrices |= (uint8_t)(!state->matrices[STACK_TEXTURE + unit].top.is_identity << unit);
        for (unsigned i = 0; i < 4; i++) {
            const TexGen *texgen = &state->units[unit].texgen[i];
            key->generation[unit][i] = texgen->enabled ? (uint16_t)texgen->mode : 0;
            uses_normal |= texgen->enabled;
        }
    }
    key->normalizes = uses_normal && state->transform.normalize;
    key->rescales = uses_normal && state->transform.rescale_normal && !key->normalizes;
    key->fog_from_attribute =
        wanted & fixed_slots(SLOT_FOG_COORDINATE, 1) && state->fog.coordinate_source == GL_FOG_COORD;

    const PointState *point = &state->point;
    key->sizes_points = point_attenuates(point) || ctx->fixed.point_size < point->size_min ||
                        ctx->fixed.point_size > point->size_max;
}

void stage_key_vertex(const Context *ctx, const StageSetting *setting, const Stage *source, uint64_t wanted,
                      VertexStageKey *key)
{
    const uint64_t colours = fixed_slots(SLOT_FRONT_COLOUR, SLOT_CLIP_VERTEX - SLOT_FRONT_COLOUR);
    uint64_t written = source ? fixed_slots_of(&source->outputs) : 0;
    bool is_vertex_stage = !source || source->kind == STAGE_VERTEX;
    if (is_vertex_stage)
        key->wanted = wanted & ~written;
    key->clamps_colours = (key->wanted | written) & colours &&
                          framebuffer_clamps(ctx, ctx->legacy->lighting.clamp_vertex_colour);

    bool writes_distances = source && (uint8_t)(source->outputs.bits[0] >> SLOT_CLIP_DISTANCE);
    key->clip_planes = writes_distances ? 0 : ctx->render.raster.clip_distances;
    const GLenum *modes = ctx->fixed.polygon_mode;
    key->passes_edge_flag = is_vertex_stage && (modes[FACE_FRONT] != GL_FILL || modes[FACE_BACK] != GL_FILL ||
                                                setting->purpose == PURPOSE_VERTICES);
    if (!source)
        describe_fixed_vertex(ctx, wanted, &key->fixed);
}

/* ---- Texture environments ---- */

#define COMBINER(function, first, second, third, third_operand) \
    { \
        function, 1, {first, second, third}, \
        { \
            GL_SRC_COLOR, GL_SRC_COLOR, third_operand \
        } \
    }

/* The texture functions, as combiners. For alpha, GL_SRC_COLOR means the same as GL_SRC_ALPHA. */
static const CombinerKey keep = COMBINER(GL_REPLACE, GL_PREVIOUS, 0, 0, 0);
static const CombinerKey replace = COMBINER(GL_REPLACE, GL_TEXTURE, 0, 0, 0);
static const CombinerKey modulate = COMBINER(GL_MODULATE, GL_PREVIOUS, GL_TEXTURE, 0, 0);
static const CombinerKey add = COMBINER(GL_ADD, GL_PREVIOUS, GL_TEXTURE, 0, 0);
static const CombinerKey decal = COMBINER(GL_INTERPOLATE, GL_TEXTURE, GL_PREVIOUS, GL_TEXTURE, GL_SRC_ALPHA);
static const CombinerKey blend = COMBINER(GL_INTERPOLATE, GL_CONSTANT, GL_PREVIOUS, GL_TEXTURE, GL_SRC_COLOR);

static const struct {
    GLenum mode;
    const CombinerKey *colour, *alpha, *intensity_alpha;
} texture_functions[] = {
    {GL_MODULATE, &modulate, &modulate, &modulate},
    {GL_REPLACE, &replace, &replace, &replace},
    {GL_DECAL, &decal, &keep, &keep},
    {GL_BLEND, &blend, &modulate, &blend},
    {GL_ADD, &add, &modulate, &add},
};

static CombinerKey describe_combiner(const Combiner *combiner)
{
    bool ignores_scale = combiner->function == GL_DOT3_RGB_EXT || combiner->function == GL_DOT3_RGBA_EXT;
    CombinerKey key = {(uint16_t)combiner->function, ignores_scale ? 1 : (uint16_t)combiner->scale};
    unsigned arguments = combiner->function == GL_INTERPOLATE ? 3 : 2 - (combiner->function == GL_REPLACE);
    for (unsigned i = 0; i < arguments; i++) {
        key.sources[i] = (uint16_t)combiner->sources[i];
        key.operands[i] = (uint16_t)combiner->operands[i];
    }
    return key;
}

static void describe_environment(const TextureEnvironment *environment, GLenum format, TextureUnitKey *key)
{
    key->colour = key->alpha = keep;
    if (environment->mode == GL_COMBINE) {
        key->colour = describe_combiner(&environment->rgb);
        bool sets_alpha = key->colour.function == GL_DOT3_RGBA || key->colour.function == GL_DOT3_RGBA_EXT;
        key->alpha = sets_alpha ? key->colour : describe_combiner(&environment->alpha);
    }
    for (size_t i = 0; i < COUNT(texture_functions); i++) {
        if (texture_functions[i].mode != environment->mode)
            continue;
        if (format != GL_ALPHA)
            key->colour = *texture_functions[i].colour;
        if (format == GL_INTENSITY)
            key->alpha = *texture_functions[i].intensity_alpha;
        else if (format == GL_ALPHA || format == GL_LUMINANCE_ALPHA || format == GL_RGBA)
            key->alpha = *texture_functions[i].alpha;
    }
}

/* A unit is off if its texture is incomplete. */
static void describe_unit(const Context *ctx, unsigned index, TextureUnitKey *key)
{
    const LegacyUnit *unit = &ctx->legacy->units[index];
    TextureTarget target = legacy_unit_target(unit);
    if (target == TARGET_COUNT)
        return;
    SampledTexture texture = texture_sampled(ctx, index, target);
    if (!texture.base_format)
        return;

    key->enabled = true;
    key->target = (uint8_t)target;
    key->compares = texture.compares;
    key->is_normalized = texture.is_normalized;
    describe_environment(&unit->environment, texture.base_format, key);
}

/* Names the unit of each source that is a texture. False if one of them is off. */
static bool resolve_sources(const TextureUnitKey *units, unsigned unit, CombinerKey *combiner)
{
    for (unsigned i = 0; i < COUNT(combiner->sources); i++) {
        if (combiner->sources[i] == GL_TEXTURE)
            combiner->sources[i] = (uint16_t)(GL_TEXTURE0 + unit);
        unsigned source = (unsigned)combiner->sources[i] - GL_TEXTURE0;
        if (source < LEGACY_TEXTURE_UNITS && !units[source].enabled)
            return false;
    }
    return true;
}

/* ---- Fragments ---- */

static void describe_fixed_fragment(const Context *ctx, const StageSetting *setting, FixedFragmentKey *key)
{
    const LegacyState *state = ctx->legacy;
    TextureUnitKey *units = key->units;
    for (unsigned i = 0; i < LEGACY_TEXTURE_UNITS; i++)
        describe_unit(ctx, i, &units[i]);
    for (unsigned i = 0; i < LEGACY_TEXTURE_UNITS; i++)
        if (units[i].enabled &&
            !(resolve_sources(units, i, &units[i].colour) && resolve_sources(units, i, &units[i].alpha)))
            units[i].colour = units[i].alpha = keep;

    bool is_lit =
        state->lighting.enabled && !source_stage(setting, STAGE_VERTEX) && setting->purpose != PURPOSE_PIXELS;
    key->sums_colours =
        is_lit ? state->lighting.colour_control == GL_SEPARATE_SPECULAR_COLOR : state->fog.colour_sum;
    key->colours_are_clamped =
        setting->purpose != PURPOSE_PIXELS && framebuffer_clamps(ctx, state->lighting.clamp_vertex_colour);
    key->fog = state->fog.enabled ? (uint16_t)state->fog.mode : 0;
    key->first_texture = setting->program ? (uint8_t)setting->program->texture_count : 0;
}

bool stage_key_is_two_sided(const Context *ctx, const StageSetting *setting)
{
    const LightingState *lighting = &ctx->legacy->lighting;
    return source_stage(setting, STAGE_VERTEX) ? lighting->program_two_sided
                                               : lighting->enabled && lighting->two_sided;
}

/* `inputs` are the fixed slots that the stage may read. */
static void describe_rasterisation(const Context *ctx, const StageSetting *setting, uint64_t inputs,
                                   FragmentStageKey *key)
{
    const LegacyState *state = ctx->legacy;
    const LightingState *lighting = &state->lighting;
    if (lighting->shade_model == GL_FLAT)
        key->flat_colours = source_stage(setting, STAGE_FRAGMENT)
                                ? (uint8_t)fixed_slots_of(&setting->program->follows_shade_model)
                                : UINT8_MAX;
    if (inputs & fixed_slots(SLOT_FRONT_COLOUR, SLOT_BACK_COLOUR - SLOT_FRONT_COLOUR))
        key->two_sided = stage_key_is_two_sided(ctx, setting);
    for (unsigned unit = 0; state->point.sprite && unit < LEGACY_TEXTURE_UNITS; unit++)
        if (state->point.coord_replace[unit] && inputs & fixed_slots(SLOT_TEXTURE_COORDINATES + 4 * unit, 4))
            key->sprite_units |= (uint8_t)(1U << unit);
    key->stipples_lines = state->line_stipple.enabled;
    key->stipples_polygons = state->polygon_stipple.enabled;
}

static void describe_results(const Context *ctx, FragmentStageKey *key)
{
    const ColourState *colour = &ctx->legacy->colour;
    const RenderState *render = &ctx->render;
    bool clamps_colours = framebuffer_clamps(ctx, colour->clamp_fragment_colour);
    for (unsigned i = 0; clamps_colours && i < MAX_COLOUR_TARGETS; i++) {
        const Surface *target = &render->targets.colour[i];
        ChannelType type = target->storage ? format_layout(target->format)->channels[0].type : CHANNEL_NONE;
        key->clamps_output |= type == CHANNEL_FLOAT || type == CHANNEL_SNORM;
    }

    const Surface *first = &render->targets.colour[0];
    const PixelLayout *layout = first->storage ? format_layout(first->format) : NULL;
    if (colour->alpha_test && colour->alpha_function != GL_ALWAYS && !(layout && layout_is_integer(layout))) {
        key->tests_alpha = true;
        key->alpha_compare = (uint8_t)(colour->alpha_function - GL_NEVER);
        key->alpha_is_one =
            render->fragment.colour.alpha_to_one && render->raster.multisample && render->targets.samples > 1;
        if (clamps_colours && layout && layout->channels[3].type == CHANNEL_UNORM &&
            layout->channels[3].bits >= 8)
            key->alpha_bits = layout->channels[3].bits;
    }
    key->clamps = clamps_colours;
}

void stage_key_fragment(const Context *ctx, const StageSetting *setting, FragmentStageKey *key)
{
    const Stage *source = source_stage(setting, STAGE_FRAGMENT);
    if (setting->purpose == PURPOSE_DRAW)
        describe_rasterisation(ctx, setting, source ? fixed_slots_of(&source->inputs) : UINT64_MAX, key);
    describe_results(ctx, key);
    if (!source)
        describe_fixed_fragment(ctx, setting, &key->fixed);
    else if (!key->tests_alpha)
        key->clamps = false;
}
