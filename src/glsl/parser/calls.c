/* Finds the function that a call means, and checks its arguments. */
#include "glsl/parser/parser.h"

/* How an argument fits a parameter. All but the last are in the order of preference. */
typedef enum Fit { FIT_EXACT, FIT_WIDENED, FIT_TO_FLOAT, FIT_TO_DOUBLE, FIT_TO_UINT, FIT_NONE } Fit;

typedef struct Call {
    const char *name;
    Location location;
    Expression **arguments;
    uint32_t count;
} Call;

static const Type *parameter_type(Candidate candidate, uint32_t index)
{
    return candidate.function ? candidate.function->parameters.items[index]->declared.type
                              : candidate.overload->parameters[index];
}

static StorageClass parameter_direction(Candidate candidate, uint32_t index)
{
    if (candidate.function)
        return candidate.function->parameters.items[index]->storage;
    const BuiltinOverload *overload = candidate.overload;
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a candidate is one or the other */
    if (!index && overload->kind == BUILTIN_ATOMIC)
        return STORAGE_INOUT;
    return overload->outputs >> index & 1 ? STORAGE_OUT : STORAGE_IN;
}

static Fit fit_argument(const Parser *p, const Call *call, Candidate candidate, uint32_t index)
{
    const Type *argument = call->arguments[index]->type, *parameter = parameter_type(candidate, index);
    if (type_is_same(argument, parameter))
        return FIT_EXACT;
    StorageClass direction = parameter_direction(candidate, index);
    const Type *from = direction == STORAGE_IN ? argument : parameter,
               *to = direction == STORAGE_IN ? parameter : argument;
    if (direction == STORAGE_INOUT || !parser_converts(p, from, to))
        return FIT_NONE;
    return from->base == TYPE_FLOAT ? FIT_WIDENED
           : to->base == TYPE_FLOAT ? FIT_TO_FLOAT
           : to->base == TYPE_UINT  ? FIT_TO_UINT
                                    : FIT_TO_DOUBLE;
}

/* Lists the candidate if the arguments fit it. Returns true, having listed it alone, if they fit exactly. */
static bool consider(Parser *p, const Call *call, Candidate candidate)
{
    if (call->count !=
        (candidate.function ? candidate.function->parameters.count : candidate.overload->parameter_count))
        return false;
    bool is_exact = true;
    for (uint32_t i = 0; i < call->count; i++) {
        Fit fit = fit_argument(p, call, candidate, i);
        if (fit == FIT_NONE)
            return false;
        is_exact &= fit == FIT_EXACT;
    }
    if (is_exact)
        p->candidates.count = 0;
    ARRAY_PUSH(p->scratch, p->candidates, candidate);
    return is_exact;
}

static bool fits_better(Fit a, Fit b)
{
    return a < b && (b != FIT_TO_UINT || a <= FIT_WIDENED);
}

/* Section 6.1 of GLSL 4.60. */
static bool is_better(const Parser *p, const Call *call, Candidate a, Candidate b)
{
    bool has_better = false;
    for (uint32_t i = 0; i < call->count; i++) {
        Fit own = fit_argument(p, call, a, i), other = fit_argument(p, call, b, i);
        if (fits_better(other, own))
            return false;
        has_better |= fits_better(own, other);
    }
    return has_better && parser_has(p, FEATURE_BEST_OVERLOADS);
}

static _Noreturn void fail_call(Parser *p, const Call *call, const char *complaint)
{
    enum { MOST_SHOWN = 16 };
    const char *types = "";
    for (uint32_t i = 0; i < MIN(call->count, MOST_SHOWN); i++)
        types = arena_printf(p->scratch, "%s%s%s", types, i ? ", " : "",
                             parser_spell(p, call->arguments[i]->type));
    FAIL(p, call->location, "%s '%s' takes (%s%s)", complaint, call->name, types,
         call->count > MOST_SHOWN ? ", ..." : "");
}

static Candidate choose(Parser *p, const Call *call, const char *complaint)
{
    if (!p->candidates.count)
        fail_call(p, call, complaint);
    const Candidate *best = p->candidates.items;
    ARRAY_EACH (candidate, p->candidates)
        if (candidate != best && is_better(p, call, *candidate, *best))
            best = candidate;
    ARRAY_EACH (candidate, p->candidates)
        if (candidate != best && !is_better(p, call, *best, *candidate))
            fail_call(p, call, "the call is ambiguous: with conversions, more than one overload of");
    return *best;
}

