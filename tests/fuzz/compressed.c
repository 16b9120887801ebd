/* The compressed formats, as many as the table has. An input is a format, a width and a height, in a byte
 * each, and then blocks, which repeat to fill the image. Every buffer has its exact size. */
#include <stdlib.h>

#include "image/compressed.h"
#include "target.h"

enum { HEADER_BYTES = 3, MOST_BLOCKS_ACROSS = 2 };

typedef struct Picture {
    Compression compression;
    unsigned width, height;
    size_t block_stride, block_bytes, pixel_stride, pixel_bytes;
} Picture;

static Picture describe(Compression compression, unsigned width, unsigned height)
{
    const CompressionInfo *info = compression_info(compression);
    size_t block_stride = (size_t)DIVIDE_UP(width, info->block_width) * info->block_bytes;
    size_t pixel_stride = (size_t)width * format_layout(info->decoded)->bytes;
    return (Picture){compression,
                     width,
                     height,
                     block_stride,
                     block_stride * DIVIDE_UP(height, info->block_height),
                     pixel_stride,
                     pixel_stride * height};
}

static uint8_t *repeat(const uint8_t *data, size_t size, size_t wanted)
{
    uint8_t *bytes = malloc(wanted);
    EXPECT(bytes);
    for (size_t at = 0; at < wanted; at += size)
        memcpy(bytes + at, data, MIN(size, wanted - at));
    return bytes;
}

/* `fill` is what the pixels held before. */
static uint8_t *decode(const Picture *picture, const uint8_t *blocks, uint8_t fill)
{
    uint8_t *pixels = malloc(picture->pixel_bytes);
    EXPECT(pixels);
    memset(pixels, fill, picture->pixel_bytes);
    compression_decode(picture->compression, blocks, picture->block_stride, pixels, picture->pixel_stride,
                       picture->width, picture->height);
    return pixels;
}

/* Every pixel is written, and is the same where the image ends inside its block. */
static void check_decoding(const Picture *picture, const uint8_t *blocks)
{
    const CompressionInfo *info = compression_info(picture->compression);
    Picture whole = describe(picture->compression, ALIGN_UP(picture->width, info->block_width),
                             ALIGN_UP(picture->height, info->block_height));
    uint8_t *part = decode(picture, blocks, 0), *all = decode(&whole, blocks, UINT8_MAX);
    for (size_t y = 0; y < picture->height; y++)
        EXPECT(
            !memcmp(part + y * picture->pixel_stride, all + y * whole.pixel_stride, picture->pixel_stride));
    free(part);
    free(all);
}

bool fuzz_run(const uint8_t *data, size_t size)
{
    if (size <= HEADER_BYTES)
        return false;
    Compression compression = COMPRESSION_NONE + 1 + data[0] % (COMPRESSION_COUNT - 1);
    const CompressionInfo *info = compression_info(compression);
    Picture picture = describe(compression, 1 + data[1] % (MOST_BLOCKS_ACROSS * info->block_width),
                               1 + data[2] % (MOST_BLOCKS_ACROSS * info->block_height));
    uint8_t *blocks = repeat(data + HEADER_BYTES, size - HEADER_BYTES, picture.block_bytes);
    check_decoding(&picture, blocks);

    uint8_t *pixels = repeat(data + HEADER_BYTES, size - HEADER_BYTES, picture.pixel_bytes);
    compression_encode(compression, blocks, picture.block_stride, pixels, picture.pixel_stride, picture.width,
                       picture.height);
    free(decode(&picture, blocks, 0));
    free(pixels);
    free(blocks);
    return true;
}
