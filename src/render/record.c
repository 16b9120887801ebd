/* Records a draw. Only the parts of the state that changed are copied into the pass. */
#include "render/renderer.h"

#include <float.h>

#include "base/float_state.h"
#include "kernel/vertex.h"
#include "render/batch.h"
#include "render/pipeline.h"

enum {
    KEYED_PARTS = PART_TEXTURES | PART_ATTRIBUTES, /* most changes to these keep the pipeline */
    PIPELINE_PARTS = PART_ALL & ~(PART_UNIFORMS | PART_BLOCKS | KEYED_PARTS),
};

/* What is read in place of a buffer that is missing or too short. */
static const uint8_t zeros[STORAGE_PADDING];

static size_t bytes_from(const Storage *storage, size_t offset)
{
    return storage && offset < storage->size ? storage->size - offset : 0;
}

static size_t range_size(const BufferRange *range)
{
    return MIN(range->size, bytes_from(range->storage, range->offset));
}

static BlockView block_view(const uint8_t *data, size_t size)
{
    return size < 4 ? (BlockView){zeros}
                    : (BlockView){data, (uint32_t)MIN(size, UINT32_MAX) - 3, (uint32_t)MIN(size, UINT32_MAX)};
}

static bool record_uniforms(Renderer *renderer, const RenderState *state)
{
    const uint8_t *copy = arena_copy(&renderer->pass.arena, state->uniforms, state->uniform_size);
    renderer->draw.data.uniforms = block_view(copy, state->uniform_size);
    return copy;
}

static bool record_blocks(Renderer *renderer, const RenderState *state)
{
    BlockView *views = ARENA_ARRAY(&renderer->pass.arena, BlockView, state->block_count);
    for (unsigned i = 0; views && i < state->block_count; i++) {
        const BufferRange *range = &state->blocks[i];
        size_t size = range_size(range);
        views[i] = block_view(size ? range->storage->data + range->offset : NULL, size);
        if (!renderer_use(renderer, range->storage, range->is_written ? ACCESS_STORE : ACCESS_READ))
            return false;
    }
    renderer->draw.data.blocks = views;
    return views;
}

/* Points a descriptor at a copy of its texture, for a draw that also writes to it. */
static bool take_snapshot(Renderer *renderer, const Storage *storage, TextureDescriptor *descriptor)
{
    Storage *snapshot = storage_create(storage->size);
    bool is_kept = snapshot && renderer_use(renderer, snapshot, ACCESS_READ);
    if (is_kept) {
        memcpy(snapshot->data, storage->data, storage->size);
        descriptor->data = snapshot->data + (descriptor->data - storage->data);
    }
    storage_release(snapshot);
    return is_kept;
}

static bool record_textures(Renderer *renderer, const RenderState *state)
{
    Pass *pass = &renderer->pass;
    TextureDescriptor *descriptors = arena_reserve(&pass->arena, state->texture_count * sizeof *descriptors);
    for (unsigned i = 0; descriptors && i < state->texture_count; i++) {
        const TextureBinding *binding = &state->textures[i];
        Storage *storage = binding->storage;
        descriptors[i] = binding->descriptor;
        if (!renderer_use(renderer, storage, binding->is_written ? ACCESS_STORE : ACCESS_READ))
            return false;
        bool is_fed_back = storage && !binding->is_image && pass_is_empty(pass) &&
                           pass_find_use(pass, storage)->access & ACCESS_WRITE;
        if (is_fed_back && !take_snapshot(renderer, storage, &descriptors[i]))
            return false;
    }
    renderer->draw.data.textures = descriptors;
    return descriptors;
}

bool renderer_record_resources(Renderer *renderer, const RenderState *state)
{
    return record_uniforms(renderer, state) && record_blocks(renderer, state) &&
           record_textures(renderer, state);
}

