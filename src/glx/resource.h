/* Contexts and drawables. Each is counted, because it outlives its handle while it is current. */
#pragma once

#include "glx/glx.h"

typedef struct GlxResource GlxResource;

typedef struct GlxKind {
    void (*free)(GlxResource *resource);
    /* Optional: the connection that made it is about to close. */
    void (*disconnect)(GlxResource *resource);
} GlxKind;

/* The first member of each. */
struct GlxResource {
    const GlxKind *kind;
    Display *dpy;        /* that made it; open while it is listed */
    uintptr_t handle;    /* a context's address, or a drawable's XID */
    bool is_private;     /* to its connection */
    unsigned references; /* under the lock */
    GlxResource *next;
};

/* Lists a new resource, and gives a reference to it. If its handle is taken, frees it, and gives a reference
 * to the one that has the handle. */
void *glx_resource_add(GlxResource *resource);
/* A new reference, or NULL. Like X's own, a resource is known on every connection to its server. Without
 * `dpy`, any server will do. */
void *glx_resource_find(Display *dpy, const GlxKind *kind, uintptr_t handle);
/* A new reference to the resource that a connection made with the least handle above `handle`, or NULL. */
void *glx_resource_after(Display *dpy, const GlxKind *kind, uintptr_t handle);
/* Takes its handle away, if it still has one. The caller holds a reference. */
void glx_resource_remove(GlxResource *resource);
/* Removes all that a connection made. */
void glx_resources_close(Display *dpy);

/* Another reference, for a caller that has one. */
void *glx_resource_retain(GlxResource *resource);
/* Releases the reference in a variable, which may be NULL. */
void glx_resource_release(void *variable);
/* For a variable whose reference ends with its scope. */
#define GLX_HELD __attribute__((cleanup(glx_resource_release)))
