/* Turns the bytes of a vertex attribute into its four components. */
#include "ir/doubles.h"
#include "kernel/texel.h"
#include "kernel/vertex.h"

static const struct {
    uint8_t bits; /* of each component, but for the last of a packed type */
    bool is_signed, is_float;
} types[] = {
    [ATTRIBUTE_BYTE] = {8, true},
    [ATTRIBUTE_UNSIGNED_BYTE] = {8},
    [ATTRIBUTE_SHORT] = {16, true},
    [ATTRIBUTE_UNSIGNED_SHORT] = {16},
    [ATTRIBUTE_INT] = {32, true},
    [ATTRIBUTE_UNSIGNED_INT] = {32},
    [ATTRIBUTE_HALF] = {16, .is_float = true},
    [ATTRIBUTE_FLOAT] = {32, .is_float = true},
    [ATTRIBUTE_DOUBLE] = {64, .is_float = true},
    [ATTRIBUTE_INT_2_10_10_10] = {10, true},
    [ATTRIBUTE_UNSIGNED_INT_2_10_10_10] = {10},
    [ATTRIBUTE_FIXED] = {32, true},
    [ATTRIBUTE_FLOAT_10_11_11] = {10},
};

unsigned attribute_size(AttributeFormat format)
{
    unsigned bits = types[format.type].bits;
    return bits == 10 ? 4 : bits / 8 * format.components;
}

static IrValue convert(IrBuilder *b, AttributeFormat format, const IrValue *words, size_t component)
{
    if (format.type == ATTRIBUTE_DOUBLE)
        return ir_double_to_float(b, (IrDouble){words[2 * component], words[2 * component + 1]});
    if (format.type == ATTRIBUTE_FIXED)
        return ir_fmul(b, ir_int_to_float(b, words[component]), ir_float(b, 0x1p-16F));
    if (format.type == ATTRIBUTE_FLOAT_10_11_11) {
        IrValue channels[4];
        texel_unpack(b, format_layout(FORMAT_R11F_G11F_B10F), words, channels);
        return channels[component];
    }

    bool is_signed = types[format.type].is_signed;
    unsigned position = (unsigned)component * types[format.type].bits, shift = position % 32;
    unsigned bits = MIN(types[format.type].bits, 32 - shift);
    IrValue word = words[position / 32];
    IrValue value = is_signed ? sar_constant(b, shl_constant(b, word, 32 - bits - shift), 32 - bits)
                              : and_constant(b, shr_constant(b, word, shift), UINT32_MAX >> (32 - bits));
    if (types[format.type].is_float)
        return bits == 16 ? ir_half_to_float(b, value) : ir_as_float(b, value);
    if (format.integer)
        return value;

    value = is_signed || bits < 32 ? ir_int_to_float(b, value) : ir_uint_to_float(b, value);
    if (!format.normalized)
        return value;
    value = ir_fdiv(b, value, ir_float(b, (float)(UINT32_MAX >> (32 - bits + is_signed))));
    return is_signed ? ir_fmax(b, ir_float(b, -1), value) : value;
}

void attribute_fetch(IrBuilder *b, AttributeFormat format, IrAddress element, IrValue components[4])
{
    static const IrType ints[] = {IR_INT, IR_INT, IR_INT, IR_INT};
    IrValue words[8] = {0};
    size_t count = DIVIDE_UP(attribute_size(format), 4);
    if (count == 1)
        words[0] = ir_load(b, IR_INT, element);
    else
        for (size_t first = 0; first < count; first += 4)
            ir_load_row(b, count - first <= 2 ? 2 : 4, ints, address_plus(element, 4 * first), words + first);

    for (unsigned i = 0; i < 4; i++) {
        if (i < format.components)
            components[i] = convert(b, format, words, format.bgra && i < 3 ? 2 - i : i);
        else
            components[i] = format.integer ? ir_int(b, i == 3) : ir_float(b, i == 3);
    }
}
