/* Uniform ints, bools and pointers in general registers. An int's upper half is always zero, so it can index
 * memory as it is. Flags never outlive a node: a comparison is repeated in each branch or choice that uses
 * it. */
#include "jit/x86_64/select.h"

/* The instruction for a register as the second operand, and the one for a constant. */
static const struct {
    uint8_t plain, immediate;
} instructions[IR_OPERATION_COUNT] = {
    [IR_SUB] = {X86_SUB},
    [IR_MUL] = {X86_IMUL, X86_IMUL_IMMEDIATE},
    [IR_AND] = {X86_AND, X86_AND_IMMEDIATE},
    [IR_OR] = {X86_OR, X86_OR_IMMEDIATE},
    [IR_XOR] = {X86_XOR, X86_XOR_IMMEDIATE},
    [IR_SHL] = {X86_SHLX, X86_SHL_IMMEDIATE},
    [IR_SHR] = {X86_SHRX, X86_SHR_IMMEDIATE},
    [IR_SAR] = {X86_SARX, X86_SAR_IMMEDIATE},
    [IR_LOGICAL_AND] = {X86_AND},
    [IR_LOGICAL_OR] = {X86_OR},
    [IR_LOGICAL_XOR] = {X86_XOR},
    [IR_FIND_LOW_BIT] = {X86_TZCNT},
    [IR_COUNT_BITS] = {X86_POPCNT},
    [IR_MASK] = {X86_NEG},
};

/* When a comparison holds, or a minimum or maximum is its first operand; and the same with the operands
 * swapped. */
static const struct {
    uint8_t plain, swapped;
} conditions[IR_OPCODE_COUNT] = {
    [IR_EQ] = {X86_EQUAL, X86_EQUAL},    [IR_NE] = {X86_NOT_EQUAL, X86_NOT_EQUAL},
    [IR_ILT] = {X86_LESS, X86_GREATER},  [IR_ILE] = {X86_NOT_GREATER, X86_NOT_LESS},
    [IR_ULT] = {X86_BELOW, X86_ABOVE},   [IR_ULE] = {X86_NOT_ABOVE, X86_NOT_BELOW},
    [IR_IMIN] = {X86_LESS, X86_GREATER}, [IR_IMAX] = {X86_GREATER, X86_LESS},
    [IR_UMIN] = {X86_BELOW, X86_ABOVE},  [IR_UMAX] = {X86_ABOVE, X86_BELOW},
};

/* ---- Comparisons ---- */

static X86Comparison test_for_zero(Selector *s, IrValue value, X86Condition condition)
{
    const IrInstruction *source = x86_source(s, value);
    uint32_t bits;
    Mask mask = source->opcode == IR_BALLOT ? x86_mask(s, source->operands[0]) : (Mask){0};
    if (mask.is_inverted)
        return (X86Comparison){X86_CMP_IMMEDIATE, condition, x86_ballot(s, (Mask){mask.node}), 0,
                               x86_all_lanes(s)};
    if (source->opcode != IR_AND || !s->forms[value].is_general)
        return (X86Comparison){X86_CMP_IMMEDIATE, condition, x86_general(s, value)};
    NodeId x = x86_general(s, source->operands[0]);
    if (x86_is_constant(s, source->operands[1], &bits))
        return (X86Comparison){X86_TEST_IMMEDIATE, condition, x, 0, (int32_t)bits};
    return (X86Comparison){X86_TEST, condition, x, x86_general(s, source->operands[1])};
}

static X86Comparison compare_operands(Selector *s, const IrInstruction *instruction)
{
    uint32_t bits;
    bool swaps = x86_is_constant(s, instruction->operands[0], &bits);
    IrValue x = instruction->operands[swaps], y = instruction->operands[!swaps];
    X86Condition condition =
        swaps ? conditions[instruction->opcode].swapped : conditions[instruction->opcode].plain;
    if (!x86_is_constant(s, y, &bits))
        return (X86Comparison){X86_CMP, condition, x86_general(s, x), x86_general(s, y)};
    if (!bits && (condition == X86_EQUAL || condition == X86_NOT_EQUAL))
        return test_for_zero(s, x, condition);
    return (X86Comparison){X86_CMP_IMMEDIATE, condition, x86_general(s, x), 0, (int32_t)bits};
}

static X86Comparison comparison_for(Selector *s, IrValue condition)
{
    bool is_inverted = x86_source(s, condition)->opcode == IR_LOGICAL_NOT;
    if (is_inverted)
        condition = x86_source(s, condition)->operands[0];
    const IrInstruction *source = x86_source(s, condition);
    Mask mask = s->forms[condition].mask;
    X86Comparison comparison;
    if (mask.node) {
        comparison = (X86Comparison){X86_CMP_IMMEDIATE, X86_NOT_EQUAL, x86_ballot(s, (Mask){mask.node})};
        is_inverted ^= mask.is_inverted;
    } else if (conditions[source->opcode].plain) {
        comparison = compare_operands(s, source);
    } else {
        comparison = test_for_zero(s, condition, X86_NOT_EQUAL);
    }
    comparison.condition ^= is_inverted;
    return comparison;
}

static NodeId add_comparison(Selector *s, X86Form form, X86Comparison comparison, NodeId if_true,
                             NodeId if_false)
{
    bool chooses = form == FORM_CHOOSE;
    Node node = {
        .kind = form == FORM_BRANCH ? NODE_BRANCH : NODE_PURE,
        .bank = form == FORM_BRANCH ? BANK_NONE : BANK_GENERAL,
        .may_be_in_memory = (comparison.opcode == X86_CMP ? 2 : 1) | (chooses ? 12 : 0),
        .tied = chooses ? 12 : 0,
        .form = form,
        .opcode = comparison.opcode,
        .condition = comparison.condition,
        .immediate = comparison.immediate,
        .operand_count = chooses ? 4 : 2,
        .operands = (NodeId[]){comparison.x, comparison.y, if_true, if_false},
    };
    return graph_add(&s->graph, &node);
}

