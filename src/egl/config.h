/* The framebuffer configurations. An EGLConfig points at one. Displays differ only in what they say of
 * windows and pixmaps, and in whether they have the translucent configs. */
#pragma once

#include "egl/display.h"
#include "gl/door.h"

typedef struct Config {
    Format colour, depth_stencil;
    EGLint samples;      /* 0 without multisampling */
    bool is_translucent; /* its X visual has alpha, which a compositor blends with */
} Config;

/* NULL and an error for a bad handle. */
const Config *config_find(EglDisplay *display, EGLConfig handle);
/* The value of an attribute that eglGetConfigAttrib accepts, on a display without windows. */
EGLint config_value(const Config *config, EGLint attribute);

/* Section 2.2. */
static inline bool config_is_compatible(const Config *one, const Config *other)
{
    return one->colour == other->colour && one->depth_stencil == other->depth_stencil &&
           one->samples == other->samples;
}
