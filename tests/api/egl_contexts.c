/* Making, sharing and binding contexts, on one thread and several. */
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "egl_harness.h"

#define VERSION(major, minor) EGL_CONTEXT_MAJOR_VERSION, major, EGL_CONTEXT_MINOR_VERSION, minor

static EGLContext create(const EGLint *attributes)
{
    return eglCreateContext(test_display(), EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
}

static EGLBoolean enter(EGLContext context)
{
    return eglMakeCurrent(test_display(), EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

static EGLint context_attribute(EGLint attribute)
{
    EGLint value = INT32_MIN;
    assert_true(eglQueryContext(test_display(), eglGetCurrentContext(), attribute, &value));
    return value;
}

static void versions_from_3_1_get_4_6_core(void **state)
{
    static const EGLint versions[] = {31, 32, 33, 40, 46};
    for (size_t i = 0; i < COUNT(versions); i++) {
        assert_true(enter(create(LIST(VERSION(versions[i] / 10, versions[i] % 10)))));
        assert_int_equal(10 * get_integer(GL_MAJOR_VERSION) + get_integer(GL_MINOR_VERSION), 46);
        assert_int_equal(get_integer(GL_CONTEXT_PROFILE_MASK), GL_CONTEXT_CORE_PROFILE_BIT);
    }
}

static void old_requests_get_4_6_compatibility(void **state)
{
    const EGLint *requests[] = {
        NULL,
        LIST(VERSION(2, 1), EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT),
        LIST(VERSION(3, 0)),
        LIST(VERSION(3, 2), EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT),
    };
    for (size_t i = 0; i < COUNT(requests); i++) {
        assert_true(enter(create(requests[i])));
        assert_int_equal(10 * get_integer(GL_MAJOR_VERSION) + get_integer(GL_MINOR_VERSION), 46);
        assert_int_equal(get_integer(GL_CONTEXT_PROFILE_MASK), GL_CONTEXT_COMPATIBILITY_PROFILE_BIT);
    }
}

static void es_requests_get_3_2(void **state)
{
    static const EGLint versions[] = {20, 30, 31, 32};
    for (size_t i = 0; i < COUNT(versions); i++) {
        assert_true(enter(create(LIST(VERSION(versions[i] / 10, versions[i] % 10)))));
        assert_non_null(strstr((const char *)glGetString(GL_VERSION), "OpenGL ES 3.2"));
        assert_int_equal(context_attribute(EGL_CONTEXT_CLIENT_TYPE), EGL_OPENGL_ES_API);
        assert_int_equal(context_attribute(EGL_CONTEXT_CLIENT_VERSION), 3);
    }
    assert_true(
        enter(create(LIST(VERSION(2, 0), EGL_CONTEXT_OPENGL_ROBUST_ACCESS_EXT, EGL_TRUE,
                          EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT, EGL_LOSE_CONTEXT_ON_RESET))));
    assert_int_equal(get_integer(GL_CONTEXT_FLAGS), GL_CONTEXT_FLAG_ROBUST_ACCESS_BIT);
    assert_int_equal(get_integer(GL_RESET_NOTIFICATION_STRATEGY), GL_LOSE_CONTEXT_ON_RESET);
}

static void es_has_refusals_of_its_own(void **state)
{
    assert_egl_fails(eglCreateContext(test_display(), usual_config(), EGL_NO_CONTEXT, NULL), EGL_BAD_CONFIG);
    assert_egl_fails(create(NULL), EGL_BAD_MATCH);
    assert_egl_fails(create(LIST(VERSION(2, 1))), EGL_BAD_MATCH);
    assert_egl_fails(create(LIST(VERSION(3, 3))), EGL_BAD_MATCH);
    assert_egl_fails(create(LIST(VERSION(3, 0), EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE, EGL_TRUE)),
                     EGL_BAD_ATTRIBUTE);
    assert_egl_fails(
        create(LIST(VERSION(3, 2), EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT)),
        EGL_BAD_ATTRIBUTE);
    EGLContext es = eglGetCurrentContext();
    assert_true(eglBindAPI(EGL_OPENGL_API));
    assert_egl_fails(eglCreateContext(test_display(), EGL_NO_CONFIG_KHR, es, NULL), EGL_BAD_CONTEXT);
}

static void what_cannot_be_served_is_refused(void **state)
{
    assert_egl_fails(create(LIST(VERSION(2, 1), EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE, EGL_TRUE)),
                     EGL_BAD_MATCH);
    assert_egl_fails(create(LIST(VERSION(4, 7))), EGL_BAD_MATCH);
    assert_egl_fails(create(LIST(VERSION(2, 13))), EGL_BAD_MATCH);
    assert_egl_fails(create(LIST(VERSION(INT32_MAX, -1))), EGL_BAD_MATCH);
    assert_egl_fails(create(LIST(CORE_33, EGL_CONTEXT_OPENGL_ROBUST_ACCESS, EGL_TRUE,
                                 EGL_CONTEXT_OPENGL_NO_ERROR_KHR, EGL_TRUE)),
                     EGL_BAD_MATCH);
    static const EGLint masks[] = {0, 3, 4};
    for (size_t i = 0; i < COUNT(masks); i++)
        assert_egl_fails(create(LIST(CORE_33, EGL_CONTEXT_OPENGL_PROFILE_MASK, masks[i])), EGL_BAD_MATCH);

    assert_egl_fails(create(LIST(CORE_33, EGL_WIDTH, 1)), EGL_BAD_ATTRIBUTE);
    assert_egl_fails(create(LIST(CORE_33, EGL_CONTEXT_FLAGS_KHR, 8)), EGL_BAD_ATTRIBUTE);
    assert_egl_fails(eglCreateContext(test_display(), state, EGL_NO_CONTEXT, LIST(CORE_33)), EGL_BAD_CONFIG);
    assert_egl_fails(eglCreateContext(test_display(), usual_config(), state, LIST(CORE_33)), EGL_BAD_CONTEXT);
}

static void flags_reach_opengl(void **state)
{
    assert_int_equal(get_integer(GL_CONTEXT_FLAGS), 0);
    assert_true(enter(create(LIST(CORE_33, EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE))));
    assert_int_equal(get_integer(GL_CONTEXT_FLAGS), GL_CONTEXT_FLAG_DEBUG_BIT);
    assert_true(
        enter(create(LIST(CORE_33, EGL_CONTEXT_FLAGS_KHR, EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR))));
    assert_int_equal(get_integer(GL_CONTEXT_FLAGS), GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT);

    assert_true(
        enter(create(LIST(CORE_33, EGL_CONTEXT_OPENGL_ROBUST_ACCESS, EGL_TRUE,
                          EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET))));
    assert_int_equal(get_integer(GL_CONTEXT_FLAGS), GL_CONTEXT_FLAG_ROBUST_ACCESS_BIT);
    assert_int_equal(get_integer(GL_RESET_NOTIFICATION_STRATEGY), GL_LOSE_CONTEXT_ON_RESET);
    assert_int_equal(glGetGraphicsResetStatus(), GL_NO_ERROR);

    assert_true(enter(create(LIST(CORE_33, EGL_CONTEXT_OPENGL_NO_ERROR_KHR, EGL_TRUE,
                                  EGL_CONTEXT_RELEASE_BEHAVIOR_KHR, EGL_CONTEXT_RELEASE_BEHAVIOR_NONE_KHR))));
    assert_int_equal(get_integer(GL_CONTEXT_FLAGS), GL_CONTEXT_FLAG_NO_ERROR_BIT);
    assert_int_equal(get_integer(GL_CONTEXT_RELEASE_BEHAVIOR), GL_NONE);
    glLineWidth(-1);
    assert_gl_error(GL_NO_ERROR);
}

static void a_context_needs_no_surface_or_config(void **state)
{
    assert_int_equal(context_attribute(EGL_RENDER_BUFFER), EGL_BACK_BUFFER);
    enter_new_context(EGL_NO_SURFACE);
    assert_int_equal(context_attribute(EGL_RENDER_BUFFER), EGL_NONE);
    assert_int_equal(context_attribute(EGL_CONFIG_ID), 0);
    assert_int_equal(context_attribute(EGL_CONTEXT_CLIENT_TYPE), EGL_OPENGL_API);
    assert_int_equal(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_UNDEFINED);
    glClear(GL_COLOR_BUFFER_BIT);
    assert_gl_error(GL_INVALID_FRAMEBUFFER_OPERATION);
    assert_egl_fails(eglSwapInterval(test_display(), 0), EGL_BAD_SURFACE);
}

static void only_the_first_binding_sets_the_viewport(void **state)
{
    EGLSurface usual = eglGetCurrentSurface(EGL_DRAW);
    EGLContext context = enter_new_context(make_pbuffer(usual_config(), LIST(EGL_WIDTH, 7, EGL_HEIGHT, 5)));
    assert_true(eglMakeCurrent(test_display(), usual, usual, context));
    GLint viewport[4] = {0};
    glGetIntegerv(GL_VIEWPORT, viewport);
    assert_memory_equal(viewport, ((GLint[]){0, 0, 7, 5}), sizeof viewport);
}

static void a_failed_binding_changes_nothing(void **state)
{
    EGLDisplay display = test_display();
    EGLContext context = eglGetCurrentContext();
    EGLSurface surface = eglGetCurrentSurface(EGL_DRAW),
               other = make_pbuffer(choose_config(LIST(HEADLESS)), NULL);
    assert_egl_fails(eglMakeCurrent(display, other, other, context), EGL_BAD_MATCH);
    assert_egl_fails(eglMakeCurrent(display, surface, EGL_NO_SURFACE, context), EGL_BAD_MATCH);
    assert_egl_fails(eglMakeCurrent(display, surface, surface, EGL_NO_CONTEXT), EGL_BAD_MATCH);
    assert_egl_fails(eglMakeCurrent(display, surface, surface, surface), EGL_BAD_CONTEXT);
    assert_egl_fails(eglMakeCurrent(display, surface, context, context), EGL_BAD_SURFACE);
    clear_to(0, 1, 1, 1);
    assert_pixel(0, 0, 0, 255, 255, 255);
}

static void shared_objects_outlive_the_context_that_made_them(void **state)
{
    EGLSurface surface = eglGetCurrentSurface(EGL_DRAW);
    EGLContext first = eglGetCurrentContext(), second = make_context(first);
    assert_true(enter(second));
    GLuint texture = bind_new_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, (uint8_t[]){1, 2, 3, 4});
    assert_true(eglDestroyContext(test_display(), second));
    assert_true(glIsTexture(texture));

    assert_true(eglMakeCurrent(test_display(), surface, surface, first));
    assert_egl_fails(enter(second), EGL_BAD_CONTEXT);
    glBindTexture(GL_TEXTURE_2D, texture);
    draw_texture();
    assert_pixel(0, 0, 1, 2, 3, 4);
    enter_new_context(EGL_NO_SURFACE);
    assert_false(glIsTexture(texture));
}

/* cmocka's assertions belong to the main thread, so other threads only report. */
typedef struct Job {
    EGLContext context;
    EGLSurface surface;
    uint8_t shade, seen[4];
    EGLint error;
} Job;

/* Ends without releasing the context. */
static void *paint(void *argument)
{
    Job *job = argument;
    eglBindAPI(EGL_OPENGL_API);
    eglMakeCurrent(test_display(), job->surface, job->surface, job->context);
    job->error = eglGetError();
    for (int i = 0; i < 20 && job->error == EGL_SUCCESS; i++) {
        glVertexAttrib4Nub(0, job->shade, (GLubyte)i, 0, 255);
        draw_full_screen();
        glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, job->seen);
        eglDestroySync(test_display(), eglCreateSync(test_display(), EGL_SYNC_FENCE, NULL));
    }
    return NULL;
}

static Job prepare_job(uint8_t shade)
{
    Job job = {.surface = make_pbuffer(usual_config(), LIST(EGL_WIDTH, 200, EGL_HEIGHT, 200)),
               .shade = shade};
    job.context = enter_new_context(job.surface);
    build_program("#version 330\n"
                  "layout(location = 0) in vec4 paint;\n"
                  "flat out vec4 shade;\n"
                  "void main() {\n"
                  "    shade = paint;\n"
                  "    gl_Position = vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1, 0, 1);\n"
                  "}\n",
                  "#version 330\nflat in vec4 shade;\nout vec4 colour;\nvoid main() { colour = shade; }\n");
    return job;
}

static void run_jobs(Job *jobs, size_t count)
{
    pthread_t threads[8];
    for (size_t i = 0; i < count; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, paint, &jobs[i]), 0);
    for (size_t i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
}

static void threads_draw_at_once(void **state)
{
    Job jobs[6];
    for (size_t i = 0; i < COUNT(jobs); i++)
        jobs[i] = prepare_job((uint8_t)(40 * i));
    assert_true(enter(EGL_NO_CONTEXT));
    run_jobs(jobs, COUNT(jobs));
    for (size_t i = 0; i < COUNT(jobs); i++) {
        assert_memory_equal(jobs[i].seen, ((uint8_t[]){jobs[i].shade, 19, 0, 255}), 4);
        /* The thread's end released them. */
        assert_true(eglMakeCurrent(test_display(), jobs[i].surface, jobs[i].surface, jobs[i].context));
        assert_pixels(0, 0, 200, 200, jobs[i].shade, 19, 0, 255);
    }
}

static void what_is_current_is_closed_to_other_threads(void **state)
{
    Job jobs[] = {
        {.context = eglGetCurrentContext()},
        {.context = make_context(EGL_NO_CONTEXT), .surface = eglGetCurrentSurface(EGL_DRAW)},
    };
    run_jobs(jobs, COUNT(jobs));
    assert_int_equal(jobs[0].error, EGL_BAD_ACCESS);
    assert_int_equal(jobs[1].error, EGL_BAD_ACCESS);
    assert_int_equal(eglGetError(), EGL_SUCCESS);
}

static void a_child_of_fork_draws(void **state)
{
    Job job = prepare_job(77);
    paint(&job);
    job.shade = 99;
    pid_t child = fork();
    if (child == 0) {
        paint(&job);
        _exit(job.seen[0]);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status));
    assert_int_equal(WEXITSTATUS(status), 99);
    assert_pixel(0, 0, 77, 19, 0, 255);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(versions_from_3_1_get_4_6_core),
        API_TEST(old_requests_get_4_6_compatibility),
        ES_TEST(es_requests_get_3_2),
        ES_TEST(es_has_refusals_of_its_own),
        API_TEST(what_cannot_be_served_is_refused),
        API_TEST(flags_reach_opengl),
        API_TEST(a_context_needs_no_surface_or_config),
        API_TEST(only_the_first_binding_sets_the_viewport),
        API_TEST(a_failed_binding_changes_nothing),
        API_TEST(shared_objects_outlive_the_context_that_made_them),
        API_TEST(threads_draw_at_once),
        API_TEST(what_is_current_is_closed_to_other_threads),
        API_TEST(a_child_of_fork_draws),
    };
    return RUN_API_TESTS(tests);
}
