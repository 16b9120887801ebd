/* Reads types: their names, struct definitions and array sizes. */
#include "glsl/parser/parser.h"

bool type_is_same(const Type *a, const Type *b)
{
    for (; a->base == TYPE_ARRAY && b->base == TYPE_ARRAY && a->length == b->length; b = b->element)
        a = a->element;
    return a == b;
}

bool type_completes(const Type *type, const Type *declared)
{
    for (; type->base == TYPE_ARRAY && declared->base == TYPE_ARRAY; type = type->element) {
        if (declared->length && declared->length != type->length)
            return false;
        declared = declared->element;
    }
    return type == declared;
}

void check_type_size(Parser *p, const Type *type, Location location)
{
    CHECK(p, type->words <= MAX_TYPE_WORDS, location, "%s is too large: a type may have %d components",
          parser_spell(p, type), MAX_TYPE_WORDS);
}

void check_inner_sizes(Parser *p, const Declarator *declarator)
{
    const Type *type = declarator->type;
    CHECK(p, type->base != TYPE_ARRAY || !type_lacks_size(type->element), declarator->location,
          "only the outermost array of '%s' may have no size", declarator->name->text);
}

static unsigned dimensions_of(const Type *type)
{
    unsigned count = 0;
    for (; type->base == TYPE_ARRAY; type = type->element)
        count++;
    return count;
}

/* 0 for none. */
static uint32_t parse_array_size(Parser *p)
{
    Location location = p->token.location;
    int64_t length = 0;
    if (p->kind != ']') {
        length = parse_integer(p, "an array's size");
        CHECK(p, length > 0, location, "an array's size must be above zero, but is %lld", (long long)length);
    }
    parser_expect(p, ']');
    return (uint32_t)length;
}

/* Makes an array of the type if `[` follows. */
static const Type *parse_array_suffix(Parser *p, const Type *type)
{
    Location location = p->token.location;
    if (p->kind != '[')
        return type;
    CHECK(p, type->base != TYPE_VOID, location, "there are no arrays of void");

    uint32_t *lengths = ARENA_ARRAY(p->scratch, uint32_t, MAX_DIMENSIONS);
    unsigned count = 0;
    while (parser_accept(p, '[')) {
        if (count || type->base == TYPE_ARRAY)
            parser_require(p, FEATURE_ARRAYS_OF_ARRAYS, location);
        CHECK(p, count + dimensions_of(type) < MAX_DIMENSIONS, location,
              "arrays are nested more than %d levels deep", MAX_DIMENSIONS);
        lengths[count++] = parse_array_size(p);
    }
    while (count)
        type = type_array(p->arena, type, lengths[--count]);
    check_type_size(p, type, location);
    return type;
}

Declarator parse_declarator(Parser *p, const Type *type)
{
    Declarator declarator = {.location = p->token.location};
    declarator.name = parse_name(p);
    declarator.type = parse_array_suffix(p, type);
    return declarator;
}

Field *check_new_field(Parser *p, FieldList *fields, const Declarator *declarator)
{
    const char *name = declarator->name->text;
    CHECK(p, declarator->type->base != TYPE_VOID, declarator->location, "the member '%s' cannot be void",
          name);
    CHECK(p, fields->all.count < MAX_FIELDS, declarator->location, "there are more than %d members",
          MAX_FIELDS);
    CHECK(p, !map_get(&fields->names, name, strlen(name)), declarator->location,
          "there is already a member named '%s'", name);
    map_put(p->scratch, &fields->names, name, strlen(name), declarator->name);
    ARRAY_PUSH(p->arena, fields->all, (Field){.name = name, .type = declarator->type});
    return &fields->all.items[fields->all.count - 1];
}

