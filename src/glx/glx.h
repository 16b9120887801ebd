/* GLX's types and calls, and how a call reports an error.
 *
 * Everything happens in the client. The server sees only core requests, and need not know GLX. */
#pragma once

#include "gl/door.h"

/* X has a type of this name too. */
#define Drawable XDrawable
#define GLX_GLXEXT_PROTOTYPES
#include <GL/glx.h>
#include <X11/Xproto.h>
/* This needs Xproto.h. */
#include <GL/glxproto.h>
#undef Drawable

/* clang-format off */
#define GLX_CALLS(X) \
    X(ChooseFBConfig) X(ChooseVisual) X(CopyContext) X(CreateContext) X(CreateContextAttribsARB) \
    X(CreateGLXPixmap) X(CreateNewContext) X(CreatePbuffer) X(CreatePixmap) X(CreateWindow) \
    X(DestroyContext) X(DestroyGLXPixmap) X(DestroyPbuffer) X(DestroyPixmap) X(DestroyWindow) \
    X(GetClientString) X(GetConfig) X(GetFBConfigAttrib) X(GetFBConfigs) X(GetSelectedEvent) \
    X(GetSwapIntervalMESA) X(GetVisualFromFBConfig) X(IsDirect) X(MakeContextCurrent) X(MakeCurrent) \
    X(QueryContext) X(QueryCurrentRendererIntegerMESA) X(QueryCurrentRendererStringMESA) X(QueryDrawable) \
    X(QueryExtensionsString) X(QueryRendererIntegerMESA) X(QueryRendererStringMESA) X(QueryServerString) \
    X(SelectEvent) X(SwapBuffers) X(SwapIntervalEXT) X(SwapIntervalMESA) X(SwapIntervalSGI) X(UseXFont) \
    X(WaitGL) X(WaitX)
/* clang-format on */

#define GLX_DECLARE(name) __typeof__(glX##name) glx_##name;
GLX_CALLS(GLX_DECLARE)

/* One of those calls or of OpenGL's, or NULL. */
void *glx_find_function(const char *name);

/* A call in progress. An error names the request that GLX's protocol has for it. */
typedef struct GlxCall {
    Display *dpy;
    const char *name;
    uint8_t request;
} GlxCall;

#define GLX_CALL(dpy, request) (&(const GlxCall){dpy, __func__, request})

/* An error is one of X's, or one of GLX's with this added. */
enum { GLX_OWN = 0x100 };

/* Runs the program's error handler, which by default ends the process. No lock may be held. */
void glx_error(const GlxCall *call, int error, XID value, const char *rule);

#define GLX_REQUIRE_OR(result, condition, error, value, rule) \
    do { \
        if (!(condition)) { \
            glx_error(call, error, (XID)(value), rule); \
            return result; \
        } \
    } while (0)
/* 0 is False, None and NULL. */
#define GLX_REQUIRE(condition, error, value, rule) GLX_REQUIRE_OR(0, condition, error, value, rule)
#define GLX_REQUIRE_MEMORY(condition) GLX_REQUIRE(condition, BadAlloc, 0, "memory ran out")

#define FOR_EACH_PAIR(pair, list) for (const int *pair = (list); pair && pair[0] != None; pair += 2)

/* property_find, for GLX's ints. */
static inline bool glx_property(const Property *properties, size_t count, int attribute, int *value)
{
    GLint64 found;
    if (!property_find(properties, count, (GLenum)attribute, &found))
        return false;
    *value = (int)found;
    return true;
}

/* Guards the lists of displays, screens and resources. Xlib is never called under it, because a program may
 * call GLX under Xlib's lock. */
void glx_lock(void);
void glx_unlock(void);
