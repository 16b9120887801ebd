/* Arithmetic in vector registers. */
#include "ir/evaluate.h"
#include "jit/x86_64/select.h"

#define SIGN UINT32_C(0x80000000)

/* The operations that are one instruction. */
static const struct {
    uint8_t opcode, immediate;
    bool swaps;
} instructions[IR_OPCODE_COUNT] = {
    [IR_FSQRT] = {X86_VSQRTPS},
    [IR_FLOOR] = {X86_VROUNDPS, X86_DOWN},
    [IR_CEIL] = {X86_VROUNDPS, X86_UP},
    [IR_TRUNC] = {X86_VROUNDPS, X86_TO_ZERO},
    [IR_ROUND] = {X86_VROUNDPS, X86_TO_NEAREST},
    [IR_INT_TO_FLOAT] = {X86_VCVTDQ2PS},
    [IR_TRUNC_TO_INT] = {X86_VCVTTPS2DQ},
    [IR_ROUND_TO_INT] = {X86_VCVTPS2DQ},
    [IR_IABS] = {X86_VPABSD},
    [IR_FADD] = {X86_VADDPS},
    [IR_FSUB] = {X86_VSUBPS},
    [IR_FMUL] = {X86_VMULPS},
    [IR_FDIV] = {X86_VDIVPS},
    [IR_FMIN] = {X86_VMINPS, .swaps = true},
    [IR_FMAX] = {X86_VMAXPS, .swaps = true},
    [IR_ADD] = {X86_VPADDD},
    [IR_SUB] = {X86_VPSUBD},
    [IR_MUL] = {X86_VPMULLD},
    [IR_IMIN] = {X86_VPMINSD},
    [IR_IMAX] = {X86_VPMAXSD},
    [IR_UMIN] = {X86_VPMINUD},
    [IR_UMAX] = {X86_VPMAXUD},
    [IR_AND] = {X86_VPAND},
    [IR_AND_NOT] = {X86_VPANDN, .swaps = true},
    [IR_OR] = {X86_VPOR},
    [IR_XOR] = {X86_VPXOR},
    [IR_ADD16] = {X86_VPADDW},
    [IR_SUB16] = {X86_VPSUBW},
    [IR_MUL16] = {X86_VPMULLW},
    [IR_UMUL_HIGH16] = {X86_VPMULHUW},
    [IR_MUL_ROUND16] = {X86_VPMULHRSW},
    [IR_IMIN16] = {X86_VPMINSW},
    [IR_IMAX16] = {X86_VPMAXSW},
    [IR_DOT16] = {X86_VPMADDWD},
    [IR_DOT8] = {X86_VPMADDUBSW},
    [IR_ADD_SATURATE8] = {X86_VPADDUSB},
    [IR_SUB_SATURATE8] = {X86_VPSUBUSB},
};

static NodeId with_constant(Selector *s, X86Opcode opcode, NodeId x, uint32_t bits)
{
    return x86_binary(s, opcode, x, x86_splat(s, bits));
}

NodeId x86_repeat(Selector *s, uint32_t x, uint32_t y, uint32_t z, uint32_t w)
{
    return graph_constant(&s->graph, BANK_VECTOR, &(Constant){{x, y, z, w, x, y, z, w}});
}

static NodeId compare_floats(Selector *s, NodeId x, NodeId y, int predicate)
{
    return x86_add(s, X86_VCMPPS, x, y, 0, predicate);
}

/* ---- Bools ---- */

NodeId x86_blend(Selector *s, Mask mask, NodeId if_true, NodeId if_false)
{
    NodeId if_set = mask.is_inverted ? if_false : if_true, if_clear = mask.is_inverted ? if_true : if_false;
    NodeId zero = x86_splat(s, 0);
    if (!mask.is_sign_only && (if_clear == zero || if_set == zero))
        return if_clear == zero ? x86_binary(s, X86_VPAND, mask.node, if_set)
                                : x86_binary(s, X86_VPANDN, mask.node, if_clear);
    return x86_add(s, X86_VBLENDVPS, if_clear, if_set, mask.node, 0);
}

