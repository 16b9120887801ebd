/* Selecting and sorting configs (sections 3.3.3 and 3.4.1). */
#include <stdlib.h>

#include "glx/display.h"

#define ANY ((int)GLX_DONT_CARE)

typedef enum Criterion { AT_LEAST, EXACT, MASK, IGNORED } Criterion;

/* Table 3.4. */
static const struct Rule {
    int attribute;
    Criterion criterion;
    int wanted; /* by default */
} rules[] = {
    {GLX_ACCUM_ALPHA_SIZE, AT_LEAST},
    {GLX_ACCUM_BLUE_SIZE, AT_LEAST},
    {GLX_ACCUM_GREEN_SIZE, AT_LEAST},
    {GLX_ACCUM_RED_SIZE, AT_LEAST},
    {GLX_ALPHA_SIZE, AT_LEAST},
    {GLX_AUX_BUFFERS, AT_LEAST},
    {GLX_BLUE_SIZE, AT_LEAST},
    {GLX_BUFFER_SIZE, AT_LEAST},
    {GLX_CONFIG_CAVEAT, EXACT, ANY},
    {GLX_DEPTH_SIZE, AT_LEAST},
    {GLX_DOUBLEBUFFER, EXACT, ANY},
    {GLX_DRAWABLE_TYPE, MASK, GLX_WINDOW_BIT},
    {GLX_FBCONFIG_ID, EXACT, ANY},
    {GLX_FRAMEBUFFER_SRGB_CAPABLE_ARB, EXACT, ANY},
    {GLX_GREEN_SIZE, AT_LEAST},
    {GLX_LEVEL, EXACT, 0},
    {GLX_MAX_PBUFFER_HEIGHT, IGNORED},
    {GLX_MAX_PBUFFER_PIXELS, IGNORED},
    {GLX_MAX_PBUFFER_WIDTH, IGNORED},
    {GLX_RED_SIZE, AT_LEAST},
    {GLX_RENDER_TYPE, MASK, GLX_RGBA_BIT},
    {GLX_RGBA, EXACT, ANY},
    {GLX_SAMPLES, AT_LEAST},
    {GLX_SAMPLE_BUFFERS, AT_LEAST},
    {GLX_STENCIL_SIZE, AT_LEAST},
    {GLX_STEREO, EXACT, False},
    {GLX_TRANSPARENT_ALPHA_VALUE, IGNORED},
    {GLX_TRANSPARENT_BLUE_VALUE, IGNORED},
    {GLX_TRANSPARENT_GREEN_VALUE, IGNORED},
    {GLX_TRANSPARENT_INDEX_VALUE, IGNORED},
    {GLX_TRANSPARENT_RED_VALUE, IGNORED},
    {GLX_TRANSPARENT_TYPE, EXACT, GLX_NONE},
    {GLX_USE_GL, IGNORED},
    {GLX_VISUAL_ID, IGNORED},
    {GLX_X_RENDERABLE, EXACT, ANY},
    {GLX_X_VISUAL_TYPE, EXACT, ANY},
};

/* What a program wants of each rule's attribute. The last is for unknown ones. */
typedef struct Request {
    int wanted[COUNT(rules) + 1];
} Request;

static int *wanted(Request *request, int attribute)
{
    size_t i = 0;
    while (i < COUNT(rules) && rules[i].attribute != attribute)
        i++;
    return &request->wanted[i];
}

static Request default_request(void)
{
    Request request = {0};
    for (size_t i = 0; i < COUNT(rules); i++)
        request.wanted[i] = rules[i].wanted;
    return request;
}

/* False for an unknown attribute. */
static bool want(Request *request, int attribute, int value)
{
    int *place = wanted(request, attribute);
    *place = value;
    return place < request->wanted + COUNT(rules);
}

static int value_of(const GlxConfig *config, int attribute)
{
    int value = 0;
    glx_config_value(config, attribute, &value);
    return value;
}

