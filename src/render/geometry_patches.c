/* Takes each patch of a batch through the control stage, the tessellator and the evaluation stage. */
#include "base/words.h"
#include "kernel/patch.h"
#include "render/geometry.h"
#include "render/lockstep.h"

/* Makes the job's inputs what the control stage writes. False when memory has run out. */
static bool control(GeometryWorker *worker, PatchJob *job)
{
    static const uint32_t in_order[MAX_PATCH_VERTICES] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                                          11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                                          22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    const ShadedStage *stage = &worker->draw->pipeline->stages[STAGE_CONTROL];
    uint32_t count = stage->layout.max_vertices;
    job->output.rows = geometry_stage_rows(worker, STAGE_CONTROL, count);
    if (!job->output.rows)
        return false;
    memset(job->output.rows, 0, (size_t)count * stage->row_size);

    PatchJob jobs[MAX_PATCH_VERTICES / IR_LANES];
    for (job->first_invocation = 0; job->first_invocation < count; job->first_invocation += IR_LANES)
        jobs[job->first_invocation / IR_LANES] = *job;
    lockstep_run(stage->kernel, &worker->draw->data, jobs, sizeof *jobs, count, worker->scratch);
    outputs_count(worker->draw->outputs, COUNT_INVOCATIONS + STAGE_CONTROL, 1);
    job->inputs = job->output.rows;
    job->corners = in_order;
    job->input_count = count;
    return true;
}

static void evaluate(GeometryWorker *worker, PatchJob *job)
{
    const ShadedStage *stage = &worker->draw->pipeline->stages[STAGE_EVALUATION];
    const Tessellated *tessellated = &worker->tessellated;
    job->output = (RowOutput){geometry_stage_rows(worker, STAGE_EVALUATION, tessellated->vertex_count),
                              worker->clip_rows};
    job->u = tessellated->u;
    job->v = tessellated->v;
    job->count = tessellated->vertex_count;
    if (!job->output.rows)
        return;
    code_run(stage->kernel, &worker->draw->data, job, worker->scratch);
    outputs_count(worker->draw->outputs, COUNT_INVOCATIONS + STAGE_EVALUATION, job->count);

    for (uint32_t i = 0; i < tessellated->primitive_count; i += 4)
        words_store(worker->tessellated_tags + i, words_repeat(job->primitive_id));
    geometry_continue(worker, &(PrimitiveList){tessellation_topology(&stage->layout.tessellation),
                                               tessellated->primitive_count, job->output.rows,
                                               tessellated->corners, worker->tessellated_tags});
}

void geometry_tessellate(GeometryWorker *worker, const uint8_t *rows)
{
    const Pipeline *pipeline = worker->draw->pipeline;
    const Batch *batch = &worker->batch;
    float levels[PATCH_USER];
    for (size_t i = 0; i < batch->primitive_count && !draw_is_abandoned(worker->draw); i++) {
        uint32_t words[PATCH_WORDS] = {0};
        PatchJob job = {.inputs = rows,
                        .corners = batch->corners + i * pipeline->corners,
                        .input_count = pipeline->corners,
                        .primitive_id = batch->tags[i] & TAG_ID,
                        .words = words};
        if (!pipeline->stages[STAGE_CONTROL].kernel)
            memcpy(words, pipeline->default_levels, sizeof levels);
        else if (!control(worker, &job))
            return;
        if (!pipeline->stages[STAGE_EVALUATION].kernel)
            continue;

        /* Neighbours often have the same levels. */
        if (i == 0 || memcmp(levels, words, sizeof levels) != 0) {
            memcpy(levels, words, sizeof levels);
            tessellate(&pipeline->stages[STAGE_EVALUATION].layout.tessellation, levels, &worker->tessellated);
        }
        if (worker->tessellated.primitive_count)
            evaluate(worker, &job);
    }
}
