/* Values that pass between stages, and to transform feedback. */
#include "programs.h"

static void varyings_match_by_name(void **state)
{
    build_program(FULL_SCREEN "flat out int a; out float unread; flat out mat3 m;\n"
                              "flat out uvec2 b[2];\n"
                              "void main() {\n"
                              "    gl_Position = corner();\n"
                              "    a = -1;\n"
                              "    unread = 9;\n"
                              "    m = mat3(2);\n"
                              "    b[0] = uvec2(3, 4);\n"
                              "    b[1] = uvec2(5, 6);\n"
                              "}\n",
                  "#version 330\n"
                  "flat in uvec2 b[2]; flat in mat3 m; flat in int a;\n"
                  "out vec4 colour;\n"
                  "void main() { colour = vec4(a, m[2].z, b[0].y, b[1].x); }\n");
    assert_draws(-1, 2, 4, 5);
}

static void every_component_can_be_used(void **state)
{
    GLuint program =
        build_program(FULL_SCREEN "flat out vec4 v[31];\n"
                                  "void main() {\n"
                                  "    gl_Position = corner();\n"
                                  "    for (int i = 0; i < 31; i++) v[i] = vec4(0, 1, 2, 3) + 4 * i;\n"
                                  "}\n",
                      "#version 330\n"
                      "flat in vec4 v[31]; uniform int i; out vec4 colour;\n"
                      "void main() { colour = v[i]; }\n");
    for (int i = 0; i < 31; i += 10) {
        glUniform1i(glGetUniformLocation(program, "i"), i);
        assert_draws(4 * i, 4 * i + 1, 4 * i + 2, 4 * i + 3);
    }
}

static void a_blocks_members_interpolate_separately(void **state)
{
    build_program(FULL_SCREEN "out Data { float smoothed; flat float held; } data[2];\n"
                              "void main() {\n"
                              "    gl_Position = corner();\n"
                              "    data[1].smoothed = data[1].held = gl_VertexID;\n"
                              "    data[0].held = 7;\n"
                              "}\n",
                  "#version 330\n"
                  "in Data { float smoothed; flat float held; } other[2];\n"
                  "out vec4 colour;\n"
                  "void main() {\n"
                  "    colour = vec4(other[1].smoothed, other[1].held, other[0].held, 0);\n"
                  "}\n");
    make_framebuffer(1, 1, GL_RGBA32F, GL_NONE);
    draw_full_screen();
    assert_pixel_near(0, 0, 0.75F, 2, 7, 0, 1e-5F);
}

static void structs_and_blocks_pass_through_a_geometry_shader(void **state)
{
    GLuint program = build_geometry_program(
        FULL_SCREEN "struct Pair { float a; vec2 b; };\n"
                    "out Vertex { float numbers[2]; Pair pair; };\n"
                    "void main() {\n"
                    "    gl_Position = corner();\n"
                    "    numbers[1] = gl_VertexID;\n"
                    "    pair = Pair(5, vec2(6, 7));\n"
                    "}\n",
        "#version 330\n"
        "layout(triangles) in;\n"
        "layout(triangle_strip, max_vertices = 3) out;\n"
        "struct Pair { float a; vec2 b; };\n"
        "in Vertex { float numbers[2]; Pair pair; } vertices[];\n"
        "flat out vec3 v;\n"
        "void main() {\n"
        "    for (int i = 0; i < 3; i++) {\n"
        "        gl_Position = gl_in[i].gl_Position;\n"
        "        gl_PrimitiveID = gl_PrimitiveIDIn + 40;\n"
        "        v = vec3(vertices[1].numbers[1], vertices[2].numbers[1], vertices[i].pair.b.y);\n"
        "        EmitVertex();\n"
        "    }\n"
        "}\n",
        "#version 330\n"
        "flat in vec3 v; out vec4 colour;\n"
        "void main() { colour = vec4(v, gl_PrimitiveID); }\n");
    assert_draws(1, 2, 7, 40);
    assert_int_equal(program_integer(program, GL_GEOMETRY_VERTICES_OUT), 3);
    assert_int_equal(program_integer(program, GL_GEOMETRY_INPUT_TYPE), GL_TRIANGLES);
    assert_int_equal(program_integer(program, GL_GEOMETRY_OUTPUT_TYPE), GL_TRIANGLE_STRIP);
}

static void clip_distances_reach_the_fragment_shader(void **state)
{
    build_program(FULL_SCREEN "out float gl_ClipDistance[2];\n"
                              "void main() {\n"
                              "    gl_Position = corner();\n"
                              "    gl_ClipDistance[0] = 2;\n"
                              "    gl_ClipDistance[1] = 4;\n"
                              "}\n",
                  "#version 330\n"
                  "in float gl_ClipDistance[2]; out vec4 colour;\n"
                  "void main() {\n"
                  "    colour = vec4(gl_ClipDistance[1], gl_ClipDistance[0], gl_FrontFacing, 0);\n"
                  "}\n");
    glEnable(GL_CLIP_DISTANCE0);
    glEnable(GL_CLIP_DISTANCE1);
    make_framebuffer(1, 1, GL_RGBA32F, GL_NONE);
    draw_full_screen();
    assert_pixel_near(0, 0, 4, 2, 1, 0, 1e-5F);
}

