/* The draws whose counts come from a buffer, or from transform feedback. They first complete any recorded
 * work that writes those counts, and are then ordinary draws. */
#include "gl/draw.h"

#include "gl/context.h"

/* A draw of arrays has no base vertex, and so one word fewer. */
typedef struct IndirectDraw {
    GLuint count, instances, first;
    union {
        GLuint base_instance;
        struct {
            GLint base_vertex;
            GLuint base_instance;
        } indexed;
    };
} IndirectDraw;

typedef struct IndirectCommand {
    GLenum mode;
    bool is_indexed;
    GLenum index_type;
    const void *indirect;
    GLsizei draws, stride;
    const GLintptr *count_offset; /* in the parameter buffer, or NULL */
} IndirectCommand;

static const uint8_t *find_records(Context *ctx, const IndirectCommand *command, size_t size)
{
    if (ctx->compatibility && !ctx->buffers.draw_indirect && !command->count_offset &&
        (uintptr_t)command->indirect >= LOWEST_ADDRESS)
        return command->indirect;
    return buffer_read_commands(ctx, GL_DRAW_INDIRECT_BUFFER, (GLintptr)command->indirect, size);
}

/* False after recording an error. */
static bool limit_draws(Context *ctx, GLintptr offset, GLuint *draws)
{
    GLuint count;
    const uint8_t *bytes = buffer_read_commands(ctx, GL_PARAMETER_BUFFER, offset, sizeof count);
    if (!bytes)
        return false;
    memcpy(&count, bytes, sizeof count);
    *draws = MIN(*draws, count);
    return true;
}

static void draw_record(Context *ctx, Draw draw, const uint8_t *bytes)
{
    IndirectDraw record;
    memcpy(&record, bytes, offsetof(IndirectDraw, indexed.base_instance));
    draw.count = record.count;
    draw.instances = record.instances;
    if (draw.index_size) {
        memcpy(&draw.base_instance, bytes + offsetof(IndirectDraw, indexed.base_instance), sizeof(GLuint));
        draw.first_vertex = record.indexed.base_vertex;
        draw.index_offset = (size_t)record.first * draw.index_size;
    } else {
        draw.base_instance = record.base_instance;
        draw.first_vertex = (int32_t)record.first;
    }
    draw_from_arrays(ctx, &draw);
}

/* OpenGL ES asks that no indirect draw need read client memory. */
static bool check_buffered(Context *ctx)
{
    const VertexArray *array = vertex_array_bound_object(ctx);
    FOR_EACH_BIT (i, array ? array->enabled : 0)
        REQUIRE_OR(false, array->bindings[array->attributes[i].binding].buffer, GL_INVALID_OPERATION,
                   "the array of attribute %u is enabled, but has no buffer", (unsigned)i);
    return array;
}

/* The specification refuses a count of 0, but other drivers take it, and programs that cull rely on that. */
static void run(Context *ctx, const IndirectCommand *command)
{
    size_t size = command->is_indexed ? sizeof(IndirectDraw) : offsetof(IndirectDraw, indexed.base_instance);
    size_t stride = command->stride ? (size_t)command->stride : size;
    GLuint draws = (GLuint)command->draws;
    Draw draw = {0};
    REQUIRE(command->draws >= 0, GL_INVALID_VALUE, "drawcount %d is negative", command->draws);
    REQUIRE(command->stride >= 0 && command->stride % 4 == 0, GL_INVALID_VALUE,
            "stride %d is negative, or not a multiple of 4", command->stride);
    if (!draw_find_topology(ctx, command->mode, &draw.topology) ||
        (command->is_indexed && !draw_find_indices(ctx, command->index_type, &draw)) ||
        (ctx->es && !check_buffered(ctx)))
        return;
    REQUIRE(!command->is_indexed || ctx->vertices.bound->elements, GL_INVALID_OPERATION,
            "no buffer is bound to GL_ELEMENT_ARRAY_BUFFER");
    REQUIRE(!ctx->lists.is_recording, GL_INVALID_OPERATION, "a display list cannot hold an indirect draw");

    const uint8_t *records = find_records(ctx, command, draws ? (draws - 1) * stride + size : 0);
    if (!records || (command->count_offset && !limit_draws(ctx, *command->count_offset, &draws)) ||
        !draw_prepare(ctx, draw.topology))
        return;
    for (; draw.draw_id < draws; draw.draw_id++)
        draw_record(ctx, draw, records + draw.draw_id * stride);
}

