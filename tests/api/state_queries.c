/* glGet, glIsEnabled and glGetString: the limits that Smalti promises, and conversions between types. */
#include <fenv.h>

#include "harness.h"

enum { UNCHANGED = -77 };

static const GLenum capabilities[] = {GL_PRIMITIVE_RESTART,
                                      GL_CLIP_DISTANCE0,
                                      GL_CLIP_DISTANCE7,
                                      GL_DEPTH_CLAMP,
                                      GL_RASTERIZER_DISCARD,
                                      GL_LINE_SMOOTH,
                                      GL_CULL_FACE,
                                      GL_POLYGON_SMOOTH,
                                      GL_POLYGON_OFFSET_POINT,
                                      GL_POLYGON_OFFSET_LINE,
                                      GL_POLYGON_OFFSET_FILL,
                                      GL_MULTISAMPLE,
                                      GL_SAMPLE_ALPHA_TO_COVERAGE,
                                      GL_SAMPLE_ALPHA_TO_ONE,
                                      GL_SAMPLE_COVERAGE,
                                      GL_SAMPLE_MASK,
                                      GL_SAMPLE_SHADING,
                                      GL_PRIMITIVE_RESTART_FIXED_INDEX,
                                      GL_SCISSOR_TEST,
                                      GL_STENCIL_TEST,
                                      GL_DEPTH_TEST,
                                      GL_BLEND,
                                      GL_FRAMEBUFFER_SRGB,
                                      GL_DITHER,
                                      GL_COLOR_LOGIC_OP,
                                      GL_PROGRAM_POINT_SIZE,
                                      GL_TEXTURE_CUBE_MAP_SEAMLESS,
                                      GL_DEBUG_OUTPUT,
                                      GL_DEBUG_OUTPUT_SYNCHRONOUS};

