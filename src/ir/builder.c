/* Emits values, memory accesses and holes. Control flow and variables are in flow.c. */
#include "ir/building.h"

enum { FIRST_SHARED_CAPACITY = 64, WORD = 4 };

IrBuilder *ir_begin(Arena *arena)
{
    IrBuilder *b = ARENA_NEW(arena, IrBuilder);
    b->arena = arena;
    b->lanes = IR_LANES;
    b->root.end = UINT32_MAX;
    b->scope = &b->root;
    b->is_reachable = true;
    ir_append(b, &(IrInstruction){.opcode = IR_NOTHING});
    ARRAY_PUSH(arena, b->variables, (Variable){0});
    ARRAY_PUSH(arena, b->constructs, NULL);
    return b;
}

void ir_set_lanes(IrBuilder *b, unsigned lanes)
{
    b->lanes = lanes;
    b->has_final_lanes = true;
}

unsigned ir_lanes(const IrBuilder *b)
{
    return b->lanes;
}

Arena *ir_arena(IrBuilder *b)
{
    return b->arena;
}

IrValue ir_append(IrBuilder *b, const IrInstruction *instruction)
{
    Emitted emitted = {*instruction, b->scope, ir_find_bound(b, instruction)};
    if (instruction->operand_count) {
        emitted.instruction.operands =
            arena_copy(b->arena, instruction->operands, instruction->operand_count * sizeof(IrValue));
    }
    ARRAY_PUSH(b->arena, b->emitted, emitted);
    return b->emitted.count - 1;
}

/* ---- Sharing ---- */

static uint32_t hash_instruction(const IrInstruction *instruction)
{
    const uint64_t golden = 0x9e3779b97f4a7c15;
    uint64_t hash = (instruction->immediate ^ (uint64_t)instruction->opcode << 24) * golden;
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        hash = (hash + instruction->operands[i]) * golden;
    return (uint32_t)((hash ^ hash >> 32) * golden >> 32);
}

static bool are_equal(const IrInstruction *x, const IrInstruction *y)
{
    if (x->opcode != y->opcode || x->type != y->type || x->immediate != y->immediate ||
        x->operand_count != y->operand_count)
        return false;
    for (uint32_t i = 0; i < x->operand_count; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.*): both have `operand_count` operands */
        if (x->operands[i] != y->operands[i])
            return false;
    }
    return true;
}

static void grow_shared(IrBuilder *b)
{
    uint32_t capacity = MAX(b->shared_capacity * 4, FIRST_SHARED_CAPACITY);
    SharedValue *grown = ARENA_ARRAY(b->arena, SharedValue, capacity);
    for (uint32_t i = 0; i < b->shared_capacity; i++) {
        if (!b->shared[i].value)
            continue;
        uint32_t slot = b->shared[i].hash;
        while (grown[slot & (capacity - 1)].value)
            slot++;
        grown[slot & (capacity - 1)] = b->shared[i];
    }
    b->shared = grown;
    b->shared_capacity = capacity;
}

static bool is_in_scope(IrBuilder *b, IrValue value)
{
    Scope **scope = &b->emitted.items[value].scope;
    while ((*scope)->merged)
        *scope = (*scope)->parent;
    return (*scope)->end == UINT32_MAX;
}

IrValue ir_share(IrBuilder *b, const IrInstruction *instruction, Scope *scope)
{
    if (b->shared_count * 2 >= b->shared_capacity)
        grow_shared(b);

    uint32_t hash = hash_instruction(instruction);
    SharedValue *entry;
    for (uint32_t slot = hash;; slot++) {
        entry = &b->shared[slot & (b->shared_capacity - 1)];
        if (!entry->value || (entry->hash == hash && are_equal(ir_at(b, entry->value), instruction)))
            break;
    }
    if (entry->value && is_in_scope(b, entry->value))
        return entry->value;

    b->shared_count += !entry->value;
    *entry = (SharedValue){ir_append(b, instruction), hash};
    b->emitted.items[entry->value].scope = scope;
    return entry->value;
}

