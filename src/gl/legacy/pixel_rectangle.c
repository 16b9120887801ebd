/* A rectangle of pixels is two triangles, whose fragment stage reads a pixel and then runs the context's own.
 * So texturing, fog and the per-fragment operations apply with no rule written twice.
 *
 * No stage can give a fragment its stencil value. Instead a first draw zeroes the rectangle, and each further
 * one sets one bit where the pixel has it.
 */
#include "gl/legacy/pixel_rectangle.h"

#include <math.h>

#include "gl/context.h"
#include "gl/legacy/pixel_stages.h"
#include "gl/legacy/stages.h"
#include "gl/legacy/state.h"

bool pixel_rectangle_create(Context *ctx, RectangleKind kind, Extent size, PixelRectangle *rectangle)
{
    const PixelLayout *layout = rectangle_layout(kind);
    REQUIRE_OR(false, (uint64_t)size.width * size.height <= INT32_MAX / layout->bytes, GL_OUT_OF_MEMORY,
               "%ux%u pixels are too many to draw at once", size.width, size.height);
    size_t row = (size_t)size.width * layout->bytes;
    Storage *storage = storage_create(sizeof(RectangleBlock) + ALIGN_UP(row * size.height, 4));
    REQUIRE_MEMORY_OR(false, storage);
    *rectangle = (PixelRectangle){
        kind, size, storage, {storage->data + sizeof(RectangleBlock), *layout, (ptrdiff_t)row}};
    return true;
}

void pixel_rectangle_free(Context *ctx, PixelRectangle *rectangle)
{
    context_retire(ctx, rectangle->storage->size);
    storage_release(rectangle->storage);
}

/* False if nothing of the rectangle is in the framebuffer. */
static bool place(const RenderState *state, RectangleBlock *block)
{
    const float limits[] = {(float)state->targets.width, (float)state->targets.height};
    bool by_samples = state->targets.samples > 1 && state->raster.multisample;
    for (unsigned axis = 0; axis < 2; axis++) {
        float start = block->origin[axis], end = start + block->zoom[axis] * (float)block->size[axis];
        const float edges[] = {MIN(start, end), MAX(start, end)};
        for (unsigned side = 0; side < 2; side++) {
            /* A pixel whose centre is on the left or bottom edge is inside. */
            float edge = by_samples ? edges[side] : ceilf(edges[side] - 0.5F);
            block->window[axis][side] = CLAMP(edge, 0.0F, limits[axis]);
            block->clip[axis][side] = block->window[axis][side] * 2 / limits[axis] - 1;
        }
        if (!(block->window[axis][0] < block->window[axis][1]))
            return false;
    }
    return true;
}

static void take_raster_values(const RasterPosition *raster, RectangleBlock *block)
{
    float *slots = block->slots;
    block->depth = raster->position[2];
    memcpy(&slots[SLOT_FRONT_COLOUR - SLOT_FIXED], raster->colour, sizeof raster->colour);
    memcpy(&slots[SLOT_FRONT_SECONDARY_COLOUR - SLOT_FIXED], raster->secondary_colour,
           sizeof raster->secondary_colour);
    memcpy(&slots[SLOT_TEXTURE_COORDINATES - SLOT_FIXED], raster->texture_coordinates,
           sizeof raster->texture_coordinates);
    slots[SLOT_FOG_COORDINATE - SLOT_FIXED] = raster->distance;
}

static RasterState rectangle_raster(const RenderState *state)
{
    return (RasterState){
        .viewports = {{{0, 0, (int32_t)state->targets.width, (int32_t)state->targets.height},
                       state->raster.viewports[0].scissor,
                       .depth_far = 1}},
        .zero_to_one_depth = true,
        .depth_clamp = true,
        .discard = state->raster.discard,
        .polygon_mode = {POLYGON_FILL, POLYGON_FILL},
        .multisample = state->raster.multisample,
    };
}

enum { BORROWED_PARTS = PART_ALL & ~PART_TARGETS };

static bool submit(Context *ctx)
{
    static const Draw strip = {.topology = TOPOLOGY_TRIANGLE_STRIP, .count = 4, .instances = 1};
    bool recorded = render_draw(ctx->renderer, &ctx->render, ctx->unsent | BORROWED_PARTS, &strip);
    ctx->unsent = BORROWED_PARTS;
    if (ctx->watcher)
        watch_pixel_rectangle(ctx);
    return recorded;
}

