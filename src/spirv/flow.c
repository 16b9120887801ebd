/* Turns structured control flow into the IR's ifs, loops and blocks.
 *
 * A region is a chain of blocks, emitted one after another until it comes to its `stop`. While a construct
 * is open, its merge block, its continue target or its later cases have an `exit`, and a branch to one of
 * them is an ir_leave. Any other block is emitted where it is reached, so one that is reached twice shows
 * that the flow is not structured. Code that constants make unreachable is never looked at.
 *
 * A phi is a set of variables. Each predecessor writes them before it decides where to go.
 */
#include "spirv/translator.h"

/* Each level takes about 350 bytes of stack. */
enum { MAX_DEPTH = 224 };

/* Keeps a function's locals out of the frames that every level has. */
#define OWN_FRAME static __attribute__((noinline))

static void emit_region(Translator *t, Block *block, Block *stop);

/* Each call is undone by decrementing `depth`. */
static void nest(Translator *t)
{
    SPIRV_REQUIRE(t, ++t->now.depth <= MAX_DEPTH, "calls and constructs are nested more than %d deep",
                  MAX_DEPTH);
}

void spirv_open_scope(Translator *t)
{
    t->now.scope = arena_copy(&t->arena, &(Scope){t->now.scope}, sizeof(Scope));
}

void spirv_close_scope(Translator *t)
{
    t->now.scope->is_closed = true;
    t->now.scope = t->now.scope->outer;
}

static Block *block_at(Translator *t, const uint32_t *instruction, uint32_t index)
{
    t->instruction = instruction;
    Block *block = spirv_entity(t, spirv_word(t, index))->block;
    SPIRV_REQUIRE(t, block, "%%%u is not a label", instruction[index]);
    return block;
}

/* The blocks that a block may branch to, in the order of its operands. NULL past the last. */
static Block *successor(Translator *t, const Block *block, uint32_t number)
{
    const uint32_t *branch = block->terminator;
    switch (spirv_opcode(branch)) {
    case SpvOpBranch:
        return number < 1 ? block_at(t, branch, 1) : NULL;
    case SpvOpBranchConditional:
        return number < 2 ? block_at(t, branch, 2 + number) : NULL;
    case SpvOpSwitch:
        return !number || 2 + 2 * number < spirv_length(branch) ? block_at(t, branch, 2 + 2 * number) : NULL;
    default:
        return NULL;
    }
}

/* ---- Phis ---- */

static const Entity *phi_entity(Translator *t)
{
    Entity *entity = spirv_entity(t, spirv_word(t, 2));
    if (!entity->phi_type) {
        entity->phi_type = spirv_type(t, 1);
        entity->phi = spirv_new_variables(t, entity->phi_type);
    }
    return entity;
}

OWN_FRAME void write_phis(Translator *t, const Block *from, const Block *to)
{
    for (const uint32_t *next = to->first; next < to->terminator; next += spirv_length(next)) {
        SpvOp opcode = spirv_opcode(next);
        if (opcode != SpvOpPhi && opcode != SpvOpLine && opcode != SpvOpNoLine)
            break;
        t->instruction = next;
        spirv_spend(t, spirv_length(next));
        for (uint32_t i = 3; opcode == SpvOpPhi && i + 1 < spirv_length(next); i += 2) {
            if (next[i + 1] == from->id) {
                const Entity *phi = phi_entity(t);
                spirv_set_variables(t, phi->phi_type, phi->phi, spirv_data(t, i));
            }
        }
    }
}

static void read_phi(Translator *t)
{
    const Entity *phi = phi_entity(t);
    spirv_define(t, spirv_get_variables(t, phi->phi_type, phi->phi), phi->phi_type->type->words);
}

/* ---- Selections and loops ---- */

static void emit_in_scope(Translator *t, Block *block, Block *stop)
{
    spirv_open_scope(t);
    emit_region(t, block, stop);
    spirv_close_scope(t);
}

static void emit_if(Translator *t, IrValue condition, Block *if_true, Block *if_false, Block *stop)
{
    ir_if(t->b, condition);
    emit_in_scope(t, if_true, stop);
    ir_else(t->b);
    emit_in_scope(t, if_false, stop);
    ir_end_if(t->b);
}

/* Returns the block that the region goes on with. */
static Block *emit_conditional(Translator *t, const Block *block, Block *stop)
{
    Block *if_true = successor(t, block, 0), *if_false = successor(t, block, 1);
    IrValue condition = *spirv_components(t, 1, TYPE_BOOL, 1);
    if (if_true == if_false)
        return if_true;
    if (if_true->arrival.exit || if_false->arrival.exit) {
        bool takes_true = if_true->arrival.exit && (if_true != stop || !if_false->arrival.exit);
        ir_if(t->b, takes_true ? condition : ir_logical_not(t->b, condition));
        emit_region(t, takes_true ? if_true : if_false, NULL);
        ir_end_if(t->b);
        return takes_true ? if_false : if_true;
    }
    emit_if(t, condition, if_true, if_false, stop);
    return stop;
}

