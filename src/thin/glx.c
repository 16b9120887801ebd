/* What Smalti's own libGL.so.1 and libGLX.so.0 add to the vendor's calls. */
#include "glx/context.h"
#include "glx/display.h"
#include "glx/vendor.h"
#include "glx/xlib.h"
#include "thin/calls.h"

/* The driver does the server's part too, so every server has GLX. */
static Bool query_extension(Display *dpy, int *error_base, int *event_base)
{
    int opcode = 0, events = 0, errors = 0;
    if (!glx_display(dpy))
        return False;
    xlib.XQueryExtension(dpy, GLX_EXTENSION_NAME, &opcode, &events, &errors);
    if (error_base)
        *error_base = errors;
    if (event_base)
        *event_base = events;
    return True;
}

static Bool query_version(Display *dpy, int *major, int *minor)
{
    (void)dpy;
    if (major)
        *major = 1;
    if (minor)
        *minor = 4;
    return True;
}

static GLXContext get_current_context(void)
{
    return glx_current()->context;
}

static Display *get_current_display(void)
{
    return glx_current()->dpy;
}

static GLXDrawable get_current_drawable(void)
{
    return glx_current()->draw ? glx_current()->draw->resource.handle : None;
}

static GLXDrawable get_current_read_drawable(void)
{
    return glx_current()->read ? glx_current()->read->resource.handle : None;
}

static Bool make_context_current(Display *dpy, GLXDrawable draw, GLXDrawable read, GLXContext ctx)
{
    Bool result = glx_MakeContextCurrent(dpy, draw, read, ctx);
    thin_bridge_context();
    return result;
}

static Bool make_current(Display *dpy, GLXDrawable drawable, GLXContext ctx)
{
    Bool result = glx_MakeCurrent(dpy, drawable, ctx);
    thin_bridge_context();
    return result;
}

DispatchFunction thin_find_glx(const char *name)
{
    static const ThinCall calls[] = {
        {"__glx_Main", (DispatchFunction)glx_vendor_main},
        {"glXGetCurrentContext", (DispatchFunction)get_current_context},
        {"glXGetCurrentDisplay", (DispatchFunction)get_current_display},
        {"glXGetCurrentDrawable", (DispatchFunction)get_current_drawable},
        {"glXGetCurrentReadDrawable", (DispatchFunction)get_current_read_drawable},
        {"glXGetProcAddress", (DispatchFunction)thin_get_proc_address},
        {"glXGetProcAddressARB", (DispatchFunction)thin_get_proc_address},
        {"glXMakeContextCurrent", (DispatchFunction)make_context_current},
        {"glXMakeCurrent", (DispatchFunction)make_current},
        {"glXQueryExtension", (DispatchFunction)query_extension},
        {"glXQueryVersion", (DispatchFunction)query_version},
    };
    DispatchFunction function = thin_find(calls, COUNT(calls), name);
    return function ? function : (DispatchFunction)glx_find_function(name);
}
