/* EGL_DEFAULT_DISPLAY serves programs without a window, which must load no window library and cannot count on
 * $DISPLAY, and also programs with X windows. So it connects when it is first asked about windows, and if
 * that fails it simply has none. It is never Wayland, whose windows belong to one connection. */
#include "egl/window_system.h"

#include <X11/Xlib.h>
#include <errno.h>
#include <stdlib.h>

#include "present/wayland.h"

xcb_connection_t *window_system_xcb(const WindowSystem *system)
{
    if (!system || system->platform == EGL_PLATFORM_WAYLAND_KHR)
        return NULL;
    return system->platform == EGL_PLATFORM_X11_KHR ? x11_connection_of(system->connection)
                                                    : system->connection;
}

bool window_system_has_screen(const DisplayName *name)
{
    if (name->platform == EGL_PLATFORM_X11_KHR)
        return name->screen < ScreenCount(name->native);
    return x11_load() && x11_visuals(name->native, name->screen, NULL, 0);
}

static bool choose_visuals(WindowSystem *system, int screen)
{
    xcb_connection_t *connection = window_system_xcb(system);
    unsigned count = connection ? x11_visuals(connection, screen, NULL, 0) : 0;
    X11Visual *visuals = count ? malloc(count * sizeof *visuals) : NULL;
    if (!visuals)
        return false;
    x11_visuals(connection, screen, visuals, count);
    system->opaque = visuals[0];
    for (unsigned i = 0; i < count && !system->translucent.id; i++)
        if (visuals[i].depth == 32)
            system->translucent = visuals[i];
    free(visuals);
    return true;
}

static bool connect_x11(WindowSystem *system, int screen)
{
    if (!x11_load())
        return false;
    int default_screen = 0;
    if (system->owns_connection) {
        system->platform = EGL_PLATFORM_XCB_EXT;
        system->connection = x11_connect(NULL, &default_screen);
    } else if (system->platform == EGL_PLATFORM_X11_KHR) {
        default_screen = DefaultScreen(system->connection);
    }
    return choose_visuals(system, screen == DEFAULT_SCREEN ? default_screen : screen);
}

static bool connect_wayland(WindowSystem *system)
{
    if (!wayland_load())
        return false;
    if (system->owns_connection)
        system->connection = wayland_connect();
    return system->connection;
}

void window_system_release(WindowSystem **system)
{
    WindowSystem *last = *system;
    *system = NULL;
    if (!last || !reference_drop(&last->references))
        return;
    if (last->owns_connection && last->connection) {
        if (last->platform == EGL_PLATFORM_WAYLAND_KHR)
            wayland_disconnect(last->connection);
        else
            x11_disconnect(last->connection);
    }
    free(last);
}

static WindowSystem *connect_to(const DisplayName *name)
{
    WindowSystem *system = malloc(sizeof *system);
    if (!system)
        return NULL;
    *system = (WindowSystem){1, name->platform, name->native, .owns_connection = !name->native};
    if (name->platform == EGL_PLATFORM_WAYLAND_KHR ? !connect_wayland(system)
                                                   : !connect_x11(system, name->screen))
        window_system_release(&system);
    return system;
}

/* Takes the system, which may be NULL. A connection is made outside the lock, so another thread may win. */
static void install(EglDisplay *display, WindowSystem *system)
{
    egl_lock();
    if (!display->has_connected) {
        display->has_connected = true;
        display->windows = system;
        system = NULL;
    }
    egl_unlock();
    window_system_release(&system);
}

bool window_system_open(EglDisplay *display)
{
    if (display->has_connected || !platform_has_windows(display->name.platform))
        return true;
    errno = 0;
    WindowSystem *system = connect_to(&display->name);
    EGL_REQUIRE_MEMORY(system || errno != ENOMEM);
    EGL_REQUIRE(system, EGL_NOT_INITIALIZED, "the window system or its library cannot be reached");
    install(display, system);
    return true;
}

void window_system_close(EglDisplay *display)
{
    egl_lock();
    WindowSystem *system = display->windows;
    display->windows = NULL;
    display->has_connected = false;
    egl_unlock();
    window_system_release(&system);
}

WindowSystem *window_system_of(EglDisplay *display)
{
    if (display->name.platform == PLATFORM_DEFAULT && !display->has_connected) {
        const char *server = getenv("DISPLAY");
        install(display, server && *server ? connect_to(&display->name) : NULL);
    }
    egl_lock();
    WindowSystem *system = display->windows;
    if (system)
        reference_add(&system->references);
    egl_unlock();
    return system;
}
