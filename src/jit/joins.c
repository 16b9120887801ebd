/* Register allocation where paths meet.
 *
 * The first jump to a label decides what the registers hold there, and later jumps put it so. It keeps only
 * as many values as the code in between leaves room for, since the others would be evicted and loaded again
 * on every pass. For a loop, those are the values that it uses most. One register is always left empty, for
 * the moves themselves.
 */
#include "jit/allocator.h"

enum { SPARE_REGISTERS = 3 /* that phis leave for an instruction's operands */ };

static unsigned count_bits(uint32_t bits)
{
    return (unsigned)__builtin_popcount(bits);
}

static uint32_t empty_registers(const Allocator *a, const Registers *registers, Bank bank)
{
    uint32_t empty = 0;
    FOR_EACH_BIT (reg, a->allowed[bank])
        empty |= (uint32_t)!registers->holders[bank][reg] << reg;
    return empty;
}

/* ---- Deciding ---- */

typedef struct Decision {
    const Node *jump;
    Registers *expected;
    Bank bank;
    bool is_loop;
    NodeId kept[MAX_REGISTERS]; /* the values other than phis that get a register, the most deserving first */
    uint32_t merits[MAX_REGISTERS];
    unsigned kept_count, room;
} Decision;

static void propose(Decision *d, NodeId id, uint32_t merit)
{
    unsigned at = MIN(d->kept_count, d->room);
    for (; at > 0 && d->merits[at - 1] < merit; at--) {
        d->kept[at] = d->kept[at - 1];
        d->merits[at] = d->merits[at - 1];
    }
    d->kept[at] = id;
    d->merits[at] = merit;
    d->kept_count = MIN(d->kept_count + 1, d->room);
}

/* Scores the values that a loop takes from outside, from now until `last`, by the loads that a register would
 * save. A second walk proposes them, and clears the scores. */
static void survey_loop(Allocator *a, Decision *d, uint32_t loop, uint32_t last, bool proposes)
{
    const SpanLoad *load = &a->lifetimes.spans[loop];
    for (uint32_t time = a->time + 1; time <= last; time++) {
        const Node *node = graph_node(a->graph, a->schedule.nodes[time]);
        uint32_t weight = a->graph->spans.items[node->span].loop != loop ? 8 : node->span == loop ? 2 : 1;
        for (uint32_t i = 0; i < node->operand_count; i++) {
            NodeId id = node->operands[i];
            unsigned bit = node->kind == NODE_JUMP ? 0 : 1U << i;
            if (graph_node(a->graph, id)->bank != d->bank || a->lifetimes.nodes[id].start > load->start ||
                node->is_part || a->lifetimes.nodes[id].end == a->schedule.count)
                continue;
            if (proposes && a->scores[id])
                propose(d, id, a->schedule.count + a->scores[id]);
            a->scores[id] =
                proposes ? 0 : a->scores[id] + (node->may_be_in_memory & bit ? weight : 3 * weight);
        }
    }
}

static void choose_kept(Allocator *a, Decision *d, unsigned phi_count)
{
    uint32_t span = graph_node(a->graph, d->jump->target)->target;
    const SpanLoad *load = &a->lifetimes.spans[span];
    unsigned registers = count_bits(a->allowed[d->bank]) - 1;
    bool is_inside = d->is_loop || a->time < load->end;
    unsigned needed = MAX(is_inside ? load->most[d->bank] - load->passing[d->bank] : 0, phi_count);
    d->room = needed < registers ? registers - needed : 0;
    if (!d->room)
        return;

    if (d->is_loop)
        survey_loop(a, d, span, load->end, false);
    uint32_t arrival = a->lifetimes.nodes[d->jump->target].start;
    FOR_EACH_BIT (reg, a->occupied[d->bank] & a->allowed[d->bank]) {
        NodeId id = a->registers.holders[d->bank][reg];
        if (a->lifetimes.nodes[id].end > arrival && !a->scores[id])
            propose(d, id, a->schedule.count - allocator_next_use(a, id));
    }
    if (d->is_loop)
        survey_loop(a, d, span, load->end, true);
}

