/* glGetProgramBinary and glProgramBinary. */
#include "programs.h"

typedef struct Binary {
    GLenum format;
    GLsizei length;
    uint8_t bytes[1 << 16];
} Binary;

static const char vertex[] = FULL_SCREEN "in float weight; out float v;\n"
                                         "void main() { gl_Position = corner(); v = weight; }";
static const char fragment[] =
    "#version 420\n"
    "in float v; uniform float u = 2; layout(binding = 3) uniform Block { float b; };\n"
    "out vec4 colour; void main() { colour = vec4(v, u, 0, 1); }";
static Binary binary;

static void save(GLuint program)
{
    glGetProgramBinary(program, sizeof binary.bytes, &binary.length, &binary.format, binary.bytes);
    assert_gl_error(GL_NO_ERROR);
    assert_int_equal(binary.length, program_integer(program, GL_PROGRAM_BINARY_LENGTH));
}

static bool load(GLuint program, GLsizei length)
{
    glProgramBinary(program, binary.format, binary.bytes, length);
    assert_gl_error(GL_NO_ERROR);
    return program_integer(program, GL_LINK_STATUS);
}

static void a_binary_restores_the_link_with_its_first_values(void **state)
{
    GLuint program = assemble(vertex, NULL, fragment), copy = glCreateProgram();
    glBindAttribLocation(program, 5, "weight");
    glTransformFeedbackVaryings(program, 1, &(const char *){"v"}, GL_SEPARATE_ATTRIBS);
    link_program(program);
    glProgramUniform1f(program, glGetUniformLocation(program, "u"), 9);
    glUniformBlockBinding(program, 0, 1);
    glBindAttribLocation(program, 6, "weight");
    save(program);
    glDeleteProgram(program);

    assert_true(load(copy, binary.length));
    assert_int_equal(glGetAttribLocation(copy, "weight"), 5);
    assert_int_equal(named_integer(copy, GL_UNIFORM_BLOCK, "Block", GL_BUFFER_BINDING), 3);
    assert_int_equal(program_integer(copy, GL_TRANSFORM_FEEDBACK_VARYINGS), 1);
    assert_int_equal(program_integer(copy, GL_TRANSFORM_FEEDBACK_BUFFER_MODE), GL_SEPARATE_ATTRIBS);
    glUseProgram(copy);
    glVertexAttrib1f(5, 7);
    assert_draws(7, 2, 0, 1);
}

static void a_loaded_program_is_separable_and_can_be_saved_again(void **state)
{
    GLuint copy = glCreateProgram();
    save(make_separable(GL_FRAGMENT_SHADER, fragment));
    for (int turn = 0; turn < 2; turn++) {
        assert_true(load(copy, binary.length));
        assert_true(program_integer(copy, GL_PROGRAM_SEPARABLE));
        save(copy);
    }
}

static void a_binary_holds_what_was_compiled_and_not_a_later_source(void **state)
{
    GLuint program = assemble(vertex, NULL, NULL), copy = glCreateProgram();
    glShaderSource(attach_source(program, GL_FRAGMENT_SHADER, fragment), 1, &(const char *){"nonsense"},
                   NULL);
    link_program(program);
    save(program);
    assert_true(load(copy, binary.length));
}

/* The first bytes name the build. */
static void any_change_or_cut_is_refused(void **state)
{
    if (!running_on_smalti())
        skip();
    GLuint program = build_program(vertex, fragment);
    save(program);
    for (GLsizei i = 0; i < binary.length; i++) {
        assert_false(load(program, i));
        binary.bytes[i] ^= 1;
        assert_false(load(program, binary.length));
        binary.bytes[i] ^= 1;
    }
    assert_true(program_integer(program, GL_INFO_LOG_LENGTH));
    assert_int_equal(program_integer(program, GL_PROGRAM_BINARY_LENGTH), 0);
    assert_draws(0, 2, 0, 1);
    assert_true(load(program, binary.length));
}

static void bad_arguments_are_refused(void **state)
{
    GLuint program = build_program(vertex, fragment);
    save(program);
    assert_int_equal(get_integer(GL_PROGRAM_BINARY_FORMATS), binary.format);
    glGetProgramBinary(program, binary.length - 1, NULL, &binary.format, binary.bytes);
    assert_gl_error(GL_INVALID_OPERATION);
    glGetProgramBinary(glCreateProgram(), sizeof binary.bytes, NULL, &binary.format, binary.bytes);
    assert_gl_error(GL_INVALID_OPERATION);
    glProgramBinary(program, binary.format, binary.bytes, -1);
    assert_gl_error(GL_INVALID_VALUE);
    glProgramBinary(program, binary.format + 1, binary.bytes, binary.length);
    assert_gl_error(GL_INVALID_ENUM);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(a_binary_restores_the_link_with_its_first_values),
        API_TEST(a_loaded_program_is_separable_and_can_be_saved_again),
        API_TEST(a_binary_holds_what_was_compiled_and_not_a_later_source),
        API_TEST(any_change_or_cut_is_refused),
        API_TEST(bad_arguments_are_refused),
    };
    return RUN_API_TESTS(tests);
}
