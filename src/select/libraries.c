/* Telling OpenGL's libraries apart. */
#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>

#include "base/prefix.h"
#include "select/select.h"

/* No RPATH holds these names, so they can be preloaded without a folder too. */
const char *const select_preloads[] = {"libOSMesa_smalti.so.8", "libOSMesa_smalti.so", "libEGL_smalti.so.0",
                                       "libGLX_smalti.so.0"};

/* Those that hosts most often lack come first. */
const FrontLibrary front_libraries[] = {
    {"libGLESv2.so.2", "libGLESv2.so"}, {"libOpenGL.so.0", "libOpenGL.so"}, {"libEGL.so.1", "libEGL.so"},
    {"libGLX.so.0", "libGLX.so"},       {"libGL.so.1", "libGL.so"},
};

bool library_has_gl_name(const char *path)
{
    const char *name = basename(path);
    bool found = begins_with(name, "libOSMesa.so");
    for (size_t i = 0; i < FRONT_LIBRARY_COUNT; i++)
        found |= begins_with(name, front_libraries[i].alias);
    for (size_t i = 0; i < SELECT_PRELOAD_COUNT; i++)
        found |= strcmp(name, select_preloads[i]) == 0;
    return found;
}

const char *library_path(void *library)
{
    struct link_map *map = NULL;
    return dlinfo(library, RTLD_DI_LINKMAP, &map) == 0 ? map->l_name : "";
}

LibraryKind library_kind(void *library, const char *folder)
{
    if (!library)
        return LIBRARY_MISSING;
    /* dlsym searches what the library needs too, and each of libglvnd's needs libGLdispatch. */
    if (dlsym(library, "__glDispatchInit"))
        return LIBRARY_GLVND;
    char *path = realpath(library_path(library), NULL);
    bool is_ours = path && begins_with(path, folder) && path[strlen(folder)] == '/';
    free(path);
    return is_ours ? LIBRARY_OURS : LIBRARY_FOREIGN;
}

LibraryKind library_examine(const char *file, const char *folder)
{
    void *library = dlopen(file, RTLD_LAZY);
    LibraryKind kind = library_kind(library, folder);
    if (library)
        dlclose(library);
    return kind;
}
