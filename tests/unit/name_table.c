/* The table of object names, against a plain array. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include "gl/object.h"

#include <cmocka.h>

enum { SLOTS = 300 };

/* Many of these hash to the same entry. */
static GLuint name_of(unsigned slot)
{
    return (slot % 20 + 1) + (slot / 20 << 28);
}

static void random_changes_match_an_array(void **state)
{
    (void)state;
    NameTable table = {0};
    void *expected[SLOTS] = {0};
    unsigned seed = 1;
    for (int step = 0; step < 5000; step++) {
        unsigned slot = (unsigned)rand_r(&seed) % SLOTS;
        if (expected[slot]) {
            names_remove(&table, name_of(slot));
            expected[slot] = NULL;
        } else {
            expected[slot] = names_create(&table, sizeof(Object), name_of(slot), NULL);
            assert_non_null(expected[slot]);
        }
        for (unsigned i = 0; i < SLOTS; i++)
            assert_ptr_equal(names_find(&table, name_of(i)), expected[i]);
    }
    names_free(&table);
}

static void generated_names_skip_zero_and_those_in_use(void **state)
{
    (void)state;
    NameTable table = {.last_generated = UINT32_MAX - 1};
    GLuint names[3];
    assert_non_null(names_create(&table, sizeof(Object), 2, NULL));
    assert_true(names_generate(&table, 3, names));
    assert_memory_equal(names, ((GLuint[]){UINT32_MAX, 1, 3}), sizeof names);
    assert_true(names_in_use(&table, 3));
    assert_null(names_find(&table, 3));
    assert_false(names_in_use(&table, 0));
    names_free(&table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_changes_match_an_array),
        cmocka_unit_test(generated_names_skip_zero_and_those_in_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
