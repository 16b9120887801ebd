/* glGetActiveAttrib, sentence by sentence from its reference page. */
#include <stdio.h>

#include "programs.h"
#include "spirv_files.h"

static const char two_attributes[] = "#version 330\n"
                                     "in vec4 position; in float weight;\n"
                                     "void main() { gl_Position = position * weight; }\n";
static const char one_attribute[] = "#version 330\n"
                                    "in vec4 position;\n"
                                    "void main() { gl_Position = position; }\n";
static const char white[] = "#version 330\n"
                            "out vec4 colour;\n"
                            "void main() { colour = vec4(1); }\n";

typedef struct Attribute {
    GLsizei length;
    GLint size;
    GLenum type;
    char name[32];
} Attribute;

static const Attribute untouched = {-7, -7, 7, "untouched"};

static Attribute query(GLuint program, GLuint index, GLsizei buffer_size)
{
    Attribute result = untouched;
    glGetActiveAttrib(program, index, buffer_size, &result.length, &result.size, &result.type, result.name);
    return result;
}

static void assert_listed(GLuint program, const char *name, GLenum type, GLint size)
{
    int matches = 0;
    for (GLint i = 0; i < program_integer(program, GL_ACTIVE_ATTRIBUTES); i++) {
        Attribute attribute = query(program, (GLuint)i, sizeof attribute.name);
        if (strcmp(attribute.name, name) != 0)
            continue;
        matches++;
        assert_int_equal(attribute.length, strlen(name));
        assert_int_equal(attribute.type, type);
        assert_int_equal(attribute.size, size);
    }
    if (matches != 1)
        fail_msg("%s is listed %d times", name, matches);
}

static void assert_refused(GLuint program, GLuint index, GLsizei buffer_size, GLenum error)
{
    Attribute result = query(program, index, buffer_size);
    assert_gl_error(error);
    assert_memory_equal(&result, &untouched, sizeof result);
}

static void indices_run_from_zero_to_the_count(void **state)
{
    GLuint program = build_program(two_attributes, white);
    assert_int_equal(program_integer(program, GL_ACTIVE_ATTRIBUTES), 2);
    assert_listed(program, "position", GL_FLOAT_VEC4, 1);
    assert_listed(program, "weight", GL_FLOAT, 1);
}

static void every_type_is_reported(void **state)
{
    static const struct {
        const char *name, *component;
        GLenum type;
    } types[] = {
        {"float", "", GL_FLOAT},
        {"vec2", ".y", GL_FLOAT_VEC2},
        {"vec3", ".z", GL_FLOAT_VEC3},
        {"vec4", ".w", GL_FLOAT_VEC4},
        {"int", "", GL_INT},
        {"ivec2", ".y", GL_INT_VEC2},
        {"ivec3", ".z", GL_INT_VEC3},
        {"ivec4", ".w", GL_INT_VEC4},
        {"uint", "", GL_UNSIGNED_INT},
        {"uvec2", ".y", GL_UNSIGNED_INT_VEC2},
        {"uvec3", ".z", GL_UNSIGNED_INT_VEC3},
        {"uvec4", ".w", GL_UNSIGNED_INT_VEC4},
        {"mat2", "[1].y", GL_FLOAT_MAT2},
        {"mat3", "[1].y", GL_FLOAT_MAT3},
        {"mat4", "[1].y", GL_FLOAT_MAT4},
        {"mat2x3", "[1].y", GL_FLOAT_MAT2x3},
        {"mat2x4", "[1].y", GL_FLOAT_MAT2x4},
        {"mat3x2", "[1].y", GL_FLOAT_MAT3x2},
        {"mat3x4", "[1].y", GL_FLOAT_MAT3x4},
        {"mat4x2", "[1].y", GL_FLOAT_MAT4x2},
        {"mat4x3", "[1].y", GL_FLOAT_MAT4x3},
    };
    for (size_t i = 0; i < COUNT(types); i++) {
        char source[256];
        snprintf(source, sizeof source,
                 "#version 330\nin %s one, w[3];\nvoid main() { gl_Position = vec4(one%s + w[2]%s); }",
                 types[i].name, types[i].component, types[i].component);
        GLuint program = build_program(source, white);
        assert_int_equal(program_integer(program, GL_ACTIVE_ATTRIBUTES), 2);
        assert_listed(program, "one", types[i].type, 1);
        assert_listed(program, running_on_smalti() ? "w[0]" : "w", types[i].type, 3);
    }
}

