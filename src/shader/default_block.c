/* Lays out the default block, with the subroutine uniforms, and gives them locations.
 *
 * A uniform that any stage reads is active with all its members, and an array up to the last element that
 * may be read. Its words lie in the block without padding, in the order of glUniform's arguments, so that
 * setting it is a plain copy. A declared location stays taken even if its uniform is not active.
 */
#include "shader/linker.h"

/* The uniforms of a program, or the subroutine uniforms of a stage. */
typedef struct UniformSpace {
    Linker *linker;
    Interface interface;
    UniformLocations *locations;
    uint32_t limit;
    uint32_t next; /* where the search for free locations goes on */
} UniformSpace;

static uint64_t count_locations(const Type *type)
{
    const Type *inner = type_innermost(type);
    uint64_t count = inner->base != TYPE_STRUCT;
    for (uint32_t i = 0; inner->base == TYPE_STRUCT && i < inner->length; i++)
        count += count_locations(inner->fields[i].type);
    return MIN(MIN(count, UINT32_MAX) * type_element_count(type), UINT32_MAX);
}

static void take_locations(UniformSpace *space, const char *name, uint64_t first, uint64_t count)
{
    UniformLocations *locations = space->locations;
    if (first + count > space->limit)
        linker_fail(space->linker, "the uniform '%s' reaches location %ju, and there are only %u", name,
                    (uintmax_t)(first + count - 1), space->limit);
    while (locations->count < first + count)
        ARRAY_PUSH(&space->linker->program->arena, *locations, (UniformLocation){0});
    for (uint64_t i = first; i < first + count; i++) {
        if (locations->items[i].is_taken)
            linker_fail(space->linker, "the uniform '%s' overlaps another at location %ju", name,
                        (uintmax_t)i);
        locations->items[i].is_taken = true;
    }
}

static uint32_t take_free_locations(UniformSpace *space, const Resource *resource)
{
    uint32_t first = space->next;
    for (uint32_t i = first; i < space->locations->count && i - first < resource->array_size; i++)
        if (space->locations->items[i].is_taken)
            first = i + 1;
    take_locations(space, resource->name, first, resource->array_size);
    space->next = first + resource->array_size;
    return first;
}

static void add_locations(UniformSpace *space, Resource *resource, int declared, uint32_t word)
{
    resource->location = declared >= 0 ? declared : (int)take_free_locations(space, resource);
    resource->location_stride = 1;
    for (uint32_t i = 0; i < resource->array_size; i++)
        space->locations->items[(uint32_t)resource->location + i] = (UniformLocation){
            .type = resource->type,
            .resource = resource,
            .word = word + i * resource->type->words,
            .elements_left = resource->array_size - i,
            .is_taken = true,
        };
}

static void list_compatible(Linker *linker, const ShaderVariable *variable, Resource *resource)
{
    resource->type = type_scalar(TYPE_UINT); /* the declared one dies with its module */
    for (uint32_t index = 0; index < MAX_SUBROUTINES; index++)
        if (variable->compatible[index / 64] >> index % 64 & 1)
            ARRAY_PUSH(&linker->program->arena, resource->members, index);
    if (!resource->members.count)
        linker_fail(linker, "no subroutine has the type of the subroutine uniform '%s'", variable->name);
    linker->program->has_subroutine_uniforms = true;
}

static void place_uniform(UniformSpace *space, Uniform *uniform)
{
    LinkedProgram *program = space->linker->program;
    const ShaderVariable *variable = &uniform->variable;
    uniform->first = variable->builtin == BUILTIN_LEGACY_UNIFORM ? legacy_uniform_word(variable->name)
                                                                 : program->uniform_words;
    if (variable->builtin == BUILTIN_LEGACY_UNIFORM)
        program->legacy_uniform_stages |= uniform->live_stages;
    if (!variable->builtin)
        program->uniform_words += variable->type->words;

    int location = variable->location;
    Leaves leaves = leaves_of(space->linker, variable);
    ARRAY_EACH (leaf, leaves) {
        Resource *resource = leaf_add_resource(space->linker, space->interface, leaf, uniform->live_stages);
        if (variable->mode == VARIABLE_SUBROUTINE)
            list_compatible(space->linker, variable, resource);
        if (!variable->builtin)
            add_locations(space, resource, location, uniform->first + leaf->word);
        if (location >= 0)
            location += (int)resource->array_size;
    }
}

static bool belongs_to(const UniformSpace *space, const Uniform *uniform)
{
    bool is_subroutine = uniform->variable.mode == VARIABLE_SUBROUTINE;
    if (space->interface == INTERFACE_UNIFORM)
        return !is_subroutine;
    return is_subroutine && uniform->declarations[space->interface - INTERFACE_SUBROUTINE_UNIFORM];
}

