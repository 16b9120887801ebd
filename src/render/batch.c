#include "render/batch.h"

#include "base/words.h"

static inline uint32_t read_index(const uint8_t *indices, unsigned size, size_t position)
{
    if (size == 1)
        return indices[position];
    uint32_t index = 0;
    if (size == 2)
        memcpy(&index, indices + 2 * position, 2);
    else
        memcpy(&index, indices + 4 * position, 4);
    return index;
}

/* Writes `count` words that go up by `step`, and up to three more. */
static void write_sequence(uint32_t *words, uint32_t first, uint32_t step, uint32_t count)
{
    Words next = first + step * (Words){0, 1, 2, 3};
    for (uint32_t i = 0; i < count; i += 4, next += 4 * step)
        words_store(words + i, next);
}

/* Between the first and the last, each primitive's words differ from those of the one this far before it
 * by the same amounts, in every topology. */
enum { PERIOD = 4, PRIMING = 1 + 2 * PERIOD };

/* Given the words of the first PRIMING primitives, writes those of the rest, and up to three more words. */
static void extrapolate(uint32_t *words, size_t words_each, size_t count)
{
    size_t period = PERIOD * words_each;
    for (size_t phase = words_each; phase < words_each + period; phase += 4) {
        Words value = words_load(words + phase + period), step = value - words_load(words + phase);
        for (size_t i = phase + 2 * period; i < count * words_each; i += period)
            words_store(words + i, value += step);
    }
}

static void assemble(const DrawRecord *draw, uint32_t first, uint32_t count, uint32_t *corners)
{
    const Pipeline *pipeline = draw->pipeline;
    topology_assemble(draw->topology, pipeline->first_provokes, draw->vertices, first, MIN(count, PRIMING),
                      corners);
    if (count <= PRIMING)
        return;
    extrapolate(corners, pipeline->corners, count);
    topology_assemble(draw->topology, pipeline->first_provokes, draw->vertices, first + count - 1, 1,
                      corners + (size_t)(count - 1) * pipeline->corners);
}

static void widen_indices(uint32_t *words, const uint8_t *indices, unsigned size, uint32_t count)
{
    typedef uint16_t Halves __attribute__((vector_size(8)));
    if (size == 4) {
        memcpy(words, indices, 4 * (size_t)count);
    } else if (size == 2) {
        for (size_t i = 0; i < count; i += 4) { /* storage is padded */
            Halves halves;
            memcpy(&halves, indices + 2 * i, sizeof halves);
            words_store(words + i, __builtin_convertvector(halves, Words));
        }
    } else {
        for (uint32_t i = 0; i < count; i++)
            words[i] = indices[i];
    }
}

/* Writes the index of each corner of some primitives of one instance. */
static void read_corners(const DrawRecord *draw, uint32_t first, uint32_t count, uint32_t *corners)
{
    uint32_t size = draw->pipeline->corners;
    if (topology_as_list(draw->topology) != draw->topology) {
        assemble(draw, first, count, corners);
        for (uint32_t i = 0; draw->indices && i < count * size; i++)
            corners[i] = read_index(draw->indices, draw->index_size, corners[i]);
    } else if (draw->indices) {
        widen_indices(corners, draw->indices + (size_t)first * size * draw->index_size, draw->index_size,
                      count * size);
    } else {
        write_sequence(corners, first * size, 1, count * size);
    }
}

static void write_tags(const DrawRecord *draw, uint32_t first, uint32_t count, uint32_t *tags)
{
    if (draw->tags) {
        memcpy(tags, draw->tags + first, count * sizeof *tags);
    } else if (topology_has_tags(draw->topology)) {
        for (uint32_t i = 0; i < MIN(count, PRIMING); i++)
            tags[i] = topology_tag(draw->topology, first + i, draw->primitives);
        if (count > PRIMING)
            extrapolate(tags, 1, count);
        tags[count - 1] = topology_tag(draw->topology, first + count - 1, draw->primitives);
    } else {
        write_sequence(tags, first & TAG_ID, 1, count);
    }
}

typedef struct IndexRange {
    uint32_t low, high;
} IndexRange;

/* Overwrites the three words after the corners. */
static IndexRange find_range(uint32_t *corners, uint32_t count)
{
    typedef int32_t Ints __attribute__((vector_size(16)));
    words_store(corners + count, words_repeat(corners[0]));
    /* Distances from the first index are signed, which is what every CPU can compare. */
    Ints low = {0}, high = {0};
    for (uint32_t i = 0; i < count; i += 4) {
        Ints distance = (Ints)(words_load(corners + i) - corners[0]);
        low ^= (low ^ distance) & (distance < low);
        high ^= (high ^ distance) & (distance > high);
    }
    return (IndexRange){corners[0] + (uint32_t)MIN(MIN(low[0], low[1]), MIN(low[2], low[3])),
                        corners[0] + (uint32_t)MAX(MAX(high[0], high[1]), MAX(high[2], high[3]))};
}

static void take_range(Batch *batch, const DrawRecord *draw, IndexRange range, uint32_t *corners,
                       uint32_t count)
{
    uint32_t vertices = range.high - range.low + 1;
    write_sequence(batch->vertex_ids + batch->vertex_count, range.low + draw->first_vertex, 1, vertices);
    Words shift = words_repeat(batch->vertex_count - range.low);
    for (uint32_t i = 0; i < count; i += 4)
        words_store(corners + i, words_load(corners + i) + shift);
    batch->vertex_count += vertices;
}

