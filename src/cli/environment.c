#include <err.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/macros.h"
#include "cli/commands.h"

#define VENDOR_FILE "smalti_egl.json"

/* libglvnd passes over a missing one in silence. */
static const char *const driver_files[] = {VENDOR_FILE, "libEGL_smalti.so.0", "libGLX_smalti.so.0"};

static char *join(const char *first, char separator, const char *second)
{
    char *joined = NULL;
    if (asprintf(&joined, "%s%c%s", first, separator, second) < 0)
        err(EXIT_NO_DRIVER, NULL);
    return joined;
}

static void set_variable(const char *name, const char *value)
{
    if (setenv(name, value, true) != 0)
        err(EXIT_NO_DRIVER, "cannot set %s", name);
}

static bool holds_driver(const char *folder)
{
    if (strpbrk(folder, ":;")) {
        warnx("a search path cannot hold %s: move Smalti to a path without ':' or ';'", folder);
        return false;
    }
    bool whole = true;
    for (size_t i = 0; i < COUNT(driver_files) && whole; i++) {
        char *path = join(folder, '/', driver_files[i]);
        whole = access(path, R_OK) == 0;
        if (!whole)
            warn("part of the driver is missing: %s", path);
        free(path);
    }
    return whole;
}

static void select_egl(const char *folder)
{
    char *vendor_file = join(folder, '/', VENDOR_FILE);
    set_variable("__EGL_VENDOR_LIBRARY_FILENAMES", vendor_file);
    free(vendor_file);
}

/* A GLX vendor is found by its name, on the library path. */
static void select_glx(const char *folder)
{
    const char *others = getenv("LD_LIBRARY_PATH");
    /* An empty entry would mean the working directory. */
    char *path = others && *others ? join(folder, ':', others) : NULL;
    set_variable("LD_LIBRARY_PATH", path ? path : folder);
    free(path);
    set_variable("__GLX_VENDOR_LIBRARY_NAME", "smalti");

    /* A variable with this prefix and a screen's number overrides the name. */
    static const char override[] = "__GLX_FORCE_VENDOR_LIBRARY_";
    char **kept = environ;
    for (char **variable = environ; *variable; variable++)
        if (strncmp(*variable, override, sizeof override - 1) != 0)
            *kept++ = *variable;
    *kept = NULL;
}

bool select_driver(void)
{
    char *command = realpath("/proc/self/exe", NULL);
    if (!command) {
        warn("cannot find the driver's folder through /proc/self/exe");
        return false;
    }
    const char *folder = dirname(command);
    bool found = holds_driver(folder);
    if (found) {
        select_egl(folder);
        select_glx(folder);
    }
    free(command);
    return found;
}
