/* Weighs texels, in the cheapest arithmetic that their format allows.
 *
 * Unorm and sRGB bytes are mixed two at a time, as 16-bit numbers with 6 bits of fraction and 15-bit weights.
 * A lone unorm channel takes its first step, along the row, as one dot product. All else is mixed as floats.
 */
#include "ir/maths.h"
#include "kernel/sampling.h"
#include "kernel/srgb.h"
#include "kernel/texel.h"

enum {
    BYTE_SCALE = 64,
    BYTE_WEIGHT_ONE = 32767, /* the nearest to 1 that is signed */
    PAIR_WEIGHT_ONE = 16384,
    SHORT_BIAS = 32768, /* dot products are signed */
};

Arithmetic mix_arithmetic(const Sampling *s)
{
    Channel red = s->layout.channels[0];
    bool has_border_colour = false;
    for (unsigned i = 0; i < 3; i++)
        has_border_colour |= wrap_reads_border(s->key->wrap[i]) && !s->key->has_border;
    bool is_srgb_word = red.type == CHANNEL_SRGB && s->layout.bytes == 4;
    if ((red.type != CHANNEL_UNORM && !is_srgb_word) || s->reference || has_border_colour)
        return ARITHMETIC_CHANNELS;
    if (layout_channels(&s->layout) == 1 && s->layout.bytes <= 2 && !s->key->seamless)
        return ARITHMETIC_PAIRS;
    return red.bits == 8 ? ARITHMETIC_BYTES : ARITHMETIC_CHANNELS;
}

IrValue sampler_comparable(const Sampling *s, IrValue depth)
{
    Channel channel = s->layout.channels[0];
    return channel.type == CHANNEL_UNORM ? texel_encode(s->b, channel, depth) : depth;
}

static IrValue border(const Sampling *s, unsigned channel, IrType type)
{
    return ir_load(
        s->b, type,
        address_plus(s->descriptor, offsetof(TextureDescriptor, border) + channel * sizeof(uint32_t)));
}

static IrValue compare_depth(const Sampling *s, const IrValue *words, IrValue outside)
{
    IrBuilder *b = s->b;
    Channel channel = s->layout.channels[0];
    IrValue depth = texel_field(b, channel, words);
    if (channel.type == CHANNEL_FLOAT)
        depth = ir_as_float(b, depth);
    if (outside)
        depth = ir_select(b, outside, sampler_comparable(s, border(s, 0, IR_FLOAT)), depth);
    IrValue passes = compare_build(b, s->key->compare, s->reference, depth);
    return ir_select(b, passes, ir_float(b, 1), ir_float(b, 0));
}

/* Bytes `first` and `first + 2` of a texel, as halves. */
static IrValue widen_bytes(const Sampling *s, IrValue word, unsigned first)
{
    if (s->layout.channels[0].type == CHANNEL_SRGB)
        return srgb_decode_halves(s->b, word, first, BYTE_SCALE);
    return ir_dot8(s->b, word, ir_int(s->b, BYTE_SCALE * 0x00010001 << 8 * first));
}

Mix mix_texel(const Sampling *s, Arithmetic arithmetic, const IrValue *words, IrValue outside)
{
    IrBuilder *b = s->b;
    Mix mix = {arithmetic};
    if (arithmetic == ARITHMETIC_BYTES) {
        for (unsigned i = 0; i < 2; i++)
            mix.parts[i] = widen_bytes(s, words[0], i);
    } else if (s->reference) {
        mix.parts[0] = compare_depth(s, words, outside);
    } else {
        IrValue channels[4];
        texel_unpack(b, &s->layout, words, channels);
        FOR_EACH_BIT (i, layout_channels(&s->layout)) {
            IrValue value = channels[i];
            mix.parts[i] = outside ? ir_select(b, outside, border(s, i, ir_type(b, value)), value) : value;
        }
    }
    return mix;
}