/* Gives a node the register `wanted` if that is empty. */
static bool settle_in(const Allocator *a, Decision *d, NodeId id, unsigned wanted)
{
    if (wanted == IN_MEMORY || !(a->allowed[d->bank] >> wanted & 1) || d->expected->holders[d->bank][wanted])
        return false;
    d->expected->holders[d->bank][wanted] = id;
    return true;
}

static unsigned settle_anywhere(const Allocator *a, Decision *d, NodeId id)
{
    unsigned reg = (unsigned)__builtin_ctz(empty_registers(a, d->expected, d->bank));
    d->expected->holders[d->bank][reg] = id;
    return reg;
}

/* A phi stays in memory when there are too many, and then preferably one whose value is there already. */
static unsigned choose_phis(Allocator *a, const Decision *d, NodeId chosen[MAX_REGISTERS])
{
    unsigned count = 0, most = count_bits(a->allowed[d->bank]) - SPARE_REGISTERS;
    if (graph_node(a->graph, d->jump->target)->stretch)
        most = 0;
    for (int is_resident = true; is_resident >= 0; is_resident--) {
        for (uint32_t i = 0; i < d->jump->operand_count; i++) {
            NodeId phi = d->jump->target + 1 + i;
            if (graph_node(a->graph, phi)->bank != d->bank ||
                (a->where[d->jump->operands[i]] != IN_MEMORY) != is_resident)
                continue;
            if (count < most) {
                chosen[count++] = phi;
                continue;
            }
            Lifetime *life = &a->lifetimes.nodes[phi];
            life->start = a->time;
            if (d->is_loop)
                life->end = MAX(life->end, a->lifetimes.spans[graph_node(a->graph, phi)->span].end);
            allocator_spill(a, phi);
        }
    }
    return count;
}

static void decide(Allocator *a, Decision *d)
{
    NodeId phis[MAX_REGISTERS];
    unsigned phi_count = choose_phis(a, d, phis);
    if (!graph_node(a->graph, d->jump->target)->stretch)
        choose_kept(a, d, phi_count);

    for (unsigned i = 0; i < d->kept_count; i++)
        settle_in(a, d, d->kept[i], a->where[d->kept[i]]);
    for (unsigned i = 0; i < phi_count; i++) {
        unsigned source = a->where[d->jump->operands[phis[i] - d->jump->target - 1]];
        if (settle_in(a, d, phis[i], source))
            a->home[phis[i]] = (uint8_t)source;
    }
    for (unsigned i = 0; i < phi_count; i++) {
        unsigned wished = a->home[a->passed_to[phis[i]]];
        if (a->home[phis[i]] == IN_MEMORY)
            a->home[phis[i]] =
                (uint8_t)(settle_in(a, d, phis[i], wished) ? wished : settle_anywhere(a, d, phis[i]));
    }
    for (unsigned i = 0; i < d->kept_count; i++) {
        if (a->where[d->kept[i]] == IN_MEMORY)
            settle_anywhere(a, d, d->kept[i]);
    }
}

/* ---- Moving ---- */

static void load(Allocator *a, NodeId id, unsigned reg)
{
    allocator_spill(a, id);
    allocator_step(a, (Step){id, STEP_LOAD, (uint8_t)reg});
}

/* Sets the phis that are in memory from the values that are in registers, or else from the others. */
static void store_phis(Allocator *a, const Node *jump, Bank bank, bool from_registers, unsigned spare)
{
    for (uint32_t i = 0; i < jump->operand_count; i++) {
        NodeId phi = jump->target + 1 + i, value = jump->operands[i];
        if (graph_node(a->graph, phi)->bank != bank || a->home[phi] != IN_MEMORY || value == phi ||
            (a->where[value] != IN_MEMORY) != from_registers)
            continue;
        if (!from_registers)
            load(a, value, spare);
        allocator_step(
            a, (Step){phi, STEP_STORE, IN_MEMORY, {from_registers ? a->where[value] : (uint8_t)spare}});
    }
}

