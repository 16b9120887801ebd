/* Selection and feedback, which take the place of rasterisation. */
#pragma once

#include "gl/api.h"
#include "render/render.h"

enum { MAX_NAME_STACK_DEPTH = 64 };

/* Client memory that is filled with words. */
typedef struct ModeBuffer {
    void *words;
    GLsizei size;
    bool is_given, has_overflowed;
    size_t used;
} ModeBuffer;

typedef struct VertexCapture VertexCapture;

/* A zeroed one is in its initial state, but for `mode` and `feedback_type`. */
typedef struct RenderModeState {
    GLenum mode;
    ModeBuffer feedback, selection;
    GLenum feedback_type;
    GLuint names[MAX_NAME_STACK_DEPTH];
    GLint name_count, hit_count;
    bool has_hit;
    float nearest, farthest; /* the depths of the hit */
    VertexCapture *capture;  /* made on first use */
} RenderModeState;

void render_mode_init(RenderModeState *state);
void render_mode_free(RenderModeState *state);

/* Takes a draw in place of the renderer, unless the mode is GL_RENDER. ctx->render is derived. */
void render_mode_draw(Context *ctx, const Draw *draw);
/* For glBitmap, glDrawPixels and glCopyPixels at a valid raster position. False if the mode is GL_RENDER, and
 * otherwise gives the token to feedback. */
bool render_mode_pixels(Context *ctx, GLenum token);
