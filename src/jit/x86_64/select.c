#include "jit/x86_64/select.h"

#include "jit/target.h"

/* ---- Nodes ---- */

enum { LOAD_LATENCY = 4 };

/* Those of Zen 5, where they are above 1 for a general register and 2 for the others. */
static const uint8_t latencies[X86_OPCODE_COUNT] = {
    [X86_VMULPS] = 3,    [X86_VDIVPS] = 10,      [X86_VSQRTPS] = 15,         [X86_VROUNDPS] = 3,
    [X86_VCVTDQ2PS] = 3, [X86_VCVTPS2DQ] = 3,    [X86_VCVTTPS2DQ] = 3,       [X86_VCVTPH2PS] = 5,
    [X86_VPMULLD] = 3,   [X86_VPMULHRSW] = 3,    [X86_VPMADDWD] = 3,         [X86_VPMADDUBSW] = 3,
    [X86_VPERMPS] = 5,   [X86_VEXTRACTF128] = 3, [X86_VMOVD_TO_GENERAL] = 7, [X86_VMOVD_TO_VECTOR] = 7,
};

static Node describe(X86Opcode opcode, int32_t immediate)
{
    char size = x86_size(opcode, 0);
    Bank bank = size == 'k'                                 ? BANK_MASK
                : x86_bytes(size, false) > sizeof(uint64_t) ? BANK_VECTOR
                                                            : BANK_GENERAL;
    uint8_t latency = MAX(latencies[opcode], bank == BANK_GENERAL ? 1 : 2);
    return (Node){NODE_PURE, bank, .latency = latency, .opcode = opcode, .immediate = immediate};
}

NodeId x86_add(Selector *s, X86Opcode opcode, NodeId x, NodeId y, NodeId z, int32_t immediate)
{
    unsigned flags = x86_encodings[opcode].flags, first_source = !(flags & X86_TIED);
    Node node = describe(opcode, immediate);
    node.operands = (NodeId[]){x, y, z};
    node.operand_count = z ? 3 : y ? 2 : 1;
    for (unsigned i = 0; i < node.operand_count; i++)
        node.may_be_in_memory |= (x86_field(opcode, first_source + i) == 'M') << i;
    if (flags & X86_COMMUTES)
        node.may_be_in_memory = 3;
    if (flags & X86_TIED)
        node.tied = flags & X86_COMMUTES ? 3 : 1;
    return graph_add(&s->graph, &node);
}

NodeId x86_access(Selector *s, X86Opcode opcode, X86Address address, NodeId x, NodeId y, int32_t immediate)
{
    NodeId operands[MAX_NODE_OPERANDS] = {x, y};
    Node node = describe(opcode, immediate);
    node.kind = address.kind;
    node.bank = address.kind == NODE_EFFECT ? BANK_NONE : node.bank;
    node.form = FORM_ADDRESS;
    node.latency += x || opcode == X86_LEA || opcode == X86_LEA_64 ? 0 : LOAD_LATENCY;
    node.tied = (x86_encodings[opcode].flags & X86_TIED) != 0;
    node.displacement = address.displacement;
    node.operands = operands;
    node.operand_count = (x != 0) + (y != 0);
    operands[node.operand_count++] = address.base;
    operands[node.operand_count++] = address.index;
    return graph_add(&s->graph, &node);
}

/* ---- Forms ---- */

NodeId x86_general(Selector *s, IrValue value)
{
    Forms *forms = &s->forms[value];
    uint32_t bits;
    if (forms->general)
        return forms->general;
    if (x86_is_constant(s, value, &bits))
        forms->general = graph_general_constant(&s->graph, bits);
    else if (x86_source(s, value)->type == IR_BOOL)
        forms->general = x86_unary(s, X86_AND_IMMEDIATE, x86_ballot(s, x86_mask(s, value)), 1);
    else
        forms->general = x86_unary(s, X86_VMOVD_TO_GENERAL, forms->vector, 0);
    return forms->general;
}

static NodeId make_vector(Selector *s, IrValue value)
{
    const Forms *forms = &s->forms[value];
    bool is_bool = x86_source(s, value)->type == IR_BOOL;
    uint32_t bits;
    if (x86_is_constant(s, value, &bits))
        return graph_splat(&s->graph, is_bool ? -bits : bits);
    if (forms->mask.node) {
        NodeId plain = x86_plain_mask(s, forms->mask);
        return s->is_wide ? x86_unary(s, X86_VPMOVM2D, plain, 0) : plain;
    }
    NodeId word = is_bool ? x86_unary(s, X86_NEG, forms->general, 0) : forms->general;
    if (s->is_wide)
        return x86_unary(s, X86_VPBROADCASTD_GENERAL, word, 0);
    return x86_unary(s, X86_VPBROADCASTD, x86_unary(s, X86_VMOVD_TO_VECTOR, word, 0), 0);
}

NodeId x86_vector(Selector *s, IrValue value)
{
    if (!s->forms[value].vector)
        s->forms[value].vector = make_vector(s, value);
    return s->forms[value].vector;
}

Mask x86_mask(Selector *s, IrValue value)
{
    Forms *forms = &s->forms[value];
    uint32_t bits;
    if (forms->mask.node)
        return forms->mask;
    if (!s->is_wide)
        return (Mask){x86_vector(s, value)};
    if (x86_is_constant(s, value, &bits))
        return (Mask){graph_constant(&s->graph, BANK_MASK, &(Constant){{-bits}})};
    if (!forms->converted)
        forms->converted = x86_unary(s, X86_KMOV_FROM_GENERAL, x86_unary(s, X86_NEG, forms->general, 0), 0);
    return (Mask){forms->converted};
}

/* ---- Instructions ---- */

