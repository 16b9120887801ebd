/* Sees what a draw's vertices were, by recording them with transform feedback. */
#pragma once

#include "harness.h"

enum { RECORDING_WORDS = 256, UNTOUCHED = 0x55555555 };

typedef union Recording {
    GLint ints[RECORDING_WORDS];
    GLfloat floats[RECORDING_WORDS];
} Recording;

/* Uses a program that records the named outputs. `geometry` may be NULL. */
static inline GLuint build_recording_program(const char *vertex, const char *geometry, GLsizei count,
                                             const char *const *outputs, GLenum buffer_mode)
{
    GLuint program = glCreateProgram();
    glAttachShader(program, compile_shader(GL_VERTEX_SHADER, vertex));
    if (geometry)
        glAttachShader(program, compile_shader(GL_GEOMETRY_SHADER, geometry));
    glTransformFeedbackVaryings(program, count, outputs, buffer_mode);
    link_program(program);
    glUseProgram(program);
    return program;
}

/* The same for one output, named `result`. */
static inline GLuint record_result_of(const char *vertex)
{
    return build_recording_program(vertex, NULL, 1, (const char *[]){"result"}, GL_INTERLEAVED_ATTRIBS);
}

/* Binds a new buffer of UNTOUCHED words. */
static inline GLuint make_recording_buffer(GLuint index)
{
    Recording blank;
    memset(&blank, UNTOUCHED & 0xff, sizeof blank);
    GLuint buffer = make_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, &blank, sizeof blank);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, index, buffer);
    return buffer;
}

static inline Recording read_recording(GLuint buffer)
{
    Recording recording;
    glGetNamedBufferSubData(buffer, 0, sizeof recording, &recording);
    return recording;
}

static inline void begin_recording(GLenum primitive)
{
    make_recording_buffer(0);
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(primitive);
}

static inline Recording end_recording(void)
{
    glEndTransformFeedback();
    glDisable(GL_RASTERIZER_DISCARD);
    return read_recording((GLuint)get_integer(GL_TRANSFORM_FEEDBACK_BUFFER_BINDING));
}

/* The recording holds these ints, and no more. */
#define assert_recorded(recording, ...) \
    do { \
        const GLint expected_words[] = {__VA_ARGS__, UNTOUCHED}; \
        const Recording actual_words = (recording); \
        assert_memory_equal(actual_words.ints, expected_words, sizeof expected_words); \
    } while (0)
