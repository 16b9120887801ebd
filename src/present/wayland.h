/* Windows of a Wayland compositor. */
#pragma once

#include "present/presenter.h"

struct wl_display;
struct wl_egl_window;

/* Loads libwayland-client. Nothing else here may be called unless it has succeeded. */
bool wayland_load(void);

/* The compositor that $WAYLAND_DISPLAY names, or NULL. */
struct wl_display *wayland_connect(void);
void wayland_disconnect(struct wl_display *display);

typedef struct WaylandWindow {
    struct wl_display *display; /* must outlive the presenter */
    struct wl_egl_window *window;
    bool has_alpha;
    void (*resized)(void *user); /* called by wl_egl_window_resize */
    void *user;
} WaylandWindow;

bool wayland_has_presenter(const struct wl_egl_window *window);
/* The window must have none yet. */
PresentResult wayland_presenter_create(const WaylandWindow *target, Presenter **presenter);
