/* The program interface queries. */
#include <stdio.h>

#include "programs.h"

static GLuint build_sample(void)
{
    GLuint program = assemble("#version 330\n"
                              "layout(location = 4) in vec4 position; uniform mat4 both;\n"
                              "layout(std140) uniform Block { float unread; vec3 scales[2]; } block;\n"
                              "out vec2 recorded;\n"
                              "void main() {\n"
                              "    gl_Position = both * position * block.scales[1].x;\n"
                              "    recorded = vec2(gl_VertexID);\n"
                              "}\n",
                              NULL,
                              "#version 330\n"
                              "uniform mat4 both; uniform ivec2 steps[3];\n"
                              "layout(location = 2) out vec4 colours[2];\n"
                              "void main() {\n"
                              "    colours[0] = both[0];\n"
                              "    colours[1] = steps[2].xyxy;\n"
                              "    gl_FragDepth = 0.5;\n"
                              "}\n");
    glTransformFeedbackVaryings(program, 1, (const char *[]){"recorded"}, GL_INTERLEAVED_ATTRIBS);
    link_program(program);
    return program;
}

static GLint interface_integer(GLuint program, GLenum interface, GLenum pname)
{
    GLint value = INT32_MIN;
    glGetProgramInterfaceiv(program, interface, pname, &value);
    return value;
}

static GLint property(GLuint program, GLenum interface, const char *name, GLenum property)
{
    GLint value = INT32_MIN;
    glGetProgramResourceiv(program, interface, glGetProgramResourceIndex(program, interface, name), 1,
                           &property, 1, NULL, &value);
    return value;
}

static void each_interface_lists_its_resources(void **state)
{
    static const struct {
        GLenum interface;
        const char *names[5]; /* the longest first */
    } lists[] = {
        {GL_PROGRAM_INPUT, {"gl_VertexID", "position"}},
        {GL_PROGRAM_OUTPUT, {"gl_FragDepth", "colours[0]"}},
        {GL_UNIFORM, {"Block.scales[0]", "Block.unread", "both", "steps[0]"}},
        {GL_UNIFORM_BLOCK, {"Block"}},
        {GL_TRANSFORM_FEEDBACK_VARYING, {"recorded"}},
    };
    GLuint program = build_sample(), unlinked = glCreateProgram();
    for (size_t i = 0; i < COUNT(lists); i++) {
        GLenum interface = lists[i].interface;
        int count = 0;
        for (const char *const *name = lists[i].names; *name; name++, count++) {
            char found[32] = "";
            glGetProgramResourceName(program, interface, glGetProgramResourceIndex(program, interface, *name),
                                     sizeof found, NULL, found);
            assert_string_equal(found, *name);
        }
        assert_int_equal(interface_integer(program, interface, GL_ACTIVE_RESOURCES), count);
        assert_int_equal(interface_integer(program, interface, GL_MAX_NAME_LENGTH),
                         strlen(lists[i].names[0]) + 1);
        assert_int_equal(interface_integer(unlinked, interface, GL_ACTIVE_RESOURCES), 0);
    }
    assert_int_equal(interface_integer(program, GL_UNIFORM_BLOCK, GL_MAX_NUM_ACTIVE_VARIABLES), 2);
}

static void properties_describe_each_resource(void **state)
{
    static const struct {
        const char *name;
        GLenum interface, property;
        GLint value;
    } facts[] = {
        {"position", GL_PROGRAM_INPUT, GL_LOCATION, 4},
        {"position", GL_PROGRAM_INPUT, GL_REFERENCED_BY_VERTEX_SHADER, 1},
        {"position", GL_PROGRAM_INPUT, GL_REFERENCED_BY_FRAGMENT_SHADER, 0},
        {"gl_VertexID", GL_PROGRAM_INPUT, GL_LOCATION, -1},
        {"colours", GL_PROGRAM_OUTPUT, GL_LOCATION, 2},
        {"colours", GL_PROGRAM_OUTPUT, GL_LOCATION_INDEX, 0},
        {"colours", GL_PROGRAM_OUTPUT, GL_ARRAY_SIZE, 2},
        {"gl_FragDepth", GL_PROGRAM_OUTPUT, GL_LOCATION_INDEX, -1},
        {"both", GL_UNIFORM, GL_TYPE, GL_FLOAT_MAT4},
        {"both", GL_UNIFORM, GL_REFERENCED_BY_VERTEX_SHADER, 1},
        {"both", GL_UNIFORM, GL_REFERENCED_BY_GEOMETRY_SHADER, 0},
        {"both", GL_UNIFORM, GL_REFERENCED_BY_FRAGMENT_SHADER, 1},
        {"steps", GL_UNIFORM, GL_REFERENCED_BY_VERTEX_SHADER, 0},
        {"steps", GL_UNIFORM, GL_NAME_LENGTH, sizeof "steps[0]"},
        {"Block.scales", GL_UNIFORM, GL_OFFSET, 16},
        {"Block.scales", GL_UNIFORM, GL_LOCATION, -1},
        {"Block.scales", GL_UNIFORM, GL_REFERENCED_BY_VERTEX_SHADER, 1},
        {"Block", GL_UNIFORM_BLOCK, GL_BUFFER_DATA_SIZE, 48},
        {"recorded", GL_TRANSFORM_FEEDBACK_VARYING, GL_TYPE, GL_FLOAT_VEC2},
    };
    GLuint program = build_sample();
    for (size_t i = 0; i < COUNT(facts); i++) {
        GLint value = property(program, facts[i].interface, facts[i].name, facts[i].property);
        if (value != facts[i].value)
            fail_msg("property 0x%x of %s is %d, not %d", facts[i].property, facts[i].name, value,
                     facts[i].value);
    }
}

