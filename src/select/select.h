/* The rules by which programs come to Smalti and to no other driver, for `smalti run` and for Python's
 * smalti.activate(). None of this is in the driver.
 *
 * - A program's RPATH, which under conda holds Mesa, is searched before LD_LIBRARY_PATH. Only a library that
 * is already loaded under the same soname comes before both. So OSMesa and the two vendors are preloaded.
 * - Where the host has all of libglvnd, programs use that. Otherwise our own libEGL, libGL and the rest go
 * first on the library path. An RPATH may still mix the two sets, which thin/glvnd_bridge.c allows for. */
#pragma once

#include "base/macros.h"

#define EGL_VENDOR_FILE "smalti_egl.json"
#define EGL_VENDOR_VARIABLE "__EGL_VENDOR_LIBRARY_FILENAMES"
#define GLX_VENDOR_VARIABLE "__GLX_VENDOR_LIBRARY_NAME"
/* With a screen's number, it overrides that. */
#define GLX_FORCE_PREFIX "__GLX_FORCE_VENDOR_LIBRARY_"

/* Changes the process's environment; no value removes the variable. False if it fails. */
typedef bool SetVariable(const char *name, const char *value);

typedef struct Selection {
    const char *folder; /* the driver's, absolute and without links */
    SetVariable *set;
    char problem[1024]; /* the first, once anything has failed */
} Selection;

/* Gives false. */
__attribute__((format(printf, 2, 3))) bool select_fail(Selection *selection, const char *format, ...);
#define select_fail_for_memory(selection) select_fail(selection, "memory ran out")

/* Whether the folder has all that a program would otherwise take from Mesa. */
bool select_check_folder(Selection *selection);
/* Sets the variables that select Smalti for new processes. Doing it again changes nothing. */
bool select_environment(Selection *selection);

/* In the driver's folder, in the order of loading. */
enum { SELECT_PRELOAD_COUNT = 4 };
extern const char *const select_preloads[SELECT_PRELOAD_COUNT];

/* The libraries of libglvnd's that the folder thin/ has too. */
typedef struct FrontLibrary {
    const char *name, *alias;
} FrontLibrary;
enum { FRONT_LIBRARY_COUNT = 5 };
extern const FrontLibrary front_libraries[FRONT_LIBRARY_COUNT];

/* Whether a file has the name of one of those, of an OSMesa, or of a vendor of ours. */
bool library_has_gl_name(const char *path);

typedef enum LibraryKind {
    LIBRARY_MISSING,
    LIBRARY_OURS,
    LIBRARY_GLVND,
    LIBRARY_FOREIGN /* leads straight to another driver */
} LibraryKind;

/* Of a handle from dlopen, which may be NULL. */
LibraryKind library_kind(void *library, const char *folder);
const char *library_path(void *library);
/* Loads a library for long enough to tell. */
LibraryKind library_examine(const char *file, const char *folder);
