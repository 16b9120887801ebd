/* EGL's windows and pixmaps on X, through Xlib, xcb and the default display. */
#include "egl_window.h"
#include "x_server.h"

#include <X11/Xlib-xcb.h>

#define ANY_API EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT | EGL_OPENGL_ES2_BIT
#define X_TEST(function) cmocka_unit_test_setup_teardown(function, connect_to_server, disconnect)

enum { WIDTH = 41, HEIGHT = 30 };

static Display *x;
static EGLDisplay display;
static EGLConfig config;
static Window window;

static void use_display(EGLDisplay next)
{
    display = next;
    assert_true(eglInitialize(display, NULL, NULL));
    config = first_config(display, LIST(ANY_API));
}

static int connect_to_server(void **state)
{
    x = x_open();
    use_display(eglGetDisplay(x));
    return 0;
}

/* In the order that is hardest on the driver: the surface is still current when the connection closes. */
static int disconnect(void **state)
{
    assert_true(eglTerminate(display));
    assert_true(eglTerminate(eglGetDisplay(x)));
    XCloseDisplay(x);
    assert_true(eglReleaseThread());
    return 0;
}

static EGLint config_value(EGLConfig of, EGLint attribute)
{
    EGLint value = -1;
    assert_true(eglGetConfigAttrib(display, of, attribute, &value));
    return value;
}

static void make_window(void)
{
    window = x_window(x, (VisualID)config_value(config, EGL_NATIVE_VISUAL_ID), WIDTH, HEIGHT);
}

static EGLSurface enter_window(EGLenum api, const EGLint *attributes)
{
    make_window();
    EGLSurface surface = eglCreateWindowSurface(display, config, window, attributes);
    enter_surface(display, config, surface, api);
    return surface;
}

static void assert_window_is(uint32_t colour)
{
    assert_x_pixels(x, window, 0, 0, WIDTH, HEIGHT, colour);
}

static void draw_flag(void)
{
    fill_all(RED);
    fill(0, 0, 10, 5, BLUE);
}

static void assert_flag(Drawable drawable)
{
    assert_x_pixels(x, drawable, 0, 0, WIDTH, HEIGHT - 5, RED);
    assert_x_pixels(x, drawable, 0, HEIGHT - 5, 10, 5, BLUE);
    assert_x_pixels(x, drawable, 10, HEIGHT - 5, WIDTH - 10, 5, RED);
}

static void assert_surface_shows(EGLSurface surface)
{
    enter_surface(display, config, surface, EGL_OPENGL_API);
    draw_flag();
    assert_true(swap());
    assert_true(eglWaitClient());
    assert_flag(window);
}

static void only_a_swap_shows_the_back_buffer(void **state)
{
    static const EGLenum apis[] = {EGL_OPENGL_API, EGL_OPENGL_ES_API};
    for (size_t i = 0; i < COUNT(apis); i++) {
        enter_window(apis[i], NULL);
        assert_int_equal(context_value(EGL_RENDER_BUFFER), EGL_BACK_BUFFER);
        draw_flag();
        glFinish();
        assert_window_is(0);
        assert_true(swap());
        assert_flag(window);
    }
}

static void the_platform_calls_take_the_address_of_a_window(void **state)
{
    LOAD(PFNEGLCREATEPLATFORMWINDOWSURFACEEXTPROC, eglCreatePlatformWindowSurfaceEXT);
    assert_ptr_equal(eglGetPlatformDisplay(EGL_PLATFORM_X11_KHR, x, NULL), display);
    make_window();
    assert_surface_shows(eglCreatePlatformWindowSurface(display, config, &window,
                                                        WIDE_LIST(EGL_RENDER_BUFFER, EGL_BACK_BUFFER)));
    make_window();
    assert_surface_shows(eglCreatePlatformWindowSurfaceEXT(display, config, &window,
                                                           LIST(EGL_RENDER_BUFFER, EGL_BACK_BUFFER)));
}

