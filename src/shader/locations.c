/* Gives locations to the active attributes and fragment outputs. A layout qualifier outranks a binding
 * from the API. The rest take the lowest room that is left, the widest first, so that they fit if they can.
 */
#include "shader/linker.h"

typedef struct LocationSpace {
    VariableMode mode;
    const char *noun;
    unsigned limits[2]; /* by colour index */
    bool may_alias;
    const Map *bindings;
    uint32_t taken[2];
} LocationSpace;

static uint64_t width_of(const Symbol *symbol)
{
    const Type *type = symbol->variable->type;
    return (uint64_t)element_count(type) * without_array(type)->columns;
}

static uint32_t span(unsigned location, uint64_t width)
{
    return ((1U << width) - 1) << location;
}

static bool needs_location(const LocationSpace *space, const Symbol *symbol)
{
    return symbol->live && symbol->variable->mode == space->mode && !symbol->variable->builtin &&
           symbol->location < 0;
}

static LocationBinding requested_location(Linker *linker, const LocationSpace *space,
                                          const ShaderVariable *variable)
{
    if (variable->location >= 0)
        return (LocationBinding){variable->location, MAX(variable->index, 0)};
    const LocationBinding *binding = map_get(space->bindings, variable->name, strlen(variable->name));
    if (!binding && variable->type->base == TYPE_ARRAY) {
        const char *first = arena_printf(&linker->arena, "%s[0]", variable->name);
        binding = map_get(space->bindings, first, strlen(first));
    }
    return binding ? *binding : (LocationBinding){-1, 0};
}

static void place(Linker *linker, LocationSpace *space, Symbol *symbol, LocationBinding at)
{
    const char *name = symbol->variable->name;
    unsigned limit = at.index < (int)COUNT(space->limits) ? space->limits[at.index] : 0;
    if ((unsigned)at.location + width_of(symbol) > limit)
        linker_fail(linker, "the %s '%s' does not fit at location %d, as the limit is %u", space->noun, name,
                    at.location, limit);
    uint32_t locations = span((unsigned)at.location, width_of(symbol));
    if (!space->may_alias && space->taken[at.index] & locations)
        linker_fail(linker, "the %s '%s' overlaps another at location %d", space->noun, name, at.location);

    space->taken[at.index] |= locations;
    symbol->location = at.location;
    symbol->index = space->mode == VARIABLE_OUTPUT ? at.index : -1;
}

static void place_anywhere(Linker *linker, LocationSpace *space, Symbol *symbol)
{
    uint64_t width = width_of(symbol);
    for (unsigned location = 0; location + width <= space->limits[0]; location++) {
        if (!(space->taken[0] & span(location, width))) {
            place(linker, space, symbol, (LocationBinding){(int)location, 0});
            return;
        }
    }
    linker_fail(linker, "the %s '%s' finds no room among the %u locations", space->noun,
                symbol->variable->name, space->limits[0]);
}

static Symbol *widest_without_location(const LocationSpace *space, const LinkerStage *stage)
{
    Symbol *widest = NULL;
    ARRAY_EACH (symbol, stage->symbols)
        if (needs_location(space, symbol) && (!widest || width_of(symbol) > width_of(widest)))
            widest = symbol;
    return widest;
}

static void assign(Linker *linker, LocationSpace *space, LinkerStage *stage)
{
    ARRAY_EACH (symbol, stage->symbols) {
        if (!needs_location(space, symbol))
            continue;
        LocationBinding requested = requested_location(linker, space, symbol->variable);
        if (requested.location >= 0)
            place(linker, space, symbol, requested);
    }
    for (Symbol *symbol; (symbol = widest_without_location(space, stage));)
        place_anywhere(linker, space, symbol);
}

void locations_assign_attributes(Linker *linker, LinkerStage *stage)
{
    LocationSpace space = {
        .mode = VARIABLE_INPUT,
        .noun = "attribute",
        .limits = {MAX_ATTRIBUTES},
        .may_alias = true,
        .bindings = linker->request->attribute_bindings,
    };
    /* gl_Vertex is another name for attribute 0. */
    ARRAY_EACH (symbol, stage->symbols)
        if (symbol->live && symbol->variable->builtin == BUILTIN_LEGACY_ATTRIBUTE &&
            symbol->variable->location == LEGACY_VERTEX)
            space.taken[0] = 1;
    assign(linker, &space, stage);
}

void locations_assign_outputs(Linker *linker, LinkerStage *stage)
{
    /* An output that only dead code writes keeps its place, so that the others stay where they were meant. */
    ARRAY_EACH (symbol, stage->symbols)
        symbol->live |= symbol->variable->mode == VARIABLE_OUTPUT && symbol->variable->statically_used;

    LocationSpace space = {
        .mode = VARIABLE_OUTPUT,
        .noun = "fragment output",
        .limits = {MAX_COLOUR_TARGETS, MAX_DUAL_SOURCE_TARGETS},
        .bindings = linker->request->output_bindings,
    };
    assign(linker, &space, stage);
    if (space.taken[1] && space.taken[0] >> MAX_DUAL_SOURCE_TARGETS)
        linker_fail(linker, "a fragment output has index 1, so all locations must be below %d",
                    MAX_DUAL_SOURCE_TARGETS);
}

uint32_t location_word(const Symbol *symbol, uint32_t word)
{
    uint32_t rows = without_array(symbol->variable->type)->rows;
    int location = symbol->variable->builtin ? symbol->variable->location : symbol->location;
    return 4 * ((uint32_t)location + word / rows) + word % rows;
}
