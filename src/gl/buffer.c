/* The names of buffers, and where they are bound. Their contents are in buffer_data.c and buffer_map.c. */
#include "gl/buffer.h"

#include "gl/context.h"

/* GL_ELEMENT_ARRAY_BUFFER is not here, as it belongs to the vertex array. */
static const struct {
    GLenum target;
    size_t offset;
} targets[] = {
    {GL_ARRAY_BUFFER, offsetof(BufferBindings, array)},
    {GL_UNIFORM_BUFFER, offsetof(BufferBindings, uniform)},
    {GL_COPY_READ_BUFFER, offsetof(BufferBindings, copy_read)},
    {GL_COPY_WRITE_BUFFER, offsetof(BufferBindings, copy_write)},
    {GL_PIXEL_PACK_BUFFER, offsetof(BufferBindings, pixel_pack)},
    {GL_PIXEL_UNPACK_BUFFER, offsetof(BufferBindings, pixel_unpack)},
    {GL_TEXTURE_BUFFER, offsetof(BufferBindings, texture)},
    {GL_TRANSFORM_FEEDBACK_BUFFER, offsetof(BufferBindings, feedback)},
    {GL_SHADER_STORAGE_BUFFER, offsetof(BufferBindings, storage)},
    {GL_ATOMIC_COUNTER_BUFFER, offsetof(BufferBindings, counters)},
    {GL_DRAW_INDIRECT_BUFFER, offsetof(BufferBindings, draw_indirect)},
    {GL_DISPATCH_INDIRECT_BUFFER, offsetof(BufferBindings, dispatch_indirect)},
    {GL_PARAMETER_BUFFER, offsetof(BufferBindings, parameters)},
    {GL_QUERY_BUFFER, offsetof(BufferBindings, query)},
};

/* A target that has an array of binding points. */
typedef struct IndexedTarget {
    GLenum target;
    size_t offset; /* of the array, in the context; 0 for that of a transform feedback object */
    unsigned count;
    GLintptr offset_alignment, size_alignment;
    StatePart part;
} IndexedTarget;

static const IndexedTarget indexed_targets[] = {
    {GL_UNIFORM_BUFFER, offsetof(Context, buffers.uniform_blocks), MAX_BLOCK_BINDINGS,
     UNIFORM_BUFFER_ALIGNMENT, 1, PART_BLOCKS},
    {GL_SHADER_STORAGE_BUFFER, offsetof(Context, buffers.storage_blocks), MAX_STORAGE_BINDINGS,
     STORAGE_BUFFER_ALIGNMENT, 1, PART_BLOCKS},
    {GL_ATOMIC_COUNTER_BUFFER, offsetof(Context, buffers.counter_buffers), MAX_COUNTER_BINDINGS, 4, 1,
     PART_BLOCKS},
    {GL_TRANSFORM_FEEDBACK_BUFFER, 0, MAX_FEEDBACK_BUFFERS, 4, 4, PART_FEEDBACK},
};

static Buffer **binding_at(Context *ctx, size_t index)
{
    return (Buffer **)((char *)&ctx->buffers + targets[index].offset);
}

static IndexedBuffer *indexed_bindings(Context *ctx, const IndexedTarget *target)
{
    return target->offset ? (IndexedBuffer *)((char *)ctx + target->offset) : ctx->feedback->buffers;
}

Buffer **buffer_binding(Context *ctx, GLenum target)
{
    if (target == GL_ELEMENT_ARRAY_BUFFER)
        return &ctx->vertices.bound->elements;
    for (size_t i = 0; i < COUNT(targets); i++)
        if (targets[i].target == target)
            return binding_at(ctx, i);
    context_error(ctx, GL_INVALID_ENUM, "target %s is not a buffer target", enum_name(target));
    return NULL;
}

Buffer *buffer_find(Context *ctx, GLuint name)
{
    return names_find(&ctx->shared->buffers, name);
}

