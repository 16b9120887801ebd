/* Fences, and contexts that share objects, on one thread and on several. */
#include <pthread.h>
#include <stdatomic.h>

#include "recording.h"

static const char pass_value[] = GLSL(330, layout(location = 0) in int value; uniform int extra; flat out int result;
                                      void main() { result = value + extra; });

static GLint sync_property(GLsync sync, GLenum pname)
{
    GLint value = -1;
    GLsizei length = -1;
    glGetSynciv(sync, pname, 4, &length, &value);
    assert_int_equal(length, 1);
    return value;
}

static void fence_is_signalled_after_a_wait(void **state)
{
    glClear(GL_COLOR_BUFFER_BIT);
    GLsync sync = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glWaitSync(sync, 0, GL_TIMEOUT_IGNORED);
    assert_in_set(glClientWaitSync(sync, GL_SYNC_FLUSH_COMMANDS_BIT, UINT64_MAX),
                  ((LargestIntegralType[]){GL_ALREADY_SIGNALED, GL_CONDITION_SATISFIED}), 2);
    assert_int_equal(sync_property(sync, GL_SYNC_STATUS), GL_SIGNALED);
    assert_int_equal(sync_property(sync, GL_OBJECT_TYPE), GL_SYNC_FENCE);
    assert_int_equal(sync_property(sync, GL_SYNC_CONDITION), GL_SYNC_GPU_COMMANDS_COMPLETE);
    assert_int_equal(sync_property(sync, GL_SYNC_FLAGS), 0);
}

static void stale_and_wild_fences_are_invalid_values(void **state)
{
    GLsync sync = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    assert_true(glIsSync(sync));
    assert_false(glIsSync((GLsync)&sync));
    glDeleteSync(sync);
    glDeleteSync(NULL);
    assert_gl_error(GL_NO_ERROR);
    assert_false(glIsSync(sync));
    assert_int_equal(glClientWaitSync(sync, 0, 0), GL_WAIT_FAILED);
    assert_gl_error(GL_INVALID_VALUE);
    glDeleteSync(sync);
    assert_gl_error(GL_INVALID_VALUE);
}

static GLuint feed_attribute(GLint value)
{
    GLuint buffer = make_buffer(GL_ARRAY_BUFFER, &value, sizeof value);
    glVertexAttribIPointer(0, 1, GL_INT, 0, NULL);
    glEnableVertexAttribArray(0);
    return buffer;
}

static void fence_makes_an_unsynchronized_write_safe(void **state)
{
    record_result_of(pass_value);
    feed_attribute(1);
    begin_recording(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, 1);
    glClientWaitSync(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0), GL_SYNC_FLUSH_COMMANDS_BIT, UINT64_MAX);
    *(GLint *)glMapBufferRange(GL_ARRAY_BUFFER, 0, 4, GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT) = 2;
    glUnmapBuffer(GL_ARRAY_BUFFER);
    glDrawArrays(GL_POINTS, 0, 1);
    assert_recorded(end_recording(), 1, 2);
}

static Recording draw_point(void)
{
    begin_recording(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, 1);
    return end_recording();
}

static void changes_reach_the_other_context_and_outlive_their_own(void **state)
{
    if (!running_on_smalti())
        skip();
    GLuint program = record_result_of(pass_value), buffer = feed_attribute(1);
    assert_recorded(draw_point(), 1);

    EGLContext first = eglGetCurrentContext(), second = make_context(first);
    EGLSurface surface = eglGetCurrentSurface(EGL_DRAW);
    assert_true(eglMakeCurrent(test_display(), EGL_NO_SURFACE, EGL_NO_SURFACE, second));
    glNamedBufferData(buffer, 8, (GLint[]){2, 0}, GL_STATIC_DRAW);
    glDeleteBuffers(1, &buffer);
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "extra"), 40);
    GLsync sync = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    assert_true(eglMakeCurrent(test_display(), surface, surface, first));
    eglDestroyContext(test_display(), second);

    assert_true(glIsSync(sync));
    assert_recorded(draw_point(), 42);
}

typedef struct Rewriter {
    EGLContext share;
    GLuint buffer;
    atomic_bool done;
} Rewriter;

static void *rewrite_buffer(void *argument)
{
    static const GLint sevens[] = {7, 7, 7, 7};
    Rewriter *rewriter = argument;
    EGLContext context = make_context(rewriter->share);
    eglMakeCurrent(test_display(), EGL_NO_SURFACE, EGL_NO_SURFACE, context);
    for (int i = 0; i < 5000; i++) {
        GLuint scratch[8];
        glCreateBuffers(COUNT(scratch), scratch);
        glNamedBufferData(rewriter->buffer, 4 + 4 * (i % 4), sevens, GL_STREAM_DRAW);
        glDeleteBuffers(COUNT(scratch), scratch);
    }
    eglReleaseThread();
    eglDestroyContext(test_display(), context);
    rewriter->done = true;
    return NULL;
}

/* The second context appears while the first is busy. */
static void unsynchronised_threads_stay_within_memory(void **state)
{
    if (!running_on_smalti())
        skip();
    record_result_of(pass_value);
    Rewriter rewriter = {eglGetCurrentContext(), feed_attribute(7)};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, rewrite_buffer, &rewriter), 0);
    bool all_right = true;
    do {
        all_right &= draw_point().ints[0] == 7;
        glDeleteBuffers(1, &(GLuint){(GLuint)get_integer(GL_TRANSFORM_FEEDBACK_BUFFER_BINDING)});
    } while (!rewriter.done);
    pthread_join(thread, NULL);
    assert_true(all_right);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(fence_is_signalled_after_a_wait),
        API_TEST(stale_and_wild_fences_are_invalid_values),
        API_TEST(fence_makes_an_unsynchronized_write_safe),
        API_TEST(changes_reach_the_other_context_and_outlive_their_own),
        API_TEST(unsynchronised_threads_stay_within_memory),
    };
    return RUN_API_TESTS(tests);
}
