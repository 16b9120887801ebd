/* Lowers statements other than loops. */
#include "glsl/lower/lowering.h"

/* A longer chain of `else if` becomes a row of ifs that each leave a block, so that the IR stays shallow. */
enum { MAX_NESTED_CLAUSES = 8 };

/* The `if` that is all of an `else`, or NULL. */
static const Statement *next_clause(const Statement *clause)
{
    const Statement *next = clause->otherwise;
    return next && next->kind == STATEMENT_IF && !next->next ? next : NULL;
}

static bool is_long_chain(const Statement *clause)
{
    for (unsigned count = 0; clause && count < MAX_NESTED_CLAUSES; count++)
        clause = next_clause(clause);
    return clause;
}

static void lower_if(Lowering *l, const Statement *clause)
{
    IrBuilder *b = l->b;
    IrLabel end = is_long_chain(clause) ? ir_block(b) : (IrLabel){0};
    Exits exits = exits_begin(&l->stores, end);
    unsigned open = 0;
    const Statement *otherwise = NULL;
    for (; clause && ir_is_reachable(b); clause = next_clause(clause)) {
        IrValue condition = *lower_value(l, clause->expression);
        uint32_t constant;
        otherwise = clause->otherwise;
        if (ir_is_constant(b, condition, &constant)) {
            if (!constant)
                continue;
            otherwise = clause->body;
            break;
        }
        ir_if(b, condition);
        lower_statements(l, clause->body);
        if (end.index) {
            ir_leave(b, end);
            ir_end_if(b);
        } else {
            if (otherwise)
                ir_else(b);
            open++;
        }
    }
    lower_statements(l, otherwise);
    for (; open; open--)
        ir_end_if(b);
    if (end.index) {
        ir_end_block(b);
        exits_end(l->b, &l->stores, exits);
    }
}

static IrValue matches_label(Lowering *l, IrValue selector, const Statement *label)
{
    return ir_eq(l->b, selector, ir_int(l->b, label->expression->constant[0]));
}

static IrValue matches_no_label(Lowering *l, IrValue selector, const Statement *label)
{
    IrValue matches = ir_bool(l->b, false);
    for (; label; label = label->next)
        if (label->expression)
            matches = ir_logical_or(l->b, matches, matches_label(l, selector, label));
    return ir_logical_not(l->b, matches);
}

/* A lane runs each case from the one that it matches, until it leaves the block. */
static void lower_switch(Lowering *l, const Statement *statement)
{
    IrBuilder *b = l->b;
    IrValue selector = *lower_value(l, statement->expression), entered = ir_bool(b, false);
    IrLabel outer = l->frame->break_label;
    lower_statements(l, statement->prelude);
    l->frame->break_label = ir_block(b);
    Exits exits = exits_begin(&l->stores, l->frame->break_label);
    for (const Statement *label = statement->body; label; label = label->next) {
        entered = ir_logical_or(b, entered,
                                label->expression ? matches_label(l, selector, label)
                                                  : matches_no_label(l, selector, statement->body));
        if (!label->body)
            continue;
        ir_if(b, entered);
        lower_statements(l, label->body);
        if (!ir_is_reachable(b))
            entered = ir_bool(b, false);
        ir_end_if(b);
    }
    ir_end_block(b);
    exits_end(l->b, &l->stores, exits);
    l->frame->break_label = outer;
}

static void lower_declaration(Lowering *l, const Statement *statement)
{
    const Expression *value = statement->expression;
    const uint32_t *constant = value ? value->constant : NULL;
    const IrValue *values = value && !constant ? lower_value(l, value) : NULL;
    place_declare(l, lower_binding(l, statement->variable), constant, values);
}

static void lower_return(Lowering *l, const Statement *statement)
{
    Frame *frame = l->frame;
    if (statement->expression)
        frame->value = lower_value(l, statement->expression);
    if (!frame->end.index)
        return;
    if (statement->expression)
        place_store(l, frame->result, frame->value);
    ir_leave(l->b, frame->end);
}

/* The lane goes on, for its neighbours' derivatives. But it may have been discarded because a loop would not
 * end for it, so it leaves those that it is in, and lower_loop keeps it out of later ones. */
static void lower_discard(Lowering *l, const Statement *statement)
{
    (void)statement;
    ir_hole(l->b, &(IrHole){HOLE_DISCARD, .has_effect = true}, NULL);
    if (!l->discarded.index)
        l->discarded = ir_variable(l->b, IR_BOOL);
    ir_set(l->b, l->discarded, ir_bool(l->b, true));
    if (l->outermost_loop.index)
        ir_leave(l->b, l->outermost_loop);
}

static void lower_jump(Lowering *l, const Statement *statement)
{
    ir_leave(l->b, statement->kind == STATEMENT_BREAK ? l->frame->break_label : l->frame->continue_label);
}

static void lower_effects(Lowering *l, const Statement *statement)
{
    lower_value(l, statement->expression);
}

void lower_statements(Lowering *l, const Statement *statement)
{
    static void (*const lowerers[])(Lowering *, const Statement *) = {
        [STATEMENT_EXPRESSION] = lower_effects,
        [STATEMENT_DECLARE] = lower_declaration,
        [STATEMENT_IF] = lower_if,
        [STATEMENT_LOOP] = lower_loop,
        [STATEMENT_SWITCH] = lower_switch,
        [STATEMENT_BREAK] = lower_jump,
        [STATEMENT_CONTINUE] = lower_jump,
        [STATEMENT_RETURN] = lower_return,
        [STATEMENT_DISCARD] = lower_discard,
    };
    lower_nest(l);
    for (; statement && ir_is_reachable(l->b); statement = statement->next)
        lowerers[statement->kind](l, statement);
    l->depth--;
}
