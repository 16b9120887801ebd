/* One triangle through every layer. */
#include "harness.h"

static void clear_fills_the_default_framebuffer(void **state)
{
    glClearColor(1, 0, 1, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, 255, 0, 255, 0);
}

static void triangle_interpolates_its_outputs(void **state)
{
    make_framebuffer(4, 4, GL_RGBA32F, GL_NONE);
    build_program(NULL, "#version 330\n"
                        "in vec2 uv;\n"
                        "out vec4 colour;\n"
                        "void main() { colour = vec4(uv, gl_FragCoord.z, 1.0); }\n");
    draw_full_screen();
    assert_pixel_near(0, 3, 0.125F, 0.875F, 0.5F, 1, 1e-6F);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(clear_fills_the_default_framebuffer),
        API_TEST(triangle_interpolates_its_outputs),
    };
    return RUN_API_TESTS(tests);
}
