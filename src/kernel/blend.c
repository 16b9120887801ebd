#include "kernel/blend.h"

#include "ir/maths.h"
#include "kernel/texel.h"

typedef struct Operands {
    const IrValue *source, *second;
    IrValue destination[4], constant[4];
} Operands;

static const PixelLayout *target_layout(const TileFormat *format, unsigned target)
{
    return format_layout(format->formats[TILE_COLOUR + target]);
}

/* Fixed-point targets clamp what goes into blending. */
static IrValue clamp_for(IrBuilder *b, const PixelLayout *layout, IrValue value)
{
    ChannelType type = layout->channels[0].type;
    if (type == CHANNEL_FLOAT)
        return value;
    return ir_clamp(b, value, ir_float(b, type == CHANNEL_SNORM ? -1 : 0), ir_float(b, 1));
}

static IrValue factor_value(IrBuilder *b, const Operands *operands, BlendFactor factor, unsigned channel)
{
    switch (factor) {
    case FACTOR_SOURCE_COLOUR:
    case FACTOR_SOURCE_ALPHA:
        return operands->source[factor == FACTOR_SOURCE_ALPHA ? 3 : channel];
    case FACTOR_DESTINATION_COLOUR:
    case FACTOR_DESTINATION_ALPHA:
        return operands->destination[factor == FACTOR_DESTINATION_ALPHA ? 3 : channel];
    case FACTOR_CONSTANT_COLOUR:
    case FACTOR_CONSTANT_ALPHA:
        return operands->constant[factor == FACTOR_CONSTANT_ALPHA ? 3 : channel];
    case FACTOR_SECOND_COLOUR:
    case FACTOR_SECOND_ALPHA:
        return operands->second[factor == FACTOR_SECOND_ALPHA ? 3 : channel];
    case FACTOR_ALPHA_SATURATE:
        if (channel == 3)
            return ir_float(b, 1);
        return ir_fmin(b, operands->source[3], ir_fsub(b, ir_float(b, 1), operands->destination[3]));
    default:
        return ir_float(b, 0);
    }
}

/* `sum + value * factor`, where the sum may be 0 (none). A zero factor leaves out even a NaN. */
static IrValue add_term(IrBuilder *b, const Operands *operands, IrValue sum, IrValue value, unsigned factor,
                        unsigned channel)
{
    if (factor == FACTOR_ZERO)
        return sum;
    if (factor == FACTOR_ONE)
        return sum ? ir_fadd(b, sum, value) : value;
    IrValue weight = factor_value(b, operands, factor & ~(unsigned)FACTOR_INVERSE, channel);
    if (factor & FACTOR_INVERSE)
        weight = ir_fsub(b, ir_float(b, 1), weight);
    return sum ? ir_fma(b, value, weight, sum) : ir_fmul(b, value, weight);
}

static IrValue blend_channel(IrBuilder *b, const BlendFunction *function, const Operands *operands,
                             unsigned channel)
{
    IrValue source = operands->source[channel], destination = operands->destination[channel];
    if (function->equation == BLEND_MIN)
        return ir_fmin(b, destination, source);
    if (function->equation == BLEND_MAX)
        return ir_fmax(b, destination, source);
    if (function->equation == BLEND_SUBTRACT)
        destination = ir_fneg(b, destination);
    if (function->equation == BLEND_REVERSE_SUBTRACT)
        source = ir_fneg(b, source);
    IrValue sum = add_term(b, operands, 0, source, function->source, channel);
    sum = add_term(b, operands, sum, destination, function->destination, channel);
    return sum ? sum : ir_float(b, 0);
}

static void blend(IrBuilder *b, const TargetMode *mode, const PixelLayout *layout, const Source *source,
                  const IrValue *old, IrValue *words)
{
    Operands operands = {source->colour, source->second_colour};
    texel_unpack(b, layout, old, operands.destination);
    for (unsigned i = 0; i < 4; i++)
        operands.constant[i] = clamp_for(b, layout, FRAGMENT_CONSTANT(b, IR_FLOAT, blend_constant[i]));
    IrValue blended[4];
    for (unsigned i = 0; i < 4; i++)
        blended[i] = blend_channel(b, i == 3 ? &mode->alpha : &mode->colour, &operands, i);
    texel_pack(b, layout, blended, words);
}

/* The operation's bits are its truth table, from both operands set to neither. */
static IrValue logic(IrBuilder *b, unsigned operation, IrValue source, IrValue destination)
{
    IrValue ones = ir_int(b, -1), result = ir_int(b, 0);
    FOR_EACH_BIT (row, operation)
        result = ir_or(b, result,
                       ir_and(b, row & 2 ? ir_xor(b, source, ones) : source,
                              row & 1 ? ir_xor(b, destination, ones) : destination));
    return result;
}

bool blend_takes_logic(Format format)
{
    ChannelType type = format_layout(format)->channels[0].type;
    return type != CHANNEL_FLOAT && type != CHANNEL_SRGB;
}

void blend_prepare(IrBuilder *b, const ColourMode *mode, const TileFormat *format, Source *source)
{
    const PixelLayout *layout = target_layout(format, source->target);
    if (!mode->targets[source->target].blend) {
        texel_pack(b, layout, source->colour, source->words);
        return;
    }
    for (unsigned i = 0; i < 4; i++) {
        source->colour[i] = clamp_for(b, layout, source->colour[i]);
        source->second_colour[i] = clamp_for(b, layout, source->second_colour[i]);
    }
}

void blend_write(IrBuilder *b, const ColourMode *mode, const TileFormat *format, const Source *source,
                 const TilePixels *pixels, unsigned sample, IrValue writes)
{
    const TargetMode *target = &mode->targets[source->target];
    const PixelLayout *layout = target_layout(format, source->target);
    unsigned count = layout_words(layout), planes[4];
    IrValue old[4], words[4];
    for (unsigned i = 0; i < count; i++) {
        planes[i] = tile_plane(format, TILE_COLOUR + source->target, i, sample);
        old[i] = tile_load(b, pixels, planes[i]);
        words[i] = source->words[i];
    }
    if (target->blend)
        blend(b, target, layout, source, old, words);

    uint32_t written[4], kept[4];
    texel_channel_bits(layout, target->write_mask, written);
    texel_channel_bits(layout, ~target->write_mask & 0xfU, kept);
    for (unsigned i = 0; i < count; i++) {
        if (!written[i])
            continue;
        if (mode->logic && blend_takes_logic(format->formats[TILE_COLOUR + source->target]))
            words[i] = and_constant(b, logic(b, mode->logic_operation, words[i], old[i]), written[i]);
        if (kept[i])
            words[i] = ir_or(b, and_constant(b, words[i], written[i]), and_constant(b, old[i], kept[i]));
        tile_store(b, pixels, planes[i], writes, words[i], old[i]);
    }
}
