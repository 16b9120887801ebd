/* What happens to pixels on their way to and from client memory: pixel transfer, maps and zoom. */
#pragma once

#include "gl/api.h"

enum { MAX_PIXEL_MAP_SIZE = 256, PIXEL_MAP_COUNT = GL_PIXEL_MAP_A_TO_A - GL_PIXEL_MAP_I_TO_I + 1 };

/* GL_PIXEL_MODE_BIT saves this, and the read buffer. */
typedef struct PixelMode {
    bool map_colour, map_stencil;
    GLint index_shift, index_offset;
    GLfloat scale[4], bias[4];
    GLfloat depth_scale, depth_bias;
    GLfloat zoom[2];
} PixelMode;

typedef struct PixelMaps {
    GLint sizes[PIXEL_MAP_COUNT]; /* from GL_PIXEL_MAP_I_TO_I on */
    GLfloat values[PIXEL_MAP_COUNT][MAX_PIXEL_MAP_SIZE];
    GLint stencil[MAX_PIXEL_MAP_SIZE]; /* GL_PIXEL_MAP_S_TO_S, whose entries are integers */
} PixelMaps;

typedef struct PixelStages PixelStages;

typedef struct PixelState {
    PixelMode mode;
    PixelMaps maps;
    PixelStages *stages; /* that draw rectangles of pixels; made on first need */
} PixelState;

void pixel_state_init(PixelState *state);
void pixel_state_free(PixelState *state);

/* A topic of glGet. */
bool pixel_state_get(Context *ctx, GLenum pname, GLenum type, void *data);
