/* Writes out the allocator's steps, followed by the constants that they read.
 *
 * A short side that only leaves its loop or block goes after the return, so that staying takes no jump.
 */
#include "jit/machine_code.h"
#include "jit/x86_64/emitter.h"

enum {
    GENERAL_REGISTERS = 16,
    CALLEE_SAVED = 1 << X86_RBX | 1 << X86_RBP | 0xf000,
    LONGEST_STEP = 4 * X86_LONGEST,
    LONGEST_FRAME = 64
};

static void emit_entry(Emitter *e)
{
    FOR_EACH_BIT (reg, e->allocation.used[BANK_GENERAL] & CALLEE_SAVED)
        e->end = x86_encode_push(e->end, (unsigned)reg);
}

/* Returns the four bytes that hold the result, which is 0. */
static uint8_t *emit_return(Emitter *e)
{
    x86_emit(e, (X86Instruction){X86_MOV_IMMEDIATE}, 1, (Located[]){in_register(X86_RAX)});
    uint8_t *result = e->end - 4;
    for (unsigned reg = GENERAL_REGISTERS; reg-- > 0;) {
        if ((e->allocation.used[BANK_GENERAL] & CALLEE_SAVED) >> reg & 1)
            e->end = x86_encode_pop(e->end, reg);
    }
    e->end = x86_encode_return(e->end);
    return result;
}

/* Every live value is in its slot, so going on is only a matter of entering here. */
static void emit_barrier(Emitter *e)
{
    uint8_t *result = emit_return(e);
    memcpy(result, &(uint32_t){here(e)}, 4);
    emit_entry(e);
}

/* Whether the steps after a jump reach its label without making any code. They may be an empty `else`. */
static bool falls_through(const Emitter *e, uint32_t jump)
{
    NodeId target = node_at(e, jump)->target;
    for (uint32_t index = jump + 1;; index++) {
        const Node *node = node_at(e, index);
        if (!is_kind(node, NODE_LABEL) && !(is_kind(node, NODE_JUMP) && node->target == target))
            return false;
        if (e->allocation.steps.items[index].node == target)
            return true;
    }
}

/* The jump that ends a branch's first side, if that side is straight and leaves an outer construct; or 0. */
static uint32_t find_detour(const Emitter *e, uint32_t branch)
{
    uint32_t index = branch + 1;
    for (const Node *node; !is_kind(node = node_at(e, index), NODE_JUMP); index++) {
        if (node && node->kind > NODE_EFFECT)
            return 0;
    }
    const Node *label = graph_node(e->graph, node_at(e, index)->target);
    NodeId opener = e->graph->spans.items[label->target].opener;
    return opener < e->allocation.steps.items[branch].node ? index : 0;
}

/* Returns the last step that it has dealt with. */
static uint32_t emit_branch(Emitter *e, uint32_t index)
{
    const Step *step = &e->allocation.steps.items[index];
    const Node *branch = node_at(e, index);
    x86_emit_instruction(e, branch, step);
    uint32_t last = find_detour(e, index);
    uint32_t stretch = graph_node(e->graph, branch->target)->stretch;
    if (stretch) {
        x86_emit_jump(e, branch->condition ^ 1, step->node);
        x86_emit_hand_over(e, stretch, false);
        e->offsets[step->node] = here(e);
        return index;
    }
    if (!last) {
        x86_emit_jump(e, branch->condition, branch->target);
        return index;
    }
    NodeId target = node_at(e, last)->target;
    bool is_direct = last == index + 1 && !graph_node(e->graph, target)->stretch;
    x86_emit_jump(e, branch->condition ^ 1, is_direct ? target : step->node);
    if (!is_direct)
        ARRAY_PUSH(e->graph->arena, e->detours,
                   (Detour){step->node, index + 1, last, e->stretch, e->all_go_on});
    return last;
}

static void list(Emitter *e, const char *what, IrValue source)
{
    if (e->is_listed)
        ARRAY_PUSH(e->graph->arena, e->lines, (Line){here(e), what, source});
}

static uint32_t emit_node(Emitter *e, uint32_t index, bool is_in_line)
{
    const Step *step = &e->allocation.steps.items[index];
    const Node *node = node_at(e, index);
    if (node->kind == NODE_BRANCH)
        return emit_branch(e, index);
    if (node->stretch && node->kind != NODE_JOIN)
        x86_emit_stretch_body(e);
    else if (node->kind == NODE_JUMP && graph_node(e->graph, node->target)->stretch)
        x86_emit_hand_over(e, graph_node(e->graph, node->target)->stretch,
                           is_in_line && step[1].kind == STEP_TURN);
    else if (node->kind == NODE_LABEL)
        e->offsets[step->node] = here(e);
    else if (node->kind == NODE_JUMP && !(is_in_line && falls_through(e, index)))
        x86_emit_jump(e, X86_ALWAYS, node->target);
    else if (node->kind == NODE_BARRIER)
        emit_barrier(e);
    else if (node->kind <= NODE_EFFECT)
        x86_emit_instruction(e, node, step);
    if (e->allocation.slots[step->node] && step->result != IN_MEMORY)
        x86_emit_store(e, step->node, step->result);
    return index;
}

