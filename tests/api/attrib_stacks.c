/* glPushAttrib and glPushClientAttrib restore the groups that they are asked for, and no others. */
#include "harness.h"

typedef struct Piece {
    GLenum pname;
    GLbitfield groups;
} Piece;

/* Each is in GL_ENABLE_BIT too. */
static const Piece capabilities[] = {
    {GL_ALPHA_TEST, GL_COLOR_BUFFER_BIT},
    {GL_BLEND, GL_COLOR_BUFFER_BIT},
    {GL_DITHER, GL_COLOR_BUFFER_BIT},
    {GL_COLOR_LOGIC_OP, GL_COLOR_BUFFER_BIT},
    {GL_DEPTH_TEST, GL_DEPTH_BUFFER_BIT},
    {GL_AUTO_NORMAL, GL_EVAL_BIT},
    {GL_MAP2_VERTEX_4, GL_EVAL_BIT},
    {GL_FOG, GL_FOG_BIT},
    {GL_LIGHTING, GL_LIGHTING_BIT},
    {GL_LIGHT5, GL_LIGHTING_BIT},
    {GL_LINE_SMOOTH, GL_LINE_BIT},
    {GL_LINE_STIPPLE, GL_LINE_BIT},
    {GL_MULTISAMPLE, GL_MULTISAMPLE_BIT},
    {GL_SAMPLE_ALPHA_TO_ONE, GL_MULTISAMPLE_BIT},
    {GL_POINT_SMOOTH, GL_POINT_BIT},
    {GL_POINT_SPRITE, GL_POINT_BIT},
    {GL_CULL_FACE, GL_POLYGON_BIT},
    {GL_POLYGON_OFFSET_FILL, GL_POLYGON_BIT},
    {GL_POLYGON_STIPPLE, GL_POLYGON_BIT},
    {GL_SCISSOR_TEST, GL_SCISSOR_BIT},
    {GL_STENCIL_TEST, GL_STENCIL_BUFFER_BIT},
    {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BIT},
    {GL_TEXTURE_GEN_R, GL_TEXTURE_BIT},
    {GL_CLIP_PLANE3, GL_TRANSFORM_BIT},
    {GL_NORMALIZE, GL_TRANSFORM_BIT},
    {GL_VERTEX_PROGRAM_TWO_SIDE, 0},
};

/* change_values changes the first value of each. */
static const Piece values[] = {
    {GL_ACCUM_CLEAR_VALUE, GL_ACCUM_BUFFER_BIT},
    {GL_ALPHA_TEST_REF, GL_COLOR_BUFFER_BIT},
    {GL_BLEND_SRC_ALPHA, GL_COLOR_BUFFER_BIT},
    {GL_COLOR_WRITEMASK, GL_COLOR_BUFFER_BIT},
    {GL_COLOR_CLEAR_VALUE, GL_COLOR_BUFFER_BIT},
    {GL_DRAW_BUFFER, GL_COLOR_BUFFER_BIT},
    {GL_CURRENT_NORMAL, GL_CURRENT_BIT},
    {GL_DEPTH_FUNC, GL_DEPTH_BUFFER_BIT},
    {GL_MAP1_GRID_SEGMENTS, GL_EVAL_BIT},
    {GL_FOG_START, GL_FOG_BIT},
    {GL_FOG_HINT, GL_HINT_BIT},
    {GL_SHADE_MODEL, GL_LIGHTING_BIT},
    {GL_LINE_WIDTH, GL_LINE_BIT},
    {GL_LIST_BASE, GL_LIST_BIT},
    {GL_SAMPLE_COVERAGE_VALUE, GL_MULTISAMPLE_BIT},
    {GL_ZOOM_X, GL_PIXEL_MODE_BIT},
    {GL_READ_BUFFER, GL_PIXEL_MODE_BIT},
    {GL_POINT_SIZE, GL_POINT_BIT},
    {GL_FRONT_FACE, GL_POLYGON_BIT},
    {GL_SCISSOR_BOX, GL_SCISSOR_BIT},
    {GL_STENCIL_BACK_FUNC, GL_STENCIL_BUFFER_BIT},
    {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BIT},
    {GL_MATRIX_MODE, GL_TRANSFORM_BIT},
    {GL_DEPTH_RANGE, GL_VIEWPORT_BIT},
};

static void change_values(void)
{
    glClearAccum(1, 0, 0, 0);
    glAlphaFunc(GL_LESS, 0.5F);
    glBlendFunc(GL_DST_ALPHA, GL_ONE);
    glColorMask(GL_FALSE, GL_TRUE, GL_TRUE, GL_TRUE);
    glClearColor(1, 0, 0, 0);
    glDrawBuffer(GL_NONE);
    glNormal3f(1, 0, 0);
    glDepthFunc(GL_EQUAL);
    glMapGrid1f(5, 0, 1);
    glFogf(GL_FOG_START, 3);
    glHint(GL_FOG_HINT, GL_NICEST);
    glShadeModel(GL_FLAT);
    glLineWidth(2);
    glListBase(9);
    glSampleCoverage(0.5F, GL_FALSE);
    glPixelZoom(2, 1);
    glReadBuffer(GL_NONE);
    glPointSize(2);
    glFrontFace(GL_CW);
    glScissor(1, 1, 1, 1);
    glStencilFunc(GL_NEVER, 0, 0);
    glBindTexture(GL_TEXTURE_2D, 7);
    glMatrixMode(GL_PROJECTION);
    glDepthRange(0.5, 1);
}

