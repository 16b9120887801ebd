/* Devices, platforms, displays and their configs. */
#include "egl_harness.h"

static void assert_display_draws(EGLDisplay display)
{
    EGLint major = 0, minor = 0;
    assert_true(eglInitialize(display, &major, &minor));
    assert_int_equal(10 * major + minor, 15);
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, LIST(CORE_33));
    assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
    assert_renderer();
    make_framebuffer(2, 2, GL_RGBA8, GL_NONE);
    clear_to(0, 1, 0, 1);
    assert_pixel(1, 1, 0, 255, 0, 255);
    assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT));
    assert_true(eglTerminate(display));
}

static void the_default_display_needs_no_window_system(void **state)
{
    assert_ptr_equal(eglGetDisplay(EGL_DEFAULT_DISPLAY), eglGetDisplay(EGL_DEFAULT_DISPLAY));
    assert_display_draws(eglGetDisplay(EGL_DEFAULT_DISPLAY));
}

static void the_one_device_has_a_display(void **state)
{
    LOAD(PFNEGLQUERYDEVICESEXTPROC, eglQueryDevicesEXT);
    LOAD(PFNEGLQUERYDEVICESTRINGEXTPROC, eglQueryDeviceStringEXT);
    LOAD(PFNEGLQUERYDEVICEATTRIBEXTPROC, eglQueryDeviceAttribEXT);
    LOAD(PFNEGLQUERYDISPLAYATTRIBEXTPROC, eglQueryDisplayAttribEXT);
    LOAD(PFNEGLGETPLATFORMDISPLAYEXTPROC, eglGetPlatformDisplayEXT);
    EGLDeviceEXT devices[4];
    EGLint count = 0;
    assert_true(eglQueryDevicesEXT(COUNT(devices), devices, &count));
    assert_int_equal(count, 1);
    assert_non_null(strstr(eglQueryDeviceStringEXT(devices[0], EGL_EXTENSIONS), "EGL_MESA_device_software"));
    assert_egl_fails(eglQueryDeviceStringEXT(devices[0], EGL_DRM_DEVICE_FILE_EXT), EGL_BAD_PARAMETER);

    EGLAttrib device = 0;
    assert_egl_fails(eglQueryDeviceAttribEXT(devices[0], EGL_WIDTH, &device), EGL_BAD_ATTRIBUTE);
    assert_true(eglQueryDisplayAttribEXT(test_display(), EGL_DEVICE_EXT, &device));
    assert_ptr_equal(device, devices[0]);
    assert_display_draws(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[0], NULL));
}

static void strings_name_the_platforms_and_the_api(void **state)
{
    const char *client = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    assert_non_null(strstr(client, "EGL_EXT_device_enumeration"));
    assert_non_null(strstr(client, "EGL_EXT_platform_device"));
    assert_non_null(strstr(client, "EGL_MESA_platform_surfaceless"));
    assert_non_null(strstr(eglQueryString(test_display(), EGL_EXTENSIONS), "EGL_KHR_create_context"));
    assert_non_null(strstr(eglQueryString(test_display(), EGL_CLIENT_APIS), "OpenGL"));
    assert_egl_fails(eglQueryString(test_display(), EGL_WIDTH), EGL_BAD_PARAMETER);
    assert_int_equal(eglGetError(), EGL_SUCCESS);
}

static void bad_platforms_are_refused(void **state)
{
    int native = 0;
    assert_egl_fails(eglGetPlatformDisplay(EGL_WIDTH, NULL, NULL), EGL_BAD_PARAMETER);
    assert_egl_fails(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, &native, NULL), EGL_BAD_PARAMETER);
    assert_egl_fails(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, WIDE_LIST(EGL_WIDTH, 1)),
                     EGL_BAD_ATTRIBUTE);
}

static void terminating_voids_handles_but_spares_what_is_current(void **state)
{
    EGLDisplay display = test_display();
    EGLContext context = eglGetCurrentContext();
    EGLSurface surface = eglGetCurrentSurface(EGL_DRAW);
    EGLint value = 0;
    assert_true(eglTerminate(display));
    assert_true(eglTerminate(display));
    assert_egl_fails(eglQueryString(display, EGL_VENDOR), EGL_NOT_INITIALIZED);
    assert_egl_fails(eglGetConfigs(display, NULL, 0, &value), EGL_NOT_INITIALIZED);
    clear_to(1, 0, 0, 1);
    assert_pixel(0, 0, 255, 0, 0, 255);

    assert_true(eglInitialize(display, NULL, NULL));
    assert_ptr_not_equal(make_context(EGL_NO_CONTEXT), context);
    assert_egl_fails(eglQueryContext(display, context, EGL_CONFIG_ID, &value), EGL_BAD_CONTEXT);
    assert_egl_fails(eglQuerySurface(display, surface, EGL_WIDTH, &value), EGL_BAD_SURFACE);
    assert_true(eglTerminate(display));
    assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT));
}

