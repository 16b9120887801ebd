/* Textures that are given all their storage at once: immutable and multisample textures. */
#include "gl/context.h"
#include "gl/texture_object.h"

static bool check_immutable(Context *ctx, TextureSelection selection, Region size)
{
    REQUIRE_OR(false, size.width > 0 && size.height > 0 && size.depth > 0, GL_INVALID_VALUE,
               "the size %dx%dx%d is less than one texel", size.width, size.height, size.depth);
    REQUIRE_OR(false, selection.is_proxy || object_name(selection.texture), GL_INVALID_OPERATION,
               "the default texture is bound, which cannot be made immutable");
    return true;
}

static void make_immutable(Context *ctx, TextureSelection selection, unsigned levels,
                           const TextureImage *model)
{
    Texture *texture = selection.texture;
    if (selection.is_proxy) {
        texture_clear(texture);
        for (unsigned level = 0; model->format && level < levels; level++)
            texture->images[0][level] = texture_reduced(texture, model, level);
        return;
    }
    REQUIRE_MEMORY(texture_define_chain(ctx, texture, levels, model));
    texture->storage_levels = levels;
    texture->range = (ViewRange){.levels = levels,
                                 .layers = texture->target == TARGET_3D ? 1 : texture_layers(texture, 0)};
    texture_changed(ctx, texture);
}

static void allocate_levels(Context *ctx, TextureSelection selection, GLsizei levels, GLenum internalformat,
                            Region size)
{
    if (!texture_check_mutable(ctx, selection, 0))
        return;
    TextureImage model = {internal_format_find(ctx, internalformat, USE_STORAGE)};
    REQUIRE(model.format, GL_INVALID_ENUM, "internalformat %s is not a sized texture format",
            enum_name(internalformat));
    REQUIRE(levels > 0, GL_INVALID_VALUE, "levels is %d, not at least 1", levels);
    if (!check_immutable(ctx, selection, size) || !texture_check_model(ctx, selection, 0, size, &model))
        return;
    unsigned most = texture_chain_length(selection.texture, (Extent){size.width, size.height, size.depth});
    REQUIRE((unsigned)levels <= most, GL_INVALID_OPERATION, "levels is %d, but the size allows %u", levels,
            most);
    make_immutable(ctx, selection, levels, &model);
}

static bool check_multisample(Context *ctx, TextureSelection selection, GLsizei samples,
                              GLenum internalformat, Region size, TextureImage *model)
{
    if (!texture_check_mutable(ctx, selection, 0))
        return false;
    REQUIRE_OR(false, samples > 0, GL_INVALID_VALUE, "samples is %d, not at least 1", samples);
    model->format = internal_format_find(ctx, internalformat, USE_RENDER);
    REQUIRE_OR(false, model->format, GL_INVALID_ENUM, "internalformat %s is not renderable",
               enum_name(internalformat));
    REQUIRE_OR(false, samples <= MAX_IMAGE_SAMPLES || selection.is_proxy, GL_INVALID_OPERATION,
               "samples is %d, but the most is %d", samples, MAX_IMAGE_SAMPLES);
    model->samples = image_round_samples(samples);
    if (!texture_check_model(ctx, selection, 0, size, model))
        return false;
    if (samples > MAX_IMAGE_SAMPLES)
        *model = (TextureImage){0};
    return true;
}

static void specify_multisample(Context *ctx, TextureSelection selection, GLsizei samples,
                                GLenum internalformat, Region size, bool fixed_locations)
{
    TextureImage model = {.varied_locations = !fixed_locations};
    if (check_multisample(ctx, selection, samples, internalformat, size, &model))
        texture_specify(ctx, selection, 0, &model, false);
}

static void allocate_multisample(Context *ctx, TextureSelection selection, GLsizei samples,
                                 GLenum internalformat, Region size, bool fixed_locations)
{
    TextureImage model = {.varied_locations = !fixed_locations};
    if (!check_multisample(ctx, selection, samples, internalformat, size, &model) ||
        !check_immutable(ctx, selection, size))
        return;
    REQUIRE(internal_format_find(ctx, internalformat, USE_STORAGE), GL_INVALID_ENUM,
            "internalformat %s is not sized", enum_name(internalformat));
    make_immutable(ctx, selection, 1, &model);
}

void gl_TexStorage1D(Context *ctx, GLenum target, GLsizei levels, GLenum internalformat, GLsizei width)
{
    TextureSelection selection = texture_select_bound(ctx, target, TARGETS_1D | TARGETS_PROXY);
    allocate_levels(ctx, selection, levels, internalformat,
                    (Region){.width = width, .height = 1, .depth = 1});
}

void gl_TexStorage2D(Context *ctx, GLenum target, GLsizei levels, GLenum internalformat, GLsizei width,
                     GLsizei height)
{
    TextureSelection selection = texture_select_bound(ctx, target, TARGETS_2D | TARGETS_CUBE | TARGETS_PROXY);
    allocate_levels(ctx, selection, levels, internalformat,
                    (Region){.width = width, .height = height, .depth = 1});
}

