/* An ASTC block. Its texels fall into up to four partitions, each with a line between two colours. A grid of
 * weights, stretched over the block, says how far along its line each texel is. Colours fill the block from
 * the bottom and weights from the top, and the colours are as precise as the room that is left allows.
 *
 * A texel is the top 8 bits of the 16 that interpolation gives. Its four channels are worked on at once, in
 * the 16-bit lanes of one word.
 */
#include "image/astc.h"

enum { MAX_PARTITIONS = 4, MAX_WEIGHTS = 64, MAX_COLOUR_VALUES = 18, BLOCK_BITS = 8 * ASTC_BLOCK_BYTES };

#define EACH_LANE UINT64_C(0x0001000100010001)
#define ALPHA_LANE (UINT64_C(0xffff) << 48)
/* Opaque magenta. */
#define ERROR_COLOUR UINT64_C(0x00ff00ff000000ff)

typedef struct Grid {
    unsigned width, height, planes, range;
} Grid;

typedef struct Block {
    Grid grid;
    unsigned partitions, seed;
    uint64_t ends[MAX_PARTITIONS][2];
    uint64_t second_plane; /* the lane that takes its weight from there */
    /* The planes alternate. Infill reads a row and a column further, with a factor of zero. */
    uint8_t weights[MAX_WEIGHTS + 2 * (ASTC_MAX_SIDE + 1)];
} Block;

static unsigned field(AstcBits bits, unsigned first, unsigned count)
{
    return (unsigned)(bits >> first) & ((1U << count) - 1);
}

/* Table C.2.8. False for a reserved mode. */
static bool read_grid(unsigned mode, Grid *grid)
{
    unsigned a = mode >> 5 & 3, b = mode >> 7 & 3, c = mode >> 9 & 3, low = mode & 3, middle = mode >> 2 & 3;
    if (low) {
        const Grid sizes[] = {{b + 4, a + 2}, {b + 8, a + 2}, {a + 2, b + 8}, {a + 2, b + 6}, {b, a + 2}};
        *grid = sizes[middle + (middle == 3 && b >= 2)];
    } else {
        const Grid sizes[] = {{12, a + 2}, {a + 2, 12}, {a + 6, c + 6}, {6, 10}, {10, 6}};
        if (!middle || (b == 3 && a >= 2))
            return false;
        *grid = sizes[b + (b == 3 && a == 1)];
    }
    unsigned flags = !low && b == 2 ? 0 : c;
    grid->planes = 1 + flags / 2;
    grid->range = 2 * (low ? low : middle) + (mode >> 4 & 1) - 2 + 6 * (flags & 1);
    return true;
}

static uint64_t reverse(uint64_t bits)
{
    static const uint64_t masks[] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f};
    for (unsigned i = 0; i < COUNT(masks); i++)
        bits = (bits & masks[i]) << (1U << i) | (bits >> (1U << i) & masks[i]);
    return __builtin_bswap64(bits);
}

/* Section C.2.11. Lowers `end` past the bits that it takes from below the weights. */
static void read_modes(AstcBits bits, unsigned partitions, unsigned *end, unsigned modes[MAX_PARTITIONS])
{
    unsigned lower_class = partitions == 1 ? 0 : field(bits, 23, 2);
    unsigned code = field(bits, partitions == 1 ? 13 : 25, 4);
    if (lower_class) {
        *end -= 3 * partitions - 4;
        code |= field(bits, *end, 3 * partitions - 4) << 4;
    }
    for (unsigned i = 0; i < partitions; i++)
        modes[i] =
            lower_class ? 4 * (lower_class - 1 + (code >> i & 1)) + (code >> (partitions + 2 * i) & 3) : code;
}

static uint64_t to_lanes(const uint8_t colour[4])
{
    return colour[0] | (uint64_t)colour[1] << 16 | (uint64_t)colour[2] << 32 | (uint64_t)colour[3] << 48;
}