/* Sets the stencil bits in `mask` to those of `bits`, at the pixels that have all of `bits`. */
static bool submit_stencil(Context *ctx, uint32_t bits, uint8_t mask, bool writes_depth)
{
    StencilFace replace = {COMPARE_ALWAYS, STENCIL_REPLACE, STENCIL_REPLACE, STENCIL_REPLACE};
    RenderState *state = &ctx->render;
    state->fragment = (FragmentState){
        .depth_stencil = {writes_depth, writes_depth, true, COMPARE_ALWAYS, {replace, replace}},
        .stencil = {{bits, 0, mask}, {bits, 0, mask}},
        .sample_mask = UINT32_MAX,
    };
    state->uniforms = &bits;
    state->uniform_size = sizeof bits;
    bool recorded = submit(ctx);
    state->uniforms = NULL;
    return recorded;
}

static bool draw_stencil(Context *ctx, bool has_depth)
{
    RenderState *state = &ctx->render;
    FragmentState fragment = state->fragment;
    const void *uniforms = state->uniforms;
    size_t uniform_size = state->uniform_size;
    Storage *samples_passed = state->counters[COUNT_SAMPLES_PASSED];

    state->counters[COUNT_SAMPLES_PASSED] = NULL;
    uint8_t mask = fragment.stencil[FACE_FRONT].write_mask;
    bool recorded = submit_stencil(ctx, 0, mask, has_depth && fragment.depth_stencil.depth_write);
    FOR_EACH_BIT (bit, mask)
        recorded &= submit_stencil(ctx, 1U << bit, 1U << bit, false);

    state->fragment = fragment;
    state->uniforms = uniforms;
    state->uniform_size = uniform_size;
    state->counters[COUNT_SAMPLES_PASSED] = samples_passed;
    return recorded;
}

/* Lends the derived state to the rectangle, and gives it back as it was. */
static bool draw_with(Context *ctx, const PixelRectangle *rectangle, const RectangleStages *stages)
{
    RenderState *state = &ctx->render;
    Stage *own_stages[STAGE_COUNT];
    memcpy(own_stages, state->stages, sizeof own_stages);
    RasterState raster = state->raster;
    BufferRange block = state->blocks[stages->block];
    unsigned block_count = state->block_count;
    const FeedbackLayout *feedback = state->feedback.layout;
    Storage *generated = state->counters[COUNT_GENERATED], *written = state->counters[COUNT_RECORDED];

    Stage *borrowed[STAGE_COUNT] = {[STAGE_VERTEX] = stages->vertex, [STAGE_FRAGMENT] = stages->fragment};
    memcpy(state->stages, borrowed, sizeof borrowed);
    state->raster = rectangle_raster(state);
    state->blocks[stages->block] = (BufferRange){rectangle->storage, 0, rectangle->storage->size};
    state->block_count = MAX(block_count, stages->block + 1);
    state->feedback.layout = NULL;
    state->counters[COUNT_GENERATED] = state->counters[COUNT_RECORDED] = NULL;
    bool recorded = rectangle_has_stencil(rectangle->kind)
                        ? draw_stencil(ctx, rectangle->kind == RECTANGLE_DEPTH_STENCIL)
                        : submit(ctx);

    memcpy(state->stages, own_stages, sizeof own_stages);
    state->raster = raster;
    state->blocks[stages->block] = block;
    state->block_count = block_count;
    state->feedback.layout = feedback;
    state->counters[COUNT_GENERATED] = generated;
    state->counters[COUNT_RECORDED] = written;
    return recorded;
}

static void draw_derived(Context *ctx, const PixelRectangle *rectangle, RectangleBlock *block)
{
    if (!context_derive(ctx) || !place(&ctx->render, block) || !context_condition_passes(ctx))
        return;
    take_raster_values(&ctx->legacy->raster, block);
    memcpy(rectangle->storage->data, block, sizeof *block);
    const RectangleStages *stages =
        pixel_stages_find(&ctx->legacy->pixels.stages, rectangle->kind, ctx->render.stages[STAGE_FRAGMENT]);
    REQUIRE_MEMORY(stages && draw_with(ctx, rectangle, stages));
}

void pixel_rectangle_draw(Context *ctx, const PixelRectangle *rectangle, const float origin[2],
                          const float zoom[2])
{
    RectangleBlock block = {
        .origin = {origin[0], origin[1]},
        .zoom = {zoom[0], zoom[1]},
        .size = {(int32_t)rectangle->size.width, (int32_t)rectangle->size.height},
    };
    legacy_stages_set_purpose(ctx, PURPOSE_PIXELS);
    draw_derived(ctx, rectangle, &block);
    legacy_stages_set_purpose(ctx, PURPOSE_DRAW);
}
