/* Plays a function back into a builder, where it folds again. Each phi becomes a variable. */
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
        in->extras[instruction->link].label = ir_loop(b);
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

void ir_inline(IrBuilder *b, const IrFunction *function, IrFillHole *fill, void *user)
{
    Inliner in = {.b = b, .function = function, .fill = fill, .user = user};
    in.map = ARENA_ARRAY(b->arena, IrValue, function->count);
    in.extras = arena_allocate(b->arena, function->count * sizeof *in.extras);
    for (IrValue at = 1; at < function->count; at++)
        inline_instruction(&in, at);
}
