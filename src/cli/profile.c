/* `smalti run --profile` stays as the program's parent, so that it can sum up the trace however the program
 * ends. It passes signals on, and ends as the program did. */
#include <err.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/macros.h"
#include "base/trace_file.h"
#include "cli/commands.h"

enum { MOST_KINDS = 1 << 15, KINDS_SHOWN = 10 };

/* The draws that have one name. */
typedef struct Kind {
    char *name;
    double microseconds;
    unsigned long draws;
} Kind;

typedef struct Summary {
    Kind kinds[MOST_KINDS];
    size_t count;
    double drawing, compiling; /* in microseconds */
} Summary;

static int by_name(const void *a, const void *b)
{
    return strcmp(((const Kind *)a)->name, ((const Kind *)b)->name);
}

static int costliest_first(const void *a, const void *b)
{
    double first = ((const Kind *)a)->microseconds, second = ((const Kind *)b)->microseconds;
    return (first < second) - (first > second);
}

/* Merges the kinds with one name, and keeps the costliest. */
static void condense(Summary *summary, size_t most)
{
    Kind *kinds = summary->kinds;
    size_t count = 0;
    qsort(kinds, summary->count, sizeof *kinds, by_name);
    for (size_t i = 0; i < summary->count; i++) {
        if (count && by_name(&kinds[count - 1], &kinds[i]) == 0) {
            kinds[count - 1].microseconds += kinds[i].microseconds;
            kinds[count - 1].draws += kinds[i].draws;
            free(kinds[i].name);
        } else {
            kinds[count++] = kinds[i];
        }
    }
    qsort(kinds, count, sizeof *kinds, costliest_first);
    for (; count > most; count--)
        free(kinds[count - 1].name);
    summary->count = count;
}

/* What follows a key. No string in an event can hold one, as its quotes are escaped. */
static const char *after(const char *event, const char *key)
{
    const char *found = strstr(event, key);
    return found ? found + strlen(key) : "";
}

static void read_event(Summary *summary, const char *event)
{
    double microseconds = strtod(after(event, "\"dur\":"), NULL);
    const char *name = after(event, "\"name\":\""), *end = strstr(name, "\",\"args\":");
    if (strstr(event, "\"cat\":\"compile\""))
        summary->compiling += microseconds;
    if (!strstr(event, "\"cat\":\"draw\"") || !end)
        return;
    if (summary->count == MOST_KINDS)
        condense(summary, MOST_KINDS / 2);
    Kind kind = {strndup(name, (size_t)(end - name)), microseconds,
                 strtoul(after(end, "\"draws\":"), NULL, 10)};
    summary->drawing += microseconds;
    if (kind.name)
        summary->kinds[summary->count++] = kind;
}

static void print_summary(const char *path)
{
    static Summary summary;
    FILE *trace = trace_file_append(path, "", 0) ? NULL : fopen(path, "re");
    if (!trace) {
        warnx("%s no longer holds the trace", path);
        return;
    }
    char *line = NULL;
    for (size_t size = 0; getline(&line, &size, trace) > 0;)
        read_event(&summary, line);
    free(line);
    fclose(trace);
    condense(&summary, KINDS_SHOWN);

    warnx("draws took %.1f ms on all threads, and compiling %.1f ms; the trace is in %s",
          summary.drawing / 1000, summary.compiling / 1000, path);
    if (summary.count)
        fprintf(stderr, "%10s %6s %8s  %s\n", "ms", "share", "draws", "costliest draws");
    for (const Kind *kind = summary.kinds; kind < summary.kinds + summary.count; kind++)
        fprintf(stderr, "%10.2f %5.1f%% %8lu  %s\n", kind->microseconds / 1000,
                100 * kind->microseconds / MAX(summary.drawing, 0.001), kind->draws, kind->name);
}

/* A signal from the terminal has reached the program by itself. */
static int wait_for(pid_t program, const sigset_t *signals)
{
    int status = 0;
    for (siginfo_t info; waitpid(program, &status, WNOHANG) == 0;)
        if (sigwaitinfo(signals, &info) > 0 && info.si_signo != SIGCHLD && info.si_code != SI_KERNEL)
            kill(program, info.si_signo);
    return status;
}

static int end_as(int status)
{
    if (WIFEXITED(status))
        return WEXITSTATUS(status);
    /* The core that matters is the program's. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(WTERMSIG(status), SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    raise(WTERMSIG(status));
    return 128 + WTERMSIG(status);
}

int profile_program(char **command, const char *path)
{
    static const int heeded[] = {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM};
    sigset_t signals, before;
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT(heeded); i++)
        sigaddset(&signals, heeded[i]);
    sigprocmask(SIG_BLOCK, &signals, &before);
    /* An ignored SIGCHLD would lose the status. */
    sighandler_t on_child = signal(SIGCHLD, SIG_DFL);
    pid_t program = fork();
    if (program < 0)
        err(EXIT_CANNOT_RUN, "cannot run %s", command[0]);
    if (!program) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        signal(SIGCHLD, on_child);
        sigprocmask(SIG_SETMASK, &before, NULL);
        _exit(become_program(command));
    }
    int status = wait_for(program, &signals);
    print_summary(path);
    return end_as(status);
}
