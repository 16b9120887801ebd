/* What a pass holds while it is recorded. */
#include "render/pass.h"

#include <stdlib.h>

#include "render/tile_notes.h"

enum { MOST_DRAWS = 1 << 16, MOST_CLEARS = 64, MOST_RECORD_BYTES = 16 << 20, MOST_ORPHANED_BYTES = 32 << 20 };

static bool same_surface(const Surface *a, const Surface *b)
{
    if (!a->storage || !b->storage)
        return a->storage == b->storage;
    return a->storage == b->storage && a->format == b->format && a->level.offset == b->level.offset;
}

static const Surface *tile_target(const RenderTargets *targets, unsigned target)
{
    static const Surface none;
    if (target == TILE_STENCIL)
        return same_surface(&targets->depth, &targets->stencil) ? &none : &targets->stencil;
    return target == TILE_DEPTH ? &targets->depth : &targets->colour[target - TILE_COLOUR];
}

static bool has_stencil_with_depth(const RenderTargets *targets)
{
    return targets->stencil.storage && same_surface(&targets->depth, &targets->stencil);
}

bool pass_has_targets(const Pass *pass, const RenderTargets *targets)
{
    for (unsigned i = 0; i < TILE_TARGETS; i++)
        if (!same_surface(&pass->targets[i], tile_target(targets, i)))
            return false;
    return pass->width == targets->width && pass->height == targets->height &&
           pass->layers == targets->layers && pass->format.samples == targets->samples &&
           pass->format.stencil_with_depth == has_stencil_with_depth(targets);
}

void pass_set_targets(Pass *pass, const RenderTargets *targets)
{
    pass->format = (TileFormat){(uint8_t)targets->samples, has_stencil_with_depth(targets)};
    for (unsigned i = 0; i < TILE_TARGETS; i++) {
        pass->targets[i] = *tile_target(targets, i);
        pass->format.formats[i] = pass->targets[i].storage ? pass->targets[i].format : FORMAT_NONE;
    }
    pass->width = targets->width;
    pass->height = targets->height;
    pass->layers = targets->layers;
    pass->columns = DIVIDE_UP(targets->width, TILE_SIZE);
    pass->rows = DIVIDE_UP(targets->height, TILE_SIZE);
}

const Use *pass_find_use(const Pass *pass, const Storage *storage)
{
    return map_get(&pass->uses_by_storage, &storage, sizeof(void *));
}

bool pass_use(Pass *pass, Storage *storage, Access access)
{
    Use *use = map_get(&pass->uses_by_storage, &storage, sizeof(void *));
    if (!use) {
        use = ARENA_NEW(&pass->arena, Use);
        if (!use || !ARRAY_PUSH(NULL, pass->uses, use))
            return false;
        use->storage = storage_retain(storage);
        pass->unchecked_bytes += storage->size;
        if (!map_put(NULL, &pass->uses_by_storage, &use->storage, sizeof(void *), use))
            return false;
    }
    use->access |= access;
    return true;
}

bool pass_keep_kernel(Pass *pass, Code *code)
{
    if (!code || !ARRAY_PUSH(NULL, pass->kernels, code)) {
        code_release(code);
        return false;
    }
    pass->scratch_size = MAX(pass->scratch_size, code_scratch_size(code));
    return true;
}

/* The storage that only the pass keeps alive, such as the old contents of a buffer that is streamed. */
static size_t orphaned_bytes(const Pass *pass)
{
    size_t bytes = 0;
    ARRAY_EACH (use, pass->uses)
        if ((*use)->storage->references == 1)
            bytes += (*use)->storage->size;
    return bytes;
}

bool pass_is_full(Pass *pass)
{
    if (pass->draws.count >= MOST_DRAWS || pass->clears.count >= MOST_CLEARS ||
        pass->arena.total >= MOST_RECORD_BYTES)
        return true;
    if (pass->unchecked_bytes < MOST_ORPHANED_BYTES)
        return false;
    if (orphaned_bytes(pass) >= MOST_ORPHANED_BYTES)
        return true;
    pass->unchecked_bytes = 0;
    return false;
}

void pass_reset(Pass *pass)
{
    ARRAY_EACH (use, pass->uses) {
        if (((*use)->access & ACCESS_STORE) == ACCESS_STORE)
            tile_notes_disturb((*use)->storage);
        storage_release((*use)->storage);
    }
    ARRAY_EACH (code, pass->kernels)
        code_release(*code);
    map_clear(&pass->uses_by_storage);
    arena_reset(&pass->arena);
    pass->uses.count = pass->kernels.count = pass->draws.count = pass->clears.count = 0;
    pass->cost = pass->unchecked_bytes = pass->scratch_size = pass->batch_row_bytes = 0;
    pass->takes_turns = false;
    pass->name = NULL;
    pass->labels.count = 0;
}

void pass_free(Pass *pass)
{
    pass_reset(pass);
    arena_free(&pass->arena);
    map_free(&pass->uses_by_storage);
    free(pass->uses.items);
    free(pass->kernels.items);
    free(pass->draws.items);
    free(pass->clears.items);
    free(pass->labels.items);
}
