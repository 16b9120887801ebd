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
    return x86_binary(s, opcode, x, graph_splat(&s->graph, bits));
}

NodeId x86_repeat(Selector *s, uint32_t x, uint32_t y, uint32_t z, uint32_t w)
{
    return graph_constant(&s->graph, BANK_VECTOR,
                          &(Constant){{x, y, z, w, x, y, z, w, x, y, z, w, x, y, z, w}});
}

NodeId x86_upper_half(Selector *s, NodeId vector)
{
    return x86_unary(s, s->is_wide ? X86_VEXTRACTF32X8 : X86_VEXTRACTF128, vector, 1);
}

NodeId x86_join_halves(Selector *s, NodeId lower, NodeId upper)
{
    return x86_add(s, s->is_wide ? X86_VINSERTF32X8 : X86_VINSERTF128, lower, upper, 0, 1);
}

NodeId x86_sort_pairs(Selector *s, NodeId vector, bool back)
{
    Constant sources = {0};
    for (unsigned lane = 0; lane < s->function->lanes; lane++) {
        unsigned sorted = lane % 2 + lane / 4 * 2 + lane / 2 % 2 * s->function->lanes / 2;
        sources.words[back ? lane : sorted] = back ? sorted : lane;
    }
    return x86_binary(s, X86_VPERMPS, graph_constant(&s->graph, BANK_VECTOR, &sources), vector);
}

/* ---- Floats ---- */

