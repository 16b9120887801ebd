/* Which vertices each drawing command and primitive type delivers. */
#include "recording.h"

static const char identify[] =
    GLSL(330, flat out int result; void main() { result = 100 * gl_InstanceID + gl_VertexID; });

static void make_elements(void)
{
    static const GLushort elements[] = {5, 3, 9, 1, 7, 2};
    make_buffer(GL_ELEMENT_ARRAY_BUFFER, elements, sizeof elements);
}

#define assert_draws(primitive, draw, ...) \
    do { \
        begin_recording(primitive); \
        draw; \
        assert_recorded(end_recording(), __VA_ARGS__); \
    } while (0)

static void array_commands_count_from_first(void **state)
{
    static const GLint firsts[] = {8, 0, 2};
    static const GLsizei counts[] = {2, 0, 1};
    record_result_of(identify);
    assert_draws(GL_POINTS, glDrawArrays(GL_POINTS, 4, 3), 4, 5, 6);
    assert_draws(GL_POINTS, glDrawArraysInstanced(GL_POINTS, 4, 2, 3), 4, 5, 104, 105, 204, 205);
    assert_draws(GL_POINTS, glMultiDrawArrays(GL_POINTS, firsts, counts, 3), 8, 9, 2);
}

static void element_commands_follow_their_indices(void **state)
{
    static const GLsizei counts[] = {1, 2};
    static const void *const offsets[] = {(void *)8, (void *)2};
    static const GLint bases[] = {10, -3};
    const GLenum type = GL_UNSIGNED_SHORT;
    record_result_of(identify);
    make_elements();
    assert_draws(GL_POINTS, glDrawElements(GL_POINTS, 3, type, (void *)2), 3, 9, 1);
    assert_draws(GL_POINTS, glDrawRangeElements(GL_POINTS, 3, 9, 3, type, NULL), 5, 3, 9);
    assert_draws(GL_POINTS, glDrawElementsBaseVertex(GL_POINTS, 2, type, NULL, -2), 3, 1);
    assert_draws(GL_POINTS, glDrawRangeElementsBaseVertex(GL_POINTS, 3, 5, 2, type, NULL, 20), 25, 23);
    assert_draws(GL_POINTS, glDrawElementsInstanced(GL_POINTS, 2, type, NULL, 2), 5, 3, 105, 103);
    assert_draws(GL_POINTS, glDrawElementsInstancedBaseVertex(GL_POINTS, 1, type, NULL, 2, 1), 6, 106);
    assert_draws(GL_POINTS, glMultiDrawElements(GL_POINTS, counts, type, offsets, 2), 7, 3, 9);
    assert_draws(GL_POINTS, glMultiDrawElementsBaseVertex(GL_POINTS, counts, type, offsets, 2, bases), 17, 0,
                 6);
}

static void each_index_type_has_its_whole_range(void **state)
{
    record_result_of(identify);
    make_buffer(GL_ELEMENT_ARRAY_BUFFER, (GLuint[]){0x0001ffff, 2}, 8);
    assert_draws(GL_POINTS, glDrawElements(GL_POINTS, 3, GL_UNSIGNED_BYTE, NULL), 255, 255, 1);
    assert_draws(GL_POINTS, glDrawElements(GL_POINTS, 2, GL_UNSIGNED_SHORT, NULL), 65535, 1);
    assert_draws(GL_POINTS, glDrawElements(GL_POINTS, 2, GL_UNSIGNED_INT, NULL), 0x1ffff, 2);
}

static void client_indices_are_copied_before_the_call_returns(void **state)
{
    GLubyte indices[] = {4, 2};
    record_result_of(identify);
    begin_recording(GL_POINTS);
    glDrawElements(GL_POINTS, 2, GL_UNSIGNED_BYTE, indices);
    indices[0] = 6;
    glDrawElements(GL_POINTS, 2, GL_UNSIGNED_BYTE, indices);
    assert_recorded(end_recording(), 4, 2, 6, 2);
}

