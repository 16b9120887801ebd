#include "egl/context.h"

#include <stdlib.h>

static _Thread_local EGLenum bound_api = EGL_OPENGL_ES_API;

EGLenum egl_current_api(void)
{
    return bound_api;
}

EGLBoolean egl_BindAPI(EGLenum api)
{
    egl_clear_error();
    EGL_REQUIRE(api == EGL_OPENGL_API || api == EGL_OPENGL_ES_API, EGL_BAD_PARAMETER,
                "api is neither OpenGL nor OpenGL ES");
    bound_api = api;
    return EGL_TRUE;
}

enum {
    ES_FLAGS = EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR,
    OPENGL_FLAGS =
        ES_FLAGS | EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR | EGL_CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR,
};

typedef struct ContextRequest {
    EGLint major, minor, profile, reset_strategy, release_behaviour;
    bool es, no_error;
    EGLint flags; /* as in EGL_KHR_create_context */
} ContextRequest;

static void free_context(void *resource)
{
    EglContext *context = resource;
    context_destroy(context->gl);
    free(context);
}

const ResourceKind egl_context_kind = RESOURCE_KIND(free_context, EGL_BAD_CONTEXT, "a context");

static bool set_flag(ContextRequest *request, EGLint flag, EGLint value)
{
    request->flags = value ? request->flags | flag : request->flags & ~flag;
    return egl_is_boolean(value);
}

/* False for an unknown attribute or value. */
static bool parse_attribute(ContextRequest *request, EGLint name, EGLint value)
{
    switch (name) {
    case EGL_CONTEXT_MAJOR_VERSION:
        request->major = value;
        return true;
    case EGL_CONTEXT_MINOR_VERSION:
        request->minor = value;
        return true;
    case EGL_CONTEXT_OPENGL_PROFILE_MASK:
        request->profile = value;
        return !request->es;
    case EGL_CONTEXT_OPENGL_DEBUG:
        return set_flag(request, EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR, value);
    case EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE:
        return set_flag(request, EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR, value);
    case EGL_CONTEXT_OPENGL_ROBUST_ACCESS:
    case EGL_CONTEXT_OPENGL_ROBUST_ACCESS_EXT:
        return set_flag(request, EGL_CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR, value);
    case EGL_CONTEXT_FLAGS_KHR:
        request->flags |= value;
        return !(value & ~(request->es ? ES_FLAGS : OPENGL_FLAGS));
    case EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY:
    case EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT:
        request->reset_strategy = value;
        return value == EGL_NO_RESET_NOTIFICATION || value == EGL_LOSE_CONTEXT_ON_RESET;
    case EGL_CONTEXT_OPENGL_NO_ERROR_KHR:
        request->no_error = value;
        return egl_is_boolean(value);
    case EGL_CONTEXT_RELEASE_BEHAVIOR_KHR:
        request->release_behaviour = value;
        return value == EGL_CONTEXT_RELEASE_BEHAVIOR_NONE_KHR ||
               value == EGL_CONTEXT_RELEASE_BEHAVIOR_FLUSH_KHR;
    default:
        return false;
    }
}

/* Leaves the profile that serves the request (section 3.7.1.1). */
static bool choose_profile(ContextRequest *request)
{
    EGL_REQUIRE(context_serves_version(request->major, request->minor), EGL_BAD_MATCH,
                "this version of OpenGL does not exist or is not supported");
    EGLint version = request->major * 10 + request->minor;
    bool forward_compatible = request->flags & EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR;
    EGL_REQUIRE(version >= 30 || !forward_compatible, EGL_BAD_MATCH,
                "forward compatibility begins with OpenGL 3.0");
    if (version < 32)
        request->profile = version == 31 || forward_compatible ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT
                                                               : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT;
    EGL_REQUIRE(request->profile == EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT ||
                    request->profile == EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
                EGL_BAD_MATCH, "the profile mask does not name one profile");
    return true;
}

static bool serves_es(const ContextRequest *request, EGLConfig config)
{
    EGL_REQUIRE(!(request->flags & EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR), EGL_BAD_ATTRIBUTE,
                "OpenGL ES has no forward-compatible contexts");
    EGL_REQUIRE(!config || request->major != 1 || (request->minor != 0 && request->minor != 1),
                EGL_BAD_CONFIG,
                "no config has OpenGL ES 1: ask for version 2, or call eglBindAPI(EGL_OPENGL_API) first");
    EGL_REQUIRE(context_serves_es_version(request->major, request->minor), EGL_BAD_MATCH,
                "this version of OpenGL ES does not exist or is not supported");
    return true;
}

