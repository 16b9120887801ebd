#include "render/plan.h"

#include "kernel/patch.h"
#include "kernel/vertex.h"
#include "render/batch.h"
#include "render/lockstep.h"
#include "render/tessellator.h"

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
    pipeline->viewport_word = plan->picks_viewports ? pipeline_row_word(pipeline, SLOT_VIEWPORT) : 0;
    pipeline->edge_flag_word = pipeline_row_word(pipeline, SLOT_EDGE_FLAG);
    pipeline->line_distance_word =
        plan->classes & 1 << CLASS_LINE ? pipeline_row_word(pipeline, SLOT_LINE_DISTANCE) : 0;
    plan->pass->takes_turns |= pipeline->line_distance_word != 0;
    pipeline->layer_word = plan->pass->layers > 1 ? pipeline_row_word(pipeline, SLOT_LAYER) : 0;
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
            (ShadedStage){plan_get_kernel(plan, kinds[kind], &key, stage), vertex_row_size(&row->kept),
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

void plan_vertices(Plan *plan, PrimitiveClass class)
{
    plan_rows(plan, class);
    get_stage_kernels(plan);
    size_batches(plan);
}