static void draw_stops_at_the_end_of_the_element_buffer(void **state)
{
    if (!running_on_smalti())
        skip();
    record_result_of(identify);
    glDrawElements(GL_POINTS, 1, GL_UNSIGNED_SHORT, (void *)8);
    assert_gl_error(GL_INVALID_OPERATION);
    make_elements();
    begin_recording(GL_POINTS);
    glDrawElements(GL_POINTS, INT32_MAX, GL_UNSIGNED_SHORT, (void *)8);
    glDrawElements(GL_POINTS, 3, GL_UNSIGNED_SHORT, (void *)-2);
    assert_recorded(end_recording(), 7, 2);
}

static void each_mode_assembles_its_primitives(void **state)
{
    record_result_of(identify);
    assert_draws(GL_LINES, glDrawArrays(GL_LINES, 0, 5), 0, 1, 2, 3);
    assert_draws(GL_LINES, glDrawArrays(GL_LINE_STRIP, 0, 3), 0, 1, 1, 2);
    assert_draws(GL_LINES, glDrawArrays(GL_LINE_LOOP, 0, 3), 0, 1, 1, 2, 2, 0);
    assert_draws(GL_TRIANGLES, glDrawArrays(GL_TRIANGLES, 0, 8), 0, 1, 2, 3, 4, 5);
    assert_draws(GL_TRIANGLES, glDrawArrays(GL_TRIANGLE_STRIP, 0, 5), 0, 1, 2, 2, 1, 3, 2, 3, 4);
    assert_draws(GL_TRIANGLES, glDrawArrays(GL_TRIANGLE_FAN, 0, 4), 0, 1, 2, 0, 2, 3);
}

#define RECORD_INPUTS(primitive) \
    build_recording_program( \
        GLSL(330, flat out int id; void main() { id = gl_VertexID; }), \
             "#version 330\nlayout(" #primitive ") in; layout(points, max_vertices = 6) out;" \
             "flat in int id[]; flat out int result;" \
             "void main() { for (int i = 0; i < id.length(); i++) { result = id[i]; EmitVertex(); } }", \
             1, (const char *[]){"result"}, GL_INTERLEAVED_ATTRIBS)

static void geometry_shader_receives_adjacent_vertices(void **state)
{
    RECORD_INPUTS(lines_adjacency);
    assert_draws(GL_POINTS, glDrawArrays(GL_LINES_ADJACENCY, 0, 9), 0, 1, 2, 3, 4, 5, 6, 7);
    assert_draws(GL_POINTS, glDrawArrays(GL_LINE_STRIP_ADJACENCY, 0, 5), 0, 1, 2, 3, 1, 2, 3, 4);
    glDrawArrays(GL_LINES, 0, 2);
    assert_gl_error(GL_INVALID_OPERATION);

    RECORD_INPUTS(triangles_adjacency);
    assert_draws(GL_POINTS, glDrawArrays(GL_TRIANGLES_ADJACENCY, 0, 7), 0, 1, 2, 3, 4, 5);
    assert_draws(GL_POINTS, glDrawArrays(GL_TRIANGLE_STRIP_ADJACENCY, 0, 6), 0, 1, 2, 5, 4, 3);
    assert_draws(GL_POINTS, glDrawArrays(GL_TRIANGLE_STRIP_ADJACENCY, 0, 10), 0, 1, 2, 6, 4, 3, 4, 0, 2, 5, 6,
                 8, 4, 2, 6, 9, 8, 7);
}

