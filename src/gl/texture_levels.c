/* Where a texture's levels are kept.
 *
 * Sampling needs all levels and faces in one Image, but OpenGL lets them arrive in any order and with any
 * size. So an image that fits nowhere starts an Image with room for its other faces and all smaller levels,
 * which costs nothing until it is written, and later images take their places in it. In the usual orders
 * they all end up together. Otherwise texture_gather moves the strays once the texture is complete.
 *
 * A place is claimed once and never handed out again, as an EGLImage or recorded work may still use it, and
 * so that new images read as zero.
 */
#include "gl/context.h"
#include "gl/texture_object.h"

TextureImage texture_reduced(const Texture *texture, const TextureImage *image, unsigned steps)
{
    unsigned dimensions = texture_target_info(texture->target)->dimensions;
    Extent inside = image_inside(image), size = image->size;
    size.width -= inside.width - MAX(inside.width >> steps, 1U);
    if (dimensions >= 2)
        size.height -= inside.height - MAX(inside.height >> steps, 1U);
    if (dimensions == 3)
        size.depth -= inside.depth - MAX(inside.depth >> steps, 1U);
    return (TextureImage){image->format,          size,          image->samples, image->varied_locations,
                          image->rows_are_layers, image->borders};
}

unsigned texture_chain_length(const Texture *texture, Extent size)
{
    const TargetInfo *target = texture_target_info(texture->target);
    uint32_t bits =
        size.width | (target->dimensions >= 2 ? size.height : 0) | (target->dimensions == 3 ? size.depth : 0);
    return target->has_mipmaps ? 32 - __builtin_clz(bits | 1) : 1;
}

bool texture_is_consistent(const Texture *texture, unsigned first, unsigned count)
{
    if (first + count > IMAGE_MAX_LEVELS || !texture->images[0][first].image ||
        extent_is_empty(image_inside(&texture->images[0][first])))
        return false;
    for (unsigned step = 0; step < count; step++) {
        TextureImage expected = texture_reduced(texture, &texture->images[0][first], step);
        for (unsigned face = 0; face < texture_faces(texture); face++) {
            const TextureImage *image = &texture->images[face][first + step];
            if (internal_formats_match(image->format, expected.format))
                expected.format = image->format;
            if (!image_is_alike(image, &expected))
                return false;
        }
    }
    return true;
}

TextureLevels texture_levels(const Texture *texture)
{
    unsigned base = texture->parameters.base_level, max = texture->parameters.max_level;
    if (texture_is_immutable(texture)) {
        base = MIN(base, texture->range.levels - 1);
        max = CLAMP(max, base, texture->range.levels - 1);
    }
    TextureLevels levels = {base, 1, texture_is_consistent(texture, base, 1)};
    if (levels.base_complete && base <= max) {
        levels.count =
            MIN(texture_chain_length(texture, image_inside(&texture->images[0][base])), max - base + 1);
        levels.mipmap_complete = texture_is_consistent(texture, base, levels.count);
    }
    return levels;
}

bool texture_has_levels(const Texture *texture, const SamplerState *state)
{
    bool needs_mipmap = state->mip_filter != FILTER_NONE && texture_is(texture, TARGETS_MIPMAPPED);
    return needs_mipmap ? texture->levels.mipmap_complete : texture->levels.base_complete;
}

/* An Image, and the texture's level that its first one is. */
typedef struct Chain {
    Image *image;
    unsigned first_level;
} Chain;

static Chain chain_of(const TextureImage *image, unsigned level)
{
    return (Chain){image->is_borrowed ? NULL : image->image, level - image->level};
}

static Image *create_chain(const Texture *texture, const TextureImage *model, unsigned levels, unsigned faces)
{
    ImageShape shape = image_shape(model);
    shape.levels = levels;
    shape.depth *= faces;
    shape.is_volume = texture->target == TARGET_3D;
    Image *image = image_create(&shape);
    if (image)
        memset(image->claimed, 0, sizeof image->claimed);
    return image;
}

static bool is_placed(const TextureImage *image, Chain chain, unsigned face, unsigned level)
{
    return image->image == chain.image && image->level == level - chain.first_level && image->slice == face;
}

static bool has_room(const Texture *texture, Chain chain, unsigned face, unsigned level,
                     const TextureImage *model)
{
    unsigned index = level - chain.first_level;
    if (!chain.image || index >= chain.image->layout.shape.levels ||
        (chain.image->claimed[face] >> index & 1))
        return false;
    const ImageLevel *place = &chain.image->layout.levels[index];
    ImageShape shape = image_shape(model);
    return chain.image->layout.shape.format == shape.format &&
           chain.image->layout.shape.samples == shape.samples && place->borders == shape.borders &&
           place->width == shape.width && place->height == shape.height &&
           place->depth == shape.depth * texture_faces(texture);
}

static void claim(TextureImage *image, Chain chain, unsigned slice, unsigned level)
{
    image->image = image_retain(chain.image);
    image->level = level - chain.first_level;
    image->slice = slice;
    chain.image->claimed[slice] |= 1U << image->level;
}

