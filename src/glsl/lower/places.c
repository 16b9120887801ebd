/* Chooses what holds each variable, and locates its parts.
 *
 * A variable that is never written after its declaration is just its values, so constants fold even inside
 * loops. Others are IrVariables, or an IrArray if they are huge or their indices do not fold.
 */
#include "glsl/lower/lowering.h"

enum { MAX_SEPARATE_WORDS = 1024 };

IrType lower_word_type(const Type *type, uint32_t word)
{
    BaseType base = type_is_basic(type) ? type->base : type_at_word(type, word)->base;
    return base == TYPE_FLOAT ? IR_FLOAT : base == TYPE_BOOL ? IR_BOOL : IR_INT;
}

static Place *place_of_backing(Lowering *l, const Type *type, const Backing *backing)
{
    struct {
        Place place;
        Backing backing;
    } *both = arena_reserve(l->arena, sizeof *both);
    both->backing = *backing;
    both->place = (Place){&both->backing, type};
    return &both->place;
}

const Place *place_of_constant(Lowering *l, const Type *type, const uint32_t *bits, Binding *owner)
{
    return place_of_backing(l, type, &(Backing){BACKING_CONSTANT, owner, .bits = bits});
}

const Place *place_of_values(Lowering *l, const Type *type, const IrValue *values, Binding *owner)
{
    return place_of_backing(l, type, &(Backing){BACKING_VALUES, owner, .values = values});
}

const Place *place_of_interface(Lowering *l, Binding *binding)
{
    static const BackingKind kinds[] = {
        [STORAGE_IN] = BACKING_INPUT,        [STORAGE_OUT] = BACKING_OUTPUT,
        [STORAGE_UNIFORM] = BACKING_UNIFORM, [STORAGE_BUFFER] = BACKING_BUFFER,
        [STORAGE_SHARED] = BACKING_SHARED,
    };
    const Variable *variable = binding->variable;
    const Type *type = variable->declared.type;
    BackingKind kind = kinds[variable->storage];
    if (kind == BACKING_UNIFORM && variable->declared.is_block)
        kind = BACKING_BLOCK;
    if (variable->per_vertex)
        type = type_array(l->arena, type,
                          kind == BACKING_INPUT && l->kind != STAGE_GEOMETRY ? MAX_PATCH_VERTICES
                                                                             : l->stage->vertices);
    Place *place = place_of_backing(l, type, &(Backing){kind, binding});
    place->has_instances =
        variable->per_vertex || (backing_is_buffer(place->backing) && type->base == TYPE_ARRAY);
    place->layout.std430 = variable_block_layout(&variable->declared).std430;
    return place;
}

static const Place *create_writable(Lowering *l, const Type *type, const IrValue *values, Backing backing)
{
    bool is_array = type->words > MAX_SEPARATE_WORDS || (backing.owner && backing.owner->carried.needs_array);
    backing.kind = is_array ? BACKING_ARRAY : BACKING_VARIABLES;
    if (is_array && (l->array_words += type->words) > MAX_PRIVATE_WORDS)
        longjmp(*l->arena->escape, LOWER_ESCAPE_ARRAYS);
    if (is_array)
        backing.array = ir_array(l->b, type->words);
    else
        backing.variables = ARENA_ARRAY(l->arena, IrVariable, type->words);

    const Place *place = place_of_backing(l, type, &backing);
    /* In a loop, a variable would keep its value from the turn before, and a register with it. */
    if (!values && !is_array && l->outermost_loop.index)
        values = place_load(l, place_of_constant(l, type, NULL, NULL));
    if (values)
        place_store(l, place, values);
    if (backing.owner)
        exits_declare(&l->stores, &backing.owner->carried, type->words);
    return place;
}

const Place *place_create(Lowering *l, const Type *type, const IrValue *values, Binding *owner)
{
    return create_writable(l, type, values, (Backing){.owner = owner});
}

static const Place *opaque_origin(Lowering *l, const Place *place)
{
    return type_contains_opaque(place->type) ? place_of_opaque(l, place) : NULL;
}

const Place *place_snapshot(Lowering *l, const Place *place, Binding *owner)
{
    const Backing *backing = place->backing;
    if (backing->owner && (backing->kind < BACKING_BUFFER ||
                           (backing->kind >= BACKING_VARIABLES && !backing->owner->variable->writes)))
        return place;
    return place_of_backing(
        l, place->type,
        &(Backing){BACKING_VALUES, owner, .values = place_load(l, place), .origin = opaque_origin(l, place)});
}

void place_declare(Lowering *l, Binding *binding, const uint32_t *constant, const IrValue *values)
{
    const Variable *variable = binding->variable;
    const Type *type = type_with_extent(l->arena, variable->declared.type, variable->extent);
    binding->place =
        values ? place_of_values(l, type, values, binding) : place_of_constant(l, type, constant, binding);
    if (variable->writes || binding->carried.needs_array)
        binding->place =
            place_create(l, type, values || constant ? place_load(l, binding->place) : NULL, binding);
}

void place_declare_parameter(Lowering *l, Binding *binding, const Place *argument)
{
    const Variable *variable = binding->variable;
    if (!variable->writes && !binding->carried.needs_array) {
        binding->place = argument;
        return;
    }
    binding->place = create_writable(l, variable->declared.type, place_load(l, argument),
                                     (Backing){.owner = binding, .origin = opaque_origin(l, argument)});
}

