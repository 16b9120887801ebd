/* Draws from arrays in client memory, of which each copies only the elements that it reads.
 *
 * Arrays that are interleaved overlap, and are copied as one span. The draw is then moved down to begin at
 * element 0, unless its shader reads gl_VertexID or gl_BaseVertex; in that case room is left for the elements
 * before.
 */
#include "gl/draw.h"

#include "gl/context.h"
#include "kernel/vertex.h"

typedef struct Span {
    const uint8_t *start, *end;
    size_t offset; /* of its copy */
} Span;

typedef struct Copy {
    unsigned span_count;
    Span spans[ALL_ATTRIBUTES];
    struct {
        const uint8_t *start; /* the first element that is read */
        size_t lead;          /* the bytes from element 0, after the move, to that one */
        unsigned span;
    } arrays[ALL_ATTRIBUTES];
    size_t lead; /* the greatest */
} Copy;

ALWAYS_INLINE void bound_indices(Draw draw, unsigned index_size, uint32_t *lowest, uint32_t *highest)
{
    draw.index_size = index_size;
    uint32_t count = draw_vertex_count(&draw), low = UINT32_MAX, high = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = draw_index(&draw, i);
        if (!draw.restart || index != draw.restart_index) {
            low = MIN(low, index);
            high = MAX(high, index);
        }
    }
    *lowest = low;
    *highest = high;
}

bool draw_find_elements(Context *ctx, const Draw *draw, Elements *elements)
{
    uint32_t low = 0, high = draw->count - 1;
    REQUIRE_MEMORY_OR(false, !draw->indices || render_before_read(ctx->renderer, draw->indices));
    if (draw->index_size == 1)
        bound_indices(*draw, 1, &low, &high);
    else if (draw->index_size == 2)
        bound_indices(*draw, 2, &low, &high);
    else if (draw->index_size == 4)
        bound_indices(*draw, 4, &low, &high);
    int64_t first = (int64_t)low + draw->first_vertex, last = (int64_t)high + draw->first_vertex;
    *elements = (Elements){(size_t)MAX(first, 0), (size_t)last};
    return low <= high && last >= 0;
}

static unsigned add_span(Copy *copy, const uint8_t *start, const uint8_t *end)
{
    for (unsigned i = 0; i < copy->span_count; i++) {
        Span *span = &copy->spans[i];
        if (start <= span->end && span->start <= end) {
            *span = (Span){MIN(span->start, start), MAX(span->end, end)};
            return i;
        }
    }
    copy->spans[copy->span_count] = (Span){start, end};
    return copy->span_count++;
}

static void plan_array(Context *ctx, Copy *copy, unsigned index, Elements elements, size_t base)
{
    const VertexAttribute *array = &ctx->render.attributes[index];
    const uint8_t *memory = vertex_client_memory(ctx, index) + array->offset;
    size_t stride = array->stride;
    copy->arrays[index].start = memory + elements.first * stride;
    copy->arrays[index].lead = (elements.first - base) * stride;
    copy->arrays[index].span = add_span(copy, copy->arrays[index].start,
                                        memory + elements.last * stride + attribute_size(array->format));
    copy->lead = MAX(copy->lead, copy->arrays[index].lead);
}

static BufferRange upload_spans(Context *ctx, Copy *copy)
{
    size_t size = copy->lead;
    for (Span *span = copy->spans; span < copy->spans + copy->span_count; span++) {
        span->offset = ALIGN_UP(size, sizeof(GLdouble));
        size = span->offset + (size_t)(span->end - span->start);
    }
    BufferRange range = upload_reserve(ctx, size);
    for (const Span *span = copy->spans; range.storage && span < copy->spans + copy->span_count; span++)
        memcpy(upload_bytes(range) + span->offset, span->start, (size_t)(span->end - span->start));
    return range;
}

void draw_submit_client_arrays(Context *ctx, Draw draw)
{
    const Stage *stage = ctx->render.stages[STAGE_VERTEX];
    VertexAttribute *attributes = ctx->render.attributes;
    uint64_t from_client = ctx->vertices.from_client;
    Elements elements;
    if (!draw_find_elements(ctx, &draw, &elements) || !vertex_derive(ctx))
        return;
    size_t base =
        stage_reads(stage, SYSTEM_VERTEX_ID) || stage_reads(stage, SYSTEM_BASE_VERTEX) ? 0 : elements.first;

    Copy copy = {0};
    FOR_EACH_BIT (i, from_client) {
        if (attributes[i].divisor)
            plan_array(ctx, &copy, (unsigned)i,
                       (Elements){draw.base_instance,
                                  (size_t)draw.base_instance + (draw.instances - 1) / attributes[i].divisor},
                       0);
        else
            plan_array(ctx, &copy, (unsigned)i, elements, base);
    }
    BufferRange range = upload_spans(ctx, &copy);
    if (!range.storage)
        return;

    FOR_EACH_BIT (i, from_client) {
        const Span *span = &copy.spans[copy.arrays[i].span];
        attributes[i].storage = range.storage;
        attributes[i].offset =
            range.offset + span->offset + (size_t)(copy.arrays[i].start - span->start) - copy.arrays[i].lead;
    }
    FOR_EACH_BIT (i, stage->attributes & ~from_client)
        attributes[i].offset += attributes[i].divisor ? 0 : base * attributes[i].stride;
    draw.first_vertex = (int32_t)((uint32_t)draw.first_vertex - base);
    ctx->unsent |= PART_ATTRIBUTES;
    draw_submit(ctx, &draw);
    ctx->dirty |= PART_ATTRIBUTES;
}
