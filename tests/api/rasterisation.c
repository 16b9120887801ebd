/* Points, lines and polygons: the pixels that they make, and the values that reach them. */
#include <math.h>
#include <stdio.h>

#include "primitives.h"

/* Compares the lower left of the window with a drawing of it, top row first; '#' is any pixel with red. */
static void assert_drawing(int rows, const char *expected)
{
    int width = (int)strlen(expected) / rows;
    uint8_t pixels[TEST_SIZE][TEST_SIZE][4];
    char actual[TEST_SIZE * TEST_SIZE + 1] = {0};
    glReadPixels(0, 0, TEST_SIZE, TEST_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (int i = 0; i < rows * width; i++)
        actual[i] = pixels[rows - 1 - i / width][i % width][0] ? '#' : '.';
    assert_string_equal(actual, expected);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void left_and_bottom_edges_are_inside(void **state)
{
    USE_COLOUR_PROGRAM("");
    draw_vertices(GL_TRIANGLES, (Vertex[]){at(0.5F, 0.5F), at(3.5F, 0.5F), at(0.5F, 3.5F)}, 3);
    assert_drawing(4, "...."
                      "#..."
                      "##.."
                      "###.");
}

static void lines_leave_out_the_diamond_that_they_end_in(void **state)
{
    USE_COLOUR_PROGRAM("");
    draw_vertices(GL_LINES, (Vertex[]){at(0.75F, 0.5F), at(4.75F, 0.5F), at(4.5F, 2.5F), at(0.5F, 2.5F)}, 4);
    assert_drawing(3, ".####."
                      "......"
                      "####..");
    draw_vertices(GL_LINES, (Vertex[]){at(0.5F, 0.5F), at(3.5F, 3.5F), at(4.9F, 0.9F), at(4.9F, 3.9F)}, 4);
    assert_drawing(4, "....#."
                      "..#.#."
                      ".#..#."
                      "#.....");
}

static void wide_lines_repeat_along_the_minor_axis(void **state)
{
    USE_COLOUR_PROGRAM("");
    glLineWidth(3);
    draw_vertices(GL_LINES, (Vertex[]){at(0.5F, 1.5F), at(3.5F, 4.5F)}, 2);
    assert_drawing(5, "..#."
                      ".##."
                      "###."
                      "##.."
                      "#...");
}

static void smooth_lines_put_their_coverage_in_alpha(void **state)
{
    USE_COLOUR_PROGRAM("");
    glEnable(GL_LINE_SMOOTH);
    draw_vertices(GL_LINES, (Vertex[]){at(1, 4.25F), at(9.5F, 4.25F)}, 2);
    assert_pixel_near(5, 4, 1, 1, 1, 0.75F, 0.01F);
    assert_pixel_near(5, 3, 1, 1, 1, 0.25F, 0.01F);
    assert_pixel_near(9, 4, 1, 1, 1, 0.375F, 0.01F);
    assert_pixel(5, 5, 0, 0, 0, 0);
}

static void smooth_polygons_put_their_coverage_in_alpha(void **state)
{
    USE_COLOUR_PROGRAM("");
    glEnable(GL_POLYGON_SMOOTH);
    draw_vertices(GL_TRIANGLES, (Vertex[]){at(1.75F, 1), at(15, 1), at(1.75F, 15)}, 3);
    assert_pixel_near(1, 4, 1, 1, 1, 0.25F, 0.01F);
    assert_pixel(3, 4, 255, 255, 255, 255);
}

static void points_are_squares_with_coordinates(void **state)
{
    build_program(COLOUR_VERTEX_SHADER(""),
                  GLSL(330, out vec4 result; void main() { result = vec4(gl_PointCoord, 0, 1); }));
    glPointSize(4);
    draw_vertices(GL_POINTS, (Vertex[]){at(3, 2)}, 1);
    assert_pixel_near(1, 0, 0.125F, 0.875F, 0, 1, 0.005F);
    assert_drawing(5, "......"
                      ".####."
                      ".####."
                      ".####."
                      ".####.");
    glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_LOWER_LEFT);
    draw_vertices(GL_POINTS, (Vertex[]){at(3, 2)}, 1);
    assert_pixel_near(1, 0, 0.125F, 0.125F, 0, 1, 0.005F);
}

static void a_program_sizes_points_when_enabled(void **state)
{
    build_program(GLSL(330, in vec4 position; out vec4 colour; void main() {
                      gl_Position = position;
                      gl_PointSize = 3.0;
                      colour = vec4(1);
                  }),
                  COLOUR_FRAGMENT_SHADER(""));
    draw_vertices(GL_POINTS, (Vertex[]){at(1.5F, 1.5F)}, 1);
    assert_drawing(3, "...."
                      ".#.."
                      "....");
    glEnable(GL_PROGRAM_POINT_SIZE);
    draw_vertices(GL_POINTS, (Vertex[]){at(1.5F, 1.5F), at(-0.25F, 8)}, 2);
    assert_pixel(0, 8, 0, 0, 0, 0); /* a point whose centre is outside is clipped */
    assert_drawing(3, "###."
                      "###."
                      "###.");
}

static void polygon_modes_draw_edges_and_corners(void **state)
{
    USE_COLOUR_PROGRAM("");
    const Vertex triangle[] = {at(0.5F, 0.5F), at(4.5F, 0.5F), at(0.5F, 4.5F)};
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    draw_vertices(GL_TRIANGLES, triangle, 3);
    assert_drawing(5, "#...."
                      "##..."
                      "#.#.."
                      "#..#."
                      "#####");
    glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
    draw_vertices(GL_TRIANGLES, triangle, 3);
    assert_drawing(2, "....."
                      "#...#");
    glEnable(GL_CULL_FACE);
    glFrontFace(GL_CW);
    draw_vertices(GL_TRIANGLES, triangle, 3);
    assert_drawing(1, ".....");
}

static void facing_follows_winding_and_origin(void **state)
{
    build_program(COLOUR_VERTEX_SHADER(""),
                  GLSL(330, out vec4 result; void main() { result = vec4(gl_FrontFacing, 1, 0, 1); }));
    for (int i = 0; i < 4; i++) {
        glFrontFace(i & 1 ? GL_CW : GL_CCW);
        glClipControl(i & 2 ? GL_UPPER_LEFT : GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
        draw_layer(0, 0, 0, 0, 0);
        assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, i & 1 ? 0 : 255, 255, 0, 255);
    }
}

/* A triangle whose right corner is far away, and perhaps past the far plane. */
static void draw_receding(float z)
{
    Vertex corners[] = {{{-1, -3, 0, 1}, {0, 0.25F}}, {{4, 0, z, 4}, {1, 0.5F}}, {{-1, 3, 0, 1}, {0, 0.75F}}};
    draw_vertices(GL_TRIANGLES, corners, 3);
}

static void interpolation_is_the_same_clipped_or_not(void **state)
{
    make_framebuffer(TEST_SIZE, TEST_SIZE, GL_RGBA32F, GL_NONE);
    float along = 4.5F / TEST_SIZE, in_perspective = along / 4 / (1 - along + along / 4);
    for (int clipped = 0; clipped < 2; clipped++) {
        float pixel[4];
        USE_COLOUR_PROGRAM("smooth");
        draw_receding(clipped ? 8 : 0);
        glReadPixels(4, 8, 1, 1, GL_RGBA, GL_FLOAT, pixel);
        assert_float_equal(pixel[0], in_perspective, 1e-4);
        USE_COLOUR_PROGRAM("noperspective");
        draw_receding(clipped ? 8 : 0);
        glReadPixels(4, 8, 1, 1, GL_RGBA, GL_FLOAT, pixel);
        assert_float_equal(pixel[0], along, 1e-4);
        USE_COLOUR_PROGRAM("flat");
        for (int first = 0; first < 2; first++) {
            glProvokingVertex(first ? GL_FIRST_VERTEX_CONVENTION : GL_LAST_VERTEX_CONVENTION);
            draw_receding(clipped ? 8 : 0);
            assert_pixel_near(4, 8, 0, first ? 0.25F : 0.75F, 0, 0, 0);
        }
    }
}

static void fragment_coordinates_follow_their_conventions(void **state)
{
    make_framebuffer(100, 70, GL_RGBA32F, GL_NONE);
    glDepthRange(0.25, 0.75);
    const Vertex corners[] = {{{-2, -2, 1, 2}}, {{6, -2, 1, 2}}, {{-2, 6, 1, 2}}};
    build_program(COLOUR_VERTEX_SHADER(""),
                  GLSL(330, out vec4 result; void main() { result = gl_FragCoord; }));
    draw_vertices(GL_TRIANGLES, corners, 3);
    assert_pixel_near(97, 66, 97.5F, 66.5F, 0.625F, 0.5F, 0);
    build_program(COLOUR_VERTEX_SHADER(""),
                  GLSL(330, layout(origin_upper_left, pixel_center_integer) in vec4 gl_FragCoord;
                                                 out vec4 result; void main() { result = gl_FragCoord; }));
    draw_vertices(GL_TRIANGLES, corners, 3);
    assert_pixel_near(97, 66, 97, 3, 0.625F, 0.5F, 0);
}

static float depth_at(int x, int y)
{
    float depth;
    glReadPixels(x, y, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    return depth;
}

static void polygon_offset_scales_with_the_slope(void **state)
{
    static const GLenum modes[][2] = {{GL_FILL, GL_POLYGON_OFFSET_FILL},
                                      {GL_LINE, GL_POLYGON_OFFSET_LINE},
                                      {GL_POINT, GL_POLYGON_OFFSET_POINT}};
    USE_COLOUR_PROGRAM("");
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    glPolygonOffset(2, 0);
    Vertex corners[] = {at(0.5F, 0.5F), at(8.5F, 0.5F), at(0.5F, 8.5F)};
    corners[1].position[2] = 0.5F;
    for (size_t i = 0; i < COUNT(modes); i++) {
        glPolygonMode(GL_FRONT_AND_BACK, modes[i][0]);
        draw_vertices(GL_TRIANGLES, corners, 3);
        assert_float_equal(depth_at(0, 0), 0.5, 1e-6);
        glEnable(modes[i][1]);
        draw_vertices(GL_TRIANGLES, corners, 3);
        assert_float_equal(depth_at(0, 0), 0.5 + 2 * 0.25 / 8, 1e-6);
    }
}

static void one_unit_of_offset_is_resolved(void **state)
{
    static const GLenum formats[] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32F};
    USE_COLOUR_PROGRAM("");
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_POLYGON_OFFSET_FILL);
    for (size_t i = 0; i < COUNT(formats); i++) {
        make_framebuffer(4, 4, GL_RGBA8, formats[i]);
        for (int step = -9; step <= 9; step++) {
            glClear(GL_DEPTH_BUFFER_BIT);
            for (int units = 0; units >= -1; units--) {
                glPolygonOffset(0, (float)units);
                draw_layer((float)step / 10, (float)-units, 0, 0, 1);
            }
            assert_pixel(1, 1, 255, 0, 0, 255);
        }
    }
}