static AttributeView attribute_view(const VertexAttribute *attribute)
{
    AttributeView view = {zeros, attribute->stride, attribute->divisor};
    memcpy(view.value, attribute->value, sizeof view.value);
    size_t available = MIN(bytes_from(attribute->storage, attribute->offset), UINT32_MAX);
    size_t size = attribute_size(attribute->format);
    if (attribute->format.components && available >= size) {
        view.data = attribute->storage->data + attribute->offset;
        view.last = attribute->stride ? (uint32_t)(available - size) / attribute->stride : 0;
    }
    return view;
}

static bool record_attributes(Renderer *renderer, const RenderState *state)
{
    uint64_t read = state->stages[STAGE_VERTEX]->attributes;
    size_t count = read ? 64 - (size_t)__builtin_clzll(read) : 0;
    AttributeView *views = arena_reserve(&renderer->pass.arena, count * sizeof *views);
    if (!views)
        return false;
    FOR_EACH_BIT (i, read) {
        const VertexAttribute *attribute = &state->attributes[i];
        views[i] = attribute_view(attribute);
        if (attribute->format.components && !renderer_use(renderer, attribute->storage, ACCESS_READ))
            return false;
    }
    renderer->draw.data.attributes = views;
    return true;
}

static void describe_viewport(RasterConstants *constants, const RenderState *state, unsigned index)
{
    const RasterState *raster = &state->raster;
    const Viewport *viewport = &raster->viewports[index];
    const int32_t low[2] = {viewport->box.x0, viewport->box.y0},
                  high[2] = {viewport->box.x1, viewport->box.y1};
    Rectangle bounds = pipeline_bounds(state, index);
    memcpy(constants->first_pixel, (int32_t[]){bounds.x0, bounds.y0}, sizeof constants->first_pixel);
    memcpy(constants->last_pixel, (int32_t[]){MAX(bounds.x1, 0) - 1, MAX(bounds.y1, 0) - 1},
           sizeof constants->last_pixel);
    for (unsigned axis = 0; axis < 2; axis++) {
        float half_size = (float)MAX(high[axis] - low[axis], 1) / 2;
        constants->scale[axis] = half_size * (axis && raster->upper_left_origin ? -SUBPIXELS : SUBPIXELS);
        constants->centre[axis] = (int32_t)(((int64_t)low[axis] + high[axis]) * SUBPIXELS / 2);
        constants->guard[axis] = GUARD_BAND / half_size;
    }
    float near = viewport->depth_near, far = viewport->depth_far;
    constants->depth_scale = raster->zero_to_one_depth ? far - near : (far - near) / 2;
    constants->depth_offset = raster->zero_to_one_depth ? near : (far + near) / 2;
    /* A shader's gl_DepthRange is always the first viewport's. */
    constants->depth_near = raster->viewports[0].depth_near;
    constants->depth_far = raster->viewports[0].depth_far;
    constants->depth_low = MIN(near, far);
    constants->depth_high = MAX(near, far);
}

static bool record_raster(Renderer *renderer, const RenderState *state)
{
    const RasterState *raster = &state->raster;
    unsigned viewports = renderer->draw.pipeline->viewport_word ? MAX_VIEWPORTS : 1;
    RasterConstants *constants = arena_reserve(&renderer->pass.arena, viewports * sizeof *constants);
    if (!constants)
        return false;
    RasterConstants common = {
        .offset_low = raster->offset_clamp < 0 ? raster->offset_clamp : -FLT_MAX,
        .offset_high = raster->offset_clamp > 0 ? raster->offset_clamp : FLT_MAX,
        .offset_factor = raster->offset_factor,
        .offset_units = raster->offset_units,
        .line_width = raster->line_width < RENDER_MAX_LINE_WIDTH ? raster->line_width : RENDER_MAX_LINE_WIDTH,
        .point_size = raster->point_size,
        .point_t_sign = raster->point_origin_lower_left ? 1 : -1,
        .height = (float)state->targets.height,
        .clockwise_is_front = raster->front_is_clockwise != raster->upper_left_origin ? PRIMITIVE_BACK : 0,
        .culls = {raster->cull[FACE_FRONT] ? UINT32_MAX : 0, raster->cull[FACE_BACK] ? UINT32_MAX : 0},
        .samples = state->targets.samples,
    };
    FloatState callers = float_state_enter();
    for (unsigned i = 0; i < viewports; i++) {
        constants[i] = common;
        describe_viewport(&constants[i], state, i);
    }
    float_state_leave(callers);
    renderer->draw.data.raster = constants;
    return true;
}

