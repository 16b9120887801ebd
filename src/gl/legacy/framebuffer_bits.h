/* What the compatibility profile's glGet says of the draw framebuffer's formats. */
#pragma once

#include "gl/api.h"

/* A topic of glGet. */
bool framebuffer_bits_get(Context *ctx, GLenum pname, GLenum type, void *data);
