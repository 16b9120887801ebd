/* What the core profile's code asks of the compatibility profile, whose topics each keep their own state. */
#pragma once

#include "gl/api.h"

/* False when memory has run out. legacy_destroy copes with that too. */
bool legacy_create(Context *ctx);
void legacy_destroy(Context *ctx);

/* These give false, and record no error, for an enum that no topic knows. `type` is as for
 * state_value_convert. */
bool legacy_enable(Context *ctx, GLenum cap, bool enabled);
bool legacy_is_enabled(const Context *ctx, GLenum cap, bool *enabled);
bool legacy_get(Context *ctx, GLenum pname, GLenum type, void *data);
bool legacy_get_pointer(const Context *ctx, GLenum pname, void **pointer);
