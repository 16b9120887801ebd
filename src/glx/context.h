/* Contexts, and what a thread has current. */
#pragma once

#include "base/fork.h"
#include "glx/drawable.h"

typedef struct GlxBinding GlxBinding;

typedef struct __GLXcontextRec {
    GlxResource resource;
    Context *gl;
    const GlxConfig *config; /* may be NULL */
    int screen;
    ContextOptions options;
    _Atomic ThreadId owner; /* the thread that has it current */
} GlxContext;

/* References. */
struct GlxBinding {
    Display *dpy;
    GlxContext *context;
    GlxDrawable *draw, *read;
};

/* A new reference, or NULL and an error. */
GlxContext *glx_context_find(const GlxCall *call, GLXContext handle);
/* Keeps a context from other threads, until its owner is set to 0. False if another thread has it. */
bool glx_context_claim(GlxContext *context);

/* All NULL if the calling thread has no context of GLX. */
const GlxBinding *glx_current(void);
void glx_release_thread(void);