static void emit_selection(Translator *t, const Block *header, Block *merge)
{
    Block *if_true = successor(t, header, 0), *if_false = successor(t, header, 1);
    IrValue condition = *spirv_components(t, 1, TYPE_BOOL, 1);
    if (if_true == if_false) {
        emit_in_scope(t, if_true, merge);
        return;
    }
    /* A discarded lane goes on as a helper from the nearest merge block that needs no value of its path. */
    IrLabel discard_exit = t->now.discard_exit;
    if (!t->now.loops && (if_true == merge || if_false == merge))
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): the merge block's construct is open */
        t->now.discard_exit = *merge->arrival.exit;
    emit_if(t, condition, if_true, if_false, merge);
    t->now.discard_exit = discard_exit;
}

/* The case that the default falls through to, or NULL. */
static Block *find_fall_through(Translator *t, Block *start)
{
    ARRAY(Block *) pending = {0};
    start->search = ++t->visits;
    ARRAY_PUSH(&t->arena, pending, start);
    while (pending.count) {
        const Block *block = pending.items[--pending.count];
        Block *next;
        for (uint32_t i = 0; (next = successor(t, block, i)); i++) {
            spirv_spend(t, 1);
            if (next->arrival.exit == start->arrival.exit && next != start)
                return next;
            if (!next->arrival.exit && next->search != start->search) {
                next->search = start->search;
                ARRAY_PUSH(&t->arena, pending, next);
            }
        }
    }
    return NULL;
}

/* A target that is not a case of this switch is left for at once. */
static void offer_case(Translator *t, IrLabel *case_end, Block *target, IrValue matches)
{
    IrBuilder *b = t->b;
    if (!target->arrival.exit) {
        target->arrival.exit = case_end;
        target->arrival.entered = ir_variable(b, IR_BOOL);
        ir_set(b, target->arrival.entered, matches);
    } else if (target->arrival.exit == case_end) {
        ir_set(b, target->arrival.entered, ir_logical_or(b, ir_get(b, target->arrival.entered), matches));
    } else {
        ir_if(b, matches);
        emit_region(t, target, NULL);
        ir_end_if(b);
    }
}

static void emit_case(Translator *t, IrLabel *case_end, Block *target)
{
    if (target->arrival.exit != case_end)
        return;
    ir_if(t->b, ir_get(t->b, target->arrival.entered));
    target->arrival = (Arrival){0};
    *case_end = ir_block(t->b);
    nest(t);
    emit_in_scope(t, target, NULL);
    t->now.depth--;
    ir_end_block(t->b);
    ir_end_if(t->b);
}

/* Each case is an `if` on a flag, which the selector sets or a case that falls through. That is always an
 * earlier one in the list, but the default's place has to be searched for. */
OWN_FRAME void emit_switch(Translator *t, const Block *header, Block *merge)
{
    IrBuilder *b = t->b;
    IrLabel *case_end = ARENA_NEW(&t->arena, IrLabel);
    Block *fallback = successor(t, header, 0), *target;
    IrValue selector = *spirv_components(t, 1, TYPE_INT, 1), has_match = ir_bool(b, false);
    for (uint32_t i = 1; (target = successor(t, header, i)); i++) {
        IrValue matches = ir_eq(b, selector, ir_int(b, header->terminator[1 + 2 * i]));
        has_match = ir_logical_or(b, has_match, matches);
        offer_case(t, case_end, target, matches);
    }
    if (fallback != merge)
        offer_case(t, case_end, fallback, ir_logical_not(b, has_match));

    const Block *after_fallback = fallback->arrival.exit == case_end ? find_fall_through(t, fallback) : NULL;
    for (uint32_t i = 1; (target = successor(t, header, i)); i++) {
        if (target == after_fallback)
            emit_case(t, case_end, fallback);
        emit_case(t, case_end, target);
    }
    emit_case(t, case_end, fallback);
    /* No lane is left, and the merge block must not seem reachable from here. */
    if (fallback != merge)
        ir_leave(b, t->now.frame->end);
}

static Block *emit_construct(Translator *t, const Block *header)
{
    Block *merge = block_at(t, header->merge, 1);
    Exits end = exits_begin(&t->now.stores, ir_block(t->b));
    Arrival outer = merge->arrival;
    merge->arrival = (Arrival){&end.label};
    if (spirv_opcode(header->terminator) == SpvOpSwitch)
        emit_switch(t, header, merge);
    else
        emit_selection(t, header, merge);
    exits_end(t->b, &t->now.stores, end);
    ir_end_block(t->b);
    merge->arrival = outer;
    return merge;
}

