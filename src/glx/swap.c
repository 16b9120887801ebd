/* What a program does with a drawable: swapping, waiting and asking. */
#include "gl/call.h"
#include "glx/context.h"
#include "glx/xlib.h"
#include "render/tile_notes.h"

enum { MAX_SWAP_INTERVAL = 1000 };

static void swap_pbuffer(Drawable *pbuffer)
{
    if (call_context())
        context_finish(call_context());
    context_note_swap(call_context());
    image_note_shown(pbuffer->back);
    memcpy(pbuffer->front->storage->data, pbuffer->back->storage->data, pbuffer->back->storage->size);
    tile_notes_disturb(pbuffer->front->storage);
}

static bool check_result(const GlxCall *call, const GlxDrawable *drawable, XID id, PresentResult result)
{
    GLX_REQUIRE_MEMORY(result != PRESENT_NO_MEMORY);
    /* A GLX pixmap outlives its X pixmap. */
    GLX_REQUIRE(result != PRESENT_GONE || !glx_drawable_is_window(drawable),
                GLX_OWN + (drawable == glx_current()->draw ? GLXBadCurrentDrawable : GLXBadWindow), id,
                "the X window is gone");
    return true;
}

void glx_SwapBuffers(Display *dpy, GLXDrawable draw)
{
    const GlxCall *call = GLX_CALL(dpy, X_GLXSwapBuffers);
    GLX_HELD GlxDrawable *drawable = glx_drawable_find(call, draw);
    if (!drawable)
        return;
    if (drawable->type == GLX_TYPE_PIXMAP)
        check_result(call, drawable, draw, swap_chain_finish(drawable->chain));
    else if (drawable->chain)
        check_result(call, drawable, draw,
                     swap_chain_swap(drawable->chain, (Damage){0}, drawable->swap_interval));
    else if (drawable->config->double_buffered)
        swap_pbuffer(&drawable->pbuffer);
}

void glx_WaitGL(void)
{
    const GlxBinding *current = glx_current();
    if (current->draw && current->draw->chain)
        check_result(GLX_CALL(current->dpy, X_GLXWaitGL), current->draw, None,
                     swap_chain_finish(current->draw->chain));
    else if (call_context())
        context_finish(call_context());
}

void glx_WaitX(void)
{
    const GlxBinding *current = glx_current();
    GlxDrawable *const drawables[] = {current->draw, current->read == current->draw ? NULL : current->read};
    for (size_t i = 0; i < COUNT(drawables); i++)
        if (drawables[i] && drawables[i]->chain)
            check_result(GLX_CALL(current->dpy, X_GLXWaitX), drawables[i], None,
                         swap_chain_fetch(drawables[i]->chain));
}

/* ---- Swap control ---- */

static void set_interval(GlxDrawable *drawable, unsigned interval)
{
    drawable->swap_interval = MIN(interval, MAX_SWAP_INTERVAL);
}

void glx_SwapIntervalEXT(Display *dpy, GLXDrawable id, int interval)
{
    const GlxCall *call = GLX_CALL(dpy, X_GLXVendorPrivate);
    GLX_REQUIRE_OR(, interval >= 0, BadValue, interval, "interval is negative");
    GLX_HELD GlxDrawable *drawable = glx_drawable_find(call, id);
    /* The extension wants an error for pixmaps and pbuffers, but programs pass whatever is current. */
    if (drawable)
        set_interval(drawable, (unsigned)interval);
}

int glx_SwapIntervalMESA(unsigned interval)
{
    if ((int)interval < 0)
        return GLX_BAD_VALUE;
    if (!glx_current()->context)
        return GLX_BAD_CONTEXT;
    if (glx_current()->draw)
        set_interval(glx_current()->draw, interval);
    return Success;
}

int glx_SwapIntervalSGI(int interval)
{
    return interval > 0 ? glx_SwapIntervalMESA((unsigned)interval) : GLX_BAD_VALUE;
}