static void xcb_has_windows(void **state)
{
    use_display(eglGetPlatformDisplay(EGL_PLATFORM_XCB_EXT, XGetXCBConnection(x),
                                      WIDE_LIST(EGL_PLATFORM_XCB_SCREEN_EXT, 0)));
    make_window();
    const xcb_window_t id_and_noise[] = {(xcb_window_t)window, UINT32_MAX};
    assert_surface_shows(eglCreatePlatformWindowSurface(display, config, (void *)id_and_noise, NULL));
}

static void the_default_display_has_windows(void **state)
{
    use_display(eglGetDisplay(EGL_DEFAULT_DISPLAY));
    make_window();
    assert_surface_shows(eglCreateWindowSurface(display, config, window, NULL));
}

static void the_platform_connects_by_itself(void **state)
{
    use_display(eglGetPlatformDisplay(EGL_PLATFORM_X11_KHR, EGL_DEFAULT_DISPLAY, NULL));
    make_window();
    assert_surface_shows(eglCreatePlatformWindowSurface(display, config, &window, NULL));
}

static void a_screen_must_exist(void **state)
{
    assert_egl_fails(
        eglGetPlatformDisplay(EGL_PLATFORM_X11_KHR, x, WIDE_LIST(EGL_PLATFORM_X11_SCREEN_KHR, 1)),
        EGL_BAD_ATTRIBUTE);
    assert_egl_fails(eglGetPlatformDisplay(EGL_PLATFORM_XCB_EXT, XGetXCBConnection(x),
                                           WIDE_LIST(EGL_PLATFORM_XCB_SCREEN_EXT, 1)),
                     EGL_BAD_ATTRIBUTE);
}

static int depth_of(EGLConfig of)
{
    XVisualInfo wanted = {.visualid = (VisualID)config_value(of, EGL_NATIVE_VISUAL_ID)};
    XVisualInfo *info = XGetVisualInfo(x, VisualIDMask, &wanted, &(int){0});
    int depth = info->depth;
    XFree(info);
    return depth;
}

static void a_window_is_translucent_only_by_choice(void **state)
{
    EGLConfig configs[2];
    assert_true(eglChooseConfig(display, LIST(ANY_API, EGL_ALPHA_SIZE, 8), configs, 2, &(EGLint){0}));
    assert_int_equal(depth_of(configs[0]), 24);
    assert_int_equal(depth_of(configs[1]), 32);
    config = configs[1];
    enter_window(EGL_OPENGL_API, NULL);
    clear_to(0, 0.2F, 0, 0.4F);
    assert_true(swap());
    assert_window_is(0x66003300);
}

static EGLint count_configs(const EGLint *wanted)
{
    EGLint count = -1;
    assert_true(eglChooseConfig(display, wanted, NULL, 0, &count));
    return count;
}

static void the_type_of_visual_counts_only_for_windows(void **state)
{
    assert_int_equal(count_configs(LIST(EGL_NATIVE_VISUAL_TYPE, TrueColor)), count_configs(NULL));
    assert_int_equal(count_configs(LIST(EGL_NATIVE_VISUAL_TYPE, PseudoColor)), 0);
    assert_int_equal(
        count_configs(LIST(EGL_NATIVE_VISUAL_TYPE, PseudoColor, EGL_SURFACE_TYPE, EGL_PBUFFER_BIT)),
        count_configs(NULL));
}

static void samples_are_resolved(void **state)
{
    config = first_config(display, LIST(ANY_API, EGL_SAMPLES, 4));
    enter_window(EGL_OPENGL_API, NULL);
    fill_all(0);
    glEnable(GL_SAMPLE_COVERAGE);
    glSampleCoverage(0.5F, GL_FALSE);
    glColor3ub(200, 100, 0);
    glRectf(-1, -1, 1, 1);
    assert_true(swap());
    assert_window_is(100 << 16 | 50 << 8);
}

