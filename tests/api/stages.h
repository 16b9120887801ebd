/* Programs with any stages, and storage buffers that show what they did. */
#pragma once

#include "harness.h"

typedef struct Stages {
    const char *vertex, *control, *evaluation, *geometry, *fragment, *compute;
    const char *const *recorded; /* for transform feedback, interleaved; ends with NULL */
} Stages;

/* Links and uses a program. */
static inline GLuint build_stages(Stages stages)
{
    const char *sources[] = {stages.vertex,   stages.control,  stages.evaluation,
                             stages.geometry, stages.fragment, stages.compute};
    const GLenum types[] = {GL_VERTEX_SHADER,   GL_TESS_CONTROL_SHADER, GL_TESS_EVALUATION_SHADER,
                            GL_GEOMETRY_SHADER, GL_FRAGMENT_SHADER,     GL_COMPUTE_SHADER};
    GLuint program = glCreateProgram();
    for (size_t i = 0; i < COUNT(sources); i++)
        if (sources[i])
            glAttachShader(program, compile_shader(types[i], sources[i]));
    GLsizei count = 0;
    while (stages.recorded && stages.recorded[count])
        count++;
    glTransformFeedbackVaryings(program, count, stages.recorded, GL_INTERLEAVED_ATTRIBS);
    link_program(program);
    glUseProgram(program);
    return program;
}

/* Binds a new buffer of zeros. */
static inline GLuint make_indexed_buffer(GLenum target, GLuint index, size_t size)
{
    void *zeros = calloc(size, 1);
    GLuint buffer = make_buffer(target, zeros, size);
    free(zeros);
    glBindBufferBase(target, index, buffer);
    return buffer;
}

static inline void read_buffer(GLuint buffer, void *data, size_t size)
{
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetNamedBufferSubData(buffer, 0, (GLsizeiptr)size, data);
}

static inline GLuint begin_count(GLenum target, GLuint index)
{
    GLuint query;
    glGenQueries(1, &query);
    glBeginQueryIndexed(target, index, query);
    return query;
}

static inline GLuint end_count(GLenum target, GLuint index, GLuint query)
{
    GLuint count = 0;
    glEndQueryIndexed(target, index);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &count);
    return count;
}

#define assert_ints(actual, ...) \
    assert_memory_equal(actual, ((const GLint[]){__VA_ARGS__}), sizeof((const GLint[]){__VA_ARGS__}))
