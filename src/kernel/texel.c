#include "kernel/texel.h"

#include "base/float_state.h"
#include "ir/maths.h"
#include "kernel/build.h"
#include "kernel/srgb.h"

enum {
    MANTISSA_BITS = 23,
    EXPONENT_BIAS = 127,
    SMALL_EXPONENT_BITS = 5,
    SMALL_EXPONENT_BIAS = 15,
    SHARED_MANTISSA_BITS = 9,
    SHARED_EXPONENT_SHIFT = 27,
};

static uint32_t low_bits(unsigned count)
{
    return (uint32_t)((UINT64_C(1) << count) - 1);
}

/* 2 to the power of `exponent + bias`, which must be a normal float. */
static IrValue power_of_two(IrBuilder *b, IrValue exponent, int bias)
{
    IrValue biased = ir_add(b, exponent, ir_int(b, EXPONENT_BIAS + bias));
    return ir_as_float(b, ir_shl(b, biased, ir_int(b, MANTISSA_BITS)));
}

/* ---- Bits to values ---- */

IrValue texel_field(IrBuilder *b, Channel channel, const IrValue *words)
{
    IrValue word = words[channel.shift / 32];
    unsigned shift = channel.shift % 32;
    if (shift + channel.bits == 32)
        return ir_shr(b, word, ir_int(b, shift));
    if (channel.bits == 8 && shift && shift % 8 == 0)
        return ir_shuffle8(b, word, ir_int(b, 0x80808000 | shift / 8));
    return ir_and(b, ir_shr(b, word, ir_int(b, shift)), ir_int(b, low_bits(channel.bits)));
}

static IrValue signed_field(IrBuilder *b, Channel channel, const IrValue *words)
{
    IrValue top = ir_shl(b, words[channel.shift / 32], ir_int(b, 32 - channel.shift % 32 - channel.bits));
    return ir_sar(b, top, ir_int(b, 32 - channel.bits));
}

/* x / (2 ^ bits - 1). A reciprocal in two parts rounds as the division would. */
static IrValue normalise(IrBuilder *b, IrValue x, unsigned bits)
{
    double reciprocal = 1.0 / low_bits(bits);
    float high = (float)reciprocal;
    return ir_fma(b, x, ir_float(b, high), ir_fmul(b, x, ir_float(b, (float)(reciprocal - high))));
}

static IrValue unpack_float(IrBuilder *b, Channel channel, const IrValue *words)
{
    IrValue word = words[channel.shift / 32];
    if (channel.bits == 32)
        return ir_as_float(b, word);
    if (channel.bits == 16)
        return ir_half_to_float(b, ir_shr(b, word, ir_int(b, channel.shift % 32)));
    /* The smaller floats are halves without a sign or their last bits. */
    return ir_half_to_float(b, ir_shl(b, texel_field(b, channel, words), ir_int(b, 15 - channel.bits)));
}

static IrValue unpack_channel(IrBuilder *b, Channel channel, const IrValue *words)
{
    switch (channel.type) {
    case CHANNEL_UNORM: {
        IrValue field = texel_field(b, channel, words);
        return normalise(b, channel.bits == 32 ? ir_uint_to_float(b, field) : ir_int_to_float(b, field),
                         channel.bits);
    }
    case CHANNEL_SNORM: {
        IrValue value = ir_int_to_float(b, signed_field(b, channel, words));
        return ir_fmax(b, normalise(b, value, channel.bits - 1U), ir_float(b, -1));
    }
    case CHANNEL_SINT:
        return signed_field(b, channel, words);
    case CHANNEL_FLOAT:
        return unpack_float(b, channel, words);
    case CHANNEL_SRGB:
        return srgb_decode(b, texel_field(b, channel, words));
    case CHANNEL_SHARED_EXPONENT: {
        IrValue exponent = ir_shr(b, words[0], ir_int(b, SHARED_EXPONENT_SHIFT));
        return ir_fmul(b, ir_int_to_float(b, texel_field(b, channel, words)),
                       power_of_two(b, exponent, -SMALL_EXPONENT_BIAS - SHARED_MANTISSA_BITS));
    }
    default:
        return texel_field(b, channel, words);
    }
}

