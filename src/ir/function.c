#include "ir/function.h"

#include <stdlib.h>

#define UNARY(NAME, name, R, X) [IR_##NAME] = {#name, IR_##R, {IR_##X}, 1},
#define BINARY(NAME, name, R, X, Y) [IR_##NAME] = {#name, IR_##R, {IR_##X, IR_##Y}, 2},
#define TERNARY(NAME, name, R, X, Y, Z) [IR_##NAME] = {#name, IR_##R, {IR_##X, IR_##Y, IR_##Z}, 3},
#define OTHER(NAME, name) [IR_##NAME] = {#name},

/* clang-format off */
const IrSignature ir_signatures[IR_OPCODE_COUNT] = {
    IR_UNARY_OPERATIONS(UNARY)
    IR_BINARY_OPERATIONS(BINARY)
    IR_TERNARY_OPERATIONS(TERNARY)
    IR_OTHER_OPCODES(OTHER)
};
/* clang-format on */

size_t ir_function_size(const IrFunction *function)
{
    size_t size = sizeof *function + function->count * sizeof(IrInstruction);
    for (IrValue at = 0; at < function->count; at++)
        size += function->instructions[at].operand_count * sizeof(IrValue);
    return size;
}

IrFunction *ir_function_copy(const IrFunction *function)
{
    IrFunction *copy = malloc(ir_function_size(function));
    if (!copy)
        return NULL;
    *copy = *function;
    copy->instructions = (IrInstruction *)(copy + 1);

    IrValue *operands = (IrValue *)(copy->instructions + copy->count);
    for (IrValue at = 0; at < copy->count; at++) {
        const IrInstruction *instruction = &function->instructions[at];
        copy->instructions[at] = *instruction;
        copy->instructions[at].operands = operands;
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            *operands++ = instruction->operands[i];
    }
    return copy;
}

void ir_function_free(IrFunction *function)
{
    free(function);
}

IrHole ir_hole_at(const IrFunction *function, IrValue at)
{
    const IrInstruction *instruction = &function->instructions[at];
    IrHole hole = {
        .kind = function->instructions[instruction->operands[0]].bits,
        .has_effect = instruction->flags & IR_EFFECT,
        .operand_count = (uint8_t)(instruction->operand_count - IR_HOLE_HEADER),
        .result_count = (uint8_t)instruction->bits,
        .result_type = instruction->type,
    };
    for (unsigned i = 0; i < IR_HOLE_DETAILS; i++)
        hole.details[i] = function->instructions[instruction->operands[1 + i]].bits;
    memcpy(hole.operands, instruction->operands + IR_HOLE_HEADER, hole.operand_count * sizeof(IrValue));
    return hole;
}

void ir_visit_holes(const IrFunction *function, IrVisitHole *visit, void *user)
{
    for (IrValue at = 1; at < function->count; at++) {
        if (function->instructions[at].opcode == IR_HOLE) {
            IrHole hole = ir_hole_at(function, at);
            visit(&hole, user);
        }
    }
}

bool ir_uses_quads(const IrFunction *function)
{
    for (IrValue at = 1; at < function->count; at++) {
        if (function->instructions[at].opcode == IR_QUAD_SWIZZLE)
            return true;
    }
    return false;
}
