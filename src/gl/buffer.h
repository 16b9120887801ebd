/* Buffer objects and their binding points. */
#pragma once

#include "gl/object.h"
#include "render/render.h"
#include "shader/limits.h"

typedef struct Buffer {
    Object object;
    Storage *storage; /* NULL while the size is 0; may be replaced by any write */
    GLsizeiptr size;
    bool mapped;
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