static void the_index_of_a_control_shaders_own_vertex_is_active(void **state)
{
    const char *source =
        GLSL(
        400, layout(vertices = 3) out; void main() { gl_out[gl_InvocationID].gl_Position = vec4(1); });
    GLuint program = glCreateShaderProgramv(GL_TESS_CONTROL_SHADER, 1, &source);
    assert_int_equal(property(program, GL_PROGRAM_INPUT, "gl_InvocationID", GL_TYPE), GL_INT);
}

static void samplers_report_their_types(void **state)
{
    static const struct {
        const char *name, *level;
        GLenum type;
    } samplers[] = {
        {"sampler1D", ", 0", GL_SAMPLER_1D},
        {"isampler3D", ", 0", GL_INT_SAMPLER_3D},
        {"samplerCubeShadow", ", 0", GL_SAMPLER_CUBE_SHADOW},
        {"sampler2DArrayShadow", ", 0", GL_SAMPLER_2D_ARRAY_SHADOW},
        {"usampler2DRect", "", GL_UNSIGNED_INT_SAMPLER_2D_RECT},
        {"isamplerBuffer", "", GL_INT_SAMPLER_BUFFER},
        {"usampler2DMSArray", "", GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY},
    };
    for (size_t i = 0; i < COUNT(samplers); i++) {
        char source[256];
        snprintf(source, sizeof source,
                 "#version 330\nuniform %s s; out vec4 c; void main() { c = vec4(float(textureSize(s%s))); }",
                 samplers[i].name, samplers[i].level);
        assert_int_equal(property(build_program(NULL, source), GL_UNIFORM, "s", GL_TYPE), samplers[i].type);
    }
}

static void later_elements_have_locations_but_no_indices(void **state)
{
    GLuint program = build_sample();
    assert_int_equal(glGetProgramResourceIndex(program, GL_PROGRAM_OUTPUT, "colours[1]"), GL_INVALID_INDEX);
    assert_int_equal(glGetProgramResourceLocation(program, GL_PROGRAM_OUTPUT, "colours[1]"), 3);
    assert_int_equal(glGetProgramResourceLocationIndex(program, GL_PROGRAM_OUTPUT, "colours[1]"), 0);
    assert_int_equal(glGetProgramResourceLocation(program, GL_PROGRAM_OUTPUT, "colours[2]"), -1);
    assert_int_equal(glGetProgramResourceLocation(program, GL_UNIFORM, "steps[2]"),
                     property(program, GL_UNIFORM, "steps", GL_LOCATION) + 2);
}

static void values_stop_at_the_end_of_the_buffer(void **state)
{
    static const GLenum properties[] = {GL_NUM_ACTIVE_VARIABLES, GL_ACTIVE_VARIABLES, GL_BUFFER_DATA_SIZE};
    GLuint program = build_sample();
    GLint values[5] = {-5, -5, -5, -5, -5};
    GLsizei length = 0;
    glGetProgramResourceiv(program, GL_UNIFORM_BLOCK, 0, 3, properties, 5, &length, values);
    assert_int_equal(length, 4);
    assert_int_equal(values[0], 2);
    assert_int_equal(values[3], 48);
    if (!running_on_smalti())
        return;

    values[2] = -5;
    glGetProgramResourceiv(program, GL_UNIFORM_BLOCK, 0, 3, properties, 2, &length, values);
    assert_int_equal(length, 2);
    assert_int_equal(values[2], -5);
}

static void questions_must_suit_the_interface(void **state)
{
    GLuint program = build_sample();
    assert_int_equal(property(program, GL_PROGRAM_INPUT, "position", GL_OFFSET), INT32_MIN);
    assert_gl_error(GL_INVALID_OPERATION);
    property(program, GL_PROGRAM_INPUT, "position", GL_TEXTURE_2D);
    assert_gl_error(GL_INVALID_ENUM);
    property(program, GL_PROGRAM_INPUT, "absent", GL_TYPE);
    assert_gl_error(GL_INVALID_VALUE);
    interface_integer(program, GL_UNIFORM, GL_MAX_NUM_ACTIVE_VARIABLES);
    assert_gl_error(GL_INVALID_OPERATION);
    interface_integer(program, GL_TEXTURE_2D, GL_ACTIVE_RESOURCES);
    assert_gl_error(GL_INVALID_ENUM);
    assert_int_equal(glGetProgramResourceLocation(program, GL_UNIFORM_BLOCK, "Block"), -1);
    assert_gl_error(GL_INVALID_ENUM);
    assert_int_equal(glGetProgramResourceLocation(glCreateProgram(), GL_UNIFORM, "both"), -1);
    assert_gl_error(GL_INVALID_OPERATION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(each_interface_lists_its_resources),
        API_TEST(properties_describe_each_resource),
        API_TEST(the_index_of_a_control_shaders_own_vertex_is_active),
        API_TEST(samplers_report_their_types),
        API_TEST(later_elements_have_locations_but_no_indices),
        API_TEST(values_stop_at_the_end_of_the_buffer),
        API_TEST(questions_must_suit_the_interface),
    };
    return RUN_API_TESTS(tests);
}
