#include "ir/doubles.h"
#include "ir/function.h"

static const char *const type_names[] = {
    [IR_BOOL] = "bool", [IR_INT] = "int", [IR_FLOAT] = "float", [IR_POINTER] = "pointer"};

#define NAME(UPPER, lower) [IR_##UPPER] = #lower,
/* clang-format off */
static const char *const double_names[] = {
    IR_DOUBLE_UNARY_OPERATIONS(NAME) IR_DOUBLE_BINARY_OPERATIONS(NAME)
    IR_DOUBLE_COMPARISONS(NAME) IR_DOUBLE_OTHER_OPERATIONS(NAME)
};
/* clang-format on */

static bool has_value(const IrInstruction *instruction)
{
    unsigned opcode = instruction->opcode;
    return opcode == IR_PHI ||
           (opcode < IR_IF && opcode != IR_STORE && opcode != IR_ARRAY_SET && opcode != IR_IN_ORDER &&
            opcode != IR_JOIN && opcode != IR_FENCE && opcode != IR_BARRIER);
}

static void print_operand(Text *text, const IrFunction *function, IrValue value)
{
    const IrInstruction *instruction = &function->instructions[value];
    if (!value)
        text_printf(text, " -");
    else if (instruction->opcode != IR_CONSTANT)
        text_printf(text, " %%%u", value);
    else if (instruction->type == IR_FLOAT)
        text_printf(text, " %#.9g", (double)bits_float(instruction->bits));
    else if (instruction->type == IR_BOOL)
        text_printf(text, instruction->bits ? " true" : " false");
    else
        text_printf(text, instruction->bits < 4096 ? " %u" : " %#x", instruction->bits);
}

static void print_immediate(Text *text, const IrInstruction *instruction)
{
    switch (instruction->opcode) {
    case IR_LOAD:
    case IR_LOAD_ROW:
    case IR_STORE:
        text_printf(text, " (%u bytes at %+d", instruction->access.bytes, instruction->access.displacement);
        if (instruction->access.per_quad || instruction->access.per_block)
            text_printf(text, instruction->access.per_block ? ", per block" : ", per quad");
        if (instruction->access.stride)
            text_printf(text, ", stride %u", instruction->access.stride);
        text_printf(text, instruction->flags & IR_ORDERED ? ")" : ", constant)");
        break;
    case IR_DOUBLE:
        text_printf(text, " (%s)", double_names[instruction->bits]);
        break;
    case IR_ATOMIC:
    case IR_CONSTANT:
    case IR_ARGUMENT:
    case IR_QUAD_SWIZZLE:
    case IR_QUAD_PICK:
    case IR_RESULT:
    case IR_ARRAY:
        text_printf(text, " (%#x)", instruction->bits);
        break;
    case IR_BLOCK:
    case IR_LOOP:
    case IR_JUMP:
        text_printf(text, " (to %u)", instruction->link);
        break;
    default:
        break;
    }
}

void ir_print_instruction(Text *text, const IrFunction *function, IrValue at)
{
    const IrInstruction *instruction = &function->instructions[at];
    const char *varying = instruction->flags & IR_VARYING ? "varying " : "";
    if (has_value(instruction))
        text_printf(text, "%%%u = %s%s ", at, varying, type_names[instruction->type]);
    else
        text_printf(text, "%u: %s", at, varying);
    text_printf(text, "%s", ir_signatures[instruction->opcode].name);
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        print_operand(text, function, instruction->operands[i]);
    print_immediate(text, instruction);
}

void ir_print(Text *text, const IrFunction *function)
{
    enum { DEEPEST_INDENT = 32 };
    int depth = 1;
    for (IrValue at = 1; at < function->count; at++) {
        const IrInstruction *instruction = &function->instructions[at];
        if (instruction->opcode == IR_CONSTANT)
            continue;
        depth -= instruction->opcode == IR_ELSE || instruction->opcode == IR_END;
        text_printf(text, "%*s", 2 * MIN(depth, DEEPEST_INDENT), "");
        ir_print_instruction(text, function, at);
        text_printf(text, "\n");
        depth += instruction->opcode == IR_ELSE || ir_opens(instruction);
    }
}
