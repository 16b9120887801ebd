/* What happens to a fragment after its shader: the tests, blending, logic operations and masks. */
#include <math.h>

#include "primitives.h"

static bool compares(GLenum function, int incoming, int stored)
{
    return (function - GL_NEVER) >> (incoming < stored ? 0 : incoming == stored ? 1 : 2) & 1;
}

static void every_depth_function_works_in_every_format(void **state)
{
    static const GLenum formats[] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32F,
                                     GL_DEPTH24_STENCIL8, GL_DEPTH32F_STENCIL8};
    USE_COLOUR_PROGRAM("");
    glEnable(GL_DEPTH_TEST);
    glClearDepth(0.5);
    for (size_t i = 0; i < COUNT(formats); i++) {
        make_framebuffer(5, 3, GL_RGBA8, formats[i]);
        for (GLenum function = GL_NEVER; function <= GL_ALWAYS; function++) {
            for (int side = -1; side <= 1; side++) {
                glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
                glDepthFunc(function);
                draw_layer((float)side / 2, 1, 0, 0, 0);
                bool passes = compares(function, side, 0);
                float depth;
                glReadPixels(4, 2, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
                assert_pixels(0, 0, 5, 3, passes ? 255 : 0, 0, 0, 0);
                assert_float_equal(depth, passes ? 0.5 + side / 4.0 : 0.5, 1e-4);
            }
        }
    }
}

static int stencil_at(int x, int y)
{
    uint8_t value;
    glReadPixels(x, y, 1, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, &value);
    return value;
}

static void every_stencil_operation_works_at_each_outcome(void **state)
{
    static const GLenum formats[] = {GL_DEPTH24_STENCIL8, GL_DEPTH32F_STENCIL8};
    static const struct {
        GLenum operation;
        int before, after;
    } cases[] = {
        {GL_KEEP, 9, 9},        {GL_ZERO, 9, 0},        {GL_REPLACE, 9, 0x35}, {GL_INCR, 9, 10},
        {GL_INCR, 255, 255},    {GL_DECR, 9, 8},        {GL_DECR, 0, 0},       {GL_INVERT, 9, 246},
        {GL_INCR_WRAP, 255, 0}, {GL_DECR_WRAP, 0, 255},
    };
    USE_COLOUR_PROGRAM("");
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_STENCIL_TEST);
    for (size_t i = 0; i < COUNT(formats) * COUNT(cases); i++) {
        size_t which = i % COUNT(cases);
        make_framebuffer(4, 4, GL_RGBA8, formats[i / COUNT(cases)]);
        for (int outcome = 0; outcome < 3; outcome++) {
            GLenum operations[3] = {GL_KEEP, GL_KEEP, GL_KEEP};
            operations[outcome] = cases[which].operation;
            glClearBufferfi(GL_DEPTH_STENCIL, 0, 0.5F, cases[which].before);
            glStencilFunc(outcome ? GL_ALWAYS : GL_NEVER, 0x35, 0xff);
            glStencilOp(operations[0], operations[1], operations[2]);
            draw_layer(outcome == 1 ? 0.5F : -0.5F, 1, 1, 1, 1);
            float depth;
            glReadPixels(2, 1, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
            assert_int_equal(stencil_at(2, 1), cases[which].after);
            assert_float_equal(depth, outcome == 2 ? 0.25 : 0.5, 1e-6);
        }
    }
}

static void stencil_masks_and_faces_apply(void **state)
{
    USE_COLOUR_PROGRAM("");
    glEnable(GL_STENCIL_TEST);
    glStencilFuncSeparate(GL_FRONT, GL_EQUAL, 0x1a, 0x0f);
    glStencilFuncSeparate(GL_BACK, GL_LESS, 0xfb, 0xff);
    glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_KEEP, GL_INVERT);
    glStencilOpSeparate(GL_BACK, GL_REPLACE, GL_KEEP, GL_KEEP);
    for (int is_back = 0; is_back < 2; is_back++) {
        glStencilMask(0xff);
        glClearBufferiv(GL_STENCIL, 0, (GLint[]){0x5a});
        glStencilMaskSeparate(GL_FRONT, 0x3c);
        glStencilMaskSeparate(GL_BACK, 0x81);
        glFrontFace(is_back ? GL_CW : GL_CCW);
        draw_layer(0, 1, 1, 1, 1);
        assert_int_equal(stencil_at(3, 3), is_back ? 0xdb : 0x66);
    }
}

