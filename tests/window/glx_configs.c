/* GLX's configs and visuals, its pbuffers, and what it says of itself. */
#include <stdio.h>

#include "glx_harness.h"

static void every_config_gives_the_buffers_that_it_names(void **state)
{
    static const int pairs[][2] = {
        {GLX_RED_SIZE, GL_RED_BITS},
        {GLX_ALPHA_SIZE, GL_ALPHA_BITS},
        {GLX_DEPTH_SIZE, GL_DEPTH_BITS},
        {GLX_STENCIL_SIZE, GL_STENCIL_BITS},
        {GLX_SAMPLES, GL_SAMPLES},
        {GLX_ACCUM_RED_SIZE, GL_ACCUM_RED_BITS},
        {GLX_DOUBLEBUFFER, GL_DOUBLEBUFFER},
        {GLX_FRAMEBUFFER_SRGB_CAPABLE_ARB, GL_FRAMEBUFFER_SRGB_CAPABLE_EXT},
    };
    int count = 0;
    GLXFBConfig *configs = glXGetFBConfigs(dpy, 0, &count);
    assert_true(count > 100);
    for (int i = 0; i < count; i++) {
        /* The way of GLX 1.2, which knows only the visual. */
        XVisualInfo *visual = glXGetVisualFromFBConfig(dpy, configs[i]);
        GLXContext context = glXCreateContext(dpy, visual, NULL, True);
        Window window = x_window(dpy, visual->visualid, 1, 1);
        assert_true(glXMakeCurrent(dpy, window, context));
        for (size_t j = 0; j < COUNT(pairs); j++) {
            int value = -1;
            assert_int_equal(glXGetConfig(dpy, visual, pairs[j][0], &value), Success);
            assert_int_equal(value, config_value(configs[i], pairs[j][0]));
            assert_int_equal(value, get_integer((GLenum)pairs[j][1]));
        }
        glXMakeCurrent(dpy, None, NULL);
        glXDestroyContext(dpy, context);
        XDestroyWindow(dpy, window);
        XFree(visual);
    }
    XFree(configs);
}

static void the_best_config_has_no_more_than_was_asked_for(void **state)
{
    GLXFBConfig plain = choose_config(NULL);
    static const int absent[] = {GLX_ALPHA_SIZE,  GLX_DOUBLEBUFFER,   GLX_SAMPLES,
                                 GLX_DEPTH_SIZE,  GLX_ACCUM_RED_SIZE, GLX_FRAMEBUFFER_SRGB_CAPABLE_ARB,
                                 GLX_STENCIL_SIZE};
    for (size_t i = 0; i < COUNT(absent); i++)
        assert_int_equal(config_value(plain, absent[i]), 0);
    assert_int_equal(config_value(choose_config(ATTRIBUTES(GLX_DEPTH_SIZE, 1)), GLX_DEPTH_SIZE), 24);
    assert_int_equal(config_value(choose_config(ATTRIBUTES(GLX_DEPTH_SIZE, 32)), GLX_DEPTH_SIZE), 32);
    assert_int_equal(config_value(choose_config(ATTRIBUTES(GLX_SAMPLES, 2)), GLX_SAMPLES), 4);
    assert_ptr_equal(choose_config(ATTRIBUTES(GLX_DRAWABLE_TYPE, GLX_DONT_CARE, GLX_RED_SIZE, GLX_DONT_CARE)),
                     plain);
    assert_ptr_equal(
        choose_config(ATTRIBUTES(GLX_STEREO, True, GLX_FBCONFIG_ID, config_value(plain, GLX_FBCONFIG_ID))),
        plain);
}

static void impossible_wishes_find_nothing(void **state)
{
    static const int wishes[][3] = {
        {GLX_STEREO, True}, {GLX_LEVEL, 1}, {GLX_RENDER_TYPE, GLX_COLOR_INDEX_BIT},
        {GLX_RED_SIZE, 9},  {0x7777, 0},
    };
    for (size_t i = 0; i < COUNT(wishes); i++) {
        int count = -1;
        assert_null(glXChooseFBConfig(dpy, 0, wishes[i], &count));
        assert_int_equal(count, 0);
    }
    assert_null(glXChooseVisual(dpy, 0, ATTRIBUTES(GLX_DOUBLEBUFFER)));
    int value;
    assert_int_equal(glXGetFBConfigAttrib(dpy, choose_config(NULL), 0x7777, &value), GLX_BAD_ATTRIBUTE);
}

