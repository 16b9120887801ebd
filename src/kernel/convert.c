#include "kernel/convert.h"

#include "ir/maths.h"
#include "kernel/build.h"
#include "kernel/span.h"

static const uint32_t NO_BYTES = 0x80808080; /* for ir_shuffle8 */

static bool is_clamped(const ConvertKey *key, Channel channel)
{
    bool is_within =
        channel.type == CHANNEL_UNORM || channel.type == CHANNEL_SRGB || channel_is_integer(channel);
    return key->clamps && (key->steps || !is_within);
}

static bool keeps_bits(const ConvertKey *key, unsigned index)
{
    Channel to = key->to.channels[index], from = key->from.channels[index];
    return to.type == from.type && to.bits == from.bits && !is_clamped(key, from) && !key->steps;
}

bool convert_is_copy(const ConvertKey *key)
{
    bool is_copy = key->to.bytes == key->from.bytes && key->to_swap == key->from_swap && !key->kept_channels;
    FOR_EACH_BIT (i, layout_own_channels(&key->to))
        is_copy &= keeps_bits(key, i) && key->to.channels[i].shift == key->from.channels[i].shift;
    return is_copy;
}

/* Between integers and floats, and between signs. */
static IrValue convert_value(IrBuilder *b, const ConvertKey *key, unsigned index, IrValue value)
{
    Channel to = key->to.channels[index], from = key->from.channels[index];
    bool is_stencil = key->to.depth_stencil && index == CHANNEL_STENCIL;
    if (!channel_is_integer(to)) {
        if (ir_type(b, value) == IR_INT)
            return from.type == CHANNEL_SINT ? ir_int_to_float(b, value) : ir_uint_to_float(b, value);
        return is_clamped(key, from) && !is_stencil ? ir_saturate(b, value) : value;
    }
    if (ir_type(b, value) == IR_FLOAT)
        value = ir_float_to_int(b, value);
    /* An index is masked, where a colour is clamped. */
    if (is_stencil)
        return ir_and(b, value, ir_int(b, UINT32_MAX >> (32 - to.bits + (to.type == CHANNEL_SINT))));
    if (to.type == CHANNEL_UINT)
        return from.type == CHANNEL_UINT ? value : ir_imax(b, value, ir_int(b, 0));
    return from.type == CHANNEL_UINT ? ir_umin(b, value, ir_int(b, INT32_MAX)) : value;
}

/* A channel's new bits where they need no float, or could not pass through one; otherwise 0 (none). */
static IrValue move_field(IrBuilder *b, const ConvertKey *key, unsigned index, const IrValue *words)
{
    Channel to = key->to.channels[index], from = key->from.channels[index];
    if (keeps_bits(key, index) && to.type != CHANNEL_SHARED_EXPONENT)
        return texel_field(b, from, words);
    if (to.type != CHANNEL_UNORM || from.type != CHANNEL_UNORM || MIN(to.bits, from.bits) != 24)
        return 0;
    IrValue field = texel_field(b, from, words);
    if (from.bits == 32)
        return ir_shr(b, field, ir_int(b, 8));
    return ir_shuffle8(b, field, ir_int(b, 0x02010002));
}

static bool is_whole_bytes(Channel channel)
{
    return channel.bits % 8 == 0 && channel.shift % 8 == 0;
}

/* Adds a channel's bytes to the pattern that shuffles its old word into its new one. */
static uint32_t pick_bytes(uint32_t pattern, Channel to, Channel from)
{
    for (unsigned bit = 0; bit < to.bits; bit += 8) {
        unsigned place = (to.shift + bit) % 32;
        pattern = (pattern & ~(0xffU << place)) | (from.shift + bit) % 32 / 8 << place;
    }
    return pattern;
}

void convert_build(IrBuilder *b, const ConvertKey *key, const IrValue *from, IrValue *to)
{
    IrValue values[4], moved[4] = {0};
    uint32_t patterns[4][4];
    memset(patterns, (uint8_t)NO_BYTES, sizeof patterns);
    texel_unpack(b, &key->from, from, values);
    FOR_EACH_BIT (i, layout_own_channels(&key->to)) {
        Channel new = key->to.channels[i], old = key->from.channels[i];
        bool shuffles = keeps_bits(key, i) && is_whole_bytes(new) && is_whole_bytes(old);
        if (shuffles)
            patterns[new.shift / 32][old.shift / 32] =
                pick_bytes(patterns[new.shift / 32][old.shift / 32], new, old);
        else
            moved[i] = move_field(b, key, i, from);
        values[i] = shuffles || moved[i] ? 0 : convert_value(b, key, i, values[i]);
    }

    texel_pack(b, &key->to, values, to);
    for (unsigned i = 0; i < 4; i++) {
        unsigned shift = key->to.channels[i].shift;
        if (moved[i])
            to[shift / 32] = ir_or(b, to[shift / 32], ir_shl(b, moved[i], ir_int(b, shift % 32)));
        for (unsigned source = 0; source < 4; source++)
            if (patterns[i][source] != NO_BYTES)
                to[i] = ir_or(b, to[i], ir_shuffle8(b, from[source], ir_int(b, patterns[i][source])));
    }
}

/* One pixel, through the steps. `row` is the one being written. */
static void transfer_pixel(const Span *span, const ConvertKey *key, IrValue row, const IrValue *from,
                           IrValue *to)
{
    IrBuilder *b = span->b;
    IrValue values[4], old[4] = {0};
    texel_unpack(b, &key->from, from, values);
    IrValue transfer = LOAD_CONSTANT(b, IR_POINTER, ir_argument(b, 0), ConvertRow, transfer);
    transfer_build(b, key->steps, transfer, key->from.depth_stencil, values);
    if (key->steps & TRANSFER_ADD) {
        span_load(span, &key->to, row, to);
        texel_unpack(b, &key->to, to, old);
    }
    FOR_EACH_BIT (i, layout_own_channels(&key->to))
        values[i] = convert_value(b, key, i, old[i] ? ir_fadd(b, old[i], values[i]) : values[i]);
    texel_pack(b, &key->to, values, to);
}

static void swap_bytes(IrBuilder *b, const PixelLayout *layout, unsigned unit, IrValue *words)
{
    for (unsigned i = 0; unit && i < layout_words(layout); i++)
        words[i] = ir_shuffle8(b, words[i], ir_int(b, unit == 2 ? 0x02030001 : 0x00010203));
}

static void build(IrBuilder *b, const void *key_bytes, const void *source)
{
    (void)source;
    const ConvertKey *key = key_bytes;
    IrValue from_row = LOAD_CONSTANT(b, IR_POINTER, ir_argument(b, 0), ConvertRow, from),
            to_row = ir_argument(b, 1);
    Span span = span_begin(b, LOAD_CONSTANT(b, IR_INT, ir_argument(b, 0), ConvertRow, count));

    IrValue from[4], to[4];
    span_load(&span, &key->from, from_row, from);
    swap_bytes(b, &key->from, key->from_swap, from);
    if (key->steps)
        transfer_pixel(&span, key, to_row, from, to);
    else
        convert_build(b, key, from, to);
    swap_bytes(b, &key->to, key->to_swap, to);
    /* Only images are written in part, and they are never swapped. */
    unsigned channels = key->to.depth_stencil && !key->to_swap ? layout_channels(&key->from) : ~0U;
    span_store_channels(&span, &key->to, channels & ~(unsigned)key->kept_channels, to_row, to);
    span_end(&span);
}

const KernelKind convert_kernel = {"convert", sizeof(ConvertKey), build};
