/* Loads and stores, a word at a time. */
#include "spirv/translator.h"

/* Past this many selects for a word, an IrArray is quicker. */
enum { MAX_SELECTS = 4 };

/* Moves one word between `word` and the variable. */
typedef void Transfer(Translator *t, const Pointer *pointer, IrType type, IrValue *word);

/* Returns where the next word is. The depth of types bounds the recursion. */
static IrValue *transfer_words(Translator *t, const Pointer *pointer, Transfer *transfer, IrValue *words)
{
    const SpirvType *type = pointer->type;
    for (uint32_t i = 0; i < type->length; i++) {
        Pointer part = *pointer;
        spirv_step(t, &part, ir_int(t->b, i));
        words = transfer_words(t, &part, transfer, words);
    }
    Pointer word = *pointer;
    for (uint32_t i = 0; !type->length && i < type->type->words; i++) {
        transfer(t, &word, *spirv_word_types(t, type), words++);
        word.start += pointer->root->storage >= STORAGE_UNIFORM_BLOCK ? SPIRV_WORD_BYTES : 1;
    }
    return words;
}

/* Outside IrVariables, a bool is kept as an int. */
static IrType stored_type(IrType type)
{
    return type == IR_BOOL ? IR_INT : type;
}

static IrValue from_stored(IrBuilder *b, IrType type, IrValue value)
{
    return type == IR_BOOL ? ir_ne(b, value, ir_int(b, 0)) : value;
}

static IrValue to_stored(IrBuilder *b, IrType type, IrValue value)
{
    return type == IR_BOOL ? ir_select(b, value, ir_int(b, 1), ir_int(b, 0)) : value;
}

/* ---- Private variables ---- */

static IrValue array_index(IrBuilder *b, const Pointer *pointer)
{
    IrValue start = ir_int(b, pointer->start), offset = pointer->values[POINTER_OFFSET];
    return offset ? ir_add(b, offset, start) : start;
}

static IrVariable variable_at(Translator *t, const Root *root, uint32_t word, IrType type)
{
    if (!root->variables[word].index)
        root->variables[word] = ir_variable(t->b, type);
    return root->variables[word];
}

/* It may ask for another attempt, with the variable in an IrArray. What is emitted until then need not be
 * right, but must fold no more than the real thing would. */
static uint32_t choices_to_select(Translator *t, const Pointer *pointer)
{
    uint32_t count = choice_count(pointer->choices);
    if (count > MAX_SELECTS && !t->is_last_attempt) {
        spirv_decorate(t, pointer->root->id, pointer->root->member, HINT_NEEDS_ARRAY, 0);
        t->now.has_hints = true;
        return 2;
    }
    spirv_spend(t, count);
    return count;
}

static IrValue load_private(Translator *t, const Pointer *pointer, IrType type)
{
    IrBuilder *b = t->b;
    const Root *root = pointer->root;
    if (root->is_array)
        return from_stored(b, type, ir_array_get(b, root->array, stored_type(type), array_index(b, pointer)));
    IrValue value = ir_get(b, variable_at(t, root, pointer->start, type));
    for (uint32_t choice = 1, count = choices_to_select(t, pointer); choice < count; choice++) {
        uint32_t offset = choice_offset(pointer->choices, choice);
        value = ir_select(b, ir_eq(b, pointer->values[POINTER_OFFSET], ir_int(b, offset)),
                          ir_get(b, variable_at(t, root, pointer->start + offset, type)), value);
    }
    return value;
}

static void store_private(Translator *t, const Pointer *pointer, IrType type, IrValue value)
{
    IrBuilder *b = t->b;
    Root *root = pointer->root;
    spirv_note_write(t, root);
    if (root->is_array) {
        ir_array_set(b, root->array, array_index(b, pointer), to_stored(b, type, value));
        return;
    }
    if (!t->is_last_attempt && root->class != SpvStorageClassOutput)
        exits_note_store(&t->arena, &t->now.stores, &root->carried, 1);
    for (uint32_t choice = 0, count = choices_to_select(t, pointer); choice < count; choice++) {
        uint32_t offset = choice_offset(pointer->choices, choice);
        IrVariable variable = variable_at(t, root, pointer->start + offset, type);
        IrValue is_chosen = count > 1 ? ir_eq(b, pointer->values[POINTER_OFFSET], ir_int(b, offset)) : 0;
        ir_set(b, variable, is_chosen ? ir_select(b, is_chosen, value, ir_get(b, variable)) : value);
    }
}

/* ---- Outputs ---- */

void spirv_note_write(Translator *t, Root *root)
{
    if (root->class != SpvStorageClassOutput || root->is_written)
        return;
    root->is_written = true;
    spirv_use(t, root);
    ARRAY_PUSH(&t->arena, t->now.outputs, root);
    /* A loop may come back to the vertex that was emitted without it. */
    spirv_decorate(t, root->id, root->member, HINT_IS_WRITTEN, 0);
    t->now.has_hints |= t->now.has_emitted;
}

/* A word that nothing has touched is left out. In a geometry shader, a later turn of a loop might. */
static void write_output(Translator *t, const Pointer *pointer, IrType type, IrValue *word)
{
    const Root *root = pointer->root;
    if (!root->is_array && !root->variables[pointer->start].index && t->module->kind != STAGE_GEOMETRY)
        return;
    *word = load_private(t, pointer, type);
    ir_hole(t->b,
            &(IrHole){
                MODULE_OUTPUT, {root->index, pointer->start}, true, .operand_count = 1, .operands = {*word}},
            NULL);
}