static void restart_index_ends_a_primitive_before_the_base_is_added(void **state)
{
    record_result_of(identify);
    make_buffer(GL_ELEMENT_ARRAY_BUFFER, (GLubyte[]){0, 1, 2, 9, 9, 3, 9, 4, 5}, 9);
    glPrimitiveRestartIndex(9);
    assert_draws(GL_POINTS, glDrawElements(GL_POINTS, 4, GL_UNSIGNED_BYTE, NULL), 0, 1, 2, 9);
    glEnable(GL_PRIMITIVE_RESTART);
    assert_draws(GL_LINES, glDrawElements(GL_LINE_STRIP, 9, GL_UNSIGNED_BYTE, NULL), 0, 1, 1, 2, 4, 5);
    assert_draws(GL_LINES, glDrawElements(GL_LINES, 9, GL_UNSIGNED_BYTE, NULL), 0, 1, 4, 5);
    assert_draws(GL_LINES, glDrawElements(GL_LINE_LOOP, 9, GL_UNSIGNED_BYTE, NULL), 0, 1, 1, 2, 2, 0, 4, 5, 5,
                 4);
    assert_draws(GL_POINTS, glDrawElementsBaseVertex(GL_POINTS, 6, GL_UNSIGNED_BYTE, NULL, 7), 7, 8, 9, 10);
    assert_draws(GL_POINTS, glDrawArrays(GL_POINTS, 8, 3), 8, 9, 10);

    glPrimitiveRestartIndex(256 + 9);
    assert_draws(GL_POINTS, glDrawElements(GL_POINTS, 4, GL_UNSIGNED_BYTE, NULL), 0, 1, 2, 9);
}

static void divisor_advances_an_attribute_by_instance(void **state)
{
    record_result_of(
        GLSL(330, layout(location = 1) in int value; flat out int result; void main() { result = value; }));
    make_buffer(GL_ARRAY_BUFFER, (GLint[]){10, 20, 30, 40}, 16);
    glVertexAttribIPointer(1, 1, GL_INT, 0, NULL);
    glEnableVertexAttribArray(1);
    assert_draws(GL_POINTS, glDrawArraysInstanced(GL_POINTS, 2, 2, 2), 30, 40, 30, 40);
    glVertexAttribDivisor(1, 1);
    assert_draws(GL_POINTS, glDrawArraysInstanced(GL_POINTS, 2, 2, 2), 10, 10, 20, 20);
    glVertexAttribDivisor(1, 2);
    assert_draws(GL_POINTS, glDrawArraysInstanced(GL_POINTS, 2, 1, 5), 10, 10, 20, 20, 30);
}

static void draw_with_an_error_delivers_nothing(void **state)
{
    record_result_of(identify);
    make_elements();
    begin_recording(GL_POINTS);
    glDrawArrays(GL_QUADS, 0, 4);
    assert_gl_error(GL_INVALID_ENUM);
    glDrawElements(GL_POINTS, 1, GL_SHORT, NULL);
    assert_gl_error(GL_INVALID_ENUM);
    glDrawArraysInstanced(GL_POINTS, 0, 1, -1);
    assert_gl_error(GL_INVALID_VALUE);
    glMultiDrawArrays(GL_POINTS, (GLint[]){0, 0}, (GLsizei[]){1, -1}, 2);
    assert_gl_error(GL_INVALID_VALUE);
    glDrawRangeElements(GL_POINTS, 2, 1, 1, GL_UNSIGNED_SHORT, NULL);
    assert_gl_error(GL_INVALID_VALUE);
    glDrawArraysInstanced(GL_POINTS, 0, 1, 0);
    glDrawArrays(GL_POINTS, 77, 1);
    glBindVertexArray(0);
    glDrawArrays(GL_POINTS, 0, 1);
    assert_gl_error(GL_INVALID_OPERATION);
    assert_recorded(end_recording(), 77);
}

static void incomplete_framebuffer_fails_every_draw(void **state)
{
    GLuint framebuffer;
    record_result_of(identify);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (int i = 0; i < 2; i++) {
        glDrawArrays(GL_POINTS, 0, 1);
        assert_gl_error(GL_INVALID_FRAMEBUFFER_OPERATION);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(array_commands_count_from_first),
        API_TEST(element_commands_follow_their_indices),
        API_TEST(each_index_type_has_its_whole_range),
        API_TEST(client_indices_are_copied_before_the_call_returns),
        API_TEST(draw_stops_at_the_end_of_the_element_buffer),
        API_TEST(each_mode_assembles_its_primitives),
        API_TEST(geometry_shader_receives_adjacent_vertices),
        API_TEST(restart_index_ends_a_primitive_before_the_base_is_added),
        API_TEST(divisor_advances_an_attribute_by_instance),
        API_TEST(draw_with_an_error_delivers_nothing),
        API_TEST(incomplete_framebuffer_fails_every_draw),
    };
    return RUN_API_TESTS(tests);
}
