/* The driver's door for libglvnd's libGLX, which reaches it through libGLX_smalti.so.0. */
#pragma once

#include "glx/glx.h"

#include <glvnd/libglxabi.h>

EXPORT Bool smalti_glx_main(uint32_t version, const __GLXapiExports *exports, __GLXapiImports *imports);
