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
    both->place = (Place){&both->backing, type, .component_stride = 1};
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
    const Variable *variable = binding->variable;
    const Type *type = variable->declared.type;
    BackingKind kind = variable->storage == STORAGE_IN ? BACKING_INPUT
                       : variable->declared.is_block   ? BACKING_BLOCK
                                                       : BACKING_UNIFORM;
    if (variable->per_vertex)
        type = type_array(l->arena, type, l->stage->vertices);
    Place *place = place_of_backing(l, type, &(Backing){kind, binding});
    place->has_instances = variable->per_vertex || (kind == BACKING_BLOCK && type->base == TYPE_ARRAY);
    return place;
}

static const Place *create_writable(Lowering *l, const Type *type, const IrValue *values, Backing backing)
{
    bool is_array = type->words > MAX_SEPARATE_WORDS || (backing.owner && backing.owner->needs_array);
    backing.kind = is_array ? BACKING_ARRAY : BACKING_VARIABLES;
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
    return place;
}

const Place *place_create(Lowering *l, const Type *type, const IrValue *values, Binding *owner)
{
    return create_writable(l, type, values, (Backing){.owner = owner});
}

static const Place *sampler_origin(Lowering *l, const Place *place)
{
    return type_contains(place->type, TYPE_SAMPLER) ? place_of_sampler(l, place) : NULL;
}

const Place *place_snapshot(Lowering *l, const Place *place, Binding *owner)
{
    const Backing *backing = place->backing;
    if (backing->owner && (backing->kind < BACKING_VARIABLES || !backing->owner->variable->writes))
        return place;
    return place_of_backing(l, place->type,
                            &(Backing){BACKING_VALUES, owner, .values = place_load(l, place),
                                       .samplers = sampler_origin(l, place)});
}

void place_declare(Lowering *l, Binding *binding, const uint32_t *constant, const IrValue *values)
{
    const Variable *variable = binding->variable;
    const Type *type = type_with_extent(l->arena, variable->declared.type, variable->extent);
    binding->place =
        values ? place_of_values(l, type, values, binding) : place_of_constant(l, type, constant, binding);
    if (variable->writes || binding->needs_array)
        binding->place =
            place_create(l, type, values || constant ? place_load(l, binding->place) : NULL, binding);
}

void place_declare_parameter(Lowering *l, Binding *binding, const Place *argument)
{
    const Variable *variable = binding->variable;
    if (!variable->writes && !binding->needs_array) {
        binding->place = argument;
        return;
    }
    binding->place = create_writable(l, variable->declared.type, place_load(l, argument),
                                     (Backing){.owner = binding, .samplers = sampler_origin(l, argument)});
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
    enum { WORD = 4 };
    const Type *type = base->type;
    Place *place = derive(l, base, type_part(type));
    uint32_t count = type_part_count(type), stride = place->type->words;
    index = count == 1 ? ir_int(l->b, 0) : ir_umin(l->b, index, ir_int(l->b, count - 1));
    if (base->has_instances) {
        place->has_instances = false;
        place->instance = index;
        return place;
    }

    if (type_is_basic(type) && type->columns == 1) {
        stride = base->component_stride;
        if (base->swizzled)
            count = index_through_swizzle(l->b, base, &index);
        place->swizzled = false;
    } else if (base->backing->kind == BACKING_BLOCK) {
        stride = type_std140_stride(type, base->row_major);
        if (type_is_matrix(type) && base->row_major) {
            place->component_stride = (uint8_t)stride;
            stride = WORD;
        }
    }
    add_choice(l, place, index, count, stride);
    return place;
}

const Place *place_field(Lowering *l, const Place *base, uint32_t field)
{
    const Type *type = base->type;
    Place *place = derive(l, base, type->fields[field].type);
    if (base->backing->kind == BACKING_BLOCK) {
        place->start += type_std140_offset(type, field, base->row_major);
        place->row_major |= type->fields[field].row_major;
        place->component_stride = sizeof(uint32_t);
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

const Place *place_of_sampler(Lowering *l, const Place *place)
{
    const Place *origin = place->backing->samplers;
    if (!origin)
        return place;
    Place *sampler = derive(l, origin, place->type);
    sampler->start += place->start;
    if (place->offset)
        sampler->offset = origin->offset ? ir_add(l->b, origin->offset, place->offset) : place->offset;
    for (const Choice *choice = place->choices; choice; choice = choice->outer)
        sampler->choices =
            arena_copy(l->arena, &(Choice){choice->count, choice->stride, sampler->choices}, sizeof(Choice));
    return sampler;
}

uint32_t place_choice_count(const Place *place)
{
    uint32_t count = 1;
    for (const Choice *choice = place->choices; choice; choice = choice->outer)
        count *= choice->count;
    return count;
}

uint32_t place_choice_offset(const Place *place, uint32_t choice)
{
    uint32_t offset = 0;
    for (const Choice *index = place->choices; index; index = index->outer) {
        offset += choice % index->count * index->stride;
        choice /= index->count;
    }
    return offset;
}
