/* Memory for the vertices that a draw copies from the client. Blocks are used again once the renderer has let
 * them go, so a frame touches no new pages. */
#pragma once

#include "base/array.h"
#include "gl/api.h"
#include "render/render.h"

typedef struct Uploads {
    ARRAY(Storage *) blocks;
    Storage *filling; /* one of the blocks, or NULL */
    size_t used;
} Uploads;

/* The bytes stay reserved until the next call, and then while recorded work reads them. The storage is NULL
 * after recording an error. */
BufferRange upload_reserve(Context *ctx, size_t size);
void upload_free(Uploads *uploads);

static inline uint8_t *upload_bytes(BufferRange range)
{
    return range.storage->data + range.offset;
}
