/* A headless Weston of the test's own, and the means to make a window on it and to look at the screen. */
#pragma once

#include <wayland-client.h>

#include "../api/harness.h"

enum { SCREEN_WIDTH = 128, SCREEN_HEIGHT = 96 };

/* cmocka's group fixtures. The environment names the compositor in between. */
int compositor_start(void **state);
int compositor_stop(void **state);

/* A connection with one window, which the compositor centres on a black screen. */
typedef struct Toplevel {
    struct wl_display *display;
    struct wl_compositor *compositor;
    struct wl_subcompositor *subcompositor;
    struct zwp_fullscreen_shell_v1 *shell;
    struct wl_surface *surface;
} Toplevel;

void toplevel_open(Toplevel *toplevel);
void toplevel_close(Toplevel *toplevel);

/* Pixels are 0xRRGGBB, and rows go from the top down. */
typedef struct Screenshot {
    uint32_t pixels[SCREEN_HEIGHT][SCREEN_WIDTH];
} Screenshot;

/* The screen, after all that the window has sent. The next call overwrites it. */
const Screenshot *take_screenshot(const Toplevel *toplevel);
