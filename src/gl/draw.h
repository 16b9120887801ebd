/* What the commands that draw have in common. */
#pragma once

#include "gl/api.h"
#include "render/render.h"

/* TOPOLOGY_COUNT for a mode that the context lacks; the second then records an error instead. */
Topology draw_topology(const Context *ctx, GLenum mode);
bool draw_find_topology(Context *ctx, GLenum mode, Topology *topology);

/* Fills in the draw's type of index, its restarts, and the storage of the element buffer if there is one.
 * False after recording an error. */
bool draw_find_indices(Context *ctx, GLenum type, Draw *draw);

/* Derives the state for draws from vertex arrays. False if nothing comes of them, with or without an error.
 */
bool draw_prepare(Context *ctx, Topology topology);
void draw_from_arrays(Context *ctx, const Draw *draw);

/* These need ctx->render to have been derived. The first gives false after recording an error. */
bool draw_check_topology(Context *ctx, Topology topology);
void draw_submit(Context *ctx, const Draw *draw);

/* Without the indices that lie past the end of their storage. */
static inline uint32_t draw_vertex_count(const Draw *draw)
{
    if (!draw->index_size)
        return draw->count;
    return (uint32_t)MIN(draw->count, (draw->indices->size - draw->index_offset) / draw->index_size);
}

/* Before `first_vertex` is added. */
static inline uint32_t draw_index(const Draw *draw, uint32_t position)
{
    if (!draw->index_size)
        return position;
    uint32_t index = 0;
    memcpy(&index, draw->indices->data + draw->index_offset + (size_t)position * draw->index_size,
           draw->index_size);
    return index;
}

typedef struct Elements {
    size_t first, last;
} Elements;

/* The vertices that a draw reads. False if there are none. */
bool draw_find_elements(Context *ctx, const Draw *draw, Elements *elements);
/* Copies what a draw reads of the arrays in client memory, and submits it. */
void draw_submit_client_arrays(Context *ctx, Draw draw);