static bool find_place(const Texture *texture, unsigned face, unsigned level, TextureImage *image)
{
    for (unsigned other_face = 0; other_face < texture_faces(texture); other_face++) {
        for (unsigned other = 0; other < IMAGE_MAX_LEVELS; other++) {
            Chain chain = chain_of(&texture->images[other_face][other], other);
            if (has_room(texture, chain, face, level, image)) {
                claim(image, chain, face, level);
                return true;
            }
        }
    }

    /* The largest images leave no room for the rest of their chain. */
    unsigned levels = texture_chain_length(texture, image_inside(image));
    Image *whole = create_chain(texture, image, levels, texture_faces(texture));
    Image *created = whole ? whole : create_chain(texture, image, 1, 1);
    if (!created)
        return false;
    claim(image, (Chain){created, level}, whole ? face : 0, level);
    image_release(created);
    return true;
}

static bool allocate_blocks(TextureImage *image)
{
    if (!image->format->compression)
        return true;
    image->block_store = block_store_create(image_compressed_size(image->format, image->size));
    if (image->block_store)
        image->blocks = image->block_store->bytes;
    return image->blocks;
}

bool texture_define(Context *ctx, Texture *texture, unsigned face, unsigned level, const TextureImage *model,
                    bool will_fill)
{
    TextureImage *old = &texture->images[face][level];
    if (will_fill && old->image && image_is_alike(old, model) && !old->is_sibling &&
        !render_is_using(ctx->renderer, old->image->storage))
        return true;

    TextureImage image = *model;
    if (!extent_is_empty(image.size) &&
        !(allocate_blocks(&image) && find_place(texture, face, level, &image))) {
        image_clear(&image);
        return false;
    }
    image_clear(old);
    *old = image;
    texture_changed(ctx, texture);
    return true;
}

void texture_clear(Texture *texture)
{
    for (unsigned face = 0; face < texture_faces(texture); face++)
        for (unsigned level = 0; level < IMAGE_MAX_LEVELS; level++)
            image_clear(&texture->images[face][level]);
}

/* The faces of a level lie together, so that a view can take them as layers. */
static bool allocate_chain_blocks(Texture *texture, unsigned levels)
{
    const InternalFormat *format = texture->images[0][0].format;
    if (!format->compression)
        return true;
    size_t size = 0;
    for (unsigned level = 0; level < levels; level++)
        size += texture_faces(texture) * image_compressed_size(format, texture->images[0][level].size);
    BlockStore *store = block_store_create(size);
    if (!store)
        return false;
    uint8_t *blocks = store->bytes;
    for (unsigned level = 0; level < levels; level++) {
        for (unsigned face = 0; face < texture_faces(texture); face++) {
            image_take_blocks(&texture->images[face][level], store, blocks);
            blocks += image_compressed_size(format, texture->images[face][level].size);
        }
    }
    block_store_release(store);
    return true;
}

bool texture_define_chain(Context *ctx, Texture *texture, unsigned levels, const TextureImage *model)
{
    Chain chain = {create_chain(texture, model, levels, texture_faces(texture))};
    if (!chain.image)
        return false;
    texture_clear(texture);
    for (unsigned face = 0; face < texture_faces(texture); face++) {
        for (unsigned level = 0; level < levels; level++) {
            texture->images[face][level] = texture_reduced(texture, model, level);
            claim(&texture->images[face][level], chain, face, level);
        }
    }
    bool allocated = allocate_chain_blocks(texture, levels);
    if (!allocated)
        texture_clear(texture);
    image_release(chain.image);
    texture_changed(ctx, texture);
    return allocated;
}

static bool can_hold(const Texture *texture, Chain chain, unsigned first, unsigned count)
{
    for (unsigned face = 0; face < texture_faces(texture); face++) {
        for (unsigned level = first; level < first + count; level++) {
            const TextureImage *image = &texture->images[face][level];
            if (!is_placed(image, chain, face, level) && !has_room(texture, chain, face, level, image))
                return false;
        }
    }
    return true;
}

static bool move_image(Context *ctx, Texture *texture, Chain chain, unsigned face, unsigned level)
{
    TextureImage *image = &texture->images[face][level];
    if (is_placed(image, chain, face, level))
        return true;
    TextureImage moved = *image;
    claim(&moved, chain, face, level);
    moved.is_sibling = moved.is_borrowed = false;
    Pixels from = image_pixels(image, (Box){0}), to = image_pixels(&moved, (Box){0});
    if (!render_before_read(ctx->renderer, image->image->storage) ||
        !render_before_write(ctx->renderer, chain.image->storage) ||
        !copy_pixels(&to, &from, image->size, false)) {
        image_release(moved.image);
        return false;
    }
    image_release(image->image);
    *image = moved;
    texture_changed(ctx, texture);
    return true;
}

bool texture_gather(Context *ctx, Texture *texture, unsigned first, unsigned count)
{
    const TextureImage *base = &texture->images[0][first];
    /* One image alone is together wherever it lies, as when it is a slice of an EGLImage. */
    if (texture_is_immutable(texture) || (count == 1 && texture_faces(texture) == 1))
        return true;

    Chain chain = chain_of(base, first);
    if (can_hold(texture, chain, first, count))
        image_retain(chain.image);
    else
        chain = (Chain){create_chain(texture, base, count, texture_faces(texture)), first};

    bool moved = chain.image != NULL;
    for (unsigned face = 0; face < texture_faces(texture); face++)
        for (unsigned level = first; moved && level < first + count; level++)
            moved = move_image(ctx, texture, chain, face, level);
    image_release(chain.image);
    return moved;
}
