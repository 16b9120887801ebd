/* The inside of a program object, for the files that share its commands. */
#pragma once

#include "gl/context.h"
#include "gl/shader.h"
#include "shader/link.h"

/* The result of one successful link, and the state that starts afresh with it. It has no name: its program
 * holds it until the next link, and a context until it uses another. */
struct Executable {
    Object object;
    LinkedProgram *linked;
    uint8_t block_bindings[MAX_PROGRAM_BLOCKS];
    ProgramTexture textures[MAX_PROGRAM_TEXTURES];
    int contested_unit; /* one that samplers of different types share, or -1 */
    uint32_t values[];  /* the default block */
};

/* What the next link will use, beside the shaders. */
typedef struct LinkSettings {
    Arena arena;             /* holds the bindings */
    Map attributes, outputs; /* from names to LocationBindings */
    Arena feedback_arena;
    const char **feedback_names;
    uint32_t feedback_count;
    bool feedback_is_separate;
} LinkSettings;

struct Program {
    Object object;
    unsigned users; /* the contexts in which it is current; it keeps its name while there are any */
    bool delete_pending, is_valid;
    ARRAY(Shader *) shaders; /* which their names keep alive */
    LinkSettings settings;
    Executable *executable; /* NULL unless the last link succeeded */
    Text log;
};

/* These return NULL after recording an error. */
Program *program_require(Context *ctx, GLuint name);
Executable *program_require_linked(Context *ctx, GLuint name);

/* Makes the context draw with the current program's latest executable. */
void program_install(Context *ctx);

/* Brings `textures` and `contested_unit` up to date with `values`. */
void executable_update_textures(Executable *executable);

/* Empty unless the last link succeeded. */
const ResourceList *program_resources(const Program *program, Interface interface);
/* The inputs, if they are a vertex shader's. */
const ResourceList *program_attributes(const Program *program);
