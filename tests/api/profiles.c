/* What a context of each profile reports and allows. */
#include "harness.h"

static bool lists_extension(const char *name)
{
    for (GLint i = 0; i < get_integer(GL_NUM_EXTENSIONS); i++)
        if (!strcmp((const char *)glGetStringi(GL_EXTENSIONS, (GLuint)i), name))
            return true;
    return false;
}

static void core_refuses_the_old_commands(void **state)
{
    glBegin(GL_POINTS);
    assert_gl_error(GL_INVALID_OPERATION);
    glColor3f(0, 0, 0);
    assert_gl_error(GL_INVALID_OPERATION);
    assert_int_equal(glGenLists(1), 0);
    assert_gl_error(GL_INVALID_OPERATION);
    glHint(GL_FOG_HINT, GL_NICEST);
    assert_gl_error(GL_INVALID_ENUM);
    glEnable(GL_VERTEX_ARRAY);
    assert_gl_error(GL_INVALID_ENUM);
    assert_false(lists_extension("GL_ARB_compatibility"));
}

static void compatibility_lists_its_extensions_both_ways(void **state)
{
    const char *all = (const char *)glGetString(GL_EXTENSIONS);
    for (GLint i = 0; i < get_integer(GL_NUM_EXTENSIONS); i++)
        assert_non_null(strstr(all, (const char *)glGetStringi(GL_EXTENSIONS, (GLuint)i)));
    assert_true(lists_extension("GL_ARB_compatibility"));
    assert_non_null(strstr((const char *)glGetString(GL_VERSION), "(Compatibility Profile)"));
    assert_int_equal(get_integer(GL_CONTEXT_PROFILE_MASK), GL_CONTEXT_COMPATIBILITY_PROFILE_BIT);
}

static void compatibility_takes_names_that_were_never_generated(void **state)
{
    glBindBuffer(GL_ARRAY_BUFFER, 70);
    assert_true(glIsBuffer(70));
    glBeginQuery(GL_SAMPLES_PASSED, 80);
    glEndQuery(GL_SAMPLES_PASSED);
    assert_true(glIsQuery(80));
    glBindVertexArray(90);
    assert_gl_error(GL_INVALID_OPERATION);
}

static void compatibility_names_the_default_vertex_array_0(void **state)
{
    GLuint elements = make_buffer(GL_ELEMENT_ARRAY_BUFFER, NULL, 4), other;
    glCreateVertexArrays(1, &other);
    glBindVertexArray(other);
    GLint binding = -1;
    glGetVertexArrayiv(0, GL_ELEMENT_ARRAY_BUFFER_BINDING, &binding);
    assert_int_equal(binding, elements);
}

static void compatibility_links_an_empty_program(void **state)
{
    GLuint program = glCreateProgram();
    link_program(program);
    glUseProgram(program);
    glColor3f(0, 1, 0);
    glRecti(-1, -1, 1, 1);
    assert_pixel(3, 3, 0, 255, 0, 255);
}

static void compatibility_reports_colours_as_fragments_are_clamped(void **state)
{
    GLfloat colour[4];
    glClearColor(2, 0, 0, 0);
    glGetFloatv(GL_COLOR_CLEAR_VALUE, colour);
    assert_true(colour[0] == 1);
    glClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_FALSE);
    glGetFloatv(GL_COLOR_CLEAR_VALUE, colour);
    assert_true(colour[0] == 2);
}

static void compatibility_keeps_the_old_hints(void **state)
{
    assert_int_equal(get_integer(GL_PERSPECTIVE_CORRECTION_HINT), GL_DONT_CARE);
    glHint(GL_FOG_HINT, GL_NICEST);
    assert_int_equal(get_integer(GL_FOG_HINT), GL_NICEST);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(core_refuses_the_old_commands),
        LEGACY_TEST(compatibility_lists_its_extensions_both_ways),
        LEGACY_TEST(compatibility_takes_names_that_were_never_generated),
        LEGACY_TEST(compatibility_names_the_default_vertex_array_0),
        LEGACY_TEST(compatibility_links_an_empty_program),
        LEGACY_TEST(compatibility_reports_colours_as_fragments_are_clamped),
        LEGACY_TEST(compatibility_keeps_the_old_hints),
    };
    return RUN_API_TESTS(tests);
}
