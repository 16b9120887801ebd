/* Bools that are not in general registers: whole words of a vector with 8 lanes, and mask registers with 16.
 */
#include "jit/x86_64/select.h"

#define SIGN UINT32_C(0x80000000)

/* The immediates of vpcmpd and vpcmpud. */
enum { INT_EQUAL, INT_LESS, INT_AT_MOST, INT_UNEQUAL = 4, INT_AT_LEAST, INT_GREATER };

static Mask inverse(Mask mask)
{
    return (Mask){mask.node, !mask.is_inverted, mask.is_sign_only};
}

/* ---- Conversions ---- */

Mask x86_mask_of_vector(Selector *s, NodeId vector)
{
    return (Mask){s->is_wide ? x86_unary(s, X86_VPMOVD2M, vector, 0) : vector};
}

NodeId x86_plain_mask(Selector *s, Mask mask)
{
    if (s->is_wide)
        return mask.is_inverted ? x86_unary(s, X86_KNOT, mask.node, 0) : mask.node;
    NodeId whole = mask.is_sign_only ? x86_unary(s, X86_VPSRAD, mask.node, 31) : mask.node;
    return mask.is_inverted ? x86_binary(s, X86_VPXOR, whole, graph_splat(&s->graph, UINT32_MAX)) : whole;
}

NodeId x86_ballot(Selector *s, Mask mask)
{
    NodeId bits = x86_unary(s, s->is_wide ? X86_KMOV_TO_GENERAL : X86_VMOVMSKPS, mask.node, 0);
    return mask.is_inverted ? x86_unary(s, X86_XOR_IMMEDIATE, bits, x86_all_lanes(s)) : bits;
}

NodeId x86_blend(Selector *s, Mask mask, NodeId if_true, NodeId if_false)
{
    NodeId if_set = mask.is_inverted ? if_false : if_true, if_clear = mask.is_inverted ? if_true : if_false;
    NodeId zero = graph_splat(&s->graph, 0);
    if (s->is_wide)
        return if_clear == zero ? x86_binary(s, X86_VMOVUPS_OR_ZERO, mask.node, if_set)
                                : x86_add(s, X86_VBLENDMPS, mask.node, if_clear, if_set, 0);
    if (!mask.is_sign_only && if_clear == zero)
        return x86_binary(s, X86_VPAND, mask.node, if_set);
    if (!mask.is_sign_only && if_set == zero)
        return x86_binary(s, X86_VPANDN, mask.node, if_clear);
    if (!mask.is_sign_only && if_set == graph_splat(&s->graph, UINT32_MAX))
        return x86_binary(s, X86_VPOR, mask.node, if_clear);
    return x86_add(s, X86_VBLENDVPS, if_clear, if_set, mask.node, 0);
}

/* ---- Logic ---- */

static Mask both(Selector *s, Mask x, Mask y)
{
    Mask result = {0, x.is_inverted && y.is_inverted, x.is_sign_only || y.is_sign_only};
    if (result.is_inverted)
        result.node = x86_binary(s, s->is_wide ? X86_KOR : X86_VPOR, x.node, y.node);
    else if (x.is_inverted || y.is_inverted)
        result.node = x86_binary(s, s->is_wide ? X86_KANDN : X86_VPANDN, x.is_inverted ? x.node : y.node,
                                 x.is_inverted ? y.node : x.node);
    else
        result.node = x86_binary(s, s->is_wide ? X86_KAND : X86_VPAND, x.node, y.node);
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
    return (Mask){x86_binary(s, s->is_wide ? X86_KXOR : X86_VPXOR, x.node, y.node),
                  x.is_inverted != y.is_inverted, x.is_sign_only || y.is_sign_only};
}

static Mask choose(Selector *s, const IrInstruction *select)
{
    Mask condition = x86_mask(s, select->operands[0]);
    Mask x = both(s, condition, x86_mask(s, select->operands[1]));
    Mask y = both(s, inverse(condition), x86_mask(s, select->operands[2]));
    return inverse(both(s, inverse(x), inverse(y)));
}

