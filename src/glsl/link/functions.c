/* Finds the definition of each function that is declared, in any unit, and checks the calls among them. */
#include "glsl/link/joiner.h"

/* A function whose callees are being searched. */
typedef struct Visit {
    Definition *definition;
    uint32_t next;
} Visit;

/* All the definitions of one name. */
typedef ARRAY(Definition *) Overloads;

bool functions_match(const Function *a, const Function *b)
{
    bool same = a->parameters.count == b->parameters.count;
    for (uint32_t i = 0; same && i < a->parameters.count; i++)
        same = type_matches(a->parameters.items[i]->declared.type, b->parameters.items[i]->declared.type);
    return same;
}

bool functions_agree(const Function *a, const Function *b)
{
    bool agree = type_matches(a->result, b->result);
    for (uint32_t i = 0; i < a->parameters.count; i++)
        agree &= a->parameters.items[i]->storage == b->parameters.items[i]->storage;
    return agree;
}

static Definition *find_definition(const Overloads *overloads, const Function *wanted)
{
    ARRAY_EACH (definition, *overloads)
        if (functions_match((*definition)->function, wanted))
            return *definition;
    return NULL;
}

static Overloads *overloads_of(Joiner *joiner, Map *names, const char *name)
{
    Overloads *overloads = map_get(names, name, strlen(name));
    if (!overloads) {
        overloads = ARENA_NEW(&joiner->arena, Overloads);
        map_put(&joiner->arena, names, name, strlen(name), overloads);
    }
    return overloads;
}

static void add_definitions(Joiner *joiner, Map *names, LinkedUnit *unit)
{
    unit->definitions = ARENA_ARRAY(&joiner->arena, Definition *, unit->source->functions.count);
    for (uint32_t number = 0; number < unit->source->functions.count; number++) {
        const Function *function = unit->source->functions.items[number];
        if (!function->is_defined)
            continue;
        Overloads *overloads = overloads_of(joiner, names, function->name);
        const Definition *earlier = unit == joiner->units ? NULL : find_definition(overloads, function);
        if (earlier && earlier->unit != unit)
            joiner_fail(joiner, "more than one shader defines the function '%s'", function->name);
        Definition *definition =
            arena_copy(&joiner->arena, &(Definition){function, unit}, sizeof *definition);
        ARRAY_PUSH(&joiner->arena, *overloads, definition);
        unit->definitions[number] = definition;
        if (function->subroutine_types.count)
            ARRAY_PUSH(&joiner->arena, joiner->subroutines, definition);
    }
}

static void resolve_prototypes(Joiner *joiner, Map *names, LinkedUnit *unit)
{
    for (uint32_t number = 0; number < unit->source->functions.count; number++) {
        const Function *prototype = unit->source->functions.items[number];
        if (prototype->is_defined)
            continue;
        Definition *definition =
            prototype->is_subroutine_type
                ? join_subroutine_type(joiner, prototype, unit)
                : find_definition(overloads_of(joiner, names, prototype->name), prototype);
        if (definition && !functions_agree(definition->function, prototype))
            joiner_fail(joiner, "the shaders give '%s' different return types or parameter qualifiers",
                        prototype->name);
        unit->definitions[number] = definition;
    }
}

/* Searches depth first for recursion. */
static void search_calls(Joiner *joiner, Definition *root)
{
    if (root->visit != UNVISITED)
        return;
    ARRAY(Visit) path = {0};
    root->visit = VISITING;
    ARRAY_PUSH(&joiner->arena, path, (Visit){root});
    while (path.count) {
        Visit *visit = &path.items[path.count - 1];
        Definition *caller = visit->definition;
        const FunctionList *callees = &caller->function->callees;
        /* A subroutine type counts as calling all its subroutines. */
        if (visit->next == callees->count + caller->subroutines.count) {
            caller->visit = VISITED;
            path.count--;
            continue;
        }
        uint32_t next = visit->next++;
        Definition *callee = callees->count ? caller->unit->definitions[callees->items[next]->number]
                                            : caller->subroutines.items[next];
        if (callee && callee->visit == VISITING)
            joiner_fail(joiner, "the function '%s' is recursive, which GLSL does not allow",
                        callee->function->name);
        if (callee && callee->visit == UNVISITED) {
            callee->visit = VISITING;
            ARRAY_PUSH(&joiner->arena, path, (Visit){callee});
        }
    }
}

void join_functions(Joiner *joiner)
{
    Map names = {0};
    LinkedUnit *end = joiner->units + joiner->count;
    for (LinkedUnit *unit = joiner->units; unit < end; unit++)
        add_definitions(joiner, &names, unit);
    ARRAY_EACH (subroutine, joiner->subroutines)
        if (overloads_of(joiner, &names, (*subroutine)->function->name)->count > 1)
            joiner_fail(joiner, "the subroutine '%s' is overloaded", (*subroutine)->function->name);
    join_subroutines(joiner);
    for (LinkedUnit *unit = joiner->units; unit < end; unit++)
        resolve_prototypes(joiner, &names, unit);

    const Overloads *mains = overloads_of(joiner, &names, "main");
    if (!mains->count)
        joiner_fail(joiner, "no shader defines main");
    joiner->stage.main = mains->items[0];

    for (LinkedUnit *unit = joiner->units; unit < end; unit++)
        for (uint32_t i = 0; i < unit->source->functions.count; i++)
            if (unit->definitions[i])
                search_calls(joiner, unit->definitions[i]);
}
