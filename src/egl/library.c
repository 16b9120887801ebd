/* All of libEGL_smalti.so.0. The driver is a library of its own, so that every door leads to the same one. */
#include "egl/vendor.h"

EXPORT EGLBoolean __egl_Main(uint32_t version, const __EGLapiExports *exports, __EGLvendorInfo *vendor,
                             __EGLapiImports *imports)
{
    (void)vendor;
    return smalti_egl_main(version, exports, imports);
}
