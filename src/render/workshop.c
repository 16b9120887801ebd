#include "render/workshop.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "base/pool.h"

enum { LEAST_BUDGET = 16 << 20, BUDGET_PER_THREAD = 1 << 20, USUAL_BATCH_ROW_BYTES = 16 * BATCH_ROW_BYTES };

static _Atomic(Workshop *) spares[16];

/* After the budget is spent, each thread still finishes its batch. */
static size_t space_for(const Workshop *workshop, size_t batch_row_bytes)
{
    size_t wanted = workshop->budget + pool_width() * MAX(batch_row_bytes, USUAL_BATCH_ROW_BYTES);
    return MIN(wanted, INT32_MAX);
}

/* Spare lanes read a row from wherever an earlier pass left them pointing, so the space never shrinks. */
static bool grow_space(RowSpace *space, size_t size)
{
    if (size <= space->size)
        return true;
    uint8_t *rows = mmap(NULL, size + LARGEST_ROW, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (rows == MAP_FAILED)
        return false;
    if (space->rows)
        munmap(space->rows, space->size + LARGEST_ROW);
    space->rows = rows;
    space->size = size;
    return true;
}

Workshop *workshop_take(size_t batch_row_bytes)
{
    Workshop *workshop = NULL;
    for (unsigned i = 0; !workshop && i < COUNT(spares); i++)
        workshop = atomic_exchange(&spares[i], NULL);
    if (!workshop && !(workshop = calloc(1, sizeof *workshop)))
        return NULL;
    workshop->budget = MAX(LEAST_BUDGET, (size_t)pool_width() * BUDGET_PER_THREAD);
    if (grow_space(&workshop->space, space_for(workshop, batch_row_bytes)))
        return workshop;
    workshop_give_back(workshop);
    return NULL;
}

Worker *workshop_worker(Workshop *workshop, unsigned index)
{
    if (!workshop->workers[index]) {
        /* A storage is zeroed and aligned, yet leaves its pages untouched. */
        Storage *memory = storage_create(sizeof(Worker));
        if (!memory)
            return NULL;
        workshop->workers[index] = (Worker *)memory->data;
        workshop->workers[index]->memory = memory;
    }
    return workshop->workers[index];
}

uint32_t *worker_planes(Worker *worker, size_t count)
{
    size_t size = count * PLANE_WORDS * sizeof(uint32_t);
    if (!worker->planes || worker->planes->size < size) {
        storage_release(worker->planes);
        worker->planes = storage_create(size);
    }
    return worker->planes ? (uint32_t *)worker->planes->data : NULL;
}

static void free_worker(Worker *worker)
{
    binner_free(&worker->geometry.binner);
    for (size_t i = 0; i < COUNT(worker->geometry.stage_rows); i++)
        free(worker->geometry.stage_rows[i].items);
    storage_release(worker->planes);
    storage_release(worker->memory);
}

void workshop_give_back(Workshop *workshop)
{
    for (unsigned i = 0; i < COUNT(spares); i++) {
        Workshop *none = NULL;
        if (atomic_compare_exchange_strong(&spares[i], &none, workshop))
            return;
    }
    for (unsigned i = 0; i < MAX_THREADS; i++)
        if (workshop->workers[i])
            free_worker(workshop->workers[i]);
    if (workshop->space.rows)
        munmap(workshop->space.rows, workshop->space.size + LARGEST_ROW);
    free(workshop);
}
