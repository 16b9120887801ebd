#include "render/tile_memory.h"

#include <wchar.h>

#include "kernel/texel.h"

/* A target of this many bytes would not stay in the cache until it is read, so its pixels bypass it. */
enum { STREAMED_BYTES = 6 << 20 };
enum { PREFETCHED_ROWS = 8, CACHE_LINE = 64 };

typedef enum Move { MOVE_LOAD, MOVE_STORE, MOVE_STREAM } Move;

/* One sample of one target, in memory and in the planes. */
typedef struct Window {
    uint8_t *pixels;
    size_t row_stride;
    uint32_t *planes;
    size_t word_stride; /* from the plane of one word of a pixel to the next */
    unsigned width, height;
} Window;

static Window window_of(const TileMemory *tile, unsigned target, unsigned sample)
{
    const Surface *surface = &tile->pass->targets[target];
    const ImageLevel *level = &surface->level;
    const TileFormat *format = &tile->pass->format;
    return (Window){
        surface->storage->data + level->offset + tile->layer * level->slice_stride +
            sample * level->sample_stride + (size_t)tile->area.y0 * level->row_stride +
            (size_t)tile->area.x0 * format_layout(surface->format)->bytes,
        level->row_stride,
        tile->planes + (size_t)tile_plane(format, target, 0, sample) * PLANE_WORDS,
        (size_t)format->samples * PLANE_WORDS,
        (unsigned)(tile->area.x1 - tile->area.x0),
        (unsigned)(tile->area.y1 - tile->area.y0),
    };
}

/* Swaps the roles of rows and columns in 2 by 2 pairs of words. It is its own inverse. */
ALWAYS_INLINE void swap_halves(Words *a, Words *b)
{
    Words low = __builtin_shufflevector(*a, *b, 0, 1, 4, 5);
    *b = __builtin_shufflevector(*a, *b, 2, 3, 6, 7);
    *a = low;
}

ALWAYS_INLINE void interleave(Words *a, Words *b)
{
    Words low = __builtin_shufflevector(*a, *b, 0, 4, 1, 5);
    *b = __builtin_shufflevector(*a, *b, 2, 6, 3, 7);
    *a = low;
}

ALWAYS_INLINE void deinterleave(Words *a, Words *b)
{
    Words even = __builtin_shufflevector(*a, *b, 0, 2, 4, 6);
    *b = __builtin_shufflevector(*a, *b, 1, 3, 5, 7);
    *a = even;
}

ALWAYS_INLINE void transpose(Words *v)
{
    interleave(&v[0], &v[1]);
    interleave(&v[2], &v[3]);
    swap_halves(&v[0], &v[2]);
    swap_halves(&v[1], &v[3]);
    Words second = v[2];
    v[2] = v[1];
    v[1] = second;
}

/* Four pixels of a row become a vector for each of their words. */
ALWAYS_INLINE void load_four(const uint8_t *pixels, size_t bytes, Words *words)
{
    if (bytes < 4) {
        for (size_t i = 0; i < 4; i++) {
            uint32_t pixel = 0;
            memcpy(&pixel, pixels + i * bytes, MIN(bytes, sizeof pixel));
            words[0][i] = pixel;
        }
        return;
    }
    memcpy(words, pixels, 4 * bytes);
    if (bytes == 8)
        deinterleave(&words[0], &words[1]);
    if (bytes == 16)
        transpose(words);
}

ALWAYS_INLINE void store_four(uint8_t *pixels, size_t bytes, Words *words, Move move)
{
    if (bytes < 4) {
        for (size_t i = 0; i < 4; i++)
            memcpy(pixels + i * bytes, &(uint32_t){words[0][i]}, MIN(bytes, sizeof(uint32_t)));
        return;
    }
    if (bytes == 8)
        interleave(&words[0], &words[1]);
    if (bytes == 16)
        transpose(words);
    for (size_t i = 0; i < bytes / 4; i++)
        (move == MOVE_STREAM ? words_stream : words_store)(pixels + i * sizeof *words, words[i]);
}

ALWAYS_INLINE void move_block(const Window *window, uint8_t *pixels, uint32_t *block, size_t bytes, Move move)
{
    bool stores = move != MOVE_LOAD;
    Words lower[4] = {0}, upper[4] = {0};
    if (!stores) {
        load_four(pixels, bytes, lower);
        load_four(pixels + window->row_stride, bytes, upper);
    }
    for (size_t i = 0; i < DIVIDE_UP(bytes, 4); i++, block += window->word_stride) {
        if (stores) {
            lower[i] = words_load(block);
            upper[i] = words_load(block + 4);
        }
        swap_halves(&lower[i], &upper[i]);
        if (!stores) {
            words_store(block, lower[i]);
            words_store(block + 4, upper[i]);
        }
    }
    if (stores) {
        store_four(pixels, bytes, lower, move);
        store_four(pixels + window->row_stride, bytes, upper, move);
    }
}

