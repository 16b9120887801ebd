/* glBlitFramebuffer. */
#include "images.h"

/* Red and green, below blue and white. */
static GLuint make_quadrants(void)
{
    GLuint texture = make_texture(GL_TEXTURE_2D), framebuffer;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 (uint32_t[]){RED, GREEN, BLUE, WHITE});
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, texture, 0);
    return framebuffer;
}

static void blits_scale_flip_and_obey_the_scissor(void **state)
{
    clear_to(0);
    glEnable(GL_SCISSOR_TEST);
    glScissor(1, 0, TEST_SIZE, TEST_SIZE);
    glBlitNamedFramebuffer(make_quadrants(), 0, 0, 2, 2, 0, 0, 0, 8, 4, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    assert_pixels(0, 0, 1, 4, 0, 0, 0, 0);
    assert_pixels(1, 0, 3, 2, 0, 0, 255, 255);
    assert_pixels(4, 2, 4, 2, 0, 255, 0, 255);
    assert_pixels(8, 0, 1, 5, 0, 0, 0, 0);
}

static void a_linear_blit_filters_into_every_draw_buffer(void **state)
{
    GLuint source = make_quadrants(), destination = make_framebuffer(1, 1, GL_RGBA32F, GL_NONE),
           texture = make_texture(GL_TEXTURE_2D);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RG16, 1, 1);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, texture, 0);
    glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    glBlitNamedFramebuffer(source, destination, 0, 0, 2, 2, 0, 0, 1, 1, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    assert_pixel_near(0, 0, 0.5F, 0.5F, 0.5F, 1, 0.004F);
    glReadBuffer(GL_COLOR_ATTACHMENT1);
    assert_pixel_near(0, 0, 0.5F, 0.5F, 0, 1, 0.004F);
}

