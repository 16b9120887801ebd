/* Locations, components, bindings and offsets that a shader declares, and the resources that show them. */
#include <stdio.h>

#include "programs.h"

#define VERTEX FULL_SCREEN_IN(440)
#define FRAGMENT "#version 440\nout vec4 colour;\n"

static void varyings_match_by_location_and_component(void **state)
{
    build_program(
        VERTEX
        "layout(location = 1, component = 3) out float a[2]; layout(location = 1) out vec3 b;\n"
        "layout(location = 4) flat out dvec3 c; layout(location = 5, component = 2) flat out double d;\n"
        "void main() { gl_Position = corner(); a[1] = 1; b.z = 2; c.z = 3; d = 4; }",
        FRAGMENT
        "layout(location = 5, component = 2) flat in double w; layout(location = 4) flat in dvec3 z;\n"
        "layout(location = 1) in vec3 y; layout(location = 1, component = 3) in float x[2];\n"
        "void main() { colour = vec4(x[1], y.z, z.z, w); }");
    assert_draws(1, 2, 3, 4);
}

static void attributes_and_outputs_may_share_a_location(void **state)
{
    GLuint program = build_program(
        VERTEX
        "layout(location = 2, component = 1) in vec2 a; layout(location = 2, component = 3) in float b;\n"
        "out vec3 v; void main() { gl_Position = corner(); v = vec3(a, b); }",
        "#version 440\nin vec3 v; layout(location = 0, component = 1) out vec3 rest; layout(location = 0) "
        "out float red;\n"
        "void main() { rest = v; red = 9; }");
    glVertexAttrib4f(2, 1, 2, 3, 4);
    assert_draws(9, 2, 3, 4);
    assert_int_equal(named_integer(program, GL_PROGRAM_INPUT, "b", GL_LOCATION_COMPONENT), 3);
    assert_int_equal(named_integer(program, GL_PROGRAM_OUTPUT, "rest", GL_LOCATION_COMPONENT), 1);
}

static void declarations_must_not_collide(void **state)
{
    static const char *const cases[][2] = {
        {"layout(location = 0) out dvec4 a; layout(location = 1) out float b;", "overlaps"},
        {"layout(location = 0) out int a; layout(location = 0, component = 1) out float b;",
         "differs in type"},
        {"layout(location = 0) flat out float a; layout(location = 0, component = 1) out float b;",
         "differs"},
        {"layout(location = 31) out mat2 a;", "reaches location 32"},
        {"out float gl_ClipDistance[5]; out float gl_CullDistance[4];", "9 clip and cull distances"},
        {"struct S { float x, y[2]; }; layout(location = 0) uniform S a[2]; layout(location = 5) uniform int "
         "b;",
         "overlaps"},
        {"layout(binding = 0) uniform atomic_uint a[2]; layout(binding = 0, offset = 4) uniform atomic_uint "
         "b;",
         "overlaps"},
        {"layout(xfb_offset = 0) out vec2 a; layout(xfb_offset = 4) out float b;", "overlaps"},
        {"layout(xfb_offset = 8, xfb_stride = 12) out vec2 a;", "xfb_stride"},
        {"layout(xfb_offset = 0, xfb_stride = 12) out double a;", "xfb_stride"},
    };
    if (!running_on_smalti())
        skip();
    for (size_t i = 0; i < COUNT(cases); i++) {
        char source[256];
        snprintf(source, sizeof source, "#version 450\n%s\nvoid main() {}", cases[i][0]);
        assert_link_fails(assemble(source, NULL, NULL), cases[i][1]);
    }
}

static void a_declared_uniform_location_stays_taken(void **state)
{
    GLuint program =
        build_program(NULL, FRAGMENT "struct S { float x, y[2]; }; layout(location = 4) uniform S s[2];\n"
                                     "layout(location = 0) uniform float unused; uniform float other;\n"
                                     "void main() { colour = vec4(s[0].x, s[1].x, s[1].y[1], other); }");
    assert_int_equal(glGetUniformLocation(program, "s[1].y[1]"), 9);
    assert_int_not_equal(glGetUniformLocation(program, "other"), 0);
    glUniform1f(0, 5);
    glUniform1f(4, 1);
    glUniform1f(7, 2);
    glUniform1f(9, 3);
    assert_draws(1, 2, 3, 0);
    glUniform1f(100, 5);
    assert_gl_error(GL_INVALID_OPERATION);
}

static void stages_must_agree_on_what_both_declare(void **state)
{
    static const char vertex[] = VERTEX "layout(location = 3, binding = 6) uniform sampler2D s[2];\n"
                                        "void main() { gl_Position = texture(s[1], vec2(0)); }";
#define SAMPLES "uniform sampler2D s[2]; void main() { colour = texture(s[0], vec2(0)); }"
    GLint unit = 0;
    glGetUniformiv(build_program(vertex, FRAGMENT SAMPLES), 4, &unit);
    assert_int_equal(unit, 7);
    assert_link_fails(assemble(vertex, NULL, FRAGMENT "layout(binding = 5) " SAMPLES), "binding");
    assert_link_fails(assemble(vertex, NULL, FRAGMENT "layout(location = 5) " SAMPLES), "location");
}

