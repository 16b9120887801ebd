#include "kernel/depth_stencil.h"

#include "ir/maths.h"
#include "kernel/texel.h"

/* A channel within a word of the tile. */
typedef struct Field {
    unsigned plane, shift;
    uint32_t mask;
    IrValue word;
} Field;

static Field load_field(IrBuilder *b, const TileFormat *format, const TilePixels *pixels, unsigned target,
                        unsigned channel_index, unsigned sample)
{
    Channel channel = format_layout(format->formats[target])->channels[channel_index];
    Field field = {tile_plane(format, target, channel.shift / 32, sample), channel.shift % 32};
    field.mask = UINT32_MAX >> (32 - channel.bits) << field.shift;
    field.word = tile_load(b, pixels, field.plane);
    return field;
}

static IrValue field_value(IrBuilder *b, const Field *field)
{
    IrValue word = shr_constant(b, field->word, field->shift);
    return field->mask >> 31 ? word : and_constant(b, word, field->mask >> field->shift);
}

float depth_resolution(Format format)
{
    Channel depth = format_layout(format)->channels[CHANNEL_DEPTH];
    /* A float has too few bits to step by one unit of 24 bits near 1. */
    return depth.type != CHANNEL_UNORM ? 0 : depth.bits > 16 ? 0x1p-23F : 1.0F / UINT16_MAX;
}

IrValue depth_clamp_build(IrBuilder *b, const TestKey *key, IrValue depth)
{
    if (!key->clamps_depth)
        return depth;
    return ir_clamp(b, depth, RASTER_CONSTANT(b, IR_FLOAT, depth_low),
                    RASTER_CONSTANT(b, IR_FLOAT, depth_high));
}

/* Signed comparison suits every format, since a float depth is never negative. */
static IrValue encode_depth(IrBuilder *b, const TestKey *key, Format format, IrValue depth)
{
    Channel channel = format_layout(format)->channels[CHANNEL_DEPTH];
    depth = depth_clamp_build(b, key, depth);
    return channel.type == CHANNEL_FLOAT ? ir_raw_bits(b, ir_saturate(b, depth))
                                         : texel_encode(b, channel, depth);
}

static IrValue apply_operation(IrBuilder *b, StencilOperation operation, IrValue value, IrValue reference)
{
    switch (operation) {
    case STENCIL_ZERO:
        return ir_int(b, 0);
    case STENCIL_REPLACE:
        return reference;
    case STENCIL_INCREMENT:
        return ir_add_saturate8(b, value, ir_int(b, 1));
    case STENCIL_DECREMENT:
        return ir_sub_saturate8(b, value, ir_int(b, 1));
    case STENCIL_INVERT:
        return ir_xor(b, value, ir_int(b, UINT8_MAX));
    case STENCIL_INCREMENT_WRAP: /* the write mask does the wrapping */
        return add_constant(b, value, 1);
    case STENCIL_DECREMENT_WRAP:
        return add_constant(b, value, -1);
    default:
        return value;
    }
}

#define FACE_CONSTANT(b, is_back, member) \
    ir_select(b, is_back, FRAGMENT_CONSTANT(b, IR_INT, stencil[FACE_BACK].member), \
              FRAGMENT_CONSTANT(b, IR_INT, stencil[FACE_FRONT].member))

/* Returns where the stencil test passes, and gives the bits of the value that change. */
static IrValue test_stencil(IrBuilder *b, const DepthStencilMode *mode, IrValue value, IrValue is_back,
                            IrValue depth_passes, IrValue *changes)
{
    IrValue reference = FACE_CONSTANT(b, is_back, reference), mask = FACE_CONSTANT(b, is_back, compare_mask);
    IrValue passes[2], results[2];
    for (unsigned i = 0; i < 2; i++) {
        const StencilFace *face = &mode->faces[i];
        passes[i] = compare_build(b, face->compare, ir_and(b, reference, mask), ir_and(b, value, mask));
        IrValue passed = ir_select(b, depth_passes, apply_operation(b, face->pass, value, reference),
                                   apply_operation(b, face->depth_fail, value, reference));
        results[i] = ir_select(b, passes[i], passed, apply_operation(b, face->fail, value, reference));
    }
    IrValue result = ir_select(b, is_back, results[FACE_BACK], results[FACE_FRONT]);
    *changes =
        result == value ? 0 : ir_and(b, ir_xor(b, result, value), FACE_CONSTANT(b, is_back, write_mask));
    return ir_select(b, is_back, passes[FACE_BACK], passes[FACE_FRONT]);
}

IrValue depth_stencil_build(IrBuilder *b, const TestKey *key, const TileFormat *format,
                            const TilePixels *pixels, const TestedSample *sample)
{
    const DepthStencilMode *mode = &key->mode;
    Field depth = {0}, stencil = {0};
    IrValue packed = 0, passes = ir_bool(b, true), stencil_changes = 0;
    if (mode->depth_test) {
        depth = load_field(b, format, pixels, TILE_DEPTH, CHANNEL_DEPTH, sample->index);
        IrValue value = encode_depth(b, key, format->formats[TILE_DEPTH], sample->depth);
        passes = compare_build(b, mode->depth_compare, value, field_value(b, &depth));
        packed = shl_constant(b, value, depth.shift);
    }
    if (mode->stencil_test) {
        stencil = load_field(b, format, pixels, tile_stencil_target(format), CHANNEL_STENCIL, sample->index);
        IrValue value = field_value(b, &stencil);
        passes = ir_logical_and(b, passes,
                                test_stencil(b, mode, value, sample->is_back, passes, &stencil_changes));
    }
    passes = ir_logical_and(b, passes, sample->is_covered);

    IrValue stencil_base = stencil.word;
    if (mode->depth_write) {
        Channel beside = format_layout(format->formats[TILE_DEPTH])->channels[CHANNEL_STENCIL];
        if (beside.bits && beside.shift < 32)
            packed = ir_or(b, packed, and_constant(b, depth.word, ~depth.mask));
        if (stencil_changes && stencil.plane == depth.plane)
            stencil_base = ir_select(b, passes, packed, depth.word);
        else
            tile_store(b, pixels, depth.plane, passes, packed, depth.word);
    }
    if (stencil_changes)
        tile_store(b, pixels, stencil.plane, sample->is_covered,
                   ir_xor(b, stencil_base, shl_constant(b, stencil_changes, stencil.shift)), stencil.word);
    return passes;
}
