/* Takes a list of shaded primitives through the cull kernel to the bins. The few that need clipping or a
 * polygon mode leave this path, and what comes of them joins it again in order. */
#include "render/geometry.h"

static void bin_lanes(GeometryWorker *worker, PrimitiveClass class, const CullGroup *group, uint32_t lanes)
{
    if (!lanes)
        return;
    if (!worker->has_binned || worker->mark.class != class) {
        worker->mark.class = class;
        binner_set_run(&worker->binner, worker->mark);
        worker->has_binned = true;
    }
    const DrawRecord *draw = worker->draw;
    BinSource source = {worker->space->rows, draw->pipeline->layer_word, draw->data.raster->line_width};
    binner_add(&worker->binner, &source, group, lanes);
}

static void run_cull(const GeometryWorker *worker, PrimitiveClass class, CullJob *job)
{
    job->rows = worker->space->rows;
    code_run(worker->draw->pipeline->classes[class].cull, &worker->draw->data, job, worker->scratch);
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
    run_cull(worker, derived->class, &job);
    for (uint32_t i = 0; i < DIVIDE_UP(derived->count, IR_LANES); i++)
        bin_lanes(worker, derived->class, &derived->groups[i], derived->groups[i].visible);
    derived->count = 0;
}

void geometry_derive(GeometryWorker *worker, PrimitiveClass class, const Primitive *primitive)
{
    DerivedPrimitives *derived = &worker->derived;
    if (derived->class != class || derived->count == DERIVED_AT_ONCE)
        bin_derived(worker);
    derived->class = class;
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
        bin_lanes(worker, worker->list.class, group, before);
        visible &= ~before;
        geometry_clip(worker, &group->primitives[lane]);
    }
    if (visible)
        bin_derived(worker);
    bin_lanes(worker, worker->list.class, group, visible);
}

static void bin_through_kernel(GeometryWorker *worker, const uint32_t picks[3])
{
    const PrimitiveList *list = &worker->list;
    for (size_t first = 0; first < list->count; first += CULLED_AT_ONCE) {
        const uint32_t *corners = list->corners + first * list->corners_each;
        CullJob job = {
            .first_row = list->first_row,
            .row_size = worker->draw->pipeline->row_size,
            .corners = {corners + picks[0], corners + picks[1], corners + picks[2]},
            .corner_step = 4 * list->corners_each,
            .tags = list->tags + first,
            .groups = worker->groups,
            .count = (uint32_t)MIN(list->count - first, CULLED_AT_ONCE),
        };
        run_cull(worker, list->class, &job);
        for (uint32_t i = 0; i < DIVIDE_UP(job.count, IR_LANES); i++)
            bin_group(worker, &worker->groups[i]);
    }
}

static void bin_one_by_one(GeometryWorker *worker, const uint32_t picks[3])
{
    const PrimitiveList *list = &worker->list;
    for (size_t i = 0; i < list->count; i++) {
        Primitive primitive = {.tag = list->tags[i]};
        for (unsigned k = 0; k < 3; k++)
            primitive.corners[k] = list->first_row + list->corners[i * list->corners_each + picks[k]] *
                                                         worker->draw->pipeline->row_size;
        geometry_clip(worker, &primitive);
    }
}

void geometry_bin(GeometryWorker *worker)
{
    /* By class and convention, the corners that put the provoking vertex last and keep the winding. */
    static const uint8_t orders[CLASS_COUNT][2][3] = {
        [CLASS_LINE] = {{0, 1, 1}, {0, 1, 0}},
        [CLASS_TRIANGLE] = {{0, 1, 2}, {1, 2, 0}},
    };
    const Pipeline *pipeline = worker->draw->pipeline;
    const PrimitiveList *list = &worker->list;
    uint32_t picks[3];
    for (unsigned i = 0; i < 3; i++)
        picks[i] = list->picks[orders[list->class][pipeline->first_provokes][i]];

    worker->has_binned = false;
    if (pipeline->row.projects) {
        bool fills = pipeline->polygon_modes[FACE_FRONT] == POLYGON_FILL &&
                     pipeline->polygon_modes[FACE_BACK] == POLYGON_FILL;
        if (list->class == CLASS_TRIANGLE ? fills : !pipeline->line_distance_word)
            bin_through_kernel(worker, picks);
        else
            bin_one_by_one(worker, picks);
        bin_derived(worker);
    }
    /* Rows that nothing refers to are given back, if no others were taken after them. */
    if (!worker->has_binned && worker->next_row == list->end_of_rows)
        worker->next_row = list->first_row;
}
