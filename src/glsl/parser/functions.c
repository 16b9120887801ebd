/* Declares and defines functions, and finds the one that a call means. */
#include "glsl/parser/parser.h"
#include "shader/limits.h"

static Variable *check_parameter(Parser *p, const Qualifiers *qualifiers, const Declarator *declarator)
{
    StorageClass storage = qualifiers->storage ? qualifiers->storage : STORAGE_IN;
    Location location = declarator->location;
    check_plain(p, qualifiers, true, "a parameter");
    check_precision(p, qualifiers, declarator->type);
    CHECK(p, storage == STORAGE_IN || storage == STORAGE_OUT || storage == STORAGE_INOUT,
          qualifiers->location, "a parameter cannot be '%s'", storage_name(storage));
    CHECK(p, storage == STORAGE_IN || !qualifiers->is_const, qualifiers->location,
          "a parameter cannot be both 'const' and '%s'", storage_name(storage));
    CHECK(p, declarator->type->base != TYPE_VOID, location, "a parameter cannot be void");
    CHECK(p, !type_is_unsized(declarator->type), location, "an array parameter needs a size");
    CHECK(p, storage == STORAGE_IN || !type_contains(declarator->type, TYPE_SAMPLER), location,
          "a parameter that holds a sampler cannot be '%s'", storage_name(storage));

    if (storage != STORAGE_IN && declarator->type->base == TYPE_ARRAY)
        parser_require(p, FEATURE_ARRAY_VALUES, location);

    Variable *parameter =
        variable_create(p, declarator->name ? declarator->name->text : "", declarator->type, storage, false);
    parameter->is_read_only = qualifiers->is_const;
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
        declarator.type = parse_type(p);
        if (declarator.type->base == TYPE_VOID && !function->parameters.count && p->kind == ')')
            break;
        if (p->kind != ',' && p->kind != ')')
            declarator = parse_declarator(p, declarator.type);
        Variable *parameter = check_parameter(p, qualifiers, &declarator);
        ARRAY_PUSH(p->arena, function->parameters, parameter);
    } while (parser_accept(p, ','));
    parser_expect(p, ')');
}

static Function *find_declared(const Name *name, const Function *wanted)
{
    for (Function *function = name->functions; function; function = function->next_overload) {
        bool same = function->parameters.count == wanted->parameters.count;
        for (uint32_t i = 0; same && i < wanted->parameters.count; i++)
            same = type_is_same(function->parameters.items[i]->declared.type,
                                wanted->parameters.items[i]->declared.type);
        if (same)
            return function;
    }
    return NULL;
}

static void check_redeclaration(Parser *p, const Function *earlier, const Function *function,
                                Location location)
{
    CHECK(p, type_is_same(earlier->result, function->result), location,
          "'%s' was declared earlier with these parameters and the return type %s", function->name,
          parser_spell(p, earlier->result));
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const Variable *a = earlier->parameters.items[i], *b = function->parameters.items[i];
        CHECK(p, a->storage == b->storage && a->is_read_only == b->is_read_only, location,
              "parameter %u of '%s' was declared earlier with other qualifiers", i + 1, function->name);
    }
}

/* Returns the function that stands for all the declarations with these parameters. */
static Function *declare_function(Parser *p, Function *function, const Declarator *declarator)
{
    Name *name = declarator->name;
    Function *earlier = find_declared(name, function);
    if (earlier) {
        check_redeclaration(p, earlier, function, declarator->location);
        return earlier;
    }
    function->number = p->unit->functions.count;
    function->next_overload = name->functions;
    ARRAY_PUSH(p->arena, p->unit->functions, function);
    return name->functions = function;
}

static void check_header(Parser *p, const Qualifiers *qualifiers, const Declarator *declarator)
{
    Name *name = declarator->name;
    Location location = declarator->location;
    check_plain(p, qualifiers, false, "a function's result");
    CHECK(p, !type_is_unsized(declarator->type), location, "the array that '%s' returns needs a size",
          name->text);
    CHECK(p, !type_contains(declarator->type, TYPE_SAMPLER), location, "'%s' cannot return a sampler",
          name->text);

    bool one_name_space = parser_has(p, FEATURE_ONE_NAME_SPACE);
    CHECK(p, !p->scope || !one_name_space, location, "the function '%s' must be declared at global scope",
          name->text);
    bool names_struct = name->symbol && name->symbol->kind == SYMBOL_STRUCT;
    if (!name->functions && (one_name_space || names_struct || name_is_builtin(name)))
        scope_declare(p, name, location, SYMBOL_FUNCTION);
}

