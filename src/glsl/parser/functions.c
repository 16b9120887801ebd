/* Declares and defines functions. */
#include "glsl/parser/parser.h"

static Variable *check_parameter(Parser *p, const Qualifiers *qualifiers, const Declarator *declarator)
{
    StorageClass storage = qualifiers->storage ? qualifiers->storage : STORAGE_IN;
    Location location = declarator->location;
    check_qualifiers(p, qualifiers,
                     QUALIFIER_BIT(STORAGE) | QUALIFIER_BIT(CONST) | QUALIFIER_BIT(PRECISION) |
                         QUALIFIER_BIT(PRECISE) | QUALIFIER_BIT(MEMORY),
                     "a parameter");
    check_memory(p, qualifiers, declarator->type);
    CHECK(p, storage == STORAGE_IN || storage == STORAGE_OUT || storage == STORAGE_INOUT,
          qualifiers->location, "a parameter cannot be '%s'", storage_name(storage));
    CHECK(p, storage == STORAGE_IN || !QUALIFIED(qualifiers, CONST), qualifiers->location,
          "a parameter cannot be both 'const' and '%s'", storage_name(storage));
    CHECK(p, declarator->type->base != TYPE_VOID, location, "a parameter cannot be void");
    CHECK(p, !type_contains(declarator->type, TYPE_SUBROUTINE), location,
          "a parameter cannot have a subroutine type");
    CHECK(p, !type_lacks_size(declarator->type), location, "an array parameter needs a size");
    CHECK(p, storage == STORAGE_IN || !type_contains_opaque(declarator->type), location,
          "an opaque parameter cannot be '%s'", storage_name(storage));

    if (storage != STORAGE_IN && declarator->type->base == TYPE_ARRAY)
        parser_require(p, FEATURE_WRITTEN_ARRAY_PARAMETERS, location);

    Variable *parameter =
        variable_create(p, declarator->name ? declarator->name->text : "", declarator->type, storage, false);
    parameter->is_read_only = QUALIFIED(qualifiers, CONST);
    parameter->is_precise = QUALIFIED(qualifiers, PRECISE);
    parameter->declared.memory = qualifiers->memory;
    parameter->declared.precision = check_precision(p, qualifiers, declarator->type, location);
    if (declarator->name)
        scope_declare(p, declarator->name, location, SYMBOL_VARIABLE)->variable = parameter;
    return parameter;
}

static void parse_parameters(Parser *p, Function *function)
{
    parser_expect(p, '(');
    if (parser_accept(p, ')'))
        return;
    do {
        const Qualifiers *qualifiers = parse_qualifiers(p);
        Declarator declarator = {.location = p->token.location};
        if (p->kind == KEYWORD_STRUCT)
            parser_require(p, FEATURE_STRUCTS_IN_PROTOTYPES, declarator.location);
        declarator.type = parse_type(p);
        if (declarator.type->base == TYPE_VOID && !function->parameters.count &&
            !(qualifiers->kinds && p->dialect->is_es) && p->kind == ')')
            break;
        if (p->kind != ',' && p->kind != ')')
            declarator = parse_declarator(p, declarator.type);
        Variable *parameter = check_parameter(p, qualifiers, &declarator);
        ARRAY_PUSH(p->arena, function->parameters, parameter);
    } while (parser_accept(p, ','));
    parser_expect(p, ')');
}

bool function_has_parameters(const Function *function, const Function *other)
{
    bool same = function->parameters.count == other->parameters.count;
    for (uint32_t i = 0; same && i < other->parameters.count; i++)
        same = type_is_same(function->parameters.items[i]->declared.type,
                            other->parameters.items[i]->declared.type);
    return same;
}

static void check_redeclaration(Parser *p, const Function *earlier, const Function *function,
                                Location location)
{
    CHECK(p, type_is_same(earlier->result, function->result), location,
          "'%s' was declared earlier with these parameters and the return type %s", function->name,
          parser_spell(p, earlier->result));
    CHECK(p, earlier->precision == function->precision, location,
          "'%s' was declared earlier with a result of another precision", function->name);
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const Variable *a = earlier->parameters.items[i], *b = function->parameters.items[i];
        CHECK(p,
              a->storage == b->storage && a->is_read_only == b->is_read_only &&
                  a->declared.memory == b->declared.memory && a->declared.precision == b->declared.precision,
              location, "parameter %u of '%s' was declared earlier with other qualifiers", i + 1,
              function->name);
    }
}

