/* All of libGLX_smalti.so.0: a GLX vendor with no visuals, configs or contexts.
 *
 * When the vendor that `smalti run` names cannot be loaded, libglvnd silently takes the X server's, which is
 * Mesa. With this one a GLX program fails instead, or moves on to EGL. */
#include <glvnd/libglxabi.h>

#include "base/macros.h"

/* For every call whose failure is NULL, False or None. */
static void *nothing(void)
{
    return NULL;
}

static int no_extension(void)
{
    return GLX_NO_EXTENSION;
}

static const char *empty_string(void)
{
    return "";
}

static GLXFBConfig *get_configs(Display *display, int screen, int *count)
{
    (void)display, (void)screen;
    *count = 0;
    return NULL;
}

static GLXFBConfig *choose_configs(Display *display, int screen, const int *attributes, int *count)
{
    (void)attributes;
    return get_configs(display, screen, count);
}

static const struct {
    const char *name;
    void *function;
} calls[] = {
    {"glXChooseFBConfig", choose_configs},
    {"glXGetClientString", empty_string},
    {"glXGetConfig", no_extension},
    {"glXGetFBConfigAttrib", no_extension},
    {"glXGetFBConfigs", get_configs},
    {"glXQueryContext", no_extension},
    {"glXQueryExtensionsString", empty_string},
    {"glXQueryServerString", empty_string},
};

static void *get_function(const GLubyte *name)
{
    for (size_t i = 0; i < COUNT(calls); i++)
        if (strcmp(calls[i].name, (const char *)name) == 0)
            return calls[i].function;
    return strncmp((const char *)name, "glX", 3) == 0 ? nothing : NULL;
}

static Bool supports_screen(Display *display, int screen)
{
    (void)display, (void)screen;
    return True;
}

static void *get_stub(const GLubyte *name)
{
    (void)name;
    return NULL;
}

static void set_slot(const GLubyte *name, int index)
{
    (void)name, (void)index;
}

EXPORT __GLX_MAIN_PROTO(version, exports, vendor, imports)
{
    (void)exports, (void)vendor;
    if (GLX_VENDOR_ABI_GET_MAJOR_VERSION(version) != GLX_VENDOR_ABI_MAJOR_VERSION)
        return False;
    imports->isScreenSupported = supports_screen;
    imports->getProcAddress = get_function;
    imports->getDispatchAddress = get_stub;
    imports->setDispatchIndex = set_slot;
    return True;
}