static bool reads_as_integer(const PixelLayout *layout, unsigned index)
{
    if (layout->depth_stencil)
        return index == CHANNEL_STENCIL;
    for (unsigned i = 0; i < 4; i++)
        if (channel_is_integer(layout->channels[i]))
            return true;
    return false;
}

void texel_unpack(IrBuilder *b, const PixelLayout *layout, const IrValue *words, IrValue channels[4])
{
    for (unsigned i = 0; i < 4; i++) {
        if (layout->channels[i].bits)
            channels[i] = unpack_channel(b, layout->channels[i], words);
        else
            channels[i] = reads_as_integer(layout, i) ? ir_int(b, i == 3) : ir_float(b, i == 3);
    }
}

/* ---- Values to bits ---- */

/* The integer nearest to x * (2 ^ bits - 1), for x in [-1, 1]. With up to 16 bits, only the result's low
 * 16 are meaningful. */
static IrValue quantise(IrBuilder *b, IrValue x, unsigned bits)
{
    IrValue scale = ir_float(b, (float)low_bits(bits));
    /* Floats near this one are whole numbers, so the sum is rounded once and needs no conversion. */
    if (bits <= 16)
        return ir_raw_bits(b, ir_fma(b, x, scale, ir_float(b, 0x1.8p23F)));
    if (bits <= 24)
        return ir_round_to_int(b, ir_fmul(b, x, scale));
    /* The scale has rounded up to a power of two: take x off again, unless the product has saturated. */
    IrValue product = ir_round(b, ir_fmul(b, x, scale));
    IrValue whole = bits == 32 ? ir_float_to_uint(b, product) : ir_float_to_int(b, product);
    return ir_select(b, ir_flt(b, x, ir_float(b, 1)), ir_sub(b, whole, ir_round_to_int(b, x)), whole);
}

/* An 11- or 10-bit float. Negative values give zero, and finite ones stay finite. */
static IrValue pack_unsigned_float(IrBuilder *b, IrValue value, unsigned bits)
{
    unsigned mantissa_bits = bits - SMALL_EXPONENT_BITS;
    unsigned dropped = MANTISSA_BITS - mantissa_bits;
    uint32_t infinity = low_bits(SMALL_EXPONENT_BITS) << mantissa_bits;
    IrValue x = ir_clamp(b, value, ir_float(b, 0), ir_float(b, (float)(65536 - (32768 >> mantissa_bits))));
    IrValue least_normal = ir_int(b, float_bits(0x1p-14F));
    IrValue binade = ir_imax(b, ir_and(b, ir_raw_bits(b, x), ir_int(b, 0x7f800000)), least_normal);
    /* The last bit of `rounder` is worth as much as the result's. */
    IrValue rounder = ir_add(b, binade, ir_int(b, dropped << MANTISSA_BITS));
    IrValue significand = ir_sub(b, ir_raw_bits(b, ir_fadd(b, x, ir_as_float(b, rounder))), rounder);
    IrValue result = ir_add(b, significand, ir_shr(b, ir_sub(b, binade, least_normal), ir_int(b, dropped)));
    result =
        ir_select(b, ir_feq(b, value, ir_constant(b, IR_FLOAT, 0x7f800000)), ir_int(b, infinity), result);
    return ir_select(b, ir_fne(b, value, value), ir_int(b, low_bits(bits)), result);
}

static bool encodes_with_stray_bits(Channel channel)
{
    return channel.type == CHANNEL_SNORM || channel.type == CHANNEL_SINT || channel.type == CHANNEL_SRGB ||
           (channel.type == CHANNEL_UNORM && channel.bits <= 16);
}