static void an_srgb_window_gets_encoded_colours(void **state)
{
    enter_window(EGL_OPENGL_ES_API, LIST(EGL_GL_COLORSPACE, EGL_GL_COLORSPACE_SRGB));
    clear_to(0.2F, 0, 1, 1);
    assert_true(swap());
    assert_window_is(0x7c00ff);
}

static void a_flush_shows_a_single_buffer(void **state)
{
    static const EGLenum apis[] = {EGL_OPENGL_API, EGL_OPENGL_ES_API};
    for (size_t i = 0; i < COUNT(apis); i++) {
        enter_window(apis[i], LIST(EGL_RENDER_BUFFER, EGL_SINGLE_BUFFER));
        assert_int_equal(context_value(EGL_RENDER_BUFFER), EGL_SINGLE_BUFFER);
        draw_flag();
        glFlush();
        assert_flag(window);
        assert_pixel(0, 0, 0, 0, 255, 255);
        assert_true(swap());
        assert_int_equal(surface_value(EGL_BUFFER_AGE_EXT), 0);
    }
}

static void the_front_buffer_is_drawn_over_the_last_frame(void **state)
{
    enter_window(EGL_OPENGL_API, NULL);
    fill_all(RED);
    assert_true(swap());
    fill_all(GREEN);
    glDrawBuffer(GL_FRONT);
    fill(0, 0, 10, 5, BLUE);
    glFlush();
    assert_flag(window);
}

static void resize(unsigned width, unsigned height)
{
    XResizeWindow(x, window, width, height);
    XSync(x, False);
}

static void a_resize_within_a_frame_loses_nothing(void **state)
{
    enter_window(EGL_OPENGL_API, NULL);
    draw_flag();
    resize(2 * WIDTH, 2 * HEIGHT);
    assert_int_equal(surface_value(EGL_WIDTH), 2 * WIDTH);
    fill(WIDTH, 0, WIDTH, 2 * HEIGHT, GREEN);
    assert_true(swap());
    assert_flag(window);
    assert_x_pixels(x, window, WIDTH, 0, WIDTH, 2 * HEIGHT, GREEN);

    fill_all(BLUE);
    resize(7, 3);
    assert_true(swap());
    assert_x_pixels(x, window, 0, 0, 7, 3, BLUE);
    assert_int_equal(surface_value(EGL_HEIGHT), 3);
}

static void drawing_outlives_the_window(void **state)
{
    EGLSurface surface = enter_window(EGL_OPENGL_API, NULL);
    assert_true(swap());
    XDestroyWindow(x, window);
    XSync(x, False);
    fill_all(GREEN);
    assert_egl_fails(swap(), EGL_BAD_NATIVE_WINDOW);
    assert_egl_fails(eglWaitNative(EGL_CORE_NATIVE_ENGINE), EGL_BAD_CURRENT_SURFACE);
    assert_pixels(0, 0, WIDTH, HEIGHT, 0, 255, 0, 255);
    assert_true(eglDestroySurface(display, surface));
    /* Xlib would end the test at any error that reached it. */
    XSync(x, False);
}

static void the_back_buffer_is_one_frame_old(void **state)
{
    LOAD(PFNEGLSWAPBUFFERSWITHDAMAGEKHRPROC, eglSwapBuffersWithDamageKHR);
    EGLSurface surface = enter_window(EGL_OPENGL_ES_API, NULL);
    assert_int_equal(surface_value(EGL_BUFFER_AGE_EXT), 0);
    fill_all(RED);
    assert_true(swap());
    assert_int_equal(surface_value(EGL_BUFFER_AGE_EXT), 1);
    fill(0, 0, 10, 5, BLUE);
    EGLint rectangles[] = {-5, -5, 15, 10, INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX};
    assert_true(eglSwapBuffersWithDamageKHR(display, surface, rectangles, 2));
    assert_flag(window);
    assert_egl_fails(eglSwapBuffersWithDamageKHR(display, surface, rectangles, -1), EGL_BAD_PARAMETER);
    assert_egl_fails(eglSwapBuffersWithDamageKHR(display, surface, NULL, 1), EGL_BAD_PARAMETER);
    resize(WIDTH + 1, HEIGHT);
    assert_int_equal(surface_value(EGL_BUFFER_AGE_EXT), 0);
}

