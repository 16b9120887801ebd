/* The process's worker threads, started on first need. */
#pragma once

#include "base/macros.h"

/* One thread's share of a job. It takes work from the job until none is left, so the job is complete
 * however few threads join. `worker` is below the job's width and differs between its threads. */
typedef void PoolWork(void *data, unsigned worker);

/* Runs `work` on the calling thread, as worker 0, and on up to `width - 1` others, and returns when all
 * have finished. The work runs in the default floating-point state, whatever the caller's. */
void pool_run(PoolWork *work, void *data, unsigned width);

/* The greatest useful width. */
unsigned pool_width(void);

/* The calling thread's heap memory for a kernel's spills and arrays: at least `size` bytes, aligned to
 * 64, and valid until the thread's next call. NULL when memory has run out. */
void *pool_scratch(size_t size);
