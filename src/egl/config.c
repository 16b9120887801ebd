#include "egl/config.h"

#include <stdlib.h>

#include "egl/window_system.h"

/* Colour always has 8 bits a channel. The sorting rules would put a deeper format first for most clients,
 * and a shallower one first for the rest, and neither kind expects it. */
/* clang-format off */
#define WITH_DEPTHS(colour, ...) \
    {colour, FORMAT_NONE, __VA_ARGS__}, {colour, FORMAT_DEPTH16, __VA_ARGS__}, \
    {colour, FORMAT_DEPTH24, __VA_ARGS__}, {colour, FORMAT_DEPTH24_STENCIL8, __VA_ARGS__}, \
    {colour, FORMAT_DEPTH32F, __VA_ARGS__}, {colour, FORMAT_DEPTH32F_STENCIL8, __VA_ARGS__}
#define WITH_SAMPLES(colour, is_translucent) \
    WITH_DEPTHS(colour, 0, is_translucent), WITH_DEPTHS(colour, 4, is_translucent), \
    WITH_DEPTHS(colour, 8, is_translucent)

/* The translucent ones lose every tie, as a client that asks for alpha seldom wants to be seen through. */
static const Config all_configs[] = {
    WITH_SAMPLES(FORMAT_RGBA8, false), WITH_SAMPLES(FORMAT_RGB8, false), WITH_SAMPLES(FORMAT_RGBA8, true),
};
/* clang-format on */

enum { CLIENT_APIS = EGL_OPENGL_BIT | EGL_OPENGL_ES2_BIT | EGL_OPENGL_ES3_BIT };

typedef enum Criterion { AT_LEAST, EXACT, MASK, IGNORED } Criterion;

/* Table 3.4 of the specification. */
static const struct Rule {
    EGLint attribute;
    Criterion criterion;
    EGLint wanted; /* by default */
    EGLint value;  /* of every config, unless config_value knows better */
} rules[] = {
    {EGL_ALPHA_MASK_SIZE, AT_LEAST, 0},
    {EGL_ALPHA_SIZE, AT_LEAST, 0},
    {EGL_BIND_TO_TEXTURE_RGB, EXACT, EGL_DONT_CARE},
    {EGL_BIND_TO_TEXTURE_RGBA, EXACT, EGL_DONT_CARE},
    {EGL_BLUE_SIZE, AT_LEAST, 0, 8},
    {EGL_BUFFER_SIZE, AT_LEAST, 0},
    {EGL_COLOR_BUFFER_TYPE, EXACT, EGL_RGB_BUFFER, EGL_RGB_BUFFER},
    {EGL_CONFIG_CAVEAT, EXACT, EGL_DONT_CARE, EGL_NONE},
    {EGL_CONFIG_ID, EXACT, EGL_DONT_CARE},
    {EGL_CONFORMANT, MASK, 0, CLIENT_APIS},
    {EGL_DEPTH_SIZE, AT_LEAST, 0},
    {EGL_GREEN_SIZE, AT_LEAST, 0, 8},
    {EGL_LEVEL, EXACT, 0},
    {EGL_LUMINANCE_SIZE, AT_LEAST, 0},
    {EGL_MATCH_NATIVE_PIXMAP, IGNORED, EGL_NONE},
    {EGL_MAX_PBUFFER_HEIGHT, IGNORED, 0, DRAWABLE_MAX_SIZE},
    {EGL_MAX_PBUFFER_PIXELS, IGNORED, 0, (DRAWABLE_MAX_SIZE * DRAWABLE_MAX_SIZE)},
    {EGL_MAX_PBUFFER_WIDTH, IGNORED, 0, DRAWABLE_MAX_SIZE},
    {EGL_MAX_SWAP_INTERVAL, EXACT, EGL_DONT_CARE, 1},
    {EGL_MIN_SWAP_INTERVAL, EXACT, EGL_DONT_CARE, 0},
    {EGL_NATIVE_RENDERABLE, EXACT, EGL_DONT_CARE, EGL_FALSE},
    {EGL_NATIVE_VISUAL_ID, IGNORED, 0},
    {EGL_NATIVE_VISUAL_TYPE, EXACT, EGL_DONT_CARE, EGL_NONE},
    {EGL_RED_SIZE, AT_LEAST, 0, 8},
    /* The default is OpenGL ES 1, which other drivers' configs all have, so clients leave it for any API. */
    {EGL_RENDERABLE_TYPE, MASK, 0, CLIENT_APIS},
    {EGL_SAMPLES, AT_LEAST, 0},
    {EGL_SAMPLE_BUFFERS, AT_LEAST, 0},
    {EGL_STENCIL_SIZE, AT_LEAST, 0},
    {EGL_SURFACE_TYPE, MASK, EGL_WINDOW_BIT,
     EGL_PBUFFER_BIT | EGL_MULTISAMPLE_RESOLVE_BOX_BIT | EGL_SWAP_BEHAVIOR_PRESERVED_BIT},
    {EGL_TRANSPARENT_BLUE_VALUE, IGNORED, 0},
    {EGL_TRANSPARENT_GREEN_VALUE, IGNORED, 0},
    {EGL_TRANSPARENT_RED_VALUE, IGNORED, 0},
    {EGL_TRANSPARENT_TYPE, EXACT, EGL_NONE, EGL_NONE},
};

