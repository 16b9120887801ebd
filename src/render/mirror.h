/* A window's frame, which a pass fills from its tiles while they are in the cache. */
#pragma once

#include "render/storage.h"

/* Pixels of the bytes blue, green, red and alpha. Each is the mean of its samples' bytes. */
typedef struct Mirror {
    const Storage *source; /* an image of the same size, with one level of one slice */
    uint8_t *bottom_row;
    ptrdiff_t row_stride;
    bool is_filled;
} Mirror;

/* Fills a mirror from its source, on which no work is waiting, unless that has another format. */
void mirror_fill(Mirror *mirror, const Surface *source);
