#include "base/settings.h"

#include <cpuid.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/log.h"

static const char *const backend_names[] = {
    [BACKEND_INTERPRETER] = "interpreter", [BACKEND_AVX2] = "avx2", [BACKEND_AVX512] = "avx512"};

/* In the order of the DebugFlag bits. */
static const char *const debug_names[] = {"errors", "ir", "code", "perf", "in-order", "validate"};

static Settings current;

const char *backend_name(Backend backend)
{
    return backend_names[backend];
}

/* The index of a word in a list of names, or -1. */
static int find_name(const char *const *names, size_t count, const char *word, size_t length)
{
    for (size_t i = 0; i < count; i++)
        if (strlen(names[i]) == length && !memcmp(names[i], word, length))
            return (int)i;
    return -1;
}

/* An empty variable counts as one that is not set. */
static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* The CPUs' worth of time that the process's control group may use, rounded up. */
static unsigned cpu_quota(void)
{
    char line[64];
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
    if (!file)
        return MAX_THREADS;
    char *rest = fgets(line, sizeof line, file);
    fclose(file);
    unsigned long quota = rest ? strtoul(line, &rest, 10) : 0;
    unsigned long period = quota ? strtoul(rest, NULL, 10) : 0;
    return period ? (unsigned)MIN(DIVIDE_UP(quota, period), MAX_THREADS) : MAX_THREADS;
}

static unsigned read_threads(void)
{
    cpu_set_t allowed;
    unsigned cpus =
        sched_getaffinity(0, sizeof allowed, &allowed) ? MAX_THREADS : (unsigned)CPU_COUNT(&allowed);
    unsigned quota = cpu_quota();
    unsigned usual = MIN(cpus, quota);

    const char *value = variable("SMALTI_THREADS");
    if (!value)
        return usual;
    char *rest;
    long threads = strtol(value, &rest, 10);
    if (!*rest && threads >= 1 && threads <= MAX_THREADS)
        return (unsigned)threads;
    log_line("SMALTI_THREADS is \"%s\", not a number from 1 to %d; using %u", value, MAX_THREADS, usual);
    return usual;
}

static bool cpu_has_avx2(void)
{
    unsigned eax, ebx, ecx, edx;
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __get_cpuid(1, &eax, &ebx, &ecx, &edx) && ecx & bit_F16C;
}

static bool cpu_has_avx512(void)
{
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
}

static Backend read_backend(void)
{
    Backend best = !cpu_has_avx2() ? BACKEND_INTERPRETER : cpu_has_avx512() ? BACKEND_AVX512 : BACKEND_AVX2;
    const char *value = variable("SMALTI_BACKEND");
    if (!value)
        return best;
    int backend = find_name(backend_names, COUNT(backend_names), value, strlen(value));
    if (backend < 0)
        log_line("SMALTI_BACKEND is \"%s\", not avx512, avx2 or interpreter; using %s", value,
                 backend_name(best));
    else if (backend > (int)best)
        log_line("SMALTI_BACKEND is \"%s\", which this CPU cannot run; using %s", value, backend_name(best));
    else
        return (Backend)backend;
    return best;
}

static unsigned read_debug(void)
{
    static const char separators[] = ", ";
    const char *value = variable("SMALTI_DEBUG");
    unsigned flags = 0;
    bool reported = false;
    for (const char *word = value; word && *(word += strspn(word, separators));) {
        size_t length = strcspn(word, separators);
        int bit = find_name(debug_names, COUNT(debug_names), word, length);
        if (bit >= 0) {
            flags |= 1U << bit;
        } else if (!reported) {
            log_line("SMALTI_DEBUG has \"%.*s\", not one of errors, ir, code, perf, in-order and validate; "
                     "ignoring it",
                     (int)length, word);
            reported = true;
        }
        word += length;
    }
    return flags;
}

static void read_settings(void)
{
    current.threads = read_threads();
    current.backend = read_backend();
    current.debug = read_debug();
}

const Settings *settings(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_settings);
    return &current;
}
