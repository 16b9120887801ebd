/* The drawing commands. */
#include "gl/draw.h"

#include "gl/context.h"
#include "gl/legacy/arrays.h"
#include "gl/legacy/render_mode.h"
#include "render/tessellator.h"

/* Points, lines and triangles have the same values in both, which feedback.c relies on. */
static const GLenum modes[TOPOLOGY_COUNT] = {
    [TOPOLOGY_POINTS] = GL_POINTS,
    [TOPOLOGY_LINES] = GL_LINES,
    [TOPOLOGY_LINE_LOOP] = GL_LINE_LOOP,
    [TOPOLOGY_LINE_STRIP] = GL_LINE_STRIP,
    [TOPOLOGY_TRIANGLES] = GL_TRIANGLES,
    [TOPOLOGY_TRIANGLE_STRIP] = GL_TRIANGLE_STRIP,
    [TOPOLOGY_TRIANGLE_FAN] = GL_TRIANGLE_FAN,
    [TOPOLOGY_LINES_ADJACENCY] = GL_LINES_ADJACENCY,
    [TOPOLOGY_LINE_STRIP_ADJACENCY] = GL_LINE_STRIP_ADJACENCY,
    [TOPOLOGY_TRIANGLES_ADJACENCY] = GL_TRIANGLES_ADJACENCY,
    [TOPOLOGY_TRIANGLE_STRIP_ADJACENCY] = GL_TRIANGLE_STRIP_ADJACENCY,
    [TOPOLOGY_QUADS] = GL_QUADS,
    [TOPOLOGY_QUAD_STRIP] = GL_QUAD_STRIP,
    [TOPOLOGY_POLYGON] = GL_POLYGON,
    [TOPOLOGY_PATCHES] = GL_PATCHES,
};

/* The primitives that a geometry shader receives from a topology, and those that are drawn or recorded. */
static const struct {
    Topology assembled, drawn;
} primitives[TOPOLOGY_COUNT] = {
    [TOPOLOGY_POINTS] = {TOPOLOGY_POINTS, TOPOLOGY_POINTS},
    [TOPOLOGY_LINES] = {TOPOLOGY_LINES, TOPOLOGY_LINES},
    [TOPOLOGY_LINE_LOOP] = {TOPOLOGY_LINES, TOPOLOGY_LINES},
    [TOPOLOGY_LINE_STRIP] = {TOPOLOGY_LINES, TOPOLOGY_LINES},
    [TOPOLOGY_TRIANGLES] = {TOPOLOGY_TRIANGLES, TOPOLOGY_TRIANGLES},
    [TOPOLOGY_TRIANGLE_STRIP] = {TOPOLOGY_TRIANGLES, TOPOLOGY_TRIANGLES},
    [TOPOLOGY_TRIANGLE_FAN] = {TOPOLOGY_TRIANGLES, TOPOLOGY_TRIANGLES},
    [TOPOLOGY_LINES_ADJACENCY] = {TOPOLOGY_LINES_ADJACENCY, TOPOLOGY_LINES},
    [TOPOLOGY_LINE_STRIP_ADJACENCY] = {TOPOLOGY_LINES_ADJACENCY, TOPOLOGY_LINES},
    [TOPOLOGY_TRIANGLES_ADJACENCY] = {TOPOLOGY_TRIANGLES_ADJACENCY, TOPOLOGY_TRIANGLES},
    [TOPOLOGY_TRIANGLE_STRIP_ADJACENCY] = {TOPOLOGY_TRIANGLES_ADJACENCY, TOPOLOGY_TRIANGLES},
    [TOPOLOGY_QUADS] = {TOPOLOGY_POLYGON, TOPOLOGY_TRIANGLES},
    [TOPOLOGY_QUAD_STRIP] = {TOPOLOGY_POLYGON, TOPOLOGY_TRIANGLES},
    [TOPOLOGY_POLYGON] = {TOPOLOGY_POLYGON, TOPOLOGY_TRIANGLES},
    [TOPOLOGY_PATCHES] = {TOPOLOGY_PATCHES, TOPOLOGY_PATCHES},
};

