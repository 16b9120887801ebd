/* The pixels that reach a window or pixmap through GLX, with and without shared memory. */
#include <pthread.h>

#include "glx_harness.h"

#define DOUBLE ATTRIBUTES(GLX_DOUBLEBUFFER, True)
#define SINGLE ATTRIBUTES(GLX_DOUBLEBUFFER, False)
#define assert_filled(drawable, colour) assert_x_pixels(dpy, drawable, 0, 0, SIZE, SIZE, colour)

static void a_swap_shows_the_frame_upright(void **state)
{
    Window window = open_window(DOUBLE);
    clear_to(0x123456);
    fill(0, 0, 5, 3, RED);
    glFinish();
    assert_filled(window, BLACK);
    glXSwapBuffers(dpy, window);
    assert_x_pixels(dpy, window, 0, 0, SIZE, SIZE - 3, 0x123456);
    assert_x_pixels(dpy, window, 0, SIZE - 3, 5, 3, RED);
    assert_x_pixels(dpy, window, 5, SIZE - 3, SIZE - 5, 3, 0x123456);
}

static void draw_shaded_triangle(float reach)
{
    glBegin(GL_TRIANGLES);
    glColor3f(1, 0.25F, 0);
    glVertex2f(reach, 1.1F);
    glColor3f(0, 1, reach);
    glVertex2f(1.2F, -reach);
    glColor3f(0.5F, 0, 1);
    glVertex2f(1.1F, 1.3F);
    glEnd();
}

/* The size leaves part of a block at each edge, and some tiles are only cleared or not touched at all. */
static void a_window_shows_what_is_read_back(void **state)
{
    enum { WIDTH = 203, HEIGHT = 135 };
    static uint32_t pixels[HEIGHT][WIDTH];
    for (int samples = 0; samples <= 8; samples += 4) {
        Window window = open_window(ATTRIBUTES(GLX_DOUBLEBUFFER, True, GLX_SAMPLES, samples));
        XResizeWindow(dpy, window, WIDTH, HEIGHT);
        glViewport(0, 0, WIDTH, HEIGHT);
        for (int frame = 0; frame < 4; frame++) {
            if (frame % 2 == 0)
                clear_to(0x102030 + (uint32_t)frame);
            draw_shaded_triangle(0.3F * (float)frame);
            if (frame >= 2)
                glFinish();
            glXSwapBuffers(dpy, window);
            glReadPixels(0, 0, WIDTH, HEIGHT, GL_BGRA, GL_UNSIGNED_BYTE, pixels);
            XImage *image = XGetImage(dpy, window, 0, 0, WIDTH, HEIGHT, AllPlanes, ZPixmap);
            for (int i = 0; i < WIDTH * HEIGHT; i++)
                assert_int_equal(XGetPixel(image, i % WIDTH, HEIGHT - 1 - i / WIDTH) & WHITE,
                                 pixels[i / WIDTH][i % WIDTH] & WHITE);
            XDestroyImage(image);
        }
    }
}

static void frames_arrive_in_order(void **state)
{
    Window window = open_window(DOUBLE);
    for (uint32_t frame = 1; frame <= 20; frame++) {
        clear_to(frame);
        glXSwapBuffers(dpy, window);
        if (frame % 5 == 0)
            assert_filled(window, frame);
    }
}

static void a_frame_larger_than_a_request_arrives_whole(void **state)
{
    Window window = open_window(DOUBLE);
    XMoveResizeWindow(dpy, window, -1900, -1900, 2301, 2300);
    glViewport(0, 0, 2301, 2300);
    clear_to(GREEN);
    glXSwapBuffers(dpy, window);
    assert_x_pixels(dpy, window, 1900, 1900, 401, 400, GREEN);
}

static void a_glx_window_shows_frames(void **state)
{
    GLXFBConfig config = choose_config(DOUBLE);
    Window window = make_window(config);
    GLXWindow drawable = glXCreateWindow(dpy, config, window, NULL);
    bind_new_context(config, drawable);
    clear_to(BLUE);
    glXSwapBuffers(dpy, drawable);
    assert_filled(window, BLUE);
    assert_int_equal(drawable_value(drawable, GLX_FBCONFIG_ID), config_value(config, GLX_FBCONFIG_ID));

    assert_int_equal(glXCreateWindow(dpy, config, window, NULL), None);
    assert_x_error(BadAlloc);
    glXDestroyWindow(dpy, drawable);
    /* It lasts while it is current. */
    clear_to(RED);
    assert_pixel(0, 0, 255, 0, 0, 255);
}

