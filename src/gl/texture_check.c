/* The checks that the commands which specify and modify texture images share. */
#include "gl/context.h"
#include "gl/texture_object.h"

static bool check_sizes_positive(Context *ctx, Region region)
{
    REQUIRE_OR(false, region.width >= 0, GL_INVALID_VALUE, "width %d is negative", region.width);
    REQUIRE_OR(false, region.height >= 0, GL_INVALID_VALUE, "height %d is negative", region.height);
    REQUIRE_OR(false, region.depth >= 0, GL_INVALID_VALUE, "depth %d is negative", region.depth);
    return true;
}

static Extent largest_size(TextureTarget target, GLint level)
{
    const TargetInfo *info = texture_target_info(target);
    uint32_t limits[3] = {1, 1, 1};
    for (unsigned i = 0; i < info->dimensions; i++)
        limits[i] = (uint32_t)(target == TARGET_3D ? MAX_3D_TEXTURE_SIZE : MAX_TEXTURE_SIZE) >> level;
    if (info->is_array)
        limits[info->dimensions] = MAX_TEXTURE_LAYERS;
    return (Extent){limits[0], limits[1], limits[2]};
}

static bool fits_in_memory(const Texture *texture, const TextureImage *model)
{
    ImageShape shape = image_shape(model);
    shape.depth *= texture_faces(texture);
    ImageLayout layout;
    return extent_is_empty(model->size) || image_layout(&layout, &shape);
}

static bool check_border(Context *ctx, const TargetInfo *target, Region size, TextureImage *model)
{
    if (size.border == 0)
        return true;
    REQUIRE_OR(false, size.border == 1 && ctx->compatibility && target->has_mipmaps, GL_INVALID_VALUE,
               "border is %d, which %s cannot have in this profile", size.border, enum_name(target->name));
    REQUIRE_OR(false, !model->format->compression, GL_INVALID_OPERATION,
               "border is 1, but a compressed image has none");
    model->borders = target->dimensions;
    REQUIRE_OR(false,
               size.width >= 2 && (model->borders < 2 || size.height >= 2) &&
                   (model->borders < 3 || size.depth >= 2),
               GL_INVALID_VALUE, "the size %dx%dx%d has no room for its border", size.width, size.height,
               size.depth);
    return true;
}

bool texture_check_model(Context *ctx, TextureSelection selection, GLint level, Region size,
                         TextureImage *model)
{
    TextureTarget target = selection.texture->target;
    const TargetInfo *info = texture_target_info(target);
    const InternalFormat *format = model->format;
    if (!check_sizes_positive(ctx, size) || !check_border(ctx, info, size, model))
        return false;
    REQUIRE_OR(false, target != TARGET_CUBE || size.width == size.height, GL_INVALID_VALUE,
               "width %d and height %d differ, but a cube map's faces are square", size.width, size.height);
    REQUIRE_OR(false, !format->compression || info->takes_compression,
               target == TARGET_1D ? GL_INVALID_ENUM : GL_INVALID_OPERATION,
               "internalformat %s is compressed, which %s cannot be", enum_name(format->name),
               enum_name(info->name));
    REQUIRE_OR(false, target != TARGET_3D || kind_has_colour(internal_format_kind(format)),
               GL_INVALID_OPERATION, "internalformat is %s, but a 3D texture holds only colour",
               enum_name(format->name));

    model->size = (Extent){size.width, size.height, size.depth};
    model->rows_are_layers = target == TARGET_1D_ARRAY;
    Extent limit = largest_size(target, level), inside = image_inside(model);
    bool fits = inside.width <= limit.width && inside.height <= limit.height && inside.depth <= limit.depth;
    REQUIRE_OR(false, fits || selection.is_proxy, GL_INVALID_VALUE,
               "the size %dx%dx%d is over level %d's limit of %ux%ux%u", size.width, size.height, size.depth,
               level, limit.width, limit.height, limit.depth);
    if (selection.is_proxy && !(fits && fits_in_memory(selection.texture, model)))
        *model = (TextureImage){0};
    return true;
}

