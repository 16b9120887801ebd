/* Framebuffer and renderbuffer objects. */
#pragma once

#include "gl/door.h"
#include "gl/object.h"

typedef struct Framebuffer Framebuffer;
typedef struct Renderbuffer Renderbuffer;

typedef struct FramebufferState {
    NameTable names;
    Framebuffer *draw, *read; /* never NULL: a default framebuffer has the name 0 */
    Renderbuffer *renderbuffer;
} FramebufferState;

/* False when memory has run out. framebuffer_state_free copes with that too. */
bool framebuffer_state_init(Context *ctx);
void framebuffer_state_free(Context *ctx);
void framebuffer_set_drawables(Context *ctx, Drawable *draw, Drawable *read);

/* Derives PART_TARGETS, and leaves `dirty` alone. False after recording an error, as for an incomplete
 * framebuffer. */
bool framebuffer_derive(Context *ctx);
/* The state that glGet reads from the bound framebuffers, such as GL_SAMPLES and GL_DRAW_BUFFER3. False
 * after recording an error. */
bool framebuffer_get(Context *ctx, GLenum pname, GLint *value);
