/* The calls that libglvnd answers itself, for programs that come without it. */
#pragma once

#include "base/macros.h"
#include "dispatch/dispatch.h"

typedef struct ThinCall {
    const char *name;
    DispatchFunction function;
} ThinCall;

/* These give NULL for an unknown name. */
DispatchFunction thin_find(const ThinCall *calls, size_t count, const char *name);
DispatchFunction thin_find_egl(const char *name);
DispatchFunction thin_find_glx(const char *name);

/* eglGetProcAddress and glXGetProcAddress. As in libglvnd, every name of an OpenGL command has a function. */
DispatchFunction thin_get_proc_address(const char *name);

/* Follows each call that may have changed the thread's context. See glvnd_bridge.c. */
void thin_bridge_context(void);
