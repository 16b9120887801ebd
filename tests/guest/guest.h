/* What the tests of this folder share. */
#pragma once

#include "egl_harness.h"
#include "programs.h"
#include "stages.h"

#define LOSES_ON_RESET \
    EGL_CONTEXT_OPENGL_ROBUST_ACCESS, EGL_TRUE, EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, \
        EGL_LOSE_CONTEXT_ON_RESET

#define GREEN_SHADER GLSL(450, out vec4 colour; void main() { colour = vec4(0, 1, 0, 1); })

/* Binds a new context without a surface, and a vertex array. */
static inline EGLContext enter_context(EGLContext share, const EGLint *attributes)
{
    EGLContext context = eglCreateContext(test_display(), EGL_NO_CONFIG_KHR, share, attributes);
    assert_true(eglMakeCurrent(test_display(), EGL_NO_SURFACE, EGL_NO_SURFACE, context));
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    return context;
}

/* The current context draws a new program into a new framebuffer of several tiles. */
static inline void assert_still_draws(void)
{
    enum { SIZE = 130 };
    make_framebuffer(SIZE, SIZE, GL_RGBA8, GL_NONE);
    build_program(NULL, GREEN_SHADER);
    draw_full_screen();
    assert_pixels(0, 0, SIZE, SIZE, 0, 255, 0, 255);
}

/* Empties the debug log, and counts its reports of abandoned draws. */
static inline unsigned count_abandoned(void)
{
    unsigned count = 0;
    GLenum type = 0, severity = 0;
    char text[512];
    glFinish();
    while (glGetDebugMessageLog(1, sizeof text, NULL, &type, NULL, &severity, NULL, text))
        count += type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR && severity == GL_DEBUG_SEVERITY_HIGH &&
                 strstr(text, "abandoned");
    return count;
}
