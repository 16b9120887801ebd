#include "jit/aarch64/select.h"

#include "jit/target.h"

/* ---- Nodes ---- */

enum { RECENT_BITS = 10 };

/* Rough figures for the scheduler, where they are above 1 for a general register and 2 for a vector. */
static const uint8_t latencies[NEON_OPCODE_COUNT] = {
    [NEON_FMUL] = 3,       [NEON_FMUL_ELEMENT] = 3,  [NEON_FMLA] = 4,
    [NEON_FMLS] = 4,       [NEON_FMLA_ELEMENT] = 4,  [NEON_FMLS_ELEMENT] = 4,
    [NEON_FDIV] = 10,      [NEON_FSQRT] = 12,        [NEON_VMUL] = 4,
    [NEON_MLA] = 4,        [NEON_MUL_16] = 4,        [NEON_SQRDMULH_16] = 4,
    [NEON_SCVTF] = 4,      [NEON_FCVTZS] = 4,        [NEON_FCVTNS] = 4,
    [NEON_FCVTMS] = 4,     [NEON_FRINTM] = 4,        [NEON_DUP_GENERAL] = 5,
    [NEON_TO_GENERAL] = 5, [NEON_TO_GENERAL_64] = 5, [NEON_TO_GENERAL_UPPER] = 5,
};

Node neon_describe(NeonOpcode opcode, int32_t immediate)
{
    unsigned flags = neon_encodings[opcode].flags;
    return (Node){NODE_PURE,
                  flags & NEON_VECTOR ? BANK_VECTOR : BANK_GENERAL,
                  .tied = (flags & NEON_TIED) != 0,
                  .latency = MAX(latencies[opcode], flags & NEON_VECTOR ? 2 : 1),
                  .opcode = (uint16_t)opcode,
                  .immediate = immediate};
}

static uint32_t hash(const Node *node)
{
    const uint32_t golden = 0x9e3779b9;
    uint32_t sum = node->opcode + ((uint32_t)node->immediate << 8) + ((uint32_t)node->displacement << 12);
    for (uint32_t i = 0; i < node->operand_count; i++)
        sum = sum * golden + node->operands[i];
    return sum * golden >> (32 - RECENT_BITS);
}

static bool are_same(const Node *x, const Node *y)
{
    return x->opcode == y->opcode && x->form == y->form && x->condition == y->condition &&
           x->immediate == y->immediate && x->displacement == y->displacement &&
           x->operand_count == y->operand_count &&
           !memcmp(x->operands, y->operands, x->operand_count * sizeof *x->operands);
}

NodeId neon_share(Selector *s, const Node *node)
{
    if (node->kind != NODE_PURE)
        return graph_add(&s->graph, node);
    NodeId *recent = &s->recent[hash(node)];
    const Node *old = graph_node(&s->graph, *recent);
    /* Sharing with a span that has ended would lift the node out of it, to run on every path. */
    bool is_open = !old->span || !s->graph.spans.items[old->span].last;
    if (!is_open || !are_same(old, node))
        *recent = graph_add(&s->graph, node);
    return *recent;
}

NodeId neon_add(Selector *s, NeonOpcode opcode, NodeId x, NodeId y, NodeId z, int32_t immediate)
{
    Node node = neon_describe(opcode, immediate);
    node.operands = (NodeId[]){x, y, z};
    node.operand_count = z ? 3 : y ? 2 : 1;
    return neon_share(s, &node);
}

NodeId neon_words(Selector *s, uint32_t x, uint32_t y, uint32_t z, uint32_t w)
{
    if (x == y && x == z && x == w)
        return neon_splat(s, x);
    return graph_constant(&s->graph, BANK_VECTOR, &(Constant){{x, y, z, w}});
}

bool neon_is_splat(const Selector *s, NodeId node, uint32_t bits)
{
    const Constant *constant = graph_constant_of(&s->graph, node);
    return constant && !memcmp(constant, (uint32_t[]){bits, bits, bits, bits}, NEON_VECTOR_BYTES);
}

/* ---- Forms ---- */

NodeId neon_general(Selector *s, IrValue value)
{
    Forms *forms = &s->forms[value];
    uint32_t bits;
    if (forms->general)
        return forms->general;
    if (neon_is_constant(s, value, &bits))
        return forms->general = graph_general_constant(&s->graph, bits);
    forms->general = neon_unary(s, NEON_TO_GENERAL, forms->quads[0]);
    if (neon_source(s, value)->type == IR_BOOL)
        forms->general = neon_with(s, NEON_AND_IMMEDIATE, forms->general, 1);
    return forms->general;
}

NodeId neon_quad(Selector *s, IrValue value, unsigned quad)
{
    Forms *forms = &s->forms[value];
    if (forms->quads[quad])
        return forms->quads[quad];
    bool is_bool = neon_source(s, value)->type == IR_BOOL;
    uint32_t bits;
    if (neon_is_constant(s, value, &bits))
        return forms->quads[0] = forms->quads[1] = neon_splat(s, is_bool ? -bits : bits);
    NodeId word = is_bool ? neon_binary(s, NEON_SUB, 0, forms->general) : forms->general;
    return forms->quads[0] = forms->quads[1] = neon_unary(s, NEON_DUP_GENERAL, word);
}

/* ---- Instructions ---- */

static Forms in_general(NodeId node)
{
    return (Forms){.general = node, .is_general = true};
}

static Forms select_cast(Selector *s, IrValue operand)
{
    neon_quad(s, operand, 0);
    return s->forms[operand];
}

