/* EGL's types, the entry points, and how they report an error.
 *
 * The calls that need no driver (eglGetCurrentContext and the like) are answered by libglvnd, or by
 * thin/egl.c. */
#pragma once

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "base/macros.h"

/* Sets the calling thread's error. SMALTI_EXPLAIN prints it with the broken rule. */
void egl_error(EGLint error, const char *name, const char *rule);
void egl_clear_error(void);

/* Sets an error and returns zero, which is every call's failure. */
#define EGL_FAIL(error, rule) \
    do { \
        egl_error(error, #error, rule); \
        return 0; \
    } while (0)
#define EGL_REQUIRE(condition, error, rule) \
    do { \
        if (!(condition)) { \
            egl_error(error, #error, rule); \
            return 0; \
        } \
    } while (0)
#define EGL_REQUIRE_MEMORY(condition) EGL_REQUIRE(condition, EGL_BAD_ALLOC, "memory ran out")
#define EGL_REQUIRE_OUTPUT(pointer) EGL_REQUIRE(pointer, EGL_BAD_PARAMETER, #pointer " is NULL")

/* Runs a statement with `pair` at each name and value of an attribute list, which may be NULL. */
#define FOR_EACH_ATTRIBUTE(pair, list) \
    for (__typeof__(list) pair = (list); (pair) && (pair)[0] != EGL_NONE; (pair) += 2)

static inline bool egl_is_boolean(EGLAttrib value)
{
    return value == EGL_FALSE || value == EGL_TRUE;
}

/* The calling thread's rendering API. */
EGLenum egl_current_api(void);

EGLint egl_GetError(void);

/* device.c */
EGLBoolean egl_QueryDevicesEXT(EGLint max_devices, EGLDeviceEXT *devices, EGLint *num_devices);
EGLBoolean egl_QueryDeviceAttribEXT(EGLDeviceEXT device, EGLint attribute, EGLAttrib *value);
const char *egl_QueryDeviceStringEXT(EGLDeviceEXT device, EGLint name);
EGLBoolean egl_QueryDisplayAttribEXT(EGLDisplay dpy, EGLint attribute, EGLAttrib *value);

/* display.c */
EGLDisplay egl_GetPlatformDisplay(EGLenum platform, void *native_display, const EGLAttrib *attrib_list);
EGLBoolean egl_Initialize(EGLDisplay dpy, EGLint *major, EGLint *minor);
EGLBoolean egl_Terminate(EGLDisplay dpy);
const char *egl_QueryString(EGLDisplay dpy, EGLint name);

/* config.c */
EGLBoolean egl_GetConfigs(EGLDisplay dpy, EGLConfig *configs, EGLint config_size, EGLint *num_config);
EGLBoolean egl_ChooseConfig(EGLDisplay dpy, const EGLint *attrib_list, EGLConfig *configs, EGLint config_size,
                            EGLint *num_config);
EGLBoolean egl_GetConfigAttrib(EGLDisplay dpy, EGLConfig config, EGLint attribute, EGLint *value);

/* surface.c */
EGLBoolean egl_DestroySurface(EGLDisplay dpy, EGLSurface surface);
EGLBoolean egl_SurfaceAttrib(EGLDisplay dpy, EGLSurface handle, EGLint attribute, EGLint value);
EGLBoolean egl_QuerySurface(EGLDisplay dpy, EGLSurface handle, EGLint attribute, EGLint *value);

/* pbuffer.c */
EGLSurface egl_CreatePbufferSurface(EGLDisplay dpy, EGLConfig config, const EGLint *attrib_list);
EGLSurface egl_CreatePbufferFromClientBuffer(EGLDisplay dpy, EGLenum buftype, EGLClientBuffer buffer,
                                             EGLConfig config, const EGLint *attrib_list);
EGLBoolean egl_BindTexImage(EGLDisplay dpy, EGLSurface surface, EGLint buffer);
EGLBoolean egl_ReleaseTexImage(EGLDisplay dpy, EGLSurface surface, EGLint buffer);

/* native_surface.c */
EGLSurface egl_CreateWindowSurface(EGLDisplay dpy, EGLConfig config, uintptr_t window,
                                   const EGLint *attrib_list);
EGLSurface egl_CreatePixmapSurface(EGLDisplay dpy, EGLConfig config, uintptr_t pixmap,
                                   const EGLint *attrib_list);
EGLSurface egl_CreatePlatformWindowSurface(EGLDisplay dpy, EGLConfig config, void *window,
                                           const EGLAttrib *attrib_list);
EGLSurface egl_CreatePlatformPixmapSurface(EGLDisplay dpy, EGLConfig config, void *pixmap,
                                           const EGLAttrib *attrib_list);
EGLSurface egl_CreatePlatformWindowSurfaceEXT(EGLDisplay dpy, EGLConfig config, void *window,
                                              const EGLint *attrib_list);
EGLSurface egl_CreatePlatformPixmapSurfaceEXT(EGLDisplay dpy, EGLConfig config, void *pixmap,
                                              const EGLint *attrib_list);

/* posting.c */
EGLBoolean egl_SwapBuffersWithDamageKHR(EGLDisplay dpy, EGLSurface handle, const EGLint *rects,
                                        EGLint n_rects);
EGLBoolean egl_SwapBuffers(EGLDisplay dpy, EGLSurface surface);
EGLBoolean egl_SetDamageRegionKHR(EGLDisplay dpy, EGLSurface handle, const EGLint *rects, EGLint n_rects);
EGLBoolean egl_SwapInterval(EGLDisplay dpy, EGLint interval);
EGLBoolean egl_CopyBuffers(EGLDisplay dpy, EGLSurface handle, EGLNativePixmapType target);
EGLBoolean egl_WaitClient(void);
EGLBoolean egl_WaitNative(EGLint engine);

/* context.c */
EGLBoolean egl_BindAPI(EGLenum api);
EGLContext egl_CreateContext(EGLDisplay dpy, EGLConfig config, EGLContext share_context,
                             const EGLint *attrib_list);
EGLBoolean egl_DestroyContext(EGLDisplay dpy, EGLContext ctx);
EGLBoolean egl_QueryContext(EGLDisplay dpy, EGLContext ctx, EGLint attribute, EGLint *value);

/* current.c */
EGLBoolean egl_MakeCurrent(EGLDisplay dpy, EGLSurface draw, EGLSurface read, EGLContext ctx);
EGLBoolean egl_ReleaseThread(void);

/* sync.c */
EGLSync egl_CreateSync(EGLDisplay dpy, EGLenum type, const EGLAttrib *attrib_list);
EGLSync egl_CreateSyncKHR(EGLDisplay dpy, EGLenum type, const EGLint *attrib_list);
EGLBoolean egl_DestroySync(EGLDisplay dpy, EGLSync sync);
EGLint egl_ClientWaitSync(EGLDisplay dpy, EGLSync sync, EGLint flags, EGLTime timeout);
EGLBoolean egl_WaitSync(EGLDisplay dpy, EGLSync sync, EGLint flags);
EGLBoolean egl_GetSyncAttrib(EGLDisplay dpy, EGLSync sync, EGLint attribute, EGLAttrib *value);
EGLBoolean egl_GetSyncAttribKHR(EGLDisplay dpy, EGLSync sync, EGLint attribute, EGLint *value);

/* image.c */
EGLImage egl_CreateImage(EGLDisplay dpy, EGLContext ctx, EGLenum target, EGLClientBuffer buffer,
                         const EGLAttrib *attrib_list);
EGLImage egl_CreateImageKHR(EGLDisplay dpy, EGLContext ctx, EGLenum target, EGLClientBuffer buffer,
                            const EGLint *attrib_list);
EGLBoolean egl_DestroyImage(EGLDisplay dpy, EGLImage image);
