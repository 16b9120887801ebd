/* Plays a function back into a builder, where it folds again. Each phi becomes a variable. */
#include "ir/budget.h"
#include "ir/building.h"

typedef struct Inliner {
    IrBuilder *b;
    const IrFunction *function;
    IrValue *map;
    union {
        IrVariable variable; /* of a phi */
        IrLabel label;       /* of an end */
        IrValue *results;    /* of a hole */
    } * extras;
    IrFillHole *fill;
    void *user;
    const IrBudget *budget; /* may be NULL */
    IrVariable balance;     /* what is left of it */
} Inliner;

static IrVariable variable_of(Inliner *in, IrValue phi)
{
    if (!in->extras[phi].variable.index)
        in->extras[phi].variable = ir_variable(in->b, in->function->instructions[phi].type);
    return in->extras[phi].variable;
}

static void inline_jump(Inliner *in, const IrInstruction *jump)
{
    for (uint32_t i = 0; i < jump->operand_count; i++)
        ir_set(in->b, variable_of(in, jump->link + 1 + i), in->map[jump->operands[i]]);
    /* The builder makes the jumps to a loop's header and to the end of an if itself. */
    if (in->extras[jump->link].label.index)
        ir_leave(in->b, in->extras[jump->link].label);
}

/* All lanes leave when one cannot pay, so that the check makes no loop and no value varying. */
static void pay_for_turn(Inliner *in, uint32_t price, IrValue end)
{
    IrBuilder *b = in->b;
    IrValue balance = ir_sub(b, ir_get(b, in->balance), ir_int(b, price));
    IrValue is_spent = ir_ilt(b, balance, ir_int(b, 0));
    ir_set(b, in->balance, balance);
    /* The first test is the quicker, but inactive lanes count in it. */
    ir_if(b, ir_logical_not(b, ir_everywhere(b, ir_logical_not(b, is_spent))));
    ir_if(b, ir_any(b, is_spent));
    ir_store(b, in->budget->alarm, ir_int(b, UINT32_MAX));
    ir_set(b, in->balance, ir_int(b, 0));
    for (IrValue phi = end + ir_phi_count(in->function, end); phi > end; phi--)
        ir_set(b, variable_of(in, phi), ir_constant(b, in->function->instructions[phi].type, 0));
    ir_leave(b, in->extras[end].label);
    ir_end_if(b);
    ir_end_if(b);
}

static void inline_loop(Inliner *in, IrValue at)
{
    IrBuilder *b = in->b;
    IrValue end = in->function->instructions[at].link;
    uint32_t price = in->budget && ir_is_reachable(b) ? in->budget->prices[at] : 0;
    if (price)
        ir_set(b, in->balance, ir_and_not(b, ir_get(b, in->balance), ir_load(b, IR_INT, in->budget->alarm)));
    in->extras[end].label = ir_loop(b);
    if (price)
        pay_for_turn(in, price, end);
}

static void inline_end(Inliner *in, const IrInstruction *end)
{
    unsigned opener = in->function->instructions[end->link].opcode;
    if (opener == IR_IF)
        ir_end_if(in->b);
    else if (opener == IR_BLOCK)
        ir_end_block(in->b);
    else
        ir_end_loop(in->b);
}

static void fill_hole(Inliner *in, IrValue at)
{
    IrHole hole = ir_hole_at(in->function, at);
    for (unsigned i = 0; i < hole.operand_count; i++)
        hole.operands[i] = in->map[hole.operands[i]];
    in->extras[at].results = ARENA_ARRAY(in->b->arena, IrValue, IR_HOLE_RESULTS);
    if (in->fill && ir_is_reachable(in->b))
        in->fill(in->b, &hole, in->extras[at].results, in->user);
    else
        ir_hole(in->b, &hole, in->extras[at].results);
}

static void inline_instruction(Inliner *in, IrValue at)
{
    IrBuilder *b = in->b;
    const IrInstruction *instruction = &in->function->instructions[at];
    switch (instruction->opcode) {
    case IR_IF:
        ir_if(b, in->map[instruction->operands[0]]);
        break;
    case IR_ELSE:
        ir_else(b);
        break;
    case IR_BLOCK:
        in->extras[instruction->link].label = ir_block(b);
        break;
    case IR_LOOP:
        inline_loop(in, at);
        break;
    case IR_END:
        inline_end(in, instruction);
        break;
    case IR_JUMP:
        inline_jump(in, instruction);
        break;
    case IR_PHI:
        in->map[at] = ir_get(b, variable_of(in, at));
        break;
    case IR_HOLE:
        fill_hole(in, at);
        break;
    default:
        if (instruction->opcode == IR_RESULT &&
            in->function->instructions[instruction->operands[0]].opcode == IR_HOLE)
            in->map[at] = in->extras[instruction->operands[0]].results[instruction->bits];
        else
            in->map[at] = ir_emit_mapped(b, instruction, in->map);
    }
}

void ir_inline_on_budget(IrBuilder *b, const IrFunction *function, IrFillHole *fill, void *user,
                         const IrBudget *budget)
{
    Inliner in = {.b = b, .function = function, .fill = fill, .user = user, .budget = budget};
    if (budget) {
        in.balance = ir_variable(b, IR_INT);
        ir_set(b, in.balance, ir_int(b, budget->amount));
    }
    in.map = ARENA_ARRAY(b->arena, IrValue, function->count);
    in.extras = arena_allocate(b->arena, function->count * sizeof *in.extras);
    for (IrValue at = 1; at < function->count; at++)
        inline_instruction(&in, at);
}

void ir_inline(IrBuilder *b, const IrFunction *function, IrFillHole *fill, void *user)
{
    ir_inline_on_budget(b, function, fill, user, NULL);
}
