#include <pthread.h>

#include "base/fork.h"
#include "base/map.h"
#include "egl/display.h"

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static Map resources; /* by handle */
/* Far from the small numbers that a confused client might pass. */
static uintptr_t last_handle = 0x5A170000;

void egl_lock(void)
{
    pthread_mutex_lock(&mutex);
}

void egl_unlock(void)
{
    pthread_mutex_unlock(&mutex);
}

FORK_GUARD static void survive_fork(void)
{
    pthread_atfork(egl_lock, egl_unlock, egl_unlock);
}

static void release(Resource *resource)
{
    if (resource && reference_drop(&resource->references))
        resource->kind->free(resource);
}

void resource_release_variable(void *variable)
{
    Resource *resource;
    memcpy(&resource, variable, sizeof(Resource *));
    release(resource);
}

void *resource_add(EglDisplay *display, const ResourceKind *kind, Resource *resource)
{
    egl_lock();
    void *handle = (void *)++last_handle;
    *resource = (Resource){.references = 1, .kind = kind, .display = display, .handle = handle};
    /* Another thread may have terminated the display since the call began. */
    bool initialised = display->initialised;
    bool added = initialised && map_put(NULL, &resources, &resource->handle, sizeof handle, resource);
    egl_unlock();

    if (!added)
        kind->free(resource);
    EGL_REQUIRE(initialised, EGL_NOT_INITIALIZED, "the display was terminated");
    EGL_REQUIRE_MEMORY(added);
    return handle;
}

void *resource_look_up(const ResourceKind *kind, void *handle)
{
    egl_lock();
    Resource *resource = map_get(&resources, &handle, sizeof handle);
    if (resource && resource->kind == kind)
        reference_add(&resource->references);
    else
        resource = NULL;
    egl_unlock();
    return resource;
}

void *resource_find(EGLDisplay dpy, const ResourceKind *kind, void *handle)
{
    const EglDisplay *display = display_find(dpy);
    if (!display)
        return NULL;
    Resource *resource = resource_look_up(kind, handle);
    if (resource && resource->display == display)
        return resource;
    release(resource);
    egl_error(kind->error, kind->error_name, kind->rule);
    return NULL;
}

bool resource_any(const EglDisplay *display, const ResourceKind *kind,
                  bool (*test)(const void *resource, const void *user), const void *user)
{
    bool found = false;
    egl_lock();
    for (uint32_t i = 0; i < resources.capacity && !found; i++) {
        const Resource *resource = resources.entries[i].value;
        found = resources.entries[i].key && resource->display == display && resource->kind == kind &&
                test(resource, user);
    }
    egl_unlock();
    return found;
}

static void withdraw(Resource *resource)
{
    if (resource->kind->withdraw)
        resource->kind->withdraw(resource);
}

bool resource_destroy(EGLDisplay dpy, const ResourceKind *kind, void *handle)
{
    HELD Resource *resource = resource_find(dpy, kind, handle);
    if (!resource)
        return false;
    egl_lock();
    if (map_get(&resources, &handle, sizeof handle)) {
        map_remove(&resources, &handle, sizeof handle);
        reference_drop(&resource->references); /* never the last, which this call holds */
    }
    egl_unlock();
    withdraw(resource);
    return true;
}

void resource_destroy_all(EglDisplay *display)
{
    Resource *doomed = NULL;
    egl_lock();
    for (uint32_t i = 0; i < resources.capacity; i++) {
        Resource *resource = resources.entries[i].value;
        if (resources.entries[i].key && resource->display == display) {
            resource->next_doomed = doomed;
            doomed = resource;
        }
    }
    for (const Resource *resource = doomed; resource; resource = resource->next_doomed)
        map_remove(&resources, &resource->handle, sizeof resource->handle);
    egl_unlock();

    while (doomed) {
        Resource *next = doomed->next_doomed;
        withdraw(doomed);
        release(doomed);
        doomed = next;
    }
}
