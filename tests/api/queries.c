/* Occlusion, primitive and timer queries, and conditional rendering. */
#include "harness.h"

static GLuint begin(GLenum target)
{
    GLuint query;
    glGenQueries(1, &query);
    glBeginQuery(target, query);
    return query;
}

static GLuint64 result(GLuint query)
{
    GLuint64 value = UINT64_MAX;
    glGetQueryObjectui64v(query, GL_QUERY_RESULT, &value);
    return value;
}

static void use_green(void)
{
    build_program(NULL, GLSL(330, out vec4 colour; void main() { colour = vec4(0, 1, 0, 1); }));
}

/* A query of a draw that covers `width` by 2 pixels. */
static GLuint query_strip(GLenum target, GLsizei width)
{
    GLuint query = begin(target);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, width, 2);
    draw_full_screen();
    glDisable(GL_SCISSOR_TEST);
    glEndQuery(target);
    return query;
}

static void each_query_counts_only_its_own_draws(void **state)
{
    use_green();
    draw_full_screen();
    GLuint first = query_strip(GL_SAMPLES_PASSED, 3), second = query_strip(GL_SAMPLES_PASSED, 5);
    GLuint any = query_strip(GL_ANY_SAMPLES_PASSED, 7), none = query_strip(GL_ANY_SAMPLES_PASSED, 0);
    draw_full_screen();
    assert_int_equal(result(second), 10);
    assert_int_equal(result(first), 6);
    assert_int_equal(result(any), GL_TRUE);
    assert_int_equal(result(none), GL_FALSE);
}

static void samples_count_when_they_pass_even_if_hidden_later(void **state)
{
    use_green();
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    GLuint query = begin(GL_SAMPLES_PASSED);
    draw_full_screen();
    draw_full_screen();
    glDepthRange(0, 0.5);
    draw_full_screen();
    glClear(GL_COLOR_BUFFER_BIT);
    glEndQuery(GL_SAMPLES_PASSED);
    assert_int_equal(result(query), 2 * TEST_SIZE * TEST_SIZE);
}

static void discarded_fragments_do_not_count_but_masked_ones_do(void **state)
{
    build_program(NULL, GLSL(330, void main() { if (gl_FragCoord.x > 3.0) discard; }));
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    assert_int_equal(result(query_strip(GL_SAMPLES_PASSED, 9)), 6);
}

static void every_sample_of_a_multisampled_target_counts(void **state)
{
    use_green();
    make_multisample_framebuffer(8, 8, 4, GL_RGBA8, GL_NONE);
    assert_int_equal(result(query_strip(GL_SAMPLES_PASSED, 3)), 6 * get_integer(GL_SAMPLES));
}

static void reuse_starts_from_zero_and_polling_ends(void **state)
{
    use_green();
    GLuint query = query_strip(GL_SAMPLES_PASSED, 3), available = GL_FALSE;
    glBeginQuery(GL_SAMPLES_PASSED, query);
    draw_full_screen();
    glEndQuery(GL_SAMPLES_PASSED);
    while (!available)
        glGetQueryObjectuiv(query, GL_QUERY_RESULT_AVAILABLE, &available);
    assert_int_equal(result(query), TEST_SIZE * TEST_SIZE);
}

static void primitives_count_without_feedback_or_rasterisation(void **state)
{
    use_green();
    glEnable(GL_RASTERIZER_DISCARD);
    GLuint generated = begin(GL_PRIMITIVES_GENERATED),
           written = begin(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 6, 3);
    glDrawArrays(GL_LINE_LOOP, 0, 5);
    glEndQuery(GL_PRIMITIVES_GENERATED);
    glEndQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
    assert_int_equal(result(generated), 17);
    assert_int_equal(result(written), 0);
}

static void timers_agree_with_each_other(void **state)
{
    GLuint stamps[2];
    GLint64 before, after;
    use_green();
    glGenQueries(2, stamps);
    glGetInteger64v(GL_TIMESTAMP, &before);
    glQueryCounter(stamps[0], GL_TIMESTAMP);
    GLuint elapsed = query_strip(GL_TIME_ELAPSED, TEST_SIZE);
    glQueryCounter(stamps[1], GL_TIMESTAMP);
    glFinish();
    glGetInteger64v(GL_TIMESTAMP, &after);

    assert_in_range(result(stamps[0]), before, result(stamps[1]));
    assert_in_range(result(stamps[1]), before, after);
    assert_in_range(result(elapsed), 1, after - before);
}

static void one_query_of_a_kind_is_active(void **state)
{
    GLuint query = begin(GL_SAMPLES_PASSED);
    GLint current;
    glGetQueryiv(GL_SAMPLES_PASSED, GL_CURRENT_QUERY, &current);
    assert_int_equal(current, query);
    glGetQueryiv(GL_ANY_SAMPLES_PASSED, GL_CURRENT_QUERY, &current);
    assert_int_equal(current, 0);
    begin(GL_ANY_SAMPLES_PASSED);
    assert_gl_error(GL_INVALID_OPERATION);
    assert_int_equal(result(query), UINT64_MAX);
    assert_gl_error(GL_INVALID_OPERATION);

    glEndQuery(GL_SAMPLES_PASSED);
    glEndQuery(GL_SAMPLES_PASSED);
    assert_gl_error(GL_INVALID_OPERATION);
    glBeginQuery(GL_TIME_ELAPSED, query);
    assert_gl_error(GL_INVALID_OPERATION);
    glBeginQuery(GL_SAMPLES_PASSED, query + 100);
    assert_gl_error(GL_INVALID_OPERATION);
}

