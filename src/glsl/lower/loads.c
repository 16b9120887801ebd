/* Reads and writes places. Memory and IrArrays take an offset that does not fold; for anything else, every
 * word that it could mean is read, and selects choose among them. */
#include "glsl/lower/lowering.h"

/* Past this many selects for an access, an IrArray is quicker. */
enum { MAX_SELECTS = 16 };

static bool is_addressable(const Backing *backing)
{
    return backing->kind == BACKING_UNIFORM || backing->kind == BACKING_SHARED ||
           backing->kind == BACKING_ARRAY || backing_is_buffer(backing);
}

static uint32_t word_position(const Place *place, uint32_t word)
{
    uint32_t unit = backing_unit(place->backing);
    if (!place->swizzled && !place->component_stride)
        return place->start + word * unit;
    uint32_t words = type_component_words(place->type), component = word / words;
    return place->start +
           (place->swizzled ? place->swizzle[component] : component) * place_component_stride(place) +
           word % words * unit;
}

/* ---- Holes ---- */

/* Outside IrVariables, a bool is kept as an int. */
static IrType stored_type(IrType type)
{
    return type == IR_BOOL ? IR_INT : type;
}

static IrValue from_stored(IrBuilder *b, IrType type, IrValue value)
{
    return type == IR_BOOL ? ir_ne(b, value, ir_int(b, 0)) : value;
}

static IrValue to_stored(IrBuilder *b, IrValue value)
{
    return ir_type(b, value) == IR_BOOL ? ir_select(b, value, ir_int(b, 1), ir_int(b, 0)) : value;
}

static IrValue emit_hole(Lowering *l, IrHole *hole, IrType result_type, unsigned result_count)
{
    for (unsigned i = 0; i < IR_HOLE_OPERANDS; i++)
        if (hole->operands[i])
            hole->operand_count = (uint8_t)(i + 1);
    hole->result_type = result_type;
    hole->result_count = (uint8_t)result_count;
    IrValue result = 0;
    ir_hole(l->b, hole, &result);
    return result;
}

/* A word of a block whose instance is constant, or of shared memory. */
static IrHole memory_hole(Lowering *l, const Place *place, uint32_t position, uint32_t kind,
                          uint32_t shared_kind)
{
    const Binding *owner = place->backing->owner;
    if (place->backing->kind == BACKING_SHARED) {
        IrValue offset = place->offset ? ir_shl(l->b, place->offset, ir_int(l->b, 2)) : 0;
        return (IrHole){
            shared_kind, {4 * (owner->index + position), SHARED_BUFFER}, true, .operands = {offset}};
    }
    IrHole hole = {kind, {owner->index, position}, kind >= MODULE_LOAD, .operands = {place->offset}};
    if (place->instance)
        ir_is_constant(l->b, place->instance, &hole.details[2]);
    return hole;
}

/* What nothing writes may be read once, and early. */
static bool is_steady_memory(const Place *place)
{
    return place->backing->kind == BACKING_BLOCK ||
           (place->memory & (MEMORY_READ_ONLY | MEMORY_VOLATILE | MEMORY_COHERENT)) == MEMORY_READ_ONLY;
}

static IrValue read_hole(Lowering *l, const Place *place, uint32_t position, IrType type)
{
    BackingKind kind = place->backing->kind;
    IrHole hole = {MODULE_INPUT, {place->backing->owner->index, position}, .operands = {place->instance}};
    if (kind == BACKING_OUTPUT) {
        hole.kind = MODULE_READ_OUTPUT;
        hole.has_effect = true;
    } else if (kind == BACKING_UNIFORM) {
        hole.kind = MODULE_UNIFORM;
        hole.operands[0] = place->offset;
        hole.details[2] = position + choice_offset(place->choices, choice_count(place->choices) - 1);
    } else if (kind != BACKING_INPUT) {
        hole =
            memory_hole(l, place, position, is_steady_memory(place) ? MODULE_BLOCK : MODULE_LOAD, HOLE_LOAD);
    } else if (place->at) {
        hole.kind = MODULE_INPUT_AT;
        memcpy(hole.operands, place->at, 2 * sizeof *place->at);
    }
    return from_stored(l->b, type, emit_hole(l, &hole, stored_type(type), 1));
}