/* The least that Smalti promises. Of a pair, the second value counts. */
static const struct {
    GLenum pname;
    GLint least;
} limits[] = {
    {GL_MAX_CLIP_DISTANCES, 8},
    {GL_SUBPIXEL_BITS, 8},
    {GL_MAX_3D_TEXTURE_SIZE, 2048},
    {GL_MAX_TEXTURE_SIZE, 16384},
    {GL_MAX_ARRAY_TEXTURE_LAYERS, 2048},
    {GL_MAX_TEXTURE_LOD_BIAS, 16},
    {GL_MAX_CUBE_MAP_TEXTURE_SIZE, 16384},
    {GL_MAX_RENDERBUFFER_SIZE, 16384},
    {GL_MAX_VIEWPORT_DIMS, 16384},
    {GL_POINT_SIZE_RANGE, 256},
    {GL_ALIASED_LINE_WIDTH_RANGE, 255},
    {GL_SMOOTH_LINE_WIDTH_RANGE, 255},
    {GL_MAX_ELEMENTS_INDICES, 3000},
    {GL_MAX_ELEMENTS_VERTICES, 3000},
    {GL_MAX_TEXTURE_BUFFER_SIZE, 134217728},
    {GL_MAX_RECTANGLE_TEXTURE_SIZE, 16384},
    {GL_MAX_VERTEX_ATTRIBS, 16},
    {GL_MAX_VERTEX_ATTRIB_BINDINGS, 16},
    {GL_MAX_VERTEX_ATTRIB_RELATIVE_OFFSET, 2047},
    {GL_MAX_VERTEX_UNIFORM_COMPONENTS, 16384},
    {GL_MAX_VERTEX_UNIFORM_BLOCKS, 15},
    {GL_MAX_COMBINED_VERTEX_UNIFORM_COMPONENTS, 262144},
    {GL_MAX_GEOMETRY_UNIFORM_COMPONENTS, 16384},
    {GL_MAX_GEOMETRY_UNIFORM_BLOCKS, 15},
    {GL_MAX_COMBINED_GEOMETRY_UNIFORM_COMPONENTS, 262144},
    {GL_MAX_FRAGMENT_UNIFORM_COMPONENTS, 16384},
    {GL_MAX_FRAGMENT_UNIFORM_BLOCKS, 15},
    {GL_MAX_COMBINED_FRAGMENT_UNIFORM_COMPONENTS, 262144},
    {GL_MAX_VERTEX_OUTPUT_COMPONENTS, 128},
    {GL_MAX_GEOMETRY_INPUT_COMPONENTS, 128},
    {GL_MAX_GEOMETRY_OUTPUT_COMPONENTS, 128},
    {GL_MAX_FRAGMENT_INPUT_COMPONENTS, 128},
    {GL_MAX_VARYING_COMPONENTS, 128},
    {GL_MAX_GEOMETRY_OUTPUT_VERTICES, 1024},
    {GL_MAX_GEOMETRY_TOTAL_OUTPUT_COMPONENTS, 1024},
    {GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS, 32},
    {GL_MAX_GEOMETRY_TEXTURE_IMAGE_UNITS, 32},
    {GL_MAX_TEXTURE_IMAGE_UNITS, 32},
    {GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, 160},
    {GL_MAX_PROGRAM_TEXEL_OFFSET, 31},
    {GL_MAX_COMBINED_UNIFORM_BLOCKS, 45},
    {GL_MAX_UNIFORM_BUFFER_BINDINGS, 120},
    {GL_MAX_UNIFORM_BLOCK_SIZE, 65536},
    {GL_MAX_SAMPLE_MASK_WORDS, 1},
    {GL_MAX_SAMPLES, 8},
    {GL_MAX_COLOR_TEXTURE_SAMPLES, 8},
    {GL_MAX_DEPTH_TEXTURE_SAMPLES, 8},
    {GL_MAX_INTEGER_SAMPLES, 8},
    {GL_MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS, 4},
    {GL_MAX_TRANSFORM_FEEDBACK_SEPARATE_COMPONENTS, 64},
    {GL_MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS, 64},
    {GL_MAX_DRAW_BUFFERS, 8},
    {GL_MAX_COLOR_ATTACHMENTS, 8},
    {GL_MAX_DUAL_SOURCE_DRAW_BUFFERS, 1},
    {GL_MAX_DEBUG_MESSAGE_LENGTH, 4096},
    {GL_MAX_DEBUG_LOGGED_MESSAGES, 10},
    {GL_MAX_DEBUG_GROUP_STACK_DEPTH, 64},
    {GL_MAX_LABEL_LENGTH, 256},
    {GL_MAX_TESS_PATCH_COMPONENTS, 128},
    {GL_MAX_COMPUTE_ATOMIC_COUNTER_BUFFERS, 16},
    {GL_MAX_COMBINED_ATOMIC_COUNTER_BUFFERS, 80},
};

/* The state has these values and no more. */
static void check_state(GLenum pname, size_t count, const double *expected)
{
    GLdouble doubles[] = {UNCHANGED, UNCHANGED, UNCHANGED, UNCHANGED, UNCHANGED};
    GLfloat floats[4];
    GLboolean booleans[4];
    glGetDoublev(pname, doubles);
    glGetFloatv(pname, floats);
    glGetBooleanv(pname, booleans);
    for (size_t i = 0; i < count; i++)
        if (doubles[i] != expected[i] || floats[i] != expected[i] || booleans[i] != (expected[i] != 0))
            fail_msg("value %zu of %#x is %g, not %g", i, pname, doubles[i], expected[i]);
    assert_true(doubles[count] == UNCHANGED);
}

#define assert_state(pname, ...) check_state(pname, COUNT(((double[]){__VA_ARGS__})), (double[]){__VA_ARGS__})

static void each_capability_switches_alone(void **state)
{
    for (size_t i = 0; i < COUNT(capabilities); i++) {
        assert_state(capabilities[i], capabilities[i] == GL_DITHER || capabilities[i] == GL_MULTISAMPLE);
        glDisable(capabilities[i]);
    }
    for (size_t i = 0; i < COUNT(capabilities); i++) {
        glEnable(capabilities[i]);
        for (size_t other = 0; other < COUNT(capabilities); other++)
            assert_int_equal(glIsEnabled(capabilities[other]), other == i);
        glDisable(capabilities[i]);
    }
}

