/* What glGet says of the draw framebuffer's formats, in the compatibility profile and OpenGL ES. */
#pragma once

#include "gl/api.h"

/* False for any other pname. */
bool framebuffer_bits_get(Context *ctx, GLenum pname, GLenum type, void *data);
