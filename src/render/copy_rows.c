#include "render/copy_rows.h"

#include <stdatomic.h>

#include "base/pool.h"

enum { BATCH_BYTES = 128 << 10, BYTES_FOR_A_THREAD = 512 << 10 };

typedef struct Progress {
    const RowJob *job;
    const Code *code;
    size_t batch_rows;
    atomic_size_t next_row;
} Progress;

static void take_rows(void *data, unsigned worker)
{
    (void)worker;
    Progress *progress = data;
    const RowJob *job = progress->job;
    void *scratch = progress->code ? pool_scratch(code_scratch_size(progress->code)) : NULL;
    if (progress->code && !scratch)
        return;
    for (size_t first; (first = atomic_fetch_add(&progress->next_row, progress->batch_rows)) < job->rows;)
        for (size_t row = first; row < MIN(first + progress->batch_rows, job->rows); row++)
            job->copy_row(job->user, row, progress->code, scratch);
}

bool copy_rows(const RowJob *job)
{
    if (!job->rows || !job->row_bytes)
        return true;
    Code *code = job->kind ? kernel_get(job->kind, job->key, NULL) : NULL;
    if (job->kind && !code)
        return false;
    Progress progress = {job, code, DIVIDE_UP(BATCH_BYTES, job->row_bytes)};
    size_t threads = job->rows * job->row_bytes / BYTES_FOR_A_THREAD;
    pool_run(take_rows, &progress, (unsigned)CLAMP(threads, 1, pool_width()));
    code_release(code);
    return progress.next_row >= job->rows;
}
