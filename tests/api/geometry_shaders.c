/* What a geometry shader is given, and what becomes of the vertices that it emits. */
#include <stdio.h>

#include "primitives.h"

static const char *const numbered_vertices =
    GLSL(330, flat out int number; void main() { number = gl_VertexID; });
static const char *const write_value =
    GLSL(330, flat in int value; out int result; void main() { result = value; });

static void assert_values(const GLint *expected, size_t count)
{
    GLint actual[64];
    glReadPixels(0, 0, (GLsizei)count, 1, GL_RED_INTEGER, GL_INT, actual);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(actual[i], expected[i]);
}

static void each_topology_gives_its_vertices_in_order(void **state)
{
    static const struct {
        GLenum mode;
        GLsizei vertices;
        const char *input;
        GLint digits[4]; /* of each primitive, counting vertices from 1 */
    } cases[] = {
        {GL_POINTS, 2, "points", {1, 2}},
        {GL_LINES, 5, "lines", {12, 34}},
        {GL_LINE_STRIP, 3, "lines", {12, 23}},
        {GL_LINE_LOOP, 3, "lines", {12, 23, 31}},
        {GL_TRIANGLES, 7, "triangles", {123, 456}},
        {GL_TRIANGLE_STRIP, 5, "triangles", {123, 324, 345}},
        {GL_TRIANGLE_FAN, 5, "triangles", {123, 134, 145}},
        {GL_LINES_ADJACENCY, 9, "lines_adjacency", {1234, 5678}},
        {GL_LINE_STRIP_ADJACENCY, 5, "lines_adjacency", {1234, 2345}},
        {GL_TRIANGLES_ADJACENCY, 9, "triangles_adjacency", {123456}},
        {GL_TRIANGLE_STRIP_ADJACENCY, 7, "triangles_adjacency", {123654}},
        {GL_TRIANGLE_STRIP_ADJACENCY, 8, "triangles_adjacency", {123754, 513678}},
    };
    make_framebuffer(4, 1, GL_R32I, GL_NONE);
    for (size_t i = 0; i < COUNT(cases); i++) {
        char source[512];
        snprintf(source, sizeof source,
                 "#version 330\n layout(%s) in; layout(points, max_vertices = 1) out;\n"
                 "flat in int number[]; flat out int value;\n"
                 "void main() { value = 0;\n"
                 "  for (int i = 0; i < number.length(); i++) value = value * 10 + number[i] + 1;\n"
                 "  gl_Position = vec4((gl_PrimitiveIDIn + 0.5) / 2.0 - 1.0, 0, 0, 1); EmitVertex(); }",
                 cases[i].input);
        build_geometry_program(numbered_vertices, source, write_value);
        glClearBufferiv(GL_COLOR, 0, (GLint[4]){0});
        glDrawArrays(cases[i].mode, 0, cases[i].vertices);
        assert_values(cases[i].digits, 4);
    }
}

static void each_primitive_emits_its_own_count_up_to_the_limit(void **state)
{
    make_framebuffer(16, 1, GL_R32I, GL_NONE);
    build_geometry_program(numbered_vertices,
                           GLSL(330, layout(points) in; layout(points, max_vertices = 5) out; flat in int number[];
                                flat out int value; void main() {
                                    for (int i = 0; i < number[0] % 8; i++) {
                                        value = i + 1;
                                        gl_Position = vec4((number[0] % 16 + 0.5) / 8.0 - 1.0, 0, 0, 1);
                                        EmitVertex();
                                    }
                                }),
                           write_value);
    GLuint query, generated;
    glGenQueries(1, &query);
    glBeginQuery(GL_PRIMITIVES_GENERATED, query);
    glDrawArrays(GL_POINTS, 0, 8000);
    glEndQuery(GL_PRIMITIVES_GENERATED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &generated);
    assert_int_equal(generated, 1000 * (1 + 2 + 3 + 4 + 3 * 5));
    assert_values((GLint[]){0, 1, 2, 3, 4, 5, 5, 5, 0, 1, 2, 3, 4, 5, 5, 5}, 16);
}

