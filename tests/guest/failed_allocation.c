/* Fails each allocation of a scene in turn, from eglInitialize on. Each attempt has a new process, so that it
 * finds no cache filled and no thread started. LeakSanitizer, where it is built in, looks at each as it
 * exits. */
#include <limits.h>
#include <sys/mman.h>

#include "allocators.h"
#include "guest.h"
#include "scenes.h"

/* Processes are slow to start under the thread sanitizer. */
#ifdef __SANITIZE_THREAD__
enum { USUAL_STEP = 13 };
#else
enum { USUAL_STEP = 1 };
#endif

typedef struct Trial {
    void (*draw)(SceneResult *result);
    EGLint profile;
    bool stays_out; /* all later allocations fail too, until the program has noticed */
} Trial;

/* What the children tell their parent. */
static struct {
    SceneResult right;
    unsigned allocations, errors;
} * shared;

/* A call that fails must say why, and work when memory is back. */
#define RETRY(call) \
    do { \
        if (!(call)) { \
            assert_int_equal(eglGetError(), EGL_BAD_ALLOC); \
            allocators_recover(); \
            shared->errors++; \
            assert_true(call); \
        } \
    } while (0)

static EGLDisplay open_context(EGLint profile)
{
    EGLDisplay display = NULL;
    EGLConfig config = NULL;
    EGLint count = 0;
    EGLSurface surface = NULL;
    EGLContext context = NULL;
    RETRY(display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL));
    RETRY(eglInitialize(display, NULL, NULL));
    RETRY(eglChooseConfig(display, LIST(HEADLESS, EGL_ALPHA_SIZE, 8), &config, 1, &count));
    RETRY(surface = eglCreatePbufferSurface(display, config,
                                            LIST(EGL_WIDTH, SCENE_WIDTH, EGL_HEIGHT, SCENE_HEIGHT)));
    assert_true(eglBindAPI(EGL_OPENGL_API));
    RETRY(context = eglCreateContext(display, config, NULL,
                                     LIST(CORE_33, EGL_CONTEXT_OPENGL_PROFILE_MASK, profile)));
    RETRY(eglMakeCurrent(display, surface, surface, context));
    return display;
}

/* With UINT_MAX nothing fails, and the result is kept as the right one. */
static void attempt(const Trial *trial, unsigned failure)
{
    static SceneResult first, second;
    allocators_fail(failure, trial->stays_out ? UINT_MAX : failure);
    EGLDisplay display = open_context(trial->profile);
    trial->draw(&first);
    GLenum error = glGetError();
    shared->allocations = allocators_recover();
    assert_renderer();
    if (failure == UINT_MAX)
        shared->right = first;
    if (error)
        assert_int_equal(error, GL_OUT_OF_MEMORY);
    else
        assert_memory_equal(&first, &shared->right, sizeof first);
    shared->errors += error != GL_NO_ERROR;

    trial->draw(&second);
    assert_gl_error(GL_NO_ERROR);
    assert_memory_equal(&second, &shared->right, sizeof second);

    allocators_fail(0, UINT_MAX);
    assert_true(eglReleaseThread());
    assert_true(eglTerminate(display));
    allocators_recover();
}

static bool survives(const Trial *trial, unsigned failure)
{
    pid_t child = start_child();
    if (!child) {
        attempt(trial, failure);
        exit(0);
    }
    return wait_for(child) == 0;
}

static void fail_each_allocation(Trial trial, unsigned step)
{
    shared->errors = 0;
    assert_true(survives(&trial, UINT_MAX));
    assert_int_equal(shared->errors, 0);
    assert_true(shared->right.words[0] > 0);
    unsigned count = shared->allocations, faults = 0;
    for (unsigned failure = 0; failure < count; failure += step) {
        if (!survives(&trial, failure)) {
            print_error("\nThat was after allocation %u of %u had failed.\n", failure, count);
            faults++;
        }
    }
    print_message("%u allocations; %u errors were reported\n", count, shared->errors);
    assert_int_equal(faults, 0);
    assert_true(shared->errors > count / step / 2);
}

static void one_fails_in_the_core_profile(void **state)
{
    fail_each_allocation((Trial){scene_core, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT}, USUAL_STEP);
}

static void one_fails_in_the_compatibility_profile(void **state)
{
    fail_each_allocation((Trial){scene_legacy, EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT}, USUAL_STEP);
}

static void memory_runs_out_and_stays_out(void **state)
{
    enum { STEP = 9 * USUAL_STEP };
    fail_each_allocation((Trial){scene_core, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, true}, STEP);
    fail_each_allocation((Trial){scene_legacy, EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT, true}, STEP);
}

int main(void)
{
    setenv("SMALTI_THREADS", "2", 1);
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_fails_in_the_core_profile),
        cmocka_unit_test(one_fails_in_the_compatibility_profile),
        cmocka_unit_test(memory_runs_out_and_stays_out),
    };
    return shared == MAP_FAILED ? EXIT_FAILURE : RUN_API_TESTS(tests);
}
