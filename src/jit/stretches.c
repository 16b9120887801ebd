/* Cuts the code for one item into stretches, each of which runs for a whole strip of items before the next.
 *
 * A shader is mostly one long chain of dependent operations, and a CPU can hold only a hundred or two of them
 * waiting. It never reaches the next item's chain, and most of its units stand idle. In a short loop over
 * items it has several chains in view.
 *
 * Small ifs, blocks and loops stay inside a stretch. In a large one, every label begins a stretch, and each
 * item waits at the one that it has jumped to. Between those labels the cuts are spread evenly, at points
 * where few values are alive, because those go through memory.
 */
#include "jit/graph.h"

/* A vector instruction counts 2, and a scalar one 1. Shorter stretches pay more for their cuts, and longer
 * ones overlap less. */
enum { STRETCH_WORK = 120, LARGE_CONSTRUCT = 192, LARGE_LOOP = 64 };

/* With more values alive than this, a strip's would fill the cache, and the items run one by one. */
enum { MOST_ALIVE = 256 };

typedef struct Cutter {
    Graph *graph;
    Schedule old;
    uint32_t fork, in_order, join; /* times */
    uint32_t *work_before;         /* for each time */
    int32_t *alive;                /* likewise, of the values that belong to an item */
    uint32_t *work_inside;         /* for the opener of each construct */
    bool *begins_stretch;          /* for each time */
} Cutter;

static Node *node_at(const Cutter *c, uint32_t time)
{
    return graph_node(c->graph, c->old.nodes[time]);
}

static uint32_t work_of(const Node *node)
{
    if (node->bank == BANK_NONE)
        return node->kind == NODE_EFFECT ? 2 : 0;
    return node->bank == BANK_GENERAL ? 1 : 2;
}

static void count_alive(Cutter *c)
{
    bool *is_used_later = ARENA_ARRAY(c->graph->arena, bool, c->graph->nodes.count);
    bool *is_of_item = ARENA_ARRAY(c->graph->arena, bool, c->graph->nodes.count);
    for (uint32_t time = c->fork; time < c->join; time++) {
        is_of_item[c->old.nodes[time]] = !node_at(c, time)->is_part;
        c->work_before[time + 1] = c->work_before[time] + work_of(node_at(c, time));
    }
    for (uint32_t time = c->join - 1; time > c->fork; time--) {
        const Node *node = node_at(c, time);
        c->alive[time] = c->alive[time + 1] - is_used_later[c->old.nodes[time]];
        for (uint32_t i = 0; i < node->operand_count; i++) {
            NodeId operand = node->operands[i];
            c->alive[time] += is_of_item[operand] && !is_used_later[operand];
            is_used_later[operand] = is_of_item[operand];
        }
        if (c->alive[time] > MOST_ALIVE)
            c->in_order = c->fork;
    }
}

static void weigh_constructs(Cutter *c)
{
    const Span *spans = c->graph->spans.items;
    for (uint32_t time = c->in_order; time > c->fork; time--) {
        const Node *node = node_at(c, time);
        uint32_t *inside = &c->work_inside[c->old.nodes[time]];
        if (node->kind == NODE_JUMP && *inside >= LARGE_LOOP)
            *inside += LARGE_CONSTRUCT;
        c->work_inside[spans[node->span].opener] += work_of(node) + *inside;
    }
    c->work_inside[c->old.nodes[c->fork]] = LARGE_CONSTRUCT;
}

static bool is_large(const Cutter *c, uint32_t span)
{
    return c->work_inside[c->graph->spans.items[span].opener] >= LARGE_CONSTRUCT;
}

static bool may_cut_before(const Cutter *c, uint32_t time)
{
    const Node *node = node_at(c, time);
    return time <= c->in_order && node->kind != NODE_LABEL && node->kind != NODE_PHI &&
           node->kind != NODE_JUMP && is_large(c, node->span);
}

/* Cuts what lies between two labels. */
static void cut_evenly(Cutter *c, uint32_t start, uint32_t end)
{
    const uint32_t *before = c->work_before;
    uint32_t ordered = before[end] - before[MIN(end, c->in_order)];
    uint32_t work = before[end] - before[start] - ordered + MIN(ordered / 2, STRETCH_WORK);
    uint32_t pieces = (work + STRETCH_WORK / 2) / STRETCH_WORK, leeway = STRETCH_WORK / 3;
    for (uint32_t piece = 1, time = start + 1; piece < pieces; piece++) {
        uint32_t ideal = before[start] + (uint32_t)((uint64_t)work * piece / pieces), best = 0;
        for (; time < end && before[time] <= ideal + leeway; time++) {
            if (before[time] + leeway >= ideal && may_cut_before(c, time) &&
                (!best || c->alive[time] < c->alive[best]))
                best = time;
        }
        c->begins_stretch[best] = best != 0;
    }
}

static void cut_items(Cutter *c)
{
    count_alive(c);
    weigh_constructs(c);
    uint32_t start = c->fork;
    for (uint32_t time = c->fork + 1; time <= c->join; time++) {
        const Node *node = node_at(c, time);
        /* The label of an `else` lies in its span, and any other names one. */
        if (time == c->join ||
            (node->kind == NODE_LABEL && is_large(c, node->target ? node->target : node->span))) {
            cut_evenly(c, start, time);
            c->begins_stretch[start = time] = true;
        }
    }
    c->begins_stretch[c->fork] = true;
}

static Schedule number_stretches(const Cutter *c)
{
    Graph *graph = c->graph;
    Schedule cut = {arena_reserve(graph->arena, sizeof(NodeId) * 2 * c->old.count)};
    ARRAY_PUSH(graph->arena, graph->stretches, 0);
    for (uint32_t time = 0; time < c->old.count; time++) {
        if (c->begins_stretch[time]) {
            NodeId id = c->old.nodes[time];
            unsigned kind = node_at(c, time)->kind;
            if (kind != NODE_LABEL && kind != NODE_FORK && kind != NODE_JOIN) {
                graph->span = node_at(c, time)->span;
                graph->source = 0;
                id = cut.nodes[cut.count++] = graph_add(graph, &(Node){NODE_CUT, BANK_NONE});
            }
            graph_node(graph, id)->stretch = graph->stretches.count;
            ARRAY_PUSH(graph->arena, graph->stretches, id);
        }
        cut.nodes[cut.count++] = c->old.nodes[time];
    }
    return cut;
}

Schedule graph_cut_stretches(Graph *graph, Schedule schedule)
{
    Cutter c = {
        .graph = graph,
        .old = schedule,
        .work_before = ARENA_ARRAY(graph->arena, uint32_t, schedule.count),
        .alive = ARENA_ARRAY(graph->arena, int32_t, schedule.count),
        .work_inside = ARENA_ARRAY(graph->arena, uint32_t, graph->nodes.count),
        .begins_stretch = ARENA_ARRAY(graph->arena, bool, schedule.count),
    };
    for (uint32_t time = 0; time < schedule.count; time++) {
        unsigned kind = node_at(&c, time)->kind;
        if (kind == NODE_FORK) {
            c.fork = time;
            c.in_order = UINT32_MAX;
        } else if (kind == NODE_IN_ORDER || kind == NODE_JOIN) {
            c.in_order = MIN(c.in_order, time);
        }
        if (kind == NODE_JOIN) {
            c.join = time;
            cut_items(&c);
        }
    }
    return number_stretches(&c);
}
