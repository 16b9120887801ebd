#include "gl/upload.h"

#include <stdlib.h>

#include "gl/context.h"

enum { BLOCK_SIZE = 1 << 20, UPLOAD_ALIGNMENT = 16 };

/* Frees the idle blocks that it finds to be the wrong size, so that one huge draw leaves nothing behind. */
static Storage *find_block(Uploads *uploads, size_t size)
{
    for (uint32_t i = uploads->blocks.count; i-- > 0;) {
        Storage *block = uploads->blocks.items[i];
        if (block->references > 1)
            continue;
        if (block->size >= size && block->size / 32 <= size)
            return block;
        storage_release(block);
        uploads->blocks.items[i] = uploads->blocks.items[--uploads->blocks.count];
    }
    Storage *block = storage_create(size);
    if (block && ARRAY_PUSH(NULL, uploads->blocks, block))
        return block;
    storage_release(block);
    return NULL;
}

BufferRange upload_reserve(Context *ctx, size_t size)
{
    Uploads *uploads = &ctx->uploads;
    if (!uploads->filling || size > uploads->filling->size - uploads->used) {
        if (uploads->filling && uploads->filling->references > 1)
            context_retire(ctx, uploads->filling->size);
        uploads->filling = find_block(uploads, ALIGN_UP(MAX(size, 1), BLOCK_SIZE));
        uploads->used = 0;
        REQUIRE_MEMORY_OR((BufferRange){0}, uploads->filling);
    }
    BufferRange range = {uploads->filling, uploads->used, size};
    uploads->used += ALIGN_UP(size, UPLOAD_ALIGNMENT);
    return range;
}

void upload_free(Uploads *uploads)
{
    ARRAY_EACH (block, uploads->blocks)
        storage_release(*block);
    free(uploads->blocks.items);
}
