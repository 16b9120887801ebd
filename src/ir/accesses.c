/* Lowers loads and stores to the few forms that back ends have. */
#include "ir/lowering.h"

enum { WORD = 4 };

IrValue ir_lanes_where(IrBuilder *b, IrValue condition)
{
    return ir_emit(b, &(IrInstruction){IR_BALLOT, IR_INT, 0, 1, .operands = &condition});
}

IrValue ir_in_any_lane(IrBuilder *b, IrValue condition)
{
    return ir_ne(b, ir_lanes_where(b, condition), ir_int(b, 0));
}

static bool add_displacement(const IrBuilder *b, IrAccess *access, IrValue offset)
{
    enum { FARTHEST = 1 << 30 };
    uint32_t bytes;
    if (!ir_is_constant(b, offset, &bytes) || bytes > FARTHEST || access->displacement > FARTHEST / 2)
        return false;
    access->displacement += (int32_t)bytes;
    return true;
}

IrValue ir_emit_access(IrBuilder *b, IrInstruction *access)
{
    IrValue *operands = access->operands;
    if (add_displacement(b, &access->access, operands[IR_ADDRESS_OFFSET]))
        operands[IR_ADDRESS_OFFSET] = 0;
    const IrInstruction *sum = ir_at(b, operands[IR_ADDRESS_OFFSET]);
    bool cannot_wrap = ir_bound(b, operands[IR_ADDRESS_OFFSET]) < UINT32_MAX;
    if (sum->opcode == IR_ADD && cannot_wrap && add_displacement(b, &access->access, sum->operands[1]))
        operands[IR_ADDRESS_OFFSET] = sum->operands[0];
    const IrInstruction *pointer = ir_at(b, operands[IR_ADDRESS_POINTER]);
    if (pointer->opcode == IR_OFFSET && add_displacement(b, &access->access, pointer->operands[1]))
        operands[IR_ADDRESS_POINTER] = pointer->operands[0];
    return ir_emit(b, access);
}

/* The progression of an access's offset, if the access can take it as a stride. */
static Progression stride_for(const Lowering *l, const IrInstruction *old)
{
    Progression offset = l->progressions[old->operands[IR_ADDRESS_OFFSET]];
    bool fits = offset.stride && offset.stride <= UINT16_MAX && !old->access.stride &&
                !old->access.per_block && !old->access.per_quad;
    return fits ? offset : (Progression){0};
}

static void take_stride(IrInstruction *access, Progression offset)
{
    access->operands[IR_ADDRESS_OFFSET] = offset.first;
    access->access.stride = (uint16_t)offset.stride;
}

static IrInstruction map_access(const Lowering *l, const IrInstruction *old, IrValue *operands)
{
    IrInstruction access = *old;
    access.flags &= ~IR_VARYING;
    access.operands = operands;
    for (uint32_t i = 0; i < old->operand_count; i++)
        operands[i] = l->map[old->operands[i]];
    Progression offset = stride_for(l, old);
    if (offset.first && !offset.condition)
        take_stride(&access, offset);
    return access;
}

/* Emits a mapped access. Words that may turn out to lie side by side get a branch for that case. */
static IrValue emit_either_way(Lowering *l, const IrInstruction *old, IrInstruction *access)
{
    IrBuilder *b = l->b;
    Progression offset = stride_for(l, old);
    if (!offset.condition || offset.stride != WORD || old->access.bytes != WORD)
        return ir_emit_access(b, access);

    IrValue operands[IR_STORE_WORDS + 1] = {0};
    IrInstruction whole = *access;
    whole.operands = memcpy(operands, access->operands, access->operand_count * sizeof *operands);
    whole.flags |= IR_ORDERED; /* so that it stays behind its test */
    take_stride(&whole, offset);
    IrVariable result = ir_variable(b, old->type);
    ir_if(b, offset.condition);
    for (unsigned side = 0; side < 2; side++) {
        if (side)
            ir_else(b);
        IrValue value = ir_emit_access(b, side ? access : &whole);
        if (old->opcode == IR_LOAD)
            ir_set(b, result, value);
    }
    ir_end_if(b);
    return ir_get(b, result);
}

