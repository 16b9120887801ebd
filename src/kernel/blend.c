#include "kernel/blend.h"

#include "ir/maths.h"
#include "kernel/blend_advanced.h"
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

/* A factor, or 0 (none) if it is zero, which leaves out even a NaN. */
static IrValue weight_of(IrBuilder *b, const Operands *operands, unsigned factor, unsigned channel)
{
    if (factor == FACTOR_ZERO)
        return 0;
    IrValue weight = factor_value(b, operands, factor & ~(unsigned)FACTOR_INVERSE, channel);
    return factor & FACTOR_INVERSE ? ir_fsub(b, ir_float(b, 1), weight) : weight;
}

/* The result times `scale`, which `destination` has already been multiplied by. */
static IrValue blend_channel(IrBuilder *b, const BlendFunction *function, const Operands *operands,
                             unsigned channel, IrValue destination, IrValue scale)
{
    IrValue source = operands->source[channel];
    if (function->equation == BLEND_MIN)
        return ir_fmin(b, destination, ir_fmul(b, source, scale));
    if (function->equation == BLEND_MAX)
        return ir_fmax(b, destination, ir_fmul(b, source, scale));
    if (function->equation == BLEND_SUBTRACT)
        destination = ir_fneg(b, destination);
    if (function->equation == BLEND_REVERSE_SUBTRACT)
        source = ir_fneg(b, source);
    IrValue weight = weight_of(b, operands, function->source, channel);
    IrValue sum = weight ? ir_fmul(b, source, ir_fmul(b, weight, scale)) : 0;
    weight = weight_of(b, operands, function->destination, channel);
    if (!weight)
        return sum ? sum : ir_float(b, 0);
    return sum ? ir_fma(b, destination, weight, sum) : ir_fmul(b, destination, weight);
}

/* Blends a short unorm channel in steps of its last bit, which saves converting it both ways. Gives its bits
 * at their place in the word. */
static IrValue blend_unorm(IrBuilder *b, const BlendFunction *function, const Operands *operands,
                           const PixelLayout *layout, unsigned index, const IrValue *old)
{
    Channel channel = layout->channels[index];
    IrValue most = ir_float(b, (float)((1 << channel.bits) - 1));
    IrValue steps =
        blend_channel(b, function, operands, index, ir_int_to_float(b, texel_field(b, channel, old)), most);
    bool is_mean = function->source == (function->destination ^ FACTOR_INVERSE) ||
                   function->source == FACTOR_ZERO || function->destination == FACTOR_ZERO;
    if (function->equation == BLEND_ADD && !is_mean)
        steps = ir_fmin(b, most, steps);
    if (function->equation == BLEND_SUBTRACT || function->equation == BLEND_REVERSE_SUBTRACT)
        steps = ir_fmax(b, ir_float(b, 0), steps);
    return shl_constant(b, ir_round_to_int(b, steps), channel.shift % 32);
}

static void blend(IrBuilder *b, const TargetMode *mode, const PixelLayout *layout, const Source *source,
                  const IrValue *old, IrValue *words)
{
    Operands operands = {source->colour, source->second_colour};
    IrValue blended[4] = {0}, packed[4] = {0};
    texel_unpack(b, layout, old, operands.destination);
    if (mode->colour.equation >= BLEND_FIRST_ADVANCED) {
        blend_advanced(b, mode->colour.equation, source->colour, operands.destination, blended);
        texel_pack(b, layout, blended, words);
        return;
    }
    for (unsigned i = 0; i < 4; i++)
        operands.constant[i] = clamp_for(b, layout, FRAGMENT_CONSTANT(b, IR_FLOAT, blend_constant[i]));
    FOR_EACH_BIT (i, layout_own_channels(layout)) {
        const BlendFunction *function = i == 3 ? &mode->alpha : &mode->colour;
        if (layout->channels[i].type == CHANNEL_UNORM && layout->channels[i].bits <= 16)
            packed[i] = blend_unorm(b, function, &operands, layout, (unsigned)i, old);
        else
            blended[i] =
                blend_channel(b, function, &operands, (unsigned)i, operands.destination[i], ir_float(b, 1));
    }
    texel_pack(b, layout, blended, words);
    for (unsigned i = 0; i < 4; i++) {
        IrValue *word = &words[layout->channels[i].shift / 32];
        if (packed[i])
            *word = ir_or(b, *word, packed[i]);
    }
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

/* Logic operations leave float and sRGB targets alone. */
static bool blend_takes_logic(Format format)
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
