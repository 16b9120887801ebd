/* Contexts, and what is current. */
#pragma once

#include "base/fork.h"
#include "egl/surface.h"

/* What a thread has current. It owns a reference to each. */
typedef struct Binding {
    struct EglContext *context;
    struct EglSurface *draw, *read;
} Binding;

typedef struct EglContext {
    Resource resource;
    const Config *config; /* may be NULL */
    EGLenum api;
    EGLint reset_strategy;
    bool no_error;
    Context *gl;
    ThreadId owner; /* under the lock, like `render_buffer` */
    EGLint render_buffer;
} EglContext;

extern const ResourceKind egl_context_kind;

const Binding *egl_current(void);

FindSharedImage egl_find_shared_image;
