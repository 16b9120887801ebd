/* The image units, through which shaders load and store texels. */
#include "gl/context.h"
#include "gl/texture_object.h"

static ImageUnit unbound(const Context *ctx)
{
    return (ImageUnit){.access = GL_READ_ONLY, .format = ctx->es ? GL_R32UI : GL_R8};
}

static void bind(Context *ctx, unsigned unit, ImageUnit value)
{
    ImageUnit *binding = &ctx->textures.images[unit];
    object_retain(value.texture);
    object_release(binding->texture);
    *binding = value;
    ctx->dirty |= PART_TEXTURES;
}

void image_units_reset(Context *ctx, const Texture *texture)
{
    for (unsigned unit = 0; unit < MAX_IMAGE_UNITS; unit++)
        if (!texture || ctx->textures.images[unit].texture == texture)
            bind(ctx, unit, unbound(ctx));
}

void gl_BindImageTexture(Context *ctx, GLuint unit, GLuint texture, GLint level, GLboolean layered,
                         GLint layer, GLenum access, GLenum format)
{
    Texture *object = names_find(&ctx->shared->textures, texture);
    REQUIRE(unit < MAX_IMAGE_UNITS, GL_INVALID_VALUE, "unit is %u, but there are %d", unit, MAX_IMAGE_UNITS);
    REQUIRE(object || !texture, GL_INVALID_VALUE, "texture %u is not an existing texture object", texture);
    REQUIRE(level >= 0, GL_INVALID_VALUE, "level %d is negative", level);
    REQUIRE(layer >= 0, GL_INVALID_VALUE, "layer %d is negative", layer);
    REQUIRE(access == GL_READ_ONLY || access == GL_WRITE_ONLY || access == GL_READ_WRITE,
            ctx->es ? GL_INVALID_ENUM : GL_INVALID_VALUE,
            "access is %s, not GL_READ_ONLY, GL_WRITE_ONLY or GL_READ_WRITE", enum_name(access));
    REQUIRE(internal_format_find(ctx, format, USE_IMAGE), GL_INVALID_VALUE,
            "format %s is not a format of image units", enum_name(format));
    if (ctx->es && object) {
        REQUIRE(!texture_is(object, TARGETS_MULTISAMPLE), GL_INVALID_ENUM,
                "texture %u is multisampled, which no image of OpenGL ES is", texture);
        REQUIRE(texture_is_immutable(object) || object->target == TARGET_BUFFER, GL_INVALID_OPERATION,
                "texture %u has neither immutable storage nor a buffer's", texture);
    }
    bind(ctx, unit, (ImageUnit){object, level, layer, layered, access, format});
}

static void bind_whole(Context *ctx, unsigned unit, GLuint name)
{
    Texture *texture = texture_select_named(ctx, name, TARGETS_ALL).texture;
    if (!texture)
        return;
    const TextureImage *image = &texture->images[0][0];
    REQUIRE(!extent_is_empty(texture_image_size(texture, 0, 0)), GL_INVALID_OPERATION,
            "texture %u has no texels at level 0", name);
    const InternalFormat *format = internal_format_effective(image->format);
    REQUIRE(format->uses & USE_IMAGE, GL_INVALID_OPERATION,
            "texture %u has the format %s, which is not one of image units", name, enum_name(format->name));
    bind(ctx, unit, (ImageUnit){texture, .layered = true, .access = GL_READ_WRITE, .format = format->name});
}

void gl_BindImageTextures(Context *ctx, GLuint first, GLsizei count, const GLuint *textures)
{
    if (!bindings_check_range(ctx, first, count, MAX_IMAGE_UNITS))
        return;
    for (GLsizei i = 0; i < count; i++) {
        if (textures && textures[i])
            bind_whole(ctx, first + i, textures[i]);
        else
            bind(ctx, first + i, unbound(ctx));
    }
}
