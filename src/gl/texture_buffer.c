/* Buffer textures, whose texels are the bytes of a buffer. */
#include "gl/context.h"
#include "gl/texture_object.h"

static uint32_t count_texels(const Texture *texture)
{
    const IndexedBuffer *range = &texture->buffer;
    if (!range->buffer || range->buffer->size <= range->offset)
        return 0;
    GLsizeiptr size = range->buffer->size - range->offset;
    if (range->size)
        size = MIN(size, range->size);
    return MIN(size / internal_format_texel(texture->images[0][0].format).bytes, MAX_BUFFER_TEXELS);
}

Extent texture_image_size(const Texture *texture, unsigned face, unsigned level)
{
    return texture->buffer.buffer ? (Extent){count_texels(texture), 1, 1} : texture->images[face][level].size;
}

GLint texture_get_buffer_state(const Context *ctx, GLenum pname)
{
    const Texture *texture = ctx->textures.units[ctx->textures.active_unit].textures[TARGET_BUFFER];
    if (pname == GL_TEXTURE_BUFFER_FORMAT_ARB)
        return texture->images[0][0].format->name;
    return (GLint)object_name(texture->buffer.buffer);
}

/* A size of 0 stands for the whole buffer. */
static void attach_buffer(Context *ctx, Texture *texture, GLenum internalformat, GLuint name, GLintptr offset,
                          GLsizeiptr size)
{
    if (!texture)
        return;
    const InternalFormat *format = internal_format_find(ctx, internalformat, USE_BUFFER);
    REQUIRE(format, GL_INVALID_ENUM, "internalformat %s is not a format of buffer textures",
            enum_name(internalformat));
    Buffer *buffer = name ? buffer_named(ctx, name) : NULL;
    if (name && !buffer)
        return;
    REQUIRE(!buffer || size <= buffer->size - offset, GL_INVALID_VALUE,
            "size %td from offset %td is not within the buffer's %td bytes", size, offset, buffer->size);

    if (buffer)
        buffer->parts |= PART_TEXTURES;
    OBJECT_BIND(texture->buffer.buffer, buffer);
    texture->buffer.offset = buffer ? offset : 0;
    texture->buffer.size = buffer ? size : 0;
    texture->images[0][0].format = format;
    texture_changed(ctx, texture);
}

void gl_TexBuffer(Context *ctx, GLenum target, GLenum internalformat, GLuint buffer)
{
    attach_buffer(ctx, texture_select_bound(ctx, target, TARGETS_BUFFER).texture, internalformat, buffer, 0,
                  0);
}

void gl_TextureBuffer(Context *ctx, GLuint texture, GLenum internalformat, GLuint buffer)
{
    attach_buffer(ctx, texture_select_named(ctx, texture, TARGETS_BUFFER).texture, internalformat, buffer, 0,
                  0);
}

static void attach_range(Context *ctx, Texture *texture, GLenum internalformat, GLuint name, GLintptr offset,
                         GLsizeiptr size)
{
    if (!texture)
        return;
    REQUIRE(!name || (offset >= 0 && offset % TEXTURE_BUFFER_ALIGNMENT == 0), GL_INVALID_VALUE,
            "offset %td is negative or not a multiple of %d", offset, TEXTURE_BUFFER_ALIGNMENT);
    REQUIRE(!name || size > 0, GL_INVALID_VALUE, "size %td is not positive", size);
    attach_buffer(ctx, texture, internalformat, name, offset, size);
}

void gl_TexBufferRange(Context *ctx, GLenum target, GLenum internalformat, GLuint buffer, GLintptr offset,
                       GLsizeiptr size)
{
    attach_range(ctx, texture_select_bound(ctx, target, TARGETS_BUFFER).texture, internalformat, buffer,
                 offset, size);
}

void gl_TextureBufferRange(Context *ctx, GLuint texture, GLenum internalformat, GLuint buffer,
                           GLintptr offset, GLsizeiptr size)
{
    attach_range(ctx, texture_select_named(ctx, texture, TARGETS_BUFFER).texture, internalformat, buffer,
                 offset, size);
}
