/* Rasterising tests depth and queues the blocks that pass. Shading waits until the queue is full, the tile
 * is done, or a draw's tests depend on its shader, so that what is hidden by then is never shaded. */
#include "render/tile_worker.h"

/* Few enough that their rows, fetched as the bins are read, are still in the nearest cache. */
enum { RASTERISED_AT_ONCE = 128 };

void tile_worker_begin(TileWorker *worker, const uint8_t *rows, void *scratch, const Mirror *mirror)
{
    worker->mirror = mirror;
    worker->job.planes = worker->memory.planes;
    worker->job.rows = rows;
    worker->job.primitives = worker->primitives;
    worker->job.queue = worker->queue;
    worker->job.fragments = worker->packer.fragments;
    worker->scratch = scratch;

    worker->shades_hidden = settings()->debug & DEBUG_IN_ORDER;
}

static bool same_kind(const RunKind *a, const RunKind *b)
{
    return a->draw == b->draw && a->kernels == b->kernels && a->raster == b->raster;
}

__attribute__((cold, noinline)) static void run_timed(TileWorker *worker, const Code *code,
                                                      const DrawData *data, const DrawRecord *draw)
{
    uint64_t start = trace_now();
    code_run(code, data, &worker->job, worker->scratch);
    stint_charge(worker->stint, (uint32_t)(draw - worker->memory.pass->draws.items), start, false);
}

static void run_kernel(TileWorker *worker, const Code *code, const RunKind *kind)
{
    DrawData data = kind->draw->data;
    data.raster = kind->raster;
    if (worker->stint)
        run_timed(worker, code, &data, kind->draw);
    else
        code_run(code, &data, &worker->job, worker->scratch);
    if (worker->job.samples_passed)
        outputs_count(kind->draw->outputs, COUNT_SAMPLES_PASSED, worker->job.samples_passed);
}

static void shade_fragments(TileWorker *worker, const RunKind *kind)
{
    TileJob *job = &worker->job;
    const SideOutputs *outputs = kind->draw->outputs;
    unsigned calls = kind->draw->pipeline->shades_samples ? worker->memory.pass->format.samples : 1;
    tile_memory_load(&worker->memory, kind->draw->pipeline->shaded);
    for (job->sample = 0; job->sample < calls; job->sample++)
        run_kernel(worker, kind->kernels->fragment, kind);
    if (!outputs->counts[COUNT_INVOCATIONS + STAGE_FRAGMENT])
        return;
    uint64_t invocations = 0;
    for (uint32_t i = 0; i < job->fragment_count; i++)
        invocations += MIN((unsigned)__builtin_popcount(job->fragments[i] & FRAGMENT_COVERAGE), calls);
    outputs_count(outputs, COUNT_INVOCATIONS + STAGE_FRAGMENT, invocations);
}

static void remove_hidden(TileWorker *worker)
{
    TileMemory *memory = &worker->memory;
    unsigned samples = memory->pass->format.samples, replaced = 0;
    for (uint32_t i = worker->run_count; i--;) {
        const QueuedRun *run = &worker->runs[i];
        if (run->kind.kernels->occludes && !replaced) {
            memset(worker->hidden, 0, sizeof worker->hidden);
            replaced = run->kind.draw->pipeline->shaded;
        }
        if (replaced && !run->kind.draw->pipeline->shades_hidden)
            visibility_hide(worker->hidden, run->first, run->end, samples, run->kind.kernels->occludes);
    }
    Rectangle area = memory->area;
    if (replaced & ~memory->loaded &&
        visibility_hides_all(worker->hidden, samples, (unsigned)(area.x1 - area.x0),
                             (unsigned)(area.y1 - area.y0)))
        tile_memory_discard(memory, replaced);
}

static void shade_run(TileWorker *worker, const QueuedRun *run)
{
    const Pipeline *pipeline = run->kind.draw->pipeline;
    PackMode mode = {worker->memory.pass->format.samples, pipeline->uses_quads,
                     !run->kind.kernels->occludes || worker->shades_hidden};
    worker->packer.lanes = code_lanes(settings()->backend);
    for (const QueuedBlock *next = run->first; next < run->end;) {
        next = visibility_pack(&worker->packer, mode, next, run->end);
        worker->job.fragment_count = worker->packer.count;
        if (worker->job.fragment_count)
            shade_fragments(worker, &run->kind);
    }
}

