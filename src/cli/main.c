#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "cli/commands.h"
#include "cli/probe.h"

static const char help[] =
    "Smalti is OpenGL without a GPU.\n"
    "\n"
    "Usage:\n"
    "  smalti run [OPTION...] COMMAND...\n"
    "                         run an OpenGL program on Smalti\n"
    "  smalti info            print versions, back end, threads and extensions\n"
    "  smalti doctor          try EGL, GLX and OSMesa, and say what is in the way\n"
    "  smalti demo [PICTURE]  draw a picture (default: demo.png)\n"
    "  smalti --version\n"
    "  smalti --help\n"
    "\n"
    "Options of run:\n"
    "  --explain              print OpenGL errors, and why a picture is blank\n"
    "  --explain=all          also explain draws that may be meant to leave nothing\n"
    "  --frames DIR           save what is shown or read back as numbered PNGs\n"
    "  --profile FILE         write a trace for Perfetto, and print the costliest draws\n"
    "\n"
    "Environment:\n"
    "  SMALTI_THREADS=N       threads that render (default: all usable cores)\n"
    "  SMALTI_BACKEND=NAME    avx512, avx2, neon or interpreter (default: the fastest)\n"
    "  SMALTI_DEBUG=LIST      any of ir, code, perf, in-order, validate\n";

int usage_error(const char *problem, const char *argument)
{
    warnx("%s%s; see 'smalti --help'", problem, argument);
    return EXIT_USAGE;
}

int print_help(void)
{
    fputs(help, stdout);
    return EXIT_SUCCESS;
}

static int print_version(void)
{
    puts("smalti " SMALTI_VERSION);
    return EXIT_SUCCESS;
}

bool is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static int run_demo(char **arguments)
{
    if (arguments[0] && arguments[1])
        return usage_error("unexpected argument ", arguments[1]);
    char *demo = format_text("%s/examples/mosaic", driver_folder());
    int status = run_program((char *[]){demo, arguments[0], NULL});
    free(demo);
    return status;
}

static const struct Command {
    const char *name;
    int (*plain)(void), (*with_arguments)(char **arguments);
} commands[] = {
    {"run", .with_arguments = run_program},
    {"info", print_info},
    {"doctor", run_doctor},
    {"demo", .with_arguments = run_demo},
    {"--version", print_version},
    {"--help", print_help},
    {"-h", print_help},
    {PROBE_COMMAND, .with_arguments = run_probe},
};

static int perform(const char *name, char **arguments)
{
    for (const struct Command *command = commands; command < commands + COUNT(commands); command++) {
        if (strcmp(name, command->name) != 0)
            continue;
        if (command->with_arguments)
            return command->with_arguments(arguments);
        return *arguments ? usage_error("unexpected argument ", *arguments) : command->plain();
    }
    return usage_error("there is no command ", name);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        fputs(help, stderr);
        return EXIT_USAGE;
    }
    int status = perform(argv[1], argv + 2);
    if (fflush(stdout) != 0)
        err(EXIT_FAILURE, "cannot write the output");
    return status;
}
