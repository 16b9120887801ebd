/* The accumulation buffer, which only OSMesa's drawables have. */
#include "harness.h"

#include <GL/osmesa.h>

static uint32_t buffer[TEST_SIZE * TEST_SIZE];

static int enter(void **state)
{
    OSMesaContext context = OSMesaCreateContextExt(OSMESA_RGBA, 0, 0, 16, NULL);
    assert_true(OSMesaMakeCurrent(context, buffer, GL_UNSIGNED_BYTE, TEST_SIZE, TEST_SIZE));
    assert_renderer();
    return 0;
}

static int leave(void **state)
{
    assert_gl_error(GL_NO_ERROR);
    OSMesaDestroyContext(OSMesaGetCurrentContext());
    return 0;
}

static void fill(float red, float green, float blue, float alpha)
{
    glClearColor(red, green, blue, alpha);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void frames_are_weighed_summed_scaled_and_returned(void **state)
{
    fill(1, 0, 0.2F, 1);
    glAccum(GL_LOAD, 0.8F);
    fill(1, 1, 0, 0);
    glAccum(GL_ACCUM, -0.4F);
    glAccum(GL_MULT, 0.5F);
    glAccum(GL_ADD, 0.1F);
    glAccum(GL_RETURN, 2);
    assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, 153, 0, 92, 255);
}

static void the_scissor_box_limits_all_and_the_colour_mask_only_a_return(void **state)
{
    fill(0, 0, 0, 0);
    glColorMask(GL_TRUE, GL_FALSE, GL_TRUE, GL_TRUE);
    glClearAccum(0.2F, 0.4F, 7, -7);
    glClear(GL_ACCUM_BUFFER_BIT);
    glEnable(GL_SCISSOR_TEST);
    glScissor(3, 2, 9, 1);
    glAccum(GL_ADD, 0.2F);
    glAccum(GL_RETURN, 1);
    assert_pixels(3, 2, 9, 1, 102, 0, 255, 0);
    assert_pixel(12, 2, 0, 0, 0, 0);

    glDisable(GL_SCISSOR_TEST);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glAccum(GL_RETURN, 1);
    assert_pixel(11, 2, 102, 153, 255, 0);
    assert_pixel(12, 2, 51, 102, 255, 0);

    GLfloat clear[4];
    glGetFloatv(GL_ACCUM_CLEAR_VALUE, clear);
    assert_memory_equal(clear, ((GLfloat[]){0.2F, 0.4F, 1, -1}), sizeof clear);
}

static void it_needs_the_drawable_for_both_drawing_and_reading(void **state)
{
    assert_int_equal(get_integer(GL_ACCUM_ALPHA_BITS), 16);
    glAccum(GL_ONE, 1);
    assert_gl_error(GL_INVALID_ENUM);

    make_framebuffer(1, 1, GL_RGBA8, GL_NONE);
    assert_int_equal(get_integer(GL_ACCUM_RED_BITS), 0);
    glClear(GL_ACCUM_BUFFER_BIT);
    assert_gl_error(GL_NO_ERROR);
    glAccum(GL_LOAD, 1);
    assert_gl_error(GL_INVALID_OPERATION);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glAccum(GL_LOAD, 1);
    assert_gl_error(GL_INVALID_OPERATION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(frames_are_weighed_summed_scaled_and_returned, enter, leave),
        cmocka_unit_test_setup_teardown(the_scissor_box_limits_all_and_the_colour_mask_only_a_return, enter,
                                        leave),
        cmocka_unit_test_setup_teardown(it_needs_the_drawable_for_both_drawing_and_reading, enter, leave),
    };
    return RUN_API_TESTS(tests);
}
