/* Turns what the builder holds into a function: finds what is live, gives the live phis their operands, drops
 * those that merge nothing, and lays the rest out in order.
 *
 * Control flow is dead until shown live, as values are. A construct lives if something in it or one of its
 * phis does, and then so do the jumps to it.
 */
#include "ir/building.h"

typedef struct Fate {
    bool is_live;
    IrValue replacement; /* for a phi that merges nothing */
    IrValue next_set;    /* from an array, through the instructions that set it */
    IrValue renumbered;
} Fate;

typedef struct Compactor {
    IrBuilder *b;
    ARRAY(Fate) fates;
    ARRAY(IrValue) pending;
    uint32_t live_count;
    IrFunction *function;
} Compactor;

static Construct *construct_of(const IrBuilder *b, const IrInstruction *instruction)
{
    return b->constructs.items[instruction->link / 2];
}

static Join *join_of(const IrBuilder *b, const IrInstruction *instruction)
{
    return &construct_of(b, instruction)->joins[instruction->link % 2];
}

/* ---- Liveness ---- */

static void keep(Compactor *c, IrValue value)
{
    /* Looking up a phi's operands may have made more phis and constants. */
    while (c->fates.count <= value)
        ARRAY_PUSH(c->b->arena, c->fates, (Fate){0});
    if (c->fates.items[value].is_live)
        return;
    c->fates.items[value].is_live = true;
    c->live_count++;
    ARRAY_PUSH(c->b->arena, c->pending, value);
}

static void keep_construct(Compactor *c, Construct *construct)
{
    if (!construct || construct->is_live)
        return;
    construct->is_live = true;
    keep(c, construct->opener);
    for (unsigned join = JOIN_END; join <= JOIN_HEADER; join++) {
        ARRAY_EACH (jump, construct->joins[join].jumps)
            keep(c, *jump);
    }
}

static void resolve_phi(Compactor *c, IrValue phi)
{
    IrBuilder *b = c->b;
    Join *join = join_of(b, ir_at(b, phi));
    IrValue *operands = ARENA_ARRAY(b->arena, IrValue, join->jumps.count);
    for (uint32_t i = 0; i < join->jumps.count; i++) {
        IrValue jump = join->jumps.items[i];
        operands[i] = ir_value_before(b, ir_at(b, phi)->other, jump, b->emitted.items[jump].scope);
        keep(c, operands[i]);
    }
    /* The count stays 0, so that the builder still finds this phi for its variable. */
    ir_at(b, phi)->operands = operands;
    ARRAY_PUSH(b->arena, join->phis, phi);
    keep_construct(c, construct_of(b, ir_at(b, phi)));
}

static void keep_what_it_needs(Compactor *c, IrValue value)
{
    const Emitted *emitted = &c->b->emitted.items[value];
    if (emitted->instruction.opcode == IR_PHI) {
        resolve_phi(c, value);
        return;
    }
    for (uint32_t i = 0; i < emitted->instruction.operand_count; i++)
        keep(c, emitted->instruction.operands[i]);
    keep(c, c->fates.items[value].next_set);

    const Scope *scope = emitted->scope;
    while (scope->merged)
        scope = scope->parent;
    keep_construct(c, scope->construct);
}

static void find_live(Compactor *c)
{
    IrBuilder *b = c->b;
    c->fates.count = c->fates.capacity = b->emitted.count + b->emitted.count / 8;
    c->fates.items = ARENA_ARRAY(b->arena, Fate, c->fates.count);
    keep(c, 0);
    for (IrValue at = 1; at < b->emitted.count; at++) {
        const IrInstruction *instruction = ir_at(b, at);
        if (instruction->flags & IR_EFFECT) {
            keep(c, at);
        } else if (instruction->opcode == IR_END && !join_of(b, instruction)->jumps.count) {
            keep_construct(c, construct_of(b, instruction)); /* nothing may take the place of a dead end */
        } else if (instruction->opcode == IR_ARRAY_SET) {
            Fate *array = &c->fates.items[instruction->operands[0]];
            c->fates.items[at].next_set = array->next_set;
            array->next_set = at;
        }
    }
    while (c->pending.count)
        keep_what_it_needs(c, c->pending.items[--c->pending.count]);
}

/* ---- Phis that merge nothing ---- */

static IrValue replaced(const Compactor *c, IrValue value)
{
    IrValue last = value;
    while (c->fates.items[last].replacement)
        last = c->fates.items[last].replacement;
    if (last != value)
        c->fates.items[value].replacement = last;
    return last;
}

static bool is_leaf(const IrInstruction *instruction)
{
    return !instruction->operand_count && !(instruction->flags & IR_ORDERED) && instruction->opcode != IR_PHI;
}

static bool is_defined_before(const IrBuilder *b, IrValue value, IrValue point)
{
    const IrInstruction *instruction = ir_at(b, value);
    if (instruction->opcode != IR_PHI)
        return is_leaf(instruction) || value < point;
    const Construct *construct = construct_of(b, instruction);
    return (instruction->link % 2 == JOIN_HEADER ? construct->opener : construct->closer) < point;
}

/* A value from inside the construct keeps its phi, since the phi may be varying where the value is not. */
static IrValue only_operand(const Compactor *c, IrValue phi, const Construct *construct, const Join *join)
{
    IrValue only = 0;
    for (uint32_t i = 0; i < join->jumps.count; i++) {
        IrValue operand = replaced(c, ir_at(c->b, phi)->operands[i]);
        if (operand == phi || operand == only)
            continue;
        if (only)
            return 0;
        only = operand;
    }
    bool is_header = join == &construct->joins[JOIN_HEADER];
    return is_header || is_defined_before(c->b, only, construct->opener) ? only : 0;
}

