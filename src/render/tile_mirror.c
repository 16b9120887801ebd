#include "render/tile_mirror.h"

#include <wchar.h>

enum { EVEN_BYTES = 0x00ff00ff };

typedef uint16_t Halves __attribute__((vector_size(sizeof(Words))));

bool tile_mirror_suits(const Mirror *mirror, const Pass *pass)
{
    const Surface *target = &pass->targets[TILE_COLOUR];
    Format format = format_linear(target->format);
    return target->storage == mirror->source && (format == FORMAT_RGBA8 || format == FORMAT_RGB8);
}

/* Four pixels of the planes, as the mirror has them. `opaque` has the bits that the target lacks. */
ALWAYS_INLINE Words shown_pixels(const uint32_t *words, unsigned samples, Words opaque)
{
    Words red_blue = words_repeat(samples / 2 * 0x00010001), green_alpha = red_blue;
    for (size_t i = 0; i < samples; i++) {
        Words sample = words_load(words + i * PLANE_WORDS);
        red_blue += sample & EVEN_BYTES;
        green_alpha += (Words)((Halves)sample >> 8);
    }
    Halves low = (Halves)red_blue >> __builtin_ctz(samples),
           high = (Halves)green_alpha >> __builtin_ctz(samples);
    return (Words)(__builtin_shufflevector(low, low, 1, 0, 3, 2, 5, 4, 7, 6) | high << 8) | opaque;
}

ALWAYS_INLINE void write_blocks(const Mirror *mirror, const TileMemory *tile, unsigned samples, Words opaque)
{
    const uint32_t *planes =
        tile->planes + (size_t)tile_plane(&tile->pass->format, TILE_COLOUR, 0, 0) * PLANE_WORDS;
    unsigned width = (unsigned)(tile->area.x1 - tile->area.x0),
             height = (unsigned)(tile->area.y1 - tile->area.y0);
    ptrdiff_t stride = mirror->row_stride;
    uint8_t *corner = mirror->bottom_row + tile->area.y0 * stride + tile->area.x0 * sizeof(uint32_t);
    for (unsigned y = 0; y < height; y += BLOCK_HEIGHT) {
        const uint32_t *block = planes + tile_pixel(0, y);
        uint8_t *pixels = corner + y * stride;
        /* An odd height's last row has none above it, so it is written twice. */
        ptrdiff_t above = y + 1 < height ? stride : 0;
        for (unsigned x = 0; x < width; x += BLOCK_WIDTH, block += BLOCK_PIXELS, pixels += sizeof(Words)) {
            Words left = shown_pixels(block, samples, opaque),
                  right = shown_pixels(block + 4, samples, opaque);
            Words lower = __builtin_shufflevector(left, right, 0, 1, 4, 5),
                  upper = __builtin_shufflevector(left, right, 2, 3, 6, 7);
            if (x + BLOCK_WIDTH <= width) {
                words_store(pixels + above, upper);
                words_store(pixels, lower);
            } else {
                memcpy(pixels + above, (Words[]){upper}, (width - x) * sizeof(uint32_t));
                memcpy(pixels, (Words[]){lower}, (width - x) * sizeof(uint32_t));
            }
        }
    }
}

static void fill(const Mirror *mirror, Rectangle area, uint32_t pixel)
{
    for (int32_t y = area.y0; y < area.y1; y++)
        wmemset((wchar_t *)(void *)(mirror->bottom_row + y * mirror->row_stride) + area.x0, (wchar_t)pixel,
                (size_t)(area.x1 - area.x0));
}

void tile_mirror_write(const Mirror *mirror, TileMemory *tile)
{
    const TileTarget *target = &tile->targets[TILE_COLOUR];
    Words opaque = words_repeat(~target->bits[0]);
    if (tile_target_is_known(target)) {
        Words known = target->known.values;
        fill(mirror, tile->area, shown_pixels((const uint32_t[4]){known[0]}, 1, opaque)[0]);
        return;
    }
    tile_memory_load(tile, 1U << TILE_COLOUR);
    if (tile->pass->format.samples == 1)
        write_blocks(mirror, tile, 1, opaque);
    else if (tile->pass->format.samples == 4)
        write_blocks(mirror, tile, 4, opaque);
    else
        write_blocks(mirror, tile, MAX_SAMPLES, opaque);
}
