/* Uniform ints, bools and pointers in general registers. An int's upper half is always zero. Flags never
 * outlive a node: a comparison is repeated in each branch or choice that uses it. */
#include "jit/aarch64/select.h"

/* The instruction for a register as the second operand, for a constant, and for a constant's negation. */
static const struct {
    uint16_t plain, immediate, negated;
} instructions[IR_OPCODE_COUNT] = {
    [IR_ADD] = {NEON_ADD, NEON_ADD_IMMEDIATE, NEON_SUB_IMMEDIATE},
    [IR_SUB] = {NEON_SUB, NEON_SUB_IMMEDIATE, NEON_ADD_IMMEDIATE},
    [IR_MUL] = {NEON_MUL},
    [IR_AND] = {NEON_AND, NEON_AND_IMMEDIATE},
    [IR_AND_NOT] = {NEON_BIC},
    [IR_OR] = {NEON_ORR, NEON_ORR_IMMEDIATE},
    [IR_XOR] = {NEON_EOR, NEON_EOR_IMMEDIATE},
    [IR_SHL] = {NEON_LSL, NEON_LSL_IMMEDIATE},
    [IR_SHR] = {NEON_LSR, NEON_LSR_IMMEDIATE},
    [IR_SAR] = {NEON_ASR, NEON_ASR_IMMEDIATE},
    [IR_LOGICAL_AND] = {NEON_AND},
    [IR_LOGICAL_OR] = {NEON_ORR},
    [IR_LOGICAL_XOR] = {NEON_EOR},
    [IR_OFFSET] = {NEON_ADD_64, NEON_ADD_IMMEDIATE_64},
};

/* When a comparison holds, or a minimum or maximum is its first operand; and the same with the operands
 * swapped. */
static const struct {
    bool compares;
    uint8_t plain, swapped;
} conditions[IR_OPCODE_COUNT] = {
    [IR_EQ] = {true, NEON_EQUAL, NEON_EQUAL},    [IR_NE] = {true, NEON_NOT_EQUAL, NEON_NOT_EQUAL},
    [IR_ILT] = {true, NEON_LESS, NEON_GREATER},  [IR_ILE] = {true, NEON_NOT_GREATER, NEON_NOT_LESS},
    [IR_ULT] = {true, NEON_BELOW, NEON_ABOVE},   [IR_ULE] = {true, NEON_NOT_ABOVE, NEON_NOT_BELOW},
    [IR_IMIN] = {true, NEON_LESS, NEON_GREATER}, [IR_IMAX] = {true, NEON_GREATER, NEON_LESS},
    [IR_UMIN] = {true, NEON_BELOW, NEON_ABOVE},  [IR_UMAX] = {true, NEON_ABOVE, NEON_BELOW},
};

static bool takes(NeonOpcode opcode, uint32_t bits)
{
    return opcode && neon_fits(opcode, (int32_t)bits);
}

NodeId neon_general_or_zero(Selector *s, IrValue value)
{
    uint32_t bits;
    return neon_is_constant(s, value, &bits) && !bits ? 0 : neon_general(s, value);
}

NodeId neon_displace(Selector *s, NodeId pointer, int64_t bytes)
{
    if (!bytes)
        return pointer;
    if (takes(NEON_ADD_IMMEDIATE_64, (uint32_t)bytes))
        return neon_with(s, NEON_ADD_IMMEDIATE_64, pointer, (int32_t)bytes);
    return neon_binary(s, NEON_ADD_64, pointer, graph_general_constant(&s->graph, (uint64_t)bytes));
}

/* ---- Comparisons ---- */

static NeonComparison test_any_bit(Selector *s, IrValue value)
{
    const IrInstruction *source = neon_source(s, value);
    if (source->opcode == IR_BALLOT)
        return neon_test_lanes(s, source->operands[0]);
    NodeId word = neon_general(s, value);
    Node node = neon_node(s, word);
    if (node.form == FORM_PLAIN && s->use_counts[value] == 1 && node.opcode == NEON_AND)
        return (NeonComparison){NEON_TST, NEON_NOT_EQUAL, node.operands[0], node.operands[1]};
    if (node.form == FORM_PLAIN && s->use_counts[value] == 1 && node.opcode == NEON_AND_IMMEDIATE)
        return (NeonComparison){NEON_TST_IMMEDIATE, NEON_NOT_EQUAL, node.operands[0], 0, node.immediate};
    return (NeonComparison){NEON_CMP_IMMEDIATE, NEON_NOT_EQUAL, word};
}

static NeonComparison compare_operands(Selector *s, const IrInstruction *instruction)
{
    uint32_t bits;
    bool swaps = neon_is_constant(s, instruction->operands[0], &bits);
    IrValue x = instruction->operands[swaps], y = instruction->operands[!swaps];
    NeonCondition condition =
        swaps ? conditions[instruction->opcode].swapped : conditions[instruction->opcode].plain;
    bool is_constant = neon_is_constant(s, y, &bits);
    if (is_constant && !bits && (condition == NEON_EQUAL || condition == NEON_NOT_EQUAL)) {
        NeonComparison any = test_any_bit(s, x);
        any.condition ^= condition == NEON_EQUAL;
        return any;
    }
    NodeId first = neon_general(s, x);
    if (is_constant && takes(NEON_CMP_IMMEDIATE, bits))
        return (NeonComparison){NEON_CMP_IMMEDIATE, condition, first, 0, (int32_t)bits};
    if (is_constant && takes(NEON_CMN_IMMEDIATE, -bits))
        return (NeonComparison){NEON_CMN_IMMEDIATE, condition, first, 0, (int32_t)-bits};
    return (NeonComparison){NEON_CMP, condition, first, neon_general(s, y)};
}

