/* Binding contexts and surfaces to threads.
 *
 * A switch first claims the new objects, then lets OpenGL finish the old context's work, and only then gives
 * up the old objects, so no other thread can take one that is still being drawn to. */
#include <pthread.h>

#include "egl/context.h"

static _Thread_local Binding current;
static pthread_key_t thread_exit;

const Binding *egl_current(void)
{
    return &current;
}

static EGLint render_buffer_of(const EglSurface *surface)
{
    if (!surface)
        return EGL_NONE;
    return surface->drawable->back ? EGL_BACK_BUFFER : EGL_SINGLE_BUFFER;
}

static void set_owner(const Binding *binding, ThreadId owner)
{
    if (binding->context) {
        binding->context->owner = owner;
        binding->context->render_buffer = render_buffer_of(binding->draw);
    }
    if (binding->draw)
        binding->draw->owner = binding->read->owner = owner;
}

static bool claim(const Binding *next)
{
    egl_lock();
    bool available =
        !thread_is_rival(next->context->owner) &&
        !(next->draw && (thread_is_rival(next->draw->owner) || thread_is_rival(next->read->owner)));
    if (available)
        set_owner(next, thread_id());
    egl_unlock();
    return available;
}

/* Makes claimed objects current, and leaves the previous ones in their place. */
static void exchange(Binding *next)
{
    context_make_current(next->context ? next->context->gl : NULL, next->draw ? next->draw->drawable : NULL,
                         next->read ? next->read->drawable : NULL);
    Binding previous = current;
    current = *next;
    *next = previous;

    egl_lock();
    set_owner(&previous, 0);
    set_owner(&current, thread_id());
    egl_unlock();
}

static void release_binding(Binding *binding)
{
    resource_release_variable(&binding->context);
    resource_release_variable(&binding->draw);
    resource_release_variable(&binding->read);
}

EGLBoolean egl_ReleaseThread(void)
{
    egl_clear_error();
    if (current.context) {
        Binding binding = {0};
        exchange(&binding);
        release_binding(&binding);
    }
    return EGL_TRUE;
}

/* A thread that ends without releasing its context would otherwise keep it from every other for ever. */
static void release_at_exit(void *binding)
{
    (void)binding;
    egl_ReleaseThread();
}

__attribute__((constructor)) static void watch_threads(void)
{
    pthread_key_create(&thread_exit, release_at_exit);
}

static bool is_compatible(const EglContext *context, const EglSurface *surface)
{
    return !surface || !context->config || config_is_compatible(context->config, surface->config);
}

/* Fills an empty binding with new references, even when it fails. */
static bool find_binding(Binding *binding, EGLDisplay dpy, EGLSurface draw, EGLSurface read, EGLContext ctx)
{
    if (!display_find(dpy))
        return false;
    if (ctx && !(binding->context = resource_find(dpy, &egl_context_kind, ctx)))
        return false;
    if (draw && !(binding->draw = resource_find(dpy, &egl_surface_kind, draw)))
        return false;
    if (read && !(binding->read = resource_find(dpy, &egl_surface_kind, read)))
        return false;
    EGL_REQUIRE(binding->context, EGL_BAD_MATCH, "there is a surface but no context");
    EGL_REQUIRE(!draw == !read, EGL_BAD_MATCH, "only one of draw and read is a surface");
    EGL_REQUIRE(is_compatible(binding->context, binding->draw) &&
                    is_compatible(binding->context, binding->read),
                EGL_BAD_MATCH, "a surface's buffers are not those of the context's config");
    return true;
}

EGLBoolean egl_MakeCurrent(EGLDisplay dpy, EGLSurface draw, EGLSurface read, EGLContext ctx)
{
    if (!ctx && !draw && !read)
        return display_find_any(dpy) && egl_ReleaseThread();

    __attribute__((cleanup(release_binding))) Binding binding = {0};
    if (!find_binding(&binding, dpy, draw, read, ctx))
        return EGL_FALSE;
    EGL_REQUIRE_MEMORY(pthread_setspecific(thread_exit, &current) == 0);
    EGL_REQUIRE(claim(&binding), EGL_BAD_ACCESS, "the context or a surface is current on another thread");
    exchange(&binding);
    return EGL_TRUE;
}
