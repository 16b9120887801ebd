/* Selecting the driver for processes that have yet to start. */
#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/prefix.h"
#include "select/select.h"

bool select_fail(Selection *selection, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!*selection->problem)
        vsnprintf(selection->problem, sizeof selection->problem, format, arguments);
    va_end(arguments);
    return false;
}

static bool check_file(Selection *selection, const char *subfolder, const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s%s", selection->folder, subfolder, name);
    return access(path, R_OK) == 0 ||
           select_fail(selection, "part of the driver is missing: %s: %s", path, strerror(errno));
}

/* The loader splits its variables at the first two of these, and expands the others. */
static bool check_spelling(Selection *selection)
{
    static const char *const marks[] = {":", ";", "${", "$LIB", "$ORIGIN", "$PLATFORM"};
    for (size_t i = 0; i < COUNT(marks); i++)
        if (strstr(selection->folder, marks[i]))
            return select_fail(selection, "a search path cannot hold %s: move Smalti to a path without '%s'",
                               selection->folder, marks[i]);
    return true;
}

bool select_check_folder(Selection *selection)
{
    if (!check_spelling(selection))
        return false;
    bool whole = check_file(selection, "", "libsmalti.so") && check_file(selection, "", EGL_VENDOR_FILE);
    for (size_t i = 0; i < SELECT_PRELOAD_COUNT; i++)
        whole = whole && check_file(selection, "", select_preloads[i]);
    for (size_t i = 0; i < FRONT_LIBRARY_COUNT; i++)
        whole = whole && check_file(selection, "thin/", front_libraries[i].name);
    return whole;
}

static void set_variable(Selection *selection, const char *name, const char *value)
{
    if (!selection->set(name, value))
        select_fail(selection, "cannot set %s", name);
}

/* Puts an entry first in a list that colons separate, and nowhere else. */
static void prepend(Selection *selection, const char *name, const char *entry)
{
    const char *old = getenv(name);
    /* An empty entry in a path would mean the working directory. */
    old = old && *old ? old : NULL;
    char *list = malloc(strlen(entry) + (old ? strlen(old) : 0) + 2);
    if (!list) {
        select_fail_for_memory(selection);
        return;
    }
    char *end = stpcpy(list, entry);
    while (old) {
        size_t length = strcspn(old, ":");
        if (length != strlen(entry) || strncmp(old, entry, length) != 0)
            end += sprintf(end, ":%.*s", (int)length, old);
        old = old[length] ? old + length + 1 : NULL;
    }
    set_variable(selection, name, list);
    free(list);
}

static void drop_forced_vendors(Selection *selection)
{
    for (size_t i = 0; environ[i] && !*selection->problem;) {
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(environ[i], "="), environ[i]);
        if (begins_with(name, GLX_FORCE_PREFIX) && getenv(name)) {
            set_variable(selection, name, NULL);
            i = 0;
        } else {
            i++;
        }
    }
}

/* Another driver's library, or that of another copy of Smalti, would answer before any path is searched. */
static void drop_preloaded_drivers(Selection *selection)
{
    const char *old = getenv("LD_PRELOAD");
    char *words = strdup(old ? old : ""), *kept = words ? calloc(strlen(words) + 2, 1) : NULL, *rest = NULL;
    if (kept) {
        char *end = kept;
        for (char *word = strtok_r(words, ": ", &rest); word; word = strtok_r(NULL, ": ", &rest))
            if (!library_has_gl_name(word))
                end += sprintf(end, ":%s", word);
        set_variable(selection, "LD_PRELOAD", kept + 1);
    } else {
        select_fail_for_memory(selection);
    }
    free(kept);
    free(words);
}

static void preload(Selection *selection, const char *subfolder, const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s%s", selection->folder, subfolder, name);
    /* LD_PRELOAD cannot hold a space. A bare name is found on the library path, while that is kept. */
    prepend(selection, "LD_PRELOAD", strchr(path, ' ') ? name : path);
}

static bool host_has_glvnd(const Selection *selection)
{
    for (size_t i = 0; i < FRONT_LIBRARY_COUNT; i++)
        if (library_examine(front_libraries[i].name, selection->folder) != LIBRARY_GLVND)
            return false;
    return true;
}

/* The environment's folder is in the RPATH of all its programs. */
static bool conda_has_foreign(const Selection *selection, const char *name)
{
    const char *prefix = getenv("CONDA_PREFIX");
    char path[PATH_MAX];
    return prefix && *prefix && snprintf(path, sizeof path, "%s/lib/%s", prefix, name) < PATH_MAX &&
           library_examine(path, selection->folder) == LIBRARY_FOREIGN;
}

static void select_front_libraries(Selection *selection)
{
    bool needs_ours = !host_has_glvnd(selection);
    for (size_t i = 0; i < FRONT_LIBRARY_COUNT; i++) {
        if (conda_has_foreign(selection, front_libraries[i].name)) {
            preload(selection, "thin/", front_libraries[i].alias);
            preload(selection, "thin/", front_libraries[i].name);
            needs_ours = true;
        }
    }
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/thin", selection->folder);
    if (needs_ours)
        prepend(selection, "LD_LIBRARY_PATH", path);
}

bool select_environment(Selection *selection)
{
    if (!select_check_folder(selection))
        return false;
    char vendor_file[PATH_MAX];
    snprintf(vendor_file, sizeof vendor_file, "%s/" EGL_VENDOR_FILE, selection->folder);
    set_variable(selection, EGL_VENDOR_VARIABLE, vendor_file);
    set_variable(selection, GLX_VENDOR_VARIABLE, "smalti");
    drop_forced_vendors(selection);
    drop_preloaded_drivers(selection);

    select_front_libraries(selection);
    prepend(selection, "LD_LIBRARY_PATH", selection->folder);
    for (size_t i = SELECT_PRELOAD_COUNT; i--;)
        preload(selection, "", select_preloads[i]);
    /* AddressSanitizer refuses to start after any preloaded library, though these replace nothing of its. */
    prepend(selection, "ASAN_OPTIONS", "verify_asan_link_order=0");
    return !*selection->problem;
}