void gl_TexStorage3D(Context *ctx, GLenum target, GLsizei levels, GLenum internalformat, GLsizei width,
                     GLsizei height, GLsizei depth)
{
    TextureSelection selection = texture_select_bound(ctx, target, TARGETS_3D | TARGETS_PROXY);
    allocate_levels(ctx, selection, levels, internalformat,
                    (Region){.width = width, .height = height, .depth = depth});
}

void gl_TextureStorage1D(Context *ctx, GLuint texture, GLsizei levels, GLenum internalformat, GLsizei width)
{
    TextureSelection selection = texture_select_named(ctx, texture, TARGETS_1D);
    allocate_levels(ctx, selection, levels, internalformat,
                    (Region){.width = width, .height = 1, .depth = 1});
}

void gl_TextureStorage2D(Context *ctx, GLuint texture, GLsizei levels, GLenum internalformat, GLsizei width,
                         GLsizei height)
{
    TextureSelection selection = texture_select_named(ctx, texture, TARGETS_2D | TARGETS_CUBE);
    allocate_levels(ctx, selection, levels, internalformat,
                    (Region){.width = width, .height = height, .depth = 1});
}

void gl_TextureStorage3D(Context *ctx, GLuint texture, GLsizei levels, GLenum internalformat, GLsizei width,
                         GLsizei height, GLsizei depth)
{
    TextureSelection selection = texture_select_named(ctx, texture, TARGETS_3D);
    allocate_levels(ctx, selection, levels, internalformat,
                    (Region){.width = width, .height = height, .depth = depth});
}

void gl_TexImage2DMultisample(Context *ctx, GLenum target, GLsizei samples, GLenum internalformat,
                              GLsizei width, GLsizei height, GLboolean fixedsamplelocations)
{
    TextureSelection selection =
        texture_select_bound(ctx, target, 1 << TARGET_2D_MULTISAMPLE | TARGETS_PROXY);
    specify_multisample(ctx, selection, samples, internalformat,
                        (Region){.width = width, .height = height, .depth = 1}, fixedsamplelocations);
}

void gl_TexImage3DMultisample(Context *ctx, GLenum target, GLsizei samples, GLenum internalformat,
                              GLsizei width, GLsizei height, GLsizei depth, GLboolean fixedsamplelocations)
{
    TextureSelection selection =
        texture_select_bound(ctx, target, 1 << TARGET_2D_MULTISAMPLE_ARRAY | TARGETS_PROXY);
    specify_multisample(ctx, selection, samples, internalformat,
                        (Region){.width = width, .height = height, .depth = depth}, fixedsamplelocations);
}

void gl_TexStorage2DMultisample(Context *ctx, GLenum target, GLsizei samples, GLenum internalformat,
                                GLsizei width, GLsizei height, GLboolean fixedsamplelocations)
{
    TextureSelection selection =
        texture_select_bound(ctx, target, 1 << TARGET_2D_MULTISAMPLE | TARGETS_PROXY);
    allocate_multisample(ctx, selection, samples, internalformat,
                         (Region){.width = width, .height = height, .depth = 1}, fixedsamplelocations);
}

void gl_TexStorage3DMultisample(Context *ctx, GLenum target, GLsizei samples, GLenum internalformat,
                                GLsizei width, GLsizei height, GLsizei depth, GLboolean fixedsamplelocations)
{
    TextureSelection selection =
        texture_select_bound(ctx, target, 1 << TARGET_2D_MULTISAMPLE_ARRAY | TARGETS_PROXY);
    allocate_multisample(ctx, selection, samples, internalformat,
                         (Region){.width = width, .height = height, .depth = depth}, fixedsamplelocations);
}

void gl_TextureStorage2DMultisample(Context *ctx, GLuint texture, GLsizei samples, GLenum internalformat,
                                    GLsizei width, GLsizei height, GLboolean fixedsamplelocations)
{
    TextureSelection selection = texture_select_named(ctx, texture, 1 << TARGET_2D_MULTISAMPLE);
    allocate_multisample(ctx, selection, samples, internalformat,
                         (Region){.width = width, .height = height, .depth = 1}, fixedsamplelocations);
}

void gl_TextureStorage3DMultisample(Context *ctx, GLuint texture, GLsizei samples, GLenum internalformat,
                                    GLsizei width, GLsizei height, GLsizei depth,
                                    GLboolean fixedsamplelocations)
{
    TextureSelection selection = texture_select_named(ctx, texture, 1 << TARGET_2D_MULTISAMPLE_ARRAY);
    allocate_multisample(ctx, selection, samples, internalformat,
                         (Region){.width = width, .height = height, .depth = depth}, fixedsamplelocations);
}