static void srgb_is_converted_only_while_enabled(void **state)
{
    GLuint source = make_framebuffer(1, 1, GL_SRGB8_ALPHA8, GL_NONE);
    clear_to(0x7C7C7C7C);
    GLuint destination = make_framebuffer(1, 1, GL_RGBA8, GL_NONE);
    glBlitNamedFramebuffer(source, destination, 0, 0, 1, 1, 0, 0, 1, 1, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    assert_int_equal(pixel_at(0, 0), 0x7C7C7C7C);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glBlitNamedFramebuffer(source, destination, 0, 0, 1, 1, 0, 0, 1, 1, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    assert_int_equal(pixel_at(0, 0), 0x7C333333);
}

static void depth_and_stencil_are_copied_separately(void **state)
{
    static const struct {
        GLbitfield mask;
        uint32_t expected;
    } cases[] = {{GL_DEPTH_BUFFER_BIT, 0xFFFFFF01},
                 {GL_STENCIL_BUFFER_BIT, 0x77},
                 {GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT, 0xFFFFFF77}};
    for (GLsizei samples = 0; samples <= 4; samples += 4) {
        GLuint source = make_multisample_framebuffer(2, 2, samples, GL_NONE, GL_DEPTH24_STENCIL8);
        glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0x77);
        GLuint destination = make_framebuffer(2, 2, GL_NONE, GL_DEPTH24_STENCIL8);
        for (size_t i = 0; i < COUNT(cases); i++) {
            glClearBufferfi(GL_DEPTH_STENCIL, 0, 0, 1);
            glBlitNamedFramebuffer(source, destination, 0, 0, 2, 2, 0, 0, 2, 2,
                                   cases[i].mask | GL_COLOR_BUFFER_BIT, GL_NEAREST);
            uint32_t packed;
            glReadPixels(1, 1, 1, 1, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, &packed);
            assert_int_equal(packed, cases[i].expected);
        }
    }
}

static void samples_are_spread_copied_and_averaged(void **state)
{
    for (GLsizei samples = 4; samples <= get_integer(GL_MAX_SAMPLES); samples *= 2) {
        GLuint first = make_multisample_framebuffer(2, 2, samples, GL_RGBA8, GL_NONE);
        glBlitNamedFramebuffer(make_quadrants(), first, 0, 0, 2, 2, 0, 0, 2, 2, GL_COLOR_BUFFER_BIT,
                               GL_NEAREST);
        glEnable(GL_SAMPLE_MASK);
        glSampleMaski(0, 0x55);
        draw_expression("float", "0, 0, 1, 1");
        glDisable(GL_SAMPLE_MASK);
        GLuint second = make_multisample_framebuffer(2, 2, samples, GL_RGBA8, GL_NONE);
        glBlitNamedFramebuffer(first, second, 0, 0, 2, 2, 0, 0, 2, 2, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glBlitNamedFramebuffer(second, 0, 0, 0, 2, 2, 0, 0, 2, 2, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        assert_pixel_near(1, 0, 0, 0.5F, 0.5F, 1, 0.004F);
        assert_refused(GL_INVALID_OPERATION, glBlitNamedFramebuffer(second, 0, 0, 0, 2, 2, 0, 0, 4, 4,
                                                                    GL_COLOR_BUFFER_BIT, GL_NEAREST));
    }
}

static void a_blit_keeps_its_place_among_draws(void **state)
{
    GLuint source = make_framebuffer(2, 2, GL_RGBA8, GL_NONE);
    draw_expression("float", "0, 1, 0, 1");
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    clear_to(BLUE);
    glBlitNamedFramebuffer(source, 0, 0, 0, 2, 2, 0, 0, 2, 2, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glClearNamedFramebufferfv(source, GL_COLOR, 0, (float[]){1, 0, 0, 1});
    assert_int_equal(pixel_at(1, 1), GREEN);
    assert_int_equal(pixel_at(2, 2), BLUE);
}

static void blit_pixel(GLuint source, GLbitfield mask, GLenum filter)
{
    glBlitNamedFramebuffer(source, 0, 0, 0, 1, 1, 0, 0, 1, 1, mask, filter);
}

static void a_bad_blit_writes_nothing(void **state)
{
    clear_to(BLUE);
    GLuint integer = make_framebuffer(1, 1, GL_RGBA8UI, GL_NONE),
           shallow = make_framebuffer(1, 1, GL_RGBA8, GL_DEPTH_COMPONENT16);
    assert_refused(GL_INVALID_VALUE, blit_pixel(shallow, GL_COLOR_BUFFER_BIT | 1, GL_NEAREST));
    assert_refused(GL_INVALID_ENUM, blit_pixel(shallow, GL_COLOR_BUFFER_BIT, GL_LINEAR_MIPMAP_LINEAR));
    assert_refused(GL_INVALID_OPERATION, blit_pixel(shallow, GL_STENCIL_BUFFER_BIT, GL_LINEAR));
    assert_refused(GL_INVALID_OPERATION,
                   blit_pixel(shallow, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST));
    assert_refused(GL_INVALID_OPERATION, blit_pixel(integer, GL_COLOR_BUFFER_BIT, GL_NEAREST));
    assert_refused(GL_INVALID_OPERATION, blit_pixel(99, GL_COLOR_BUFFER_BIT, GL_NEAREST));
    assert_refused(GL_INVALID_FRAMEBUFFER_OPERATION,
                   blit_pixel(make_empty_framebuffer(), GL_COLOR_BUFFER_BIT, GL_NEAREST));
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    assert_int_equal(pixel_at(0, 0), BLUE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(blits_scale_flip_and_obey_the_scissor),
        API_TEST(a_linear_blit_filters_into_every_draw_buffer),
        API_TEST(srgb_is_converted_only_while_enabled),
        API_TEST(depth_and_stencil_are_copied_separately),
        API_TEST(samples_are_spread_copied_and_averaged),
        API_TEST(a_blit_keeps_its_place_among_draws),
        API_TEST(a_bad_blit_writes_nothing),
    };
    return RUN_API_TESTS(tests);
}
