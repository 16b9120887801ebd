/* Making, finding and destroying drawables.
 *
 * A GLX window has the XID of its X window, so a program may use either name for it. A pixmap or pbuffer gets
 * its XID from an X pixmap of one pixel. Nothing tells GLX that an X window has been destroyed, so each new
 * window's drawable first frees those whose windows are gone. */
#include "glx/drawable.h"

#include <stdlib.h>

#include "glx/display.h"
#include "glx/xlib.h"

static void free_drawable(GlxResource *resource)
{
    GlxDrawable *drawable = (GlxDrawable *)resource;
    swap_chain_destroy(drawable->chain);
    drawable_free_images(&drawable->pbuffer);
    free(drawable);
}

static void disconnect_drawable(GlxResource *resource)
{
    GlxDrawable *drawable = (GlxDrawable *)resource;
    if (drawable->chain)
        swap_chain_disconnect(drawable->chain);
}

static const GlxKind drawable_kind = {free_drawable, disconnect_drawable};

static bool describe(Display *dpy, XID id, X11Drawable *description)
{
    const GlxDisplay *display = glx_display(dpy);
    return display && id && x11_describe(display->connection, (xcb_drawable_t)id, description);
}

/* 0 if there is no such window. */
static VisualID visual_of_window(Display *dpy, XID id)
{
    X11Drawable description;
    return describe(dpy, id, &description) ? description.visual : 0;
}

static void remove_dead_windows(Display *dpy)
{
    uintptr_t id = 0;
    for (GlxDrawable *next; (next = glx_resource_after(dpy, &drawable_kind, id));
         glx_resource_release(&next)) {
        id = MAX(id + 1, next->resource.handle);
        if (glx_drawable_is_window(next) && !visual_of_window(dpy, id))
            glx_resource_remove(&next->resource);
    }
}

/* Takes the model's chain and images, and makes an XID if `id` is None. Gives a reference, or NULL and an
 * error. */
static GlxDrawable *add_drawable(const GlxCall *call, GlxDrawable *model, XID id)
{
    GlxDrawable *drawable = malloc(sizeof *drawable);
    if (!drawable) {
        swap_chain_destroy(model->chain);
        drawable_free_images(&model->pbuffer);
    }
    GLX_REQUIRE_MEMORY(drawable);
    memcpy(drawable, model, sizeof *drawable);
    Display *dpy = call->dpy;
    if (!id)
        id = xlib.XCreatePixmap(dpy, DefaultRootWindow(dpy), 1, 1, 1);
    drawable->resource = (GlxResource){&drawable_kind, dpy, id, drawable->type == GLX_TYPE_X_WINDOW};
    drawable->swap_interval = 1;
    return glx_resource_add(&drawable->resource);
}

static GlxDrawable *add_on_server(const GlxCall *call, GlxDrawableType type, const GlxConfig *config, XID id)
{
    GlxDrawable model = {.type = type, .config = config};
    bool is_window = glx_drawable_is_window(&model);
    if (is_window)
        remove_dead_windows(call->dpy);
    Presenter *presenter = x11_presenter_create(glx_display(call->dpy)->connection, (xcb_drawable_t)id);
    SwapChainOptions options = {glx_config_formats(config), MAX(config->samples, 1)};
    GLX_REQUIRE_MEMORY(presenter && swap_chain_create(presenter, &options, &model.chain) == PRESENT_OK);
    if (!is_window)
        swap_chain_fetch(model.chain);
    return add_drawable(call, &model, is_window ? id : None);
}

/* The XID of a new drawable, whose reference this takes. */
static XID publish(GlxDrawable *drawable)
{
    XID id = drawable ? drawable->resource.handle : None;
    glx_resource_release(&drawable);
    return id;
}