static void array_elements_have_consecutive_locations(void **state)
{
    GLuint program = build_program("#version 330\n"
                                   "layout(location = 3) in mat2 w[3];\n"
                                   "void main() { gl_Position = vec4(w[0][0], w[2][1]); }\n",
                                   white);
    assert_int_equal(glGetAttribLocation(program, "w"), 3);
    assert_int_equal(glGetAttribLocation(program, "w[0]"), 3);
    assert_int_equal(glGetAttribLocation(program, "w[2]"), 7);
    assert_int_equal(glGetAttribLocation(program, "w[3]"), -1);
    assert_int_equal(program_integer(program, GL_ACTIVE_ATTRIBUTE_MAX_LENGTH), sizeof "w[0]");
}

static void built_ins_are_listed_without_a_location(void **state)
{
    GLuint program = build_program("#version 330\n"
                                   "in float x;\n"
                                   "void main() { gl_Position = vec4(x, gl_VertexID, gl_InstanceID, 1); }\n",
                                   white);
    assert_int_equal(program_integer(program, GL_ACTIVE_ATTRIBUTES), 3);
    assert_listed(program, "x", GL_FLOAT, 1);
    assert_listed(program, "gl_VertexID", GL_INT, 1);
    assert_listed(program, "gl_InstanceID", GL_INT, 1);
    assert_int_equal(glGetAttribLocation(program, "gl_VertexID"), -1);
    assert_int_equal(glGetAttribLocation(program, "gl_InstanceID"), -1);
    assert_int_equal(program_integer(program, GL_ACTIVE_ATTRIBUTE_MAX_LENGTH), sizeof "gl_InstanceID");
}

static void conventional_attributes_are_listed_when_they_are_read(void **state)
{
    GLuint program = build_program("attribute float x;\n"
                                   "varying vec4 v;\n"
                                   "void main() {\n"
                                   "    gl_Position = ftransform();\n"
                                   "    v = vec4(gl_Normal, gl_FogCoord) + gl_MultiTexCoord3 * x;\n"
                                   "    vec4 unused = gl_Color;\n"
                                   "}\n",
                                   "varying vec4 v; void main() { gl_FragColor = v; }");
    assert_int_equal(program_integer(program, GL_ACTIVE_ATTRIBUTES), 5);
    assert_listed(program, "gl_Vertex", GL_FLOAT_VEC4, 1);
    assert_listed(program, "gl_Normal", GL_FLOAT_VEC3, 1);
    assert_listed(program, "gl_FogCoord", GL_FLOAT, 1);
    assert_listed(program, "gl_MultiTexCoord3", GL_FLOAT_VEC4, 1);
    assert_int_equal(glGetAttribLocation(program, "gl_Vertex"), -1);
    assert_true(glGetAttribLocation(program, "x") > 0);
}

