/* Fence sync objects. */
#pragma once

#include "gl/object.h"

/* The object behind a GLsync, or NULL after recording an error. */
Object *sync_require(Context *ctx, const void *sync);