/* Makes the moves as if all at once. `pending` has a bit for each register that is to get its value. */
static void move_registers(Allocator *a, const NodeId *values, uint32_t pending, unsigned spare)
{
    uint8_t sources[MAX_REGISTERS] = {0};
    FOR_EACH_BIT (reg, pending)
        sources[reg] = a->where[values[reg]];
    while (pending) {
        uint32_t ready = pending;
        FOR_EACH_BIT (reg, pending)
            ready &= ~(1U << sources[reg]);
        FOR_EACH_BIT (reg, ready)
            allocator_step(a, (Step){values[reg], STEP_MOVE, (uint8_t)reg, {sources[reg]}});
        pending &= ~ready;
        if (!ready) {
            unsigned in_cycle = (unsigned)__builtin_ctz(pending);
            allocator_step(a, (Step){values[in_cycle], STEP_MOVE, (uint8_t)spare, {sources[in_cycle]}});
            sources[in_cycle] = (uint8_t)spare;
        }
    }
}

static void conform(Allocator *a, const Node *jump, const Registers *expected, Bank bank)
{
    NodeId values[MAX_REGISTERS] = {0};
    uint32_t moved = 0, loaded = 0, empty = empty_registers(a, expected, bank);
    FOR_EACH_BIT (reg, a->allowed[bank] & ~empty) {
        NodeId id = expected->holders[bank][reg];
        values[reg] =
            id - jump->target - 1 < jump->operand_count ? jump->operands[id - jump->target - 1] : id;
        if (a->where[values[reg]] == IN_MEMORY)
            loaded |= 1U << reg;
        else if (a->where[values[reg]] != reg)
            moved |= 1U << reg;
    }
    unsigned spare = (unsigned)__builtin_ctz(empty);
    a->allocation.used[bank] |= moved | loaded | 1U << spare;

    store_phis(a, jump, bank, true, spare);
    move_registers(a, values, moved, spare);
    store_phis(a, jump, bank, false, spare);
    FOR_EACH_BIT (reg, loaded)
        load(a, values[reg], (unsigned)reg);
}

void allocator_jump(Allocator *a, const Node *jump)
{
    const Node *label = graph_node(a->graph, jump->target);
    bool is_first = !a->expected[jump->target];
    if (is_first)
        a->expected[jump->target] = ARENA_NEW(a->graph->arena, Registers);
    for (Bank bank = 0; bank < BANK_COUNT && a->allowed[bank]; bank++) {
        if (is_first)
            decide(a, &(Decision){jump, a->expected[jump->target], bank, label->target == label->span});
        conform(a, jump, a->expected[jump->target], bank);
    }
}

/* ---- Stretches ---- */

/* The most values that the code from now until `last` makes and holds at once. */
static unsigned measure_pressure(const Allocator *a, Bank bank, uint32_t last)
{
    unsigned alive = 0, most = 0;
    for (uint32_t time = last; time > a->time; time--) {
        const Node *node = graph_node(a->graph, a->schedule.nodes[time]);
        alive -= a->scores[a->schedule.nodes[time]];
        a->scores[a->schedule.nodes[time]] = 0;
        for (uint32_t i = 0; i < node->operand_count; i++) {
            NodeId id = node->operands[i];
            if (graph_node(a->graph, id)->bank == bank && a->lifetimes.nodes[id].start > a->time &&
                !a->scores[id])
                alive += a->scores[id] = 1;
        }
        most = MAX(most, alive);
    }
    return most;
}

void allocator_set_aside(Allocator *a, uint32_t stretch)
{
    enum { FEWEST_LEFT = 2 * SPARE_REGISTERS };
    uint32_t last = a->lifetimes.nodes[a->graph->stretches.items[stretch + 1]].start - 1;
    if (graph_node(a->graph, a->graph->stretches.items[stretch])->kind == NODE_FORK)
        a->items = graph_node(a->graph, a->schedule.nodes[a->time + 1])->span;
    for (Bank bank = 0; bank < BANK_COUNT && a->allowed[bank]; bank++) {
        unsigned needed = measure_pressure(a, bank, last) + SPARE_REGISTERS,
                 registers = count_bits(a->allowed[bank]);
        Decision d = {.bank = bank, .room = registers - CLAMP(needed, FEWEST_LEFT, registers)};
        survey_loop(a, &d, a->items, last, false);
        survey_loop(a, &d, a->items, last, true);
        for (unsigned i = 0; i < d.kept_count; i++) {
            unsigned reg = 31 - (unsigned)__builtin_clz(a->allowed[bank]);
            load(a, d.kept[i], reg);
            allocator_hold(a, bank, reg, d.kept[i]);
            a->allowed[bank] &= ~(1U << reg);
        }
    }
}
