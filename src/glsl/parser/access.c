/* Checks the expressions that name a variable or a part of a value, and notes how variables are used. */
#include "glsl/parser/parser.h"

static bool is_access(const Expression *expression)
{
    return expression->kind == EXPRESSION_INDEX || expression->kind == EXPRESSION_FIELD ||
           expression->kind == EXPRESSION_SWIZZLE;
}

/* The variable that an expression is or is an element of, or NULL. */
static Variable *whole_or_element_of(const Expression *expression)
{
    while (expression->kind == EXPRESSION_INDEX)
        expression = expression->operands[0];
    return expression->kind == EXPRESSION_VARIABLE ? expression->variable : NULL;
}

Variable *expression_root(const Expression *expression)
{
    while (is_access(expression))
        expression = expression->operands[0];
    return expression->kind == EXPRESSION_VARIABLE ? expression->variable : NULL;
}

/* Notes that an expression selects a field, if its base is a block. */
static void note_block_field(const Expression *selection, bool is_written)
{
    Variable *block = whole_or_element_of(selection->operands[0]);
    if (block && block->declared.is_block && (is_written || block->storage != STORAGE_OUT))
        block->declared.fields_used |= UINT64_C(1) << MIN(selection->field, 63);
}

Expression *expression_variable(Parser *p, Variable *variable, Location location)
{
    const Type *type = variable->declared.type;
    if (variable->per_vertex)
        type = type_array(p->arena, type, variable_vertices(p, variable));
    variable->is_used = true;

    Expression *expression = expression_create(p, EXPRESSION_VARIABLE, type, location, NULL, 0);
    expression->variable = variable;
    expression->memory = variable->declared.memory;
    if (variable->storage == STORAGE_CONST && variable->initialiser)
        expression->constant = variable->initialiser->constant;
    return expression;
}

static Expression *select_field(Parser *p, Expression *base, uint32_t field, Location location)
{
    Expression *result =
        expression_create(p, EXPRESSION_FIELD, base->type->fields[field].type, location, &base, 1);
    result->field = field;
    result->memory |= base->type->fields[field].memory;
    note_block_field(result, false);
    return expression_finish(p, result);
}

Expression *check_name(Parser *p, Name *name, Location location)
{
    const Symbol *symbol = scope_find(p, name);
    if (!symbol)
        parser_unknown(p, name, location,
                       name_is_builtin(name) ? "is not a built-in variable of this stage, version and profile"
                                             : "is not declared");
    CHECK(p, symbol->variable, location, "'%s' is not a variable", name->text);
    Expression *variable = expression_variable(p, symbol->variable, location);
    return symbol->kind == SYMBOL_MEMBER ? select_field(p, variable, symbol->field, location) : variable;
}

/* The last member of a buffer block, if it has no size, is as long as its buffer allows. */
static bool is_sized_by_buffer(const Expression *array)
{
    const Variable *block = array->kind == EXPRESSION_FIELD ? whole_or_element_of(array->operands[0]) : NULL;
    return block && block->storage == STORAGE_BUFFER && array->field + 1 == array->operands[0]->type->length;
}

static bool is_array_of_vertices(const Expression *array)
{
    return array->kind == EXPRESSION_VARIABLE && array->variable->per_vertex;
}

/* Any other array with no size grows to hold each index that is used. */
static void check_extent(Parser *p, const Expression *array, const Expression *index)
{
    bool is_field = array->kind == EXPRESSION_FIELD, picks_vertex = is_array_of_vertices(array);
    if (picks_vertex && p->dialect->stage == STAGE_CONTROL && !index->constant)
        return;
    CHECK(p, index->constant, index->location,
          "an array that has no size yet can only be indexed by a constant expression");
    Variable *variable = expression_root(array);
    uint32_t *extent = is_field       ? &variable->field_extents[array->field]
                       : picks_vertex ? &p->unit->vertex_extent
                                      : &variable->extent;

    const Setting *vertices = &p->unit->settings[SETTING_VERTICES];
    uint32_t most = MAX_VALUE_WORDS / MAX(array->type->element->words, 1);
    if (picks_vertex && vertices->is_declared)
        most = vertices->value;
    else if (!picks_vertex)
        most = MIN(most, variable_most_elements(variable));
    CHECK(p, index->constant[0] < most, index->location,
          "the index is %u, but '%s' can have only %u elements", index->constant[0], variable->declared.name,
          most);
    *extent = MAX(*extent, index->constant[0] + 1);
}