void gl_DrawArraysIndirect(Context *ctx, GLenum mode, const void *indirect)
{
    gl_MultiDrawArraysIndirect(ctx, mode, indirect, 1, 0);
}

void gl_MultiDrawArraysIndirect(Context *ctx, GLenum mode, const void *indirect, GLsizei drawcount,
                                GLsizei stride)
{
    run(ctx, &(IndirectCommand){mode, false, GL_NONE, indirect, drawcount, stride});
}

void gl_MultiDrawArraysIndirectCount(Context *ctx, GLenum mode, const void *indirect, GLintptr drawcount,
                                     GLsizei maxdrawcount, GLsizei stride)
{
    run(ctx, &(IndirectCommand){mode, false, GL_NONE, indirect, maxdrawcount, stride, &drawcount});
}

void gl_DrawElementsIndirect(Context *ctx, GLenum mode, GLenum type, const void *indirect)
{
    gl_MultiDrawElementsIndirect(ctx, mode, type, indirect, 1, 0);
}

void gl_MultiDrawElementsIndirect(Context *ctx, GLenum mode, GLenum type, const void *indirect,
                                  GLsizei drawcount, GLsizei stride)
{
    run(ctx, &(IndirectCommand){mode, true, type, indirect, drawcount, stride});
}

void gl_MultiDrawElementsIndirectCount(Context *ctx, GLenum mode, GLenum type, const void *indirect,
                                       GLintptr drawcount, GLsizei maxdrawcount, GLsizei stride)
{
    run(ctx, &(IndirectCommand){mode, true, type, indirect, maxdrawcount, stride, &drawcount});
}

void gl_DrawTransformFeedbackStreamInstanced(Context *ctx, GLenum mode, GLuint id, GLuint stream,
                                             GLsizei instancecount)
{
    const TransformFeedback *feedback = feedback_find(ctx, id);
    Draw draw = {.instances = (uint32_t)instancecount};
    if (!draw_find_topology(ctx, mode, &draw.topology))
        return;
    REQUIRE(feedback, GL_INVALID_VALUE, "id %u is not an existing transform feedback object", id);
    REQUIRE(stream < MAX_STREAMS, GL_INVALID_VALUE, "stream %u is not below GL_MAX_VERTEX_STREAMS, %d",
            stream, MAX_STREAMS);
    REQUIRE(instancecount >= 0, GL_INVALID_VALUE, "instancecount %d is negative", instancecount);
    REQUIRE(feedback->has_ended, GL_INVALID_OPERATION, "transform feedback %u has never ended", id);

    const Storage *counter = feedback->recorded[stream];
    REQUIRE_MEMORY(!counter || render_before_read(ctx->renderer, counter));
    draw.count = counter ? (uint32_t)*counter_value(counter) : 0;
    if (draw_prepare(ctx, draw.topology))
        draw_from_arrays(ctx, &draw);
}

void gl_DrawTransformFeedback(Context *ctx, GLenum mode, GLuint id)
{
    gl_DrawTransformFeedbackStreamInstanced(ctx, mode, id, 0, 1);
}

void gl_DrawTransformFeedbackInstanced(Context *ctx, GLenum mode, GLuint id, GLsizei instancecount)
{
    gl_DrawTransformFeedbackStreamInstanced(ctx, mode, id, 0, instancecount);
}

void gl_DrawTransformFeedbackStream(Context *ctx, GLenum mode, GLuint id, GLuint stream)
{
    gl_DrawTransformFeedbackStreamInstanced(ctx, mode, id, stream, 1);
}
