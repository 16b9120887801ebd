/* The smalti command, and the libraries beside it. */
#include <signal.h>

#include "shell.h"

#define OSMESA_CLIENT "\"$BUILD/tests/command/osmesa_client\""

static void run_keeps_the_exit_status(void **state)
{
    assert_int_equal(shell(SMALTI "run true")->status, 0);
    assert_int_equal(shell(SMALTI "run sh -c 'exit 42'")->status, 42);
}

static void run_keeps_signals(void **state)
{
    assert_int_equal(shell("exec " SMALTI "run sh -c 'kill -TERM $$'")->status, -SIGTERM);
    /* The program has the process that the caller started, so it gets the caller's signals. */
    assert_int_equal(shell("exec " SMALTI "run sh -c 'test $$ = $0' $$")->status, 0);
}

static void run_passes_arguments_and_input_untouched(void **state)
{
    assert_string_equal(shell(SMALTI "run -- printf '<%s>' 'a b' '' '$HOME' --help")->output,
                        "<a b><><$HOME><--help>");
    assert_string_equal(shell("echo piped | " SMALTI "run cat")->output, "piped\n");
}

static void run_says_why_a_program_did_not_start(void **state)
{
    assert_one_message(SMALTI "run no-such-program", 127, "cannot run no-such-program");
    assert_one_message(SMALTI "run \"$BUILD/smalti_egl.json\"", 126, "cannot run");
}

static void run_overrides_another_choice_of_driver(void **state)
{
    const Outcome *outcome =
        shell("__EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json "
              "__EGL_VENDOR_LIBRARY_DIRS=/usr/share/glvnd/egl_vendor.d " SMALTI
              "run sh -c 'cd / && \"$0\"' " CLIENT);
    assert_memory_equal(outcome->output, "Smalti", strlen("Smalti"));
    assert_string_equal(outcome->errors, "");
}

static void run_keeps_glx_from_mesa(void **state)
{
    assert_string_equal(shell("__GLX_VENDOR_LIBRARY_NAME=mesa __GLX_FORCE_VENDOR_LIBRARY_0=mesa " SMALTI
                              "run env | grep ^__GLX")
                            ->output,
                        "__GLX_VENDOR_LIBRARY_NAME=smalti\n");
    assert_contains(shell(SMALTI "run sh -c 'nm -D \"${LD_LIBRARY_PATH%%:*}/libGLX_smalti.so.0\"'")->output,
                    "T __glx_Main");
}

static void run_selects_osmesa_against_an_rpath(void **state)
{
    assert_contains(shell("readelf -d " OSMESA_CLIENT)->output, "(RPATH)");
    static const char *const scripts[] = {
        SMALTI "run " OSMESA_CLIENT,
        SMALTI "run env LD_LIBRARY_PATH= " OSMESA_CLIENT,
        COPY_TO("a b") "\"$copy/smalti\" run " OSMESA_CLIENT,
    };
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++) {
        const Outcome *outcome = shell(scripts[i]);
        assert_string_equal(outcome->errors, "");
        assert_string_equal(outcome->output,
                            "linked: Smalti\nlibOSMesa.so: Smalti\nlibOSMesa.so.8: Smalti\n");
    }
}

static void osmesa_exports_all_that_mesas_does(void **state)
{
    const Outcome *outcome =
        shell("names() { nm -D --defined-only --just-symbols \"$1\"; }; "
              "mesa=$(ldd " OSMESA_CLIENT
              " | awk '/libOSMesa/ { print $3 }'); ours=$(names \"$BUILD/libOSMesa.so.8\"); "
              "test -e \"$mesa\" && ! names \"$mesa\" | grep -Fvx \"$ours\"");
    assert_string_equal(outcome->output, "");
    assert_int_equal(outcome->status, 0);
}

static void run_keeps_the_library_path(void **state)
{
    assert_contains(shell("LD_LIBRARY_PATH=/a:/b " SMALTI "run printenv LD_LIBRARY_PATH")->output,
                    ":/a:/b\n");
    assert_null(strchr(shell("LD_LIBRARY_PATH= " SMALTI "run printenv LD_LIBRARY_PATH")->output, ':'));
}

static void run_drops_preloaded_drivers_and_may_be_nested(void **state)
{
    assert_null(
        strstr(shell("ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD='libm.so.6 libEGL.so.1' " SMALTI
                     "run printenv LD_PRELOAD")
                   ->output,
               "libEGL.so.1"));
    assert_contains(
        shell("ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=libm.so.6 " SMALTI "run printenv LD_PRELOAD")
            ->output,
        ":libm.so.6\n");
    assert_int_equal(shell("once=$(" SMALTI "run env | grep ^LD_); twice=$(" SMALTI "run " SMALTI
                           "run env | grep ^LD_); test \"$once\" = \"$twice\"")
                         ->status,
                     0);
}

