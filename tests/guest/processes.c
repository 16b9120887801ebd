/* Forking, exiting and terminating, between draws and in the middle of them. */
#include <pthread.h>
#include <stdatomic.h>

#include "guest.h"

enum { ROUNDS = 12 };

/* A thread that is nearly always inside a call. */
typedef struct Painter {
    pthread_t thread;
    EGLContext context;
    atomic_uint frames;
    atomic_bool must_stop, was_wrong;
} Painter;

static Painter painters[2];

static void *paint(void *argument)
{
    Painter *painter = argument;
    GLuint array = 0;
    eglMakeCurrent(test_display(), EGL_NO_SURFACE, EGL_NO_SURFACE, painter->context);
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    make_framebuffer(256, 256, GL_RGBA8, GL_NONE);
    for (; !painter->must_stop; painter->frames++) {
        GLuint program = build_program(NULL, GREEN_SHADER), pixel = 0;
        clear_to(0, 0, 0, 0);
        draw_full_screen();
        glReadPixels(200, 200, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
        painter->was_wrong |= pixel != 0xff00ff00;
        glDeleteProgram(program);
    }
    return NULL;
}

/* One shares with the current context, and the other with none. */
static void start_painters(void)
{
    for (size_t i = 0; i < COUNT(painters); i++) {
        painters[i] = (Painter){.context = make_context(i ? eglGetCurrentContext() : EGL_NO_CONTEXT)};
        assert_int_equal(pthread_create(&painters[i].thread, NULL, paint, &painters[i]), 0);
        while (!painters[i].frames)
            usleep(100);
    }
}

static void stop_painters(void)
{
    for (size_t i = 0; i < COUNT(painters); i++) {
        painters[i].must_stop = true;
        pthread_join(painters[i].thread, NULL);
        assert_false(painters[i].was_wrong);
    }
}

static void draw_in_a_new_context(void)
{
    assert_true(eglReleaseThread());
    assert_true(eglTerminate(test_display()));
    harness_set_up(NULL);
    assert_still_draws();
}

static void draw_on_new_threads(void)
{
    assert_still_draws();
    assert_true(process_status("Threads:") > 1);
}

static void a_child_draws_after_its_parent_has(void **state)
{
    assert_still_draws();
    assert_passes_in_child(draw_on_new_threads);
    assert_passes_in_child(draw_in_a_new_context);
    assert_still_draws();
}

static void assert_green(void)
{
    assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, 0, 255, 0, 255);
}

static void both_finish_a_frame_that_was_begun(void **state)
{
    build_program(NULL, GREEN_SHADER);
    draw_full_screen();
    assert_passes_in_child(assert_green);
    assert_green();
}

static void draw_in_every_context(void)
{
    assert_still_draws();
    for (size_t i = 0; i < COUNT(painters); i++) {
        assert_true(eglMakeCurrent(test_display(), EGL_NO_SURFACE, EGL_NO_SURFACE, painters[i].context));
        assert_still_draws();
    }
    draw_in_a_new_context();
}

static void a_child_draws_though_other_threads_were_in_calls(void **state)
{
    start_painters();
    for (int round = 0; round < ROUNDS; round++) {
        assert_passes_in_child(draw_in_every_context);
        usleep(300);
    }
    stop_painters();
}

static void fork_in_callback(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                             const GLchar *message, const void *child)
{
    *(pid_t *)child = start_child();
}

static void a_debug_callback_may_fork(void **state)
{
    /* The thread sanitizer sees that this could deadlock if another thread forked at the same time. */
#ifdef __SANITIZE_THREAD__
    skip();
#endif
    pid_t child = -1;
    glEnable(GL_DEBUG_OUTPUT);
    glDebugMessageCallback(fork_in_callback, &child);
    for (int is_shared = 0; is_shared < 2; is_shared++) {
        glLineWidth(-1);
        assert_gl_error(GL_INVALID_VALUE);
        make_context(eglGetCurrentContext());
        assert_still_draws();
        if (!child)
            _exit(0);
        assert_int_equal(wait_for(child), 0);
    }
}

static void exit_with_work_in_flight(void)
{
    harness_set_up(NULL);
    start_painters();
    assert_still_draws();
    draw_full_screen();
    exit(0);
}

static void exit_is_clean_with_work_in_flight(void **state)
{
    for (int round = 0; round < ROUNDS; round++)
        assert_passes_in_child(exit_with_work_in_flight);
}

/* A context that is current outlives its display's termination. */
static void terminating_leaves_work_in_flight_whole(void **state)
{
    start_painters();
    build_program(NULL, GREEN_SHADER);
    draw_full_screen();
    assert_true(eglTerminate(test_display()));
    for (unsigned seen = painters[0].frames; painters[0].frames < seen + 2;)
        usleep(100);
    assert_green();
    stop_painters();
}

int main(void)
{
    setenv("SMALTI_THREADS", "3", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exit_is_clean_with_work_in_flight),
        API_TEST(a_child_draws_after_its_parent_has),
        API_TEST(both_finish_a_frame_that_was_begun),
        API_TEST(a_child_draws_though_other_threads_were_in_calls),
        API_TEST(a_debug_callback_may_fork),
        API_TEST(terminating_leaves_work_in_flight_whole),
    };
    return RUN_API_TESTS(tests);
}