static void limits_are_at_least_those_promised(void **state)
{
    for (size_t i = 0; i < COUNT(limits); i++) {
        GLint values[2] = {0};
        glGetIntegerv(limits[i].pname, values);
        if ((values[1] ? values[1] : values[0]) < limits[i].least)
            fail_msg("limit %#x is below %d", limits[i].pname, limits[i].least);
    }
    assert_true(get_integer(GL_MIN_PROGRAM_TEXEL_OFFSET) <= -32);
}

static void raster_state_reads_back(void **state)
{
    glViewport(-3, 4, 1 << 20, 6);
    assert_state(GL_VIEWPORT, -3, 4, 16384, 6);
    glScissor(1, -2, 3, 1 << 20);
    assert_state(GL_SCISSOR_BOX, 1, -2, 3, 1 << 20);
    glDepthRange(2, 0.25);
    assert_state(GL_DEPTH_RANGE, 1, 0.25);
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    assert_state(GL_CLIP_ORIGIN, GL_UPPER_LEFT);
    assert_state(GL_CLIP_DEPTH_MODE, GL_ZERO_TO_ONE);
    glPolygonOffset(-1.5F, 3);
    assert_state(GL_POLYGON_OFFSET_FACTOR, -1.5);
    assert_state(GL_POLYGON_OFFSET_UNITS, 3);
    glPointSize(1000);
    assert_state(GL_POINT_SIZE, 1000);
    glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_LOWER_LEFT);
    assert_state(GL_POINT_SPRITE_COORD_ORIGIN, GL_LOWER_LEFT);
    glHint(GL_POLYGON_SMOOTH_HINT, GL_NICEST);
    assert_state(GL_POLYGON_SMOOTH_HINT, GL_NICEST);
    assert_state(GL_LINE_SMOOTH_HINT, GL_DONT_CARE);
}

static void fragment_state_reads_back(void **state)
{
    glStencilFuncSeparate(GL_BACK, GL_GEQUAL, 300, 0x0f);
    glStencilOpSeparate(GL_FRONT, GL_ZERO, GL_INCR, GL_DECR_WRAP);
    assert_state(GL_STENCIL_FUNC, GL_ALWAYS);
    assert_state(GL_STENCIL_BACK_FUNC, GL_GEQUAL);
    assert_state(GL_STENCIL_BACK_VALUE_MASK, 0x0f);
    assert_state(GL_STENCIL_FAIL, GL_ZERO);
    assert_state(GL_STENCIL_PASS_DEPTH_FAIL, GL_INCR);
    assert_state(GL_STENCIL_PASS_DEPTH_PASS, GL_DECR_WRAP);
    assert_state(GL_STENCIL_BACK_FAIL, GL_KEEP);
    glBlendFuncSeparate(GL_SRC_COLOR, GL_DST_COLOR, GL_SRC_ALPHA, GL_DST_ALPHA);
    glBlendEquationSeparate(GL_MIN, GL_MAX);
    assert_state(GL_BLEND_SRC_RGB, GL_SRC_COLOR);
    assert_state(GL_BLEND_DST_RGB, GL_DST_COLOR);
    assert_state(GL_BLEND_SRC_ALPHA, GL_SRC_ALPHA);
    assert_state(GL_BLEND_DST_ALPHA, GL_DST_ALPHA);
    assert_state(GL_BLEND_EQUATION_RGB, GL_MIN);
    assert_state(GL_BLEND_EQUATION_ALPHA, GL_MAX);
    assert_state(GL_STENCIL_BACK_REF, 255);
}