/* Returns the function that stands for all the declarations with these parameters. */
static Function *declare_function(Parser *p, Function *function, const Declarator *declarator)
{
    Name *name = declarator->name;
    Function *earlier = name->functions;
    unsigned others = 0;
    for (; earlier && !function_has_parameters(earlier, function); others++)
        earlier = earlier->next_overload;
    if (earlier) {
        check_redeclaration(p, earlier, function, declarator->location);
        return earlier;
    }
    CHECK(p, others < MAX_OVERLOADS, declarator->location, "'%s' has more than %d overloads", name->text,
          MAX_OVERLOADS);
    check_builtin_overloading(p, function, declarator->location);
    function->number = p->unit->functions.count;
    function->next_overload = name->functions;
    ARRAY_PUSH(p->arena, p->unit->functions, function);
    return name->functions = function;
}

static bool declares_type(const Qualifiers *qualifiers)
{
    return QUALIFIED(qualifiers, SUBROUTINE) && !qualifiers->subroutine_types.count;
}

static void check_header(Parser *p, const Qualifiers *qualifiers, const Declarator *declarator)
{
    Name *name = declarator->name;
    Location location = declarator->location;
    unsigned subroutines =
        QUALIFIED(qualifiers, SUBROUTINE) ? QUALIFIER_BIT(SUBROUTINE) | QUALIFIER_BIT(LAYOUT) : 0;
    unsigned precise = parser_has(p, FEATURE_PRECISE_TYPES) ? QUALIFIER_BIT(PRECISE) : 0;
    check_qualifiers(p, qualifiers, QUALIFIER_BIT(PRECISION) | precise | subroutines, "a function's result");
    CHECK(p, !type_lacks_size(declarator->type), location, "the array that '%s' returns needs a size",
          name->text);
    CHECK(p, !type_contains_opaque(declarator->type), location, "'%s' cannot return an opaque type",
          name->text);
    if (type_contains(declarator->type, TYPE_ARRAY))
        parser_require(p, FEATURE_ARRAY_RESULTS, location);

    bool one_name_space = parser_has(p, FEATURE_ONE_NAME_SPACE);
    CHECK(p, !p->scope || !one_name_space, location, "the function '%s' must be declared at global scope",
          name->text);
    bool names_struct = name->symbol && name->symbol->kind == SYMBOL_TYPE;
    if (!name->functions && !declares_type(qualifiers) &&
        (one_name_space || names_struct || name_is_builtin(name)))
        scope_declare(p, name, location, SYMBOL_FUNCTION);
}

static void parse_body(Parser *p, Function *function, Location location)
{
    uint64_t cost = p->cost;
    p->function = function;
    p->tail = &function->body;
    p->returns = 0;
    function->is_defined = true;
    bool has_scope = parser_has(p, FEATURE_BODY_SCOPES);
    if (has_scope)
        scope_enter(p);
    parse_statements(p);
    if (has_scope)
        scope_leave(p);
    p->function = NULL;
    CHECK(p, p->returns || function->result->base == TYPE_VOID, location,
          "'%s' returns %s, but has no return statement", function->name, parser_spell(p, function->result));

    const Statement *last = function->body;
    while (last && last->next)
        last = last->next;
    function->returns_early = p->returns > (last && last->kind == STATEMENT_RETURN);
    function->cost = (uint32_t)MIN(p->cost - cost, COST_MOST);
}

void parse_function(Parser *p, const Qualifiers *qualifiers, const Declarator *declarator)
{
    Location location = declarator->location;
    check_header(p, qualifiers, declarator);
    Function *declared = ARENA_NEW(p->arena, Function);
    *declared = (Function){.name = declarator->name->text, .result = declarator->type, .cost = COST_CALL};
    declared->precision = check_precision(p, qualifiers, declarator->type, location);
    scope_enter(p);
    parse_parameters(p, declared);
    CHECK(p,
          strcmp(declared->name, "main") != 0 ||
              (declared->result->base == TYPE_VOID && !declared->parameters.count),
          location, "main must return void and have no parameters");

    if (declares_type(qualifiers)) {
        scope_leave(p);
        check_subroutine_type(p, qualifiers, declared, declarator);
        parser_expect(p, ';');
        return;
    }

    Function *function = declare_function(p, declared, declarator);
    function->is_precise |= QUALIFIED(qualifiers, PRECISE);
    if (QUALIFIED(qualifiers, SUBROUTINE))
        check_subroutine(p, qualifiers, function, location);
    if (p->scope == 1 && parser_accept(p, '{')) {
        CHECK(p, !function->is_defined, location, "'%s' is already defined with these parameters",
              function->name);
        function->parameters = declared->parameters;
        ARRAY_EACH (parameter, function->parameters)
            CHECK(p, *(*parameter)->declared.name || parser_has(p, FEATURE_UNNAMED_PARAMETERS), location,
                  "each parameter in the definition of '%s' needs a name", function->name);
        parse_body(p, function, location);
    } else {
        if (function->has_prototype)
            parser_require(p, FEATURE_REPEATED_PROTOTYPES, location);
        function->has_prototype = true;
        parser_expect(p, ';');
    }
    scope_leave(p);
}
