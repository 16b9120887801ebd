/* The usual budget for loops is far above a million turns, and yet ends a shader that would not. */
#include "guest.h"

enum { MILLION = 1000000 };

static GLuint run(const char *body, GLint n)
{
    static char source[1 << 15];
    snprintf(source, sizeof source,
             "#version 450\n"
             "layout(location = 0) uniform uint n; out uint x;\n"
             "void main() { x = uint(gl_FragCoord.x); %s }",
             body);
    glEnable(GL_DEBUG_OUTPUT);
    make_framebuffer(1, 1, GL_R32UI, GL_NONE);
    build_program(NULL, source);
    glUniform1ui(0, (GLuint)n);
    draw_full_screen();
    GLuint result = 0;
    glReadPixels(0, 0, 1, 1, GL_RED_INTEGER, GL_UNSIGNED_INT, &result);
    return result;
}

static GLuint stir(GLuint turns, GLuint repeats)
{
    GLuint x = 0;
    for (GLuint i = 0; i < turns; i++)
        for (GLuint j = 0; j < repeats; j++)
            x += i ^ x >> 7;
    return x;
}

static void ten_million_turns_are_right(void **state)
{
    assert_int_equal(run("for (uint i = 0u; i < n; i++) x += i ^ x >> 7;", 10 * MILLION),
                     stir(10 * MILLION, 1));
    assert_int_equal(count_abandoned(), 0);
}

static void a_million_turns_of_a_large_body_are_right(void **state)
{
    enum { STATEMENTS = 150 };
    static char body[1 << 14];
    char *end = stpcpy(body, "for (uint i = 0u; i < n; i++) {");
    for (int i = 0; i < STATEMENTS; i++)
        end = stpcpy(end, "x += i ^ x >> 7;");
    stpcpy(end, "}");
    assert_int_equal(run(body, MILLION), stir(MILLION, STATEMENTS));
    assert_int_equal(count_abandoned(), 0);
}

static void a_million_turns_around_other_loops_are_right(void **state)
{
    assert_int_equal(
        run("for (uint i = 0u; i < n * 50000u; i++) for (uint j = 0u; j < n; j++) x += i ^ x >> 7;", 20),
        stir(MILLION, 20));
    assert_int_equal(
        run("for (uint i = 0u; i < n; i++) for (uint j = 0u; j < 1000u; j++) x += i ^ x >> 7;", 1000),
        stir(1000, 1000));
    assert_int_equal(count_abandoned(), 0);
}

static void an_endless_shader_ends(void **state)
{
    run("for (uint i = n; i != 0u; i += 2u) x += i;", 1);
    assert_int_equal(count_abandoned(), 1);
    assert_still_draws();
}

int main(void)
{
    unsetenv("SMALTI_LOOP_BUDGET");
    const struct CMUnitTest tests[] = {
        API_TEST(ten_million_turns_are_right),
        API_TEST(a_million_turns_of_a_large_body_are_right),
        API_TEST(a_million_turns_around_other_loops_are_right),
        API_TEST(an_endless_shader_ends),
    };
    return RUN_API_TESTS(tests);
}
