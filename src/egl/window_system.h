/* The X server or Wayland compositor behind an initialised display. */
#pragma once

#include "egl/display.h"
#include "present/x11.h"

/* Counted, as a call on another thread may outlast eglTerminate. Nothing in it changes. */
typedef struct WindowSystem {
    References references;
    EGLenum platform;
    void *connection; /* an Xlib Display, an xcb_connection_t or a wl_display, as `platform` says */
    bool owns_connection;
    X11Visual opaque, translucent; /* an id of 0 is no visual */
} WindowSystem;

/* eglInitialize. False and an error if the display's platform has a window system that is out of reach. */
bool window_system_open(EglDisplay *display);
/* eglTerminate. */
void window_system_close(EglDisplay *display);

/* A new reference, or NULL where the display has no windows. This is what makes the default display look for
 * an X server, so it is only for the calls that ask about windows or pixmaps. */
WindowSystem *window_system_of(EglDisplay *display);

/* Takes the address of a variable, which may hold NULL. */
void window_system_release(WindowSystem **system);
#define HELD_SYSTEM __attribute__((cleanup(window_system_release)))

/* NULL unless there is a system and it is X. */
xcb_connection_t *window_system_xcb(const WindowSystem *system);

/* Whether the program's own X connection has this screen. */
bool window_system_has_screen(const DisplayName *name);
