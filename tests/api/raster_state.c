/* The state between the vertex shader and the fragment shader, by the pixels that it gives. */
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
                  "    gl_PointSize = 6.0;\n"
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

static void depth_clamp_replaces_the_near_and_far_planes(void **state)
{
    use_rectangle(3);
    assert_int_equal(draw_rectangle(), 0);
    glEnable(GL_DEPTH_CLAMP);
    glEnable(GL_DEPTH_TEST);
    glDepthRange(0.25, 0.5);
    assert_int_equal(draw_rectangle(), 32);
    GLfloat depth;
    glReadPixels(3, 3, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    assert_float_equal(depth, 0.5F, 1e-6F);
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

static void polygon_mode_draws_edges_or_corners(void **state)
{
    use_vertices((const GLfloat[][3]){{2.5F, 2.5F}, {10.5F, 2.5F}, {2.5F, 10.5F}}, 3);
    glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
    assert_int_equal(draw(GL_TRIANGLES, 3), 3);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    assert_int_equal(draw(GL_TRIANGLES, 3), 24);
    assert_fragment(6, 2, 0.5F, true, 2);
}

static void polygon_offset_applies_in_its_own_mode(void **state)
{
    use_vertices((const GLfloat[][3]){{0, 0, 0}, {16, 0, 0.5F}, {0, 16, 0}}, 3);
    glPolygonOffset(2, 0);
    glEnable(GL_POLYGON_OFFSET_LINE);
    draw(GL_TRIANGLES, 3);
    assert_fragment(0, 0, 0.5F + 0.5F / 64, true, 2);
    glEnable(GL_POLYGON_OFFSET_FILL);
    draw(GL_TRIANGLES, 3);
    assert_fragment(0, 0, 0.5F + 2.5F / 64, true, 2);
    glPolygonOffset(0, -(1 << 20));
    draw(GL_TRIANGLES, 3);
    assert_pixel_near(0, 0, 0.5F + 0.5F / 64 - 1 / 16.0F, true, 2, 1, 1e-5F);
}

static void points_and_lines_have_their_sizes(void **state)
{
    use_vertices((const GLfloat[][3]){{8, 8}, {13, 8}}, 2);
    glPointSize(4);
    assert_int_equal(draw(GL_POINTS, 1), 16);
    glEnable(GL_PROGRAM_POINT_SIZE);
    assert_int_equal(draw(GL_POINTS, 1), 36);
    glLineWidth(4);
    assert_int_equal(draw(GL_LINES, 2), 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(viewport_and_depth_range_place_the_picture),
        API_TEST(clip_control_flips_y_but_not_facing),
        API_TEST(depth_clamp_replaces_the_near_and_far_planes),
        API_TEST(only_enabled_clip_distances_clip),
        API_TEST(culling_follows_the_front_face),
        API_TEST(provoking_vertex_gives_flat_values),
        API_TEST(polygon_mode_draws_edges_or_corners),
        API_TEST(polygon_offset_applies_in_its_own_mode),
        API_TEST(points_and_lines_have_their_sizes),
    };
    return RUN_API_TESTS(tests);
}
