/* Turns the checked trees of a stage into the IR. */
#pragma once

#include "glsl/tree.h"
#include "shader/exits.h"

typedef struct Place Place;
typedef struct LinkedUnit LinkedUnit;

/* What a variable is in the linked stage. Units share the binding of a global. */
typedef struct Binding {
    const Variable *variable; /* of a global: all its declarations merged, with its final type */
    const LinkedUnit *unit;   /* of a global: the one that has its initialiser */
    uint32_t index;           /* in the module; for a shared variable, its first word */
    const Place *place;       /* where its value is, while it is in scope */
    Carried carried;          /* a large choice of indices that do not fold also needs an array */
} Binding;

typedef struct Definition {
    const Function *function;
    const LinkedUnit *unit;
    enum { UNVISITED, VISITING, VISITED } visit; /* for the search for recursion */
    uint32_t index;                              /* of a subroutine */
    ARRAY(struct Definition *) subroutines;      /* of a subroutine type */
} Definition;

struct LinkedUnit {
    const GlslUnit *source;
    Binding **bindings;       /* by Variable.number */
    Definition **definitions; /* by Function.number */
};

typedef struct LinkedStage {
    StageKind kind;
    ARRAY(Binding *) globals;
    const Definition *main;
    uint32_t vertices;     /* in a geometry stage's inputs, or a control stage's outputs */
    const char *undefined; /* the function behind LOWER_ESCAPE_UNDEFINED */
} LinkedStage;

/* In all the private arrays of a stage, with its functions inlined. Each thread holds them for every lane. */
enum { MAX_PRIVATE_WORDS = 1 << 22 };

/* What setjmp returns at the arena's escape when inlined code is nested too deeply, when a call that can
 * be reached has no definition, and past MAX_PRIVATE_WORDS. */
enum { LOWER_ESCAPE_NESTING = GLSL_ESCAPE_ERROR + 1, LOWER_ESCAPE_UNDEFINED, LOWER_ESCAPE_ARRAYS };

/* Builds a stage's body in `arena`, which it may reset. */
IrBuilder *lower_stage(Arena *arena, LinkedStage *stage);

/* Evaluates a node whose operands are constants. False if it does not fold. */
bool lower_constant(IrBuilder *b, StageKind stage, const Expression *expression, uint32_t *bits);
