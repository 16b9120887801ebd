/* Gives each word of an input or output with a location its place, by section 4.4.1 of GLSL 4.60.
 *
 * Attributes and fragment outputs all need one. There a layout qualifier outranks a binding from the API, and
 * the rest take the lowest room that is left, the widest first, so that they fit if they can.
 */
#include "shader/linker.h"

typedef struct LocationSpace {
    Linker *linker;
    VariableMode mode;
    const char *noun;
    unsigned limits[2]; /* by colour index, as are the last two */
    bool of_attributes;
    bool may_alias; /* as attributes do, if the shader reads only one */
    const Map *bindings;
    uint32_t taken[2]; /* a bit for each location */
    Occupants *occupants[2];
} LocationSpace;

typedef struct Placer {
    LocationSpace *space;
    Symbol *symbol;
    unsigned index;
    uint32_t word;
    uint64_t location; /* of the next vector */
} Placer;

/* Whether two words of different variables may have different components of one location. */
static bool may_share(const Symbol *a, uint32_t a_word, const Symbol *b, uint32_t b_word)
{
    const ShaderVariable *x = a->variable, *y = b->variable;
    BaseType x_base = type_at_word(x->type, a_word)->base, y_base = type_at_word(y->type, b_word)->base;
    bool are_integers = x_base < TYPE_FLOAT && y_base < TYPE_FLOAT;
    bool has_struct = (!x->is_block && type_contains(x->type, TYPE_STRUCT)) ||
                      (!y->is_block && type_contains(y->type, TYPE_STRUCT));
    return (x_base == y_base || are_integers) && (a == b || !has_struct) && x->is_patch == y->is_patch &&
           varying_interpolation(x, a_word) == varying_interpolation(y, b_word);
}

static void occupy(const Placer *placer, unsigned place)
{
    const LocationSpace *space = placer->space;
    Occupants *occupants = space->occupants[placer->index];
    const Symbol *symbol = placer->symbol;
    for (unsigned i = place & ~3U; i <= (place | 3) && !space->may_alias; i++) {
        const Symbol *other = occupants->at[i].symbol;
        if (!other || (i != place && may_share(symbol, placer->word, other, occupants->at[i].word)))
            continue;
        const char *fault = i == place ? "overlaps" : "differs in type or qualifiers from";
        if (!*symbol->variable->name)
            linker_fail(space->linker, "one %s %s another at location %u", space->noun, fault, place / 4);
        linker_fail(space->linker, "the %s '%s' %s '%s' at location %u", space->noun, symbol->variable->name,
                    fault, other->variable->name, place / 4);
    }
    occupants->at[place].symbol = symbol;
    occupants->at[place].word = placer->word;
    symbol->places[placer->word] = (uint16_t)place;
}

static void place_vector(Placer *placer, unsigned words, unsigned component)
{
    LocationSpace *space = placer->space;
    unsigned width = space->of_attributes ? 1 : DIVIDE_UP(component + words, 4);
    unsigned second = space->of_attributes ? ATTRIBUTE_SECOND_HALF : 1;
    if (placer->location + width > space->limits[placer->index])
        linker_fail(space->linker, "the %s '%s' reaches location %ju, and there are only %u", space->noun,
                    placer->symbol->variable->name, (uintmax_t)placer->location + width - 1,
                    space->limits[placer->index]);
    for (unsigned i = component; i < component + words; i++, placer->word++)
        occupy(placer, 4 * ((unsigned)placer->location + (i < 4 ? 0 : second)) + i % 4);
    space->taken[placer->index] |= 1U << placer->location;
    placer->location += width;
}

/* `shift` moves the locations that a block's members declare, in the later elements of an array. */
static void place_part(Placer *placer, const Type *type, unsigned component, uint64_t shift)
{
    if (type->base == TYPE_ARRAY) {
        for (uint32_t i = 0; i < type->length; i++)
            place_part(placer, type->element, component,
                       shift + (uint64_t)i * type_locations(type->element, false));
    } else if (type->base == TYPE_STRUCT) {
        for (const Field *field = type->fields; field < type->fields + type->length; field++) {
            if (field->has_location)
                placer->location = field->location + shift;
            place_part(placer, field->type, field->component, 0);
        }
    } else {
        for (unsigned column = 0; column < type->columns; column++)
            place_vector(placer, type->rows * type_component_words(type), component);
    }
}

static void place(LocationSpace *space, Symbol *symbol, LocationBinding at)
{
    const ShaderVariable *variable = symbol->variable;
    if (at.index >= (int)COUNT(space->limits))
        linker_fail(space->linker, "the %s '%s' has an index above 1", space->noun, variable->name);
    if (variable->type->words > MAX_VARYING_WORDS)
        linker_fail(space->linker, "the %s '%s' needs more than the %u locations", space->noun,
                    variable->name, space->limits[0]);
    if (!space->occupants[at.index])
        space->occupants[at.index] = ARENA_NEW(&space->linker->arena, Occupants);
    symbol->places = ARENA_ARRAY(&space->linker->arena, uint16_t, variable->type->words);
    Placer placer = {space, symbol, (unsigned)at.index, .location = (uint64_t)at.location};
    place_part(&placer, variable->type, variable->component, 0);
    if (space->limits[1])
        symbol->index = at.index;
}

