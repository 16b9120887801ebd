/* OSMesa. The program is linked against Mesa's library, so it also shows that no rebuild is needed. */
#include "harness.h"

#include <GL/osmesa.h>
#include <pthread.h>

static int destroy_current(void **state)
{
    GLenum error = glGetError();
    OSMesaDestroyContext(OSMesaGetCurrentContext());
    return error == GL_NO_ERROR && !OSMesaGetCurrentContext() ? 0 : -1;
}

static OSMesaContext enter(OSMesaContext context, void *pixels, GLenum type, GLsizei width, GLsizei height)
{
    assert_true(OSMesaMakeCurrent(context, pixels, type, width, height));
    assert_renderer();
    return context;
}

static OSMesaContext enter_rgba(uint32_t *pixels, GLsizei width, GLsizei height)
{
    return enter(OSMesaCreateContext(OSMESA_RGBA, NULL), pixels, GL_UNSIGNED_BYTE, width, height);
}

static void fill(float red, float green, float blue, float alpha)
{
    glClearColor(red, green, blue, alpha);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glFinish();
}

static GLint osmesa_integer(GLint pname)
{
    GLint value = -1;
    OSMesaGetIntegerv(pname, &value);
    return value;
}

static void every_format_and_type_reaches_the_buffer(void **state)
{
    /* In fifths, in the order of memory. */
    static const struct {
        GLenum format;
        int count, fifths[4];
    } formats[] = {
        {OSMESA_RGBA, 4, {1, 2, 3, 4}}, {OSMESA_BGRA, 4, {3, 2, 1, 4}}, {OSMESA_ARGB, 4, {4, 1, 2, 3}},
        {OSMESA_RGB, 3, {1, 2, 3}},     {OSMESA_BGR, 3, {3, 2, 1}},
    };
    enum { WIDTH = 11, HEIGHT = 3, ROOM = 4 * WIDTH * HEIGHT + 1 };
    for (size_t i = 0; i < COUNT(formats); i++) {
        uint8_t bytes[ROOM] = {0};
        uint16_t shorts[ROOM] = {0};
        float floats[ROOM] = {0};
        void *buffers[] = {bytes, shorts, floats};
        const GLenum types[] = {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_FLOAT};
        OSMesaContext context = OSMesaCreateContext(formats[i].format, NULL);
        for (size_t j = 0; j < COUNT(types); j++) {
            enter(context, buffers[j], types[j], WIDTH, HEIGHT);
            fill(0.2F, 0.4F, 0.6F, 0.8F);
        }
        OSMesaDestroyContext(context);
        for (int j = 0; j < ROOM; j++) {
            int fifths = j < formats[i].count * WIDTH * HEIGHT ? formats[i].fifths[j % formats[i].count] : 0;
            assert_int_equal(bytes[j], fifths * UINT8_MAX / 5);
            assert_int_equal(shorts[j], fifths * UINT16_MAX / 5);
            assert_true(floats[j] == (float)fifths / 5);
        }
    }
}

static void rgb_565_has_red_at_the_top(void **state)
{
    static uint16_t pixels[4];
    enter(OSMesaCreateContext(OSMESA_RGB_565, NULL), pixels, GL_UNSIGNED_SHORT_5_6_5, 3, 1);
    fill(1, 1.0F / 63, 2.0F / 31, 1);
    assert_memory_equal(pixels, ((uint16_t[]){0xF822, 0xF822, 0xF822, 0}), sizeof pixels);
}

static void rows_follow_the_length_and_direction(void **state)
{
    enum { RED = 0xFF, BLUE = 0xFF0000 };
    static uint32_t pixels[6];
    enter_rgba(pixels, 2, 2);
    OSMesaPixelStore(OSMESA_ROW_LENGTH, 3);
    fill(0, 0, 1, 0);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 1, 1);
    fill(1, 0, 0, 0);
    assert_memory_equal(pixels, ((uint32_t[]){RED, BLUE, 0, BLUE, BLUE, 0}), sizeof pixels);
    OSMesaPixelStore(OSMESA_Y_UP, 0);
    glFlush();
    assert_memory_equal(pixels, ((uint32_t[]){BLUE, BLUE, 0, RED, BLUE, 0}), sizeof pixels);
    assert_pixel(0, 0, 255, 0, 0, 0);

    assert_int_equal(osmesa_integer(OSMESA_ROW_LENGTH), 3);
    assert_int_equal(osmesa_integer(OSMESA_Y_UP), 0);
    OSMesaPixelStore(OSMESA_ROW_LENGTH, -1);
    assert_gl_error(GL_INVALID_VALUE);
    OSMesaPixelStore(OSMESA_WIDTH, 1);
    assert_gl_error(GL_INVALID_ENUM);
}

