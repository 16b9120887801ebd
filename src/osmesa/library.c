/* The exports of libOSMesa.so.8, but for OpenGL's, which are generated. */
#include "osmesa/forward.h"

#include <GL/osmesa.h>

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
