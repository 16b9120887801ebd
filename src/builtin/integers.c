/* The built-in functions of the bits of integers. */
#include "builtin/tables.h"
#include "ir/bits.h"

static IrValue one_if(IrBuilder *b, IrValue condition)
{
    return ir_and(b, ir_mask(b, condition), ir_int(b, 1));
}

static void emit_add_carry(IrBuilder *b, const BuiltinCall *call)
{
    for (unsigned i = 0; i < builtin_width(call, 0); i++) {
        call->result[i] = ir_add(b, call->arguments[0][i], call->arguments[1][i]);
        call->arguments[2][i] = one_if(b, ir_ult(b, call->result[i], call->arguments[0][i]));
    }
}

static void emit_subtract_borrow(IrBuilder *b, const BuiltinCall *call)
{
    for (unsigned i = 0; i < builtin_width(call, 0); i++) {
        call->result[i] = ir_sub(b, call->arguments[0][i], call->arguments[1][i]);
        call->arguments[2][i] = one_if(b, ir_ult(b, call->arguments[0][i], call->arguments[1][i]));
    }
}

/* The row's binary function gives the high word. */
static void emit_wide_product(IrBuilder *b, const BuiltinCall *call)
{
    for (unsigned i = 0; i < builtin_width(call, 0); i++) {
        IrValue x = call->arguments[0][i], y = call->arguments[1][i];
        call->arguments[2][i] = call->overload->function->binary(b, x, y);
        call->arguments[3][i] = ir_mul(b, x, y);
    }
}

/* A shift by 32 is a shift by 0, so a field of no bits needs a mask of its own. */
static IrValue unless_empty(IrBuilder *b, IrValue x, IrValue bits)
{
    return ir_and(b, x, ir_mask(b, ir_ne(b, bits, ir_int(b, 0))));
}

static IrValue low_bits(IrBuilder *b, IrValue bits)
{
    return unless_empty(b, ir_shr(b, ir_int(b, -1), ir_sub(b, ir_int(b, 32), bits)), bits);
}

static IrValue extract_unsigned(IrBuilder *b, IrValue x, IrValue offset, IrValue bits)
{
    return ir_and(b, ir_shr(b, x, offset), low_bits(b, bits));
}

static IrValue extract_signed(IrBuilder *b, IrValue x, IrValue offset, IrValue bits)
{
    IrValue spare = ir_sub(b, ir_int(b, 32), bits);
    return unless_empty(b, ir_sar(b, ir_shl(b, x, ir_sub(b, spare, offset)), spare), bits);
}

static void emit_insert(IrBuilder *b, const BuiltinCall *call)
{
    IrValue offset = call->arguments[2][0], field = ir_shl(b, low_bits(b, call->arguments[3][0]), offset);
    for (unsigned i = 0; i < builtin_width(call, 0); i++) {
        IrValue inserted = ir_and(b, ir_shl(b, call->arguments[1][i], offset), field);
        call->result[i] = ir_or(b, ir_and_not(b, call->arguments[0][i], field), inserted);
    }
}

static IrValue lowest_bit(IrBuilder *b, IrValue x)
{
    return ir_or(b, ir_find_low_bit(b, x), ir_mask(b, ir_eq(b, x, ir_int(b, 0))));
}

static IrValue highest_signed_bit(IrBuilder *b, IrValue x)
{
    return ir_find_high_bit(b, ir_xor(b, x, ir_sar(b, x, ir_int(b, 31))));
}

/* clang-format off */
const BuiltinFunction builtin_integer_functions[] = {
    {"uaddCarry",       "T:TTO",  TYPE_UINT, GPU_SHADER5(ES(310)), .emit = emit_add_carry},
    {"usubBorrow",      "T:TTO",  TYPE_UINT, GPU_SHADER5(ES(310)), .emit = emit_subtract_borrow},
    {"umulExtended",    "v:TTOO", TYPE_UINT, GPU_SHADER5(ES(310)), .emit = emit_wide_product, .binary = ir_umul_high},
    {"imulExtended",    "v:TTOO", TYPE_INT,  GPU_SHADER5(ES(310)), .emit = emit_wide_product, .binary = ir_imul_high},
    {"bitfieldExtract", "T:Tii",  TYPE_INT,  GPU_SHADER5(ES(310)), .ternary = extract_signed},
    {"bitfieldExtract", "T:Tii",  TYPE_UINT, GPU_SHADER5(ES(310)), .ternary = extract_unsigned},
    {"bitfieldInsert",  "T:TTii", TYPE_INT,  GPU_SHADER5(ES(310)), .emit = emit_insert},
    {"bitfieldInsert",  "T:TTii", TYPE_UINT, GPU_SHADER5(ES(310)), .emit = emit_insert},
    {"bitfieldReverse", "T:T",    TYPE_INT,  GPU_SHADER5(ES(310)), .unary = ir_reverse_bits},
    {"bitfieldReverse", "T:T",    TYPE_UINT, GPU_SHADER5(ES(310)), .unary = ir_reverse_bits},
    {"bitCount",        "I:T",    TYPE_INT,  GPU_SHADER5(ES(310)), .unary = ir_count_bits},
    {"bitCount",        "I:T",    TYPE_UINT, GPU_SHADER5(ES(310)), .unary = ir_count_bits},
    {"findLSB",         "I:T",    TYPE_INT,  GPU_SHADER5(ES(310)), .unary = lowest_bit},
    {"findLSB",         "I:T",    TYPE_UINT, GPU_SHADER5(ES(310)), .unary = lowest_bit},
    {"findMSB",         "I:T",    TYPE_INT,  GPU_SHADER5(ES(310)), .unary = highest_signed_bit},
    {"findMSB",         "I:T",    TYPE_UINT, GPU_SHADER5(ES(310)), .unary = ir_find_high_bit},
    {0},
};
/* clang-format on */
