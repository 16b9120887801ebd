/* The kernel that shades a tile's fragments and writes their colours. Its source is the fragment Stage, and
 * its job a TileJob.
 *
 * A vector of fragments is either a whole block of one primitive, in order, or any mix in which no sample
 * comes twice. If the stage uses quads, each four lanes are a quad of one primitive.
 */
#pragma once

#include "kernel/raster.h"

typedef struct FragmentKey {
    ShaderKey shader;
    SlotSet kept; /* in the vertices' rows */
    ShapeKey shape;
    TileFormat format;
    TestKey test; /* what is left to do after the shader */
    ColourMode colour;
    bool shades_samples;    /* a call shades only the job's sample */
    bool broadcasts_colour; /* every target takes the first output */
} FragmentKey;

extern const KernelKind fragment_kernel;

/* What a vector of fragments knows before it is shaded. */
typedef struct FragmentInputs {
    IrValue slots[SLOT_COUNT];
    IrValue system[SYSTEM_COUNT];
    IrValue sample_depths[MAX_SAMPLES];
    IrValue smooth_coverage;
} FragmentInputs;

/* Finds the inputs that a stage reads, and leaves others 0 (none). `fragments` is the first lane's word for
 * a block, and otherwise each lane's own. */
void interpolate_build(IrBuilder *b, const FragmentKey *key, const Stage *stage, IrValue fragments,
                       bool is_block, FragmentInputs *inputs);
/* Fills a HOLE_INPUT_AT. */
IrValue interpolate_at(IrBuilder *b, const FragmentKey *key, IrValue fragments, const IrHole *hole);