static void strips_keep_their_winding_and_end_when_told(void **state)
{
    build_geometry_program(numbered_vertices,
                           GLSL(330, layout(points) in; layout(triangle_strip, max_vertices = 10) out; void main() {
                               for (int i = 0; i < 10; i++) {
                                   gl_Position = vec4(float(i / 2) / 2.0 - 1.0, i % 2 == 0 ? 1 : -1, 0, 1);
                                   gl_PrimitiveID = 7;
                                   EmitVertex();
                                   if (i == 3 || i == 5)
                                       EndPrimitive();
                               }
                           }),
                           GLSL(330, out vec4 result; void main() { result = vec4(gl_PrimitiveID == 7, gl_FrontFacing, 0, 1); }));
    glDrawArrays(GL_POINTS, 0, 1);
    assert_pixels(0, 0, 4, TEST_SIZE, 255, 255, 0, 255);
    assert_pixels(4, 0, 8, TEST_SIZE, 0, 0, 0, 0);
    assert_pixels(12, 0, 4, TEST_SIZE, 255, 255, 0, 255);
}

static void primitives_go_to_their_layers(void **state)
{
    enum { SIZE = 70, LAYERS = 5 };
    GLuint texture, framebuffer = make_framebuffer(SIZE, SIZE, GL_R32I, GL_NONE);
    glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &texture);
    glTextureStorage3D(texture, 1, GL_R32I, SIZE, SIZE, LAYERS);
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, texture, 0);
    build_geometry_program(numbered_vertices,
                           GLSL(330, layout(points) in; layout(triangle_strip, max_vertices = 3) out; flat in int number[];
                                flat out int value; void main() {
                                    for (int i = 0; i < 3; i++) {
                                        gl_Position = vec4(i == 1 ? 9999 : -1, i == 2 ? 9999 : -1, 0, 1);
                                        gl_Layer = number[0];
                                        value = 10 * number[0];
                                        EmitVertex();
                                    }
                                }),
                           write_value);
    glClearBufferiv(GL_COLOR, 0, (GLint[4]){-1});
    glDrawArrays(GL_POINTS, 1, 3);
    static GLint texels[LAYERS * SIZE * SIZE];
    glGetTextureImage(texture, 0, GL_RED_INTEGER, GL_INT, sizeof texels, texels);
    for (int i = 0; i < LAYERS * SIZE * SIZE; i++) {
        int layer = i / (SIZE * SIZE);
        assert_int_equal(texels[i], layer >= 1 && layer <= 3 ? 10 * layer : -1);
    }
}

static void the_most_vertices_can_be_emitted(void **state)
{
    make_framebuffer(32, 32, GL_RGBA8, GL_NONE);
    build_geometry_program(numbered_vertices,
                           GLSL(330, layout(points) in; layout(points, max_vertices = 256) out; flat in int number[]; void main() {
                               for (int i = 256 * (number[0] % 4); i < 256 * (number[0] % 4 + 1); i++) {
                                   gl_Position = vec4((vec2(i % 32, i / 32) + 0.5) / 16.0 - 1.0, 0, 1);
                                   EmitVertex();
                               }
                           }),
                           GLSL(330, out vec4 result; void main() { result = vec4(1.0 / 255.0); }));
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glDrawArrays(GL_POINTS, 0, 4 * 11);
    assert_pixels(0, 0, 32, 32, 11, 11, 11, 11);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(each_topology_gives_its_vertices_in_order),
        API_TEST(each_primitive_emits_its_own_count_up_to_the_limit),
        API_TEST(strips_keep_their_winding_and_end_when_told),
        API_TEST(primitives_go_to_their_layers),
        API_TEST(the_most_vertices_can_be_emitted),
    };
    return RUN_API_TESTS(tests);
}
