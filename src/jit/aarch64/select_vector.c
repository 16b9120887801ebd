/* Arithmetic in vector registers. */
#include "ir/evaluate.h"
#include "jit/aarch64/select.h"

#define SIGN UINT32_C(0x80000000)

/* The operations that are one instruction, or shifts that are one when their count is constant. */
static const uint16_t instructions[IR_OPCODE_COUNT] = {
    [IR_FNEG] = NEON_FNEG,
    [IR_FABS] = NEON_FABS,
    [IR_FSQRT] = NEON_FSQRT,
    [IR_FLOOR] = NEON_FRINTM,
    [IR_CEIL] = NEON_FRINTP,
    [IR_TRUNC] = NEON_FRINTZ,
    [IR_ROUND] = NEON_FRINTN,
    [IR_INT_TO_FLOAT] = NEON_SCVTF,
    [IR_UINT_TO_FLOAT] = NEON_UCVTF,
    [IR_FLOAT_TO_UINT] = NEON_FCVTZU,
    [IR_IABS] = NEON_ABS,
    [IR_FADD] = NEON_FADD,
    [IR_FSUB] = NEON_FSUB,
    [IR_FDIV] = NEON_FDIV,
    [IR_ADD] = NEON_VADD,
    [IR_SUB] = NEON_VSUB,
    [IR_MUL] = NEON_VMUL,
    [IR_IMIN] = NEON_SMIN,
    [IR_IMAX] = NEON_SMAX,
    [IR_UMIN] = NEON_UMIN,
    [IR_UMAX] = NEON_UMAX,
    [IR_SHL] = NEON_SHL,
    [IR_SHR] = NEON_USHR,
    [IR_SAR] = NEON_SSHR,
    [IR_ADD16] = NEON_ADD_16,
    [IR_SUB16] = NEON_SUB_16,
    [IR_MUL16] = NEON_MUL_16,
    [IR_IMIN16] = NEON_SMIN_16,
    [IR_IMAX16] = NEON_SMAX_16,
    [IR_SHL16] = NEON_SHL_16,
    [IR_SHR16] = NEON_USHR_16,
    [IR_ADD_SATURATE8] = NEON_UQADD_8,
    [IR_SUB_SATURATE8] = NEON_UQSUB_8,
};

/* Where both operands repeat the same word of their rows, one operation on the rows serves all the words. */
static NodeId lane_by_lane(Selector *s, NeonOpcode opcode, NodeId x, NodeId y)
{
    Node first = neon_node(s, x), second = neon_node(s, y);
    if (first.opcode != NEON_DUP || second.opcode != NEON_DUP || first.immediate != second.immediate)
        return neon_binary(s, opcode, x, y);
    return neon_with(s, NEON_DUP, neon_binary(s, opcode, first.operands[0], second.operands[0]),
                     first.immediate);
}

/* ---- Floats ---- */

/* `sum` is 0 for a plain product. */
static NodeId multiply(Selector *s, NeonOpcode whole, NeonOpcode by_element, NodeId sum, NodeId x, NodeId y)
{
    bool swaps = neon_node(s, y).opcode != NEON_DUP;
    Node repeated = neon_node(s, swaps ? x : y);
    if (repeated.opcode != NEON_DUP)
        return sum ? neon_add(s, whole, sum, x, y, 0) : neon_binary(s, whole, x, y);
    NodeId other = swaps ? y : x, row = repeated.operands[0];
    return sum ? neon_add(s, by_element, sum, other, row, repeated.immediate)
               : neon_add(s, by_element, other, row, 0, repeated.immediate);
}

static NodeId select_fma(Selector *s, const IrInstruction *instruction)
{
    NodeId factors[2];
    bool subtracts = false;
    for (unsigned i = 0; i < 2; i++) {
        factors[i] = neon_operand(s, instruction, i);
        Node node = neon_node(s, factors[i]);
        subtracts ^= node.opcode == NEON_FNEG;
        factors[i] = node.opcode == NEON_FNEG ? node.operands[0] : factors[i];
    }
    return multiply(s, subtracts ? NEON_FMLS : NEON_FMLA, subtracts ? NEON_FMLS_ELEMENT : NEON_FMLA_ELEMENT,
                    neon_operand(s, instruction, 2), factors[0], factors[1]);
}

