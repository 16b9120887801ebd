/* Another driver's libEGL, libGL or libOSMesa, which crashes at its first call. */
#include <stdlib.h>

#define CRASH(name) \
    __attribute__((visibility("default"))) void name(void); \
    void name(void) \
    { \
        abort(); \
    }

CRASH(eglGetProcAddress)
CRASH(OSMesaCreateContext)
