/* The per-fragment operations, each setting against its definition. */
#include "harness.h"

static const float source[] = {0.9F, 0.3F, 0.6F, 0.7F}, second[] = {0.15F, 0.85F, 0.45F, 0.55F};
static const float destination[] = {0.2F, 0.8F, 0.5F, 0.4F}, constant[] = {0.1F, 0.35F, 0.75F, 0.25F};
static const GLenum comparisons[] = {GL_NEVER,   GL_LESS,     GL_EQUAL,  GL_LEQUAL,
                                     GL_GREATER, GL_NOTEQUAL, GL_GEQUAL, GL_ALWAYS};

static void use_colour(const float colour[4])
{
    GLuint program = build_program(NULL, GLSL(330, uniform vec4 colours[2];
        layout(location = 0, index = 0) out vec4 first; layout(location = 0, index = 1) out vec4 second;
        void main() { first = colours[0]; second = colours[1]; }));
    glUniform4fv(glGetUniformLocation(program, "colours[0]"), 1, colour);
    glUniform4fv(glGetUniformLocation(program, "colours[1]"), 1, second);
}

static void use_white(void)
{
    build_program(NULL, GLSL(330, out vec4 colour; void main() { colour = vec4(1); }));
}

static const struct {
    GLenum plain, inverse;
    const float *colour; /* NULL for zero */
    bool alpha;
} factors[] = {
    {GL_ZERO, GL_ONE},
    {GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, source},
    {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, source, true},
    {GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR, destination},
    {GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA, destination, true},
    {GL_CONSTANT_COLOR, GL_ONE_MINUS_CONSTANT_COLOR, constant},
    {GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA, constant, true},
    {GL_SRC1_COLOR, GL_ONE_MINUS_SRC1_COLOR, second},
    {GL_SRC1_ALPHA, GL_ONE_MINUS_SRC1_ALPHA, second, true},
};

static void assert_blends_to(const float expected[4], float tolerance)
{
    glClearColor(destination[0], destination[1], destination[2], destination[3]);
    glClear(GL_COLOR_BUFFER_BIT);
    draw_full_screen();
    assert_pixel_near(1, 1, expected[0], expected[1], expected[2], expected[3], tolerance);
}

static void check_factors(GLenum format, float tolerance)
{
    make_framebuffer(4, 4, format, GL_NONE);
    for (size_t i = 0; i < COUNT(factors); i++) {
        float expected[4];
        for (int c = 0; c < 4; c++) {
            float factor = factors[i].colour ? factors[i].colour[factors[i].alpha ? 3 : c] : 0;
            expected[c] = source[c] * factor + destination[c] * (1 - factor);
        }
        glBlendFunc(factors[i].plain, factors[i].inverse);
        assert_blends_to(expected, tolerance);
    }
    glBlendFunc(GL_SRC_ALPHA_SATURATE, GL_ZERO);
    assert_blends_to((float[]){0.9F * 0.6F, 0.3F * 0.6F, 0.6F * 0.6F, 0.7F}, tolerance);
}

static void every_blend_factor_weighs_as_defined(void **state)
{
    use_colour(source);
    glEnable(GL_BLEND);
    glBlendColor(constant[0], constant[1], constant[2], constant[3]);
    check_factors(GL_RGBA32F, 1e-6F);
    check_factors(GL_RGBA8, 2 / 255.0F);
}

