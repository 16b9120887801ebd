/* The vertex arrays with fixed meanings. */
#pragma once

#include "gl/draw.h"
#include "gl/state_value.h"

/* What GL_CLIENT_VERTEX_ARRAY_BIT saves. */
typedef struct SavedArrays SavedArrays;

/* NULL when memory has run out. */
SavedArrays *arrays_save(Context *ctx);
void arrays_restore(Context *ctx, const SavedArrays *saved);
/* Takes NULL. */
void arrays_free_saved(SavedArrays *saved);

/* Gives a draw as glBegin, glArrayElement and glEnd, which is how a display list takes it. */
void arrays_unroll(Context *ctx, GLenum mode, const Draw *draw);

bool arrays_enable(Context *ctx, GLenum cap, bool enabled);
bool arrays_is_enabled(const Context *ctx, GLenum cap, bool *enabled);
bool arrays_get(Context *ctx, GLenum pname, GLenum type, void *data);
bool arrays_get_pointer(const Context *ctx, GLenum pname, void **pointer);
