#include "render/tile_memory.h"

#include "base/words.h"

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

static void fill_planes(const TileMemory *tile, unsigned target)
{
    size_t count =
        DIVIDE_UP((size_t)(tile->area.y1 - tile->area.y0), BLOCK_HEIGHT) * TILE_COLUMNS * BLOCK_PIXELS;
    for (unsigned word = 0; word < target_words(tile, target); word++) {
        Words value = words_repeat(tile->clear_values[target][word]);
        for (unsigned sample = 0; sample < tile->pass->format.samples; sample++) {
            uint32_t *plane = plane_of(tile, target, word, sample);
            for (size_t i = 0; i < count; i += 16)
                for (size_t k = 0; k < 16; k += 4)
                    words_store(plane + i + k, value);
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
        memcpy(pattern + i, tile->clear_values[target], bytes);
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

static void clear_in_planes(TileMemory *tile, const ClearRecord *clear, unsigned target, Rectangle area)
{
    tile_memory_load(tile, 1U << target);
    bool is_whole = !memcmp(&area, &tile->area, sizeof area);
    Words left = {0};
    for (unsigned word = 0; word < target_words(tile, target); word++) {
        uint32_t kept = ~clear->masks[target][word], value = clear->values[target][word];
        for (unsigned sample = 0; sample < tile->pass->format.samples; sample++) {
            uint32_t *plane = plane_of(tile, target, word, sample);
            if (is_whole && area.x1 - area.x0 == TILE_SIZE && area.y1 - area.y0 == TILE_SIZE) {
                for (size_t i = 0; i < TILE_PIXELS; i += 4) {
                    left |= words_load(plane + i) & kept;
                    words_store(plane + i, (words_load(plane + i) & kept) | value);
                }
                continue;
            }
            for (int32_t y = area.y0; y < area.y1; y++) {
                for (int32_t x = area.x0; x < area.x1; x++) {
                    uint32_t *pixel = plane + tile_pixel((unsigned)x % TILE_SIZE, (unsigned)y % TILE_SIZE);
                    left[0] |= *pixel & kept;
                    *pixel = (*pixel & kept) | value;
                }
            }
        }
    }
    if (target == TILE_DEPTH && is_whole && clear->keeps_stencil)
        tile->has_zero_stencil = !(left[0] | left[1] | left[2] | left[3]);
}

void tile_memory_clear(TileMemory *tile, const ClearRecord *clear)
{
    Rectangle area = rectangle_intersect(clear->area, tile->area);
    if (rectangle_is_empty(area))
        return;
    unsigned replaced = memcmp(&area, &tile->area, sizeof area) ? 0 : clear->whole_targets;
    FOR_EACH_BIT (target, replaced)
        tile->clear_values[target] = clear->values[target];
    FOR_EACH_BIT (target, clear->targets & ~replaced)
        clear_in_planes(tile, clear, (unsigned)target, area);
    tile->cleared |= replaced;
    tile->loaded &= ~replaced;
    tile->changed |= clear->targets;
}

void tile_memory_load(TileMemory *tile, unsigned targets)
{
    tile->read |= targets & ~(tile->loaded | tile->cleared);
    FOR_EACH_BIT (target, targets & ~tile->loaded) {
        if (tile->cleared >> target & 1)
            fill_planes(tile, (unsigned)target);
        else
            move_target(tile, (unsigned)target, MOVE_LOAD);
    }
    tile_memory_discard(tile, targets);
}

void tile_memory_discard(TileMemory *tile, unsigned targets)
{
    tile->loaded |= targets;
    tile->cleared &= ~targets;
}

void tile_memory_store(const TileMemory *tile)
{
    FOR_EACH_BIT (target, tile->cleared)
        fill_memory(tile, (unsigned)target);
    FOR_EACH_BIT (target, tile->changed & tile->loaded) {
        /* What was read from memory is in the cache already. */
        if (is_streamed(tile, (unsigned)target) && !(tile->read >> target & 1))
            move_target(tile, (unsigned)target, MOVE_STREAM);
        else
            move_target(tile, (unsigned)target, MOVE_STORE);
    }
    words_end_stream();
}
