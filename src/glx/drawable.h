/* Windows, pixmaps and pbuffers. */
#pragma once

#include "glx/config.h"
#include "glx/resource.h"
#include "present/swap_chain.h"

typedef enum GlxDrawableType {
    GLX_TYPE_X_WINDOW, /* given to glXMakeCurrent without glXCreateWindow */
    GLX_TYPE_WINDOW,
    GLX_TYPE_PIXMAP,
    GLX_TYPE_PBUFFER,
} GlxDrawableType;

typedef struct GlxDrawable {
    GlxResource resource;
    GlxDrawableType type;
    const GlxConfig *config;
    atomic_bool has_been_current;
    SwapChain *chain; /* NULL in a pbuffer */
    Drawable pbuffer;
    bool preserved, largest; /* what a pbuffer was asked for with */
    atomic_uint swap_interval;
    atomic_ulong event_mask;
} GlxDrawable;

static inline bool glx_drawable_is_window(const GlxDrawable *drawable)
{
    return drawable->type <= GLX_TYPE_WINDOW;
}

static inline Drawable *glx_drawable_images(GlxDrawable *drawable)
{
    return !drawable ? NULL : drawable->chain ? swap_chain_drawable(drawable->chain) : &drawable->pbuffer;
}

/* A new reference, or NULL and an error. An X window that is new to GLX gets its visual's config. */
GlxDrawable *glx_drawable_find(const GlxCall *call, GLXDrawable id);
/* Likewise, and checks that a window is still there. An X window that no context has drawn to gets `config`,
 * unless that is NULL: programs count on this when they make their window with some other visual. */
GlxDrawable *glx_drawable_bind(const GlxCall *call, GLXDrawable id, const GlxConfig *config);
