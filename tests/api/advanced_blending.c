/* The advanced blend equations, against section 15.1.5.3 of OpenGL ES 3.2 worked in doubles. */
#include <math.h>

#include "es_harness.h"

static const GLenum equations[] = {
    GL_MULTIPLY_KHR,   GL_SCREEN_KHR,    GL_OVERLAY_KHR,        GL_DARKEN_KHR,    GL_LIGHTEN_KHR,
    GL_COLORDODGE_KHR, GL_COLORBURN_KHR, GL_HARDLIGHT_KHR,      GL_SOFTLIGHT_KHR, GL_DIFFERENCE_KHR,
    GL_EXCLUSION_KHR,  GL_HSL_HUE_KHR,   GL_HSL_SATURATION_KHR, GL_HSL_COLOR_KHR, GL_HSL_LUMINOSITY_KHR,
};

/* Premultiplied. They reach each branch: clear, black, white, grey, saturated, dark, and equal to their
 * alpha. */
static const GLubyte colours[TEST_SIZE][4] = {
    {0, 0, 0, 0},         {0, 0, 0, 255},      {255, 255, 255, 255}, {90, 90, 90, 200},
    {255, 0, 0, 255},     {0, 255, 40, 255},   {10, 20, 255, 255},   {30, 50, 60, 255},
    {200, 220, 140, 255}, {77, 0, 30, 77},     {10, 100, 51, 128},   {3, 1, 2, 3},
    {128, 127, 64, 255},  {180, 20, 170, 190}, {0, 0, 0, 100},       {5, 60, 61, 64},
};

typedef struct Rgb {
    double at[3];
} Rgb;

static double mix_channel(GLenum equation, double s, double d)
{
    switch (equation) {
    case GL_MULTIPLY_KHR:
        return s * d;
    case GL_SCREEN_KHR:
        return s + d - s * d;
    case GL_OVERLAY_KHR:
    case GL_HARDLIGHT_KHR:
        return (equation == GL_OVERLAY_KHR ? d : s) <= 0.5 ? 2 * s * d : 1 - 2 * (1 - s) * (1 - d);
    case GL_DARKEN_KHR:
        return fmin(s, d);
    case GL_LIGHTEN_KHR:
        return fmax(s, d);
    case GL_COLORDODGE_KHR:
        return d <= 0 ? 0 : s < 1 ? fmin(1, d / (1 - s)) : 1;
    case GL_COLORBURN_KHR:
        return d >= 1 ? 1 : s > 0 ? 1 - fmin(1, (1 - d) / s) : 0;
    case GL_SOFTLIGHT_KHR:
        if (s <= 0.5)
            return d - (1 - 2 * s) * d * (1 - d);
        return d + (2 * s - 1) * (d <= 0.25 ? d * ((16 * d - 12) * d + 3) : sqrt(d) - d);
    case GL_DIFFERENCE_KHR:
        return fabs(d - s);
    default:
        return s + d - 2 * s * d;
    }
}

static double least(Rgb c)
{
    return fmin(fmin(c.at[0], c.at[1]), c.at[2]);
}

static double greatest(Rgb c)
{
    return fmax(fmax(c.at[0], c.at[1]), c.at[2]);
}

static double luminosity(Rgb c)
{
    return 0.30 * c.at[0] + 0.59 * c.at[1] + 0.11 * c.at[2];
}

static Rgb set_luminosity(Rgb c, Rgb other)
{
    double grey = luminosity(other), step = grey - luminosity(c), low = least(c) + step,
           high = greatest(c) + step;
    for (int i = 0; i < 3; i++) {
        c.at[i] += step;
        if (low < -1e-9)
            c.at[i] = grey + (c.at[i] - grey) * grey / (grey - low);
        if (high > 1 + 1e-9)
            c.at[i] = grey + (c.at[i] - grey) * (1 - grey) / (high - grey);
    }
    return c;
}

static Rgb set_saturation(Rgb c, Rgb other)
{
    double low = least(c), range = greatest(c) - low;
    for (int i = 0; i < 3; i++)
        c.at[i] = range > 0 ? (c.at[i] - low) * (greatest(other) - least(other)) / range : 0;
    return c;
}