static void a_single_buffer_is_shown_by_a_flush_or_a_release(void **state)
{
    Window window = open_window(SINGLE);
    assert_int_equal(get_integer(GL_DRAW_BUFFER), GL_FRONT);
    clear_to(RED);
    glFlush();
    assert_filled(window, RED);
    clear_to(GREEN);
    glXWaitGL();
    assert_filled(window, GREEN);
    clear_to(BLUE);
    glXMakeCurrent(dpy, None, NULL);
    assert_filled(window, BLUE);
}

static void the_front_buffer_holds_the_last_frame_and_can_be_drawn_over(void **state)
{
    Window window = open_window(DOUBLE);
    clear_to(RED);
    glXSwapBuffers(dpy, window);
    clear_to(BLUE);
    glDrawBuffer(GL_FRONT);
    fill(0, 0, SIZE, SIZE / 2, GREEN);
    glFlush();
    assert_x_pixels(dpy, window, 0, 0, SIZE, SIZE / 2, RED);
    assert_x_pixels(dpy, window, 0, SIZE / 2, SIZE, SIZE / 2, GREEN);
    assert_pixels(0, 0, SIZE, SIZE, 0, 0, 255, 255);
    glReadBuffer(GL_FRONT);
    assert_pixels(0, SIZE / 2, SIZE, SIZE / 2, 255, 0, 0, 255);

    glDrawBuffer(GL_FRONT_AND_BACK);
    clear_to(WHITE);
    glFinish();
    assert_filled(window, WHITE);
    glXSwapBuffers(dpy, window);
    assert_filled(window, WHITE);
}

static void samples_are_resolved(void **state)
{
    for (int samples = 4; samples <= 8; samples *= 2) {
        Window window = open_window(ATTRIBUTES(GLX_DOUBLEBUFFER, True, GLX_SAMPLES, samples));
        assert_int_equal(get_integer(GL_SAMPLES), samples);
        clear_to(BLACK);
        glEnable(GL_SAMPLE_COVERAGE);
        glSampleCoverage(0.5f, GL_FALSE);
        glColor3ub(200, 100, 50);
        glRectf(-1, -1, 1, 1);
        glXSwapBuffers(dpy, window);
        assert_filled(window, 0x643219);
    }
}

static void an_srgb_window_encodes_when_asked(void **state)
{
    Window window = open_window(ATTRIBUTES(GLX_DOUBLEBUFFER, True, GLX_FRAMEBUFFER_SRGB_CAPABLE_ARB, True));
    clear_to(0x404040);
    glXSwapBuffers(dpy, window);
    assert_filled(window, 0x404040);
    glEnable(GL_FRAMEBUFFER_SRGB);
    clear_to(0x404040);
    glXSwapBuffers(dpy, window);
    assert_filled(window, 0x898989);
}

static void an_argb_window_gets_alpha(void **state)
{
    int count = 0, i = 0;
    GLXFBConfig *configs =
        glXChooseFBConfig(dpy, 0, ATTRIBUTES(GLX_DOUBLEBUFFER, True, GLX_ALPHA_SIZE, 8), &count);
    for (int depth = 0; depth != 32; i++) {
        assert_true(i < count);
        XVisualInfo *visual = glXGetVisualFromFBConfig(dpy, configs[i]);
        depth = visual->depth;
        XFree(visual);
    }
    /* Only a program that looks for one gets a window that can be seen through. */
    assert_true(i > 1);
    Window window = make_window(configs[i - 1]);
    bind_new_context(configs[i - 1], window);
    XFree(configs);
    glClearColor(0.2f, 0, 0, 0.4f);
    glClear(GL_COLOR_BUFFER_BIT);
    glXSwapBuffers(dpy, window);
    assert_filled(window, 0x66330000);
}

static void an_accumulation_buffer_adds_frames(void **state)
{
    Window window = open_window(ATTRIBUTES(GLX_DOUBLEBUFFER, True, GLX_ACCUM_RED_SIZE, 1));
    clear_to(RED);
    glAccum(GL_LOAD, 0.2f);
    clear_to(BLUE);
    glAccum(GL_ACCUM, 0.8f);
    glAccum(GL_RETURN, 1);
    glXSwapBuffers(dpy, window);
    assert_filled(window, 0x3300CC);
}

static void a_window_may_be_resized_in_the_middle_of_a_frame(void **state)
{
    Window window = open_window(ATTRIBUTES(GLX_DOUBLEBUFFER, True, GLX_DEPTH_SIZE, 24));
    clear_to(RED);
    XResizeWindow(dpy, window, 100, 70);
    fill(0, 0, SIZE, SIZE, GREEN);
    glXSwapBuffers(dpy, window);
    assert_filled(window, GREEN);
    /* Without a word from the program, the next frame has the new size. */
    clear_to(BLUE);
    glXSwapBuffers(dpy, window);
    assert_x_pixels(dpy, window, 0, 0, 100, 70, BLUE);

    XResizeWindow(dpy, window, 7, 150);
    glViewport(0, 0, 7, 150);
    glRectf(-1, -1, 1, 1);
    glXSwapBuffers(dpy, window);
    assert_x_pixels(dpy, window, 0, 0, 7, 150, WHITE);
    assert_int_equal(drawable_value(window, GLX_WIDTH), 7);
    assert_int_equal(drawable_value(window, GLX_HEIGHT), 150);
}