/* ---- Comparisons. Constants go second, where they can stay in memory. ---- */

static const struct {
    uint8_t wide, plain, swapped;
} predicates[IR_OPERATION_COUNT] = {
    [IR_FEQ] = {X86_VCMPPS_MASK, X86_IS_EQUAL, X86_IS_EQUAL},
    [IR_FNE] = {X86_VCMPPS_MASK, X86_IS_UNEQUAL, X86_IS_UNEQUAL},
    [IR_FLT] = {X86_VCMPPS_MASK, X86_IS_LESS, X86_IS_GREATER},
    [IR_FLE] = {X86_VCMPPS_MASK, X86_IS_AT_MOST, X86_IS_AT_LEAST},
    [IR_EQ] = {X86_VPCMPD, INT_EQUAL, INT_EQUAL},
    [IR_NE] = {X86_VPCMPD, INT_UNEQUAL, INT_UNEQUAL},
    [IR_ILT] = {X86_VPCMPD, INT_LESS, INT_GREATER},
    [IR_ILE] = {X86_VPCMPD, INT_AT_MOST, INT_AT_LEAST},
    [IR_ULT] = {X86_VPCMPUD, INT_LESS, INT_GREATER},
    [IR_ULE] = {X86_VPCMPUD, INT_AT_MOST, INT_AT_LEAST},
};

Mask x86_compare_floats(Selector *s, NodeId x, NodeId y, int predicate)
{
    return (Mask){x86_add(s, s->is_wide ? X86_VCMPPS_MASK : X86_VCMPPS, x, y, 0, predicate)};
}

Mask x86_are_equal(Selector *s, NodeId x, NodeId y)
{
    return (Mask){x86_add(s, s->is_wide ? X86_VPCMPD : X86_VPCMPEQD, x, y, 0, INT_EQUAL)};
}

static Mask signed_less(Selector *s, IrValue x, IrValue y)
{
    uint32_t bits;
    if (x86_is_constant(s, y, &bits) && bits != SIGN) {
        NodeId vector = x86_vector(s, x);
        return bits ? (Mask){x86_binary(s, X86_VPCMPGTD, vector, graph_splat(&s->graph, bits - 1)), true}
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
        return x86_are_equal(s, x86_binary(s, X86_VPMAXUD, x, y), y);
    return x86_are_equal(s, x86_binary(s, X86_VPMINUD, x, y), x);
}

static Mask select_comparison(Selector *s, const IrInstruction *instruction)
{
    unsigned opcode = instruction->opcode;
    NodeId x = x86_vector(s, instruction->operands[0]), y = x86_vector(s, instruction->operands[1]);
    if (s->is_wide || predicates[opcode].wide == X86_VCMPPS_MASK) {
        X86Opcode compare = s->is_wide ? predicates[opcode].wide : X86_VCMPPS;
        bool swaps = graph_node(&s->graph, x)->kind == NODE_CONSTANT;
        return (Mask){swaps ? x86_add(s, compare, y, x, 0, predicates[opcode].swapped)
                            : x86_add(s, compare, x, y, 0, predicates[opcode].plain)};
    }
    switch (opcode) {
    case IR_ILT:
        return signed_less(s, instruction->operands[0], instruction->operands[1]);
    case IR_ILE:
        return inverse(signed_less(s, instruction->operands[1], instruction->operands[0]));
    case IR_ULT:
        return inverse(unsigned_at_most(s, y, x));
    case IR_ULE:
        return unsigned_at_most(s, x, y);
    default:
        return opcode == IR_NE ? inverse(x86_are_equal(s, x, y)) : x86_are_equal(s, x, y);
    }
}

Mask x86_select_mask(Selector *s, const IrInstruction *instruction)
{
    if (instruction->opcode == IR_SELECT && s->is_wide)
        return choose(s, instruction);
    if (instruction->opcode >= IR_OPERATION_COUNT)
        return x86_mask_of_vector(s, x86_select_vector(s, instruction));
    return predicates[instruction->opcode].wide ? select_comparison(s, instruction)
                                                : select_logic(s, instruction);
}