static void colour_and_alpha_have_their_own_equations(void **state)
{
    use_colour(source);
    make_framebuffer(4, 4, GL_RGBA32F, GL_NONE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_SRC_ALPHA, GL_DST_ALPHA, GL_ONE);
    glBlendEquationSeparate(GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT);
    assert_blends_to((float[]){0.76F, -0.26F, 0.25F, 0.12F}, 1e-6F);
    glBlendEquationSeparate(GL_MIN, GL_MAX);
    assert_blends_to((float[]){0.2F, 0.3F, 0.5F, 0.7F}, 1e-6F);
    glColorMask(GL_FALSE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDisablei(GL_BLEND, 0);
    assert_blends_to((float[]){0.2F, 0.3F, 0.6F, 0.7F}, 1e-6F);
}

static void fixed_point_target_clamps_before_blending(void **state)
{
    use_colour((float[]){2, -1, 1, 1});
    glEnable(GL_BLEND);
    glBlendColor(0.25F, 1, -3, 0);
    glBlendFunc(GL_CONSTANT_COLOR, GL_ONE);
    assert_blends_to((float[]){0.45F, 0.8F, 0.5F, 0.4F}, 2 / 255.0F);
}

static void second_source_allows_one_draw_buffer(void **state)
{
    use_colour(source);
    make_framebuffer(4, 4, GL_RGBA8, GL_NONE);
    glDrawBuffers(2, (GLenum[]){GL_NONE, GL_COLOR_ATTACHMENT0});
    glBlendFunc(GL_ONE, GL_SRC1_ALPHA);
    glEnable(GL_BLEND);
    draw_full_screen();
    assert_gl_error(GL_INVALID_OPERATION);
}

/* With these operands, each operation's result spells its truth table, which its enum also does. */
static void every_logic_operation_follows_its_truth_table(void **state)
{
    use_colour((float[]){0x33 / 255.0F, 0x33 / 255.0F, 0x33 / 255.0F, 0x33 / 255.0F});
    glClearColor(0x55 / 255.0F, 0x55 / 255.0F, 0x55 / 255.0F, 0x55 / 255.0F);
    glEnable(GL_COLOR_LOGIC_OP);
    for (GLenum operation = GL_CLEAR; operation <= GL_SET; operation++) {
        uint8_t expected = (uint8_t)(0x11 * (operation - GL_CLEAR));
        glClear(GL_COLOR_BUFFER_BIT);
        glLogicOp(operation);
        draw_full_screen();
        assert_pixel(3, 3, expected, expected, expected, expected);
    }
}

static bool compares(GLenum function, int a, int b)
{
    return (function - GL_NEVER) & (a < b ? 1 : a == b ? 2 : 4);
}

static void assert_draw_shows(bool shows)
{
    uint8_t level = shows ? 255 : 0;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    draw_full_screen();
    assert_pixels(0, 0, 4, 4, level, level, level, level);
}

static void every_depth_function_compares(void **state)
{
    static const GLenum formats[] = {GL_DEPTH_COMPONENT16, GL_DEPTH24_STENCIL8, GL_DEPTH_COMPONENT32F};
    use_white();
    glEnable(GL_DEPTH_TEST);
    glDepthRange(0.25, 0.25);
    for (size_t format = 0; format < COUNT(formats); format++) {
        make_framebuffer(4, 4, GL_RGBA8, formats[format]);
        for (size_t i = 0; i < COUNT(comparisons); i++) {
            glDepthFunc(comparisons[i]);
            for (int stored = 0; stored < 3; stored++) {
                glClearDepth(stored * 0.25);
                assert_draw_shows(compares(comparisons[i], 1, stored));
            }
        }
    }
}

static void tests_pass_without_their_buffers(void **state)
{
    use_white();
    make_framebuffer(4, 4, GL_RGBA8, GL_NONE);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_STENCIL_TEST);
    glDepthFunc(GL_NEVER);
    glStencilFunc(GL_NEVER, 0, 0);
    assert_draw_shows(true);
}

static void every_stencil_function_compares_under_its_mask(void **state)
{
    use_white();
    glEnable(GL_STENCIL_TEST);
    for (size_t i = 0; i < COUNT(comparisons); i++) {
        glStencilFunc(comparisons[i], 0x81, 0x0f);
        for (int stored = 0; stored < 3; stored++) {
            glClearStencil(0x40 + stored);
            assert_draw_shows(compares(comparisons[i], 1, stored));
        }
    }
}

static GLubyte stencil_after_draw(GLint before)
{
    GLubyte stencil;
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, before);
    draw_full_screen();
    glReadPixels(2, 2, 1, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, &stencil);
    return stencil;
}

