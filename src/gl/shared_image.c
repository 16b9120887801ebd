/* Pixels that textures and renderbuffers share with a window system: EGLImages and bound pbuffers. */
#include "gl/context.h"
#include "gl/framebuffer_object.h"
#include "gl/texture_object.h"

/* `own_references` are those that the image's object holds. Any others belong to EGLImages or siblings. */
static ShareResult share(TextureImage *image, unsigned slice, unsigned own_references, SharedImage *shared)
{
    if (!image->image || image->samples || image->blocks || image->borders)
        return SHARE_BAD_OBJECT;
    if (image->is_sibling && image->size.depth == 1 &&
        atomic_load(&image->image->references) > own_references)
        return SHARE_IN_USE;
    image->is_sibling = true;
    /* An unsized name means other bits in another API. */
    *shared = (SharedImage){image_retain(image->image), image->level, image->slice + slice,
                            internal_format_of(image->format->stored)->name};
    return SHARE_OK;
}

/* EGL_KHR_gl_image lets an incomplete texture share only level 0, and only if it has no other level. */
static bool has_only_level_zero(const Texture *texture)
{
    for (unsigned face = 0; face < texture_faces(texture); face++)
        for (unsigned level = 0; level < IMAGE_MAX_LEVELS; level++)
            if ((texture->images[face][level].image != NULL) != (level == 0))
                return false;
    return true;
}

static ShareResult share_texture(Context *ctx, GLenum target, Texture *texture, unsigned level,
                                 unsigned slice, SharedImage *shared)
{
    unsigned face =
        target == GL_TEXTURE_2D || target == GL_TEXTURE_3D ? 0 : target - GL_TEXTURE_CUBE_MAP_POSITIVE_X;
    GLenum wanted = target == GL_TEXTURE_2D || target == GL_TEXTURE_3D ? target : GL_TEXTURE_CUBE_MAP;
    if (!texture || texture_target_info(texture->target)->name != wanted)
        return SHARE_BAD_OBJECT;
    TextureLevels levels = texture->levels;
    bool complete = texture->parameters.sampler.state.mip_filter == FILTER_NONE ? levels.base_complete
                                                                                : levels.mipmap_complete;
    if (level >= IMAGE_MAX_LEVELS || (complete && !texture->images[face][level].image))
        return SHARE_BAD_LEVEL;
    if (!complete && (level != 0 || !has_only_level_zero(texture)))
        return SHARE_BAD_OBJECT;
    TextureImage *image = &texture->images[face][level];
    if (texture->target == TARGET_3D && slice >= image->size.depth)
        return SHARE_BAD_OBJECT;
    /* Gathering later would part the level from its siblings. */
    if (levels.base_complete &&
        !texture_gather(ctx, texture, levels.base, levels.mipmap_complete ? levels.count : 1))
        return SHARE_NO_MEMORY;

    unsigned own_references = 0;
    for (unsigned f = 0; f < texture_faces(texture); f++)
        for (unsigned l = 0; l < IMAGE_MAX_LEVELS; l++)
            own_references += texture->images[f][l].image == image->image;
    return share(image, texture->target == TARGET_3D ? slice : 0, own_references, shared);
}

ShareResult context_share_image(Context *ctx, GLenum target, GLuint name, unsigned level, unsigned slice,
                                SharedImage *shared)
{
    Call call;
    call_begin_in(ctx, &call, "eglCreateImage");
    ShareResult result;
    if (target == GL_RENDERBUFFER) {
        Renderbuffer *renderbuffer = names_find(&ctx->shared->renderbuffers, name);
        result = renderbuffer ? share(&renderbuffer->image, 0, 1, shared) : SHARE_BAD_OBJECT;
    } else {
        result = share_texture(ctx, target, names_find(&ctx->shared->textures, name), level, slice, shared);
    }
    call_end(ctx, &call);
    return result;
}

/* The texture takes over the image's reference. */
static void replace_levels(Context *ctx, Texture *texture, TextureImage image)
{
    texture_clear(texture);
    image.is_sibling = image.is_borrowed = true;
    texture->images[0][0] = image;
    texture_changed(ctx, texture);
}

/* Gives a new reference. False after recording an error. */
static bool find_image(Context *ctx, GLeglImageOES handle, FormatUse use, TextureImage *image)
{
    SharedImage shared;
    REQUIRE_OR(false, ctx->find_shared_image && ctx->find_shared_image(handle, &shared), GL_INVALID_VALUE,
               "image is not an EGLImage");
    *image = image_view(shared.image, shared.level, shared.slice,
                        internal_format_find(ctx, shared.internal_format, use));
    image->is_sibling = true;
    if (!image->format)
        image_release(shared.image);
    REQUIRE_OR(false, image->format, GL_INVALID_OPERATION, "the image's format, %s, does not suit the target",
               enum_name(shared.internal_format));
    return true;
}

void gl_EGLImageTargetTexture2DOES(Context *ctx, GLenum target, GLeglImageOES image)
{
    TextureSelection selection = texture_select_bound(ctx, target, 1 << TARGET_2D);
    TextureImage found;
    if (texture_check_mutable(ctx, selection, 0) && find_image(ctx, image, USE_TEXTURE, &found))
        replace_levels(ctx, selection.texture, found);
}

void gl_EGLImageTargetRenderbufferStorageOES(Context *ctx, GLenum target, GLeglImageOES image)
{
    Renderbuffer *renderbuffer = renderbuffer_bound(ctx, target);
    TextureImage found;
    if (!renderbuffer || !find_image(ctx, image, USE_RENDER, &found))
        return;
    image_clear(&renderbuffer->image);
    renderbuffer->image = found;
    context_shared_change(ctx, PART_TARGETS);
}

bool context_bind_image(Context *ctx, Image *image, bool with_alpha)
{
    Call call;
    call_begin_in(ctx, &call, "eglBindTexImage");
    Texture *texture = ctx->textures.units[ctx->textures.active_unit].textures[TARGET_2D];
    const InternalFormat *format = internal_format_of(image->layout.shape.format);
    bool binds = !texture_is_immutable(texture) && image->layout.shape.samples == 1;
    if (binds)
        replace_levels(ctx, texture,
                       image_view(image_retain(image), 0, 0,
                                  with_alpha ? format : internal_format_without_alpha(format)));
    call_end(ctx, &call);
    return binds;
}

static void release_from(Context *ctx, Texture *texture, const Image *image)
{
    if (texture->images[0][0].image != image)
        return;
    image_clear(&texture->images[0][0]);
    texture_changed(ctx, texture);
}

void context_release_image(Context *ctx, Image *image)
{
    Call call;
    call_begin_in(ctx, &call, "eglReleaseTexImage");
    release_from(ctx, ctx->textures.defaults[TARGET_2D], image);
    size_t position = 0;
    for (Texture *texture; (texture = names_next(&ctx->shared->textures, &position));)
        release_from(ctx, texture, image);
    call_end(ctx, &call);
}
