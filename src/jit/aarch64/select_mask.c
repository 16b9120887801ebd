/* Comparisons, bitwise logic and choices in vector registers. */
#include "jit/aarch64/select.h"

/* ---- Logic ---- */

/* Takes off a NOT, and says whether there was one. */
static bool strip_not(const Selector *s, NodeId *x)
{
    Node node = neon_node(s, *x);
    if (node.opcode == NEON_NOT)
        *x = node.operands[0];
    return node.opcode == NEON_NOT;
}

NodeId neon_not(Selector *s, NodeId x)
{
    return strip_not(s, &x) ? x : neon_unary(s, NEON_NOT, x);
}

static NodeId combine(Selector *s, bool is_and, NodeId x, NodeId y)
{
    bool inverts_x = strip_not(s, &x), inverts_y = strip_not(s, &y);
    if (inverts_x != inverts_y)
        return neon_binary(s, is_and ? NEON_VBIC : NEON_VORN, inverts_x ? y : x, inverts_x ? x : y);
    NodeId result = neon_binary(s, is_and != inverts_x ? NEON_VAND : NEON_VORR, x, y);
    return inverts_x ? neon_not(s, result) : result;
}

static NodeId differ(Selector *s, NodeId x, NodeId y)
{
    if (neon_is_splat(s, y, UINT32_MAX))
        return neon_not(s, x);
    bool inverts = strip_not(s, &x) != strip_not(s, &y);
    NodeId result = neon_binary(s, NEON_VEOR, x, y);
    return inverts ? neon_not(s, result) : result;
}

NodeId neon_blend(Selector *s, NodeId mask, NodeId if_true, NodeId if_false)
{
    if (neon_is_splat(s, if_false, 0))
        return combine(s, true, mask, if_true);
    if (neon_is_splat(s, if_true, 0))
        return combine(s, true, neon_not(s, mask), if_false);
    if (neon_is_splat(s, if_true, UINT32_MAX))
        return combine(s, false, mask, if_false);
    bool swaps = strip_not(s, &mask);
    Node node = neon_describe(NEON_BSL, 0);
    node.form = FORM_BLEND;
    node.tied = 7;
    node.operand_count = 3;
    node.operands = (NodeId[]){mask, swaps ? if_false : if_true, swaps ? if_true : if_false};
    return neon_share(s, &node);
}

/* ---- Comparisons ---- */

/* The plain instruction takes y first. The others are for when x or y is 0. */
static const struct {
    uint16_t plain, of_y, of_x;
} comparisons[IR_OPCODE_COUNT] = {
    [IR_FEQ] = {NEON_FCMEQ, NEON_FCMEQ_ZERO, NEON_FCMEQ_ZERO},
    [IR_FLT] = {NEON_FCMGT, NEON_FCMGT_ZERO, NEON_FCMLT_ZERO},
    [IR_FLE] = {NEON_FCMGE, NEON_FCMGE_ZERO, NEON_FCMLE_ZERO},
    [IR_EQ] = {NEON_CMEQ, NEON_CMEQ_ZERO, NEON_CMEQ_ZERO},
    [IR_ILT] = {NEON_CMGT, NEON_CMGT_ZERO, NEON_CMLT_ZERO},
    [IR_ILE] = {NEON_CMGE, NEON_CMGE_ZERO, NEON_CMLE_ZERO},
    [IR_ULT] = {NEON_CMHI},
    [IR_ULE] = {NEON_CMHS},
};

NodeId neon_compare(Selector *s, IrOperation comparison, NodeId x, NodeId y)
{
    if (comparisons[comparison].of_y && neon_is_splat(s, x, 0))
        return neon_unary(s, comparisons[comparison].of_y, y);
    if (comparisons[comparison].of_x && neon_is_splat(s, y, 0))
        return neon_unary(s, comparisons[comparison].of_x, x);
    return neon_binary(s, comparisons[comparison].plain, y, x);
}

