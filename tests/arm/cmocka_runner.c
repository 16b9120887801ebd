/* The part of cmocka's library that the compiler's tests use, since a cross compiler comes with libc alone.
 * The first failure ends the program. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static jmp_buf skipping;

void print_error(const char *const format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
}

void _fail(const char *const file, const int line)
{
    print_error("failed at %s:%d\n", file, line);
    exit(EXIT_FAILURE);
}

void _skip(const char *const file, const int line)
{
    print_error("skipped at %s:%d\n", file, line);
    longjmp(skipping, 1);
}

#define ASSERTION(name, holds, ...) \
    void _assert_##name(__VA_ARGS__, const char *const file, const int line) \
    { \
        if (!(holds)) \
            _fail(file, line); \
    }

typedef const LargestIntegralType Integer;

ASSERTION(true, result, Integer result, __attribute__((unused)) const char *const expression)
ASSERTION(int_equal, a == b, Integer a, Integer b)
ASSERTION(int_not_equal, a != b, Integer a, Integer b)
ASSERTION(float_equal, __builtin_fabsf(a - n) <= epsilon, const float a, const float n, const float epsilon)
ASSERTION(string_equal, !strcmp(a, b), const char *const a, const char *const b)
ASSERTION(string_not_equal, strcmp(a, b) != 0, const char *const a, const char *const b)
ASSERTION(memory_equal, !memcmp(a, b, size), const void *const a, const void *const b, const size_t size)

void _assert_in_range(Integer value, Integer minimum, Integer maximum, const char *const file, const int line)
{
    if (value >= minimum && value <= maximum)
        return;
    print_error("%ju is not from %ju to %ju\n", (uintmax_t)value, (uintmax_t)minimum, (uintmax_t)maximum);
    _fail(file, line);
}

static void run_fixture(CMFixtureFunction fixture, void **state)
{
    if (fixture)
        assert_int_equal(fixture(state), 0);
}

static void run_one(const struct CMUnitTest *test, void **state)
{
    print_error("%s\n", test->name);
    run_fixture(test->setup_func, state);
    if (!setjmp(skipping))
        test->test_func(state);
    run_fixture(test->teardown_func, state);
}

int _cmocka_run_group_tests(const char *group_name, const struct CMUnitTest *const tests,
                            const size_t num_tests, CMFixtureFunction group_setup,
                            CMFixtureFunction group_teardown)
{
    void *group_state = NULL;
    run_fixture(group_setup, &group_state);
    for (size_t i = 0; i < num_tests; i++)
        run_one(&tests[i], &(void *){group_state ? group_state : tests[i].initial_state});
    run_fixture(group_teardown, &group_state);
    print_error("%s: %zu run, and none failed\n", group_name, num_tests);
    return 0;
}
