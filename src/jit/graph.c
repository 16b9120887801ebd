#include "jit/graph.h"

void graph_begin(Graph *graph, Arena *arena, const IrFunction *function)
{
    *graph = (Graph){arena};
    (void)ARRAY_RESERVE(arena, graph->nodes, (size_t)function->count * 2);
    ARRAY_PUSH(arena, graph->spans, (Span){.last = UINT32_MAX});
    graph_add(graph, &(Node){NODE_CONSTANT, BANK_NONE});
}

NodeId graph_add(Graph *graph, const Node *node)
{
    (void)ARRAY_RESERVE(graph->arena, graph->nodes, (size_t)graph->nodes.count + 1);
    Node *added = graph_node(graph, graph->nodes.count);
    *added = *node;
    added->span = graph->span;
    added->source = graph->source;
    added->operands = arena_reserve(graph->arena, node->operand_count * sizeof(NodeId));
    for (uint32_t i = 0; i < node->operand_count; i++)
        added->operands[i] = node->operands[i];
    return graph->nodes.count++;
}

NodeId graph_constant(Graph *graph, Bank bank, const Constant *constant)
{
    typedef struct {
        Constant constant;
        NodeId node;
    } Entry;
    Entry *entry = map_get(&graph->constant_nodes[bank], constant, sizeof *constant);
    if (!entry) {
        entry = ARENA_NEW(graph->arena, Entry);
        entry->constant = *constant;
        entry->node =
            graph_add(graph, &(Node){NODE_CONSTANT, bank, .immediate = (int32_t)graph->constants.count});
        ARRAY_PUSH(graph->arena, graph->constants, &entry->constant);
        map_put(graph->arena, &graph->constant_nodes[bank], &entry->constant, sizeof *constant, entry);
    }
    return entry->node;
}

NodeId graph_splat(Graph *graph, uint32_t bits)
{
    Constant constant;
    for (unsigned lane = 0; lane < IR_MAX_LANES; lane++)
        constant.words[lane] = bits;
    return graph_constant(graph, BANK_VECTOR, &constant);
}

NodeId graph_general_constant(Graph *graph, uint64_t bits)
{
    return graph_constant(graph, BANK_GENERAL, &(Constant){{(uint32_t)bits, (uint32_t)(bits >> 32)}});
}

/* ---- Control flow ---- */

typedef struct Flow {
    Graph *graph;
    const IrFunction *function;
    const Selection *selection;
    NodeId *labels;      /* of each else, end and loop */
    ARRAY(NodeId) jumps; /* and branches, whose targets are values of the IR until all labels are made */
} Flow;

static Bank bank_of_phi(const Flow *flow, const IrInstruction *phi)
{
    if (phi->type == IR_BOOL && (phi->flags & IR_VARYING))
        return flow->selection->varying_bools;
    return phi->type == IR_FLOAT || (phi->flags & IR_VARYING) ? BANK_VECTOR : BANK_GENERAL;
}

static unsigned pieces_of_phi(const Flow *flow, const IrInstruction *phi)
{
    return phi->flags & IR_VARYING ? flow->selection->pieces : 1;
}

static void open_span(Graph *graph, NodeId opener, bool is_loop)
{
    uint32_t span = graph->spans.count, loop = is_loop ? span : graph->spans.items[graph->span].loop;
    ARRAY_PUSH(graph->arena, graph->spans, (Span){graph->span, loop, opener});
    graph->span = span;
}

static uint32_t close_span(Graph *graph)
{
    uint32_t span = graph->span;
    graph->spans.items[span].last = graph->nodes.count - 1;
    graph->span = graph->spans.items[span].parent;
    return span;
}

static void add_label(Flow *flow, IrValue at, uint32_t span)
{
    flow->labels[at] = graph_add(flow->graph, &(Node){NODE_LABEL, BANK_NONE, .target = span});
}

static void aim(Flow *flow, NodeId jump, IrValue target)
{
    graph_node(flow->graph, jump)->target = target;
    ARRAY_PUSH(flow->graph->arena, flow->jumps, jump);
}