static NodeId are_unequal(Selector *s, NodeId x, NodeId y)
{
    Node node = neon_node(s, x);
    if (!neon_is_splat(s, y, 0))
        return neon_not(s, neon_binary(s, NEON_CMEQ, x, y));
    return node.opcode == NEON_VAND ? neon_binary(s, NEON_CMTST, node.operands[0], node.operands[1])
                                    : neon_binary(s, NEON_CMTST, x, x);
}

static NodeId select_with_two(Selector *s, unsigned opcode, NodeId x, NodeId y)
{
    switch (opcode) {
    case IR_AND:
    case IR_LOGICAL_AND:
        return combine(s, true, x, y);
    case IR_AND_NOT:
        return combine(s, true, x, neon_not(s, y));
    case IR_OR:
    case IR_LOGICAL_OR:
        return combine(s, false, x, y);
    case IR_XOR:
    case IR_LOGICAL_XOR:
        return differ(s, x, y);
    case IR_FNE:
        return neon_not(s, neon_compare(s, IR_FEQ, x, y));
    case IR_NE:
        return are_unequal(s, x, y);
    case IR_EQ:
        return neon_node(s, x).opcode == NEON_VAND ? neon_not(s, are_unequal(s, x, y))
                                                   : neon_compare(s, IR_EQ, x, y);
    default:
        return comparisons[opcode].plain ? neon_compare(s, opcode, x, y) : 0;
    }
}

NodeId neon_select_mask(Selector *s, const IrInstruction *instruction)
{
    NodeId operands[3] = {0};
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        operands[i] = neon_operand(s, instruction, i);
    switch (instruction->opcode) {
    case IR_MASK:
        return operands[0];
    case IR_LOGICAL_NOT:
        return neon_not(s, operands[0]);
    case IR_SELECT:
        return neon_blend(s, operands[0], operands[1], operands[2]);
    default:
        return select_with_two(s, instruction->opcode, operands[0], operands[1]);
    }
}

/* ---- Across lanes ---- */

/* Gives a condition's quads, or their inverses and true. */
static bool take_quads(Selector *s, IrValue condition, NodeId quads[QUADS])
{
    for (unsigned i = 0; i < QUADS; i++)
        quads[i] = neon_quad(s, condition, i);
    return neon_node(s, quads[0]).opcode == NEON_NOT && strip_not(s, &quads[1]) && strip_not(s, &quads[0]);
}

NodeId neon_ballot(Selector *s, IrValue condition)
{
    NodeId quads[QUADS];
    bool is_inverted = take_quads(s, condition, quads);
    NodeId halves = neon_binary(s, NEON_UZP1_16, quads[0], quads[1]);
    NodeId weights = neon_words(s, 0x00020001, 0x00080004, 0x00200010, 0x00800040);
    NodeId bits = neon_binary(s, is_inverted ? NEON_VBIC : NEON_VAND, weights, halves);
    return neon_unary(s, NEON_TO_GENERAL, neon_unary(s, NEON_ADDV_16, bits));
}

NeonComparison neon_test_lanes(Selector *s, IrValue condition)
{
    NodeId quads[QUADS];
    bool is_inverted = take_quads(s, condition, quads);
    if (!ir_is_varying(s->function, condition))
        return (NeonComparison){NEON_CMP_IMMEDIATE, is_inverted ? NEON_EQUAL : NEON_NOT_EQUAL,
                                neon_unary(s, NEON_TO_GENERAL, quads[0])};
    /* The sum of two masks has its upper half set if either has. */
    NodeId halves = is_inverted ? neon_unary(s, NEON_XTN, neon_binary(s, NEON_VAND, quads[0], quads[1]))
                                : neon_binary(s, NEON_ADDHN, quads[0], quads[1]);
    return (NeonComparison){is_inverted ? NEON_CMN_IMMEDIATE_64 : NEON_CMP_IMMEDIATE_64, NEON_NOT_EQUAL,
                            neon_unary(s, NEON_TO_GENERAL_64, halves), 0, is_inverted};
}
