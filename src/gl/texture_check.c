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

Extent texture_largest_size(TextureTarget target, unsigned level)
{
    const TargetInfo *info = texture_target_info(target);
    if (target == TARGET_BUFFER)
        return (Extent){MAX_BUFFER_TEXELS, 1, 1};
    uint32_t limits[3] = {1, 1, 1};
    for (unsigned i = 0; i < info->dimensions; i++)
        limits[i] = (uint32_t)(target == TARGET_3D ? MAX_3D_TEXTURE_SIZE : MAX_TEXTURE_SIZE) >> level;
    if (info->is_array)
        limits[info->dimensions] = MAX_TEXTURE_LAYERS;
    return (Extent){limits[0], limits[1], limits[2]};
}

bool texture_target_takes(TextureTarget target, const InternalFormat *format)
{
    if (target != TARGET_3D)
        return !format->compression || texture_target_info(target)->takes_compression;
    if (!format->compression)
        return kind_has_colour(internal_format_kind(format));
    GLenum view_class = internal_format_view_class(format);
    return compression_is_astc(format->compression) || view_class == GL_VIEW_CLASS_BPTC_UNORM ||
           view_class == GL_VIEW_CLASS_BPTC_FLOAT;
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
    REQUIRE_OR(false, !texture_is(selection.texture, TARGETS_CUBES) || size.width == size.height,
               GL_INVALID_VALUE, "width %d and height %d differ, but a cube map's faces are square",
               size.width, size.height);
    REQUIRE_OR(false, target != TARGET_CUBE_ARRAY || size.depth % CUBE_FACES == 0, GL_INVALID_VALUE,
               "depth %d is not a multiple of a cube's six faces", size.depth);
    REQUIRE_OR(false, texture_target_takes(target, format),
               target == TARGET_1D ? GL_INVALID_ENUM : GL_INVALID_OPERATION,
               "internalformat %s is not one that %s can hold", enum_name(format->name),
               enum_name(info->name));

    model->size = (Extent){size.width, size.height, size.depth};
    model->rows_are_layers = target == TARGET_1D_ARRAY;
    Extent limit = texture_largest_size(target, level), inside = image_inside(model);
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
    REQUIRE_OR(false, !texture_is_immutable(selection.texture), GL_INVALID_OPERATION,
               "texture %u has immutable storage", object_name(selection.texture));
    return true;
}

bool texture_check_image(Context *ctx, TextureSelection selection, GLint level)
{
    if (!texture_check_level(ctx, selection, level))
        return false;
    REQUIRE_OR(false, selection.texture->images[selection.face][level].format, GL_INVALID_OPERATION,
               "level %d has no image", level);
    REQUIRE_OR(false, !selection.is_whole_cube || texture_is_consistent(selection.texture, level, 1),
               GL_INVALID_OPERATION, "the cube map's faces differ at level %d", level);
    return true;
}

bool texture_check_bounds(Context *ctx, TextureSelection selection, GLint level, const Region *region,
                          GLenum error, Box *box)
{
    Extent whole = texture_image_size(selection.texture, selection.face, level);
    if (selection.is_whole_cube)
        whole.depth = CUBE_FACES;
    *box = (Box){.size = whole};
    if (!region)
        return true;
    if (!check_sizes_positive(ctx, *region))
        return false;

    const GLint offsets[] = {region->x, region->y, region->z};
    const GLsizei sizes[] = {region->width, region->height, region->depth};
    const uint32_t limits[] = {whole.width, whole.height, whole.depth};
    uint32_t corner[3];
    for (unsigned i = 0; i < 3; i++) {
        int64_t first = (int64_t)offsets[i] + (i < selection.texture->images[selection.face][level].borders);
        REQUIRE_OR(false, first >= 0 && first + sizes[i] <= limits[i], error,
                   "%d texels from %coffset %d are not within the image's %u", sizes[i], "xyz"[i], offsets[i],
                   limits[i]);
        corner[i] = (uint32_t)first;
    }
    *box = (Box){corner[0], corner[1], corner[2], {sizes[0], sizes[1], sizes[2]}};
    return true;
}

static bool is_whole_blocks(uint32_t offset, uint32_t size, uint32_t limit, unsigned block)
{
    return offset % block == 0 && (size % block == 0 || offset + size == limit);
}

bool texture_check_blocks(Context *ctx, const TextureImage *image, Box box, GLenum error)
{
    if (!image->format->compression)
        return true;
    const CompressionInfo *info = compression_info(image->format->compression);
    REQUIRE_OR(false,
               is_whole_blocks(box.x, box.size.width, image->size.width, info->block_width) &&
                   is_whole_blocks(box.y, box.size.height, image->size.height, info->block_height),
               error, "%ux%u texels from (%u, %u) are not whole compressed blocks of %ux%u", box.size.width,
               box.size.height, box.x, box.y, info->block_width, info->block_height);
    return true;
}

bool texture_check_region(Context *ctx, TextureSelection selection, GLint level, Region region, Box *box)
{
    return selection.texture && check_sizes_positive(ctx, region) &&
           texture_check_image(ctx, selection, level) &&
           texture_check_bounds(ctx, selection, level, &region, GL_INVALID_VALUE, box) &&
           /* Section 8.6 lets pixels that start at the origin end within a block. */
           ((box->x == 0 && box->y == 0) ||
            texture_check_blocks(ctx, &selection.texture->images[selection.face][level], *box,
                                 GL_INVALID_OPERATION));
}

bool texture_check_encodable(Context *ctx, const InternalFormat *format, bool is_new)
{
    bool is_etc =
        format->name >= GL_COMPRESSED_R11_EAC && format->name <= GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC;
    REQUIRE_OR(false, !(is_etc && is_new) && !compression_is_astc(format->compression), GL_INVALID_OPERATION,
               "the internal format is %s, whose images must come compressed", enum_name(format->name));
    return true;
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
