/* Texture and sampler objects, and the units that they are bound to. */
#pragma once

#include "gl/object.h"
#include "shader/limits.h"

typedef struct Texture Texture;
typedef struct Sampler Sampler;

typedef struct TextureUnit {
    Texture *textures[TARGET_COUNT]; /* never NULL: a default texture has the name 0 */
    Sampler *sampler;
} TextureUnit;

typedef struct TextureState {
    unsigned active_unit;
    TextureUnit units[MAX_TEXTURE_UNITS];
} TextureState;

/* False when memory has run out. texture_state_free copes with that too. */
bool texture_state_init(Context *ctx);
void texture_state_free(Context *ctx);

/* Derives PART_TEXTURES for the current program. False after recording an error. */
bool texture_derive(Context *ctx);
