#include "base/settings.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/cpus.h"
#include "base/log.h"
#include "base/text.h"

/* In the order of the DebugFlag bits. */
static const char *const debug_names[] = {"ir", "code", "perf", "in-order", "validate"};

static Settings current;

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

static unsigned read_number(const char *name, unsigned least, unsigned most, unsigned usual)
{
    const char *value = variable(name);
    if (!value)
        return usual;
    char *rest;
    long number = strtol(value, &rest, 10);
    if (!*rest && number >= least && number <= most)
        return (unsigned)number;
    log_line("%s is \"%s\", not a number from %u to %u; using %u", name, value, least, most, usual);
    return usual;
}

unsigned settings_read_threads(void)
{
    unsigned cpus = cpus_available();
    return read_number("SMALTI_THREADS", 1, MAX_THREADS, MIN(cpus, MAX_THREADS));
}

/* SELinux, PaX and systemd's MemoryDenyWriteExecute each do. A lack of memory says nothing either way. */
static bool host_forbids_executable_memory(void)
{
    void *page = mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED)
        return false;
    bool forbids = mprotect(page, 1, PROT_READ | PROT_EXEC) != 0 && errno != ENOMEM;
    munmap(page, 1);
    return forbids;
}

/* Why no machine code can run here, or NULL. */
static const char *find_obstacle(void)
{
    if (backend_of_cpu() == BACKEND_INTERPRETER)
        return "this CPU lacks AVX2";
    return host_forbids_executable_memory() ? "this host forbids executable memory" : NULL;
}

static Backend read_backend(void)
{
    Backend best = current.obstacle ? BACKEND_INTERPRETER : backend_of_cpu();
    const char *value = variable("SMALTI_BACKEND");
    if (!value)
        return best;
    int backend = find_name(backend_names, COUNT(backend_names), value, strlen(value));
    if (backend < 0)
        log_line("SMALTI_BACKEND is \"%s\", not %s; using %s", value, backend_choices, backend_names[best]);
    else if (backend > (int)best)
        log_line("SMALTI_BACKEND is \"%s\", which this host cannot run; using %s", value,
                 backend_names[best]);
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
            log_line("SMALTI_DEBUG has \"%.*s\", not one of ir, code, perf, in-order and validate; "
                     "ignoring it",
                     (int)length, word);
            reported = true;
        }
        word += length;
    }
    return flags;
}

static Explain read_explain(void)
{
    static const char *const names[] = {
        [EXPLAIN_NOTHING] = "0", [EXPLAIN_MISTAKES] = "1", [EXPLAIN_ALL] = "all"};
    const char *value = variable("SMALTI_EXPLAIN");
    int explain = value ? find_name(names, COUNT(names), value, strlen(value)) : EXPLAIN_NOTHING;
    if (explain < 0)
        log_line("SMALTI_EXPLAIN is \"%s\", not 0, 1 or all; using 0", value);
    return (Explain)MAX(explain, 0);
}

/* An absolute copy, as the program may change its environment and its working directory. */
static const char *read_path(const char *name)
{
    const char *value = variable(name);
    if (!value)
        return NULL;
    Text path = {0};
    char *folder = *value == '/' ? NULL : getcwd(NULL, 0);
    text_printf(&path, "%s%s%s", folder ? folder : "", folder ? "/" : "", value);
    free(folder);
    return path.data;
}

static void read_settings(void)
{
    current.obstacle = find_obstacle();
    current.backend = read_backend();
    current.debug = read_debug();
    current.explain = read_explain();
    current.frames = read_path("SMALTI_FRAMES");
    current.profile = read_path("SMALTI_PROFILE");
    current.loop_budget = read_number("SMALTI_LOOP_BUDGET", 0, INT32_MAX, 1 << 30);
}

const Settings *settings(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_settings);
    return &current;
}