static void pass_arguments(Parser *p, const Call *call, Candidate candidate)
{
    for (uint32_t i = 0; i < call->count; i++) {
        StorageClass direction = parameter_direction(candidate, i);
        if (direction != STORAGE_OUT)
            check_readable(p, call->arguments[i]);
        if (direction == STORAGE_IN)
            call->arguments[i] = expression_convert(p, call->arguments[i], parameter_type(candidate, i));
        else
            check_write(p, call->arguments[i]);
    }
}

/* A call through a subroutine uniform has that as one more operand, after the arguments. */
static Expression *call_function(Parser *p, const Call *call, const Function *function, uint32_t operands)
{
    pass_arguments(p, call, (Candidate){function});
    for (uint32_t i = 0; i < call->count; i++) {
        const Expression *argument = call->arguments[i];
        unsigned lost = argument->memory & ~function->parameters.items[i]->declared.memory;
        if (parser_has(p, FEATURE_DROPPING_RESTRICT))
            lost &= ~MEMORY_RESTRICT;
        CHECK(p, !lost || !type_contains_opaque(argument->type), argument->location,
              "parameter %u of '%s' lacks a memory qualifier that this image has", i + 1, call->name);
    }
    if (p->function)
        ARRAY_PUSH(p->arena, p->function->callees, function);

    Expression *result =
        expression_create(p, EXPRESSION_CALL, function->result, call->location, call->arguments, operands);
    result->function = function;
    result->has_effect = true;
    result->cost += function->cost;
    return result;
}

/* ---- Built-in functions ---- */

static void check_constant_argument(Parser *p, BuiltinConstant rule, const Expression *argument)
{
    CHECK(p, argument->constant, argument->location, "a %s must be a constant expression", rule.what);
    for (uint32_t i = 0; i < argument->type->words; i++) {
        int32_t value = (int32_t)argument->constant[i];
        CHECK(p, value >= rule.low && value <= rule.high, argument->location,
              "the %s %d is outside the range %d to %d", rule.what, value, rule.low, rule.high);
    }
}

static void check_interpolant(Parser *p, const Call *call)
{
    const Expression *argument = call->arguments[0];
    const Variable *variable = expression_root(argument);
    CHECK(p,
          variable && variable->is_global && variable->storage == STORAGE_IN &&
              variable->declared.builtin <= BUILTIN_LEGACY_VARYING,
          argument->location, "%s takes an interpolated input, or a part of one", call->name);
    if (argument->kind == EXPRESSION_SWIZZLE)
        parser_require(p, FEATURE_SWIZZLED_INTERPOLANTS, argument->location);
    /* The members of a block with no instance name are named without a selection. */
    bool is_bare = variable->declared.is_block && !variable->declared.has_instance_name;
    for (; argument->count; argument = argument->operands[0])
        if (argument->kind == EXPRESSION_FIELD &&
            !(is_bare && argument->operands[0]->kind == EXPRESSION_VARIABLE))
            parser_require(p, FEATURE_MEMBER_INTERPOLANTS, call->location);
}

/* The rules that some kinds of built-in function have for their first argument, or for their place. */
static void check_builtin_use(Parser *p, const Call *call, const BuiltinOverload *overload)
{
    if (overload->kind == BUILTIN_INTERPOLATE)
        check_interpolant(p, call);
    if (overload->kind == BUILTIN_ATOMIC) {
        const Variable *variable = expression_root(call->arguments[0]);
        CHECK(p, variable && (variable->storage == STORAGE_BUFFER || variable->storage == STORAGE_SHARED),
              call->location, "%s takes a buffer variable or a shared one", call->name);
    }
    if (overload->kind == BUILTIN_BARRIER && p->dialect->stage == STAGE_CONTROL)
        CHECK(p, p->function && !strcmp(p->function->name, "main") && !p->branches && !p->returns,
              call->location,
              "a control shader's barrier() must be in main, outside all control flow and before any return");
    unsigned forbidden = call->count ? call->arguments[0]->memory & overload->forbidden : 0;
    CHECK(p, !forbidden, call->location, "%s cannot take what is '%s'", call->name,
          forbidden & MEMORY_READ_ONLY ? "readonly" : "writeonly");
}

