/* Builds the stencil and depth tests, for the rasteriser or for after the shader. */
#pragma once

#include "kernel/tile.h"

/* A test is on only if its target exists. */
typedef struct TestKey {
    DepthStencilMode mode;
    bool clamps_depth; /* to the depth range */
    bool counts;       /* the samples that pass */
} TestKey;

typedef struct TestedSample {
    unsigned index;
    IrValue depth;
    IrValue is_back, is_covered;
} TestedSample;

/* Tests one sample of each pixel, updates the tile, and returns where it passed. */
IrValue depth_stencil_build(IrBuilder *b, const TestKey *key, const TileFormat *format,
                            const TilePixels *pixels, const TestedSample *sample);

/* The depth that is tested, and that a shader sees. */
IrValue depth_clamp_build(IrBuilder *b, const TestKey *key, IrValue depth);

/* The smallest difference that a fixed-point depth format is sure to resolve; 0 for a float format. */
float depth_resolution(Format format);
