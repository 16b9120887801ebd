/* What GLX knows of a connection. */
#pragma once

#include "glx/config.h"

typedef struct GlxDisplay GlxDisplay;
struct GlxDisplay {
    GlxDisplay *next;
    Display *dpy;
    xcb_connection_t *connection;
    GlxScreen *screens[];
};

/* Made on first need, and kept until XCloseDisplay. NULL if a library is missing or memory has run out. */
const GlxDisplay *glx_display(Display *dpy);
/* Likewise, and NULL for a screen that does not exist. */
GlxScreen *glx_screen(Display *dpy, int number);
/* The config that a visual of any screen stands for, or NULL. */
GlxConfig *glx_config_of_visual(Display *dpy, VisualID id);
