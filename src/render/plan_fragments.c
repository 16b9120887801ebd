#include "render/plan.h"

#include "kernel/blend.h"

static void plan_tests(Plan *plan)
{
    const FragmentState *state = &plan->state->fragment;
    const RenderTargets *targets = &plan->state->targets;
    Pipeline *pipeline = plan->pipeline;
    DepthStencilMode *mode = &plan->test.mode;

    if (state->depth_stencil.depth_test && targets->depth.storage) {
        mode->depth_test = true;
        mode->depth_compare = state->depth_stencil.depth_compare;
        mode->depth_write = state->depth_stencil.depth_write;
        pipeline->tested |= 1 << TILE_DEPTH;
        pipeline->written |= (unsigned)mode->depth_write << TILE_DEPTH;
    }
    if (state->depth_stencil.stencil_test && targets->stencil.storage) {
        unsigned target = 1U << tile_stencil_target(&plan->pass->format);
        mode->stencil_test = true;
        pipeline->tested |= target;
        for (unsigned i = 0; i < 2; i++) {
            StencilFace face = state->depth_stencil.faces[i];
            mode->faces[i] = state->stencil[i].write_mask ? face : (StencilFace){face.compare};
            if (mode->faces[i].fail || mode->faces[i].depth_fail || mode->faces[i].pass) {
                pipeline->written |= target;
                pipeline->writes_stencil = true;
            }
        }
    }
    plan->test.clamps_depth = plan->state->raster.depth_clamp;
    plan->test.counts = plan->state->counters[COUNT_SAMPLES_PASSED];
}

static unsigned format_channels(Format format)
{
    unsigned channels = 0;
    for (unsigned i = 0; i < 4; i++)
        channels |= (unsigned)(format_layout(format)->channels[i].bits != 0) << i;
    return channels;
}

static bool is_integer_target(Format format)
{
    return format != FORMAT_NONE && channel_is_integer(format_layout(format)->channels[0]);
}

static bool writes_colour(const Stage *stage, unsigned location)
{
    return stage->outputs.bits[0] >> (RESULT_COLOUR + 4 * location) & 0xf;
}

static void plan_colours(Plan *plan, const Stage *stage)
{
    const ColourMode *wanted = &plan->state->fragment.colour;
    const uint8_t *formats = plan->pass->format.formats + TILE_COLOUR;
    ColourMode *mode = &plan->fragment.colour;
    plan->fragment.broadcasts_colour = stage->layout.broadcasts_colour || plan->state->targets.are_twins;
    for (unsigned i = 0; i < MAX_COLOUR_TARGETS; i++) {
        unsigned buffer = targets_draw_buffer(&plan->state->targets, i);
        if (formats[i] == FORMAT_NONE || !writes_colour(stage, plan->fragment.broadcasts_colour ? 0 : i))
            continue;
        if (wanted->targets[buffer].blend && !wanted->logic && !is_integer_target(formats[i]))
            mode->targets[i] = wanted->targets[buffer];
        mode->targets[i].write_mask = wanted->targets[buffer].write_mask & format_channels(formats[i]);
        if (mode->targets[i].write_mask)
            plan->pipeline->shaded |= 1U << (TILE_COLOUR + i);
    }
    mode->logic = wanted->logic;
    mode->logic_operation = wanted->logic ? wanted->logic_operation : 0;
    mode->alpha_to_one = plan->multisamples && wanted->alpha_to_one && !is_integer_target(formats[0]);
    mode->alpha_to_coverage =
        plan->multisamples && wanted->alpha_to_coverage && !is_integer_target(formats[0]);
}

static bool drops_samples(const Plan *plan)
{
    const Stage *stage = plan->state->stages[STAGE_FRAGMENT];
    return stage->discards || plan->fragment.colour.alpha_to_coverage ||
           (plan->multisamples && slots_have(&stage->outputs, RESULT_SAMPLE_MASK));
}

static bool replaces_all_colours(const Plan *plan)
{
    const ColourMode *mode = &plan->fragment.colour;
    for (unsigned i = 0; i < MAX_COLOUR_TARGETS; i++) {
        Format format = plan->pass->format.formats[TILE_COLOUR + i];
        if (format != FORMAT_NONE &&
            (mode->targets[i].blend || mode->targets[i].write_mask != format_channels(format)))
            return false;
    }
    return plan->pipeline->shaded && !mode->logic && !drops_samples(plan);
}

/* Moves the tests after the shader if they depend on it. The rasteriser keeps a depth test that writes
 * nothing, where the fragments still to be shaded can only make that test stricter. */
static void place_tests(Plan *plan, const Stage *stage)
{
    Pipeline *pipeline = plan->pipeline;
    bool writes_depth = plan->test.mode.depth_test && slots_have(&stage->outputs, RESULT_DEPTH);
    bool has_effects = pipeline->written || plan->test.counts;
    pipeline->shades_hidden =
        stage->writes_memory || (plan->multisamples && stage_reads(stage, SYSTEM_SAMPLE_MASK));
    pipeline->tests_late = !stage->layout.early_tests &&
                           (writes_depth || pipeline->shades_hidden || (drops_samples(plan) && has_effects));
    plan->fragment.test.clamps_depth = plan->test.clamps_depth;
    if (!pipeline->tests_late)
        return;

    DepthStencilMode mode = plan->test.mode;
    plan->fragment.test = plan->test;
    plan->test = (TestKey){.clamps_depth = plan->test.clamps_depth};
    if (mode.depth_test && !writes_depth && !pipeline->shades_hidden && !mode.stencil_test &&
        mode.depth_compare != COMPARE_NOT_EQUAL)
        plan->test.mode = (DepthStencilMode){.depth_test = true, .depth_compare = mode.depth_compare};
}

void plan_fragments(Plan *plan)
{
    const Stage *stage = plan->state->stages[STAGE_FRAGMENT];
    Pipeline *pipeline = plan->pipeline;
    plan_tests(plan);
    if (!stage)
        return;
    plan_colours(plan, stage);
    place_tests(plan, stage);
    /* Otherwise the count would depend on where passes end. */
    pipeline->shades_hidden |= plan->state->counters[COUNT_INVOCATIONS + STAGE_FRAGMENT] != NULL;
    pipeline->written |= pipeline->shaded;
    pipeline->uses_quads = stage->uses_quads;
    pipeline->shades_samples =
        plan->multisamples && (plan->state->raster.shades_samples || stage->layout.shades_samples);
    plan->fragment.shades_samples = pipeline->shades_samples;
    plan->shades = pipeline->shaded || pipeline->tests_late || stage->writes_memory;
    plan->occludes = !pipeline->tests_late && !pipeline->shades_hidden && replaces_all_colours(plan);
    plan->fragment.format = plan->pass->format;
    pipeline_describe_shader(plan->state, stage, &plan->fragment.shader);
}

Writes pipeline_writes(const RenderState *state)
{
    Pass pass = {0};
    Pipeline pipeline = {0};
    Plan plan = {&pass, state, &pipeline};
    pass_set_targets(&pass, &state->targets);
    plan_tests(&plan);
    if (state->stages[STAGE_FRAGMENT])
        plan_colours(&plan, state->stages[STAGE_FRAGMENT]);
    const StencilFace *faces = plan.test.mode.faces;
    return (Writes){pipeline.shaded, pipeline.written,
                    faces[0].fail || faces[0].depth_fail || faces[1].fail || faces[1].depth_fail};
}
