/* The one file of this folder that is in each thin library, and not in the driver. */
#include "thin/forward.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>

static __typeof__(&smalti_export) find_export;

/* DRIVER_PATH leads from this library's folder to the driver. The library's name may be relative to a
 * working directory that the program has left, but its origin was made absolute at loading. */
static void load_driver(void)
{
    Dl_info info;
    void *self = NULL;
    char path[PATH_MAX + sizeof DRIVER_PATH];
    if (!dladdr1(&find_export, &info, &self, RTLD_DL_LINKMAP) || dlinfo(self, RTLD_DI_ORIGIN, path) != 0)
        return;
    memcpy(path + strlen(path), "/" DRIVER_PATH, sizeof "/" DRIVER_PATH);
    void *driver = dlopen(path, RTLD_NOW);
    if (driver)
        find_export = dlsym(driver, "smalti_export");
}

/* Without the driver every call fails, beginning with the one that makes a context. */
static intptr_t fail(void)
{
    return 0;
}

DispatchFunction forward_find(const char *name)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_driver);
    return find_export ? find_export(name) : (DispatchFunction)(void *)fail;
}