/* The IR keeps x unless y is beyond it. NEON orders the two zeros, and either spreads any NaN or drops a
 * quiet one. */
static NodeId select_extreme(Selector *s, const IrInstruction *instruction, NodeId x, NodeId y)
{
    bool is_maximum = instruction->opcode == IR_FMAX;
    const IrValue *operands = instruction->operands;
    uint32_t bits, winning_zero = is_maximum ? 0 : SIGN;
    bool zeros_agree = (neon_is_constant(s, operands[0], &bits) && bits != (winning_zero ^ SIGN)) ||
                       (neon_is_constant(s, operands[1], &bits) && bits != winning_zero);
    if (zeros_agree && s->ranges[operands[1]].is_number)
        return neon_binary(s, is_maximum ? NEON_FMAX : NEON_FMIN, x, y);
    if (zeros_agree && s->ranges[operands[0]].is_number && s->ranges[operands[1]].is_quiet)
        return neon_binary(s, is_maximum ? NEON_FMAXNM : NEON_FMINNM, x, y);
    return neon_blend(s, neon_compare(s, IR_FLT, is_maximum ? x : y, is_maximum ? y : x), y, x);
}

/* Saturates, and gives 0 for NaN. */
static NodeId truncate(Selector *s, NodeId x)
{
    Node node = neon_node(s, x);
    NeonOpcode opcode = node.opcode == NEON_FRINTM   ? NEON_FCVTMS
                        : node.opcode == NEON_FRINTN ? NEON_FCVTNS
                                                     : NEON_FCVTZS;
    return neon_unary(s, opcode, opcode == NEON_FCVTZS ? x : node.operands[0]);
}

/* NaN and all that is too large must give INT32_MIN, as what is too small does by itself. */
static NodeId select_conversion(Selector *s, const IrInstruction *instruction, NodeId x)
{
    Range range = s->ranges[instruction->operands[0]];
    bool is_small = range.above < 31;
    if (is_small && !range.is_number && range.is_quiet)
        x = neon_binary(s, NEON_FMAXNM, x, neon_splat(s, float_bits(-0x1p31F)));
    NodeId result = instruction->opcode == IR_ROUND_TO_INT ? neon_unary(s, NEON_FCVTNS, x) : truncate(s, x);
    if (is_small && range.is_quiet)
        return result;
    NodeId fits = neon_compare(s, IR_FLT, x, neon_splat(s, float_bits(0x1p31F)));
    return neon_blend(s, fits, result, neon_splat(s, SIGN));
}

NodeId neon_canonical(Selector *s, NodeId x)
{
    return neon_blend(s, neon_binary(s, NEON_FCMEQ, x, x), x, neon_splat(s, IR_CANONICAL_NAN));
}

/* The halves of both quads are packed together. */
static NodeId half_to_float(Selector *s, IrValue word)
{
    const IrInstruction *source = neon_source(s, word);
    uint32_t count;
    bool is_high =
        source->opcode == IR_SHR && neon_is_constant(s, source->operands[1], &count) && count == 16;
    word = is_high ? source->operands[0] : word;
    NodeId first = neon_quad(s, word, 0);
    NodeId halves = neon_binary(s, is_high ? NEON_UZP2_16 : NEON_UZP1_16, first, neon_quad(s, word, 1));
    return neon_unary(s, NEON_HALF_TO_FLOAT + s->quad, halves);
}

/* ---- Ints ---- */

/* Takes in a product or a shift that nothing else uses. */
static NodeId select_sum(Selector *s, const IrInstruction *instruction, const NodeId terms[2])
{
    static const uint16_t fusions[][3] = {
        {IR_ADD, NEON_VMUL, NEON_MLA},          {IR_ADD, NEON_USHR, NEON_USRA},
        {IR_ADD, NEON_SSHR, NEON_SSRA},         {IR_ADD16, NEON_MUL_16, NEON_MLA_16},
        {IR_ADD16, NEON_USHR_16, NEON_USRA_16},
    };
    for (unsigned i = 0; i < 2; i++) {
        Node term = neon_node(s, terms[i]);
        IrValue value = instruction->operands[i], other = instruction->operands[!i];
        /* The sum overwrites the other term, which had better not be needed again. */
        if (s->use_counts[value] != 1 || s->use_counts[other] != 1 || !ir_is_varying(s->function, other) ||
            !ir_is_varying(s->function, value))
            continue;
        for (size_t j = 0; j < COUNT(fusions); j++) {
            if (fusions[j][0] == instruction->opcode && fusions[j][1] == term.opcode)
                return neon_add(s, fusions[j][2], terms[!i], term.operands[0],
                                term.operand_count > 1 ? term.operands[1] : 0, term.immediate);
        }
    }
    return lane_by_lane(s, instructions[instruction->opcode], terms[0], terms[1]);
}