static Rgb mix(GLenum equation, Rgb s, Rgb d)
{
    if (equation == GL_HSL_HUE_KHR || equation == GL_HSL_COLOR_KHR)
        return set_luminosity(equation == GL_HSL_HUE_KHR ? set_saturation(s, d) : s, d);
    if (equation == GL_HSL_SATURATION_KHR)
        return set_luminosity(set_saturation(d, s), d);
    if (equation == GL_HSL_LUMINOSITY_KHR)
        return set_luminosity(d, s);
    for (int i = 0; i < 3; i++)
        s.at[i] = mix_channel(equation, s.at[i], d.at[i]);
    return s;
}

static void blend(GLenum equation, const GLubyte source[4], const GLubyte destination[4], float result[4])
{
    double as = source[3] / 255.0, ad = destination[3] / 255.0;
    Rgb s, d;
    for (int i = 0; i < 3; i++) {
        s.at[i] = source[3] ? (double)source[i] / source[3] : 0;
        d.at[i] = destination[3] ? (double)destination[i] / destination[3] : 0;
    }
    Rgb f = mix(equation, s, d);
    for (int i = 0; i < 3; i++)
        result[i] = (float)(f.at[i] * as * ad + s.at[i] * as * (1 - ad) + d.at[i] * ad * (1 - as));
    result[3] = (float)(as + ad - as * ad);
}

/* The fragment's place along `axis` picks its colour. Gives the location of that uniform. */
static GLint build_stripes(void)
{
    GLuint program =
        build_program(NULL, GLSL(320 es, precision highp float; layout(blend_support_all_equations) out; uniform vec4 colours[16]; uniform int axis; out vec4 colour; void main() { colour = colours[int(gl_FragCoord[axis])]; }));
    GLfloat values[TEST_SIZE][4];
    for (int at = 0; at < TEST_SIZE; at++)
        for (int i = 0; i < 4; i++)
            values[at][i] = (GLfloat)colours[at][i] / 255;
    glUniform4fv(glGetUniformLocation(program, "colours"), TEST_SIZE, values[0]);
    return glGetUniformLocation(program, "axis");
}

/* The source varies with x, and the destination with y. */
static void draw_every_pair(GLint axis, GLenum equation)
{
    LOAD(PFNGLBLENDBARRIERKHRPROC, glBlendBarrier);
    glDisable(GL_BLEND);
    glUniform1i(axis, 1);
    draw_full_screen();
    glBlendBarrier();
    glEnable(GL_BLEND);
    glBlendEquation(equation);
    glBlendFunc(GL_ZERO, GL_ZERO);
    glUniform1i(axis, 0);
    draw_full_screen();
}

static void assert_every_pair(GLenum equation, GLenum type, float tolerance)
{
    union {
        GLubyte bytes[TEST_SIZE * TEST_SIZE][4];
        GLfloat floats[TEST_SIZE * TEST_SIZE][4];
    } pixels;
    glReadPixels(0, 0, TEST_SIZE, TEST_SIZE, GL_RGBA, type, &pixels);
    for (int at = 0; at < TEST_SIZE * TEST_SIZE; at++) {
        float expected[4];
        blend(equation, colours[at % TEST_SIZE], colours[at / TEST_SIZE], expected);
        for (int i = 0; i < 4; i++) {
            float actual = type == GL_FLOAT ? pixels.floats[at][i] : (float)pixels.bytes[at][i] / 255;
            if (!(fabsf(actual - expected[i]) <= tolerance))
                fail_msg("equation %#x gives %g for channel %d of pixel %d, not %g", equation, actual, i, at,
                         expected[i]);
        }
    }
}

static void every_equation_blends_bytes(void **state)
{
    GLint axis = build_stripes();
    for (size_t i = 0; i < COUNT(equations); i++) {
        draw_every_pair(axis, equations[i]);
        assert_every_pair(equations[i], GL_UNSIGNED_BYTE, 0.51F / 255);
    }
}

static void every_equation_blends_floats(void **state)
{
    GLint axis = build_stripes();
    make_framebuffer(TEST_SIZE, TEST_SIZE, GL_RGBA32F, GL_NONE);
    for (size_t i = 0; i < COUNT(equations); i++) {
        draw_every_pair(axis, equations[i]);
        assert_every_pair(equations[i], GL_FLOAT, 1e-5F);
    }
}

