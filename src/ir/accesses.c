/* Lowers arrays, loads and stores to the few forms that back ends have.
 *
 * An array is rows with a word for each lane in scratch memory. Two more rows follow it: one that stays zero,
 * for reads past the end, and one for writes there.
 */
#include "ir/lowering.h"

enum { WORD = 4, LONGEST_UNROLLED_CLEAR = 32, MAX_ARRAY_BYTES = 1 << 30, MOST_INTERLEAVED_ROWS = 64 };

IrValue ir_lanes_where(IrBuilder *b, IrValue condition)
{
    return ir_emit(b, &(IrInstruction){IR_BALLOT, IR_INT, 0, 1, .operands = &condition});
}

IrValue ir_in_any_lane(IrBuilder *b, IrValue condition)
{
    return ir_ne(b, ir_lanes_where(b, condition), ir_int(b, 0));
}

int32_t ir_reserve_scratch(Lowering *lowering, uint64_t bytes)
{
    if (lowering->array_bytes + bytes > MAX_ARRAY_BYTES)
        arena_reserve(lowering->b->arena, SIZE_MAX); /* escapes, as over the limit */
    lowering->array_bytes += (uint32_t)bytes;
    return (int32_t)(lowering->array_bytes - bytes);
}

/* ---- Offsets that step evenly ---- */

static Progression progression_of(const Lowering *l, IrValue value)
{
    return ir_is_varying(l->function, value) ? l->progressions[value] : (Progression){l->map[value], 0};
}

static Progression find_progression(Lowering *l, const IrInstruction *instruction)
{
    unsigned opcode = instruction->opcode;
    if (opcode == IR_LANE)
        return (Progression){ir_int(l->b, 0), 1};
    if (opcode != IR_ADD && opcode != IR_MUL && opcode != IR_SHL)
        return (Progression){0};

    Progression x = progression_of(l, instruction->operands[0]),
                y = progression_of(l, instruction->operands[1]);
    if (!x.first || !y.first)
        return (Progression){0};
    if (opcode == IR_ADD)
        return (Progression){ir_add(l->b, x.first, y.first), x.stride + y.stride};
    uint32_t factor;
    if (y.stride || !ir_is_constant(l->b, y.first, &factor))
        return (Progression){0};
    return (Progression){ir_operation(l->b, opcode, x.first, y.first, 0),
                         opcode == IR_MUL ? x.stride * factor : x.stride << factor % 32};
}

/* ---- Loads and stores ---- */

static bool add_displacement(const IrBuilder *b, IrAccess *access, IrValue offset)
{
    enum { FARTHEST = 1 << 30 };
    uint32_t bytes;
    if (!ir_is_constant(b, offset, &bytes) || bytes > FARTHEST || access->displacement > FARTHEST / 2)
        return false;
    access->displacement += (int32_t)bytes;
    return true;
}

/* Emits an access whose operands are the builder's, with constant offsets moved into the displacement. */
static IrValue emit_access(IrBuilder *b, IrInstruction *access)
{
    IrValue *operands = access->operands;
    if (add_displacement(b, &access->access, operands[IR_ADDRESS_OFFSET]))
        operands[IR_ADDRESS_OFFSET] = 0;
    const IrInstruction *pointer = ir_at(b, operands[IR_ADDRESS_POINTER]);
    if (pointer->opcode == IR_OFFSET && add_displacement(b, &access->access, pointer->operands[1]))
        operands[IR_ADDRESS_POINTER] = pointer->operands[0];
    return ir_emit(b, access);
}

static IrInstruction map_access(const Lowering *l, const IrInstruction *old, IrValue *operands)
{
    IrInstruction access = *old;
    access.flags &= ~IR_VARYING;
    access.operands = operands;
    for (uint32_t i = 0; i < old->operand_count; i++)
        operands[i] = l->map[old->operands[i]];

    Progression offset = l->progressions[old->operands[IR_ADDRESS_OFFSET]];
    if (offset.stride && offset.stride <= UINT16_MAX && !access.access.stride && !access.access.per_block) {
        operands[IR_ADDRESS_OFFSET] = offset.first;
        access.access.stride = (uint16_t)offset.stride;
    }
    return access;
}

static void lower_store(Lowering *l, const IrInstruction *old)
{
    IrValue operands[IR_STORE_WORDS + 4];
    IrInstruction store = map_access(l, old, operands);
    if (old->flags & IR_VARYING) {
        operands[IR_STORE_MASK] = l->mask;
        emit_access(l->b, &store);
    } else {
        ir_if(l->b, ir_in_any_lane(l->b, l->mask));
        emit_access(l->b, &store);
        ir_end_if(l->b);
    }
}

/* The word of a uniform row is a load of its own. Results directly follow their row, so order is kept. */
static IrValue lower_uniform_result(Lowering *l, const IrInstruction *result)
{
    IrValue operands[2];
    IrInstruction load = map_access(l, &l->function->instructions[result->operands[0]], operands);
    load.opcode = IR_LOAD;
    load.type = result->type;
    load.access.bytes = WORD;
    load.access.displacement += (int32_t)result->bits * WORD;
    return emit_access(l->b, &load);
}