static NodeId select_shift(Selector *s, const IrInstruction *instruction, NodeId x, NodeId y)
{
    unsigned opcode = instruction->opcode;
    uint32_t count;
    if (neon_is_constant(s, instruction->operands[1], &count)) {
        count %= opcode == IR_SHL16 || opcode == IR_SHR16 ? 16 : 32;
        return count ? neon_with(s, instructions[opcode], x, (int32_t)count) : x;
    }
    y = neon_binary(s, NEON_VAND, y, neon_splat(s, 31));
    return neon_binary(s, opcode == IR_SAR ? NEON_SSHL : NEON_USHL, x,
                       opcode == IR_SHL ? y : neon_unary(s, NEON_NEG, y));
}

/* Multiplies the lower and the upper halves into wide lanes, and joins the two results. */
static NodeId multiply_long(Selector *s, NeonOpcode lower, NeonOpcode join, NodeId x, NodeId y)
{
    NodeId first = neon_binary(s, lower, x, y);
    return neon_binary(s, join, first, neon_binary(s, lower + 1, x, y));
}

/* In doubles, whose quotient is near enough to truncate to the right int. */
static NodeId divide(Selector *s, bool is_signed, NodeId x, NodeId y)
{
    NodeId quotients[2];
    for (unsigned upper = 0; upper < 2; upper++) {
        NeonOpcode widen = (is_signed ? NEON_SXTL : NEON_UXTL) + upper;
        NodeId dividend = neon_unary(s, NEON_SCVTF_64, neon_unary(s, widen, x));
        NodeId divisor = neon_unary(s, NEON_SCVTF_64, neon_unary(s, widen, y));
        quotients[upper] = neon_unary(s, NEON_FCVTZS_64, neon_binary(s, NEON_FDIV_64, dividend, divisor));
    }
    NodeId quotient = neon_binary(s, NEON_UZP1, quotients[0], quotients[1]);
    return neon_binary(s, NEON_VORR, quotient, neon_unary(s, NEON_CMEQ_ZERO, y));
}

/* The products of the lower or upper bytes of each half, or 0 if a constant makes them all zero. */
static NodeId multiply_bytes(Selector *s, const IrInstruction *dot, unsigned upper)
{
    NodeId x = neon_operand(s, dot, 0), y = neon_operand(s, dot, 1);
    x = upper ? neon_with(s, NEON_USHR_16, x, 8) : neon_binary(s, NEON_VAND, x, neon_splat(s, 0x00ff00ff));
    uint32_t bits;
    if (!neon_is_constant(s, dot->operands[1], &bits)) {
        y = neon_with(s, NEON_SSHR_16, upper ? y : neon_with(s, NEON_SHL_16, y, 8), 8);
        return neon_binary(s, NEON_MUL_16, x, y);
    }
    uint32_t bytes = bits >> 8 * upper & 0x00ff00ff, first = bytes % 256;
    uint32_t factors = bytes | (bytes & 0x00800080) * 0x1fe;
    if (first > 1 && factors == first * 0x00010001 && !(first & (first - 1)))
        return neon_with(s, NEON_SHL_16, x, __builtin_ctz(first));
    return factors ? neon_binary(s, NEON_MUL_16, x, neon_splat(s, factors)) : 0;
}

static NodeId select_dot_of_bytes(Selector *s, const IrInstruction *dot)
{
    NodeId lower = multiply_bytes(s, dot, false), upper = multiply_bytes(s, dot, true);
    if (lower && upper)
        return neon_binary(s, NEON_SQADD_16, lower, upper);
    return lower ? lower : upper ? upper : neon_splat(s, 0);
}

