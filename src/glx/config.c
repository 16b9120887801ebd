/* Calls of GLX 1.2 know a config only by its visual, and a client cannot add visuals to a server. So the
 * server's TrueColor visuals, which differ only in their IDs, are dealt out to the configs, the most wanted
 * first. When they run out, the other configs share the last, which stands for whichever of them it was
 * last returned for. */
#include "glx/config.h"

#include <stdlib.h>

#include "glx/display.h"
#include "glx/xlib.h"

enum { ARGB_DEPTH = 32, ACCUM_BITS = 16 };

static const Format depth_stencil_formats[] = {FORMAT_DEPTH24_STENCIL8, FORMAT_DEPTH24, FORMAT_NONE,
                                               FORMAT_DEPTH16, FORMAT_DEPTH32F_STENCIL8};

/* Each kind comes with every depth format, with and without alpha, and with one buffer or two. */
static const GlxConfig kinds[] = {
    {.samples = 0},
    {.samples = 4},
    {.srgb = true},
    {.accum = true},
    {.samples = 8},
    {.srgb = true, .samples = 4},
    {.srgb = true, .accum = true},
    {.srgb = true, .samples = 8},
};

/* Those of ARGB visuals all have alpha. */
_Static_assert(COUNT(kinds) * COUNT(depth_stencil_formats) * (4 + 2) == GLX_MAX_CONFIGS, "room for configs");

static GlxScreen *screens;

static GlxVisual *find_visual(GlxScreen *screen, GlxVisual *from, uint8_t depth)
{
    for (GlxVisual *visual = from; visual < screen->visuals + screen->visual_count; visual++)
        if (visual->depth == depth)
            return visual;
    return NULL;
}

static void add_config(GlxScreen *screen, GlxConfig wanted, GlxVisual **visual)
{
    GlxConfig *config = &screen->configs[screen->config_count++];
    *config = wanted;
    config->screen = screen;
    config->visual = *visual;
    if (!config->visual->config)
        config->visual->config = config;
    GlxVisual *next = find_visual(screen, *visual + 1, (*visual)->depth);
    if (next)
        *visual = next;
}

static void add_configs(GlxScreen *screen, uint8_t depth)
{
    GlxVisual *first = find_visual(screen, screen->visuals, depth), *visual = first;
    for (size_t i = 0; first && i < COUNT(kinds) * COUNT(depth_stencil_formats) * 4; i++) {
        GlxConfig config = kinds[i / 4 / COUNT(depth_stencil_formats)];
        config.depth_stencil = depth_stencil_formats[i / 4 % COUNT(depth_stencil_formats)];
        config.double_buffered = !(i & 2);
        config.alpha = !(i & 1);
        if (config.alpha || depth != ARGB_DEPTH)
            add_config(screen, config, &visual);
    }
    for (; visual; visual = find_visual(screen, visual + 1, depth))
        if (!visual->config)
            visual->config = first->config;
}

/* Without configs. NULL when memory has run out. */
static GlxScreen *read_screen(xcb_connection_t *connection, int number)
{
    unsigned count = x11_visuals(connection, number, NULL, 0);
    X11Visual *all = calloc(count + 1, sizeof *all);
    GlxScreen *screen = all ? calloc(1, sizeof *screen + count * sizeof *screen->visuals) : NULL;
    if (screen) {
        screen->number = number;
        x11_visuals(connection, number, all, count);
        for (unsigned i = 0; i < count; i++)
            if (all[i].class == TrueColor && (all[i].depth == all[0].depth || all[i].depth == ARGB_DEPTH))
                screen->visuals[screen->visual_count++] = (GlxVisual){all[i].id, all[i].depth};
    }
    free(all);
    return screen;
}

static bool screens_are_equal(const GlxScreen *a, const GlxScreen *b)
{
    bool equal = a->number == b->number && a->visual_count == b->visual_count;
    for (unsigned i = 0; equal && i < a->visual_count; i++)
        equal = a->visuals[i].id == b->visuals[i].id && a->visuals[i].depth == b->visuals[i].depth;
    return equal;
}

GlxScreen *glx_screen_describe(xcb_connection_t *connection, int number)
{
    GlxScreen *screen = read_screen(connection, number);
    if (!screen)
        return NULL;
    if (screen->visual_count && screen->visuals[0].depth != ARGB_DEPTH)
        add_configs(screen, screen->visuals[0].depth);
    add_configs(screen, ARGB_DEPTH);

    glx_lock();
    GlxScreen **link = &screens;
    while (*link && !screens_are_equal(*link, screen))
        link = &(*link)->next;
    if (*link)
        free(screen);
    else
        *link = screen;
    screen = *link;
    glx_unlock();
    return screen;
}

bool glx_config_exists(GLXFBConfig handle)
{
    bool exists = false;
    glx_lock();
    for (const GlxScreen *screen = screens; screen && !exists; screen = screen->next) {
        uintptr_t offset = (uintptr_t)handle - (uintptr_t)screen->configs;
        exists = offset < screen->config_count * sizeof *handle && offset % sizeof *handle == 0;
    }
    glx_unlock();
    return exists;
}

static int channel_bits(const GlxConfig *config, unsigned channel)
{
    Format format = config->depth_stencil;
    return format == FORMAT_NONE ? 0 : format_layout(format)->channels[channel].bits;
}