int glx_GetSwapIntervalMESA(void)
{
    return glx_current()->draw ? (int)glx_current()->draw->swap_interval : 0;
}

/* ---- Attributes and events ---- */

/* False if the window is gone. Only a thread that uses it gives it new images, as another thread's context
 * would go on drawing to the old ones. */
static bool measure_window(const GlxDrawable *window, uint32_t *width, uint32_t *height)
{
    if (window != glx_current()->draw && window != glx_current()->read)
        return swap_chain_measure(window->chain, width, height);
    PresentResult result = swap_chain_refresh(window->chain);
    const Drawable *images = swap_chain_drawable(window->chain);
    *width = images->width;
    *height = images->height;
    return result != PRESENT_GONE;
}

void glx_QueryDrawable(Display *dpy, GLXDrawable draw, int attribute, unsigned *value)
{
    const GlxCall *call = GLX_CALL(dpy, X_GLXGetDrawableAttributes);
    GLX_HELD GlxDrawable *drawable = glx_drawable_find(call, draw);
    if (!drawable)
        return;
    SwapChain *chain = drawable->chain;
    bool is_window = glx_drawable_is_window(drawable);
    uint32_t width = glx_drawable_images(drawable)->width, height = glx_drawable_images(drawable)->height;
    if (is_window &&
        (attribute == GLX_WIDTH || attribute == GLX_HEIGHT || attribute == GLX_BACK_BUFFER_AGE_EXT))
        GLX_REQUIRE_OR(, measure_window(drawable, &width, &height), GLX_OWN + GLXBadDrawable, draw,
                       "the X window is gone");
    GLX_REQUIRE_OR(, attribute != GLX_BACK_BUFFER_AGE_EXT || drawable == glx_current()->draw,
                   GLX_OWN + GLXBadDrawable, draw, "only the current drawable has a buffer age");
    const Property properties[] = {
        {GLX_BACK_BUFFER_AGE_EXT, is_window ? swap_chain_age(chain) : 0},
        {GLX_EVENT_MASK, (GLint64)drawable->event_mask},
        {GLX_HEIGHT, height},
        {GLX_LARGEST_PBUFFER, drawable->largest},
        {GLX_MAX_SWAP_INTERVAL_EXT, MAX_SWAP_INTERVAL},
        {GLX_PRESERVED_CONTENTS, drawable->preserved},
        {GLX_SWAP_INTERVAL_EXT, drawable->swap_interval},
        {GLX_WIDTH, width},
    };
    if (attribute == GLX_FBCONFIG_ID || attribute == GLX_SCREEN)
        glx_config_value(drawable->config, attribute, (int *)value);
    else
        glx_property(properties, COUNT(properties), attribute, (int *)value);
}

static GlxDrawable *find_event_source(const GlxCall *call, GLXDrawable id)
{
    GlxDrawable *drawable = glx_drawable_find(call, id);
    bool is_pixmap = drawable && drawable->type == GLX_TYPE_PIXMAP;
    if (is_pixmap)
        glx_resource_release(&drawable);
    GLX_REQUIRE(!is_pixmap, GLX_OWN + GLXBadDrawable, id, "a pixmap has no events");
    return drawable;
}

/* No buffer is ever clobbered, so no event is ever sent. */
void glx_SelectEvent(Display *dpy, GLXDrawable draw, unsigned long event_mask)
{
    GLX_HELD GlxDrawable *drawable = find_event_source(GLX_CALL(dpy, X_GLXChangeDrawableAttributes), draw);
    if (drawable)
        drawable->event_mask = event_mask;
}

void glx_GetSelectedEvent(Display *dpy, GLXDrawable draw, unsigned long *event_mask)
{
    GLX_HELD GlxDrawable *drawable = find_event_source(GLX_CALL(dpy, X_GLXGetDrawableAttributes), draw);
    if (drawable)
        *event_mask = drawable->event_mask;
}