Buffer *buffer_named(Context *ctx, GLuint name)
{
    Buffer *buffer = buffer_find(ctx, name);
    REQUIRE_OR(NULL, buffer, GL_INVALID_OPERATION, "buffer %u is not an existing buffer object", name);
    return buffer;
}

Buffer *buffer_bound(Context *ctx, GLenum target)
{
    Buffer **binding = buffer_binding(ctx, target);
    if (!binding)
        return NULL;
    REQUIRE_OR(NULL, *binding, GL_INVALID_OPERATION, "no buffer is bound to %s", enum_name(target));
    return *binding;
}

BufferRange buffer_range(const IndexedBuffer *binding)
{
    const Buffer *buffer = binding->buffer;
    if (!buffer || binding->offset >= buffer->size)
        return (BufferRange){0};
    GLsizeiptr rest = buffer->size - binding->offset;
    GLsizeiptr size = binding->size ? MIN(binding->size, rest) : rest;
    return (BufferRange){buffer->storage, (size_t)binding->offset, (size_t)size};
}

static void destroy_buffer(Object *object)
{
    storage_release(((Buffer *)object)->storage);
}

bool buffer_check_generated(Context *ctx, GLuint name)
{
    REQUIRE_OR(false, !name || names_in_use(&ctx->shared->buffers, name), GL_INVALID_OPERATION,
               "buffer %u did not come from glGenBuffers, or has been deleted", name);
    return true;
}

bool buffer_for_binding(Context *ctx, GLuint name, Buffer **buffer)
{
    *buffer = buffer_find(ctx, name);
    if (*buffer || !name)
        return true;
    if (!ctx->compatibility && !ctx->es && !buffer_check_generated(ctx, name))
        return false;
    *buffer = names_create(&ctx->shared->buffers, sizeof(Buffer), name, destroy_buffer);
    REQUIRE_MEMORY_OR(false, *buffer);
    (*buffer)->usage = GL_STATIC_DRAW;
    return true;
}

bool buffer_for_multi_bind(Context *ctx, GLuint name, Buffer **buffer)
{
    *buffer = name ? buffer_named(ctx, name) : NULL;
    return *buffer || !name;
}

/* Empties the binding points that hold a buffer, or all of them for NULL. */
static void unbind(Context *ctx, const Buffer *buffer)
{
    for (size_t i = 0; i < COUNT(targets); i++)
        if (!buffer || *binding_at(ctx, i) == buffer)
            OBJECT_BIND(*binding_at(ctx, i), NULL);

    for (const IndexedTarget *target = indexed_targets; target < indexed_targets + COUNT(indexed_targets);
         target++) {
        IndexedBuffer *bindings = indexed_bindings(ctx, target);
        for (unsigned i = 0; i < target->count; i++) {
            if (buffer && bindings[i].buffer != buffer)
                continue;
            object_release(bindings[i].buffer);
            bindings[i] = (IndexedBuffer){0};
            ctx->dirty |= target->part;
        }
    }
}

void buffer_unbind_all(Context *ctx)
{
    unbind(ctx, NULL);
}

void gl_GenBuffers(Context *ctx, GLsizei n, GLuint *buffers)
{
    names_generate_checked(ctx, &ctx->shared->buffers, n, buffers);
}

void gl_CreateBuffers(Context *ctx, GLsizei n, GLuint *buffers)
{
    Buffer *buffer;
    bool created = names_generate_checked(ctx, &ctx->shared->buffers, n, buffers);
    for (GLsizei i = 0; created && i < n; i++)
        created = buffer_for_binding(ctx, buffers[i], &buffer);
}

void gl_DeleteBuffers(Context *ctx, GLsizei n, const GLuint *buffers)
{
    REQUIRE(n >= 0, GL_INVALID_VALUE, "n %d is negative", n);

    for (GLsizei i = 0; i < n; i++) {
        Buffer *buffer = buffer_find(ctx, buffers[i]);
        if (buffer) {
            buffer_unmap(buffer);
            unbind(ctx, buffer);
            vertex_array_detach(ctx, buffer);
        }
        names_remove(&ctx->shared->buffers, buffers[i]);
    }
}

