/* The default uniform block: setting values, reading them back, and what shaders see. */
#include "programs.h"

static GLint location(const char *name)
{
    GLint result = glGetUniformLocation((GLuint)get_integer(GL_CURRENT_PROGRAM), name);
    assert_int_not_equal(result, -1);
    return result;
}

static void each_base_type_reaches_the_shader(void **state)
{
    build_program(NULL, "#version 330\n"
                        "uniform vec3 f; uniform ivec2 i; uniform uvec4 u; uniform bvec3 b;\n"
                        "out vec4 colour;\n"
                        "void main() {\n"
                        "    colour = vec4(f.z, i.y, u.w, int(b.x) + 2 * int(b.y) + 4 * int(b.z));\n"
                        "}\n");
    assert_draws(0, 0, 0, 0);
    glUniform3f(location("f"), 1, 2, 3.5F);
    glUniform2i(location("i"), 4, -5);
    glUniform4ui(location("u"), 6, 7, 8, 1U << 31);
    glUniform3f(location("b"), 0.25F, -0.0F, -3);
    assert_draws(3.5F, -5, 0x1p31F, 5);
    glUniform3i(location("b"), 0, INT32_MIN, 0);
    assert_draws(3.5F, -5, 0x1p31F, 2);
}

static void each_draw_keeps_its_own_values(void **state)
{
    build_program(NULL, "#version 330\n"
                        "uniform float red; out vec4 colour;\n"
                        "void main() { colour = vec4(red, 0, 0, 1); }\n");
    for (int x = 0; x < TEST_SIZE; x++) {
        glViewport(x, 0, 1, 1);
        glUniform1f(location("red"), (float)x / 255);
        draw_full_screen();
    }
    for (int x = 0; x < TEST_SIZE; x++)
        assert_pixel(x, 0, x, 0, 0, 255);
}