IrValue ir_emit(IrBuilder *b, const IrInstruction *instruction)
{
    if (instruction->flags & IR_ORDERED)
        return b->is_reachable ? ir_append(b, instruction) : ir_undefined(b, instruction->type);
    if (!instruction->operand_count)
        return ir_share(b, instruction, &b->root);

    IrValue simpler = ir_simplify(b, instruction);
    if (simpler)
        return simpler;
    return b->is_reachable ? ir_share(b, instruction, b->scope) : ir_undefined(b, instruction->type);
}

IrValue ir_emit_mapped(IrBuilder *b, const IrInstruction *instruction, const IrValue *map)
{
    IrValue operands[IR_MAX_OPERANDS];
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        operands[i] = map[instruction->operands[i]];
    IrInstruction mapped = *instruction;
    mapped.flags &= ~IR_VARYING;
    mapped.operands = operands;
    return ir_emit(b, &mapped);
}

/* ---- Values ---- */

static IrValue leaf(IrBuilder *b, unsigned opcode, IrType type, uint64_t immediate)
{
    return ir_share(b, &(IrInstruction){.opcode = opcode, .type = type, .immediate = immediate}, &b->root);
}

static IrValue emit_unary(IrBuilder *b, unsigned opcode, IrType type, IrValue operand, uint32_t bits)
{
    return ir_emit(b, &(IrInstruction){opcode, type, 0, 1, .immediate = bits, &operand});
}

IrValue ir_constant(IrBuilder *b, IrType type, uint32_t bits)
{
    return leaf(b, IR_CONSTANT, type, type == IR_BOOL ? bits != 0 : bits);
}

IrValue ir_undefined(IrBuilder *b, IrType type)
{
    return leaf(b, IR_UNDEFINED, type, 0);
}

IrValue ir_argument(IrBuilder *b, unsigned index)
{
    return leaf(b, IR_ARGUMENT, IR_POINTER, index);
}

IrValue ir_table(IrBuilder *b, const void *table)
{
    return leaf(b, IR_TABLE, IR_POINTER, (uintptr_t)table);
}

IrValue ir_operation(IrBuilder *b, IrOperation operation, IrValue x, IrValue y, IrValue z)
{
    const IrSignature *signature = &ir_signatures[operation];
    return ir_emit(b, &(IrInstruction){operation, signature->result, 0, signature->operand_count,
                                       .operands = (IrValue[]){x, y, z}});
}

IrValue ir_select(IrBuilder *b, IrValue condition, IrValue if_true, IrValue if_false)
{
    return ir_emit(b, &(IrInstruction){IR_SELECT, ir_type(b, if_true), 0, 3,
                                       .operands = (IrValue[]){condition, if_true, if_false}});
}

IrValue ir_result(IrBuilder *b, IrValue source, unsigned index, IrType type)
{
    return emit_unary(b, IR_RESULT, type, source, index);
}

IrType ir_type(const IrBuilder *b, IrValue value)
{
    return ir_at(b, value)->type;
}

bool ir_is_constant(const IrBuilder *b, IrValue value, uint32_t *bits)
{
    if (ir_at(b, value)->opcode != IR_CONSTANT)
        return false;
    *bits = ir_at(b, value)->bits;
    return true;
}

/* ---- Across lanes ---- */

IrValue ir_lane(IrBuilder *b)
{
    return leaf(b, IR_LANE, IR_INT, 0);
}

IrValue ir_ballot(IrBuilder *b, IrValue condition)
{
    IrValue active = ir_emit(b, &(IrInstruction){IR_ACTIVE, IR_BOOL, IR_ORDERED});
    return emit_unary(b, IR_BALLOT, IR_INT, ir_logical_and(b, condition, active), 0);
}

