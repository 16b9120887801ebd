/* The one file of this folder that is in each thin library, and not in the driver. */
#include "thin/forward.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static __typeof__(&smalti_export) find_export;

/* DRIVER_PATH leads from this library's folder to the driver. */
static void load_driver(void)
{
    Dl_info self;
    if (!dladdr(&find_export, &self))
        return;
    const char *slash = strrchr(self.dli_fname, '/');
    char *path = NULL;
    if (asprintf(&path, "%.*s" DRIVER_PATH, slash ? (int)(slash + 1 - self.dli_fname) : 0, self.dli_fname) <
        0)
        return;
    void *driver = dlopen(path, RTLD_NOW);
    free(path);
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