NodeId x86_ballot(Selector *s, Mask mask)
{
    NodeId bits = x86_unary(s, X86_VMOVMSKPS, mask.node, 0);
    return mask.is_inverted ? x86_unary(s, X86_XOR_IMMEDIATE, bits, IR_ALL_LANES) : bits;
}

static Mask inverse(Mask mask)
{
    return (Mask){mask.node, !mask.is_inverted, mask.is_sign_only};
}

static Mask both(Selector *s, Mask x, Mask y)
{
    Mask result = {0, x.is_inverted && y.is_inverted, x.is_sign_only || y.is_sign_only};
    if (x.is_inverted == y.is_inverted)
        result.node = x86_binary(s, x.is_inverted ? X86_VPOR : X86_VPAND, x.node, y.node);
    else
        result.node =
            x86_binary(s, X86_VPANDN, x.is_inverted ? x.node : y.node, x.is_inverted ? y.node : x.node);
    return result;
}

static Mask select_logic(Selector *s, const IrInstruction *instruction)
{
    Mask x = x86_mask(s, instruction->operands[0]);
    if (instruction->opcode == IR_LOGICAL_NOT)
        return inverse(x);
    Mask y = x86_mask(s, instruction->operands[1]);
    if (instruction->opcode == IR_LOGICAL_AND)
        return both(s, x, y);
    if (instruction->opcode == IR_LOGICAL_OR)
        return inverse(both(s, inverse(x), inverse(y)));
    return (Mask){x86_binary(s, X86_VPXOR, x.node, y.node), x.is_inverted != y.is_inverted,
                  x.is_sign_only || y.is_sign_only};
}

/* Constants go second, where they can stay in memory. */
static Mask signed_less(Selector *s, IrValue x, IrValue y)
{
    uint32_t bits;
    if (x86_is_constant(s, y, &bits) && bits != SIGN) {
        NodeId vector = x86_vector(s, x);
        return bits ? (Mask){with_constant(s, X86_VPCMPGTD, vector, bits - 1), true}
                    : (Mask){vector, false, true};
    }
    NodeId greater = x86_vector(s, y);
    if (x86_is_constant(s, x, &bits) && bits == UINT32_MAX)
        return (Mask){greater, true, true};
    return (Mask){x86_binary(s, X86_VPCMPGTD, greater, x86_vector(s, x))};
}

static Mask unsigned_at_most(Selector *s, NodeId x, NodeId y)
{
    if (graph_node(&s->graph, x)->kind == NODE_CONSTANT)
        return (Mask){x86_binary(s, X86_VPCMPEQD, x86_binary(s, X86_VPMAXUD, x, y), y)};
    return (Mask){x86_binary(s, X86_VPCMPEQD, x86_binary(s, X86_VPMINUD, x, y), x)};
}

static Mask select_comparison(Selector *s, const IrInstruction *instruction)
{
    NodeId x = x86_vector(s, instruction->operands[0]), y = x86_vector(s, instruction->operands[1]);
    bool swaps = graph_node(&s->graph, x)->kind == NODE_CONSTANT;
    switch (instruction->opcode) {
    case IR_FEQ:
        return (Mask){compare_floats(s, x, y, X86_IS_EQUAL)};
    case IR_FNE:
        return (Mask){compare_floats(s, x, y, X86_IS_UNEQUAL)};
    case IR_FLT:
        return (Mask){swaps ? compare_floats(s, y, x, X86_IS_GREATER) : compare_floats(s, x, y, X86_IS_LESS)};
    case IR_FLE:
        return (Mask){swaps ? compare_floats(s, y, x, X86_IS_AT_LEAST)
                            : compare_floats(s, x, y, X86_IS_AT_MOST)};
    case IR_ILT:
        return signed_less(s, instruction->operands[0], instruction->operands[1]);
    case IR_ILE:
        return inverse(signed_less(s, instruction->operands[1], instruction->operands[0]));
    case IR_ULT:
        return inverse(unsigned_at_most(s, y, x));
    case IR_ULE:
        return unsigned_at_most(s, x, y);
    default:
        return (Mask){x86_binary(s, X86_VPCMPEQD, x, y), instruction->opcode == IR_NE};
    }
}

