/* Gives each pure node its place, and drops the dead ones.
 *
 * A node goes into the innermost span that holds all its uses, and from there out of every loop that does not
 * change its operands. Within a span it keeps the order of the source, which people write with few values
 * alive, unless waiting for its first use holds fewer registers than running early.
 *
 * A place is the id of the node that it comes before.
 */
#include "jit/graph.h"

enum { WHOLE_REGISTER = 64 };

typedef struct Plan {
    uint32_t uses;
    NodeId earliest;            /* the first place that follows all the fixed nodes it depends on */
    NodeId first_use, last_use; /* as places */
    NodeId place;
    uint32_t held; /* the share of registers that its operands hold while it waits */
} Plan;

static bool is_live(const Node *node, const Plan *plan)
{
    return node->kind > NODE_ORDERED || (plan->uses && node->kind != NODE_CONSTANT);
}

static void count_uses(const Graph *graph, Plan *plans)
{
    NodeId after_phis = 0;
    for (NodeId id = graph->nodes.count - 1; id > 0; id--) {
        const Node *node = graph_node(graph, id);
        after_phis = node->kind == NODE_PHI ? after_phis : id;
        if (node->kind > NODE_PURE)
            plans[id].earliest = node->kind == NODE_PHI ? after_phis : id + 1;
        for (uint32_t i = 0; i < node->operand_count && is_live(node, &plans[id]); i++)
            plans[node->operands[i]].uses++;
    }
}

static bool waits(const Node *node, const Plan *plan)
{
    return node->kind == NODE_PURE && plan->held < WHOLE_REGISTER;
}

static void weigh(const Graph *graph, Plan *plans, NodeId id, NodeId entry)
{
    const Node *node = graph_node(graph, id);
    NodeId loop_opener = graph->spans.items[graph->spans.items[node->span].loop].opener;
    Plan *plan = &plans[id];
    plan->earliest = entry;
    for (uint32_t i = 0; i < node->operand_count; i++) {
        const Node *operand = graph_node(graph, node->operands[i]);
        const Plan *its = &plans[node->operands[i]];
        plan->earliest = MAX(plan->earliest, its->earliest);
        if (operand->bank == node->bank && its->earliest > loop_opener)
            plan->held += DIVIDE_UP(waits(operand, its) ? its->held : WHOLE_REGISTER, its->uses);
    }
}

static NodeId choose_place(const Graph *graph, const Plan *plan, NodeId id)
{
    const Span *spans = graph->spans.items;
    NodeId place = plan->first_use;
    uint32_t span = graph_node(graph, place)->span;
    for (; spans[span].last < plan->last_use; span = spans[span].parent)
        place = spans[span].opener;
    for (uint32_t loop = spans[span].loop; loop && spans[loop].opener >= plan->earliest;
         loop = spans[span].loop) {
        place = spans[loop].opener;
        span = spans[loop].parent;
    }
    const Node *node = graph_node(graph, id);
    if (id < place && node->span == span && !waits(node, plan))
        place = id;
    /* Only a value that outlives its block can have been lifted too far. */
    return MAX(place, plan->earliest);
}

static void place_nodes(const Graph *graph, Plan *plans)
{
    for (NodeId id = graph->nodes.count - 1; id > 0; id--) {
        const Node *node = graph_node(graph, id);
        if (!is_live(node, &plans[id]))
            continue;
        NodeId place = plans[id].place = node->kind == NODE_PURE ? choose_place(graph, &plans[id], id) : id;
        for (uint32_t i = 0; i < node->operand_count; i++) {
            Plan *operand = &plans[node->operands[i]];
            operand->first_use = operand->first_use ? MIN(operand->first_use, place) : place;
            operand->last_use = MAX(operand->last_use, place);
        }
    }
}

/* A counting sort. The pure nodes of a place keep their order, and the node that stays there comes last. */
static Schedule sort_by_place(Graph *graph, const Plan *plans)
{
    NodeId count = graph->nodes.count;
    uint32_t *starts = ARENA_ARRAY(graph->arena, uint32_t, count + 1);
    uint32_t *spans = ARENA_ARRAY(graph->arena, uint32_t, count);
    for (NodeId id = 1; id < count; id++) {
        starts[plans[id].place + 1] += plans[id].place != 0;
        spans[id] = graph_node(graph, id)->span;
    }
    for (NodeId place = 0; place < count; place++)
        starts[place + 1] += starts[place];

    Schedule schedule = {ARENA_ARRAY(graph->arena, NodeId, starts[count]), starts[count]};
    for (NodeId id = 1; id < count; id++) {
        if (plans[id].place && graph_node(graph, id)->kind == NODE_PURE) {
            schedule.nodes[starts[plans[id].place]++] = id;
            graph_node(graph, id)->span = spans[plans[id].place];
        }
    }
    for (NodeId id = 1; id < count; id++) {
        if (plans[id].place && graph_node(graph, id)->kind != NODE_PURE)
            schedule.nodes[starts[id]] = id;
    }
    return schedule;
}

Schedule graph_schedule(Graph *graph)
{
    Plan *plans = ARENA_ARRAY(graph->arena, Plan, graph->nodes.count);
    count_uses(graph, plans);
    NodeId entry = 1;
    while (graph_node(graph, entry)->kind == NODE_ARGUMENT)
        entry++;
    for (NodeId id = entry; id < graph->nodes.count; id++) {
        if (graph_node(graph, id)->kind == NODE_PURE && plans[id].uses)
            weigh(graph, plans, id, entry);
    }
    place_nodes(graph, plans);
    return sort_by_place(graph, plans);
}
