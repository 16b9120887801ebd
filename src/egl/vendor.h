/* The driver's door for libglvnd's libEGL, which reaches it through libEGL_smalti.so.0. */
#pragma once

#include "egl/egl.h"

#include <GL/gl.h>
#include <glvnd/libeglabi.h>

#include "dispatch/dispatch.h"

EGLBoolean egl_vendor_main(uint32_t version, const __EGLapiExports *exports, __EGLvendorInfo *vendor,
                           __EGLapiImports *imports);

/* One of the calls that libglvnd passes on, or NULL. */
DispatchFunction egl_vendor_function(const char *name);
