/* A process without windows loads no window library. */
#include "../api/harness.h"

#include <link.h>

static int check_library(struct dl_phdr_info *library, size_t size, void *has_driver)
{
    static const char *const forbidden[] = {"/libX", "/libxcb", "/libwayland", "/libGLX"};
    for (size_t i = 0; i < COUNT(forbidden); i++)
        if (strstr(library->dlpi_name, forbidden[i]))
            fail_msg("%s is loaded", library->dlpi_name);
    *(bool *)has_driver |= strstr(library->dlpi_name, "/libsmalti.so") != NULL;
    return 0;
}

static void drawing_loads_no_window_library(void **state)
{
    EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    assert_true(eglInitialize(display, NULL, NULL));
    build_program(NULL, GLSL(330, out vec4 colour; void main() { colour = vec4(1); }));
    draw_full_screen();
    assert_pixel(0, 0, 255, 255, 255, 255);
    assert_true(eglSwapBuffers(test_display(), eglGetCurrentSurface(EGL_DRAW)));

    bool has_driver = false;
    dl_iterate_phdr(check_library, &has_driver);
    assert_true(has_driver);
    eglTerminate(display);
}

int main(void)
{
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    const struct CMUnitTest tests[] = {API_TEST(drawing_loads_no_window_library)};
    return RUN_API_TESTS(tests);
}
