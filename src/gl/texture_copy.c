/* Texture images from the read framebuffer: glCopyTexImage* and glCopyTexSubImage*. */
#include "gl/context.h"
#include "gl/es_format.h"
#include "gl/framebuffer_object.h"
#include "gl/texture_object.h"

static void copy_into(Context *ctx, const ReadSource *source, GLint x, GLint y, const TextureImage *image,
                      Box box)
{
    Pixels to = image_pixels(image, box);
    REQUIRE_MEMORY(image_before_write(ctx, image) &&
                   read_source_copy(ctx, source, x, y, box.size, &to, image->image->storage));
    image_pixels_written(image, box);
}

static void specify_image(Context *ctx, TextureSelection selection, GLint level, GLenum internalformat,
                          GLint x, GLint y, Region size)
{
    if (!texture_check_mutable(ctx, selection, level))
        return;
    TextureImage model = {internal_format_find(ctx, internalformat, USE_TEXTURE)};
    /* A count of components is a format for glTexImage* alone. */
    REQUIRE(model.format && internalformat > 4, GL_INVALID_ENUM, "internalformat %s is not a texture format",
            enum_name(internalformat));
    ReadSource source;
    if (!texture_check_encodable(ctx, model.format, true) ||
        !texture_check_model(ctx, selection, level, size, &model) ||
        !read_source_find(ctx, internal_format_kind(model.format), &source) ||
        !es_check_new_copy(ctx, &model.format))
        return;

    /* The image that is replaced may be the one that is read. */
    Storage *held[] = {storage_retain(source.surfaces[0].storage),
                       storage_retain(source.surfaces[1].storage)};
    bool fills = x >= 0 && y >= 0 && (int64_t)x + size.width <= source.width &&
                 (int64_t)y + size.height <= source.height;
    const TextureImage *image = texture_specify(ctx, selection, level, &model, fills);
    if (image)
        copy_into(ctx, &source, x, y, image, (Box){.size = model.size});
    storage_release(held[0]);
    storage_release(held[1]);
    texture_pixels_changed(ctx, selection, level);
}

static void modify_image(Context *ctx, TextureSelection selection, GLint level, Region region, GLint x,
                         GLint y)
{
    Box box;
    if (!texture_check_region(ctx, selection, level, region, &box))
        return;
    ReadSource source;
    TexturePart parts[CUBE_FACES];
    const InternalFormat *format = selection.texture->images[selection.face][level].format;
    if (!texture_check_encodable(ctx, format, false) ||
        !read_source_find(ctx, internal_format_kind(format), &source) || !es_check_copy(ctx, format) ||
        !texture_split(selection, level, box, parts))
        return;
    copy_into(ctx, &source, x, y, parts[0].image, parts[0].box);
    texture_pixels_changed(ctx, selection, level);
}

void gl_CopyTexImage1D(Context *ctx, GLenum target, GLint level, GLenum internalformat, GLint x, GLint y,
                       GLsizei width, GLint border)
{
    TextureSelection selection = texture_select_bound(ctx, target, TARGETS_1D);
    specify_image(ctx, selection, level, internalformat, x, y,
                  (Region){.width = width, .height = 1, .depth = 1, .border = border});
}

void gl_CopyTexImage2D(Context *ctx, GLenum target, GLint level, GLenum internalformat, GLint x, GLint y,
                       GLsizei width, GLsizei height, GLint border)
{
    TextureSelection selection = texture_select_bound(ctx, target, TARGETS_2D | TARGETS_FACES);
    specify_image(ctx, selection, level, internalformat, x, y,
                  (Region){.width = width, .height = height, .depth = 1, .border = border});
}

void gl_CopyTexSubImage1D(Context *ctx, GLenum target, GLint level, GLint xoffset, GLint x, GLint y,
                          GLsizei width)
{
    TextureSelection selection = texture_select_bound(ctx, target, TARGETS_1D);
    modify_image(ctx, selection, level, (Region){xoffset, 0, 0, width, 1, 1}, x, y);
}

void gl_CopyTexSubImage2D(Context *ctx, GLenum target, GLint level, GLint xoffset, GLint yoffset, GLint x,
                          GLint y, GLsizei width, GLsizei height)
{
    TextureSelection selection = texture_select_bound(ctx, target, TARGETS_2D | TARGETS_FACES);
    modify_image(ctx, selection, level, (Region){xoffset, yoffset, 0, width, height, 1}, x, y);
}

void gl_CopyTexSubImage3D(Context *ctx, GLenum target, GLint level, GLint xoffset, GLint yoffset,
                          GLint zoffset, GLint x, GLint y, GLsizei width, GLsizei height)
{
    TextureSelection selection = texture_select_bound(ctx, target, TARGETS_3D);
    modify_image(ctx, selection, level, (Region){xoffset, yoffset, zoffset, width, height, 1}, x, y);
}

void gl_CopyTextureSubImage1D(Context *ctx, GLuint texture, GLint level, GLint xoffset, GLint x, GLint y,
                              GLsizei width)
{
    TextureSelection selection = texture_select_named(ctx, texture, TARGETS_1D);
    modify_image(ctx, selection, level, (Region){xoffset, 0, 0, width, 1, 1}, x, y);
}

void gl_CopyTextureSubImage2D(Context *ctx, GLuint texture, GLint level, GLint xoffset, GLint yoffset,
                              GLint x, GLint y, GLsizei width, GLsizei height)
{
    TextureSelection selection = texture_select_named(ctx, texture, TARGETS_2D);
    modify_image(ctx, selection, level, (Region){xoffset, yoffset, 0, width, height, 1}, x, y);
}

void gl_CopyTextureSubImage3D(Context *ctx, GLuint texture, GLint level, GLint xoffset, GLint yoffset,
                              GLint zoffset, GLint x, GLint y, GLsizei width, GLsizei height)
{
    TextureSelection selection = texture_select_named(ctx, texture, TARGETS_3D | TARGETS_CUBE);
    modify_image(ctx, selection, level, (Region){xoffset, yoffset, zoffset, width, height, 1}, x, y);
}
