/* The blocks of compressed images, and the decoded pixels that are kept in step with them.
 *
 * The two formats of a view class either differ by the sRGB curve, and then share their pixels, or decode
 * differently, by their sign or as ASTC's do. Then each has pixels of its own, in Images of the same layout.
 */
#include <stdlib.h>

#include "gl/context.h"
#include "gl/image.h"

BlockStore *block_store_create(size_t size)
{
    BlockStore *store = calloc(1, sizeof *store + size);
    if (store)
        atomic_init(&store->references, 1);
    return store;
}

void block_store_release(BlockStore *store)
{
    if (!store || !reference_drop(&store->references))
        return;
    for (size_t i = 0; i < COUNT(store->decoded); i++)
        image_release(store->decoded[i].image);
    free(store);
}

void image_take_blocks(TextureImage *image, BlockStore *store, uint8_t *blocks)
{
    reference_add(&store->references);
    image->block_store = store;
    image->blocks = blocks;
}

size_t image_compressed_size(const InternalFormat *format, Extent size)
{
    const CompressionInfo *info = compression_info(format->compression);
    return (size_t)DIVIDE_UP(size.width, info->block_width) * DIVIDE_UP(size.height, info->block_height) *
           size.depth * info->block_bytes;
}

uint8_t *image_block(const TextureImage *image, Box box)
{
    Extent size = image->size;
    return image->blocks + image_compressed_size(image->format, (Extent){size.width, size.height, box.z}) +
           image_compressed_size(image->format, (Extent){size.width, box.y, 1}) +
           image_compressed_size(image->format, (Extent){box.x, 1, 1});
}

size_t image_block_stride(const TextureImage *image)
{
    return image_compressed_size(image->format, (Extent){image->size.width, 1, 1});
}

void image_transfer_blocks(const TextureImage *image, Box box, const ClientBlocks *client, Transfer transfer)
{
    size_t rows = DIVIDE_UP(box.size.height, compression_info(image->format->compression)->block_height);
    size_t row_size = image_compressed_size(image->format, (Extent){box.size.width, 1, 1});
    for (uint32_t z = 0; z < box.size.depth; z++) {
        uint8_t *own = image_block(image, (Box){box.x, box.y, box.z + z});
        uint8_t *theirs = client->data + z * client->slice_stride;
        for (size_t y = 0; y < rows; y++) {
            uint8_t *ends[] = {[TRANSFER_UNPACK] = own + y * image_block_stride(image),
                               [TRANSFER_PACK] = theirs + y * client->row_stride};
            memcpy(ends[transfer], ends[!transfer], row_size);
        }
    }
}

/* The same blocks as the other format of the class decodes them; without pixels if nothing does. */
static TextureImage twin_of(const TextureImage *image)
{
    TextureImage twin = *image;
    const BlockStore *store = image->block_store;
    if (!store)
        return (TextureImage){0};
    unsigned other = store->decoded[0].image == image->image;
    twin.format = store->decoded[other].format;
    twin.image = store->decoded[other].image;
    return twin;
}

bool image_before_write(Context *ctx, const TextureImage *image)
{
    const Image *twin = twin_of(image).image;
    return render_before_write(ctx->renderer, image->image->storage) &&
           (!twin || render_before_write(ctx->renderer, twin->storage));
}

static void transcode(const TextureImage *image, Box box, bool encodes)
{
    Compression compression = image->format->compression;
    for (uint32_t end = box.z + box.size.depth; box.z < end; box.z++) {
        uint8_t *blocks = image_block(image, box);
        Pixels pixels = image_pixels(image, box);
        if (encodes)
            compression_encode(compression, blocks, image_block_stride(image), pixels.data,
                               (size_t)pixels.row_stride, box.size.width, box.size.height);
        else
            compression_decode(compression, blocks, image_block_stride(image), pixels.data,
                               (size_t)pixels.row_stride, box.size.width, box.size.height);
    }
}

void image_blocks_written(const TextureImage *image, Box box)
{
    TextureImage twin = twin_of(image);
    if (image->blocks)
        transcode(image, box, false);
    if (twin.image)
        transcode(&twin, box, false);
}

void image_pixels_written(const TextureImage *image, Box box)
{
    if (!image->blocks)
        return;
    /* A box may end within a block, whose other texels are then encoded again. */
    const CompressionInfo *info = compression_info(image->format->compression);
    box.size.width = MIN(ALIGN_UP(box.size.width, info->block_width), image->size.width - box.x);
    box.size.height = MIN(ALIGN_UP(box.size.height, info->block_height), image->size.height - box.y);
    transcode(image, box, true);
    image_blocks_written(image, box);
}

static bool create_twin(const TextureImage *image, const InternalFormat *format)
{
    BlockStore *store = image->block_store;
    ImageShape shape = image->image->layout.shape;
    shape.format = internal_format_stored(format);
    store->decoded[1].image = image_create(&shape);
    if (!store->decoded[1].image)
        return false;
    store->decoded[1].format = format;
    store->decoded[0].image = image_retain(image->image);
    store->decoded[0].format = image->format;
    return true;
}

bool image_reinterpret(Context *ctx, TextureImage *image, const InternalFormat *format)
{
    bool differs_by_curve = internal_format_is_srgb(format) != internal_format_is_srgb(image->format) &&
                            !compression_is_astc(format->compression);
    if (!image->blocks || format == image->format || differs_by_curve) {
        image->format = format;
        return true;
    }
    if (!(twin_of(image).image || create_twin(image, format)) || !image_before_write(ctx, image))
        return false;
    TextureImage twin = twin_of(image);
    image_retain(twin.image);
    image_release(image->image);
    *image = twin;
    transcode(image, (Box){.size = image->size}, false);
    return true;
}
