#include "render/workshop.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "base/pool.h"

enum {
    LEAST_BUDGET = 16 << 20,
    BUDGET_PER_THREAD = 1 << 20,
    /* The rows that a thread may take after the budget is spent: one batch, all of it clipped. */
    OVERRUN_PER_THREAD = 16 * BATCH_ROW_BYTES,
};

static _Atomic(Workshop *) spares[16];

static void *map_zeros(size_t size)
{
    void *memory =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

Workshop *workshop_take(void)
{
    for (unsigned i = 0; i < COUNT(spares); i++) {
        Workshop *spare = atomic_exchange(&spares[i], NULL);
        if (spare)
            return spare;
    }
    Workshop *workshop = calloc(1, sizeof *workshop);
    if (!workshop)
        return NULL;
    workshop->budget = MAX(LEAST_BUDGET, (size_t)pool_width() * BUDGET_PER_THREAD);
    workshop->space.size = workshop->budget + (size_t)pool_width() * OVERRUN_PER_THREAD;
    /* Spare lanes read a row's worth from wherever an earlier pass left them pointing. */
    workshop->space.rows = map_zeros(workshop->space.size + LARGEST_ROW);
    if (!workshop->space.rows) {
        free(workshop);
        return NULL;
    }
    return workshop;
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
    free(worker->geometry.stage_rows.items);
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
    munmap(workshop->space.rows, workshop->space.size + LARGEST_ROW);
    free(workshop);
}
