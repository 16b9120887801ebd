/* State that makes no difference is left out of the keys, so that fewer kernels are compiled. */
#include "render/pipeline.h"

#include "kernel/blend.h"
#include "kernel/cull.h"
#include "kernel/fragment.h"
#include "kernel/patch.h"
#include "kernel/vertex.h"
#include "render/batch.h"
#include "render/lockstep.h"
#include "render/tessellator.h"

typedef struct Plan {
    Pass *pass;
    const RenderState *state;
    Pipeline *pipeline;
    const Stage *last; /* before the rasteriser */
    unsigned classes;  /* a bit for each class that reaches it */
    bool multisamples, sizes_points, picks_viewports;
    TestKey test;
    FragmentKey fragment; /* but for its shape */
    bool shades;
    bool failed;
} Plan;

static Code *get_kernel(Plan *plan, const KernelKind *kind, const void *key, const Stage *stage)
{
    Code *code = kernel_get(kind, key, stage);
    plan->failed |= !pass_keep_kernel(plan->pass, code);
    return code;
}

void pipeline_describe_shader(const RenderState *state, const Stage *stage, ShaderKey *key)
{
    key->serial = stage->serial;
    for (unsigned i = 0; i < stage->texture_count; i++)
        key->samplers[i] = state->textures[stage->textures[i]].key;
}

Rectangle pipeline_bounds(const RenderState *state, unsigned viewport)
{
    Rectangle targets = {0, 0, (int32_t)state->targets.width, (int32_t)state->targets.height};
    const Viewport *chosen = &state->raster.viewports[viewport];
    return rectangle_intersect(rectangle_intersect(chosen->box, chosen->scissor), targets);
}

const Stage *pipeline_last_stage(const RenderState *state)
{
    StageKind kind = STAGE_GEOMETRY;
    while (kind > STAGE_VERTEX && !state->stages[kind])
        kind--;
    return state->stages[kind];
}

/* ---- Fragments ---- */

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

static void plan_fragments(Plan *plan)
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

/* ---- Rasterisation ---- */

static void plan_classes(Plan *plan, PrimitiveClass class)
{
    const RasterState *raster = &plan->state->raster;
    Pipeline *pipeline = plan->pipeline;
    if (raster->discard || (!plan->picks_viewports && rectangle_is_empty(pipeline_bounds(plan->state, 0))))
        return;
    if (class != CLASS_TRIANGLE) {
        plan->classes = 1U << class;
        return;
    }
    for (unsigned face = 0; face < 2; face++) {
        /* A culled face takes the other's mode, so that it can't send a draw down the slow path. */
        pipeline->polygon_modes[face] = raster->polygon_mode[raster->cull[face] ? !face : face];
        if (!raster->cull[face])
            plan->classes |= 1U << raster->polygon_mode[face];
    }
    memcpy(pipeline->offsets, raster->offset, sizeof pipeline->offsets);
    if (plan->state->targets.depth.storage)
        pipeline->depth_resolution = depth_resolution(plan->state->targets.depth.format);
}

_Static_assert((int)POLYGON_POINT == (int)CLASS_POINT && (int)POLYGON_LINE == (int)CLASS_LINE &&
                   (int)POLYGON_FILL == (int)CLASS_TRIANGLE,
               "a polygon mode names the class that it draws");

/* Pixels past the targets' edges exist in a tile, and only a count or a store would notice them. */
static bool bounds_cut_blocks(const Plan *plan)
{
    Rectangle bounds = pipeline_bounds(plan->state, 0);
    const Stage *stage = plan->state->stages[STAGE_FRAGMENT];
    bool may_overhang = !plan->state->counters[COUNT_INVOCATIONS + STAGE_FRAGMENT] &&
                        !plan->state->counters[COUNT_SAMPLES_PASSED] && !(stage && stage->writes_memory);
    return plan->picks_viewports || bounds.x0 % BLOCK_WIDTH || bounds.y0 % BLOCK_HEIGHT ||
           (bounds.x1 % BLOCK_WIDTH && !(may_overhang && bounds.x1 == (int32_t)plan->pass->width)) ||
           (bounds.y1 % BLOCK_HEIGHT && !(may_overhang && bounds.y1 == (int32_t)plan->pass->height));
}

