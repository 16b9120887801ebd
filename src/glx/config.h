/* The configs of a screen, and the visuals that stand for them. */
#pragma once

#include "glx/glx.h"
#include "present/x11.h"

typedef struct GlxScreen GlxScreen;
typedef struct GlxVisual GlxVisual;

typedef struct __GLXFBConfigRec {
    const GlxScreen *screen;
    GlxVisual *visual;
    Format depth_stencil;
    uint8_t samples; /* 0 without multisampling */
    bool double_buffered, alpha, accum, srgb;
} GlxConfig;

struct GlxVisual {
    VisualID id;
    uint8_t depth;
    GlxConfig *_Atomic config;
};

enum { GLX_MAX_CONFIGS = 240 };

/* Programs take a config from one connection to another, so equal screens share one of these, for ever. */
struct GlxScreen {
    GlxScreen *next;
    int number;
    unsigned config_count, visual_count;
    GlxConfig configs[GLX_MAX_CONFIGS];
    GlxVisual visuals[];
};

/* NULL when memory has run out. */
GlxScreen *glx_screen_describe(xcb_connection_t *connection, int number);

bool glx_config_exists(GLXFBConfig handle);
#define GLX_REQUIRE_CONFIG(config) \
    GLX_REQUIRE(glx_config_exists(config), GLX_OWN + GLXBadFBConfig, 0, "config is not a config")

/* False for an attribute that configs do not have. */
bool glx_config_value(const GlxConfig *config, int attribute, int *value);
DrawableFormats glx_config_formats(const GlxConfig *config);
/* Whether a context with one config can draw to a drawable with the other. */
bool glx_configs_are_compatible(const GlxConfig *a, const GlxConfig *b);
