/* Turns the control flow where lanes part into masks, by playing the function back into a new builder.
 *
 * A region is a side of a varying if, or a varying block or loop: a stretch at whose end lanes may be
 * waiting. A jump to a varying construct merges its values into the construct's phis under the mask. No lane
 * is then active, so the code really jumps to the end of the innermost region. It does the same wherever the
 * mask has just narrowed to nothing and the rest is costly, and always before it repeats a loop. All other
 * control flow stays as it is, and values are computed in every lane.
 */
#include "ir/lower.h"
#include "ir/lowering.h"

enum {
    WORTH_SKIPPING = 20,  /* a cost above that of a test, a branch and a share of its mispredictions */
    WORTH_FLATTENING = 4, /* the most that a uniform if may cost, with its selects, to lose its branch */
};

typedef struct Frame {
    const IrInstruction *opener;
    bool merges; /* its paths all run, under masks */
    bool hides_inactive_lanes;
    IrValue entry_mask;
    IrValue side_condition; /* of a merging if */
    IrLabel label;          /* past the end, or past the present side of a merging if */
    IrVariable arrived;     /* the lanes that have reached the end */
    IrVariable repeating;   /* the lanes that are still in a loop */
    uint32_t region;        /* the depth of the innermost region; 0 for none */
    IrValue horizon;        /* the end of that region, or of a loop inside it */
} Frame;

typedef struct Facts {
    uint32_t cost_before;
    uint32_t depth;      /* of an opener */
    bool loses_lanes;    /* an opener that some lanes leave for a varying construct outside */
    bool is_impure;      /* an opener that holds an ordered instruction other than its own jumps */
    IrVariable variable; /* of a phi */
} Facts;

typedef struct Masker {
    Lowering l;
    Facts *facts;
    ARRAY(Frame) frames;  /* the first stands for the function */
    IrValue known_active; /* a mask that was found not to be empty just now */
    bool swizzles_in_region;
} Masker;

/* ---- Survey ---- */

static uint32_t cost_of(const IrInstruction *instruction)
{
    bool is_varying = instruction->flags & IR_VARYING;
    switch (instruction->opcode) {
    case IR_LOOP:
    case IR_ATOMIC:
    case IR_BARRIER:
    case IR_HOLE:
        return WORTH_SKIPPING;
    case IR_LOAD:
    case IR_LOAD_ROW:
        return is_varying || (instruction->flags & IR_ORDERED) ? WORTH_SKIPPING : 0;
    case IR_STORE:
        return instruction->access.may_rewrite ? 3 : WORTH_SKIPPING;
    case IR_IDIV:
    case IR_UDIV:
    case IR_ARRAY_GET:
    case IR_ARRAY_SET:
        return WORTH_SKIPPING / 2;
    case IR_DOUBLE:
    case IR_FDIV:
    case IR_FSQRT:
        return 5;
    default:
        return instruction->opcode < IR_IF;
    }
}

typedef struct Surveyed {
    IrValue opener;
    uint32_t outermost_target; /* the least depth that some lanes jump to from inside while others stay */
    uint32_t region;           /* the depth of the innermost varying construct; 0 for none */
} Surveyed;

static void survey_jump(Masker *m, const Surveyed *top, Surveyed *region, const IrInstruction *jump)
{
    const IrInstruction *target = &m->l.function->instructions[jump->link];
    if (target->opcode != IR_END || target->link != top->opener)
        m->facts[top->opener].is_impure = true;
    if (target->opcode == IR_END && ir_is_varying(m->l.function, target->link))
        region->outermost_target = MIN(region->outermost_target, m->facts[target->link].depth);
}

static void survey(Masker *m)
{
    const IrFunction *function = m->l.function;
    ARRAY(Surveyed) open = {0};
    ARRAY_PUSH(m->l.b->arena, open, (Surveyed){0});
    for (IrValue at = 1; at < function->count; at++) {
        const IrInstruction *instruction = &function->instructions[at];
        Surveyed *top = &open.items[open.count - 1];
        m->facts[at + 1].cost_before = m->facts[at].cost_before + cost_of(instruction);
        m->swizzles_in_region |=
            top->region && (instruction->opcode == IR_QUAD_SWIZZLE || instruction->opcode == IR_HOLE);
        if (instruction->opcode == IR_JUMP) {
            survey_jump(m, top, &open.items[top->region], instruction);
        } else if (instruction->opcode == IR_END) {
            open.count--;
            m->facts[top->opener].loses_lanes = top->outermost_target < open.count;
            top[-1].outermost_target = MIN(top[-1].outermost_target, top->outermost_target);
        } else if (instruction->opcode != IR_ELSE && (instruction->flags & IR_ORDERED)) {
            m->facts[top->opener].is_impure = true;
        }
        if (ir_opens(instruction)) {
            Surveyed opened = {at, UINT32_MAX, ir_is_varying(function, at) ? open.count : top->region};
            m->facts[at].depth = open.count;
            ARRAY_PUSH(m->l.b->arena, open, opened);
        }
    }
}

