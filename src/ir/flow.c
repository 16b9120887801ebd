/* Control flow, and the variables that become phis.
 *
 * Nothing is done to variables where paths meet. Each keeps its assignments in the order of the program,
 * and a read finds the last one. If that lies in a construct which has since closed, or before the loop that
 * holds the read, the answer is a phi. The phi's operands are looked up in the same way by ir_compact, and
 * only if it is live, so a construct costs nothing for the variables that are dead after it.
 */
#include "ir/building.h"

static uint32_t join_number(const Construct *construct, unsigned join)
{
    return construct->index * 2 + join;
}

/* ---- Variables ---- */

IrVariable ir_variable(IrBuilder *b, IrType type)
{
    ARRAY_PUSH(b->arena, b->variables, (Variable){.type = type});
    return (IrVariable){b->variables.count - 1};
}

void ir_set(IrBuilder *b, IrVariable variable, IrValue value)
{
    if (b->is_reachable) {
        ARRAY_PUSH(b->arena, b->variables.items[variable.index].assignments,
                   (Assignment){b->emitted.count, value, b->scope});
    }
}

static const Assignment *last_assignment(const Variable *variable, IrValue point)
{
    uint32_t low = 0, high = variable->assignments.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (variable->assignments.items[middle].time <= point)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &variable->assignments.items[low - 1] : NULL;
}

/* The outermost construct with a side that holds the assignment and ends before `point`. */
static const Construct *construct_left_since(const Assignment *assignment, IrValue point)
{
    const Construct *left = NULL;
    for (const Scope *scope = assignment->scope; scope->merged || scope->end < point; scope = scope->parent) {
        if (!scope->merged)
            left = scope->construct;
    }
    return left;
}

static IrValue phi(IrBuilder *b, uint32_t variable, const Construct *construct, unsigned join)
{
    IrInstruction instruction = {IR_PHI, b->variables.items[variable].type,
                                 .link = join_number(construct, join), .other = variable};
    return ir_share(b, &instruction, &b->root);
}

IrValue ir_value_before(IrBuilder *b, uint32_t variable, IrValue point, const Scope *scope)
{
    const Variable *history = &b->variables.items[variable];
    for (;;) {
        const Assignment *last = last_assignment(history, point);
        const Construct *passed = scope->loop;
        if (passed && (!last || last->time <= passed->opener)) {
            if (!passed->closer || last_assignment(history, passed->closer) != last)
                return phi(b, variable, passed, JOIN_HEADER);
        } else {
            if (!last)
                return ir_constant(b, history->type, 0);
            passed = construct_left_since(last, point);
            if (!passed)
                return last->value;
            if (passed->closer && passed->closer < point)
                return phi(b, variable, passed, JOIN_END);
        }
        /* Neither a loop that leaves the variable alone nor the other side of an if counts. */
        point = passed->opener;
        scope = passed->outside;
    }
}

IrValue ir_get(IrBuilder *b, IrVariable variable)
{
    if (!b->is_reachable)
        return ir_undefined(b, b->variables.items[variable.index].type);
    return ir_value_before(b, variable.index, b->emitted.count, b->scope);
}

/* ---- Constructs ---- */

static Construct *push_construct(IrBuilder *b)
{
    Construct *construct = ARENA_NEW(b->arena, Construct);
    construct->outer = b->innermost;
    construct->outside = b->scope;
    construct->index = b->constructs.count;
    ARRAY_PUSH(b->arena, b->constructs, construct);
    b->innermost = construct;
    return construct;
}

static Construct *pop_construct(IrBuilder *b)
{
    Construct *construct = b->innermost;
    b->innermost = construct->outer;
    return construct;
}

static IrValue mark(IrBuilder *b, unsigned opcode, const Construct *construct, IrValue condition)
{
    return ir_append(b,
                     &(IrInstruction){(uint8_t)opcode, .flags = IR_ORDERED, .operand_count = condition != 0,
                                      .link = join_number(construct, JOIN_END), .operands = &condition});
}

static void open_scope(IrBuilder *b, Construct *construct)
{
    b->scope = ARENA_NEW(b->arena, Scope);
    *b->scope = (Scope){construct->outside, construct, construct->outside->loop, UINT32_MAX};
    b->is_reachable = true;
}