static void displays_keep_their_handles_apart(void **state)
{
    EGLDisplay other = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    EGLContext context = eglGetCurrentContext();
    assert_true(eglInitialize(other, NULL, NULL));
    assert_egl_fails(eglDestroyContext(other, context), EGL_BAD_CONTEXT);
    assert_egl_fails(eglCreateContext(other, EGL_NO_CONFIG_KHR, context, LIST(CORE_33)), EGL_BAD_MATCH);
    assert_true(eglTerminate(other));
    assert_true(eglDestroyContext(test_display(), context));
}

static EGLint count_configs(const EGLint *wanted)
{
    EGLint count = -1;
    assert_true(eglChooseConfig(test_display(), wanted, NULL, 0, &count));
    return count;
}

static void choosing_follows_each_criterion(void **state)
{
    EGLint all = 0;
    assert_true(eglGetConfigs(test_display(), NULL, 0, &all));
    assert_int_equal(count_configs(LIST(HEADLESS, EGL_CONFORMANT, EGL_OPENGL_BIT)), all);
    assert_int_equal(
        count_configs(LIST(HEADLESS, EGL_MAX_PBUFFER_WIDTH, 1 << 30, EGL_RED_SIZE, EGL_DONT_CARE)), all);
    assert_int_equal(count_configs(LIST(HEADLESS, EGL_ALPHA_SIZE, 1)), all / 2);
    assert_int_equal(count_configs(LIST(HEADLESS, EGL_COLOR_BUFFER_TYPE, EGL_LUMINANCE_BUFFER)), 0);
    assert_int_equal(count_configs(LIST(EGL_SURFACE_TYPE, EGL_PBUFFER_BIT)), all);
    assert_int_equal(
        count_configs(LIST(HEADLESS, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES2_BIT | EGL_OPENGL_ES3_BIT)), all);
    assert_int_equal(count_configs(LIST(HEADLESS, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES_BIT)), 0);
    /* The defaults ask for a window. */
    assert_int_equal(count_configs(NULL), 0);
    assert_int_equal(config_attribute(choose_config(LIST(EGL_CONFIG_ID, 5, EGL_RED_SIZE, 99)), EGL_CONFIG_ID),
                     5);
    assert_int_equal(config_attribute(choose_config(LIST(HEADLESS, EGL_SAMPLES, 2)), EGL_SAMPLES), 4);
    assert_int_equal(config_attribute(choose_config(LIST(HEADLESS, EGL_DEPTH_SIZE, 25)), EGL_DEPTH_SIZE), 32);
}

static void chosen_configs_come_smallest_first(void **state)
{
    static const EGLint keys[] = {EGL_BUFFER_SIZE, EGL_SAMPLE_BUFFERS, EGL_SAMPLES,
                                  EGL_DEPTH_SIZE,  EGL_STENCIL_SIZE,   EGL_CONFIG_ID};
    EGLConfig configs[256];
    EGLint count = 0;
    assert_true(
        eglChooseConfig(test_display(), LIST(HEADLESS, EGL_RED_SIZE, 1), configs, COUNT(configs), &count));
    assert_true(count > 1);
    for (EGLint i = 1; i < count; i++) {
        EGLint step = 0;
        for (size_t key = 0; key < COUNT(keys) && !step; key++)
            step = config_attribute(configs[i], keys[key]) - config_attribute(configs[i - 1], keys[key]);
        assert_true(step > 0);
    }
    assert_ptr_equal(choose_config(LIST(HEADLESS, EGL_RED_SIZE, 1)), configs[0]);
}

static void config_calls_check_their_arguments(void **state)
{
    EGLDisplay display = test_display();
    EGLint value = 0;
    assert_egl_fails(eglGetConfigs(display, NULL, 0, NULL), EGL_BAD_PARAMETER);
    assert_egl_fails(eglChooseConfig(display, LIST(EGL_WIDTH, 1), NULL, 0, &value), EGL_BAD_ATTRIBUTE);
    assert_egl_fails(eglChooseConfig(display, LIST(EGL_RED_SIZE, -2), NULL, 0, &value), EGL_BAD_ATTRIBUTE);
    assert_egl_fails(eglChooseConfig(display, LIST(EGL_LEVEL, EGL_DONT_CARE), NULL, 0, &value),
                     EGL_BAD_ATTRIBUTE);
    assert_egl_fails(eglChooseConfig(display, LIST(EGL_CONFIG_CAVEAT, 7), NULL, 0, &value),
                     EGL_BAD_ATTRIBUTE);
    assert_egl_fails(eglGetConfigAttrib(display, &value, EGL_RED_SIZE, &value), EGL_BAD_CONFIG);
    assert_egl_fails(eglGetConfigAttrib(display, usual_config(), EGL_MATCH_NATIVE_PIXMAP, &value),
                     EGL_BAD_ATTRIBUTE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(the_default_display_needs_no_window_system),
        API_TEST(the_one_device_has_a_display),
        API_TEST(strings_name_the_platforms_and_the_api),
        API_TEST(bad_platforms_are_refused),
        API_TEST(terminating_voids_handles_but_spares_what_is_current),
        API_TEST(displays_keep_their_handles_apart),
        API_TEST(choosing_follows_each_criterion),
        API_TEST(chosen_configs_come_smallest_first),
        API_TEST(config_calls_check_their_arguments),
    };
    return RUN_API_TESTS(tests);
}