GLboolean gl_IsBuffer(Context *ctx, GLuint buffer)
{
    return buffer_find(ctx, buffer) != NULL;
}

void gl_BindBuffer(Context *ctx, GLenum target, GLuint buffer)
{
    Buffer **binding = buffer_binding(ctx, target);
    Buffer *object;
    if (binding && buffer_for_binding(ctx, buffer, &object) && *binding != object)
        OBJECT_BIND(*binding, object);
}

static const IndexedTarget *find_indexed(GLenum target)
{
    for (size_t i = 0; i < COUNT(indexed_targets); i++)
        if (indexed_targets[i].target == target)
            return &indexed_targets[i];
    return NULL;
}

/* A target whose indexed binding points may be changed now. */
static const IndexedTarget *require_indexed_target(Context *ctx, GLenum target,
                                                   const TransformFeedback *feedback)
{
    const IndexedTarget *found = find_indexed(target);
    REQUIRE_OR(NULL, found, GL_INVALID_ENUM, "target %s has no indexed binding points", enum_name(target));
    REQUIRE_OR(NULL, found->part != PART_FEEDBACK || !feedback->is_active, GL_INVALID_OPERATION,
               "transform feedback is active");
    return found;
}

static const IndexedTarget *require_indexed(Context *ctx, GLenum target, GLuint index,
                                            const TransformFeedback *feedback)
{
    const IndexedTarget *found = require_indexed_target(ctx, target, feedback);
    REQUIRE_OR(NULL, !found || index < found->count, GL_INVALID_VALUE,
               "index %u is past the %u binding points of %s", index, found->count, enum_name(target));
    return found;
}

static bool check_range(Context *ctx, const IndexedTarget *target, GLintptr offset, GLsizeiptr size)
{
    REQUIRE_OR(false, offset >= 0, GL_INVALID_VALUE, "offset %td is negative", offset);
    REQUIRE_OR(false, size > 0, GL_INVALID_VALUE, "size %td is not positive", size);
    REQUIRE_OR(false, offset % target->offset_alignment == 0, GL_INVALID_VALUE,
               "offset %td is not a multiple of %td", offset, target->offset_alignment);
    REQUIRE_OR(false, size % target->size_alignment == 0, GL_INVALID_VALUE,
               "size %td is not a multiple of %td", size, target->size_alignment);
    return true;
}

static void bind_indexed(Context *ctx, const IndexedTarget *target, IndexedBuffer *binding,
                         IndexedBuffer range)
{
    if (range.buffer)
        range.buffer->parts |= target->part;
    OBJECT_BIND(binding->buffer, range.buffer);
    *binding = range.buffer ? range : (IndexedBuffer){0};
    ctx->dirty |= target->part;
}

void gl_BindBufferBase(Context *ctx, GLenum target, GLuint index, GLuint buffer)
{
    const IndexedTarget *indexed = require_indexed(ctx, target, index, ctx->feedback);
    Buffer *object;
    if (!indexed || !buffer_for_binding(ctx, buffer, &object))
        return;
    bind_indexed(ctx, indexed, &indexed_bindings(ctx, indexed)[index], (IndexedBuffer){object});
    gl_BindBuffer(ctx, target, buffer);
}

void gl_BindBufferRange(Context *ctx, GLenum target, GLuint index, GLuint buffer, GLintptr offset,
                        GLsizeiptr size)
{
    const IndexedTarget *indexed = require_indexed(ctx, target, index, ctx->feedback);
    if (!indexed)
        return;
    REQUIRE(offset >= 0 || ctx->es, GL_INVALID_VALUE, "offset %td is negative", offset);
    Buffer *object;
    if ((buffer && !check_range(ctx, indexed, offset, size)) || !buffer_for_binding(ctx, buffer, &object))
        return;
    bind_indexed(ctx, indexed, &indexed_bindings(ctx, indexed)[index], (IndexedBuffer){object, offset, size});
    gl_BindBuffer(ctx, target, buffer);
}