static NeonComparison comparison_for(Selector *s, IrValue condition, bool is_inverted)
{
    if (neon_source(s, condition)->opcode == IR_LOGICAL_NOT) {
        condition = neon_source(s, condition)->operands[0];
        is_inverted = !is_inverted;
    }
    const IrInstruction *source = neon_source(s, condition);
    NeonComparison comparison = !s->forms[condition].is_general       ? neon_test_lanes(s, condition)
                                : conditions[source->opcode].compares ? compare_operands(s, source)
                                                                      : test_any_bit(s, condition);
    comparison.condition ^= is_inverted;
    return comparison;
}

static NodeId add_comparison(Selector *s, NeonForm form, NeonComparison comparison, NodeId if_true,
                             NodeId if_false)
{
    Node node = neon_describe(comparison.opcode, comparison.immediate);
    node.kind = form == FORM_BRANCH ? NODE_BRANCH : NODE_PURE;
    node.bank = form == FORM_BRANCH ? BANK_NONE : BANK_GENERAL;
    node.form = (uint8_t)form;
    node.condition = (uint8_t)comparison.condition;
    node.operand_count = form == FORM_CHOOSE ? 4 : 2;
    node.operands = (NodeId[]){comparison.x, comparison.y, if_true, if_false};
    return neon_share(s, &node);
}

NodeId neon_branch_unless(Selector *s, IrValue condition)
{
    return add_comparison(s, FORM_BRANCH, comparison_for(s, condition, true), 0, 0);
}

NodeId neon_choose(Selector *s, NeonComparison comparison, NodeId if_true, NodeId if_false)
{
    return add_comparison(s, FORM_CHOOSE, comparison, if_true, if_false);
}

/* ---- Arithmetic ---- */

/* A sum that takes in a shift or a product which nothing else uses, or 0. */
static NodeId fuse_sum(Selector *s, IrValue addend, IrValue other)
{
    Node node = neon_node(s, neon_general(s, other));
    if (s->use_counts[other] != 1 || node.form != FORM_PLAIN)
        return 0;
    if (node.opcode == NEON_LSL_IMMEDIATE)
        return neon_add(s, NEON_ADD_SHIFTED, neon_general(s, addend), node.operands[0], 0, node.immediate);
    if (node.opcode == NEON_MUL)
        return neon_add(s, NEON_MADD, node.operands[0], node.operands[1], neon_general(s, addend), 0);
    return 0;
}

static NodeId select_from_table(Selector *s, const IrInstruction *instruction)
{
    unsigned opcode = instruction->opcode;
    const IrValue *operands = instruction->operands;
    NodeId x = neon_general(s, operands[0]);
    uint32_t bits;
    bool is_constant = neon_is_constant(s, operands[1], &bits);
    if (is_constant && takes(instructions[opcode].immediate, bits))
        return neon_with(s, instructions[opcode].immediate, x, (int32_t)bits);
    if (is_constant && takes(instructions[opcode].negated, -bits))
        return neon_with(s, instructions[opcode].negated, x, (int32_t)-bits);
    for (unsigned i = 0; i < 2 && opcode == IR_ADD; i++) {
        NodeId fused = fuse_sum(s, operands[i], operands[!i]);
        if (fused)
            return fused;
    }
    return neon_binary(s, instructions[opcode].plain, x, neon_general(s, operands[1]));
}

static NodeId select_division(Selector *s, const IrInstruction *instruction)
{
    NodeId x = neon_general(s, instruction->operands[0]), y = neon_general(s, instruction->operands[1]);
    NodeId quotient = neon_binary(s, instruction->opcode == IR_IDIV ? NEON_SDIV : NEON_UDIV, x, y);
    return neon_choose(s, (NeonComparison){NEON_CMP_IMMEDIATE, NEON_NOT_EQUAL, y}, quotient,
                       graph_general_constant(&s->graph, UINT32_MAX));
}

static NodeId select_choice(Selector *s, NeonComparison comparison, const IrValue choices[2])
{
    NodeId if_true = neon_general_or_zero(s, choices[0]);
    return neon_choose(s, comparison, if_true, neon_general_or_zero(s, choices[1]));
}

static bool suits_general(const Selector *s, const IrInstruction *instruction)
{
    bool has_general_operand = instruction->type == IR_POINTER;
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        has_general_operand |= s->forms[instruction->operands[i]].is_general;
    return has_general_operand && instruction->type != IR_FLOAT && !(instruction->flags & IR_VARYING);
}

NodeId neon_select_general(Selector *s, const IrInstruction *instruction)
{
    if (!suits_general(s, instruction))
        return 0;
    const IrValue *operands = instruction->operands;
    switch (instruction->opcode) {
    case IR_LOGICAL_NOT:
        return neon_with(s, NEON_EOR_IMMEDIATE, neon_general(s, operands[0]), 1);
    case IR_MASK:
        return neon_binary(s, NEON_SUB, 0, neon_general(s, operands[0]));
    case IR_FIND_LOW_BIT:
        return neon_unary(s, NEON_CLZ, neon_unary(s, NEON_RBIT, neon_general(s, operands[0])));
    case IR_IDIV:
    case IR_UDIV:
        return select_division(s, instruction);
    case IR_SELECT:
        return select_choice(s, comparison_for(s, operands[0], false), operands + 1);
    default:
        break;
    }
    if (!conditions[instruction->opcode].compares)
        return instructions[instruction->opcode].plain ? select_from_table(s, instruction) : 0;
    NeonComparison comparison = compare_operands(s, instruction);
    return instruction->type == IR_BOOL ? add_comparison(s, FORM_SET, comparison, 0, 0)
                                        : select_choice(s, comparison, operands);
}