/* ---- Floats ---- */

NodeId x86_fused(Selector *s, X86Opcode opcode, NodeId x, NodeId y, NodeId z)
{
    return graph_add(&s->graph,
                     &(Node){NODE_PURE, BANK_VECTOR, .may_be_in_memory = 7, .tied = 7, .form = FORM_FUSED,
                             .opcode = opcode, .operand_count = 3, .operands = (NodeId[]){x, y, z}});
}

static NodeId select_fma(Selector *s, const IrInstruction *instruction)
{
    static const uint8_t opcodes[2][2] = {{X86_VFMADD132, X86_VFMSUB132}, {X86_VFNMADD132, X86_VFNMSUB132}};
    NodeId operands[3];
    bool is_negated[3];
    for (unsigned i = 0; i < 3; i++) {
        const IrInstruction *source = x86_source(s, instruction->operands[i]);
        is_negated[i] = source->opcode == IR_FNEG;
        operands[i] = x86_vector(s, is_negated[i] ? source->operands[0] : instruction->operands[i]);
    }
    return x86_fused(s, opcodes[is_negated[0] != is_negated[1]][is_negated[2]], operands[0], operands[1],
                     operands[2]);
}

static NodeId canonical(Selector *s, NodeId x)
{
    Mask is_nan = {compare_floats(s, x, x, X86_IS_UNORDERED)};
    return x86_blend(s, is_nan, x86_splat(s, IR_CANONICAL_NAN), x);
}

static NodeId float_to_int(Selector *s, NodeId x)
{
    NodeId too_large = compare_floats(s, x, x86_splat(s, float_bits(0x1p31F)), X86_IS_AT_LEAST);
    NodeId saturated = x86_binary(s, X86_VPXOR, x86_unary(s, X86_VCVTTPS2DQ, x, 0), too_large);
    return x86_binary(s, X86_VPAND, saturated, compare_floats(s, x, x, X86_IS_ORDERED));
}

static NodeId float_to_uint(Selector *s, NodeId x)
{
    x = with_constant(s, X86_VMAXPS, x, 0);
    NodeId small = x86_unary(s, X86_VCVTTPS2DQ, x, 0);
    NodeId excess = x86_unary(s, X86_VCVTTPS2DQ, with_constant(s, X86_VSUBPS, x, float_bits(0x1p31F)), 0);
    NodeId whole =
        x86_binary(s, X86_VPOR, small, x86_binary(s, X86_VPAND, excess, x86_unary(s, X86_VPSRAD, small, 31)));
    return x86_binary(s, X86_VPOR, whole,
                      compare_floats(s, x, x86_splat(s, float_bits(0x1p32F)), X86_IS_AT_LEAST));
}

static NodeId uint_to_float(Selector *s, NodeId x)
{
    NodeId high = x86_unary(s, X86_VCVTDQ2PS, x86_unary(s, X86_VPSRLD, x, 16), 0);
    NodeId low = x86_unary(s, X86_VCVTDQ2PS, with_constant(s, X86_VPAND, x, 0xffff), 0);
    return x86_fused(s, X86_VFMADD132, high, x86_splat(s, float_bits(0x1p16F)), low);
}

static NodeId half_to_float(Selector *s, NodeId x)
{
    NodeId packed =
        x86_binary(s, X86_VPSHUFB, x, x86_repeat(s, 0x05040100, 0x0d0c0908, 0x05040100, 0x0d0c0908));
    return x86_unary(s, X86_VCVTPH2PS, x86_unary(s, X86_VPERMQ, packed, IR_QUAD(0, 2, 0, 2)), 0);
}

/* ---- Ints ---- */

