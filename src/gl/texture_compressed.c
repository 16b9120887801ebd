/* Texture images from compressed blocks: glCompressedTexImage* and glCompressedTexSubImage*. */
#include "gl/context.h"
#include "gl/texture_object.h"

static const InternalFormat *find_compressed(Context *ctx, GLenum name)
{
    const InternalFormat *format = internal_format_find(ctx, name, USE_TEXTURE);
    REQUIRE_OR(NULL, format && format->compression, GL_INVALID_ENUM, "%s is not a specific compressed format",
               enum_name(name));
    return format;
}

static bool find_blocks(Context *ctx, TextureSelection selection, const InternalFormat *format, Extent size,
                        GLsizei image_size, const void *data, ClientBlocks *blocks)
{
    size_t needed = image_compressed_size(format, size);
    REQUIRE_OR(false, image_size >= 0 && (size_t)image_size == needed, GL_INVALID_VALUE,
               "imageSize is %d, but the blocks take %zu bytes", image_size, needed);
    return client_memory_blocks(ctx, client_source(data), format->compression,
                                texture_client_dimensions(selection), size, blocks);
}

static void write_blocks(Context *ctx, const TextureImage *image, Box box, const ClientBlocks *blocks)
{
    REQUIRE_MEMORY(image_before_write(ctx, image));
    image_transfer_blocks(image, box, blocks, TRANSFER_UNPACK);
    image_blocks_written(image, box);
}

static void specify_image(Context *ctx, TextureSelection selection, GLint level, GLenum internalformat,
                          Region size, GLsizei image_size, const void *data)
{
    if (!selection.texture)
        return;
    REQUIRE(selection.texture->target != TARGET_RECTANGLE, GL_INVALID_ENUM,
            "target is a rectangle texture, which cannot be compressed");
    TextureImage model = {find_compressed(ctx, internalformat)};
    if (!model.format)
        return;
    REQUIRE(image_size >= 0, GL_INVALID_VALUE, "imageSize %d is negative", image_size);
    REQUIRE(size.border == 0, ctx->es ? GL_INVALID_VALUE : GL_INVALID_OPERATION,
            "border is %d, but a compressed image has none", size.border);
    if (!texture_check_mutable(ctx, selection, level) ||
        !texture_check_model(ctx, selection, level, size, &model))
        return;
    ClientBlocks blocks = {0};
    if (!selection.is_proxy &&
        !find_blocks(ctx, selection, model.format, model.size, image_size, data, &blocks))
        return;

    const TextureImage *image = texture_specify(ctx, selection, level, &model, blocks.data);
    if (image && blocks.data)
        write_blocks(ctx, image, (Box){.size = model.size}, &blocks);
    texture_pixels_changed(ctx, selection, level);
}

static void modify_image(Context *ctx, TextureSelection selection, GLint level, Region region, GLenum format,
                         GLsizei image_size, const void *data)
{
    if (!selection.texture)
        return;
    const TargetInfo *target = texture_target_info(selection.texture->target);
    REQUIRE(target->takes_compression || target->dimensions == 3,
            selection.is_named || (target->has_mipmaps && target->name != GL_TEXTURE_1D)
                ? GL_INVALID_OPERATION
                : GL_INVALID_ENUM,
            "%s cannot be compressed", enum_name(target->name));
    const InternalFormat *given = find_compressed(ctx, format);
    Box box;
    if (!given || !texture_check_region(ctx, selection, level, region, &box))
        return;
    const TextureImage *image = &selection.texture->images[selection.face][level];
    REQUIRE(given == image->format, GL_INVALID_OPERATION, "format is %s, but the image has %s",
            enum_name(format), enum_name(image->format->name));
    ClientBlocks blocks;
    if (!texture_check_blocks(ctx, image, box, GL_INVALID_OPERATION) ||
        !find_blocks(ctx, selection, given, box.size, image_size, data, &blocks) || !blocks.data)
        return;

    TexturePart parts[CUBE_FACES];
    unsigned count = texture_split(selection, level, box, parts);
    for (unsigned i = 0; i < count; i++) {
        ClientBlocks part = blocks;
        part.data += i * part.slice_stride;
        write_blocks(ctx, parts[i].image, parts[i].box, &part);
    }
    texture_pixels_changed(ctx, selection, level);
}

