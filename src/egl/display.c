#include "egl/display.h"

/* Each way in has its own display, so that one library's eglTerminate spares another's contexts. */
enum { DISPLAY_DEFAULT, DISPLAY_SURFACELESS, DISPLAY_DEVICE, DISPLAY_COUNT };
static EglDisplay displays[DISPLAY_COUNT];

static const char client_extensions[] = "EGL_EXT_client_extensions "
                                        "EGL_EXT_device_base "
                                        "EGL_EXT_device_enumeration "
                                        "EGL_EXT_device_query "
                                        "EGL_EXT_platform_base "
                                        "EGL_KHR_client_get_all_proc_addresses";

static const char display_extensions[] = "EGL_EXT_create_context_robustness "
                                         "EGL_KHR_config_attribs "
                                         "EGL_KHR_context_flush_control "
                                         "EGL_KHR_create_context "
                                         "EGL_KHR_create_context_no_error "
                                         "EGL_KHR_fence_sync "
                                         "EGL_KHR_get_all_proc_addresses "
                                         "EGL_KHR_gl_colorspace "
                                         "EGL_KHR_gl_renderbuffer_image "
                                         "EGL_KHR_gl_texture_2D_image "
                                         "EGL_KHR_gl_texture_3D_image "
                                         "EGL_KHR_gl_texture_cubemap_image "
                                         "EGL_KHR_image_base "
                                         "EGL_KHR_no_config_context "
                                         "EGL_KHR_surfaceless_context "
                                         "EGL_KHR_wait_sync "
                                         "EGL_MESA_configless_context";

EglDisplay *display_find_any(EGLDisplay dpy)
{
    egl_clear_error();
    for (size_t i = 0; i < COUNT(displays); i++)
        if (dpy == &displays[i])
            return dpy;
    EGL_FAIL(EGL_BAD_DISPLAY, "dpy is not a display");
}

EglDisplay *display_find(EGLDisplay dpy)
{
    EglDisplay *display = display_find_any(dpy);
    EGL_REQUIRE(!display || display->initialised, EGL_NOT_INITIALIZED, "the display is not initialised");
    return display;
}

EGLDisplay egl_GetPlatformDisplay(EGLenum platform, void *native_display, const EGLAttrib *attrib_list)
{
    egl_clear_error();
    size_t index;
    switch (platform) {
    case EGL_NONE: /* how libglvnd asks for EGL_DEFAULT_DISPLAY */
        index = DISPLAY_DEFAULT;
        break;
    case EGL_PLATFORM_SURFACELESS_MESA:
        EGL_REQUIRE(!native_display, EGL_BAD_PARAMETER, "the surfaceless platform has no native displays");
        index = DISPLAY_SURFACELESS;
        break;
    case EGL_PLATFORM_DEVICE_EXT:
        EGL_REQUIRE(native_display == egl_device, EGL_BAD_PARAMETER, "native_display is not Smalti's device");
        index = DISPLAY_DEVICE;
        break;
    default:
        EGL_FAIL(EGL_BAD_PARAMETER, "only the device and surfaceless platforms are supported");
    }
    EGL_REQUIRE(!attrib_list || attrib_list[0] == EGL_NONE, EGL_BAD_ATTRIBUTE, "displays take no attributes");
    return &displays[index];
}

EGLBoolean egl_Initialize(EGLDisplay dpy, EGLint *major, EGLint *minor)
{
    EglDisplay *display = display_find_any(dpy);
    if (!display)
        return EGL_FALSE;
    display->initialised = true;
    if (major)
        *major = 1;
    if (minor)
        *minor = 5;
    return EGL_TRUE;
}

EGLBoolean egl_Terminate(EGLDisplay dpy)
{
    EglDisplay *display = display_find_any(dpy);
    if (!display)
        return EGL_FALSE;
    display->initialised = false;
    resource_destroy_all(display);
    return EGL_TRUE;
}

const char *egl_QueryString(EGLDisplay dpy, EGLint name)
{
    egl_clear_error();
    if (dpy == EGL_NO_DISPLAY && name == EGL_EXTENSIONS)
        return client_extensions;
    if (!display_find(dpy))
        return NULL;
    switch (name) {
    case EGL_CLIENT_APIS:
        return "OpenGL OpenGL_ES";
    case EGL_EXTENSIONS:
        return display_extensions;
    case EGL_VENDOR:
        return "Smalti";
    case EGL_VERSION:
        return "1.5 Smalti " SMALTI_VERSION;
    default:
        EGL_FAIL(EGL_BAD_PARAMETER, "name is not one of a display's strings");
    }
}
