#include "glx/display.h"

#include <stdlib.h>

#include "base/log.h"
#include "base/settings.h"
#include "glx/context.h"
#include "glx/xlib.h"

static GlxDisplay *displays;

/* The link to a display's entry, or the empty one at the end. Needs the lock. */
static GlxDisplay **find_link(const Display *dpy)
{
    GlxDisplay **link = &displays;
    while (*link && (*link)->dpy != dpy)
        link = &(*link)->next;
    return link;
}

static int close_display(Display *dpy, XExtCodes *codes)
{
    (void)codes;
    if (glx_current()->dpy == dpy)
        glx_release_thread();
    glx_resources_close(dpy);

    glx_lock();
    GlxDisplay **link = find_link(dpy), *display = *link;
    *link = display->next;
    glx_unlock();
    free(display);
    return 0;
}

/* Two threads may both do this. Each entry has its own call of close_display, so that is harmless. */
static GlxDisplay *open_display(Display *dpy)
{
    xcb_connection_t *connection = xlib_load() && x11_load() ? x11_connection_of(dpy) : NULL;
    size_t size = sizeof(GlxDisplay) + (size_t)ScreenCount(dpy) * sizeof(GlxScreen *);
    GlxDisplay *display = connection ? malloc(size) : NULL;
    bool whole = display != NULL;
    for (int i = 0; i < ScreenCount(dpy) && whole; i++) {
        display->screens[i] = glx_screen_describe(connection, i);
        whole = display->screens[i] != NULL;
    }
    if (!whole || !xlib_watch_close(dpy, close_display)) {
        free(display);
        return NULL;
    }
    glx_lock();
    *display = (GlxDisplay){displays, dpy, connection};
    displays = display;
    glx_unlock();
    return display;
}

const GlxDisplay *glx_display(Display *dpy)
{
    glx_lock();
    const GlxDisplay *display = *find_link(dpy);
    glx_unlock();
    return display || !dpy ? display : open_display(dpy);
}

GlxScreen *glx_screen(Display *dpy, int number)
{
    const GlxDisplay *display = glx_display(dpy);
    return display && number >= 0 && number < ScreenCount(dpy) ? display->screens[number] : NULL;
}

GlxConfig *glx_config_of_visual(Display *dpy, VisualID id)
{
    const GlxDisplay *display = glx_display(dpy);
    for (int i = 0; display && i < ScreenCount(dpy); i++) {
        GlxScreen *screen = display->screens[i];
        for (unsigned j = 0; j < screen->visual_count; j++)
            if (screen->visuals[j].id == id)
                return screen->visuals[j].config;
    }
    return NULL;
}

void glx_error(const GlxCall *call, int error, XID value, const char *rule)
{
    if (settings()->explain)
        log_door_error("glX", call->name + strlen("glx_"), rule);
    if (!call->dpy || !xlib_load())
        return;
    int opcode = 0, first_event, first_error;
    bool has_glx = xlib.XQueryExtension(call->dpy, GLX_EXTENSION_NAME, &opcode, &first_event, &first_error);
    if (error >= GLX_OWN)
        error = has_glx ? first_error + error - GLX_OWN : BadValue;
    xlib_send_error(call->dpy, (xError){.errorCode = (BYTE)error,
                                        .resourceID = (CARD32)value,
                                        .minorCode = call->request,
                                        .majorCode = (CARD8)opcode});
}