static void check_variable_index(Parser *p, const Expression *base, const Expression *index)
{
    const Variable *whole = whole_or_element_of(base), *root = expression_root(base);
    BaseType element = type_innermost(base->type)->base;
    StorageClass blocks = whole && whole->declared.is_block ? whole->storage : STORAGE_NONE;
    if (blocks == STORAGE_UNIFORM ||
        (element == TYPE_SAMPLER && parser_has(p, FEATURE_CONSTANT_SAMPLER_INDICES)))
        parser_require(p, FEATURE_DYNAMIC_INDICES, index->location);
    if (blocks == STORAGE_BUFFER || element == TYPE_IMAGE)
        parser_require(p, FEATURE_DYNAMIC_STORE_INDICES, index->location);
    if (p->dialect->stage == STAGE_FRAGMENT && base->type->base == TYPE_ARRAY && whole && whole->is_global &&
        whole->storage == STORAGE_OUT && !whole->declared.builtin)
        parser_require(p, FEATURE_DYNAMIC_COLOUR_INDICES, index->location);
    bool is_in_memory = root && root->storage >= STORAGE_UNIFORM;
    p->private_indices += type_contains_opaque(base->type) || !is_in_memory;
}

Expression *check_index(Parser *p, Expression *base, Expression *index)
{
    const Type *type = base->type;
    CHECK(p, type->base == TYPE_ARRAY || (type_is_basic(type) && type->rows > 1), index->location,
          "only an array, a matrix or a vector can be indexed, not %s", parser_spell(p, type));
    CHECK(p, expression_is_integer(index), index->location, "an index must be an int or a uint, not %s",
          parser_spell(p, index->type));
    if (index->constant) {
        long long value = expression_integer(index);
        CHECK(p, value >= 0 && (type_is_unsized(type) || value < type_part_count(type)), index->location,
              "the index %lld is outside %s", value, parser_spell(p, type));
    } else {
        check_variable_index(p, base, index);
    }
    if (type_is_unsized(type) && !is_sized_by_buffer(base))
        check_extent(p, base, index);

    Expression *operands[] = {base, index};
    return expression_finish(
        p, expression_create(p, EXPRESSION_INDEX, type_part(type), base->location, operands, 2));
}

static Expression *check_swizzle(Parser *p, Expression *base, const char *letters, Location location)
{
    static const char sets[] = "xyzwrgbastpq";
    size_t count = strlen(letters);
    CHECK(p, count <= 4 && strspn(letters, sets) == count, location,
          "'%s' is not a selection of components of %s", letters, base->type->name);

    Expression *result = expression_create(
        p, EXPRESSION_SWIZZLE, type_vector(base->type->base, (unsigned)count), location, &base, 1);
    ptrdiff_t set = (strchr(sets, letters[0]) - sets) / 4;
    for (size_t i = 0; i < count; i++) {
        ptrdiff_t place = strchr(sets, letters[i]) - sets;
        CHECK(p, place / 4 == set, location, "'%s' mixes the sets xyzw, rgba and stpq", letters);
        CHECK(p, place % 4 < base->type->rows, location, "%s has no component '%c'", base->type->name,
              letters[i]);
        result->swizzle[i] = (uint8_t)(place % 4);
    }
    return expression_finish(p, result);
}

/* gl_in[i].member is member[i] of a variable of its own, and likewise for gl_out. */
static Expression *select_vertex_member(Parser *p, const Expression *vertex, const Name *name,
                                        Location location)
{
    Variable *member = builtin_vertex_member(p, vertex->operands[0]->variable->storage, name, location);
    Expression *operands[] = {expression_variable(p, member, location), vertex->operands[1]};
    return expression_create(p, EXPRESSION_INDEX, member->declared.type, location, operands, 2);
}

