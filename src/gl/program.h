/* Shader and program objects. */
#pragma once

#include "gl/object.h"
#include "render/render.h"

typedef struct Program Program;
typedef struct Executable Executable;

typedef struct ProgramState {
    Program *current;
    Executable *executable; /* what draws use, which outlasts a failed link of the current program */
} ProgramState;

/* Comes before the context leaves its share group. */
void program_state_free(Context *ctx);

/* The object of that name if it is a GL_SHADER, or a GL_PROGRAM; otherwise NULL. */
Object *program_find_object(Context *ctx, GLuint name, GLenum identifier);

/* Derives those of PART_STAGES, PART_UNIFORMS and PART_BLOCKS that are dirty, and leaves `dirty` alone.
 * Without a current program every stage is NULL; gl/legacy/stages.h sets those of a compatibility context.
 * False after recording an error, as for samplers of different types on one unit. */
bool program_derive(Context *ctx);

/* What a texture of the current program, by its index in HOLE_TEXTURE, reads. */
typedef struct ProgramTexture {
    unsigned unit;
    TextureTarget target;
    bool is_image, is_written; /* the unit of an image is an image unit */
} ProgramTexture;

unsigned program_textures(const Context *ctx, const ProgramTexture **textures);
/* What the current program records, or NULL if it records nothing. */
const FeedbackLayout *program_feedback(const Context *ctx);