static const char *const primitive_names[TOPOLOGY_COUNT] = {
    [TOPOLOGY_POINTS] = "points",
    [TOPOLOGY_LINES] = "lines",
    [TOPOLOGY_TRIANGLES] = "triangles",
    [TOPOLOGY_LINES_ADJACENCY] = "lines with adjacency",
    [TOPOLOGY_TRIANGLES_ADJACENCY] = "triangles with adjacency",
    [TOPOLOGY_POLYGON] = "polygons",
    [TOPOLOGY_PATCHES] = "patches",
};

/* By the logarithm of their size. */
static const GLenum index_types[] = {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT};

/* What one command asks for: `draws` ranges of vertices, or of indices. */
typedef struct DrawCommand {
    GLenum mode;
    GLsizei draws, instances;
    const GLsizei *counts;
    const GLint *firsts; /* or base vertices, which may be NULL */
    bool indexed;
    GLenum index_type;
    const void *const *indices; /* offsets into the element buffer */
    GLuint base_instance;
} DrawCommand;

Topology draw_topology(const Context *ctx, GLenum mode)
{
    int topology = ENUM_INDEX(modes, mode);
    bool is_old = topology >= TOPOLOGY_QUADS && topology <= TOPOLOGY_POLYGON;
    return topology < 0 || (is_old && !ctx->compatibility) ? TOPOLOGY_COUNT : (Topology)topology;
}

bool draw_find_topology(Context *ctx, GLenum mode, Topology *topology)
{
    *topology = draw_topology(ctx, mode);
    REQUIRE_OR(false, *topology != TOPOLOGY_COUNT, GL_INVALID_ENUM,
               "mode %#x is not a primitive type of this context", mode);
    return true;
}

bool draw_check_topology(Context *ctx, Topology topology)
{
    const Stage *evaluation = ctx->render.stages[STAGE_EVALUATION];
    bool tessellates = evaluation || ctx->render.stages[STAGE_CONTROL];
    REQUIRE_OR(false, evaluation || topology != TOPOLOGY_PATCHES, GL_INVALID_OPERATION,
               "mode is GL_PATCHES, but there is no tessellation evaluation shader");
    REQUIRE_OR(false, !tessellates || topology == TOPOLOGY_PATCHES, GL_INVALID_OPERATION,
               "mode must be GL_PATCHES when there is a tessellation shader");
    if (evaluation)
        topology = tessellation_topology(&evaluation->layout.tessellation);
    const Stage *geometry = ctx->render.stages[STAGE_GEOMETRY];
    if (geometry) {
        Topology assembled = primitives[topology].assembled, taken = geometry->layout.input_topology;
        REQUIRE_OR(false, assembled == taken, GL_INVALID_OPERATION,
                   "the geometry shader is given %s, but takes %s", primitive_names[assembled],
                   primitive_names[taken]);
        topology = geometry->layout.output_topology;
    }
    /* OpenGL ES records no primitives with adjacency. */
    Topology drawn = ctx->es ? primitives[topology].assembled : primitives[topology].drawn;
    REQUIRE_OR(false, !context_feedback_is_running(ctx) || drawn == ctx->feedback->primitive,
               GL_INVALID_OPERATION, "the draw gives %s, but transform feedback records %s",
               primitive_names[drawn], primitive_names[ctx->feedback->primitive]);
    return true;
}

static bool check_ranges(Context *ctx, const DrawCommand *command)
{
    REQUIRE_OR(false, command->draws >= 0, GL_INVALID_VALUE, "drawcount %d is negative", command->draws);
    REQUIRE_OR(false, command->instances >= 0, GL_INVALID_VALUE, "instancecount %d is negative",
               command->instances);
    for (GLsizei i = 0; i < command->draws; i++) {
        REQUIRE_OR(false, command->counts[i] >= 0, GL_INVALID_VALUE, "count %d is negative",
                   command->counts[i]);
        REQUIRE_OR(false, command->indexed || command->firsts[i] >= 0, GL_INVALID_VALUE,
                   "first %d is negative", command->firsts[i]);
    }
    return true;
}

