/* The driver's threads, and the program's. */
#include <pthread.h>
#include <sched.h>

#include "guest.h"

enum { FRAMES = 50 };

static void list_devices(void)
{
    LOAD(PFNEGLQUERYDEVICESEXTPROC, eglQueryDevicesEXT);
    long threads = process_status("Threads:");
    EGLDeviceEXT device = NULL;
    EGLint count = 0;
    assert_true(eglQueryDevicesEXT(1, &device, &count));
    assert_int_equal(count, 1);
    assert_true(eglInitialize(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL), NULL, NULL));
    harness_set_up(NULL);
    assert_int_equal(process_status("Threads:"), threads);
}

static void listing_devices_and_making_a_context_start_no_thread(void **state)
{
    assert_passes_in_child(list_devices);
}

static void draw_on_one_cpu(void)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    unsetenv("SMALTI_THREADS");
    long threads = process_status("Threads:");
    assert_still_draws();
    assert_int_equal(process_status("Threads:"), threads);
}

static void a_child_follows_its_own_affinity(void **state)
{
    assert_still_draws();
    assert_passes_in_child(draw_on_one_cpu);
}

static void use_tint(void)
{
    build_program(NULL, GLSL(450, layout(location = 0) uniform uint tint; out vec4 colour;
                             void main() { colour = unpackUnorm4x8(tint); }));
}

static GLuint read_pixel(int x, int y)
{
    GLuint pixel = 0;
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    return pixel;
}

/* `tint` is the first to draw with, and is counted up for each frame that is right. */
static void *draw_alone(void *tint)
{
    eglBindAPI(EGL_OPENGL_API);
    enter_context(EGL_NO_CONTEXT, LIST(CORE_33));
    make_framebuffer(100, 100, GL_RGBA8, GL_NONE);
    use_tint();
    for (int frame = 0; frame < FRAMES; frame++) {
        glUniform1ui(0, *(GLuint *)tint);
        draw_full_screen();
        *(GLuint *)tint += read_pixel(frame * 2, 99 - frame) == *(GLuint *)tint;
    }
    return NULL;
}

static void contexts_on_eight_threads_keep_apart(void **state)
{
    pthread_t threads[8];
    GLuint tints[COUNT(threads)];
    for (GLuint i = 0; i < COUNT(threads); i++) {
        tints[i] = i << 16;
        assert_int_equal(pthread_create(&threads[i], NULL, draw_alone, &tints[i]), 0);
    }
    for (GLuint i = 0; i < COUNT(threads); i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(tints[i], (i << 16) + FRAMES);
    }
}

static struct {
    EGLContext share;
    GLuint texture;
    GLsync fence;
    pthread_barrier_t barrier;
} relay;

static void give(void)
{
    relay.fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    pthread_barrier_wait(&relay.barrier);
}

static void take(void)
{
    pthread_barrier_wait(&relay.barrier);
    glWaitSync(relay.fence, 0, GL_TIMEOUT_IGNORED);
    glDeleteSync(relay.fence);
}

static void *draw_into_texture(void *unused)
{
    eglBindAPI(EGL_OPENGL_API);
    enter_context(relay.share, LIST(CORE_33));
    make_framebuffer(100, 100, GL_RGBA8, GL_NONE);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, relay.texture, 0);
    use_tint();
    for (GLuint frame = 1; frame <= FRAMES; frame++) {
        glUniform1ui(0, frame);
        draw_full_screen();
        give();
        take();
    }
    return unused;
}

static void a_fence_hands_a_texture_between_threads(void **state)
{
    relay.share = eglGetCurrentContext();
    relay.texture = bind_new_texture(GL_TEXTURE_2D);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 100, 100);
    glFinish();
    pthread_t thread;
    pthread_barrier_init(&relay.barrier, NULL, 2);
    assert_int_equal(pthread_create(&thread, NULL, draw_into_texture, NULL), 0);
    GLuint right = 0;
    for (GLuint frame = 1; frame <= FRAMES; frame++) {
        take();
        glBindTexture(GL_TEXTURE_2D, relay.texture);
        draw_texture();
        give();
        right += read_pixel(TEST_SIZE - 1, TEST_SIZE - 1) == frame;
    }
    pthread_join(thread, NULL);
    pthread_barrier_destroy(&relay.barrier);
    assert_int_equal(right, FRAMES);
}

int main(void)
{
    setenv("SMALTI_THREADS", "3", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(listing_devices_and_making_a_context_start_no_thread),
        API_TEST(a_child_follows_its_own_affinity),
        API_TEST(contexts_on_eight_threads_keep_apart),
        API_TEST(a_fence_hands_a_texture_between_threads),
    };
    return RUN_API_TESTS(tests);
}
