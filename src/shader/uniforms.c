/* Joins the stages' declarations of uniforms and blocks. */
#include "shader/linker.h"

/* To Uniforms. The members of a block without an instance name are variables. */
typedef struct Scope {
    Map variables, blocks;
} Scope;

static bool is_counter(const ShaderVariable *variable)
{
    return type_innermost(variable->type)->base == TYPE_COUNTER;
}

static Uniform *add_uniform(Linker *linker, const ShaderVariable *variable)
{
    Uniform *uniform = ARENA_NEW(&linker->arena, Uniform);
    uniform->variable = *variable;
    if (variable->is_block)
        ARRAY_PUSH(&linker->arena, linker->blocks, uniform);
    else if (is_counter(variable))
        ARRAY_PUSH(&linker->arena, linker->counters, uniform);
    else
        ARRAY_PUSH(&linker->arena, linker->uniforms, uniform);
    return uniform;
}

static void require_same(Linker *linker, bool same, const ShaderVariable *variable, const char *quality)
{
    if (!same)
        linker_fail(linker, "the declarations of '%s' differ in %s", variable->name, quality);
}

/* A location, binding or initialiser that one stage gives holds for all. */
static void join_qualifiers(Linker *linker, ShaderVariable *known, const ShaderVariable *variable)
{
    require_same(linker,
                 known->location < 0 || variable->location < 0 || known->location == variable->location,
                 known, "location");
    require_same(linker, !known->has_binding || !variable->has_binding || known->binding == variable->binding,
                 known, "binding");
    require_same(linker, known->offset == variable->offset, known, "offset");
    require_same(linker, known->image_format == variable->image_format, known, "format");
    require_same(linker,
                 !known->initial || !variable->initial ||
                     !memcmp(known->initial, variable->initial, variable->type->words * sizeof(uint32_t)),
                 known, "their initialisers");

    known->location = MAX(known->location, variable->location);
    known->has_binding |= variable->has_binding;
    if (variable->has_binding)
        known->binding = variable->binding;
    if (variable->initial)
        known->initial = variable->initial;
}

/* ---- GLSL ---- */

static void claim_name(Linker *linker, Map *names, const char *name, Uniform *uniform)
{
    if (map_get(names, name, strlen(name)))
        linker_fail(linker, "'%s' is not in the same block in every shader", name);
    map_put(&linker->arena, names, name, strlen(name), uniform);
}

static void join_types(Linker *linker, ShaderVariable *known, const ShaderVariable *variable)
{
    if (!linker_types_agree(known, variable))
        linker_fail(linker, "the uniform '%s' is a %s in one stage but a different %s in another",
                    variable->name, type_spelling(&linker->arena, known->type),
                    type_spelling(&linker->arena, variable->type));
    if (known->implicitly_sized && variable->type->length >= known->type->length) {
        known->type = variable->type;
        known->implicitly_sized = variable->implicitly_sized;
    }
}

static Uniform *match_by_name(Linker *linker, Scope *scope, const ShaderVariable *variable)
{
    Map *names = variable->is_block ? &scope->blocks : &scope->variables;
    Uniform *uniform = map_get(names, variable->name, strlen(variable->name));
    if (uniform && uniform->variable.is_block == variable->is_block) {
        if (variable->is_block)
            blocks_match(linker, &uniform->variable, variable);
        else
            join_types(linker, &uniform->variable, variable);
        join_qualifiers(linker, &uniform->variable, variable);
        return uniform;
    }

    uniform = add_uniform(linker, variable);
    claim_name(linker, names, variable->name, uniform);
    for (uint32_t i = 0; variable->is_block && !variable->has_instance_name && i < variable->type->length;
         i++)
        claim_name(linker, &scope->variables, variable->type->fields[i].name, uniform);
    return uniform;
}

/* ---- SPIR-V ---- */

/* Two that are at one place but unlike stay apart, which is an error unless that place is a binding. */
static Uniform *match_by_place(Linker *linker, Scope *scope, StageKind kind, const ShaderVariable *variable)
{
    bool has_location = variable->location >= 0;
    if (!has_location && !variable->has_binding)
        return add_uniform(linker, variable);
    uint32_t key[] = {(uint32_t)variable->location, has_location ? 0 : variable->binding, variable->offset};
    Map *places = variable->is_block ? &scope->blocks : &scope->variables;
    Uniform *uniform = map_get(places, key, sizeof key);
    if (uniform && !uniform->declarations[kind] &&
        linker_shapes_agree(uniform->variable.type, variable->type, false)) {
        join_qualifiers(linker, &uniform->variable, variable);
        return uniform;
    }
    uniform = add_uniform(linker, variable);
    map_put(&linker->arena, places, arena_copy(&linker->arena, key, sizeof key), sizeof key, uniform);
    return uniform;
}

void uniforms_match(Linker *linker)
{
    Scope uniforms = {0}, buffers = {0};
    for (unsigned i = 0; i < linker->stage_count; i++) {
        const LinkerStage *stage = &linker->stages[i];
        ARRAY_EACH (symbol, stage->symbols) {
            const ShaderVariable *variable = symbol->variable;
            Scope *scope = variable->mode == VARIABLE_BUFFER ? &buffers : &uniforms;
            if (variable->mode == VARIABLE_INPUT || variable->mode == VARIABLE_OUTPUT)
                continue;
            if (variable->mode == VARIABLE_SUBROUTINE)
                symbol->uniform = add_uniform(linker, variable);
            else if (stage->module->is_spirv)
                symbol->uniform = match_by_place(linker, scope, stage->kind, variable);
            else
                symbol->uniform = match_by_name(linker, scope, variable);
            if (stage->module->is_es)
                es_rules_match_uniform(linker, symbol->uniform, variable);
            symbol->uniform->declarations[stage->kind] = variable;
        }
    }
}
