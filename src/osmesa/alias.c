/* A library that is only the soname libOSMesa.so and a need of libOSMesa.so.8. Preloaded, it answers programs
 * that open the name without a version, as PyOpenGL does, before their RPATH is searched. */
#include <GL/osmesa.h>

/* The linker records the need only if something uses the library. */
__attribute__((used)) static OSMesaContext (*const need)(void) = OSMesaGetCurrentContext;
