/* Pbuffers. */
#include "egl_harness.h"

#define SIZE(width, height) EGL_WIDTH, width, EGL_HEIGHT, height
#define TEXTURE(format) EGL_TEXTURE_FORMAT, format, EGL_TEXTURE_TARGET, EGL_TEXTURE_2D

static EGLint surface_attribute(EGLSurface surface, EGLint attribute)
{
    EGLint value = INT32_MIN;
    assert_true(eglQuerySurface(test_display(), surface, attribute, &value));
    return value;
}

static void use_white(void)
{
    build_program(NULL, "#version 330\nout vec4 colour;\nvoid main() { colour = vec4(1.0); }\n");
}

static void check_config(EGLConfig config)
{
    EGLSurface surface = make_pbuffer(config, LIST(SIZE(5, 3)));
    assert_true(eglMakeCurrent(test_display(), surface, surface, eglGetCurrentContext()));
    glViewport(0, 0, 5, 3);
    assert_int_equal(get_integer(GL_SAMPLES), config_attribute(config, EGL_SAMPLES));
    int cleared_alpha = config_attribute(config, EGL_ALPHA_SIZE) ? 0 : 255;

    /* Each test rejects the triangle only where its buffer exists. */
    const GLenum tests[][2] = {{GL_DEPTH_TEST, EGL_DEPTH_SIZE}, {GL_STENCIL_TEST, EGL_STENCIL_SIZE}};
    for (size_t i = 0; i < COUNT(tests); i++) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        glEnable(tests[i][0]);
        draw_full_screen();
        glDisable(tests[i][0]);
        if (config_attribute(config, (EGLint)tests[i][1]))
            assert_pixels(0, 0, 5, 3, 0, 0, 0, cleared_alpha);
        else
            assert_pixels(0, 0, 5, 3, 255, 255, 255, 255);
    }
    assert_true(eglDestroySurface(test_display(), surface));
}

static void every_config_has_the_buffers_that_it_claims(void **state)
{
    EGLConfig configs[256];
    EGLint count = 0;
    assert_true(eglChooseConfig(test_display(), LIST(HEADLESS), configs, COUNT(configs), &count));
    enter_new_context(EGL_NO_SURFACE);
    use_white();
    glClearDepth(0.25);
    glStencilFunc(GL_EQUAL, 1, 0xFF);
    for (EGLint i = 0; i < count; i++)
        check_config(configs[i]);
}

static void a_multisampled_pbuffer_is_resolved_when_read(void **state)
{
    enter_new_context(make_pbuffer(choose_config(LIST(HEADLESS, EGL_SAMPLES, 4)), LIST(SIZE(2, 2))));
    use_white();
    glEnable(GL_SAMPLE_MASK);
    glSampleMaski(0, 1);
    draw_full_screen();
    assert_pixel_near(1, 1, 0.25F, 0.25F, 0.25F, 1, 0.01F);
}

static void an_srgb_pbuffer_encodes_when_asked(void **state)
{
    EGLSurface surface =
        make_pbuffer(usual_config(), LIST(SIZE(2, 2), EGL_GL_COLORSPACE, EGL_GL_COLORSPACE_SRGB));
    assert_int_equal(surface_attribute(surface, EGL_GL_COLORSPACE), EGL_GL_COLORSPACE_SRGB);
    enter_new_context(surface);
    clear_to(0.2F, 0, 1, 0.2F);
    assert_pixel(0, 0, 51, 0, 255, 51);
    glEnable(GL_FRAMEBUFFER_SRGB);
    clear_to(0.2F, 0, 1, 0.2F);
    glDisable(GL_FRAMEBUFFER_SRGB);
    assert_pixel(0, 0, 124, 0, 255, 51);
}

static void drawing_and_reading_may_use_two_surfaces(void **state)
{
    EGLSurface first = eglGetCurrentSurface(EGL_DRAW),
               second = make_pbuffer(usual_config(), LIST(SIZE(4, 4)));
    clear_to(1, 0, 0, 1);
    assert_true(eglMakeCurrent(test_display(), second, first, eglGetCurrentContext()));
    clear_to(0, 0, 1, 1);
    assert_pixel(0, 0, 255, 0, 0, 255);
    assert_egl_fails(eglSwapBuffers(test_display(), first), EGL_BAD_SURFACE);
    assert_true(eglSwapBuffers(test_display(), second));
    enter_new_context(second);
    assert_pixel(3, 3, 0, 0, 255, 255);
}

