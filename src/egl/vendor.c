/* The handshake with libglvnd.
 *
 * libEGL routes core calls to the vendor of their display. It knows nothing of most extensions, and hands
 * clients the routing stub of the first vendor that has one, so our stubs must serve other vendors too. */
#include "egl/vendor.h"

#include "dispatch/dispatch.h"
#include "egl/display.h"

static const __EGLapiExports *glvnd;

/* libglvnd answers eglBindAPI itself. */
static EGLContext create_context(EGLDisplay dpy, EGLConfig config, EGLContext share_context,
                                 const EGLint *attrib_list)
{
    egl_BindAPI(glvnd->getCurrentApi());
    return egl_CreateContext(dpy, config, share_context, attrib_list);
}

/* The function in a slot of the vendor that owns a handle, or NULL and an error. */
static DispatchFunction route(__EGLvendorInfo *(*find_vendor)(void *), void *handle, EGLint error, int slot)
{
    glvnd->threadInit();
    __EGLvendorInfo *vendor = find_vendor(handle);
    DispatchFunction function = vendor ? glvnd->fetchDispatchEntry(vendor, slot) : NULL;
    if (function)
        glvnd->setLastVendor(vendor);
    else
        glvnd->setEGLError(error);
    return function;
}

#define BY_DISPLAY glvnd->getVendorFromDisplay, dpy, EGL_BAD_DISPLAY
#define BY_DEVICE glvnd->getVendorFromDevice, device, EGL_BAD_DEVICE_EXT

