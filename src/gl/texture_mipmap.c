/* glGenerateMipmap, and the GL_GENERATE_MIPMAP that came before it. */
#include "gl/context.h"
#include "gl/texture_object.h"

static bool generate_level(Context *ctx, Texture *texture, unsigned face, unsigned level)
{
    const TextureImage *above = &texture->images[face][level - 1], *image = &texture->images[face][level];
    if (!render_before_read(ctx->renderer, above->image->storage))
        return false;
    /* A level that is apart from the one above is given a new place, so that sampling need not move it. */
    TextureImage model = texture_reduced(texture, above, 1);
    bool stays = image_is_alike(image, &model) && (image->image == above->image || image->is_sibling);
    if (!stays && !texture_define(ctx, texture, face, level, &model, false))
        return false;

    Surface from = image_surface(above), to = image_surface(image);
    return image_before_write(ctx, image) && copy_reduce(&to, &from, texture->target == TARGET_3D);
}

static void generate_face(Context *ctx, Texture *texture, unsigned face)
{
    unsigned base = texture->levels.base;
    unsigned end = base + texture_chain_length(texture, image_inside(&texture->images[face][base]));
    end = MIN(end, texture_is_immutable(texture) ? texture->range.levels : IMAGE_MAX_LEVELS);
    end = MIN(end, texture->parameters.max_level + 1);
    unsigned made = base + 1;
    while (made < end && generate_level(ctx, texture, face, made))
        made++;
    /* Compression comes last, so that its errors do not add up from level to level. */
    for (const TextureImage *image = &texture->images[face][base + 1]; image < &texture->images[face][made];
         image++)
        image_pixels_written(image, (Box){.size = image->size});
    REQUIRE_MEMORY(made >= end);
}

void texture_pixels_changed(Context *ctx, TextureSelection selection, GLint level)
{
    Texture *texture = selection.texture;
    if (!texture->parameters.generates_mipmap || (unsigned)level != texture->levels.base)
        return;
    for (unsigned face = 0; face < texture_faces(texture); face++) {
        const TextureImage *image = &texture->images[face][level];
        if ((selection.is_whole_cube || face == selection.face) && image->image &&
            !extent_is_empty(image_inside(image)) && internal_format_reduces(ctx, image->format))
            generate_face(ctx, texture, face);
    }
}

static void generate_mipmap(Context *ctx, Texture *texture)
{
    if (!texture)
        return;
    REQUIRE(texture->levels.base_complete || !texture_is(texture, TARGETS_CUBES), GL_INVALID_OPERATION,
            "the cube map's faces are missing or differ at the base level");
    unsigned base = texture->levels.base;
    const InternalFormat *format = base < COUNT(texture->images[0]) ? texture->images[0][base].format : NULL;
    REQUIRE(format || !ctx->es, GL_INVALID_OPERATION, "the base level has not been specified");
    if (!format || !texture->levels.base_complete)
        return;
    REQUIRE(internal_format_reduces(ctx, format), GL_INVALID_OPERATION,
            "the base level has the format %s, of which no mipmaps can be made", enum_name(format->name));
    for (unsigned face = 0; face < texture_faces(texture); face++)
        generate_face(ctx, texture, face);
}

void gl_GenerateMipmap(Context *ctx, GLenum target)
{
    generate_mipmap(ctx, texture_select_bound(ctx, target, TARGETS_MIPMAPPED).texture);
}

void gl_GenerateTextureMipmap(Context *ctx, GLuint texture)
{
    generate_mipmap(ctx, texture_select_named(ctx, texture, TARGETS_MIPMAPPED).texture);
}
