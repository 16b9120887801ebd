/* Filling and invalidating the images of textures: glClearTex*Image and glInvalidateTex*Image. */
#include "gl/context.h"
#include "gl/texture_object.h"

enum { LARGEST_TEXEL = 16 };

static void fill_row(uint8_t *row, size_t size, const uint8_t *texel, size_t texel_size)
{
    memcpy(row, texel, texel_size);
    for (size_t filled = texel_size; filled < size; filled *= 2)
        memcpy(row + filled, row, MIN(filled, size - filled));
}

static void fill(Context *ctx, TexturePart part, const Pixels *value)
{
    Pixels first = image_pixels(part.image, part.box);
    uint8_t texel[LARGEST_TEXEL] = {0};
    REQUIRE_MEMORY(
        image_before_write(ctx, part.image) &&
        (!value->data || copy_pixels(&(Pixels){texel, first.layout}, value, (Extent){1, 1, 1}, false)));

    size_t row_size = (size_t)part.box.size.width * first.layout.bytes;
    size_t sample_stride = image_surface(part.image).level.sample_stride;
    fill_row(first.data, row_size, texel, first.layout.bytes);
    for (size_t z = 0; z < part.box.size.depth; z++) {
        for (size_t sample = 0; sample < MAX(part.image->samples, 1U); sample++) {
            uint8_t *plane = first.data + z * first.slice_stride + sample * sample_stride;
            for (size_t y = plane == first.data; y < part.box.size.height; y++)
                memcpy(plane + y * first.row_stride, first.data, row_size);
        }
    }
}

/* No region stands for the whole level. */
static void clear(Context *ctx, GLuint texture, GLint level, const Region *region, GLenum format, GLenum type,
                  const void *data)
{
    TextureSelection selection = texture_select_named(ctx, texture, TARGETS_ALL & ~TARGETS_BUFFER);
    ClientFormat client;
    Box box;
    if (!texture_check_image(ctx, selection, level) || !client_format_find(ctx, format, type, &client))
        return;
    const InternalFormat *internal = selection.texture->images[0][level].format;
    REQUIRE(!internal->compression, GL_INVALID_OPERATION, "level %d is compressed", level);
    REQUIRE(!client.is_index && !client.is_bitmap, GL_INVALID_ENUM,
            "a texture cannot be cleared with colour indices or bits");
    REQUIRE(client.kind == internal_format_kind(internal), GL_INVALID_OPERATION,
            "format gives %s, but the image holds %s", kind_name(client.kind),
            kind_name(internal_format_kind(internal)));
    if (!texture_check_bounds(ctx, selection, level, region, GL_INVALID_OPERATION, &box))
        return;

    TexturePart parts[CUBE_FACES];
    unsigned count = texture_split(selection, level, box, parts);
    for (unsigned i = 0; i < count; i++)
        fill(ctx, parts[i], &(Pixels){(uint8_t *)data, client.layout});
}

void gl_ClearTexImage(Context *ctx, GLuint texture, GLint level, GLenum format, GLenum type, const void *data)
{
    clear(ctx, texture, level, NULL, format, type, data);
}

void gl_ClearTexSubImage(Context *ctx, GLuint texture, GLint level, GLint xoffset, GLint yoffset,
                         GLint zoffset, GLsizei width, GLsizei height, GLsizei depth, GLenum format,
                         GLenum type, const void *data)
{
    clear(ctx, texture, level, &(Region){xoffset, yoffset, zoffset, width, height, depth}, format, type,
          data);
}

/* Invalid texels keep their values, so that they are the same everywhere. That leaves only the checks. */
void gl_InvalidateTexImage(Context *ctx, GLuint texture, GLint level)
{
    texture_check_level(ctx, texture_select_named(ctx, texture, TARGETS_ALL), level);
}

void gl_InvalidateTexSubImage(Context *ctx, GLuint texture, GLint level, GLint xoffset, GLint yoffset,
                              GLint zoffset, GLsizei width, GLsizei height, GLsizei depth)
{
    TextureSelection selection = texture_select_named(ctx, texture, TARGETS_ALL);
    Box box;
    if (texture_check_level(ctx, selection, level))
        texture_check_bounds(ctx, selection, level,
                             &(Region){xoffset, yoffset, zoffset, width, height, depth}, GL_INVALID_OPERATION,
                             &box);
}
