/* Buffer objects and their binding points. */
#pragma once

#include "gl/object.h"
#include "render/render.h"
#include "shader/limits.h"

enum { UNIFORM_BUFFER_ALIGNMENT = 16, STORAGE_BUFFER_ALIGNMENT = 16, MAP_BUFFER_ALIGNMENT = 64 };

typedef struct BufferMapping {
    GLintptr offset;
    GLsizeiptr length;
    GLbitfield access;
} BufferMapping;

typedef struct Buffer {
    Object object;
    Storage *storage; /* NULL while the size is 0; may be replaced by any write while it is not mapped */
    GLsizeiptr size;
    GLenum usage;
    GLbitfield storage_flags;
    bool is_immutable, mapped;
    BufferMapping mapping; /* zero unless mapped */
    unsigned parts; /* the StatePart bits that may borrow the storage; whatever binds it adds its own */
} Buffer;

/* True while a mapping keeps commands from using the buffer. */
static inline bool buffer_is_busy(const Buffer *buffer)
{
    return buffer->mapped && !(buffer->mapping.access & GL_MAP_PERSISTENT_BIT);
}

typedef struct IndexedBuffer {
    Buffer *buffer;
    GLintptr offset;
    GLsizeiptr size; /* 0 for the whole buffer */
} IndexedBuffer;

typedef struct BufferBindings {
    Buffer *array, *copy_read, *copy_write, *pixel_pack, *pixel_unpack, *texture, *uniform, *feedback;
    Buffer *storage, *counters, *draw_indirect, *dispatch_indirect, *parameters, *query;
    IndexedBuffer uniform_blocks[MAX_BLOCK_BINDINGS];
    IndexedBuffer storage_blocks[MAX_STORAGE_BINDINGS];
    IndexedBuffer counter_buffers[MAX_COUNTER_BINDINGS];
} BufferBindings;

/* The existing buffer of that name, or NULL. */
Buffer *buffer_find(Context *ctx, GLuint name);
BufferRange buffer_range(const IndexedBuffer *binding);

/* NULL after recording an error. */
Buffer **buffer_binding(Context *ctx, GLenum target);
/* The buffer that a command names, or that is bound to its target. NULL after recording an error. */
Buffer *buffer_named(Context *ctx, GLuint name);
Buffer *buffer_bound(Context *ctx, GLenum target);
/* The buffer that binding a name gives: NULL for 0, and a new one for a name that has only been generated.
 * False after recording an error. */
bool buffer_for_binding(Context *ctx, GLuint name, Buffer **buffer);

/* The same for a multi-bind command, which takes only 0 and buffers that exist. */
bool buffer_for_multi_bind(Context *ctx, GLuint name, Buffer **buffer);
/* Records an error unless the name is 0 or in use. */
bool buffer_check_generated(Context *ctx, GLuint name);

/* These give false after recording an error. The first also takes NULL, for a look-up that has recorded one.
 */
bool buffer_check_range(Context *ctx, const Buffer *buffer, GLintptr offset, GLsizeiptr size);
bool buffer_prepare_read(Context *ctx, const Buffer *buffer);
/* The buffer's old bytes may be lost unless `keep` is set. */
bool buffer_prepare_write(Context *ctx, Buffer *buffer, bool keep);

/* The arguments of an indirect command, ready to read. NULL after recording an error. */
const uint8_t *buffer_read_commands(Context *ctx, GLenum target, GLintptr offset, size_t size);

void buffer_unmap(Buffer *buffer);
void buffer_unbind_all(Context *ctx);
