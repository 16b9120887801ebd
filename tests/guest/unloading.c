/* dlclose, with work recorded, workers spinning, and a thread that has yet to end. */
#include <dlfcn.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <GL/osmesa.h>
#include <cmocka.h>

enum { SIZE = 256, ROUNDS = 5 };

#define FIND(name) ((__typeof__(&(name)))dlsym(library, #name))

static uint32_t pixels[SIZE][SIZE];
static OSMesaContext contexts[ROUNDS];

static void *draw_and_unload(void *context)
{
    void *library = dlopen(getenv("OSMESA"), RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return NULL;
    *(OSMesaContext *)context = FIND(OSMesaCreateContext)(OSMESA_RGBA, NULL);
    FIND(OSMesaMakeCurrent)(*(OSMesaContext *)context, pixels, GL_UNSIGNED_BYTE, SIZE, SIZE);
    const GLubyte *renderer = FIND(glGetString)(GL_RENDERER);
    FIND(glColor3f)(0, 1, 0);
    FIND(glRectf)(-1, -1, 1, 1);
    FIND(glFinish)();
    FIND(glRectf)(-1, -1, 0, 0);
    return dlclose(library) ? NULL : (void *)renderer;
}

static void the_driver_outlives_dlclose(void **state)
{
    for (int round = 0; round < ROUNDS; round++) {
        pthread_t thread;
        void *renderer = NULL;
        memset(pixels, 0, sizeof pixels);
        assert_int_equal(pthread_create(&thread, NULL, draw_and_unload, &contexts[round]), 0);
        pthread_join(thread, &renderer);
        assert_non_null(renderer);
        assert_memory_equal(renderer, "Smalti", strlen("Smalti"));
        assert_int_equal(pixels[SIZE - 1][SIZE - 1], 0xff00ff00);
    }
}

int main(void)
{
    setenv("SMALTI_THREADS", "3", 1);
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_driver_outlives_dlclose)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
