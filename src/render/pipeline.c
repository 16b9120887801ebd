#include "render/pipeline.h"

#include "kernel/cull.h"
#include "render/plan.h"
#include "render/tessellator.h"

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
        .point_size_word = class == CLASS_POINT && plan->sizes_points
                               ? pipeline_row_word(plan->pipeline, SLOT_POINT_SIZE)
                               : 0,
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
    kernels->cull = plan_get_kernel(plan, &cull_kernel, &shape, NULL);
    kernels->raster = plan_get_kernel(plan, &raster_kernel, &raster, NULL);
    if (plan->shades) {
        plan->fragment.shape = shape;
        plan->fragment.kept = plan->pipeline->row.kept;
        kernels->fragment =
            plan_get_kernel(plan, &fragment_kernel, &plan->fragment, state->stages[STAGE_FRAGMENT]);
        kernels->occludes = plan->occludes;
    }
}

/* ---- Pipelines ---- */

static AttributeKey attribute_key(const VertexAttribute *attribute)
{
    if (!attribute->format.components)
        return (AttributeKey){0};
    return (AttributeKey){attribute->format, (uint8_t)MIN(attribute->divisor, STEP_INSTANCES)};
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
    plan_vertices(&plan, class);
    FOR_EACH_BIT (each, plan.classes)
        get_class_kernels(&plan, (PrimitiveClass)each);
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
