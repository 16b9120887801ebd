/* The exports of libOSMesa.so.8, but for OpenGL's, which are generated. */
#include "osmesa/forward.h"

#include <GL/osmesa.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static __typeof__(&smalti_osmesa_export) find_export;

/* The driver lies beside this library. */
static void load_driver(void)
{
    Dl_info self;
    if (!dladdr(&find_export, &self))
        return;
    const char *slash = strrchr(self.dli_fname, '/');
    char *path = NULL;
    if (asprintf(&path, "%.*slibsmalti.so", slash ? (int)(slash + 1 - self.dli_fname) : 0, self.dli_fname) <
        0)
        return;
    void *driver = dlopen(path, RTLD_NOW);
    free(path);
    if (driver)
        find_export = dlsym(driver, "smalti_osmesa_export");
}

/* Without the driver every call fails, beginning with the one that makes a context. */
static intptr_t fail(void)
{
    return 0;
}

DispatchFunction forward_find(const char *name)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_driver);
    return find_export ? find_export(name) : (DispatchFunction)(void *)fail;
}

/* clang-format off */
FORWARD(void, , OSMesaColorClamp, (GLboolean enable), (enable))
FORWARD(OSMesaContext, return, OSMesaCreateContext, (GLenum format, OSMesaContext share), (format, share))
FORWARD(OSMesaContext, return, OSMesaCreateContextAttribs, (const int *attributes, OSMesaContext share),
        (attributes, share))
FORWARD(OSMesaContext, return, OSMesaCreateContextExt,
        (GLenum format, GLint depth, GLint stencil, GLint accum, OSMesaContext share),
        (format, depth, stencil, accum, share))
FORWARD(void, , OSMesaDestroyContext, (OSMesaContext context), (context))
FORWARD(GLboolean, return, OSMesaGetColorBuffer,
        (OSMesaContext context, GLint *width, GLint *height, GLint *format, void **buffer),
        (context, width, height, format, buffer))
FORWARD(OSMesaContext, return, OSMesaGetCurrentContext, (void), ())
FORWARD(GLboolean, return, OSMesaGetDepthBuffer,
        (OSMesaContext context, GLint *width, GLint *height, GLint *bytes, void **buffer),
        (context, width, height, bytes, buffer))
FORWARD(void, , OSMesaGetIntegerv, (GLint pname, GLint *value), (pname, value))
FORWARD(DispatchFunction, return, OSMesaGetProcAddress, (const char *name), (name))
FORWARD(GLboolean, return, OSMesaMakeCurrent,
        (OSMesaContext context, void *buffer, GLenum type, GLsizei width, GLsizei height),
        (context, buffer, type, width, height))
FORWARD(void, , OSMesaPixelStore, (GLint pname, GLint value), (pname, value))
FORWARD(void, , OSMesaPostprocess, (OSMesaContext context, const char *filter, unsigned value),
        (context, filter, value))
/* clang-format on */