static void shade_queue(TileWorker *worker)
{
    if (!worker->shades_hidden)
        remove_hidden(worker);
    for (uint32_t i = 0; i < worker->run_count; i++)
        shade_run(worker, &worker->runs[i]);
    worker->run_count = worker->job.queue_bytes = 0;
}

static QueuedBlock *end_of_queue(TileWorker *worker)
{
    return worker->queue + worker->job.queue_bytes / sizeof(QueuedBlock);
}

/* Notes that the blocks from `first` on are the current draw's. */
static void add_run(TileWorker *worker, QueuedBlock *first)
{
    QueuedRun *last = worker->run_count ? &worker->runs[worker->run_count - 1] : NULL;
    if (last && same_kind(&last->kind, &worker->kind))
        last->end = end_of_queue(worker);
    else if (first < end_of_queue(worker))
        worker->runs[worker->run_count++] = (QueuedRun){worker->kind, first, end_of_queue(worker)};
}

static void rasterise(TileWorker *worker)
{
    TileJob *job = &worker->job;
    if (job->first < job->end && draw_is_abandoned(worker->kind.draw))
        job->end = job->first;
    while (job->first < job->end) {
        const Pipeline *pipeline = worker->kind.draw->pipeline;
        tile_memory_load(&worker->memory, pipeline->tested);
        worker->memory.drawn |= pipeline->written;
        worker->memory.has_drawn_stencil |= pipeline->writes_stencil;
        QueuedBlock *first = end_of_queue(worker);
        run_kernel(worker, worker->kind.kernels->raster, &worker->kind);
        add_run(worker, first);
        if (pipeline->tests_late || end_of_queue(worker) >= worker->queue + QUEUE_LIMIT ||
            job->end > TILE_PRIMITIVES - RASTERISED_AT_ONCE)
            shade_queue(worker);
    }
    if (!worker->run_count)
        job->first = job->end = 0;
}

/* Takes the run at the front of a bin. */
static void read_run(TileWorker *worker, BinReader *reader)
{
    TileJob *job = &worker->job;
    const DrawRecord *draw = &worker->memory.pass->draws.items[reader->next->mark.draw];
    RunKind kind = {draw, &draw->pipeline->classes[reader->next->mark.class],
                    draw->data.raster + reader->next->mark.viewport};
    if (!same_kind(&kind, &worker->kind)) {
        rasterise(worker);
        worker->kind = kind;
    }

    unsigned corners = reader->next->mark.class + 1U;
    const BinEntry *entry = reader->next + 1;
    while (entry != reader->end && entry->kind != BIN_MARK) {
        if (entry->kind == BIN_LINK) {
            entry = entry->link.next;
            bin_prefetch(entry);
            continue;
        }
        for (unsigned i = 0; i < corners; i++)
            __builtin_prefetch(job->rows + entry->primitive.corners[i]);
        worker->primitives[job->end++].primitive = entry++->primitive;
        if (job->end - job->first == RASTERISED_AT_ONCE)
            rasterise(worker);
    }
    reader->next = entry;
}

static void read_bins(TileWorker *worker, unsigned count)
{
    BinReader *readers = worker->readers;
    while (count) {
        BinReader *earliest = readers;
        for (unsigned i = 1; i < count; i++)
            if (readers[i].next->mark.task < earliest->next->mark.task)
                earliest = &readers[i];
        read_run(worker, earliest);
        if (earliest->next == earliest->end)
            *earliest = readers[--count];
    }
    rasterise(worker);
    shade_queue(worker);
    worker->job.first = worker->job.end = 0;
}

void tile_worker_draw(TileWorker *worker, uint32_t tile, bool clears, Binner *const *binners,
                      unsigned binner_count)
{
    TileMemory *memory = &worker->memory;
    const Pass *pass = memory->pass;
    unsigned reader_count = 0;
    for (unsigned i = 0; i < binner_count; i++) {
        Bin *bin = &binners[i]->bins[tile];
        if (bin->first) {
            worker->readers[reader_count++] = (BinReader){bin->first, bin->next};
            *bin = (Bin){0};
        }
    }
    if (!reader_count && !clears && !worker->mirror)
        return;

    tile_memory_open(memory, tile);
    worker->job.origin[0] = memory->area.x0;
    worker->job.origin[1] = memory->area.y0;
    for (uint32_t i = 0; clears && i < pass->clears.count; i++)
        tile_memory_clear(memory, &pass->clears.items[i]);
    read_bins(worker, reader_count);
    tile_memory_close(memory);
    if (worker->mirror)
        tile_mirror_write(worker->mirror, memory);
}
