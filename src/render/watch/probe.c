/* A probe repeats a draw on a renderer of its own, with every write masked and its samples counted. To find
 * where they are lost, it lifts the tests one after another, from the last back. If none helps, transform
 * feedback shows it the positions. So the kernels need no counters for it, and it cannot disagree with them.
 */
#include "render/watch/probe.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "render/pipeline.h"

enum { MOST_POSITIONS = 3 << 16 };

struct Probe {
    Renderer *renderer;
    Watchdog watchdog;
    Storage *samples, *primitives, *vertices; /* counters */
    RenderState state;
};

Probe *probe_create(void)
{
    Probe *probe = calloc(1, sizeof *probe);
    if (probe && (probe->renderer = render_create(&probe->watchdog)) && (probe->samples = counter_create()) &&
        (probe->primitives = counter_create()) && (probe->vertices = counter_create()))
        return probe;
    probe_destroy(probe);
    return NULL;
}

void probe_destroy(Probe *probe)
{
    if (!probe)
        return;
    render_destroy(probe->renderer);
    storage_release(probe->samples);
    storage_release(probe->primitives);
    storage_release(probe->vertices);
    free(probe);
}

bool probe_can_repeat(const RenderState *state)
{
    for (StageKind kind = STAGE_VERTEX; kind <= STAGE_FRAGMENT; kind++)
        if (state->stages[kind] && state->stages[kind]->writes_memory)
            return false;
    return true;
}

static void take_without_writes(Probe *probe, const RenderState *given)
{
    RenderState *state = &probe->state;
    *state = *given;
    state->feedback = (FeedbackState){0};
    memset(state->counters, 0, sizeof state->counters);
    state->fragment.depth_stencil.depth_write = false;
    state->fragment.stencil[FACE_FRONT].write_mask = state->fragment.stencil[FACE_BACK].write_mask = 0;
    for (unsigned i = 0; i < MAX_COLOUR_TARGETS; i++)
        state->fragment.colour.targets[i].write_mask = 0;
}

/* False if the draw did not run to its end. */
static bool run(Probe *probe, const Draw *draw)
{
    probe->watchdog.has_fired = 0;
    bool is_complete = render_draw(probe->renderer, &probe->state, PART_ALL, draw);
    render_label_draws(probe->renderer, (DrawLabel){"a probe for --explain", ""});
    return render_finish(probe->renderer) && is_complete && !probe->watchdog.has_fired;
}

static bool has_samples(Probe *probe, const Draw *draw)
{
    probe->state.counters[COUNT_SAMPLES_PASSED] = probe->samples;
    *counter_value(probe->samples) = 0;
    return !run(probe, draw) || *counter_value(probe->samples);
}

bool probe_passes(Probe *probe, const RenderState *state, const Draw *draw)
{
    take_without_writes(probe, state);
    return has_samples(probe, draw);
}

/* ---- Where samples are lost ---- */

static bool set_flag(bool *flag, bool value)
{
    bool changes = *flag != value;
    *flag = value;
    return changes;
}

/* Takes out the step that a fate stands for. False if the state is without it anyway. */
static bool lift(RenderState *state, Fate fate)
{
    static const Rectangle everywhere = {0, 0, RENDER_MAX_SIZE, RENDER_MAX_SIZE};
    RasterState *raster = &state->raster;
    FragmentState *fragment = &state->fragment;
    switch (fate) {
    case FATE_DEPTH_FAILS:
        return set_flag(&fragment->depth_stencil.depth_test, false);
    case FATE_STENCIL_FAILS:
        return set_flag(&fragment->depth_stencil.stencil_test, false);
    case FATE_SAMPLE_MASKED:
        fragment->sample_mask = UINT32_MAX;
        fragment->colour.alpha_to_coverage = false;
        return state->targets.samples > 1;
    case FATE_DISCARDED:
        state->stages[STAGE_FRAGMENT] = NULL;
        return true;
    case FATE_SCISSORED:
        for (unsigned i = 0; i < MAX_VIEWPORTS; i++)
            raster->viewports[i].scissor = everywhere;
        return true;
    case FATE_CULLED:
        return set_flag(&raster->cull[FACE_FRONT], false) + set_flag(&raster->cull[FACE_BACK], false);
    case FATE_USER_CLIPPED:
        raster->clip_distances = 0;
        return true;
    default:
        return set_flag(&raster->depth_clamp, true);
    }
}

