/* Which samples a point, a line or a triangle covers, and how values vary across it. */
#pragma once

#include "kernel/topology.h"
#include "kernel/vertex_row.h"

/* A primitive in a bin. A line's ends are its first two corners, and a point is the first. */
typedef struct Primitive {
    uint32_t corners[3]; /* the offsets of their rows; flat values come from the last */
    uint32_t tag;        /* as its topology gives it, with PRIMITIVE_BACK if it faces away */
} Primitive;

#define PRIMITIVE_BACK 0x80000000U

typedef struct ShapeKey {
    uint8_t class;           /* PrimitiveClass */
    uint8_t samples;         /* that coverage is found for; 1 with multisampling off */
    bool smooth;             /* antialiased through alpha */
    bool round;              /* a point is a circle if it is smooth or multisampled, and else whole pixels */
    uint8_t point_size_word; /* where a row has the size, or 0 for the draw's own */
} ShapeKey;

/* Holds where a * (x - px) + b * (y - py) is positive, and where it is zero on a left or bottom edge. */
typedef struct Edge {
    IrValue a, b, px, py; /* ints, in subpixels */
} Edge;

enum { MAX_EDGES = 4 };

/* A vector of primitives. A sample is covered if its pixel is within the bounds and every edge holds. */
typedef struct Shape {
    IrValue x[3], y[3], z[3], inverse_w[3];
    IrValue first_pixel[2], last_pixel[2]; /* within the draw's own bounds */
    IrValue is_empty;
    bool needs_bounds; /* the edges alone would cover more */
    unsigned edge_count;
    Edge edges[MAX_EDGES];
    IrValue area; /* twice a triangle's, in subpixels; positive if it is counter-clockwise */
    IrValue size; /* of a point, in pixels */
} Shape;

/* `corners` are offsets from `rows`. */
Shape shape_build(IrBuilder *b, const ShapeKey *key, IrValue rows, const IrValue corners[3]);

/* The indices of the floats that describe how a primitive varies across the window.
 *
 * Two weights vary linearly from 0 at the first corner. For a triangle they are those of the other corners;
 * for a line, the way along it and the pixels across it; for a point, its coordinates less a half. */
enum {
    SLOPE_X,
    SLOPE_Y, /* the first corner, in pixels from the tile's corner */
    SLOPE_Z,
    SLOPE_INVERSE_W,
    SLOPE_WEIGHTS,                   /* the first weight's change with x and with y, then the second's */
    SLOPE_DZ = SLOPE_WEIGHTS + 4,    /* with x and with y */
    SLOPE_OTHER_W = SLOPE_DZ + 2,    /* 1 / w at the other corners */
    SLOPE_END_Z = SLOPE_OTHER_W + 1, /* of a line, which has no third corner */
    SLOPE_COUNT
};

/* `origin` is the tile's corner, in pixels. */
void shape_slopes(IrBuilder *b, const ShapeKey *key, const Shape *shape, const IrValue origin[2],
                  IrValue slopes[SLOPE_COUNT]);

/* A place in the tile, as its distance from a primitive's first corner. That is exact, so results do not
 * depend on how the window is cut into tiles. */
typedef struct Place {
    IrValue dx, dy;
} Place;

Place shape_place(IrBuilder *b, const IrValue *slopes, IrValue x, IrValue y);
Place place_add(IrBuilder *b, Place place, Place step);
/* From a pixel's centre to one of its samples. */
Place shape_sample_step(IrBuilder *b, const ShapeKey *key, unsigned sample);
IrValue shape_weight(IrBuilder *b, const IrValue *slopes, unsigned which, Place place);
/* The part of coverage that bounds and edges can't express: the circle of a round point. */
IrValue shape_holds(IrBuilder *b, const ShapeKey *key, const IrValue *slopes, Place place);

/* Depth is always summed in one order, so that it is the same in every kernel: its value at the first pixel
 * of the block, the change from there to the pixel's centre, and the change from there to the sample. */
IrValue shape_block_depth(IrBuilder *b, const IrValue *slopes, Place first_pixel);
IrValue shape_depth_change(IrBuilder *b, const IrValue *slopes, Place step);
/* `to_sample` may be 0 (none). */
IrValue shape_depth(IrBuilder *b, const ShapeKey *key, const IrValue *slopes, IrValue at_centre,
                    IrValue to_sample);