static void the_age_says_when_the_back_buffer_holds_the_last_frame(void **state)
{
    Window window = open_window(DOUBLE);
    assert_int_equal(drawable_value(window, GLX_BACK_BUFFER_AGE_EXT), 0);
    clear_to(RED);
    glXSwapBuffers(dpy, window);
    assert_int_equal(drawable_value(window, GLX_BACK_BUFFER_AGE_EXT), 1);
    assert_pixels(0, 0, SIZE, SIZE, 255, 0, 0, 255);
    XResizeWindow(dpy, window, 50, 50);
    assert_int_equal(drawable_value(window, GLX_BACK_BUFFER_AGE_EXT), 0);
}

static void a_window_may_be_destroyed_under_the_context(void **state)
{
    GLXFBConfig config = choose_config(DOUBLE);
    Window window = make_window(config), other = make_window(config);
    GLXContext context = bind_new_context(config, window);
    glXSwapBuffers(dpy, window);
    XDestroyWindow(dpy, window);
    glViewport(0, 0, 5, 5);
    glDrawBuffer(GL_FRONT_AND_BACK);
    clear_to(RED);
    glFinish();
    assert_x_error(Success);
    glXSwapBuffers(dpy, window);
    assert_glx_error(GLXBadCurrentDrawable);

    assert_true(glXMakeCurrent(dpy, other, context));
    clear_to(GREEN);
    glXSwapBuffers(dpy, other);
    assert_filled(other, GREEN);
    assert_false(glXMakeCurrent(dpy, window, context));
    assert_glx_error(GLXBadDrawable);
    assert_ptr_equal(glXGetCurrentContext(), context);
}

static void one_context_reads_one_window_and_draws_another(void **state)
{
    GLXFBConfig config = choose_config(DOUBLE);
    Window from = make_window(config), to = make_window(config);
    GLXContext context = bind_new_context(config, from);
    clear_to(BLUE);
    assert_true(glXMakeContextCurrent(dpy, to, from, context));
    glWindowPos2i(0, 0);
    glCopyPixels(0, 0, SIZE, SIZE, GL_COLOR);
    glXSwapBuffers(dpy, to);
    assert_filled(to, BLUE);
}

static void a_window_of_another_visual_takes_the_contexts_buffers(void **state)
{
    Window window = make_window(choose_config(SINGLE));
    bind_new_context(choose_config(ATTRIBUTES(GLX_DOUBLEBUFFER, True, GLX_STENCIL_SIZE, 8)), window);
    assert_int_equal(get_integer(GL_STENCIL_BITS), 8);
    clear_to(GREEN);
    glXSwapBuffers(dpy, window);
    assert_filled(window, GREEN);
}

static void x_and_opengl_take_turns_on_a_pixmap(void **state)
{
    Pixmap pixmap = XCreatePixmap(dpy, DefaultRootWindow(dpy), SIZE, SIZE, 24);
    GC gc = XCreateGC(dpy, pixmap, GCForeground, &(XGCValues){.foreground = RED});
    XFillRectangle(dpy, pixmap, gc, 0, 0, SIZE, SIZE);
    GLXFBConfig config = choose_config(ATTRIBUTES(GLX_DRAWABLE_TYPE, GLX_PIXMAP_BIT));
    GLXPixmap drawable = glXCreatePixmap(dpy, config, pixmap, NULL);
    bind_new_context(config, drawable);
    fill(0, 0, SIZE, 8, GREEN);
    glXWaitGL();
    assert_x_pixels(dpy, pixmap, 0, 0, SIZE, SIZE - 8, RED);
    assert_x_pixels(dpy, pixmap, 0, SIZE - 8, SIZE, 8, GREEN);

    XSetForeground(dpy, gc, BLUE);
    XFillRectangle(dpy, pixmap, gc, 0, 0, SIZE, 8);
    glXWaitX();
    assert_pixels(0, SIZE - 8, SIZE, 8, 0, 0, 255, 255);
    XFreeGC(dpy, gc);
    XFreePixmap(dpy, pixmap);
    clear_to(WHITE);
    glXWaitGL();
    glXDestroyPixmap(dpy, drawable);
}

typedef struct Painter {
    pthread_t thread;
    GLXContext context;
    Window window;
    uint32_t colour;
} Painter;

