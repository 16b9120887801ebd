/* Subroutine uniforms as the API sets and lists them. */
#include "programs.h"

enum { ONE = 0, TWO = 3, OTHER = 1, LOCATIONS = 4 };

static const char fragment[] = "#version 430\n"
                               "subroutine float Number(); subroutine float Other(int n);\n"
                               "layout(index = 0) subroutine(Number) float one() { return 1; }\n"
                               "layout(index = 3) subroutine(Number) float two() { return 2; }\n"
                               "layout(index = 1) subroutine(Other) float other(int n) { return n; }\n"
                               "layout(location = 2) subroutine uniform Number numbers[2]; layout(location = "
                               "0) subroutine uniform Other only;\n"
                               "uniform float u; out vec4 colour;\n"
                               "void main() { colour = vec4(numbers[0](), numbers[1](), only(5), u); }";

static void choose(GLuint first, GLuint second)
{
    glUniformSubroutinesuiv(GL_FRAGMENT_SHADER, LOCATIONS, (GLuint[]){OTHER, 0, first, second});
}

static GLuint chosen(GLint location)
{
    GLuint index = 77;
    glGetUniformSubroutineuiv(GL_FRAGMENT_SHADER, location, &index);
    return index;
}

static void choices_last_until_a_program_is_used(void **state)
{
    GLuint program = build_program(NULL, fragment), first = chosen(2);
    choose(TWO, ONE);
    assert_draws(2, 1, 5, 0);
    glUniform1f(glGetUniformLocation(program, "u"), 6);
    assert_draws(2, 1, 5, 6);
    choose(TWO, TWO);
    assert_draws(2, 2, 5, 6);
    choose(ONE + TWO - first, ONE);
    glUseProgram(program);
    assert_int_equal(chosen(2), first);
}

static void each_context_has_its_own_choices(void **state)
{
    GLuint program = build_program(NULL, fragment);
    EGLContext first = eglGetCurrentContext(), second = make_context(first);
    EGLSurface surface = eglGetCurrentSurface(EGL_DRAW);
    choose(TWO, ONE);
    assert_draws(2, 1, 5, 0);

    assert_true(eglMakeCurrent(test_display(), surface, surface, second));
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glUseProgram(program);
    choose(ONE, TWO);
    assert_draws(1, 2, 5, 0);

    assert_true(eglMakeCurrent(test_display(), surface, surface, first));
    assert_draws(2, 1, 5, 0);
    eglDestroyContext(test_display(), second);
}

static void declared_indices_and_locations_leave_gaps(void **state)
{
    GLuint program = build_program(NULL, fragment);
    GLint count = 0, compatible[2] = {0};
    assert_int_equal(glGetSubroutineIndex(program, GL_FRAGMENT_SHADER, "two"), TWO);
    assert_int_equal(glGetSubroutineIndex(program, GL_VERTEX_SHADER, "two"), GL_INVALID_INDEX);
    assert_int_equal(glGetSubroutineUniformLocation(program, GL_FRAGMENT_SHADER, "numbers[1]"), 3);
    assert_int_equal(glGetUniformLocation(program, "numbers"), -1);
    glGetProgramStageiv(program, GL_FRAGMENT_SHADER, GL_ACTIVE_SUBROUTINE_UNIFORM_LOCATIONS, &count);
    assert_int_equal(count, LOCATIONS);
    assert_int_equal(chosen(1), GL_INVALID_INDEX);

    GLuint index = glGetProgramResourceIndex(program, GL_FRAGMENT_SUBROUTINE_UNIFORM, "numbers");
    assert_int_equal(
        indexed_integer(program, GL_FRAGMENT_SUBROUTINE_UNIFORM, index, GL_NUM_COMPATIBLE_SUBROUTINES), 2);
    glGetActiveSubroutineUniformiv(program, GL_FRAGMENT_SHADER, index, GL_COMPATIBLE_SUBROUTINES, compatible);
    assert_int_equal(1 << compatible[0] | 1 << compatible[1], 1 << ONE | 1 << TWO);
}

static void a_refused_choice_changes_nothing(void **state)
{
    build_program(NULL, fragment);
    choose(TWO, TWO);
    choose(ONE, OTHER);
    assert_gl_error(GL_INVALID_OPERATION);
    choose(ONE, 2);
    assert_gl_error(GL_INVALID_VALUE);
    choose(ONE, 4);
    assert_gl_error(GL_INVALID_VALUE);
    glUniformSubroutinesuiv(GL_FRAGMENT_SHADER, 1, (GLuint[]){OTHER});
    assert_gl_error(GL_INVALID_VALUE);
    glUniformSubroutinesuiv(GL_GEOMETRY_SHADER, 0, NULL);
    assert_gl_error(GL_INVALID_OPERATION);
    assert_draws(2, 2, 5, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(choices_last_until_a_program_is_used),
        API_TEST(each_context_has_its_own_choices),
        API_TEST(declared_indices_and_locations_leave_gaps),
        API_TEST(a_refused_choice_changes_nothing),
    };
    return RUN_API_TESTS(tests);
}
