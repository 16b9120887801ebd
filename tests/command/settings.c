/* The SMALTI_* variables, as a user meets them. */
#include "shell.h"

static void good_values_take_effect_in_silence(void **state)
{
    const Outcome *outcome = shell("SMALTI_THREADS=3 SMALTI_BACKEND=interpreter " SMALTI "info");
    assert_contains(outcome->output, "Threads:         3\n");
    assert_contains(outcome->output, "Back end:        interpreter\n");
    assert_string_equal(outcome->errors, "");
}

static void empty_values_are_the_defaults(void **state)
{
    const Outcome *outcome = shell("SMALTI_THREADS= SMALTI_BACKEND= SMALTI_DEBUG= " SMALTI "run " CLIENT);
    assert_int_equal(outcome->status, 0);
    assert_string_equal(outcome->errors, "");
}

static void threads_follow_the_affinity(void **state)
{
    assert_contains(
        shell("first=$(taskset -pc $$ | sed 's/.*: //; s/[-,].*//'); taskset -c $first " SMALTI "info")
            ->output,
        "Threads:         1\n");
}

static void a_bad_value_gets_one_message_and_the_program_runs(void **state)
{
    assert_one_message("SMALTI_THREADS=0 " SMALTI "run " CLIENT, 0, "SMALTI_THREADS is \"0\"");
    assert_one_message("SMALTI_THREADS=-2 " SMALTI "run " CLIENT, 0, "not a number from 1 to");
    assert_one_message("SMALTI_THREADS=2x " SMALTI "info", 0, "SMALTI_THREADS is \"2x\"");
    assert_one_message("SMALTI_THREADS=99999999999999999999 " SMALTI "info", 0, "SMALTI_THREADS");
    assert_one_message("SMALTI_BACKEND=sse " SMALTI "run " CLIENT, 0, " or interpreter; using ");
    assert_one_message("SMALTI_EXPLAIN=yes " SMALTI "run " CLIENT, 0, "not 0, 1 or all");
    assert_one_message("SMALTI_DEBUG=validate,loud " SMALTI "run " CLIENT, 0, "SMALTI_DEBUG has \"loud\"");
}

static void explain_names_the_call(void **state)
{
    assert_contains(shell("SMALTI_EXPLAIN=1 " SMALTI "run " CLIENT)->errors, "glLineWidth");
}

static void debug_ir_dumps_kernels(void **state)
{
    assert_contains(shell("SMALTI_DEBUG=ir " SMALTI "run " CLIENT " 2>&1 | head -c 4000")->output, "store");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(good_values_take_effect_in_silence),
        cmocka_unit_test(empty_values_are_the_defaults),
        cmocka_unit_test(threads_follow_the_affinity),
        cmocka_unit_test(a_bad_value_gets_one_message_and_the_program_runs),
        cmocka_unit_test(explain_names_the_call),
        cmocka_unit_test(debug_ir_dumps_kernels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