/* What a client wants of each rule's attribute. */
typedef struct Request {
    EGLint wanted[COUNT(rules)];
    WindowSystem *system; /* NULL unless the answer depends on it */
    uint8_t pixmap_depth; /* of EGL_MATCH_NATIVE_PIXMAP, if that exists */
} Request;

/* COUNT(rules) for an unknown attribute. */
static size_t rule_index(EGLint attribute)
{
    size_t i = 0;
    while (i < COUNT(rules) && rules[i].attribute != attribute)
        i++;
    return i;
}

/* The default display's list cannot depend on a server that it may never look for. */
static bool is_listed(EglDisplay *display, const Config *config)
{
    if (!config->is_translucent || !platform_has_windows(display->name.platform))
        return !config->is_translucent;
    HELD_SYSTEM WindowSystem *system = window_system_of(display);
    return system && system->translucent.id;
}

const Config *config_find(EglDisplay *display, EGLConfig handle)
{
    for (size_t i = 0; i < COUNT(all_configs); i++)
        if (handle == &all_configs[i] && is_listed(display, handle))
            return handle;
    EGL_FAIL(EGL_BAD_CONFIG, "config is not a config");
}

static EGLint channel_bits(Format format, unsigned channel)
{
    return format == FORMAT_NONE ? 0 : format_layout(format)->channels[channel].bits;
}

EGLint config_value(const Config *config, EGLint attribute)
{
    EGLint alpha = config->colour == FORMAT_RGBA8 ? 8 : 0;
    switch (attribute) {
    case EGL_ALPHA_SIZE:
        return alpha;
    case EGL_BIND_TO_TEXTURE_RGB:
        return !config->samples;
    case EGL_BIND_TO_TEXTURE_RGBA:
        return !config->samples && alpha;
    case EGL_BUFFER_SIZE:
        return 24 + alpha;
    case EGL_CONFIG_ID:
        return (EGLint)(config - all_configs) + 1;
    case EGL_DEPTH_SIZE:
        return channel_bits(config->depth_stencil, CHANNEL_DEPTH);
    case EGL_SAMPLES:
        return config->samples;
    case EGL_SAMPLE_BUFFERS:
        return config->samples > 0;
    case EGL_STENCIL_SIZE:
        return channel_bits(config->depth_stencil, CHANNEL_STENCIL);
    default:
        return rules[rule_index(attribute)].value;
    }
}

static bool is_native(EGLint attribute)
{
    return attribute == EGL_SURFACE_TYPE || attribute == EGL_NATIVE_RENDERABLE ||
           attribute == EGL_NATIVE_VISUAL_ID || attribute == EGL_NATIVE_VISUAL_TYPE;
}

static X11Visual visual_of(const WindowSystem *system, const Config *config)
{
    return config->is_translucent ? system->translucent : system->opaque;
}

