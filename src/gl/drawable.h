/* How a context keeps its default framebuffers in step with its drawables. */
#pragma once

#include "gl/door.h"
#include "gl/framebuffer.h"

/* Either may be NULL. */
void drawables_set(Context *ctx, Drawable *draw, Drawable *read);
/* Comes after a change of the viewport or of the draw framebuffer. */
void drawables_check_size(Context *ctx);
/* Comes before a framebuffer's first colour buffer is used. */
void drawables_use_front(const Context *ctx, const Framebuffer *framebuffer);
/* The end of glFlush and glFinish, once the work is complete. */
void drawables_present(Context *ctx);
