#include "base/cpus.h"

#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { LONGEST_PATH = 1024, LONGEST_MEMBERSHIP = 4096, MOST_CPUS = 8192 };

/* A file that cannot be read is empty. */
static char *read_text(const char *path, char *text, size_t size)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t length = file < 0 ? 0 : read(file, text, size - 1);
    if (file >= 0)
        close(file);
    text[MAX(length, 0)] = '\0';
    return text;
}

/* The first two numbers of a group's file. A word such as "max" gives 0. */
static long read_numbers(const char *folder, const char *name, long *second)
{
    char path[LONGEST_PATH + 32], text[64], *rest;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    long first = strtol(read_text(path, text, sizeof text), &rest, 10);
    *second = strtol(rest, NULL, 10);
    return first;
}

static unsigned quota_of(const char *folder)
{
    long period, unused, quota = read_numbers(folder, "cpu.max", &period);
    if (quota <= 0) {
        quota = read_numbers(folder, "cpu.cfs_quota_us", &unused);
        period = read_numbers(folder, "cpu.cfs_period_us", &unused);
    }
    return quota > 0 && period > 0 ? (unsigned)MIN((quota - 1) / period + 1, MOST_CPUS) : UINT32_MAX;
}

/* A container may see its own group at the top of the hierarchy, whatever its path is said to be. */
static unsigned quota_along(const char *mount, const char *controllers, const char *group)
{
    char folder[LONGEST_PATH];
    snprintf(folder, sizeof folder, "%s/%s%s", mount, controllers, group);
    unsigned quota = quota_of(folder);
    for (char *end; (end = strrchr(folder, '/')) && end > folder + strlen(mount);) {
        *end = '\0';
        quota = MIN(quota, quota_of(folder));
    }
    return quota;
}

unsigned cpus_quota(const char *membership, const char *mount)
{
    char text[LONGEST_MEMBERSHIP], *rest = read_text(membership, text, sizeof text);
    unsigned quota = quota_of(mount);
    /* Each line is number:controllers:group, and that of version 2 has no controllers. */
    for (char *group; (group = strsep(&rest, "\n"));) {
        strsep(&group, ":");
        const char *controllers = strsep(&group, ":");
        if (group && (!*controllers || strstr(controllers, "cpu")))
            quota = MIN(quota, quota_along(mount, controllers, group));
    }
    return quota;
}

unsigned cpus_available(void)
{
    cpu_set_t allowed[MOST_CPUS / CPU_SETSIZE];
    long cpus = sched_getaffinity(0, sizeof allowed, allowed) ? sysconf(_SC_NPROCESSORS_ONLN)
                                                              : CPU_COUNT_S(sizeof allowed, allowed);
    unsigned quota = cpus_quota("/proc/self/cgroup", "/sys/fs/cgroup");
    return (unsigned)CLAMP(cpus, 1, quota);
}