static void deleted_query_stays_active_until_it_ends(void **state)
{
    use_green();
    GLuint query = begin(GL_SAMPLES_PASSED);
    draw_full_screen();
    glDeleteQueries(1, &query);
    assert_false(glIsQuery(query));
    draw_full_screen();
    glEndQuery(GL_SAMPLES_PASSED);
    assert_int_equal(result(query_strip(GL_SAMPLES_PASSED, 1)), 2);
}

static void condition_decides_draws_and_clears(void **state)
{
    use_green();
    GLuint passed = query_strip(GL_ANY_SAMPLES_PASSED, 1), failed = query_strip(GL_SAMPLES_PASSED, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glBeginConditionalRender(failed, GL_QUERY_WAIT);
    draw_full_screen();
    glClearBufferfv(GL_COLOR, 0, (GLfloat[]){1, 0, 0, 1});
    glBeginConditionalRender(passed, GL_QUERY_WAIT);
    assert_gl_error(GL_INVALID_OPERATION);
    glEndConditionalRender();
    assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, 0, 0, 0, 0);

    glBeginConditionalRender(passed, GL_QUERY_BY_REGION_NO_WAIT);
    draw_full_screen();
    glEndConditionalRender();
    assert_pixel(0, 0, 0, 255, 0, 255);
}

static void statistics_count_each_stage(void **state)
{
    static const GLenum targets[] = {GL_VERTICES_SUBMITTED, GL_PRIMITIVES_SUBMITTED,
                                     GL_CLIPPING_INPUT_PRIMITIVES, GL_GEOMETRY_SHADER_INVOCATIONS};
    static const GLuint expected[] = {6, 2, 2, 0};
    GLuint queries[COUNT(targets)];
    use_green();
    for (size_t i = 0; i < COUNT(targets); i++)
        queries[i] = begin(targets[i]);
    draw_full_screen();
    draw_full_screen();
    for (size_t i = 0; i < COUNT(targets); i++) {
        glEndQuery(targets[i]);
        assert_int_equal(result(queries[i]), expected[i]);
    }
}

static void results_can_go_to_a_buffer(void **state)
{
    use_green();
    GLuint query = query_strip(GL_SAMPLES_PASSED, 1), words[4] = {9, 9, 9, 9};
    GLuint buffer = make_buffer(GL_QUERY_BUFFER, words, sizeof words);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT_AVAILABLE, NULL);
    glGetQueryBufferObjectui64v(query, buffer, GL_QUERY_RESULT, 8);
    glGetQueryBufferObjectui64v(query, buffer, GL_QUERY_RESULT, 12);
    assert_gl_error(GL_INVALID_OPERATION);
    glGetNamedBufferSubData(buffer, 0, sizeof words, words);
    assert_memory_equal(words, ((GLuint[]){1, 9, 2, 0}), sizeof words);
}

static void each_stream_has_its_own_queries(void **state)
{
    GLuint queries[2];
    use_green();
    glGenQueries(2, queries);
    glBeginQueryIndexed(GL_PRIMITIVES_GENERATED, 0, queries[0]);
    glBeginQueryIndexed(GL_PRIMITIVES_GENERATED, 3, queries[0]);
    assert_gl_error(GL_INVALID_OPERATION);
    glBeginQueryIndexed(GL_PRIMITIVES_GENERATED, 3, queries[1]);
    draw_full_screen();
    glEndQueryIndexed(GL_PRIMITIVES_GENERATED, 3);
    glEndQuery(GL_PRIMITIVES_GENERATED);
    assert_int_equal(result(queries[0]), 1);
    assert_int_equal(result(queries[1]), 0);
    glBeginQueryIndexed(GL_SAMPLES_PASSED, 1, queries[0]);
    assert_gl_error(GL_INVALID_VALUE);

    GLuint overflow = begin(GL_TRANSFORM_FEEDBACK_OVERFLOW);
    glEndQuery(GL_TRANSFORM_FEEDBACK_OVERFLOW);
    glClearColor(0, 0, 1, 1);
    glBeginConditionalRender(overflow, GL_QUERY_WAIT_INVERTED);
    glClear(GL_COLOR_BUFFER_BIT);
    glEndConditionalRender();
    assert_pixel(0, 0, 0, 0, 255, 255);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(each_query_counts_only_its_own_draws),
        API_TEST(samples_count_when_they_pass_even_if_hidden_later),
        API_TEST(discarded_fragments_do_not_count_but_masked_ones_do),
        API_TEST(every_sample_of_a_multisampled_target_counts),
        API_TEST(reuse_starts_from_zero_and_polling_ends),
        API_TEST(primitives_count_without_feedback_or_rasterisation),
        API_TEST(timers_agree_with_each_other),
        API_TEST(one_query_of_a_kind_is_active),
        API_TEST(deleted_query_stays_active_until_it_ends),
        API_TEST(condition_decides_draws_and_clears),
        API_TEST(statistics_count_each_stage),
        API_TEST(results_can_go_to_a_buffer),
        API_TEST(each_stream_has_its_own_queries),
    };
    return RUN_API_TESTS(tests);
}
