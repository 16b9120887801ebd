/* Binding contexts and drawables to threads. A context belongs to one thread, and a drawable to any number.
 */
#include <pthread.h>

#include "gl/call.h"
#include "glx/context.h"

static _Thread_local GlxBinding current;
static pthread_key_t thread_exit;

const GlxBinding *glx_current(void)
{
    return &current;
}

bool glx_context_claim(GlxContext *context)
{
    ThreadId owner = context->owner;
    return !thread_is_rival(owner) && atomic_compare_exchange_strong(&context->owner, &owner, thread_id());
}

static void release_binding(GlxBinding *binding)
{
    glx_resource_release(&binding->context);
    glx_resource_release(&binding->draw);
    glx_resource_release(&binding->read);
}

/* Makes a claimed context current, and leaves the previous binding in its place. */
static void exchange(GlxBinding *next)
{
    GlxBinding previous = current;
    if (next->context)
        context_make_current(next->context->gl, glx_drawable_images(next->draw),
                             glx_drawable_images(next->read));
    /* Another door may have bound a context since. */
    else if (previous.context && call_context() == previous.context->gl)
        context_make_current(NULL, NULL, NULL);
    if (previous.context && previous.context != next->context)
        previous.context->owner = 0;
    current = *next;
    *next = previous;
}

void glx_release_thread(void)
{
    GlxBinding binding = {0};
    exchange(&binding);
    release_binding(&binding);
}

/* A thread that ends without releasing its context would otherwise keep it from every other for ever. */
static void release_at_exit(void *binding)
{
    (void)binding;
    glx_release_thread();
}

__attribute__((constructor)) static void watch_threads(void)
{
    pthread_key_create(&thread_exit, release_at_exit);
}

/* Leaves a new reference in `drawable`, even when it fails. */
static bool find_drawable(const GlxCall *call, const GlxContext *context, GLXDrawable id,
                          GlxDrawable **drawable)
{
    *drawable = glx_drawable_bind(call, id, context->config);
    if (!*drawable)
        return false;
    const GlxConfig *config = (*drawable)->config;
    GLX_REQUIRE(context->config ? glx_configs_are_compatible(context->config, config)
                                : context->screen == config->screen->number,
                BadMatch, id, "the drawable's config is not compatible with the context's");
    (*drawable)->has_been_current = true;
    return true;
}

static bool find_binding(const GlxCall *call, GlxBinding *binding, GLXDrawable draw, GLXDrawable read,
                         GLXContext ctx)
{
    binding->context = glx_context_find(call, ctx);
    if (!binding->context || !draw)
        return binding->context != NULL;
    if (!find_drawable(call, binding->context, draw, &binding->draw))
        return false;
    if (read != draw)
        return find_drawable(call, binding->context, read, &binding->read);
    binding->read = glx_resource_retain(&binding->draw->resource);
    return true;
}

static bool make_current(const GlxCall *call, GLXDrawable draw, GLXDrawable read, GLXContext ctx)
{
    GLX_REQUIRE(!draw == !read, BadMatch, 0, "only one of draw and read is a drawable");
    GLX_REQUIRE(ctx || !draw, BadMatch, draw, "there is a drawable but no context");
    __attribute__((cleanup(release_binding))) GlxBinding binding = {ctx ? call->dpy : NULL};
    if (ctx) {
        if (!find_binding(call, &binding, draw, read, ctx))
            return false;
        GLX_REQUIRE_MEMORY(pthread_setspecific(thread_exit, &current) == 0);
        GLX_REQUIRE(glx_context_claim(binding.context), BadAccess, 0,
                    "the context is current on another thread");
    }
    exchange(&binding);
    return true;
}

Bool glx_MakeContextCurrent(Display *dpy, GLXDrawable draw, GLXDrawable read, GLXContext ctx)
{
    return make_current(GLX_CALL(dpy, X_GLXMakeContextCurrent), draw, read, ctx);
}

Bool glx_MakeCurrent(Display *dpy, GLXDrawable drawable, GLXContext ctx)
{
    return make_current(GLX_CALL(dpy, X_GLXMakeCurrent), drawable, drawable, ctx);
}
