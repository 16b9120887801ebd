/* Displays, and the resources that clients name by handles.
 *
 * A resource is counted: its handle is one owner, a thread where it is current is another, and so is each
 * call that is using it. Destroying the handle therefore defers what EGL says to defer, and no lock is held
 * while OpenGL runs. Handles are serial numbers, so a stale one never names a newer resource. */
#pragma once

#include "base/reference.h"
#include "egl/egl.h"

#define EGL_PLATFORM_EXTENSIONS \
    "EGL_EXT_platform_device EGL_EXT_platform_wayland EGL_EXT_platform_x11 EGL_EXT_platform_xcb " \
    "EGL_KHR_platform_wayland EGL_KHR_platform_x11 EGL_MESA_platform_surfaceless"

#define EGL_CLIENT_EXTENSIONS \
    "EGL_EXT_client_extensions EGL_EXT_device_base EGL_EXT_device_enumeration EGL_EXT_device_query " \
    "EGL_EXT_platform_base EGL_KHR_client_get_all_proc_addresses"

enum {
    PLATFORM_DEFAULT = EGL_NONE, /* how libglvnd asks for EGL_DEFAULT_DISPLAY */
    DEFAULT_SCREEN = -1,
};

static inline bool platform_has_windows(EGLenum platform)
{
    return platform == EGL_PLATFORM_X11_KHR || platform == EGL_PLATFORM_XCB_EXT ||
           platform == EGL_PLATFORM_WAYLAND_KHR;
}

/* Each name has its own display, so that one library's eglTerminate spares another's contexts. */
typedef struct DisplayName {
    EGLenum platform;
    int screen;
    void *native;
} DisplayName;

/* A display is never freed. */
typedef struct EglDisplay {
    DisplayName name;
    struct EglDisplay *next;
    atomic_bool initialised, has_connected;
    struct WindowSystem *windows; /* under the lock */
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
    void (*withdraw)(void *resource); /* optional: its handle has been destroyed */
} ResourceKind;

#define RESOURCE_KIND(free, error, noun, ...) \
    { \
        free, error, #error, "the handle is not " noun " of this display", __VA_ARGS__ \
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
/* Whether a handle of the display names a resource that passes a test, which runs under the lock. */
bool resource_any(const EglDisplay *display, const ResourceKind *kind,
                  bool (*test)(const void *resource, const void *user), const void *user);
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
