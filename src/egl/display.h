/* Displays, and the resources that clients name by handles.
 *
 * A resource is counted: its handle is one owner, a thread where it is current is another, and so is each
 * call that is using it. Destroying the handle therefore defers what EGL says to defer, and no lock is held
 * while OpenGL runs. Handles are serial numbers, so a stale one never names a newer resource. */
#pragma once

#include "base/reference.h"
#include "egl/egl.h"

#define EGL_PLATFORM_EXTENSIONS "EGL_EXT_platform_device EGL_MESA_platform_surfaceless"

typedef struct EglDisplay {
    atomic_bool initialised;
} EglDisplay;

/* The handle of the one device, the CPU. */
extern const char egl_device[];

/* Begins a call: clears the thread's error, and gives the display, or NULL and an error. */
EglDisplay *display_find_any(EGLDisplay dpy);
/* Likewise, for the calls that need it initialised. */
EglDisplay *display_find(EGLDisplay dpy);

typedef struct ResourceKind {
    void (*free)(void *resource);
    EGLint error; /* for a bad handle */
    const char *error_name, *rule;
} ResourceKind;

#define RESOURCE_KIND(free, error, noun) \
    { \
        free, error, #error, "the handle is not " noun " of this display" \
    }

/* The first member of every resource. */
typedef struct Resource {
    References references;
    const ResourceKind *kind;
    EglDisplay *display;
    void *handle;
    struct Resource *next_doomed;
} Resource;

/* Takes a new resource and gives its handle; on failure frees it and sets an error. */
void *resource_add(EglDisplay *display, const ResourceKind *kind, Resource *resource);
/* Begins a call as display_find does, and gives a new reference, or NULL and an error. */
void *resource_find(EGLDisplay dpy, const ResourceKind *kind, void *handle);
/* A new reference to a resource of any display, or NULL. Leaves the thread's error alone. */
void *resource_look_up(const ResourceKind *kind, void *handle);
/* A whole eglDestroy* call. */
bool resource_destroy(EGLDisplay dpy, const ResourceKind *kind, void *handle);
/* Destroys every handle of a display. */
void resource_destroy_all(EglDisplay *display);

/* Marks a local variable whose reference, if any, is dropped at the end of its block. */
#define HELD __attribute__((cleanup(resource_release_variable)))
void resource_release_variable(void *variable);

/* Guards the handles, and which thread has what current. */
void egl_lock(void);
void egl_unlock(void);
