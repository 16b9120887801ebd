#include "present/library.h"

#include <dlfcn.h>

bool library_load(const char *file, const char *names, void *symbols)
{
    void *library = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
    for (char *next = symbols; library && *names; names += strlen(names) + 1, next += sizeof(void *)) {
        void *symbol = dlsym(library, names);
        if (!symbol)
            return false;
        memcpy(next, &symbol, sizeof symbol);
    }
    return library != NULL;
}
