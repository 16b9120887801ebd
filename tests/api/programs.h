/* Helpers for the tests of shader and program objects. */
#pragma once

#include "harness.h"

/* Leaves the shader for the program to delete. */
static inline GLuint attach_source(GLuint program, GLenum type, const char *source)
{
    GLuint shader = compile_shader(type, source);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return shader;
}

/* A program that has not been linked. Any source may be NULL. */
static inline GLuint assemble(const char *vertex, const char *geometry, const char *fragment)
{
    GLuint program = glCreateProgram();
    if (vertex)
        attach_source(program, GL_VERTEX_SHADER, vertex);
    if (geometry)
        attach_source(program, GL_GEOMETRY_SHADER, geometry);
    if (fragment)
        attach_source(program, GL_FRAGMENT_SHADER, fragment);
    return program;
}

static inline GLint program_integer(GLuint program, GLenum pname)
{
    GLint value = INT32_MIN;
    glGetProgramiv(program, pname, &value);
    return value;
}

/* A program of one shader, for a pipeline. */
static inline GLuint make_separable(GLenum type, const char *source)
{
    GLuint program = glCreateProgram();
    attach_source(program, type, source);
    glProgramParameteri(program, GL_PROGRAM_SEPARABLE, GL_TRUE);
    link_program(program);
    return program;
}

static inline GLint indexed_integer(GLuint program, GLenum interface, GLuint index, GLenum property)
{
    GLint value = INT32_MIN;
    glGetProgramResourceiv(program, interface, index, 1, &property, 1, NULL, &value);
    assert_gl_error(GL_NO_ERROR);
    return value;
}

static inline GLint named_integer(GLuint program, GLenum interface, const char *name, GLenum property)
{
    GLuint index = glGetProgramResourceIndex(program, interface, name);
    if (index == GL_INVALID_INDEX)
        fail_msg("%s is not active", name);
    return indexed_integer(program, interface, index, property);
}

/* Linking must fail, and Smalti's log must have the words. */
static inline void assert_link_fails(GLuint program, const char *words)
{
    glLinkProgram(program);
    char log[1024] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (program_integer(program, GL_LINK_STATUS))
        fail_msg("the program linked, and should have failed with \"%s\"", words);
    if (running_on_smalti() && !strstr(log, words))
        fail_msg("the log lacks \"%s\": %s", words, log);
}

/* Draws into a float framebuffer, and checks the colour exactly. */
#define assert_draws(red, green, blue, alpha) \
    do { \
        make_framebuffer(1, 1, GL_RGBA32F, GL_NONE); \
        draw_full_screen(); \
        assert_pixel_near(0, 0, red, green, blue, alpha, 0); \
    } while (0)

/* Begins a vertex shader, in which corner() is the position that draw_full_screen needs. */
#define FULL_SCREEN_IN(version) \
    "#version " #version "\n" \
    "vec4 corner() { return vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1, 0, 1); }\n"
#define FULL_SCREEN FULL_SCREEN_IN(330)