bool draw_find_indices(Context *ctx, GLenum type, Draw *draw)
{
    const VertexState *vertices = &ctx->vertices;
    const Buffer *elements = vertices->bound->elements;
    int shift = ENUM_INDEX(index_types, type);
    REQUIRE_OR(false, shift >= 0, GL_INVALID_ENUM, "type %s is not a type of index", enum_name(type));
    REQUIRE_OR(false, !elements || !buffer_is_busy(elements), GL_INVALID_OPERATION,
               "the element buffer is mapped");
    draw->index_size = 1U << shift;
    draw->indices = elements ? elements->storage : NULL;
    draw->restart = (vertices->restart || vertices->fixed_restart) && draw->topology != TOPOLOGY_PATCHES;
    draw->restart_index =
        vertices->fixed_restart ? UINT32_MAX >> (32 - 8 * draw->index_size) : vertices->restart_index;
    return true;
}

static inline void record(Context *ctx, const Draw *draw)
{
    REQUIRE_MEMORY(render_draw(ctx->renderer, &ctx->render, ctx->unsent, draw));
    ctx->unsent = 0;
}

void draw_submit(Context *ctx, const Draw *draw)
{
    if (ctx->legacy && render_mode_diverts(ctx))
        render_mode_draw(ctx, draw);
    else if (ctx->watcher)
        watch_draw(ctx, draw, record);
    else
        record(ctx, draw);
}

static inline void submit_arrays(Context *ctx, const Draw *draw)
{
    bool has_indices = draw->indices && draw->index_offset < draw->indices->size;
    if (!draw->count || !draw->instances || (draw->index_size && !has_indices))
        return;
    if (ctx->lists.is_recording)
        arrays_unroll(ctx, modes[draw->topology], draw);
    else if (ctx->vertices.from_client)
        draw_submit_client_arrays(ctx, *draw);
    else
        draw_submit(ctx, draw);
}

void draw_from_arrays(Context *ctx, const Draw *draw)
{
    if (ctx->watcher)
        watch_array_draw(ctx, draw, submit_arrays);
    else
        submit_arrays(ctx, draw);
}

/* The core profile leaves a draw without an element buffer undefined. Other drivers read the indices from
 * client memory, and programs rely on it. */
static void submit_client_indices(Context *ctx, Draw draw, const void *indices)
{
    REQUIRE((uintptr_t)indices >= LOWEST_ADDRESS, GL_INVALID_OPERATION,
            "no buffer is bound to GL_ELEMENT_ARRAY_BUFFER");
    draw.indices = storage_create((size_t)draw.count * draw.index_size);
    REQUIRE_MEMORY(draw.indices);
    memcpy(draw.indices->data, indices, draw.indices->size);
    draw_from_arrays(ctx, &draw);
    context_retire(ctx, draw.indices->size);
    storage_release(draw.indices);
}

bool draw_prepare(Context *ctx, Topology topology)
{
    render_begin_command(ctx->renderer);
    if (!context_derive(ctx) || !draw_check_topology(ctx, topology))
        return false;
    const Stage *stage = ctx->render.stages[STAGE_VERTEX];
    if (stage &&
        (!(stage->attributes >> LEGACY_VERTEX & 1) || ctx->vertices.bound->enabled & POSITION_ARRAYS))
        return context_condition_passes(ctx);
    if (ctx->watcher)
        watch_skipped_draw(ctx);
    return false;
}

static void run(Context *ctx, const DrawCommand *command)
{
    Draw draw = {.instances = (uint32_t)command->instances, .base_instance = command->base_instance};
    if (!draw_find_topology(ctx, command->mode, &draw.topology) ||
        (command->indexed && !draw_find_indices(ctx, command->index_type, &draw)) ||
        !check_ranges(ctx, command) || (!ctx->lists.is_recording && !draw_prepare(ctx, draw.topology)))
        return;

    for (GLsizei i = 0; i < command->draws; i++) {
        draw.draw_id = (uint32_t)i;
        draw.count = (uint32_t)command->counts[i];
        draw.first_vertex = command->firsts ? command->firsts[i] : 0;
        if (!command->indexed || ctx->vertices.bound->elements) {
            draw.index_offset = command->indexed ? (uintptr_t)command->indices[i] : 0;
            draw_from_arrays(ctx, &draw);
        } else if (draw.count && draw.instances) {
            submit_client_indices(ctx, draw, command->indices[i]);
        }
    }
}

static void run_instanced(Context *ctx, const DrawCommand *command)
{
    REQUIRE(!ctx->lists.is_recording, GL_INVALID_OPERATION, "a display list cannot hold an instanced draw");
    run(ctx, command);
}

