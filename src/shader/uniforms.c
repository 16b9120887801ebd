/* Joins the stages' uniforms, and lays out the default block.
 *
 * A uniform that any stage reads is active with all its members, and an array up to the last element that
 * may be read. Its words lie in the block without padding, in the order of glUniform's arguments, so that
 * setting it is a plain copy.
 */
#include "shader/linker.h"

typedef struct UniformNames {
    Map variables, blocks; /* to Uniforms; the members of a block without an instance name are variables */
} UniformNames;

static void claim_name(Linker *linker, Map *names, const char *name, Uniform *uniform)
{
    if (map_get(names, name, strlen(name)))
        linker_fail(linker, "the uniform '%s' is not in the same block in every shader", name);
    map_put(&linker->arena, names, name, strlen(name), uniform);
}

static Uniform *add_uniform(Linker *linker, UniformNames *names, const ShaderVariable *variable)
{
    Uniform *uniform = ARENA_NEW(&linker->arena, Uniform);
    *uniform = (Uniform){.variable = variable, .initial = variable->initial};
    if (!variable->is_block) {
        claim_name(linker, &names->variables, variable->name, uniform);
        ARRAY_PUSH(&linker->arena, linker->uniforms, uniform);
        return uniform;
    }

    claim_name(linker, &names->blocks, variable->name, uniform);
    for (uint32_t i = 0; !variable->has_instance_name && i < variable->type->length; i++)
        claim_name(linker, &names->variables, variable->type->fields[i].name, uniform);
    ARRAY_PUSH(&linker->arena, linker->blocks, uniform);
    return uniform;
}

static void join_declaration(Linker *linker, Uniform *uniform, const ShaderVariable *variable)
{
    const ShaderVariable *known = uniform->variable;
    if (!linker_types_agree(known, variable))
        linker_fail(linker, "the uniform '%s' is a %s in one stage but a different %s in another",
                    variable->name, type_spelling(&linker->arena, known->type),
                    type_spelling(&linker->arena, variable->type));
    if (known->implicitly_sized && variable->type->length >= known->type->length)
        uniform->variable = variable;

    if (!variable->initial)
        return;
    if (uniform->initial &&
        memcmp(uniform->initial, variable->initial, variable->type->words * sizeof(uint32_t)) != 0)
        linker_fail(linker, "the uniform '%s' has different initialisers in two stages", variable->name);
    uniform->initial = variable->initial;
}

static Uniform *match_uniform(Linker *linker, UniformNames *names, const ShaderVariable *variable)
{
    Uniform *uniform = map_get(variable->is_block ? &names->blocks : &names->variables, variable->name,
                               strlen(variable->name));
    if (!uniform || uniform->variable->is_block != variable->is_block)
        return add_uniform(linker, names, variable);
    if (variable->is_block)
        blocks_match(linker, uniform->variable, variable);
    else
        join_declaration(linker, uniform, variable);
    return uniform;
}

void uniforms_match(Linker *linker)
{
    UniformNames names = {0};
    for (unsigned i = 0; i < linker->stage_count; i++) {
        const LinkerStage *stage = &linker->stages[i];
        ARRAY_EACH (symbol, stage->symbols) {
            if (symbol->variable->mode != VARIABLE_UNIFORM)
                continue;
            symbol->uniform = match_uniform(linker, &names, symbol->variable);
            symbol->uniform->declarations[stage->kind] = symbol->variable;
        }
    }
}

static void drop_unread_elements(Linker *linker, Uniform *uniform)
{
    const Type *type = uniform->variable->type;
    if (!uniform->live_stages || type->base != TYPE_ARRAY)
        return;
    ShaderVariable *shorter = arena_copy(&linker->arena, uniform->variable, sizeof *shorter);
    shorter->type =
        type_array(&linker->arena, type->element, uniform->last_live_word / type->element->words + 1);
    uniform->variable = shorter;
}

static void check_stage_size(Linker *linker, StageKind kind)
{
    uint64_t words = 0;
    ARRAY_EACH (uniform, linker->uniforms)
        if ((*uniform)->live_stages >> kind & 1 && (*uniform)->variable->type->base != TYPE_SAMPLER)
            words += (*uniform)->variable->type->words;
    if (words > MAX_UNIFORM_WORDS)
        linker_fail(linker, "the %s shader's uniforms have %ju components, and the limit is %d",
                    link_stage_name(kind), (uintmax_t)words, MAX_UNIFORM_WORDS);
}

static void add_locations(LinkedProgram *program, Resource *resource, uint32_t word)
{
    resource->location = (int)program->locations.count;
    resource->location_stride = 1;
    for (uint32_t i = 0; i < resource->array_size; i++)
        ARRAY_PUSH(&program->arena, program->locations,
                   (UniformLocation){
                       .type = resource->type,
                       .word = word + i * resource->type->words,
                       .elements_left = resource->array_size - i,
                       .is_array = resource->is_array,
                   });
}

static void place_uniform(Linker *linker, Uniform *uniform)
{
    LinkedProgram *program = linker->program;
    const ShaderVariable *variable = uniform->variable;
    uniform->first = variable->builtin == BUILTIN_LEGACY_UNIFORM ? legacy_uniform_word(variable->name)
                                                                 : program->uniform_words;
    if (variable->builtin == BUILTIN_LEGACY_UNIFORM)
        program->legacy_uniform_stages |= uniform->live_stages;
    if (!variable->builtin)
        program->uniform_words += variable->type->words;

    Leaves leaves = leaves_of(linker, variable);
    ARRAY_EACH (leaf, leaves) {
        Resource *resource = leaf_add_resource(linker, INTERFACE_UNIFORM, leaf, uniform->live_stages);
        if (!variable->builtin)
            add_locations(program, resource, uniform->first + leaf->word);
    }
}

void uniforms_lay_out(Linker *linker)
{
    ARRAY_EACH (uniform, linker->uniforms)
        drop_unread_elements(linker, *uniform);
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++)
        check_stage_size(linker, kind);
    ARRAY_EACH (uniform, linker->uniforms)
        if ((*uniform)->live_stages)
            place_uniform(linker, *uniform);

    LinkedProgram *program = linker->program;
    program->initial_values = ARENA_ARRAY(&program->arena, uint32_t, program->uniform_words);
    ARRAY_EACH (entry, linker->uniforms) {
        const Uniform *uniform = *entry;
        if (uniform->live_stages && uniform->initial)
            memcpy(program->initial_values + uniform->first, uniform->initial,
                   uniform->variable->type->words * sizeof(uint32_t));
    }
}