static void write_hole(Lowering *l, const Place *place, uint32_t position, IrValue value)
{
    IrHole hole = {MODULE_OUTPUT, {place->backing->owner->index, position}, true, .operands = {value}};
    if (place->backing->kind != BACKING_OUTPUT) {
        hole = memory_hole(l, place, position, MODULE_STORE, HOLE_STORE);
        hole.operands[1] = to_stored(l->b, value);
    }
    emit_hole(l, &hole, IR_INT, 0);
}

/* ---- Loads ---- */

static IrVariable variable_at(Lowering *l, const Backing *backing, uint32_t position, IrType type)
{
    if (!backing->variables[position].index)
        backing->variables[position] = ir_variable(l->b, type);
    return backing->variables[position];
}

static IrValue array_index(IrBuilder *b, const Place *place, uint32_t position)
{
    return place->offset ? ir_add(b, place->offset, ir_int(b, position)) : ir_int(b, position);
}

static IrValue read_word(Lowering *l, const Place *place, uint32_t position, IrType type)
{
    IrBuilder *b = l->b;
    const Backing *backing = place->backing;
    switch (backing->kind) {
    case BACKING_CONSTANT:
        return ir_constant(b, type, backing->bits ? backing->bits[position] : 0);
    case BACKING_VALUES:
        return backing->values[position];
    case BACKING_VARIABLES:
        return ir_get(b, variable_at(l, backing, position, type));
    case BACKING_ARRAY:
        return from_stored(
            b, type, ir_array_get(b, backing->array, stored_type(type), array_index(b, place, position)));
    default:
        return read_hole(l, place, position, type);
    }
}

/* How many choices an access selects among. It may ask for another attempt, with the variable in an IrArray;
 * what is emitted until then need not be right. */
static uint32_t choices_to_select(Lowering *l, const Place *place)
{
    const Backing *backing = place->backing;
    if (!place->choices || is_addressable(backing))
        return 1;
    uint32_t count = choice_count(place->choices);
    if (count * place->type->words <= MAX_SELECTS || !l->may_ask_arrays || !backing->owner ||
        backing->kind == BACKING_INPUT || backing->kind == BACKING_OUTPUT)
        return count;
    backing->owner->carried.needs_array = l->stores.asks_for_array = true;
    return 2;
}

/* Samplers, images and counters have no value, and reading one would make it active. */
static bool has_value(const Type *type, uint32_t word)
{
    return type->base == TYPE_SUBROUTINE || !type_contains_opaque(type) ||
           !type_is_opaque(type_at_word(type, word));
}

static void load_words(Lowering *l, const Place *place, IrValue *values)
{
    IrBuilder *b = l->b;
    uint32_t choices = choices_to_select(l, place);
    for (uint32_t choice = 0; choice < choices; choice++) {
        uint32_t offset = choice ? choice_offset(place->choices, choice) : 0;
        IrValue chosen = choice ? ir_eq(b, place->offset, ir_int(b, offset)) : 0;
        for (uint32_t word = 0; word < place->type->words; word++) {
            IrValue value = has_value(place->type, word)
                                ? read_word(l, place, word_position(place, word) + offset,
                                            lower_word_type(place->type, word))
                                : ir_int(b, 0);
            values[word] = choice ? ir_select(b, chosen, value, values[word]) : value;
        }
    }
}

/* How many parts a place must be taken apart into, or 0 if it is one run of words. */
static uint32_t separate_parts(const Place *place)
{
    const Type *type = place->type;
    bool is_vector = type_is_basic(type) && type->columns == 1;
    if (!place->has_instances && (!backing_is_buffer(place->backing) || is_vector))
        return 0;
    return type->base == TYPE_STRUCT ? type->length : type_part_count(type);
}

static const Place *part_of(Lowering *l, const Place *place, uint32_t index)
{
    return place->type->base == TYPE_STRUCT ? place_field(l, place, index)
                                            : place_index(l, place, ir_int(l->b, index));
}

/* The nesting of types bounds the recursion, here and in store_parts. */
static void load_parts(Lowering *l, const Place *place, IrValue *values)
{
    uint32_t parts = separate_parts(place);
    if (!parts)
        load_words(l, place, values);
    for (uint32_t i = 0; i < parts; i++) {
        const Place *part = part_of(l, place, i);
        load_parts(l, part, values);
        values += part->type->words;
    }
}

static const IrValue *load(Lowering *l, const Place *place, const void *unused)
{
    (void)unused;
    IrValue *values = lower_new_values(l, place->type);
    load_parts(l, place, values);
    return values;
}

