/* The lives of shader and program objects. */
#include "programs.h"

static const char vertex[] = FULL_SCREEN "void main() { gl_Position = corner(); }\n";
static const char ones[] = "#version 330\n"
                           "uniform float u = 1.; out vec4 colour;\n"
                           "void main() { colour = vec4(u); }\n";
static const char twos[] = "#version 330\n"
                           "out vec4 colour;\n"
                           "void main() { colour = vec4(2); }\n";

static GLint shader_integer(GLuint shader, GLenum pname)
{
    GLint value = INT32_MIN;
    glGetShaderiv(shader, pname, &value);
    return value;
}

static void source_is_joined_from_its_strings(void **state)
{
    GLuint shader = glCreateShader(GL_GEOMETRY_SHADER);
    assert_int_equal(shader_integer(shader, GL_SHADER_TYPE), GL_GEOMETRY_SHADER);
    assert_int_equal(shader_integer(shader, GL_SHADER_SOURCE_LENGTH), 0);
    glShaderSource(shader, 3, (const char *[]){"one ", "two and more", ""}, (GLint[]){-1, 3, 0});
    assert_int_equal(shader_integer(shader, GL_SHADER_SOURCE_LENGTH), sizeof "one two");

    char text[16];
    GLsizei length = 0;
    glGetShaderSource(shader, sizeof text, &length, text);
    assert_string_equal(text, "one two");
    glGetShaderSource(shader, 3, &length, text);
    assert_string_equal(text, "on");
    assert_int_equal(length, 2);
}

static void each_compilation_replaces_the_log(void **state)
{
    GLuint shader = glCreateShader(GL_FRAGMENT_SHADER);
    glShaderSource(shader, 1, (const char *[]){"void main() { absent; }"}, NULL);
    glCompileShader(shader);
    assert_false(shader_integer(shader, GL_COMPILE_STATUS));
    char log[512];
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    assert_non_null(strstr(log, "absent"));
    assert_int_equal(shader_integer(shader, GL_INFO_LOG_LENGTH), strlen(log) + 1);

    glShaderSource(shader, 1, (const char *[]){twos}, NULL);
    glCompileShader(shader);
    assert_true(shader_integer(shader, GL_COMPILE_STATUS));
    assert_int_equal(shader_integer(shader, GL_INFO_LOG_LENGTH), 0);
}

static void names_are_of_one_kind(void **state)
{
    GLuint shader = glCreateShader(GL_VERTEX_SHADER), program = glCreateProgram();
    assert_true(glIsShader(shader) && glIsProgram(program));
    assert_false(glIsShader(program) || glIsProgram(shader) || glIsProgram(0));
    glCompileShader(program);
    assert_gl_error(GL_INVALID_OPERATION);
    glDeleteProgram(shader);
    assert_gl_error(GL_INVALID_OPERATION);
    glLinkProgram(program + shader + 1);
    assert_gl_error(GL_INVALID_VALUE);
    glDeleteShader(0);
    glDeleteProgram(0);
    assert_gl_error(GL_NO_ERROR);
    assert_int_equal(glCreateShader(GL_TEXTURE_2D), 0);
    assert_gl_error(GL_INVALID_ENUM);
}

static void a_shader_is_attached_once(void **state)
{
    GLuint program = glCreateProgram();
    GLuint first = compile_shader(GL_VERTEX_SHADER, vertex),
           second = compile_shader(GL_FRAGMENT_SHADER, twos);
    glAttachShader(program, first);
    glAttachShader(program, second);
    glAttachShader(program, first);
    assert_gl_error(GL_INVALID_OPERATION);
    glDetachShader(program, first);
    glDetachShader(program, first);
    assert_gl_error(GL_INVALID_OPERATION);

    GLuint attached[2] = {0};
    GLsizei count = 0;
    glGetAttachedShaders(program, 2, &count, attached);
    assert_int_equal(count, 1);
    assert_int_equal(attached[0], second);
}

static void deletion_waits_for_the_last_use(void **state)
{
    GLuint program = assemble(vertex, NULL, NULL);
    GLuint shader = attach_source(program, GL_FRAGMENT_SHADER, twos);
    link_program(program);
    glUseProgram(program);
    glDeleteProgram(program);
    glDeleteProgram(program);
    glUseProgram(program);
    assert_true(program_integer(program, GL_DELETE_STATUS) && shader_integer(shader, GL_DELETE_STATUS));
    make_framebuffer(1, 1, GL_RGBA32F, GL_NONE);
    draw_full_screen();

    glUseProgram(0);
    assert_false(glIsProgram(program) || glIsShader(shader));
    assert_pixel_near(0, 0, 2, 2, 2, 2, 0);
}

static void deletion_waits_for_other_contexts(void **state)
{
    GLuint program = build_program(vertex, twos);
    EGLContext first = eglGetCurrentContext(), second = make_context(first);
    assert_true(eglMakeCurrent(test_display(), EGL_NO_SURFACE, EGL_NO_SURFACE, second));
    glDeleteProgram(program);
    assert_true(glIsProgram(program));
    assert_true(eglDestroyContext(test_display(), first));
    assert_false(glIsProgram(program));
}

static void relinking_replaces_the_executable_in_use(void **state)
{
    GLuint program = assemble(vertex, NULL, NULL);
    GLuint shader = attach_source(program, GL_FRAGMENT_SHADER, ones);
    link_program(program);
    glUseProgram(program);
    glShaderSource(shader, 1, (const char *[]){twos}, NULL);
    glCompileShader(shader);
    assert_draws(1, 1, 1, 1);
    link_program(program);
    assert_draws(2, 2, 2, 2);
}

static void a_failed_link_keeps_the_executable_in_use(void **state)
{
    GLuint program = build_program(vertex, ones);
    glUniform1f(glGetUniformLocation(program, "u"), 5);
    attach_source(program, GL_FRAGMENT_SHADER, twos);
    assert_link_fails(program, "main");
    if (running_on_smalti())
        assert_draws(5, 5, 5, 5);

    assert_int_equal(glGetUniformLocation(program, "u"), -1);
    assert_gl_error(GL_INVALID_OPERATION);
    glUseProgram(program);
    assert_gl_error(GL_INVALID_OPERATION);
    assert_int_equal(get_integer(GL_CURRENT_PROGRAM), program);
    glValidateProgram(program);
    assert_false(program_integer(program, GL_VALIDATE_STATUS));
}

static void each_program_keeps_its_uniforms(void **state)
{
    GLuint first = build_program(vertex, ones);
    glUniform1f(glGetUniformLocation(first, "u"), 5);
    build_program(vertex, ones);
    assert_draws(1, 1, 1, 1);
    glUseProgram(first);
    assert_draws(5, 5, 5, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(source_is_joined_from_its_strings),
        API_TEST(each_compilation_replaces_the_log),
        API_TEST(names_are_of_one_kind),
        API_TEST(a_shader_is_attached_once),
        API_TEST(deletion_waits_for_the_last_use),
        API_TEST(deletion_waits_for_other_contexts),
        API_TEST(relinking_replaces_the_executable_in_use),
        API_TEST(a_failed_link_keeps_the_executable_in_use),
        API_TEST(each_program_keeps_its_uniforms),
    };
    return RUN_API_TESTS(tests);
}
