/* The memory that a pass needs only while it runs. It is kept for the next pass of any context, and most of
 * it is never touched by small ones. */
#pragma once

#include "render/geometry.h"
#include "render/tile_worker.h"

typedef struct Worker {
    GeometryWorker geometry;
    TileWorker tiles;
    Storage *planes;
    Storage *memory; /* that holds the worker itself */
} Worker;

typedef struct Workshop {
    RowSpace space;
    size_t budget; /* for rows and bins; geometry pauses there while the tiles drain */
    Worker *workers[MAX_THREADS];
} Workshop;

/* Each returns NULL when memory has run out. */
Workshop *workshop_take(size_t batch_row_bytes);
Worker *workshop_worker(Workshop *workshop, unsigned index);
uint32_t *worker_planes(Worker *worker, size_t count);

void workshop_give_back(Workshop *workshop);
