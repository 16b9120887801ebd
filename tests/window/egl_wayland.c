/* EGL's windows on Wayland. */
#include <wayland-egl.h>

#include "compositor.h"
#include "egl_window.h"

#define ANY_API EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT | EGL_OPENGL_ES2_BIT
#define WAYLAND_TEST(function) cmocka_unit_test_setup_teardown(function, open_window, close_window)

enum { WIDTH = 42, HEIGHT = 30 };

static Toplevel toplevel;
static struct wl_egl_window *window;
static EGLDisplay display;
static EGLConfig config;

static int open_window(void **state)
{
    toplevel_open(&toplevel);
    window = wl_egl_window_create(toplevel.surface, WIDTH, HEIGHT);
    display = eglGetDisplay(toplevel.display);
    assert_true(eglInitialize(display, NULL, NULL));
    config = first_config(display, LIST(ANY_API));
    return 0;
}

/* In the order that is hardest on the driver: the surface is still current when the connection closes. */
static int close_window(void **state)
{
    assert_true(eglTerminate(display));
    if (window)
        wl_egl_window_destroy(window);
    toplevel_close(&toplevel);
    assert_true(eglReleaseThread());
    return 0;
}

static EGLSurface enter_window(const EGLint *attributes)
{
    EGLSurface surface = eglCreateWindowSurface(display, config, (EGLNativeWindowType)window, attributes);
    enter_surface(display, config, surface, EGL_OPENGL_ES_API);
    return surface;
}

/* The screen has only a window of this size, with another colour in the 10×5 pixels at its lower left. */
static void assert_screen(int width, int height, uint32_t field, uint32_t corner)
{
    const Screenshot *shot = take_screenshot(&toplevel);
    for (int row = 0; row < SCREEN_HEIGHT; row++) {
        for (int column = 0; column < SCREEN_WIDTH; column++) {
            int x = column - (SCREEN_WIDTH - width) / 2, y = (SCREEN_HEIGHT + height) / 2 - 1 - row;
            uint32_t expected = x < 10 && y < 5 ? corner : field;
            if (x < 0 || x >= width || y < 0 || y >= height)
                expected = 0;
            if (shot->pixels[row][column] != expected)
                fail_msg("the window's pixel %d, %d is %#x, not %#x", x, y, shot->pixels[row][column],
                         expected);
        }
    }
}

static void draw_flag(uint32_t field, uint32_t corner)
{
    fill_all(field);
    fill(0, 0, 10, 5, corner);
}

static void assert_attached(int width, int height)
{
    int attached[2];
    wl_egl_window_get_attached_size(window, &attached[0], &attached[1]);
    assert_int_equal(attached[0], width);
    assert_int_equal(attached[1], height);
}

static void only_a_swap_shows_a_frame(void **state)
{
    assert_ptr_equal(eglGetPlatformDisplay(EGL_PLATFORM_WAYLAND_KHR, toplevel.display, NULL), display);
    enter_surface(display, config, eglCreatePlatformWindowSurface(display, config, window, NULL),
                  EGL_OPENGL_API);
    draw_flag(RED, BLUE);
    assert_true(swap());
    fill_all(GREEN);
    glFinish();
    assert_screen(WIDTH, HEIGHT, RED, BLUE);
}

static void a_window_always_has_a_back_buffer(void **state)
{
    enter_window(LIST(EGL_RENDER_BUFFER, EGL_SINGLE_BUFFER));
    assert_int_equal(surface_value(EGL_RENDER_BUFFER), EGL_SINGLE_BUFFER);
    assert_int_equal(context_value(EGL_RENDER_BUFFER), EGL_BACK_BUFFER);
    draw_flag(RED, BLUE);
    assert_true(swap());
    assert_screen(WIDTH, HEIGHT, RED, BLUE);
}

/* Lays a window over the test's, clear but for its corner. */
static void assert_overlay_gives(const EGLAttrib *attributes, uint32_t field)
{
    struct wl_surface *surface = wl_compositor_create_surface(toplevel.compositor);
    struct wl_subsurface *role =
        wl_subcompositor_get_subsurface(toplevel.subcompositor, surface, toplevel.surface);
    struct wl_egl_window *overlay = wl_egl_window_create(surface, WIDTH, HEIGHT);
    enter_surface(display, config, eglCreatePlatformWindowSurface(display, config, overlay, attributes),
                  EGL_OPENGL_API);
    clear_to(0, 0, 0, 0);
    fill(0, 0, 10, 5, BLUE);
    assert_true(swap());
    EGLSurface below = enter_window(NULL);
    fill_all(GREEN);
    assert_true(swap());
    assert_screen(WIDTH, HEIGHT, field, BLUE);
    assert_true(eglDestroySurface(display, below));
    wl_egl_window_destroy(overlay);
    wl_subsurface_destroy(role);
    wl_surface_destroy(surface);
}

static void alpha_shows_the_background(void **state)
{
    assert_overlay_gives(NULL, 0);
    config = first_config(display, LIST(ANY_API, EGL_ALPHA_SIZE, 8));
    assert_overlay_gives(NULL, GREEN);
    assert_overlay_gives(WIDE_LIST(EGL_PRESENT_OPAQUE_EXT, EGL_TRUE), 0);
}

static void a_resize_between_frames_takes_effect_at_once(void **state)
{
    enter_window(NULL);
    assert_true(swap());
    wl_egl_window_resize(window, 80, 60, 0, 0);
    draw_flag(GREEN, RED);
    assert_true(swap());
    assert_attached(80, 60);
    assert_screen(80, 60, GREEN, RED);
}