static bool record_fragment(Renderer *renderer, const RenderState *state)
{
    const FragmentState *fragment = &state->fragment;
    FragmentConstants constants = {.sample_mask = fragment->sample_mask};
    for (unsigned face = 0; face < 2; face++) {
        constants.stencil[face].reference = fragment->stencil[face].reference;
        constants.stencil[face].compare_mask = fragment->stencil[face].compare_mask;
        constants.stencil[face].write_mask = fragment->stencil[face].write_mask;
    }
    memcpy(constants.blend_constant, fragment->blend_constant, sizeof constants.blend_constant);
    renderer->draw.data.fragment = arena_copy(&renderer->pass.arena, &constants, sizeof constants);
    return renderer->draw.data.fragment;
}

static bool record_counter(Renderer *renderer, Storage *counter, _Atomic uint64_t **value)
{
    *value = counter ? counter_value(counter) : NULL;
    return renderer_use(renderer, counter, ACCESS_WRITE);
}

static const FeedbackRecord *record_feedback(Renderer *renderer, const FeedbackState *feedback)
{
    FeedbackRecord *record = ARENA_NEW(&renderer->pass.arena, FeedbackRecord);
    if (!record)
        return NULL;
    record->layout = *feedback->layout;
    for (unsigned i = 0; i < MAX_FEEDBACK_BUFFERS; i++) {
        const BufferRange *range = &feedback->buffers[i];
        unsigned stream = record->layout.streams[i];
        if (!record->layout.strides[i])
            continue;
        uint64_t capacity = range_size(range) / record->layout.strides[i];
        if (!record->streams[stream].vertices || capacity < record->streams[stream].capacity)
            record->streams[stream].capacity = capacity;
        record->buffers[i] = capacity ? range->storage->data + range->offset : NULL;
        if (!record_counter(renderer, feedback->vertices[stream], &record->streams[stream].vertices) ||
            !renderer_use(renderer, range->storage, ACCESS_WRITE))
            return NULL;
    }
    renderer->pass.takes_turns = true;
    return record;
}

static bool record_outputs(Renderer *renderer, const RenderState *state)
{
    SideOutputs *outputs = ARENA_NEW(&renderer->pass.arena, SideOutputs);
    if (!outputs ||
        (state->feedback.layout && !(outputs->feedback = record_feedback(renderer, &state->feedback))))
        return false;
    renderer->draw.outputs = outputs;
    for (unsigned i = 0; i < COUNT_KINDS; i++)
        if (!record_counter(renderer, state->counters[i], &outputs->counts[i]))
            return false;
    return true;
}

static bool record_pipeline(Renderer *renderer, const RenderState *state)
{
    const Pipeline *pipeline = pipeline_create(&renderer->pass, state, renderer->list);
    renderer->draw.pipeline = pipeline;
    return pipeline && renderer_use_targets(renderer, pipeline->written);
}

static bool record_state(Renderer *renderer, const RenderState *state, unsigned changed, Storage *indices)
{
    /* What a draw writes comes first, so that reading the same is seen as a conflict. */
    static const struct {
        unsigned parts;
        bool (*record)(Renderer *renderer, const RenderState *state);
    } steps[] = {
        {PIPELINE_PARTS, record_pipeline},
        {PART_FEEDBACK | PART_COUNTERS, record_outputs},
        {PART_UNIFORMS | PART_STAGES, record_uniforms},
        {PART_BLOCKS | PART_STAGES, record_blocks},
        {PART_TEXTURES | PART_STAGES, record_textures},
        {PART_ATTRIBUTES | PART_STAGES, record_attributes},
        {PIPELINE_PARTS, record_raster},
        {PART_FRAGMENT, record_fragment},
    };
    renderer->has_conflict = false;
    if (changed & KEYED_PARTS && !(changed & PIPELINE_PARTS) &&
        !pipeline_fits(renderer->draw.pipeline, state))
        changed |= PART_RASTER;
    for (unsigned i = 0; i < COUNT(steps); i++)
        if (changed & steps[i].parts && !steps[i].record(renderer, state))
            return false;
    if (indices != renderer->indices && !renderer_use(renderer, indices, ACCESS_READ))
        return false;
    renderer->indices = indices;
    return true;
}