static uint8_t row_word(const Pipeline *pipeline, unsigned slot)
{
    const SlotSet *kept = &pipeline->row.kept;
    return slots_have(kept, slot) ? (uint8_t)(ROW_HEADER_WORDS + slot_rank(kept, slot)) : 0;
}

static void get_class_kernels(Plan *plan, PrimitiveClass class)
{
    const RenderState *state = plan->state;
    const TileFormat *format = &plan->pass->format;
    const bool smooths[CLASS_COUNT] = {state->raster.smooth_points && state->raster.whole_pixel_points,
                                       state->raster.smooth_lines, state->raster.smooth_polygons};
    ShapeKey shape = {
        .class = class,
        .samples = plan->multisamples ? format->samples : 1,
        .smooth = smooths[class] && !plan->multisamples,
        .round = class == CLASS_POINT && state->raster.whole_pixel_points,
        .point_size_word =
            class == CLASS_POINT && plan->sizes_points ? row_word(plan->pipeline, SLOT_POINT_SIZE) : 0,
    };
    RasterKey raster = {
        .shape = shape,
        .format = {format->samples,
                   format->stencil_with_depth,
                   {format->formats[TILE_DEPTH], format->formats[TILE_STENCIL]}},
        .test = plan->test,
        .offsets =
            class == CLASS_TRIANGLE && state->raster.offset[POLYGON_FILL] && state->targets.depth.storage,
        .masks_bounds = bounds_cut_blocks(plan),
        .masks_samples = plan->multisamples && ~state->fragment.sample_mask & ((1U << format->samples) - 1),
        .queues = plan->shades,
    };

    ClassKernels *kernels = &plan->pipeline->classes[class];
    kernels->cull = get_kernel(plan, &cull_kernel, &shape, NULL);
    kernels->raster = get_kernel(plan, &raster_kernel, &raster, NULL);
    if (plan->shades) {
        plan->fragment.shape = shape;
        plan->fragment.kept = plan->pipeline->row.kept;
        kernels->fragment =
            get_kernel(plan, &fragment_kernel, &plan->fragment, state->stages[STAGE_FRAGMENT]);
        kernels->occludes =
            !plan->pipeline->tests_late && !plan->pipeline->shades_hidden && replaces_all_colours(plan);
    }
}

/* ---- Vertices ---- */

static void keep_if_written(Plan *plan, unsigned slot, bool is_needed)
{
    if (is_needed && slots_have(&plan->last->outputs, slot))
        slots_add(&plan->pipeline->row.kept, slot);
}

