#include "gl/legacy/vertex_capture.h"

#include <stdlib.h>

#include "gl/context.h"
#include "gl/legacy/state.h"
#include "kernel/topology.h"
#include "render/tessellator.h"

struct VertexCapture {
    Renderer *renderer;
    Storage *vertices;
    Storage *recorded, *generated; /* counters of vertices and of primitives */
    FeedbackLayout layout;
    RenderState state;
};

/* The members of CapturedVertex, in order. */
static const struct {
    unsigned slot, words;
} members[] = {
    {SLOT_POSITION, 4},
    {SLOT_CLIP_DISTANCE, MAX_CLIP_DISTANCES},
    {SLOT_EDGE_FLAG, 1},
    {SLOT_FRONT_COLOUR, 4},
    {SLOT_BACK_COLOUR, 4},
    {SLOT_TEXTURE_COORDINATES, 4 * LEGACY_TEXTURE_UNITS},
    {SLOT_FRONT_SECONDARY_COLOUR, 4},
    {SLOT_FOG_COORDINATE, 1},
};

void vertex_capture_free(VertexCapture *capture)
{
    if (!capture)
        return;
    if (capture->renderer)
        render_destroy(capture->renderer);
    storage_release(capture->vertices);
    storage_release(capture->recorded);
    storage_release(capture->generated);
    free(capture);
}

static VertexCapture *capture_create(Context *ctx)
{
    enum { FIRST_SIZE = 16 << 10 };
    VertexCapture *capture = calloc(1, sizeof *capture);
    if (!capture)
        return NULL;
    capture->renderer = render_create(&ctx->reset.watchdog);
    capture->vertices = storage_create(FIRST_SIZE);
    capture->recorded = counter_create();
    capture->generated = counter_create();
    if (!capture->renderer || !capture->vertices || !capture->recorded || !capture->generated) {
        vertex_capture_free(capture);
        return NULL;
    }
    uint16_t word = 0;
    for (size_t i = 0; i < COUNT(members); i++)
        for (unsigned j = 0; j < members[i].words; j++, word++)
            capture->layout.words[word] = (FeedbackWord){members[i].slot + j, .offset = word * sizeof(float)};
    return capture;
}

/* The private renderer does not know what the context's one has yet to write. */
static bool complete_inputs(Context *ctx, const Draw *draw)
{
    const RenderState *state = &ctx->render;
    bool is_complete = !draw->indices || render_before_read(ctx->renderer, draw->indices);
    FOR_EACH_BIT (i, state->stages[STAGE_VERTEX]->attributes)
        if (state->attributes[i].format.components && state->attributes[i].storage)
            is_complete &= render_before_read(ctx->renderer, state->attributes[i].storage);
    for (unsigned i = 0; i < state->block_count; i++)
        if (state->blocks[i].storage)
            is_complete &= render_before_read(ctx->renderer, state->blocks[i].storage);
    for (StageKind kind = STAGE_VERTEX; kind < STAGE_FRAGMENT; kind++) {
        const Stage *stage = state->stages[kind];
        for (unsigned i = 0; stage && i < stage->texture_count; i++)
            if (state->textures[stage->textures[i]].storage)
                is_complete &= render_before_read(ctx->renderer, state->textures[stage->textures[i]].storage);
    }
    return is_complete;
}

static void prepare_state(VertexCapture *capture, const RenderState *source, size_t vertex_size)
{
    RenderState *state = &capture->state;
    memcpy(state->stages, source->stages, STAGE_FRAGMENT * sizeof *state->stages);
    memcpy(state->blocks, source->blocks, source->block_count * sizeof *state->blocks);
    memcpy(state->textures, source->textures, source->texture_count * sizeof *state->textures);
    memcpy(state->attributes, source->attributes, sizeof state->attributes);
    state->uniforms = source->uniforms;
    state->uniform_size = source->uniform_size;
    state->block_count = source->block_count;
    state->texture_count = source->texture_count;
    state->targets = (RenderTargets){.width = 1, .height = 1, .layers = 1, .samples = 1};
    state->raster = source->raster;
    state->raster.discard = true;
    state->counters[COUNT_GENERATED] = capture->generated;
    capture->layout.word_count = (unsigned)(vertex_size / sizeof(float));
    capture->layout.strides[0] = (uint32_t)vertex_size;
}

static bool run_draw(VertexCapture *capture, const Draw *draw)
{
    capture->state.feedback = (FeedbackState){
        &capture->layout, {{capture->vertices, .size = capture->vertices->size}}, {capture->recorded}};
    *counter_value(capture->recorded) = *counter_value(capture->generated) = 0;
    bool is_drawn = render_draw(capture->renderer, &capture->state, PART_ALL, draw);
    return render_finish(capture->renderer) && is_drawn;
}

/* Only running a draw tells how much it gives, so one that does not fit runs again. */
static bool capture_draw(VertexCapture *capture, const Draw *draw, size_t primitive_size)
{
    if (!run_draw(capture, draw))
        return false;
    size_t needed = *counter_value(capture->generated) * primitive_size;
    if (needed <= capture->vertices->size)
        return true;
    Storage *larger = storage_create(needed + needed / 2);
    if (!larger)
        return false;
    storage_release(capture->vertices);
    capture->vertices = larger;
    return run_draw(capture, draw);
}

static Topology final_topology(Stage *const *stages, const Draw *draw)
{
    if (stages[STAGE_GEOMETRY])
        return stages[STAGE_GEOMETRY]->layout.output_topology;
    const Stage *evaluation = stages[STAGE_EVALUATION];
    return evaluation ? tessellation_topology(&evaluation->layout.tessellation) : draw->topology;
}

bool vertex_capture_run(Context *ctx, const Draw *draw, size_t vertex_size, CapturedPrimitives *primitives)
{
    RenderModeState *mode = &ctx->legacy->render_mode;
    if (!mode->capture)
        mode->capture = capture_create(ctx);
    VertexCapture *capture = mode->capture;
    REQUIRE_MEMORY_OR(false, capture && complete_inputs(ctx, draw));

    unsigned corners = topology_class(final_topology(ctx->render.stages, draw)) + 1;
    prepare_state(capture, &ctx->render, vertex_size);
    REQUIRE_MEMORY_OR(false, capture_draw(capture, draw, corners * vertex_size));
    *primitives = (CapturedPrimitives){capture->vertices->data, vertex_size,
                                       *counter_value(capture->recorded) / corners, corners};
    return true;
}

CapturedVertex captured_vertex(const CapturedPrimitives *primitives, size_t primitive, unsigned corner)
{
    CapturedVertex vertex = {0};
    size_t index = primitive * primitives->corners + corner;
    memcpy(&vertex, primitives->vertices + index * primitives->vertex_size, primitives->vertex_size);
    return vertex;
}