static void matrices_may_be_transposed(void **state)
{
    static const float values[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    build_program(NULL, "#version 330\n"
                        "uniform mat2x3 m[2]; out vec4 colour;\n"
                        "void main() { colour = vec4(m[1][0], m[0][1].x); }\n");
    glUniformMatrix2x3fv(location("m"), 2, GL_FALSE, values);
    assert_draws(7, 8, 9, 4);
    glUniformMatrix2x3fv(location("m"), 2, GL_TRUE, values);
    assert_draws(7, 9, 11, 2);
}

static void writes_stop_at_the_end_of_an_array(void **state)
{
    build_program(NULL, "#version 330\n"
                        "uniform float a[3], after; uniform int i; out vec4 colour;\n"
                        "void main() { colour = vec4(a[0], a[1], a[i], after); }\n");
    glUniform1i(location("i"), 2);
    glUniform1fv(location("a[1]"), 4, (float[]){1, 2, 3, 4});
    assert_draws(0, 1, 2, 0);
}

static void an_array_is_active_up_to_the_last_element_that_is_read(void **state)
{
    GLuint program = build_program(FULL_SCREEN "uniform float a[60]; flat out float v;\n"
                                               "void main() { gl_Position = corner(); v = a[24]; }\n",
                                   "#version 330\n"
                                   "uniform float a[60]; flat in float v; out vec4 colour;\n"
                                   "void main() { colour = vec4(a[3], v, 0, 0); }\n");
    char name[8];
    GLint size = 0;
    GLenum type = GL_NONE;
    glGetActiveUniform(program, 0, sizeof name, NULL, &size, &type, name);
    assert_string_equal(name, "a[0]");
    assert_int_equal(size, 25);
    assert_int_equal(type, GL_FLOAT);
    assert_int_equal(glGetUniformLocation(program, "a[25]"), -1);

    glUniform1fv(location("a"), 60, (float[60]){[3] = 1, [24] = 2});
    assert_draws(1, 2, 0, 0);
}

static void structs_are_set_member_by_member(void **state)
{
    GLuint program =
        build_program(NULL, "#version 330\n"
                            "struct Light { vec3 colour; float range[2]; };\n"
                            "uniform Light lights[2]; uniform int i; out vec4 colour;\n"
                            "void main() { colour = vec4(lights[i].colour, lights[i].range[i]); }\n");
    glUniform1i(location("i"), 1);
    glUniform3f(location("lights[1].colour"), 1, 2, 3);
    glUniform1f(location("lights[1].range[1]"), 4);
    assert_draws(1, 2, 3, 4);

    assert_int_equal(program_integer(program, GL_ACTIVE_UNIFORMS), 5);
    assert_int_equal(program_integer(program, GL_ACTIVE_UNIFORM_MAX_LENGTH), sizeof "lights[0].range[0]");
    assert_int_equal(location("lights[0].range"), location("lights[0].range[0]"));
    static const char *const wrong[] = {"lights",
                                        "lights[0]",
                                        "lights.colour",
                                        "lights[2].colour",
                                        "i[0]",
                                        "",
                                        "lights[0].range[2]",
                                        "lights[0].range[01]",
                                        "lights[0].range[ 1]",
                                        "lights[0].range[]",
                                        "lights[0].range[1]x",
                                        "lights[0].range[4294967296]"};
    for (size_t i = 0; i < COUNT(wrong); i++)
        if (glGetUniformLocation(program, wrong[i]) != -1 && running_on_smalti())
            fail_msg("%s has a location", wrong[i]);
}

static void linking_restores_the_initialisers(void **state)
{
    GLuint program = build_program(FULL_SCREEN "uniform vec2 both = vec2(1, 2); out float v;\n"
                                               "void main() { gl_Position = corner(); v = 0; }\n",
                                   "#version 330\n"
                                   "uniform vec2 both; uniform bool on = true; uniform float plain;\n"
                                   "out vec4 colour;\n"
                                   "void main() { colour = vec4(both, on, plain); }\n");
    assert_draws(1, 2, 1, 0);
    glUniform2f(location("both"), 5, 6);
    glUniform1f(location("plain"), 7);
    assert_draws(5, 6, 1, 7);
    link_program(program);
    assert_draws(1, 2, 1, 0);
}

static void stages_share_a_uniform(void **state)
{
    GLuint program = build_program(FULL_SCREEN "uniform float u, unused; flat out float v;\n"
                                               "void main() { gl_Position = corner(); v = u * 2; }\n",
                                   "#version 330\n"
                                   "uniform float u; flat in float v; out vec4 colour;\n"
                                   "void main() { colour = vec4(u, v, 0, 0); }\n");
    assert_int_equal(program_integer(program, GL_ACTIVE_UNIFORMS), 1);
    glUniform1f(location("u"), 3);
    assert_draws(3, 6, 0, 0);
}

static void depth_range_is_active_without_a_location(void **state)
{
    GLuint program = build_program(
        NULL, "#version 330\n"
              "out vec4 colour;\n"
              "void main() {\n"
              "    colour = vec4(gl_DepthRange.near, gl_DepthRange.far, gl_DepthRange.diff, 0);\n"
              "}\n");
    glDepthRange(0.25, 1);
    assert_draws(0.25F, 1, 0.75F, 0);
    assert_int_not_equal(glGetProgramResourceIndex(program, GL_UNIFORM, "gl_DepthRange.far"),
                         GL_INVALID_INDEX);
    assert_int_equal(glGetUniformLocation(program, "gl_DepthRange.far"), -1);
}

static void values_are_converted_when_read(void **state)
{
    GLuint program = build_program(NULL, "#version 330\n"
                                         "uniform vec2 f[2]; uniform int i; uniform uint u; uniform bool b;\n"
                                         "out vec4 colour;\n"
                                         "void main() { colour = vec4(f[0].x + f[1].y, i, u, b); }\n");
    glUniform2fv(location("f"), 2, (float[]){1.75F, -2.75F, 5, 6});
    glUniform1i(location("i"), -3);
    glUniform1ui(location("u"), 1U << 31);
    glUniform1f(location("b"), 9);

    GLint ints[3] = {0, 0, 99};
    glGetUniformiv(program, location("f"), ints);
    assert_memory_equal(ints, ((GLint[]){2, -3, 99}), sizeof ints);
    float floats[5];
    glGetUniformfv(program, location("f[1]"), floats);
    glGetUniformfv(program, location("i"), floats + 2);
    glGetUniformfv(program, location("u"), floats + 3);
    glGetUniformfv(program, location("b"), floats + 4);
    assert_memory_equal(floats, ((float[]){5, 6, -3, 0x1p31F, 1}), sizeof floats);
    GLuint word = 0;
    glGetUniformuiv(program, location("u"), &word);
    assert_int_equal(word, 1U << 31);
    glGetUniformfv(program, -1, floats);
    assert_gl_error(GL_INVALID_OPERATION);
}

static void wrong_commands_change_nothing(void **state)
{
    glUniform1f(-1, 1);
    assert_gl_error(GL_INVALID_OPERATION);
    build_program(NULL, "#version 330\n"
                        "uniform vec4 v; uniform mat2 m; out vec4 colour;\n"
                        "void main() { colour = v + m[0].x; }\n");
    static const float values[8] = {1, 1, 1, 1, 1, 1, 1, 1};
    glUniform4fv(-1, 1, values);
    glUniform4fv(location("v"), 0, values);
    assert_gl_error(GL_NO_ERROR);

    glUniform3fv(location("v"), 1, values);
    assert_gl_error(GL_INVALID_OPERATION);
    glUniform4i(location("v"), 1, 1, 1, 1);
    assert_gl_error(GL_INVALID_OPERATION);
    glUniform4fv(location("v"), 2, values);
    assert_gl_error(GL_INVALID_OPERATION);
    glUniform4fv(location("v"), -1, values);
    assert_gl_error(GL_INVALID_VALUE);
    glUniform4fv(location("m"), 1, values);
    assert_gl_error(GL_INVALID_OPERATION);
    glUniformMatrix2fv(location("v"), 1, GL_FALSE, values);
    assert_gl_error(GL_INVALID_OPERATION);
    glUniform4fv(-2, 1, values);
    assert_gl_error(GL_INVALID_OPERATION);
    glUniform4fv(1000, 1, values);
    assert_gl_error(GL_INVALID_OPERATION);
    assert_draws(0, 0, 0, 0);
}

static void bind_red_texture(GLuint unit, float red)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, 1, 1, 0, GL_RED, GL_FLOAT, &red);
}