static void a_destroyed_surface_lasts_while_it_is_current(void **state)
{
    EGLSurface surface = eglGetCurrentSurface(EGL_DRAW);
    assert_true(eglDestroySurface(test_display(), surface));
    assert_egl_fails(eglDestroySurface(test_display(), surface), EGL_BAD_SURFACE);
    clear_to(0, 1, 0, 1);
    assert_pixel(0, 0, 0, 255, 0, 255);
}

static void a_pbuffer_may_be_empty(void **state)
{
    EGLSurface surface = make_pbuffer(usual_config(), NULL);
    assert_int_equal(surface_attribute(surface, EGL_WIDTH), 0);
    enter_new_context(surface);
    assert_int_equal(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    use_white();
    clear_to(1, 1, 1, 1);
    draw_full_screen();
    glFinish();
}

static void the_largest_pbuffer_stands_in_for_one_too_large(void **state)
{
    EGLint most = config_attribute(usual_config(), EGL_MAX_PBUFFER_WIDTH);
    assert_egl_fails(eglCreatePbufferSurface(test_display(), usual_config(), LIST(SIZE(most + 1, 2))),
                     EGL_BAD_ALLOC);
    EGLSurface surface =
        make_pbuffer(usual_config(), LIST(SIZE(INT32_MAX, 2), EGL_LARGEST_PBUFFER, EGL_TRUE));
    assert_int_equal(surface_attribute(surface, EGL_WIDTH), most);
    assert_int_equal(surface_attribute(surface, EGL_HEIGHT), 2);
    enter_new_context(surface);
    clear_to(1, 0, 1, 1);
    assert_pixel(most - 1, 1, 255, 0, 255, 255);
}

static void attributes_are_kept(void **state)
{
    EGLDisplay display = test_display();
    EGLSurface surface = eglGetCurrentSurface(EGL_DRAW);
    EGLint value = 7;
    assert_int_equal(surface_attribute(surface, EGL_CONFIG_ID),
                     config_attribute(usual_config(), EGL_CONFIG_ID));
    assert_int_equal(surface_attribute(surface, EGL_RENDER_BUFFER), EGL_BACK_BUFFER);
    assert_int_equal(surface_attribute(surface, EGL_PIXEL_ASPECT_RATIO), EGL_UNKNOWN);
    assert_true(eglSurfaceAttrib(display, surface, EGL_SWAP_BEHAVIOR, EGL_BUFFER_DESTROYED));
    assert_int_equal(surface_attribute(surface, EGL_SWAP_BEHAVIOR), EGL_BUFFER_DESTROYED);
    assert_egl_fails(eglSurfaceAttrib(display, surface, EGL_SWAP_BEHAVIOR, 0), EGL_BAD_PARAMETER);
    assert_egl_fails(eglSurfaceAttrib(display, surface, EGL_WIDTH, 1), EGL_BAD_ATTRIBUTE);
    assert_egl_fails(eglQuerySurface(display, surface, EGL_RED_SIZE, &value), EGL_BAD_ATTRIBUTE);
    assert_egl_fails(eglQuerySurface(display, eglGetCurrentContext(), EGL_WIDTH, &value), EGL_BAD_SURFACE);
    assert_int_equal(value, 7);
}

static void bad_surfaces_are_refused(void **state)
{
    EGLDisplay display = test_display();
    EGLConfig config = usual_config();
    assert_egl_fails(eglCreatePbufferSurface(display, NULL, NULL), EGL_BAD_CONFIG);
    assert_egl_fails(eglCreatePbufferSurface(display, config, LIST(SIZE(-1, 1))), EGL_BAD_PARAMETER);
    assert_egl_fails(eglCreatePbufferSurface(display, config, LIST(EGL_SAMPLES, 4)), EGL_BAD_ATTRIBUTE);
    assert_egl_fails(eglCreatePbufferSurface(display, config, LIST(EGL_TEXTURE_TARGET, EGL_TEXTURE_2D)),
                     EGL_BAD_MATCH);
    assert_egl_fails(eglCreateWindowSurface(display, EGL_NO_CONFIG_KHR, 1, NULL), EGL_BAD_NATIVE_WINDOW);
    assert_egl_fails(eglCreatePlatformPixmapSurface(display, config, &config, NULL), EGL_BAD_NATIVE_PIXMAP);
    assert_egl_fails(eglCopyBuffers(display, eglGetCurrentSurface(EGL_DRAW), 1), EGL_BAD_NATIVE_PIXMAP);
    assert_egl_fails(eglCreatePbufferFromClientBuffer(display, EGL_OPENVG_IMAGE, NULL, config, NULL),
                     EGL_BAD_PARAMETER);
}

/* Leaves a new texture bound in the current context. */
static EGLSurface bind_yellow_pbuffer(EGLint format)
{
    EGLSurface window = eglGetCurrentSurface(EGL_DRAW);
    EGLSurface surface = make_pbuffer(usual_config(), LIST(SIZE(4, 4), TEXTURE(format)));
    assert_true(eglMakeCurrent(test_display(), surface, surface, eglGetCurrentContext()));
    clear_to(1, 1, 0, 0);
    assert_true(eglMakeCurrent(test_display(), window, window, eglGetCurrentContext()));
    bind_new_texture(GL_TEXTURE_2D);
    assert_true(eglBindTexImage(test_display(), surface, EGL_BACK_BUFFER));
    return surface;
}

static void a_pbuffer_serves_as_a_texture_until_released(void **state)
{
    bind_yellow_pbuffer(EGL_TEXTURE_RGB);
    draw_texture();
    assert_pixel(8, 8, 255, 255, 0, 255);
    EGLSurface surface = bind_yellow_pbuffer(EGL_TEXTURE_RGBA);
    draw_texture();
    assert_pixel(8, 8, 255, 255, 0, 0);

    assert_egl_fails(eglBindTexImage(test_display(), surface, EGL_BACK_BUFFER), EGL_BAD_ACCESS);
    assert_egl_fails(eglReleaseTexImage(test_display(), surface, EGL_SINGLE_BUFFER), EGL_BAD_PARAMETER);
    assert_true(eglReleaseTexImage(test_display(), surface, EGL_BACK_BUFFER));
    GLint width = -1;
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
    assert_int_equal(width, 0);
    assert_egl_fails(eglBindTexImage(test_display(), eglGetCurrentSurface(EGL_DRAW), EGL_BACK_BUFFER),
                     EGL_BAD_MATCH);
}

static void deleting_the_texture_releases_the_pbuffer(void **state)
{
    EGLSurface surface = bind_yellow_pbuffer(EGL_TEXTURE_RGBA);
    glDeleteTextures(1, &(GLuint){(GLuint)get_integer(GL_TEXTURE_BINDING_2D)});
    bind_new_texture(GL_TEXTURE_2D);
    assert_true(eglBindTexImage(test_display(), surface, EGL_BACK_BUFFER));
    assert_true(eglDestroySurface(test_display(), surface));
    draw_texture();
    assert_pixel(8, 8, 255, 255, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(every_config_has_the_buffers_that_it_claims),
        API_TEST(a_multisampled_pbuffer_is_resolved_when_read),
        API_TEST(an_srgb_pbuffer_encodes_when_asked),
        API_TEST(drawing_and_reading_may_use_two_surfaces),
        API_TEST(a_destroyed_surface_lasts_while_it_is_current),
        API_TEST(a_pbuffer_may_be_empty),
        API_TEST(the_largest_pbuffer_stands_in_for_one_too_large),
        API_TEST(attributes_are_kept),
        API_TEST(bad_surfaces_are_refused),
        API_TEST(a_pbuffer_serves_as_a_texture_until_released),
        API_TEST(deleting_the_texture_releases_the_pbuffer),
    };
    return RUN_API_TESTS(tests);
}