/* All that lies below the weights, which begin at bit `end`. False if the block is illegal. */
static bool read_colours(AstcBits bits, unsigned end, Block *block)
{
    unsigned modes[MAX_PARTITIONS], count = 0, first = block->partitions == 1 ? 17 : 29;
    read_modes(bits, block->partitions, &end, modes);
    if (block->grid.planes == 2) {
        end -= 2;
        block->second_plane = UINT64_C(0xffff) << 16 * field(bits, end, 2);
    }
    for (unsigned i = 0; i < block->partitions; i++)
        count += astc_mode_values(modes[i]);
    unsigned range = ASTC_RANGES - 1;
    while (range >= ASTC_LEAST_COLOUR_RANGE && first + astc_sequence_bits(range, count) > end)
        range--;
    if (count > MAX_COLOUR_VALUES || range < ASTC_LEAST_COLOUR_RANGE)
        return false;

    uint8_t values[MAX_COLOUR_VALUES];
    astc_read_colours(bits >> first, range, count, values);
    for (unsigned i = 0, used = 0; i < block->partitions; used += astc_mode_values(modes[i++])) {
        uint8_t ends[2][4];
        bool is_valid = astc_endpoints(modes[i], values + used, ends);
        block->ends[i][0] = is_valid ? to_lanes(ends[0]) : ERROR_COLOUR;
        block->ends[i][1] = is_valid ? to_lanes(ends[1]) : ERROR_COLOUR;
    }
    return true;
}

/* False for the illegal encodings of section C.2.24. */
static bool read_block(AstcFormat format, AstcBits bits, Block *block)
{
    *block = (Block){.partitions = field(bits, 11, 2) + 1, .seed = field(bits, 13, 10)};
    const Grid *grid = &block->grid;
    if (!read_grid(field(bits, 0, 11), &block->grid))
        return false;
    unsigned count = grid->width * grid->height * grid->planes, size = astc_sequence_bits(grid->range, count);
    if (grid->width > format.width || grid->height > format.height || count > MAX_WEIGHTS || size < 24 ||
        size > 96 || (grid->planes == 2 && block->partitions == MAX_PARTITIONS))
        return false;
    AstcBits reversed = (AstcBits)reverse((uint64_t)bits) << 64 | reverse((uint64_t)(bits >> 64));
    astc_read_weights(reversed, grid->range, count, block->weights);
    return read_colours(bits, BLOCK_BITS - size, block);
}

/* Section C.2.21. Each partition has a sawtooth over the block, and a texel belongs to the highest. */
typedef struct Sawtooth {
    unsigned x, y, phase;
} Sawtooth;

static uint32_t hash(uint32_t p)
{
    p ^= p >> 15;
    p -= p << 17;
    p += p << 7;
    p += p << 4;
    p ^= p >> 5;
    p += p << 16;
    p ^= p >> 7;
    p ^= p >> 3;
    p ^= p << 6;
    return p ^ p >> 17;
}

static void make_sawteeth(AstcFormat format, const Block *block, Sawtooth teeth[MAX_PARTITIONS])
{
    uint32_t random = hash(block->seed + 1024 * (block->partitions - 1));
    const unsigned shifts[] = {block->partitions == 3 ? 6 : 5, block->seed & 2 ? 4 : 5};
    unsigned scale = format.width * format.height < 31 ? 2 : 1, odd = block->seed & 1;
    for (unsigned i = 0; i < block->partitions; i++) {
        unsigned x = random >> 8 * i & 15, y = random >> (8 * i + 4) & 15;
        teeth[i] = (Sawtooth){scale * (x * x >> shifts[odd]), scale * (y * y >> shifts[!odd]),
                              random >> (14 - 4 * i)};
    }
}

static unsigned find_partition(const Sawtooth *teeth, unsigned count, unsigned x, unsigned y)
{
    unsigned best = 0;
    for (unsigned i = 0; i < count; i++) {
        unsigned height = (teeth[i].x * x + teeth[i].y * y + teeth[i].phase) & 63;
        best = MAX(best, height * MAX_PARTITIONS + (MAX_PARTITIONS - 1 - i));
    }
    return MAX_PARTITIONS - 1 - best % MAX_PARTITIONS;
}

/* Section C.2.18. The places of a block's texels in the grid along one axis, in sixteenths. */
static void place_texels(unsigned texels, unsigned weights, uint8_t places[ASTC_MAX_SIDE])
{
    unsigned step = (1024 + texels / 2) / (texels - 1) * (weights - 1);
    for (unsigned i = 0; i < ASTC_MAX_SIDE; i++)
        places[i] = (step * i + 32) >> 6;
}