/* Positions lie inside a side of the view volume if its bit is clear. */
static unsigned sides_passed(const float position[4])
{
    float x = position[0], y = position[1], w = position[3];
    return (unsigned)(x < -w) | (x > w) << 1 | (y < -w) << 2 | (y > w) << 3;
}

static void add_to_bounds(Findings *findings, const float position[4])
{
    for (unsigned axis = 0; axis < 3 && position[3] > 0; axis++) {
        findings->low[axis] = MIN(findings->low[axis], position[axis] / position[3]);
        findings->high[axis] = MAX(findings->high[axis], position[axis] / position[3]);
    }
}

static Fate judge_positions(Findings *findings, const float *positions, size_t count, size_t corners)
{
    bool all_nan = true, all_alike = true, all_behind = true, all_outside = true;
    memcpy(findings->first, positions, sizeof findings->first);
    for (const float *position = positions; position < positions + 4 * count;) {
        bool has_nan = false;
        unsigned shared_sides = ~0U;
        for (size_t corner = 0; corner < corners; corner++, position += 4) {
            for (unsigned i = 0; i < 4; i++) {
                has_nan |= !isfinite(position[i]);
                all_alike &= position[i] == positions[i];
            }
            all_behind &= position[3] <= 0;
            shared_sides &= sides_passed(position);
            add_to_bounds(findings, position);
        }
        all_nan &= has_nan;
        all_outside &= shared_sides != 0;
    }
    bool is_zero = true;
    for (unsigned i = 0; i < 4; i++)
        is_zero &= positions[i] == 0;
    return all_nan                    ? FATE_NOT_A_NUMBER
           : all_alike && is_zero     ? FATE_ZERO_POSITIONS
           : all_alike && corners > 1 ? FATE_ONE_POSITION
           : all_behind               ? FATE_BEHIND_THE_EYE
           : all_outside              ? FATE_OUT_OF_VIEW
                                      : FATE_TOO_SMALL;
}

static Fate record_positions(Probe *probe, const Draw *draw, Findings *findings)
{
    static const FeedbackLayout layout = {4,
                                          {{SLOT_POSITION, 0, 0},
                                           {SLOT_POSITION + 1, 0, 4},
                                           {SLOT_POSITION + 2, 0, 8},
                                           {SLOT_POSITION + 3, 0, 12}},
                                          {4 * sizeof(float)}};
    Storage *positions = storage_create((size_t)MOST_POSITIONS * layout.strides[0]);
    if (!positions)
        return FATE_DRAWN;
    probe->state.raster.discard = true;
    probe->state.feedback = (FeedbackState){&layout, {{positions, 0, positions->size}}, {probe->vertices}};
    probe->state.counters[COUNT_RECORDED] = probe->primitives;
    *counter_value(probe->vertices) = *counter_value(probe->primitives) = 0;
    Fate fate = run(probe, draw) ? FATE_NO_PRIMITIVES : FATE_DRAWN;
    uint64_t vertices = *counter_value(probe->vertices), primitives = *counter_value(probe->primitives);
    if (fate != FATE_DRAWN && primitives)
        fate = judge_positions(findings, (const float *)(void *)positions->data, vertices,
                               vertices / primitives);
    storage_release(positions);
    return fate;
}