static void queries_describe_the_buffer(void **state)
{
    static float pixels[3 * 2 * 4];
    OSMesaContext context = OSMesaCreateContext(OSMESA_BGRA, NULL);
    GLint width = 0, height = 0, format = 0;
    void *found = NULL;
    assert_false(OSMesaGetColorBuffer(context, &width, &height, &format, &found));
    enter(context, pixels, GL_FLOAT, 3, 2);
    assert_true(OSMesaGetColorBuffer(context, &width, &height, &format, &found));
    assert_true(width == 3 && height == 2 && format == OSMESA_BGRA && found == pixels);
    assert_int_equal(osmesa_integer(OSMESA_WIDTH), 3);
    assert_int_equal(osmesa_integer(OSMESA_HEIGHT), 2);
    assert_int_equal(osmesa_integer(OSMESA_FORMAT), OSMESA_BGRA);
    assert_int_equal(osmesa_integer(OSMESA_TYPE), GL_FLOAT);
    assert_int_equal(osmesa_integer(OSMESA_MAX_WIDTH), 16384);
    assert_int_equal(get_integer(GL_DOUBLEBUFFER), GL_FALSE);
    assert_int_equal(get_integer(GL_DRAW_BUFFER), GL_FRONT);
}

static void the_depth_buffer_follows_each_flush(void **state)
{
    /* What clearing to a depth of 1 and then 0, with stencil 5, leaves. */
    static const struct {
        GLint depth_bits, stencil_bits, bytes;
        uint32_t far, near;
    } cases[] = {
        {0, 0, 0},
        {16, 0, 2, 0xFFFF, 0},
        {32, 0, 4, 0xFFFFFF, 0},
        {24, 8, 4, 0x05FFFFFF, 0x05000000},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        uint32_t pixels[2];
        OSMesaContext context =
            OSMesaCreateContextExt(OSMESA_RGBA, cases[i].depth_bits, cases[i].stencil_bits, 0, NULL);
        enter(context, pixels, GL_UNSIGNED_BYTE, 2, 1);
        glClearStencil(5);
        fill(0, 0, 0, 0);
        GLint width = 0, height = 0, bytes = 0;
        void *depths = NULL;
        assert_int_equal(OSMesaGetDepthBuffer(context, &width, &height, &bytes, &depths), cases[i].bytes > 0);
        assert_int_equal(bytes, cases[i].bytes);
        if (depths) {
            assert_true(width == 2 && height == 1);
            assert_memory_equal((char *)depths + bytes, &cases[i].far, (size_t)bytes);
            glClearDepth(0);
            fill(0, 0, 0, 0);
            assert_memory_equal((char *)depths + bytes, &cases[i].near, (size_t)bytes);
        }
        OSMesaDestroyContext(context);
    }
}

static void both_profiles_draw(void **state)
{
    static uint32_t pixel;
    const int core[] = {OSMESA_PROFILE,
                        OSMESA_CORE_PROFILE,
                        OSMESA_CONTEXT_MAJOR_VERSION,
                        3,
                        OSMESA_CONTEXT_MINOR_VERSION,
                        3,
                        0};
    enter(OSMesaCreateContextAttribs(core, NULL), &pixel, GL_UNSIGNED_BYTE, 1, 1);
    assert_int_equal(get_integer(GL_CONTEXT_PROFILE_MASK), GL_CONTEXT_CORE_PROFILE_BIT);
    GLuint array = 0;
    ((PFNGLGENVERTEXARRAYSPROC)OSMesaGetProcAddress("glGenVertexArrays"))(1, &array);
    glBindVertexArray(array);
    build_program(NULL, "#version 330\nout vec4 colour;\nvoid main() { colour = vec4(0, 1, 0, 1); }\n");
    draw_full_screen();
    glFlush();
    assert_int_equal(pixel, 0xFF00FF00);
    OSMesaDestroyContext(OSMesaGetCurrentContext());

    enter_rgba(&pixel, 1, 1);
    assert_int_equal(get_integer(GL_CONTEXT_PROFILE_MASK), GL_CONTEXT_COMPATIBILITY_PROFILE_BIT);
    glColor4ub(1, 2, 3, 4);
    glRectf(-1, -1, 1, 1);
    glFlush();
    assert_int_equal(pixel, 0x04030201);
}

static void float_colours_are_clamped_on_request(void **state)
{
    static float pixel[4];
    enter(OSMesaCreateContext(OSMESA_RGBA, NULL), pixel, GL_FLOAT, 1, 1);
    build_program("void main() { gl_Position = gl_Vertex; }", "void main() { gl_FragColor = vec4(3.0); }");
    for (GLboolean clamp = 0; clamp < 2; clamp++) {
        OSMesaColorClamp(clamp);
        glRectf(-1, -1, 1, 1);
        glFinish();
        assert_true(pixel[0] == (clamp ? 1 : 3));
    }
}

static void an_accumulation_buffer_is_there_when_asked_for(void **state)
{
    static uint32_t pixel;
    enter(OSMesaCreateContextExt(OSMESA_RGBA, 0, 0, 16, NULL), &pixel, GL_UNSIGNED_BYTE, 1, 1);
    fill(1, 0, 0, 0);
    glAccum(GL_LOAD, 0.2F);
    glAccum(GL_RETURN, 1);
    glFinish();
    assert_int_equal(pixel, 51);
}

