/* Declarations, and the variables that they make. */
#include "glsl/parser/parser.h"

static void add_qualifiers(Parser *p, const Qualifiers *qualifiers, const Symbol *symbol, Location location)
{
    Variable *variable = symbol->variable;
    const char *name = symbol->name->text;
    CHECK(p, symbol->scope == p->scope, location, "'%s' can be qualified only in the scope that declares it",
          name);
    CHECK(p, !variable->is_used, location, "'%s' cannot be made invariant or precise after it is used", name);
    variable->is_precise |= QUALIFIED(qualifiers, PRECISE);
    if (!QUALIFIED(qualifiers, INVARIANT))
        return;
    check_invariant(p, variable, location);
    if (symbol->kind == SYMBOL_MEMBER)
        ((Field *)variable->declared.type->fields)[symbol->field].invariant = true;
    else
        variable->declared.invariant = true;
}

/* `invariant a, b;` or `precise a, b;` */
static void parse_qualified_names(Parser *p, const Qualifiers *qualifiers)
{
    check_qualifiers(p, qualifiers, QUALIFIER_BIT(INVARIANT) | QUALIFIER_BIT(PRECISE),
                     "a variable that is already declared");
    do {
        Location location = p->token.location;
        Name *name = parse_name(p);
        const Symbol *symbol = scope_find(p, name);
        CHECK(p, symbol && symbol->variable, location, "'%s' is not a declared variable", name->text);
        add_qualifiers(p, qualifiers, symbol, location);
    } while (parser_accept(p, ','));
    parser_expect(p, ';');
}

static StorageClass check_storage(Parser *p, const Qualifiers *qualifiers)
{
    unsigned allowed = QUALIFIER_BIT(PRECISION) | QUALIFIER_BIT(PRECISE);
    if (!qualifiers->storage) {
        check_qualifiers(p, qualifiers, allowed | QUALIFIER_BIT(CONST),
                         "a variable that is not an input, an output or a uniform");
        return QUALIFIED(qualifiers, CONST) ? STORAGE_CONST : STORAGE_NONE;
    }
    CHECK(p, !p->scope, qualifiers->location, "a local variable cannot be '%s'",
          storage_name(qualifiers->storage));
    if (qualifiers->storage == STORAGE_SHARED)
        check_qualifiers(p, qualifiers, allowed | QUALIFIER_BIT(STORAGE), "a shared variable");
    return check_global_storage(p, qualifiers);
}

/* An array with no size takes its initialiser's. */
static Expression *parse_initial_value(Parser *p, StorageClass storage, Declarator *declarator)
{
    const char *name = declarator->name->text;
    Location location = declarator->location;
    CHECK(p, storage == STORAGE_NONE || storage == STORAGE_CONST || storage == STORAGE_UNIFORM, location,
          "'%s' is '%s', and cannot have an initialiser", name, storage_name(storage));
    CHECK(p, !type_contains_opaque(declarator->type), location,
          "'%s' is opaque, and cannot have an initialiser", name);
    if (storage == STORAGE_UNIFORM)
        parser_require(p, FEATURE_UNIFORM_INITIALISERS, location);
    if (type_contains(declarator->type, TYPE_ARRAY))
        parser_require(p, FEATURE_ARRAY_VALUES, location);

    Expression *value = parse_initialiser(p, declarator->type, name);
    declarator->type = value->type;
    bool may_vary = p->scope ? storage == STORAGE_NONE || parser_has(p, FEATURE_RUN_TIME_CONSTS)
                             : storage == STORAGE_NONE && parser_has(p, FEATURE_RUN_TIME_GLOBALS);
    CHECK(p, value->constant || may_vary, value->location,
          "the initialiser of the %s '%s' is not a constant expression",
          storage ? storage_name(storage) : "global", name);
    return value;
}

