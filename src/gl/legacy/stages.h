/* Chooses the stages that a compatibility context draws with, and gathers their uniforms. */
#pragma once

#include "gl/program.h"

typedef enum StagePurpose {
    PURPOSE_DRAW,
    PURPOSE_VERTICES, /* the last vertex stage writes every fixed slot, and there is no fragment stage */
    PURPOSE_PIXELS,   /* the fragment stage has no stipple, sprites or back colours */
} StagePurpose;

typedef struct LegacyStages LegacyStages;

/* False when memory has run out. */
bool legacy_stages_create(Context *ctx);
void legacy_stages_destroy(Context *ctx);

/* Sets the stages and uniforms of ctx->render, and marks those parts dirty if they have changed. It comes
 * before all other derivation. False after recording an error. */
bool legacy_stages_derive(Context *ctx);

void legacy_stages_set_purpose(Context *ctx, StagePurpose purpose);
/* True if the derived stages give back faces their own colours. */
bool legacy_stages_are_two_sided(const Context *ctx);

/* The program's textures, and then the fixed function's. */
unsigned legacy_stages_textures(const Context *ctx, const ProgramTexture **textures);