static Forms in_general(NodeId node)
{
    return (Forms){.general = node, .is_general = true};
}

static Forms select_cast(Selector *s, IrValue operand)
{
    Forms forms = {.vector = x86_vector(s, operand), .is_general = s->forms[operand].is_general};
    forms.general = s->forms[operand].general;
    return forms;
}

static Forms select_result(Selector *s, const IrInstruction *result)
{
    NodeId vector = s->forms[result->operands[0]].parts[result->bits];
    return (Forms){.vector = vector,
                   .mask = result->type == IR_BOOL ? x86_mask_of_vector(s, vector) : (Mask){0}};
}

static Forms select_forms(Selector *s, const IrInstruction *instruction)
{
    Constant lanes;
    NodeId general;
    switch (instruction->opcode) {
    case IR_CONSTANT:
    case IR_UNDEFINED:
        return (Forms){0};
    case IR_ARGUMENT:
        return in_general(s->arguments[instruction->bits]);
    case IR_TABLE:
        return in_general(graph_general_constant(&s->graph, instruction->immediate));
    case IR_LANE:
        for (unsigned lane = 0; lane < IR_MAX_LANES; lane++)
            lanes.words[lane] = lane;
        return (Forms){.vector = graph_constant(&s->graph, BANK_VECTOR, &lanes)};
    case IR_BALLOT:
        return in_general(x86_ballot(s, x86_mask(s, instruction->operands[0])));
    case IR_AS_FLOAT:
    case IR_RAW_BITS:
        return select_cast(s, instruction->operands[0]);
    case IR_LOAD:
    case IR_LOAD_ROW:
        return x86_select_load(s, instruction);
    case IR_DOUBLE:
        return (Forms){.parts = x86_select_double(s, instruction)};
    case IR_FETCH_ADD:
    case IR_COMPARE_EXCHANGE:
    case IR_FENCE:
        return in_general(x86_select_atomic(s, instruction));
    case IR_BARRIER:
        graph_add(&s->graph, &(Node){NODE_BARRIER, BANK_NONE});
        return (Forms){0};
    case IR_RESULT:
        return select_result(s, instruction);
    case IR_STORE:
        x86_select_store(s, instruction);
        return (Forms){0};
    default:
        general = x86_select_general(s, instruction);
        if (general)
            return in_general(general);
        if (instruction->type == IR_BOOL)
            return (Forms){.mask = x86_select_mask(s, instruction)};
        Forms forms = {.vector = x86_select_vector(s, instruction)};
        x86_select_per_block(s, instruction, &forms);
        return forms;
    }
}

static void select_instruction(void *user, IrValue at)
{
    Selector *s = user;
    s->forms[at] = select_forms(s, x86_source(s, at));
}

static NodeId value_in(void *user, IrValue value, Bank bank, unsigned piece)
{
    (void)piece;
    if (bank == BANK_MASK)
        return x86_plain_mask(user, x86_mask(user, value));
    return bank == BANK_GENERAL ? x86_general(user, value) : x86_vector(user, value);
}

static void define(void *user, IrValue value, NodeId node)
{
    Selector *s = user;
    Bank bank = graph_node(&s->graph, node)->bank;
    s->forms[value] = bank == BANK_GENERAL  ? in_general(node)
                      : bank == BANK_VECTOR ? (Forms){.vector = node}
                                            : (Forms){.mask = {node}};
}

static NodeId branch_unless(void *user, IrValue condition)
{
    return x86_branch_unless(user, condition);
}

static NodeId copy(void *user, NodeId node)
{
    Selector *s = user;
    return x86_unary(s, x86_move_in(graph_node(&s->graph, node)->bank), node, 0);
}

static NodeId item_number(void *user)
{
    Selector *s = user;
    NodeId number = x86_unary(s, X86_TZCNT, s->arguments[X86_ITEMS_ARGUMENT], 0);
    graph_node(&s->graph, number)->kind = NODE_ORDERED;
    return number;
}

static void find_accesses(Selector *s)
{
    s->accesses = ARENA_ARRAY(s->graph.arena, struct Accesses, s->function->count);
    for (IrValue at = 1; at < s->function->count; at++) {
        const IrInstruction *access = x86_source(s, at);
        if (access->opcode == IR_LOAD || access->opcode == IR_LOAD_ROW || access->opcode == IR_STORE) {
            struct Accesses *range = &s->accesses[access->operands[IR_ADDRESS_OFFSET]];
            *range = (struct Accesses){range->first ? range->first : at, at};
        }
    }
}

Graph target_select(Arena *arena, const IrFunction *function)
{
    static const uint8_t registers[] = {X86_RDI, X86_RSI, [IR_SCRATCH_ARGUMENT] = X86_SCRATCH_REGISTER,
                                        X86_ITEMS_REGISTER, X86_ITEM_REGISTER};
    Selector *s = &(Selector){.function = function,
                              .is_wide = function->lanes > IR_LANES,
                              .forms = ARENA_ARRAY(arena, Forms, function->count)};
    graph_begin(&s->graph, arena, function);
    find_accesses(s);
    for (unsigned i = 0; i < COUNT(registers); i++)
        s->arguments[i] =
            graph_add(&s->graph, &(Node){NODE_ARGUMENT, BANK_GENERAL, .immediate = registers[i]});
    X86Address sink = {s->arguments[IR_SCRATCH_ARGUMENT], 0, (int32_t)function->array_bytes, NODE_PURE};
    s->sink = x86_access(s, X86_LEA_64, sink, 0, 0, 0);
    graph_select(&s->graph, function,
                 &(Selection){s, s->is_wide ? BANK_MASK : BANK_VECTOR, 1, select_instruction, value_in,
                              define, branch_unless, copy, item_number});
    return s->graph;
}
