/* Declarations, and the variables that they make. */
#include "glsl/parser/parser.h"

static void parse_default_precision(Parser *p)
{
    if (!parser_accept(p, KEYWORD_PRECISION_QUALIFIER))
        parser_unexpected(p, "lowp, mediump or highp");
    Location location = p->token.location;
    const Type *type = parse_type(p);
    CHECK(p, type == type_scalar(TYPE_FLOAT) || type == type_scalar(TYPE_INT) || type->base == TYPE_SAMPLER,
          location, "a default precision is for float, int or a sampler, not for %s", parser_spell(p, type));
    parser_expect(p, ';');
}

static void parse_invariant_names(Parser *p)
{
    CHECK(p, !p->scope, p->token.location, "variables can be made invariant only at global scope");
    do {
        Location location = p->token.location;
        Name *name = parse_name(p);
        const Symbol *symbol = scope_find(p, name);
        CHECK(p, symbol && symbol->variable, location, "'%s' is not a declared variable", name->text);
        Variable *variable = symbol->variable;
        CHECK(p, !variable->is_used, location, "'%s' cannot be made invariant after it is used", name->text);
        check_invariant(p, variable, location);
        if (symbol->kind == SYMBOL_MEMBER)
            ((Field *)variable->declared.type->fields)[symbol->field].invariant = true;
        else
            variable->declared.invariant = true;
    } while (parser_accept(p, ','));
    parser_expect(p, ';');
}

static StorageClass check_storage(Parser *p, const Qualifiers *qualifiers)
{
    CHECK(p, !qualifiers->is_const || !qualifiers->storage, qualifiers->location,
          "a variable cannot be both 'const' and '%s'", storage_name(qualifiers->storage));
    if (qualifiers->storage) {
        CHECK(p, !p->scope, qualifiers->location, "a local variable cannot be '%s'",
              storage_name(qualifiers->storage));
        return check_global_storage(p, qualifiers);
    }
    check_plain(p, qualifiers, true, "a variable that is not an input or output");
    return qualifiers->is_const ? STORAGE_CONST : STORAGE_NONE;
}

/* An array with no size takes its initialiser's. */
static Expression *parse_initialiser(Parser *p, StorageClass storage, Declarator *declarator)
{
    const char *name = declarator->name->text;
    Location location = declarator->location;
    CHECK(p, storage != STORAGE_IN && storage != STORAGE_OUT, location,
          "'%s' is an input or output, and cannot have an initialiser", name);
    if (storage == STORAGE_UNIFORM)
        parser_require(p, FEATURE_UNIFORM_INITIALISERS, location);
    if (type_contains(declarator->type, TYPE_ARRAY))
        parser_require(p, FEATURE_ARRAY_VALUES, location);

    Expression *value = parse_assignment(p);
    check_value(p, value);
    if (type_is_unsized(declarator->type) && value->type->element == declarator->type->element)
        declarator->type = value->type;
    Expression *converted = expression_convert(p, value, declarator->type);
    CHECK(p, converted, location, "cannot initialise '%s', of type %s, with a value of type %s", name,
          parser_spell(p, declarator->type), parser_spell(p, value->type));
    CHECK(p, converted->constant || storage == STORAGE_NONE, value->location,
          "the initialiser of the %s '%s' is not a constant expression", storage_name(storage), name);
    return converted;
}

void check_array_resize(Parser *p, Variable *variable, const Declarator *declarator)
{
    const Type *old = variable->declared.type, *type = declarator->type;
    CHECK(p, type_is_unsized(old) && type->element == old->element, declarator->location,
          "'%s' is already declared in this scope, as %s", declarator->name->text, parser_spell(p, old));
    CHECK(p, !type->length || type->length >= variable->extent, declarator->location,
          "'%s' cannot have size %u, as index %u is already used", declarator->name->text, type->length,
          variable->extent - 1);
    variable->declared.type = type;
}

/* The array with no size that a declarator declares again, or NULL. */
static Variable *find_resized(const Parser *p, StorageClass storage, const Declarator *declarator)
{
    const Symbol *symbol = declarator->name->symbol;
    if (!symbol || symbol->kind != SYMBOL_VARIABLE || symbol->scope != p->scope)
        return NULL;
    Variable *variable = symbol->variable;
    bool is_unsized = variable->per_vertex ? !variable->vertices : type_is_unsized(variable->declared.type);
    return is_unsized && variable->storage == storage && !variable->declared.is_block ? variable : NULL;
}

static void append_assignment(Parser *p, Variable *variable, Expression *value)
{
    Expression *target = expression_variable(p, variable, value->location);
    statement_append(p, STATEMENT_EXPRESSION,
                     check_assignment(p, OPERATOR_NONE, target, value, value->location));
}

