/* Windows and pixmaps of an X server, through xcb. */
#pragma once

#include <xcb/xcb.h>

#include "present/presenter.h"

typedef struct X11Visual {
    xcb_visualid_t id;
    uint8_t depth; /* 15, 16, 24, 30, or 32 with alpha */
    uint8_t class; /* XCB_VISUAL_CLASS_TRUE_COLOR or XCB_VISUAL_CLASS_DIRECT_COLOR */
} X11Visual;

/* Loads xcb. Nothing else here may be called unless it has succeeded. */
bool x11_load(void);

/* `name` may be NULL, for $DISPLAY. NULL if there is no such server. */
xcb_connection_t *x11_connect(const char *name, int *screen);
void x11_disconnect(xcb_connection_t *connection);
/* The connection under an Xlib Display, or NULL if Xlib's libraries are missing. */
xcb_connection_t *x11_connection_of(void *display);

/* The visuals of a screen that frames can be shown on, with the root's first. Gives their count, of which
 * the first `capacity` are written. */
unsigned x11_visuals(xcb_connection_t *connection, int screen, X11Visual *visuals, unsigned capacity);

typedef struct X11Drawable {
    uint32_t width, height;
    uint8_t depth;
    xcb_visualid_t visual; /* 0 for a pixmap */
} X11Drawable;

/* False if there is no such window or pixmap. No call here lets an X error reach the program's handler. */
bool x11_describe(xcb_connection_t *connection, xcb_drawable_t drawable, X11Drawable *description);

/* NULL if the drawable is gone or memory has run out. The connection must outlive the presenter. */
Presenter *x11_presenter_create(xcb_connection_t *connection, xcb_drawable_t drawable);