Mix mix_pair(const Sampling *s, IrValue word, IrValue weight)
{
    IrBuilder *b = s->b;
    IrValue second = ir_round_to_int(b, ir_fmul(b, weight, ir_float(b, PAIR_WEIGHT_ONE)));
    IrValue weights =
        ir_or(b, ir_shl(b, second, ir_int(b, 16)), ir_sub(b, ir_int(b, PAIR_WEIGHT_ONE), second));
    IrValue halves = s->layout.bytes == 1 ? ir_shuffle8(b, word, ir_int(b, 0x80018000))
                                          : ir_xor(b, word, ir_int(b, SHORT_BIAS * 0x00010001U));
    return (Mix){ARITHMETIC_PAIRS, {ir_int_to_float(b, ir_dot16(b, halves, weights))}};
}

Mix mix_lerp(IrBuilder *b, Mix from, Mix to, IrValue weight)
{
    if (from.arithmetic == ARITHMETIC_BYTES) {
        IrValue fixed = ir_round_to_int(b, ir_fmul(b, weight, ir_float(b, BYTE_WEIGHT_ONE)));
        IrValue twice = ir_shuffle8(b, fixed, ir_int(b, 0x01000100));
        for (unsigned i = 0; i < 2; i++) {
            IrValue change = ir_mul_round16(b, ir_sub16(b, to.parts[i], from.parts[i]), twice);
            from.parts[i] = ir_add16(b, from.parts[i], change);
        }
        return from;
    }
    for (unsigned i = 0; i < 4 && from.parts[i]; i++)
        from.parts[i] = ir_fma(b, ir_fsub(b, to.parts[i], from.parts[i]), weight, from.parts[i]);
    return from;
}

Mix mix_select(IrBuilder *b, IrValue condition, Mix if_true, Mix if_false)
{
    for (unsigned i = 0; i < 4 && if_true.parts[i]; i++)
        if_true.parts[i] = ir_select(b, condition, if_true.parts[i], if_false.parts[i]);
    return if_true;
}

static IrValue finish_channel(const Sampling *s, Mix mix, unsigned index)
{
    IrBuilder *b = s->b;
    if (mix.arithmetic == ARITHMETIC_BYTES) {
        IrValue word = mix.parts[index % 2];
        IrValue half = index < 2 ? ir_and(b, word, ir_int(b, 0xffff)) : ir_shr(b, word, ir_int(b, 16));
        float one = s->layout.channels[index].type == CHANNEL_SRGB ? SRGB_HALF_ONE : UINT8_MAX * BYTE_SCALE;
        return ir_fmul(b, ir_int_to_float(b, half), ir_float(b, 1 / one));
    }
    if (mix.arithmetic == ARITHMETIC_CHANNELS)
        return mix.parts[index];
    if (s->layout.bytes == 1)
        return ir_fmul(b, mix.parts[0], ir_float(b, 1.0F / (UINT8_MAX * PAIR_WEIGHT_ONE)));
    IrValue unbiased = ir_fadd(b, mix.parts[0], ir_float(b, (float)SHORT_BIAS * PAIR_WEIGHT_ONE));
    return ir_fmul(b, unbiased, ir_float(b, 1.0F / ((float)UINT16_MAX * PAIR_WEIGHT_ONE)));
}

void mix_channels(const Sampling *s, Mix mix, IrValue channels[4])
{
    for (unsigned i = 0; i < 4; i++) {
        if (s->layout.channels[i].bits)
            channels[i] = finish_channel(s, mix, i);
        else
            channels[i] = layout_is_integer(&s->layout) ? ir_int(s->b, i == 3) : ir_float(s->b, i == 3);
    }
}

MixVariable mix_variable(IrBuilder *b, Mix first)
{
    MixVariable variable = {first.arithmetic};
    for (unsigned i = 0; i < 4 && first.parts[i]; i++)
        variable.parts[i] = ir_variable(b, ir_type(b, first.parts[i]));
    mix_set(b, variable, first);
    return variable;
}

void mix_set(IrBuilder *b, MixVariable variable, Mix mix)
{
    for (unsigned i = 0; i < 4 && mix.parts[i]; i++)
        ir_set(b, variable.parts[i], mix.parts[i]);
}

Mix mix_get(IrBuilder *b, MixVariable variable)
{
    Mix mix = {variable.arithmetic};
    for (unsigned i = 0; i < 4 && variable.parts[i].index; i++)
        mix.parts[i] = ir_get(b, variable.parts[i]);
    return mix;
}