static void move_pixel(const Window *window, unsigned x, unsigned y, size_t bytes, bool stores)
{
    uint8_t *pixel = window->pixels + y * window->row_stride + x * bytes;
    uint32_t *word = window->planes + tile_pixel(x, y);
    for (size_t done = 0; done < bytes; done += 4, word += window->word_stride) {
        if (stores) {
            memcpy(pixel + done, word, MIN(bytes, 4));
        } else {
            *word = 0;
            memcpy(word, pixel + done, MIN(bytes, 4));
        }
    }
}

ALWAYS_INLINE void move_window(Window window, size_t bytes, Move move)
{
    unsigned whole_width = window.width & -(unsigned)BLOCK_WIDTH,
             whole_height = window.height & -(unsigned)BLOCK_HEIGHT;
    for (unsigned y = 0; y < whole_height; y += BLOCK_HEIGHT) {
        uint8_t *row = window.pixels + y * window.row_stride;
        uint32_t *blocks = window.planes + tile_pixel(0, y);
        /* The CPU does not foresee rows that are this short. */
        for (size_t x = 0;
             move != MOVE_STREAM && y + PREFETCHED_ROWS < whole_height && x < whole_width * bytes;
             x += CACHE_LINE)
            for (size_t i = PREFETCHED_ROWS; i < PREFETCHED_ROWS + BLOCK_HEIGHT; i++)
                __builtin_prefetch(row + i * window.row_stride + x);
        for (size_t x = 0; x < whole_width; x += BLOCK_WIDTH)
            move_block(&window, row + x * bytes, blocks + x * BLOCK_HEIGHT, bytes, move);
    }
    for (unsigned y = whole_width < window.width ? 0 : whole_height; y < window.height; y++)
        for (unsigned x = y < whole_height ? whole_width : 0; x < window.width; x++)
            move_pixel(&window, x, y, bytes, move != MOVE_LOAD);
}

/* Compiled once for each direction, with a loop for each size of pixel. */
ALWAYS_INLINE void move_target(const TileMemory *tile, unsigned target, Move move)
{
    for (unsigned sample = 0; sample < tile->pass->format.samples; sample++) {
        Window window = window_of(tile, target, sample);
        switch (format_layout(tile->pass->targets[target].format)->bytes) {
        case 1:
            move_window(window, 1, move);
            break;
        case 2:
            move_window(window, 2, move);
            break;
        case 4:
            move_window(window, 4, move);
            break;
        case 8:
            move_window(window, 8, move);
            break;
        default:
            move_window(window, 16, move);
        }
    }
}

static unsigned target_words(const TileMemory *tile, unsigned target)
{
    return layout_words(format_layout(tile->pass->targets[target].format));
}

static uint32_t *plane_of(const TileMemory *tile, unsigned target, unsigned word, unsigned sample)
{
    return tile->planes + (size_t)tile_plane(&tile->pass->format, target, word, sample) * PLANE_WORDS;
}

/* Sets bits in every pixel of the planes. */
static void set_in_planes(const TileMemory *tile, unsigned target, PixelBits bits)
{
    size_t count =
        DIVIDE_UP((size_t)(tile->area.y1 - tile->area.y0), BLOCK_HEIGHT) * TILE_COLUMNS * BLOCK_PIXELS;
    for (unsigned word = 0; word < target_words(tile, target); word++) {
        uint32_t kept = tile->targets[target].bits[word] & ~bits.mask[word], value = bits.values[word];
        for (unsigned sample = 0; sample < tile->pass->format.samples; sample++) {
            uint32_t *plane = plane_of(tile, target, word, sample);
            if (!kept)
                wmemset((wchar_t *)plane, (wchar_t)value, count);
            for (size_t i = 0; kept && i < count; i += 4)
                words_store(plane + i, (words_load(plane + i) & kept) | value);
        }
    }
}

static void set_in_area(const TileMemory *tile, unsigned target, PixelBits bits, Rectangle area)
{
    for (unsigned word = 0; word < target_words(tile, target); word++) {
        for (unsigned sample = 0; sample < tile->pass->format.samples; sample++) {
            uint32_t *plane = plane_of(tile, target, word, sample);
            for (int32_t y = area.y0; y < area.y1; y++) {
                for (int32_t x = area.x0; x < area.x1; x++) {
                    uint32_t *pixel = plane + tile_pixel((unsigned)x % TILE_SIZE, (unsigned)y % TILE_SIZE);
                    *pixel = (*pixel & ~bits.mask[word]) | bits.values[word];
                }
            }
        }
    }
}

static bool is_streamed(const TileMemory *tile, unsigned target)
{
    const ImageLevel *level = &tile->pass->targets[target].level;
    return level->slice_stride * tile->pass->layers >= STREAMED_BYTES;
}

