/* Shader and program objects. */
#pragma once

#include "gl/object.h"
#include "render/render.h"

typedef struct Program Program;

typedef struct ProgramState {
    Program *current;
} ProgramState;

void program_state_free(Context *ctx);

/* Derives those of PART_STAGES, PART_UNIFORMS and PART_BLOCKS that are dirty, and leaves `dirty` alone.
 * Without a current program every stage is NULL. False after recording an error, as for samplers of
 * different types on one unit. */
bool program_derive(Context *ctx);

/* What a texture of the current program, by its index in HOLE_TEXTURE, reads. */
typedef struct ProgramTexture {
    unsigned unit;
    TextureTarget target;
} ProgramTexture;

unsigned program_textures(const Context *ctx, const ProgramTexture **textures);
/* What the current program records, or NULL if it records nothing. */
const FeedbackLayout *program_feedback(const Context *ctx);
