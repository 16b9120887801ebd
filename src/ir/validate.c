/* Checks the rules that builder.h sets its callers, and that the passes keep. */
#include "base/array.h"
#include "ir/doubles.h"
#include "ir/function.h"

typedef struct Validator {
    const IrFunction *function;
    IrValue *usable_until; /* for each value */
    bool is_in_items;
    ARRAY(IrValue) open; /* the markers that began the sides which hold this point */
} Validator;

static IrType type_of(const Validator *v, const IrInstruction *instruction, unsigned index)
{
    return v->function->instructions[instruction->operands[index]].type;
}

static bool may_be_none(const IrInstruction *instruction, unsigned index)
{
    unsigned opcode = instruction->opcode;
    bool is_access = opcode == IR_LOAD || opcode == IR_LOAD_ROW || opcode == IR_STORE;
    return opcode == IR_HOLE || (is_access && index == IR_ADDRESS_OFFSET);
}

static const char *check_scopes(const Validator *v, const IrInstruction *instruction, IrValue at)
{
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        IrValue operand = instruction->operands[i];
        if (!operand && !may_be_none(instruction, i))
            return "an operand is missing";
        if (operand && (operand >= at || v->usable_until[operand] < at))
            return "an operand is used outside the side or loop that holds it";
    }
    return NULL;
}

static const char *check_operation(const Validator *v, const IrInstruction *instruction)
{
    unsigned opcode = instruction->opcode;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        if (type_of(v, instruction, i) != ir_signatures[opcode].operands[i])
            return "an operand has the wrong type";
    }
    if (opcode == IR_SHL16 || opcode == IR_SHR16 || opcode == IR_SHUFFLE8) {
        if (v->function->instructions[instruction->operands[1]].opcode != IR_CONSTANT)
            return "the second operand is not a constant";
    }
    return NULL;
}

static const char *check_access(const Validator *v, const IrInstruction *instruction)
{
    if (type_of(v, instruction, IR_ADDRESS_POINTER) != IR_POINTER ||
        (instruction->operands[IR_ADDRESS_OFFSET] && type_of(v, instruction, IR_ADDRESS_OFFSET) != IR_INT))
        return "an address is not a pointer and an int";
    unsigned bytes = instruction->access.bytes;
    if (!bytes || bytes > 16 || (bytes & (bytes - 1)))
        return "an access has no such size";
    if (instruction->opcode == IR_LOAD && instruction->type == IR_BOOL)
        return "a bool is loaded";
    for (uint32_t i = IR_STORE_WORDS; i < instruction->operand_count; i++) {
        if (type_of(v, instruction, i) == IR_BOOL)
            return "a bool is stored";
    }
    return NULL;
}

static const char *check_words(const Validator *v, const IrInstruction *instruction)
{
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        IrType type = instruction->opcode == IR_ATOMIC          ? (i ? IR_INT : IR_POINTER)
                      : instruction->bits == IR_FLOAT_TO_DOUBLE ? IR_FLOAT
                                                                : IR_INT;
        if (type_of(v, instruction, i) != type)
            return "an operand has the wrong type";
    }
    return NULL;
}

static const char *check_jump(const Validator *v, const IrInstruction *jump, IrValue at)
{
    const IrInstruction *target = &v->function->instructions[jump->link];
    if (target->opcode == IR_END ? target->link > at || jump->link < at : target->opcode != IR_LOOP)
        return "a jump leaves a construct that does not hold it";
    if (jump->operand_count != ir_phi_count(v->function, jump->link))
        return "a jump does not match its target's phis";
    for (uint32_t i = 0; i < jump->operand_count; i++) {
        if (type_of(v, jump, i) != target[1 + i].type)
            return "a variable is set to a value of another type";
    }
    return NULL;
}

static const char *check_types(const Validator *v, const IrInstruction *instruction, IrValue at)
{
    if (instruction->type == IR_POINTER && (instruction->flags & IR_VARYING))
        return "a pointer differs between lanes";
    switch (instruction->opcode) {
    case IR_SELECT:
        if (type_of(v, instruction, 1) != type_of(v, instruction, 2))
            return "the choices differ in type";
        /* fall through */
    case IR_IF:
    case IR_BALLOT:
        return type_of(v, instruction, 0) == IR_BOOL ? NULL : "a condition is not a bool";
    case IR_LOAD:
    case IR_LOAD_ROW:
    case IR_STORE:
        return check_access(v, instruction);
    case IR_ARRAY_GET:
    case IR_ARRAY_SET:
        return type_of(v, instruction, 1) == IR_INT ? NULL : "an index is not an int";
    case IR_DOUBLE:
    case IR_ATOMIC:
        return check_words(v, instruction);
    case IR_FORK:
    case IR_IN_ORDER:
    case IR_JOIN:
        return v->open.count == 1 ? NULL : "a loop over items is mixed up with another construct";
    case IR_BARRIER:
        return v->is_in_items ? "a loop over items has a barrier" : NULL;
    case IR_JUMP:
        return check_jump(v, instruction, at);
    default:
        return instruction->opcode < IR_OPERATION_COUNT ? check_operation(v, instruction) : NULL;
    }
}

/* A value outlives a block if it comes before every jump to the block's end. */
static IrValue end_of_use(const Validator *v, const bool *is_left)
{
    for (uint32_t depth = v->open.count; depth-- > 0;) {
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): an array with a count has items */
        const IrInstruction *marker = &v->function->instructions[v->open.items[depth]];
        if (marker->opcode != IR_BLOCK || is_left[marker->link])
            return marker->opcode == IR_IF ? marker->other : marker->link;
    }
    return UINT32_MAX;
}

const char *ir_validate(Arena *arena, const IrFunction *function, IrValue *at)
{
    Validator v = {function, ARENA_ARRAY(arena, IrValue, function->count)};
    bool *is_left = ARENA_ARRAY(arena, bool, function->count);
    for (*at = 1; *at < function->count; ++*at) {
        const IrInstruction *instruction = &function->instructions[*at];
        const char *problem = check_scopes(&v, instruction, *at);
        if (problem || (problem = check_types(&v, instruction, *at)))
            return problem;

        if (instruction->opcode == IR_FORK || instruction->opcode == IR_JOIN)
            v.is_in_items = instruction->opcode == IR_FORK;
        if (instruction->opcode == IR_JUMP)
            is_left[instruction->link] = true;
        v.open.count -= instruction->opcode == IR_ELSE || instruction->opcode == IR_END;
        if (instruction->opcode == IR_ELSE || ir_opens(instruction))
            ARRAY_PUSH(arena, v.open, *at);
        v.usable_until[*at] = end_of_use(&v, is_left);
    }
    return v.open.count ? "a construct has no end" : NULL;
}