static Fate find_fate(Probe *probe, const Draw *draw, Findings *findings)
{
    RenderState *state = &probe->state;
    const Stage *last = pipeline_last_stage(state);
    bool has_one_viewport = !slots_have(&last->outputs, SLOT_VIEWPORT);
    if (state->raster.discard)
        return FATE_DISCARD_IS_ON;
    if (has_one_viewport && rectangle_is_empty(state->raster.viewports[0].box))
        return FATE_EMPTY_VIEWPORT;
    for (Fate fate = FATE_DEPTH_FAILS; fate >= FATE_DEPTH_CLIPPED; fate--)
        if (lift(state, fate) && has_samples(probe, draw))
            return fate;
    if (has_one_viewport && rectangle_is_empty(pipeline_bounds(state, 0)))
        return FATE_VIEWPORT_OUTSIDE;
    return slots_have(&last->outputs, SLOT_POSITION) ? record_positions(probe, draw, findings)
                                                     : FATE_NO_POSITION;
}

Findings probe_find_fate(Probe *probe, const RenderState *state, const Draw *draw)
{
    Findings findings = {.low = {FLT_MAX, FLT_MAX, FLT_MAX}, .high = {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    take_without_writes(probe, state);
    findings.fate = find_fate(probe, draw, &findings);
    return findings;
}

/* ---- What colours depend on ---- */

/* Draws to a blank stand-in for the first colour target, with no test. NULL if that cannot be done. */
static Storage *draw_aside(Probe *probe, const RenderState *given, const Draw *draw)
{
    const RenderTargets *targets = &given->targets;
    ImageLayout layout;
    if (!targets->colour[0].storage ||
        !image_layout(&layout, &(ImageShape){targets->colour[0].format, targets->width, targets->height,
                                             .depth = 1, .levels = 1, .samples = 1}))
        return NULL;
    Storage *picture = storage_create(layout.size);
    probe->state.targets = (RenderTargets){
        {surface_of(picture, &layout, 0)}, .width = targets->width, .height = targets->height, 1, 1};
    probe->state.fragment.colour =
        (ColourMode){{{.write_mask = given->fragment.colour.targets[0].write_mask}}};
    if (picture && run(probe, draw))
        return picture;
    storage_release(picture);
    return NULL;
}

/* Compares the draw in the probe's state with the draw in the given one. */
static bool differs(Probe *probe, const RenderState *given, const Draw *draw)
{
    Storage *changed = draw_aside(probe, given, draw);
    take_without_writes(probe, given);
    Storage *plain = changed ? draw_aside(probe, given, draw) : NULL;
    bool is_different = plain && memcmp(plain->data, changed->data, plain->size) != 0;
    storage_release(changed);
    storage_release(plain);
    return is_different;
}

bool probe_needs_texture(Probe *probe, const RenderState *state, const Draw *draw, unsigned index,
                         TextureTarget target, Format format)
{
    enum { FACES = 6 };
    SamplerState sampling = {.min_filter = FILTER_NEAREST,
                             .mag_filter = FILTER_NEAREST,
                             .swizzle = {SWIZZLE_R, SWIZZLE_G, SWIZZLE_B, SWIZZLE_A},
                             .compares = format_layout(format)->depth_stencil,
                             .compare = COMPARE_ALWAYS};
    ImageLayout layout;
    image_layout(&layout, &(ImageShape){format, 1, 1, FACES, .levels = 1, .samples = 1});
    Storage *texels = storage_create(layout.size);
    if (!texels)
        return false;
    memset(texels->data, 0x60, texels->size);
    take_without_writes(probe, state);
    TextureBinding *binding = &probe->state.textures[index];
    binding->storage = texels;
    sampler_describe(target, &(TextureSource){texels->data, &layout, format, .level_count = 1}, &sampling,
                     &binding->key, &binding->descriptor);
    /* No other texture may take its shape from this one. */
    for (unsigned i = 0; i < state->texture_count; i++)
        probe->state.textures[i].key.twin = 0;
    bool is_needed = differs(probe, state, draw);
    storage_release(texels);
    return is_needed;
}

bool probe_needs_attribute(Probe *probe, const RenderState *state, const Draw *draw, unsigned index)
{
    take_without_writes(probe, state);
    for (unsigned i = 0; i < 3; i++)
        probe->state.attributes[index].value[i] = float_bits(0.75F);
    return differs(probe, state, draw);
}