bool glx_config_value(const GlxConfig *config, int attribute, int *value)
{
    const GlxScreen *screen = config->screen;
    int depth = channel_bits(config, CHANNEL_DEPTH), accum = config->accum ? ACCUM_BITS : 0;
    const Property properties[] = {
        {GLX_ACCUM_ALPHA_SIZE, accum},
        {GLX_ACCUM_BLUE_SIZE, accum},
        {GLX_ACCUM_GREEN_SIZE, accum},
        {GLX_ACCUM_RED_SIZE, accum},
        {GLX_ALPHA_SIZE, config->alpha ? 8 : 0},
        {GLX_AUX_BUFFERS, 0},
        {GLX_BLUE_SIZE, 8},
        {GLX_BUFFER_SIZE, config->alpha ? 32 : 24},
        /* Otherwise sorting would give this format to every program that wants any depth buffer. */
        {GLX_CONFIG_CAVEAT, depth == 32 ? GLX_SLOW_CONFIG : GLX_NONE},
        {GLX_DEPTH_SIZE, depth},
        {GLX_DOUBLEBUFFER, config->double_buffered},
        {GLX_DRAWABLE_TYPE, GLX_WINDOW_BIT | GLX_PIXMAP_BIT | GLX_PBUFFER_BIT},
        {GLX_FBCONFIG_ID, screen->number * GLX_MAX_CONFIGS + (config - screen->configs) + 1},
        {GLX_FRAMEBUFFER_SRGB_CAPABLE_ARB, config->srgb},
        {GLX_GREEN_SIZE, 8},
        {GLX_LEVEL, 0},
        {GLX_MAX_PBUFFER_HEIGHT, DRAWABLE_MAX_SIZE},
        {GLX_MAX_PBUFFER_PIXELS, DRAWABLE_MAX_SIZE * DRAWABLE_MAX_SIZE},
        {GLX_MAX_PBUFFER_WIDTH, DRAWABLE_MAX_SIZE},
        {GLX_RED_SIZE, 8},
        {GLX_RENDER_TYPE, GLX_RGBA_BIT},
        {GLX_RGBA, True},
        {GLX_SAMPLES, config->samples},
        {GLX_SAMPLE_BUFFERS, config->samples > 0},
        {GLX_SCREEN, screen->number},
        {GLX_STENCIL_SIZE, channel_bits(config, CHANNEL_STENCIL)},
        {GLX_STEREO, False},
        {GLX_TRANSPARENT_ALPHA_VALUE, 0},
        {GLX_TRANSPARENT_BLUE_VALUE, 0},
        {GLX_TRANSPARENT_GREEN_VALUE, 0},
        {GLX_TRANSPARENT_INDEX_VALUE, 0},
        {GLX_TRANSPARENT_RED_VALUE, 0},
        {GLX_TRANSPARENT_TYPE, GLX_NONE},
        {GLX_USE_GL, True},
        {GLX_VISUAL_ID, (GLint64)config->visual->id},
        {GLX_X_RENDERABLE, True},
        {GLX_X_VISUAL_TYPE, GLX_TRUE_COLOR},
    };
    return glx_property(properties, COUNT(properties), attribute, value);
}

DrawableFormats glx_config_formats(const GlxConfig *config)
{
    static const Format colours[2][2] = {{FORMAT_RGB8, FORMAT_RGBA8}, {FORMAT_SRGB8, FORMAT_SRGB8_ALPHA8}};
    Format colour = colours[config->srgb][config->alpha];
    return (DrawableFormats){colour, config->double_buffered ? colour : FORMAT_NONE, config->depth_stencil,
                             config->accum ? FORMAT_RGBA16_SNORM : FORMAT_NONE};
}

/* Section 2.1, where only the buffers that both have are compared. */
bool glx_configs_are_compatible(const GlxConfig *a, const GlxConfig *b)
{
    int a_depth = channel_bits(a, CHANNEL_DEPTH), b_depth = channel_bits(b, CHANNEL_DEPTH);
    return a->screen->number == b->screen->number && (!a_depth || !b_depth || a_depth == b_depth);
}

int glx_GetFBConfigAttrib(Display *dpy, GLXFBConfig config, int attribute, int *value)
{
    const GlxCall *call = GLX_CALL(dpy, X_GLXGetFBConfigs);
    GLX_REQUIRE_OR(GLX_BAD_VISUAL, glx_config_exists(config), GLX_OWN + GLXBadFBConfig, 0,
                   "config is not a config");
    return glx_config_value(config, attribute, value) ? Success : GLX_BAD_ATTRIBUTE;
}

int glx_GetConfig(Display *dpy, XVisualInfo *visual, int attribute, int *value)
{
    if (!visual || !value)
        return GLX_BAD_VALUE;
    if (!glx_screen(dpy, visual->screen))
        return GLX_BAD_SCREEN;
    const GlxConfig *config = glx_config_of_visual(dpy, visual->visualid);
    if (config)
        return glx_config_value(config, attribute, value) ? Success : GLX_BAD_ATTRIBUTE;
    if (attribute != GLX_USE_GL)
        return GLX_BAD_VISUAL;
    *value = False;
    return Success;
}

XVisualInfo *glx_GetVisualFromFBConfig(Display *dpy, GLXFBConfig config)
{
    if (!glx_config_exists(config))
        return NULL;
    config->visual->config = config;
    XVisualInfo wanted = {.visualid = config->visual->id, .screen = config->screen->number};
    int count;
    return xlib.XGetVisualInfo(dpy, VisualIDMask | VisualScreenMask, &wanted, &count);
}