static void a_moved_or_linked_command_finds_its_driver(void **state)
{
    assert_contains(
        shell(COPY_TO("a \\\"b\\\"") "ln -s \"$copy/smalti\" \"$top/link\"; \"$top/link\" run " CLIENT)
            ->output,
        "Smalti");
}

static void a_broken_driver_is_an_error(void **state)
{
    assert_one_message(COPY_TO("a") "rm \"$copy/libEGL_smalti.so.0\"; \"$copy/smalti\" run true", 125,
                       "libEGL_smalti.so.0");
    assert_one_message(COPY_TO("a") "echo >\"$copy/libsmalti.so\"; \"$copy/smalti\" info", 125,
                       "cannot load the driver");
    assert_one_message(COPY_TO("a:b") "\"$copy/smalti\" run true", 125, "without ':'");
    assert_one_message(COPY_TO("\\$LIB") "\"$copy/smalti\" run true", 125, "without '$LIB'");
}

static void info_prints_versions_and_extensions(void **state)
{
    const Outcome *outcome = shell(SMALTI "info");
    assert_int_equal(outcome->status, 0);
    assert_string_equal(outcome->errors, "");
    assert_contains(outcome->output, "Renderer:        Smalti");
    assert_contains(outcome->output, "OpenGL version:  4.6");
    assert_contains(outcome->output, "GLSL version:    4.60");
    assert_contains(outcome->output, "EGL version:     1.5");
    assert_contains(outcome->output, "GLX version:     1.4");
    assert_contains(outcome->output, "    GLX_ARB_create_context\n");
    assert_contains(outcome->output, "    EGL_EXT_platform_device\n");
    assert_contains(outcome->output, "    GL_ARB_direct_state_access\n");
}

static void help_and_version_go_to_standard_output(void **state)
{
    assert_contains(shell(SMALTI "--help")->output, "smalti run ");
    assert_string_equal(shell(SMALTI "--version")->output, "smalti " SMALTI_VERSION "\n");
    assert_one_message(SMALTI "--version >/dev/full", 1, "cannot write");
}

static void misuse_is_status_2(void **state)
{
    assert_int_equal(shell(SMALTI)->status, 2);
    assert_one_message(SMALTI "walk", 2, "no command walk");
    assert_one_message(SMALTI "run", 2, "needs a program");
    assert_one_message(SMALTI "run --fast true", 2, "no option --fast");
    assert_one_message(SMALTI "info more", 2, "unexpected argument more");
}

static void the_driver_exports_only_its_doors(void **state)
{
    assert_string_equal(shell("nm -D --defined-only --just-symbols \"$BUILD/libsmalti.so\"")->output,
                        "smalti_export\nsmalti_settings\n");
}

static void the_driver_needs_only_the_c_library_and_stays_loaded(void **state)
{
    assert_contains(shell("readelf -d \"$BUILD/libsmalti.so\"")->output, "NODELETE");
    assert_string_equal(shell("readelf -d \"$BUILD/libsmalti.so\" | grep NEEDED | "
                              "grep -Ev '\\[(lib(c|m|asan|tsan|ubsan)\\.so|ld-linux)'")
                            ->output,
                        "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(run_keeps_the_exit_status),
        cmocka_unit_test(run_keeps_signals),
        cmocka_unit_test(run_passes_arguments_and_input_untouched),
        cmocka_unit_test(run_says_why_a_program_did_not_start),
        cmocka_unit_test(run_overrides_another_choice_of_driver),
        cmocka_unit_test(run_keeps_glx_from_mesa),
        cmocka_unit_test(run_selects_osmesa_against_an_rpath),
        cmocka_unit_test(osmesa_exports_all_that_mesas_does),
        cmocka_unit_test(run_keeps_the_library_path),
        cmocka_unit_test(run_drops_preloaded_drivers_and_may_be_nested),
        cmocka_unit_test(a_moved_or_linked_command_finds_its_driver),
        cmocka_unit_test(a_broken_driver_is_an_error),
        cmocka_unit_test(info_prints_versions_and_extensions),
        cmocka_unit_test(help_and_version_go_to_standard_output),
        cmocka_unit_test(misuse_is_status_2),
        cmocka_unit_test(the_driver_exports_only_its_doors),
        cmocka_unit_test(the_driver_needs_only_the_c_library_and_stays_loaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