static void a_varying_that_is_not_written_is_zero(void **state)
{
    if (!running_on_smalti())
        skip();
    build_program(FULL_SCREEN "flat out vec4 v;\n"
                              "void main() { gl_Position = corner(); v.y = 3; }\n",
                  "#version 330\n"
                  "flat in vec4 v; out vec4 colour;\n"
                  "void main() { colour = v; }\n");
    assert_draws(0, 3, 0, 0);
}

static const char recorded_shader[] = "#version 330\n"
                                      "struct Pair { float a; vec2 b; };\n"
                                      "out float list[3]; out Pair pair;\n"
                                      "out Named { float x, y; } named;\n"
                                      "out Plain { float z; };\n"
                                      "void main() {\n"
                                      "    gl_Position = vec4(1, 2, 3, 4);\n"
                                      "    list = float[](5., 6., 7.);\n"
                                      "    pair = Pair(8, vec2(9, 10));\n"
                                      "    named.x = 11;\n"
                                      "    named.y = 12;\n"
                                      "    z = 13;\n"
                                      "}\n";

static GLuint assemble_recorder(const char *const *names, GLsizei count, GLenum mode)
{
    GLuint program = assemble(recorded_shader, NULL, NULL);
    glTransformFeedbackVaryings(program, count, names, mode);
    return program;
}

static void feedback_records_parts_of_outputs_in_order(void **state)
{
    static const char *const names[] = {"z", "list[2]", "pair.b", "Named.y", "gl_Position", "list[0]"};
    static const float expected[] = {13, 7, 9, 10, 12, 1, 2, 3, 4, 5};
    GLuint program = assemble_recorder(names, COUNT(names), GL_INTERLEAVED_ATTRIBS);
    link_program(program);
    glUseProgram(program);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, make_buffer(GL_ARRAY_BUFFER, NULL, sizeof expected));
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, 1);
    glLinkProgram(program);
    assert_gl_error(GL_INVALID_OPERATION);
    glUseProgram(0);
    assert_gl_error(GL_INVALID_OPERATION);
    glEndTransformFeedback();

    float recorded[COUNT(expected)];
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, sizeof recorded, recorded);
    assert_memory_equal(recorded, expected, sizeof expected);
}

static void feedback_varyings_are_those_of_the_last_link(void **state)
{
    GLuint program = assemble_recorder((const char *[]){"pair.b", "list"}, 2, GL_SEPARATE_ATTRIBS);
    link_program(program);
    assert_int_equal(program_integer(program, GL_TRANSFORM_FEEDBACK_BUFFER_MODE), GL_SEPARATE_ATTRIBS);
    assert_int_equal(program_integer(program, GL_TRANSFORM_FEEDBACK_VARYINGS), 2);
    assert_int_equal(program_integer(program, GL_TRANSFORM_FEEDBACK_VARYING_MAX_LENGTH), sizeof "pair.b");
    glTransformFeedbackVaryings(program, 0, NULL, GL_INTERLEAVED_ATTRIBS);

    char name[16];
    GLsizei size = 0;
    GLenum type = 0;
    glGetTransformFeedbackVarying(program, 1, sizeof name, NULL, &size, &type, name);
    assert_string_equal(name, "list");
    assert_int_equal(size, 3);
    assert_int_equal(type, GL_FLOAT);
    glGetTransformFeedbackVarying(program, 2, sizeof name, NULL, &size, &type, name);
    assert_gl_error(GL_INVALID_VALUE);
}

static void feedback_names_must_be_distinct_outputs(void **state)
{
    static const struct {
        const char *names[2], *log;
    } cases[] = {
        {{"z", "absent"}, "not an output"},  {{"z", "list[3]"}, "not an output"},
        {{"z", "named.x"}, "not an output"}, {{"z", "pair.c"}, "not an output"},
        {{"z", "pair"}, "members"},          {{"z", "z"}, "twice"},
        {{"list", "list[1]"}, "twice"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_link_fails(assemble_recorder(cases[i].names, 2, GL_INTERLEAVED_ATTRIBS), cases[i].log);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(varyings_match_by_name),
        API_TEST(every_component_can_be_used),
        API_TEST(a_blocks_members_interpolate_separately),
        API_TEST(structs_and_blocks_pass_through_a_geometry_shader),
        API_TEST(clip_distances_reach_the_fragment_shader),
        API_TEST(a_varying_that_is_not_written_is_zero),
        API_TEST(feedback_records_parts_of_outputs_in_order),
        API_TEST(feedback_varyings_are_those_of_the_last_link),
        API_TEST(feedback_names_must_be_distinct_outputs),
    };
    return RUN_API_TESTS(tests);
}