/* A channel's bits, perhaps with others above them. */
static IrValue encode_loosely(IrBuilder *b, Channel channel, IrValue value)
{
    int64_t signed_limit = low_bits(channel.bits - 1U);
    switch (channel.type) {
    case CHANNEL_UNORM:
        return quantise(b, ir_saturate(b, value), channel.bits);
    case CHANNEL_SRGB:
        return quantise(b, srgb_encode(b, value), channel.bits);
    case CHANNEL_SNORM:
        return quantise(b, ir_clamp(b, value, ir_float(b, -1), ir_float(b, 1)), channel.bits - 1U);
    case CHANNEL_UINT:
        return channel.bits == 32 ? value : ir_umin(b, value, ir_int(b, low_bits(channel.bits)));
    case CHANNEL_SINT:
        if (channel.bits == 32)
            return value;
        return ir_imin(b, ir_imax(b, value, ir_int(b, -signed_limit - 1)), ir_int(b, signed_limit));
    default:
        if (channel.bits == 32)
            return ir_as_int(b, value);
        return channel.bits == 16 ? ir_float_to_half(b, value) : pack_unsigned_float(b, value, channel.bits);
    }
}

IrValue texel_encode(IrBuilder *b, Channel channel, IrValue value)
{
    IrValue bits = encode_loosely(b, channel, value);
    return encodes_with_stray_bits(channel) ? ir_and(b, bits, ir_int(b, low_bits(channel.bits))) : bits;
}

/* A channel's bits at their place in its word. */
static IrValue pack_channel(IrBuilder *b, Channel channel, IrValue value)
{
    unsigned shift = channel.shift % 32;
    /* The stray bits of a rounded unsigned value start at bit 22, so a long shift drops them. */
    bool is_rounded = channel.type == CHANNEL_UNORM || channel.type == CHANNEL_SRGB;
    if (shift + channel.bits == 32 || (is_rounded && shift >= 10))
        return ir_shl(b, encode_loosely(b, channel, value), ir_int(b, shift));
    if (channel.bits == 8 && shift == 8)
        return ir_shuffle8(b, encode_loosely(b, channel, value), ir_int(b, 0x80800080));
    return ir_shl(b, texel_encode(b, channel, value), ir_int(b, shift));
}

/* Section 3.8.3 of OpenGL 3.3, "Encoding of Special Internal Formats". */
static IrValue pack_shared_exponent(IrBuilder *b, const PixelLayout *layout, const IrValue channels[4])
{
    IrValue clamped[3];
    IrValue largest = ir_float(b, 0x1p-16F);
    for (unsigned i = 0; i < 3; i++) {
        clamped[i] =
            channels[i] ? ir_clamp(b, channels[i], ir_float(b, 0), ir_float(b, 65408)) : ir_float(b, 0);
        largest = ir_fmax(b, largest, clamped[i]);
    }
    /* Rounding the largest channel may carry into its exponent. */
    IrValue rounded =
        ir_add(b, ir_raw_bits(b, largest), ir_int(b, 1 << (MANTISSA_BITS - SHARED_MANTISSA_BITS)));
    IrValue exponent = ir_sub(b, ir_shr(b, rounded, ir_int(b, MANTISSA_BITS)),
                              ir_int(b, EXPONENT_BIAS - SMALL_EXPONENT_BIAS - 1));
    IrValue to_halves =
        power_of_two(b, ir_sub(b, ir_int(b, 0), exponent), SMALL_EXPONENT_BIAS + SHARED_MANTISSA_BITS + 1);
    IrValue word = ir_shl(b, exponent, ir_int(b, SHARED_EXPONENT_SHIFT));
    for (unsigned i = 0; i < 3; i++) {
        IrValue halves = ir_trunc_to_int(b, ir_fmul(b, clamped[i], to_halves));
        IrValue mantissa = ir_shr(b, ir_add(b, halves, ir_int(b, 1)), ir_int(b, 1));
        word = ir_or(b, word, ir_shl(b, mantissa, ir_int(b, layout->channels[i].shift)));
    }
    return word;
}

