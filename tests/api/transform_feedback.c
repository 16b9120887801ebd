/* Where transform feedback writes, and what may change while it is active. */
#include "programs.h"
#include "recording.h"

static const char two_outputs[] = GLSL(330, flat out int a; flat out ivec2 b;
    void main() { a = gl_VertexID; b = ivec2(10, 20) + gl_VertexID; gl_Position = vec4(0, 0, 0, 1); });

static GLuint record_both(GLenum buffer_mode)
{
    return build_recording_program(two_outputs, NULL, 2, (const char *[]){"b", "a"}, buffer_mode);
}

static void interleaved_outputs_come_in_the_order_named(void **state)
{
    record_both(GL_INTERLEAVED_ATTRIBS);
    begin_recording(GL_POINTS);
    glDrawArrays(GL_POINTS, 1, 1);
    glDrawArrays(GL_POINTS, 5, 1);
    assert_recorded(end_recording(), 11, 21, 1, 15, 25, 5);
}

static void separate_outputs_go_to_their_own_ranges(void **state)
{
    record_both(GL_SEPARATE_ATTRIBS);
    GLuint first = make_recording_buffer(0), second = make_recording_buffer(1);
    glTransformFeedbackBufferRange(0, 1, second, 4, 64);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 1, 2);
    glEndTransformFeedback();
    assert_recorded(read_recording(first), 11, 21, 12, 22);
    assert_recorded(read_recording(second), UNTOUCHED, 1, 2);
}

static void each_begin_starts_at_the_start(void **state)
{
    record_both(GL_INTERLEAVED_ATTRIBS);
    begin_recording(GL_POINTS);
    glDrawArrays(GL_POINTS, 1, 2);
    glEndTransformFeedback();
    glDrawArrays(GL_POINTS, 3, 3);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 7, 1);
    assert_recorded(end_recording(), 17, 27, 7, 12, 22, 2);
}

static void full_range_takes_only_whole_primitives(void **state)
{
    GLuint queries[2], generated, written;
    build_recording_program(two_outputs, NULL, 1, (const char *[]){"a"}, GL_INTERLEAVED_ATTRIBS);
    glBindBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, make_recording_buffer(0), 0, 8 * sizeof(GLint));
    glGenQueries(2, queries);
    glBeginQuery(GL_PRIMITIVES_GENERATED, queries[0]);
    glBeginQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, queries[1]);
    glBeginTransformFeedback(GL_TRIANGLES);
    glDrawArrays(GL_TRIANGLES, 0, 12);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEndQuery(GL_PRIMITIVES_GENERATED);
    glEndQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);

    assert_recorded(end_recording(), 0, 1, 2, 3, 4, 5);
    glGetQueryObjectuiv(queries[0], GL_QUERY_RESULT, &generated);
    glGetQueryObjectuiv(queries[1], GL_QUERY_RESULT, &written);
    assert_int_equal(generated, 5);
    assert_int_equal(written, 2);
}

static void geometry_shader_strips_are_recorded_as_primitives(void **state)
{
    build_recording_program(two_outputs,
        GLSL(330, layout(points) in; layout(line_strip, max_vertices = 3) out; flat in int a[]; flat out int result;
             void main() { for (int i = 0; i < a[0]; i++) { result = 10 * a[0] + i; EmitVertex(); } }),
        1, (const char *[]){"result"}, GL_INTERLEAVED_ATTRIBS);
    begin_recording(GL_LINES);
    glDrawArrays(GL_POINTS, 0, 4);
    assert_recorded(end_recording(), 20, 21, 30, 31, 31, 32);
}

static void large_draw_keeps_its_order(void **state)
{
    enum { VERTICES = 100000 };
    build_recording_program(two_outputs, NULL, 1, (const char *[]){"a"}, GL_INTERLEAVED_ATTRIBS);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0,
                     make_buffer(GL_ARRAY_BUFFER, NULL, VERTICES * sizeof(GLint)));
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_LINES);
    glDrawArrays(GL_LINES, 0, VERTICES);
    glEndTransformFeedback();
    const GLint *words = glMapBuffer(GL_ARRAY_BUFFER, GL_READ_ONLY);
    for (GLint i = 0; i < VERTICES; i++)
        assert_int_equal(words[i], i);
}

