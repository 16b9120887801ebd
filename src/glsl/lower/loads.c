/* Reads and writes places. Uniforms and IrArrays take an offset that does not fold; for anything else, every
 * word that it could mean is read, and selects choose among them. */
#include "glsl/lower/lowering.h"

/* Past this many selects for an access, an IrArray is quicker. */
enum { MAX_SELECTS = 16 };

static bool is_addressable(const Backing *backing)
{
    return backing->kind == BACKING_UNIFORM || backing->kind == BACKING_BLOCK ||
           backing->kind == BACKING_ARRAY;
}

static uint32_t word_position(const Place *place, uint32_t word)
{
    return place->start + (place->swizzled ? place->swizzle[word] : word) * place->component_stride;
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

static IrValue read_hole(Lowering *l, const Place *place, uint32_t position, IrType type)
{
    IrHole hole = {.details = {place->backing->owner->index, position}, .result_count = 1};
    hole.result_type = stored_type(type);
    hole.operands[0] = place->offset;
    if (place->backing->kind == BACKING_INPUT) {
        hole.kind = MODULE_INPUT;
        hole.operands[0] = place->instance;
    } else if (place->backing->kind == BACKING_UNIFORM) {
        hole.kind = MODULE_UNIFORM;
        hole.details[2] = position + place_choice_offset(place, place_choice_count(place) - 1);
    } else {
        hole.kind = MODULE_BLOCK;
        if (place->instance)
            ir_is_constant(l->b, place->instance, &hole.details[2]);
    }
    hole.operand_count = hole.operands[0] != 0;

    IrValue result;
    ir_hole(l->b, &hole, &result);
    return from_stored(l->b, type, result);
}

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
    if (!place->choices || is_addressable(place->backing))
        return 1;
    uint32_t count = place_choice_count(place);
    Binding *owner = place->backing->owner;
    if (count * place->type->words <= MAX_SELECTS || !l->may_ask_arrays || !owner ||
        place->backing->kind == BACKING_INPUT)
        return count;
    owner->needs_array = l->asked_for_array = true;
    return 2;
}

static void load_words(Lowering *l, const Place *place, IrValue *values)
{
    IrBuilder *b = l->b;
    uint32_t choices = choices_to_select(l, place);
    for (uint32_t choice = 0; choice < choices; choice++) {
        uint32_t offset = choice ? place_choice_offset(place, choice) : 0;
        IrValue chosen = choice ? ir_eq(b, place->offset, ir_int(b, offset)) : 0;
        for (uint32_t word = 0; word < place->type->words; word++) {
            /* A sampler has no value, and reading it would make it active. */
            bool is_sampler =
                !type_is_basic(place->type) && type_at_word(place->type, word)->base == TYPE_SAMPLER;
            IrValue value = is_sampler ? ir_int(b, 0)
                                       : read_word(l, place, word_position(place, word) + offset,
                                                   lower_word_type(place->type, word));
            values[word] = choice ? ir_select(b, chosen, value, values[word]) : value;
        }
    }
}

/* Takes apart what is not one run of words. The nesting of structs bounds the recursion. */
static void load_parts(Lowering *l, const Place *place, IrValue *values)
{
    const Type *type = place->type;
    bool is_vector = type_is_basic(type) && type->columns == 1;
    if (!place->has_instances && (place->backing->kind != BACKING_BLOCK || is_vector)) {
        load_words(l, place, values);
        return;
    }
    bool is_struct = type->base == TYPE_STRUCT;
    for (uint32_t i = 0; i < (is_struct ? type->length : type_part_count(type)); i++) {
        const Place *part = is_struct ? place_field(l, place, i) : place_index(l, place, ir_int(l->b, i));
        load_parts(l, part, values);
        values += part->type->words;
    }
}

const IrValue *place_load(Lowering *l, const Place *place)
{
    if (place->backing->kind == BACKING_VALUES && !place->choices && !place->swizzled)
        return place->backing->values + place->start;
    IrValue *values = lower_new_values(l, place->type);
    load_parts(l, place, values);
    return values;
}

static void store_in_array(IrBuilder *b, const Place *place, const IrValue *values)
{
    for (uint32_t word = 0; word < place->type->words; word++) {
        IrValue value = values[word];
        if (lower_word_type(place->type, word) == IR_BOOL)
            value = ir_mask(b, value);
        ir_array_set(b, place->backing->array, array_index(b, place, word_position(place, word)), value);
    }
}

void place_store(Lowering *l, const Place *place, const IrValue *values)
{
    IrBuilder *b = l->b;
    if (place->backing->kind == BACKING_ARRAY) {
        store_in_array(b, place, values);
        return;
    }
    uint32_t choices = choices_to_select(l, place);
    for (uint32_t choice = 0; choice < choices; choice++) {
        uint32_t offset = place_choice_offset(place, choice);
        IrValue chosen = place->choices ? ir_eq(b, place->offset, ir_int(b, offset)) : 0;
        for (uint32_t word = 0; word < place->type->words; word++) {
            IrVariable variable = variable_at(l, place->backing, word_position(place, word) + offset,
                                              lower_word_type(place->type, word));
            ir_set(b, variable,
                   chosen ? ir_select(b, chosen, values[word], ir_get(b, variable)) : values[word]);
        }
    }
}
