/* The built-in functions that pack a vector into a word, its first component lowest, and unpack it. */
#include "builtin/tables.h"
#include "ir/maths.h"

/* The conversions of one component, whose field is `bits` wide. An unpacker gets the field in the top bits.
 */
typedef IrValue Convert(IrBuilder *b, IrValue x, unsigned bits);

static IrValue largest(IrBuilder *b, unsigned bits)
{
    return ir_float(b, (float)((1U << bits) - 1));
}

static IrValue to_unorm(IrBuilder *b, IrValue x, unsigned bits)
{
    return ir_round_to_int(b, ir_fmul(b, ir_saturate(b, x), largest(b, bits)));
}

static IrValue to_snorm(IrBuilder *b, IrValue x, unsigned bits)
{
    IrValue scaled = ir_fmul(b, ir_clamp(b, x, ir_float(b, -1), ir_float(b, 1)), largest(b, bits - 1));
    return ir_and(b, ir_round_to_int(b, scaled), ir_int(b, (1U << bits) - 1));
}

static IrValue to_half(IrBuilder *b, IrValue x, unsigned bits)
{
    (void)bits;
    return ir_float_to_half(b, x);
}

static IrValue from_unorm(IrBuilder *b, IrValue x, unsigned bits)
{
    return ir_fdiv(b, ir_int_to_float(b, ir_shr(b, x, ir_int(b, 32 - bits))), largest(b, bits));
}

static IrValue from_snorm(IrBuilder *b, IrValue x, unsigned bits)
{
    IrValue whole = ir_int_to_float(b, ir_sar(b, x, ir_int(b, 32 - bits)));
    return ir_fmax(b, ir_float(b, -1), ir_fdiv(b, whole, largest(b, bits - 1)));
}

static IrValue from_half(IrBuilder *b, IrValue x, unsigned bits)
{
    return ir_half_to_float(b, ir_shr(b, x, ir_int(b, 32 - bits)));
}

static void pack(IrBuilder *b, const BuiltinCall *call, Convert *convert)
{
    unsigned bits = 32 / builtin_width(call, 0);
    IrValue word = ir_int(b, 0);
    for (unsigned shift = 0; shift < 32; shift += bits)
        word =
            ir_or(b, word, ir_shl(b, convert(b, call->arguments[0][shift / bits], bits), ir_int(b, shift)));
    call->result[0] = word;
}

static void unpack(IrBuilder *b, const BuiltinCall *call, Convert *convert)
{
    unsigned bits = 32 / call->overload->result->words;
    for (unsigned shift = 0; shift < 32; shift += bits)
        call->result[shift / bits] =
            convert(b, ir_shl(b, call->arguments[0][0], ir_int(b, 32 - bits - shift)), bits);
}

#define EMITTERS(format) \
    static void pack_##format(IrBuilder *b, const BuiltinCall *call) \
    { \
        pack(b, call, to_##format); \
    } \
    static void unpack_##format(IrBuilder *b, const BuiltinCall *call) \
    { \
        unpack(b, call, from_##format); \
    }
EMITTERS(unorm)
EMITTERS(snorm)
EMITTERS(half)

/* A double is already the two words of a uvec2. */
static void emit_same_words(IrBuilder *b, const BuiltinCall *call)
{
    (void)b;
    builtin_copy_argument(call, 0, call->result);
}

/* clang-format off */
#define PACKING(suffix, count, format, version, extensions, es_version) \
    {"pack" suffix, "u:" #count, TYPE_FLOAT, .emit = pack_##format, .shapes = SHAPES_SCALAR, \
     .availability = {version, EXTENSION(ARB_shading_language_packing) | (extensions), ES(es_version)}}, \
    {"unpack" suffix, #count ":u", TYPE_FLOAT, .emit = unpack_##format, .shapes = SHAPES_SCALAR, \
     .availability = {version, EXTENSION(ARB_shading_language_packing) | (extensions), ES(es_version)}}

const BuiltinFunction builtin_packing_functions[] = {
    PACKING("Unorm2x16", 2, unorm, 400, EXTENSION(ARB_gpu_shader5), 300),
    PACKING("Unorm4x8",  4, unorm, 400, EXTENSION(ARB_gpu_shader5), 310),
    PACKING("Snorm4x8",  4, snorm, 400, EXTENSION(ARB_gpu_shader5), 310),
    PACKING("Snorm2x16", 2, snorm, 420, 0,                          300),
    PACKING("Half2x16",  2, half,  420, 0,                          300),
    {"packDouble2x32",   "d:2", TYPE_UINT, .emit = emit_same_words, .shapes = SHAPES_SCALAR, .availability = WITH_DOUBLES},
    {"unpackDouble2x32", "2:d", TYPE_UINT, .emit = emit_same_words, .shapes = SHAPES_SCALAR, .availability = WITH_DOUBLES},
    {0},
};
/* clang-format on */
