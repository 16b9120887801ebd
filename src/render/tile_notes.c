#include "render/tile_notes.h"

#include <stdlib.h>

typedef struct NotedArea {
    size_t offset;
    uint32_t width, height, layers, samples;
} NotedArea;

typedef struct TileNotes {
    NotedArea area;
    PixelBits tiles[];
} TileNotes;

/* Another context may be drawing to another layer, so the notes are set once and never replaced. */
static TileNotes *add_notes(Storage *storage, NotedArea area, size_t count)
{
    TileNotes *notes = malloc(sizeof *notes + count * sizeof(PixelBits)), *others = NULL;
    if (!notes)
        return NULL;
    notes->area = area;
    for (size_t i = 0; i < count; i++)
        notes->tiles[i] = (PixelBits){.mask = words_repeat(UINT32_MAX)};
    if (atomic_compare_exchange_strong(&storage->notes, &others, notes))
        return notes;
    free(notes);
    return others;
}

PixelBits *tile_notes_of(const Pass *pass, unsigned target)
{
    Storage *storage = pass->targets[target].storage;
    if (!storage)
        return NULL;
    NotedArea area = {pass->targets[target].level.offset, pass->width, pass->height, pass->layers,
                      pass->format.samples};
    TileNotes *notes = storage->notes ? storage->notes : add_notes(storage, area, pass_tiles(pass));
    if (!notes || memcmp(&notes->area, &area, sizeof area) != 0) {
        tile_notes_disturb(storage);
        return NULL;
    }
    if (atomic_exchange(&storage->is_disturbed, false))
        memset(notes->tiles, 0, pass_tiles(pass) * sizeof(PixelBits));
    return notes->tiles;
}