static void indexed_state_has_a_value_for_each_index(void **state)
{
    GLboolean mask[4];
    GLint word;
    glColorMaski(5, GL_FALSE, GL_TRUE, GL_FALSE, 2);
    glEnablei(GL_BLEND, 5);
    glGetBooleani_v(GL_COLOR_WRITEMASK, 5, mask);
    assert_memory_equal(mask, ((GLboolean[]){0, 1, 0, 1}), sizeof mask);
    assert_state(GL_COLOR_WRITEMASK, 1, 1, 1, 1);
    assert_true(glIsEnabledi(GL_BLEND, 5));
    assert_false(glIsEnabled(GL_BLEND));

    glSampleMaski(0, 0x80000005);
    glGetIntegeri_v(GL_SAMPLE_MASK_VALUE, 0, &word);
    assert_int_equal((GLuint)word, 0x80000005);
    glGetIntegeri_v(GL_SAMPLE_MASK_VALUE, 1, &word);
    assert_gl_error(GL_INVALID_VALUE);
    glGetIntegeri_v(GL_DEPTH_FUNC, 0, &word);
    assert_gl_error(GL_INVALID_ENUM);
}

static void floats_round_and_colours_span_the_integers(void **state)
{
    GLint colour[4];
    glLineWidth(2.75F);
    assert_int_equal(get_integer(GL_LINE_WIDTH), 3);
    glPolygonOffset(-1e30F, 0);
    assert_int_equal(get_integer(GL_POLYGON_OFFSET_FACTOR), INT32_MIN);
    glClearColor(1, 0, -1, 0.25F);
    glGetIntegerv(GL_COLOR_CLEAR_VALUE, colour);
    assert_memory_equal(colour, ((GLint[]){INT32_MAX, 0, -INT32_MAX, 1 << 29}), sizeof colour);
}

static void callers_rounding_mode_neither_matters_nor_changes(void **state)
{
    if (!running_on_smalti())
        skip();
    GLfloat depth;
    fesetround(FE_DOWNWARD);
    feclearexcept(FE_ALL_EXCEPT);
    glClearDepth(0.1);
    int mode = fegetround(), raised = fetestexcept(FE_ALL_EXCEPT);
    fesetround(FE_TONEAREST);
    glGetFloatv(GL_DEPTH_CLEAR_VALUE, &depth);
    assert_true(depth == 0.1F);
    assert_int_equal(mode, FE_DOWNWARD);
    assert_int_equal(raised, 0);
}

static void removed_state_is_an_invalid_enum(void **state)
{
    static const GLenum removed[] = {GL_LIGHTING, GL_MODELVIEW_MATRIX, GL_ALPHA_TEST, GL_NONE,
                                     0x10000 + GL_VIEWPORT};
    for (size_t i = 0; i < COUNT(removed); i++) {
        GLint values[16] = {UNCHANGED};
        glGetIntegerv(removed[i], values);
        assert_gl_error(GL_INVALID_ENUM);
        assert_int_equal(values[0], UNCHANGED);
        glEnable(removed[i]);
        assert_gl_error(GL_INVALID_ENUM);
    }
}

static void strings_agree_with_the_numbers(void **state)
{
    const GLubyte *version = glGetString(GL_VERSION);
    assert_int_equal(version[0] - '0', get_integer(GL_MAJOR_VERSION));
    assert_int_equal(version[2] - '0', get_integer(GL_MINOR_VERSION));
    assert_memory_equal(glGetString(GL_SHADING_LANGUAGE_VERSION), version, 3);

    GLuint count = (GLuint)get_integer(GL_NUM_EXTENSIONS), found = 0;
    for (GLuint i = 0; i < count; i++)
        found += strcmp((const char *)glGetStringi(GL_EXTENSIONS, i), "GL_ARB_direct_state_access") == 0;
    assert_int_equal(found, 1);
    assert_null(glGetStringi(GL_EXTENSIONS, count));
    assert_gl_error(GL_INVALID_VALUE);
    assert_null(glGetString(GL_EXTENSIONS));
    assert_gl_error(GL_INVALID_ENUM);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(each_capability_switches_alone),
        API_TEST(limits_are_at_least_those_promised),
        API_TEST(raster_state_reads_back),
        API_TEST(fragment_state_reads_back),
        API_TEST(indexed_state_has_a_value_for_each_index),
        API_TEST(floats_round_and_colours_span_the_integers),
        API_TEST(callers_rounding_mode_neither_matters_nor_changes),
        API_TEST(removed_state_is_an_invalid_enum),
        API_TEST(strings_agree_with_the_numbers),
    };
    return RUN_API_TESTS(tests);
}