static uint32_t cost_between(const Masker *m, IrValue from, IrValue to)
{
    return m->facts[to].cost_before - m->facts[from].cost_before;
}

/* ---- Regions ---- */

static Frame *top_frame(const Masker *m)
{
    return &m->frames.items[m->frames.count - 1];
}

static IrLabel region_end(const Masker *m)
{
    return m->frames.items[top_frame(m)->region].label;
}

static void leave_region_if_empty(Masker *m)
{
    IrBuilder *b = m->l.b;
    if (m->l.mask != m->known_active)
        ir_leave_if(b, ir_logical_not(b, ir_in_any_lane(b, m->l.mask)), region_end(m));
    m->known_active = m->l.mask;
}

static void narrow_mask(Masker *m, IrValue mask, IrValue at)
{
    m->l.mask = mask;
    m->known_active = 0;
    if (cost_between(m, at, top_frame(m)->horizon) >= WORTH_SKIPPING)
        leave_region_if_empty(m);
}

static void open_side(Masker *m, IrValue at, IrValue end, IrValue condition)
{
    Frame *frame = top_frame(m);
    frame->side_condition = condition;
    frame->label = ir_block(m->l.b);
    frame->horizon = end;
    narrow_mask(m, ir_logical_and(m->l.b, frame->entry_mask, condition), at);
}

/* ---- Constructs ---- */

static IrVariable variable_of(Masker *m, IrValue phi)
{
    if (!m->facts[phi].variable.index)
        m->facts[phi].variable = ir_variable(m->l.b, m->l.function->instructions[phi].type);
    return m->facts[phi].variable;
}

static bool is_worth_flattening(const Masker *m, IrValue at)
{
    const IrInstruction *opener = &m->l.function->instructions[at];
    return opener->opcode == IR_IF && !m->facts[at].is_impure &&
           cost_between(m, at, opener->link) + ir_phi_count(m->l.function, opener->link) <= WORTH_FLATTENING;
}

/* What a phi holds in lanes that never entered its construct could depend on which paths were skipped, and so
 * on other quads. Where a quad swizzle might see those lanes, they are made zero. */
static bool must_hide_inactive_lanes(const Masker *m, IrValue at)
{
    const IrInstruction *opener = &m->l.function->instructions[at];
    if (!m->swizzles_in_region || !top_frame(m)->region)
        return false;
    return opener->opcode != IR_IF || m->facts[at].is_impure ||
           cost_between(m, at, opener->link) >= WORTH_SKIPPING;
}

static void start_merging(Masker *m, Frame *frame, IrValue at)
{
    IrBuilder *b = m->l.b;
    IrValue end = frame->opener->link;
    frame->hides_inactive_lanes = must_hide_inactive_lanes(m, at);
    frame->region = m->frames.count;
    frame->horizon = end;
    for (IrValue phi = end + ir_phi_count(m->l.function, end); phi > end; phi--) {
        IrType type = m->l.function->instructions[phi].type;
        ir_set(b, variable_of(m, phi),
               frame->hides_inactive_lanes ? ir_constant(b, type, 0) : ir_undefined(b, type));
    }
}

static void open_construct(Masker *m, IrValue at)
{
    IrBuilder *b = m->l.b;
    const IrInstruction *opener = &m->l.function->instructions[at];
    Frame frame = {.opener = opener,
                   .merges = (opener->flags & IR_VARYING) || is_worth_flattening(m, at),
                   .entry_mask = m->l.mask,
                   .region = top_frame(m)->region,
                   .horizon = top_frame(m)->horizon};
    if (frame.merges)
        start_merging(m, &frame, at);
    if (m->facts[at].loses_lanes) {
        frame.arrived = ir_variable(b, IR_BOOL);
        ir_set(b, frame.arrived, ir_bool(b, false));
    }

    if (opener->opcode == IR_LOOP) {
        if (frame.merges || m->facts[at].loses_lanes) {
            frame.repeating = ir_variable(b, IR_BOOL);
            ir_set(b, frame.repeating, m->l.mask);
        }
        frame.label = ir_loop(b);
        frame.horizon = opener->link;
        if (frame.repeating.index)
            m->l.mask = ir_get(b, frame.repeating);
    } else if (opener->opcode == IR_BLOCK) {
        frame.label = ir_block(b);
    } else if (!frame.merges) {
        ir_if(b, m->l.map[opener->operands[0]]);
    }
    ARRAY_PUSH(b->arena, m->frames, frame);
    if (opener->opcode == IR_IF && frame.merges)
        open_side(m, at, opener->other, m->l.map[opener->operands[0]]);
}