void check_array_resize(Parser *p, Variable *variable, const Declarator *declarator)
{
    const Type *old = variable->declared.type, *type = declarator->type;
    CHECK(p, type_is_unsized(old) && type_completes(type, old), declarator->location,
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
    bool is_read_only = variable->is_read_only;
    variable->is_read_only = false;
    statement_append(p, STATEMENT_EXPRESSION,
                     check_assignment(p, OPERATOR_NONE, target, value, value->location));
    variable->is_read_only = is_read_only;
}

static void resize_variable(Parser *p, Variable *variable, const Declarator *declarator, Expression *value)
{
    if (variable->per_vertex) {
        CHECK(p,
              declarator->type->element && type_is_same(declarator->type->element, variable->declared.type),
              declarator->location, "'%s' is already declared with another type", declarator->name->text);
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
    if (variable->storage == STORAGE_CONST && value && value->constant)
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
    Precision precision = check_precision(p, qualifiers, declarator->type, location);
    CHECK(p, declarator->type->base != TYPE_VOID, location, "the variable '%s' cannot be void", name);
    CHECK(p, storage == STORAGE_UNIFORM || !type_contains_opaque(declarator->type), location,
          "'%s' is opaque, so it must be a uniform or a parameter", name);
    Expression *value = parser_accept(p, '=') ? parse_initial_value(p, storage, declarator) : NULL;
    check_inner_sizes(p, declarator);
    CHECK(p, declarator->type->words <= MAX_VALUE_WORDS, location,
          "'%s' is too large: a variable may have %d components", name, MAX_VALUE_WORDS);
    CHECK(p, value || storage != STORAGE_CONST, location, "the const '%s' needs an initialiser", name);

    Variable *variable = find_resized(p, storage, declarator);
    if (variable) {
        resize_variable(p, variable, declarator, value);
        return variable;
    }
    variable = variable_create(p, name, declarator->type, storage, !p->scope);
    scope_declare(p, declarator->name, location, SYMBOL_VARIABLE)->variable = variable;
    variable->declared.precision = precision;
    variable->is_precise = QUALIFIED(qualifiers, PRECISE);
    if (variable->is_precise && p->function)
        p->function->is_precise = true;
    if (storage == STORAGE_UNIFORM)
        check_uniform(p, qualifiers, variable);
    else if (variable_is_interface(variable))
        check_interface_variable(p, qualifiers, variable, declarator);
    if (type_is_unsized(variable->declared.type))
        parser_require(p, FEATURE_IMPLICIT_SIZES, location);
    if (variable->is_global)
        variable->initialiser = value;
    else
        append_declaration(p, variable, value);
    return variable;
}

static void parse_declarators(Parser *p, const Qualifiers *qualifiers, const Type *type, bool defines_struct)
{
    Declarator declarator = parse_declarator(p, type);
    if (p->kind == '(' && declarator.type == type) {
        if (defines_struct)
            parser_require(p, FEATURE_STRUCTS_IN_PROTOTYPES, declarator.location);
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
    } else if (qualifiers->kinds & (QUALIFIER_BIT(INVARIANT) | QUALIFIER_BIT(PRECISE)) &&
               !qualifiers->storage) {
        parse_qualified_names(p, qualifiers);
    } else {
        Location location = p->token.location;
        Name *name = parse_name(p);
        if (p->kind != '{')
            parser_unknown(p, name, location, "is not a type");
        parse_block(p, qualifiers, name, location);
    }
}

/* A type with no variable. Its qualifiers still follow the rules. */
static void parse_empty_declaration(Parser *p, const Qualifiers *qualifiers, const Type *type)
{
    Location location = p->token.location;
    StorageClass storage = check_storage(p, qualifiers);
    check_precision(p, qualifiers, type, location);
    if (type_lacks_size(type))
        parser_require(p, FEATURE_IMPLICIT_SIZES, location);
    if (QUALIFIED(qualifiers, INVARIANT))
        check_invariant_storage(p, storage, parser_spell(p, type), location);
    if (storage == STORAGE_UNIFORM && type_innermost(type)->base == TYPE_COUNTER)
        check_counter_offset(p, qualifiers, 0);
    parser_advance(p);
}

bool parse_declaration(Parser *p)
{
    if (parser_accept(p, KEYWORD_PRECISION)) {
        parse_default_precision(p);
        return true;
    }
    const Qualifiers *qualifiers = parse_qualifiers(p);
    if (qualifiers->kinds && !parser_at_type(p)) {
        parse_untyped(p, qualifiers);
        return true;
    }

    bool defines_struct = p->kind == KEYWORD_STRUCT;
    const Type *type = parse_type(p);
    if (p->kind == '(' && !qualifiers->kinds && !defines_struct) {
        p->constructor = type;
        return false;
    }
    if (p->kind == ';')
        parse_empty_declaration(p, qualifiers, type);
    else
        parse_declarators(p, qualifiers, type, defines_struct);
    return true;
}

Variable *parse_condition_declaration(Parser *p)
{
    const Qualifiers *qualifiers = parse_qualifiers(p);
    const Type *type = parse_type(p);
    if (p->kind == '(' && !qualifiers->kinds) {
        p->constructor = type;
        return NULL;
    }
    Declarator declarator = parse_declarator(p, type);
    if (p->kind != '=')
        parser_unexpected(p, "'='");
    return parse_variable(p, qualifiers, &declarator);
}