void gl_BindBufferOffsetEXT(Context *ctx, GLenum target, GLuint index, GLuint buffer, GLintptr offset)
{
    REQUIRE(target == GL_TRANSFORM_FEEDBACK_BUFFER, GL_INVALID_ENUM,
            "target is %s, not GL_TRANSFORM_FEEDBACK_BUFFER", enum_name(target));
    const IndexedTarget *indexed = require_indexed(ctx, target, index, ctx->feedback);
    Buffer *object;
    if (!indexed || !check_range(ctx, indexed, offset, indexed->size_alignment) ||
        !buffer_for_binding(ctx, buffer, &object))
        return;
    bind_indexed(ctx, indexed, &indexed_bindings(ctx, indexed)[index], (IndexedBuffer){object, offset});
    gl_BindBuffer(ctx, target, buffer);
}

/* `offsets` and `sizes` are NULL for whole buffers. An error in one binding leaves the others to be made. */
static void bind_many(Context *ctx, GLenum target, GLuint first, GLsizei count, const GLuint *buffers,
                      const GLintptr *offsets, const GLsizeiptr *sizes)
{
    const IndexedTarget *indexed = require_indexed_target(ctx, target, ctx->feedback);
    if (!indexed || !bindings_check_range(ctx, first, count, indexed->count))
        return;

    for (GLsizei i = 0; i < count; i++) {
        IndexedBuffer range = {0};
        if (buffers && !buffer_for_multi_bind(ctx, buffers[i], &range.buffer))
            continue;
        if (range.buffer && offsets) {
            if (!check_range(ctx, indexed, offsets[i], sizes[i]))
                continue;
            range = (IndexedBuffer){range.buffer, offsets[i], sizes[i]};
        }
        bind_indexed(ctx, indexed, &indexed_bindings(ctx, indexed)[first + (GLuint)i], range);
    }
}

void gl_BindBuffersBase(Context *ctx, GLenum target, GLuint first, GLsizei count, const GLuint *buffers)
{
    bind_many(ctx, target, first, count, buffers, NULL, NULL);
}

void gl_BindBuffersRange(Context *ctx, GLenum target, GLuint first, GLsizei count, const GLuint *buffers,
                         const GLintptr *offsets, const GLsizeiptr *sizes)
{
    bind_many(ctx, target, first, count, buffers, offsets, sizes);
}

static void bind_to_feedback(Context *ctx, GLuint xfb, GLuint index, GLuint name, const IndexedBuffer *range)
{
    TransformFeedback *feedback = feedback_named(ctx, xfb);
    if (!feedback)
        return;
    IndexedBuffer bound = range ? *range : (IndexedBuffer){0};
    bound.buffer = buffer_find(ctx, name);
    REQUIRE(bound.buffer || !name, GL_INVALID_VALUE, "buffer %u is not an existing buffer object", name);
    const IndexedTarget *indexed = require_indexed(ctx, GL_TRANSFORM_FEEDBACK_BUFFER, index, feedback);
    if (indexed && (!range || check_range(ctx, indexed, range->offset, range->size)))
        bind_indexed(ctx, indexed, &feedback->buffers[index], bound);
}

void gl_TransformFeedbackBufferBase(Context *ctx, GLuint xfb, GLuint index, GLuint buffer)
{
    bind_to_feedback(ctx, xfb, index, buffer, NULL);
}

void gl_TransformFeedbackBufferRange(Context *ctx, GLuint xfb, GLuint index, GLuint buffer, GLintptr offset,
                                     GLsizeiptr size)
{
    bind_to_feedback(ctx, xfb, index, buffer, &(IndexedBuffer){NULL, offset, size});
}