static void fill_memory(const TileMemory *tile, unsigned target)
{
    size_t bytes = format_layout(tile->pass->targets[target].format)->bytes;
    uint8_t pattern[sizeof(Words)];
    for (size_t i = 0; i < sizeof pattern; i += bytes)
        memcpy(pattern + i, &tile->targets[target].known.values, bytes);
    Words value = words_load(pattern);
    bool streams = is_streamed(tile, target);
    for (unsigned sample = 0; sample < tile->pass->format.samples; sample++) {
        Window window = window_of(tile, target, sample);
        size_t length = window.width * bytes, whole = length & -sizeof value;
        for (unsigned y = 0; y < window.height; y++, window.pixels += window.row_stride) {
            for (size_t i = 0; streams && i < whole; i += sizeof value)
                words_stream(window.pixels + i, value);
            for (size_t i = 0; !streams && i < whole; i += sizeof value)
                words_store(window.pixels + i, value);
            if (whole < length)
                memcpy(window.pixels + whole, pattern, length - whole);
        }
    }
}

void tile_memory_begin(TileMemory *tile, const Pass *pass, PixelBits *const notes[TILE_TARGETS],
                       uint32_t *planes)
{
    tile->pass = pass;
    tile->planes = planes;
    tile->present = 0;
    for (unsigned i = 0; i < TILE_TARGETS; i++) {
        if (!pass->targets[i].storage)
            continue;
        const PixelLayout *layout = format_layout(pass->targets[i].format);
        uint32_t bits[4] = {0}, stencil[4] = {0};
        texel_channel_bits(layout, 0xf, bits);
        texel_channel_bits(layout, (unsigned)layout->depth_stencil << CHANNEL_STENCIL, stencil);
        tile->targets[i] = (TileTarget){notes[i], words_load(bits), words_load(stencil)};
        tile->present |= 1U << i;
    }
}

void tile_memory_open(TileMemory *tile, uint32_t index)
{
    const Pass *pass = tile->pass;
    int32_t x = (int32_t)(index % pass->columns * TILE_SIZE),
            y = (int32_t)(index / pass->columns % pass->rows * TILE_SIZE);
    tile->tile = index;
    tile->area = (Rectangle){x, y, MIN(x + TILE_SIZE, (int32_t)pass->width),
                             MIN(y + TILE_SIZE, (int32_t)pass->height)};
    tile->layer = index / (pass->columns * pass->rows);
    tile->loaded = tile->read = tile->cleared = tile->drawn = 0;
    tile->has_drawn_stencil = false;
    FOR_EACH_BIT (i, tile->present)
        tile->targets[i].known = tile->targets[i].notes ? tile->targets[i].notes[index] : (PixelBits){0};
}

static void clear_target(TileMemory *tile, unsigned target, PixelBits bits, Rectangle area)
{
    PixelBits *known = &tile->targets[target].known;
    Words changed = bits.mask & (~known->mask | (known->values ^ bits.values));
    if (!words_any(changed))
        return;
    if (memcmp(&area, &tile->area, sizeof area) != 0) {
        tile_memory_load(tile, 1U << target);
        set_in_area(tile, target, bits, area);
        *known = (PixelBits){known->mask & ~changed, known->values & ~changed};
    } else {
        if (tile->loaded >> target & 1)
            set_in_planes(tile, target, bits);
        *known = (PixelBits){known->mask | bits.mask, (known->values & ~bits.mask) | bits.values};
    }
    tile->cleared |= 1U << target;
}

void tile_memory_clear(TileMemory *tile, const ClearRecord *clear)
{
    Rectangle area = rectangle_intersect(clear->area, tile->area);
    FOR_EACH_BIT (i, rectangle_is_empty(area) ? 0 : clear->targets)
        clear_target(tile, (unsigned)i,
                     (PixelBits){words_load(clear->masks[i]), words_load(clear->values[i])}, area);
}

void tile_memory_load(TileMemory *tile, unsigned targets)
{
    FOR_EACH_BIT (i, targets & ~tile->loaded) {
        bool reads = !tile_target_is_known(&tile->targets[i]);
        if (reads)
            move_target(tile, (unsigned)i, MOVE_LOAD);
        if (!reads || tile->cleared >> i & 1)
            set_in_planes(tile, (unsigned)i, tile->targets[i].known);
        tile->read |= (unsigned)reads << i;
    }
    tile->loaded |= targets;
}

void tile_memory_discard(TileMemory *tile, unsigned targets)
{
    tile->loaded |= targets;
}

static void store_target(TileMemory *tile, unsigned target)
{
    if (tile_target_is_known(&tile->targets[target])) {
        fill_memory(tile, target);
        return;
    }
    tile_memory_load(tile, 1U << target);
    /* What was read from memory is in the cache already. */
    if (is_streamed(tile, target) && !(tile->read >> target & 1))
        move_target(tile, target, MOVE_STREAM);
    else
        move_target(tile, target, MOVE_STORE);
}

void tile_memory_close(TileMemory *tile)
{
    unsigned drawn = tile->drawn & tile->loaded;
    FOR_EACH_BIT (i, drawn | tile->cleared) {
        TileTarget *target = &tile->targets[i];
        if (drawn >> i & 1) {
            Words kept = tile->has_drawn_stencil ? (Words){0} : target->stencil;
            target->known = (PixelBits){target->known.mask & kept, target->known.values & kept};
        }
        store_target(tile, (unsigned)i);
        if (target->notes)
            target->notes[tile->tile] = target->known;
    }
    words_end_stream();
}
