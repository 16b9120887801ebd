#include "kernel/tile.h"

#include <pthread.h>

unsigned tile_plane(const TileFormat *format, unsigned target, unsigned word, unsigned sample)
{
    for (unsigned before = 0; before < target; before++)
        if (format->formats[before] != FORMAT_NONE)
            word += layout_words(format_layout(format->formats[before]));
    return word * format->samples + sample;
}

static IrAddress plane_address(const TilePixels *pixels, unsigned plane)
{
    return (IrAddress){pixels->planes, pixels->offset, (int32_t)(plane * PLANE_WORDS * 4),
                       .per_block = pixels->is_block};
}

IrValue tile_load(IrBuilder *b, const TilePixels *pixels, unsigned plane)
{
    IrAddress address = plane_address(pixels, plane);
    return pixels->is_block ? ir_load_lanes(b, IR_INT, address) : ir_load(b, IR_INT, address);
}

void tile_store(IrBuilder *b, const TilePixels *pixels, unsigned plane, IrValue writes, IrValue value,
                IrValue old)
{
    IrAddress address = plane_address(pixels, plane);
    if (pixels->is_block && ir_lanes(b) > BLOCK_PIXELS) {
        /* The other block may be the same one, with other pixels. */
        ir_if(b, writes);
        ir_store_lanes(b, address, value);
        ir_end_if(b);
    } else if (pixels->is_block) {
        ir_store_lanes(b, address, ir_select(b, writes, value, old));
    } else {
        address.offset = ir_select(b, writes, pixels->offset, ir_int(b, (int64_t)TILE_PIXELS * 4));
        ir_store(b, address, value);
    }
}

/* clang-format off */
#define COLUMN(x) {(x), (x) + 1, (x), (x) + 1, (x) + 2, (x) + 3, (x) + 2, (x) + 3}
#define ROW(y) {(y), (y), (y) + 1, (y) + 1, (y), (y), (y) + 1, (y) + 1}
#define FOUR(X, first, step) X(first), X((first) + (step)), X((first) + 2 * (step)), X((first) + 3 * (step))
#define SIXTEEN(X, first, step) \
    FOUR(X, first, step), FOUR(X, (first) + 4 * (step), step), \
    FOUR(X, (first) + 8 * (step), step), FOUR(X, (first) + 12 * (step), step)
#define COLUMNS_AND_ROWS(first) {SIXTEEN(COLUMN, first, 4), SIXTEEN(ROW, first, 2), SIXTEEN(ROW, (first) + 32, 2)}
/* clang-format on */

typedef struct Coordinates {
    _Alignas(64) int32_t ints[TILE_COLUMNS + TILE_ROWS][BLOCK_PIXELS];
    float centres[TILE_COLUMNS + TILE_ROWS][BLOCK_PIXELS];
} Coordinates;

IrValue tile_block_coordinate(IrBuilder *b, unsigned axis, IrType type, IrValue index)
{
    static const Coordinates table = {COLUMNS_AND_ROWS(0), COLUMNS_AND_ROWS(0.5F)};
    IrAddress address = {ir_table(b, &table), mul_constant(b, index, sizeof table.ints[0]), .constant = true,
                         .per_block = true};
    size_t first =
        (type == IR_FLOAT ? offsetof(Coordinates, centres) : 0) + sizeof table.ints[0] * axis * TILE_COLUMNS;
    return ir_load_lanes(b, type, address_plus(address, first));
}

IrValue tile_pixel_block(IrBuilder *b, unsigned axis, IrValue pixel)
{
    return and_constant(b, shr_constant(b, pixel, axis ? 7 : 3), (axis ? TILE_ROWS : TILE_COLUMNS) - 1);
}

IrValue tile_pixel_step(IrBuilder *b, unsigned axis, IrValue pixel)
{
    IrValue low = and_constant(b, shr_constant(b, pixel, axis), 1);
    return ir_int_to_float(b, axis ? low : ir_or(b, low, and_constant(b, shr_constant(b, pixel, 1), 2)));
}

IrValue tile_pixel_coordinate(IrBuilder *b, unsigned axis, IrValue pixel)
{
    IrValue low = and_constant(b, shr_constant(b, pixel, axis), 1);
    IrValue high = and_constant(b, shr_constant(b, pixel, axis ? TILE_BITS : 1), TILE_SIZE - 2);
    return ir_fadd(b, ir_int_to_float(b, ir_or(b, low, high)), ir_float(b, 0.5F));
}

static LaneMasks masks;

static void tabulate_masks(void)
{
    for (uint32_t mask = 0; mask < COUNT(masks.counts); mask++) {
        FOR_EACH_BIT (lane, mask) {
            masks.bits[mask][lane] = 1;
            masks.lanes[mask][masks.counts[mask]++] = (uint32_t)lane;
        }
    }
}

const LaneMasks *lane_masks(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, tabulate_masks);
    return &masks;
}