/* Bounds the stack and the time that a walk over a struct takes. Returns the members that are left. */
static uint32_t check_members(Parser *p, const Type *type, unsigned depth, uint32_t left, Location location)
{
    CHECK(p, depth <= MAX_STRUCT_NESTING, location, "structs are nested more than %d levels deep",
          MAX_STRUCT_NESTING);
    CHECK(p, type->length <= left, location,
          "the struct is too large: with those of its structs, it has over %d members", MAX_FIELDS);
    left -= type->length;
    for (uint32_t i = 0; i < type->length; i++) {
        const Type *member = type_innermost(type->fields[i].type);
        if (member->base == TYPE_STRUCT)
            left =
                check_members(p, member, depth + MAX(dimensions_of(type->fields[i].type), 1), left, location);
    }
    return left;
}

static void parse_struct_members(Parser *p, FieldList *fields)
{
    const Qualifiers *qualifiers = parse_qualifiers(p);
    check_qualifiers(p, qualifiers,
                     QUALIFIER_BIT(PRECISION) |
                         (parser_has(p, FEATURE_PRECISE_TYPES) ? QUALIFIER_BIT(PRECISE) : 0),
                     "a struct's member");
    CHECK(p, p->kind != KEYWORD_STRUCT || !parser_has(p, FEATURE_SEPARATE_STRUCTS), p->token.location,
          "a struct cannot be defined inside another");
    const Type *type = parse_type(p);
    Precision precision = check_precision(p, qualifiers, type, p->token.location);
    if (type_contains(type, TYPE_IMAGE))
        parser_require(p, FEATURE_IMAGES_IN_STRUCTS, p->token.location);
    do {
        Declarator declarator = parse_declarator(p, type);
        CHECK(p, !name_is_builtin(declarator.name), declarator.location,
              "cannot declare '%s': names that begin with gl_ are reserved", declarator.name->text);
        CHECK(p, !type_contains(type, TYPE_COUNTER) && !type_contains(type, TYPE_SUBROUTINE),
              declarator.location, "a struct cannot hold %s", parser_spell(p, type));
        CHECK(p, !type_lacks_size(declarator.type), declarator.location,
              "the member '%s' needs an array size", declarator.name->text);
        Field *field = check_new_field(p, fields, &declarator);
        field->precision = precision;
        field->precise = QUALIFIED(qualifiers, PRECISE);
    } while (parser_accept(p, ','));
    parser_expect(p, ';');
}

static const Type *parse_struct(Parser *p)
{
    Location location = p->token.location;
    Name *name = p->kind == '{' ? NULL : parse_name(p);
    FieldList fields = {0};
    parser_expect(p, '{');
    parser_nest(p);
    do
        parse_struct_members(p, &fields);
    while (!parser_accept(p, '}'));
    parser_unnest(p);

    const Type *type =
        type_struct(p->arena, name ? name->text : "struct", fields.all.items, fields.all.count);
    check_type_size(p, type, location);
    check_members(p, type, 1, MAX_FIELDS, location);
    CHECK(p, !name || !name->functions || p->scope, location, "'%s' is already declared as a function",
          name->text);
    if (name)
        scope_declare(p, name, location, SYMBOL_TYPE)->type = type;
    return type;
}

/* The type that the token names, or NULL. */
static const Type *type_at(Parser *p)
{
    if (p->kind == KEYWORD_TYPE)
        return p->name->type;
    const Symbol *symbol = p->kind == TOKEN_NAME ? scope_find(p, p->name) : NULL;
    return symbol && symbol->kind == SYMBOL_TYPE ? symbol->type : NULL;
}

bool parser_at_type(Parser *p)
{
    return p->kind == KEYWORD_STRUCT || type_at(p);
}

const Type *parse_type(Parser *p)
{
    const Type *type = type_at(p);
    if (type)
        parser_advance(p);
    else if (parser_accept(p, KEYWORD_STRUCT))
        type = parse_struct(p);
    else if (p->kind == TOKEN_NAME)
        parser_unknown(p, p->name, p->token.location, "is not a type");
    else
        parser_unexpected(p, "a type");

    if (p->kind == '[')
        parser_require(p, FEATURE_ARRAY_TYPES, p->token.location);
    return parse_array_suffix(p, type);
}