static NodeId select_quad(Selector *s, const IrInstruction *instruction)
{
    unsigned first = s->quad * QUAD;
    switch (instruction->opcode) {
    case IR_LANE:
        return neon_words(s, first, first + 1, first + 2, first + 3);
    case IR_LOAD:
        return neon_select_load(s, instruction);
    case IR_RESULT:
        return s->forms[instruction->operands[0]].parts[s->quad * NEON_PARTS + instruction->bits];
    default: {
        NodeId mask = neon_select_mask(s, instruction);
        return mask ? mask : neon_select_vector(s, instruction);
    }
    }
}

static Forms select_quads(Selector *s, const IrInstruction *instruction)
{
    Forms forms = {0};
    for (s->quad = 0; s->quad < QUADS; s->quad++) {
        bool repeats = s->quad && !(instruction->flags & IR_VARYING);
        forms.quads[s->quad] = repeats ? forms.quads[0] : select_quad(s, instruction);
    }
    return forms;
}

static Forms select_parts(Selector *s, const IrInstruction *instruction)
{
    NodeId *parts = ARENA_ARRAY(s->graph.arena, NodeId, (size_t)QUADS * NEON_PARTS);
    for (s->quad = 0; s->quad < QUADS; s->quad++) {
        (instruction->opcode == IR_DOUBLE ? neon_select_double : neon_select_row)(
            s, instruction, &parts[(size_t)s->quad * NEON_PARTS]);
    }
    return (Forms){.parts = parts};
}

static Forms select_forms(Selector *s, const IrInstruction *instruction)
{
    switch (instruction->opcode) {
    case IR_CONSTANT:
    case IR_UNDEFINED:
        return (Forms){0};
    case IR_ARGUMENT:
        return in_general(s->arguments[instruction->bits]);
    case IR_TABLE:
        return in_general(graph_general_constant(&s->graph, instruction->immediate));
    case IR_BALLOT:
        return in_general(neon_ballot(s, instruction->operands[0]));
    case IR_AS_FLOAT:
    case IR_RAW_BITS:
        return select_cast(s, instruction->operands[0]);
    case IR_LOAD:
        return (instruction->flags & IR_VARYING ? select_quads : neon_select_uniform_load)(s, instruction);
    case IR_LOAD_ROW:
    case IR_DOUBLE:
        return select_parts(s, instruction);
    case IR_FETCH_ADD:
    case IR_COMPARE_EXCHANGE:
    case IR_FENCE:
        return in_general(neon_select_atomic(s, instruction));
    case IR_BARRIER:
        graph_add(&s->graph, &(Node){NODE_BARRIER, BANK_NONE});
        return (Forms){0};
    case IR_STORE:
        neon_select_store(s, instruction);
        return (Forms){0};
    default: {
        NodeId general = neon_select_general(s, instruction);
        return general ? in_general(general) : select_quads(s, instruction);
    }
    }
}

static void select_instruction(void *user, IrValue at)
{
    Selector *s = user;
    s->forms[at] = select_forms(s, neon_source(s, at));
}

static NodeId value_in(void *user, IrValue value, Bank bank, unsigned piece)
{
    return bank == BANK_GENERAL ? neon_general(user, value) : neon_quad(user, value, piece);
}

static void define(void *user, IrValue value, NodeId node)
{
    Selector *s = user;
    s->forms[value] = neon_node(s, node).bank == BANK_GENERAL
                          ? in_general(node)
                          : (Forms){.quads = {node, node + ir_is_varying(s->function, value)}};
}

static NodeId branch_unless(void *user, IrValue condition)
{
    return neon_branch_unless(user, condition);
}

static NodeId add_ordered(Selector *s, NeonOpcode opcode, NodeId x, NodeId y)
{
    Node node = neon_describe(opcode, 0);
    node.kind = NODE_ORDERED;
    node.operands = (NodeId[]){x, y};
    node.operand_count = y ? 2 : 1;
    return graph_add(&s->graph, &node);
}

static NodeId copy(void *user, NodeId node)
{
    return neon_node(user, node).bank == BANK_GENERAL ? add_ordered(user, NEON_ORR_64, 0, node)
                                                      : add_ordered(user, NEON_VORR, node, node);
}

static NodeId item_number(void *user)
{
    Selector *s = user;
    return add_ordered(s, NEON_CLZ, add_ordered(s, NEON_RBIT, s->arguments[NEON_ITEMS_ARGUMENT], 0), 0);
}

static uint32_t *count_uses(Arena *arena, const IrFunction *function)
{
    uint32_t *counts = ARENA_ARRAY(arena, uint32_t, function->count);
    for (IrValue at = 1; at < function->count; at++) {
        for (uint32_t i = 0; i < function->instructions[at].operand_count; i++)
            counts[function->instructions[at].operands[i]]++;
    }
    return counts;
}

Graph target_select(Arena *arena, const IrFunction *function)
{
    static const uint8_t registers[NEON_ARGUMENT_COUNT] = {0, 1, NEON_SCRATCH_REGISTER, NEON_FRAME_REGISTER,
                                                           NEON_ITEMS_REGISTER};
    Selector s = {.function = function,
                  .ranges = neon_find_ranges(arena, function),
                  .use_counts = count_uses(arena, function),
                  .forms = ARENA_ARRAY(arena, Forms, function->count),
                  .recent = ARENA_ARRAY(arena, NodeId, 1 << RECENT_BITS)};
    graph_begin(&s.graph, arena, function);
    for (unsigned i = 0; i < COUNT(registers); i++)
        s.arguments[i] = graph_add(&s.graph, &(Node){NODE_ARGUMENT, BANK_GENERAL, .immediate = registers[i]});
    graph_select(&s.graph, function,
                 &(Selection){&s, BANK_VECTOR, QUADS, select_instruction, value_in, define, branch_unless,
                              copy, item_number});
    return s.graph;
}