static void every_stencil_operation_updates(void **state)
{
    static const GLint before[] = {0, 7, 255};
    static const struct {
        GLenum operation;
        GLubyte after[COUNT(before)];
    } cases[] = {
        {GL_KEEP, {0, 7, 255}},     {GL_ZERO, {0, 0, 0}},          {GL_REPLACE, {9, 9, 9}},
        {GL_INVERT, {255, 248, 0}}, {GL_INCR, {1, 8, 255}},        {GL_DECR, {0, 6, 254}},
        {GL_INCR_WRAP, {1, 8, 0}},  {GL_DECR_WRAP, {255, 6, 254}},
    };
    use_white();
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_ALWAYS, 9, 0);
    for (size_t i = 0; i < COUNT(cases); i++) {
        glStencilOp(GL_KEEP, GL_KEEP, cases[i].operation);
        for (size_t k = 0; k < COUNT(before); k++)
            assert_int_equal(stencil_after_draw(before[k]), cases[i].after[k]);
    }
}

static void face_and_outcome_choose_the_stencil_operation(void **state)
{
    use_white();
    glEnable(GL_STENCIL_TEST);
    glEnable(GL_DEPTH_TEST);
    glStencilOpSeparate(GL_FRONT, GL_ZERO, GL_DECR, GL_INCR);
    glStencilOpSeparate(GL_BACK, GL_INVERT, GL_REPLACE, GL_KEEP);
    glStencilFuncSeparate(GL_BACK, GL_ALWAYS, 0xf0, 0xff);
    glStencilMaskSeparate(GL_BACK, 0x31);
    assert_int_equal(stencil_after_draw(7), 8);
    glDepthFunc(GL_GREATER);
    assert_int_equal(stencil_after_draw(7), 6);
    glStencilFuncSeparate(GL_FRONT, GL_NEVER, 0, 0xff);
    assert_int_equal(stencil_after_draw(7), 0);
    glFrontFace(GL_CW);
    assert_int_equal(stencil_after_draw(7), 0x36);
}

static GLuint samples_of_one_pixel(void)
{
    GLuint query, count;
    glGenQueries(1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    draw_full_screen();
    glEndQuery(GL_SAMPLES_PASSED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &count);
    return count;
}

static void coverage_and_masks_remove_samples(void **state)
{
    use_colour((float[]){1, 1, 1, 0.5F});
    glSampleCoverage(0.25F, GL_FALSE);
    glEnable(GL_SAMPLE_COVERAGE);
    for (GLsizei samples = 4; samples <= 8; samples *= 2) {
        make_multisample_framebuffer(1, 1, samples, GL_RGBA8, GL_NONE);
        assert_int_equal(samples_of_one_pixel(), samples / 4);
    }
    glSampleCoverage(0.25F, GL_TRUE);
    assert_int_equal(samples_of_one_pixel(), 6);
    glDisable(GL_SAMPLE_COVERAGE);
    glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    assert_int_equal(samples_of_one_pixel(), 4);
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    glEnable(GL_SAMPLE_MASK);
    glSampleMaski(0, 0x1a2);
    assert_int_equal(samples_of_one_pixel(), 3);

    glSampleMaski(0, 0);
    make_framebuffer(1, 1, GL_RGBA8, GL_NONE);
    assert_int_equal(samples_of_one_pixel(), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(every_blend_factor_weighs_as_defined),
        API_TEST(colour_and_alpha_have_their_own_equations),
        API_TEST(fixed_point_target_clamps_before_blending),
        API_TEST(second_source_allows_one_draw_buffer),
        API_TEST(every_logic_operation_follows_its_truth_table),
        API_TEST(every_depth_function_compares),
        API_TEST(tests_pass_without_their_buffers),
        API_TEST(every_stencil_function_compares_under_its_mask),
        API_TEST(every_stencil_operation_updates),
        API_TEST(face_and_outcome_choose_the_stencil_operation),
        API_TEST(coverage_and_masks_remove_samples),
    };
    return RUN_API_TESTS(tests);
}