static void parse_body(Parser *p, Function *function, Location location)
{
    uint64_t cost = p->cost;
    p->function = function;
    p->tail = &function->body;
    p->returns = 0;
    function->is_defined = true;
    parse_statements(p);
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
    scope_enter(p);
    parse_parameters(p, declared);
    CHECK(p,
          strcmp(declared->name, "main") != 0 ||
              (declared->result->base == TYPE_VOID && !declared->parameters.count),
          location, "main must return void and have no parameters");

    Function *function = declare_function(p, declared, declarator);
    if (p->scope == 1 && parser_accept(p, '{')) {
        CHECK(p, !function->is_defined, location, "'%s' is already defined with these parameters",
              function->name);
        function->parameters = declared->parameters;
        ARRAY_EACH (parameter, function->parameters)
            CHECK(p, *(*parameter)->declared.name, location,
                  "each parameter in the definition of '%s' needs a name", function->name);
        parse_body(p, function, location);
    } else {
        parser_expect(p, ';');
    }
    scope_leave(p);
}

/* ---- Calls ---- */

typedef enum Match { MATCH_NONE, MATCH_CONVERTED, MATCH_EXACT } Match;

/* The best match so far, which is one of `function` and `overload`. */
typedef struct Call {
    Name *name;
    Location location;
    Expression **arguments;
    uint32_t count;
    Match match;
    bool is_ambiguous;
    const Function *function;
    const BuiltinOverload *overload;
} Call;

static Match match_argument(const Parser *p, const Type *argument, const Type *parameter,
                            StorageClass direction)
{
    if (type_is_same(argument, parameter))
        return MATCH_EXACT;
    bool converts = (direction == STORAGE_IN && parser_converts(p, argument, parameter)) ||
                    (direction == STORAGE_OUT && parser_converts(p, parameter, argument));
    return converts ? MATCH_CONVERTED : MATCH_NONE;
}

/* Returns true if the candidate is the best so far. */
static bool consider(Call *call, Match match)
{
    if (match > call->match) {
        call->match = match;
        call->is_ambiguous = false;
        return true;
    }
    call->is_ambiguous |= match == MATCH_CONVERTED && call->match == MATCH_CONVERTED;
    return false;
}

static void consider_functions(const Parser *p, Call *call)
{
    for (const Function *function = call->name->functions; function; function = function->next_overload) {
        Match match = function->parameters.count == call->count ? MATCH_EXACT : MATCH_NONE;
        for (uint32_t i = 0; match && i < call->count; i++) {
            const Variable *parameter = function->parameters.items[i];
            Match own =
                match_argument(p, call->arguments[i]->type, parameter->declared.type, parameter->storage);
            match = MIN(match, own);
        }
        if (consider(call, match))
            call->function = function;
    }
}

static StorageClass builtin_direction(const BuiltinOverload *overload, uint32_t parameter)
{
    return overload->outputs >> parameter & 1 ? STORAGE_OUT : STORAGE_IN;
}

/* Returns how many overloads the name has. */
static unsigned consider_builtins(Parser *p, Call *call)
{
    if (!p->overloads)
        p->overloads = arena_reserve(p->scratch, BUILTIN_MAX_OVERLOADS * sizeof *p->overloads);
    unsigned count = builtin_overloads(p->dialect, call->name->text, strlen(call->name->text), p->overloads);
    for (const BuiltinOverload *overload = p->overloads; overload < p->overloads + count; overload++) {
        Match match = overload->parameter_count == call->count ? MATCH_EXACT : MATCH_NONE;
        for (uint32_t i = 0; match && i < call->count; i++) {
            Match own = match_argument(p, call->arguments[i]->type, overload->parameters[i],
                                       builtin_direction(overload, i));
            match = MIN(match, own);
        }
        if (consider(call, match))
            call->overload = overload;
    }
    return count;
}

