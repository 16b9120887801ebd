/* Every command that gl.xml lists for OpenGL 4.6, OpenGL ES 3.2 and the latter's extensions has an entry
 * point. Linking this test shows that each entry point has its implementation. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/macros.h"
#include "dispatch/dispatch.h"

static const char *const names[] = {
#include "command_names.inc"
};

static void every_command_has_an_entry_point(void **state)
{
    (void)state;
    assert_true(COUNT(names) > 1000);
    for (size_t i = 0; i < COUNT(names); i++)
        if (!dispatch_find(names[i]))
            fail_msg("%s is missing", names[i]);
}

static void other_names_have_none(void **state)
{
    (void)state;
    assert_null(dispatch_find("glBindVertexShaderEXT"));
    assert_null(dispatch_find("gl"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_an_entry_point),
        cmocka_unit_test(other_names_have_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
