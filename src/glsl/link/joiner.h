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
    ShaderModule *module;
} Joiner;

/* Logs an error, and jumps to the arena's escape. */
_Noreturn void joiner_fail(Joiner *joiner, const char *format, ...) PRINTF_LIKE(2);

/* Gives every variable a binding, and lists the interface in the module. */
void join_variables(Joiner *joiner);
/* Finds main and the definitions of what the units declare, and rejects recursion. */
void join_functions(Joiner *joiner);
