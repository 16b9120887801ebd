#include "render/bin.h"

#include <stdlib.h>

#include "kernel/tile.h"

bool binner_resize(Binner *binner, uint32_t columns, uint32_t rows, uint32_t layers)
{
    uint32_t count = columns * rows * layers;
    if (count > binner->capacity) {
        free(binner->bins);
        binner->bins = calloc(count, sizeof(Bin));
        binner->capacity = binner->bins ? count : 0;
    }
    binner->columns = columns;
    binner->rows = rows;
    binner->layers = layers;
    binner->mark.kind = 0;
    binner->has_failed = false;
    return binner->bins;
}

void binner_free(Binner *binner)
{
    free(binner->bins);
    arena_free(&binner->entries);
}

void binner_set_run(Binner *binner, RunMark mark)
{
    binner->run += memcmp(&mark, &binner->mark, sizeof mark) != 0;
    binner->mark = mark;
}

static bool add_chunk(Binner *binner, Bin *bin)
{
    size_t count = bin->first ? CHUNK_ENTRIES : FIRST_CHUNK_ENTRIES;
    BinEntry *chunk = arena_reserve(&binner->entries, count * sizeof *chunk);
    if (!chunk) {
        binner->has_failed = true;
        return false;
    }
    if (bin->first)
        *bin->next = (BinEntry){.link = {BIN_LINK, chunk}};
    else
        bin->first = chunk;
    bin->next = chunk;
    bin->end = chunk + count - 1;
    return true;
}

static inline void add(Binner *binner, Bin *bin, const Primitive *primitive)
{
    if (bin->end - bin->next < 2 && !add_chunk(binner, bin))
        return;
    /* The mark is overwritten unless it is needed, which costs less than a branch. */
    BinEntry *entry = bin->next;
    entry->mark = binner->mark;
    entry += bin->run != binner->run;
    entry->primitive = *primitive;
    bin->next = entry + 1;
    __builtin_prefetch(entry + ENTRIES_PER_LINE + 1, 1);
    bin->run = binner->run;
}

/* A side of a primitive, which is positive at the index of a tile that the primitive may reach. */
typedef struct Side {
    int64_t per_column, per_row, constant;
} Side;

/* The left of the line from one row to another, taken `margin` subpixels further out along each axis. */
static Side side_between(const VertexRow *from, const VertexRow *to, int64_t sign, int64_t margin)
{
    enum { TILE = TILE_SIZE * SUBPIXELS };
    int64_t a = sign * ((int64_t)from->y - to->y), b = sign * ((int64_t)to->x - from->x);
    int64_t best_x = a > 0 ? TILE + margin : -margin, best_y = b > 0 ? TILE + margin : -margin;
    return (Side){a * TILE, b * TILE, a * (best_x - from->x) + b * (best_y - from->y)};
}

static unsigned find_sides(const Binner *binner, const BinSource *source, const Primitive *primitive,
                           Side sides[3])
{
    const VertexRow *corners[3];
    for (unsigned i = 0; i < 3; i++)
        corners[i] = (const VertexRow *)(source->rows + primitive->corners[i]);
    if (binner->mark.class == CLASS_POINT)
        return 0;
    if (binner->mark.class == CLASS_LINE) {
        int64_t margin = ((int64_t)source->line_width / 2 + 2) * SUBPIXELS;
        sides[0] = side_between(corners[0], corners[1], 1, margin);
        sides[1] = side_between(corners[0], corners[1], -1, margin);
        return 2;
    }
    int64_t sign = rows_area(corners[0], corners[1], corners[2]) < 0 ? -1 : 1;
    for (unsigned i = 0; i < 3; i++)
        sides[i] = side_between(corners[i], corners[(i + 1) % 3], sign, SUBPIXELS);
    return 3;
}

static void add_to_many(Binner *binner, const BinSource *source, Bin *layer, const Primitive *primitive,
                        TileRange tiles)
{
    Side sides[3];
    bool may_miss_some = tiles.x1 > tiles.x0 && tiles.y1 > tiles.y0;
    unsigned side_count = may_miss_some ? find_sides(binner, source, primitive, sides) : 0;
    for (unsigned y = tiles.y0; y <= tiles.y1; y++) {
        for (unsigned x = tiles.x0; x <= tiles.x1; x++) {
            int64_t signs = 0;
            for (unsigned i = 0; i < side_count; i++)
                signs |= sides[i].per_column * x + sides[i].per_row * y + sides[i].constant;
            if (signs >= 0)
                add(binner, &layer[y * binner->columns + x], primitive);
        }
    }
}

/* A layer that does not exist is drawn as the first. */
static Bin *layer_bins(const Binner *binner, const BinSource *source, const Primitive *primitive)
{
    if (!source->layer_word)
        return binner->bins;
    uint32_t layer = ((const uint32_t *)(source->rows + primitive->corners[2]))[source->layer_word];
    return binner->bins + (layer < binner->layers ? (size_t)layer * binner->columns * binner->rows : 0);
}

void binner_add(Binner *binner, const BinSource *source, const CullGroup *group, uint32_t lanes)
{
    FOR_EACH_BIT (lane, lanes) {
        const Primitive *primitive = &group->primitives[lane];
        Bin *layer = layer_bins(binner, source, primitive);
        TileRange tiles = group->tiles[lane];
        if (tiles.x0 == tiles.x1 && tiles.y0 == tiles.y1)
            add(binner, &layer[tiles.y0 * binner->columns + tiles.x0], primitive);
        else
            add_to_many(binner, source, layer, primitive, tiles);
    }
}
