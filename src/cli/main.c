#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"

static const char help[] =
    "Smalti is OpenGL without a GPU.\n"
    "\n"
    "Usage:\n"
    "  smalti run [OPTION...] COMMAND...\n"
    "                         run an OpenGL program on Smalti\n"
    "  smalti info            print versions, back end, threads and extensions\n"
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
    "  SMALTI_BACKEND=NAME    avx512, avx2 or interpreter (default: the fastest)\n"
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

static int info(void)
{
    return select_driver() ? print_info() : EXIT_NO_DRIVER;
}

static int perform(const char *name, char **arguments)
{
    if (strcmp(name, "run") == 0)
        return run_program(arguments);
    int (*action)(void) = strcmp(name, "info") == 0        ? info
                          : strcmp(name, "--version") == 0 ? print_version
                          : is_help(name)                  ? print_help
                                                           : NULL;
    if (!action)
        return usage_error("there is no command ", name);
    return *arguments ? usage_error("unexpected argument ", *arguments) : action();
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