IrValue ir_any(IrBuilder *b, IrValue condition)
{
    return ir_ne(b, ir_ballot(b, condition), ir_int(b, 0));
}

IrValue ir_all(IrBuilder *b, IrValue condition)
{
    return ir_eq(b, ir_ballot(b, ir_logical_not(b, condition)), ir_int(b, 0));
}

IrValue ir_everywhere(IrBuilder *b, IrValue condition)
{
    return ir_eq(b, emit_unary(b, IR_BALLOT, IR_INT, ir_logical_not(b, condition), 0), ir_int(b, 0));
}

IrValue ir_quad_pick(IrBuilder *b, IrValue x, IrValue y, unsigned pattern)
{
    return ir_emit(
        b, &(IrInstruction){IR_QUAD_PICK, ir_type(b, x), 0, 2, .immediate = pattern, (IrValue[]){x, y}});
}

IrValue ir_quad_swizzle(IrBuilder *b, IrValue value, unsigned pattern)
{
    return emit_unary(b, IR_QUAD_SWIZZLE, ir_type(b, value), value, pattern);
}

/* ---- Arrays ---- */

IrArray ir_array(IrBuilder *b, uint32_t length)
{
    return (IrArray){ir_emit(b, &(IrInstruction){IR_ARRAY, IR_INT, IR_ORDERED, .immediate = length})};
}

IrValue ir_array_get(IrBuilder *b, IrArray array, IrType type, IrValue index)
{
    IrType stored = type == IR_BOOL ? IR_INT : type;
    IrValue word = ir_emit(b, &(IrInstruction){IR_ARRAY_GET, stored, IR_ORDERED, 2,
                                               .operands = (IrValue[]){array.index, index}});
    return type == IR_BOOL ? ir_ne(b, word, ir_int(b, 0)) : word;
}

void ir_array_set(IrBuilder *b, IrArray array, IrValue index, IrValue value)
{
    IrValue word = ir_type(b, value) == IR_BOOL ? ir_mask(b, value) : value;
    ir_emit(b, &(IrInstruction){IR_ARRAY_SET, IR_INT, IR_ORDERED, 3,
                                .operands = (IrValue[]){array.index, index, word}});
}

/* ---- Memory ---- */

static IrInstruction describe_access(IrAddress address, unsigned bytes, unsigned stride, IrValue *operands)
{
    IrInstruction instruction = {.operands = operands, .immediate = 0};
    instruction.access.displacement = address.displacement;
    instruction.access.stride = (uint16_t)stride;
    instruction.access.bytes = (uint8_t)bytes;
    instruction.access.per_quad = address.per_quad;
    instruction.access.per_block = address.per_block;
    operands[IR_ADDRESS_POINTER] = address.pointer;
    operands[IR_ADDRESS_OFFSET] = address.offset;
    return instruction;
}

static IrValue load(IrBuilder *b, unsigned opcode, IrType type, IrAddress address, unsigned bytes,
                    unsigned stride)
{
    IrValue operands[2];
    IrInstruction instruction = describe_access(address, bytes, stride, operands);
    instruction.opcode = (uint8_t)opcode;
    instruction.type = type;
    instruction.flags = address.constant ? 0 : IR_ORDERED;
    instruction.operand_count = COUNT(operands);
    return ir_emit(b, &instruction);
}

static void store(IrBuilder *b, IrAddress address, unsigned bytes, unsigned stride, unsigned count,
                  const IrValue *words)
{
    IrValue operands[IR_STORE_WORDS + 4];
    IrInstruction instruction = describe_access(address, bytes, stride, operands);
    instruction.opcode = IR_STORE;
    instruction.flags = IR_ORDERED | IR_EFFECT;
    instruction.operand_count = IR_STORE_WORDS + count;
    instruction.access.may_rewrite = stride != 0;
    operands[IR_STORE_MASK] = ir_bool(b, true);
    memcpy(operands + IR_STORE_WORDS, words, count * sizeof *words);
    ir_emit(b, &instruction);
}