static _Noreturn void fail_call(Parser *p, const Call *call, const char *complaint)
{
    enum { MOST_SHOWN = 16 };
    const char *types = "";
    for (uint32_t i = 0; i < MIN(call->count, MOST_SHOWN); i++)
        types = arena_printf(p->scratch, "%s%s%s", types, i ? ", " : "",
                             parser_spell(p, call->arguments[i]->type));
    FAIL(p, call->location, "%s '%s' takes (%s%s)", complaint, call->name->text, types,
         call->count > MOST_SHOWN ? ", ..." : "");
}

static void pass_argument(Parser *p, Expression **argument, const Type *type, StorageClass direction)
{
    if (direction == STORAGE_IN)
        *argument = expression_convert(p, *argument, type);
    else
        check_write(p, *argument);
}

static Expression *call_function(Parser *p, const Call *call)
{
    const Function *function = call->function;
    for (uint32_t i = 0; i < call->count; i++) {
        const Variable *parameter = function->parameters.items[i];
        pass_argument(p, &call->arguments[i], parameter->declared.type, parameter->storage);
    }
    if (p->function)
        ARRAY_PUSH(p->arena, p->function->callees, function);

    Expression *result =
        expression_create(p, EXPRESSION_CALL, function->result, call->location, call->arguments, call->count);
    result->function = function;
    result->has_effect = true;
    result->cost += function->cost;
    return result;
}

static void check_texel_offset(Parser *p, const Expression *offset)
{
    CHECK(p, offset->constant, offset->location, "a texel offset must be a constant expression");
    for (uint32_t i = 0; i < offset->type->words; i++) {
        int32_t value = (int32_t)offset->constant[i];
        CHECK(p, value >= MIN_TEXEL_OFFSET && value <= MAX_TEXEL_OFFSET, offset->location,
              "the texel offset %d is outside the range %d to %d", value, MIN_TEXEL_OFFSET, MAX_TEXEL_OFFSET);
    }
}

static Expression *call_builtin(Parser *p, const Call *call)
{
    enum { COST_BUILTIN = 3 };
    const BuiltinOverload *overload = arena_copy(p->arena, call->overload, sizeof *overload);
    for (uint32_t i = 0; i < call->count; i++) {
        pass_argument(p, &call->arguments[i], overload->parameters[i], builtin_direction(overload, i));
        if (overload->texel_offset >> i & 1)
            check_texel_offset(p, call->arguments[i]);
    }

    Expression *result = expression_create(p, EXPRESSION_BUILTIN, overload->result, call->location,
                                           call->arguments, call->count);
    result->overload = overload;
    result->has_effect |= overload->outputs || overload->result->base == TYPE_VOID;
    result->cost +=
        call->count && overload->parameters[0]->base == TYPE_SAMPLER ? COST_TEXTURE : COST_BUILTIN;
    bool is_constant = overload->is_constant && parser_has(p, FEATURE_CONSTANT_BUILTINS);
    return is_constant ? expression_finish(p, result) : result;
}

Expression *check_call(Parser *p, Name *name, Location location, Expression **arguments, uint32_t count)
{
    const Symbol *symbol = name->symbol;
    CHECK(p, !symbol || symbol->kind == SYMBOL_FUNCTION || !parser_has(p, FEATURE_ONE_NAME_SPACE), location,
          "'%s' is not a function here", name->text);
    for (uint32_t i = 0; i < count; i++)
        check_argument(p, arguments[i]);

    bool may_transform = !count && !name->functions && !strcmp(name->text, "ftransform");
    Expression *transform = may_transform ? builtin_transform(p, location) : NULL;
    if (transform)
        return transform;

    Call call = {name, location, arguments, count};
    consider_functions(p, &call);
    /* Section 4.2: a function that the shader declares hides all the built-in ones of its name. */
    if (!name->functions && !consider_builtins(p, &call))
        parser_unknown(p, name, location,
                       "is neither a declared function nor a built-in one of this version and stage");
    if (!call.match)
        fail_call(p, &call, name->functions ? "no overload that this shader declares of" : "no overload of");
    if (call.is_ambiguous)
        fail_call(p, &call, "the call is ambiguous: with conversions, more than one overload of");
    return call.overload ? call_builtin(p, &call) : call_function(p, &call);
}