static void a_damage_region_follows_the_age_once_a_frame(void **state)
{
    LOAD(PFNEGLSETDAMAGEREGIONKHRPROC, eglSetDamageRegionKHR);
    EGLSurface surface = enter_window(EGL_OPENGL_ES_API, NULL);
    EGLint region[] = {0, 0, 10, 5};
    fill_all(RED);
    assert_true(swap());
    assert_egl_fails(eglSetDamageRegionKHR(display, surface, region, 1), EGL_BAD_ACCESS);
    assert_int_equal(surface_value(EGL_BUFFER_AGE_EXT), 1);
    assert_true(eglSetDamageRegionKHR(display, surface, region, 1));
    assert_egl_fails(eglSetDamageRegionKHR(display, surface, region, 1), EGL_BAD_ACCESS);
    fill(0, 0, 10, 5, BLUE);
    assert_true(swap());
    assert_flag(window);
    assert_true(eglSurfaceAttrib(display, surface, EGL_SWAP_BEHAVIOR, EGL_BUFFER_PRESERVED));
    assert_egl_fails(eglSetDamageRegionKHR(display, surface, region, 1), EGL_BAD_MATCH);
}

static Pixmap make_pixmap(unsigned depth)
{
    return XCreatePixmap(x, DefaultRootWindow(x), WIDTH, HEIGHT, depth);
}

static void fill_natively(Pixmap pixmap, int top, unsigned height, uint32_t colour)
{
    GC gc = XCreateGC(x, pixmap, GCForeground, &(XGCValues){.foreground = colour});
    XFillRectangle(x, pixmap, gc, 0, top, WIDTH, height);
    XFreeGC(x, gc);
}

static void x_and_opengl_take_turns_on_a_pixmap(void **state)
{
    Pixmap pixmap = make_pixmap(24);
    fill_natively(pixmap, 0, HEIGHT, RED);
    config = first_config(
        display, LIST(ANY_API, EGL_SURFACE_TYPE, EGL_PIXMAP_BIT, EGL_MATCH_NATIVE_PIXMAP, (EGLint)pixmap));
    enter_surface(display, config, eglCreatePixmapSurface(display, config, pixmap, NULL), EGL_OPENGL_API);
    assert_int_equal(surface_value(EGL_RENDER_BUFFER), EGL_SINGLE_BUFFER);
    fill(0, 0, 10, 5, BLUE);
    assert_true(eglWaitClient());
    assert_flag(pixmap);

    fill_natively(pixmap, 0, 1, GREEN);
    assert_true(eglWaitNative(EGL_CORE_NATIVE_ENGINE));
    assert_pixels(0, HEIGHT - 1, WIDTH, 1, 0, 255, 0, 255);
    assert_pixels(0, 0, 10, 5, 0, 0, 255, 255);
}

/* The default display has a connection of its own, whose requests the program's may overtake. */
static void finishing_waits_for_the_server(void **state)
{
    use_display(eglGetDisplay(EGL_DEFAULT_DISPLAY));
    enum { SIDE = 600 };
    Pixmap pixmap = XCreatePixmap(x, DefaultRootWindow(x), SIDE, SIDE, 24);
    XSync(x, False);
    enter_surface(display, config, eglCreatePixmapSurface(display, config, pixmap, NULL), EGL_OPENGL_API);
    for (uint32_t i = 0; i < 20; i++) {
        fill_all(i % 2 ? RED : BLUE);
        glFinish();
        assert_x_pixels(x, pixmap, 0, SIDE - 1, 1, 1, i % 2 ? RED : BLUE);
    }
}

