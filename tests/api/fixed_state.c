/* How fixed state reaches a draw. The rules of rasterisation and of the fragment operations have their own
 * files. */
#include "harness.h"

/* Positions are in pixels of a viewport that fills the framebuffer. A fragment shows its depth, whether it
 * faces the front, and which vertex provoked it. */
static void use_vertices(const GLfloat (*vertices)[3], size_t count)
{
    build_program("#version 330\n"
                  "layout(location = 0) in vec3 position; uniform float left = -1; flat out int id;\n"
                  "void main() {\n"
                  "    gl_Position = vec4(position.xy / 8.0 - 1.0, position.z, 1);\n"
                  "    gl_ClipDistance[2] = position.x - left;\n"
                  "    id = gl_VertexID;\n"
                  "}\n",
                  "#version 330\n"
                  "flat in int id; out vec4 colour;\n"
                  "void main() { colour = vec4(gl_FragCoord.z, gl_FrontFacing, id, 1); }\n");
    make_framebuffer(TEST_SIZE, TEST_SIZE, GL_RGBA32F, GL_DEPTH_COMPONENT24);
    make_buffer(GL_ARRAY_BUFFER, vertices, count * sizeof *vertices);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
}

/* Counter-clockwise, from (2, 2) to (10, 6). */
static void use_rectangle(GLfloat z)
{
    const GLfloat corners[][3] = {{2, 2, z}, {10, 2, z}, {2, 6, z}, {10, 6, z}};
    use_vertices(corners, COUNT(corners));
}

/* Draws on a clear framebuffer, and counts the pixels that it covers. */
static int draw(GLenum mode, GLsizei count)
{
    static GLfloat pixels[TEST_SIZE * TEST_SIZE][4];
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDrawArrays(mode, 0, count);
    glReadPixels(0, 0, TEST_SIZE, TEST_SIZE, GL_RGBA, GL_FLOAT, pixels);
    int covered = 0;
    for (size_t i = 0; i < COUNT(pixels); i++)
        covered += pixels[i][3] != 0;
    return covered;
}

static int draw_rectangle(void)
{
    return draw(GL_TRIANGLE_STRIP, 4);
}

#define assert_fragment(x, y, depth, front, id) assert_pixel_near(x, y, depth, front, id, 1, 1e-6F)

static void viewport_and_depth_range_place_the_picture(void **state)
{
    use_rectangle(0.5F);
    assert_int_equal(draw_rectangle(), 32);
    assert_fragment(2, 2, 0.75F, true, 2);
    glViewport(-2, 8, 8, 8);
    glDepthRange(0.5, 0.1);
    assert_int_equal(draw_rectangle(), 6);
    assert_fragment(2, 10, 0.2F, true, 3);
    glViewport(0, 0, 0, 16);
    assert_int_equal(draw_rectangle(), 0);
    glViewport(INT32_MAX, INT32_MIN, INT32_MAX, INT32_MAX);
    assert_int_equal(draw_rectangle(), 0);
}

static void clip_control_flips_y_but_not_facing(void **state)
{
    use_rectangle(0.5F);
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    assert_int_equal(draw_rectangle(), 32);
    assert_fragment(2, 13, 0.5F, true, 2);
    use_rectangle(-0.5F);
    assert_int_equal(draw_rectangle(), 0);
}

static void only_enabled_clip_distances_clip(void **state)
{
    use_rectangle(0);
    glUniform1f(glGetUniformLocation((GLuint)get_integer(GL_CURRENT_PROGRAM), "left"), 4);
    glEnable(GL_CLIP_DISTANCE2);
    assert_int_equal(draw_rectangle(), 24);
    glDisable(GL_CLIP_DISTANCE2);
    assert_int_equal(draw_rectangle(), 32);
}

static void culling_follows_the_front_face(void **state)
{
    use_rectangle(0);
    glEnable(GL_CULL_FACE);
    assert_int_equal(draw_rectangle(), 32);
    glFrontFace(GL_CW);
    assert_int_equal(draw_rectangle(), 0);
    glCullFace(GL_FRONT);
    assert_int_equal(draw_rectangle(), 32);
    assert_fragment(2, 2, 0.5F, false, 2);
    glCullFace(GL_FRONT_AND_BACK);
    assert_int_equal(draw_rectangle(), 0);
    assert_int_equal(draw(GL_POINTS, 4), 4);
}

static void provoking_vertex_gives_flat_values(void **state)
{
    use_rectangle(0);
    draw_rectangle();
    assert_fragment(9, 5, 0.5F, true, 3);
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    draw_rectangle();
    assert_fragment(2, 2, 0.5F, true, 0);
    assert_fragment(9, 5, 0.5F, true, 1);
    draw(GL_TRIANGLE_FAN, 3);
    assert_fragment(2, 2, 0.5F, true, 1);
}

static void tests_pass_without_their_buffers(void **state)
{
    use_rectangle(0);
    make_framebuffer(TEST_SIZE, TEST_SIZE, GL_RGBA8, GL_NONE);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_STENCIL_TEST);
    glDepthFunc(GL_NEVER);
    glStencilFunc(GL_NEVER, 0, 0);
    assert_int_equal(draw_rectangle(), 32);
}