static void take_declared_locations(UniformSpace *space)
{
    ARRAY_EACH (uniform, space->linker->uniforms) {
        const ShaderVariable *variable = &(*uniform)->variable;
        if (belongs_to(space, *uniform) && !variable->builtin && variable->location >= 0)
            take_locations(space, variable->name, (uint64_t)variable->location,
                           count_locations(variable->type));
    }
}

static void drop_unread_elements(Linker *linker, Uniform *uniform)
{
    const Type *type = uniform->variable.type;
    if (uniform->live_stages && uniform->variable.mode == VARIABLE_UNIFORM && type->base == TYPE_ARRAY)
        uniform->variable.type =
            type_array(&linker->arena, type->element, uniform->last_live_word / type->element->words + 1);
}

static void check_stage_size(Linker *linker, StageKind kind)
{
    uint64_t words = 0, opaque = 0;
    ARRAY_EACH (uniform, linker->uniforms) {
        const ShaderVariable *variable = &(*uniform)->variable;
        if ((*uniform)->live_stages >> kind & 1 && variable->mode == VARIABLE_UNIFORM)
            *(type_is_opaque(type_innermost(variable->type)) ? &opaque : &words) += variable->type->words;
    }
    linker_limit(linker, kind, "components of uniforms", words, MAX_UNIFORM_WORDS);
    linker_limit(linker, kind, "elements in its samplers and images", opaque, MAX_UNIFORM_WORDS);
}

static void list_subroutines(Linker *linker, const ShaderModule *module)
{
    const char *names[MAX_SUBROUTINES] = {0};
    uint32_t count = 0;
    for (const Subroutine *it = module->subroutines; it < module->subroutines + module->subroutine_count;
         it++) {
        names[it->index] = it->name;
        count = MAX(count, it->index + 1);
    }
    for (uint32_t i = 0; i < count; i++)
        linker_add_resource(linker, INTERFACE_SUBROUTINE + module->kind, names[i] ? names[i] : "", NULL);
}

/* Every subroutine uniform is active, as a call with one candidate need not read it. */
static void lay_out_subroutines(Linker *linker, const LinkerStage *stage)
{
    UniformSpace space = {linker, INTERFACE_SUBROUTINE_UNIFORM + stage->kind,
                          &linker->program->subroutine_locations[stage->kind], MAX_SUBROUTINE_LOCATIONS};
    if (stage->module->subroutine_count)
        list_subroutines(linker, stage->module);
    take_declared_locations(&space);
    ARRAY_EACH (uniform, linker->uniforms)
        if (belongs_to(&space, *uniform))
            place_uniform(&space, *uniform);
}

void default_block_lay_out(Linker *linker)
{
    UniformSpace space = {linker, INTERFACE_UNIFORM, &linker->program->locations, MAX_UNIFORM_LOCATIONS};
    take_declared_locations(&space);
    ARRAY_EACH (uniform, linker->uniforms)
        drop_unread_elements(linker, *uniform);
    for (unsigned i = 0; i < linker->stage_count; i++)
        check_stage_size(linker, linker->stages[i].kind);
    ARRAY_EACH (uniform, linker->uniforms)
        if ((*uniform)->live_stages && belongs_to(&space, *uniform))
            place_uniform(&space, *uniform);
    for (unsigned i = 0; i < linker->stage_count; i++)
        lay_out_subroutines(linker, &linker->stages[i]);
}

/* The elements of an array of samplers or images take consecutive units. */
static void bind_units(Linker *linker, const ShaderVariable *variable, uint32_t *values)
{
    uint32_t units = type_contains(variable->type, TYPE_IMAGE) ? MAX_IMAGE_UNITS : MAX_TEXTURE_UNITS;
    if ((uint64_t)variable->binding + variable->type->words > units)
        linker_fail(linker, "the binding of '%s' reaches past the %u units", variable->name, units);
    for (uint32_t i = 0; i < variable->type->words; i++)
        values[i] = variable->binding + i;
}

void default_block_fill(Linker *linker)
{
    LinkedProgram *program = linker->program;
    program->value_words = program->uniform_words + linker->bindings.count;
    uint32_t *values = program->initial_values = ARENA_ARRAY(&program->arena, uint32_t, program->value_words);
    for (uint32_t i = 0; i < linker->bindings.count; i++)
        values[program->uniform_words + i] = linker->bindings.items[i];

    ARRAY_EACH (entry, linker->uniforms) {
        const Uniform *uniform = *entry;
        const ShaderVariable *variable = &uniform->variable;
        if (!uniform->live_stages || variable->builtin)
            continue;
        if (variable->initial && !type_contains_opaque(variable->type))
            memcpy(values + uniform->first, variable->initial, variable->type->words * sizeof *values);
        if (variable->has_binding && type_is_opaque(type_innermost(variable->type)))
            bind_units(linker, variable, values + uniform->first);
    }
}
