#include "egl/display.h"

#include <stdlib.h>

#include "egl/window_system.h"

/* The newest. The list only grows, so it is read without the lock. */
static _Atomic(EglDisplay *) displays;

#define DISPLAY_EXTENSIONS \
    "EGL_EXT_buffer_age " \
    "EGL_EXT_create_context_robustness " \
    "EGL_EXT_swap_buffers_with_damage " \
    "EGL_KHR_config_attribs " \
    "EGL_KHR_context_flush_control " \
    "EGL_KHR_create_context " \
    "EGL_KHR_create_context_no_error " \
    "EGL_KHR_fence_sync " \
    "EGL_KHR_get_all_proc_addresses " \
    "EGL_KHR_gl_colorspace " \
    "EGL_KHR_gl_renderbuffer_image " \
    "EGL_KHR_gl_texture_2D_image " \
    "EGL_KHR_gl_texture_3D_image " \
    "EGL_KHR_gl_texture_cubemap_image " \
    "EGL_KHR_image_base " \
    "EGL_KHR_no_config_context " \
    "EGL_KHR_partial_update " \
    "EGL_KHR_surfaceless_context " \
    "EGL_KHR_swap_buffers_with_damage " \
    "EGL_KHR_wait_sync " \
    "EGL_MESA_configless_context"

EglDisplay *display_find_any(EGLDisplay dpy)
{
    egl_clear_error();
    for (const EglDisplay *display = displays; display; display = display->next)
        if (dpy == display)
            return dpy;
    EGL_FAIL(EGL_BAD_DISPLAY, "dpy is not a display");
}

EglDisplay *display_find(EGLDisplay dpy)
{
    EglDisplay *display = display_find_any(dpy);
    EGL_REQUIRE(!display || display->initialised, EGL_NOT_INITIALIZED, "the display is not initialised");
    return display;
}

static bool check_platform(const DisplayName *name)
{
    switch (name->platform) {
    case EGL_PLATFORM_SURFACELESS_MESA:
        EGL_REQUIRE(!name->native, EGL_BAD_PARAMETER, "the surfaceless platform has no native displays");
        return true;
    case EGL_PLATFORM_DEVICE_EXT:
        EGL_REQUIRE(name->native == egl_device, EGL_BAD_PARAMETER, "native_display is not Smalti's device");
        return true;
    default:
        EGL_REQUIRE(platform_has_windows(name->platform) ||
                        (name->platform == PLATFORM_DEFAULT && !name->native),
                    EGL_BAD_PARAMETER, "the platform is not X11, xcb, Wayland, device or surfaceless");
        return true;
    }
}

static bool parse_attributes(DisplayName *name, const EGLAttrib *attrib_list)
{
    FOR_EACH_ATTRIBUTE (pair, attrib_list) {
        EGL_REQUIRE((name->platform == EGL_PLATFORM_X11_KHR && pair[0] == EGL_PLATFORM_X11_SCREEN_KHR) ||
                        (name->platform == EGL_PLATFORM_XCB_EXT && pair[0] == EGL_PLATFORM_XCB_SCREEN_EXT),
                    EGL_BAD_ATTRIBUTE, "an attribute is not one of this platform");
        name->screen = (int)pair[1];
        EGL_REQUIRE(pair[1] >= 0 && pair[1] <= UINT8_MAX && (!name->native || window_system_has_screen(name)),
                    EGL_BAD_ATTRIBUTE, "the server has no such screen");
    }
    return true;
}

static bool is_named(const EglDisplay *display, const DisplayName *name)
{
    return display->name.platform == name->platform && display->name.native == name->native &&
           display->name.screen == name->screen;
}

EGLDisplay egl_GetPlatformDisplay(EGLenum platform, void *native_display, const EGLAttrib *attrib_list)
{
    egl_clear_error();
    DisplayName name = {platform, DEFAULT_SCREEN, native_display};
    if (!check_platform(&name) || !parse_attributes(&name, attrib_list))
        return EGL_NO_DISPLAY;
    egl_lock();
    EglDisplay *display = displays;
    while (display && !is_named(display, &name))
        display = display->next;
    if (!display && (display = malloc(sizeof *display))) {
        *display = (EglDisplay){name, displays};
        displays = display;
    }
    egl_unlock();
    EGL_REQUIRE_MEMORY(display);
    return display;
}

EGLBoolean egl_Initialize(EGLDisplay dpy, EGLint *major, EGLint *minor)
{
    EglDisplay *display = display_find_any(dpy);
    if (!display || !window_system_open(display))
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
    window_system_close(display);
    return EGL_TRUE;
}

const char *egl_QueryString(EGLDisplay dpy, EGLint name)
{
    egl_clear_error();
    if (dpy == EGL_NO_DISPLAY && name == EGL_EXTENSIONS)
        return EGL_CLIENT_EXTENSIONS;
    const EglDisplay *display = display_find(dpy);
    if (!display)
        return NULL;
    switch (name) {
    case EGL_CLIENT_APIS:
        return "OpenGL OpenGL_ES";
    case EGL_EXTENSIONS:
        return display->name.platform == EGL_PLATFORM_WAYLAND_KHR ? DISPLAY_EXTENSIONS
                   " EGL_EXT_present_opaque"
                                                                  : DISPLAY_EXTENSIONS;
    case EGL_VENDOR:
        return "Smalti";
    case EGL_VERSION:
        return "1.5 Smalti " SMALTI_VERSION;
    default:
        EGL_FAIL(EGL_BAD_PARAMETER, "name is not one of a display's strings");
    }
}
