/* Framebuffer and renderbuffer objects. */
#pragma once

#include "gl/door.h"
#include "gl/object.h"
#include "render/render.h"

enum { MAX_COLOUR_ATTACHMENTS = 8 };

/* Both begin with an Object. */
typedef struct Framebuffer Framebuffer;
typedef struct Renderbuffer Renderbuffer;

typedef struct FramebufferState {
    NameTable names;
    Framebuffer *draw, *read; /* never NULL: a default framebuffer has the name 0 */
    Framebuffer *default_draw, *default_read;
    Renderbuffer *renderbuffer;
    GLenum read_clamp; /* GL_CLAMP_READ_COLOR */
} FramebufferState;

/* False when memory has run out. framebuffer_state_free copes with that too. */
bool framebuffer_state_init(Context *ctx);
void framebuffer_state_free(Context *ctx);

/* Derives PART_TARGETS, and leaves `dirty` alone. False after recording an error, as for an incomplete
 * framebuffer. The part also depends on GL_FRAMEBUFFER_SRGB. */
bool framebuffer_derive(Context *ctx);
/* The targets of any framebuffer, where 0 names the default one. False after recording an error. */
bool framebuffer_named_targets(Context *ctx, GLuint name, RenderTargets *targets);

/* Whether every colour buffer that is drawn to is normalised. */
bool framebuffer_is_fixed_point(const Context *ctx);

/* Whether GL_TRUE, GL_FALSE or GL_FIXED_ONLY means that colours are clamped for the draw framebuffer. */
static inline bool framebuffer_clamps(const Context *ctx, GLenum clamp)
{
    return clamp == GL_FIXED_ONLY ? framebuffer_is_fixed_point(ctx) : clamp != GL_FALSE;
}

/* The state that glGet reads from the bound framebuffers: GL_SAMPLES, GL_SAMPLE_BUFFERS, GL_DOUBLEBUFFER,
 * GL_STEREO, GL_READ_BUFFER, GL_DRAW_BUFFER, GL_DRAW_BUFFERi, GL_IMPLEMENTATION_COLOR_READ_FORMAT and _TYPE,
 * and GL_RGBA_INTEGER_MODE_EXT. False after recording an error. */
bool framebuffer_get(Context *ctx, GLenum pname, GLint *value);