static bool prune_join(Compactor *c, const Construct *construct, Join *join)
{
    uint32_t count = join->phis.count;
    join->phis.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        IrValue phi = join->phis.items[i];
        c->fates.items[phi].replacement = only_operand(c, phi, construct, join);
        if (!c->fates.items[phi].replacement)
            join->phis.items[join->phis.count++] = phi;
    }
    return join->phis.count < count;
}

static void prune_phis(Compactor *c)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (IrValue at = 1; at < c->b->emitted.count; at++) {
            const IrInstruction *marker = ir_at(c->b, at);
            if (marker->opcode == IR_LOOP || marker->opcode == IR_END) {
                Construct *construct = construct_of(c->b, marker);
                unsigned join = marker->opcode == IR_LOOP ? JOIN_HEADER : JOIN_END;
                changed |= prune_join(c, construct, &construct->joins[join]);
            }
        }
    }
}

/* ---- Layout ---- */

static IrInstruction *place(Compactor *c, IrValue value)
{
    c->fates.items[value].renumbered = c->function->count;
    IrInstruction *placed = &c->function->instructions[c->function->count++];
    *placed = *ir_at(c->b, value);
    return placed;
}

static void place_phis(Compactor *c, const Join *join)
{
    for (uint32_t i = 0; i < join->phis.count; i++)
        place(c, join->phis.items[i])->immediate = 0;
}

/* A loop that never repeats is a block. */
static bool repeats(const Construct *construct)
{
    return construct->joins[JOIN_HEADER].jumps.count > 1;
}

static void connect_jumps(Compactor *c, const Join *join, IrValue target)
{
    for (uint32_t edge = 0; edge < join->jumps.count; edge++) {
        IrInstruction *jump = &c->function->instructions[c->fates.items[join->jumps.items[edge]].renumbered];
        jump->link = target;
        jump->operand_count = join->phis.count;
        jump->operands = ARENA_ARRAY(c->b->arena, IrValue, join->phis.count);
        for (uint32_t i = 0; i < join->phis.count; i++)
            jump->operands[i] = ir_at(c->b, join->phis.items[i])->operands[edge];
    }
}

static void place_end(Compactor *c, const Construct *construct)
{
    IrValue end = c->function->count, opener = c->fates.items[construct->opener].renumbered;
    IrInstruction *instructions = c->function->instructions;
    place(c, construct->closer)->link = opener;
    instructions[end].other = construct->joins[JOIN_END].jumps.count;
    instructions[opener].link = end;
    if (instructions[opener].opcode == IR_IF)
        instructions[instructions[opener].other].link = end;

    place_phis(c, &construct->joins[JOIN_END]);
    connect_jumps(c, &construct->joins[JOIN_END], end);
    if (repeats(construct))
        connect_jumps(c, &construct->joins[JOIN_HEADER], opener);
}

static void place_control(Compactor *c, IrValue at)
{
    const IrInstruction *instruction = ir_at(c->b, at);
    const Construct *construct = construct_of(c->b, instruction);
    if (!construct->is_live)
        return;
    switch (instruction->opcode) {
    case IR_ELSE:
        c->function->instructions[c->fates.items[construct->opener].renumbered].other = c->function->count;
        place(c, at);
        break;
    case IR_LOOP:
        place(c, at)->opcode = repeats(construct) ? IR_LOOP : IR_BLOCK;
        place_phis(c, &construct->joins[JOIN_HEADER]);
        break;
    case IR_END:
        place_end(c, construct);
        break;
    case IR_JUMP:
        if (instruction->link % 2 == JOIN_END || repeats(construct))
            place(c, at);
        break;
    default:
        place(c, at);
    }
}

static void lay_out(Compactor *c)
{
    IrBuilder *b = c->b;
    size_t most = c->live_count + (size_t)2 * b->constructs.count;
    c->function->instructions = arena_reserve(b->arena, most * sizeof(IrInstruction));
    for (IrValue at = 0; at < MIN(b->emitted.count, c->fates.count); at++) {
        if (c->fates.items[at].is_live && is_leaf(ir_at(b, at)))
            place(c, at);
    }
    for (IrValue at = 1; at < MIN(b->emitted.count, c->fates.count); at++) {
        const IrInstruction *instruction = ir_at(b, at);
        if (instruction->opcode >= IR_IF && instruction->opcode <= IR_JUMP)
            place_control(c, at);
        else if (c->fates.items[at].is_live && !is_leaf(instruction) && instruction->opcode != IR_PHI)
            place(c, at);
    }
    for (IrValue at = 1; at < c->function->count; at++) {
        const IrInstruction *instruction = &c->function->instructions[at];
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            instruction->operands[i] = c->fates.items[replaced(c, instruction->operands[i])].renumbered;
    }
}

IrFunction *ir_compact(IrBuilder *b)
{
    Compactor c = {.b = b, .function = ARENA_NEW(b->arena, IrFunction)};
    c.function->lanes = b->lanes;
    c.function->has_routines = b->routines.count;
    find_live(&c);
    prune_phis(&c);
    lay_out(&c);
    return c.function;
}

IrFunction *ir_finish(IrBuilder *b)
{
    return ir_function_copy(ir_compact(b));
}
