/* The accumulation buffer, which only a drawable can have. */
#pragma once

#include "gl/api.h"

/* glClear's GL_ACCUM_BUFFER_BIT, once the draw framebuffer is known to be complete. */
void accum_clear(Context *ctx);
/* As legacy_get. */
bool accum_get(Context *ctx, GLenum pname, GLenum type, void *data);