static NodeId count_bits(Selector *s, NodeId x)
{
    NodeId counts = x86_repeat(s, 0x02010100, 0x03020201, 0x03020201, 0x04030302);
    NodeId low = x86_binary(s, X86_VPSHUFB, counts, with_constant(s, X86_VPAND, x, 0x0f0f0f0f));
    NodeId high = with_constant(s, X86_VPAND, x86_unary(s, X86_VPSRLD, x, 4), 0x0f0f0f0f);
    NodeId bytes = x86_binary(s, X86_VPADDD, low, x86_binary(s, X86_VPSHUFB, counts, high));
    return with_constant(s, X86_VPMADDWD, with_constant(s, X86_VPMADDUBSW, bytes, 0x01010101), 0x00010001);
}

/* Of the low four lanes. Unsigned ints come, and go, with their top bit flipped. */
static NodeId divide_as_doubles(Selector *s, NodeId x, NodeId y, bool is_signed)
{
    NodeId bias = x86_repeat(s, 0, 0x41e00000, 0, 0x41e00000); /* 2^31 */
    x = x86_unary(s, X86_VCVTDQ2PD, x, 0);
    y = x86_unary(s, X86_VCVTDQ2PD, y, 0);
    if (is_signed)
        return x86_unary(s, X86_VCVTTPD2DQ, x86_binary(s, X86_VDIVPD, x, y), 0);
    x = x86_binary(s, X86_VADDPD, x, bias);
    NodeId quotient = x86_binary(s, X86_VDIVPD, x, x86_binary(s, X86_VADDPD, y, bias));
    quotient = x86_unary(s, X86_VROUNDPD, quotient, X86_DOWN);
    return x86_unary(s, X86_VCVTTPD2DQ, x86_binary(s, X86_VSUBPD, quotient, bias), 0);
}

static NodeId select_division(Selector *s, const IrInstruction *instruction)
{
    bool is_signed = instruction->opcode == IR_IDIV;
    NodeId x = x86_vector(s, instruction->operands[0]), y = x86_vector(s, instruction->operands[1]);
    NodeId by_zero = with_constant(s, X86_VPCMPEQD, y, 0);
    if (!is_signed) {
        x = with_constant(s, X86_VPXOR, x, SIGN);
        y = with_constant(s, X86_VPXOR, y, SIGN);
    }
    NodeId low = divide_as_doubles(s, x, y, is_signed), high = low;
    if (instruction->flags & IR_VARYING) {
        x = x86_unary(s, X86_VEXTRACTF128, x, 1);
        high = divide_as_doubles(s, x, x86_unary(s, X86_VEXTRACTF128, y, 1), is_signed);
    }
    NodeId quotient = x86_add(s, X86_VINSERTF128, low, high, 0, 1);
    return x86_binary(s, X86_VPOR, is_signed ? quotient : with_constant(s, X86_VPXOR, quotient, SIGN),
                      by_zero);
}

static NodeId select_shift(Selector *s, const IrInstruction *instruction, X86Opcode by_constant,
                           X86Opcode by_lane)
{
    NodeId x = x86_vector(s, instruction->operands[0]);
    uint32_t count;
    if (x86_is_constant(s, instruction->operands[1], &count))
        return x86_unary(s, by_constant, x, (int32_t)count);
    return x86_binary(s, by_lane, x,
                      with_constant(s, X86_VPAND, x86_vector(s, instruction->operands[1]), 31));
}

static NodeId multiply_high(Selector *s, const IrInstruction *instruction)
{
    enum { ODD_DOWN = IR_QUAD(1, 1, 3, 3), ODD_WORDS = 0xaa };
    NodeId x = x86_vector(s, instruction->operands[0]), y = x86_vector(s, instruction->operands[1]);
    NodeId even = x86_unary(s, X86_VPERMILPS, x86_binary(s, X86_VPMULUDQ, x, y), ODD_DOWN);
    x = x86_unary(s, X86_VPERMILPS, x, ODD_DOWN);
    if (ir_is_varying(s->function, instruction->operands[1]))
        y = x86_unary(s, X86_VPERMILPS, y, ODD_DOWN);
    return x86_add(s, X86_VPBLENDD, even, x86_binary(s, X86_VPMULUDQ, x, y), 0, ODD_WORDS);
}

