/* The loops that run each stretch for the items that wait at it, lowest first. */
#include "jit/x86_64/emitter.h"

static Located waiting_at(const Emitter *e, uint32_t stretch)
{
    return (Located){{X86_SCRATCH_REGISTER, X86_NO_INDEX, true, waiting_offset(e, stretch)}};
}

static void emit_clear_waiting(Emitter *e, uint32_t stretch)
{
    x86_emit(e, (X86Instruction){X86_MOV_IMMEDIATE}, 1, (Located[]){waiting_at(e, stretch)});
}

void x86_emit_hand_over(Emitter *e, uint32_t stretch, bool falls_through)
{
    if (!e->all_go_on) {
        x86_emit_two(e, X86_BLSI, in_register(X86_ITEM_REGISTER), in_register(X86_ITEMS_REGISTER));
        x86_emit_two(e, X86_OR_STORE, waiting_at(e, stretch), in_register(X86_ITEM_REGISTER));
    }
    if (stretch <= e->stretch)
        e->repeated = stretch;
    if (!falls_through)
        x86_emit_jump(e, X86_ALWAYS, place_in(e, e->stretch, STRETCH_NEXT_ITEM));
}

static void emit_stretch_end(Emitter *e)
{
    e->offsets[place_in(e, e->stretch, STRETCH_NEXT_ITEM)] = here(e);
    x86_emit_two(e, X86_BLSR, in_register(X86_ITEMS_REGISTER), in_register(X86_ITEMS_REGISTER));
    x86_emit_jump(e, X86_NOT_EQUAL, place_in(e, e->stretch, STRETCH_BODY));
    if (e->repeated) {
        x86_emit(e, (X86Instruction){X86_CMP_IMMEDIATE}, 1, (Located[]){waiting_at(e, e->repeated)});
        x86_emit_jump(e, X86_NOT_EQUAL, place_in(e, e->repeated, STRETCH_ENTRY));
    }
    e->repeated = 0;
}

/* The stretch that all the items go to from the one that begins at a step, or 0. */
static uint32_t only_successor(const Emitter *e, const Step *turn)
{
    uint32_t only = 0;
    for (const Step *step = turn + 1;; step++) {
        const Node *node = graph_node(e->graph, step->node);
        uint32_t successor = 0;
        if (step->kind == STEP_TURN && node->kind == NODE_CUT)
            successor = node->stretch;
        else if (step->kind == STEP_NODE && (node->kind == NODE_JUMP || node->kind == NODE_BRANCH))
            successor = graph_node(e->graph, node->target)->stretch;
        if (only && successor && successor != only)
            return 0;
        only = successor ? successor : only;
        if (step->kind == STEP_TURN)
            return only;
    }
}

void x86_emit_turn(Emitter *e, const Step *step)
{
    const Node *node = graph_node(e->graph, step->node);
    Located items = in_register(X86_ITEMS_REGISTER);
    if (node->kind == NODE_FORK) {
        x86_emit_two(e, X86_MOV, items, x86_locate(e, node->operands[0], step->operands[0]));
        for (uint32_t later = node->stretch + 1;
             graph_node(e->graph, e->graph->stretches.items[later])->kind != NODE_JOIN; later++)
            emit_clear_waiting(e, later);
    } else {
        if (node->kind == NODE_CUT)
            x86_emit_hand_over(e, node->stretch, true);
        emit_stretch_end(e);
    }
    e->stretch = node->stretch;
    e->offsets[place_in(e, e->stretch, STRETCH_ENTRY)] = here(e);
    e->all_go_on = false;
    if (node->kind == NODE_JOIN)
        return;
    if (node->kind != NODE_FORK) {
        x86_emit_two(e, X86_MOV, items, waiting_at(e, e->stretch));
        x86_emit_two(e, X86_TEST, items, items);
        x86_emit_jump(e, X86_EQUAL, place_in(e, e->stretch + 1, STRETCH_ENTRY));
        emit_clear_waiting(e, e->stretch);
    }
    uint32_t successor = only_successor(e, step);
    e->all_go_on = successor != 0;
    if (successor)
        x86_emit_two(e, X86_OR_STORE, waiting_at(e, successor), items);
}

void x86_emit_stretch_body(Emitter *e)
{
    Located item = in_register(X86_ITEM_REGISTER);

    e->offsets[place_in(e, e->stretch, STRETCH_BODY)] = here(e);
    x86_emit_two(e, X86_TZCNT, item, in_register(X86_ITEMS_REGISTER));
    x86_emit(e, (X86Instruction){X86_SHL_IMMEDIATE, .immediate = __builtin_ctz(vector_bytes(e))}, 1, &item);
}
