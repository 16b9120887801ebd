/* Runs a pass in rounds: all threads turn primitives into bins until the work or the memory budget is spent,
 * and then all threads draw tiles. Most passes take one round. */
#include "base/pool.h"
#include "base/spin.h"
#include "render/workshop.h"

/* Small draws share a task until it costs this much. */
enum { LEAST_TASK_COST = 512 };

/* A batch of one draw, or several whole draws. */
typedef struct Task {
    uint32_t number;
    uint32_t draw, draw_count;
    uint64_t first; /* among the first draw's primitives */
} Task;

typedef struct Run {
    const Pass *pass;
    Workshop *workshop;
    const Mirror *mirror; /* for the last round */
    atomic_bool has_failed;
    Profile profile;

    _Alignas(64) atomic_flag is_taking;
    Task next;
    atomic_size_t bin_bytes;
    Turns turns;

    Binner *binners[MAX_THREADS];
    atomic_uint binner_count;
    bool clears;
    PixelBits *notes[TILE_TARGETS];
    _Alignas(64) atomic_uint next_tile;
} Run;

static uint64_t total_primitives(const DrawRecord *draw)
{
    return (uint64_t)draw->primitives * draw->instances;
}

static uint32_t batch_size(const DrawRecord *draw, uint64_t first)
{
    return (uint32_t)MIN(total_primitives(draw) - first, draw->pipeline->batch_primitives);
}

static bool take_task(Run *run, Task *task)
{
    const Pass *pass = run->pass;
    Task *next = &run->next;
    for (unsigned turn = 0; atomic_flag_test_and_set_explicit(&run->is_taking, memory_order_acquire); turn++)
        spin_pause(turn);
    *task = *next;
    bool has_room = run->workshop->space.used + run->bin_bytes < run->workshop->budget;
    for (uint64_t cost = 0; has_room && cost < LEAST_TASK_COST && next->draw < pass->draws.count;) {
        const DrawRecord *draw = &pass->draws.items[next->draw];
        uint32_t count = batch_size(draw, next->first);
        cost += draw_cost(draw, count);
        task->draw_count++;
        next->first += count;
        if (next->first < total_primitives(draw) && !draw_is_abandoned(draw))
            break;
        next->draw++;
        next->first = 0;
    }
    next->number += task->draw_count != 0;
    atomic_flag_clear_explicit(&run->is_taking, memory_order_release);
    return task->draw_count;
}

static void run_timed(GeometryWorker *worker, uint64_t first, uint32_t count, Stint *stint)
{
    uint64_t start = trace_now();
    geometry_run(worker, first, count);
    stint_charge(stint, worker->mark.draw, start, !first);
}

static void do_task(Run *run, GeometryWorker *worker, const Task *task, Stint *stint)
{
    size_t bin_bytes = worker->binner.entries.total;
    for (uint32_t i = 0; i < task->draw_count; i++) {
        uint64_t first = i ? 0 : task->first;
        worker->draw = &run->pass->draws.items[task->draw + i];
        worker->mark = (RunMark){BIN_MARK, task->number, task->draw + i};
        if (draw_is_abandoned(worker->draw))
            continue;
        if (stint)
            run_timed(worker, first, batch_size(worker->draw, first), stint);
        else
            geometry_run(worker, first, batch_size(worker->draw, first));
    }
    if (run->pass->takes_turns) {
        turns_wait(&run->turns, task->number);
        run->turns.task++;
    }
    if (worker->binner.entries.total != bin_bytes)
        run->bin_bytes += worker->binner.entries.total - bin_bytes;
}

/* A thread without memory takes no work, which fails the pass only if it is the calling thread. */
static void geometry_work(void *data, unsigned index)
{
    Run *run = data;
    const Pass *pass = run->pass;
    Worker *worker = workshop_worker(run->workshop, index);
    void *scratch = pool_scratch(pass->scratch_size);
    if (!worker || !scratch ||
        !binner_resize(&worker->geometry.binner, pass->columns, pass->rows, pass->layers)) {
        run->has_failed |= index == 0;
        return;
    }

    GeometryWorker *geometry = &worker->geometry;
    geometry->space = &run->workshop->space;
    geometry->next_row = geometry->end_of_rows = 0;
    geometry->scratch = scratch;
    geometry->turns = &run->turns;
    geometry->has_failed = false;
    run->binners[run->binner_count++] = &geometry->binner;
    Stint *stint = profile_begin_stint(&run->profile, "geometry");
    for (Task task; take_task(run, &task);)
        do_task(run, geometry, &task, stint);
    profile_end_stint(&run->profile, stint);
    if (geometry->has_failed || geometry->binner.has_failed)
        run->has_failed = true;
}

static void tile_work(void *data, unsigned index)
{
    Run *run = data;
    const Pass *pass = run->pass;
    Worker *worker = workshop_worker(run->workshop, index);
    void *scratch = pool_scratch(pass->scratch_size);
    uint32_t *planes = worker ? worker_planes(worker, tile_plane(&pass->format, TILE_TARGETS, 0, 0)) : NULL;
    if (!planes || !scratch)
        return;
    tile_memory_begin(&worker->tiles.memory, pass, run->notes, planes);
    tile_worker_begin(&worker->tiles, run->workshop->space.rows, scratch,
                      run->next.draw < pass->draws.count ? NULL : run->mirror);
    worker->tiles.stint = profile_begin_stint(&run->profile, "tiles");
    for (uint32_t tile; (tile = run->next_tile++) < pass_tiles(pass);)
        tile_worker_draw(&worker->tiles, tile, run->clears, run->binners, run->binner_count);
    profile_end_stint(&run->profile, worker->tiles.stint);
}

static void run_round(Run *run)
{
    const Pass *pass = run->pass;
    if (run->profile.stints)
        profile_write_stints(&run->profile);
    run->workshop->space.used = 0;
    run->bin_bytes = 0;
    run->binner_count = 0;
    run->next_tile = 0;
    if (pass->draws.count)
        pool_run(geometry_work, run, (unsigned)MIN(1 + pass->cost / BATCH_PRIMITIVES, MAX_THREADS));
    pool_run(tile_work, run, DIVIDE_UP(pass_tiles(pass), pass->draws.count || run->mirror ? 1 : 16));

    bool has_drawn = run->next_tile >= pass_tiles(pass);
    for (unsigned i = 0; i < run->binner_count; i++) {
        if (!has_drawn)
            memset(run->binners[i]->bins, 0, pass_tiles(pass) * sizeof(Bin));
        arena_reset(&run->binners[i]->entries);
    }
    run->has_failed |= !has_drawn;
    run->clears = false;
}

bool pass_run(const Pass *pass, Mirror *mirror)
{
    Run run = {pass, workshop_take(pass->batch_row_bytes), .is_taking = ATOMIC_FLAG_INIT,
               .clears = pass->clears.count};
    if (!run.workshop)
        return false;
    run.profile = (Profile){pass->labels.items, pass->labels.count, pass->draws.count, trace_clock()};
    if (mirror && tile_mirror_suits(mirror, pass))
        run.mirror = mirror;
    for (unsigned i = 0; i < TILE_TARGETS; i++)
        run.notes[i] = tile_notes_of(pass, i);
    do
        run_round(&run);
    while (run.next.draw < pass->draws.count && !run.has_failed);
    workshop_give_back(run.workshop);
    if (run.profile.start)
        profile_end(&run.profile, "pass", pass->name ? pass->name : "pass");

    if (run.mirror)
        mirror->is_filled = !run.has_failed;
    return !run.has_failed;
}
