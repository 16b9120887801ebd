/* Numbers a stage's subroutines, and finds those of each subroutine type. Types match by their names. */
#include "glsl/link/joiner.h"

typedef uint64_t IndexSet[MAX_SUBROUTINES / 64];

static bool has_type(const Function *function, const char *name)
{
    ARRAY_EACH (type, function->subroutine_types)
        if (!strcmp((*type)->name, name))
            return true;
    return false;
}

/* False if the set has the index already. */
static bool add_index(IndexSet set, uint32_t index)
{
    bool is_new = !(set[index / 64] >> index % 64 & 1);
    set[index / 64] |= UINT64_C(1) << index % 64;
    return is_new;
}

static void number_subroutines(Joiner *joiner)
{
    ShaderModule *module = joiner->module;
    if (joiner->subroutines.count > MAX_SUBROUTINES)
        joiner_fail(joiner, "there are more than %d subroutines", MAX_SUBROUTINES);
    IndexSet taken = {0};
    ARRAY_EACH (each, joiner->subroutines) {
        int index = (*each)->function->subroutine_index;
        if (index >= 0 && !add_index(taken, (uint32_t)index))
            joiner_fail(joiner, "more than one subroutine has the index %d", index);
    }

    module->subroutines = ARENA_ARRAY(&module->arena, Subroutine, joiner->subroutines.count);
    uint32_t lowest = 0;
    ARRAY_EACH (each, joiner->subroutines) {
        const Function *function = (*each)->function;
        while (function->subroutine_index < 0 && !add_index(taken, lowest))
            lowest++;
        (*each)->index = function->subroutine_index < 0 ? lowest : (uint32_t)function->subroutine_index;
        module->subroutines[module->subroutine_count++] = (Subroutine){
            arena_string(&module->arena, function->name, strlen(function->name)), (*each)->index};
    }
}

Definition *join_subroutine_type(Joiner *joiner, const Function *type, const LinkedUnit *unit)
{
    Definition *definition = arena_copy(&joiner->arena, &(Definition){type, unit}, sizeof *definition);
    ARRAY_EACH (each, joiner->subroutines) {
        if (!has_type((*each)->function, type->name))
            continue;
        if (!functions_match((*each)->function, type) || !functions_agree((*each)->function, type))
            joiner_fail(joiner, "the shaders declare the subroutine type '%s' differently", type->name);
        ARRAY_PUSH(&joiner->arena, definition->subroutines, *each);
    }
    return definition;
}

void join_subroutines(Joiner *joiner)
{
    number_subroutines(joiner);
    ARRAY_EACH (global, joiner->stage.globals) {
        const ShaderVariable *declared = &(*global)->variable->declared;
        if (declared->mode != VARIABLE_SUBROUTINE)
            continue;
        bool has_any = false;
        ARRAY_EACH (each, joiner->subroutines)
            if (has_type((*each)->function, type_innermost(declared->type)->name))
                has_any |= add_index(joiner->module->variables[(*global)->index].compatible, (*each)->index);
        if (!has_any)
            joiner_fail(joiner, "no subroutine has the type of the uniform '%s'", declared->name);
    }
}