static void only_what_may_be_read_is_active(void **state)
{
    GLuint program = build_program("#version 330\n"
                                   "in vec4 sometimes, passed_on, never_named, in_dead_branch, "
                                   "in_uncalled_function, overwritten, unread_after;\n"
                                   "uniform bool choice; out vec4 read, unread;\n"
                                   "vec4 uncalled() { return in_uncalled_function; }\n"
                                   "void main() {\n"
                                   "    vec4 position = overwritten + float(gl_InstanceID);\n"
                                   "    position = vec4(0);\n"
                                   "    if (choice) position = sometimes;\n"
                                   "    if (false) position = in_dead_branch;\n"
                                   "    gl_Position = position;\n"
                                   "    read = passed_on;\n"
                                   "    unread = unread_after;\n"
                                   "}\n",
                                   "#version 330\n"
                                   "in vec4 read, unread; out vec4 colour;\n"
                                   "void main() { colour = read; }\n");
    assert_int_equal(program_integer(program, GL_ACTIVE_ATTRIBUTES), 2);
    assert_listed(program, "sometimes", GL_FLOAT_VEC4, 1);
    assert_listed(program, "passed_on", GL_FLOAT_VEC4, 1);
    assert_int_equal(glGetAttribLocation(program, "never_named"), -1);
    assert_int_equal(program_integer(program, GL_ACTIVE_ATTRIBUTE_MAX_LENGTH), sizeof "sometimes");
}

static void what_only_feedback_records_is_active(void **state)
{
    GLuint program = assemble("#version 330\n"
                              "in vec2 a; out vec2 b;\n"
                              "void main() { b = a; }\n",
                              NULL, white);
    glTransformFeedbackVaryings(program, 1, (const char *[]){"b"}, GL_INTERLEAVED_ATTRIBS);
    link_program(program);
    assert_listed(program, "a", GL_FLOAT_VEC2, 1);
}

static void attributes_of_every_vertex_shader_are_listed_once(void **state)
{
    GLuint program =
        assemble("attribute vec4 a; vec4 more(); void main() { gl_Position = a + more(); }", NULL, NULL);
    attach_source(program, GL_VERTEX_SHADER,
                  "attribute vec4 a; attribute float b; vec4 more() { return a * b; }");
    link_program(program);
    assert_int_equal(program_integer(program, GL_ACTIVE_ATTRIBUTES), 2);
    assert_listed(program, "a", GL_FLOAT_VEC4, 1);
    assert_listed(program, "b", GL_FLOAT, 1);
}

static void a_fragment_shaders_inputs_are_not_attributes(void **state)
{
    GLuint program = assemble(NULL, NULL,
                              "#version 330\n"
                              "in vec4 v; out vec4 colour;\n"
                              "void main() { colour = v; }\n");
    link_program(program);
    assert_int_equal(program_integer(program, GL_ACTIVE_ATTRIBUTES), 0);
    assert_int_equal(glGetAttribLocation(program, "v"), -1);
    assert_refused(program, 0, 32, GL_INVALID_VALUE);
}

static void the_name_is_cut_and_terminated(void **state)
{
    GLuint program = build_program(one_attribute, white);
    GLint longest = program_integer(program, GL_ACTIVE_ATTRIBUTE_MAX_LENGTH);
    assert_int_equal(longest, sizeof "position");
    for (GLsizei size = 1; size <= longest; size++) {
        Attribute attribute = query(program, 0, size);
        assert_int_equal(attribute.length, size - 1);
        assert_int_equal(strncmp(attribute.name, "position", (size_t)size - 1), 0);
        assert_int_equal(attribute.name[size - 1], '\0');
        assert_memory_equal(attribute.name + size, untouched.name + size,
                            sizeof attribute.name - (size_t)size);
    }
}

static void length_may_be_null(void **state)
{
    Attribute result = untouched;
    glGetActiveAttrib(build_program(one_attribute, white), 0, sizeof result.name, NULL, &result.size,
                      &result.type, result.name);
    assert_string_equal(result.name, "position");
    assert_int_equal(result.type, GL_FLOAT_VEC4);
}

static void an_empty_buffer_still_gives_size_and_type(void **state)
{
    GLuint program = build_program(one_attribute, white);
    Attribute result = query(program, 0, 0);
    assert_string_equal(result.name, untouched.name);
    assert_int_equal(result.length, 0);

    result = untouched;
    glGetActiveAttrib(program, 0, 0, &result.length, &result.size, &result.type, NULL);
    assert_int_equal(result.length, 0);
    assert_int_equal(result.size, 1);
    assert_int_equal(result.type, GL_FLOAT_VEC4);
}