static Expression *call_builtin(Parser *p, const Call *call, const BuiltinOverload *chosen)
{
    enum { COST_BUILTIN = 3 };
    const BuiltinOverload *overload = arena_copy(p->arena, chosen, sizeof *overload);
    preprocessor_note_use(p->preprocessor, call->location, builtin_availability(overload), call->name);
    check_builtin_use(p, call, overload);
    pass_arguments(p, call, (Candidate){.overload = overload});
    for (uint32_t i = 0; i < call->count; i++) {
        BuiltinConstant rule = builtin_constant(p->dialect, overload, i);
        if (rule.what)
            check_constant_argument(p, rule, call->arguments[i]);
    }

    Expression *result = expression_create(p, EXPRESSION_BUILTIN, overload->result, call->location,
                                           call->arguments, call->count);
    result->overload = overload;
    result->has_effect |= overload->outputs || overload->has_effect;
    result->cost += overload->kind == BUILTIN_OPAQUE ? COST_TEXTURE : COST_BUILTIN;
    bool is_constant = overload->is_constant && parser_has(p, FEATURE_CONSTANT_BUILTINS);
    return is_constant ? expression_finish(p, result) : result;
}

/* Fills the parser's overloads, and returns their count. */
static unsigned list_builtins(Parser *p, const char *name)
{
    if (!p->overloads)
        p->overloads = arena_reserve(p->scratch, BUILTIN_MAX_OVERLOADS * sizeof *p->overloads);
    return builtin_overloads(p->dialect, name, strlen(name), p->overloads);
}

void check_builtin_overloading(Parser *p, const Function *function, Location location)
{
    unsigned count = parser_has(p, FEATURE_HIDING_BUILTINS) ? 0 : list_builtins(p, function->name);
    for (const BuiltinOverload *overload = p->overloads; count--; overload++) {
        bool is_same = overload->parameter_count == function->parameters.count;
        for (uint32_t i = 0; is_same && i < function->parameters.count; i++)
            is_same = overload->parameters[i] == function->parameters.items[i]->declared.type;
        CHECK(p, !is_same, location, "the built-in function '%s' cannot be declared again", function->name);
        parser_require(p, FEATURE_OVERLOADING_BUILTINS, location);
    }
}

static Expression *find_builtin(Parser *p, const Call *call, const Name *name)
{
    Expression *transform =
        !call->count && !strcmp(name->text, "ftransform") ? builtin_transform(p, call->location) : NULL;
    if (transform)
        return transform;
    unsigned count = list_builtins(p, name->text);
    if (!count)
        parser_unknown(p, name, call->location,
                       "is neither a declared function nor a built-in one of this version and stage");
    for (unsigned i = 0; i < count && !consider(p, call, (Candidate){.overload = &p->overloads[i]});)
        i++;
    return call_builtin(p, call, choose(p, call, "no overload of").overload);
}

static Call begin_call(Parser *p, const char *name, Location location, Expression **arguments, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        check_argument(p, arguments[i]);
    p->candidates.count = 0;
    return (Call){name, location, arguments, count};
}

Expression *check_call(Parser *p, Name *name, Location location, Expression **arguments, uint32_t count)
{
    const Symbol *symbol = name->symbol;
    CHECK(p, !symbol || symbol->kind == SYMBOL_FUNCTION || !parser_has(p, FEATURE_ONE_NAME_SPACE), location,
          "'%s' is not a function here", name->text);
    Call call = begin_call(p, name->text, location, arguments, count);
    if (!name->functions)
        return find_builtin(p, &call, name);
    for (const Function *function = name->functions; function && !consider(p, &call, (Candidate){function});)
        function = function->next_overload;
    /* Section 4.2: in GLSL, a function that the shader declares hides all the built-in ones of its name. */
    if (!p->candidates.count && !parser_has(p, FEATURE_HIDING_BUILTINS) && list_builtins(p, name->text))
        return find_builtin(p, &call, name);
    return call_function(p, &call, choose(p, &call, "no overload that this shader declares of").function,
                         count);
}

Expression *check_subroutine_call(Parser *p, Expression **operands, uint32_t count)
{
    const Expression *uniform = operands[count];
    const Function *prototype = scope_name(p, uniform->type->name)->subroutine_type;
    Call call = begin_call(p, prototype->name, uniform->location, operands, count);
    consider(p, &call, (Candidate){prototype});
    return call_function(p, &call, choose(p, &call, "no subroutine of the type").function, count + 1);
}
