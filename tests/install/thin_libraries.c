/* Our stand-ins for libglvnd, alone and mixed with the host's. */
#include <stdio.h>

#include "../command/shell.h"

#define MIXED_CLIENT "\"$BUILD/tests/install/mixed_client\" "
#define DRAWN_TWICE "Smalti ff00ff00\nSmalti ff00ff00\n"
/* Makes a folder $lib with another driver's libEGL. */
#define FOREIGN_EGL \
    "top=$(mktemp -d); trap 'rm -r \"$top\"' EXIT; lib=$top/lib; mkdir \"$lib\"; " \
    "cp \"$BUILD/tests/install/libcrashing_driver.so\" \"$lib/libEGL.so.1\"; "

static void they_export_all_that_libglvnds_do(void **state)
{
    const Outcome *outcome = shell(
        "names() { nm -D --defined-only --just-symbols \"$1\" | grep -v ^_; }; "
        "for name in libEGL.so.1 libGL.so.1 libGLESv2.so.2 libGLX.so.0 libOpenGL.so.0; do "
        "names \"$BUILD/thin/$name\" | { names \"$HOST_LIBRARIES/$name\" | grep -Fvxf /dev/fd/3; } 3<&0; "
        "done");
    assert_string_equal(outcome->errors, "");
    assert_string_equal(outcome->output, "");
}

static void they_and_the_command_need_only_the_c_library(void **state)
{
    assert_string_equal(
        shell("cd \"$BUILD\"; readelf -d smalti lib*.so.[0-9] thin/lib*.so.[0-9] | grep NEEDED | "
              "grep -Ev '\\[(lib(c|[at]san|ubsan)\\.so|ld-linux)'")
            ->output,
        "");
}

static void every_mixture_draws_with_smalti(void **state)
{
    static const char *const folders[] = {"$BUILD/thin", "$HOST_LIBRARIES"};
    static const char *const libraries[] = {"libGL.so.1", "libOpenGL.so.0", "libGLESv2.so.2", "libGL.so"};
    for (unsigned i = 0; i < 16; i++) {
        char script[256];
        snprintf(script, sizeof script, SMALTI "run " MIXED_CLIENT "\"%s/libEGL.so.1\" \"%s/%s\"",
                 folders[i & 1], folders[i >> 1 & 1], libraries[i >> 2]);
        const Outcome *outcome = shell(script);
        assert_string_equal(outcome->errors, "");
        assert_string_equal(outcome->output, DRAWN_TWICE);
        assert_int_equal(outcome->status, 0);
    }
}

static void the_library_path_alone_selects_them(void **state)
{
    assert_string_equal(shell("LD_LIBRARY_PATH=\"$BUILD/thin\" " MIXED_CLIENT "libEGL.so libGL.so")->output,
                        DRAWN_TWICE);
}

static void a_relative_path_outlasts_a_change_of_directory(void **state)
{
    assert_string_equal(shell("cd \"$BUILD\"; ASAN_OPTIONS=verify_asan_link_order=0 "
                              "LD_PRELOAD=thin/libEGL.so.1:thin/libGL.so.1 " MIXED_CLIENT
                              "libEGL.so.1 libGL.so.1")
                            ->output,
                        DRAWN_TWICE);
}

static void libgl_loads_no_x_library(void **state)
{
    assert_string_equal(shell("LD_DEBUG=files LD_LIBRARY_PATH=\"$BUILD/thin\" " MIXED_CLIENT
                              "libEGL.so.1 libGL.so.1 2>&1 | grep -E 'libX|libxcb|^Smalti'")
                            ->output,
                        DRAWN_TWICE);
}

static void run_uses_a_whole_libglvnd(void **state)
{
    assert_null(strstr(shell(SMALTI "run printenv LD_LIBRARY_PATH")->output, "/thin"));
}

static void run_uses_ours_in_place_of_another_drivers(void **state)
{
    assert_string_equal(
        shell(FOREIGN_EGL "LD_LIBRARY_PATH=$lib " SMALTI "run " MIXED_CLIENT "libEGL.so.1 libGL.so.1")
            ->output,
        DRAWN_TWICE);
    /* The library path stands for the RPATH of a conda program. */
    assert_string_equal(shell(FOREIGN_EGL "CONDA_PREFIX=$top " SMALTI
                                          "run env LD_LIBRARY_PATH=$lib " MIXED_CLIENT
                                          "libEGL.so.1 libGL.so.1")
                            ->output,
                        DRAWN_TWICE);
}

static void run_outlasts_a_new_library_path(void **state)
{
    assert_string_equal(
        shell(SMALTI "run env LD_LIBRARY_PATH=/none " MIXED_CLIENT "libEGL.so.1 libGL.so.1")->output,
        DRAWN_TWICE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_export_all_that_libglvnds_do),
        cmocka_unit_test(they_and_the_command_need_only_the_c_library),
        cmocka_unit_test(every_mixture_draws_with_smalti),
        cmocka_unit_test(the_library_path_alone_selects_them),
        cmocka_unit_test(a_relative_path_outlasts_a_change_of_directory),
        cmocka_unit_test(libgl_loads_no_x_library),
        cmocka_unit_test(run_uses_a_whole_libglvnd),
        cmocka_unit_test(run_uses_ours_in_place_of_another_drivers),
        cmocka_unit_test(run_outlasts_a_new_library_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
