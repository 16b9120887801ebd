/* Finds and checks the operands of an instruction, and binds its result.
 *
 * SPIR-V lets a value be used wherever its definition dominates, but the IR only until its construct ends.
 * So a value that another block mentions is also copied to variables, which cost nothing unless they are
 * read.
 */
#include "spirv/translator.h"

const SpirvType *spirv_type(Translator *t, uint32_t index)
{
    uint32_t id = spirv_word(t, index);
    const SpirvType *type = spirv_entity(t, id)->type;
    SPIRV_REQUIRE(t, type, "%%%u is not a type", id);
    return type;
}

static void require_data(Translator *t, const SpirvType *type)
{
    SPIRV_REQUIRE(t, type->type && !type_contains_opaque(type->type) && !type->has_runtime_array,
                  "a value cannot have the type %%%u", type->id);
    SPIRV_REQUIRE(t, type->type->words <= SPIRV_MAX_VALUE_WORDS, "the type %%%u has more than %d words",
                  type->id, SPIRV_MAX_VALUE_WORDS);
}

const SpirvType *spirv_data_type(Translator *t, uint32_t index)
{
    const SpirvType *type = spirv_type(t, index);
    require_data(t, type);
    return type;
}

/* The depth of types bounds the recursion. */
static void list_word_types(const SpirvType *type, uint8_t *types)
{
    BaseType base = type->type->base;
    if (!type->length)
        memset(types,
               base == TYPE_FLOAT  ? IR_FLOAT
               : base == TYPE_BOOL ? IR_BOOL
                                   : IR_INT,
               type->type->words);
    for (uint32_t i = 0; i < type->length; i++) {
        const SpirvType *part = spirv_part(type, i);
        list_word_types(part, types);
        types += part->type->words;
    }
}

const uint8_t *spirv_word_types(Translator *t, const SpirvType *type)
{
    require_data(t, type);
    spirv_spend(t, type->type->words);
    if (!type->word_types) {
        uint8_t *types = arena_reserve(&t->arena, type->type->words);
        list_word_types(type, types);
        ((SpirvType *)type)->word_types = types;
    }
    return type->word_types;
}

void spirv_check_words(Translator *t, const SpirvType *type, const IrValue *words, uint32_t count)
{
    const uint8_t *types = spirv_word_types(t, type);
    bool matches = count == type->type->words;
    for (uint32_t i = 0; matches && i < count; i++)
        matches = ir_type(t->b, words[i]) == types[i];
    SPIRV_REQUIRE(t, matches, "a value does not have the type %%%u", type->id);
}

/* ---- Words and variables ---- */

IrValue *spirv_new_words(Translator *t, uint32_t count)
{
    spirv_spend(t, count);
    return ARENA_ARRAY(&t->arena, IrValue, count);
}

IrValue *spirv_zeros(Translator *t, const SpirvType *type)
{
    const uint8_t *types = spirv_word_types(t, type);
    IrValue *words = spirv_new_words(t, type->type->words);
    for (uint32_t i = 0; i < type->type->words; i++)
        words[i] = ir_constant(t->b, types[i], 0);
    return words;
}

IrVariable *spirv_new_variables(Translator *t, const SpirvType *type)
{
    const uint8_t *types = spirv_word_types(t, type);
    IrVariable *variables = ARENA_ARRAY(&t->arena, IrVariable, type->type->words);
    for (uint32_t i = 0; i < type->type->words; i++)
        variables[i] = ir_variable(t->b, types[i]);
    return variables;
}

void spirv_set_variables(Translator *t, const SpirvType *type, const IrVariable *variables,
                         const Value *value)
{
    spirv_check_words(t, type, value->words, value->count);
    for (uint32_t i = 0; i < value->count; i++)
        ir_set(t->b, variables[i], value->words[i]);
}

