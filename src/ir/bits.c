#include "ir/bits.h"

IrValue ir_imul_high(IrBuilder *b, IrValue x, IrValue y)
{
    IrValue sign_bit = ir_int(b, 31), high = ir_umul_high(b, x, y);
    high = ir_sub(b, high, ir_and(b, y, ir_sar(b, x, sign_bit)));
    return ir_sub(b, high, ir_and(b, x, ir_sar(b, y, sign_bit)));
}

/* Reads a float's exponent. Clearing the bit below the highest keeps the conversion from rounding up to the
 * next power, and bit 31 makes the float negative, whose sign then reads as a larger exponent. */
IrValue ir_find_high_bit(IrBuilder *b, IrValue x)
{
    IrValue sparse = ir_and_not(b, x, ir_shr(b, x, ir_int(b, 1)));
    IrValue bits = ir_raw_bits(b, ir_int_to_float(b, sparse));
    IrValue biased = ir_shr(b, bits, ir_int(b, 23));
    IrValue exponent = ir_sub(b, biased, ir_int(b, 127));
    exponent = ir_imin(b, exponent, ir_int(b, 31));
    return ir_imax(b, exponent, ir_int(b, -1));
}

IrValue ir_reverse_bits(IrBuilder *b, IrValue x)
{
    static const uint32_t low_parts[] = {0x55555555, 0x33333333, 0x0f0f0f0f};
    for (unsigned i = 0; i < COUNT(low_parts); i++) {
        IrValue low = ir_int(b, low_parts[i]), width = ir_int(b, 1 << i);
        IrValue raised = ir_shl(b, ir_and(b, x, low), width);
        x = ir_or(b, raised, ir_and(b, ir_shr(b, x, width), low));
    }
    return ir_shuffle8(b, x, ir_int(b, 0x00010203));
}
