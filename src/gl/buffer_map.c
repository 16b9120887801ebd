/* Mapping buffers, and their parameters.
 *
 * A mapping is the storage itself, so it is always coherent. A fence completes the work that was recorded
 * before it, which is all that a persistent mapping needs.
 *
 * The static functions take NULL for a buffer whose look-up has already recorded an error.
 */
#include "gl/context.h"

enum {
    MAP_READ_WRITE = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT,
    MAP_INVALIDATE = GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT,
    MAP_OF_STORAGE = MAP_READ_WRITE | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT, /* which must allow them */
    MAP_ALL = MAP_OF_STORAGE | MAP_INVALIDATE | GL_MAP_FLUSH_EXPLICIT_BIT | GL_MAP_UNSYNCHRONIZED_BIT,
};

/* glMapBuffer's access, by glMapBufferRange's two bits. An unmapped buffer reports the first. */
static const GLenum accesses[] = {GL_READ_WRITE, GL_READ_ONLY, GL_WRITE_ONLY, GL_READ_WRITE};

static bool prepare_mapping(Context *ctx, Buffer *buffer, GLsizeiptr length, GLbitfield access)
{
    if (access & GL_MAP_INVALIDATE_BUFFER_BIT)
        return buffer_prepare_write(ctx, buffer, false);
    if (access & GL_MAP_UNSYNCHRONIZED_BIT)
        return true;
    if (access & GL_MAP_WRITE_BIT)
        return buffer_prepare_write(ctx, buffer,
                                    !(access & GL_MAP_INVALIDATE_RANGE_BIT) || length < buffer->size);
    return buffer_prepare_read(ctx, buffer);
}

static void *mapped_pointer(const Buffer *buffer)
{
    return buffer->mapped ? buffer->storage->data + buffer->mapping.offset : NULL;
}

static void *map_range(Context *ctx, Buffer *buffer, GLintptr offset, GLsizeiptr length, GLbitfield access)
{
    if (!buffer_check_range(ctx, buffer, offset, length))
        return NULL;
    REQUIRE_OR(NULL, !(access & ~(GLbitfield)MAP_ALL), GL_INVALID_VALUE, "access %#x has unknown bits",
               access);
    REQUIRE_OR(NULL, !buffer->mapped, GL_INVALID_OPERATION, "buffer %u is already mapped",
               buffer->object.name);
    REQUIRE_OR(NULL, !(access & MAP_OF_STORAGE & ~buffer->storage_flags), GL_INVALID_OPERATION,
               "access %#x asks for more than the storage flags, %#x", access, buffer->storage_flags);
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
    REQUIRE_OR(NULL, !ctx->es || access == GL_WRITE_ONLY, GL_INVALID_ENUM, "access is %s, not GL_WRITE_ONLY",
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

/* A flush has only its errors. */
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
        {GL_BUFFER_ACCESS, ctx->es ? GL_WRITE_ONLY : accesses[buffer->mapping.access & MAP_READ_WRITE]},
        {GL_BUFFER_ACCESS_FLAGS, buffer->mapping.access},
        {GL_BUFFER_IMMUTABLE_STORAGE, buffer->is_immutable},
        {GL_BUFFER_STORAGE_FLAGS, buffer->storage_flags},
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
