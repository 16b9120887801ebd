/* Gives out registers in one walk through the schedule.
 *
 * When they run out, the value whose next use is farthest gives way. A value that is ever read from memory is
 * stored once, where it is defined, so giving way costs nothing and no loop stores what it does not change.
 * Values come back as memory operands where the instruction allows it.
 */
#include "jit/allocator.h"

uint32_t allocator_next_use(Allocator *a, NodeId id)
{
    Lifetime *life = &a->lifetimes.nodes[id];
    const uint32_t *uses = a->lifetimes.uses;
    while (life->next < life->limit && uses[life->next] <= a->time)
        life->next++;
    uint32_t next = life->next < life->limit ? uses[life->next] : life->end + 1;

    const SpanLoad *loop = &a->lifetimes.spans[a->loop];
    bool is_used_next_turn =
        life->start <= loop->start && life->next > life->first && uses[life->next - 1] > loop->start;
    return is_used_next_turn ? MIN(next, loop->end) : next;
}

static void release(Allocator *a, Bank bank, unsigned reg)
{
    a->where[a->registers.holders[bank][reg]] = IN_MEMORY;
    a->registers.holders[bank][reg] = 0;
    a->occupied[bank] &= ~(1U << reg);
}

static bool dies_now(const Allocator *a, NodeId id)
{
    return a->lifetimes.nodes[id].end <= a->time;
}

static bool is_in_memory_too(const Allocator *a, NodeId id)
{
    return a->allocation.slots[id] || graph_node(a->graph, id)->kind == NODE_CONSTANT ||
           graph_node(a->graph, id)->is_part;
}

static unsigned evict(Allocator *a, Bank bank, uint32_t candidates)
{
    unsigned best = 0;
    uint64_t farthest = 0;
    FOR_EACH_BIT (reg, candidates) {
        NodeId id = a->registers.holders[bank][reg];
        uint64_t distance = (uint64_t)(allocator_next_use(a, id) - a->time + 1) << is_in_memory_too(a, id);
        if (distance >= farthest) {
            farthest = distance;
            best = (unsigned)reg;
        }
    }
    release(a, bank, best);
    return best;
}

static unsigned preferred_register(const Allocator *a, NodeId id)
{
    return a->passed_to[id] ? a->home[a->passed_to[id]] : IN_MEMORY;
}

/* An empty register for a node, other than the `locked` ones. */
static unsigned take_register(Allocator *a, NodeId id, uint32_t locked)
{
    Bank bank = graph_node(a->graph, id)->bank;
    uint32_t candidates = a->allowed[bank] & ~locked, empty = candidates & ~a->occupied[bank];
    unsigned preferred = preferred_register(a, id);
    if (preferred != IN_MEMORY && (empty >> preferred & 1))
        return preferred;
    return empty ? (unsigned)__builtin_ctz(empty) : evict(a, bank, candidates);
}

/* ---- Instructions ---- */

/* A bit for each operand that is in no register. */
static unsigned find_absent(const Allocator *a, const Node *node, uint32_t locked[BANK_COUNT + 1])
{
    unsigned absent = 0;
    for (uint32_t i = 0; i < node->operand_count; i++) {
        NodeId id = node->operands[i];
        if (a->where[id] != IN_MEMORY)
            locked[graph_node(a->graph, id)->bank] |= 1U << a->where[id];
        else if (id)
            absent |= 1U << i;
    }
    return absent;
}

/* The tied operand that is best to overwrite, preferring one that dies; and whether it may be. */
static unsigned choose_tied(const Allocator *a, const Node *node, NodeId id, unsigned candidates, bool *dies)
{
    unsigned best = (unsigned)__builtin_ctz(candidates);
    *dies = false;
    FOR_EACH_BIT (i, candidates) {
        NodeId operand = node->operands[i];
        if (dies_now(a, operand) && (!*dies || a->where[operand] == preferred_register(a, id))) {
            best = (unsigned)i;
            *dies = true;
        }
    }
    return best;
}

static bool has_dying_tied_operand(const Allocator *a, const Node *node, unsigned absent)
{
    FOR_EACH_BIT (i, node->tied & ~absent) {
        if (dies_now(a, node->operands[i]))
            return true;
    }
    return false;
}