static void emit_steps(Emitter *e, uint32_t first, uint32_t limit, bool is_in_line)
{
    static const char *const names[] = {[STEP_NODE] = "",
                                        [STEP_MOVE] = "move ",
                                        [STEP_LOAD] = "reload ",
                                        [STEP_STORE] = "set ",
                                        [STEP_TURN] = "next stretch "};
    for (uint32_t index = first; index < limit; index++) {
        const Step *step = &e->allocation.steps.items[index];
        if (step->kind == STEP_NODE)
            index = emit_node(e, index, is_in_line);
        else if (step->kind == STEP_TURN)
            x86_emit_turn(e, step);
        else if (step->kind == STEP_STORE)
            x86_emit_store(e, step->node, step->operands[0]);
        else
            x86_emit_move(e, step->node, step->result,
                          step->kind == STEP_MOVE ? step->operands[0] : IN_MEMORY);
        const Node *node = graph_node(e->graph, step->node);
        list(e, names[step->kind], node->kind == NODE_CONSTANT ? 0 : node->source);
    }
}

static void emit_function(Emitter *e)
{
    emit_entry(e);
    list(e, "entry", 0);
    emit_steps(e, 0, e->allocation.steps.count, true);
    emit_return(e);
    list(e, "return", 0);
    ARRAY_EACH (detour, e->detours) {
        e->offsets[detour->branch] = here(e);
        e->stretch = detour->stretch;
        e->all_go_on = detour->all_go_on;
        emit_steps(e, detour->first, detour->last + 1, false);
    }
}

static void emit_constants_and_fix_up(Emitter *e)
{
    enum { BREAKPOINT = 0xcc };
    while (here(e) % (uint32_t)vector_bytes(e))
        *e->end++ = BREAKPOINT;
    ARRAY_EACH (fixup, e->fixups) {
        const Node *target =
            fixup->target < e->graph->nodes.count ? graph_node(e->graph, fixup->target) : NULL;
        if (is_kind(target, NODE_CONSTANT) && !e->offsets[fixup->target]) {
            e->offsets[fixup->target] = here(e);
            memcpy(e->end, e->graph->constants.items[target->immediate], (size_t)vector_bytes(e));
            e->end += vector_bytes(e);
        }
        uint32_t distance = e->offsets[fixup->target] + (uint32_t)fixup->addend - fixup->origin;
        memcpy(e->start + fixup->at, &distance, sizeof distance);
    }
}

static void write_listing(const Emitter *e, Text *listing)
{
    uint32_t start = 0;
    for (uint32_t i = 0; i < e->lines.count; start = e->lines.items[i++].end) {
        const Line *line = &e->lines.items[i];
        if (line->end == start)
            continue;
        for (uint32_t at = start; at < line->end; at++)
            text_printf(listing, "%02x", e->start[at]);
        text_printf(listing, "%*s # %x: %s", MAX(40 - 2 * (int)(line->end - start), 0), "", start,
                    line->what);
        if (line->source)
            ir_print_instruction(listing, e->function, line->source);
        text_printf(listing, "\n");
    }
}

MachineCode x86_compile(Arena *arena, const IrFunction *function, Text *listing)
{
    uint32_t allowed[BANK_COUNT] = {
        [BANK_GENERAL] = 0xffff & ~(1U << X86_RSP | 1U << X86_SCRATCH_REGISTER), [BANK_VECTOR] = 0xffff};
    Selector selector;
    x86_select(&selector, arena, function);
    Graph *graph = &selector.graph;
    if (selector.is_wide) {
        allowed[BANK_VECTOR] = UINT32_MAX;
        allowed[BANK_MASK] = 0xfe; /* as a mask, k0 means all lanes */
    }
    Schedule schedule = graph_cut_stretches(graph, graph_schedule(graph));
    if (graph->stretches.count > 1)
        allowed[BANK_GENERAL] &= ~(1U << X86_ITEMS_REGISTER | 1U << X86_ITEM_REGISTER);
    Emitter e = {graph, function, allocate_registers(graph, schedule, allowed), .is_listed = listing != NULL};

    size_t most = LONGEST_FRAME + ((size_t)e.allocation.steps.count + graph->stretches.count) * LONGEST_STEP +
                  (graph->constants.count + 1) * sizeof(Constant);
    e.end = e.start = arena_reserve(arena, most);
    e.offsets = ARENA_ARRAY(arena, uint32_t, place_in(&e, graph->stretches.count, 0));
    emit_function(&e);
    emit_constants_and_fix_up(&e);
    write_listing(&e, listing);
    return (MachineCode){e.start, here(&e), (size_t)item_slot_offset(&e, e.allocation.item_slot_count + 1)};
}
