/* The framebuffer configurations, which are the same on every display. An EGLConfig points at one. */
#pragma once

#include "egl/egl.h"
#include "gl/door.h"

typedef struct Config {
    Format colour, depth_stencil;
    EGLint samples; /* 0 without multisampling */
} Config;

/* NULL and an error for a bad handle. */
const Config *config_find(EGLConfig handle);
/* The value of an attribute that eglGetConfigAttrib accepts. */
EGLint config_value(const Config *config, EGLint attribute);