const IrValue *place_load(Lowering *l, const Place *place)
{
    if (place->backing->kind == BACKING_VALUES && !place->choices && !place->swizzled)
        return place->backing->values + place->start;
    return backing_is_buffer(place->backing) ? place_branch(l, place, place->type, load, NULL)
                                             : load(l, place, NULL);
}

static void note_store(Lowering *l, const Place *place)
{
    Binding *owner = place->backing->owner;
    /* A stage has few outputs, and in an array each of their words would count as written. */
    if (l->may_ask_arrays && owner &&
        !(owner->variable->is_global && owner->variable->storage == STORAGE_OUT))
        exits_note_store(l->arena, &l->stores, &owner->carried, place->type->words);
}

/* ---- Stores ---- */

static void store_in_variables(Lowering *l, const Place *place, const IrValue *values)
{
    IrBuilder *b = l->b;
    note_store(l, place);
    uint32_t choices = choices_to_select(l, place);
    for (uint32_t choice = 0; choice < choices; choice++) {
        uint32_t offset = choice_offset(place->choices, choice);
        IrValue chosen = place->choices ? ir_eq(b, place->offset, ir_int(b, offset)) : 0;
        for (uint32_t word = 0; word < place->type->words; word++) {
            IrVariable variable = variable_at(l, place->backing, word_position(place, word) + offset,
                                              lower_word_type(place->type, word));
            ir_set(b, variable,
                   chosen ? ir_select(b, chosen, values[word], ir_get(b, variable)) : values[word]);
        }
    }
}

static void store_parts(Lowering *l, const Place *place, const IrValue *values)
{
    uint32_t parts = separate_parts(place);
    for (uint32_t word = 0; !parts && word < place->type->words; word++) {
        uint32_t position = word_position(place, word);
        if (place->backing->kind == BACKING_ARRAY)
            ir_array_set(l->b, place->backing->array, array_index(l->b, place, position),
                         to_stored(l->b, values[word]));
        else
            write_hole(l, place, position, values[word]);
    }
    for (uint32_t i = 0; i < parts; i++) {
        const Place *part = part_of(l, place, i);
        store_parts(l, part, values);
        values += part->type->words;
    }
}

static const IrValue *store(Lowering *l, const Place *place, const void *values)
{
    store_parts(l, place, values);
    return values;
}

void place_store(Lowering *l, const Place *place, const IrValue *values)
{
    BackingKind kind = place->backing->kind;
    if (kind == BACKING_VARIABLES)
        store_in_variables(l, place, values);
    else if (kind == BACKING_BUFFER || kind == BACKING_OUTPUT)
        place_branch(l, place, type_scalar(TYPE_VOID), store, values);
    else
        store_parts(l, place, values);
}

/* ---- Other accesses ---- */

static const IrValue *update(Lowering *l, const Place *place, const void *user)
{
    const BuiltinCall *call = user;
    IrHole hole = memory_hole(l, place, word_position(place, 0), MODULE_ATOMIC, HOLE_ATOMIC);
    hole.details[hole.kind == MODULE_ATOMIC ? 3 : 2] = call->overload->atomic;
    bool compares = call->overload->atomic == IR_ATOMIC_COMPARE_EXCHANGE;
    hole.operands[1] = *call->arguments[compares ? 2 : 1];
    hole.operands[2] = compares ? *call->arguments[1] : 0;
    IrValue old = emit_hole(l, &hole, IR_INT, 1);
    return arena_copy(l->arena, &old, sizeof old);
}

const IrValue *place_update(Lowering *l, const Place *place, const BuiltinCall *call)
{
    return place->backing->kind == BACKING_SHARED ? update(l, place, call)
                                                  : place_branch(l, place, place->type, update, call);
}

static const IrValue *measure(Lowering *l, const Place *array, const void *unused)
{
    (void)unused;
    IrBuilder *b = l->b;
    IrHole hole = memory_hole(l, array, 0, MODULE_BUFFER_SIZE, 0);
    IrValue start = ir_int(b, array->start), size = ir_umax(b, emit_hole(l, &hole, IR_INT, 1), start);
    IrValue length = ir_udiv(b, ir_sub(b, size, start), ir_int(b, type_stride(array->type, array->layout)));
    return arena_copy(l->arena, &length, sizeof length);
}

const IrValue *place_length(Lowering *l, const Place *array)
{
    if (type_is_unsized(array->type))
        return place_branch(l, array, type_scalar(TYPE_INT), measure, NULL);
    return arena_copy(l->arena, &(IrValue){ir_int(l->b, type_part_count(array->type))}, sizeof(IrValue));
}