NodeId x86_branch_unless(Selector *s, IrValue condition)
{
    X86Comparison comparison = comparison_for(s, condition);
    comparison.condition ^= 1;
    return add_comparison(s, FORM_BRANCH, comparison, 0, 0);
}

NodeId x86_choose(Selector *s, X86Comparison comparison, NodeId if_true, NodeId if_false)
{
    return add_comparison(s, FORM_CHOOSE, comparison, if_true, if_false);
}

/* ---- Arithmetic ---- */

static NodeId select_sum(Selector *s, X86Opcode opcode, const IrInstruction *instruction)
{
    X86Address sum = {x86_general(s, instruction->operands[0]), .kind = NODE_PURE};
    uint32_t bits;
    if (x86_is_constant(s, instruction->operands[1], &bits) && (opcode == X86_LEA || bits <= INT32_MAX))
        sum.displacement = (int32_t)bits;
    else
        sum.index = x86_general(s, instruction->operands[1]);
    return x86_access(s, opcode, sum, 0, 0, 0);
}

static NodeId select_from_table(Selector *s, const IrInstruction *instruction)
{
    unsigned opcode = instruction->opcode;
    if (opcode >= IR_OPERATION_COUNT || !instructions[opcode].plain)
        return 0;
    NodeId x = x86_general(s, instruction->operands[0]);
    uint32_t bits;
    if (instruction->operand_count == 1)
        return x86_unary(s, instructions[opcode].plain, x, 0);
    if (instructions[opcode].immediate && x86_is_constant(s, instruction->operands[1], &bits))
        return x86_unary(s, instructions[opcode].immediate, x, (int32_t)bits);
    return x86_binary(s, instructions[opcode].plain, x, x86_general(s, instruction->operands[1]));
}

/* An operand's value in the block that begins at a lane, or 0 if a general register does not have it. */
static NodeId in_block(Selector *s, IrValue value, unsigned first)
{
    const Forms *forms = &s->forms[value];
    return forms->is_per_block ? forms->parts[first] : forms->is_general ? forms->general : 0;
}

static NodeId select_in_block(Selector *s, const IrInstruction *instruction, unsigned first)
{
    unsigned opcode = instruction->opcode;
    if (opcode >= IR_OPERATION_COUNT || instruction->operand_count != 2)
        return 0;
    uint32_t bits;
    bool has_constant = x86_is_constant(s, instruction->operands[1], &bits);
    if (opcode == IR_AND && has_constant && bits % IR_LANES == 0 &&
        x86_source(s, instruction->operands[0])->opcode == IR_LANE)
        return graph_general_constant(&s->graph, first & bits);
    NodeId x = in_block(s, instruction->operands[0], first), y = in_block(s, instruction->operands[1], first);
    if (x && y && opcode == IR_ADD)
        return x86_access(s, X86_LEA, (X86Address){x, y, .kind = NODE_PURE}, 0, 0, 0);
    if (!x || !has_constant || !instructions[opcode].immediate)
        return 0;
    return x86_unary(s, instructions[opcode].immediate, x, (int32_t)bits);
}

void x86_select_per_block(Selector *s, const IrInstruction *instruction, Forms *forms)
{
    NodeId first = s->is_wide ? select_in_block(s, instruction, 0) : 0;
    if (!first)
        return;
    forms->is_per_block = true;
    forms->parts = ARENA_ARRAY(s->graph.arena, NodeId, IR_MAX_LANES);
    forms->parts[0] = first;
    forms->parts[IR_LANES] = select_in_block(s, instruction, IR_LANES);
}

static bool suits_general(const Selector *s, const IrInstruction *instruction)
{
    if ((instruction->flags & IR_VARYING) || instruction->type == IR_FLOAT)
        return false;
    bool has_general_operand = false;
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        has_general_operand |= s->forms[instruction->operands[i]].is_general;
    return has_general_operand || instruction->type == IR_POINTER;
}

NodeId x86_select_general(Selector *s, const IrInstruction *instruction)
{
    if (!suits_general(s, instruction))
        return 0;
    const IrValue *operands = instruction->operands;
    switch (instruction->opcode) {
    case IR_ADD:
        return select_sum(s, X86_LEA, instruction);
    case IR_OFFSET:
        return select_sum(s, X86_LEA_64, instruction);
    case IR_LOGICAL_NOT:
        return x86_unary(s, X86_XOR_IMMEDIATE, x86_general(s, operands[0]), 1);
    case IR_AND_NOT: {
        NodeId x = x86_general(s, operands[0]);
        return x86_binary(s, X86_ANDN, x86_general(s, operands[1]), x);
    }
    case IR_SELECT: {
        NodeId x = x86_general(s, operands[1]), y = x86_general(s, operands[2]);
        return x86_choose(s, comparison_for(s, operands[0]), x, y);
    }
    default:
        break;
    }
    if (!conditions[instruction->opcode].plain)
        return select_from_table(s, instruction);
    X86Comparison comparison = compare_operands(s, instruction);
    if (instruction->type == IR_BOOL)
        return add_comparison(s, FORM_SET, comparison, 0, 0);
    NodeId x = x86_general(s, operands[0]);
    return x86_choose(s, comparison, x, x86_general(s, operands[1]));
}
