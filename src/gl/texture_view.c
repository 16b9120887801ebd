/* Texture views: textures whose images are some levels and layers of another's, perhaps in another format. */
#include "gl/context.h"
#include "gl/texture_object.h"

enum {
    VIEWS_1D = 1 << TARGET_1D | 1 << TARGET_1D_ARRAY,
    VIEWS_2D = 1 << TARGET_2D | 1 << TARGET_2D_ARRAY,
};

/* The targets that a view of each target may have. */
static const uint16_t view_targets[TARGET_COUNT] = {
    [TARGET_1D] = VIEWS_1D,
    [TARGET_1D_ARRAY] = VIEWS_1D,
    [TARGET_2D] = VIEWS_2D,
    [TARGET_2D_ARRAY] = VIEWS_2D | TARGETS_CUBES,
    [TARGET_CUBE] = VIEWS_2D | TARGETS_CUBES,
    [TARGET_CUBE_ARRAY] = VIEWS_2D | TARGETS_CUBES,
    [TARGET_3D] = 1 << TARGET_3D,
    [TARGET_RECTANGLE] = 1 << TARGET_RECTANGLE,
    [TARGET_2D_MULTISAMPLE] = TARGETS_MULTISAMPLE,
    [TARGET_2D_MULTISAMPLE_ARRAY] = TARGETS_MULTISAMPLE,
};

/* Clamps the range to the original's. False after recording an error. */
static bool check_range(Context *ctx, const Texture *original, TextureTarget target, GLuint numlayers,
                        ViewRange *range)
{
    const ViewRange *whole = &original->range;
    REQUIRE_OR(false, range->first_level < whole->levels, GL_INVALID_VALUE,
               "minlevel is %u, but origtexture has %u levels", range->first_level, whole->levels);
    REQUIRE_OR(false, range->first_layer < whole->layers, GL_INVALID_VALUE,
               "minlayer is %u, but origtexture has %u layers", range->first_layer, whole->layers);
    range->levels = MIN(range->levels, whole->levels - range->first_level);
    range->layers = MIN(numlayers, whole->layers - range->first_layer);

    const TargetInfo *info = texture_target_info(target);
    bool is_cube = TARGETS_CUBES >> target & 1;
    bool layers_suit = info->is_array ? !is_cube || range->layers % CUBE_FACES == 0
                       : is_cube      ? range->layers == CUBE_FACES
                                      : numlayers == 1;
    REQUIRE_OR(false, layers_suit, GL_INVALID_VALUE, "numlayers is %u, of which %u exist, but target is %s",
               numlayers, range->layers, enum_name(info->name));
    Extent size = original->images[0][0].size;
    REQUIRE_OR(false, !is_cube || size.width == size.height, GL_INVALID_OPERATION,
               "origtexture is %ux%u, but a cube map's faces are square", size.width, size.height);
    REQUIRE_OR(false, range->levels && range->layers, GL_INVALID_OPERATION, "numlevels or numlayers is 0");
    return true;
}

/* An immutable texture's faces follow its first one, as layers do. */
static TextureImage view_image(const Texture *view, const TextureImage *original, unsigned layer,
                               unsigned layers)
{
    TextureImage image = image_from_layer(original, layer);
    const TargetInfo *target = texture_target_info(view->target);
    image.rows_are_layers = view->target == TARGET_1D_ARRAY;
    if (target->dimensions == 1)
        image.size.height = layers;
    else if (target->dimensions == 2)
        image.size.depth = target->is_array ? layers : 1;
    return image;
}

static bool share_images(Context *ctx, Texture *view, const Texture *original, const InternalFormat *format,
                         ViewRange range)
{
    for (unsigned face = 0; face < texture_faces(view); face++) {
        for (unsigned level = 0; level < range.levels; level++) {
            TextureImage *image = &view->images[face][level];
            *image = view_image(view, &original->images[0][range.first_level + level],
                                range.first_layer + face, range.layers);
            if (!image_reinterpret(ctx, image, format))
                return false;
        }
    }
    return true;
}

void gl_TextureView(Context *ctx, GLuint texture, GLenum target, GLuint origtexture, GLenum internalformat,
                    GLuint minlevel, GLuint numlevels, GLuint minlayer, GLuint numlayers)
{
    const NameTable *names = &ctx->shared->textures;
    const Texture *original = names_find(names, origtexture);
    REQUIRE(texture, GL_INVALID_VALUE, "texture is 0");
    REQUIRE(original, GL_INVALID_VALUE, "origtexture %u is not an existing texture object", origtexture);
    REQUIRE(names_in_use(names, texture) && !names_find(names, texture), GL_INVALID_OPERATION,
            "texture %u is not a name from glGenTextures that has never been bound", texture);
    REQUIRE(texture_is_immutable(original), GL_INVALID_OPERATION, "origtexture %u has no immutable storage",
            origtexture);
    TextureTarget index = texture_target_find(target);
    REQUIRE(view_targets[original->target] >> index & 1, GL_INVALID_OPERATION,
            "target %s cannot be a view of %s", enum_name(target),
            enum_name(texture_target_info(original->target)->name));
    const InternalFormat *format = internal_format_find(ctx, internalformat, USE_STORAGE),
                         *original_format = original->images[0][0].format;
    REQUIRE(format && internal_formats_share_class(format, original_format), GL_INVALID_OPERATION,
            "internalformat %s is not in the class of %s", enum_name(internalformat),
            enum_name(original_format->name));
    ViewRange range = {minlevel, numlevels, minlayer};
    if (!check_range(ctx, original, index, numlayers, &range))
        return;

    Texture *view = texture_create(ctx, index, texture);
    REQUIRE_MEMORY(view);
    if (!share_images(ctx, view, original, format, range)) {
        texture_clear(view);
        REQUIRE_MEMORY(false);
    }
    range.first_level += original->range.first_level;
    range.first_layer += original->range.first_layer;
    view->range = range;
    view->storage_levels = original->storage_levels;
    texture_changed(ctx, view);
}