/* The renderer remembers what clears have left in a tile, and every other way of writing must undo that. */
static void clearing_depth_keeps_stencil_however_it_was_written(void **state)
{
    enum { SIZE = 70 };
    GLuint other = make_framebuffer(SIZE, SIZE, GL_RGBA8, GL_DEPTH24_STENCIL8), texture;
    glClearBufferiv(GL_STENCIL, 0, (GLint[]){7});
    GLuint framebuffer = make_framebuffer(SIZE, SIZE, GL_RGBA8, GL_NONE);
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_DEPTH24_STENCIL8, SIZE, SIZE);
    glNamedFramebufferTexture(framebuffer, GL_DEPTH_STENCIL_ATTACHMENT, texture, 0);
    USE_COLOUR_PROGRAM("");
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_ALWAYS, 7, 0xff);
    glStencilOp(GL_REPLACE, GL_REPLACE, GL_REPLACE);
    for (int way = 0; way < 4; way++) {
        glClear(GL_STENCIL_BUFFER_BIT);
        glFinish();
        glClear(GL_DEPTH_BUFFER_BIT);
        glFinish();
        if (way == 0)
            glClearBufferiv(GL_STENCIL, 0, (GLint[]){7});
        else if (way == 1)
            draw_layer(0, 1, 1, 1, 1);
        else if (way == 2)
            glTextureSubImage2D(texture, 0, 66, 67, 1, 1, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8,
                                (GLuint[]){7});
        else
            glBlitNamedFramebuffer(other, framebuffer, 0, 0, SIZE, SIZE, 0, 0, SIZE, SIZE,
                                   GL_STENCIL_BUFFER_BIT, GL_NEAREST);
        for (int i = 0; i < 2; i++) {
            glClear(GL_DEPTH_BUFFER_BIT);
            assert_int_equal(stencil_at(66, 67), 7);
        }
    }
}

static void a_discarded_fragment_leaves_no_trace(void **state)
{
    build_program(COLOUR_VERTEX_SHADER(""), GLSL(330, in vec4 colour; out vec4 result; void main() {
                      if (gl_FragCoord.x < 5.0)
                          discard;
                      result = colour;
                  }));
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_STENCIL_TEST);
    glStencilOp(GL_INCR, GL_INCR, GL_INCR);
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_layer(-0.5F, 1, 0, 0, 1);
    USE_COLOUR_PROGRAM("");
    draw_layer(0, 0, 1, 0, 1);
    assert_pixels(0, 0, 5, TEST_SIZE, 0, 255, 0, 255);
    assert_pixels(5, 0, TEST_SIZE - 5, TEST_SIZE, 255, 0, 0, 255);
    assert_int_equal(stencil_at(4, 0), 1);
    assert_int_equal(stencil_at(5, 0), 2);
}

static void a_shader_may_replace_depth(void **state)
{
    build_program(COLOUR_VERTEX_SHADER(""), GLSL(330, out vec4 result; void main() {
                      gl_FragDepth = gl_FragCoord.x / 16.0;
                      result = vec4(1);
                  }));
    glEnable(GL_DEPTH_TEST);
    glClearBufferfv(GL_DEPTH, 0, (float[]){0.25F});
    draw_layer(0.9F, 0, 0, 0, 0);
    assert_pixels(0, 0, 4, TEST_SIZE, 255, 255, 255, 255);
    assert_pixels(4, 0, TEST_SIZE - 4, TEST_SIZE, 0, 0, 0, 0);
}

static const float source[] = {0.9F, 0.5F, 0.2F, 0.6F}, second[] = {0.15F, 0.35F, 0.55F, 0.75F};
static const float destination[] = {0.2F, 0.4F, 0.8F, 0.6F}, constant[] = {0.1F, 0.3F, 0.7F, 0.45F};

static const struct {
    GLenum plain, inverse;
    const float *colour;
    bool takes_alpha;
} factors[] = {
    {GL_ZERO, GL_ONE, (const float[4]){0}},
    {GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, source},
    {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, source, true},
    {GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR, destination},
    {GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA, destination, true},
    {GL_CONSTANT_COLOR, GL_ONE_MINUS_CONSTANT_COLOR, constant},
    {GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA, constant, true},
    {GL_SRC1_COLOR, GL_ONE_MINUS_SRC1_COLOR, second},
    {GL_SRC1_ALPHA, GL_ONE_MINUS_SRC1_ALPHA, second, true},
    {GL_SRC_ALPHA_SATURATE, GL_SRC_ALPHA_SATURATE, (const float[]){0.4F, 0.4F, 0.4F, 1}},
};

static GLenum factor_name(size_t index)
{
    return index % 2 ? factors[index / 2].inverse : factors[index / 2].plain;
}