static void a_pbuffer_is_copied_to_a_pixmap(void **state)
{
    EGLSurface surface = eglCreatePbufferSurface(display, config, LIST(EGL_WIDTH, WIDTH, EGL_HEIGHT, HEIGHT));
    Pixmap pixmap = make_pixmap(24);
    assert_egl_fails(eglCopyBuffers(display, surface, pixmap), EGL_BAD_SURFACE);
    enter_surface(display, config, surface, EGL_OPENGL_API);
    draw_flag();
    assert_true(eglCopyBuffers(display, surface, pixmap));
    assert_flag(pixmap);
    assert_egl_fails(eglCopyBuffers(display, surface, make_pixmap(1)), EGL_BAD_MATCH);
    assert_egl_fails(eglCopyBuffers(display, surface, DefaultRootWindow(x)), EGL_BAD_NATIVE_PIXMAP);
}

static void surfaces_check_their_arguments(void **state)
{
    EGLSurface surface = enter_window(EGL_OPENGL_API, NULL);
    assert_egl_fails(eglCreateWindowSurface(display, config, window, NULL), EGL_BAD_ALLOC);
    assert_egl_fails(eglBindTexImage(display, surface, EGL_BACK_BUFFER), EGL_BAD_SURFACE);
    assert_int_equal(surface_value(EGL_TEXTURE_FORMAT), -1);
    assert_true(eglDestroySurface(display, surface));
    assert_egl_fails(eglCreateWindowSurface(display, config, window, LIST(EGL_WIDTH, 1)), EGL_BAD_ATTRIBUTE);
    assert_egl_fails(eglCreateWindowSurface(display, config, 0, NULL), EGL_BAD_NATIVE_WINDOW);
    assert_egl_fails(eglCreateWindowSurface(display, config, window + 999, NULL), EGL_BAD_NATIVE_WINDOW);
    assert_egl_fails(eglCreateWindowSurface(display, config, make_pixmap(24), NULL), EGL_BAD_NATIVE_WINDOW);
    assert_egl_fails(eglCreatePixmapSurface(display, config, window, NULL), EGL_BAD_NATIVE_PIXMAP);
    assert_egl_fails(eglCreatePixmapSurface(display, first_config(display, LIST(ANY_API, EGL_SAMPLES, 4)),
                                            make_pixmap(24), NULL),
                     EGL_BAD_MATCH);
    assert_surface_shows(eglCreateWindowSurface(display, config, window, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        X_TEST(only_a_swap_shows_the_back_buffer),
        X_TEST(the_platform_calls_take_the_address_of_a_window),
        X_TEST(xcb_has_windows),
        X_TEST(the_default_display_has_windows),
        X_TEST(the_platform_connects_by_itself),
        X_TEST(a_screen_must_exist),
        X_TEST(a_window_is_translucent_only_by_choice),
        X_TEST(the_type_of_visual_counts_only_for_windows),
        X_TEST(samples_are_resolved),
        X_TEST(an_srgb_window_gets_encoded_colours),
        X_TEST(a_flush_shows_a_single_buffer),
        X_TEST(the_front_buffer_is_drawn_over_the_last_frame),
        X_TEST(a_resize_within_a_frame_loses_nothing),
        X_TEST(drawing_outlives_the_window),
        X_TEST(the_back_buffer_is_one_frame_old),
        X_TEST(a_damage_region_follows_the_age_once_a_frame),
        X_TEST(x_and_opengl_take_turns_on_a_pixmap),
        X_TEST(finishing_waits_for_the_server),
        X_TEST(a_pbuffer_is_copied_to_a_pixmap),
        X_TEST(surfaces_check_their_arguments),
    };
    return RUN_X_TESTS(tests, X_SHARED_MEMORY) + RUN_X_TESTS(tests, X_PLAIN_PROTOCOL);
}