static void lower_store(Lowering *l, const IrInstruction *old)
{
    IrValue operands[IR_STORE_WORDS + 4] = {0};
    IrInstruction store = map_access(l, old, operands);
    if (old->flags & IR_VARYING) {
        operands[IR_STORE_MASK] = l->mask;
        emit_either_way(l, old, &store);
    } else {
        ir_if(l->b, ir_in_any_lane(l->b, l->mask));
        ir_emit_access(l->b, &store);
        ir_end_if(l->b);
    }
}

/* The word of a uniform row is a load of its own. Results directly follow their row, so order is kept. */
static IrValue lower_uniform_result(Lowering *l, const IrInstruction *result)
{
    IrValue operands[2] = {0};
    IrInstruction load = map_access(l, &l->function->instructions[result->operands[0]], operands);
    load.opcode = IR_LOAD;
    load.type = result->type;
    load.access.bytes = WORD;
    load.access.displacement += (int32_t)result->bits * WORD;
    return ir_emit_access(l->b, &load);
}

/* A bounds check masks a load's offset and its word. Where all that is uniform, it is quicker to choose
 * between the word's address and that of a zero. Gives 0 for any other AND. */
static IrValue lower_checked_load(Lowering *l, const IrInstruction *and)
{
    static const uint32_t zero = 0;
    IrBuilder *b = l->b;
    const IrInstruction *instructions = l->function->instructions;
    const IrInstruction *mask = &instructions[ and->operands[0]], *load = &instructions[ and->operands[1]];
    if (mask->opcode != IR_MASK || load->opcode != IR_LOAD || load->access.displacement || load + 1 != and)
        return 0;
    const IrInstruction *masked = &instructions[load->operands[IR_ADDRESS_OFFSET]];
    if (masked->opcode != IR_AND ||
        (masked->operands[0] != and->operands[0] && masked->operands[1] != and->operands[0]))
        return 0;
    IrValue operands[2] = {0}, offset = l->map[masked->operands[masked->operands[0] == and->operands[0]]];
    IrInstruction chosen = map_access(l, load, operands);
    operands[IR_ADDRESS_POINTER] = ir_select(
        b, l->map[mask->operands[0]], ir_offset(b, operands[IR_ADDRESS_POINTER], offset), ir_table(b, &zero));
    operands[IR_ADDRESS_OFFSET] = 0;
    return ir_emit_access(b, &chosen);
}

static IrValue lower_value(Lowering *l, const IrInstruction *instruction)
{
    bool is_varying = instruction->flags & IR_VARYING;
    IrValue operands[2] = {0};
    IrInstruction load;
    switch (instruction->opcode) {
    case IR_ACTIVE:
        return l->mask;
    case IR_BALLOT:
        if (ir_is_varying(l->function, instruction->operands[0]))
            return ir_emit_mapped(l->b, instruction, l->map);
        return ir_select(l->b, l->map[instruction->operands[0]], ir_int(l->b, (1 << l->function->lanes) - 1),
                         ir_int(l->b, 0));
    case IR_AND: {
        IrValue word = is_varying ? 0 : lower_checked_load(l, instruction);
        return word ? word : ir_emit_mapped(l->b, instruction, l->map);
    }
    case IR_FORK:
        return l->function->has_routines ? ir_lower_plain_fork(l, instruction)
                                         : ir_lower_fork(l, instruction);
    case IR_IN_ORDER:
        return l->function->has_routines ? 0 : ir_emit_mapped(l->b, instruction, l->map);
    case IR_JOIN:
        l->item = 0;
        if (!l->function->has_routines)
            return ir_emit_mapped(l->b, instruction, l->map);
        ir_end_loop(l->b);
        return 0;
    case IR_HOLE:
        ir_lower_call(l, (IrValue)(instruction - l->function->instructions));
        return 0;
    case IR_ARRAY:
        return is_varying ? ir_lower_array(l, instruction->bits)
                          : l->map[instruction - l->function->instructions];
    case IR_ARRAY_GET:
    case IR_ARRAY_SET:
        return ir_lower_array_access(l, instruction);
    case IR_LOAD:
    case IR_LOAD_ROW:
        load = map_access(l, instruction, operands);
        return emit_either_way(l, instruction, &load);
    case IR_STORE:
        lower_store(l, instruction);
        return 0;
    case IR_ATOMIC:
        return ir_lower_atomic(l, instruction);
    case IR_RESULT:
        if (l->function->instructions[instruction->operands[0]].opcode == IR_HOLE)
            return ir_lower_call_result(l, instruction);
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
        lowering->progressions[at] = ir_find_progression(lowering, instruction);
}