static void contexts_share_when_asked(void **state)
{
    static uint32_t pixel;
    OSMesaContext first = enter_rgba(&pixel, 1, 1);
    GLuint buffer = make_buffer(GL_ARRAY_BUFFER, "tile", 5);
    OSMesaContext stranger = enter_rgba(&pixel, 1, 1);
    assert_false(glIsBuffer(buffer));
    enter(OSMesaCreateContext(OSMESA_RGBA, first), &pixel, GL_UNSIGNED_BYTE, 1, 1);
    OSMesaDestroyContext(first);
    OSMesaDestroyContext(stranger);
    char text[5] = "";
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, sizeof text, text);
    assert_string_equal(text, "tile");
}

static void only_a_flush_writes_to_the_buffer(void **state)
{
    uint32_t small = 7, large[4] = {0};
    OSMesaContext context = enter_rgba(&small, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    enter(context, large, GL_UNSIGNED_BYTE, 2, 2);
    fill(1, 1, 1, 1);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    assert_true(OSMesaMakeCurrent(NULL, NULL, GL_NONE, 0, 0));
    OSMesaDestroyContext(context);
    assert_int_equal(small, 7);
    assert_int_equal(large[3], UINT32_MAX);
}

static void *fill_and_destroy(void *context)
{
    static uint32_t pixel;
    if (OSMesaMakeCurrent(context, &pixel, GL_UNSIGNED_BYTE, 1, 1))
        fill(1, 0, 0, 0);
    OSMesaDestroyContext(context);
    return &pixel;
}

static void a_context_moves_to_another_thread_unreleased(void **state)
{
    static uint32_t pixels[4];
    OSMesaContext context = enter_rgba(pixels, 2, 2);
    glClear(GL_COLOR_BUFFER_BIT);
    pthread_t thread;
    void *pixel = NULL;
    assert_int_equal(pthread_create(&thread, NULL, fill_and_destroy, context), 0);
    pthread_join(thread, &pixel);
    assert_int_equal(*(uint32_t *)pixel, 0xFF);
    enter_rgba(pixels, 2, 2);
    fill(0, 1, 0, 0);
    assert_int_equal(pixels[3], 0xFF00);
}

static void bad_requests_fail_and_change_nothing(void **state)
{
    assert_null(OSMesaCreateContext(OSMESA_COLOR_INDEX, NULL));
    assert_null(OSMesaCreateContextExt(OSMESA_RGBA, -1, 0, 0, NULL));
    assert_null(OSMesaCreateContextAttribs((const int[]){OSMESA_WIDTH, 1, 0}, NULL));
    assert_null(OSMesaCreateContextAttribs((const int[]){-5, 1, 0}, NULL));
    assert_null(OSMesaCreateContextAttribs((const int[]){OSMESA_PROFILE, 1, 0}, NULL));
    assert_null(OSMesaCreateContextAttribs((const int[]){OSMESA_CONTEXT_MAJOR_VERSION, 9, 0}, NULL));
    assert_null(OSMesaGetProcAddress("glNothing"));

    static uint32_t pixel;
    OSMesaContext context = enter_rgba(&pixel, 1, 1);
    assert_false(OSMesaMakeCurrent(context, NULL, GL_UNSIGNED_BYTE, 1, 1));
    assert_false(OSMesaMakeCurrent(context, &pixel, GL_INT, 1, 1));
    assert_false(OSMesaMakeCurrent(context, &pixel, GL_UNSIGNED_BYTE, 0, 1));
    assert_false(OSMesaMakeCurrent(context, &pixel, GL_UNSIGNED_BYTE, 1, 16385));
    fill(0, 0, 0, 1);
    assert_int_equal(pixel, 0xFF000000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(every_format_and_type_reaches_the_buffer, destroy_current),
        cmocka_unit_test_teardown(rgb_565_has_red_at_the_top, destroy_current),
        cmocka_unit_test_teardown(rows_follow_the_length_and_direction, destroy_current),
        cmocka_unit_test_teardown(queries_describe_the_buffer, destroy_current),
        cmocka_unit_test_teardown(the_depth_buffer_follows_each_flush, destroy_current),
        cmocka_unit_test_teardown(both_profiles_draw, destroy_current),
        cmocka_unit_test_teardown(float_colours_are_clamped_on_request, destroy_current),
        cmocka_unit_test_teardown(an_accumulation_buffer_is_there_when_asked_for, destroy_current),
        cmocka_unit_test_teardown(contexts_share_when_asked, destroy_current),
        cmocka_unit_test_teardown(only_a_flush_writes_to_the_buffer, destroy_current),
        cmocka_unit_test_teardown(a_context_moves_to_another_thread_unreleased, destroy_current),
        cmocka_unit_test_teardown(bad_requests_fail_and_change_nothing, destroy_current),
    };
    return RUN_API_TESTS(tests);
}