static int visual_value(int *attributes, int attribute)
{
    XVisualInfo *visual = glXChooseVisual(dpy, 0, attributes);
    assert_non_null(visual);
    int value = -1;
    assert_int_equal(glXGetConfig(dpy, visual, attribute, &value), Success);
    XFree(visual);
    return value;
}

static void a_visuals_booleans_stand_alone(void **state)
{
    assert_int_equal(visual_value(ATTRIBUTES(GLX_RGBA), GLX_DOUBLEBUFFER), False);
    assert_int_equal(visual_value(ATTRIBUTES(GLX_DOUBLEBUFFER, GLX_RGBA), GLX_DOUBLEBUFFER), True);
    assert_int_equal(visual_value(ATTRIBUTES(GLX_RGBA, GLX_STENCIL_SIZE, 1, GLX_USE_GL), GLX_STENCIL_SIZE),
                     8);
}

static void the_default_visual_has_what_most_programs_need(void **state)
{
    XVisualInfo visual = {.visualid = XVisualIDFromVisual(DefaultVisual(dpy, 0))};
    static const int expected[][2] = {{GLX_DOUBLEBUFFER, True}, {GLX_DEPTH_SIZE, 24}, {GLX_STENCIL_SIZE, 8}};
    for (size_t i = 0; i < COUNT(expected); i++) {
        int value = -1;
        assert_int_equal(glXGetConfig(dpy, &visual, expected[i][0], &value), Success);
        assert_int_equal(value, expected[i][1]);
    }
}

static void a_pbuffer_has_two_buffers(void **state)
{
    GLXFBConfig config =
        choose_config(ATTRIBUTES(GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, GLX_DOUBLEBUFFER, True));
    GLXPbuffer pbuffer = make_pbuffer(config);
    bind_new_context(config, pbuffer);
    assert_int_equal(drawable_value(pbuffer, GLX_WIDTH), SIZE);
    assert_int_equal(drawable_value(pbuffer, GLX_PRESERVED_CONTENTS), True);
    clear_to(RED);
    glReadBuffer(GL_FRONT);
    assert_pixels(0, 0, SIZE, SIZE, 0, 0, 0, 255);
    glXSwapBuffers(dpy, pbuffer);
    clear_to(GREEN);
    assert_pixels(0, 0, SIZE, SIZE, 255, 0, 0, 255);

    glXSelectEvent(dpy, pbuffer, GLX_PBUFFER_CLOBBER_MASK);
    unsigned long mask = 0;
    glXGetSelectedEvent(dpy, pbuffer, &mask);
    assert_int_equal(mask, GLX_PBUFFER_CLOBBER_MASK);
}

static void a_pbuffer_is_known_on_another_connection(void **state)
{
    GLXFBConfig config = choose_config(NULL);
    GLXPbuffer pbuffer = make_pbuffer(config);
    bind_new_context(config, pbuffer);
    clear_to(BLUE);
    Display *other = x_open();
    assert_true(
        glXMakeCurrent(other, pbuffer, glXCreateNewContext(other, config, GLX_RGBA_TYPE, NULL, True)));
    assert_pixels(0, 0, SIZE, SIZE, 0, 0, 255, 255);
    XCloseDisplay(other);
    assert_null(glXGetCurrentContext());
}

static void a_pbuffer_past_the_limit_fails_or_shrinks(void **state)
{
    GLXFBConfig config = choose_config(NULL);
    int limit = config_value(config, GLX_MAX_PBUFFER_WIDTH);
    int attributes[] = {
        GLX_PBUFFER_WIDTH, limit + 1, GLX_PBUFFER_HEIGHT, 2, GLX_LARGEST_PBUFFER, False, None};
    assert_int_equal(glXCreatePbuffer(dpy, config, attributes), None);
    assert_x_error(BadAlloc);
    attributes[5] = True;
    GLXPbuffer pbuffer = glXCreatePbuffer(dpy, config, attributes);
    assert_int_equal(drawable_value(pbuffer, GLX_WIDTH), limit);
    assert_int_equal(drawable_value(pbuffer, GLX_HEIGHT), 2);
}

