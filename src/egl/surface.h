/* Surfaces: pbuffers, which own their images, and windows and pixmaps, which have a swap chain. */
#pragma once

#include "base/fork.h"
#include "egl/config.h"
#include "egl/window_system.h"
#include "present/swap_chain.h"

typedef struct SurfaceAttributes {
    EGLint colourspace, vg_colourspace, vg_alpha_format;
    EGLint width, height, largest, texture_format, texture_target, mipmap_texture; /* of a pbuffer */
    EGLint render_buffer, present_opaque;                                          /* of a window */
} SurfaceAttributes;

typedef struct EglSurface {
    Resource resource;
    EGLint type; /* a bit of EGL_SURFACE_TYPE */
    const Config *config;
    SurfaceAttributes attributes;
    _Atomic EGLint multisample_resolve, swap_behaviour, mipmap_level;
    Drawable *drawable;
    ThreadId owner; /* the thread where it is current; under the lock */

    Drawable pbuffer;
    atomic_bool bound_to_texture;

    WindowSystem *system;
    uintptr_t native;
    SwapChain *chain;
    /* Only the thread where the surface is current uses these. */
    unsigned swap_interval;
    bool has_told_age, has_damage_region; /* in this frame */
} EglSurface;

extern const ResourceKind egl_surface_kind;

/* EGL has lists of two widths. At most one is not NULL. */
typedef struct AttributeList {
    const EGLint *narrow;
    const EGLAttrib *wide;
} AttributeList;

/* A surface without images or a handle, or NULL and an error. The kind's `free` frees it. */
EglSurface *surface_begin(const EglDisplay *display, EGLint type, const Config *config, AttributeList list);
/* With a back buffer, and no front. */
DrawableFormats surface_formats(const EglSurface *surface);
/* Takes the size that a window has now, unless another thread may be drawing to it. */
void surface_follow_window(const EglSurface *surface);

/* The rest give zero and an error when they fail. */
/* The system may be NULL. */
Presenter *surface_open_x11(const WindowSystem *system, EGLint type, uintptr_t native);
bool surface_is_current(const EglSurface *surface);
bool surface_check_result(EGLint type, PresentResult result);
