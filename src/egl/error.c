#include "base/log.h"
#include "base/settings.h"
#include "egl/egl.h"

static _Thread_local EGLint last_error = EGL_SUCCESS;

void egl_error(EGLint error, const char *name, const char *rule)
{
    last_error = error;
    /* Loaders ask a display for its version to learn whether it is initialised. */
    if (settings()->explain >= (error == EGL_NOT_INITIALIZED ? EXPLAIN_ALL : EXPLAIN_MISTAKES))
        log_door_error("", name, rule);
}

void egl_clear_error(void)
{
    last_error = EGL_SUCCESS;
}

EGLint egl_GetError(void)
{
    EGLint error = last_error;
    egl_clear_error();
    return error;
}