static void doubles_are_set_transposed_and_read_back_in_any_type(void **state)
{
    GLuint program = build_program(NULL, FRAGMENT "layout(location = 1) uniform dmat2x3 m;\n"
                                                  "void main() { colour = vec4(m[0].xz, m[1].xz); }");
    glProgramUniformMatrix2x3dv(program, 1, 1, GL_TRUE, (double[]){1, 2, 3, 4, 5, 6.75});
    assert_draws(1, 5, 2, 6.75F);
    GLint whole[6];
    glGetnUniformiv(program, 1, sizeof whole, whole);
    assert_memory_equal(whole, ((GLint[]){1, 3, 5, 2, 4, 7}), sizeof whole);
    glGetnUniformdv(program, 1, sizeof whole, (double[6]){0});
    assert_gl_error(GL_INVALID_OPERATION);
    glUniformMatrix2x3fv(1, 1, GL_FALSE, (float[6]){0});
    assert_gl_error(GL_INVALID_OPERATION);
}

static void buffer_variables_show_only_the_first_of_a_top_level_array(void **state)
{
    GLuint program = build_program(
        NULL, FRAGMENT
        "struct S { float f; vec2 v[3]; };\n"
        "layout(std430, binding = 4) buffer B { layout(offset = 16) float grid[2][5]; S rest[]; } b[2];\n"
        "void main() { colour = vec4(b[1].grid[1][4], b[1].rest[9].f, b[1].rest[9].v[2]); }");
    static const struct {
        const char *name;
        GLint offset, size, stride, top_size, top_stride;
    } members[] = {{"B.grid[0][0]", 16, 5, 4, 2, 20},
                   {"B.rest[0].f", 56, 1, 0, 0, 32},
                   {"B.rest[0].v", 64, 3, 8, 0, 32}};
    for (size_t i = 0; i < COUNT(members); i++) {
        const char *name = members[i].name;
        assert_int_equal(named_integer(program, GL_BUFFER_VARIABLE, name, GL_OFFSET), members[i].offset);
        assert_int_equal(named_integer(program, GL_BUFFER_VARIABLE, name, GL_ARRAY_SIZE), members[i].size);
        assert_int_equal(named_integer(program, GL_BUFFER_VARIABLE, name, GL_ARRAY_STRIDE),
                         members[i].stride);
        assert_int_equal(named_integer(program, GL_BUFFER_VARIABLE, name, GL_TOP_LEVEL_ARRAY_SIZE),
                         members[i].top_size);
        assert_int_equal(named_integer(program, GL_BUFFER_VARIABLE, name, GL_TOP_LEVEL_ARRAY_STRIDE),
                         members[i].top_stride);
    }
    assert_int_equal(named_integer(program, GL_SHADER_STORAGE_BLOCK, "B[1]", GL_NUM_ACTIVE_VARIABLES), 3);
    assert_int_equal(named_integer(program, GL_SHADER_STORAGE_BLOCK, "B[1]", GL_BUFFER_BINDING), 5);
    assert_int_equal(named_integer(program, GL_SHADER_STORAGE_BLOCK, "B[1]", GL_BUFFER_DATA_SIZE), 96);
    assert_true(named_integer(program, GL_SHADER_STORAGE_BLOCK, "B[1]", GL_REFERENCED_BY_FRAGMENT_SHADER));
}

static void counters_with_one_binding_share_a_buffer(void **state)
{
    GLuint program =
        build_program(VERTEX "layout(binding = 3, offset = 20) uniform atomic_uint far;\n"
                             "void main() { gl_Position = corner(); atomicCounterIncrement(far); }",
                      FRAGMENT "layout(binding = 3, offset = 4) uniform atomic_uint near[2]; layout(binding "
                               "= 1) uniform atomic_uint unused;\n"
                               "void main() { colour = vec4(atomicCounter(near[1])); }");
    assert_int_equal(program_integer(program, GL_ACTIVE_ATOMIC_COUNTER_BUFFERS), 1);
    assert_int_equal(indexed_integer(program, GL_ATOMIC_COUNTER_BUFFER, 0, GL_BUFFER_BINDING), 3);
    assert_int_equal(indexed_integer(program, GL_ATOMIC_COUNTER_BUFFER, 0, GL_BUFFER_DATA_SIZE), 24);
    assert_int_equal(indexed_integer(program, GL_ATOMIC_COUNTER_BUFFER, 0, GL_NUM_ACTIVE_VARIABLES), 2);
    assert_int_equal(named_integer(program, GL_UNIFORM, "near", GL_ARRAY_STRIDE), 4);
    assert_int_equal(named_integer(program, GL_UNIFORM, "far", GL_TYPE), GL_UNSIGNED_INT_ATOMIC_COUNTER);
    assert_int_equal(glGetUniformLocation(program, "far"), -1);
    glGetProgramResourceIndex(program, GL_ATOMIC_COUNTER_BUFFER, "far");
    assert_gl_error(GL_INVALID_ENUM);
}

