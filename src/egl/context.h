/* Contexts, surfaces, and which of them are current. */
#pragma once

#include "egl/config.h"
#include "egl/display.h"
#include "gl/door.h"

/* What a thread has current. It owns a reference to each. */
typedef struct Binding {
    struct EglContext *context;
    struct EglSurface *draw, *read;
} Binding;

typedef struct SurfaceAttributes {
    EGLint width, height, largest;
    EGLint colourspace, vg_colourspace, vg_alpha_format;
    EGLint texture_format, texture_target;
} SurfaceAttributes;

typedef struct EglSurface {
    Resource resource;
    const Config *config;
    SurfaceAttributes attributes;
    _Atomic EGLint multisample_resolve, swap_behaviour;
    atomic_bool bound_to_texture;
    Drawable drawable;
    const Binding *owner; /* of the thread where it is current; under the lock */
} EglSurface;

typedef struct EglContext {
    Resource resource;
    const Config *config; /* may be NULL */
    EGLenum api;
    EGLint reset_strategy;
    bool no_error;
    Context *gl;
    const Binding *owner; /* under the lock, like `has_surface` */
    bool has_surface;
} EglContext;

extern const ResourceKind egl_context_kind, egl_surface_kind;

const Binding *egl_current(void);

FindSharedImage egl_find_shared_image;
