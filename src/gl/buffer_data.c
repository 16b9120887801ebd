/* The contents of buffers: storing, copying, clearing and reading them.
 *
 * Recorded draws read a buffer only when they run. So a write to a buffer that they use either gives the
 * buffer new storage and leaves them the old, or runs them first, whichever costs less.
 *
 * The static functions take NULL for a buffer whose look-up has already recorded an error.
 */
#include "gl/client_format.h"
#include "gl/context.h"
#include "render/copy.h"

enum {
    /* Copying this much costs about as much as running the recorded work early. */
    MAX_COPIED_SIZE = 64 << 10,

    MUTABLE_FLAGS = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_DYNAMIC_STORAGE_BIT,
    ALL_FLAGS = MUTABLE_FLAGS | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT | GL_CLIENT_STORAGE_BIT,
};

static const GLenum usages[] = {
    GL_STREAM_DRAW, GL_STREAM_READ,  GL_STREAM_COPY,  GL_STATIC_DRAW,  GL_STATIC_READ,
    GL_STATIC_COPY, GL_DYNAMIC_DRAW, GL_DYNAMIC_READ, GL_DYNAMIC_COPY,
};

static bool is_in_use(const Context *ctx, const Buffer *buffer)
{
    return buffer->storage && render_is_using(ctx->renderer, buffer->storage);
}

static void replace_storage(Context *ctx, Buffer *buffer, Storage *storage)
{
    if (is_in_use(ctx, buffer))
        context_retire(ctx, (size_t)buffer->size);
    storage_release(buffer->storage);
    buffer->storage = storage;
    context_shared_change(ctx, buffer->parts);
}

bool buffer_prepare_read(Context *ctx, const Buffer *buffer)
{
    REQUIRE_MEMORY_OR(false, render_before_read(ctx->renderer, buffer->storage));
    return true;
}

bool buffer_prepare_write(Context *ctx, Buffer *buffer, bool keep)
{
    if (!is_in_use(ctx, buffer))
        return true;
    if (buffer->mapped || (keep && buffer->size > MAX_COPIED_SIZE)) {
        REQUIRE_MEMORY_OR(false, render_before_write(ctx->renderer, buffer->storage));
        return true;
    }
    if (keep && !buffer_prepare_read(ctx, buffer))
        return false;
    Storage *storage = storage_create((size_t)buffer->size);
    REQUIRE_MEMORY_OR(false, storage);
    if (keep)
        memcpy(storage->data, buffer->storage->data, storage->size);
    replace_storage(ctx, buffer, storage);
    return true;
}

bool buffer_check_range(Context *ctx, const Buffer *buffer, GLintptr offset, GLsizeiptr size)
{
    if (!buffer)
        return false;
    REQUIRE_OR(false, offset >= 0 && size >= 0, GL_INVALID_VALUE, "offset %td or size %td is negative",
               offset, size);
    REQUIRE_OR(false, size <= buffer->size - offset, GL_INVALID_VALUE,
               "%td bytes at offset %td pass the end of buffer %u, which has %td", size, offset,
               buffer->object.name, buffer->size);
    return true;
}

static bool check_unmapped_buffer(Context *ctx, const Buffer *buffer, GLintptr offset, GLsizeiptr size)
{
    if (!buffer_check_range(ctx, buffer, offset, size))
        return false;
    REQUIRE_OR(false, !buffer_is_busy(buffer), GL_INVALID_OPERATION, "buffer %u is mapped",
               buffer->object.name);
    return true;
}

/* For the commands that allow another part of the buffer to be mapped. */
static bool check_unmapped_part(Context *ctx, const Buffer *buffer, GLintptr offset, GLsizeiptr size)
{
    if (!buffer_check_range(ctx, buffer, offset, size))
        return false;
    const BufferMapping *mapping = &buffer->mapping;
    REQUIRE_OR(false,
               !buffer_is_busy(buffer) || offset + size <= mapping->offset ||
                   mapping->offset + mapping->length <= offset,
               GL_INVALID_OPERATION, "that part of buffer %u is mapped", buffer->object.name);
    return true;
}