/* Records one vertex into bindings 0 and 1, whose words start as -1. */
static void record_vertex(float words[2][8])
{
    GLuint buffers[2];
    for (GLuint i = 0; i < 2; i++) {
        buffers[i] = make_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, (float[]){-1, -1, -1, -1, -1, -1, -1, -1},
                                 sizeof words[i]);
        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, i, buffers[i]);
    }
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, 1);
    glEndTransformFeedback();
    for (GLuint i = 0; i < 2; i++)
        glGetNamedBufferSubData(buffers[i], 0, sizeof words[i], words[i]);
}

static void feedback_qualifiers_outrank_names(void **state)
{
    GLuint program = assemble(
        VERTEX "layout(xfb_buffer = 0, xfb_stride = 24) out B { float a; layout(xfb_offset = 8) vec2 b; } "
               "blocks[2];\n"
               "void main() { blocks[0].a = 9; blocks[0].b = vec2(1, 2); blocks[1].b = vec2(3, 4); }",
        NULL, NULL);
    glTransformFeedbackVaryings(program, 1, &(const char *){"absent"}, GL_INTERLEAVED_ATTRIBS);
    link_program(program);
    glUseProgram(program);
    float words[2][8];
    record_vertex(words);
    assert_memory_equal(
        words, ((float[2][8]){{-1, -1, 1, 2, -1, -1, -1, -1}, {-1, -1, 3, 4, -1, -1, -1, -1}}), sizeof words);
    assert_int_equal(
        named_integer(program, GL_TRANSFORM_FEEDBACK_VARYING, "B[1].b", GL_TRANSFORM_FEEDBACK_BUFFER_INDEX),
        1);
    assert_int_equal(
        indexed_integer(program, GL_TRANSFORM_FEEDBACK_BUFFER, 0, GL_TRANSFORM_FEEDBACK_BUFFER_STRIDE), 24);
}

static void special_names_skip_components_and_buffers(void **state)
{
    static const char *const names[] = {"gl_SkipComponents2", "a[1]", "gl_NextBuffer", "b",
                                        "gl_SkipComponents1"};
    GLuint program = assemble(VERTEX "out float a[2], b; void main() { a[1] = 1; b = 2; }", NULL, NULL);
    glTransformFeedbackVaryings(program, 3, names, GL_SEPARATE_ATTRIBS);
    assert_gl_error(GL_INVALID_OPERATION);
    glTransformFeedbackVaryings(program, COUNT(names), names, GL_INTERLEAVED_ATTRIBS);
    link_program(program);
    glUseProgram(program);
    float words[2][8];
    record_vertex(words);
    assert_memory_equal(words,
                        ((float[2][8]){{-1, -1, 1, -1, -1, -1, -1, -1}, {2, -1, -1, -1, -1, -1, -1, -1}}),
                        sizeof words);
    assert_int_equal(indexed_integer(program, GL_TRANSFORM_FEEDBACK_VARYING, 0, GL_TYPE), GL_NONE);
    assert_int_equal(indexed_integer(program, GL_TRANSFORM_FEEDBACK_VARYING, 0, GL_ARRAY_SIZE), 2);
    assert_int_equal(indexed_integer(program, GL_TRANSFORM_FEEDBACK_VARYING, 0, GL_OFFSET), -1);
    assert_int_equal(glGetProgramResourceIndex(program, GL_TRANSFORM_FEEDBACK_VARYING, names[0]),
                     GL_INVALID_INDEX);
    assert_int_equal(
        indexed_integer(program, GL_TRANSFORM_FEEDBACK_BUFFER, 1, GL_TRANSFORM_FEEDBACK_BUFFER_STRIDE), 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(varyings_match_by_location_and_component),
        API_TEST(attributes_and_outputs_may_share_a_location),
        API_TEST(declarations_must_not_collide),
        API_TEST(a_declared_uniform_location_stays_taken),
        API_TEST(stages_must_agree_on_what_both_declare),
        API_TEST(doubles_are_set_transposed_and_read_back_in_any_type),
        API_TEST(buffer_variables_show_only_the_first_of_a_top_level_array),
        API_TEST(counters_with_one_binding_share_a_buffer),
        API_TEST(feedback_qualifiers_outrank_names),
        API_TEST(special_names_skip_components_and_buffers),
    };
    return RUN_API_TESTS(tests);
}