void gl_DrawArrays(Context *ctx, GLenum mode, GLint first, GLsizei count)
{
    run(ctx, &(DrawCommand){mode, 1, 1, &count, &first});
}

void gl_DrawArraysInstanced(Context *ctx, GLenum mode, GLint first, GLsizei count, GLsizei instancecount)
{
    gl_DrawArraysInstancedBaseInstance(ctx, mode, first, count, instancecount, 0);
}

void gl_DrawArraysInstancedBaseInstance(Context *ctx, GLenum mode, GLint first, GLsizei count,
                                        GLsizei instancecount, GLuint baseinstance)
{
    run_instanced(ctx, &(DrawCommand){mode, 1, instancecount, &count, &first, .base_instance = baseinstance});
}

void gl_MultiDrawArrays(Context *ctx, GLenum mode, const GLint *first, const GLsizei *count,
                        GLsizei drawcount)
{
    run(ctx, &(DrawCommand){mode, drawcount, 1, count, first});
}

void gl_DrawElements(Context *ctx, GLenum mode, GLsizei count, GLenum type, const void *indices)
{
    gl_DrawElementsBaseVertex(ctx, mode, count, type, indices, 0);
}

void gl_DrawElementsBaseVertex(Context *ctx, GLenum mode, GLsizei count, GLenum type, const void *indices,
                               GLint basevertex)
{
    run(ctx, &(DrawCommand){mode, 1, 1, &count, &basevertex, true, type, &indices});
}

void gl_DrawElementsInstanced(Context *ctx, GLenum mode, GLsizei count, GLenum type, const void *indices,
                              GLsizei instancecount)
{
    gl_DrawElementsInstancedBaseVertex(ctx, mode, count, type, indices, instancecount, 0);
}

void gl_DrawElementsInstancedBaseVertex(Context *ctx, GLenum mode, GLsizei count, GLenum type,
                                        const void *indices, GLsizei instancecount, GLint basevertex)
{
    gl_DrawElementsInstancedBaseVertexBaseInstance(ctx, mode, count, type, indices, instancecount, basevertex,
                                                   0);
}

void gl_DrawElementsInstancedBaseInstance(Context *ctx, GLenum mode, GLsizei count, GLenum type,
                                          const void *indices, GLsizei instancecount, GLuint baseinstance)
{
    gl_DrawElementsInstancedBaseVertexBaseInstance(ctx, mode, count, type, indices, instancecount, 0,
                                                   baseinstance);
}

void gl_DrawElementsInstancedBaseVertexBaseInstance(Context *ctx, GLenum mode, GLsizei count, GLenum type,
                                                    const void *indices, GLsizei instancecount,
                                                    GLint basevertex, GLuint baseinstance)
{
    run_instanced(
        ctx, &(DrawCommand){mode, 1, instancecount, &count, &basevertex, true, type, &indices, baseinstance});
}

void gl_DrawRangeElements(Context *ctx, GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type,
                          const void *indices)
{
    gl_DrawRangeElementsBaseVertex(ctx, mode, start, end, count, type, indices, 0);
}

void gl_DrawRangeElementsBaseVertex(Context *ctx, GLenum mode, GLuint start, GLuint end, GLsizei count,
                                    GLenum type, const void *indices, GLint basevertex)
{
    REQUIRE(start <= end, GL_INVALID_VALUE, "end %u is less than start %u", end, start);
    gl_DrawElementsBaseVertex(ctx, mode, count, type, indices, basevertex);
}

void gl_MultiDrawElements(Context *ctx, GLenum mode, const GLsizei *count, GLenum type,
                          const void *const *indices, GLsizei drawcount)
{
    gl_MultiDrawElementsBaseVertex(ctx, mode, count, type, indices, drawcount, NULL);
}

void gl_MultiDrawElementsBaseVertex(Context *ctx, GLenum mode, const GLsizei *count, GLenum type,
                                    const void *const *indices, GLsizei drawcount, const GLint *basevertex)
{
    run(ctx, &(DrawCommand){mode, drawcount, 1, count, basevertex, true, type, indices});
}

void gl_PrimitiveRestartIndex(Context *ctx, GLuint index)
{
    ctx->vertices.restart_index = index;
}
