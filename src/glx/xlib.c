#include "glx/xlib.h"

#include <pthread.h>

#define Drawable XDrawable
#include <X11/Xlibint.h>
#undef Drawable

/* Xlib's interface for extensions. */
#define EXTENSION_SYMBOLS(X) X(XAddExtension) X(XESetCloseDisplay) X(XInitExtension) X(_XError)

struct Xlib xlib;
static struct {
    EXTENSION_SYMBOLS(LIBRARY_MEMBER)
} extension;
static bool is_loaded;

static void load(void)
{
    is_loaded = library_load("libX11.so.6", XLIB_SYMBOLS(LIBRARY_NAME), &xlib) &&
                library_load("libX11.so.6", EXTENSION_SYMBOLS(LIBRARY_NAME), &extension);
}

bool xlib_load(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return is_loaded;
}

bool xlib_watch_close(Display *dpy, int (*closing)(Display *dpy, XExtCodes *codes))
{
    /* Where the server has GLX, this also lets Xlib print the names of its errors. */
    const XExtCodes *codes = extension.XInitExtension(dpy, GLX_EXTENSION_NAME);
    if (!codes)
        codes = extension.XAddExtension(dpy);
    if (codes)
        extension.XESetCloseDisplay(dpy, codes->extension, closing);
    return codes != NULL;
}

void xlib_send_error(Display *dpy, xError error)
{
    /* Errors arrive in order, and Xlib takes this one to mean that all requests so far are done. */
    xlib.XSync(dpy, False);
    LockDisplay(dpy);
    error.type = X_Error;
    error.sequenceNumber = (CARD16)LastKnownRequestProcessed(dpy);
    extension._XError(dpy, &error);
    UnlockDisplay(dpy);
}
