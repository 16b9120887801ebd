/* The pictures that SMALTI_FRAMES saves, decoded by libpng. */
#include <png.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../window/glx_harness.h"

#include <GL/osmesa.h>

static char folder[] = "/tmp/smalti-frames-XXXXXX";

/* An earlier run's. */
enum { FIRST_NUMBER = 41 };
static unsigned taken = FIRST_NUMBER;

typedef struct Picture {
    png_image header; /* with the file's own format */
    uint8_t pixels[300 * 200][4];
} Picture;

static const char *path_of(unsigned number)
{
    static char path[64];
    snprintf(path, sizeof path, "%s/frame-%06u.png", folder, number);
    return path;
}

static const Picture *take_picture(void)
{
    static Picture picture;
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, path_of(++taken)));
    picture.header = image;
    image.format = PNG_FORMAT_RGBA;
    assert_true(PNG_IMAGE_SIZE(image) <= sizeof picture.pixels);
    assert_true(png_image_finish_read(&image, NULL, picture.pixels, 0, NULL));
    unlink(path_of(taken));
    return &picture;
}

static void assert_no_picture(void)
{
    assert_int_not_equal(access(path_of(taken + 1), F_OK), 0);
}

/* As 0xRRGGBB, with `y` from the top. */
static uint32_t colour_at(const Picture *picture, unsigned x, unsigned y)
{
    const uint8_t *pixel = picture->pixels[y * picture->header.width + x];
    return (uint32_t)pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

static void draw_corner(uint32_t background)
{
    clear_to(background);
    fill(0, 0, 5, 3, RED);
}

static void assert_corner(uint32_t background, png_uint_32 format)
{
    const Picture *picture = take_picture();
    assert_int_equal(picture->header.format, format);
    for (unsigned y = 0; y < picture->header.height; y++)
        for (unsigned x = 0; x < picture->header.width; x++)
            assert_int_equal(colour_at(picture, x, y),
                             x < 5 && y + 3 >= picture->header.height ? RED : background);
}

static void each_swap_is_saved_upright(void **state)
{
    for (int samples = 0; samples <= 4; samples += 4) {
        Window window =
            open_window(ATTRIBUTES(GLX_DOUBLEBUFFER, True, GLX_ALPHA_SIZE, 8, GLX_SAMPLES, samples));
        draw_corner(0x123456);
        glFinish();
        assert_no_picture();
        glXSwapBuffers(dpy, window);
        draw_corner(BLUE);
        glXSwapBuffers(dpy, window);
        assert_corner(0x123456, PNG_FORMAT_RGB);
        assert_corner(BLUE, PNG_FORMAT_RGB);
    }
    assert_no_picture();
}

static void a_flush_of_the_front_is_saved_once(void **state)
{
    open_window(ATTRIBUTES(GLX_DOUBLEBUFFER, False));
    draw_corner(GREEN);
    glFlush();
    glFinish();
    assert_corner(GREEN, PNG_FORMAT_RGB);
    assert_no_picture();
}

static void osmesa_saves_each_frame_that_was_drawn(void **state)
{
    static float buffer[SIZE][SIZE][4];
    OSMesaContext context = OSMesaCreateContext(OSMESA_BGRA, NULL);
    assert_true(OSMesaMakeCurrent(context, buffer, GL_FLOAT, SIZE, SIZE));
    glFinish();
    assert_no_picture();
    for (int frame = 0; frame < 2; frame++) {
        OSMesaPixelStore(OSMESA_Y_UP, frame);
        draw_corner(0x204080);
        glFlush();
        glFinish();
        assert_corner(0x204080, PNG_FORMAT_RGBA);
    }
    assert_no_picture();
    OSMesaDestroyContext(context);
}

static void what_is_read_is_saved(void **state)
{
    float floats[TEST_SIZE * TEST_SIZE * 4];
    draw_corner(0x123456);
    glReadPixels(0, 0, 7, 9, GL_BGR, GL_FLOAT, floats);
    assert_corner(0x123456, PNG_FORMAT_RGB);
    make_buffer(GL_PIXEL_PACK_BUFFER, NULL, sizeof floats);
    glReadPixels(0, 0, TEST_SIZE, TEST_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    assert_corner(0x123456, PNG_FORMAT_RGBA);
    glClearDepth(0.2);
    glClear(GL_DEPTH_BUFFER_BIT);
    glReadPixels(0, 0, 2, 2, GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    assert_int_equal(colour_at(take_picture(), 1, 1), 0x333333);
    glReadPixels(0, 0, 0, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    assert_no_picture();
    eglSwapBuffers(test_display(), eglGetCurrentSurface(EGL_DRAW));
    assert_corner(0x123456, PNG_FORMAT_RGB);
}

/* Noise with repeats of every length and from every distance, for the compression. */
static void a_texture_comes_back_to_the_bit(void **state)
{
    enum { WIDTH = 300, HEIGHT = 200, ROW = 4 * WIDTH };
    static uint8_t bytes[HEIGHT * ROW], read[sizeof bytes], differences[sizeof bytes];
    uint32_t seed = 1;
    for (size_t at = 0; at < sizeof bytes;) {
        seed = seed * 1664525 + 1013904223;
        size_t length = 1 + (seed >> 8) % 300, distance = 1 + (seed >> 12) % (2U << (seed >> 28));
        for (size_t i = 0; i < length && at < sizeof bytes; i++, at++) {
            differences[at] =
                distance > at || i < 4 ? (uint8_t)(seed * (i * i + at) >> 24) : differences[at - distance];
            bytes[at] = (uint8_t)(differences[at] + (at < ROW ? 0 : bytes[at - ROW]));
        }
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, WIDTH, HEIGHT, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    for (int y = 0; y < HEIGHT; y++)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, HEIGHT - 1 - y, WIDTH, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                        bytes + (size_t)y * ROW);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, read);
    assert_memory_equal(take_picture()->pixels, bytes, sizeof bytes);
}

enum { RIVALS = 4, FRAMES_EACH = 25 };

static void *show_frames(void *rival)
{
    uint32_t buffer[4];
    OSMesaContext context = OSMesaCreateContext(OSMESA_RGBA, NULL);
    OSMesaMakeCurrent(context, buffer, GL_UNSIGNED_BYTE, 2, 2);
    for (uint32_t frame = 0; frame < FRAMES_EACH; frame++) {
        clear_to(*(const uint32_t *)rival << 8 | frame);
        glFinish();
    }
    OSMesaDestroyContext(context);
    return NULL;
}

static void threads_and_processes_keep_all_their_frames(void **state)
{
    pid_t child = fork();
    uint32_t rivals[] = {child ? 0 : 2, child ? 1 : 3}, seen[RIVALS] = {0};
    pthread_t thread;
    pthread_create(&thread, NULL, show_frames, &rivals[0]);
    show_frames(&rivals[1]);
    pthread_join(thread, NULL);
    if (!child)
        _exit(0);
    assert_int_equal(waitpid(child, NULL, 0), child);
    for (unsigned i = 0; i < RIVALS * FRAMES_EACH; i++) {
        uint32_t colour = colour_at(take_picture(), 0, 0);
        assert_int_equal(colour & 0xff, seen[(colour >> 8) % RIVALS]++);
    }
    assert_no_picture();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GLX_TEST(each_swap_is_saved_upright),
        GLX_TEST(a_flush_of_the_front_is_saved_once),
        cmocka_unit_test(osmesa_saves_each_frame_that_was_drawn),
        API_TEST(what_is_read_is_saved),
        API_TEST(a_texture_comes_back_to_the_bit),
        cmocka_unit_test(threads_and_processes_keep_all_their_frames),
    };
    FILE *earlier = mkdtemp(folder) ? fopen(path_of(FIRST_NUMBER), "w") : NULL;
    if (!earlier || fclose(earlier) != 0 || setenv("SMALTI_FRAMES", folder, true) != 0)
        return 1;
    int failures = RUN_X_TESTS(tests, X_SHARED_MEMORY);
    return failures || unlink(path_of(FIRST_NUMBER)) != 0 || rmdir(folder) != 0;
}