const uint8_t *buffer_read_commands(Context *ctx, GLenum target, GLintptr offset, size_t size)
{
    REQUIRE_OR(NULL, offset >= 0 && offset % 4 == 0, GL_INVALID_VALUE,
               "the offset into %s, %td, is negative or not a multiple of 4", enum_name(target), offset);
    const Buffer *buffer = buffer_bound(ctx, target);
    if (!buffer)
        return NULL;
    REQUIRE_OR(NULL, !buffer_is_busy(buffer), GL_INVALID_OPERATION, "buffer %u is mapped",
               buffer->object.name);
    if (!size)
        return (const uint8_t *)"";
    REQUIRE_OR(NULL, (GLsizeiptr)size <= buffer->size - offset, GL_INVALID_OPERATION,
               "%zu bytes at offset %td pass the end of buffer %u, which has %td", size, offset,
               buffer->object.name, buffer->size);
    return buffer_prepare_read(ctx, buffer) ? buffer->storage->data + offset : NULL;
}

/* False after recording an error. */
static bool fill(Context *ctx, Buffer *buffer, GLsizeiptr size, const void *data)
{
    REQUIRE_OR(false, !buffer->is_immutable, GL_INVALID_OPERATION, "buffer %u has immutable storage",
               buffer->object.name);
    if (!data || size != buffer->size || is_in_use(ctx, buffer)) {
        Storage *storage = size ? storage_create((size_t)size) : NULL;
        REQUIRE_MEMORY_OR(false, storage || !size);
        replace_storage(ctx, buffer, storage);
    }
    buffer_unmap(buffer);
    buffer->size = size;
    if (data && size)
        memcpy(buffer->storage->data, data, (size_t)size);
    return true;
}

static void store_immutably(Context *ctx, Buffer *buffer, GLsizeiptr size, const void *data, GLbitfield flags)
{
    if (!buffer)
        return;
    REQUIRE(size > 0, GL_INVALID_VALUE, "size %td is not positive", size);
    REQUIRE(!(flags & ~(GLbitfield)ALL_FLAGS), GL_INVALID_VALUE, "flags %#x has unknown bits", flags);
    REQUIRE(!(flags & GL_MAP_PERSISTENT_BIT) || flags & (GL_MAP_READ_BIT | GL_MAP_WRITE_BIT),
            GL_INVALID_VALUE, "GL_MAP_PERSISTENT_BIT needs GL_MAP_READ_BIT or GL_MAP_WRITE_BIT");
    REQUIRE(!(flags & GL_MAP_COHERENT_BIT) || flags & GL_MAP_PERSISTENT_BIT, GL_INVALID_VALUE,
            "GL_MAP_COHERENT_BIT needs GL_MAP_PERSISTENT_BIT");
    if (!fill(ctx, buffer, size, data))
        return;
    buffer->usage = GL_DYNAMIC_DRAW;
    buffer->storage_flags = flags;
    buffer->is_immutable = true;
}

void gl_BufferStorage(Context *ctx, GLenum target, GLsizeiptr size, const void *data, GLbitfield flags)
{
    store_immutably(ctx, buffer_bound(ctx, target), size, data, flags);
}

void gl_NamedBufferStorage(Context *ctx, GLuint buffer, GLsizeiptr size, const void *data, GLbitfield flags)
{
    store_immutably(ctx, buffer_named(ctx, buffer), size, data, flags);
}

static void store(Context *ctx, Buffer *buffer, GLsizeiptr size, const void *data, GLenum usage)
{
    if (!buffer)
        return;
    REQUIRE(size >= 0, GL_INVALID_VALUE, "size %td is negative", size);
    REQUIRE(ENUM_INDEX(usages, usage) >= 0, GL_INVALID_ENUM, "usage %s is not a buffer usage",
            enum_name(usage));
    if (!fill(ctx, buffer, size, data))
        return;
    buffer->usage = usage;
    buffer->storage_flags = MUTABLE_FLAGS;
}

void gl_BufferData(Context *ctx, GLenum target, GLsizeiptr size, const void *data, GLenum usage)
{
    store(ctx, buffer_bound(ctx, target), size, data, usage);
}