void gl_CompressedTexImage1D(Context *ctx, GLenum target, GLint level, GLenum internalformat, GLsizei width,
                             GLint border, GLsizei imageSize, const void *data)
{
    TextureSelection selection = texture_select_bound(ctx, target, TARGETS_1D | TARGETS_PROXY);
    specify_image(ctx, selection, level, internalformat,
                  (Region){.width = width, .height = 1, .depth = 1, .border = border}, imageSize, data);
}

void gl_CompressedTexImage2D(Context *ctx, GLenum target, GLint level, GLenum internalformat, GLsizei width,
                             GLsizei height, GLint border, GLsizei imageSize, const void *data)
{
    TextureSelection selection =
        texture_select_bound(ctx, target, TARGETS_2D | TARGETS_FACES | TARGETS_PROXY);
    specify_image(ctx, selection, level, internalformat,
                  (Region){.width = width, .height = height, .depth = 1, .border = border}, imageSize, data);
}

void gl_CompressedTexImage3D(Context *ctx, GLenum target, GLint level, GLenum internalformat, GLsizei width,
                             GLsizei height, GLsizei depth, GLint border, GLsizei imageSize, const void *data)
{
    TextureSelection selection = texture_select_bound(ctx, target, TARGETS_3D | TARGETS_PROXY);
    specify_image(ctx, selection, level, internalformat,
                  (Region){.width = width, .height = height, .depth = depth, .border = border}, imageSize,
                  data);
}

void gl_CompressedTexSubImage1D(Context *ctx, GLenum target, GLint level, GLint xoffset, GLsizei width,
                                GLenum format, GLsizei imageSize, const void *data)
{
    TextureSelection selection = texture_select_bound(ctx, target, TARGETS_1D);
    modify_image(ctx, selection, level, (Region){xoffset, 0, 0, width, 1, 1}, format, imageSize, data);
}

void gl_CompressedTexSubImage2D(Context *ctx, GLenum target, GLint level, GLint xoffset, GLint yoffset,
                                GLsizei width, GLsizei height, GLenum format, GLsizei imageSize,
                                const void *data)
{
    TextureSelection selection = texture_select_bound(ctx, target, TARGETS_2D | TARGETS_FACES);
    modify_image(ctx, selection, level, (Region){xoffset, yoffset, 0, width, height, 1}, format, imageSize,
                 data);
}

void gl_CompressedTexSubImage3D(Context *ctx, GLenum target, GLint level, GLint xoffset, GLint yoffset,
                                GLint zoffset, GLsizei width, GLsizei height, GLsizei depth, GLenum format,
                                GLsizei imageSize, const void *data)
{
    TextureSelection selection = texture_select_bound(ctx, target, TARGETS_3D);
    modify_image(ctx, selection, level, (Region){xoffset, yoffset, zoffset, width, height, depth}, format,
                 imageSize, data);
}

void gl_CompressedTextureSubImage1D(Context *ctx, GLuint texture, GLint level, GLint xoffset, GLsizei width,
                                    GLenum format, GLsizei imageSize, const void *data)
{
    TextureSelection selection = texture_select_named(ctx, texture, TARGETS_1D);
    modify_image(ctx, selection, level, (Region){xoffset, 0, 0, width, 1, 1}, format, imageSize, data);
}

void gl_CompressedTextureSubImage2D(Context *ctx, GLuint texture, GLint level, GLint xoffset, GLint yoffset,
                                    GLsizei width, GLsizei height, GLenum format, GLsizei imageSize,
                                    const void *data)
{
    TextureSelection selection = texture_select_named(ctx, texture, TARGETS_2D);
    modify_image(ctx, selection, level, (Region){xoffset, yoffset, 0, width, height, 1}, format, imageSize,
                 data);
}

void gl_CompressedTextureSubImage3D(Context *ctx, GLuint texture, GLint level, GLint xoffset, GLint yoffset,
                                    GLint zoffset, GLsizei width, GLsizei height, GLsizei depth,
                                    GLenum format, GLsizei imageSize, const void *data)
{
    TextureSelection selection = texture_select_named(ctx, texture, TARGETS_3D | TARGETS_CUBE);
    modify_image(ctx, selection, level, (Region){xoffset, yoffset, zoffset, width, height, depth}, format,
                 imageSize, data);
}