static void samples_are_blended_each_on_its_own(void **state)
{
    GLint axis = build_stripes();
    make_multisample_framebuffer(TEST_SIZE, TEST_SIZE, 4, GL_RGBA8, GL_NONE);
    draw_every_pair(axis, GL_SOFTLIGHT_KHR);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, TEST_SIZE, TEST_SIZE, 0, 0, TEST_SIZE, TEST_SIZE, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    assert_every_pair(GL_SOFTLIGHT_KHR, GL_UNSIGNED_BYTE, 0.51F / 255);
}

static void build_grey_multiplier(void)
{
    build_program(NULL, GLSL(320 es, layout(blend_support_multiply) out; out lowp vec4 colour; void main() { colour = vec4(0.5, 0.5, 0.5, 1); }));
    glEnable(GL_BLEND);
    glBlendEquation(GL_MULTIPLY_KHR);
}

static void overlapping_primitives_need_no_barrier(void **state)
{
    build_grey_multiplier();
    glClearColor(0.8F, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 3, 2);
    assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, 51, 0, 0, 255);
}

static void srgb_is_blended_as_linear(void **state)
{
    build_grey_multiplier();
    make_framebuffer(1, 1, GL_SRGB8_ALPHA8, GL_NONE);
    glClearColor(1, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    draw_full_screen();
    assert_pixel(0, 0, 188, 0, 0, 255);
}

static void the_shader_must_support_the_equation(void **state)
{
    build_grey_multiplier();
    assert_gives_error(GL_NO_ERROR, draw_full_screen());
    glBlendEquationi(0, GL_SCREEN_KHR);
    assert_int_equal(get_integer(GL_BLEND_EQUATION_ALPHA), GL_SCREEN_KHR);
    assert_gives_error(GL_INVALID_OPERATION, draw_full_screen());
    glBlendEquation(GL_MULTIPLY_KHR);
    assert_gives_error(GL_NO_ERROR, draw_full_screen());
    build_program(NULL, GLSL(320 es, out lowp vec4 colour; void main() { colour = vec4(1); }));
    assert_gives_error(GL_INVALID_OPERATION, draw_full_screen());
    glDisable(GL_BLEND);
    assert_gives_error(GL_NO_ERROR, draw_full_screen());
}

static void there_must_be_one_draw_buffer(void **state)
{
    build_grey_multiplier();
    make_framebuffer(1, 1, GL_RGBA8, GL_NONE);
    glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    assert_gives_error(GL_INVALID_OPERATION, draw_full_screen());
    glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_NONE});
    assert_gives_error(GL_NO_ERROR, draw_full_screen());
}

static void colour_and_alpha_have_one_equation(void **state)
{
    assert_gives_error(GL_INVALID_ENUM, glBlendEquationSeparate(GL_MULTIPLY_KHR, GL_MULTIPLY_KHR));
    assert_gives_error(GL_INVALID_ENUM, glBlendEquationSeparatei(0, GL_FUNC_ADD, GL_HSL_HUE_KHR));
}

static void the_desktop_has_the_equations_too(void **state)
{
    build_program(NULL,
                  "#version 330\n#extension GL_KHR_blend_equation_advanced : require\n"
                  "layout(blend_support_difference) out; out vec4 colour; void main() { colour = vec4(1); }");
    glClearColor(0.2F, 1, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendEquation(GL_DIFFERENCE_KHR);
    draw_full_screen();
    assert_pixel(0, 0, 204, 0, 255, 255);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ES_TEST(every_equation_blends_bytes),         ES_TEST(every_equation_blends_floats),
        ES_TEST(samples_are_blended_each_on_its_own), ES_TEST(overlapping_primitives_need_no_barrier),
        ES_TEST(srgb_is_blended_as_linear),           ES_TEST(the_shader_must_support_the_equation),
        ES_TEST(there_must_be_one_draw_buffer),       ES_TEST(colour_and_alpha_have_one_equation),
        API_TEST(the_desktop_has_the_equations_too),
    };
    return RUN_API_TESTS(tests);
}