static void a_resize_within_a_frame_waits_for_the_next(void **state)
{
    enter_window(NULL);
    fill_all(RED);
    wl_egl_window_resize(window, 20, 10, 0, 0);
    glViewport(0, 0, 20, 10);
    assert_int_equal(surface_value(EGL_WIDTH), WIDTH);
    fill(0, 0, 10, 5, BLUE);
    assert_true(swap());
    assert_screen(WIDTH, HEIGHT, RED, BLUE);

    assert_int_equal(surface_value(EGL_BUFFER_AGE_EXT), 0);
    wl_egl_window_resize(window, 60, 60, 0, 0);
    draw_flag(BLUE, GREEN);
    assert_true(swap());
    assert_screen(20, 10, BLUE, GREEN);
    assert_int_equal(surface_value(EGL_WIDTH), 60);
}

static void damage_reaches_the_compositor(void **state)
{
    LOAD(PFNEGLSWAPBUFFERSWITHDAMAGEEXTPROC, eglSwapBuffersWithDamageEXT);
    EGLSurface surface = enter_window(NULL);
    fill_all(RED);
    assert_true(swap());
    assert_screen(WIDTH, HEIGHT, RED, RED);
    assert_int_equal(surface_value(EGL_BUFFER_AGE_EXT), 1);
    fill(0, 0, 10, 5, BLUE);
    assert_true(eglSwapBuffersWithDamageEXT(display, surface, (EGLint[]){0, 0, 10, 5}, 1));
    assert_screen(WIDTH, HEIGHT, RED, BLUE);
}

static void count_frame(void *count, struct wl_callback *callback, uint32_t time)
{
    static uint32_t last_time;
    *(int *)count += time != last_time;
    last_time = time;
    wl_callback_destroy(callback);
}

/* How many of the compositor's refreshes showed one of this many frames. */
static int refreshes_of(int frames)
{
    static const struct wl_callback_listener listener = {count_frame};
    int refreshes = 0;
    for (int i = 1; i <= frames; i++) {
        wl_callback_add_listener(wl_surface_frame(toplevel.surface), &listener, &refreshes);
        draw_flag((uint32_t)i, RED);
        assert_true(swap());
    }
    /* The program's listeners are not the driver's to call. */
    assert_int_equal(refreshes, 0);
    assert_screen(WIDTH, HEIGHT, (uint32_t)frames, RED);
    wl_display_roundtrip(toplevel.display);
    return refreshes;
}

static void the_interval_decides_whether_frames_are_dropped(void **state)
{
    enter_window(NULL);
    /* All six, unless a busy machine keeps the compositor waiting past the driver's patience. */
    assert_in_range(refreshes_of(6), 4, 6);
    assert_true(eglSwapInterval(display, 0));
    assert_in_range(refreshes_of(200), 1, 199);
}

static void a_hidden_window_does_not_stop_the_program(void **state)
{
    struct wl_surface *hidden = wl_compositor_create_surface(toplevel.compositor);
    wl_egl_window_destroy(window);
    window = wl_egl_window_create(hidden, WIDTH, HEIGHT);
    enter_window(NULL);
    assert_true(swap());
    assert_true(swap());
    assert_attached(WIDTH, HEIGHT);
    wl_surface_destroy(hidden);
}

static void drawing_outlives_the_window(void **state)
{
    enter_window(NULL);
    assert_true(swap());
    wl_egl_window_destroy(window);
    window = NULL;
    fill_all(GREEN);
    assert_egl_fails(swap(), EGL_BAD_NATIVE_WINDOW);
    assert_pixels(0, 0, WIDTH, HEIGHT, 0, 255, 0, 255);
}

static void surfaces_check_their_arguments(void **state)
{
    EGLSurface surface = enter_window(NULL);
    assert_egl_fails(eglCreatePlatformWindowSurface(display, config, window, NULL), EGL_BAD_ALLOC);
    assert_egl_fails(eglCreatePlatformWindowSurface(display, config, NULL, NULL), EGL_BAD_NATIVE_WINDOW);
    assert_egl_fails(eglCreatePlatformPixmapSurface(display, config, window, NULL), EGL_BAD_PARAMETER);
    assert_egl_fails(eglCopyBuffers(display, surface, (EGLNativePixmapType)window), EGL_BAD_NATIVE_PIXMAP);
}

static void the_platform_connects_by_itself(void **state)
{
    EGLDisplay own = eglGetPlatformDisplay(EGL_PLATFORM_WAYLAND_KHR, EGL_DEFAULT_DISPLAY, NULL);
    assert_true(eglInitialize(own, NULL, NULL));
    first_config(own, LIST(ANY_API));
    assert_true(eglTerminate(own));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WAYLAND_TEST(only_a_swap_shows_a_frame),
        WAYLAND_TEST(a_window_always_has_a_back_buffer),
        WAYLAND_TEST(alpha_shows_the_background),
        WAYLAND_TEST(a_resize_between_frames_takes_effect_at_once),
        WAYLAND_TEST(a_resize_within_a_frame_waits_for_the_next),
        WAYLAND_TEST(damage_reaches_the_compositor),
        WAYLAND_TEST(the_interval_decides_whether_frames_are_dropped),
        WAYLAND_TEST(a_hidden_window_does_not_stop_the_program),
        WAYLAND_TEST(drawing_outlives_the_window),
        WAYLAND_TEST(surfaces_check_their_arguments),
        WAYLAND_TEST(the_platform_connects_by_itself),
    };
    harness_start();
    return cmocka_run_group_tests(tests, compositor_start, compositor_stop);
}
