/* Runs a target on each file of a folder, as a test, without libFuzzer. A file whose name begins with "valid"
 * must be accepted and run, and any other must be refused. */
#include <dirent.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

#include "target.h"

enum { MOST_INPUT_BYTES = 1 << 16 };

static const char *folder;

/* Nothing mutates here. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size)
{
    (void)data;
    (void)max_size;
    return size;
}

static void replay(void **state)
{
    static uint8_t data[MOST_INPUT_BYTES];
    const char *name = *state;
    char *path;
    assert_true(asprintf(&path, "%s/%s", folder, name) > 0);
    FILE *file = fopen(path, "rb");
    free(path);
    assert_non_null(file);
    size_t size = fread(data, 1, sizeof data, file);
    fclose(file);
    assert_in_range(size, 1, sizeof data - 1);
    assert_int_equal(fuzz_run(data, size), strncmp(name, "valid", strlen("valid")) == 0);
}

static int is_input(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

int main(int count, char **arguments)
{
    EXPECT(count == 2);
    folder = arguments[1];
    struct dirent **entries;
    int inputs = scandir(folder, &entries, is_input, alphasort);
    struct CMUnitTest *tests = inputs > 0 ? calloc((size_t)inputs, sizeof *tests) : NULL;
    EXPECT(tests);
    for (int i = 0; i < inputs; i++)
        tests[i] = (struct CMUnitTest){entries[i]->d_name, replay, .initial_state = entries[i]->d_name};

    fuzz_start();
    int failures = _cmocka_run_group_tests(folder, tests, (size_t)inputs, NULL, NULL);
    for (int i = 0; i < inputs; i++)
        free(entries[i]);
    free(entries);
    free(tests);
    return failures != 0;
}
