/* Window and pixmap surfaces. */
#include "egl/context.h"
#include "present/wayland.h"

typedef struct NativeRequest {
    EGLint type;
    uintptr_t native;
    bool is_indirect; /* the eglCreatePlatform* calls name an X drawable by the address of its id */
    AttributeList attributes;
} NativeRequest;

bool surface_check_result(EGLint type, PresentResult result)
{
    EGL_REQUIRE_MEMORY(result != PRESENT_NO_MEMORY);
    if (type == EGL_PIXMAP_BIT)
        EGL_REQUIRE(result == PRESENT_OK, EGL_BAD_NATIVE_PIXMAP, "the display has no such pixmap");
    EGL_REQUIRE(result == PRESENT_OK, EGL_BAD_NATIVE_WINDOW, "the display has no such window");
    return true;
}

void surface_follow_window(const EglSurface *surface)
{
    egl_lock();
    bool is_ours = !thread_is_rival(surface->owner);
    egl_unlock();
    if (is_ours && surface->type == EGL_WINDOW_BIT && surface->chain)
        swap_chain_refresh(surface->chain);
}

static void on_resize(void *surface)
{
    surface_follow_window(surface);
}

static bool has_same_native(const void *one, const void *other)
{
    return ((const EglSurface *)one)->native == ((const EglSurface *)other)->native;
}

/* The presenters are NULL after an error. */
static Presenter *open_wayland(EglSurface *surface)
{
    EGL_REQUIRE(surface->type == EGL_WINDOW_BIT, EGL_BAD_PARAMETER, "Wayland has no pixmaps");
    WaylandWindow target = {
        .display = surface->system->connection,
        .window = (struct wl_egl_window *)surface->native,
        .has_alpha = config_value(surface->config, EGL_ALPHA_SIZE) && !surface->attributes.present_opaque,
        .resized = on_resize,
        .user = surface,
    };
    EGL_REQUIRE(!wayland_has_presenter(target.window), EGL_BAD_ALLOC, "the window already has a surface");
    Presenter *presenter = NULL;
    return surface_check_result(surface->type, wayland_presenter_create(&target, &presenter)) ? presenter
                                                                                              : NULL;
}

Presenter *surface_open_x11(const WindowSystem *system, EGLint type, uintptr_t native)
{
    xcb_connection_t *connection = window_system_xcb(system);
    X11Drawable drawable = {0};
    bool exists = connection && native <= UINT32_MAX &&
                  x11_describe(connection, (xcb_drawable_t)native, &drawable) &&
                  (type == EGL_PIXMAP_BIT) == !drawable.visual;
    if (!surface_check_result(type, exists ? PRESENT_OK : PRESENT_GONE))
        return NULL;
    EGL_REQUIRE(drawable.depth > 8, EGL_BAD_MATCH, "the window or pixmap has no red, green and blue");
    Presenter *presenter = x11_presenter_create(connection, (xcb_drawable_t)native);
    EGL_REQUIRE_MEMORY(presenter);
    return presenter;
}

static Presenter *open_x11(EglDisplay *display, const EglSurface *surface)
{
    EGL_REQUIRE(!resource_any(display, &egl_surface_kind, has_same_native, surface), EGL_BAD_ALLOC,
                "the window or pixmap already has a surface");
    EGL_REQUIRE(surface->type == EGL_WINDOW_BIT || !surface->config->samples, EGL_BAD_MATCH,
                "a config with multisampling has no pixmaps");
    return surface_open_x11(surface->system, surface->type, surface->native);
}

static uintptr_t find_native(EGLenum platform, const NativeRequest *request)
{
    if (!request->native || !request->is_indirect || platform == EGL_PLATFORM_WAYLAND_KHR)
        return request->native;
    /* Xlib's ids are longs. */
    return platform == EGL_PLATFORM_XCB_EXT ? *(const xcb_drawable_t *)request->native
                                            : *(const unsigned long *)request->native;
}