static float factor_value(size_t index, int channel)
{
    float value = factors[index / 2].colour[factors[index / 2].takes_alpha ? 3 : channel];
    return factor_name(index) == factors[index / 2].plain ? value : 1 - value;
}

static float blended(GLenum equation, size_t from_source, size_t from_destination, int channel)
{
    float s = source[channel] * factor_value(from_source, channel);
    float d = destination[channel] * factor_value(from_destination, channel);
    if (equation == GL_MIN || equation == GL_MAX)
        return (equation == GL_MIN ? fminf : fmaxf)(source[channel], destination[channel]);
    return equation == GL_FUNC_ADD ? s + d : equation == GL_FUNC_SUBTRACT ? s - d : d - s;
}

static void random_blend_functions_match_the_formula(void **state)
{
    static const GLenum equations[] = {GL_FUNC_ADD, GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT,
                                       GL_MIN,      GL_MAX};
    GLuint program = build_program(NULL, GLSL(330, uniform vec4 colours[2]; layout(location = 0) out vec4 first;
                                              layout(location = 0, index = 1) out vec4 second; void main() {
                                                  first = colours[0];
                                                  second = colours[1];
                                              }));
    glUniform4fv(glGetUniformLocation(program, "colours[0]"), 1, source);
    glUniform4fv(glGetUniformLocation(program, "colours[1]"), 1, second);
    glBlendColor(constant[0], constant[1], constant[2], constant[3]);
    glEnable(GL_BLEND);
    uint64_t seed = 3;
    for (int round = 0; round < 300; round++) {
        bool is_float = round >= 150;
        if (round % 150 == 0)
            make_framebuffer(4, 4, is_float ? GL_RGBA32F : GL_RGBA8, GL_NONE);
        size_t picks[4];
        for (int i = 0; i < 4; i++)
            picks[i] = random_below(&seed, 2 * COUNT(factors));
        GLenum colour = equations[random_below(&seed, COUNT(equations))];
        GLenum alpha = equations[random_below(&seed, COUNT(equations))];
        glBlendFuncSeparate(factor_name(picks[0]), factor_name(picks[1]), factor_name(picks[2]),
                            factor_name(picks[3]));
        glBlendEquationSeparate(colour, alpha);
        glClearBufferfv(GL_COLOR, 0, destination);
        draw_full_screen();

        float expected[4];
        for (int i = 0; i < 4; i++) {
            expected[i] =
                i < 3 ? blended(colour, picks[0], picks[1], i) : blended(alpha, picks[2], picks[3], i);
            expected[i] = is_float ? expected[i] : fminf(fmaxf(expected[i], 0), 1);
        }
        check_pixel_near(1, 2, expected, is_float ? 1e-6F : 1.01F / 255, __FILE__, __LINE__);
    }
}

static void overlapping_primitives_blend_in_order(void **state)
{
    enum { POINTS = 24 };
    make_framebuffer(TEST_SIZE, TEST_SIZE, GL_RGBA32F, GL_NONE);
    USE_COLOUR_PROGRAM("");
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_SRC_ALPHA);
    Vertex points[POINTS];
    float expected = 0;
    for (int i = 0; i < POINTS; i++) {
        points[i] = coloured(at(2.5F, 2.5F), (float)(i % 3 == 0), 0, 0, 0.5F);
        expected = expected / 2 + points[i].colour[0];
    }
    draw_vertices(GL_POINTS, points, POINTS);
    assert_pixel_near(2, 2, expected, 0, 0, 1, 1e-7F);
}

static void srgb_targets_blend_in_linear_light_when_enabled(void **state)
{
    make_framebuffer(4, 4, GL_SRGB8_ALPHA8, GL_NONE);
    USE_COLOUR_PROGRAM("");
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    draw_layer(0, 0.2F, 0, 0, 0.2F);
    assert_pixel(0, 0, 51, 0, 0, 51);
    glEnable(GL_FRAMEBUFFER_SRGB);
    draw_layer(0, 0.2F, 0.2F, 0, 0.2F);
    glDisable(GL_FRAMEBUFFER_SRGB);
    assert_pixel(0, 0, 133, 124, 0, 102);
}

