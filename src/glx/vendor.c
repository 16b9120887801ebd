/* The handshake with libglvnd, and all else that is particular to it.
 *
 * libGLX routes the core calls and glXCreateContextAttribsARB, and itself answers glXQueryExtension,
 * glXQueryVersion and the glXGetCurrent calls. For other extensions it hands programs the routing stub of the
 * first vendor that has one, so our stubs must serve other vendors too. */
#include "glx/vendor.h"

#include "dispatch/dispatch.h"

static const __GLXapiExports *glvnd;

static DispatchFunction route(__GLXvendorInfo *vendor, int slot)
{
    return vendor ? glvnd->fetchDispatchEntry(vendor, slot) : NULL;
}

#define BY_CONTEXT glvnd->getCurrentDynDispatch()
#define BY_SCREEN glvnd->getDynDispatch(dpy, screen)

#define STUB(Result, name, vendor, failure, parameters, arguments) \
    static int slot_##name; \
    static Result stub_##name parameters \
    { \
        __typeof__(&glx_##name) function = (__typeof__(&glx_##name))route(vendor, slot_##name); \
        return function ? function arguments : failure; \
    }

/* clang-format off */
STUB(int, GetSwapIntervalMESA, BY_CONTEXT, 0, (void), ())
STUB(Bool, QueryCurrentRendererIntegerMESA, BY_CONTEXT, False, (int attribute, unsigned *value),
     (attribute, value))
STUB(const char *, QueryCurrentRendererStringMESA, BY_CONTEXT, NULL, (int attribute), (attribute))
STUB(Bool, QueryRendererIntegerMESA, BY_SCREEN, False,
     (Display *dpy, int screen, int renderer, int attribute, unsigned *value),
     (dpy, screen, renderer, attribute, value))
STUB(const char *, QueryRendererStringMESA, BY_SCREEN, NULL,
     (Display *dpy, int screen, int renderer, int attribute), (dpy, screen, renderer, attribute))
STUB(int, SwapIntervalMESA, BY_CONTEXT, GLX_BAD_CONTEXT, (unsigned interval), (interval))
STUB(int, SwapIntervalSGI, BY_CONTEXT, GLX_BAD_CONTEXT, (int interval), (interval))
/* clang-format on */

static int slot_SwapIntervalEXT;

static void stub_SwapIntervalEXT(Display *dpy, GLXDrawable drawable, int interval)
{
    __GLXvendorInfo *vendor = glvnd->vendorFromDrawable(dpy, drawable);
    /* Our own function has the error for a drawable that nobody knows. */
    PFNGLXSWAPINTERVALEXTPROC function =
        vendor ? (PFNGLXSWAPINTERVALEXTPROC)route(vendor, slot_SwapIntervalEXT) : glx_SwapIntervalEXT;
    if (function)
        function(dpy, drawable, interval);
}

/* clang-format off */
#define ROUTED(name) {"glX" #name, (DispatchFunction)stub_##name, &slot_##name}
/* clang-format on */

static const struct Stub {
    const char *name;
    DispatchFunction function;
    int *slot;
} stubs[] = {
    ROUTED(GetSwapIntervalMESA),
    ROUTED(QueryCurrentRendererIntegerMESA),
    ROUTED(QueryCurrentRendererStringMESA),
    ROUTED(QueryRendererIntegerMESA),
    ROUTED(QueryRendererStringMESA),
    ROUTED(SwapIntervalEXT),
    ROUTED(SwapIntervalMESA),
    ROUTED(SwapIntervalSGI),
};

/* An empty entry for an unknown name. */
static struct Stub find_stub(const GLubyte *name)
{
    for (size_t i = 0; i < COUNT(stubs); i++)
        if (strcmp(stubs[i].name, (const char *)name) == 0)
            return stubs[i];
    return (struct Stub){0};
}

static void *get_function(const GLubyte *name)
{
    return glx_find_function((const char *)name);
}

static void *get_stub(const GLubyte *name)
{
    return (void *)find_stub(name).function;
}

static void set_slot(const GLubyte *name, int index)
{
    int *slot = find_stub(name).slot;
    if (slot)
        *slot = index;
}

/* Even a screen without configs, which libglvnd would otherwise silently give to Mesa. */
static Bool supports_screen(Display *dpy, int screen)
{
    (void)dpy, (void)screen;
    return True;
}

Bool glx_vendor_main(uint32_t version, const __GLXapiExports *exports, __GLXvendorInfo *vendor,
                     __GLXapiImports *imports)
{
    (void)vendor;
    if (GLX_VENDOR_ABI_GET_MAJOR_VERSION(version) != GLX_VENDOR_ABI_MAJOR_VERSION)
        return False;
    glvnd = exports;
    imports->isScreenSupported = supports_screen;
    imports->getProcAddress = get_function;
    imports->getDispatchAddress = get_stub;
    imports->setDispatchIndex = set_slot;
    return True;
}
