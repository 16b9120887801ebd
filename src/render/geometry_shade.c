/* Runs a batch through the vertex and geometry stages, and records transform feedback. */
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

static void run_vertex_stage(GeometryWorker *worker, uint8_t *rows)
{
    const Batch *batch = &worker->batch;
    VertexJob job = {{rows, worker->clip_rows}, batch->vertex_ids, batch->instance_ids, batch->vertex_count};
    code_run(worker->draw->pipeline->vertex, &worker->draw->data, &job, worker->scratch);
}

static PrimitiveList list_of(const GeometryWorker *worker, Topology topology, const uint8_t *rows)
{
    PrimitiveList list = {.class = topology_class(topology),
                          .first_row = (uint32_t)(rows - worker->space->rows),
                          .end_of_rows = (uint32_t)worker->next_row,
                          .corners_each = topology_corners(topology)};
    bool has_adjacency = list.corners_each > list.class + 1U;
    for (unsigned i = 0; i <= list.class; i++)
        list.picks[i] = !has_adjacency ? i : list.class == CLASS_LINE ? i + 1 : 2 * i;
    return list;
}

static bool shade_vertices(GeometryWorker *worker)
{
    const Batch *batch = &worker->batch;
    size_t row_size = worker->draw->pipeline->row_size, spare = -batch->vertex_count % IR_LANES * row_size;
    uint8_t *rows = geometry_reserve_rows(worker, batch->vertex_count * row_size + spare);
    if (!rows)
        return false;
    run_vertex_stage(worker, rows);
    worker->next_row -= spare;

    worker->list = list_of(worker, worker->draw->topology, rows);
    worker->list.count = batch->primitive_count;
    worker->list.corners = batch->corners;
    worker->list.tags = batch->tags;
    return true;
}

/* Moves what each primitive emitted together, and makes primitives of its strips. */
static bool collect_emitted(GeometryWorker *worker, const uint8_t *emitted_rows)
{
    const Pipeline *pipeline = worker->draw->pipeline;
    const Batch *batch = &worker->batch;
    size_t total = 0, row_size = pipeline->row_size, clip_size = clip_row_size(&pipeline->row);
    for (uint32_t i = 0; i < batch->primitive_count; i++)
        total += worker->emitted[i];
    uint8_t *rows = geometry_reserve_rows(worker, total * row_size);
    if (!rows)
        return false;

    Topology topology = pipeline->geometry_layout.output_topology;
    PrimitiveList list = list_of(worker, topology_as_list(topology), rows);
    uint32_t *corners = worker->emitted_corners, row = 0;
    for (size_t i = 0; i < batch->primitive_count; i++) {
        size_t from = i * (pipeline->geometry_layout.max_vertices + 1), count = worker->emitted[i];
        memcpy(rows + row * row_size, emitted_rows + from * row_size, count * row_size);
        memmove(worker->clip_rows + row * clip_size, worker->clip_rows + from * clip_size, count * clip_size);
        for (size_t k = 0; k < count; k++, row++) {
            uint32_t place = worker->strip_places[from + k];
            if (place < list.class)
                continue;
            topology_assemble(topology, pipeline->first_provokes, place + 1, place - list.class, 1, corners);
            for (unsigned corner = 0; corner < list.corners_each; corner++)
                *corners++ += row - place;
            bool continues = list.class == CLASS_LINE && place > 1;
            worker->emitted_tags[list.count++] = (batch->tags[i] & TAG_ID) | (continues ? TAG_CONTINUES : 0);
        }
    }
    memset(corners, 0, sizeof *corners * IR_LANES * list.corners_each);
    list.corners = worker->emitted_corners;
    list.tags = worker->emitted_tags;
    worker->list = list;
    return true;
}

static bool shade_primitives(GeometryWorker *worker)
{
    const Pipeline *pipeline = worker->draw->pipeline;
    const Batch *batch = &worker->batch;
    size_t input_bytes = ALIGN_UP((size_t)batch->vertex_count, IR_LANES) * pipeline->vertex_row_size;
    size_t output_rows =
        ALIGN_UP((size_t)batch->primitive_count, IR_LANES) * (pipeline->geometry_layout.max_vertices + 1);
    if (!ARRAY_RESERVE(NULL, worker->stage_rows, input_bytes + output_rows * pipeline->row_size)) {
        worker->has_failed = true;
        return false;
    }
    run_vertex_stage(worker, worker->stage_rows.items);

    GeometryJob job = {
        .output = {worker->stage_rows.items + input_bytes, worker->clip_rows},
        .inputs = worker->stage_rows.items,
        .corners = batch->corners,
        .tags = batch->tags,
        .emitted = worker->emitted,
        .strip_places = worker->strip_places,
        .count = batch->primitive_count,
    };
    code_run(pipeline->geometry, &worker->draw->data, &job, worker->scratch);
    return collect_emitted(worker, job.output.rows);
}

bool geometry_shade(GeometryWorker *worker, uint64_t first, uint32_t count)
{
    const DrawRecord *draw = worker->draw;
    batch_fill(&worker->batch, draw, first, count);
    if (!(draw->pipeline->geometry ? shade_primitives(worker) : shade_vertices(worker)))
        return false;
    if (draw->outputs->primitives_generated)
        *draw->outputs->primitives_generated += worker->list.count;
    return true;
}

void geometry_record(const GeometryWorker *worker)
{
    const SideOutputs *outputs = worker->draw->outputs;
    const FeedbackRecord *feedback = outputs->feedback;
    const FeedbackLayout *layout = &feedback->layout;
    const Pipeline *pipeline = worker->draw->pipeline;
    const PrimitiveList *list = &worker->list;

    uint8_t ranks[SLOT_COUNT];
    for (unsigned i = 0; i < layout->word_count; i++)
        ranks[i] = (uint8_t)slot_rank(&pipeline->row.kept, layout->words[i].slot);
    uint64_t vertex = *feedback->vertices, each = list->class + 1U;
    uint64_t count = MIN(list->count, (feedback->capacity - MIN(vertex, feedback->capacity)) / each);
    for (uint64_t primitive = 0; primitive < count; primitive++) {
        for (unsigned k = 0; k < each; k++, vertex++) {
            uint32_t corner = list->corners[primitive * list->corners_each + list->picks[k]];
            const VertexRow *row = geometry_row(worker, list->first_row + corner * pipeline->row_size);
            for (unsigned i = 0; i < layout->word_count; i++) {
                FeedbackWord word = layout->words[i];
                memcpy(feedback->buffers[word.buffer] + vertex * layout->strides[word.buffer] + word.offset,
                       &row->slots[ranks[i]], 4);
            }
        }
    }
    *feedback->vertices = vertex;
    if (outputs->primitives_written)
        *outputs->primitives_written += count;
}
