/* The instructions that only move words: they build composites, take them apart and choose among them. */
#include "spirv/translator.h"

/* Follows the literal indices from `index` on, and returns the word where that part begins. */
static uint32_t locate_part(Translator *t, const SpirvType **type, uint32_t index)
{
    uint32_t word = 0;
    for (; index < spirv_length(t->instruction); index++) {
        const SpirvType *whole = *type;
        uint32_t part = t->instruction[index];
        SPIRV_REQUIRE(t, part < whole->length, "the type %%%u has no part %u", whole->id, part);
        *type = spirv_part(whole, part);
        word += whole->members ? type_field_word(whole->type, part) : part * whole->part->type->words;
    }
    return word;
}

static void extract(Translator *t)
{
    const Value *composite = spirv_value(t, 3);
    if (composite->pointer) {
        SPIRV_REQUIRE(t, composite->type, "a pointer has no parts");
        Pointer pointer = spirv_pointer(t, 3);
        for (uint32_t i = 4; i < spirv_length(t->instruction); i++)
            spirv_step(t, &pointer, ir_int(t->b, t->instruction[i]));
        spirv_define_loaded(t, &pointer);
        return;
    }
    const SpirvType *type = composite->type;
    uint32_t word = locate_part(t, &type, 4);
    spirv_define(t, composite->words + word, type->type->words);
}

static IrValue *copy_words(Translator *t, const Value *value)
{
    return memcpy(spirv_new_words(t, value->count), value->words, value->count * sizeof(IrValue));
}

static void insert(Translator *t)
{
    const Value *object = spirv_data(t, 3), *composite = spirv_data(t, 4);
    const SpirvType *type = composite->type;
    uint32_t word = locate_part(t, &type, 5);
    spirv_check_words(t, type, object->words, object->count);
    IrValue *words = copy_words(t, composite);
    memcpy(words + word, object->words, object->count * sizeof *words);
    spirv_define(t, words, composite->count);
}

static void construct(Translator *t)
{
    uint32_t count = spirv_data_type(t, 1)->type->words, filled = 0;
    IrValue *words = spirv_new_words(t, count);
    for (uint32_t i = 3; i < spirv_length(t->instruction); i++) {
        const Value *part = spirv_data(t, i);
        SPIRV_REQUIRE(t, part->count <= count - filled, "the composite has too many constituents");
        memcpy(words + filled, part->words, part->count * sizeof *words);
        filled += part->count;
    }
    spirv_define(t, words, filled);
}

static const Value *vector_at(Translator *t, uint32_t index)
{
    const Value *value = spirv_data(t, index);
    SPIRV_REQUIRE(t, value->type->type->columns == 1 && value->type->length, "%%%u is not a vector",
                  t->instruction[index]);
    return value;
}

static void shuffle(Translator *t)
{
    enum { FIRST_COMPONENT = 5 };
    const Value *first = vector_at(t, 3), *second = vector_at(t, 4);
    uint32_t width = first->type->part->type->words;
    uint32_t count = (spirv_length(t->instruction) - FIRST_COMPONENT) * width;
    IrValue *words = spirv_new_words(t, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t component = t->instruction[FIRST_COMPONENT + i / width];
        /* The largest number leaves the component undefined. */
        uint64_t word = (component == UINT32_MAX ? 0 : (uint64_t)component * width) + i % width;
        SPIRV_REQUIRE(t, word < first->count + second->count, "the vectors have no component %u", component);
        words[i] = word < first->count ? first->words[word] : second->words[word - first->count];
    }
    spirv_define(t, words, count);
}

static void extract_dynamic(Translator *t)
{
    IrBuilder *b = t->b;
    const Value *vector = vector_at(t, 3);
    IrValue index = *spirv_components(t, 4, TYPE_INT, 1);
    uint32_t width = vector->type->part->type->words;
    IrValue *words = copy_words(t, vector);
    for (uint32_t i = width; i < vector->count; i++)
        words[i % width] = ir_select(b, ir_ule(b, ir_int(b, i / width), index), words[i], words[i % width]);
    spirv_define(t, words, width);
}

static void insert_dynamic(Translator *t)
{
    IrBuilder *b = t->b;
    const Value *vector = vector_at(t, 3), *component = spirv_data(t, 4);
    IrValue index = *spirv_components(t, 5, TYPE_INT, 1);
    spirv_check_words(t, vector->type->part, component->words, component->count);
    IrValue *words = copy_words(t, vector);
    for (uint32_t i = 0; i < vector->count; i++) {
        IrValue is_chosen = ir_eq(b, index, ir_int(b, i / component->count));
        words[i] = ir_select(b, is_chosen, component->words[i % component->count], words[i]);
    }
    spirv_define(t, words, vector->count);
}

static void choose(Translator *t)
{
    const Value *if_true = spirv_data(t, 4), *if_false = spirv_data(t, 5);
    const IrValue *conditions = spirv_components(t, 3, TYPE_BOOL, 1);
    uint32_t count = if_true->count, condition_count = spirv_data(t, 3)->count;
    spirv_check_words(t, if_true->type, if_false->words, if_false->count);
    IrValue *words = spirv_new_words(t, count);
    for (uint32_t i = 0; i < count; i++)
        words[i] =
            ir_select(t->b, conditions[i * condition_count / count], if_true->words[i], if_false->words[i]);
    spirv_define(t, words, count);
}

static void cast_bits(Translator *t)
{
    const Value *value = spirv_data(t, 3);
    BaseType from = value->type->type->base, to = spirv_data_type(t, 1)->type->base;
    IrValue *words = copy_words(t, value);
    for (uint32_t i = 0; i < value->count; i++) {
        if (from == TYPE_FLOAT && to != TYPE_FLOAT)
            words[i] = ir_as_int(t->b, words[i]);
        else if (to == TYPE_FLOAT && ir_type(t->b, words[i]) == IR_INT)
            words[i] = ir_as_float(t->b, words[i]);
    }
    spirv_define(t, words, value->count);
}

static void copy_object(Translator *t)
{
    spirv_bind(t, *spirv_value(t, 3));
}

bool spirv_run_composite(Translator *t)
{
    static const SpirvRule rules[] = {
        {SpvOpCompositeExtract, extract},
        {SpvOpCompositeConstruct, construct},
        {SpvOpConstantComposite, construct},
        {SpvOpSpecConstantComposite, construct},
        {SpvOpVectorShuffle, shuffle},
        {SpvOpCompositeInsert, insert},
        {SpvOpVectorExtractDynamic, extract_dynamic},
        {SpvOpVectorInsertDynamic, insert_dynamic},
        {SpvOpSelect, choose},
        {SpvOpBitcast, cast_bits},
        {SpvOpCopyObject, copy_object},
        {SpvOpImage, copy_object},
    };
    return spirv_run_rule(t, rules, COUNT(rules));
}
