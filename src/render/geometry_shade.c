/* Runs a batch through the vertex and geometry stages. */
#include "render/geometry.h"

#include "kernel/vertex.h"

uint8_t *geometry_reserve_rows(GeometryWorker *worker, size_t bytes)
{
    enum { LEAST_TAKEN = 64 << 10, ALIGNMENT = 64 };
    RowSpace *space = worker->space;
    if (bytes > worker->end_of_rows - worker->next_row) {
        size_t taken = ALIGN_UP(MAX(bytes, LEAST_TAKEN), ALIGNMENT);
        size_t start = atomic_fetch_add_explicit(&space->used, taken, memory_order_relaxed);
        if (start + taken > space->size) {
            worker->has_failed = true;
            return NULL;
        }
        if (start != worker->end_of_rows)
            worker->next_row = start;
        worker->end_of_rows = start + taken;
    }
    worker->next_row += bytes;
    return space->rows + worker->next_row - bytes;
}

static bool is_last_stage(const Pipeline *pipeline, StageKind kind)
{
    while (++kind < STAGE_FRAGMENT)
        if (pipeline->stages[kind].kernel)
            return false;
    return true;
}

uint8_t *geometry_stage_rows(GeometryWorker *worker, StageKind kind, size_t count)
{
    const Pipeline *pipeline = worker->draw->pipeline;
    size_t row_size = pipeline->stages[kind].row_size, spare = -count % IR_LANES * row_size;
    if (kind != STAGE_GEOMETRY && is_last_stage(pipeline, kind)) {
        uint8_t *rows = geometry_reserve_rows(worker, count * row_size + spare);
        worker->next_row -= rows ? spare : 0;
        return rows;
    }
    bool has_room = ARRAY_RESERVE(NULL, worker->stage_rows[kind], count * row_size + spare);
    worker->has_failed |= !has_room;
    return has_room ? worker->stage_rows[kind].items : NULL;
}

/* Moves what the invocations emitted to a stream together, and makes primitives of its strips. Stream 0 must
 * come first, as it is the one that needs its rows for clipping. */
static void collect_stream(GeometryWorker *worker, const GeometryJob *job, unsigned stream)
{
    const Pipeline *pipeline = worker->draw->pipeline;
    const StageLayout *layout = &pipeline->stages[STAGE_GEOMETRY].layout;
    size_t total = 0, row_size = pipeline->row_size, clip_size = clip_row_size(&pipeline->row);
    for (uint32_t i = 0; i < job->count; i++)
        total += worker->emitted[i];
    PrimitiveList list = {topology_as_list(layout->output_topology), 0,
                          geometry_reserve_rows(worker, total * row_size), worker->emitted_corners,
                          worker->emitted_tags};
    if (!list.rows)
        return;

    uint32_t *corners = worker->emitted_corners, row = 0, each = topology_corners(list.topology);
    for (size_t i = 0; i < job->count; i++) {
        uint32_t id = job->tags[(job->first + i) / MAX(layout->invocations, 1)] & TAG_ID;
        for (size_t from = i * (layout->max_vertices + 1), end = from + worker->emitted[i]; from < end;
             from++) {
            if (worker->strip_places[from] % MAX_STREAMS != stream)
                continue;
            memcpy(list.rows + row * row_size, job->output.rows + from * row_size, row_size);
            memmove(worker->clip_rows + row * clip_size, worker->clip_rows + from * clip_size, clip_size);
            uint32_t length = MIN(worker->strip_places[from] / MAX_STREAMS, row) + 1;
            row++;
            if (length < each)
                continue;
            topology_assemble(layout->output_topology, pipeline->first_provokes, length, length - each, 1,
                              corners);
            for (unsigned corner = 0; corner < each; corner++)
                *corners++ += row - length;
            worker->emitted_tags[list.count++] = id | (each == 2 && length > each ? TAG_CONTINUES : 0);
        }
    }
    memset(corners, 0, sizeof *corners * IR_LANES * each);
    outputs_count(worker->draw->outputs, COUNT_EMITTED_PRIMITIVES, list.count);
    geometry_deliver(worker, &list, stream);
}

void geometry_continue(GeometryWorker *worker, const PrimitiveList *list)
{
    const ShadedStage *stage = &worker->draw->pipeline->stages[STAGE_GEOMETRY];
    if (draw_is_abandoned(worker->draw))
        return;
    if (!stage->kernel) {
        geometry_deliver(worker, list, 0);
        return;
    }
    uint32_t total = list->count * MAX(stage->layout.invocations, 1),
             rows_each = stage->layout.max_vertices + 1;
    uint32_t at_once = MAX(BATCH_PRIMITIVES / rows_each / IR_LANES, 1) * IR_LANES;
    GeometryJob job = {
        .output = {geometry_stage_rows(worker, STAGE_GEOMETRY, (size_t)at_once * rows_each),
                   worker->clip_rows},
        .inputs = list->rows,
        .corners = list->corners,
        .tags = list->tags,
        .emitted = worker->emitted,
        .strip_places = worker->strip_places,
    };
    outputs_count(worker->draw->outputs, COUNT_INVOCATIONS + STAGE_GEOMETRY, total);
    for (; job.output.rows && job.first < total; job.first += at_once) {
        job.count = MIN(total - job.first, at_once);
        code_run(stage->kernel, &worker->draw->data, &job, worker->scratch);
        if (draw_is_abandoned(worker->draw))
            return;
        FOR_EACH_BIT (stream, stage->streams)
            collect_stream(worker, &job, (unsigned)stream);
    }
}

void geometry_run(GeometryWorker *worker, uint64_t first, uint32_t count)
{
    const DrawRecord *draw = worker->draw;
    Batch *batch = &worker->batch;
    batch_fill(batch, draw, first, count);
    uint8_t *rows = geometry_stage_rows(worker, STAGE_VERTEX, batch->vertex_count);
    if (!rows)
        return;
    VertexJob job = {{rows, worker->clip_rows}, batch->vertex_ids, batch->instance_ids, batch->vertex_count};
    code_run(draw->pipeline->stages[STAGE_VERTEX].kernel, &draw->data, &job, worker->scratch);
    outputs_count(draw->outputs, COUNT_SUBMITTED_PRIMITIVES, count);
    outputs_count(draw->outputs, COUNT_INVOCATIONS + STAGE_VERTEX, batch->vertex_count);

    if (draw->topology == TOPOLOGY_PATCHES)
        geometry_tessellate(worker, rows);
    else
        geometry_continue(worker, &(PrimitiveList){topology_as_list(draw->topology), count, rows,
                                                   batch->corners, batch->tags});
}
