#include "glx/resource.h"
#include "base/fork.h"

#include <pthread.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
/* A handle counts as a reference. One that was removed while current stays, without a handle, until
 * it is freed or its connection closes, as it must hear of that. */
static GlxResource *resources;

void glx_lock(void)
{
    pthread_mutex_lock(&mutex);
}

void glx_unlock(void)
{
    pthread_mutex_unlock(&mutex);
}

FORK_GUARD static void survive_fork(void)
{
    pthread_atfork(glx_lock, glx_unlock, glx_unlock);
}

static bool is_known_on(const GlxResource *resource, Display *dpy)
{
    return !dpy || resource->dpy == dpy ||
           (!resource->is_private && strcmp(DisplayString(resource->dpy), DisplayString(dpy)) == 0);
}

/* Needs the lock. */
static GlxResource *retain(GlxResource *resource)
{
    if (resource)
        resource->references++;
    return resource;
}

/* Needs the lock. */
static GlxResource *find(Display *dpy, const GlxKind *kind, uintptr_t handle)
{
    GlxResource *resource = handle ? resources : NULL;
    while (resource && !(resource->handle == handle && resource->kind == kind && is_known_on(resource, dpy)))
        resource = resource->next;
    return resource;
}

/* Needs the lock. */
static void unlist(const GlxResource *resource)
{
    for (GlxResource **link = &resources; *link; link = &(*link)->next) {
        if (*link == resource) {
            *link = resource->next;
            return;
        }
    }
}

void *glx_resource_add(GlxResource *resource)
{
    glx_lock();
    GlxResource *earlier = retain(find(resource->dpy, resource->kind, resource->handle));
    if (!earlier) {
        resource->references = 2;
        resource->next = resources;
        resources = resource;
    }
    glx_unlock();
    if (!earlier)
        return resource;
    resource->kind->free(resource);
    return earlier;
}

void *glx_resource_find(Display *dpy, const GlxKind *kind, uintptr_t handle)
{
    glx_lock();
    GlxResource *resource = retain(find(dpy, kind, handle));
    glx_unlock();
    return resource;
}

void *glx_resource_after(Display *dpy, const GlxKind *kind, uintptr_t handle)
{
    GlxResource *least = NULL;
    glx_lock();
    for (GlxResource *resource = resources; resource; resource = resource->next)
        if (resource->dpy == dpy && resource->kind == kind && resource->handle > handle &&
            (!least || resource->handle < least->handle))
            least = resource;
    retain(least);
    glx_unlock();
    return least;
}

void glx_resource_remove(GlxResource *resource)
{
    glx_lock();
    if (resource->handle)
        resource->references--;
    resource->handle = 0;
    glx_unlock();
}

/* A new reference to a resource of the connection, which is no longer listed, or NULL. */
static GlxResource *take_one(const Display *dpy)
{
    glx_lock();
    GlxResource *resource = resources;
    while (resource && resource->dpy != dpy)
        resource = resource->next;
    unlist(retain(resource));
    glx_unlock();
    return resource;
}

void glx_resources_close(Display *dpy)
{
    for (GlxResource *resource; (resource = take_one(dpy)); glx_resource_release(&resource)) {
        glx_resource_remove(resource);
        if (resource->kind->disconnect)
            resource->kind->disconnect(resource);
    }
}

void *glx_resource_retain(GlxResource *resource)
{
    glx_lock();
    retain(resource);
    glx_unlock();
    return resource;
}

void glx_resource_release(void *variable)
{
    GlxResource *resource;
    memcpy(&resource, variable, sizeof resource);
    if (!resource)
        return;
    glx_lock();
    bool is_last = --resource->references == 0;
    if (is_last)
        unlist(resource);
    glx_unlock();
    if (is_last)
        resource->kind->free(resource);
}
