/* All of libGLX_smalti.so.0. The driver is a library of its own, so that every door leads to the same one. */
#include "glx/vendor.h"

EXPORT __GLX_MAIN_PROTO(version, exports, vendor, imports)
{
    (void)vendor;
    return smalti_glx_main(version, exports, imports);
}