void gl_NamedBufferData(Context *ctx, GLuint buffer, GLsizeiptr size, const void *data, GLenum usage)
{
    store(ctx, buffer_named(ctx, buffer), size, data, usage);
}

static void write_range(Context *ctx, Buffer *buffer, GLintptr offset, GLsizeiptr size, const void *data)
{
    if (!check_unmapped_part(ctx, buffer, offset, size))
        return;
    REQUIRE(!buffer->is_immutable || buffer->storage_flags & GL_DYNAMIC_STORAGE_BIT, GL_INVALID_OPERATION,
            "the storage of buffer %u lacks GL_DYNAMIC_STORAGE_BIT", buffer->object.name);
    if (size && data && buffer_prepare_write(ctx, buffer, size < buffer->size))
        memcpy(buffer->storage->data + offset, data, (size_t)size);
}

void gl_BufferSubData(Context *ctx, GLenum target, GLintptr offset, GLsizeiptr size, const void *data)
{
    write_range(ctx, buffer_bound(ctx, target), offset, size, data);
}

void gl_NamedBufferSubData(Context *ctx, GLuint buffer, GLintptr offset, GLsizeiptr size, const void *data)
{
    write_range(ctx, buffer_named(ctx, buffer), offset, size, data);
}

static void read_range(Context *ctx, const Buffer *buffer, GLintptr offset, GLsizeiptr size, void *data)
{
    if (check_unmapped_buffer(ctx, buffer, offset, size) && size && buffer_prepare_read(ctx, buffer))
        memcpy(data, buffer->storage->data + offset, (size_t)size);
}

void gl_GetBufferSubData(Context *ctx, GLenum target, GLintptr offset, GLsizeiptr size, void *data)
{
    read_range(ctx, buffer_bound(ctx, target), offset, size, data);
}

void gl_GetNamedBufferSubData(Context *ctx, GLuint buffer, GLintptr offset, GLsizeiptr size, void *data)
{
    read_range(ctx, buffer_named(ctx, buffer), offset, size, data);
}

static void copy_range(Context *ctx, const Buffer *from, Buffer *to, GLintptr from_offset, GLintptr to_offset,
                       GLsizeiptr size)
{
    if (!check_unmapped_buffer(ctx, to, to_offset, size) ||
        !check_unmapped_buffer(ctx, from, from_offset, size))
        return;
    REQUIRE(from != to || from_offset + size <= to_offset || to_offset + size <= from_offset,
            GL_INVALID_VALUE, "the %td bytes at %td overlap those at %td", size, from_offset, to_offset);

    if (size && buffer_prepare_read(ctx, from) && buffer_prepare_write(ctx, to, size < to->size))
        memcpy(to->storage->data + to_offset, from->storage->data + from_offset, (size_t)size);
}

void gl_CopyBufferSubData(Context *ctx, GLenum readTarget, GLenum writeTarget, GLintptr readOffset,
                          GLintptr writeOffset, GLsizeiptr size)
{
    const Buffer *from = buffer_bound(ctx, readTarget);
    if (from)
        copy_range(ctx, from, buffer_bound(ctx, writeTarget), readOffset, writeOffset, size);
}

void gl_CopyNamedBufferSubData(Context *ctx, GLuint readBuffer, GLuint writeBuffer, GLintptr readOffset,
                               GLintptr writeOffset, GLsizeiptr size)
{
    const Buffer *from = buffer_named(ctx, readBuffer);
    if (from)
        copy_range(ctx, from, buffer_named(ctx, writeBuffer), readOffset, writeOffset, size);
}

/* What a clear fills a buffer with. */
typedef struct ClearValue {
    GLenum internal_format, format, type;
    const void *data; /* NULL for zeros */
} ClearValue;