static Place *derive(Lowering *l, const Place *base, const Type *type)
{
    Place *place = arena_copy(l->arena, base, sizeof *base);
    place->type = type;
    return place;
}

static void add_choice(Lowering *l, Place *place, IrValue index, uint32_t count, uint32_t stride)
{
    uint32_t constant;
    if (ir_is_constant(l->b, index, &constant)) {
        place->start += constant * stride;
        return;
    }
    IrValue offset = ir_mul(l->b, index, ir_int(l->b, stride));
    place->offset = place->offset ? ir_add(l->b, place->offset, offset) : offset;
    place->choices = arena_copy(l->arena, &(Choice){count, stride, place->choices}, sizeof(Choice));
}

/* Turns an index into a swizzle into one into the vector behind it, and returns the bound of that. */
static uint32_t index_through_swizzle(IrBuilder *b, const Place *base, IrValue *index)
{
    IrValue component = ir_int(b, base->swizzle[0]);
    uint32_t count = base->swizzle[0] + 1U;
    for (unsigned i = 1; i < base->type->rows; i++) {
        component = ir_select(b, ir_eq(b, *index, ir_int(b, i)), ir_int(b, base->swizzle[i]), component);
        count = MAX(count, base->swizzle[i] + 1U);
    }
    *index = component;
    return count;
}

const Place *place_index(Lowering *l, const Place *base, IrValue index)
{
    IrBuilder *b = l->b;
    const Type *type = base->type;
    Place *place = derive(l, base, type_part(type));
    uint32_t count = type_part_count(type), stride = place->type->words;
    /* An array that its buffer sizes has a count of 0. The buffer bounds it, once its offset cannot wrap. */
    if (count)
        index = count == 1 ? ir_int(b, 0) : ir_umin(b, index, ir_int(b, count - 1));
    if (base->has_instances) {
        place->has_instances = backing_is_buffer(base->backing) && place->type->base == TYPE_ARRAY;
        place->instance =
            base->instance ? ir_add(b, ir_mul(b, base->instance, ir_int(b, count)), index) : index;
        return place;
    }

    if (type_is_basic(type) && type->columns == 1) {
        stride = place_component_stride(base);
        if (base->swizzled)
            count = index_through_swizzle(b, base, &index);
        place->swizzled = false;
    } else if (backing_is_buffer(base->backing)) {
        stride = type_stride(type, base->layout);
        if (!count)
            index = ir_umin(b, index, ir_int(b, INT32_MAX / stride));
        if (type_is_matrix(type) && base->layout.row_major) {
            place->component_stride = (uint8_t)stride;
            stride = type_component_words(type) * backing_unit(base->backing);
        }
    }
    add_choice(l, place, index, count, stride);
    return place;
}

const Place *place_field(Lowering *l, const Place *base, uint32_t field)
{
    const Type *type = base->type;
    Place *place = derive(l, base, type->fields[field].type);
    if (backing_is_buffer(base->backing)) {
        place->start += type_offset(type, field, base->layout);
        place->layout = type_field_layout(&type->fields[field], base->layout);
        place->memory |= type->fields[field].memory;
    } else {
        place->start += type_field_word(type, field);
    }
    return place;
}

const Place *place_swizzle(Lowering *l, const Place *base, const Type *type, const uint8_t *swizzle)
{
    Place *place = derive(l, base, type);
    for (unsigned i = 0; i < type->rows; i++)
        place->swizzle[i] = base->swizzled ? base->swizzle[swizzle[i]] : swizzle[i];
    place->swizzled = true;
    return place;
}

const Place *place_of_opaque(Lowering *l, const Place *place)
{
    const Place *origin = place->backing->origin;
    if (!origin)
        return place;
    Place *opaque = derive(l, origin, place->type);
    opaque->start += place->start;
    if (place->offset)
        opaque->offset = origin->offset ? ir_add(l->b, origin->offset, place->offset) : place->offset;
    for (const Choice *choice = place->choices; choice; choice = choice->outer)
        opaque->choices =
            arena_copy(l->arena, &(Choice){choice->count, choice->stride, opaque->choices}, sizeof(Choice));
    return opaque;
}

const IrValue *place_branch(Lowering *l, const Place *place, const Type *result, PlaceAction *action,
                            const void *user)
{
    IrBuilder *b = l->b;
    bool by_block = backing_is_buffer(place->backing);
    IrValue selector = by_block ? place->instance : place->offset;
    uint32_t constant;
    if (!selector || (by_block && ir_is_constant(b, selector, &constant)))
        return action(l, place, user);

    const Place *merged = place_create(l, result, NULL, NULL);
    uint32_t count = by_block ? type_element_count(place->backing->owner->variable->declared.type)
                              : choice_count(place->choices);
    for (uint32_t i = 0; i < count; i++) {
        Place *one = derive(l, place, place->type);
        uint32_t value = by_block ? i : choice_offset(place->choices, i);
        if (by_block) {
            one->instance = ir_int(b, value);
        } else {
            one->start += value;
            one->offset = 0;
            one->choices = NULL;
        }
        ir_if(b, ir_eq(b, selector, ir_int(b, value)));
        place_store(l, merged, action(l, one, user));
        ir_end_if(b);
    }
    return place_load(l, merged);
}