static void add_jump(Flow *flow, const IrInstruction *jump)
{
    const Selection *selection = flow->selection;
    NodeId *values = ARENA_ARRAY(flow->graph->arena, NodeId, (size_t)jump->operand_count * selection->pieces);
    uint32_t count = 0;
    for (uint32_t i = 0; i < jump->operand_count; i++) {
        const IrInstruction *phi = &flow->function->instructions[jump->link + 1 + i];
        for (unsigned piece = 0; piece < pieces_of_phi(flow, phi); piece++)
            values[count++] =
                selection->value_in(selection->user, jump->operands[i], bank_of_phi(flow, phi), piece);
    }
    /* No phi is read by the jump that sets it, so phis in memory can be set one by one. */
    NodeId header = flow->labels[jump->link];
    for (uint32_t i = 0; header && i < count; i++) {
        uint32_t phi = values[i] - header - 1;
        if (phi < count && phi != i) {
            values[i] = selection->copy(selection->user, values[i]);
            graph_node(flow->graph, values[i])->kind = NODE_ORDERED;
        }
    }
    Node node = {NODE_JUMP, BANK_NONE, .operand_count = count, .operands = values};
    aim(flow, graph_add(flow->graph, &node), jump->link);
}

static void add_phi(Flow *flow, IrValue at)
{
    const IrInstruction *phi = &flow->function->instructions[at];
    NodeId first = flow->graph->nodes.count;
    for (unsigned piece = 0; piece < pieces_of_phi(flow, phi); piece++)
        graph_add(flow->graph, &(Node){NODE_PHI, bank_of_phi(flow, phi)});
    flow->selection->define(flow->selection->user, at, first);
}

static void add_control(Flow *flow, IrValue at)
{
    Graph *graph = flow->graph;
    const Selection *selection = flow->selection;
    const IrInstruction *instruction = &flow->function->instructions[at];
    NodeId items;
    switch (instruction->opcode) {
    case IR_IF:
        open_span(graph, selection->branch_unless(selection->user, instruction->operands[0]), false);
        aim(flow, graph->spans.items[graph->span].opener, instruction->other);
        break;
    case IR_ELSE:
        open_span(graph, graph->spans.items[close_span(graph)].opener, false);
        add_label(flow, at, 0);
        break;
    case IR_BLOCK:
        open_span(graph, graph_add(graph, &(Node){NODE_MARK, BANK_NONE}), false);
        break;
    case IR_LOOP:
        open_span(graph, graph->nodes.count - 1, true);
        add_label(flow, at, graph->span);
        break;
    case IR_END:
        add_label(flow, at, close_span(graph));
        break;
    case IR_FORK:
        items = selection->value_in(selection->user, instruction->operands[0], BANK_GENERAL, 0);
        open_span(graph,
                  graph_add(graph, &(Node){NODE_FORK, BANK_NONE, .operand_count = 1, .operands = &items}),
                  true);
        selection->define(selection->user, at, selection->item_number(selection->user));
        break;
    case IR_IN_ORDER:
        graph_add(graph, &(Node){NODE_IN_ORDER, BANK_NONE});
        break;
    case IR_JOIN:
        graph_add(graph, &(Node){NODE_JOIN, BANK_NONE});
        close_span(graph);
        break;
    case IR_JUMP:
        add_jump(flow, instruction);
        break;
    default:
        add_phi(flow, at);
    }
}

void graph_select(Graph *graph, const IrFunction *function, const Selection *selection)
{
    Flow flow = {graph, function, selection, ARENA_ARRAY(graph->arena, NodeId, function->count)};
    for (IrValue at = 1; at < function->count; at++) {
        graph->source = at;
        unsigned opcode = function->instructions[at].opcode;
        if (opcode < IR_IF && opcode != IR_FORK && opcode != IR_IN_ORDER && opcode != IR_JOIN)
            selection->select(selection->user, at);
        else
            add_control(&flow, at);
    }
    graph_add(graph, &(Node){NODE_MARK, BANK_NONE});
    ARRAY_EACH (jump, flow.jumps)
        graph_node(graph, *jump)->target = flow.labels[graph_node(graph, *jump)->target];
}