bool texture_check_mutable(Context *ctx, TextureSelection selection, GLint level)
{
    if (!texture_check_level(ctx, selection, level))
        return false;
    REQUIRE_OR(false, !selection.texture->immutable_levels, GL_INVALID_OPERATION,
               "texture %u has immutable storage", object_name(selection.texture));
    return true;
}

static bool check_span(Context *ctx, char axis, GLint offset, GLsizei size, uint32_t limit, bool has_border,
                       unsigned block)
{
    REQUIRE_OR(false, offset >= -has_border && (int64_t)offset + size + has_border <= limit, GL_INVALID_VALUE,
               "%d texels from %coffset %d are not within the image's %u", size, axis, offset, limit);
    REQUIRE_OR(false, offset % block == 0 && (size % block == 0 || (uint32_t)(offset + size) == limit),
               GL_INVALID_OPERATION, "%d texels from %coffset %d are not whole compressed blocks of %u", size,
               axis, offset, block);
    return true;
}

bool texture_check_region(Context *ctx, TextureSelection selection, GLint level, Region region, Box *box)
{
    if (!texture_check_level(ctx, selection, level) || !check_sizes_positive(ctx, region))
        return false;
    const TextureImage *image = &selection.texture->images[selection.face][level];
    REQUIRE_OR(false, image->format, GL_INVALID_OPERATION, "level %d has no image", level);
    REQUIRE_OR(false, !selection.is_whole_cube || texture_is_consistent(selection.texture, level, 1),
               GL_INVALID_OPERATION, "the cube map's faces differ at level %d", level);

    CompressionInfo block = {1, 1};
    if (image->format->compression)
        block = *compression_info(image->format->compression);
    bool borders[] = {image->borders > 0, image->borders > 1, image->borders > 2};
    *box = (Box){(uint32_t)region.x + borders[0],
                 (uint32_t)region.y + borders[1],
                 (uint32_t)region.z + borders[2],
                 {region.width, region.height, region.depth}};
    return check_span(ctx, 'x', region.x, region.width, image->size.width, borders[0], block.block_width) &&
           check_span(ctx, 'y', region.y, region.height, image->size.height, borders[1],
                      block.block_height) &&
           check_span(ctx, 'z', region.z, region.depth,
                      selection.is_whole_cube ? CUBE_FACES : image->size.depth, borders[2], 1);
}

bool texture_check_kind(Context *ctx, const InternalFormat *format, PixelKind kind)
{
    PixelKind wanted = internal_format_kind(format);
    REQUIRE_OR(false, kind == wanted || (kind_has_depth(kind) && kind_has_depth(wanted)),
               GL_INVALID_OPERATION, "format gives %s, but the internal format %s holds %s", kind_name(kind),
               enum_name(format->name), kind_name(wanted));
    return true;
}

unsigned texture_split(TextureSelection selection, GLint level, Box box, TexturePart parts[CUBE_FACES])
{
    if (extent_is_empty(box.size))
        return 0;
    if (!selection.is_whole_cube) {
        parts[0] = (TexturePart){&selection.texture->images[selection.face][level], box};
        return 1;
    }
    for (unsigned i = 0; i < box.size.depth; i++)
        parts[i] = (TexturePart){&selection.texture->images[box.z + i][level],
                                 {box.x, box.y, 0, {box.size.width, box.size.height, 1}}};
    return box.size.depth;
}

const TextureImage *texture_specify(Context *ctx, TextureSelection selection, GLint level,
                                    const TextureImage *model, bool will_fill)
{
    TextureImage *image = &selection.texture->images[selection.face][level];
    if (selection.is_proxy) {
        *image = *model;
        return NULL;
    }
    REQUIRE_MEMORY_OR(NULL, texture_define(ctx, selection.texture, selection.face, level, model, will_fill));
    return image->image ? image : NULL;
}