static bool create_chain(EglDisplay *display, EglSurface *surface, const NativeRequest *request)
{
    surface->system = window_system_of(display);
    surface->native = surface->system ? find_native(display->name.platform, request) : 0;
    if (!surface->native)
        return surface_check_result(surface->type, PRESENT_GONE);
    bool is_wayland = display->name.platform == EGL_PLATFORM_WAYLAND_KHR;
    Presenter *presenter = is_wayland ? open_wayland(surface) : open_x11(display, surface);
    if (!presenter)
        return false;

    SwapChainOptions options = {surface_formats(surface), (uint32_t)MAX(surface->config->samples, 1),
                                .holds_size = is_wayland};
    /* A compositor shows whole frames, so there is no front buffer to draw to. */
    if (!is_wayland) {
        options.formats.front = options.formats.back;
        if (surface->attributes.render_buffer == EGL_SINGLE_BUFFER)
            options.formats.back = FORMAT_NONE;
    }
    PresentResult result = swap_chain_create(presenter, &options, &surface->chain);
    if (result == PRESENT_OK && surface->type == EGL_PIXMAP_BIT)
        result = swap_chain_fetch(surface->chain);
    return surface_check_result(surface->type, result);
}

static EGLSurface create(EGLDisplay dpy, EGLConfig config, const NativeRequest *request)
{
    EglDisplay *display = display_find(dpy);
    if (!display)
        return EGL_NO_SURFACE;
    /* EGL_MESA_platform_surfaceless puts this error before all others. */
    if (display->name.platform != PLATFORM_DEFAULT && !platform_has_windows(display->name.platform)) {
        surface_check_result(request->type, PRESENT_GONE);
        return EGL_NO_SURFACE;
    }
    EglSurface *surface = config_find(display, config)
                              ? surface_begin(display, request->type, config, request->attributes)
                              : NULL;
    if (!surface)
        return EGL_NO_SURFACE;
    if (!create_chain(display, surface, request)) {
        egl_surface_kind.free(surface);
        return EGL_NO_SURFACE;
    }
    surface->drawable = swap_chain_drawable(surface->chain);
    return resource_add(display, &egl_surface_kind, &surface->resource);
}

EGLSurface egl_CreateWindowSurface(EGLDisplay dpy, EGLConfig config, uintptr_t window,
                                   const EGLint *attrib_list)
{
    return create(dpy, config, &(NativeRequest){EGL_WINDOW_BIT, window, false, {attrib_list}});
}

EGLSurface egl_CreatePixmapSurface(EGLDisplay dpy, EGLConfig config, uintptr_t pixmap,
                                   const EGLint *attrib_list)
{
    return create(dpy, config, &(NativeRequest){EGL_PIXMAP_BIT, pixmap, false, {attrib_list}});
}

EGLSurface egl_CreatePlatformWindowSurface(EGLDisplay dpy, EGLConfig config, void *window,
                                           const EGLAttrib *attrib_list)
{
    return create(dpy, config,
                  &(NativeRequest){EGL_WINDOW_BIT, (uintptr_t)window, true, {.wide = attrib_list}});
}

EGLSurface egl_CreatePlatformPixmapSurface(EGLDisplay dpy, EGLConfig config, void *pixmap,
                                           const EGLAttrib *attrib_list)
{
    return create(dpy, config,
                  &(NativeRequest){EGL_PIXMAP_BIT, (uintptr_t)pixmap, true, {.wide = attrib_list}});
}

EGLSurface egl_CreatePlatformWindowSurfaceEXT(EGLDisplay dpy, EGLConfig config, void *window,
                                              const EGLint *attrib_list)
{
    return create(dpy, config, &(NativeRequest){EGL_WINDOW_BIT, (uintptr_t)window, true, {attrib_list}});
}

EGLSurface egl_CreatePlatformPixmapSurfaceEXT(EGLDisplay dpy, EGLConfig config, void *pixmap,
                                              const EGLint *attrib_list)
{
    return create(dpy, config, &(NativeRequest){EGL_PIXMAP_BIT, (uintptr_t)pixmap, true, {attrib_list}});
}