OWN_FRAME void emit_discard(Translator *t)
{
    SPIRV_REQUIRE(t, t->module->kind == STAGE_FRAGMENT, "only a fragment shader can discard");
    ir_hole(t->b, &(IrHole){HOLE_DISCARD, .has_effect = true}, NULL);
    if (!t->now.discarded.index)
        t->now.discarded = ir_variable(t->b, IR_BOOL);
    ir_set(t->b, t->now.discarded, ir_bool(t->b, true));
    ir_leave(t->b, t->now.discard_exit);
}

static Block *emit_terminator(Translator *t, const Block *block, Block *stop)
{
    const Frame *frame = t->now.frame;
    Block *target;
    for (uint32_t i = 0; (target = successor(t, block, i)); i++)
        write_phis(t, block, target);

    t->instruction = block->terminator;
    spirv_spend(t, spirv_length(block->terminator));
    bool selects = block->merge && spirv_opcode(block->merge) == SpvOpSelectionMerge;
    switch (spirv_opcode(block->terminator)) {
    case SpvOpBranch:
        return successor(t, block, 0);
    case SpvOpBranchConditional:
        return selects ? emit_construct(t, block) : emit_conditional(t, block, stop);
    case SpvOpSwitch:
        SPIRV_REQUIRE(t, selects, "a switch has no merge block");
        return emit_construct(t, block);
    case SpvOpKill:
        emit_discard(t);
        return NULL;
    case SpvOpReturnValue:
        spirv_set_variables(t, frame->result_type, frame->result, spirv_data(t, 1));
        break;
    default:
        break;
    }
    ir_leave(t->b, frame->end);
    return NULL;
}

static void run_operation(Translator *t)
{
    if (!spirv_run_memory(t) && !spirv_run_pointer(t) && !spirv_run_composite(t) &&
        !spirv_run_arithmetic(t) && !spirv_run_library(t) && !spirv_run_image(t) && !spirv_run_effect(t) &&
        !spirv_run_variable(t) && !spirv_run_constant(t))
        spirv_fail(t, "the instruction is not one that OpenGL accepts in a function");
}

OWN_FRAME void emit_instructions(Translator *t, Block *block)
{
    SPIRV_REQUIRE(t, block->visit != t->now.frame->visit,
                  "the control flow is not structured: the block %%%u is reached in two ways", block->id);
    block->visit = t->now.frame->visit;
    for (const uint32_t *next = block->first; next < block->terminator && ir_is_reachable(t->b);
         next += spirv_length(next)) {
        SpvOp opcode = spirv_opcode(next);
        t->instruction = next;
        spirv_spend(t, spirv_length(next));
        if (opcode == SpvOpPhi)
            read_phi(t);
        else if (opcode == SpvOpFunctionCall)
            spirv_run_call(t);
        else if (next != block->merge && opcode != SpvOpNop && opcode != SpvOpLine && opcode != SpvOpNoLine)
            run_operation(t);
    }
}

static Block *emit_block(Translator *t, Block *block, Block *stop)
{
    emit_instructions(t, block);
    return ir_is_reachable(t->b) ? emit_terminator(t, block, stop) : NULL;
}

static Block *emit_loop(Translator *t, Block *header)
{
    IrBuilder *b = t->b;
    Block *merge = block_at(t, header->merge, 1), *continuation = block_at(t, header->merge, 2);
    SPIRV_REQUIRE(t, !continuation->arrival.exit && merge != continuation && merge != header,
                  "the loop's merge block or continue target belongs to another construct");
    if (!t->now.loops++ && t->now.discarded.index)
        ir_leave_if(b, ir_get(b, t->now.discarded), t->now.discard_exit);
    Arrival outer = merge->arrival;

    Exits end = exits_begin(&t->now.stores, ir_loop(b)), body_end = exits_begin(&t->now.stores, ir_block(b));
    merge->arrival = (Arrival){&end.label};
    continuation->arrival.exit = &body_end.label;
    spirv_open_scope(t);
    emit_region(t, emit_block(t, header, continuation), continuation);
    spirv_close_scope(t);
    exits_end(b, &t->now.stores, body_end);
    ir_end_block(b);
    continuation->arrival.exit = NULL;
    emit_in_scope(t, continuation, header);
    exits_end(b, &t->now.stores, end);
    ir_end_loop(b);

    merge->arrival = outer;
    t->now.loops--;
    return merge;
}

static void emit_region(Translator *t, Block *block, Block *stop)
{
    nest(t);
    while (block && block != stop && ir_is_reachable(t->b)) {
        if (block->arrival.entered.index)
            ir_set(t->b, block->arrival.entered, ir_bool(t->b, true));
        if (block->arrival.exit) {
            ir_leave(t->b, *block->arrival.exit);
        } else if (block->merge && spirv_opcode(block->merge) == SpvOpLoopMerge) {
            nest(t);
            block = emit_loop(t, block);
            t->now.depth--;
        } else {
            block = emit_block(t, block, stop);
        }
    }
    t->now.depth--;
}

void spirv_emit_body(Translator *t, Block *entry)
{
    nest(t);
    emit_region(t, entry, NULL);
    t->now.depth--;
}