static void *paint(void *argument)
{
    const Painter *painter = argument;
    glXMakeCurrent(dpy, painter->window, painter->context);
    for (int frame = 0; frame < 20; frame++) {
        clear_to(frame < 19 ? WHITE : painter->colour);
        glXSwapBuffers(dpy, painter->window);
    }
    return NULL;
}

static void threads_draw_windows_on_one_connection(void **state)
{
    GLXFBConfig config = choose_config(DOUBLE);
    Painter painters[4];
    for (int i = 0; i < 4; i++) {
        painters[i] = (Painter){.context = glXCreateNewContext(dpy, config, GLX_RGBA_TYPE, NULL, True),
                                .window = make_window(config),
                                .colour = 0x10u << 4 * i};
        XMoveWindow(dpy, painters[i].window, (i + 1) * SIZE, 0);
        assert_int_equal(pthread_create(&painters[i].thread, NULL, paint, &painters[i]), 0);
    }
    for (int i = 0; i < 4; i++) {
        pthread_join(painters[i].thread, NULL);
        assert_filled(painters[i].window, painters[i].colour);
        /* The thread's end released it. */
        assert_true(glXMakeCurrent(dpy, painters[i].window, painters[i].context));
    }
}

static void *ask_width(void *window)
{
    unsigned width = 0;
    glXQueryDrawable(dpy, *(Window *)window, GLX_WIDTH, &width);
    return (void *)(uintptr_t)width;
}

static void another_threads_question_about_the_size_loses_no_drawing(void **state)
{
    for (int is_double = 0; is_double < 2; is_double++) {
        Window window = open_window(is_double ? DOUBLE : SINGLE);
        clear_to(RED);
        XResizeWindow(dpy, window, 2 * SIZE, SIZE);
        pthread_t thread;
        void *width;
        assert_int_equal(pthread_create(&thread, NULL, ask_width, &window), 0);
        pthread_join(thread, &width);
        assert_int_equal((uintptr_t)width, 2 * SIZE);
        clear_to(GREEN);
        glXSwapBuffers(dpy, window);
        assert_filled(window, GREEN);
    }
}

static pthread_barrier_t turns;

static void *outlive_the_connection(void *connection)
{
    GLXFBConfig config = choose_config(SINGLE);
    GLXContext context = glXCreateNewContext(connection, config, GLX_RGBA_TYPE, NULL, True);
    glXMakeCurrent(connection, x_window(connection, 0, SIZE, SIZE), context);
    clear_to(RED);
    pthread_barrier_wait(&turns);
    pthread_barrier_wait(&turns);
    return NULL;
}

static void a_connection_may_close_under_a_current_context(void **state)
{
    Display *connection = x_open();
    pthread_t thread;
    pthread_barrier_init(&turns, NULL, 2);
    assert_int_equal(pthread_create(&thread, NULL, outlive_the_connection, connection), 0);
    pthread_barrier_wait(&turns);
    XCloseDisplay(connection);
    pthread_barrier_wait(&turns);
    pthread_join(thread, NULL);
    pthread_barrier_destroy(&turns);

    Window window = open_window(DOUBLE);
    clear_to(GREEN);
    glXSwapBuffers(dpy, window);
    assert_filled(window, GREEN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GLX_TEST(a_swap_shows_the_frame_upright),
        GLX_TEST(a_window_shows_what_is_read_back),
        GLX_TEST(frames_arrive_in_order),
        GLX_TEST(a_frame_larger_than_a_request_arrives_whole),
        GLX_TEST(a_glx_window_shows_frames),
        GLX_TEST(a_single_buffer_is_shown_by_a_flush_or_a_release),
        GLX_TEST(the_front_buffer_holds_the_last_frame_and_can_be_drawn_over),
        GLX_TEST(samples_are_resolved),
        GLX_TEST(an_srgb_window_encodes_when_asked),
        GLX_TEST(an_argb_window_gets_alpha),
        GLX_TEST(an_accumulation_buffer_adds_frames),
        GLX_TEST(a_window_may_be_resized_in_the_middle_of_a_frame),
        GLX_TEST(the_age_says_when_the_back_buffer_holds_the_last_frame),
        GLX_TEST(a_window_may_be_destroyed_under_the_context),
        GLX_TEST(one_context_reads_one_window_and_draws_another),
        GLX_TEST(a_window_of_another_visual_takes_the_contexts_buffers),
        GLX_TEST(x_and_opengl_take_turns_on_a_pixmap),
        GLX_TEST(threads_draw_windows_on_one_connection),
        GLX_TEST(another_threads_question_about_the_size_loses_no_drawing),
        GLX_TEST(a_connection_may_close_under_a_current_context),
    };
    return RUN_X_TESTS(tests, X_SHARED_MEMORY) + RUN_X_TESTS(tests, X_PLAIN_PROTOCOL);
}
