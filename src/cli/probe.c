#include "cli/probe.h"

#include <err.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/commands.h"

/* It needs no folder that can be written to. */
static FILE *open_scratch(void)
{
    FILE *file = fdopen(memfd_create("probe", MFD_CLOEXEC), "w+");
    if (!file)
        err(EXIT_FAILURE, "cannot start a probe");
    return file;
}

/* Gives the status as wait does. */
static int run_to_end(char **command, FILE *output, FILE *errors)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(errors), STDERR_FILENO);
    pid_t child = 0;
    int status = 0, error = posix_spawn(&child, command[0], &actions, NULL, command, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error || waitpid(child, &status, 0) != child)
        errx(EXIT_FAILURE, "cannot run %s", command[0]);
    return status;
}

static void read_line(FILE *file, char *line, int size)
{
    if (fgets(line, size, file))
        line[strcspn(line, "\n")] = '\0';
}

static void judge(Probe *result, int status)
{
    result->verdict = WIFEXITED(status) ? (Verdict)WEXITSTATUS(status) : VERDICT_CRASHED;
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        strcpy(result->answer, "hangs");
    else if (WIFSIGNALED(status))
        snprintf(result->answer, sizeof result->answer, "crashes: %s", strsignal(WTERMSIG(status)));
    else if (!*result->answer) {
        snprintf(result->answer, sizeof result->answer, "ends the program with status %d",
                 WEXITSTATUS(status));
        result->verdict = VERDICT_CRASHED;
    }
}

Probe probe(const char *subject, bool under_run)
{
    char *self = format_text("%s/smalti", driver_folder());
    char *command[] = {self, "run", self, PROBE_COMMAND, (char *)subject, NULL};
    FILE *output = open_scratch(), *errors = open_scratch();
    int status = run_to_end(under_run ? command : command + 2, output, errors);
    free(self);

    Probe result = {0};
    rewind(output);
    rewind(errors);
    read_line(output, result.library, sizeof result.library);
    read_line(output, result.answer, sizeof result.answer);
    read_line(errors, result.remarks, sizeof result.remarks);
    fclose(output);
    fclose(errors);
    judge(&result, status);
    return result;
}