static void depth_clamp_replaces_clipping(void **state)
{
    USE_COLOUR_PROGRAM("");
    glEnable(GL_DEPTH_TEST);
    glDepthRange(0.25, 0.5);
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_layer(3, 1, 1, 1, 1);
    assert_pixel(8, 8, 0, 0, 0, 0);
    glEnable(GL_DEPTH_CLAMP);
    draw_layer(3, 1, 1, 1, 1);
    assert_float_equal(depth_at(8, 8), 0.5, 1e-6);
    draw_layer(-3, 1, 1, 1, 1);
    assert_float_equal(depth_at(8, 8), 0.25, 1e-6);
}

static void the_viewport_and_scissor_cut_at_any_pixel(void **state)
{
    USE_COLOUR_PROGRAM("");
    glViewport(1, 1, 5, 9);
    glScissor(0, 0, 9, 3);
    glEnable(GL_SCISSOR_TEST);
    draw_vertices(GL_TRIANGLES, (Vertex[]){at(-100, -100), at(300, -100), at(-100, 300)}, 3);
    assert_drawing(4, "......."
                      ".#####."
                      ".#####."
                      ".......");
}

static void positions_that_are_not_numbers_draw_nothing(void **state)
{
    USE_COLOUR_PROGRAM("");
    const float awkward[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < 3 * COUNT(awkward); i++) {
        Vertex corners[] = {at(0, 0), at(16, 0), at(0, 16)};
        corners[1].position[i % 3] = awkward[i / 3];
        draw_vertices(GL_TRIANGLES, corners, 3);
        draw_vertices(GL_LINES, corners, 2);
    }
    assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, 0, 0, 0, 0);
}