/* A vertex is listed again only if another with the same low bits came between. */
static void take_distinct(Batch *batch, const DrawRecord *draw, uint32_t *corners, uint32_t count)
{
    if (++batch->search == 0) {
        memset(batch->seen, 0, sizeof batch->seen);
        batch->search = 1;
    }
    uint64_t search = (uint64_t)batch->search << 16, listed = batch->vertex_count;
    uint32_t first_vertex = draw->first_vertex;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = corners[i];
        uint64_t *seen = &batch->seen[index % SEEN_VERTICES];
        uint64_t name = (uint64_t)index << 32 | search, known = *seen ^ name;
        uint64_t is_new = known > UINT16_MAX, place = known ^ ((known ^ listed) & -is_new);
        batch->vertex_ids[listed] = index + first_vertex;
        listed += is_new;
        *seen = name | place;
        corners[i] = (uint32_t)place;
    }
    batch->vertex_count = (uint32_t)listed;
}

static void add_instance(Batch *batch, const DrawRecord *draw, uint32_t instance, uint32_t first,
                         uint32_t count)
{
    uint32_t size = draw->pipeline->corners, corner_count = count * size, listed = batch->vertex_count;
    uint32_t *corners = batch->corners + (size_t)batch->primitive_count * size;
    read_corners(draw, first, count, corners);

    /* Shading a few vertices for nothing is cheaper than looking for those that repeat. */
    IndexRange range = find_range(corners, corner_count);
    uint32_t worth_taking = draw->indices && corner_count > 64 ? corner_count * 2 / 3 : corner_count;
    if (range.high - range.low < worth_taking && !draw->pipeline->stages[STAGE_VERTEX].writes_memory)
        take_range(batch, draw, range, corners, corner_count);
    else
        take_distinct(batch, draw, corners, corner_count);

    write_sequence(batch->instance_ids + listed, instance, 0, batch->vertex_count - listed);
    write_tags(draw, first, count, batch->tags + batch->primitive_count);
    batch->primitive_count += count;
}

/* Spare lanes repeat real work, so that a shader never runs on values that it was not given. */
static void pad(Batch *batch, uint32_t corners_each)
{
    uint32_t vertices = batch->vertex_count, primitives = batch->primitive_count;
    write_sequence(batch->vertex_ids + vertices, batch->vertex_ids[0], 0, IR_LANES);
    write_sequence(batch->instance_ids + vertices, batch->instance_ids[0], 0, IR_LANES);
    write_sequence(batch->tags + primitives, batch->tags[0], 0, IR_LANES);
    for (uint32_t i = primitives; i % IR_LANES; i++)
        for (uint32_t k = 0; k < corners_each; k++)
            batch->corners[i * corners_each + k] = batch->corners[k];
}

void batch_fill(Batch *batch, const DrawRecord *draw, uint64_t first, uint32_t count)
{
    batch->vertex_count = batch->primitive_count = 0;
    uint32_t instance = (uint32_t)(first / draw->primitives),
             primitive = (uint32_t)(first % draw->primitives);
    for (; batch->primitive_count < count; instance++, primitive = 0)
        add_instance(batch, draw, instance, primitive,
                     MIN(count - batch->primitive_count, draw->primitives - primitive));
    pad(batch, draw->pipeline->corners);
}

/* Lists the corners and tags of every primitive where they are not NULL, and returns the primitives' count.
 */
static size_t list_primitives(const DrawRecord *draw, uint32_t restart_index, uint32_t *corners,
                              uint32_t *tags, bool *restarts)
{
    size_t count = 0;
    for (size_t start = 0, end = 0; start < draw->vertices; start = ++end) {
        while (end < draw->vertices && read_index(draw->indices, draw->index_size, end) != restart_index)
            end++;
        *restarts |= end < draw->vertices;
        DrawRecord part = *draw;
        part.indices += start * draw->index_size;
        part.vertices = (uint32_t)(end - start);
        part.primitives = batch_count_primitives(draw, part.vertices);
        if (corners)
            read_corners(&part, 0, part.primitives, corners + count * draw->pipeline->corners);
        uint32_t first_id = tags && count ? (tags[count - 1] & TAG_ID) + 1 : 0;
        for (uint32_t i = 0; tags && i < part.primitives; i++)
            tags[count + i] = topology_tag(draw->topology, i, part.primitives) + first_id;
        count += part.primitives;
    }
    return count;
}

bool batch_remove_restarts(Arena *arena, DrawRecord *draw, uint32_t restart_index)
{
    bool restarts = false, has_tags = topology_has_tags(draw->topology);
    size_t primitives = list_primitives(draw, restart_index, NULL, NULL, &restarts);
    if (!restarts)
        return true;
    size_t count = primitives * draw->pipeline->corners;
    size_t words = count + sizeof(Words) / 4 + (has_tags ? primitives : 0);
    uint32_t *corners = count <= UINT32_MAX ? arena_reserve(arena, 4 * words) : NULL;
    if (!corners)
        return false;
    uint32_t *tags = has_tags ? corners + words - primitives : NULL;
    list_primitives(draw, restart_index, corners, tags, &restarts);
    draw->indices = (const uint8_t *)corners;
    draw->tags = tags;
    draw->index_size = 4;
    draw->vertices = (uint32_t)count;
    draw->topology = (uint8_t)topology_as_list(draw->topology);
    return true;
}