static void jump(IrBuilder *b, Construct *construct, unsigned join)
{
    if (!b->is_reachable)
        return;
    IrValue at =
        ir_append(b, &(IrInstruction){IR_JUMP, .flags = IR_ORDERED, .link = join_number(construct, join)});
    ARRAY_PUSH(b->arena, construct->joins[join].jumps, at);
    b->is_reachable = false;
}

static void close_construct(IrBuilder *b, Construct *construct)
{
    construct->closer = b->scope->end = mark(b, IR_END, construct, 0);
    b->scope = construct->outside;
    b->is_reachable = construct->joins[JOIN_END].jumps.count > 0;
}

void ir_if(IrBuilder *b, IrValue condition)
{
    Construct *construct = push_construct(b);
    uint32_t taken = 0;
    if (!b->is_reachable || ir_is_constant(b, condition, &taken)) {
        construct->else_is_reachable = b->is_reachable && !taken;
        b->is_reachable = taken;
        return;
    }
    construct->opener = mark(b, IR_IF, construct, condition);
    open_scope(b, construct);
}

void ir_else(IrBuilder *b)
{
    Construct *construct = b->innermost;
    construct->in_else = true;
    construct->then_falls_through = b->is_reachable;
    if (!construct->opener) {
        b->is_reachable = construct->else_is_reachable;
        return;
    }
    jump(b, construct, JOIN_END);
    b->scope->end = mark(b, IR_ELSE, construct, 0);
    open_scope(b, construct);
    /* When the first side leaves, the second might as well follow the if. */
    if (!construct->then_falls_through) {
        jump(b, construct, JOIN_END);
        close_construct(b, construct);
    }
}

void ir_end_if(IrBuilder *b)
{
    if (!b->innermost->in_else)
        ir_else(b);
    Construct *construct = pop_construct(b);
    if (construct->opener && !construct->closer) {
        jump(b, construct, JOIN_END);
        close_construct(b, construct);
    } else {
        b->is_reachable |= construct->then_falls_through;
    }
}

IrLabel ir_loop(IrBuilder *b)
{
    Construct *construct = push_construct(b);
    if (b->is_reachable) {
        jump(b, construct, JOIN_HEADER);
        construct->opener = mark(b, IR_LOOP, construct, 0);
        open_scope(b, construct);
        b->scope->loop = construct;
    }
    return (IrLabel){construct->index};
}

void ir_end_loop(IrBuilder *b)
{
    Construct *construct = pop_construct(b);
    if (construct->opener) {
        jump(b, construct, JOIN_HEADER);
        close_construct(b, construct);
    }
}

IrLabel ir_block(IrBuilder *b)
{
    Construct *construct = push_construct(b);
    if (b->is_reachable) {
        construct->opener = mark(b, IR_BLOCK, construct, 0);
        open_scope(b, construct);
    }
    return (IrLabel){construct->index};
}

static bool is_left_early(const IrBuilder *b, const Join *end)
{
    if (!end->jumps.count)
        return false;
    const Scope *scope = b->emitted.items[end->jumps.items[0]].scope;
    while (scope->merged)
        scope = scope->parent;
    return scope != b->scope;
}

void ir_end_block(IrBuilder *b)
{
    Construct *construct = pop_construct(b);
    if (!construct->opener)
        return;
    jump(b, construct, JOIN_END);
    const Join *end = &construct->joins[JOIN_END];
    if (is_left_early(b, end)) {
        close_construct(b, construct);
        return;
    }
    /* Its marker and jump stay dead, because nothing that is live lies in a merged scope. */
    b->scope->merged = true;
    b->scope = construct->outside;
    b->is_reachable = end->jumps.count > 0;
}

void ir_leave(IrBuilder *b, IrLabel label)
{
    jump(b, b->constructs.items[label.index], JOIN_END);
}

uint32_t ir_exit_count(const IrBuilder *b, IrLabel label)
{
    return b->constructs.items[label.index]->joins[JOIN_END].jumps.count;
}

bool ir_is_reachable(const IrBuilder *b)
{
    return b->is_reachable;
}