static GLfloat first_value(GLenum pname)
{
    GLfloat got[4];
    glGetFloatv(pname, got);
    return got[0];
}

static void each_bit_restores_its_own_group(void **state)
{
    make_framebuffer(4, 4, GL_RGBA8, GL_NONE);
    GLfloat initial[COUNT(values)];
    bool was_enabled[COUNT(capabilities)];
    for (size_t i = 0; i < COUNT(values); i++)
        initial[i] = first_value(values[i].pname);
    for (size_t i = 0; i < COUNT(capabilities); i++)
        was_enabled[i] = glIsEnabled(capabilities[i].pname);

    for (GLbitfield bit = 1; bit; bit <<= 1) {
        glPushAttrib(GL_ALL_ATTRIB_BITS);
        glPushAttrib(bit);
        change_values();
        for (size_t i = 0; i < COUNT(capabilities); i++)
            (was_enabled[i] ? glDisable : glEnable)(capabilities[i].pname);
        glPopAttrib();
        for (size_t i = 0; i < COUNT(values); i++)
            if ((first_value(values[i].pname) == initial[i]) != !!(values[i].groups & bit))
                fail_msg("bit %#x is wrong about the value %#x", bit, values[i].pname);
        for (size_t i = 0; i < COUNT(capabilities); i++)
            if ((glIsEnabled(capabilities[i].pname) == was_enabled[i]) !=
                !!((capabilities[i].groups | GL_ENABLE_BIT) & bit))
                fail_msg("bit %#x is wrong about the capability %#x", bit, capabilities[i].pname);
        glPopAttrib();
    }
}

static void restored_state_is_drawn_with(void **state)
{
    glColor3f(0, 1, 0);
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glColor3f(1, 0, 0);
    glEnable(GL_LIGHTING);
    glViewport(0, 0, 2, 2);
    glColorMask(GL_TRUE, GL_FALSE, GL_TRUE, GL_TRUE);
    glRectf(-1, -1, 1, 1);
    glPopAttrib();
    glRectf(-1, -1, 1, 1);
    assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, 0, 255, 0, 255);
}

static void textures_come_back_unless_deleted(void **state)
{
    glBindTexture(GL_TEXTURE_1D, 1);
    glActiveTexture(GL_TEXTURE2);
    glBindTexture(GL_TEXTURE_2D, 2);
    glPushAttrib(GL_TEXTURE_BIT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glBindTexture(GL_TEXTURE_2D, 3);
    glDeleteTextures(1, &(GLuint){1});
    glActiveTexture(GL_TEXTURE1);
    glPopAttrib();

    assert_int_equal(get_integer(GL_ACTIVE_TEXTURE), GL_TEXTURE2);
    assert_int_equal(get_integer(GL_TEXTURE_BINDING_2D), 2);
    GLint wrap;
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, &wrap);
    assert_int_equal(wrap, GL_REPEAT);
    glActiveTexture(GL_TEXTURE0);
    assert_true(get_integer(GL_TEXTURE_BINDING_1D) == 0 || !running_on_smalti());
}

static void the_client_has_its_own_stack(void **state)
{
    GLuint buffer = make_buffer(GL_PIXEL_UNPACK_BUFFER, NULL, 4);
    glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
    glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glEnableClientState(GL_NORMAL_ARRAY);
    glPopClientAttrib();
    assert_false(glIsEnabled(GL_NORMAL_ARRAY));
    assert_int_equal(get_integer(GL_PACK_ALIGNMENT), 1);
    glPopClientAttrib();
    assert_int_equal(get_integer(GL_PACK_ALIGNMENT), 4);
    assert_int_equal(get_integer(GL_PIXEL_UNPACK_BUFFER_BINDING), buffer);
}

/* The full stacks are left for the context to free. */
static void the_stacks_have_ends(void **state)
{
    glPopAttrib();
    assert_gl_error(GL_STACK_UNDERFLOW);
    glPopClientAttrib();
    assert_gl_error(GL_STACK_UNDERFLOW);
    for (GLint i = 0; i <= get_integer(GL_MAX_ATTRIB_STACK_DEPTH); i++)
        glPushAttrib(GL_ALL_ATTRIB_BITS);
    assert_gl_error(GL_STACK_OVERFLOW);
    assert_int_equal(get_integer(GL_ATTRIB_STACK_DEPTH), get_integer(GL_MAX_ATTRIB_STACK_DEPTH));
    for (GLint i = 0; i <= get_integer(GL_MAX_CLIENT_ATTRIB_STACK_DEPTH); i++)
        glPushClientAttrib(GL_CLIENT_ALL_ATTRIB_BITS);
    assert_gl_error(GL_STACK_OVERFLOW);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEGACY_TEST(each_bit_restores_its_own_group),
        LEGACY_TEST(restored_state_is_drawn_with),
        LEGACY_TEST(textures_come_back_unless_deleted),
        LEGACY_TEST(the_client_has_its_own_stack),
        LEGACY_TEST(the_stacks_have_ends),
    };
    return RUN_API_TESTS(tests);
}
