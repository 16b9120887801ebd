/* The loops that run each stretch for the items that wait at it, lowest first. */
#include "jit/target.h"

void emit_hand_over(Emitter *e, uint32_t stretch, bool falls_through)
{
    if (!e->all_go_on)
        target_add_waiting(e, stretch, false);
    if (stretch <= e->stretch)
        e->repeated = stretch;
    if (!falls_through)
        target_jump(e, place_in(e, e->stretch, STRETCH_NEXT_ITEM));
}

static void emit_stretch_end(Emitter *e)
{
    emit_label(e, place_in(e, e->stretch, STRETCH_NEXT_ITEM));
    target_end_item(e, place_in(e, e->stretch, STRETCH_BODY));
    if (e->repeated)
        target_jump_if_waiting(e, e->repeated, place_in(e, e->repeated, STRETCH_ENTRY));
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

void emit_turn(Emitter *e, const Step *step)
{
    const Node *node = graph_node(e->graph, step->node);
    if (node->kind == NODE_FORK) {
        target_set_items(e, node->operands[0], step->operands[0]);
        for (uint32_t later = node->stretch + 1;
             graph_node(e->graph, e->graph->stretches.items[later])->kind != NODE_JOIN; later++) {
            target_clear_waiting(e, later);
            emit_make_room(e, LONGEST_STEP);
        }
    } else {
        if (node->kind == NODE_CUT)
            emit_hand_over(e, node->stretch, true);
        emit_stretch_end(e);
    }
    e->stretch = node->stretch;
    emit_label(e, place_in(e, e->stretch, STRETCH_ENTRY));
    e->all_go_on = false;
    if (node->kind == NODE_JOIN)
        return;
    if (node->kind != NODE_FORK) {
        target_load_items(e, e->stretch, place_in(e, e->stretch + 1, STRETCH_ENTRY));
        target_clear_waiting(e, e->stretch);
    }
    uint32_t successor = only_successor(e, step);
    e->all_go_on = successor != 0;
    if (successor)
        target_add_waiting(e, successor, true);
}

void emit_stretch_body(Emitter *e)
{
    emit_label(e, place_in(e, e->stretch, STRETCH_BODY));
    target_begin_item(e);
}
