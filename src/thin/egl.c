/* What Smalti's own libEGL.so.1 adds to the vendor's calls. */
#include <dlfcn.h>

#include "egl/context.h"
#include "egl/vendor.h"
#include "thin/calls.h"

static const char client_extensions[] = EGL_CLIENT_EXTENSIONS " " EGL_PLATFORM_EXTENSIONS;

/* eglGetDisplay is not told which platform its display is of. A wl_display begins with the address of its
 * interface, which only a process that has loaded Wayland's library can hold. */
static EGLenum guess_platform(void *native_display)
{
    void *wayland = dlopen("libwayland-client.so.0", RTLD_LAZY | RTLD_NOLOAD);
    if (!wayland)
        return EGL_PLATFORM_X11_KHR;
    bool is_wayland = *(void **)native_display == dlsym(wayland, "wl_display_interface");
    dlclose(wayland);
    return is_wayland ? EGL_PLATFORM_WAYLAND_KHR : EGL_PLATFORM_X11_KHR;
}

static EGLDisplay get_display(void *native_display)
{
    EGLenum platform = !native_display                ? PLATFORM_DEFAULT
                       : native_display == egl_device ? EGL_PLATFORM_DEVICE_EXT
                                                      : guess_platform(native_display);
    return egl_GetPlatformDisplay(platform, native_display, NULL);
}

static EGLDisplay get_platform_display(EGLenum platform, void *native_display, const EGLAttrib *attrib_list)
{
    EGL_REQUIRE(platform != PLATFORM_DEFAULT, EGL_BAD_PARAMETER, "platform is EGL_NONE");
    return egl_GetPlatformDisplay(platform, native_display, attrib_list);
}

static EGLDisplay get_platform_display_ext(EGLenum platform, void *native_display, const EGLint *attrib_list)
{
    /* No platform has more than one attribute. */
    EGLAttrib wide[] = {EGL_NONE, 0, EGL_NONE};
    FOR_EACH_ATTRIBUTE (pair, attrib_list) {
        EGL_REQUIRE(wide[0] == EGL_NONE || wide[0] == pair[0], EGL_BAD_ATTRIBUTE,
                    "an attribute is not one of this platform");
        wide[0] = pair[0];
        wide[1] = pair[1];
    }
    return get_platform_display(platform, native_display, wide);
}

static const char *query_string(EGLDisplay dpy, EGLint name)
{
    if (dpy != EGL_NO_DISPLAY || (name != EGL_EXTENSIONS && name != EGL_VERSION))
        return egl_QueryString(dpy, name);
    egl_clear_error();
    return name == EGL_VERSION ? "1.5 Smalti " SMALTI_VERSION : client_extensions;
}

static EGLContext get_current_context(void)
{
    egl_clear_error();
    return egl_current()->context ? egl_current()->context->resource.handle : EGL_NO_CONTEXT;
}

static EGLDisplay get_current_display(void)
{
    egl_clear_error();
    return egl_current()->context ? egl_current()->context->resource.display : EGL_NO_DISPLAY;
}

static EGLSurface get_current_surface(EGLint readdraw)
{
    egl_clear_error();
    EGL_REQUIRE(readdraw == EGL_DRAW || readdraw == EGL_READ, EGL_BAD_PARAMETER,
                "readdraw is neither EGL_DRAW nor EGL_READ");
    const EglSurface *surface = readdraw == EGL_DRAW ? egl_current()->draw : egl_current()->read;
    return surface ? surface->resource.handle : EGL_NO_SURFACE;
}

static EGLBoolean make_current(EGLDisplay dpy, EGLSurface draw, EGLSurface read, EGLContext ctx)
{
    EGLBoolean result = egl_MakeCurrent(dpy, draw, read, ctx);
    thin_bridge_context();
    return result;
}

static EGLBoolean release_thread(void)
{
    egl_ReleaseThread();
    thin_bridge_context();
    return egl_BindAPI(EGL_OPENGL_ES_API);
}

static EGLenum query_api(void)
{
    egl_clear_error();
    return egl_current_api();
}

static DispatchFunction get_proc_address(const char *name)
{
    egl_clear_error();
    return thin_get_proc_address(name);
}

DispatchFunction thin_find_egl(const char *name)
{
    static const ThinCall calls[] = {
        {"__egl_Main", (DispatchFunction)egl_vendor_main},
        {"eglBindAPI", (DispatchFunction)egl_BindAPI},
        {"eglCreateContext", (DispatchFunction)egl_CreateContext},
        {"eglGetCurrentContext", (DispatchFunction)get_current_context},
        {"eglGetCurrentDisplay", (DispatchFunction)get_current_display},
        {"eglGetCurrentSurface", (DispatchFunction)get_current_surface},
        {"eglGetDisplay", (DispatchFunction)get_display},
        {"eglGetPlatformDisplay", (DispatchFunction)get_platform_display},
        {"eglGetPlatformDisplayEXT", (DispatchFunction)get_platform_display_ext},
        {"eglGetProcAddress", (DispatchFunction)get_proc_address},
        {"eglMakeCurrent", (DispatchFunction)make_current},
        {"eglQueryAPI", (DispatchFunction)query_api},
        {"eglQueryString", (DispatchFunction)query_string},
        {"eglReleaseThread", (DispatchFunction)release_thread},
    };
    DispatchFunction function = thin_find(calls, COUNT(calls), name);
    return function ? function : egl_vendor_function(name);
}
