#include "jit/lifetimes.h"

static void list_uses(const Graph *graph, Schedule schedule, Lifetimes *lifetimes)
{
    Lifetime *nodes = lifetimes->nodes;
    for (uint32_t time = 0; time < schedule.count; time++) {
        const Node *node = graph_node(graph, schedule.nodes[time]);
        nodes[schedule.nodes[time]].start = nodes[schedule.nodes[time]].end = time;
        for (uint32_t i = 0; i < node->operand_count; i++)
            nodes[node->operands[i]].limit++;
    }
    uint32_t total = 0;
    for (NodeId id = 0; id < graph->nodes.count; id++) {
        uint32_t count = nodes[id].limit;
        nodes[id].first = nodes[id].next = nodes[id].limit = total;
        total += count;
    }
    lifetimes->uses = arena_reserve(graph->arena, total * sizeof(uint32_t));
    for (uint32_t time = 0; time < schedule.count; time++) {
        const Node *node = graph_node(graph, schedule.nodes[time]);
        for (uint32_t i = 0; i < node->operand_count; i++)
            lifetimes->uses[nodes[node->operands[i]].limit++] = time;
    }
}

static void time_spans(const Graph *graph, Schedule schedule, Lifetimes *lifetimes)
{
    for (uint32_t span = 1; span < graph->spans.count; span++) {
        lifetimes->spans[span].start = lifetimes->nodes[graph->spans.items[span].opener].start;
        lifetimes->spans[span].end = lifetimes->nodes[graph->spans.items[span].last].start;
    }
    lifetimes->spans[0].end = schedule.count - 1;
}

static void find_ends(const Graph *graph, Schedule schedule, Lifetimes *lifetimes)
{
    const Span *spans = graph->spans.items;
    for (NodeId id = 1; id < graph->nodes.count; id++) {
        Lifetime *life = &lifetimes->nodes[id];
        if (life->limit == life->first)
            continue;
        life->end = lifetimes->uses[life->limit - 1];
        uint32_t loop = spans[graph_node(graph, schedule.nodes[life->end])->span].loop;
        for (; loop && lifetimes->spans[loop].start >= life->start; loop = spans[spans[loop].parent].loop)
            life->end = lifetimes->spans[loop].end;
        if (graph_node(graph, id)->is_part) {
            Lifetime *whole = &lifetimes->nodes[graph_node(graph, id)->operands[0]];
            whole->end = MAX(whole->end, life->end);
        }
    }
}

static void weigh_spans(const Graph *graph, Schedule schedule, Lifetimes *lifetimes)
{
    typedef uint32_t Counts[BANK_COUNT + 1];
    Counts *ending = ARENA_ARRAY(graph->arena, Counts, schedule.count);
    Counts live = {0};
    for (uint32_t time = 0; time < schedule.count; time++) {
        const Node *node = graph_node(graph, schedule.nodes[time]);
        SpanLoad *span = &lifetimes->spans[node->span];
        bool is_loop = node->span && graph->spans.items[node->span].loop == node->span;
        live[node->bank]++;
        ending[lifetimes->nodes[schedule.nodes[time]].end][node->bank]++;
        for (Bank bank = 0; bank < BANK_COUNT; bank++) {
            live[bank] -= ending[time][bank];
            span->most[bank] = MAX(span->most[bank], live[bank]);
            /* A loop's own values come after its label, and those of other spans end with them. */
            if (!is_loop || time == span->start + 1)
                span->passing[bank] = live[bank];
        }
    }
    for (uint32_t span = graph->spans.count - 1; span > 0; span--) {
        SpanLoad *parent = &lifetimes->spans[graph->spans.items[span].parent];
        for (Bank bank = 0; bank < BANK_COUNT; bank++)
            parent->most[bank] = MAX(parent->most[bank], lifetimes->spans[span].most[bank]);
    }
}

Lifetimes lifetimes_find(const Graph *graph, Schedule schedule)
{
    Lifetimes lifetimes = {.nodes = ARENA_ARRAY(graph->arena, Lifetime, graph->nodes.count),
                           .spans = ARENA_ARRAY(graph->arena, SpanLoad, graph->spans.count)};
    list_uses(graph, schedule, &lifetimes);
    time_spans(graph, schedule, &lifetimes);
    find_ends(graph, schedule, &lifetimes);
    weigh_spans(graph, schedule, &lifetimes);
    return lifetimes;
}

void lifetimes_share_slots(const Graph *graph, const Lifetimes *lifetimes, Schedule schedule,
                           Allocation *allocation)
{
    /* Lists of nodes through `next`: those that start at a time, those that end at one, and the finished. */
    NodeId *next = ARENA_ARRAY(graph->arena, NodeId, graph->nodes.count);
    NodeId *starting = ARENA_ARRAY(graph->arena, NodeId, schedule.count);
    NodeId *ending = ARENA_ARRAY(graph->arena, NodeId, schedule.count);
    NodeId finished[2] = {0};
    uint32_t *slots = allocation->slots, *counts[2] = {&allocation->slot_count, &allocation->item_slot_count};
    bool *is_per_item = allocation->is_per_item = ARENA_ARRAY(graph->arena, bool, graph->nodes.count);
    for (NodeId id = 1; id < graph->nodes.count; id++) {
        if (slots[id]) {
            next[id] = starting[lifetimes->nodes[id].start];
            starting[lifetimes->nodes[id].start] = id;
        }
    }

    for (uint32_t time = 0, stretch_end = UINT32_MAX; time < schedule.count; time++) {
        const Node *node = graph_node(graph, schedule.nodes[time]);
        if (node->stretch)
            stretch_end = node->kind == NODE_JOIN
                              ? UINT32_MAX
                              : lifetimes->nodes[graph->stretches.items[node->stretch + 1]].start;
        for (NodeId id = starting[time], following; id; id = following) {
            bool pool = is_per_item[id] = lifetimes->nodes[id].end >= stretch_end;
            following = next[id];
            slots[id] = finished[pool] ? slots[finished[pool]] : ++*counts[pool];
            finished[pool] = next[finished[pool]];
            next[id] = ending[lifetimes->nodes[id].end];
            ending[lifetimes->nodes[id].end] = id;
        }
        for (NodeId id = ending[time], following; id; id = following) {
            following = next[id];
            next[id] = finished[is_per_item[id]];
            finished[is_per_item[id]] = id;
        }
    }
}
