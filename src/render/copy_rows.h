/* Shares the rows of a copy among the threads. */
#pragma once

#include "kernel/cache.h"

typedef struct RowJob {
    const KernelKind *kind; /* NULL if the rows need no kernel */
    const void *key;
    size_t rows;
    size_t row_bytes; /* read and written, which says how many threads are worth waking */
    void (*copy_row)(const void *user, size_t row, const Code *code, void *scratch);
    const void *user;
} RowJob;

/* False when memory has run out. */
bool copy_rows(const RowJob *job);
