/* Selecting the driver in a process that is already running: libsmalti_select.so, which Python loads.
 *
 * The loader read its variables when the process began. But it answers a name with a library of that soname
 * that it already has, so loading ours by their paths does what the variables would have done. */
#include <dlfcn.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "select/select.h"

typedef enum Activation { ACTIVATED, ACTIVATION_TOO_LATE, ACTIVATION_FAILED } Activation;

/* Unless it succeeds, `problem` says why. When it is too late, nothing has changed. */
EXPORT Activation smalti_activate(const char *folder, SetVariable *set, char *problem, size_t size);

static bool has_value(const char *variable, const char *value)
{
    const char *found = getenv(variable);
    return found && strcmp(found, value) == 0;
}

/* libglvnd reads its variables once. If they are ours, they were set before it was loaded. */
static bool check_not_loaded(Selection *selection, const char *name)
{
    char vendor_file[PATH_MAX];
    snprintf(vendor_file, sizeof vendor_file, "%s/" EGL_VENDOR_FILE, selection->folder);
    bool is_selected =
        has_value(EGL_VENDOR_VARIABLE, vendor_file) && has_value(GLX_VENDOR_VARIABLE, "smalti");

    void *library = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    LibraryKind kind = library_kind(library, selection->folder);
    if (kind == LIBRARY_FOREIGN || (kind == LIBRARY_GLVND && !is_selected))
        select_fail(selection, "%s is already loaded", library_path(library));
    if (library)
        dlclose(library);
    return !*selection->problem;
}

static bool is_in_time(Selection *selection)
{
    bool in_time = check_not_loaded(selection, "libOSMesa.so.8");
    for (size_t i = 0; i < FRONT_LIBRARY_COUNT; i++)
        in_time = in_time && check_not_loaded(selection, front_libraries[i].name);
    return in_time;
}

static bool load(Selection *selection, const char *subfolder, const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s%s", selection->folder, subfolder, name);
    return dlopen(path, RTLD_LAZY) || select_fail(selection, "cannot load %s", dlerror());
}

/* libglvnd's stays where there is one, because its libGL needs its own libGLX. */
static bool load_front_library(Selection *selection, const FrontLibrary *front)
{
    LibraryKind kind = library_examine(front->name, selection->folder);
    if (kind == LIBRARY_GLVND)
        return true;
    /* Some libraries cannot be unloaded. */
    return check_not_loaded(selection, front->name) && load(selection, "thin/", front->name) &&
           load(selection, "thin/", front->alias);
}

static bool activate(Selection *selection)
{
    bool done = select_check_folder(selection);
    for (size_t i = 0; i < SELECT_PRELOAD_COUNT; i++)
        done = done && load(selection, "", select_preloads[i]);
    done = done && select_environment(selection);
    for (size_t i = 0; i < FRONT_LIBRARY_COUNT; i++)
        done = done && load_front_library(selection, &front_libraries[i]);
    return done;
}

/* Another copy of Smalti may have started this process, and then it stays. NULL if none is loaded. */
static const char *find_loaded_folder(char folder[PATH_MAX])
{
    void *vendor = dlopen("libEGL_smalti.so.0", RTLD_LAZY | RTLD_NOLOAD);
    if (!vendor)
        return NULL;
    const char *found = realpath(library_path(vendor), folder) ? dirname(folder) : NULL;
    dlclose(vendor);
    return found;
}

Activation smalti_activate(const char *folder, SetVariable *set, char *problem, size_t size)
{
    char buffer[PATH_MAX];
    const char *loaded = find_loaded_folder(buffer);
    Selection selection = {loaded ? loaded : folder, set};
    Activation result = !is_in_time(&selection) ? ACTIVATION_TOO_LATE
                        : activate(&selection)  ? ACTIVATED
                                                : ACTIVATION_FAILED;
    snprintf(problem, size, "%s", selection.problem);
    return result;
}