static void results_are_those_of_the_last_link(void **state)
{
    GLuint program = assemble(NULL, NULL, white);
    GLuint shader = attach_source(program, GL_VERTEX_SHADER, two_attributes);
    link_program(program);

    glShaderSource(shader, 1, (const char *[]){"not a shader"}, NULL);
    glCompileShader(shader);
    assert_listed(program, "weight", GL_FLOAT, 1);
    glDetachShader(program, shader);
    assert_false(glIsShader(shader));
    attach_source(program, GL_VERTEX_SHADER, one_attribute);
    assert_int_equal(program_integer(program, GL_ACTIVE_ATTRIBUTES), 2);
    assert_listed(program, "weight", GL_FLOAT, 1);

    link_program(program);
    assert_int_equal(program_integer(program, GL_ACTIVE_ATTRIBUTES), 1);
    assert_listed(program, "position", GL_FLOAT_VEC4, 1);
}

static void assert_has_no_attributes(GLuint program)
{
    assert_int_equal(program_integer(program, GL_ACTIVE_ATTRIBUTES), 0);
    assert_int_equal(program_integer(program, GL_ACTIVE_ATTRIBUTE_MAX_LENGTH), 0);
    assert_gl_error(GL_NO_ERROR);
    assert_refused(program, 0, 32, GL_INVALID_VALUE);
}

static void a_program_that_was_never_linked_has_none(void **state)
{
    assert_has_no_attributes(assemble(two_attributes, NULL, white));
}

static void a_failed_link_leaves_none(void **state)
{
    GLuint program = build_program(two_attributes, white);
    attach_source(program, GL_VERTEX_SHADER, one_attribute);
    assert_link_fails(program, "main");
    assert_has_no_attributes(program);
}

static void a_program_that_awaits_deletion_still_answers(void **state)
{
    GLuint program = build_program(one_attribute, white);
    glDeleteProgram(program);
    assert_listed(program, "position", GL_FLOAT_VEC4, 1);
    glUseProgram(0);
    assert_refused(program, 0, 32, GL_INVALID_VALUE);
}

/* Section 11.1.1 of OpenGL 4.6 defines the command by the program's inputs. */
static void assert_agrees_with_inputs(GLuint program, GLint count)
{
    GLint inputs = -1, longest = -1;
    glGetProgramInterfaceiv(program, GL_PROGRAM_INPUT, GL_ACTIVE_RESOURCES, &inputs);
    glGetProgramInterfaceiv(program, GL_PROGRAM_INPUT, GL_MAX_NAME_LENGTH, &longest);
    assert_int_equal(inputs, count);
    assert_int_equal(program_integer(program, GL_ACTIVE_ATTRIBUTES), count);
    assert_int_equal(program_integer(program, GL_ACTIVE_ATTRIBUTE_MAX_LENGTH), longest);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        Attribute attribute = query(program, i, sizeof attribute.name), input = untouched;
        glGetProgramResourceName(program, GL_PROGRAM_INPUT, i, sizeof input.name, &input.length, input.name);
        input.size = indexed_integer(program, GL_PROGRAM_INPUT, i, GL_ARRAY_SIZE);
        input.type = (GLenum)indexed_integer(program, GL_PROGRAM_INPUT, i, GL_TYPE);
        assert_memory_equal(&attribute, &input, sizeof input);
    }
}

