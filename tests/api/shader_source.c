/* Shader text as programs really hand it over, through glShaderSource to the pixels and the log. */
#include "harness.h"

/* A string whose length counts its terminator. */
#define WITH_NUL(text) text, sizeof(text)

static GLuint compile_two(const char *first, GLint first_length, const char *second, GLint second_length)
{
    GLuint shader = glCreateShader(GL_FRAGMENT_SHADER);
    glShaderSource(shader, 2, (const char *[]){first, second}, (const GLint[]){first_length, second_length});
    glCompileShader(shader);
    return shader;
}

static void saved_files_draw_as_clean_ones(void **state)
{
    if (!running_on_smalti())
        skip();
    GLuint program = build_program(NULL, GLSL(330, out vec4 colour; void main() { colour = vec4(0); }));
    GLuint shaders[2];
    glGetAttachedShaders(program, 2, NULL, shaders);
    for (int i = 0; i < 2; i++) {
        GLint type;
        glGetShaderiv(shaders[i], GL_SHADER_TYPE, &type);
        if (type == GL_FRAGMENT_SHADER)
            glDetachShader(program, shaders[i]);
    }
    glAttachShader(program, compile_two(WITH_NUL("\xef\xbb\xbf#version 330\r\n"),
                                        WITH_NUL("\xef\xbb\xbf// caf\xe9 in C:\\shaders\\\r\n"
                                                 "out vec4 colour;\r"
                                                 "#if 0\r\nit's \xff\r\n#endif\r\n"
                                                 "#define PLACE \\\r\n    vec2(__FILE__, __LINE__)\r\n"
                                                 "void main() { colour = vec4(PLACE / 255.0, 0, 1); };")));
    link_program(program);
    draw_full_screen();
    assert_pixel(0, 0, 1, 8, 0, 255);
}

static void the_log_names_the_string_and_its_line(void **state)
{
    if (!running_on_smalti())
        skip();
    GLuint shader = compile_two("#version 330\nout vec4 colour;\n", -1, "\n  #extension all : warn\n", -1);
    char log[256];
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    assert_string_equal(log, "1:2(3): error: #extension comes after code: move it above the first "
                             "declaration, just below #version\n"
                             "      #extension all : warn\n"
                             "      ^\n");
}

static void a_warning_extension_warns_where_it_is_needed(void **state)
{
    static const char code[] = "#extension GL_ARB_gpu_shader5 : warn\nvoid main() { bitCount(1); }";
    if (!running_on_smalti())
        skip();
    char log[256];
    glGetShaderInfoLog(compile_two("#version 330\n", -1, code, -1), sizeof log, NULL, log);
    assert_non_null(strstr(log, "warning: bitCount uses the extension GL_ARB_gpu_shader5"));
    glGetShaderInfoLog(compile_two("#version 400\n", -1, code, -1), sizeof log, NULL, log);
    assert_string_equal(log, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(saved_files_draw_as_clean_ones),
        API_TEST(the_log_names_the_string_and_its_line),
        API_TEST(a_warning_extension_warns_where_it_is_needed),
    };
    return RUN_API_TESTS(tests);
}
