/* Writes out the allocator's steps, followed by the constants that they read.
 *
 * A short side that only leaves its loop or block goes after the return, so that staying takes no jump.
 */
#include "jit/machine_code.h"
#include "jit/target.h"

enum { USUAL_STEP = 10 /* bytes, with some to spare */ };

/* The node of a step, or NULL if the step is a move. */
static const Node *node_at(const Emitter *e, uint32_t index)
{
    const Step *step = &e->allocation.steps.items[index];
    return index < e->allocation.steps.count && step->kind == STEP_NODE ? graph_node(e->graph, step->node)
                                                                        : NULL;
}

static bool is_kind(const Node *node, NodeKind kind)
{
    return node && node->kind == kind;
}

void emit_make_room(Emitter *e, size_t bytes)
{
    size_t size = here(e), capacity = (size_t)(e->limit - e->start);
    if (size + bytes <= capacity)
        return;
    capacity = MAX(2 * capacity, size + bytes);
    uint8_t *larger = arena_reserve(e->graph->arena, capacity);
    e->start = size ? memcpy(larger, e->start, size) : larger;
    e->end = larger + size;
    e->limit = larger + capacity;
}

/* Every live value is in its slot, so going on is only a matter of entering here. */
static void emit_barrier(Emitter *e)
{
    target_return(e, true);
    target_entry(e);
}

/* Whether the steps after a jump reach its label without making any code. They may be an empty `else`. */
static bool falls_through(const Emitter *e, uint32_t jump)
{
    NodeId label = node_at(e, jump)->target;
    for (uint32_t index = jump + 1;; index++) {
        const Node *node = node_at(e, index);
        if (!is_kind(node, NODE_LABEL) && !(is_kind(node, NODE_JUMP) && node->target == label))
            return false;
        if (e->allocation.steps.items[index].node == label)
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
    uint32_t last = find_detour(e, index);
    uint32_t stretch = graph_node(e->graph, branch->target)->stretch;
    if (stretch) {
        target_branch(e, step, true, step->node);
        emit_hand_over(e, stretch, false);
        emit_label(e, step->node);
        return index;
    }
    if (!last) {
        target_branch(e, step, false, branch->target);
        return index;
    }
    NodeId label = node_at(e, last)->target;
    bool is_direct = last == index + 1 && !graph_node(e->graph, label)->stretch;
    target_branch(e, step, true, is_direct ? label : step->node);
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
        emit_stretch_body(e);
    else if (node->kind == NODE_JUMP && graph_node(e->graph, node->target)->stretch)
        emit_hand_over(e, graph_node(e->graph, node->target)->stretch,
                       is_in_line && step[1].kind == STEP_TURN);
    else if (node->kind == NODE_LABEL)
        emit_label(e, step->node);
    else if (node->kind == NODE_JUMP && !(is_in_line && falls_through(e, index)))
        target_jump(e, node->target);
    else if (node->kind == NODE_BARRIER)
        emit_barrier(e);
    else if (node->kind <= NODE_EFFECT)
        target_instruction(e, node, step);
    if (e->allocation.slots[step->node] && step->result != IN_MEMORY)
        target_store(e, step->node, step->result);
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
        emit_make_room(e, LONGEST_STEP);
        if (step->kind == STEP_NODE)
            index = emit_node(e, index, is_in_line);
        else if (step->kind == STEP_TURN)
            emit_turn(e, step);
        else if (step->kind == STEP_STORE)
            target_store(e, step->node, step->operands[0]);
        else
            target_move(e, step->node, step->result, step->kind == STEP_MOVE ? step->operands[0] : IN_MEMORY);
        const Node *node = graph_node(e->graph, step->node);
        list(e, names[step->kind], node->kind == NODE_CONSTANT ? 0 : node->source);
    }
}

static void emit_function(Emitter *e)
{
    emit_make_room(e, (size_t)e->allocation.steps.count * USUAL_STEP + LONGEST_STEP);
    target_entry(e);
    list(e, "entry", 0);
    emit_steps(e, 0, e->allocation.steps.count, true);
    emit_make_room(e, LONGEST_STEP);
    target_return(e, false);
    list(e, "return", 0);
    ARRAY_EACH (detour, e->detours) {
        emit_label(e, detour->branch);
        e->stretch = detour->stretch;
        e->all_go_on = detour->all_go_on;
        emit_steps(e, detour->first, detour->last + 1, false);
    }
}

void emit_constants(Emitter *e, uint32_t bytes, uint8_t padding)
{
    emit_make_room(e, ((size_t)e->graph->constants.count + 1) * bytes);
    while (here(e) % bytes)
        *e->end++ = padding;
    ARRAY_EACH (fixup, e->fixups) {
        const Constant *constant = constant_of(e, fixup->target);
        if (constant && !e->offsets[fixup->target]) {
            emit_label(e, fixup->target);
            memcpy(e->end, constant, bytes);
            e->end += bytes;
        }
    }
}

static void write_listing(const Emitter *e, Text *listing)
{
    text_printf(listing, "# To disassemble: sed 's/#.*//' | xxd -r -p > code; objdump -D -b binary %s code\n",
                target_objdump_options);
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

MachineCode machine_code_compile(Arena *arena, const IrFunction *function, Text *listing)
{
    Graph graph = target_select(arena, function);
    Schedule schedule = graph_cut_stretches(&graph, graph_schedule(&graph));
    uint32_t allowed[BANK_COUNT] = {0};
    target_registers(&graph, function, allowed);
    Allocation allocation = allocate_registers(&graph, schedule, allowed);

    for (int is_far = false; is_far <= true; is_far++) {
        Emitter e = {&graph, function, allocation, is_far, listing != NULL};
        e.offsets = ARENA_ARRAY(arena, uint32_t, place_in(&e, graph.stretches.count, 0));
        emit_function(&e);
        if (!target_finish(&e))
            continue;
        if (listing)
            write_listing(&e, listing);
        return (MachineCode){e.start, here(&e), target_scratch_size(&e)};
    }
    return (MachineCode){0};
}
