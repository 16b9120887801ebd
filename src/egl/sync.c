/* Fences. The calling thread is one of those that render, so a fence completes the work
 * before it as it is made, and no sync object is ever unsignaled. */
#include <stdlib.h>

#include "egl/context.h"

static const ResourceKind sync_kind = RESOURCE_KIND(free, EGL_BAD_PARAMETER, "a sync object");

static bool has_current_context(EGLDisplay dpy)
{
    const EglContext *context = egl_current()->context;
    EGL_REQUIRE(context && context->resource.display == dpy, EGL_BAD_MATCH,
                "no context of this display is current");
    return true;
}

static EGLSync create_fence(EglDisplay *display, bool has_attributes)
{
    EGL_REQUIRE(!has_attributes, EGL_BAD_ATTRIBUTE, "a fence takes no attributes");
    if (!has_current_context(display))
        return EGL_NO_SYNC;
    Resource *sync = malloc(sizeof *sync);
    EGL_REQUIRE_MEMORY(sync);
    context_finish(egl_current()->context->gl);
    return resource_add(display, &sync_kind, sync);
}

EGLSync egl_CreateSync(EGLDisplay dpy, EGLenum type, const EGLAttrib *attrib_list)
{
    if (!display_find(dpy))
        return EGL_NO_SYNC;
    EGL_REQUIRE(type == EGL_SYNC_FENCE, EGL_BAD_PARAMETER, "type is not EGL_SYNC_FENCE");
    return create_fence(dpy, attrib_list && attrib_list[0] != EGL_NONE);
}

EGLSync egl_CreateSyncKHR(EGLDisplay dpy, EGLenum type, const EGLint *attrib_list)
{
    if (!display_find(dpy))
        return EGL_NO_SYNC;
    /* The extension's error is not the one that EGL 1.5 chose. */
    EGL_REQUIRE(type == EGL_SYNC_FENCE, EGL_BAD_ATTRIBUTE, "type is not EGL_SYNC_FENCE_KHR");
    return create_fence(dpy, attrib_list && attrib_list[0] != EGL_NONE);
}

EGLBoolean egl_DestroySync(EGLDisplay dpy, EGLSync sync)
{
    return resource_destroy(dpy, &sync_kind, sync);
}

static bool sync_exists(EGLDisplay dpy, EGLSync sync)
{
    HELD Resource *resource = resource_find(dpy, &sync_kind, sync);
    return resource != NULL;
}

EGLint egl_ClientWaitSync(EGLDisplay dpy, EGLSync sync, EGLint flags, EGLTime timeout)
{
    (void)flags, (void)timeout;
    return sync_exists(dpy, sync) ? EGL_CONDITION_SATISFIED : EGL_FALSE;
}

EGLBoolean egl_WaitSync(EGLDisplay dpy, EGLSync sync, EGLint flags)
{
    if (!sync_exists(dpy, sync) || !has_current_context(dpy))
        return EGL_FALSE;
    EGL_REQUIRE(flags == 0, EGL_BAD_PARAMETER, "flags is not 0");
    return EGL_TRUE;
}

EGLBoolean egl_GetSyncAttribKHR(EGLDisplay dpy, EGLSync sync, EGLint attribute, EGLint *value)
{
    if (!sync_exists(dpy, sync))
        return EGL_FALSE;
    EGL_REQUIRE_OUTPUT(value);
    switch (attribute) {
    case EGL_SYNC_TYPE:
        *value = EGL_SYNC_FENCE;
        return EGL_TRUE;
    case EGL_SYNC_STATUS:
        *value = EGL_SIGNALED;
        return EGL_TRUE;
    case EGL_SYNC_CONDITION:
        *value = EGL_SYNC_PRIOR_COMMANDS_COMPLETE;
        return EGL_TRUE;
    default:
        EGL_FAIL(EGL_BAD_ATTRIBUTE, "attribute is not one of a sync object");
    }
}

EGLBoolean egl_GetSyncAttrib(EGLDisplay dpy, EGLSync sync, EGLint attribute, EGLAttrib *value)
{
    EGLint narrow = 0;
    if (!egl_GetSyncAttribKHR(dpy, sync, attribute, &narrow))
        return EGL_FALSE;
    EGL_REQUIRE_OUTPUT(value);
    *value = narrow;
    return EGL_TRUE;
}