#define STUB(Result, name, owner, parameters, arguments) \
    static int slot_##name; \
    static Result stub_##name parameters \
    { \
        __typeof__(&stub_##name) function = (__typeof__(&stub_##name))route(owner, slot_##name); \
        return function ? function arguments : 0; \
    }

/* clang-format off */
STUB(EGLint, ClientWaitSyncKHR, BY_DISPLAY, (EGLDisplay dpy, EGLSync sync, EGLint flags, EGLTime timeout),
     (dpy, sync, flags, timeout))
STUB(EGLImage, CreateImageKHR, BY_DISPLAY,
     (EGLDisplay dpy, EGLContext ctx, EGLenum target, EGLClientBuffer buffer, const EGLint *attrib_list),
     (dpy, ctx, target, buffer, attrib_list))
STUB(EGLSync, CreateSyncKHR, BY_DISPLAY, (EGLDisplay dpy, EGLenum type, const EGLint *attrib_list),
     (dpy, type, attrib_list))
STUB(EGLBoolean, DestroyImageKHR, BY_DISPLAY, (EGLDisplay dpy, EGLImage image), (dpy, image))
STUB(EGLBoolean, DestroySyncKHR, BY_DISPLAY, (EGLDisplay dpy, EGLSync sync), (dpy, sync))
STUB(EGLBoolean, GetSyncAttribKHR, BY_DISPLAY,
     (EGLDisplay dpy, EGLSync sync, EGLint attribute, EGLint *value), (dpy, sync, attribute, value))
STUB(EGLBoolean, QueryDeviceAttribEXT, BY_DEVICE, (EGLDeviceEXT device, EGLint attribute, EGLAttrib *value),
     (device, attribute, value))
STUB(const char *, QueryDeviceStringEXT, BY_DEVICE, (EGLDeviceEXT device, EGLint name), (device, name))
STUB(EGLBoolean, SetDamageRegionKHR, BY_DISPLAY,
     (EGLDisplay dpy, EGLSurface surface, const EGLint *rects, EGLint n_rects), (dpy, surface, rects, n_rects))
STUB(EGLBoolean, SwapBuffersWithDamageEXT, BY_DISPLAY,
     (EGLDisplay dpy, EGLSurface surface, const EGLint *rects, EGLint n_rects), (dpy, surface, rects, n_rects))
STUB(EGLBoolean, SwapBuffersWithDamageKHR, BY_DISPLAY,
     (EGLDisplay dpy, EGLSurface surface, const EGLint *rects, EGLint n_rects), (dpy, surface, rects, n_rects))
STUB(EGLint, WaitSyncKHR, BY_DISPLAY, (EGLDisplay dpy, EGLSync sync, EGLint flags), (dpy, sync, flags))

#define CALL(name) {"egl" #name, (DispatchFunction)egl_##name}
#define ALIAS(name, same) {"egl" #name, (DispatchFunction)egl_##same}
#define ROUTED(name, same) \
    {"egl" #name, (DispatchFunction)egl_##same, (DispatchFunction)stub_##name, &slot_##name}
/* clang-format on */

static const struct Call {
    const char *name;
    DispatchFunction function, stub;
    int *slot;
} calls[] = {
    CALL(BindTexImage),
    CALL(ChooseConfig),
    CALL(ClientWaitSync),
    CALL(CopyBuffers),
    {"eglCreateContext", (DispatchFunction)create_context},
    CALL(CreateImage),
    CALL(CreatePbufferFromClientBuffer),
    CALL(CreatePbufferSurface),
    CALL(CreatePixmapSurface),
    CALL(CreatePlatformPixmapSurface),
    CALL(CreatePlatformPixmapSurfaceEXT),
    CALL(CreatePlatformWindowSurface),
    CALL(CreatePlatformWindowSurfaceEXT),
    CALL(CreateSync),
    CALL(CreateWindowSurface),
    CALL(DestroyContext),
    CALL(DestroyImage),
    CALL(DestroySurface),
    CALL(DestroySync),
    CALL(GetConfigAttrib),
    CALL(GetConfigs),
    CALL(GetError),
    CALL(GetSyncAttrib),
    CALL(Initialize),
    CALL(MakeCurrent),
    CALL(QueryContext),
    CALL(QueryDevicesEXT),
    CALL(QueryDisplayAttribEXT),
    CALL(QueryString),
    CALL(QuerySurface),
    CALL(ReleaseTexImage),
    CALL(ReleaseThread),
    CALL(SurfaceAttrib),
    CALL(SwapBuffers),
    CALL(SwapInterval),
    CALL(Terminate),
    CALL(WaitClient),
    CALL(WaitNative),
    CALL(WaitSync),
    ALIAS(WaitGL, WaitClient),
    ROUTED(ClientWaitSyncKHR, ClientWaitSync),
    ROUTED(CreateImageKHR, CreateImageKHR),
    ROUTED(CreateSyncKHR, CreateSyncKHR),
    ROUTED(DestroyImageKHR, DestroyImage),
    ROUTED(DestroySyncKHR, DestroySync),
    ROUTED(GetSyncAttribKHR, GetSyncAttribKHR),
    ROUTED(QueryDeviceAttribEXT, QueryDeviceAttribEXT),
    ROUTED(QueryDeviceStringEXT, QueryDeviceStringEXT),
    ROUTED(SetDamageRegionKHR, SetDamageRegionKHR),
    ROUTED(SwapBuffersWithDamageEXT, SwapBuffersWithDamageKHR),
    ROUTED(SwapBuffersWithDamageKHR, SwapBuffersWithDamageKHR),
    ROUTED(WaitSyncKHR, WaitSync),
};

/* An empty entry for an unknown name. */
static struct Call find_call(const char *name)
{
    for (size_t i = 0; i < COUNT(calls); i++)
        if (strcmp(calls[i].name, name) == 0)
            return calls[i];
    return (struct Call){0};
}

DispatchFunction egl_vendor_function(const char *name)
{
    return find_call(name).function;
}

static void *get_function(const char *name)
{
    return (void *)(name[0] == 'g' ? dispatch_find(name) : egl_vendor_function(name));
}

static void *get_stub(const char *name)
{
    return (void *)find_call(name).stub;
}

static void set_slot(const char *name, int index)
{
    int *slot = find_call(name).slot;
    if (slot)
        *slot = index;
}

static EGLBoolean supports_api(EGLenum api)
{
    return api == EGL_OPENGL_API || api == EGL_OPENGL_ES_API;
}

static const char *get_vendor_string(int name)
{
    return name == __EGL_VENDOR_STRING_PLATFORM_EXTENSIONS ? EGL_PLATFORM_EXTENSIONS : NULL;
}

EGLBoolean egl_vendor_main(uint32_t version, const __EGLapiExports *exports, __EGLvendorInfo *vendor,
                           __EGLapiImports *imports)
{
    (void)vendor;
    if (EGL_VENDOR_ABI_GET_MAJOR_VERSION(version) != EGL_VENDOR_ABI_MAJOR_VERSION)
        return EGL_FALSE;
    glvnd = exports;
    imports->getPlatformDisplay = egl_GetPlatformDisplay;
    imports->getSupportsAPI = supports_api;
    imports->getVendorString = get_vendor_string;
    imports->getProcAddress = get_function;
    imports->getDispatchAddress = get_stub;
    imports->setDispatchIndex = set_slot;
    return EGL_TRUE;
}
