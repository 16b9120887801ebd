/* Showing what was drawn (section 3.10), and taking turns with the window system's own drawing (3.8). */
#include <stdlib.h>

#include "egl/context.h"

static int32_t far_edge(EGLint start, EGLint size)
{
    return (int32_t)CLAMP((int64_t)start + size, INT32_MIN, INT32_MAX);
}

static PresentResult swap(EglSurface *window, const EGLint *rects, unsigned count)
{
    /* Without memory for the hint, everything is damaged. */
    Rectangle *rectangles = count ? calloc(count, sizeof *rectangles) : NULL;
    for (size_t i = 0; rectangles && i < count; i++, rects += 4)
        rectangles[i] =
            (Rectangle){rects[0], rects[1], far_edge(rects[0], rects[2]), far_edge(rects[1], rects[3])};
    window->has_told_age = window->has_damage_region = false;
    PresentResult result =
        swap_chain_swap(window->chain, (Damage){rectangles, rectangles ? count : 0}, window->swap_interval);
    free(rectangles);
    return result;
}

static bool is_rectangle_list(const EGLint *rects, EGLint n_rects)
{
    EGL_REQUIRE(n_rects == 0 || (n_rects > 0 && rects), EGL_BAD_PARAMETER,
                "n_rects is negative, or rects is NULL");
    return true;
}

EGLBoolean egl_SwapBuffersWithDamageKHR(EGLDisplay dpy, EGLSurface handle, const EGLint *rects,
                                        EGLint n_rects)
{
    HELD EglSurface *surface = resource_find(dpy, &egl_surface_kind, handle);
    if (!surface || !surface_is_current(surface) || !is_rectangle_list(rects, n_rects))
        return EGL_FALSE;
    if (surface->chain)
        return surface_check_result(surface->type, swap(surface, rects, (unsigned)n_rects));
    context_finish(egl_current()->context->gl);
    context_note_swap(egl_current()->context->gl);
    image_note_shown(surface->drawable->back);
    return EGL_TRUE;
}

EGLBoolean egl_SwapBuffers(EGLDisplay dpy, EGLSurface surface)
{
    return egl_SwapBuffersWithDamageKHR(dpy, surface, NULL, 0);
}

/* The region is a promise not to draw elsewhere. Tiles that nothing touches cost nothing anyway. */
EGLBoolean egl_SetDamageRegionKHR(EGLDisplay dpy, EGLSurface handle, const EGLint *rects, EGLint n_rects)
{
    HELD EglSurface *surface = resource_find(dpy, &egl_surface_kind, handle);
    if (!surface || !is_rectangle_list(rects, n_rects))
        return EGL_FALSE;
    EGL_REQUIRE(surface == egl_current()->draw && surface->chain && surface->drawable->back, EGL_BAD_MATCH,
                "surface is not the current draw surface, or is not a window with a back buffer");
    EGL_REQUIRE(surface->swap_behaviour == EGL_BUFFER_DESTROYED, EGL_BAD_MATCH,
                "the swap behaviour is not EGL_BUFFER_DESTROYED");
    EGL_REQUIRE(surface->has_told_age && !surface->has_damage_region, EGL_BAD_ACCESS,
                "the region is set once a frame, after the buffer's age is queried");
    surface->has_damage_region = true;
    return EGL_TRUE;
}

EGLBoolean egl_SwapInterval(EGLDisplay dpy, EGLint interval)
{
    if (!display_find(dpy))
        return EGL_FALSE;
    EGL_REQUIRE(egl_current()->context, EGL_BAD_CONTEXT, "no context is current");
    EglSurface *surface = egl_current()->draw;
    EGL_REQUIRE(surface, EGL_BAD_SURFACE, "the current context has no surface");
    surface->swap_interval =
        (unsigned)CLAMP(interval, 0, config_value(surface->config, EGL_MAX_SWAP_INTERVAL));
    return EGL_TRUE;
}

/* The pixmap's upper left corner takes the surface's. */
EGLBoolean egl_CopyBuffers(EGLDisplay dpy, EGLSurface handle, EGLNativePixmapType target)
{
    HELD EglSurface *surface = resource_find(dpy, &egl_surface_kind, handle);
    if (!surface)
        return EGL_FALSE;
    EGL_REQUIRE(!surface->attributes.present_opaque, EGL_BAD_ACCESS,
                "the surface has EGL_PRESENT_OPAQUE_EXT");
    HELD_SYSTEM WindowSystem *system = window_system_of(dpy);
    Presenter *presenter = surface_open_x11(system, EGL_PIXMAP_BIT, target);
    if (!presenter)
        return EGL_FALSE;
    bool is_current = surface_is_current(surface);
    PresentResult result = PRESENT_OK;
    if (is_current) {
        context_finish(egl_current()->context->gl);
        const Drawable *drawable = surface->drawable;
        result = present_image(presenter, drawable->back ? drawable->back : drawable->front);
        presenter->wait(presenter);
    }
    presenter->destroy(presenter);
    return is_current && surface_check_result(EGL_PIXMAP_BIT, result);
}

static bool check_wait(PresentResult result)
{
    EGL_REQUIRE_MEMORY(result != PRESENT_NO_MEMORY);
    EGL_REQUIRE(result == PRESENT_OK, EGL_BAD_CURRENT_SURFACE,
                "the current surface's window or pixmap is gone");
    return true;
}

EGLBoolean egl_WaitClient(void)
{
    egl_clear_error();
    const Binding *current = egl_current();
    if (current->draw && current->draw->chain)
        return check_wait(swap_chain_finish(current->draw->chain));
    if (current->context)
        context_finish(current->context->gl);
    return EGL_TRUE;
}

/* Programs call this each frame to learn of a resize, so only a surface without a back buffer is read. */
static bool take_native_drawing(const EglSurface *surface)
{
    if (!surface || !surface->chain)
        return true;
    return check_wait(surface->drawable->back ? swap_chain_refresh(surface->chain)
                                              : swap_chain_fetch(surface->chain));
}

EGLBoolean egl_WaitNative(EGLint engine)
{
    egl_clear_error();
    EGL_REQUIRE(engine == EGL_CORE_NATIVE_ENGINE, EGL_BAD_PARAMETER, "engine is not EGL_CORE_NATIVE_ENGINE");
    const Binding *current = egl_current();
    return take_native_drawing(current->draw) &&
           (current->read == current->draw || take_native_drawing(current->read));
}