void texel_pack(IrBuilder *b, const PixelLayout *layout, const IrValue channels[4], IrValue *words)
{
    if (layout->channels[0].type == CHANNEL_SHARED_EXPONENT) {
        words[0] = pack_shared_exponent(b, layout, channels);
        return;
    }
    for (unsigned i = 0; i < layout_words(layout); i++)
        words[i] = ir_int(b, 0);
    FOR_EACH_BIT (i, layout_own_channels(layout)) {
        Channel channel = layout->channels[i];
        if (channels[i])
            words[channel.shift / 32] =
                ir_or(b, words[channel.shift / 32], pack_channel(b, channel, channels[i]));
    }
}

/* ---- Memory ---- */

void texel_load(IrBuilder *b, const PixelLayout *layout, IrAddress address, IrValue *words)
{
    static const IrType types[4] = {IR_INT, IR_INT, IR_INT, IR_INT};
    unsigned whole = layout->bytes / 4U, in_row = whole & ~1U, rest = layout->bytes % 4U;
    if (in_row)
        ir_load_row(b, in_row, types, address, words);
    if (whole > in_row)
        words[in_row] = ir_load(b, IR_INT, address_plus(address, sizeof(uint32_t) * in_row));
    if (rest)
        words[whole] = ir_load_narrow(b, MIN(rest, 2U), address_plus(address, sizeof(uint32_t) * whole));
    if (rest == 3) {
        IrValue last = ir_load_narrow(b, 1, address_plus(address, sizeof(uint32_t) * whole + 2));
        words[whole] = ir_or(b, words[whole], ir_shl(b, last, ir_int(b, 16)));
    }
}

void texel_store(IrBuilder *b, const PixelLayout *layout, IrAddress address, const IrValue *words)
{
    unsigned whole = layout->bytes / 4U, in_row = whole & ~1U, rest = layout->bytes % 4U;
    if (in_row)
        ir_store_row(b, in_row, address, words);
    if (whole > in_row)
        ir_store(b, address_plus(address, sizeof(uint32_t) * in_row), words[in_row]);
    if (rest)
        ir_store_narrow(b, MIN(rest, 2U), address_plus(address, sizeof(uint32_t) * whole), words[whole]);
    if (rest == 3)
        ir_store_narrow(b, 1, address_plus(address, sizeof(uint32_t) * whole + 2),
                        ir_shr(b, words[whole], ir_int(b, 16)));
}

/* ---- Constants ---- */

void texel_channel_bits(const PixelLayout *layout, unsigned channel_mask, uint32_t bits[4])
{
    memset(bits, 0, 4 * sizeof *bits);
    FOR_EACH_BIT (i, channel_mask & layout_own_channels(layout)) {
        Channel channel = layout->channels[i];
        bits[channel.shift / 32] |= low_bits(channel.bits) << channel.shift % 32;
        if (channel.type == CHANNEL_SHARED_EXPONENT)
            bits[0] |= UINT32_MAX << SHARED_EXPONENT_SHIFT;
    }
}

static bool fold_pack(Arena *arena, const PixelLayout *layout, const uint32_t channels[4], uint32_t words[4])
{
    if (setjmp(*arena->escape))
        return false;
    IrBuilder *b = ir_begin(arena);
    IrValue values[4], packed[4];
    for (unsigned i = 0; i < 4; i++)
        values[i] = ir_constant(b, channel_is_integer(layout->channels[i]) ? IR_INT : IR_FLOAT, channels[i]);
    texel_pack(b, layout, values, packed);
    for (unsigned i = 0; i < layout_words(layout); i++)
        ir_is_constant(b, packed[i], &words[i]);
    return true;
}

bool texel_pack_constant(const PixelLayout *layout, const uint32_t channels[4], uint32_t words[4])
{
    jmp_buf escape;
    Arena arena = {.escape = &escape};
    memset(words, 0, 4 * sizeof *words);
    FloatState callers = float_state_enter();
    bool folded = fold_pack(&arena, layout, channels, words);
    float_state_leave(callers);
    arena_free(&arena);
    return folded;
}