void spirv_write_outputs(Translator *t)
{
    t->now.has_emitted = true;
    ARRAY_EACH (output, t->now.outputs) {
        Pointer pointer = spirv_pointer_to(*output);
        transfer_words(t, &pointer, write_output, spirv_new_words(t, pointer.type->type->words));
    }
}

/* ---- Any variable ---- */

static void load_word(Translator *t, const Pointer *pointer, IrType type, IrValue *word)
{
    static const ModuleHoleKind kinds[] = {
        [STORAGE_INPUT] = MODULE_INPUT,       [STORAGE_CONTROL_OUTPUT] = MODULE_READ_OUTPUT,
        [STORAGE_UNIFORM] = MODULE_UNIFORM,   [STORAGE_COUNTER] = MODULE_LOAD,
        [STORAGE_SHARED] = MODULE_LOAD,       [STORAGE_UNIFORM_BLOCK] = MODULE_BLOCK,
        [STORAGE_BUFFER_BLOCK] = MODULE_LOAD,
    };
    if (pointer->root->storage == STORAGE_PRIVATE) {
        *word = load_private(t, pointer, type);
        return;
    }
    ModuleHoleKind kind = pointer->is_read_only ? MODULE_BLOCK : kinds[pointer->root->storage];
    IrHole hole = {kind, .has_effect = kind == MODULE_LOAD || kind == MODULE_READ_OUTPUT, .result_count = 1,
                   .result_type = stored_type(type)};
    spirv_access(t, pointer, hole, word);
    *word = from_stored(t->b, type, *word);
}

static void store_word(Translator *t, const Pointer *pointer, IrType type, IrValue *word)
{
    IrValue stored = to_stored(t->b, type, *word);
    switch (pointer->root->storage) {
    case STORAGE_PRIVATE:
        store_private(t, pointer, type, *word);
        break;
    case STORAGE_CONTROL_OUTPUT:
        spirv_access(t, pointer, (IrHole){MODULE_OUTPUT, .has_effect = true, 1, .operands = {stored}}, NULL);
        break;
    case STORAGE_COUNTER:
    case STORAGE_SHARED:
    case STORAGE_BUFFER_BLOCK:
        spirv_access(t, pointer, (IrHole){MODULE_STORE, .has_effect = true, 2, .operands = {0, stored}},
                     NULL);
        break;
    default:
        spirv_fail(t, "the variable %%%u cannot be written", pointer->root->id);
    }
}

static IrValue *load(Translator *t, const Pointer *pointer)
{
    spirv_word_types(t, pointer->type);
    IrValue *words = spirv_new_words(t, pointer->type->type->words);
    transfer_words(t, pointer, load_word, words);
    return words;
}

void spirv_define_loaded(Translator *t, const Pointer *pointer)
{
    if (type_contains_opaque(pointer->type->type))
        spirv_define_pointer(t, pointer, pointer->type);
    else
        spirv_define(t, load(t, pointer), pointer->type->type->words);
}

void spirv_store(Translator *t, const Pointer *pointer, const IrValue *words, uint32_t count)
{
    spirv_check_words(t, pointer->type, words, count);
    transfer_words(t, pointer, store_word, (IrValue *)words);
}

static void run_load(Translator *t)
{
    Pointer pointer = spirv_pointer(t, 3);
    spirv_define_loaded(t, &pointer);
}

static void run_store(Translator *t)
{
    Pointer pointer = spirv_pointer(t, 1);
    const Value *value = spirv_data(t, 2);
    if (t->instruction != pointer.root->hoisted)
        spirv_store(t, &pointer, value->words, value->count);
}

static void run_copy(Translator *t)
{
    Pointer target = spirv_pointer(t, 1), source = spirv_pointer(t, 2);
    spirv_store(t, &target, load(t, &source), source.type->type->words);
}

/* ---- Interpolation ---- */

static void interpolate_word(Translator *t, const Pointer *pointer, IrType type, IrValue *word)
{
    IrHole hole = {MODULE_INPUT_AT, .result_count = 1, .result_type = type};
    uint32_t function = spirv_word(t, 4);
    if (function != GLSLstd450InterpolateAtCentroid) {
        bool at_sample = function == GLSLstd450InterpolateAtSample;
        hole.operand_count = at_sample ? 1 : 2;
        memcpy(hole.operands, spirv_components(t, 6, at_sample ? TYPE_INT : TYPE_FLOAT, hole.operand_count),
               hole.operand_count * sizeof(IrValue));
    }
    spirv_access(t, pointer, hole, word);
}

void spirv_run_interpolation(Translator *t)
{
    Pointer pointer = spirv_pointer(t, 5);
    const Root *root = pointer.root;
    const Type *type = pointer.type->type;
    SPIRV_REQUIRE(t,
                  t->module->kind == STAGE_FRAGMENT && root->storage == STORAGE_INPUT &&
                      type->base == TYPE_FLOAT && root->member == WHOLE &&
                      !spirv_has(t, root->id, WHOLE, SpvDecorationBuiltIn),
                  "only floats among a fragment shader's own inputs can be interpolated");
    IrValue *words = spirv_new_words(t, type->words);
    transfer_words(t, &pointer, interpolate_word, words);
    spirv_define(t, words, type->words);
}

bool spirv_run_memory(Translator *t)
{
    static const SpirvRule rules[] = {
        {SpvOpLoad, run_load}, {SpvOpStore, run_store}, {SpvOpCopyMemory, run_copy}};
    return spirv_run_rule(t, rules, COUNT(rules));
}
