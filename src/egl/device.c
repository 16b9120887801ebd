/* EGL_EXT_device_base, through which most headless clients find a driver. */
#include "egl/display.h"

const char egl_device[] = "Smalti";

static bool device_exists(EGLDeviceEXT device)
{
    egl_clear_error();
    EGL_REQUIRE(device == egl_device, EGL_BAD_DEVICE_EXT, "device is not a device");
    return true;
}

EGLBoolean egl_QueryDevicesEXT(EGLint max_devices, EGLDeviceEXT *devices, EGLint *num_devices)
{
    egl_clear_error();
    EGL_REQUIRE_OUTPUT(num_devices);
    EGL_REQUIRE(!devices || max_devices > 0, EGL_BAD_PARAMETER, "max_devices is not positive");
    if (devices)
        devices[0] = (EGLDeviceEXT)egl_device;
    *num_devices = 1;
    return EGL_TRUE;
}

EGLBoolean egl_QueryDeviceAttribEXT(EGLDeviceEXT device, EGLint attribute, EGLAttrib *value)
{
    (void)attribute, (void)value;
    if (!device_exists(device))
        return EGL_FALSE;
    EGL_FAIL(EGL_BAD_ATTRIBUTE, "the device has no attributes");
}

const char *egl_QueryDeviceStringEXT(EGLDeviceEXT device, EGLint name)
{
    if (!device_exists(device))
        return NULL;
    if (name == EGL_EXTENSIONS)
        return "EGL_EXT_device_query_name EGL_MESA_device_software";
    EGL_REQUIRE(name == EGL_VENDOR || name == EGL_RENDERER_EXT, EGL_BAD_PARAMETER,
                "name is not one of the device's strings");
    return egl_device;
}

EGLBoolean egl_QueryDisplayAttribEXT(EGLDisplay dpy, EGLint attribute, EGLAttrib *value)
{
    if (!display_find(dpy))
        return EGL_FALSE;
    EGL_REQUIRE(attribute == EGL_DEVICE_EXT, EGL_BAD_ATTRIBUTE, "attribute is not EGL_DEVICE_EXT");
    EGL_REQUIRE_OUTPUT(value);
    *value = (EGLAttrib)egl_device;
    return EGL_TRUE;
}