/* Lists a drawable in place of one for the same X window. */
static GlxDrawable *replace_window(const GlxCall *call, GlxDrawable *old, GlxDrawableType type,
                                   const GlxConfig *config, Window id)
{
    if (old)
        glx_resource_remove(&old->resource);
    GlxDrawable *drawable = add_on_server(call, type, config, id);
    if (old && drawable)
        drawable->swap_interval = old->swap_interval;
    return drawable;
}

static GlxDrawable *adopt_window(const GlxCall *call, GlxDrawable *old, Window id, const GlxConfig *config)
{
    VisualID visual = visual_of_window(call->dpy, id);
    GLX_REQUIRE(visual, GLX_OWN + GLXBadDrawable, id, "the drawable is neither one of GLX's nor a window");
    config = config ? config : glx_config_of_visual(call->dpy, visual);
    GLX_REQUIRE(config, BadMatch, id, "the window's visual has no config");
    return replace_window(call, old, GLX_TYPE_X_WINDOW, config, id);
}

GlxDrawable *glx_drawable_find(const GlxCall *call, GLXDrawable id)
{
    GlxDrawable *drawable = glx_resource_find(call->dpy, &drawable_kind, id);
    return drawable ? drawable : adopt_window(call, NULL, id, NULL);
}

GlxDrawable *glx_drawable_bind(const GlxCall *call, GLXDrawable id, const GlxConfig *config)
{
    GLX_HELD GlxDrawable *found = glx_resource_find(call->dpy, &drawable_kind, id);
    if (!found || (found->type == GLX_TYPE_X_WINDOW && !found->has_been_current && found->config != config))
        return adopt_window(call, found, id, config);
    if (glx_drawable_is_window(found) && swap_chain_refresh(found->chain) == PRESENT_GONE) {
        GLX_REQUIRE(found->type == GLX_TYPE_X_WINDOW, GLX_OWN + GLXBadWindow, id, "the X window is gone");
        /* Another window may have its XID by now. */
        return adopt_window(call, found, id, config);
    }
    GlxDrawable *drawable = found;
    found = NULL;
    return drawable;
}

GLXWindow glx_CreateWindow(Display *dpy, GLXFBConfig config, Window win, const int *attrib_list)
{
    (void)attrib_list;
    const GlxCall *call = GLX_CALL(dpy, X_GLXCreateWindow);
    GLX_REQUIRE_CONFIG(config);
    X11Drawable window;
    GLX_REQUIRE(describe(dpy, win, &window) && window.visual, BadWindow, win, "win is not a window");
    /* Visuals of one depth are all alike. */
    GLX_REQUIRE(window.depth == config->visual->depth, BadMatch, win, "win's visual is not the config's");
    GLX_HELD GlxDrawable *old = glx_resource_find(dpy, &drawable_kind, win);
    GLX_REQUIRE(!old || old->type == GLX_TYPE_X_WINDOW, BadAlloc, win, "win already has a GLX window");
    return publish(replace_window(call, old, GLX_TYPE_WINDOW, config, win));
}

static GLXPixmap create_pixmap(const GlxCall *call, const GlxConfig *config, Pixmap id)
{
    X11Drawable pixmap;
    GLX_REQUIRE(describe(call->dpy, id, &pixmap) && !pixmap.visual, BadPixmap, id, "pixmap is not a pixmap");
    GLX_REQUIRE(pixmap.depth == config->visual->depth || (pixmap.depth == 32 && config->alpha), BadMatch, id,
                "the pixmap's depth is not the config's");
    return publish(add_on_server(call, GLX_TYPE_PIXMAP, config, id));
}

GLXPixmap glx_CreatePixmap(Display *dpy, GLXFBConfig config, Pixmap pixmap, const int *attrib_list)
{
    (void)attrib_list;
    const GlxCall *call = GLX_CALL(dpy, X_GLXCreatePixmap);
    GLX_REQUIRE_CONFIG(config);
    return create_pixmap(call, config, pixmap);
}

