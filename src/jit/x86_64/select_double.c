/* Doubles. They take two vectors, with the first two lanes of each quad in the first, which is how the
 * in-lane shuffles pair up their words. An operation keeps those beside its results, for the next one to use.
 */
#include "ir/doubles.h"
#include "jit/x86_64/select.h"

/* An operation's parts. */
enum { LOW_WORDS, HIGH_WORDS, WIDE, PARTS = WIDE + 2 };

enum { EVEN_WORDS = IR_QUAD(0, 2, 0, 2), ODD_WORDS = IR_QUAD(1, 3, 1, 3) };

static const struct {
    uint8_t opcode, immediate;
    bool swaps;
} instructions[IR_DOUBLE_OPERATION_COUNT] = {
    [IR_DSQRT] = {X86_VSQRTPD},
    [IR_DFLOOR] = {X86_VROUNDPD, X86_DOWN},
    [IR_DCEIL] = {X86_VROUNDPD, X86_UP},
    [IR_DTRUNC] = {X86_VROUNDPD, X86_TO_ZERO},
    [IR_DROUND] = {X86_VROUNDPD, X86_TO_NEAREST},
    [IR_DADD] = {X86_VADDPD},
    [IR_DSUB] = {X86_VSUBPD},
    [IR_DMUL] = {X86_VMULPD},
    [IR_DDIV] = {X86_VDIVPD},
    [IR_DMIN] = {X86_VMINPD, .swaps = true},
    [IR_DMAX] = {X86_VMAXPD, .swaps = true},
    [IR_DEQ] = {X86_VCMPPD, X86_IS_EQUAL},
    [IR_DNE] = {X86_VCMPPD, X86_IS_UNEQUAL},
    [IR_DLT] = {X86_VCMPPD, X86_IS_LESS},
    [IR_DLE] = {X86_VCMPPD, X86_IS_AT_MOST},
    [IR_DFMA] = {X86_VFMADD_DOUBLE132},
    [IR_FLOAT_TO_DOUBLE] = {X86_VCVTPS2PD},
    [IR_INT_TO_DOUBLE] = {X86_VCVTDQ2PD},
    [IR_DOUBLE_TO_FLOAT] = {X86_VCVTPD2PS},
    [IR_DOUBLE_TRUNC_TO_INT] = {X86_VCVTTPD2DQ},
};

static NodeId pair_constant(Selector *s, uint32_t low, uint32_t high)
{
    return x86_repeat(s, low, high, low, high);
}

static NodeId widen(Selector *s, const IrValue words[2], unsigned half)
{
    const IrInstruction *low = x86_source(s, words[0]), *high = x86_source(s, words[1]);
    uint32_t low_bits, high_bits;
    if (x86_is_constant(s, words[0], &low_bits) && x86_is_constant(s, words[1], &high_bits))
        return pair_constant(s, low_bits, high_bits);
    if (low->opcode == IR_RESULT && high->opcode == IR_RESULT && low->operands[0] == high->operands[0] &&
        x86_source(s, low->operands[0])->opcode == IR_DOUBLE && low->bits < high->bits)
        return s->forms[low->operands[0]].parts[WIDE + half];
    NodeId lows = x86_vector(s, words[0]);
    return x86_binary(s, half ? X86_VUNPCKHPS : X86_VUNPCKLPS, lows, x86_vector(s, words[1]));
}

/* All ones or 0 in each double's place. */
static NodeId compare(Selector *s, NodeId x, NodeId y, int predicate)
{
    NodeId result = x86_add(s, s->is_wide ? X86_VCMPPD_MASK : X86_VCMPPD, x, y, 0, predicate);
    return s->is_wide ? x86_unary(s, X86_VPMOVM2Q, result, 0) : result;
}

static NodeId select_half(Selector *s, const IrInstruction *instruction, unsigned half)
{
    X86Opcode opcode = instructions[instruction->bits].opcode;
    if (instruction->operand_count == 1) {
        NodeId words = x86_sort_pairs(s, x86_vector(s, instruction->operands[0]), false);
        return x86_unary(s, opcode, half ? x86_upper_half(s, words) : words, 0);
    }
    NodeId operands[3] = {0};
    for (size_t i = 0; i < instruction->operand_count / 2; i++)
        operands[i] = widen(s, instruction->operands + 2 * i, half);
    if (operands[2])
        return x86_fused(s, opcode, operands[0], operands[1], operands[2]);
    if (opcode == X86_VCMPPD)
        return compare(s, operands[0], operands[1], instructions[instruction->bits].immediate);
    bool swaps = instructions[instruction->bits].swaps;
    return x86_add(s, opcode, operands[swaps], operands[!swaps], 0,
                   instructions[instruction->bits].immediate);
}

static NodeId canonical(Selector *s, NodeId x)
{
    Mask is_nan = x86_mask_of_vector(s, compare(s, x, x, X86_IS_UNORDERED));
    return x86_blend(s, is_nan, pair_constant(s, 0, 0x7ff80000), x);
}

NodeId *x86_select_double(Selector *s, const IrInstruction *instruction)
{
    NodeId *parts = ARENA_ARRAY(s->graph.arena, NodeId, PARTS);
    NodeId first = parts[WIDE] = select_half(s, instruction, 0);
    NodeId second = parts[WIDE + 1] = select_half(s, instruction, 1);
    X86Opcode opcode = instructions[instruction->bits].opcode;
    if (x86_size(opcode, 0) == 'h') {
        parts[LOW_WORDS] = x86_sort_pairs(s, x86_join_halves(s, first, second), true);
        return parts;
    }
    if (opcode != X86_VCMPPD) {
        first = canonical(s, first);
        second = canonical(s, second);
    }
    parts[LOW_WORDS] = x86_add(s, X86_VSHUFPS, first, second, 0, EVEN_WORDS);
    parts[HIGH_WORDS] = x86_add(s, X86_VSHUFPS, first, second, 0, ODD_WORDS);
    return parts;
}