/* NEON saturates the one product that the IR wraps. */
static NodeId select_rounded_product(Selector *s, const IrInstruction *instruction, NodeId x, NodeId y)
{
    NodeId product = neon_binary(s, NEON_SQRDMULH_16, x, y);
    for (unsigned i = 0; i < 2; i++) {
        if (neon_avoids_least_half(s->function, s->ranges, instruction->operands[i]))
            return product;
    }
    NodeId wraps =
        neon_binary(s, NEON_CMEQ_16, neon_binary(s, NEON_SMAX_16, x, y), neon_splat(s, 0x80008000));
    return neon_binary(s, NEON_VEOR, product, wraps);
}

/* ---- The choice ---- */

static NodeId select_unary(Selector *s, const IrInstruction *instruction, NodeId x)
{
    Node node = neon_node(s, x);
    switch (instruction->opcode) {
    case IR_FABS:
        if (node.opcode == NEON_FSUB)
            return neon_binary(s, NEON_FABD, node.operands[0], node.operands[1]);
        return neon_unary(s, NEON_FABS, x);
    case IR_FLOAT_TO_INT:
        return truncate(s, x);
    case IR_TRUNC_TO_INT:
    case IR_ROUND_TO_INT:
        return select_conversion(s, instruction, x);
    case IR_HALF_TO_FLOAT:
        return half_to_float(s, instruction->operands[0]);
    case IR_FLOAT_TO_HALF:
        return neon_unary(s, NEON_UXTL_16, neon_unary(s, NEON_FLOAT_TO_HALF, neon_canonical(s, x)));
    case IR_AS_INT:
        return s->ranges[instruction->operands[0]].is_number ? x : neon_canonical(s, x);
    case IR_FIND_LOW_BIT:
        return neon_unary(s, NEON_VCLZ, neon_unary(s, NEON_REV32_8, neon_unary(s, NEON_RBIT_8, x)));
    case IR_COUNT_BITS:
        return neon_unary(s, NEON_UADDLP_16, neon_unary(s, NEON_UADDLP_8, neon_unary(s, NEON_CNT, x)));
    case IR_QUAD_SWIZZLE:
        return neon_pick(s, x, x, instruction->bits);
    default:
        return neon_unary(s, instructions[instruction->opcode], x);
    }
}

NodeId neon_select_vector(Selector *s, const IrInstruction *instruction)
{
    NodeId x = neon_operand(s, instruction, 0);
    if (instruction->operand_count == 1)
        return select_unary(s, instruction, x);
    NodeId y = neon_operand(s, instruction, 1);
    switch (instruction->opcode) {
    case IR_FMUL:
        return multiply(s, NEON_FMUL, NEON_FMUL_ELEMENT, 0, x, y);
    case IR_FMA:
        return select_fma(s, instruction);
    case IR_FMIN:
    case IR_FMAX:
        return select_extreme(s, instruction, x, y);
    case IR_ADD:
    case IR_ADD16:
        return select_sum(s, instruction, (NodeId[]){x, y});
    case IR_UMUL_HIGH:
        return multiply_long(s, NEON_UMULL, NEON_UZP2, x, y);
    case IR_UMUL_HIGH16:
        return multiply_long(s, NEON_UMULL_16, NEON_UZP2_16, x, y);
    case IR_DOT16:
        return multiply_long(s, NEON_SMULL_16, NEON_ADDP, x, y);
    case IR_MUL_ROUND16:
        return select_rounded_product(s, instruction, x, y);
    case IR_DOT8:
        return select_dot_of_bytes(s, instruction);
    case IR_IDIV:
    case IR_UDIV:
        return divide(s, instruction->opcode == IR_IDIV, x, y);
    case IR_SHL:
    case IR_SHR:
    case IR_SAR:
    case IR_SHL16:
    case IR_SHR16:
        return select_shift(s, instruction, x, y);
    case IR_SHUFFLE8:
        return neon_shuffle_bytes(s, x, neon_source(s, instruction->operands[1])->bits);
    case IR_QUAD_PICK:
        return neon_pick(s, x, y, instruction->bits);
    default:
        return lane_by_lane(s, instructions[instruction->opcode], x, y);
    }
}