static bool record_alarm(Renderer *renderer)
{
    DrawData *data = &renderer->draw.data;
    if (renderer->watchdog->stops_all)
        data->is_abandoned = &renderer->watchdog->has_fired;
    else if (!data->is_abandoned)
        data->is_abandoned = ARENA_NEW(&renderer->pass.arena, _Atomic uint32_t);
    return data->is_abandoned;
}

static bool add_draw(Renderer *renderer, const Draw *draw, uint32_t vertices)
{
    Pass *pass = &renderer->pass;
    DrawRecord record = renderer->draw;
    record.indices = draw->index_size ? draw->indices->data + draw->index_offset : NULL;
    record.index_size = (uint8_t)draw->index_size;
    record.topology = (uint8_t)draw->topology;
    record.has_edge_flags = draw->topology == TOPOLOGY_TRIANGLES || draw->topology == TOPOLOGY_QUADS ||
                            draw->topology == TOPOLOGY_POLYGON;
    record.first_vertex = (uint32_t)draw->first_vertex;
    record.vertices = vertices;
    record.instances = draw->instances;
    record.data.base_vertex = draw->index_size ? record.first_vertex : 0;
    record.data.base_instance = draw->base_instance;
    record.data.draw_id = draw->draw_id;
    outputs_count(record.outputs, COUNT_SUBMITTED_VERTICES, (uint64_t)vertices * draw->instances);
    if (draw->index_size && draw->restart &&
        !batch_remove_restarts(&pass->arena, &record, draw->restart_index))
        return false;
    record.primitives = batch_count_primitives(&record, record.vertices);
    pass->cost +=
        draw_cost(&record, (uint32_t)MIN((uint64_t)record.primitives * record.instances, UINT32_MAX));
    return !record.primitives || ARRAY_PUSH(NULL, pass->draws, record);
}

void render_begin_command(Renderer *renderer)
{
    renderer->draw.data.is_abandoned = NULL;
}

bool render_draw(Renderer *renderer, const RenderState *state, unsigned changed, const Draw *draw)
{
    Pass *pass = &renderer->pass;
    Storage *indices = draw->index_size ? draw->indices : NULL;
    uint32_t vertices = draw->count;
    if (draw->index_size) {
        size_t available = bytes_from(indices, draw->index_offset) >> draw->index_size / 2;
        vertices = (uint32_t)MIN(vertices, available);
    }
    renderer->stale |= changed;
    if (!draw->draw_id)
        render_begin_command(renderer);
    if (!vertices || !draw->instances)
        return true;

    bool is_complete = true;
    if (renderer->stale & PART_TARGETS || pass_is_empty(pass) || pass_is_full(pass))
        is_complete = renderer_prepare(renderer, &state->targets);
    if (renderer->list != topology_as_list(draw->topology)) {
        renderer->list = topology_as_list(draw->topology);
        renderer->stale |= PART_RASTER;
    }
    bool is_recorded = record_state(renderer, state, renderer->stale, indices);
    if (is_recorded && renderer->has_conflict && !pass_is_empty(pass)) {
        is_complete &= render_finish(renderer);
        is_recorded = record_state(renderer, state, PART_ALL, indices);
    }
    /* A draw that conflicts with itself also conflicts with the next one like it. */
    renderer->stale = is_recorded && !renderer->has_conflict ? 0 : PART_ALL;
    return is_recorded && record_alarm(renderer) && add_draw(renderer, draw, vertices) && is_complete;
}
