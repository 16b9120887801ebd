/* Making and destroying contexts. Every context is direct, whatever was asked for. */
#include "glx/context.h"

#include <stdlib.h>

#include "glx/display.h"

typedef struct Request {
    int major, minor, profile, flags, render_type, reset_strategy, release_behaviour, no_error, screen;
} Request;

static const Request default_request = {
    .major = 1,
    .profile = GLX_CONTEXT_CORE_PROFILE_BIT_ARB,
    .render_type = GLX_RGBA_TYPE,
    .reset_strategy = GLX_NO_RESET_NOTIFICATION_ARB,
    .release_behaviour = GLX_CONTEXT_RELEASE_BEHAVIOR_FLUSH_ARB,
    .screen = -1,
};

static void free_context(GlxResource *resource)
{
    context_destroy(((GlxContext *)resource)->gl);
    free(resource);
}

static const GlxKind context_kind = {free_context};

GlxContext *glx_context_find(const GlxCall *call, GLXContext handle)
{
    /* Programs go on using a context that they destroyed while it is current. */
    GlxContext *context = handle && handle == glx_current()->context
                              ? glx_resource_retain(&handle->resource)
                              : glx_resource_find(NULL, &context_kind, (uintptr_t)handle);
    GLX_REQUIRE(context, GLX_OWN + GLXBadContext, 0, "the handle is not a context");
    return context;
}

/* False for an unknown attribute or value. */
static bool parse_attribute(Request *request, int name, int value)
{
    switch (name) {
    case GLX_CONTEXT_MAJOR_VERSION_ARB:
        request->major = value;
        return true;
    case GLX_CONTEXT_MINOR_VERSION_ARB:
        request->minor = value;
        return true;
    case GLX_CONTEXT_PROFILE_MASK_ARB:
        request->profile = value;
        return true;
    case GLX_CONTEXT_FLAGS_ARB:
        request->flags = value;
        return !(value & ~(GLX_CONTEXT_DEBUG_BIT_ARB | GLX_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB |
                           GLX_CONTEXT_ROBUST_ACCESS_BIT_ARB));
    case GLX_RENDER_TYPE:
        request->render_type = value;
        return value == GLX_RGBA_TYPE || value == GLX_COLOR_INDEX_TYPE;
    case GLX_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB:
        request->reset_strategy = value;
        return value == GLX_NO_RESET_NOTIFICATION_ARB || value == GLX_LOSE_CONTEXT_ON_RESET_ARB;
    case GLX_CONTEXT_RELEASE_BEHAVIOR_ARB:
        request->release_behaviour = value;
        return value == GLX_CONTEXT_RELEASE_BEHAVIOR_NONE_ARB ||
               value == GLX_CONTEXT_RELEASE_BEHAVIOR_FLUSH_ARB;
    case GLX_CONTEXT_OPENGL_NO_ERROR_ARB:
        request->no_error = value;
        return true;
    case GLX_SCREEN:
        request->screen = value;
        return true;
    default:
        return false;
    }
}

static bool choose_version(const GlxCall *call, const Request *request, ContextOptions *options)
{
    int profile = request->profile;
    options->es = profile == GLX_CONTEXT_ES_PROFILE_BIT_EXT;
    options->version = options->es ? CONTEXT_ES_VERSION : CONTEXT_MAX_VERSION;
    if (options->es) {
        GLX_REQUIRE(context_serves_es_version(request->major, request->minor), GLX_OWN + GLXBadProfileARB,
                    profile, "this version of OpenGL ES does not exist or is not supported");
        return true;
    }
    GLX_REQUIRE(profile == GLX_CONTEXT_CORE_PROFILE_BIT_ARB ||
                    profile == GLX_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB,
                GLX_OWN + GLXBadProfileARB, profile, "the profile mask does not name one profile");
    GLX_REQUIRE(context_serves_version(request->major, request->minor), BadMatch, 0,
                "this version of OpenGL does not exist");
    int version = request->major * 10 + request->minor;
    options->forward_compatible = request->flags & GLX_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB;
    GLX_REQUIRE(version >= 30 || !options->forward_compatible, BadMatch, 0,
                "forward compatibility begins with OpenGL 3.0");
    options->compatibility = version < 32 ? version < 31 && !options->forward_compatible
                                          : profile == GLX_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB;
    return true;
}

static bool choose_options(const GlxCall *call, const Request *request, ContextOptions *options)
{
    *options = (ContextOptions){
        .debug = request->flags & GLX_CONTEXT_DEBUG_BIT_ARB,
        .robust_access = request->flags & GLX_CONTEXT_ROBUST_ACCESS_BIT_ARB,
        .no_error = request->no_error,
        .loses_on_reset = request->reset_strategy == GLX_LOSE_CONTEXT_ON_RESET_ARB,
        .skips_release_flush = request->release_behaviour == GLX_CONTEXT_RELEASE_BEHAVIOR_NONE_ARB,
    };
    GLX_REQUIRE(request->render_type == GLX_RGBA_TYPE, BadMatch, 0, "no config has colour-index rendering");
    GLX_REQUIRE(!options->no_error || !(options->debug || options->robust_access), BadMatch, 0,
                "a context without errors cannot be robust, or for debugging");
    return choose_version(call, request, options);
}

static bool can_share(const GlxCall *call, const GlxContext *share, int screen, const ContextOptions *options)
{
    GLX_REQUIRE(share->screen == screen, BadMatch, 0, "the context to share with is of another screen");
    GLX_REQUIRE(share->options.es == options->es, BadMatch, 0, "OpenGL and OpenGL ES contexts cannot share");
    GLX_REQUIRE(share->options.loses_on_reset == options->loses_on_reset &&
                    share->options.no_error == options->no_error,
                BadMatch, 0, "contexts that share must agree on resets and on having errors");
    return true;
}

