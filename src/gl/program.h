/* Shader, program and program pipeline objects. */
#pragma once

#include "base/map.h"
#include "gl/object.h"
#include "render/render.h"
#include "shader/limits.h"

enum { PROGRAM_BINARY_FORMAT = 'S' << 8 | 'M' };

typedef struct Program Program;
typedef struct ProgramPipeline ProgramPipeline; /* begins with an Object */
typedef struct Executable Executable;

/* The subroutine that each location of a stage holds. */
typedef struct SubroutineChoices {
    uint64_t stage; /* the serial of the one that they are for; any other starts afresh */
    uint8_t indices[MAX_SUBROUTINE_LOCATIONS];
} SubroutineChoices;

typedef struct ProgramState {
    Program *current;
    ProgramPipeline *pipeline;
    NameTable pipelines;
    Executable *executable; /* what the last draw or dispatch used; see program_choose */
    Map joined;             /* this context's own executables, by the serials of their stages */
    SubroutineChoices subroutines[STAGE_COUNT];
} ProgramState;

/* Comes before the context leaves its share group. */
void program_state_free(Context *ctx);

/* The object of that name if it is a GL_SHADER, or a GL_PROGRAM; otherwise NULL. */
Object *program_find_object(Context *ctx, GLuint name, GLenum identifier);

/* Brings ProgramState.executable up to date, before anything is derived from it. False after recording an
 * error, as for a pipeline that is not valid. */
bool program_choose(Context *ctx);
/* Derives those of PART_STAGES, PART_UNIFORMS and PART_BLOCKS that are dirty, and leaves `dirty` alone.
 * Without a current program every stage is NULL; gl/legacy/stages.h sets those of a compatibility context.
 * False after recording an error, as for samplers of different types on one unit. */
bool program_derive(Context *ctx);

/* What a texture of the current program, by its index in HOLE_TEXTURE or HOLE_IMAGE, stands for. */
typedef struct ProgramTexture {
    unsigned unit;
    TextureTarget target;
    bool is_image, is_written; /* the unit of an image is an image unit */
} ProgramTexture;

unsigned program_textures(const Context *ctx, const ProgramTexture **textures);

/* These need no derivation, and give NULL if there is none: the program of the last stage that gives
 * vertices, and what that records. */
Program *program_feedback_source(const Context *ctx);
const FeedbackLayout *program_feedback(const Context *ctx);