static NodeId shuffle_bytes(Selector *s, NodeId x, uint32_t picks)
{
    const uint32_t word = 0x04040404;
    picks &= 0x83838383;
    return x86_binary(s, X86_VPSHUFB, x,
                      x86_repeat(s, picks, picks + word, picks + 2 * word, picks + 3 * word));
}

/* ---- The choice ---- */

static NodeId select_unary(Selector *s, const IrInstruction *instruction, NodeId x)
{
    switch (instruction->opcode) {
    case IR_FNEG:
        return with_constant(s, X86_VXORPS, x, SIGN);
    case IR_FABS:
        return with_constant(s, X86_VANDPS, x, ~SIGN);
    case IR_UINT_TO_FLOAT:
        return uint_to_float(s, x);
    case IR_FLOAT_TO_INT:
        return float_to_int(s, x);
    case IR_FLOAT_TO_UINT:
        return float_to_uint(s, x);
    case IR_HALF_TO_FLOAT:
        return half_to_float(s, x);
    case IR_FLOAT_TO_HALF:
        return x86_unary(s, X86_VPMOVZXWD, x86_unary(s, X86_VCVTPS2PH, canonical(s, x), 0), 0);
    case IR_AS_INT:
        return canonical(s, x);
    case IR_FIND_LOW_BIT:
        return count_bits(s, x86_binary(s, X86_VPANDN, x, with_constant(s, X86_VPADDD, x, UINT32_MAX)));
    case IR_COUNT_BITS:
        return count_bits(s, x);
    case IR_QUAD_SWIZZLE:
        return x86_unary(s, X86_VPERMILPS, x, (int32_t)instruction->bits);
    case IR_MASK:
        return x;
    default:
        return x86_unary(s, instructions[instruction->opcode].opcode, x,
                         instructions[instruction->opcode].immediate);
    }
}

static NodeId select_number(Selector *s, const IrInstruction *instruction)
{
    const IrValue *operands = instruction->operands;
    switch (instruction->opcode) {
    case IR_FMA:
        return select_fma(s, instruction);
    case IR_UMUL_HIGH:
        return multiply_high(s, instruction);
    case IR_IDIV:
    case IR_UDIV:
        return select_division(s, instruction);
    case IR_SHL:
        return select_shift(s, instruction, X86_VPSLLD, X86_VPSLLVD);
    case IR_SHR:
        return select_shift(s, instruction, X86_VPSRLD, X86_VPSRLVD);
    case IR_SAR:
        return select_shift(s, instruction, X86_VPSRAD, X86_VPSRAVD);
    case IR_SHL16:
        return select_shift(s, instruction, X86_VPSLLW, X86_INVALID);
    case IR_SHR16:
        return select_shift(s, instruction, X86_VPSRLW, X86_INVALID);
    case IR_SHUFFLE8:
        return shuffle_bytes(s, x86_vector(s, operands[0]), x86_source(s, operands[1])->bits);
    case IR_SELECT: {
        NodeId x = x86_vector(s, operands[1]), y = x86_vector(s, operands[2]);
        return x86_blend(s, x86_mask(s, operands[0]), x, y);
    }
    default:
        break;
    }
    bool swaps = instructions[instruction->opcode].swaps;
    NodeId x = x86_vector(s, operands[swaps]);
    if (instruction->operand_count == 1)
        return select_unary(s, instruction, x);
    return x86_binary(s, instructions[instruction->opcode].opcode, x, x86_vector(s, operands[!swaps]));
}

Forms x86_select_vector(Selector *s, const IrInstruction *instruction)
{
    if (instruction->type != IR_BOOL || instruction->opcode >= IR_OPERATION_COUNT)
        return (Forms){.vector = select_number(s, instruction)};
    bool is_logic = ir_signatures[instruction->opcode].operands[0] == IR_BOOL;
    return (Forms){.mask = is_logic ? select_logic(s, instruction) : select_comparison(s, instruction)};
}
