/* `smalti run`. Each option becomes a SMALTI_* variable, so that it reaches the program's children too. */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/prefix.h"
#include "base/trace_file.h"
#include "cli/commands.h"

typedef struct RunOptions {
    const char *explain, *frames, *profile; /* NULL for one that was not given */
} RunOptions;

/* Takes `NAME VALUE` or `NAME=VALUE` from the front of the words. A missing value is an empty one. */
static bool take_value(char ***words, const char *name, const char **value)
{
    if (!begins_with(**words, name))
        return false;
    const char *rest = **words + strlen(name);
    if (*rest && *rest != '=')
        return false;
    *value = *rest ? rest + 1 : (*words)[1] ? *++*words : "";
    return true;
}

static bool take_option(char ***words, RunOptions *options)
{
    if (strcmp(**words, "--explain") == 0)
        options->explain = "1";
    else if (strcmp(**words, "--explain=all") == 0)
        options->explain = "all";
    else
        return take_value(words, "--frames", &options->frames) ||
               take_value(words, "--profile", &options->profile);
    return true;
}

/* The program may change its working directory. */
static bool set_absolute_path(const char *variable, const char *path)
{
    char *absolute = realpath(path, NULL);
    bool is_set = absolute && setenv(variable, absolute, true) == 0;
    free(absolute);
    return is_set;
}

static bool make_folders(const char *folder)
{
    char *path = strdup(folder);
    for (char *slash = path; slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    free(path);
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return false;
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return descriptor >= 0 && close(descriptor) == 0 && access(folder, W_OK | X_OK) == 0;
}

/* Only a trace is replaced. Where FILE was left out, this path is the user's program. */
static bool begin_trace(const char *path)
{
    int error = trace_file_append(path, "", 0);
    if (!error)
        error = truncate(path, 0) == 0 ? trace_file_append(path, "", 0) : errno;
    if (!error && !set_absolute_path("SMALTI_PROFILE", path))
        error = errno;
    if (error)
        warnx("cannot write a trace to %s: %s", path,
              error == EINVAL ? "it exists, and is not a trace" : strerror(error));
    return !error;
}

static bool apply(const RunOptions *options)
{
    if (options->explain && setenv("SMALTI_EXPLAIN", options->explain, true) != 0)
        warn("cannot set SMALTI_EXPLAIN");
    else if (options->frames &&
             !(make_folders(options->frames) && set_absolute_path("SMALTI_FRAMES", options->frames)))
        warn("cannot save frames in %s", options->frames);
    else
        return !options->profile || begin_trace(options->profile);
    return false;
}

int become_program(char **command)
{
    execvp(command[0], command);
    int status = errno == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN;
    warn("cannot run %s", command[0]);
    return status;
}

int run_program(char **arguments)
{
    RunOptions options = {0};
    for (; *arguments && **arguments == '-' && strcmp(*arguments, "--") != 0; arguments++)
        if (!take_option(&arguments, &options))
            return is_help(*arguments) ? print_help() : usage_error("run has no option ", *arguments);
    if (options.frames && !*options.frames)
        return usage_error("--frames needs a folder", "");
    if (options.profile && !*options.profile)
        return usage_error("--profile needs a file", "");
    if (*arguments && strcmp(*arguments, "--") == 0)
        arguments++;
    if (!*arguments)
        return usage_error("run needs a program to run", "");
    if (!select_driver() || !apply(&options))
        return EXIT_NO_DRIVER;
    return options.profile ? profile_program(arguments, options.profile) : become_program(arguments);
}