static void recorded_vertices_feed_the_next_draw(void **state)
{
    record_result_of(GLSL(330, layout(location = 0) in int value; flat out int result; void main() { result = 2 * value; }));
    GLuint source = make_buffer(GL_ARRAY_BUFFER, (GLint[]){1, 3}, 8);
    glEnableVertexAttribArray(0);
    glVertexAttribIFormat(0, 1, GL_INT, 0);
    for (int pass = 0; pass < 4; pass++) {
        glBindVertexBuffer(0, source, 0, 4);
        source = make_recording_buffer(0);
        glBeginTransformFeedback(GL_POINTS);
        glDrawArrays(GL_POINTS, 0, 2);
        glEndTransformFeedback();
    }
    glNamedBufferSubData(source, 8, 4, (GLint[]){5});
    assert_recorded(read_recording(source), 16, 48, 5);
}

static void begin_needs_a_program_and_its_buffers(void **state)
{
    glBeginTransformFeedback(GL_POINTS);
    assert_gl_error(GL_INVALID_OPERATION);
    record_both(GL_SEPARATE_ATTRIBS);
    make_recording_buffer(0);
    glBeginTransformFeedback(GL_POINTS);
    assert_gl_error(GL_INVALID_OPERATION);
    glEndTransformFeedback();
    assert_gl_error(GL_INVALID_OPERATION);
}

static void active_feedback_fixes_its_program_buffers_and_primitive(void **state)
{
    GLuint program = record_both(GL_INTERLEAVED_ATTRIBS);
    begin_recording(GL_POINTS);
    glBeginTransformFeedback(GL_POINTS);
    assert_gl_error(GL_INVALID_OPERATION);
    glUseProgram(0);
    assert_gl_error(GL_INVALID_OPERATION);
    glLinkProgram(program);
    assert_gl_error(GL_INVALID_OPERATION);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
    assert_gl_error(GL_INVALID_OPERATION);
    glDrawArrays(GL_LINES, 0, 2);
    assert_gl_error(GL_INVALID_OPERATION);
    glDrawArrays(GL_POINTS, 0, 1);
    assert_recorded(end_recording(), 10, 20, 0);
}

static void resuming_needs_the_same_pipeline_with_the_same_stages(void **state)
{
    const char *source =
        GLSL(440, layout(location = 0, xfb_offset = 0) out float value; void main() { value = 1; });
    GLuint vertex = make_separable(GL_VERTEX_SHADER, source), pipelines[2];
    GLuint fragment = make_separable(GL_FRAGMENT_SHADER, GLSL(440, void main(){}));
    glCreateProgramPipelines(2, pipelines);
    for (size_t i = 0; i < COUNT(pipelines); i++)
        glUseProgramStages(pipelines[i], GL_VERTEX_SHADER_BIT, vertex);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, make_buffer(GL_ARRAY_BUFFER, NULL, 16));
    glBindProgramPipeline(pipelines[0]);
    glBeginTransformFeedback(GL_POINTS);
    glPauseTransformFeedback();
    assert_gl_error(GL_NO_ERROR);

    glBindProgramPipeline(pipelines[1]);
    glResumeTransformFeedback();
    assert_gl_error(GL_INVALID_OPERATION);
    glBindProgramPipeline(pipelines[0]);

    glUseProgram(vertex);
    glResumeTransformFeedback();
    assert_gl_error(GL_INVALID_OPERATION);
    glUseProgram(0);

    glUseProgramStages(pipelines[0], GL_FRAGMENT_SHADER_BIT, fragment);
    glResumeTransformFeedback();
    assert_gl_error(GL_INVALID_OPERATION);
    glUseProgramStages(pipelines[0], GL_FRAGMENT_SHADER_BIT, 0);

    glResumeTransformFeedback();
    assert_false(get_integer(GL_TRANSFORM_FEEDBACK_PAUSED));
    glEndTransformFeedback();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(interleaved_outputs_come_in_the_order_named),
        API_TEST(separate_outputs_go_to_their_own_ranges),
        API_TEST(each_begin_starts_at_the_start),
        API_TEST(full_range_takes_only_whole_primitives),
        API_TEST(geometry_shader_strips_are_recorded_as_primitives),
        API_TEST(large_draw_keeps_its_order),
        API_TEST(recorded_vertices_feed_the_next_draw),
        API_TEST(begin_needs_a_program_and_its_buffers),
        API_TEST(active_feedback_fixes_its_program_buffers_and_primitive),
        API_TEST(resuming_needs_the_same_pipeline_with_the_same_stages),
    };
    return RUN_API_TESTS(tests);
}
