/* Buffer objects and their binding points. */
#pragma once

#include "gl/object.h"
#include "render/render.h"
#include "shader/limits.h"

enum { UNIFORM_BUFFER_ALIGNMENT = 16 };

typedef struct BufferMapping {
    GLintptr offset;
    GLsizeiptr length;
    GLbitfield access;
} BufferMapping;

typedef struct Buffer {
    Object object;
    Storage *storage; /* NULL while the size is 0; may be replaced by any write */
    GLsizeiptr size;
    GLenum usage;
    bool mapped;
    BufferMapping mapping; /* zero unless mapped */
    unsigned parts; /* the StatePart bits that may borrow the storage; whatever binds it adds its own */
} Buffer;

typedef struct IndexedBuffer {
    Buffer *buffer;
    GLintptr offset;
    GLsizeiptr size; /* 0 for the whole buffer */
} IndexedBuffer;

typedef struct BufferBindings {
    Buffer *array, *copy_read, *copy_write, *pixel_pack, *pixel_unpack, *texture, *uniform, *feedback;
    IndexedBuffer uniform_blocks[MAX_BLOCK_BINDINGS];
} BufferBindings;

/* The existing buffer of that name, or NULL. */
Buffer *buffer_find(Context *ctx, GLuint name);
BufferRange buffer_range(const IndexedBuffer *binding);

/* The buffer that a command names, or that is bound to its target. NULL after recording an error. */
Buffer *buffer_named(Context *ctx, GLuint name);
Buffer *buffer_bound(Context *ctx, GLenum target);
/* The buffer that binding a name gives: NULL for 0, and a new one for a name that has only been generated.
 * False after recording an error. */
bool buffer_for_binding(Context *ctx, GLuint name, Buffer **buffer);

void buffer_unmap(Buffer *buffer);
void buffer_unbind_all(Context *ctx);
