#include "shell.h"

#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static void read_back(FILE *file, char *text, size_t size)
{
    rewind(file);
    text[fread(text, 1, size - 1, file)] = '\0';
    fclose(file);
}

const Outcome *shell(const char *script)
{
    static Outcome outcome;
    FILE *output = tmpfile(), *errors = tmpfile();
    assert_true(output && errors);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(errors), STDERR_FILENO);

    pid_t child = 0;
    int status = 0;
    char *arguments[] = {"sh", "-c", (char *)script, NULL};
    assert_int_equal(posix_spawnp(&child, "sh", &actions, NULL, arguments, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    assert_int_equal(waitpid(child, &status, 0), child);

    outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    read_back(output, outcome.output, sizeof outcome.output);
    read_back(errors, outcome.errors, sizeof outcome.errors);
    return &outcome;
}

void assert_one_message(const char *script, int status, const char *part)
{
    const Outcome *outcome = shell(script);
    assert_contains(outcome->errors, part);
    assert_memory_equal(outcome->errors, "smalti: ", strlen("smalti: "));
    assert_string_equal(strchr(outcome->errors, '\n'), "\n");
    assert_int_equal(outcome->status, status);
}