static bool meets(const GlxConfig *config, const struct Rule *rule, int least)
{
    if (rule->criterion == IGNORED || (least == ANY && rule->attribute != GLX_LEVEL))
        return true;
    int value = value_of(config, rule->attribute);
    if (rule->criterion == MASK)
        return (value & least) == least;
    return rule->criterion == EXACT ? value == least : value >= least;
}

static bool matches(const GlxConfig *config, Request *request)
{
    if (*wanted(request, GLX_FBCONFIG_ID) != ANY)
        return *wanted(request, GLX_FBCONFIG_ID) == value_of(config, GLX_FBCONFIG_ID);
    for (size_t i = 0; i < COUNT(rules); i++)
        if (!meets(config, &rules[i], request->wanted[i]))
            return false;
    return true;
}

/* The rules of sorting, without those on which all matches tie: they differ in colour and accumulation bits
 * only where none were wanted. As the reference page has it, a depth buffer that was not wanted counts
 * against a config. */
static int compare_configs(const void *left, const void *right, void *request)
{
    static const int order[] = {GLX_CONFIG_CAVEAT, GLX_BUFFER_SIZE,  GLX_DOUBLEBUFFER, GLX_SAMPLES,
                                GLX_DEPTH_SIZE,    GLX_STENCIL_SIZE, GLX_FBCONFIG_ID};
    for (size_t i = 0; i < COUNT(order); i++) {
        int excess =
            value_of(*(const GLXFBConfig *)left, order[i]) - value_of(*(const GLXFBConfig *)right, order[i]);
        if (excess)
            return order[i] == GLX_DEPTH_SIZE && *wanted(request, GLX_DEPTH_SIZE) > 0 ? -excess : excess;
    }
    return 0;
}

/* For XFree, or NULL if there are none. Without a request, lists every config. */
static GLXFBConfig *list_configs(Display *dpy, int number, Request *request, int *count)
{
    GlxScreen *screen = glx_screen(dpy, number);
    GLXFBConfig *list = screen ? malloc(GLX_MAX_CONFIGS * sizeof *list) : NULL;
    size_t found = 0;
    for (unsigned i = 0; list && i < screen->config_count; i++)
        if (!request || matches(&screen->configs[i], request))
            list[found++] = &screen->configs[i];
    if (count)
        *count = (int)found;
    if (!found) {
        free(list);
        return NULL;
    }
    if (request)
        qsort_r(list, found, sizeof *list, compare_configs, request);
    return list;
}

GLXFBConfig *glx_GetFBConfigs(Display *dpy, int screen, int *nelements)
{
    return list_configs(dpy, screen, NULL, nelements);
}

GLXFBConfig *glx_ChooseFBConfig(Display *dpy, int screen, const int *attrib_list, int *nelements)
{
    Request request = default_request();
    if (nelements)
        *nelements = 0;
    FOR_EACH_PAIR (pair, attrib_list)
        if (!want(&request, pair[0], pair[1]))
            return NULL;
    if (!(*wanted(&request, GLX_DRAWABLE_TYPE) & GLX_WINDOW_BIT))
        want(&request, GLX_X_VISUAL_TYPE, ANY);
    return list_configs(dpy, screen, &request, nelements);
}

XVisualInfo *glx_ChooseVisual(Display *dpy, int screen, int *attrib_list)
{
    Request request = default_request();
    want(&request, GLX_RGBA, False);
    want(&request, GLX_DOUBLEBUFFER, False);
    for (const int *next = attrib_list; next && *next != None;) {
        int attribute = *next++;
        bool stands_alone = attribute == GLX_USE_GL || attribute == GLX_RGBA ||
                            attribute == GLX_DOUBLEBUFFER || attribute == GLX_STEREO;
        if (!want(&request, attribute, stands_alone ? True : *next++))
            return NULL;
    }
    GLXFBConfig *list = list_configs(dpy, screen, &request, NULL);
    XVisualInfo *visual = list ? glx_GetVisualFromFBConfig(dpy, list[0]) : NULL;
    free(list);
    return visual;
}