/* The system may be NULL. */
static EGLint native_value(const WindowSystem *system, const Config *config, EGLint attribute)
{
    EGLint value = config_value(config, attribute);
    if (!system)
        return value;
    X11Visual visual = visual_of(system, config);
    bool has_pixmaps = visual.id && !config->samples;
    switch (attribute) {
    case EGL_SURFACE_TYPE:
        return value | EGL_WINDOW_BIT | (has_pixmaps ? EGL_PIXMAP_BIT : 0);
    case EGL_NATIVE_RENDERABLE:
        return has_pixmaps;
    case EGL_NATIVE_VISUAL_ID:
        return (EGLint)visual.id;
    case EGL_NATIVE_VISUAL_TYPE:
        return visual.id ? visual.class : value;
    default:
        return value;
    }
}

static bool is_in_range(const struct Rule *rule, EGLint value)
{
    if (value == EGL_DONT_CARE)
        return rule->attribute != EGL_LEVEL && rule->attribute != EGL_MATCH_NATIVE_PIXMAP;
    switch (rule->attribute) {
    case EGL_BIND_TO_TEXTURE_RGB:
    case EGL_BIND_TO_TEXTURE_RGBA:
    case EGL_NATIVE_RENDERABLE:
        return egl_is_boolean(value);
    case EGL_COLOR_BUFFER_TYPE:
        return value == EGL_RGB_BUFFER || value == EGL_LUMINANCE_BUFFER;
    case EGL_CONFIG_CAVEAT:
        return value == EGL_NONE || value == EGL_SLOW_CONFIG || value == EGL_NON_CONFORMANT_CONFIG;
    case EGL_TRANSPARENT_TYPE:
        return value == EGL_NONE || value == EGL_TRANSPARENT_RGB;
    default:
        return rule->criterion != AT_LEAST || value >= 0;
    }
}

static bool parse_request(Request *request, const EGLint *attrib_list)
{
    for (size_t i = 0; i < COUNT(rules); i++)
        request->wanted[i] = rules[i].wanted;
    FOR_EACH_ATTRIBUTE (pair, attrib_list) {
        size_t i = rule_index(pair[0]);
        EGL_REQUIRE(i < COUNT(rules), EGL_BAD_ATTRIBUTE, "an attribute is not one of a config");
        EGL_REQUIRE(is_in_range(&rules[i], pair[1]), EGL_BAD_ATTRIBUTE, "a config attribute is out of range");
        request->wanted[i] = pair[1];
    }
    return true;
}

/* Finds the window system only for a request that is about it. */
static void consult_window_system(Request *request, EglDisplay *display)
{
    EGLint types = request->wanted[rule_index(EGL_SURFACE_TYPE)];
    EGLint pixmap = request->wanted[rule_index(EGL_MATCH_NATIVE_PIXMAP)];
    if (request->wanted[rule_index(EGL_CONFIG_ID)] != EGL_DONT_CARE)
        return;
    if (display->name.platform != PLATFORM_DEFAULT || pixmap != EGL_NONE ||
        (types != EGL_DONT_CARE && types & (EGL_WINDOW_BIT | EGL_PIXMAP_BIT)) ||
        request->wanted[rule_index(EGL_NATIVE_RENDERABLE)] == EGL_TRUE)
        request->system = window_system_of(display);
    xcb_connection_t *connection = pixmap == EGL_NONE ? NULL : window_system_xcb(request->system);
    X11Drawable drawable;
    if (connection && x11_describe(connection, (xcb_drawable_t)pixmap, &drawable) && !drawable.visual)
        request->pixmap_depth = drawable.depth;
}

/* The type of visual counts only for windows, and only where they have visuals. */
static void drop_needless_visual_type(Request *request)
{
    if (!request->system || !request->system->opaque.id ||
        !(request->wanted[rule_index(EGL_SURFACE_TYPE)] & EGL_WINDOW_BIT))
        request->wanted[rule_index(EGL_NATIVE_VISUAL_TYPE)] = EGL_DONT_CARE;
}

