#include "jit/executable.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

void *executable_create(const void *code, size_t size)
{
    char *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (pages == MAP_FAILED)
        return NULL;
    memcpy(pages, code, size);
    if (mprotect(pages, size, PROT_READ | PROT_EXEC) != 0) {
        munmap(pages, size);
        return NULL;
    }
    __builtin___clear_cache(pages, pages + size);
    return pages;
}

void executable_free(void *executable, size_t size)
{
    munmap(executable, size);
}

size_t executable_footprint(size_t size)
{
    return ALIGN_UP(size, (size_t)getpagesize());
}

void executable_name(const void *executable, size_t size, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "/tmp/perf-%d.map", getpid());
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW, 0600);
    if (file < 0)
        return;
    dprintf(file, "%zx %zx %s\n", (size_t)executable, size, name);
    close(file);
}
