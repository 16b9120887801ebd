/* The contents of buffers: storing, copying, mapping and reading them.
 *
 * Recorded draws read a buffer only when they run. So a write to a buffer that they use either gives the
 * buffer new storage and leaves them the old, or runs them first, whichever costs less.
 *
 * The static functions take NULL for a buffer whose look-up has already recorded an error.
 */
#include "gl/context.h"

enum {
    /* Copying this much costs about as much as running the recorded work early. */
    MAX_COPIED_SIZE = 64 << 10,

    MAP_READ_WRITE = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT,
    MAP_INVALIDATE = GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT,
    MAP_ALL = MAP_READ_WRITE | MAP_INVALIDATE | GL_MAP_FLUSH_EXPLICIT_BIT | GL_MAP_UNSYNCHRONIZED_BIT,
};

static const GLenum usages[] = {
    GL_STREAM_DRAW, GL_STREAM_READ,  GL_STREAM_COPY,  GL_STATIC_DRAW,  GL_STATIC_READ,
    GL_STATIC_COPY, GL_DYNAMIC_DRAW, GL_DYNAMIC_READ, GL_DYNAMIC_COPY,
};

/* glMapBuffer's access, by glMapBufferRange's two bits. An unmapped buffer reports the first. */
static const GLenum accesses[] = {GL_READ_WRITE, GL_READ_ONLY, GL_WRITE_ONLY, GL_READ_WRITE};

static bool is_busy(const Context *ctx, const Buffer *buffer)
{
    return buffer->storage && render_is_using(ctx->renderer, buffer->storage);
}

static void replace_storage(Context *ctx, Buffer *buffer, Storage *storage)
{
    if (is_busy(ctx, buffer))
        context_retire(ctx, (size_t)buffer->size);
    storage_release(buffer->storage);
    buffer->storage = storage;
    context_shared_change(ctx, buffer->parts);
}

static bool prepare_read(Context *ctx, const Buffer *buffer)
{
    REQUIRE_MEMORY_OR(false, render_before_read(ctx->renderer, buffer->storage));
    return true;
}

/* Makes a buffer safe to write. Its old bytes may be lost unless `keep` is set. */
static bool prepare_write(Context *ctx, Buffer *buffer, bool keep)
{
    if (!is_busy(ctx, buffer))
        return true;
    if (keep && buffer->size > MAX_COPIED_SIZE) {
        REQUIRE_MEMORY_OR(false, render_before_write(ctx->renderer, buffer->storage));
        return true;
    }
    if (keep && !prepare_read(ctx, buffer))
        return false;
    Storage *storage = storage_create((size_t)buffer->size);
    REQUIRE_MEMORY_OR(false, storage);
    if (keep)
        memcpy(storage->data, buffer->storage->data, storage->size);
    replace_storage(ctx, buffer, storage);
    return true;
}

static bool check_unmapped_range(Context *ctx, const Buffer *buffer, GLintptr offset, GLsizeiptr size)
{
    if (!buffer)
        return false;
    REQUIRE_OR(false, offset >= 0 && size >= 0, GL_INVALID_VALUE, "offset %td or size %td is negative",
               offset, size);
    REQUIRE_OR(false, size <= buffer->size - offset, GL_INVALID_VALUE,
               "%td bytes at offset %td pass the end of buffer %u, which has %td", size, offset,
               buffer->object.name, buffer->size);
    REQUIRE_OR(false, !buffer->mapped, GL_INVALID_OPERATION, "buffer %u is mapped", buffer->object.name);
    return true;
}