GLXPixmap glx_CreateGLXPixmap(Display *dpy, XVisualInfo *visual, Pixmap pixmap)
{
    const GlxCall *call = GLX_CALL(dpy, X_GLXCreateGLXPixmap);
    const GlxConfig *config = visual ? glx_config_of_visual(dpy, visual->visualid) : NULL;
    GLX_REQUIRE(config, BadValue, 0, "the visual has no config");
    return create_pixmap(call, config, pixmap);
}

/* The largest that is available may be smaller than was asked for. */
static bool create_pbuffer_images(GlxDrawable *drawable)
{
    Drawable *images = &drawable->pbuffer;
    if (drawable->largest) {
        images->width = MIN(images->width, DRAWABLE_MAX_SIZE);
        images->height = MIN(images->height, DRAWABLE_MAX_SIZE);
    }
    while (!drawable_create_images(images, glx_config_formats(drawable->config))) {
        uint32_t *longer = images->width > images->height ? &images->width : &images->height;
        if (!drawable->largest || *longer <= 1)
            return false;
        *longer /= 2;
    }
    return true;
}

GLXPbuffer glx_CreatePbuffer(Display *dpy, GLXFBConfig config, const int *attrib_list)
{
    const GlxCall *call = GLX_CALL(dpy, X_GLXCreatePbuffer);
    GLX_REQUIRE_CONFIG(config);
    GlxDrawable model = {.type = GLX_TYPE_PBUFFER,
                         .config = config,
                         .pbuffer.samples = MAX(config->samples, 1),
                         .preserved = true};
    FOR_EACH_PAIR (pair, attrib_list) {
        if (pair[0] == GLX_PBUFFER_WIDTH || pair[0] == GLX_PBUFFER_HEIGHT) {
            GLX_REQUIRE(pair[1] >= 0, BadValue, pair[1], "the size is negative");
            *(pair[0] == GLX_PBUFFER_WIDTH ? &model.pbuffer.width : &model.pbuffer.height) =
                (uint32_t)pair[1];
        } else if (pair[0] == GLX_PRESERVED_CONTENTS) {
            model.preserved = pair[1];
        } else if (pair[0] == GLX_LARGEST_PBUFFER) {
            model.largest = pair[1];
        }
    }
    GLX_REQUIRE(glx_display(dpy) && create_pbuffer_images(&model), BadAlloc, 0, "the pbuffer is too large");
    return publish(add_drawable(call, &model, None));
}

static void destroy(const GlxCall *call, XID id, GlxDrawableType type, int error)
{
    GLX_HELD GlxDrawable *drawable = glx_resource_find(call->dpy, &drawable_kind, id);
    GLX_REQUIRE_OR(, drawable && drawable->type == type, GLX_OWN + error, id,
                   "the XID is not a drawable of this type");
    glx_resource_remove(&drawable->resource);
    if (type != GLX_TYPE_WINDOW)
        xlib.XFreePixmap(call->dpy, id);
    else if (!visual_of_window(call->dpy, id))
        glx_error(call, GLX_OWN + error, id, "the GLX window was destroyed with its X window");
}

void glx_DestroyWindow(Display *dpy, GLXWindow win)
{
    destroy(GLX_CALL(dpy, X_GLXDestroyWindow), win, GLX_TYPE_WINDOW, GLXBadWindow);
}

void glx_DestroyPixmap(Display *dpy, GLXPixmap pixmap)
{
    destroy(GLX_CALL(dpy, X_GLXDestroyPixmap), pixmap, GLX_TYPE_PIXMAP, GLXBadPixmap);
}

void glx_DestroyGLXPixmap(Display *dpy, GLXPixmap pixmap)
{
    destroy(GLX_CALL(dpy, X_GLXDestroyGLXPixmap), pixmap, GLX_TYPE_PIXMAP, GLXBadPixmap);
}

void glx_DestroyPbuffer(Display *dpy, GLXPbuffer pbuf)
{
    destroy(GLX_CALL(dpy, X_GLXDestroyPbuffer), pbuf, GLX_TYPE_PBUFFER, GLXBadPbuffer);
}
