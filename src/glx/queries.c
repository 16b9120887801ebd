/* What GLX says of itself: its strings, its functions and its renderer. */
#include <stdlib.h>
#include <unistd.h>

#include "base/prefix.h"
#include "dispatch/dispatch.h"
#include "glx/context.h"
#include "glx/display.h"

static const char extensions[] = "GLX_ARB_context_flush_control "
                                 "GLX_ARB_create_context "
                                 "GLX_ARB_create_context_no_error "
                                 "GLX_ARB_create_context_profile "
                                 "GLX_ARB_create_context_robustness "
                                 "GLX_ARB_framebuffer_sRGB "
                                 "GLX_ARB_get_proc_address "
                                 "GLX_ARB_multisample "
                                 "GLX_EXT_buffer_age "
                                 "GLX_EXT_create_context_es2_profile "
                                 "GLX_EXT_create_context_es_profile "
                                 "GLX_EXT_framebuffer_sRGB "
                                 "GLX_EXT_no_config_context "
                                 "GLX_EXT_swap_control "
                                 "GLX_EXT_visual_info "
                                 "GLX_EXT_visual_rating "
                                 "GLX_MESA_query_renderer "
                                 "GLX_MESA_swap_control "
                                 "GLX_SGI_swap_control";

const char *glx_GetClientString(Display *dpy, int name)
{
    (void)dpy;
    static const char *const strings[] = {
        [GLX_VENDOR] = "Smalti", [GLX_VERSION] = "1.4", [GLX_EXTENSIONS] = extensions};
    return (size_t)name < COUNT(strings) ? strings[name] : NULL;
}

/* The driver does the server's part too. */
const char *glx_QueryServerString(Display *dpy, int screen, int name)
{
    return glx_screen(dpy, screen) ? glx_GetClientString(dpy, name) : NULL;
}

const char *glx_QueryExtensionsString(Display *dpy, int screen)
{
    return glx_QueryServerString(dpy, screen, GLX_EXTENSIONS);
}

void *glx_find_function(const char *name)
{
#define ENTRY(call) {"glX" #call, (DispatchFunction)glx_##call},
    static const struct {
        const char *name;
        DispatchFunction function;
    } calls[] = {GLX_CALLS(ENTRY)};
    for (size_t i = 0; i < COUNT(calls) && begins_with(name, "glX"); i++)
        if (strcmp(calls[i].name, name) == 0)
            return (void *)calls[i].function;
    return (void *)dispatch_find(name);
}

/* ---- GLX_MESA_query_renderer ---- */

static unsigned version_part(unsigned index)
{
    const char *part = SMALTI_VERSION;
    while (index--)
        part = strchr(part, '.') + 1;
    return (unsigned)strtoul(part, NULL, 10);
}

Bool glx_QueryRendererIntegerMESA(Display *dpy, int screen, int renderer, int attribute, unsigned *value)
{
    enum { MAJOR = CONTEXT_MAX_VERSION / 10, MINOR = CONTEXT_MAX_VERSION % 10 };
    uint64_t memory = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    const struct {
        int attribute;
        unsigned count, values[3];
    } answers[] = {
        {GLX_RENDERER_ACCELERATED_MESA, 1, {False}},
        {GLX_RENDERER_DEVICE_ID_MESA, 1, {UINT32_MAX}},
        {GLX_RENDERER_OPENGL_COMPATIBILITY_PROFILE_VERSION_MESA, 2, {MAJOR, MINOR}},
        {GLX_RENDERER_OPENGL_CORE_PROFILE_VERSION_MESA, 2, {MAJOR, MINOR}},
        {GLX_RENDERER_OPENGL_ES2_PROFILE_VERSION_MESA, 2, {CONTEXT_ES_VERSION / 10, CONTEXT_ES_VERSION % 10}},
        {GLX_RENDERER_OPENGL_ES_PROFILE_VERSION_MESA, 2, {0, 0}},
        {GLX_RENDERER_PREFERRED_PROFILE_MESA, 1, {GLX_CONTEXT_CORE_PROFILE_BIT_ARB}},
        {GLX_RENDERER_UNIFIED_MEMORY_ARCHITECTURE_MESA, 1, {True}},
        {GLX_RENDERER_VENDOR_ID_MESA, 1, {UINT32_MAX}},
        {GLX_RENDERER_VERSION_MESA, 3, {version_part(0), version_part(1), version_part(2)}},
        {GLX_RENDERER_VIDEO_MEMORY_MESA, 1, {(unsigned)(memory >> 20)}},
    };
    for (size_t i = 0; i < COUNT(answers); i++) {
        if (answers[i].attribute == attribute && renderer == 0 && glx_screen(dpy, screen)) {
            memcpy(value, answers[i].values, answers[i].count * sizeof *value);
            return True;
        }
    }
    return False;
}

const char *glx_QueryRendererStringMESA(Display *dpy, int screen, int renderer, int attribute)
{
    if (renderer != 0 || !glx_screen(dpy, screen))
        return NULL;
    if (attribute == GLX_RENDERER_VENDOR_ID_MESA)
        return "Smalti";
    return attribute == GLX_RENDERER_DEVICE_ID_MESA ? "Smalti " SMALTI_VERSION : NULL;
}

Bool glx_QueryCurrentRendererIntegerMESA(int attribute, unsigned *value)
{
    const GlxBinding *current = glx_current();
    return current->context &&
           glx_QueryRendererIntegerMESA(current->dpy, current->context->screen, 0, attribute, value);
}

const char *glx_QueryCurrentRendererStringMESA(int attribute)
{
    const GlxBinding *current = glx_current();
    return current->context
               ? glx_QueryRendererStringMESA(current->dpy, current->context->screen, 0, attribute)
               : NULL;
}
