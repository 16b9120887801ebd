/* Selection and feedback, which take the place of rasterisation. */
#pragma once

#include "gl/legacy/vertex_capture.h"

enum { MAX_NAME_STACK_DEPTH = 64 };

/* Client memory that is filled with 32-bit words. */
typedef struct ModeBuffer {
    void *words;
    GLsizei size;
    bool is_given;
    size_t used; /* passes `size` on an overflow */
} ModeBuffer;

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

/* The hooks of gl/legacy/topics.c. */
bool render_mode_create(Context *ctx);
void render_mode_destroy(Context *ctx);
bool render_mode_get(Context *ctx, GLenum pname, GLenum type, void *data);
/* For glGetPointerv. False for a name that is not one of the two buffers'. */
bool render_mode_get_pointer(const Context *ctx, GLenum pname, void **pointer);

/* False in GL_RENDER mode, and in a core context. Otherwise nothing may change the framebuffer. */
bool render_mode_diverts(const Context *ctx);
/* Takes a draw in place of the renderer. ctx->render is derived. */
void render_mode_draw(Context *ctx, const Draw *draw);
/* For glBitmap, glDrawPixels and glCopyPixels at a valid raster position: gives the token to feedback, and
 * returns render_mode_diverts. */
bool render_mode_pixels(Context *ctx, GLenum token);

/* Notes a hit at a window depth, in selection mode. */
void render_mode_hit(Context *ctx, float depth);
/* Gives feedback a token, or a vertex in window coordinates with its front colour. */
void render_mode_token(Context *ctx, GLfloat token);
void render_mode_vertex(Context *ctx, const CapturedVertex *vertex);
