#include <err.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/macros.h"
#include "cli/commands.h"

#define VENDOR_FILE "smalti_egl.json"
#define OSMESA "libOSMesa_smalti.so.8"
#define OSMESA_ALIAS "libOSMesa_smalti.so"

/* Without one of these, a program would carry on with Mesa. */
static const char *const driver_files[] = {VENDOR_FILE, "libEGL_smalti.so.0", "libGLX_smalti.so.0", OSMESA,
                                           OSMESA_ALIAS};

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

/* Puts an entry first in a list that colons separate. */
static void prepend(const char *name, const char *entry)
{
    const char *others = getenv(name);
    /* An empty entry in a path would mean the working directory. */
    char *list = others && *others ? join(entry, ':', others) : NULL;
    set_variable(name, list ? list : entry);
    free(list);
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
    prepend("LD_LIBRARY_PATH", folder);
    set_variable("__GLX_VENDOR_LIBRARY_NAME", "smalti");

    /* A variable with this prefix and a screen's number overrides the name. */
    static const char override[] = "__GLX_FORCE_VENDOR_LIBRARY_";
    char **kept = environ;
    for (char **variable = environ; *variable; variable++)
        if (strncmp(*variable, override, sizeof override - 1) != 0)
            *kept++ = *variable;
    *kept = NULL;
}

/* A program's RPATH, which under conda holds Mesa's library, comes before LD_LIBRARY_PATH. Only a library
 * that is already loaded under the same soname comes before both. */
static void select_osmesa(const char *folder)
{
    static const char *const libraries[] = {OSMESA_ALIAS, OSMESA};
    for (size_t i = 0; i < COUNT(libraries); i++) {
        /* LD_PRELOAD cannot hold a space. A bare name is found on the library path, while that is kept. */
        char *path = join(folder, '/', libraries[i]);
        prepend("LD_PRELOAD", strchr(path, ' ') ? libraries[i] : path);
        free(path);
    }
    /* AddressSanitizer refuses to start after any preloaded library, though these replace nothing of its. */
    prepend("ASAN_OPTIONS", "verify_asan_link_order=0");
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
        select_osmesa(folder);
    }
    free(command);
    return found;
}