static bool fits_pixmap(const Config *config, const Request *request)
{
    if (!request->pixmap_depth || config->samples)
        return false;
    return request->pixmap_depth == 32 ? config->colour == FORMAT_RGBA8
                                       : request->pixmap_depth == visual_of(request->system, config).depth;
}

static bool meets(Criterion criterion, EGLint value, EGLint wanted)
{
    if (criterion == IGNORED || wanted == EGL_DONT_CARE)
        return true;
    if (criterion == MASK)
        return (value & wanted) == wanted;
    return criterion == EXACT ? value == wanted : value >= wanted;
}

static bool matches(const Config *config, const Request *request)
{
    EGLint id = request->wanted[rule_index(EGL_CONFIG_ID)];
    if (id != EGL_DONT_CARE)
        return id == config_value(config, EGL_CONFIG_ID);
    for (size_t i = 0; i < COUNT(rules); i++)
        if (!meets(rules[i].criterion, native_value(request->system, config, rules[i].attribute),
                   request->wanted[i]))
            return false;
    return request->wanted[rule_index(EGL_MATCH_NATIVE_PIXMAP)] == EGL_NONE || fits_pixmap(config, request);
}

/* Section 3.4.1.2, without the rules on which all matches tie. Rule 3 is one of those: they differ only in
 * alpha, which counts only when it is wanted, and then they all have it. */
static int compare_configs(const void *left, const void *right)
{
    static const EGLint smaller_first[] = {EGL_BUFFER_SIZE, EGL_SAMPLES, EGL_DEPTH_SIZE, EGL_STENCIL_SIZE,
                                           EGL_CONFIG_ID};
    int order = 0;
    for (size_t i = 0; i < COUNT(smaller_first) && !order; i++)
        order = config_value(*(const EGLConfig *)left, smaller_first[i]) -
                config_value(*(const EGLConfig *)right, smaller_first[i]);
    return order;
}

/* Without a request, lists every config in the table's order. */
static EGLBoolean list_configs(EglDisplay *display, const Request *request, EGLConfig *configs, EGLint size,
                               EGLint *num_config)
{
    EGL_REQUIRE_OUTPUT(num_config);
    EGLConfig found[COUNT(all_configs)];
    EGLint count = 0;
    for (size_t i = 0; i < COUNT(all_configs); i++)
        if (is_listed(display, &all_configs[i]) && (!request || matches(&all_configs[i], request)))
            found[count++] = (EGLConfig)&all_configs[i];
    if (request)
        qsort(found, (size_t)count, sizeof *found, compare_configs);
    if (configs) {
        count = CLAMP(size, 0, count);
        memcpy(configs, found, (size_t)count * sizeof *found);
    }
    *num_config = count;
    return EGL_TRUE;
}

EGLBoolean egl_GetConfigs(EGLDisplay dpy, EGLConfig *configs, EGLint config_size, EGLint *num_config)
{
    return display_find(dpy) && list_configs(dpy, NULL, configs, config_size, num_config);
}

EGLBoolean egl_ChooseConfig(EGLDisplay dpy, const EGLint *attrib_list, EGLConfig *configs, EGLint config_size,
                            EGLint *num_config)
{
    Request request = {0};
    if (!display_find(dpy) || !parse_request(&request, attrib_list))
        return EGL_FALSE;
    consult_window_system(&request, dpy);
    drop_needless_visual_type(&request);
    EGLBoolean listed = list_configs(dpy, &request, configs, config_size, num_config);
    window_system_release(&request.system);
    return listed;
}

EGLBoolean egl_GetConfigAttrib(EGLDisplay dpy, EGLConfig config, EGLint attribute, EGLint *value)
{
    if (!display_find(dpy) || !config_find(dpy, config))
        return EGL_FALSE;
    EGL_REQUIRE(rule_index(attribute) < COUNT(rules) && attribute != EGL_MATCH_NATIVE_PIXMAP,
                EGL_BAD_ATTRIBUTE, "attribute is not one of a config");
    EGL_REQUIRE_OUTPUT(value);
    HELD_SYSTEM WindowSystem *system = is_native(attribute) ? window_system_of(dpy) : NULL;
    *value = native_value(system, config, attribute);
    return EGL_TRUE;
}