static void plan_rows(Plan *plan, PrimitiveClass class)
{
    const RenderState *state = plan->state;
    const Stage *fragment = state->stages[STAGE_FRAGMENT];
    Pipeline *pipeline = plan->pipeline;
    RowKey *row = &pipeline->row;

    SlotSet recorded = {0};
    for (unsigned i = 0; state->feedback.layout && i < state->feedback.layout->word_count; i++)
        slots_add(&recorded, state->feedback.layout->words[i].slot);
    row->kept = recorded;
    for (unsigned word = 0; plan->shades && word < COUNT(row->kept.bits); word++) {
        row->kept.bits[word] |= fragment->inputs.bits[word];
        FOR_EACH_BIT (bit, fragment->inputs.bits[word]) {
            unsigned slot = 64 * word + (unsigned)bit;
            unsigned mode = fragment->interpolation[slot] & ~(unsigned)INTERPOLATE_PLACES;
            if (mode == INTERPOLATE_NOPERSPECTIVE)
                slots_add(&pipeline->noperspective, slot);
            if (mode != INTERPOLATE_FLAT)
                slots_add(&row->interpolated, slot);
        }
    }
    row->is_recorded = state->feedback.layout;

    if (plan->classes) {
        keep_if_written(plan, SLOT_POINT_SIZE, plan->classes & 1 << CLASS_POINT && plan->sizes_points);
        keep_if_written(plan, SLOT_EDGE_FLAG,
                        class == CLASS_TRIANGLE && plan->classes != 1 << CLASS_TRIANGLE);
        keep_if_written(plan, SLOT_VIEWPORT, true);
        keep_if_written(plan, SLOT_LAYER, plan->pass->layers > 1);
        keep_if_written(plan, SLOT_PRIMITIVE_ID, plan->shades && stage_reads(fragment, SYSTEM_PRIMITIVE_ID));
        row->projects = true;
        row->cull_distances = (uint8_t)(plan->last->outputs.bits[0] >> SLOT_CULL_DISTANCE);
        row->clips_at_viewport = class == CLASS_POINT && !state->raster.keeps_outside_points;
        row->depth_clamp = state->raster.depth_clamp;
        row->zero_to_one_depth = state->raster.zero_to_one_depth;
        row->clip_distances =
            state->raster.clip_distances & (uint8_t)(plan->last->outputs.bits[0] >> SLOT_CLIP_DISTANCE);
    }
    pipeline->row_size = vertex_row_size(&row->kept);
    pipeline->viewport_word = plan->picks_viewports ? row_word(pipeline, SLOT_VIEWPORT) : 0;
    pipeline->edge_flag_word = row_word(pipeline, SLOT_EDGE_FLAG);
    pipeline->line_distance_word =
        plan->classes & 1 << CLASS_LINE ? row_word(pipeline, SLOT_LINE_DISTANCE) : 0;
    plan->pass->takes_turns |= pipeline->line_distance_word != 0;
    pipeline->layer_word = plan->pass->layers > 1 ? row_word(pipeline, SLOT_LAYER) : 0;
}

static AttributeKey attribute_key(const VertexAttribute *attribute)
{
    if (!attribute->format.components)
        return (AttributeKey){0};
    return (AttributeKey){attribute->format, (uint8_t)MIN(attribute->divisor, STEP_INSTANCES)};
}

static const Stage *stage_after(const RenderState *state, StageKind kind)
{
    while (++kind < STAGE_FRAGMENT)
        if (state->stages[kind])
            return state->stages[kind];
    return NULL;
}

static void get_stage_kernels(Plan *plan)
{
    static const KernelKind *const kinds[] = {&vertex_kernel, &control_kernel, &evaluation_kernel,
                                              &geometry_kernel};
    const RenderState *state = plan->state;
    SlotSet inputs = {0};
    for (StageKind kind = STAGE_VERTEX; kind < STAGE_FRAGMENT; kind++) {
        const Stage *stage = state->stages[kind], *next = stage_after(state, kind);
        if (!stage)
            continue;
        VertexKey key;
        memset(&key, 0, sizeof key);
        pipeline_describe_shader(state, stage, &key.shader);
        RowKey *row = &key.row;
        if (next)
            row->kept = kind == STAGE_CONTROL ? stage->outputs : next->inputs;
        else
            memcpy(row, &plan->pipeline->row, sizeof *row);
        if (kind == STAGE_VERTEX)
            memcpy(key.attributes, plan->pipeline->attributes, sizeof key.attributes);
        key.inputs = inputs;
        inputs = row->kept;
        plan->pipeline->stages[kind] =
            (ShadedStage){get_kernel(plan, kinds[kind], &key, stage), vertex_row_size(&row->kept),
                          stage->layout, stage->streams, stage->writes_memory};
    }
    const Code *control = plan->pipeline->stages[STAGE_CONTROL].kernel;
    if (control && !plan->failed)
        plan->pass->scratch_size =
            MAX(plan->pass->scratch_size, lockstep_scratch_size(control, MAX_PATCH_VERTICES));
}