Occupants *locations_place_varyings(Linker *linker, LinkerStage *stage, VariableMode mode)
{
    /* Tools that number SPIR-V's outputs let those overlap that only transform feedback takes. That does no
     * harm where no stage can follow. */
    bool is_unread = mode == VARIABLE_OUTPUT && stage == &linker->stages[linker->stage_count - 1] &&
                     !linker->request->is_separable;
    LocationSpace space = {linker,
                           mode,
                           mode == VARIABLE_INPUT ? "input" : "output",
                           {MAX_VARYING_WORDS / 4},
                           .may_alias = stage->module->is_spirv && is_unread};
    ARRAY_EACH (symbol, stage->symbols) {
        const ShaderVariable *variable = symbol->variable;
        if (varying_is_declared(stage, symbol, mode) &&
            (variable->location >= 0 ||
             (variable->is_block && type_innermost(variable->type)->fields[0].has_location)))
            place(&space, symbol, (LocationBinding){MAX(variable->location, 0), 0});
    }
    return space.occupants[0];
}

/* ---- Attributes and fragment outputs ---- */

static uint64_t width_of(const Symbol *symbol)
{
    return type_locations(symbol->variable->type, true);
}

static bool needs_location(const LocationSpace *space, const Symbol *symbol)
{
    return symbol->live && symbol->variable->mode == space->mode && !symbol->variable->builtin &&
           !symbol->places;
}

static LocationBinding requested_location(const LocationSpace *space, const ShaderVariable *variable)
{
    if (variable->location >= 0)
        return (LocationBinding){variable->location, MAX(variable->index, 0)};
    const char *name = variable->name;
    const LocationBinding *binding = map_get(space->bindings, name, strlen(name));
    for (const Type *type = variable->type; !binding && type->base == TYPE_ARRAY; type = type->element) {
        name = arena_printf(&space->linker->arena, "%s[0]", name);
        binding = map_get(space->bindings, name, strlen(name));
    }
    return binding ? *binding : (LocationBinding){-1, 0};
}

static void place_anywhere(LocationSpace *space, Symbol *symbol)
{
    uint64_t width = width_of(symbol);
    for (unsigned location = 0; location + width <= space->limits[0]; location++) {
        if (!(space->taken[0] & ((1U << width) - 1) << location)) {
            place(space, symbol, (LocationBinding){(int)location, 0});
            return;
        }
    }
    linker_fail(space->linker, "the %s '%s' finds no room among the %u locations", space->noun,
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

static void assign(LocationSpace *space, LinkerStage *stage)
{
    ARRAY_EACH (symbol, stage->symbols) {
        if (!needs_location(space, symbol))
            continue;
        LocationBinding requested = requested_location(space, symbol->variable);
        if (requested.location >= 0)
            place(space, symbol, requested);
    }
    for (Symbol *symbol; (symbol = widest_without_location(space, stage));)
        place_anywhere(space, symbol);
}

/* From GLSL ES 3.00 on, not even inputs that are unused may share a location. They are placed in a copy. */
static void forbid_aliases(LocationSpace space, const LinkerStage *stage)
{
    space.may_alias = false;
    ARRAY_EACH (symbol, stage->symbols) {
        const ShaderVariable *variable = symbol->variable;
        LocationBinding requested = requested_location(&space, variable);
        if (variable->mode == VARIABLE_INPUT && !variable->builtin && requested.location >= 0)
            place(&space, arena_copy(&space.linker->arena, symbol, sizeof *symbol), requested);
    }
}

void locations_assign_attributes(Linker *linker, LinkerStage *stage)
{
    LocationSpace space = {
        .linker = linker,
        .mode = VARIABLE_INPUT,
        .noun = "attribute",
        .limits = {MAX_ATTRIBUTES},
        .of_attributes = true,
        .may_alias = true,
        .bindings = linker->request->attribute_bindings,
    };
    if (stage->module->is_es && stage->module->version >= 300)
        forbid_aliases(space, stage);
    /* gl_Vertex is another name for attribute 0. */
    ARRAY_EACH (symbol, stage->symbols)
        if (symbol->live && symbol->variable->builtin == BUILTIN_LEGACY_ATTRIBUTE &&
            symbol->variable->location == LEGACY_VERTEX)
            space.taken[0] = 1;
    assign(&space, stage);
}

void locations_assign_outputs(Linker *linker, LinkerStage *stage)
{
    /* An output that only dead code writes keeps its place, so that the others stay where they were meant. */
    ARRAY_EACH (symbol, stage->symbols)
        symbol->live |= symbol->variable->mode == VARIABLE_OUTPUT && symbol->variable->statically_used;

    LocationSpace space = {
        .linker = linker,
        .mode = VARIABLE_OUTPUT,
        .noun = "fragment output",
        .limits = {MAX_COLOUR_TARGETS, MAX_DUAL_SOURCE_TARGETS},
        .bindings = linker->request->output_bindings,
    };
    assign(&space, stage);
    if (space.taken[1] && space.taken[0] >> MAX_DUAL_SOURCE_TARGETS)
        linker_fail(linker, "a fragment output has index 1, so all locations must be below %d",
                    MAX_DUAL_SOURCE_TARGETS);
}