static GLXContext create(const GlxCall *call, const GlxConfig *config, GLXContext share_list,
                         const Request *request)
{
    GLX_HELD GlxContext *share = share_list ? glx_context_find(call, share_list) : NULL;
    int screen = config ? config->screen->number : request->screen;
    ContextOptions options;
    if ((share_list && !share) || !choose_options(call, request, &options) ||
        (share && !can_share(call, share, screen, &options)))
        return NULL;
    options.share = share ? share->gl : NULL;

    GlxContext *context = glx_display(call->dpy) ? malloc(sizeof *context) : NULL;
    Context *gl = context ? context_create(&options) : NULL;
    if (!gl)
        free(context);
    GLX_REQUIRE_MEMORY(gl);
    *context = (GlxContext){{&context_kind, call->dpy, (uintptr_t)context}, gl, config, screen, options};
    GLX_HELD GlxContext *listed = glx_resource_add(&context->resource);
    return listed;
}

GLXContext glx_CreateContextAttribsARB(Display *dpy, GLXFBConfig config, GLXContext share_context,
                                       Bool direct, const int *attrib_list)
{
    (void)direct;
    const GlxCall *call = GLX_CALL(dpy, X_GLXCreateContextAttribsARB);
    Request request = default_request;
    FOR_EACH_PAIR (pair, attrib_list) {
        GLX_REQUIRE(parse_attribute(&request, pair[0], pair[1]), BadValue, pair[0],
                    "a context attribute or its value is not recognised");
        GLX_REQUIRE(config || pair[0] != GLX_RENDER_TYPE, BadValue, pair[0],
                    "a context without a config has no render type");
    }
    if (config)
        GLX_REQUIRE_CONFIG(config);
    else
        GLX_REQUIRE(glx_screen(dpy, request.screen), BadValue, request.screen,
                    "a context without a config needs a GLX_SCREEN");
    return create(call, config, share_context, &request);
}

GLXContext glx_CreateNewContext(Display *dpy, GLXFBConfig config, int render_type, GLXContext share_list,
                                Bool direct)
{
    (void)direct;
    const GlxCall *call = GLX_CALL(dpy, X_GLXCreateNewContext);
    GLX_REQUIRE_CONFIG(config);
    Request request = default_request;
    GLX_REQUIRE(parse_attribute(&request, GLX_RENDER_TYPE, render_type), BadValue, render_type,
                "render_type is not a type of rendering");
    return create(call, config, share_list, &request);
}

GLXContext glx_CreateContext(Display *dpy, XVisualInfo *visual, GLXContext share_list, Bool direct)
{
    (void)direct;
    const GlxCall *call = GLX_CALL(dpy, X_GLXCreateContext);
    const GlxConfig *config = visual ? glx_config_of_visual(dpy, visual->visualid) : NULL;
    GLX_REQUIRE(config, BadValue, 0, "the visual has no config");
    return create(call, config, share_list, &default_request);
}

void glx_DestroyContext(Display *dpy, GLXContext ctx)
{
    GLX_HELD GlxContext *context = glx_context_find(GLX_CALL(dpy, X_GLXDestroyContext), ctx);
    if (context)
        glx_resource_remove(&context->resource);
}

Bool glx_IsDirect(Display *dpy, GLXContext ctx)
{
    GLX_HELD GlxContext *context = glx_context_find(GLX_CALL(dpy, X_GLXIsDirect), ctx);
    return context != NULL;
}

int glx_QueryContext(Display *dpy, GLXContext ctx, int attribute, int *value)
{
    GLX_HELD GlxContext *context = glx_context_find(GLX_CALL(dpy, X_GLXQueryContext), ctx);
    if (!context)
        return GLX_BAD_CONTEXT;
    const Property properties[] = {
        {GLX_FBCONFIG_ID, None},
        {GLX_RENDER_TYPE, context->config ? GLX_RGBA_TYPE : (int)GLX_DONT_CARE},
        {GLX_SCREEN, context->screen},
        {GLX_VISUAL_ID, None},
    };
    if (context->config && (attribute == GLX_FBCONFIG_ID || attribute == GLX_VISUAL_ID))
        glx_config_value(context->config, attribute, value);
    else if (!glx_property(properties, COUNT(properties), attribute, value))
        return GLX_BAD_ATTRIBUTE;
    return Success;
}

static bool copy_context(const GlxCall *call, GlxContext *source, GlxContext *dest, GLbitfield mask)
{
    GLX_REQUIRE(source->screen == dest->screen, BadMatch, 0, "the contexts are of different screens");
    GLX_REQUIRE(source->options.compatibility && dest->options.compatibility, BadMatch, 0,
                "only the compatibility profile has attribute groups");
    GLX_REQUIRE(dest != glx_current()->context && glx_context_claim(dest), BadAccess, 0, "dest is current");
    bool copied = context_copy_attributes(source->gl, dest->gl, mask);
    dest->owner = 0;
    GLX_REQUIRE_MEMORY(copied);
    return true;
}

void glx_CopyContext(Display *dpy, GLXContext src, GLXContext dst, unsigned long mask)
{
    const GlxCall *call = GLX_CALL(dpy, X_GLXCopyContext);
    GLX_HELD GlxContext *source = glx_context_find(call, src);
    GLX_HELD GlxContext *dest = source ? glx_context_find(call, dst) : NULL;
    if (dest && copy_context(call, source, dest, (GLbitfield)mask) && source == glx_current()->context)
        glx_WaitGL();
}
