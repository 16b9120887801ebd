/* The driver's door for libglvnd's libEGL, which reaches it through libEGL_smalti.so.0. */
#pragma once

#include "egl/egl.h"

#include <GL/gl.h>
#include <glvnd/libeglabi.h>

EXPORT EGLBoolean smalti_egl_main(uint32_t version, const __EGLapiExports *exports, __EGLapiImports *imports);