ALWAYS_INLINE unsigned infill(const uint8_t *weights, size_t across, size_t up, unsigned s, unsigned t)
{
    const uint8_t *corner = weights + s / 16 * across + t / 16 * up;
    s %= 16;
    t %= 16;
    unsigned both = (s * t + 8) >> 4;
    return (corner[0] * (16 - s - t + both) + corner[across] * (s - both) + corner[up] * (t - both) +
            corner[up + across] * both + 8) >>
           4;
}

static uint64_t mix(const uint64_t ends[2], unsigned weight)
{
    return ends[0] * (64 - weight) + ends[1] * weight;
}

/* Section C.2.19 widens the ends to 16 bits before it mixes them: by 0x80 in the lanes that are sRGB, and by
 * a copy of themselves in the others. This adds what those low bytes carry into the top 8 bits. */
static uint64_t narrow(uint64_t mixed, uint64_t srgb_lanes)
{
    uint64_t copied = (mixed + 32 * EACH_LANE) >> 8 & 0xff * EACH_LANE;
    return (mixed + ((copied & ~srgb_lanes) | (32 * EACH_LANE & srgb_lanes))) >> 6 & 0xff * EACH_LANE;
}

static void store(uint8_t *pixel, uint64_t lanes)
{
    lanes |= lanes >> 8;
    uint32_t texel = (uint32_t)(lanes & 0xffff) | (uint32_t)(lanes >> 32) << 16;
    memcpy(pixel, &texel, sizeof texel);
}

static void write_texels(AstcFormat format, const Block *block, uint8_t *pixels, size_t stride,
                         unsigned columns, unsigned rows)
{
    uint8_t s[ASTC_MAX_SIDE], t[ASTC_MAX_SIDE];
    place_texels(format.width, block->grid.width, s);
    place_texels(format.height, block->grid.height, t);
    Sawtooth teeth[MAX_PARTITIONS];
    make_sawteeth(format, block, teeth);
    const size_t across = block->grid.planes, up = across * block->grid.width;
    const unsigned partitions = block->partitions;
    const uint64_t srgb_lanes = format.is_srgb ? ~ALPHA_LANE : 0, second_plane = block->second_plane;
    for (size_t y = 0; y < rows; y++) {
        for (size_t x = 0; x < columns; x++) {
            const uint64_t *ends = block->ends[partitions > 1 ? find_partition(teeth, partitions, x, y) : 0];
            uint64_t mixed = mix(ends, infill(block->weights, across, up, s[x], t[y]));
            if (second_plane)
                mixed ^=
                    (mixed ^ mix(ends, infill(block->weights + 1, across, up, s[x], t[y]))) & second_plane;
            store(pixels + y * stride + 4 * x, narrow(mixed, srgb_lanes));
        }
    }
}

/* Section C.2.23. The extent is only a hint, but must be well formed. */
static uint64_t void_extent_colour(AstcBits bits)
{
    bool is_ordered = field(bits, 12, 13) < field(bits, 25, 13) && field(bits, 38, 13) < field(bits, 51, 13);
    bool has_no_extent = (uint64_t)bits >> 12 == UINT64_MAX >> 12;
    bool is_low_range = field(bits, 9, 3) == 6;
    return is_low_range && (is_ordered || has_no_extent) ? (uint64_t)(bits >> 72) & 0xff * EACH_LANE
                                                         : ERROR_COLOUR;
}

void astc_decode(AstcFormat format, const uint8_t *block, uint8_t *pixels, size_t stride, unsigned columns,
                 unsigned rows)
{
    AstcBits bits;
    memcpy(&bits, block, sizeof bits);
    Block parsed;
    if (read_block(format, bits, &parsed)) {
        write_texels(format, &parsed, pixels, stride, columns, rows);
        return;
    }
    /* A void extent's mark is one of the modes that have no grid. */
    uint64_t colour = field(bits, 0, 9) == 0x1fc ? void_extent_colour(bits) : ERROR_COLOUR;
    for (size_t y = 0; y < rows; y++)
        for (size_t x = 0; x < columns; x++)
            store(pixels + y * stride + 4 * x, colour);
}
