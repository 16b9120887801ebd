/* Runs every exhibit under `smalti run --explain`, and checks what is said.
 *
 * `gallery NAME` runs one, and `gallery NAME mended` its twin. It prints what KHR_debug was sent, and then a
 * hash of the pictures that it read. */
#include "gallery.h"

#include <locale.h>
#include <stdio.h>

#include "../command/shell.h"

#define GALLERY "\"$BUILD/tests/explain/gallery\" "

static uint32_t picture_hash;

void feed_triangle(void)
{
    static const float corners[] = {-0.5F, -0.5F, 0.5F, -0.5F, 0, 0.5F};
    make_buffer(GL_ARRAY_BUFFER, corners, sizeof corners);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
}

GLuint set_scene(const char *vertex, const char *fragment)
{
    feed_triangle();
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    return build_program(vertex ? vertex : PLAIN_VERTEX_SHADER, fragment ? fragment : GREEN_FRAGMENT_SHADER);
}

void shift(float x, float y, float z, float w)
{
    glUniform4f(glGetUniformLocation(get_integer(GL_CURRENT_PROGRAM), "shift"), x, y, z, w);
}

void draw_triangle(void)
{
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void read_picture(void)
{
    uint32_t pixels[TEST_SIZE * TEST_SIZE] = {0};
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    glReadPixels(0, 0, TEST_SIZE, TEST_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (size_t i = 0; i < COUNT(pixels); i++)
        picture_hash = picture_hash * 31 + pixels[i];
}

static void print_first_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                                const GLchar *message, const void *user)
{
    static unsigned count;
    if (severity != GL_DEBUG_SEVERITY_NOTIFICATION && !count++)
        printf("smalti: %.*s\n", length, message);
}

static int show(const Exhibit *exhibit, bool is_mended)
{
    (exhibit->set_up ? exhibit->set_up : harness_set_up)(NULL);
    glEnable(GL_DEBUG_OUTPUT);
    glDebugMessageCallback(print_first_message, NULL);
    exhibit->run(is_mended);
    read_picture();
    printf("picture %08x\n", picture_hash);
    return 0;
}

static Outcome run(const char *options, const Exhibit *exhibit, const char *twin)
{
    char script[256];
    snprintf(script, sizeof script, SMALTI "run %s " GALLERY "%s %s", options, exhibit->name, twin);
    const Outcome *outcome = shell(script);
    if (outcome->status)
        fail_msg("%s ended with %d:\n%s", script, outcome->status, outcome->errors);
    return *outcome;
}

static void check_exhibit(void **state)
{
    static Outcome explained, plain;
    const Exhibit *exhibit = *state;
    explained = run("--explain", exhibit, "mended");
    assert_string_equal(explained.errors, "");
    assert_memory_equal(explained.output, "picture", strlen("picture"));
    if (exhibit->words) {
        explained = run("--explain", exhibit, "");
        assert_contains(explained.errors, exhibit->words);
        assert_null(strstr(explained.errors, "\nsmalti: "));
        assert_memory_equal(explained.output, explained.errors, strlen(explained.errors));
    }
    plain = run("", exhibit, "");
    assert_string_equal(plain.errors, "");
    assert_string_equal(strstr(explained.output, "picture "), strstr(plain.output, "picture "));
}

static void explaining_all_names_what_may_be_meant(void **state)
{
    const Outcome *outcome = shell(SMALTI "run --explain=all " GALLERY "objects_out_of_sight");
    assert_contains(outcome->errors, "lies outside the view");
    assert_contains(outcome->errors, "fails the depth test");
    assert_contains(outcome->errors, "is culled");
}

static void numbers_have_a_decimal_point_in_any_locale(void **state)
{
    const Outcome *outcome =
        shell("LOCPATH=\"$BUILD/tests/unit\" " SMALTI "run --explain " GALLERY "--comma");
    assert_int_equal(outcome->status, 0);
    assert_contains(outcome->errors, "x/w is from 9.5 to 10.5");
}

static int miss_with_a_decimal_comma(void)
{
    assert_non_null(setlocale(LC_NUMERIC, "de_DE.UTF-8"));
    harness_set_up(NULL);
    set_scene(NULL, NULL);
    shift(10, 0, 0, 0);
    draw_triangle();
    return strcmp(localeconv()->decimal_point, ",");
}

static void a_frame_that_is_never_read_is_explained_at_exit(void **state)
{
    assert_contains(shell(SMALTI "run --explain " GALLERY "--exit-early")->errors, "the viewport is empty");
}

static int exit_early(void)
{
    harness_set_up(NULL);
    set_scene(NULL, NULL);
    glViewport(0, 0, 0, 0);
    draw_triangle();
    return 0;
}

static void one_kind_of_error_cannot_flood(void **state)
{
    const Outcome *outcome = shell(SMALTI "run --explain " GALLERY "--flood");
    unsigned lines = 0;
    for (const char *end = outcome->errors; (end = strchr(end, '\n')); end++)
        lines++;
    assert_in_range(lines, 2, 9);
    assert_contains(outcome->errors, "no more of this kind");
}

static int flood(void)
{
    harness_set_up(NULL);
    for (GLenum mode = 0; mode < 0x10000; mode++)
        glFrontFace(mode);
    return 0;
}

int main(int argc, char **argv)
{
    static struct CMUnitTest tests[128] = {
        cmocka_unit_test(explaining_all_names_what_may_be_meant),
        cmocka_unit_test(numbers_have_a_decimal_point_in_any_locale),
        cmocka_unit_test(a_frame_that_is_never_read_is_explained_at_exit),
        cmocka_unit_test(one_kind_of_error_cannot_flood),
    };
    const Exhibit *const rooms[] = {state_exhibits, resource_exhibits, innocent_exhibits};
    size_t count = 4;
    for (size_t room = 0; room < COUNT(rooms); room++) {
        for (const Exhibit *exhibit = rooms[room]; exhibit->name; exhibit++) {
            if (argc > 1 && strcmp(argv[1], exhibit->name) == 0)
                return show(exhibit, argc > 2);
            tests[count++] =
                (struct CMUnitTest){exhibit->name, check_exhibit, .initial_state = (void *)exhibit};
        }
    }
    if (argc > 1)
        return strcmp(argv[1], "--flood") == 0        ? flood()
               : strcmp(argv[1], "--exit-early") == 0 ? exit_early()
               : strcmp(argv[1], "--comma") == 0      ? miss_with_a_decimal_comma()
                                                      : 2;
    return _cmocka_run_group_tests("gallery", tests, count, NULL, NULL);
}
