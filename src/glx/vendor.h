/* The driver's door for libglvnd's libGLX, which reaches it through libGLX_smalti.so.0. */
#pragma once

#include "glx/glx.h"

#include <glvnd/libglxabi.h>

Bool glx_vendor_main(uint32_t version, const __GLXapiExports *exports, __GLXvendorInfo *vendor,
                     __GLXapiImports *imports);