/* Of the candidates, the one that a register would serve least. */
static unsigned choose_memory_operand(Allocator *a, const Node *node, unsigned candidates)
{
    unsigned best = 0;
    uint32_t farthest = 0;
    FOR_EACH_BIT (i, candidates) {
        uint32_t next =
            dies_now(a, node->operands[i]) ? UINT32_MAX : allocator_next_use(a, node->operands[i]);
        if (next >= farthest) {
            farthest = next;
            best = 1U << i;
        }
    }
    return best;
}

static void load_operand(Allocator *a, NodeId id, uint32_t locked[BANK_COUNT + 1])
{
    if (a->where[id] != IN_MEMORY)
        return;
    Bank bank = graph_node(a->graph, id)->bank;
    unsigned reg = take_register(a, id, locked[bank]);
    allocator_step(a, (Step){id, STEP_LOAD, (uint8_t)reg});
    allocator_hold(a, bank, reg, id);
    locked[bank] |= 1U << reg;
}

/* Puts a tied operand in a register that the node may overwrite. `loaded` has the operands just loaded. */
static void tie(Allocator *a, Step *step, unsigned loaded, uint32_t locked)
{
    const Node *node = graph_node(a->graph, step->node);
    unsigned candidates = 0;
    FOR_EACH_BIT (i, node->tied)
        candidates |= (step->operands[i] != IN_MEMORY) << i;
    bool dies;
    unsigned chosen = choose_tied(a, node, step->node, candidates, &dies);
    if (dies || (loaded & candidates)) {
        step->result = step->operands[dies ? chosen : (unsigned)__builtin_ctz(loaded & candidates)];
        release(a, node->bank, step->result);
        return;
    }
    step->result = (uint8_t)take_register(a, step->node, locked);
    allocator_step(a, (Step){node->operands[chosen], STEP_MOVE, step->result, {step->operands[chosen]}});
    step->operands[chosen] = step->result;
}

static void allocate_instruction(Allocator *a, NodeId id)
{
    const Node *node = graph_node(a->graph, id);
    uint32_t locked[BANK_COUNT + 1] = {0};
    unsigned absent = find_absent(a, node, locked);
    FOR_EACH_BIT (i, absent)
        allocator_spill(a, node->operands[i]);

    /* Loading the operand that is to be overwritten saves a copy. */
    unsigned loaded = absent, foldable = loaded & node->may_be_in_memory;
    if ((loaded & node->tied) && !has_dying_tied_operand(a, node, absent))
        foldable &= ~((loaded & node->tied) & -(loaded & node->tied));

    loaded &= ~choose_memory_operand(a, node, foldable);
    FOR_EACH_BIT (i, loaded)
        load_operand(a, node->operands[i], locked);

    Step step = {id, STEP_NODE, IN_MEMORY};
    for (uint32_t i = 0; i < node->operand_count; i++)
        step.operands[i] = a->where[node->operands[i]];
    if (node->tied)
        tie(a, &step, loaded, locked[node->bank]);
    for (uint32_t i = 0; i < node->operand_count; i++) {
        NodeId operand = node->operands[i];
        if (a->where[operand] != IN_MEMORY && dies_now(a, operand))
            release(a, graph_node(a->graph, operand)->bank, a->where[operand]);
    }
    if (node->bank != BANK_NONE) {
        step.result = node->tied ? step.result : (uint8_t)take_register(a, id, 0);
        allocator_hold(a, node->bank, step.result, id);
        if (dies_now(a, id))
            release(a, node->bank, step.result);
    }
    allocator_step(a, step);
}

/* ---- The walk ---- */

static void release_all(Allocator *a)
{
    for (Bank bank = 0; bank < BANK_COUNT; bank++) {
        FOR_EACH_BIT (reg, a->occupied[bank] & a->allowed[bank])
            release(a, bank, (unsigned)reg);
    }
}

static void begin_stretch(Allocator *a, NodeId id)
{
    const Node *node = graph_node(a->graph, id);
    Step turn = {id, STEP_TURN};
    if (node->kind == NODE_FORK) {
        turn.operands[0] = a->where[node->operands[0]];
        if (turn.operands[0] == IN_MEMORY)
            allocator_spill(a, node->operands[0]);
    }
    allocator_step(a, turn);
    memcpy(a->allowed, a->available, sizeof a->allowed);
    release_all(a);
    if (node->kind != NODE_JOIN)
        allocator_set_aside(a, node->stretch);
    allocator_step(a, (Step){id, STEP_NODE, IN_MEMORY});
}

