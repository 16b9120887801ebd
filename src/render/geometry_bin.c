/* Takes shaded primitives to transform feedback, and through the cull kernel to the bins. The few that need
 * clipping, a polygon mode or a viewport of their own leave this path, and what comes of them joins it again
 * in order. */
#include "render/geometry.h"

static void bin_lanes(GeometryWorker *worker, PrimitiveClass class, unsigned viewport, const CullGroup *group,
                      uint32_t lanes)
{
    if (!lanes)
        return;
    if (!worker->has_binned || worker->mark.class != class || worker->mark.viewport != viewport) {
        worker->mark.class = (uint16_t) class;
        worker->mark.viewport = (uint16_t)viewport;
        binner_set_run(&worker->binner, worker->mark);
        worker->has_binned = true;
    }
    const DrawRecord *draw = worker->draw;
    BinSource source = {worker->space->rows, draw->pipeline->layer_word, draw->data.raster->line_width};
    binner_add(&worker->binner, &source, group, lanes);
}

static void run_cull(const GeometryWorker *worker, PrimitiveClass class, unsigned viewport, CullJob *job)
{
    DrawData data = {.raster = worker->draw->data.raster + viewport};
    job->rows = worker->space->rows;
    code_run(worker->draw->pipeline->classes[class].cull, &data, job, worker->scratch);
}

static void bin_derived(GeometryWorker *worker)
{
    DerivedPrimitives *derived = &worker->derived;
    if (!derived->count)
        return;
    CullJob job = {
        .row_size = 1,
        .corners = {&derived->corners[0][0], &derived->corners[0][1], &derived->corners[0][2]},
        .corner_step = sizeof derived->corners[0],
        .tags = derived->tags,
        .groups = derived->groups,
        .count = derived->count,
    };
    run_cull(worker, derived->class, derived->viewport, &job);
    for (uint32_t i = 0; i < DIVIDE_UP(derived->count, IR_LANES); i++)
        bin_lanes(worker, derived->class, derived->viewport, &derived->groups[i], derived->groups[i].visible);
    derived->count = 0;
}

void geometry_derive(GeometryWorker *worker, PrimitiveClass class, unsigned viewport,
                     const Primitive *primitive)
{
    DerivedPrimitives *derived = &worker->derived;
    if (derived->class != class || derived->viewport != viewport || derived->count == DERIVED_AT_ONCE)
        bin_derived(worker);
    derived->class = class;
    derived->viewport = viewport;
    memcpy(derived->corners[derived->count], primitive->corners, sizeof primitive->corners);
    derived->tags[derived->count++] = primitive->tag;
}

static void bin_group(GeometryWorker *worker, const CullGroup *group)
{
    uint32_t visible = group->visible;
    FOR_EACH_BIT (lane, group->crossing) {
        uint32_t before = visible & ((1U << lane) - 1);
        if (before)
            bin_derived(worker);
        bin_lanes(worker, worker->class, 0, group, before);
        visible &= ~before;
        geometry_clip(worker, &group->primitives[lane]);
    }
    if (visible)
        bin_derived(worker);
    bin_lanes(worker, worker->class, 0, group, visible);
}

static void bin_through_kernel(GeometryWorker *worker, const PrimitiveList *list, const uint32_t picks[3])
{
    uint32_t each = topology_corners(list->topology);
    for (size_t first = 0; first < list->count; first += CULLED_AT_ONCE) {
        const uint32_t *corners = list->corners + first * each;
        CullJob job = {
            .first_row = worker->first_row,
            .row_size = worker->draw->pipeline->row_size,
            .corners = {corners + picks[0], corners + picks[1], corners + picks[2]},
            .corner_step = 4 * each,
            .tags = list->tags + first,
            .groups = worker->groups,
            .count = (uint32_t)MIN(list->count - first, CULLED_AT_ONCE),
        };
        run_cull(worker, worker->class, 0, &job);
        for (uint32_t i = 0; i < DIVIDE_UP(job.count, IR_LANES); i++)
            bin_group(worker, &worker->groups[i]);
    }
}

static void bin_one_by_one(GeometryWorker *worker, const PrimitiveList *list, const uint32_t picks[3])
{
    size_t each = topology_corners(list->topology);
    for (size_t i = 0; i < list->count; i++) {
        Primitive primitive = {.tag = list->tags[i]};
        for (unsigned k = 0; k < 3; k++)
            primitive.corners[k] =
                worker->first_row + list->corners[i * each + picks[k]] * worker->draw->pipeline->row_size;
        geometry_clip(worker, &primitive);
    }
}

