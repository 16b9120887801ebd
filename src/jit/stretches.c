/* Cuts the code for one item into stretches, each of which runs for a whole strip of items before the next.
 *
 * A shader is mostly one long chain of dependent operations, and a CPU can hold only a hundred or two of them
 * waiting. It never reaches the next item's chain, and most of its units stand idle. In a short loop over
 * items it has several chains in view.
 *
 * Small ifs, blocks and loops stay inside a stretch. In a large one, every label begins a stretch, and each
 * item waits at the one that it has jumped to. Between those labels, each cut in turn goes where a model of
 * the CPU gives the least time for the work done. A cut costs a store and a load for each value that crosses
 * it. Without one, every operation holds a place in the CPU's window until its operands are ready, so long
 * chains want short stretches.
 */
#include "jit/graph.h"

/* Work is in eighths of a cycle: a vector instruction counts 2, and a scalar one 1. */
enum { LARGE_CONSTRUCT = 192, LARGE_LOOP = 64, WORK_IN_CYCLE = 8 };
enum { LEAST_WORK = 24, MOST_WORK = 240 };  /* of a stretch */
enum { TURN_WORK = 12, CROSSING_WORK = 3 }; /* of a cut */
enum { WINDOW = 48 };                       /* operations; fitted to the benchmark */

/* With more values alive than this, a strip's would fill the cache, and the items run one by one. */
enum { MOST_ALIVE = 256 };

typedef struct Cutter {
    Graph *graph;
    Schedule old;
    uint32_t fork, in_order, join; /* times */
    uint32_t *work_before;         /* for each time */
    uint32_t *work_inside;         /* for the opener of each construct */
    uint32_t *last_use, *made;     /* times, for each node */
    uint32_t *ready;               /* likewise, in cycles from the start of its stretch */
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

static void find_lifetimes(Cutter *c)
{
    bool *is_of_item = ARENA_ARRAY(c->graph->arena, bool, c->graph->nodes.count);
    for (uint32_t time = c->fork; time < c->join; time++) {
        c->made[c->old.nodes[time]] = time;
        is_of_item[c->old.nodes[time]] = !node_at(c, time)->is_part;
        c->work_before[time + 1] = c->work_before[time] + work_of(node_at(c, time));
    }
    for (uint32_t time = c->join - 1, alive = 0; time > c->fork; time--) {
        const Node *node = node_at(c, time);
        alive -= c->last_use[c->old.nodes[time]] != 0;
        for (uint32_t i = 0; i < node->operand_count; i++) {
            NodeId operand = node->operands[i];
            if (is_of_item[operand] && !c->last_use[operand]) {
                c->last_use[operand] = time;
                alive++;
            }
        }
        if (alive > MOST_ALIVE)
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

/* A stretch, as it grows. */
typedef struct Stretch {
    uint32_t start;
    uint32_t crossing; /* values that it has made, and that are used later */
    uint64_t waiting;  /* the cycles that its vector operations spend in the window */
} Stretch;

static void extend(Cutter *c, Stretch *stretch, uint32_t time)
{
    const Node *node = node_at(c, time);
    uint32_t ready = 0;
    for (uint32_t i = 0; i < node->operand_count; i++) {
        NodeId operand = node->operands[i];
        if (c->made[operand] < stretch->start || (i && operand == node->operands[i - 1]))
            continue;
        ready = MAX(ready, c->ready[operand]);
        stretch->crossing -= c->last_use[operand] == time && stretch->crossing;
    }
    stretch->crossing += c->last_use[c->old.nodes[time]] != 0;
    stretch->waiting += node->bank == BANK_VECTOR ? ready : 0;
    c->ready[c->old.nodes[time]] = ready + node->latency;
}

/* Where the stretch from `start` is best ended, at the latest at a label. */
static uint32_t find_cut(Cutter *c, uint32_t start, uint32_t label)
{
    const uint32_t *before = c->work_before;
    Stretch stretch = {start};
    uint64_t best = 0, best_cost = 0, best_work = 0;
    for (uint32_t time = start + 1; time <= label; time++) {
        extend(c, &stretch, time - 1);
        uint64_t work = before[time] - before[start];
        if (best && work > MOST_WORK)
            break;
        if (time < label &&
            (MIN(work, before[label] - before[time]) < LEAST_WORK || !may_cut_before(c, time)))
            continue;
        uint64_t issue = work + (time < label ? TURN_WORK + stretch.crossing * CROSSING_WORK : 0);
        uint64_t stall = stretch.waiting * WORK_IN_CYCLE / WINDOW;
        uint64_t cost = MAX(issue, stall) + MIN(issue, stall) / 4;
        if (!best || cost * best_work <= best_cost * work) {
            best = time;
            best_cost = cost;
            best_work = work;
        }
    }
    return (uint32_t)best;
}

static void cut_items(Cutter *c)
{
    find_lifetimes(c);
    weigh_constructs(c);
    uint32_t start = c->fork;
    for (uint32_t time = c->fork + 1; time <= c->join; time++) {
        const Node *node = node_at(c, time);
        /* The label of an `else` lies in its span, and any other names one. */
        if (time == c->join ||
            (node->kind == NODE_LABEL && is_large(c, node->target ? node->target : node->span))) {
            while (start < time)
                c->begins_stretch[start = find_cut(c, start, time)] = true;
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
        .last_use = ARENA_ARRAY(graph->arena, uint32_t, graph->nodes.count),
        .made = ARENA_ARRAY(graph->arena, uint32_t, graph->nodes.count),
        .ready = ARENA_ARRAY(graph->arena, uint32_t, graph->nodes.count),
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