static void arrive_at_label(Allocator *a, NodeId label)
{
    release_all(a);
    for (Bank bank = 0; bank < BANK_COUNT && a->expected[label]; bank++) {
        FOR_EACH_BIT (reg, a->allowed[bank]) {
            NodeId id = a->expected[label]->holders[bank][reg];
            if (id && !dies_now(a, id))
                allocator_hold(a, bank, (unsigned)reg, id);
        }
    }
    allocator_step(a, (Step){label, STEP_NODE, IN_MEMORY});
}

static void allocate_node(Allocator *a, NodeId id)
{
    const Node *node = graph_node(a->graph, id);
    if (node->stretch) {
        begin_stretch(a, id);
        return;
    }
    switch (node->kind) {
    case NODE_ARGUMENT:
        if (!(a->allowed[node->bank] >> node->immediate & 1))
            a->lifetimes.nodes[id].end = a->schedule.count;
        if (!dies_now(a, id))
            allocator_hold(a, node->bank, (unsigned)node->immediate, id);
        /* fall through */
    case NODE_PHI:
        allocator_step(a, (Step){id, STEP_NODE, a->where[id]});
        break;
    case NODE_BARRIER:
        release_all(a);
        allocator_step(a, (Step){id, STEP_NODE, IN_MEMORY});
        break;
    case NODE_MARK:
    case NODE_IN_ORDER:
        break;
    case NODE_LABEL:
        arrive_at_label(a, id);
        break;
    case NODE_JUMP:
        allocator_jump(a, node);
        allocator_step(a, (Step){id, STEP_NODE, IN_MEMORY});
        break;
    case NODE_BRANCH:
        allocate_instruction(a, id);
        a->expected[node->target] = arena_copy(a->graph->arena, &a->registers, sizeof a->registers);
        break;
    default:
        if (!node->is_part)
            allocate_instruction(a, id);
    }
}

/* Walks backwards, so that a wish passes on to the phis and the tied operands that a value comes from. */
static void find_wishes(Allocator *a)
{
    for (uint32_t time = a->schedule.count; time-- > 0;) {
        NodeId id = a->schedule.nodes[time];
        const Node *node = graph_node(a->graph, id);
        for (uint32_t i = 0; i < node->operand_count; i++) {
            NodeId *wish = &a->passed_to[node->operands[i]];
            if (node->kind == NODE_JUMP && !*wish)
                *wish = node->target + 1 + i;
            else if (node->kind != NODE_JUMP && (node->tied >> i & 1) && !*wish)
                *wish = a->passed_to[id];
        }
    }
}

Allocation allocate_registers(const Graph *graph, Schedule schedule, const uint32_t allowed[BANK_COUNT])
{
    Arena *arena = graph->arena;
    NodeId count = graph->nodes.count;
    Allocator a = {
        .graph = graph,
        .schedule = schedule,
        .available = allowed,
        .lifetimes = lifetimes_find(graph, schedule),
        .allocation.slots = ARENA_ARRAY(arena, uint32_t, count),
        .where = memset(arena_reserve(arena, count), IN_MEMORY, count),
        .home = memset(arena_reserve(arena, count), IN_MEMORY, count),
        .passed_to = ARENA_ARRAY(arena, NodeId, count),
        .expected = ARENA_ARRAY(arena, Registers *, count),
        .scores = ARENA_ARRAY(arena, uint32_t, count),
    };
    (void)ARRAY_RESERVE(arena, a.allocation.steps, (size_t)schedule.count + schedule.count / 2);
    memcpy(a.allowed, allowed, sizeof a.allowed);
    find_wishes(&a);
    for (a.time = 0; a.time < schedule.count; a.time++) {
        a.loop = graph->spans.items[graph_node(graph, schedule.nodes[a.time])->span].loop;
        allocate_node(&a, schedule.nodes[a.time]);
    }
    lifetimes_share_slots(graph, &a.lifetimes, schedule, &a.allocation);
    return a.allocation;
}
