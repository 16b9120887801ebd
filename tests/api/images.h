/* What the tests of textures and framebuffers share. */
#pragma once

#include <stdio.h>

#include "harness.h"

/* Colours as the bytes of GL_RGBA and GL_UNSIGNED_BYTE. */
#define RED 0xFF0000FFU
#define GREEN 0xFF00FF00U
#define BLUE 0xFFFF0000U
#define WHITE 0xFFFFFFFFU
#define BLACK 0xFF000000U

#define assert_refused(error, call) \
    do { \
        call; \
        assert_gl_error(error); \
    } while (0)

/* Binds a new texture that filters by GL_NEAREST, where it filters at all. */
static inline GLuint make_texture(GLenum target)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    if (target != GL_TEXTURE_BUFFER && target != GL_TEXTURE_2D_MULTISAMPLE &&
        target != GL_TEXTURE_2D_MULTISAMPLE_ARRAY) {
        glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    return texture;
}

/* Specifies a square RGBA8 image of one colour, up to TEST_SIZE across. */
static inline void fill_level(GLenum target, GLint level, GLsizei size, uint32_t colour)
{
    uint32_t texels[TEST_SIZE * TEST_SIZE];
    for (size_t i = 0; i < COUNT(texels); i++)
        texels[i] = colour;
    glTexImage2D(target, level, GL_RGBA8, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
}

/* Binds a new framebuffer with nothing attached. */
static inline GLuint make_empty_framebuffer(void)
{
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return framebuffer;
}

static inline GLint level_parameter(GLenum target, GLint level, GLenum pname)
{
    GLint value = -1;
    glGetTexLevelParameteriv(target, level, pname, &value);
    return value;
}

static inline uint32_t pixel_at(GLint x, GLint y)
{
    uint32_t pixel = 0;
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    return pixel;
}

static inline void clear_to(uint32_t colour)
{
    glClearColor((float)(colour & 255) / 255, (float)(colour >> 8 & 255) / 255,
                 (float)(colour >> 16 & 255) / 255, (float)(colour >> 24) / 255);
    glClear(GL_COLOR_BUFFER_BIT);
}

/* Fills the viewport with an expression, in which `t` is a sampler of the given type on unit 0. */
static inline void draw_expression(const char *sampler, const char *expression)
{
    char source[512];
    snprintf(source, sizeof source,
             "#version 460\nuniform %s t; in vec2 uv; out vec4 c; void main() { c = vec4(%s); }", sampler,
             expression);
    GLuint program = build_program(NULL, source);
    draw_full_screen();
    glDeleteProgram(program);
}

static inline uint32_t sampled(const char *sampler, const char *expression)
{
    draw_expression(sampler, expression);
    return pixel_at(0, 0);
}
