/* What the tests of EGL's windows share, on X and on Wayland. */
#pragma once

#include "../api/egl_harness.h"

enum { RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff };

static inline EGLConfig first_config(EGLDisplay display, const EGLint *wanted)
{
    EGLConfig config = NULL;
    EGLint count = 0;
    assert_true(eglChooseConfig(display, wanted, &config, 1, &count));
    assert_int_equal(count, 1);
    return config;
}

/* Makes a new context current on the surface. */
static inline void enter_surface(EGLDisplay display, EGLConfig config, EGLSurface surface, EGLenum api)
{
    assert_non_null(surface);
    assert_true(eglBindAPI(api));
    EGLContext context =
        eglCreateContext(display, config, EGL_NO_CONTEXT, LIST(EGL_CONTEXT_MAJOR_VERSION, 2));
    assert_true(eglMakeCurrent(display, surface, surface, context));
    assert_renderer();
}

static inline EGLint surface_value(EGLint attribute)
{
    EGLint value = -1;
    assert_true(eglQuerySurface(eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW), attribute, &value));
    return value;
}

static inline EGLint context_value(EGLint attribute)
{
    EGLint value = -1;
    assert_true(eglQueryContext(eglGetCurrentDisplay(), eglGetCurrentContext(), attribute, &value));
    return value;
}

static inline EGLBoolean swap(void)
{
    return eglSwapBuffers(eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW));
}

static inline void fill_all(uint32_t colour)
{
    clear_to((float)(colour >> 16) / 255, (float)(colour >> 8 & 255) / 255, (float)(colour & 255) / 255, 1);
}

static inline void fill(int x, int y, int width, int height, uint32_t colour)
{
    glEnable(GL_SCISSOR_TEST);
    glScissor(x, y, width, height);
    fill_all(colour);
    glDisable(GL_SCISSOR_TEST);
}