static void each_column_of_doubles_takes_one_location(void **state)
{
    static const struct {
        const char *name, *component;
        GLenum type;
        GLint columns;
    } types[] = {
        {"double", "", GL_DOUBLE, 1},
        {"dvec2", ".y", GL_DOUBLE_VEC2, 1},
        {"dvec3", ".z", GL_DOUBLE_VEC3, 1},
        {"dvec4", ".w", GL_DOUBLE_VEC4, 1},
        {"dmat2", "[1].y", GL_DOUBLE_MAT2, 2},
        {"dmat3", "[1].y", GL_DOUBLE_MAT3, 3},
        {"dmat4", "[1].y", GL_DOUBLE_MAT4, 4},
        {"dmat2x3", "[1].y", GL_DOUBLE_MAT2x3, 2},
        {"dmat2x4", "[1].y", GL_DOUBLE_MAT2x4, 2},
        {"dmat3x2", "[1].y", GL_DOUBLE_MAT3x2, 3},
        {"dmat3x4", "[1].y", GL_DOUBLE_MAT3x4, 3},
        {"dmat4x2", "[1].y", GL_DOUBLE_MAT4x2, 4},
        {"dmat4x3", "[1].y", GL_DOUBLE_MAT4x3, 4},
    };
    for (size_t i = 0; i < COUNT(types); i++) {
        char source[256];
        snprintf(source, sizeof source,
                 "#version 410\nlayout(location = 0) in %s w[2]; in %s one;\n"
                 "void main() { gl_Position = vec4(one%s + w[1]%s); }",
                 types[i].name, types[i].name, types[i].component, types[i].component);
        GLuint program = build_program(source, white);
        assert_agrees_with_inputs(program, 2);
        assert_listed(program, "one", types[i].type, 1);
        assert_listed(program, running_on_smalti() ? "w[0]" : "w", types[i].type, 2);
        assert_int_equal(glGetAttribLocation(program, "w[1]"), types[i].columns);
        if (running_on_smalti())
            assert_int_equal(glGetAttribLocation(program, "one"), 2 * types[i].columns);
    }
}

static void doubles_count_once_against_the_limit(void **state)
{
    if (!running_on_smalti())
        skip();
    assert_int_equal(get_integer(GL_MAX_VERTEX_ATTRIBS), 16);
    GLuint full =
        build_program(GLSL(410, in dmat4 m[4]; void main() { gl_Position = vec4(m[3][3]); }), white);
    assert_int_equal(glGetAttribLocation(full, "m[3]"), 12);
    const char *excess =
        GLSL(410, in dmat4 m[4]; in double d; void main() { gl_Position = vec4(m[3][3] * d); });
    assert_link_fails(assemble(excess, NULL, white), "no room");
}

static void draw_parameters_are_listed_without_a_location(void **state)
{
    static const char *const names[] = {"gl_DrawID", "gl_BaseVertex", "gl_BaseInstance"};
    for (size_t i = 0; i < COUNT(names); i++) {
        char source[128];
        snprintf(source, sizeof source, "#version 460\nvoid main() { gl_Position = vec4(%s); }", names[i]);
        GLuint program = build_program(source, white);
        assert_agrees_with_inputs(program, 1);
        assert_listed(program, names[i], GL_INT, 1);
        assert_int_equal(glGetAttribLocation(program, names[i]), -1);
    }
}

static void an_array_of_arrays_is_listed_by_its_inner_arrays(void **state)
{
    GLuint program =
        build_program(GLSL(430, layout(location = 2) in vec2 w[2][3]; void main() { gl_Position = vec4(w[0][2], w[1][2]); }), white);
    assert_listed(program, "w[0][0]", GL_FLOAT_VEC2, 3);
    assert_listed(program, "w[1][0]", GL_FLOAT_VEC2, 3);
    assert_int_equal(glGetAttribLocation(program, "w[1][2]"), 7);
}

static void a_separable_program_has_them_only_with_a_vertex_shader(void **state)
{
    GLuint vertex = make_separable(
        GL_VERTEX_SHADER, GLSL(410, in vec2 passed; in vec2 unused; out vec2 v; void main() { v = passed; }));
    assert_agrees_with_inputs(vertex, 1);
    assert_listed(vertex, "passed", GL_FLOAT_VEC2, 1);

    GLuint fragment = make_separable(GL_FRAGMENT_SHADER, GLSL(410, layout(location = 3) in vec4 v; out vec4 colour; void main() { colour = v; }));
    assert_int_equal(glGetProgramResourceLocation(fragment, GL_PROGRAM_INPUT, "v"), 3);
    assert_int_equal(program_integer(fragment, GL_ACTIVE_ATTRIBUTES), 0);
    assert_int_equal(glGetAttribLocation(fragment, "v"), -1);
    assert_refused(fragment, 0, 32, GL_INVALID_VALUE);
}