static unsigned size_of(IrType type)
{
    return type == IR_POINTER ? sizeof(void *) : WORD;
}

IrValue ir_load(IrBuilder *b, IrType type, IrAddress address)
{
    return load(b, IR_LOAD, type, address, size_of(type), 0);
}

void ir_store(IrBuilder *b, IrAddress address, IrValue value)
{
    store(b, address, size_of(ir_type(b, value)), 0, 1, &value);
}

IrValue ir_load_narrow(IrBuilder *b, unsigned bytes, IrAddress address)
{
    return load(b, IR_LOAD, IR_INT, address, bytes, 0);
}

void ir_store_narrow(IrBuilder *b, unsigned bytes, IrAddress address, IrValue value)
{
    store(b, address, bytes, 0, 1, &value);
}

void ir_load_row(IrBuilder *b, unsigned count, const IrType *types, IrAddress address, IrValue *values)
{
    if (address.per_block && b->lanes == IR_LANES) {
        for (unsigned i = 0; i < count; i++, address.displacement += WORD)
            values[i] = ir_load(b, types[i], address);
        return;
    }
    IrValue row = load(b, IR_LOAD_ROW, IR_INT, address, count * WORD, 0);
    for (unsigned i = 0; i < count; i++)
        values[i] = ir_result(b, row, i, types[i]);
}

void ir_store_row(IrBuilder *b, unsigned count, IrAddress address, const IrValue *values)
{
    store(b, address, count * WORD, 0, count, values);
}

IrValue ir_load_lanes(IrBuilder *b, IrType type, IrAddress address)
{
    return load(b, IR_LOAD, type, address, WORD, WORD);
}

void ir_store_lanes(IrBuilder *b, IrAddress address, IrValue value)
{
    store(b, address, WORD, WORD, 1, &value);
}

/* ---- Other threads and other vectors ---- */

IrValue ir_atomic(IrBuilder *b, IrAtomic atomic, IrAddress address, IrValue value, IrValue expected)
{
    IrValue zero = ir_int(b, 0), pointer = ir_offset(b, address.pointer, ir_int(b, address.displacement));
    IrValue operands[] = {pointer, address.offset ? address.offset : zero, value, expected ? expected : zero};
    return ir_emit(b, &(IrInstruction){IR_ATOMIC, IR_INT, IR_ORDERED | IR_EFFECT, COUNT(operands),
                                       .immediate = atomic, operands});
}

void ir_fence(IrBuilder *b)
{
    ir_emit(b, &(IrInstruction){IR_FENCE, IR_INT, IR_ORDERED | IR_EFFECT});
}

void ir_barrier(IrBuilder *b)
{
    ir_emit(b, &(IrInstruction){IR_BARRIER, IR_INT, IR_ORDERED | IR_EFFECT});
}

/* ---- Holes ---- */

void ir_hole(IrBuilder *b, const IrHole *hole, IrValue *results)
{
    IrValue operands[IR_MAX_OPERANDS] = {ir_int(b, hole->kind)};
    for (unsigned i = 0; i < IR_HOLE_DETAILS; i++)
        operands[1 + i] = ir_int(b, hole->details[i]);
    memcpy(operands + IR_HOLE_HEADER, hole->operands, hole->operand_count * sizeof(IrValue));

    IrValue value = ir_emit(b, &(IrInstruction){
                                   .opcode = IR_HOLE,
                                   .type = hole->result_type,
                                   .flags = hole->has_effect ? IR_ORDERED | IR_EFFECT : 0,
                                   .operand_count = IR_HOLE_HEADER + hole->operand_count,
                                   .immediate = hole->result_count,
                                   .operands = operands,
                               });
    for (unsigned i = 0; i < hole->result_count; i++)
        results[i] = ir_result(b, value, i, hole->result_type);
}
