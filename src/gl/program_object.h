/* The inside of program and program pipeline objects, for the files that share their commands. */
#pragma once

#include "gl/context.h"
#include "gl/shader.h"
#include "shader/link.h"

/* The result of one successful link, and the state that starts afresh with it. It has no name. */
struct Executable {
    Object object;
    LinkedProgram *linked;
    Text recipe;                   /* the body of its program binary */
    bool is_joined;                /* a context made it from others, and copies their values into it */
    uint64_t serials[STAGE_COUNT]; /* of the stages that it was joined from */
    ProgramTexture textures[MAX_PROGRAM_TEXTURES];
    int contested_unit;   /* one that samplers of different types share, or -1 */
    bool has_left_colour; /* as far as a watcher has seen */
    uint32_t values[];    /* as in LinkedProgram */
};

/* What a link uses, beside the shaders. */
typedef struct LinkSettings {
    Arena arena;             /* holds the bindings */
    Map attributes, outputs; /* from names to LocationBindings */
    Arena feedback_arena;
    const char **feedback_names;
    uint32_t feedback_count;
    bool feedback_is_separate, is_separable;
} LinkSettings;

struct Program {
    Object object;
    unsigned users; /* the places in contexts and pipelines that hold it; it keeps its name while any do */
    bool delete_pending, is_valid;
    bool hints_retrieval, records_separately; /* as of the last link that succeeded */
    bool will_hint_retrieval;
    ARRAY(Shader *) shaders; /* which their names keep alive */
    LinkSettings settings;
    Executable *installed;  /* of the last link that succeeded, which is what its users run */
    Executable *executable; /* the same, or NULL if a link has failed since */
    Text log;
};

struct ProgramPipeline {
    Object object;
    Program *programs[STAGE_COUNT];
    Program *active; /* for glUniform */
    bool is_valid;
    Text log;
};

/* program.c */

/* These return NULL after recording an error. */
Program *program_require(Context *ctx, GLuint name);
Executable *program_require_linked(Context *ctx, GLuint name);
/* Makes a place in a context or a pipeline hold another program, or NULL. */
void program_hold(Context *ctx, Program **place, Program *program);

/* program_link.c */

typedef ARRAY(const ShaderCode *) ShaderCodes;

/* False when memory has run out. */
bool link_settings_bind(LinkSettings *link_settings, Map *bindings, const char *name, LocationBinding at);
/* The program that a link may begin on, with an empty log. NULL after recording an error. */
Program *program_begin_link(Context *ctx, GLuint name);
void program_link(Context *ctx, Program *program, const ShaderCodes *codes,
                  const LinkSettings *link_settings);
void program_fail_link(Context *ctx, Program *program, LinkResult result);

/* program_binary.c */
void program_binary_write_recipe(Text *recipe, const ShaderCodes *codes, const LinkSettings *link_settings);
GLint program_binary_length(const Program *program);

/* executable.c */

/* Takes the linked program, even on failure. NULL when memory has run out. */
Executable *executable_from_linked(LinkedProgram *linked);
/* Brings `textures` and `contested_unit` up to date with `values`. */
void executable_update_textures(Executable *executable);
/* Notes the type of sampler on each unit. Returns a unit that already had another, or -1. */
int executable_claim_units(const Executable *executable, const Type *types[MAX_TEXTURE_UNITS]);
uint32_t *executable_binding(Executable *executable, const Resource *buffer);

/* program_use.c */

/* The executable that has the stage, in the current program or pipeline; or NULL. */
Executable *program_executable(const Context *ctx, StageKind kind);
/* Why the programs cannot run their stages together, or NULL if they can. Samplers are not considered. */
const char *program_find_fault(const Context *ctx, Program *const programs[STAGE_COUNT], bool is_pipeline);
/* Follows a change to the programs of some stages, given as a bit for each StageKind. */
void program_stages_change(Context *ctx, unsigned stages);

/* program_pipeline.c */
void program_pipelines_free(Context *ctx);

/* subroutine.c: writes the context's choices into a copy of the values of a stage's executable. */
void subroutines_store(Context *ctx, StageKind kind, uint32_t *values);

/* resource.c */

/* Empty unless the last link succeeded. */
const ResourceList *program_resources(const Program *program, Interface interface);
/* The inputs, if they are a vertex shader's. */
const ResourceList *program_attributes(const Program *program);
