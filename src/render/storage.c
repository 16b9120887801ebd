#include "render/storage.h"

#include <stdlib.h>

enum { ALIGNMENT = 64, OVERHEAD = sizeof(Storage) + ALIGNMENT + 2 * (size_t)STORAGE_PADDING };

Storage *storage_create(size_t size)
{
    /* calloc, unlike the aligned allocators, leaves large blocks untouched until they are used. */
    Storage *storage = size < PTRDIFF_MAX - OVERHEAD ? calloc(1, OVERHEAD + size) : NULL;
    if (!storage)
        return NULL;
    uint8_t *data = (uint8_t *)(storage + 1) + STORAGE_PADDING;
    *storage = (Storage){.references = 1, .size = size, .data = data + -(uintptr_t)data % ALIGNMENT};

    return storage;
}

Storage *storage_retain(Storage *storage)
{
    if (storage)
        reference_add(&storage->references);
    return storage;
}

void storage_release(Storage *storage)
{
    if (storage && reference_drop(&storage->references)) {
        free(storage->notes);
        free(storage);
    }
}