static void store(Context *ctx, Buffer *buffer, GLsizeiptr size, const void *data, GLenum usage)
{
    if (!buffer)
        return;
    REQUIRE(size >= 0, GL_INVALID_VALUE, "size %td is negative", size);
    REQUIRE(ENUM_INDEX(usages, usage) >= 0, GL_INVALID_ENUM, "usage %s is not a buffer usage",
            enum_name(usage));

    if (!data || size != buffer->size || is_busy(ctx, buffer)) {
        Storage *storage = size ? storage_create((size_t)size) : NULL;
        REQUIRE_MEMORY(storage || !size);
        replace_storage(ctx, buffer, storage);
    }
    buffer_unmap(buffer);
    buffer->size = size;
    buffer->usage = usage;
    if (data && size)
        memcpy(buffer->storage->data, data, (size_t)size);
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
    if (check_unmapped_range(ctx, buffer, offset, size) && size && data &&
        prepare_write(ctx, buffer, size < buffer->size))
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
    if (check_unmapped_range(ctx, buffer, offset, size) && size && prepare_read(ctx, buffer))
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
    if (!check_unmapped_range(ctx, to, to_offset, size) ||
        !check_unmapped_range(ctx, from, from_offset, size))
        return;
    REQUIRE(from != to || from_offset + size <= to_offset || to_offset + size <= from_offset,
            GL_INVALID_VALUE, "the %td bytes at %td overlap those at %td", size, from_offset, to_offset);

    if (size && prepare_read(ctx, from) && prepare_write(ctx, to, size < to->size))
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

static bool prepare_mapping(Context *ctx, Buffer *buffer, GLsizeiptr length, GLbitfield access)
{
    if (access & GL_MAP_INVALIDATE_BUFFER_BIT)
        return prepare_write(ctx, buffer, false);
    if (access & GL_MAP_UNSYNCHRONIZED_BIT)
        return true;
    if (access & GL_MAP_WRITE_BIT)
        return prepare_write(ctx, buffer, !(access & GL_MAP_INVALIDATE_RANGE_BIT) || length < buffer->size);
    return prepare_read(ctx, buffer);
}

static void *mapped_pointer(const Buffer *buffer)
{
    return buffer->mapped ? buffer->storage->data + buffer->mapping.offset : NULL;
}

static void *map_range(Context *ctx, Buffer *buffer, GLintptr offset, GLsizeiptr length, GLbitfield access)
{
    if (!check_unmapped_range(ctx, buffer, offset, length))
        return NULL;
    REQUIRE_OR(NULL, !(access & ~(GLbitfield)MAP_ALL), GL_INVALID_VALUE, "access %#x has unknown bits",
               access);
    REQUIRE_OR(NULL, length > 0, GL_INVALID_OPERATION, "the range to map is empty");
    REQUIRE_OR(NULL, access & MAP_READ_WRITE, GL_INVALID_OPERATION,
               "access has neither GL_MAP_READ_BIT nor GL_MAP_WRITE_BIT");
    REQUIRE_OR(NULL, !(access & GL_MAP_READ_BIT) || !(access & (MAP_INVALIDATE | GL_MAP_UNSYNCHRONIZED_BIT)),
               GL_INVALID_OPERATION, "a mapping for reading cannot invalidate or be unsynchronized");
    REQUIRE_OR(NULL, access & GL_MAP_WRITE_BIT || !(access & GL_MAP_FLUSH_EXPLICIT_BIT), GL_INVALID_OPERATION,
               "GL_MAP_FLUSH_EXPLICIT_BIT needs GL_MAP_WRITE_BIT");
    if (!prepare_mapping(ctx, buffer, length, access))
        return NULL;

    buffer->mapped = true;
    buffer->mapping = (BufferMapping){offset, length, access};
    /* A draw notices a mapped buffer as it derives these. */
    context_shared_change(ctx, buffer->parts & (PART_ATTRIBUTES | PART_FEEDBACK));
    return mapped_pointer(buffer);
}

void *gl_MapBufferRange(Context *ctx, GLenum target, GLintptr offset, GLsizeiptr length, GLbitfield access)
{
    return map_range(ctx, buffer_bound(ctx, target), offset, length, access);
}

void *gl_MapNamedBufferRange(Context *ctx, GLuint buffer, GLintptr offset, GLsizeiptr length,
                             GLbitfield access)
{
    return map_range(ctx, buffer_named(ctx, buffer), offset, length, access);
}

static void *map_whole(Context *ctx, Buffer *buffer, GLenum access)
{
    if (!buffer)
        return NULL;
    int bits = enum_index(accesses + 1, COUNT(accesses) - 1, access) + 1;
    REQUIRE_OR(NULL, bits, GL_INVALID_ENUM, "access is %s, not GL_READ_ONLY, GL_WRITE_ONLY or GL_READ_WRITE",
               enum_name(access));
    return map_range(ctx, buffer, 0, buffer->size, (GLbitfield)bits);
}

void *gl_MapBuffer(Context *ctx, GLenum target, GLenum access)
{
    return map_whole(ctx, buffer_bound(ctx, target), access);
}

void *gl_MapNamedBuffer(Context *ctx, GLuint buffer, GLenum access)
{
    return map_whole(ctx, buffer_named(ctx, buffer), access);
}

/* A mapping is the storage itself, so a flush has only its errors. */
static void flush_range(Context *ctx, const Buffer *buffer, GLintptr offset, GLsizeiptr length)
{
    if (!buffer)
        return;
    REQUIRE(offset >= 0 && length >= 0, GL_INVALID_VALUE, "offset %td or length %td is negative", offset,
            length);
    REQUIRE(buffer->mapping.access & GL_MAP_FLUSH_EXPLICIT_BIT, GL_INVALID_OPERATION,
            "buffer %u is not mapped with GL_MAP_FLUSH_EXPLICIT_BIT", buffer->object.name);
    REQUIRE(length <= buffer->mapping.length - offset, GL_INVALID_VALUE,
            "%td bytes at offset %td pass the end of the mapping, which has %td", length, offset,
            buffer->mapping.length);
}

void gl_FlushMappedBufferRange(Context *ctx, GLenum target, GLintptr offset, GLsizeiptr length)
{
    flush_range(ctx, buffer_bound(ctx, target), offset, length);
}

void gl_FlushMappedNamedBufferRange(Context *ctx, GLuint buffer, GLintptr offset, GLsizeiptr length)
{
    flush_range(ctx, buffer_named(ctx, buffer), offset, length);
}

void buffer_unmap(Buffer *buffer)
{
    buffer->mapped = false;
    buffer->mapping = (BufferMapping){0};
}

static GLboolean unmap(Context *ctx, Buffer *buffer)
{
    if (!buffer)
        return GL_FALSE;
    REQUIRE_OR(GL_FALSE, buffer->mapped, GL_INVALID_OPERATION, "buffer %u is not mapped",
               buffer->object.name);
    buffer_unmap(buffer);
    return GL_TRUE;
}

GLboolean gl_UnmapBuffer(Context *ctx, GLenum target)
{
    return unmap(ctx, buffer_bound(ctx, target));
}

GLboolean gl_UnmapNamedBuffer(Context *ctx, GLuint buffer)
{
    return unmap(ctx, buffer_named(ctx, buffer));
}

static bool get_parameter(Context *ctx, const Buffer *buffer, GLenum pname, GLint64 *value)
{
    if (!buffer)
        return false;
    const Property properties[] = {
        {GL_BUFFER_SIZE, buffer->size},
        {GL_BUFFER_USAGE, buffer->usage},
        {GL_BUFFER_ACCESS, accesses[buffer->mapping.access & MAP_READ_WRITE]},
        {GL_BUFFER_ACCESS_FLAGS, buffer->mapping.access},
        {GL_BUFFER_MAPPED, buffer->mapped},
        {GL_BUFFER_MAP_OFFSET, buffer->mapping.offset},
        {GL_BUFFER_MAP_LENGTH, buffer->mapping.length},
    };
    REQUIRE_OR(false, property_find(properties, COUNT(properties), pname, value), GL_INVALID_ENUM,
               "pname %s is not a parameter of a buffer", enum_name(pname));
    return true;
}

void gl_GetBufferParameteri64v(Context *ctx, GLenum target, GLenum pname, GLint64 *params)
{
    get_parameter(ctx, buffer_bound(ctx, target), pname, params);
}

void gl_GetNamedBufferParameteri64v(Context *ctx, GLuint buffer, GLenum pname, GLint64 *params)
{
    get_parameter(ctx, buffer_named(ctx, buffer), pname, params);
}

void gl_GetBufferParameteriv(Context *ctx, GLenum target, GLenum pname, GLint *params)
{
    GLint64 value;
    if (get_parameter(ctx, buffer_bound(ctx, target), pname, &value))
        *params = (GLint)MIN(value, INT32_MAX);
}

void gl_GetNamedBufferParameteriv(Context *ctx, GLuint buffer, GLenum pname, GLint *params)
{
    GLint64 value;
    if (get_parameter(ctx, buffer_named(ctx, buffer), pname, &value))
        *params = (GLint)MIN(value, INT32_MAX);
}

static void get_pointer(Context *ctx, const Buffer *buffer, GLenum pname, void **params)
{
    if (!buffer)
        return;
    REQUIRE(pname == GL_BUFFER_MAP_POINTER, GL_INVALID_ENUM, "pname is %s, not GL_BUFFER_MAP_POINTER",
            enum_name(pname));
    *params = mapped_pointer(buffer);
}

void gl_GetBufferPointerv(Context *ctx, GLenum target, GLenum pname, void **params)
{
    get_pointer(ctx, buffer_bound(ctx, target), pname, params);
}

void gl_GetNamedBufferPointerv(Context *ctx, GLuint buffer, GLenum pname, void **params)
{
    get_pointer(ctx, buffer_named(ctx, buffer), pname, params);
}
