/* How a context keeps its default framebuffers in step with its drawables. */
#pragma once

#include "gl/door.h"
#include "gl/framebuffer.h"

/* Either may be NULL. */
void drawables_set(Context *ctx, Drawable *draw, Drawable *read);
/* Comes after a change of the viewport or of the draw framebuffer. */
void drawables_check_size(Context *ctx);
/* Comes before one of a framebuffer's buffers is used. */
void drawables_use(const Context *ctx, const Framebuffer *framebuffer, bool is_front);
/* The end of glFlush and glFinish, once the work is complete. */
void drawables_present(Context *ctx);
