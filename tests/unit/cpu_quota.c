/* The quota of CPUs, in made-up hierarchies of control groups. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmocka.h>
#include <ftw.h>

#include "base/cpus.h"

typedef struct Entry {
    const char *path, *text; /* a folder has no text */
} Entry;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

static unsigned quota_in(const Entry *entries)
{
    char folder[] = "/tmp/smalti-XXXXXX";
    assert_non_null(mkdtemp(folder));
    assert_int_equal(chdir(folder), 0);
    for (const Entry *entry = entries; entry->path; entry++) {
        if (!entry->text) {
            assert_int_equal(mkdir(entry->path, 0700), 0);
            continue;
        }
        FILE *file = fopen(entry->path, "we");
        assert_non_null(file);
        fputs(entry->text, file);
        fclose(file);
    }
    unsigned quota = cpus_quota("self", folder);
    assert_int_equal(nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS), 0);
    return quota;
}

#define QUOTA(...) quota_in((const Entry[]){__VA_ARGS__, {0}})

static void no_quota_is_no_limit(void **state)
{
    (void)state;
    assert_int_equal(QUOTA({"other"}), UINT32_MAX);
    assert_int_equal(QUOTA({"self", "0::/\n"}, {"cpu.max", "max 100000\n"}), UINT32_MAX);
    assert_int_equal(QUOTA({"self", "junk\n3:cpu:/\n"}, {"cpu"}, {"cpu/cpu.cfs_quota_us", "-1\n"},
                           {"cpu/cpu.cfs_period_us", "100000\n"}),
                     UINT32_MAX);
}

static void the_tightest_group_above_counts(void **state)
{
    (void)state;
    assert_int_equal(QUOTA({"self", "0::/\n"}, {"cpu.max", "50000 100000\n"}), 1);
    assert_int_equal(QUOTA({"self", "0::/job/step\n"}, {"job"}, {"job/cpu.max", "250000 100000\n"},
                           {"job/step"}, {"job/step/cpu.max", "800000 100000\n"}),
                     3);
}

static void version_1_counts_inside_a_container(void **state)
{
    (void)state;
    assert_int_equal(QUOTA({"self", "5:memory:/x\n4:cpu,cpuacct:/docker/1f\n0::/\n"}, {"cpu,cpuacct"},
                           {"cpu,cpuacct/cpu.cfs_quota_us", "200000\n"},
                           {"cpu,cpuacct/cpu.cfs_period_us", "50000\n"}),
                     4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_quota_is_no_limit),
        cmocka_unit_test(the_tightest_group_above_counts),
        cmocka_unit_test(version_1_counts_inside_a_container),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
