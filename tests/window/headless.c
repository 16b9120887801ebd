/* A program that asks for no window loads no window library, and needs nothing of $DISPLAY. */
#include <link.h>

#include "../api/egl_harness.h"

/* No server can have this name, so nothing is ever connected to. */
#define DEAD_SERVER "no server"

static int check_library(struct dl_phdr_info *library, size_t size, void *has_driver)
{
    static const char *const forbidden[] = {"/libX", "/libxcb", "/libwayland", "/libGLX.so"};
    for (size_t i = 0; i < COUNT(forbidden); i++)
        if (strstr(library->dlpi_name, forbidden[i]))
            fail_msg("%s is loaded", library->dlpi_name);
    *(bool *)has_driver |= strstr(library->dlpi_name, "/libsmalti.so") != NULL;
    return 0;
}

static void assert_draws_on_a_pbuffer(EGLDisplay display)
{
    EGLConfig config = NULL;
    EGLint count = 0;
    assert_true(eglGetConfigs(display, NULL, 0, &count));
    assert_true(eglChooseConfig(display, LIST(HEADLESS), &config, 1, &count));
    assert_true(eglGetConfigAttrib(display, config, EGL_DEPTH_SIZE, &count));
    EGLSurface surface = eglCreatePbufferSurface(display, config, LIST(EGL_WIDTH, 1, EGL_HEIGHT, 1));
    assert_true(
        eglMakeCurrent(display, surface, surface, eglCreateContext(display, config, EGL_NO_CONTEXT, NULL)));
    assert_renderer();
    clear_to(0, 1, 0, 1);
    assert_true(eglSwapBuffers(display, surface));
    assert_pixel(0, 0, 0, 255, 0, 255);
    assert_true(eglTerminate(display));
}

static void pbuffers_load_no_window_library(void **state)
{
    EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    assert_true(eglInitialize(display, NULL, NULL));
    assert_draws_on_a_pbuffer(display);
    bool has_driver = false;
    dl_iterate_phdr(check_library, &has_driver);
    assert_true(has_driver);
}

static void a_dead_server_only_means_no_windows(void **state)
{
    EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    assert_true(eglInitialize(display, NULL, NULL));
    EGLint count = -1;
    assert_true(eglChooseConfig(display, LIST(EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT), NULL, 0, &count));
    assert_int_equal(count, 0);
    assert_egl_fails(eglCreateWindowSurface(display, usual_config(), 1, NULL), EGL_BAD_NATIVE_WINDOW);
    assert_draws_on_a_pbuffer(display);
}

static void a_window_platform_needs_its_server(void **state)
{
    static const EGLenum platforms[] = {EGL_PLATFORM_X11_KHR, EGL_PLATFORM_XCB_EXT, EGL_PLATFORM_WAYLAND_KHR};
    for (size_t i = 0; i < COUNT(platforms); i++) {
        EGLDisplay display = eglGetPlatformDisplay(platforms[i], EGL_DEFAULT_DISPLAY, NULL);
        assert_non_null(display);
        assert_egl_fails(eglInitialize(display, NULL, NULL), EGL_NOT_INITIALIZED);
    }
}

int main(void)
{
    setenv("DISPLAY", DEAD_SERVER, true);
    setenv("WAYLAND_DISPLAY", "/dev/null/" DEAD_SERVER, true);
    unsetenv("WAYLAND_SOCKET");
    unsetenv("EGL_PLATFORM");
    const struct CMUnitTest tests[] = {
        API_TEST(pbuffers_load_no_window_library),
        API_TEST(a_dead_server_only_means_no_windows),
        API_TEST(a_window_platform_needs_its_server),
    };
    return RUN_API_TESTS(tests);
}
