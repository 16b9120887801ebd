#include "allocators.h"

#include <errno.h>
#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/mman.h>

#include <glvnd/libeglabi.h>

#include "thin/door.h"

static atomic_uint count, first_failure = UINT_MAX, last_failure;

/* This library is its own EGL vendor. */
EXPORT EGLBoolean __egl_Main(uint32_t version, const __EGLapiExports *exports, __EGLvendorInfo *vendor,
                             __EGLapiImports *imports)
{
    return ((__PFNEGLMAINPROC)smalti_export("__egl_Main"))(version, exports, vendor, imports);
}

EXPORT void allocators_fail(unsigned first, unsigned last)
{
    count = 0;
    first_failure = first;
    last_failure = last;
}

EXPORT unsigned allocators_recover(void)
{
    first_failure = UINT_MAX;
    return count;
}

static bool fails(void)
{
    unsigned number = count++;
    if (number < first_failure || number > last_failure)
        return false;
    errno = ENOMEM;
    return true;
}

#define WRAP(Result, name, failure, parameters, arguments) \
    Result __real_##name parameters; \
    Result __wrap_##name parameters; \
    Result __wrap_##name parameters \
    { \
        return fails() ? failure : __real_##name arguments; \
    }

/* clang-format off */
WRAP(void *, malloc, NULL, (size_t size), (size))
WRAP(void *, calloc, NULL, (size_t items, size_t size), (items, size))
WRAP(void *, realloc, NULL, (void *old, size_t size), (old, size))
WRAP(void *, aligned_alloc, NULL, (size_t alignment, size_t size), (alignment, size))
WRAP(char *, strndup, NULL, (const char *text, size_t most), (text, most))
WRAP(locale_t, newlocale, NULL, (int mask, const char *name, locale_t base), (mask, name, base))
WRAP(void *, mmap64, MAP_FAILED, (void *at, size_t size, int protection, int flags, int file, off_t offset),
     (at, size, protection, flags, file, offset))
WRAP(int, mprotect, -1, (void *at, size_t size, int protection), (at, size, protection))
WRAP(int, pthread_setspecific, ENOMEM, (pthread_key_t key, const void *value), (key, value))
WRAP(int, pthread_create, EAGAIN, (pthread_t *thread, const pthread_attr_t *how, void *run(void *), void *data),
     (thread, how, run, data))
/* clang-format on */
