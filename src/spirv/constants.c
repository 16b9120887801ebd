/* Declares constants, and specialises them. They are constants of the IR, which folds their operations. */
#include "spirv/translator.h"

/* The source's value for the current instruction, or NULL. */
static const uint32_t *specialisation(Translator *t)
{
    uint32_t id = spirv_word(t, 2);
    if (spirv_opcode(t->instruction) < SpvOpSpecConstantTrue || !spirv_has(t, id, WHOLE, SpvDecorationSpecId))
        return NULL;
    uint32_t number = spirv_decoration(t, id, WHOLE, SpvDecorationSpecId, 0);
    return map_get(&t->constants, &number, sizeof number);
}

static void declare_bool(Translator *t)
{
    SpvOp opcode = spirv_opcode(t->instruction);
    const uint32_t *given = specialisation(t);
    IrValue *words = spirv_new_words(t, 1);
    *words =
        ir_bool(t->b, given ? *given != 0 : opcode == SpvOpConstantTrue || opcode == SpvOpSpecConstantTrue);
    spirv_define(t, words, 1);
}

/* OpenGL can give only one word, which is a double's low one. */
static void declare_number(Translator *t)
{
    const Type *type = spirv_data_type(t, 1)->type;
    const uint32_t *given = specialisation(t);
    uint32_t count = type_component_words(type);
    IrValue *words = spirv_new_words(t, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bits = !given ? spirv_word(t, 3 + i) : i ? 0 : *given;
        words[i] = ir_constant(t->b, type->base == TYPE_FLOAT ? IR_FLOAT : IR_INT, bits);
    }
    spirv_define(t, words, count);
}

static void declare_zero(Translator *t)
{
    const SpirvType *type = spirv_data_type(t, 1);
    spirv_define(t, spirv_zeros(t, type), type->type->words);
}

static void declare_composite(Translator *t)
{
    spirv_run_composite(t);
    uint32_t id = spirv_word(t, 2);
    if (t->module->kind == STAGE_COMPUTE &&
        spirv_decoration(t, id, WHOLE, SpvDecorationBuiltIn, 0) == SpvBuiltInWorkgroupSize) {
        const IrValue *sizes = spirv_components(t, 2, TYPE_INT, 3);
        for (unsigned i = 0; i < 3; i++)
            ir_is_constant(t->b, sizes[i], &t->module->layout.local_size[i]);
    }
}

/* Runs the instruction that it wraps. */
static void declare_operation(Translator *t)
{
    const uint32_t *wrapper = t->instruction;
    uint32_t opcode = spirv_word(t, 3), length = spirv_length(wrapper) - 1;
    uint32_t *wrapped = arena_copy(&t->arena, wrapper + 1, length * sizeof *wrapped);
    wrapped[0] = length << SpvWordCountShift | (opcode & SpvOpCodeMask);
    wrapped[1] = wrapper[1];
    wrapped[2] = wrapper[2];
    t->instruction = wrapped;
    t->wrapper = wrapper;
    SPIRV_REQUIRE(t, spirv_run_arithmetic(t) || spirv_run_composite(t), "a constant cannot use the opcode %u",
                  opcode);
    t->instruction = wrapper;
    t->wrapper = NULL;
}

bool spirv_run_constant(Translator *t)
{
    static const SpirvRule rules[] = {
        {SpvOpConstant, declare_number},
        {SpvOpSpecConstant, declare_number},
        {SpvOpConstantTrue, declare_bool},
        {SpvOpConstantFalse, declare_bool},
        {SpvOpSpecConstantTrue, declare_bool},
        {SpvOpSpecConstantFalse, declare_bool},
        {SpvOpConstantComposite, declare_composite},
        {SpvOpSpecConstantComposite, declare_composite},
        {SpvOpSpecConstantOp, declare_operation},
        {SpvOpConstantNull, declare_zero},
        {SpvOpUndef, declare_zero},
    };
    return spirv_run_rule(t, rules, COUNT(rules));
}
