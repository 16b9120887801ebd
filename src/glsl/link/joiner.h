/* Joins the units of one stage: their layouts, their globals and their functions. */
#pragma once

#include "base/map.h"
#include "glsl/lower/lower.h"

typedef struct Joiner {
    Arena arena, code; /* for what joining makes, and for the IR */
    Text *log;
    LinkedUnit *units;
    size_t count;
    LinkedStage stage;
    ARRAY(Definition *) subroutines;
    ShaderModule *module;
} Joiner;

/* Logs an error, and jumps to the arena's escape. */
_Noreturn void joiner_fail(Joiner *joiner, const char *format, ...) PRINTF_LIKE(2);

void join_layouts(Joiner *joiner);
/* Gives every variable a binding, and lists the interface in the module. */
void join_variables(Joiner *joiner);
/* Checks the locations of the outputs that a fragment stage of GLSL ES declares, used or not. */
void join_es_colours(Joiner *joiner);
/* Finds main and the definitions of what the units declare, and rejects recursion. */
void join_functions(Joiner *joiner);
/* True if two functions have the same types of parameter; and if those that do also agree on the rest. */
bool functions_match(const Function *a, const Function *b);
bool functions_agree(const Function *a, const Function *b);

/* Both come after all the subroutines have been listed. */
void join_subroutines(Joiner *joiner);
Definition *join_subroutine_type(Joiner *joiner, const Function *type, const LinkedUnit *unit);
