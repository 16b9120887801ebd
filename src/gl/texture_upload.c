/* Texture images from client pixels: glTexImage* and glTexSubImage*. */
#include "gl/context.h"
#include "gl/es_format.h"
#include "gl/legacy/pixel_transfer.h"
#include "gl/texture_object.h"

typedef struct ClientImage {
    unsigned dimensions;
    GLenum format, type;
    const void *pixels;
} ClientImage;

static void write_pixels(Context *ctx, const TextureImage *image, Box box, const Pixels *from,
                         const ClientFormat *client)
{
    Pixels to = image_pixels(image, box);
    REQUIRE_MEMORY(image_before_write(ctx, image) &&
                   pixel_transfer_unpack(ctx, &to, from, client, box.size, false));
    image_pixels_written(image, box);
}

static void specify_image(Context *ctx, TextureSelection selection, GLint level, GLint internalformat,
                          Region size, ClientImage source)
{
    ClientFormat client;
    if (!texture_check_mutable(ctx, selection, level) ||
        !client_format_find(ctx, source.format, source.type, &client))
        return;
    TextureImage model = {internal_format_find(ctx, internalformat, USE_TEXTURE)};
    REQUIRE(model.format, GL_INVALID_VALUE, "internalformat %s is not a texture format",
            enum_name(internalformat));
    if (!es_check_upload(ctx, &model.format, source.format, source.type) ||
        !texture_check_encodable(ctx, model.format, true) ||
        !texture_check_kind(ctx, model.format, client.kind) ||
        !texture_check_model(ctx, selection, level, size, &model))
        return;
    Pixels from = {0};
    if (!selection.is_proxy && !client_memory_pixels(ctx, client_source(source.pixels), &client,
                                                     source.dimensions, model.size, &from))
        return;

    bool fills = from.data && client.kind == internal_format_kind(model.format);
    const TextureImage *image = texture_specify(ctx, selection, level, &model, fills);
    if (image && from.data)
        write_pixels(ctx, image, (Box){.size = model.size}, &from, &client);
    texture_pixels_changed(ctx, selection, level);
}

static void modify_image(Context *ctx, TextureSelection selection, GLint level, Region region,
                         ClientImage source)
{
    ClientFormat client;
    Box box;
    Pixels from;
    if (!selection.texture || !client_format_find(ctx, source.format, source.type, &client) ||
        !texture_check_region(ctx, selection, level, region, &box))
        return;
    const InternalFormat *internal = selection.texture->images[selection.face][level].format;
    if (!es_check_upload(ctx, &internal, source.format, source.type) ||
        !texture_check_encodable(ctx, internal, false) || !texture_check_kind(ctx, internal, client.kind) ||
        !client_memory_pixels(ctx, client_source(source.pixels), &client, source.dimensions, box.size,
                              &from) ||
        !from.data)
        return;

    TexturePart parts[CUBE_FACES];
    unsigned count = texture_split(selection, level, box, parts);
    for (unsigned i = 0; i < count; i++) {
        Pixels part = from;
        part.data += i * from.slice_stride;
        write_pixels(ctx, parts[i].image, parts[i].box, &part, &client);
    }
    texture_pixels_changed(ctx, selection, level);
}

void gl_TexImage1D(Context *ctx, GLenum target, GLint level, GLint internalformat, GLsizei width,
                   GLint border, GLenum format, GLenum type, const void *pixels)
{
    TextureSelection selection = texture_select_bound(ctx, target, TARGETS_1D | TARGETS_PROXY);
    specify_image(ctx, selection, level, internalformat,
                  (Region){.width = width, .height = 1, .depth = 1, .border = border},
                  (ClientImage){1, format, type, pixels});
}

void gl_TexImage2D(Context *ctx, GLenum target, GLint level, GLint internalformat, GLsizei width,
                   GLsizei height, GLint border, GLenum format, GLenum type, const void *pixels)
{
    TextureSelection selection =
        texture_select_bound(ctx, target, TARGETS_2D | TARGETS_FACES | TARGETS_PROXY);
    specify_image(ctx, selection, level, internalformat,
                  (Region){.width = width, .height = height, .depth = 1, .border = border},
                  (ClientImage){2, format, type, pixels});
}

void gl_TexImage3D(Context *ctx, GLenum target, GLint level, GLint internalformat, GLsizei width,
                   GLsizei height, GLsizei depth, GLint border, GLenum format, GLenum type,
                   const void *pixels)
{
    TextureSelection selection = texture_select_bound(ctx, target, TARGETS_3D | TARGETS_PROXY);
    specify_image(ctx, selection, level, internalformat,
                  (Region){.width = width, .height = height, .depth = depth, .border = border},
                  (ClientImage){3, format, type, pixels});
}

void gl_TexSubImage1D(Context *ctx, GLenum target, GLint level, GLint xoffset, GLsizei width, GLenum format,
                      GLenum type, const void *pixels)
{
    TextureSelection selection = texture_select_bound(ctx, target, TARGETS_1D);
    modify_image(ctx, selection, level, (Region){xoffset, 0, 0, width, 1, 1},
                 (ClientImage){1, format, type, pixels});
}

void gl_TexSubImage2D(Context *ctx, GLenum target, GLint level, GLint xoffset, GLint yoffset, GLsizei width,
                      GLsizei height, GLenum format, GLenum type, const void *pixels)
{
    TextureSelection selection = texture_select_bound(ctx, target, TARGETS_2D | TARGETS_FACES);
    modify_image(ctx, selection, level, (Region){xoffset, yoffset, 0, width, height, 1},
                 (ClientImage){2, format, type, pixels});
}

void gl_TexSubImage3D(Context *ctx, GLenum target, GLint level, GLint xoffset, GLint yoffset, GLint zoffset,
                      GLsizei width, GLsizei height, GLsizei depth, GLenum format, GLenum type,
                      const void *pixels)
{
    TextureSelection selection = texture_select_bound(ctx, target, TARGETS_3D);
    modify_image(ctx, selection, level, (Region){xoffset, yoffset, zoffset, width, height, depth},
                 (ClientImage){3, format, type, pixels});
}

void gl_TextureSubImage1D(Context *ctx, GLuint texture, GLint level, GLint xoffset, GLsizei width,
                          GLenum format, GLenum type, const void *pixels)
{
    TextureSelection selection = texture_select_named(ctx, texture, TARGETS_1D);
    modify_image(ctx, selection, level, (Region){xoffset, 0, 0, width, 1, 1},
                 (ClientImage){1, format, type, pixels});
}

void gl_TextureSubImage2D(Context *ctx, GLuint texture, GLint level, GLint xoffset, GLint yoffset,
                          GLsizei width, GLsizei height, GLenum format, GLenum type, const void *pixels)
{
    TextureSelection selection = texture_select_named(ctx, texture, TARGETS_2D);
    modify_image(ctx, selection, level, (Region){xoffset, yoffset, 0, width, height, 1},
                 (ClientImage){2, format, type, pixels});
}

void gl_TextureSubImage3D(Context *ctx, GLuint texture, GLint level, GLint xoffset, GLint yoffset,
                          GLint zoffset, GLsizei width, GLsizei height, GLsizei depth, GLenum format,
                          GLenum type, const void *pixels)
{
    TextureSelection selection = texture_select_named(ctx, texture, TARGETS_3D | TARGETS_CUBE);
    modify_image(ctx, selection, level, (Region){xoffset, yoffset, zoffset, width, height, depth},
                 (ClientImage){3, format, type, pixels});
}