NodeId x86_fused(Selector *s, X86Opcode opcode, NodeId x, NodeId y, NodeId z)
{
    return graph_add(&s->graph, &(Node){NODE_PURE, BANK_VECTOR, .may_be_in_memory = 7, .tied = 7,
                                        .latency = 4, .form = FORM_FUSED, .opcode = opcode,
                                        .operand_count = 3, .operands = (NodeId[]){x, y, z}});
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

/* Where quads share rows, the difference of the rows serves for all their words. */
static NodeId subtract(Selector *s, NodeId x, NodeId y)
{
    Node first = *graph_node(&s->graph, x), second = *graph_node(&s->graph, y);
    if (first.opcode != X86_VPERMILPS || second.opcode != X86_VPERMILPS ||
        first.immediate != second.immediate)
        return x86_binary(s, X86_VSUBPS, x, y);
    NodeId rows[] = {first.operands[0], second.operands[0]}, difference = 0;
    for (unsigned i = 0; i < COUNT(s->differences); i++) {
        if (s->differences[i] &&
            !memcmp(graph_node(&s->graph, s->differences[i])->operands, rows, sizeof rows))
            difference = s->differences[i];
    }
    if (!difference) {
        s->differences[1] = s->differences[0];
        s->differences[0] = difference = x86_binary(s, X86_VSUBPS, rows[0], rows[1]);
    }
    return x86_unary(s, X86_VPERMILPS, difference, first.immediate);
}

static NodeId canonical(Selector *s, NodeId x)
{
    Mask is_nan = x86_compare_floats(s, x, x, X86_IS_UNORDERED);
    return x86_blend(s, is_nan, graph_splat(&s->graph, IR_CANONICAL_NAN), x);
}

/* `converted`, or `limit` where x is at least `bound`. */
static NodeId saturate(Selector *s, NodeId converted, NodeId x, float bound, uint32_t limit)
{
    Mask too_large = x86_compare_floats(s, x, graph_splat(&s->graph, float_bits(bound)), X86_IS_AT_LEAST);
    return x86_blend(s, too_large, graph_splat(&s->graph, limit), converted);
}

static NodeId float_to_int(Selector *s, NodeId x)
{
    NodeId saturated = saturate(s, x86_unary(s, X86_VCVTTPS2DQ, x, 0), x, 0x1p31F, INT32_MAX);
    Mask is_number = x86_compare_floats(s, x, x, X86_IS_ORDERED);
    return x86_blend(s, is_number, saturated, graph_splat(&s->graph, 0));
}

static NodeId float_to_uint(Selector *s, NodeId x)
{
    x = with_constant(s, X86_VMAXPS, x, 0);
    NodeId small = x86_unary(s, X86_VCVTTPS2DQ, x, 0);
    NodeId excess = x86_unary(s, X86_VCVTTPS2DQ, with_constant(s, X86_VSUBPS, x, float_bits(0x1p31F)), 0);
    NodeId whole =
        x86_binary(s, X86_VPOR, small, x86_binary(s, X86_VPAND, excess, x86_unary(s, X86_VPSRAD, small, 31)));
    return saturate(s, whole, x, 0x1p32F, UINT32_MAX);
}

static NodeId uint_to_float(Selector *s, NodeId x)
{
    NodeId high = x86_unary(s, X86_VCVTDQ2PS, x86_unary(s, X86_VPSRLD, x, 16), 0);
    NodeId low = x86_unary(s, X86_VCVTDQ2PS, with_constant(s, X86_VPAND, x, 0xffff), 0);
    return x86_fused(s, X86_VFMADD132, high, graph_splat(&s->graph, float_bits(0x1p16F)), low);
}

/* A word's two halves are sorted out together. */
static NodeId half_to_float(Selector *s, IrValue word)
{
    const IrInstruction *source = x86_source(s, word);
    uint32_t count;
    bool is_high = source->opcode == IR_SHR && x86_is_constant(s, source->operands[1], &count) && count == 16;
    word = is_high ? source->operands[0] : word;
    Forms *forms = &s->forms[word];
    if (!forms->halves) {
        NodeId picks = x86_repeat(s, 0x05040100, 0x0d0c0908, 0x07060302, 0x0f0e0b0a);
        forms->halves = x86_sort_pairs(s, x86_binary(s, X86_VPSHUFB, x86_vector(s, word), picks), false);
    }
    return x86_unary(s, X86_VCVTPH2PS, is_high ? x86_upper_half(s, forms->halves) : forms->halves, 0);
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

/* Of the lower half. Unsigned ints come, and go, with their top bit flipped. */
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
    Mask by_zero = x86_are_equal(s, y, graph_splat(&s->graph, 0));
    if (!is_signed) {
        x = with_constant(s, X86_VPXOR, x, SIGN);
        y = with_constant(s, X86_VPXOR, y, SIGN);
    }
    NodeId low = divide_as_doubles(s, x, y, is_signed), high = low;
    if (instruction->flags & IR_VARYING) {
        x = x86_upper_half(s, x);
        high = divide_as_doubles(s, x, x86_upper_half(s, y), is_signed);
    }
    NodeId quotient = x86_join_halves(s, low, high);
    if (!is_signed)
        quotient = with_constant(s, X86_VPXOR, quotient, SIGN);
    return x86_blend(s, by_zero, graph_splat(&s->graph, UINT32_MAX), quotient);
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
    enum { ODD_DOWN = IR_QUAD(1, 1, 3, 3), HIGH_WORDS = IR_QUAD(1, 3, 1, 3), IN_ORDER = IR_QUAD(0, 2, 1, 3) };
    NodeId x = x86_vector(s, instruction->operands[0]), y = x86_vector(s, instruction->operands[1]);
    NodeId even = x86_binary(s, X86_VPMULUDQ, x, y);
    x = x86_unary(s, X86_VPERMILPS, x, ODD_DOWN);
    if (ir_is_varying(s->function, instruction->operands[1]))
        y = x86_unary(s, X86_VPERMILPS, y, ODD_DOWN);
    NodeId highs = x86_add(s, X86_VSHUFPS, even, x86_binary(s, X86_VPMULUDQ, x, y), 0, HIGH_WORDS);
    return x86_unary(s, X86_VPERMILPS, highs, IN_ORDER);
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
        return half_to_float(s, instruction->operands[0]);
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

NodeId x86_select_vector(Selector *s, const IrInstruction *instruction)
{
    const IrValue *operands = instruction->operands;
    switch (instruction->opcode) {
    case IR_FMA:
        return select_fma(s, instruction);
    case IR_FSUB: {
        NodeId x = x86_vector(s, operands[0]);
        return subtract(s, x, x86_vector(s, operands[1]));
    }
    case IR_QUAD_PICK: {
        NodeId x = x86_vector(s, operands[0]);
        return x86_add(s, X86_VSHUFPS, x, x86_vector(s, operands[1]), 0, (int32_t)instruction->bits);
    }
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
