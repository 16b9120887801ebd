/* Lowers loops, and unrolls the small ones whose turns can be counted, so that their indices fold. */
#include "glsl/lower/lowering.h"

enum {
    MAX_UNROLLED_TURNS = 16,
    /* The cost of all the copies of a body. Keeping an array in registers is worth more code. */
    MAX_UNROLLED_COST = 200,
    MAX_UNROLLED_INDEXING_COST = 1000,
    MAX_CONTROL_DEPTH = 8,
};

/* The counter's value in each turn, and after the last. */
typedef struct Turns {
    unsigned count;
    IrValue counters[MAX_UNROLLED_TURNS + 1];
} Turns;

/* True if an expression depends on nothing that changes, but for the counter. */
static bool is_steady(const Lowering *l, const Expression *expression, const Variable *counter,
                      unsigned depth)
{
    if (expression->constant)
        return true;
    if (expression->has_effect || depth > MAX_CONTROL_DEPTH)
        return false;
    if (expression->kind == EXPRESSION_VARIABLE)
        return expression->variable == counter || (expression->variable->storage < STORAGE_BUFFER &&
                                                   !lower_binding(l, expression->variable)->variable->writes);
    for (uint32_t i = 0; i < expression->count; i++)
        if (!is_steady(l, expression->operands[i], counter, depth + 1))
            return false;
    return true;
}

/* Runs the condition and the step alone. False if they do not fold, or go on for more than `most` turns. */
static bool count_turns(Lowering *l, const Statement *loop, const Place *counter, unsigned most, Turns *turns)
{
    for (;; turns->count++) {
        uint32_t bits;
        turns->counters[turns->count] = *place_load(l, counter);
        if (!ir_is_constant(l->b, turns->counters[turns->count], &bits) ||
            !ir_is_constant(l->b, *lower_value(l, loop->expression), &bits))
            return false;
        if (!bits || turns->count == most)
            return !bits;
        lower_value(l, loop->step);
    }
}

/* NULL unless the loop should be unrolled. */
static const Turns *plan_unrolling(Lowering *l, const Statement *loop)
{
    if (!loop->variable || !loop->expression || loop->prelude ||
        !is_steady(l, loop->expression, loop->variable, 0) ||
        !is_steady(l, loop->step->operands[1], loop->variable, 0))
        return NULL;
    uint32_t budget = loop->indexes_private ? MAX_UNROLLED_INDEXING_COST : MAX_UNROLLED_COST;
    unsigned most = CLAMP(budget / l->copies / (loop->cost + 1), 1, MAX_UNROLLED_TURNS);

    const Place *counter = lower_binding(l, loop->variable)->place;
    Turns *turns = ARENA_NEW(l->arena, Turns);
    bool is_counted = count_turns(l, loop, counter, most, turns);
    place_store(l, counter, turns->counters);
    return is_counted ? turns : NULL;
}

static void lower_body(Lowering *l, const Statement *loop)
{
    if (loop->continues)
        l->frame->continue_label = ir_block(l->b);
    Exits exits = exits_begin(&l->stores, l->frame->continue_label);
    lower_statements(l, loop->body);
    if (loop->continues) {
        ir_end_block(l->b);
        exits_end(l->b, &l->stores, exits);
    }
}

static void lower_unrolled(Lowering *l, const Statement *loop, const Turns *turns)
{
    Binding *binding = lower_binding(l, loop->variable);
    const Place *counter = binding->place;
    uint32_t copies = l->copies;
    l->copies *= MAX(turns->count, 1);
    if (loop->breaks)
        l->frame->break_label = ir_block(l->b);
    Exits exits = exits_begin(&l->stores, l->frame->break_label);
    for (unsigned turn = 0; turn < turns->count; turn++) {
        /* As a plain value, the counter stays a constant inside the body's own loops. */
        binding->place = place_of_values(l, counter->type, &turns->counters[turn], NULL);
        lower_body(l, loop);
        place_store(l, counter, &turns->counters[turn + 1]);
    }
    binding->place = counter;
    if (loop->breaks) {
        ir_end_block(l->b);
        exits_end(l->b, &l->stores, exits);
    }
    l->copies = copies;
}

static void lower_test(Lowering *l, const Statement *loop, IrLabel end)
{
    lower_statements(l, loop->prelude);
    if (loop->expression && ir_is_reachable(l->b))
        ir_leave_if(l->b, ir_logical_not(l->b, *lower_value(l, loop->expression)), end);
}

static void lower_rolled(Lowering *l, const Statement *loop)
{
    IrBuilder *b = l->b;
    IrValue discarded = l->discarded.index ? ir_get(b, l->discarded) : 0;
    IrLabel end = l->frame->break_label = ir_loop(b);
    Exits exits = exits_begin(&l->stores, end);
    bool is_outermost = !l->outermost_loop.index;
    if (is_outermost)
        l->outermost_loop = end;
    if (is_outermost && discarded)
        ir_leave_if(b, discarded, end);

    if (!loop->tests_last)
        lower_test(l, loop, end);
    lower_body(l, loop);
    if (loop->step && ir_is_reachable(b))
        lower_value(l, loop->step);
    if (loop->tests_last)
        lower_test(l, loop, end);

    ir_end_loop(b);
    exits_end(l->b, &l->stores, exits);
    if (is_outermost)
        l->outermost_loop = (IrLabel){0};
}

void lower_loop(Lowering *l, const Statement *loop)
{
    IrLabel outer_break = l->frame->break_label, outer_continue = l->frame->continue_label;
    const Turns *turns = plan_unrolling(l, loop);
    if (turns)
        lower_unrolled(l, loop, turns);
    else
        lower_rolled(l, loop);
    l->frame->break_label = outer_break;
    l->frame->continue_label = outer_continue;
}