/* More shaded vertices than the memory budget holds, so the draw pauses for the tiles. */
static void a_huge_draw_keeps_its_order(void **state)
{
    enum { POINTS = 1 << 20 };
    make_framebuffer(128, 128, GL_R32UI, GL_NONE);
    build_program(GLSL(330, flat out uvec4 id; void main() {
                      gl_Position = vec4((vec2(gl_VertexID % 128, gl_VertexID / 128 % 128) + 0.5) / 64.0 - 1.0, 0, 1);
                      id = uvec4(gl_VertexID);
                  }),
                  GLSL(330, flat in uvec4 id; out uint result; void main() { result = id.x + id.y - id.z; }));
    glDrawArrays(GL_POINTS, 0, POINTS);
    static uint32_t pixels[128 * 128];
    glReadPixels(0, 0, 128, 128, GL_RED_INTEGER, GL_UNSIGNED_INT, pixels);
    for (size_t i = 0; i < COUNT(pixels); i++)
        assert_int_equal(pixels[i], POINTS - COUNT(pixels) + i);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(left_and_bottom_edges_are_inside),
        API_TEST(lines_leave_out_the_diamond_that_they_end_in),
        API_TEST(wide_lines_repeat_along_the_minor_axis),
        API_TEST(smooth_lines_put_their_coverage_in_alpha),
        API_TEST(smooth_polygons_put_their_coverage_in_alpha),
        API_TEST(points_are_squares_with_coordinates),
        API_TEST(a_program_sizes_points_when_enabled),
        API_TEST(polygon_modes_draw_edges_and_corners),
        API_TEST(facing_follows_winding_and_origin),
        API_TEST(interpolation_is_the_same_clipped_or_not),
        API_TEST(fragment_coordinates_follow_their_conventions),
        API_TEST(polygon_offset_scales_with_the_slope),
        API_TEST(one_unit_of_offset_is_resolved),
        API_TEST(depth_clamp_replaces_clipping),
        API_TEST(the_viewport_and_scissor_cut_at_any_pixel),
        API_TEST(positions_that_are_not_numbers_draw_nothing),
        API_TEST(a_huge_draw_keeps_its_order),
    };
    return RUN_API_TESTS(tests);
}
