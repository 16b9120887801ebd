/* Draws with a base instance, and those whose counts come from a buffer or from transform feedback. */
#include "recording.h"

#define assert_draws(draw, ...) \
    do { \
        begin_recording(GL_POINTS); \
        draw; \
        assert_recorded(end_recording(), __VA_ARGS__); \
    } while (0)

/* libOpenGL exports only the commands up to OpenGL 4.5. */
#define glMultiDrawArraysIndirectCount \
    ((PFNGLMULTIDRAWARRAYSINDIRECTCOUNTPROC)eglGetProcAddress("glMultiDrawArraysIndirectCount"))
#define glMultiDrawElementsIndirectCount \
    ((PFNGLMULTIDRAWELEMENTSINDIRECTCOUNTPROC)eglGetProcAddress("glMultiDrawElementsIndirectCount"))

/* Records 1000 * the draw's ID + 100 * the element of an instanced array + the vertex's ID. */
static void identify_vertices(void)
{
    record_result_of(GLSL(460, layout(location = 1) in int each; flat out int result;
                          void main() { result = 1000 * gl_DrawID + 100 * each + gl_VertexID; }));
    make_buffer(GL_ARRAY_BUFFER, (GLint[]){0, 1, 2, 3, 4}, 5 * sizeof(GLint));
    glVertexAttribIPointer(1, 1, GL_INT, 0, NULL);
    glVertexAttribDivisor(1, 1);
    glEnableVertexAttribArray(1);
    make_buffer(GL_ELEMENT_ARRAY_BUFFER, (GLubyte[]){5, 3, 255, 1}, 4);
}

static void base_instances_move_instanced_arrays(void **state)
{
    identify_vertices();
    assert_draws(glDrawArraysInstancedBaseInstance(GL_POINTS, 7, 1, 2, 3), 307, 407);
    assert_draws(
        glDrawElementsInstancedBaseVertexBaseInstance(GL_POINTS, 2, GL_UNSIGNED_BYTE, NULL, 1, 10, 2), 215,
        213);
}

static void the_fixed_restart_index_comes_first(void **state)
{
    identify_vertices();
    glPrimitiveRestartIndex(3);
    glEnable(GL_PRIMITIVE_RESTART);
    glEnable(GL_PRIMITIVE_RESTART_FIXED_INDEX);
    assert_draws(glDrawElements(GL_POINTS, 4, GL_UNSIGNED_BYTE, NULL), 5, 3, 1);
}

static void records_give_each_draw(void **state)
{
    static const GLuint records[][5] = {{2, 1, 0, 1, 3}, {9, 0, 0, 0, 0}, {1, 2, 3, 2, 0}};
    identify_vertices();
    make_buffer(GL_DRAW_INDIRECT_BUFFER, records, sizeof records);
    assert_draws(glDrawArraysIndirect(GL_POINTS, (void *)40), 203, 303);
    assert_draws(glMultiDrawArraysIndirect(GL_POINTS, NULL, 3, sizeof *records), 100, 101, 2203, 2303);
    assert_draws(glMultiDrawElementsIndirect(GL_POINTS, GL_UNSIGNED_BYTE, NULL, 3, 0), 306, 304, 2003, 2103);

    make_buffer(GL_PARAMETER_BUFFER, (GLint[]){1, 99}, 8);
    assert_draws(glMultiDrawElementsIndirectCount(GL_POINTS, GL_UNSIGNED_BYTE, NULL, 0, 3, 0), 306, 304);
    assert_draws(glMultiDrawArraysIndirectCount(GL_POINTS, NULL, 4, 2, sizeof *records), 100, 101);
}

static void records_must_lie_in_their_buffer(void **state)
{
    identify_vertices();
    glDrawArraysIndirect(GL_POINTS, NULL);
    assert_gl_error(GL_INVALID_OPERATION);
    make_buffer(GL_DRAW_INDIRECT_BUFFER, (GLuint[8]){0}, 32);
    glMultiDrawElementsIndirect(GL_POINTS, GL_UNSIGNED_BYTE, NULL, 2, 0);
    assert_gl_error(GL_INVALID_OPERATION);
    glDrawArraysIndirect(GL_POINTS, (void *)2);
    assert_gl_error(GL_INVALID_VALUE);
    glMultiDrawArraysIndirectCount(GL_POINTS, NULL, 0, 1, 0);
    assert_gl_error(GL_INVALID_OPERATION);
}

static void a_dispatch_can_write_the_next_commands(void **state)
{
    GLuint compute = glCreateProgram();
    glAttachShader(compute, compile_shader(GL_COMPUTE_SHADER, GLSL(460, layout(local_size_x = 1) in;
        layout(std430, binding = 2) buffer Commands { uint groups[3]; uint count; }; void main() { atomicAdd(count, 1u); })));
    link_program(compute);
    GLuint commands = make_buffer(GL_DISPATCH_INDIRECT_BUFFER, (GLuint[]){1, 3, 1, 0, 1, 6, 0}, 28);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, commands);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, commands);
    glDispatchCompute(1, 1, 1);
    assert_gl_error(GL_INVALID_OPERATION);

    glUseProgram(compute);
    glDispatchComputeIndirect(0);
    glMemoryBarrier(GL_COMMAND_BARRIER_BIT);
    identify_vertices();
    assert_draws(glDrawArraysIndirect(GL_POINTS, (void *)12), 6, 7, 8);
}

static void feedback_objects_pause_and_remember_their_counts(void **state)
{
    identify_vertices();
    GLuint feedback;
    glCreateTransformFeedbacks(1, &feedback);
    glDrawTransformFeedback(GL_POINTS, feedback);
    assert_gl_error(GL_INVALID_OPERATION);

    glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, feedback);
    GLuint buffer = make_recording_buffer(0);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 4, 2);
    glPauseTransformFeedback();
    glDrawArrays(GL_LINES, 0, 2);
    glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, 0);
    assert_draws(glDrawArrays(GL_POINTS, 9, 1), 9);
    glDeleteTransformFeedbacks(1, &feedback);
    assert_gl_error(GL_INVALID_OPERATION);

    glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, feedback);
    glResumeTransformFeedback();
    glDrawArrays(GL_POINTS, 7, 1);
    glEndTransformFeedback();
    assert_recorded(read_recording(buffer), 4, 5, 7);
    glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, 0);
    assert_draws(glDrawTransformFeedbackInstanced(GL_POINTS, feedback, 2), 0, 1, 2, 100, 101, 102);
}

static void old_contexts_read_records_and_arrays_from_client_memory(void **state)
{
    record_result_of(
        GLSL(460, layout(location = 1) in int each; flat out int result; void main() { result = each; }));
    glVertexAttribIPointer(1, 1, GL_INT, 0, (GLint[]){5, 6, 7, 8});
    glVertexAttribDivisor(1, 1);
    glEnableVertexAttribArray(1);
    assert_draws(glDrawArraysIndirect(GL_POINTS, (GLuint[]){1, 2, 0, 2}), 7, 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(base_instances_move_instanced_arrays),
        API_TEST(the_fixed_restart_index_comes_first),
        API_TEST(records_give_each_draw),
        API_TEST(records_must_lie_in_their_buffer),
        API_TEST(a_dispatch_can_write_the_next_commands),
        API_TEST(feedback_objects_pause_and_remember_their_counts),
        LEGACY_TEST(old_contexts_read_records_and_arrays_from_client_memory),
    };
    return RUN_API_TESTS(tests);
}