static void lower_else(Masker *m, IrValue at)
{
    IrBuilder *b = m->l.b;
    const Frame *frame = top_frame(m);
    m->known_active = 0;
    if (frame->merges) {
        ir_end_block(b);
        open_side(m, at, frame->opener->link, ir_logical_not(b, frame->side_condition));
    } else {
        ir_else(b);
        m->l.mask = frame->entry_mask;
    }
}

static void lower_end(Masker *m, IrValue at)
{
    IrBuilder *b = m->l.b;
    const Frame *frame = &m->frames.items[--m->frames.count];
    if (frame->opener->opcode == IR_LOOP)
        ir_end_loop(b);
    else if (frame->opener->opcode == IR_BLOCK || frame->merges)
        ir_end_block(b);
    else
        ir_end_if(b);

    m->l.mask = frame->entry_mask;
    m->known_active = 0;
    if (!frame->arrived.index)
        return;
    if (m->l.function->instructions[at].other)
        narrow_mask(m, ir_get(b, frame->arrived), at);
    else
        ir_leave(b, region_end(m));
}

/* ---- Jumps ---- */

static void pass_values(Masker *m, const IrInstruction *jump, IrValue condition)
{
    IrBuilder *b = m->l.b;
    for (uint32_t i = 0; i < jump->operand_count; i++) {
        IrVariable variable = variable_of(m, jump->link + 1 + i);
        IrValue value = m->l.map[jump->operands[i]];
        ir_set(b, variable, condition ? ir_select(b, condition, value, ir_get(b, variable)) : value);
    }
}

static void lower_jump_to_end(Masker *m, const IrInstruction *jump, const Frame *target)
{
    IrBuilder *b = m->l.b;
    IrValue mask = m->l.mask;
    if (target->arrived.index)
        ir_set(b, target->arrived,
               target->merges ? ir_logical_or(b, ir_get(b, target->arrived), mask) : mask);
    if (target->merges) {
        pass_values(m, jump,
                    target->side_condition && !target->hides_inactive_lanes ? target->side_condition : mask);
        ir_leave(b, region_end(m));
    } else {
        pass_values(m, jump, 0);
        if (target->opener->opcode != IR_IF)
            ir_leave(b, target->label);
    }
}

static void lower_jump(Masker *m, IrValue at)
{
    const IrInstruction *jump = &m->l.function->instructions[at];
    const IrInstruction *target = &m->l.function->instructions[jump->link];
    if (target->opcode == IR_END) {
        lower_jump_to_end(m, jump, &m->frames.items[m->facts[target->link].depth]);
        return;
    }
    if (jump->link < at && top_frame(m)->repeating.index) {
        leave_region_if_empty(m);
        ir_set(m->l.b, top_frame(m)->repeating, m->l.mask);
    }
    pass_values(m, jump, 0);
}

IrFunction *ir_lower(Arena *arena, const IrFunction *function)
{
    IrBuilder *b = ir_begin(arena);
    ir_set_lanes(b, function->lanes);
    (void)ARRAY_RESERVE(arena, b->emitted, function->count + function->count / 4);
    Masker m = {
        .l = {b, function, ARENA_ARRAY(arena, IrValue, function->count),
              ARENA_ARRAY(arena, Progression, function->count), ir_bool(b, true)},
        .facts = ARENA_ARRAY(arena, Facts, function->count + 1),
    };
    survey(&m);
    ARRAY_PUSH(arena, m.frames, (Frame){0});
    if (function->has_routines)
        ir_reserve_scratch(&m.l, sizeof(IrCall));
    ir_lower_tables(&m.l);

    for (IrValue at = 1; at < function->count; at++) {
        const IrInstruction *instruction = &function->instructions[at];
        if (instruction->opcode < IR_IF)
            ir_lower_instruction(&m.l, at);
        else if (ir_opens(instruction))
            open_construct(&m, at);
        else if (instruction->opcode == IR_ELSE)
            lower_else(&m, at);
        else if (instruction->opcode == IR_END)
            lower_end(&m, at);
        else if (instruction->opcode == IR_JUMP)
            lower_jump(&m, at);
        else
            m.l.map[at] = ir_get(b, variable_of(&m, at));
    }
    IrFunction *lowered = ir_compact(b);
    lowered->array_bytes = m.l.array_bytes;
    return lowered;
}
