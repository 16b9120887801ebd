/* What the tests of EGL itself share. */
#pragma once

#include "harness.h"

/* An attribute list. */
#define LIST(...) ((const EGLint[]){__VA_ARGS__, EGL_NONE})
#define WIDE_LIST(...) ((const EGLAttrib[]){__VA_ARGS__, EGL_NONE})
#define CORE_33 EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3
#define HEADLESS EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT

/* Declares an extension's function under its own name. */
#define LOAD(Type, name) \
    Type name = (Type)eglGetProcAddress(#name); \
    assert_non_null(name)

#define assert_egl_fails(call, error) \
    do { \
        assert_false(call); \
        assert_int_equal(eglGetError(), error); \
    } while (0)

/* The best config for a list that begins with HEADLESS. */
static inline EGLConfig choose_config(const EGLint *wanted)
{
    EGLConfig config = NULL;
    EGLint count = 0;
    assert_true(eglChooseConfig(test_display(), wanted, &config, 1, &count));
    assert_int_equal(count, 1);
    return config;
}

static inline EGLConfig usual_config(void)
{
    return choose_config(LIST(HEADLESS, EGL_ALPHA_SIZE, 8, EGL_DEPTH_SIZE, 24, EGL_STENCIL_SIZE, 8));
}

static inline EGLint config_attribute(EGLConfig config, EGLint attribute)
{
    EGLint value = INT32_MIN;
    assert_true(eglGetConfigAttrib(test_display(), config, attribute, &value));
    return value;
}

static inline EGLSurface make_pbuffer(EGLConfig config, const EGLint *attributes)
{
    EGLSurface surface = eglCreatePbufferSurface(test_display(), config, attributes);
    assert_non_null(surface);
    return surface;
}

/* Binds a new context, which has no config and shares nothing. */
static inline EGLContext enter_new_context(EGLSurface surface)
{
    EGLContext context = eglCreateContext(test_display(), EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, LIST(CORE_33));
    assert_true(eglMakeCurrent(test_display(), surface, surface, context));
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    return context;
}

static inline void clear_to(float red, float green, float blue, float alpha)
{
    glClearColor(red, green, blue, alpha);
    glClear(GL_COLOR_BUFFER_BIT);
}

/* Fills the viewport from the texture that is bound to GL_TEXTURE_2D. */
static inline void draw_texture(void)
{
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    build_program(NULL, "#version 330\n"
                        "in vec2 uv;\n"
                        "uniform sampler2D picture;\n"
                        "out vec4 colour;\n"
                        "void main() { colour = texture(picture, uv); }\n");
    draw_full_screen();
}

static inline GLuint bind_new_texture(GLenum target)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    return texture;
}