/* A struct may have thousands of members, so the first selection from it puts them all in a map. */
static const Field *find_member(Parser *p, const Type *type, const char *name)
{
    typedef const void *Key[2];
    if (!map_get(&p->members, (Key){type, type->fields[0].name}, sizeof(Key)))
        for (const Field *field = type->fields; field < type->fields + type->length; field++)
            map_put(p->scratch, &p->members, arena_copy(p->scratch, (Key){type, field->name}, sizeof(Key)),
                    sizeof(Key), (void *)field);
    return map_get(&p->members, (Key){type, name}, sizeof(Key));
}

Expression *check_selection(Parser *p, Expression *base, const Name *name, Location location)
{
    const Type *type = base->type;
    if (type_is_scalar(type))
        parser_require(p, FEATURE_SCALAR_SWIZZLES, location);
    if (type_is_basic(type) && type->columns == 1)
        return check_swizzle(p, base, name->text, location);
    if (type->base == TYPE_STRUCT) {
        if (!type->length)
            return select_vertex_member(p, base, name, location);
        const Field *field = find_member(p, type, name->text);
        if (field)
            return select_field(p, base, (uint32_t)(field - type->fields), location);
    }
    FAIL(p, location, "%s has no member named '%s'", parser_spell(p, type), name->text);
}

Expression *check_length(Parser *p, Expression *base, Location location)
{
    const Type *type = base->type;
    CHECK(p, type->base == TYPE_ARRAY || (type_is_basic(type) && type->rows > 1), location,
          "%s has no length()", parser_spell(p, type));
    parser_require(p, type->base == TYPE_ARRAY ? FEATURE_ARRAY_VALUES : FEATURE_VECTOR_LENGTHS, location);
    if (type_is_unsized(type)) {
        CHECK(p, parser_has(p, FEATURE_LATE_LENGTHS) && !is_array_of_vertices(base), location,
              "the array has no size yet, so it has no length()");
        return expression_create(p, EXPRESSION_LENGTH, type_scalar(TYPE_INT), location, &base, 1);
    }
    if (base->has_effect)
        return expression_create(p, EXPRESSION_LENGTH, type_scalar(TYPE_INT), location, &base, 1);
    return expression_literal(p, TYPE_INT, type_part_count(type), location);
}

static bool repeats_component(const Expression *swizzle)
{
    unsigned seen = 0;
    for (unsigned i = 0; i < swizzle->type->rows; i++)
        seen |= 1U << swizzle->swizzle[i];
    return __builtin_popcount(seen) != swizzle->type->rows;
}

static bool is_invocation_id(const Expression *index)
{
    return index->kind == EXPRESSION_VARIABLE && index->variable->declared.builtin == BUILTIN_INVOCATION_ID;
}

void check_write(Parser *p, const Expression *target)
{
    Location location = target->location;
    CHECK(p, !(target->memory & MEMORY_READ_ONLY), location, "cannot write to what is 'readonly'");
    const Expression *first_part = target;
    bool is_precise = false;
    for (; is_access(target); target = target->operands[0]) {
        CHECK(p, target->kind != EXPRESSION_SWIZZLE || !repeats_component(target), target->location,
              "cannot write to a swizzle that repeats a component");
        if (target->kind == EXPRESSION_FIELD) {
            note_block_field(target, true);
            is_precise |= target->operands[0]->type->fields[target->field].precise;
        }
        first_part = target;
    }
    CHECK(p, target->kind == EXPRESSION_VARIABLE, location, "cannot write here: this is not an l-value");

    Variable *variable = target->variable;
    CHECK(p, !variable->is_read_only, location, "cannot write to '%s', which is %s", variable->declared.name,
          variable->storage == STORAGE_UNIFORM                     ? "a uniform"
          : variable->storage == STORAGE_IN && variable->is_global ? "an input"
                                                                   : "const");
    CHECK(p, !variable->per_vertex || (first_part != target && is_invocation_id(first_part->operands[1])),
          location, "a control shader writes only its own vertex, so the index must be gl_InvocationID");
    variable->writes++;
    if (p->function)
        p->function->is_precise |= is_precise || variable->is_precise;
    if (variable->is_global && variable->storage == STORAGE_OUT)
        check_output_write(p, variable, location);
}