/* The bytes of the texel, or 0 after recording an error. */
static GLsizeiptr convert_value(Context *ctx, const ClearValue *value, uint8_t *texel)
{
    const InternalFormat *internal = internal_format_find(ctx, value->internal_format, USE_BUFFER);
    REQUIRE_OR(0, internal, GL_INVALID_ENUM, "internalformat %s is not a format of buffer textures",
               enum_name(value->internal_format));
    ClientFormat client;
    REQUIRE_OR(0,
               client_format_exists(ctx, value->format, value->type) &&
                   client_format_find(ctx, value->format, value->type, &client) &&
                   kind_has_colour(client.kind) && !client.is_index,
               GL_INVALID_VALUE, "format %s and type %s do not describe a colour", enum_name(value->format),
               enum_name(value->type));
    REQUIRE_OR(0, client.kind == internal_format_kind(internal), GL_INVALID_OPERATION,
               "only one of internalformat and format is of integers");
    Pixels to = {texel, internal_format_texel(internal)}, from = {(uint8_t *)value->data, client.layout};
    REQUIRE_MEMORY_OR(0, !value->data || copy_pixels(&to, &from, (Extent){1, 1, 1}, false));
    return to.layout.bytes;
}

static void clear_range(Context *ctx, Buffer *buffer, GLintptr offset, GLsizeiptr size,
                        const ClearValue *value)
{
    if (!check_unmapped_part(ctx, buffer, offset, size))
        return;
    uint8_t texel[16] = {0};
    GLsizeiptr done = convert_value(ctx, value, texel);
    if (!done)
        return;
    REQUIRE(offset % done == 0 && size % done == 0, GL_INVALID_VALUE,
            "offset %td or size %td is not a multiple of the %td bytes of a texel", offset, size, done);
    if (!size || !buffer_prepare_write(ctx, buffer, size < buffer->size))
        return;

    uint8_t *bytes = memcpy(buffer->storage->data + offset, texel, (size_t)done);
    for (GLsizeiptr part = done; done < size; done += part) {
        part = done < MAX_COPIED_SIZE ? done : part;
        memcpy(bytes + done, bytes, (size_t)MIN(part, size - done));
    }
}

/* Unlike other commands, these take a target without a buffer for a wrong value. */
static Buffer *buffer_to_clear(Context *ctx, GLenum target)
{
    Buffer **binding = buffer_binding(ctx, target);
    REQUIRE_OR(NULL, !binding || *binding, GL_INVALID_VALUE, "no buffer is bound to %s", enum_name(target));
    return binding ? *binding : NULL;
}

void gl_ClearBufferSubData(Context *ctx, GLenum target, GLenum internalformat, GLintptr offset,
                           GLsizeiptr size, GLenum format, GLenum type, const void *data)
{
    clear_range(ctx, buffer_to_clear(ctx, target), offset, size,
                &(ClearValue){internalformat, format, type, data});
}

void gl_ClearNamedBufferSubData(Context *ctx, GLuint buffer, GLenum internalformat, GLintptr offset,
                                GLsizeiptr size, GLenum format, GLenum type, const void *data)
{
    clear_range(ctx, buffer_named(ctx, buffer), offset, size,
                &(ClearValue){internalformat, format, type, data});
}

static void clear_whole(Context *ctx, Buffer *buffer, const ClearValue *value)
{
    if (buffer)
        clear_range(ctx, buffer, 0, buffer->size, value);
}

void gl_ClearBufferData(Context *ctx, GLenum target, GLenum internalformat, GLenum format, GLenum type,
                        const void *data)
{
    clear_whole(ctx, buffer_to_clear(ctx, target), &(ClearValue){internalformat, format, type, data});
}

void gl_ClearNamedBufferData(Context *ctx, GLuint buffer, GLenum internalformat, GLenum format, GLenum type,
                             const void *data)
{
    clear_whole(ctx, buffer_named(ctx, buffer), &(ClearValue){internalformat, format, type, data});
}

/* The contents stay as they are, which keeps them the same on every machine. */
void gl_InvalidateBufferSubData(Context *ctx, GLuint buffer, GLintptr offset, GLsizeiptr length)
{
    const Buffer *object = buffer_find(ctx, buffer);
    REQUIRE(object, GL_INVALID_VALUE, "buffer %u is not an existing buffer object", buffer);
    check_unmapped_part(ctx, object, offset, length);
}

void gl_InvalidateBufferData(Context *ctx, GLuint buffer)
{
    const Buffer *object = buffer_find(ctx, buffer);
    gl_InvalidateBufferSubData(ctx, buffer, 0, object ? object->size : 0);
}