static void every_logic_operation_works(void **state)
{
    enum { S = 0x0f, D = 0x33 };
    static const int results[] = {0,        S & D,    S & ~D, S,      ~S & D, D,      S ^ D,    S | D,
                                  ~(S | D), ~(S ^ D), ~D,     S | ~D, ~S,     ~S | D, ~(S & D), 0xff};
    USE_COLOUR_PROGRAM("");
    glEnable(GL_COLOR_LOGIC_OP);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_ZERO);
    glColorMask(GL_TRUE, GL_FALSE, GL_FALSE, GL_FALSE);
    for (GLenum i = 0; i < COUNT(results); i++) {
        glClearBufferfv(GL_COLOR, 0, (float[4]){D / 255.0F});
        glLogicOp(GL_CLEAR + i);
        draw_layer(0, S / 255.0F, 1, 1, 1);
        assert_pixel(3, 3, (uint8_t)results[i], 0, 0, 0);
    }
}

static void each_target_has_its_own_mask_and_blending(void **state)
{
    static const GLenum formats[] = {GL_RGBA8, GL_RGBA16F, GL_RGBA32I};
    make_framebuffer(7, 5, GL_RGBA8, GL_NONE);
    for (GLenum i = 0; i < COUNT(formats); i++) {
        GLuint renderbuffer;
        glCreateRenderbuffers(1, &renderbuffer);
        glNamedRenderbufferStorage(renderbuffer, formats[i], 7, 5);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + i, GL_RENDERBUFFER, renderbuffer);
    }
    glDrawBuffers(3, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2});
    build_program(NULL, GLSL(330, layout(location = 0) out vec4 a; layout(location = 1) out vec4 b;
                             layout(location = 2) out ivec4 c; void main() {
                                 a = vec4(0.2);
                                 b = vec4(1, 2, 3, -4);
                                 c = ivec4(-1, 2, -3, 4);
                             }));
    glBlendFunc(GL_ONE, GL_ONE);
    glEnable(GL_BLEND);
    glDisablei(GL_BLEND, 0);
    glColorMaski(1, GL_TRUE, GL_FALSE, GL_TRUE, GL_TRUE);
    draw_full_screen();
    draw_full_screen();

    assert_pixels(0, 0, 7, 5, 51, 51, 51, 51);
    glReadBuffer(GL_COLOR_ATTACHMENT1);
    assert_pixel_near(6, 4, 2, 0, 6, -8, 0);
    glReadBuffer(GL_COLOR_ATTACHMENT2);
    GLint pixel[4];
    glReadPixels(6, 4, 1, 1, GL_RGBA_INTEGER, GL_INT, pixel);
    assert_memory_equal(pixel, ((GLint[]){-1, 2, -3, 4}), sizeof pixel);
}

static void a_draw_samples_a_snapshot_of_its_own_target(void **state)
{
    enum { SIZE = 200 };
    GLuint texture, framebuffer = make_framebuffer(SIZE, 1, GL_RGBA8, GL_NONE);
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_RGBA8, SIZE, 1);
    glTextureSubImage2D(texture, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, (uint8_t[]){255, 0, 0, 255});
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, texture, 0);
    glBindTextureUnit(0, texture);
    build_program(
        NULL,
        GLSL(330, uniform sampler2D image; out vec4 result;
                             void main() { result = texelFetch(image, ivec2((int(gl_FragCoord.x) + 130) % 200, 0), 0); }));
    draw_full_screen();
    draw_full_screen();
    assert_pixels(0, 0, 140, 1, 0, 0, 0, 0);
    assert_pixel(140, 0, 255, 0, 0, 255);
}

static void a_second_source_allows_one_draw_buffer(void **state)
{
    make_framebuffer(1, 1, GL_RGBA8, GL_NONE);
    build_program(NULL, GLSL(330, out vec4 colour; void main() { colour = vec4(1); }));
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_SRC1_COLOR);
    draw_full_screen();
    assert_gl_error(GL_NO_ERROR);

    glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    draw_full_screen();
    assert_gl_error(GL_INVALID_OPERATION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(every_depth_function_works_in_every_format),
        API_TEST(every_stencil_operation_works_at_each_outcome),
        API_TEST(stencil_masks_and_faces_apply),
        API_TEST(clearing_depth_keeps_stencil_however_it_was_written),
        API_TEST(a_discarded_fragment_leaves_no_trace),
        API_TEST(a_shader_may_replace_depth),
        API_TEST(random_blend_functions_match_the_formula),
        API_TEST(overlapping_primitives_blend_in_order),
        API_TEST(srgb_targets_blend_in_linear_light_when_enabled),
        API_TEST(every_logic_operation_works),
        API_TEST(each_target_has_its_own_mask_and_blending),
        API_TEST(a_draw_samples_a_snapshot_of_its_own_target),
        API_TEST(a_second_source_allows_one_draw_buffer),
    };
    return RUN_API_TESTS(tests);
}