static void samplers_follow_their_units(void **state)
{
    build_program(NULL, "#version 330\n"
                        "struct Map { float scale; sampler2D image; };\n"
                        "uniform Map map; uniform sampler2D pair[2]; out vec4 colour;\n"
                        "float red(sampler2D s) { return texelFetch(s, ivec2(0), 0).r; }\n"
                        "void main() {\n"
                        "    colour = vec4(red(pair[0]), red(pair[1]), red(map.image), map.scale);\n"
                        "}\n");
    GLint last = get_integer(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS) - 1;
    bind_red_texture(0, 10);
    bind_red_texture(3, 13);
    bind_red_texture((GLuint)last, 20);
    assert_draws(10, 10, 10, 0);
    glUniform1iv(location("pair"), 2, (GLint[]){3, last});
    assert_draws(13, 20, 10, 0);
    glUniform1i(location("map.image"), 3);

    glUniform1iv(location("pair"), 2, (GLint[]){0, last + 1});
    assert_gl_error(GL_INVALID_VALUE);
    glUniform1i(location("pair"), -1);
    assert_gl_error(GL_INVALID_VALUE);
    glUniform1f(location("pair"), 0);
    assert_gl_error(GL_INVALID_OPERATION);
    assert_draws(13, 20, 13, 0);
}

static void samplers_of_different_types_cannot_share_a_unit(void **state)
{
    GLuint program = build_program(NULL, "#version 330\n"
                                         "uniform sampler2D image; uniform sampler3D volume;\n"
                                         "out vec4 colour;\n"
                                         "void main() {\n"
                                         "    colour = texture(image, vec2(0)) + texture(volume, vec3(0));\n"
                                         "}\n");
    glUniform1i(location("image"), 2);
    glUniform1i(location("volume"), 2);
    glValidateProgram(program);
    assert_false(program_integer(program, GL_VALIDATE_STATUS));
    assert_true(program_integer(program, GL_INFO_LOG_LENGTH) > 0);
    for (int attempt = 0; attempt < 2; attempt++) {
        draw_full_screen();
        assert_gl_error(GL_INVALID_OPERATION);
    }

    glUniform1i(location("volume"), 1);
    glValidateProgram(program);
    assert_true(program_integer(program, GL_VALIDATE_STATUS));
    assert_draws(0, 0, 0, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(each_base_type_reaches_the_shader),
        API_TEST(each_draw_keeps_its_own_values),
        API_TEST(matrices_may_be_transposed),
        API_TEST(writes_stop_at_the_end_of_an_array),
        API_TEST(an_array_is_active_up_to_the_last_element_that_is_read),
        API_TEST(structs_are_set_member_by_member),
        API_TEST(linking_restores_the_initialisers),
        API_TEST(stages_share_a_uniform),
        API_TEST(depth_range_is_active_without_a_location),
        API_TEST(values_are_converted_when_read),
        API_TEST(wrong_commands_change_nothing),
        API_TEST(samplers_follow_their_units),
        API_TEST(samplers_of_different_types_cannot_share_a_unit),
    };
    return RUN_API_TESTS(tests);
}