/* ---- Arrays, each of which maps to a pointer to its first row ---- */

static int32_t row_bytes(const Lowering *l)
{
    return (int32_t)l->function->lanes * WORD;
}

/* Items that would need much scratch memory each, or the atomics' rows, take no turns and share one copy. */
static IrValue lower_fork(Lowering *l, const IrInstruction *fork)
{
    uint64_t rows = 0;
    const IrInstruction *end = l->function->instructions + l->function->count;
    for (const IrInstruction *next = fork; next < end && next->opcode != IR_JOIN; next++)
        rows += next->opcode == IR_ARRAY    ? (uint64_t)next->bits + 2
                : next->opcode == IR_ATOMIC ? UINT32_MAX
                                            : 0;
    IrValue item = ir_emit_mapped(l->b, fork, l->map);
    if (rows > MOST_INTERLEAVED_ROWS)
        ir_order_items(l->b);
    else
        l->item = item;
    return item;
}

static IrValue lower_array(Lowering *l, uint32_t length)
{
    IrBuilder *b = l->b;
    uint64_t bytes = ((uint64_t)length + 2) * row_bytes(l);
    IrValue place = ir_int(b, ir_reserve_scratch(l, l->item ? bytes * (IR_STRIP_LANES / b->lanes) : bytes));
    if (l->item)
        place = ir_add(b, ir_mul(b, l->item, ir_int(b, (int64_t)bytes)), place);
    IrValue start = ir_offset(b, ir_argument(b, IR_SCRATCH_ARGUMENT), place), zero = ir_int(b, 0);
    IrAddress row = {start};

    if (length < LONGEST_UNROLLED_CLEAR) {
        for (uint32_t i = 0; i <= length; i++, row.displacement += row_bytes(l))
            ir_store_lanes(b, row, zero);
        return start;
    }
    IrVariable cleared = ir_variable(b, IR_INT);
    ir_set(b, cleared, zero);
    IrLabel done = ir_loop(b);
    row.offset = ir_get(b, cleared);
    ir_store_lanes(b, row, zero);
    ir_leave_if(b, ir_eq(b, row.offset, ir_int(b, (int64_t)length * row_bytes(l))), done);
    ir_set(b, cleared, ir_add(b, row.offset, ir_int(b, row_bytes(l))));
    ir_end_loop(b);
    return start;
}

static IrValue lower_array_access(Lowering *l, const IrInstruction *old)
{
    IrBuilder *b = l->b;
    bool sets = old->opcode == IR_ARRAY_SET;
    IrValue length = ir_int(b, l->function->instructions[old->operands[0]].bits);
    IrValue index = l->map[old->operands[1]];
    IrValue row = sets ? ir_select(b, ir_ult(b, index, length), index, ir_add(b, length, ir_int(b, 1)))
                       : ir_umin(b, index, length);

    IrValue operands[] = {l->map[old->operands[0]], ir_mul(b, row, ir_int(b, row_bytes(l))), l->mask,
                          sets ? l->map[old->operands[2]] : 0};
    IrInstruction access = {sets ? IR_STORE : IR_LOAD,
                            old->type,
                            sets ? IR_ORDERED | IR_EFFECT : IR_ORDERED,
                            sets ? 4 : 2,
                            .immediate = 0,
                            operands};

    access.access.bytes = access.access.stride = WORD;
    access.access.may_rewrite = sets;
    return emit_access(b, &access);
}

static IrValue lower_value(Lowering *l, const IrInstruction *instruction)
{
    bool is_varying = instruction->flags & IR_VARYING;
    IrValue operands[2];
    IrInstruction load;
    switch (instruction->opcode) {
    case IR_ACTIVE:
        return l->mask;
    case IR_FORK:
        return lower_fork(l, instruction);
    case IR_JOIN:
        l->item = 0;
        return ir_emit_mapped(l->b, instruction, l->map);
    case IR_ARRAY:
        return lower_array(l, instruction->bits);
    case IR_ARRAY_GET:
    case IR_ARRAY_SET:
        return lower_array_access(l, instruction);
    case IR_LOAD:
    case IR_LOAD_ROW:
        load = map_access(l, instruction, operands);
        return emit_access(l->b, &load);
    case IR_STORE:
        lower_store(l, instruction);
        return 0;
    case IR_ATOMIC:
        return ir_lower_atomic(l, instruction);
    case IR_RESULT:
        if (!is_varying && l->function->instructions[instruction->operands[0]].opcode == IR_LOAD_ROW)
            return lower_uniform_result(l, instruction);
        return ir_emit_mapped(l->b, instruction, l->map);
    case IR_QUAD_SWIZZLE:
        return is_varying ? ir_emit_mapped(l->b, instruction, l->map) : l->map[instruction->operands[0]];
    default:
        return ir_emit_mapped(l->b, instruction, l->map);
    }
}

void ir_lower_instruction(Lowering *lowering, IrValue at)
{
    const IrInstruction *instruction = &lowering->function->instructions[at];
    lowering->map[at] = lower_value(lowering, instruction);
    if (instruction->flags & IR_VARYING)
        lowering->progressions[at] = find_progression(lowering, instruction);
}
