/* smalti doctor, on a healthy host and with each kind of obstacle. */
#include "../command/shell.h"
#include "../window/x_server.h"

/* These keep the probes off Mesa, which is slow to load. */
#define SELECTED "unset CONDA_PREFIX; export LD_LIBRARY_PATH=\"$BUILD:$BUILD/thin\"; "
#define NO_DISPLAY SELECTED "unset DISPLAY; "
/* Makes a folder $lib with another driver's library of that name. */
#define FOREIGN(name) \
    NO_DISPLAY "top=$(mktemp -d); trap 'rm -r \"$top\"' EXIT; lib=\"$top/it's/lib\"; mkdir -p \"$lib\"; " \
               "cp \"$BUILD/tests/install/libcrashing_driver.so\" \"$lib/" name "\"; "

static const char *diagnose(const char *script, int status)
{
    const Outcome *outcome = shell(script);
    assert_string_equal(outcome->errors, "");
    assert_int_equal(outcome->status, status);
    return outcome->output;
}

static const char *under_run(const char *report)
{
    assert_contains(report, "by 'smalti run'");
    return strstr(report, "by 'smalti run'");
}

static void a_healthy_host_has_nothing_in_the_way(void **state)
{
    const char *report = diagnose("unset CONDA_PREFIX; " SMALTI "run " SMALTI "doctor", 0);
    assert_contains(report, "Nothing is in the way.");
    assert_contains(under_run(report), "EGL     Smalti");
    assert_contains(under_run(report), "GLX     Smalti");
    assert_contains(under_run(report), "OSMesa  Smalti");
    assert_contains(report, "/libGL.so.1\n");
}

static void our_own_libraries_serve_every_door(void **state)
{
    const char *report = diagnose(SELECTED SMALTI "doctor", 0);
    assert_contains(report, "Nothing is in the way.");
    assert_contains(report, "/thin/libEGL.so.1\n  GLX     Smalti");
}

static void it_finds_no_display(void **state)
{
    const char *report = diagnose(NO_DISPLAY SMALTI "doctor", 0);
    assert_contains(report, "GLX     has no display: DISPLAY is not set");
    assert_contains(report, "      xvfb-run -a smalti run COMMAND\n");
    assert_contains(diagnose(SELECTED "DISPLAY=nonsense " SMALTI "doctor", 0), "      unset DISPLAY\n");
}

static void it_finds_stale_variables(void **state)
{
    const char *report =
        diagnose(NO_DISPLAY "__EGL_VENDOR_LIBRARY_FILENAMES=/gone/smalti_egl.json "
                            "__GLX_VENDOR_LIBRARY_NAME=other __GLX_FORCE_VENDOR_LIBRARY_0=other "
                            "LP_NUM_THREADS=1 SMALTI_THREADS=many " SMALTI "doctor",
                 0);
    assert_contains(report, "leaves EGL no driver.\n      unset __EGL_VENDOR_LIBRARY_FILENAMES\n");
    assert_contains(report, "      unset __GLX_VENDOR_LIBRARY_NAME\n");
    assert_contains(report, "      unset __GLX_FORCE_VENDOR_LIBRARY_0\n");
    assert_contains(report, "      unset LP_NUM_THREADS\n");
    assert_contains(report, "and prints: smalti: SMALTI_THREADS");
}

static void a_shadowing_library_may_crash(void **state)
{
    const char *report =
        diagnose(FOREIGN("libEGL.so.1") "LD_LIBRARY_PATH=$lib:$LD_LIBRARY_PATH " SMALTI "doctor", 0);
    assert_contains(report, "EGL     crashes: Aborted");
    assert_contains(report, "/lib/libEGL.so.1 is another driver's, and LD_LIBRARY_PATH puts it first");
    assert_contains(report, "unless it is selected.\n      smalti run COMMAND\n");
    assert_contains(under_run(report), "EGL     Smalti");
}

static void the_fix_is_a_command_that_works(void **state)
{
    assert_string_equal(
        diagnose(FOREIGN("libGL.so.1") "kept=\"$top/it's $:$LD_LIBRARY_PATH\"; LD_LIBRARY_PATH=$lib:$kept; "
                                       "eval \"$(" SMALTI "doctor | grep '^ *export')\"; "
                                       "test \"$LD_LIBRARY_PATH\" = \"$kept\"",
                 0),
        "");
}

static void it_finds_preloaded_and_condas_libraries(void **state)
{
    const char *report = diagnose(FOREIGN("libOSMesa.so.8") "ASAN_OPTIONS=verify_asan_link_order=0 "
                                                            "LD_PRELOAD=$lib/libOSMesa.so.8 "
                                                            "CONDA_PREFIX=${lib%/lib} " SMALTI "doctor",
                                  0);
    assert_contains(report, "LD_PRELOAD puts it first.\n      unset LD_PRELOAD\n");
    assert_contains(report, "the conda environment's programs look there first");
    assert_contains(under_run(report), "OSMesa  Smalti");
}

static void it_finds_a_damaged_driver(void **state)
{
    assert_contains(
        diagnose(NO_DISPLAY COPY_TO("a") "rm \"$copy/thin/libGL.so.1\"; \"$copy/smalti\" doctor", 1),
        "part of the driver is missing");
    assert_contains(
        diagnose(NO_DISPLAY COPY_TO("a") "echo >\"$copy/libsmalti.so\"; \"$copy/smalti\" doctor", 1),
        "may be damaged");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_healthy_host_has_nothing_in_the_way),
        cmocka_unit_test(our_own_libraries_serve_every_door),
        cmocka_unit_test(it_finds_no_display),
        cmocka_unit_test(it_finds_stale_variables),
        cmocka_unit_test(a_shadowing_library_may_crash),
        cmocka_unit_test(the_fix_is_a_command_that_works),
        cmocka_unit_test(it_finds_preloaded_and_condas_libraries),
        cmocka_unit_test(it_finds_a_damaged_driver),
    };
    return RUN_X_TESTS(tests, X_SHARED_MEMORY);
}