static void drawables_of_the_wrong_type_are_errors(void **state)
{
    GLXFBConfig config = choose_config(NULL);
    Window window = make_window(config);
    Pixmap bitmap = XCreatePixmap(dpy, window, 4, 4, 1);
    assert_int_equal(glXCreateWindow(dpy, config, bitmap, NULL), None);
    assert_x_error(BadWindow);
    assert_int_equal(glXCreatePixmap(dpy, config, window, NULL), None);
    assert_x_error(BadPixmap);
    assert_int_equal(glXCreatePixmap(dpy, config, bitmap, NULL), None);
    assert_x_error(BadMatch);
    glXDestroyPixmap(dpy, make_pbuffer(config));
    assert_glx_error(GLXBadPixmap);
    glXDestroyPbuffer(dpy, window);
    assert_glx_error(GLXBadPbuffer);
    glXDestroyWindow(dpy, window);
    assert_glx_error(GLXBadWindow);
}

static void each_window_has_a_swap_interval(void **state)
{
    assert_int_equal(GLX(SwapIntervalSGI)(1), GLX_BAD_CONTEXT);
    Window other = make_window(choose_config(NULL)), window = open_window(NULL);
    assert_int_equal(GLX(GetSwapIntervalMESA)(), 1);
    assert_int_equal(GLX(SwapIntervalSGI)(0), GLX_BAD_VALUE);
    assert_int_equal(GLX(SwapIntervalSGI)(2), 0);
    assert_int_equal(drawable_value(window, GLX_SWAP_INTERVAL_EXT), 2);
    assert_int_equal(GLX(SwapIntervalMESA)(0), 0);
    GLX(SwapIntervalEXT)(dpy, other, INT32_MAX);
    assert_int_equal(GLX(GetSwapIntervalMESA)(), 0);
    assert_int_equal(drawable_value(other, GLX_SWAP_INTERVAL_EXT),
                     drawable_value(other, GLX_MAX_SWAP_INTERVAL_EXT));
    GLX(SwapIntervalEXT)(dpy, window, -1);
    assert_x_error(BadValue);
}

static void the_renderer_is_described_before_there_is_a_context(void **state)
{
    assert_string_equal(glXGetClientString(dpy, GLX_VENDOR), "Smalti");
    assert_non_null(strstr(glXQueryExtensionsString(dpy, 0), "GLX_MESA_query_renderer"));
    unsigned version[3];
    assert_false(GLX(QueryCurrentRendererIntegerMESA)(GLX_RENDERER_VERSION_MESA, version));
    assert_false(GLX(QueryRendererIntegerMESA)(dpy, 0, 1, GLX_RENDERER_VERSION_MESA, version));
    assert_true(GLX(QueryRendererIntegerMESA)(dpy, 0, 0, GLX_RENDERER_VERSION_MESA, version));
    const char *name = GLX(QueryRendererStringMESA)(dpy, 0, 0, GLX_RENDERER_DEVICE_ID_MESA);
    char expected[64];
    snprintf(expected, sizeof expected, "Smalti %u.%u.%u", version[0], version[1], version[2]);
    assert_string_equal(name, expected);

    open_window(NULL);
    assert_string_equal(name, glGetString(GL_RENDERER));
    assert_string_equal(GLX(QueryCurrentRendererStringMESA)(GLX_RENDERER_VENDOR_ID_MESA),
                        glGetString(GL_VENDOR));
    assert_true(GLX(QueryCurrentRendererIntegerMESA)(GLX_RENDERER_OPENGL_CORE_PROFILE_VERSION_MESA, version));
    assert_int_equal(version[0] * 10 + version[1], 46);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GLX_TEST(every_config_gives_the_buffers_that_it_names),
        GLX_TEST(the_best_config_has_no_more_than_was_asked_for),
        GLX_TEST(impossible_wishes_find_nothing),
        GLX_TEST(a_visuals_booleans_stand_alone),
        GLX_TEST(the_default_visual_has_what_most_programs_need),
        GLX_TEST(a_pbuffer_has_two_buffers),
        GLX_TEST(a_pbuffer_is_known_on_another_connection),
        GLX_TEST(a_pbuffer_past_the_limit_fails_or_shrinks),
        GLX_TEST(drawables_of_the_wrong_type_are_errors),
        GLX_TEST(each_window_has_a_swap_interval),
        GLX_TEST(the_renderer_is_described_before_there_is_a_context),
    };
    return RUN_X_TESTS(tests, X_SHARED_MEMORY);
}