/* The place of a corner among a primitive's vertices, some of which may be only adjacent. */
static uint32_t corner_place(Topology list, unsigned corner)
{
    return list == TOPOLOGY_LINES_ADJACENCY       ? corner + 1
           : list == TOPOLOGY_TRIANGLES_ADJACENCY ? 2 * corner
                                                  : corner;
}

static void bin(GeometryWorker *worker, const PrimitiveList *list)
{
    /* By class and convention, the corners that put the provoking vertex last and keep the winding. */
    static const uint8_t orders[CLASS_COUNT][2][3] = {
        [CLASS_LINE] = {{0, 1, 1}, {0, 1, 0}},
        [CLASS_TRIANGLE] = {{0, 1, 2}, {1, 2, 0}},
    };
    const Pipeline *pipeline = worker->draw->pipeline;
    uint32_t picks[3];
    for (unsigned i = 0; i < 3; i++)
        picks[i] = corner_place(list->topology, orders[worker->class][pipeline->first_provokes][i]);

    if (pipeline->line_distance_word)
        turns_wait(worker->turns, worker->mark.task);
    bool fills = pipeline->polygon_modes[FACE_FRONT] == POLYGON_FILL &&
                 pipeline->polygon_modes[FACE_BACK] == POLYGON_FILL;
    if (!pipeline->viewport_word && (worker->class == CLASS_TRIANGLE ? fills : !pipeline->line_distance_word))
        bin_through_kernel(worker, list, picks);
    else
        bin_one_by_one(worker, list, picks);
    bin_derived(worker);
    /* Clipping may count any number for what it is given. */
    outputs_count(worker->draw->outputs, COUNT_CLIPPER_INPUTS, list->count);
    outputs_count(worker->draw->outputs, COUNT_CLIPPER_OUTPUTS, list->count);
}

static void record(const GeometryWorker *worker, const PrimitiveList *list, unsigned stream)
{
    const SideOutputs *outputs = worker->draw->outputs;
    const FeedbackRecord *feedback = outputs->feedback;
    const FeedbackLayout *layout = &feedback->layout;
    const Pipeline *pipeline = worker->draw->pipeline;
    FeedbackWord words[SLOT_COUNT];
    unsigned word_count = 0;
    for (unsigned i = 0; i < layout->word_count; i++) {
        words[word_count] = layout->words[i];
        words[word_count].slot = (uint16_t)slot_rank(&pipeline->row.kept, layout->words[i].slot);
        word_count += layout->streams[layout->words[i].buffer] == stream;
    }

    turns_wait(worker->turns, worker->mark.task);
    uint64_t vertex = *feedback->streams[stream].vertices, capacity = feedback->streams[stream].capacity;
    uint64_t each = worker->class + 1U, count = MIN(list->count, (capacity - MIN(vertex, capacity)) / each);
    for (const uint32_t *corners = list->corners;
         corners < list->corners + count * topology_corners(list->topology);
         corners += topology_corners(list->topology)) {
        for (unsigned k = 0; k < each; k++, vertex++) {
            const VertexRow *row = geometry_row(
                worker, worker->first_row + corners[corner_place(list->topology, k)] * pipeline->row_size);
            for (const FeedbackWord *word = words; word < words + word_count; word++)
                memcpy(feedback->buffers[word->buffer] + vertex * layout->strides[word->buffer] +
                           word->offset,
                       &row->slots[word->slot], 4);
        }
    }
    *feedback->streams[stream].vertices = vertex;
    outputs_count(outputs, COUNT_RECORDED + stream, count);
    outputs_count(outputs, COUNT_OVERFLOWED + stream, list->count - count);
    outputs_count(outputs, COUNT_ANY_OVERFLOWED, list->count - count);
}

void geometry_deliver(GeometryWorker *worker, const PrimitiveList *list, unsigned stream)
{
    const SideOutputs *outputs = worker->draw->outputs;
    size_t end_of_list = worker->next_row;
    worker->class = topology_class(list->topology);
    worker->first_row = (uint32_t)(list->rows - worker->space->rows);
    worker->has_binned = false;

    outputs_count(outputs, COUNT_GENERATED + stream, list->count);
    if (outputs->feedback && outputs->feedback->streams[stream].vertices)
        record(worker, list, stream);
    if (stream == 0 && worker->draw->pipeline->row.projects)
        bin(worker, list);
    /* Rows that nothing refers to are given back, if no others were taken after them. */
    if (!worker->has_binned && worker->next_row == end_of_list)
        worker->next_row = worker->first_row;
}
