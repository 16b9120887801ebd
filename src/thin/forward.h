/* How a thin library exports a function of the driver's. Each looks its target up on its first call, so a
 * process that has the library preloaded and never draws does not even load the driver. */
#pragma once

#include <GL/gl.h>
#include <GL/glext.h>
#include <stdatomic.h>

#include "thin/door.h"

/* OpenGL ES's types. */
typedef GLfixed GLclampx;
typedef GLDEBUGPROC GLDEBUGPROCKHR;

/* Loads the driver, and asks it. */
DispatchFunction forward_find(const char *name);

static inline DispatchFunction forward_target(_Atomic DispatchFunction *slot, const char *name)
{
    /* Another thread may have loaded the driver, and this one must see all that it wrote. */
    DispatchFunction target = atomic_load_explicit(slot, memory_order_acquire);
    if (__builtin_expect(!target, false))
        *slot = target = forward_find(name);
    return target;
}

/* The label keeps the export apart from the prototype in the headers. `result` is `return`, or empty. */
#define FORWARD(Result, result, name, parameters, arguments) \
    EXPORT Result forward_##name parameters __asm__(#name); \
    Result forward_##name parameters \
    { \
        static _Atomic DispatchFunction slot; \
        result((__typeof__(&forward_##name))forward_target(&slot, #name)) arguments; \
    }

/* The calls of EGL, GLX and OSMesa take at most six integers or pointers, which x86-64 and AArch64 pass in
 * registers, and give one or none. So one signature serves them all. */
#define FORWARD_WORDS(name) \
    FORWARD(uintptr_t, return, name, \
            (uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e, uintptr_t f), \
            (a, b, c, d, e, f))

/* The commands that Smalti lacks are all other names for one that the driver does not know. */
#define LACKING(name) \
    EXPORT __typeof__(forward_glLacking) forward_##name __asm__(#name) __attribute__((alias("glLacking")));