static void resize_variable(Parser *p, Variable *variable, const Declarator *declarator, Expression *value)
{
    if (variable->per_vertex) {
        CHECK(p, declarator->type->element == variable->declared.type, declarator->location,
              "'%s' is already declared with another type", declarator->name->text);
        check_per_vertex(p, variable, declarator->type, declarator->location);
        return;
    }
    check_array_resize(p, variable, declarator);
    if (variable->is_global)
        variable->initialiser = value;
    else if (value)
        append_assignment(p, variable, value);
}

static void append_declaration(Parser *p, Variable *variable, Expression *value)
{
    if (!p->switch_tail || p->scope != p->switch_scope) {
        variable->initialiser = value;
        statement_append(p, STATEMENT_DECLARE, value)->variable = variable;
        return;
    }
    /* A later case can use the variable without passing here, so it is made before the first. */
    Statement *statement = *p->switch_tail = ARENA_NEW(p->arena, Statement);
    *statement = (Statement){STATEMENT_DECLARE, .variable = variable};
    p->switch_tail = &statement->next;
    if (variable->storage == STORAGE_CONST)
        statement->expression = variable->initialiser = value;
    else if (value)
        append_assignment(p, variable, value);
}

/* Reads the initialiser, if there is one. The name's scope begins after it. */
static Variable *parse_variable(Parser *p, const Qualifiers *qualifiers, Declarator *declarator)
{
    const char *name = declarator->name->text;
    Location location = declarator->location;
    StorageClass storage = check_storage(p, qualifiers);
    CHECK(p, declarator->type->base != TYPE_VOID, location, "the variable '%s' cannot be void", name);
    CHECK(p, storage == STORAGE_UNIFORM || !type_contains(declarator->type, TYPE_SAMPLER), location,
          "'%s' holds a sampler, so it must be a uniform or a parameter", name);
    Expression *value = parser_accept(p, '=') ? parse_initialiser(p, storage, declarator) : NULL;
    CHECK(p, value || storage != STORAGE_CONST, location, "the const '%s' needs an initialiser", name);

    Variable *variable = find_resized(p, storage, declarator);
    if (variable) {
        resize_variable(p, variable, declarator, value);
        return variable;
    }
    variable = variable_create(p, name, declarator->type, storage, !p->scope);
    scope_declare(p, declarator->name, location, SYMBOL_VARIABLE)->variable = variable;
    if (variable_is_interface(variable))
        check_interface_variable(p, qualifiers, variable, declarator);
    if (variable->is_global)
        variable->initialiser = value;
    else
        append_declaration(p, variable, value);
    return variable;
}

static void parse_declarators(Parser *p, const Qualifiers *qualifiers, const Type *type)
{
    Declarator declarator = parse_declarator(p, type);
    if (p->kind == '(' && declarator.type == type) {
        parse_function(p, qualifiers, &declarator);
        return;
    }
    for (;; declarator = parse_declarator(p, type)) {
        if (!p->scope && name_is_builtin(declarator.name))
            check_builtin_redeclaration(p, qualifiers, &declarator);
        else
            parse_variable(p, qualifiers, &declarator);
        if (!parser_accept(p, ','))
            break;
    }
    parser_expect(p, ';');
}

/* The declarations that have qualifiers but no type. */
static void parse_untyped(Parser *p, const Qualifiers *qualifiers)
{
    if (parser_accept(p, ';')) {
        check_default_layout(p, qualifiers);
    } else if (qualifiers->invariant && !qualifiers->storage) {
        CHECK(p, !qualifiers->layouts && !qualifiers->has_interpolation && !qualifiers->is_const,
              qualifiers->location, "a variable that is made invariant can get no other qualifier");
        parse_invariant_names(p);
    } else {
        Location location = p->token.location;
        Name *name = parse_name(p);
        if (p->kind != '{')
            parser_unknown(p, name, location, "is not a type");
        parse_block(p, qualifiers, name, location);
    }
}

bool parse_declaration(Parser *p)
{
    if (parser_accept(p, KEYWORD_PRECISION)) {
        parse_default_precision(p);
        return true;
    }
    const Qualifiers *qualifiers = parse_qualifiers(p);
    if (qualifiers->any && !parser_at_type(p)) {
        parse_untyped(p, qualifiers);
        return true;
    }

    bool defines_struct = p->kind == KEYWORD_STRUCT;
    const Type *type = parse_type(p);
    if (p->kind == '(' && !qualifiers->any && !defines_struct) {
        p->constructor = type;
        return false;
    }
    check_precision(p, qualifiers, type);
    if (parser_accept(p, ';'))
        check_storage(p, qualifiers);
    else
        parse_declarators(p, qualifiers, type);
    return true;
}

Variable *parse_condition_declaration(Parser *p)
{
    const Qualifiers *qualifiers = parse_qualifiers(p);
    const Type *type = parse_type(p);
    if (p->kind == '(' && !qualifiers->any) {
        p->constructor = type;
        return NULL;
    }
    check_precision(p, qualifiers, type);
    Declarator declarator = parse_declarator(p, type);
    if (p->kind != '=')
        parser_unexpected(p, "'='");
    return parse_variable(p, qualifiers, &declarator);
}