static void a_spirv_programs_attributes_have_places_but_no_names(void **state)
{
    static const struct {
        GLint location, size;
        GLenum type;
    } expected[] = {{1, 1, GL_FLOAT_VEC4}, {4, 2, GL_DOUBLE_MAT2x3}, {-1, 1, GL_INT}};
    static File file;
    read_file(&file, SPIRV_MODULES, "attributes.vert", ".spv");
    GLuint shader = glCreateShader(GL_VERTEX_SHADER), program = glCreateProgram();
    glShaderBinary(1, &shader, GL_SHADER_BINARY_FORMAT_SPIR_V, file.words, (GLsizei)file.size);
    ((PFNGLSPECIALIZESHADERPROC)eglGetProcAddress("glSpecializeShader"))(shader, "main", 0, NULL, NULL);
    glAttachShader(program, shader);
    glBindAttribLocation(program, 9, "position");
    link_program(program);

    assert_agrees_with_inputs(program, COUNT(expected));
    unsigned found = 0;
    for (GLuint i = 0; i < COUNT(expected); i++) {
        Attribute attribute = query(program, i, sizeof attribute.name);
        GLint location = indexed_integer(program, GL_PROGRAM_INPUT, i, GL_LOCATION);
        for (size_t j = 0; j < COUNT(expected); j++)
            found |= (unsigned)(location == expected[j].location && attribute.size == expected[j].size &&
                                attribute.type == expected[j].type)
                     << j;
        if (location >= 0)
            assert_string_equal(attribute.name, "");
    }
    assert_int_equal(found, 7);
    assert_int_equal(glGetAttribLocation(program, "position"), -1);
    assert_int_equal(glGetAttribLocation(program, ""), -1);
}

static void errors_leave_the_outputs_alone(void **state)
{
    GLuint program = build_program(two_attributes, white);
    assert_refused(0, 0, 32, GL_INVALID_VALUE);
    assert_refused(program + 100, 0, 32, GL_INVALID_VALUE);
    assert_refused(glCreateShader(GL_VERTEX_SHADER), 0, 32, GL_INVALID_OPERATION);
    assert_refused(program, 2, 32, GL_INVALID_VALUE);
    assert_refused(program, UINT32_MAX, 32, GL_INVALID_VALUE);
    assert_refused(program, 0, -1, GL_INVALID_VALUE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(indices_run_from_zero_to_the_count),
        API_TEST(every_type_is_reported),
        API_TEST(array_elements_have_consecutive_locations),
        API_TEST(built_ins_are_listed_without_a_location),
        LEGACY_TEST(conventional_attributes_are_listed_when_they_are_read),
        API_TEST(only_what_may_be_read_is_active),
        API_TEST(what_only_feedback_records_is_active),
        API_TEST(attributes_of_every_vertex_shader_are_listed_once),
        API_TEST(a_fragment_shaders_inputs_are_not_attributes),
        API_TEST(the_name_is_cut_and_terminated),
        API_TEST(length_may_be_null),
        API_TEST(an_empty_buffer_still_gives_size_and_type),
        API_TEST(results_are_those_of_the_last_link),
        API_TEST(a_program_that_was_never_linked_has_none),
        API_TEST(a_failed_link_leaves_none),
        API_TEST(a_program_that_awaits_deletion_still_answers),
        API_TEST(each_column_of_doubles_takes_one_location),
        API_TEST(doubles_count_once_against_the_limit),
        API_TEST(draw_parameters_are_listed_without_a_location),
        API_TEST(an_array_of_arrays_is_listed_by_its_inner_arrays),
        API_TEST(a_separable_program_has_them_only_with_a_vertex_shader),
        API_TEST(a_spirv_programs_attributes_have_places_but_no_names),
        API_TEST(errors_leave_the_outputs_alone),
    };
    return RUN_API_TESTS(tests);
}
