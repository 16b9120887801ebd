/* The stacks of glPushAttrib and glPushClientAttrib. */
#pragma once

#include "gl/api.h"

void attrib_stacks_free(Context *ctx);