IrValue *spirv_get_variables(Translator *t, const SpirvType *type, const IrVariable *variables)
{
    IrValue *words = spirv_new_words(t, type->type->words);
    for (uint32_t i = 0; i < type->type->words; i++)
        words[i] = ir_get(t->b, variables[i]);
    return words;
}

/* ---- Operands ---- */

const Value *spirv_value(Translator *t, uint32_t index)
{
    uint32_t id = spirv_word(t, index);
    const Value *value = spirv_entity(t, id)->value;
    SPIRV_REQUIRE(t, value && (!value->scope->is_closed || value->copies), "%%%u has no value here", id);
    if (!value->scope->is_closed)
        return value;

    IrValue *words = spirv_new_words(t, value->count);
    for (uint32_t i = 0; i < value->count; i++)
        words[i] = value->copies[i].index ? ir_get(t->b, value->copies[i]) : value->words[i];
    return arena_copy(&t->arena, &(Value){value->type, value->pointer, words, value->count}, sizeof *value);
}

const Value *spirv_data(Translator *t, uint32_t index)
{
    const Value *value = spirv_value(t, index);
    SPIRV_REQUIRE(t, !value->pointer && value->count, "%%%u is not data", t->instruction[index]);
    return value;
}

const IrValue *spirv_components(Translator *t, uint32_t index, BaseType base, unsigned count)
{
    const Value *value = spirv_data(t, index);
    const Type *type = value->type->type;
    SPIRV_REQUIRE(t, spirv_signless(type->base) == base && type->columns == 1 && type->rows >= count,
                  "%%%u does not have %u components of type %s", t->instruction[index], count,
                  type_scalar(base)->name);
    return value->words;
}

uint32_t spirv_constant(Translator *t, uint32_t index)
{
    uint32_t bits;
    SPIRV_REQUIRE(t, ir_is_constant(t->b, *spirv_components(t, index, TYPE_INT, 1), &bits),
                  "%%%u is not a constant", t->instruction[index]);
    return bits;
}

Pointer spirv_pointer(Translator *t, uint32_t index)
{
    const Value *value = spirv_value(t, index);
    SPIRV_REQUIRE(t, value->pointer && !value->pointer->root->scope->is_closed,
                  "%%%u does not lead to a variable", t->instruction[index]);
    Pointer pointer = *value->pointer;
    memcpy(pointer.values, value->words, sizeof pointer.values);
    return pointer;
}

/* ---- Results ---- */

static IrVariable *copy_to_variables(Translator *t, const Value *value)
{
    spirv_spend(t, value->count);
    IrVariable *copies = ARENA_ARRAY(&t->arena, IrVariable, value->count);
    for (uint32_t i = 0; i < value->count; i++) {
        uint32_t bits;
        if (value->words[i] && !ir_is_constant(t->b, value->words[i], &bits)) {
            copies[i] = ir_variable(t->b, ir_type(t->b, value->words[i]));
            ir_set(t->b, copies[i], value->words[i]);
        }
    }
    return copies;
}

Value *spirv_bind(Translator *t, Value value)
{
    Entity *entity = spirv_entity(t, spirv_word(t, 2));
    bool may_outlive_scope = entity->leaves_home && t->now.frame && t->now.scope != t->now.frame->scope;
    value.scope = t->now.scope;
    value.copies = may_outlive_scope ? copy_to_variables(t, &value) : NULL;
    Value *bound = arena_copy(&t->arena, &value, sizeof value);
    entity->value = bound;
    return bound;
}

Value *spirv_define(Translator *t, const IrValue *words, uint32_t count)
{
    const SpirvType *type = spirv_type(t, 1);
    spirv_check_words(t, type, words, count);
    return spirv_bind(t, (Value){type, .words = words, .count = count});
}

void spirv_define_pointer(Translator *t, const Pointer *pointer, const SpirvType *type)
{
    const Pointer *kept = arena_copy(&t->arena, pointer, sizeof *pointer);
    spirv_bind(t, (Value){type, kept, kept->values, POINTER_VALUES});
}
