/* Decides which loops pay for their turns, and how much.
 *
 * A turn costs the size of the loop's body, so that endless loops all take about as long to stop. The price
 * has a ceiling, so that any loop gets millions of turns. A loop whose turns can be bounded needs no check if
 * it is small: its whole cost goes into the price of the loop around it, and outside any loop it is free.
 */
#include "ir/budget.h"

#include "base/array.h"
#include "ir/evaluate.h"
#include "ir/function.h"

enum {
    TURN_OVERHEAD = 8,
    HIGHEST_PRICE = 256,
    HOLE_RESULT_COST = 4,
    CLEARED_WORDS_IN_UNIT = 16, /* of an array that a turn makes; these come on top of the highest price */
    MOST_FOLDED_COST = 1024,    /* of an unchecked loop inside a checked one */
    FREE_SHARE = 256,           /* all free loops together cost at most this fraction of the budget */
    MOST_BOUNDED_TURNS = 1 << 16,
    DEEPEST_CONDITION = 6,
};

#define UNBOUNDED (UINT64_C(1) << 40)

typedef struct Loop {
    IrValue opener;
    uint32_t outer; /* loops are numbered from 1 as they open, and 0 stands for the function */
    uint64_t turns, total;
    uint64_t body, clearing; /* a turn's cost, but for the loops inside */
    uint64_t inside;         /* the totals of those */
    bool is_checked;
} Loop;

/* One turn of a loop, counted from 0. */
typedef struct Turn {
    const IrInstruction *all;
    IrValue loop;
    uint32_t number;
} Turn;

/* ---- Bounding a loop's turns ---- */

/* False unless the phi starts at a constant and grows by one. */
static bool find_counter(const Turn *turn, IrValue phi, uint32_t *bits)
{
    const IrInstruction *all = turn->all, *entry = &all[turn->loop - 1],
                        *back = &all[all[turn->loop].link - 1];
    uint32_t index = phi - turn->loop - 1;
    if (phi < turn->loop || index >= entry->operand_count || back->opcode != IR_JUMP ||
        back->link != turn->loop)
        return false;
    const IrInstruction *start = &all[entry->operands[index]], *next = &all[back->operands[index]];
    if (start->opcode != IR_CONSTANT || next->opcode != IR_ADD || next->operands[0] != phi ||
        all[next->operands[1]].opcode != IR_CONSTANT)
        return false;
    *bits = start->bits + turn->number * all[next->operands[1]].bits;
    return true;
}

/* False unless the value follows from the loop's counters. */
static bool find_value(const Turn *turn, IrValue value, unsigned depth, uint32_t *bits)
{
    const IrInstruction *instruction = &turn->all[value];
    if (instruction->opcode == IR_CONSTANT) {
        *bits = instruction->bits;
        return true;
    }
    if (instruction->opcode == IR_PHI)
        return find_counter(turn, value, bits);
    if (instruction->opcode >= IR_OFFSET || depth == DEEPEST_CONDITION)
        return false;

    uint32_t operands[3] = {0};
    bool are_known = true,
         is_logical = instruction->opcode == IR_LOGICAL_AND || instruction->opcode == IR_LOGICAL_OR;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        bool is_known = find_value(turn, instruction->operands[i], depth + 1, &operands[i]);
        if (is_known && is_logical && operands[i] == (instruction->opcode == IR_LOGICAL_OR)) {
            *bits = operands[i];
            return true;
        }
        are_known &= is_known;
    }
    if (are_known)
        ir_evaluate(instruction->opcode, 1, bits, &operands[0], &operands[1], &operands[2]);
    return are_known;
}

/* True for an if, directly inside the loop, that surely leaves it in this turn. */
static bool leaves(const Turn *turn, IrValue at)
{
    const IrInstruction *test = &turn->all[at], *jump = test + 1;
    uint32_t is_taken = 0;
    return test->opcode == IR_IF && jump->opcode == IR_JUMP && jump->link >= turn->all[turn->loop].link &&
           find_value(turn, test->operands[0], 0, &is_taken) && is_taken;
}

/* Any turn in which the loop surely ends is a bound, so it is enough to try a few. */
static uint64_t bound_turns(const IrInstruction *all, IrValue loop)
{
    uint64_t bound = UNBOUNDED;
    for (IrValue at = loop + 1; at < all[loop].link; at = (ir_opens(&all[at]) ? all[at].link : at) + 1)
        for (uint32_t number = 1; number <= MIN(bound, MOST_BOUNDED_TURNS); number *= 2)
            if (leaves(&(Turn){all, loop, number}, at))
                bound = number;
    return bound + 1;
}

/* ---- Prices ---- */

static void add_cost(Loop *loop, const IrInstruction *instruction)
{
    if (instruction->opcode == IR_ARRAY)
        loop->clearing += instruction->bits / CLEARED_WORDS_IN_UNIT;
    else if (instruction->opcode == IR_BARRIER)
        loop->body += HIGHEST_PRICE;
    else if (instruction->opcode == IR_HOLE)
        loop->body += (uint64_t)MAX(instruction->bits, 1) * HOLE_RESULT_COST;
    else
        loop->body += instruction->opcode < IR_IF && instruction->opcode != IR_CONSTANT;
}

static void close_loop(Loop *loop, Loop *outer)
{
    uint64_t turn = MIN(loop->body + loop->clearing + loop->inside, UNBOUNDED);
    loop->total = loop->turns < UNBOUNDED ? MIN(loop->turns * turn, UNBOUNDED) : UNBOUNDED;
    outer->inside = MIN(outer->inside + loop->total, UNBOUNDED);
}

/* Outer loops come first. Gives whether any is checked. */
static bool choose_checked(Loop *loops, uint32_t count, uint32_t amount)
{
    bool checks_any = false;
    uint64_t allowance = amount / FREE_SHARE;
    for (Loop *loop = loops + 1; loop < loops + count; loop++) {
        Loop *outer = &loops[loop->outer];
        loop->is_checked =
            loop->outer ? outer->is_checked && loop->total > MOST_FOLDED_COST : loop->total > allowance;
        if (!loop->is_checked)
            outer->body += loop->total;
        if (!loop->is_checked && !loop->outer)
            allowance -= loop->total;
        checks_any |= loop->is_checked;
    }
    return checks_any;
}

const uint32_t *ir_price_loops(Arena *arena, const IrFunction *function, uint32_t amount)
{
    const IrInstruction *all = function->instructions;
    ARRAY(Loop) loops = {0};
    ARRAY_PUSH(arena, loops, (Loop){0});
    for (uint32_t at = 1, open = 0; at < function->count; at++) {
        Loop *loop = &loops.items[open];
        if (all[at].opcode == IR_LOOP) {
            ARRAY_PUSH(arena, loops, (Loop){at, open, bound_turns(all, at), .body = TURN_OVERHEAD});
            open = loops.count - 1;
        } else if (all[at].opcode == IR_END && all[at].link == loop->opener) {
            open = loop->outer;
            close_loop(loop, &loops.items[open]);
        } else {
            add_cost(loop, &all[at]);
        }
    }
    if (!choose_checked(loops.items, loops.count, amount))
        return NULL;

    uint32_t *prices = ARENA_ARRAY(arena, uint32_t, function->count);
    ARRAY_EACH (loop, loops)
        if (loop->is_checked)
            prices[loop->opener] = (uint32_t)MIN(MIN(loop->body, HIGHEST_PRICE) + loop->clearing, INT32_MAX);
    return prices;
}
