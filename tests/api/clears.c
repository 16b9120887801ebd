/* glClear, glClearBuffer* and their named forms. */
#include "harness.h"

static void assert_depth_stencil(GLfloat depth, GLubyte stencil)
{
    GLfloat read_depth;
    GLubyte read_stencil;
    glReadPixels(1, 1, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &read_depth);
    glReadPixels(1, 1, 1, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, &read_stencil);
    assert_float_equal(read_depth, depth, 1e-6F);
    assert_int_equal(read_stencil, stencil);
}

static void mask_chooses_the_buffers(void **state)
{
    glClearColor(1, 0.2F, 2, -1);
    glClearDepth(0.25);
    glClearStencil(0x1a5);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    assert_depth_stencil(0.25F, 0xa5);

    glClearColor(0, 0, 0, 0);
    glClearDepth(7);
    glClearStencil(3);
    glClear(GL_DEPTH_BUFFER_BIT);
    assert_depth_stencil(1, 0xa5);
    glClear(GL_STENCIL_BUFFER_BIT);
    assert_depth_stencil(1, 3);
    glClear(GL_COLOR_BUFFER_BIT | GL_ACCUM_BUFFER_BIT);
    assert_gl_error(GL_INVALID_VALUE);
    assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, 255, 51, 255, 0);
}

static void write_masks_apply(void **state)
{
    glClearBufferfv(GL_COLOR, 0, (GLfloat[]){0, 0, 1, 1});
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 0.5F, 0xf0);
    glColorMask(GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
    glDepthMask(GL_FALSE);
    glStencilMaskSeparate(GL_FRONT, 0x3c);
    glClearBufferfv(GL_COLOR, 0, (GLfloat[]){1, 1, 0, 0});
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 0, 0x0f);
    assert_pixel(0, 0, 255, 0, 0, 255);
    assert_depth_stencil(0.5F, 0xcc);
}

static void scissor_applies_but_viewport_and_tests_do_not(void **state)
{
    glClear(GL_COLOR_BUFFER_BIT);
    glViewport(0, 0, 1, 1);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_NEVER);
    glEnable(GL_SCISSOR_TEST);
    glScissor(-5, 3, 9, INT32_MAX - 3);
    glClearColor(1, 1, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    assert_pixels(0, 3, 4, TEST_SIZE - 3, 255, 255, 255, 255);
    assert_pixels(4, 0, TEST_SIZE - 4, TEST_SIZE, 0, 0, 0, 0);
    assert_pixels(0, 0, 4, 3, 0, 0, 0, 0);
}

static void rasterizer_discard_skips_clears(void **state)
{
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_RASTERIZER_DISCARD);
    glClearColor(1, 1, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    assert_pixel(0, 0, 0, 0, 0, 0);
}

static void values_keep_the_range_of_their_format(void **state)
{
    static const GLint ints[] = {INT32_MIN, -1, 16777217, INT32_MAX};
    static const GLuint words[] = {UINT32_MAX, 0, 16777217, 5};
    GLuint read[4];
    make_framebuffer(2, 2, GL_RGBA32F, GL_NONE);
    glClearColor(-3, 1e10F, 0.1F, 2);
    glClear(GL_COLOR_BUFFER_BIT);
    assert_pixel_near(1, 1, -3, 1e10F, 0.1F, 2, 0);

    make_framebuffer(2, 2, GL_RGBA32I, GL_NONE);
    glClearBufferiv(GL_COLOR, 0, ints);
    glReadPixels(1, 1, 1, 1, GL_RGBA_INTEGER, GL_INT, read);
    assert_memory_equal(read, ints, sizeof read);

    glClearNamedFramebufferuiv(make_framebuffer(2, 2, GL_RGBA32UI, GL_NONE), GL_COLOR, 0, words);
    glReadPixels(1, 1, 1, 1, GL_RGBA_INTEGER, GL_UNSIGNED_INT, read);
    assert_memory_equal(read, words, sizeof read);
}

static void drawbuffer_picks_one_draw_buffer(void **state)
{
    GLuint second;
    make_framebuffer(2, 2, GL_RGBA8, GL_NONE);
    glCreateRenderbuffers(1, &second);
    glNamedRenderbufferStorage(second, GL_RGBA8, 2, 2);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT3, GL_RENDERBUFFER, second);
    glDrawBuffers(3, (GLenum[]){GL_COLOR_ATTACHMENT3, GL_NONE, GL_COLOR_ATTACHMENT0});
    glClearColor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glColorMaski(2, GL_TRUE, GL_FALSE, GL_FALSE, GL_FALSE);
    glClearBufferfv(GL_COLOR, 1, (GLfloat[]){0, 1, 0, 0});
    glClearBufferfv(GL_COLOR, 2, (GLfloat[]){1, 1, 0, 0});

    assert_pixel(0, 0, 255, 0, 255, 255);
    glReadBuffer(GL_COLOR_ATTACHMENT3);
    assert_pixel(0, 0, 0, 0, 255, 255);
}

static void named_forms_leave_the_bound_framebuffer_alone(void **state)
{
    GLuint named = make_framebuffer(2, 2, GL_RGBA8, GL_DEPTH24_STENCIL8);
    make_framebuffer(2, 2, GL_RGBA8, GL_NONE);
    glClear(GL_COLOR_BUFFER_BIT);
    glClearNamedFramebufferfv(named, GL_COLOR, 0, (GLfloat[]){1, 0, 0, 1});
    glClearNamedFramebufferfi(named, GL_DEPTH_STENCIL, 0, 0.75F, 1);
    glClearNamedFramebufferiv(named, GL_STENCIL, 0, (GLint[]){9});
    glClearNamedFramebufferfv(0, GL_COLOR, 0, (GLfloat[]){0, 1, 0, 1});

    assert_pixel(0, 0, 0, 0, 0, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, named);
    assert_pixel(0, 0, 255, 0, 0, 255);
    assert_depth_stencil(0.75F, 9);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    assert_pixel(0, 0, 0, 255, 0, 255);
}

static void each_type_takes_only_its_buffers(void **state)
{
    glClearBufferiv(GL_DEPTH, 0, (GLint[4]){0});
    assert_gl_error(GL_INVALID_ENUM);
    glClearBufferuiv(GL_STENCIL, 0, (GLuint[4]){0});
    assert_gl_error(GL_INVALID_ENUM);
    glClearBufferfi(GL_DEPTH, 0, 0, 0);
    assert_gl_error(GL_INVALID_ENUM);
    glClearBufferfv(GL_DEPTH, 1, (GLfloat[4]){0});
    assert_gl_error(GL_INVALID_VALUE);
    glClearBufferfv(GL_COLOR, get_integer(GL_MAX_DRAW_BUFFERS), (GLfloat[4]){0});
    assert_gl_error(GL_INVALID_VALUE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(mask_chooses_the_buffers),
        API_TEST(write_masks_apply),
        API_TEST(scissor_applies_but_viewport_and_tests_do_not),
        API_TEST(rasterizer_discard_skips_clears),
        API_TEST(values_keep_the_range_of_their_format),
        API_TEST(drawbuffer_picks_one_draw_buffer),
        API_TEST(named_forms_leave_the_bound_framebuffer_alone),
        API_TEST(each_type_takes_only_its_buffers),
    };
    return RUN_API_TESTS(tests);
}
