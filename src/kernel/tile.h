/* The pixels of the tile that a thread is working on.
 *
 * A tile is a stack of planes with one word a pixel: a plane for each word of each sample of each target.
 * Within a plane, pixels come in blocks of 4 by 2, which is one vector, and a block is two quads.
 */
#pragma once

#include "kernel/draw_data.h"

enum {
    TILE_BITS = 6,
    TILE_SIZE = 1 << TILE_BITS,
    TILE_PIXELS = TILE_SIZE * TILE_SIZE,
    BLOCK_WIDTH = 4,
    BLOCK_HEIGHT = 2,
    BLOCK_PIXELS = BLOCK_WIDTH * BLOCK_HEIGHT,
    TILE_COLUMNS = TILE_SIZE / BLOCK_WIDTH,
    TILE_ROWS = TILE_SIZE / BLOCK_HEIGHT,
    TILE_BLOCKS = TILE_COLUMNS * TILE_ROWS,
    /* The spare words take the stores of lanes that write nothing, and spread planes over the cache. */
    PLANE_WORDS = TILE_PIXELS + 48,
    MAX_SAMPLES = 8,
};

_Static_assert((int)BLOCK_PIXELS == (int)IR_LANES, "a block is one vector");

/* The index of a pixel within a plane. */
static inline unsigned tile_pixel(unsigned x, unsigned y)
{
    return (y / 2 * TILE_COLUMNS + x / 4) * BLOCK_PIXELS + x % 2 + y % 2 * 2 + x % 4 / 2 * 4;
}

/* The targets of a pass, in the order of their planes. */
enum { TILE_DEPTH, TILE_STENCIL, TILE_COLOUR, TILE_TARGETS = TILE_COLOUR + MAX_COLOUR_TARGETS };

typedef struct TileFormat {
    uint8_t samples;
    bool stencil_with_depth; /* the stencil values are in the depth target, and have none of their own */
    uint8_t formats[TILE_TARGETS]; /* Format */
} TileFormat;

static inline unsigned tile_stencil_target(const TileFormat *format)
{
    return format->stencil_with_depth ? TILE_DEPTH : TILE_STENCIL;
}

/* The plane that holds a word of a sample. With TILE_TARGETS as the target, the count of planes. */
unsigned tile_plane(const TileFormat *format, unsigned target, unsigned word, unsigned sample);

/* The pixels that a vector stands for: a block, whose offset is the same in all lanes, or any eight. */
typedef struct TilePixels {
    IrValue planes;
    IrValue offset; /* in bytes, within a plane */
    bool is_block;
} TilePixels;

IrValue tile_load(IrBuilder *b, const TilePixels *pixels, unsigned plane);
/* Stores in the lanes where `writes` holds. `old` is what tile_load gave. */
void tile_store(IrBuilder *b, const TilePixels *pixels, unsigned plane, IrValue writes, IrValue value,
                IrValue old);

/* Each lane's x in a column of blocks (axis 0), or its y in a row (axis 1). As an int it counts pixels from
 * the tile's corner, and as a float it is the pixel's centre. */
IrValue tile_block_coordinate(IrBuilder *b, unsigned axis, IrType type, IrValue index);
/* The column or row of the block that holds a pixel. Bits above the pixel's index are ignored. */
IrValue tile_pixel_block(IrBuilder *b, unsigned axis, IrValue pixel);
/* The float x or y of a pixel within its block. */
IrValue tile_pixel_step(IrBuilder *b, unsigned axis, IrValue pixel);
/* The float x or y of a pixel's centre. */
IrValue tile_pixel_coordinate(IrBuilder *b, unsigned axis, IrValue pixel);

typedef struct LaneMasks {
    _Alignas(32) uint32_t lanes[1 << IR_LANES][IR_LANES]; /* those whose bit is set, moved together */
    uint32_t bits[1 << IR_LANES][IR_LANES];               /* each lane's own bit */
    uint8_t counts[1 << IR_LANES];
} LaneMasks;

/* Tables, by a mask of lanes. */
const LaneMasks *lane_masks(void);