/* A batch is limited by its arrays, and by the rows and bin entries that it could make at worst. */
static void size_batches(const Plan *plan)
{
    enum { ROWS_PER_CLIPPED = 12, LEAST_PATCHES = 16 };
    Pipeline *pipeline = plan->pipeline;
    const StageLayout *geometry = &pipeline->stages[STAGE_GEOMETRY].layout;
    bool tessellates = pipeline->stages[STAGE_EVALUATION].kernel;
    size_t made = (size_t)MAX(geometry->max_vertices, 1) * MAX(geometry->invocations, 1) *
                  (tessellates ? PATCH_MOST_PRIMITIVES : 1);
    size_t row_bytes = MAX(made, pipeline->corners) * pipeline->row_size;

    size_t most = MIN(BATCH_PRIMITIVES / made, BATCH_CORNERS / pipeline->corners);
    most = MIN(most, BATCH_ROW_BYTES / row_bytes);
    most = MIN(most, BATCH_BIN_ENTRIES / (made * plan->pass->columns * plan->pass->rows));
    pipeline->batch_primitives = tessellates ? LEAST_PATCHES : (uint32_t)MAX(most / IR_LANES, 1) * IR_LANES;
    plan->pass->batch_row_bytes =
        MAX(plan->pass->batch_row_bytes, pipeline->batch_primitives * row_bytes * ROWS_PER_CLIPPED);
}

static PrimitiveClass final_class(const Stage *last, Topology topology)
{
    if (last->kind == STAGE_EVALUATION)
        topology = tessellation_topology(&last->layout.tessellation);
    return topology_class(last->kind == STAGE_GEOMETRY ? last->layout.output_topology : topology);
}

const Pipeline *pipeline_create(Pass *pass, const RenderState *state, Topology topology)
{
    Pipeline *pipeline = ARENA_NEW(&pass->arena, Pipeline);
    SamplerKey *samplers = ARENA_ARRAY(&pass->arena, SamplerKey, state->texture_count);
    if (!pipeline || !samplers)
        return NULL;
    for (unsigned i = 0; i < state->texture_count; i++)
        samplers[i] = state->textures[i].key;
    pipeline->samplers = samplers;
    pipeline->texture_count = state->texture_count;
    FOR_EACH_BIT (i, state->stages[STAGE_VERTEX]->attributes)
        pipeline->attributes[i] = attribute_key(&state->attributes[i]);
    pipeline->first_provokes = state->raster.first_vertex_provokes;
    pipeline->corners =
        topology == TOPOLOGY_PATCHES ? state->raster.patch_vertices : topology_corners(topology);
    memcpy(pipeline->default_levels, state->raster.default_levels, sizeof pipeline->default_levels);

    Plan plan;
    memset(&plan, 0, sizeof plan);
    plan.pass = pass;
    plan.state = state;
    plan.pipeline = pipeline;
    plan.last = pipeline_last_stage(state);
    plan.multisamples = state->raster.multisample && pass->format.samples > 1;
    plan.sizes_points = state->raster.program_point_size || plan.last->layout.sizes_points;
    plan.picks_viewports = slots_have(&plan.last->outputs, SLOT_VIEWPORT);

    PrimitiveClass class = final_class(plan.last, topology);
    plan_classes(&plan, class);
    if (plan.classes)
        plan_fragments(&plan);
    plan_rows(&plan, class);
    get_stage_kernels(&plan);
    FOR_EACH_BIT (each, plan.classes)
        get_class_kernels(&plan, (PrimitiveClass)each);
    size_batches(&plan);
    return plan.failed ? NULL : pipeline;
}

bool pipeline_fits(const Pipeline *pipeline, const RenderState *state)
{
    if (state->texture_count != pipeline->texture_count)
        return false;
    FOR_EACH_BIT (i, state->stages[STAGE_VERTEX]->attributes) {
        AttributeKey key = attribute_key(&state->attributes[i]);
        if (memcmp(&key, &pipeline->attributes[i], sizeof key) != 0)
            return false;
    }
    for (unsigned i = 0; i < state->texture_count; i++)
        if (memcmp(&state->textures[i].key, &pipeline->samplers[i], sizeof(SamplerKey)) != 0)
            return false;
    return true;
}
