/* Finds the values that may differ between lanes, and the constructs where lanes may part.
 *
 * Both spread along the edges of one graph: from operands to their users, from a condition to its if, from a
 * construct to the phis at its end, and from a construct to the target of any jump that crosses it, since
 * the lanes waiting inside do not take that jump. A loop's header is not among them, so a counter stays
 * uniform in a loop that lanes leave one by one, and is varying after it.
 */
#include "base/array.h"
#include "ir/lower.h"

typedef struct Edge {
    IrValue to;
    uint32_t next;
} Edge;

typedef struct Graph {
    Arena *arena;
    IrInstruction *instructions;
    uint32_t *first_edge;
    ARRAY(Edge) edges;
    ARRAY(IrValue) open, pending;
} Graph;

static void spread_to(Graph *graph, IrValue value)
{
    if (graph->instructions[value].flags & IR_VARYING)
        return;
    graph->instructions[value].flags |= IR_VARYING;
    if (graph->first_edge[value])
        ARRAY_PUSH(graph->arena, graph->pending, value);
}

static void connect(Graph *graph, IrValue from, IrValue to)
{
    if (graph->instructions[from].flags & IR_VARYING) {
        spread_to(graph, to);
        return;
    }
    uint32_t first = graph->first_edge[from];
    if (graph->edges.items[first].to == to || graph->instructions[from].opcode == IR_CONSTANT)
        return;
    graph->first_edge[from] = graph->edges.count;
    ARRAY_PUSH(graph->arena, graph->edges, (Edge){to, first});
}

static void connect_jump(Graph *graph, const IrInstruction *jump)
{
    for (uint32_t i = 0; i < jump->operand_count; i++)
        connect(graph, jump->operands[i], jump->link + 1 + i);
    const IrInstruction *target = &graph->instructions[jump->link];
    if (target->opcode != IR_END)
        return;
    for (uint32_t depth = graph->open.count - 1; graph->open.items[depth] != target->link; depth--)
        connect(graph, graph->open.items[depth], target->link);
}

static bool always_varies(const IrInstruction *instruction)
{
    switch (instruction->opcode) {
    case IR_LANE:
    case IR_ACTIVE:
    case IR_QUAD_PICK:
    case IR_ATOMIC:
    case IR_HOLE:
        return true;
    case IR_LOAD:
    case IR_LOAD_ROW:
    case IR_STORE:
        return instruction->access.stride != 0;
    default:
        return false;
    }
}

/* An array is uniform only if it is a table: one that gets constants at constant indices, all before it is
 * read and before any control flow. */
static void find_varying_arrays(const IrFunction *function, Arena *arena)
{
    bool *is_read = ARENA_ARRAY(arena, bool, function->count);
    for (IrValue at = 1, last_control = 0; at < function->count; at++) {
        const IrInstruction *instruction = &function->instructions[at];
        const IrValue *operands = instruction->operands;
        if (instruction->opcode >= IR_IF)
            last_control = at;
        if (instruction->opcode == IR_ARRAY_GET)
            is_read[operands[0]] = true;
        if (instruction->opcode == IR_ARRAY_SET &&
            (is_read[operands[0]] || last_control > operands[0] ||
             function->instructions[operands[1]].opcode != IR_CONSTANT ||
             function->instructions[operands[2]].opcode != IR_CONSTANT))
            function->instructions[operands[0]].flags |= IR_VARYING;
    }
}

static void connect_instruction(Graph *graph, const IrFunction *function, IrValue at)
{
    const IrInstruction *instruction = &graph->instructions[at];
    if (instruction->opcode == IR_JUMP) {
        connect_jump(graph, instruction);
    } else if (instruction->opcode == IR_END) {
        graph->open.count--;
        for (uint32_t i = ir_phi_count(function, at); i > 0; i--)
            connect(graph, instruction->link, at + i);
    } else if (always_varies(instruction)) {
        spread_to(graph, at);
    } else if (instruction->opcode != IR_BALLOT) {
        for (uint32_t i = 0; i < instruction->operand_count && !(instruction->flags & IR_VARYING); i++)
            connect(graph, instruction->operands[i], at);
    }
    if (ir_opens(instruction))
        ARRAY_PUSH(graph->arena, graph->open, at);
}

void ir_find_varying(Arena *arena, IrFunction *function)
{
    Graph graph = {arena, function->instructions, ARENA_ARRAY(arena, uint32_t, function->count)};
    ARRAY_PUSH(arena, graph.edges, (Edge){0});
    find_varying_arrays(function, arena);
    for (IrValue at = 1; at < function->count; at++)
        connect_instruction(&graph, function, at);

    while (graph.pending.count) {
        IrValue from = graph.pending.items[--graph.pending.count];
        for (uint32_t edge = graph.first_edge[from]; edge; edge = graph.edges.items[edge].next)
            spread_to(&graph, graph.edges.items[edge].to);
    }
}