static bool parse_request(ContextRequest *request, EGLConfig config, const EGLint *attrib_list)
{
    *request = (ContextRequest){
        .es = egl_current_api() == EGL_OPENGL_ES_API,
        .major = 1,
        .profile = EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        .reset_strategy = EGL_NO_RESET_NOTIFICATION,
        .release_behaviour = EGL_CONTEXT_RELEASE_BEHAVIOR_FLUSH_KHR,
    };
    FOR_EACH_ATTRIBUTE (pair, attrib_list)
        EGL_REQUIRE(parse_attribute(request, pair[0], pair[1]), EGL_BAD_ATTRIBUTE,
                    "a context attribute or its value is not recognised");
    EGL_REQUIRE(!request->no_error || !(request->flags & (EGL_CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR |
                                                          EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR)),
                EGL_BAD_MATCH, "a context without errors cannot be robust, or for debugging");
    return request->es ? serves_es(request, config) : choose_profile(request);
}

EGLContext egl_CreateContext(EGLDisplay dpy, EGLConfig config, EGLContext share_context,
                             const EGLint *attrib_list)
{
    EglDisplay *display = display_find(dpy);
    if (!display || (config != EGL_NO_CONFIG_KHR && !config_find(display, config)))
        return EGL_NO_CONTEXT;
    HELD EglContext *share = resource_look_up(&egl_context_kind, share_context);
    EGL_REQUIRE(share ? share->api == egl_current_api() : !share_context, EGL_BAD_CONTEXT,
                "share_context is not a context of the bound API");
    ContextRequest request;
    if (!parse_request(&request, config, attrib_list))
        return EGL_NO_CONTEXT;
    EGL_REQUIRE(!share ||
                    (share->resource.display == display && share->reset_strategy == request.reset_strategy &&
                     share->no_error == request.no_error),
                EGL_BAD_MATCH, "share_context has another display, reset strategy or way with errors");

    EglContext *context = malloc(sizeof *context);
    EGL_REQUIRE_MEMORY(context);
    *context = (EglContext){.config = config,
                            .api = egl_current_api(),
                            .reset_strategy = request.reset_strategy,
                            .no_error = request.no_error};
    context->gl = context_create(&(ContextOptions){
        .version = request.es ? CONTEXT_ES_VERSION : CONTEXT_MAX_VERSION,
        .es = request.es,
        .debug = request.flags & EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR,
        .forward_compatible = request.flags & EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR,
        .robust_access = request.flags & EGL_CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR,
        .no_error = request.no_error,
        .loses_on_reset = request.reset_strategy == EGL_LOSE_CONTEXT_ON_RESET,
        .skips_release_flush = request.release_behaviour == EGL_CONTEXT_RELEASE_BEHAVIOR_NONE_KHR,
        .compatibility = request.profile == EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
        .share = share ? share->gl : NULL,
    });
    if (!context->gl) {
        free(context);
        EGL_FAIL(EGL_BAD_ALLOC, "memory ran out");
    }
    context_set_image_finder(context->gl, egl_find_shared_image);
    return resource_add(display, &egl_context_kind, &context->resource);
}

EGLBoolean egl_DestroyContext(EGLDisplay dpy, EGLContext ctx)
{
    return resource_destroy(dpy, &egl_context_kind, ctx);
}

EGLBoolean egl_QueryContext(EGLDisplay dpy, EGLContext ctx, EGLint attribute, EGLint *value)
{
    HELD EglContext *context = resource_find(dpy, &egl_context_kind, ctx);
    if (!context)
        return EGL_FALSE;
    EGL_REQUIRE_OUTPUT(value);
    switch (attribute) {
    case EGL_CONFIG_ID:
        *value = context->config ? config_value(context->config, EGL_CONFIG_ID) : 0;
        return EGL_TRUE;
    case EGL_CONTEXT_CLIENT_TYPE:
        *value = (EGLint)context->api;
        return EGL_TRUE;
    case EGL_CONTEXT_CLIENT_VERSION:
        *value = (context->api == EGL_OPENGL_ES_API ? CONTEXT_ES_VERSION : CONTEXT_MAX_VERSION) / 10;
        return EGL_TRUE;
    case EGL_RENDER_BUFFER:
        egl_lock();
        *value = context->owner ? context->render_buffer : EGL_NONE;
        egl_unlock();
        return EGL_TRUE;
    default:
        EGL_FAIL(EGL_BAD_ATTRIBUTE, "attribute is not one of a context");
    }
}
