/* What GLX uses of Xlib. */
#pragma once

#include "glx/glx.h"
#include "present/library.h"

/* clang-format off */
#define XLIB_SYMBOLS(X) \
    X(XCreateGC) X(XCreatePixmap) X(XDrawString16) X(XFillRectangle) X(XFreeFontInfo) X(XFreeGC) \
    X(XFreePixmap) X(XGetImage) X(XGetVisualInfo) X(XQueryExtension) X(XQueryFont) X(XSetForeground) X(XSync)
/* clang-format on */

extern struct Xlib {
    XLIB_SYMBOLS(LIBRARY_MEMBER)
} xlib;

/* Nothing else here may be used unless this has succeeded. */
bool xlib_load(void);

/* Has XCloseDisplay call a function while the connection still works. False when memory has run out. */
bool xlib_watch_close(Display *dpy, int (*closing)(Display *dpy, XExtCodes *codes));
/* Gives the program's handler an error, as if from the server. */
void xlib_send_error(Display *dpy, xError error);
