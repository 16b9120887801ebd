#include "gl/image.h"

#include <stdlib.h>

Image *image_create(const ImageShape *shape)
{
    Image *image = calloc(1, sizeof *image);
    if (image && image_layout(&image->layout, shape))
        image->storage = storage_create(image->layout.size);
    if (!image || !image->storage) {
        free(image);
        return NULL;
    }
    atomic_init(&image->references, 1);
    memset(image->claimed, UINT8_MAX, sizeof image->claimed);
    return image;
}

Image *image_retain(Image *image)
{
    if (image)
        reference_add(&image->references);
    return image;
}

void image_release(Image *image)
{
    if (image && reference_drop(&image->references)) {
        storage_release(image->storage);
        free(image);
    }
}

ImageShape image_shape(const TextureImage *image)
{
    return (ImageShape){
        .format = internal_format_stored(image->format),
        .width = image->size.width,
        .height = image->rows_are_layers ? 1 : image->size.height,
        .depth = image->rows_are_layers ? image->size.height : image->size.depth,
        .levels = 1,
        .samples = MAX(image->samples, 1U),
        .borders = image->borders,
    };
}

Extent image_inside(const TextureImage *image)
{
    Extent size = image->size;
    unsigned borders = image->borders;
    return (Extent){size.width - 2 * (borders > 0), size.height - 2 * (borders > 1),
                    size.depth - 2 * (borders > 2)};
}

bool image_is_alike(const TextureImage *a, const TextureImage *b)
{
    return a->format == b->format && a->samples == b->samples && a->borders == b->borders &&
           memcmp(&a->size, &b->size, sizeof a->size) == 0;
}

void image_clear(TextureImage *image)
{
    image_release(image->image);
    block_store_release(image->block_store);
    *image = (TextureImage){0};
}

TextureImage image_view(Image *image, unsigned level, unsigned slice, const InternalFormat *format)
{
    const ImageLayout *layout = &image->layout;
    return (TextureImage){
        .format = format,
        .size = {layout->levels[level].width, layout->levels[level].height, 1},
        .samples = layout->shape.samples > 1 ? layout->shape.samples : 0,
        .image = image,
        .level = level,
        .slice = slice,
    };
}

TextureImage image_from_layer(const TextureImage *image, unsigned layer)
{
    TextureImage part = *image;
    image_retain(part.image);
    part.slice += layer;
    if (part.blocks)
        image_take_blocks(&part, image->block_store, image_block(image, (Box){.z = layer}));
    return part;
}

Surface image_surface(const TextureImage *image)
{
    ImageShape shape = image_shape(image);
    Surface surface = surface_of(image->image->storage, &image->image->layout, image->level);
    surface = surface_slice(surface, image->slice);
    surface.level.depth = shape.depth;
    surface.format = shape.format;
    return surface;
}

Pixels image_pixels(const TextureImage *image, Box box)
{
    Surface surface = image_surface(image);
    if (!image->rows_are_layers)
        return surface_pixels(&surface, box.x, box.y, box.z);
    Pixels pixels = surface_pixels(&surface, box.x, 0, box.y);
    pixels.row_stride = pixels.slice_stride;
    return pixels;
}

uint32_t image_round_samples(GLsizei samples)
{
    uint32_t rounded = image_sample_counts[0];
    for (size_t i = 1; i < COUNT(image_sample_counts) && image_sample_counts[i] >= samples; i++)
        rounded = image_sample_counts[i];
    return samples ? rounded : 0;
}