/* The low three bits of a comparison's enum say whether it passes less, equal and greater. */
static void every_stencil_function_compares_under_its_mask(void **state)
{
    use_rectangle(0);
    make_framebuffer(TEST_SIZE, TEST_SIZE, GL_RGBA8, GL_DEPTH24_STENCIL8);
    glEnable(GL_STENCIL_TEST);
    for (GLenum function = GL_NEVER; function <= GL_ALWAYS; function++) {
        glStencilFunc(function, 0x81, 0x0f);
        for (int outcome = 0; outcome < 3; outcome++) {
            glClearBufferiv(GL_STENCIL, 0, (GLint[]){0x42 - outcome});
            assert_int_equal(draw_rectangle(), function >> outcome & 1 ? 32 : 0);
        }
    }
}

static void fixed_point_target_clamps_before_blending(void **state)
{
    build_program(NULL, GLSL(330, out vec4 colour; void main() { colour = vec4(2, -1, 1, 1); }));
    glClearColor(0.2F, 0.8F, 0.5F, 0.4F);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendColor(0.25F, 1, -3, 0);
    glBlendFunc(GL_CONSTANT_COLOR, GL_ONE);
    draw_full_screen();
    assert_pixel_near(1, 1, 0.45F, 0.8F, 0.5F, 0.4F, 2 / 255.0F);
}

static void second_source_allows_one_draw_buffer(void **state)
{
    use_rectangle(0);
    glDrawBuffers(2, (GLenum[]){GL_NONE, GL_COLOR_ATTACHMENT0});
    glBlendFunc(GL_ONE, GL_SRC1_ALPHA);
    draw_rectangle();
    assert_gl_error(GL_NO_ERROR);
    glEnable(GL_BLEND);
    draw_rectangle();
    assert_gl_error(GL_INVALID_OPERATION);
}

static void each_draw_buffer_blends_in_its_own_way(void **state)
{
    GLuint second;
    make_framebuffer(1, 1, GL_RGBA8, GL_NONE);
    glCreateRenderbuffers(1, &second);
    glNamedRenderbufferStorage(second, GL_RGBA8, 1, 1);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_RENDERBUFFER, second);
    glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    build_program(NULL, GLSL(330, out vec4 colours[2]; void main() { colours[0] = colours[1] = vec4(0.2); }));
    glClearColor(0.6F, 0.6F, 0.6F, 0.6F);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glBlendEquationi(1, GL_FUNC_REVERSE_SUBTRACT);
    glBlendFuncSeparatei(0, GL_ONE, GL_ONE, GL_ZERO, GL_ZERO);
    draw_full_screen();
    assert_pixel(0, 0, 204, 204, 204, 0);
    glReadBuffer(GL_COLOR_ATTACHMENT1);
    assert_pixel(0, 0, 102, 102, 102, 102);
}

static void viewports_are_set_together_or_alone(void **state)
{
    GLfloat values[4];
    glViewport(1, 2, 3, 4);
    glViewportArrayv(14, 2, (GLfloat[]){5, 6, 7, 8, 0, 0, -1, 0});
    assert_gl_error(GL_INVALID_VALUE);
    glViewportIndexedf(15, 0.5F, 0, 1, 2);
    glGetFloati_v(GL_VIEWPORT, 15, values);
    assert_memory_equal(values, ((GLfloat[]){0.5F, 0, 1, 2}), sizeof values);
    glGetFloati_v(GL_VIEWPORT, 13, values);
    assert_memory_equal(values, ((GLfloat[]){1, 2, 3, 4}), sizeof values);
    glDepthRangeIndexed(3, 0.25, 7);
    glGetFloati_v(GL_DEPTH_RANGE, 3, values);
    assert_memory_equal(values, ((GLfloat[]){0.25F, 1}), 2 * sizeof *values);
    glScissorIndexed((GLuint)get_integer(GL_MAX_VIEWPORTS), 0, 0, 1, 1);
    assert_gl_error(GL_INVALID_VALUE);
    glEnable(GL_SCISSOR_TEST);
    glDisablei(GL_SCISSOR_TEST, 0);
    assert_true(glIsEnabledi(GL_SCISSOR_TEST, 15) && !glIsEnabled(GL_SCISSOR_TEST));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(viewport_and_depth_range_place_the_picture),
        API_TEST(clip_control_flips_y_but_not_facing),
        API_TEST(only_enabled_clip_distances_clip),
        API_TEST(culling_follows_the_front_face),
        API_TEST(provoking_vertex_gives_flat_values),
        API_TEST(tests_pass_without_their_buffers),
        API_TEST(every_stencil_function_compares_under_its_mask),
        API_TEST(fixed_point_target_clamps_before_blending),
        API_TEST(second_source_allows_one_draw_buffer),
        API_TEST(each_draw_buffer_blends_in_its_own_way),
        API_TEST(viewports_are_set_together_or_alone),
    };
    return RUN_API_TESTS(tests);
}
