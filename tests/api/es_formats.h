/* OpenGL ES 3.2's tables 8.2, 8.3 and 8.10 with what the extensions add, and what the tests of them share. */
#pragma once

#include "images.h"

/* Only OpenGL ES's headers have these. */
enum { HALF_FLOAT_OES = 0x8D61, ETC1_RGB8_OES = 0x8D64, BGRA8_EXT = 0x93A1 };

enum { TYPE_1010102 = GL_UNSIGNED_INT_2_10_10_10_REV };

typedef struct EsCombination {
    GLenum internal, format, type;
    GLint bits; /* of red, or else of alpha or depth; luminance has none to ask for */
    bool renders;
} EsCombination;

#define FAMILY(size, suffix, type, bits, rgb_renders) \
    {GL_R##size, GL_RED##suffix, type, bits, true}, {GL_RG##size, GL_RG##suffix, type, bits, true}, \
        {GL_RGB##size, GL_RGB##suffix, type, bits, rgb_renders}, \
    { \
        GL_RGBA##size, GL_RGBA##suffix, type, bits, true \
    }
#define UNSIZED(format, type, bits, renders) \
    { \
        format, format, type, bits, renders \
    }
#define UNSIZED_FAMILY(type, bits, rgba_renders, others_render) \
    UNSIZED(GL_RGBA, type, bits, rgba_renders), UNSIZED(GL_RGB, type, bits, others_render), \
        UNSIZED(GL_RG, type, bits, others_render), UNSIZED(GL_RED, type, bits, others_render), \
        UNSIZED(GL_LUMINANCE_ALPHA, type, bits, false), UNSIZED(GL_LUMINANCE, type, 0, false), \
        UNSIZED(GL_ALPHA, type, bits, false)

static const EsCombination es_combinations[] = {
    FAMILY(8, , GL_UNSIGNED_BYTE, 8, true),
    FAMILY(8_SNORM, , GL_BYTE, 8, false),
    FAMILY(16, , GL_UNSIGNED_SHORT, 16, false),
    FAMILY(16_SNORM, , GL_SHORT, 16, false),
    FAMILY(16F, , GL_HALF_FLOAT, 16, true),
    FAMILY(16F, , GL_FLOAT, 16, true),
    FAMILY(32F, , GL_FLOAT, 32, false),
    FAMILY(8UI, _INTEGER, GL_UNSIGNED_BYTE, 8, false),
    FAMILY(8I, _INTEGER, GL_BYTE, 8, false),
    FAMILY(16UI, _INTEGER, GL_UNSIGNED_SHORT, 16, false),
    FAMILY(16I, _INTEGER, GL_SHORT, 16, false),
    FAMILY(32UI, _INTEGER, GL_UNSIGNED_INT, 32, false),
    FAMILY(32I, _INTEGER, GL_INT, 32, false),
    {GL_RGB5_A1, GL_RGBA, GL_UNSIGNED_BYTE, 5, true},
    {GL_RGB5_A1, GL_RGBA, GL_UNSIGNED_SHORT_5_5_5_1, 5, true},
    {GL_RGB5_A1, GL_RGBA, TYPE_1010102, 5, true},
    {GL_RGBA4, GL_RGBA, GL_UNSIGNED_BYTE, 4, true},
    {GL_RGBA4, GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4, 4, true},
    {GL_RGB565, GL_RGB, GL_UNSIGNED_BYTE, 5, true},
    {GL_RGB565, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, 5, true},
    {GL_RGB565, GL_RGB, TYPE_1010102, 5, true},
    {GL_RGB8, GL_RGB, TYPE_1010102, 8, true},
    {GL_RGB10, GL_RGB, TYPE_1010102, 10, false},
    {GL_RGB10_A2, GL_RGBA, TYPE_1010102, 10, true},
    {GL_RGB10_A2UI, GL_RGBA_INTEGER, TYPE_1010102, 10, true},
    {GL_SRGB8, GL_RGB, GL_UNSIGNED_BYTE, 8, false},
    {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 8, true},
    {GL_R11F_G11F_B10F, GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV, 11, true},
    {GL_R11F_G11F_B10F, GL_RGB, GL_HALF_FLOAT, 11, true},
    {GL_R11F_G11F_B10F, GL_RGB, GL_FLOAT, 11, true},
    {GL_RGB9_E5, GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV, 9, false},
    {GL_RGB9_E5, GL_RGB, GL_HALF_FLOAT, 9, false},
    {GL_RGB9_E5, GL_RGB, GL_FLOAT, 9, false},
    {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, 16, true},
    {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 16, true},
    {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 24, true},
    {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 32, true},
    {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, 24, true},
    {GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV, 32, true},
    {GL_STENCIL_INDEX8, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, 0, true},
    {GL_BGRA, GL_BGRA, GL_UNSIGNED_BYTE, 8, true},
    {BGRA8_EXT, GL_BGRA, GL_UNSIGNED_BYTE, 8, true},
    {GL_ALPHA8, GL_ALPHA, GL_UNSIGNED_BYTE, 8, false},
    {GL_LUMINANCE8, GL_LUMINANCE, GL_UNSIGNED_BYTE, 0, false},
    {GL_LUMINANCE8_ALPHA8, GL_LUMINANCE_ALPHA, GL_UNSIGNED_BYTE, 8, false},
    {GL_LUMINANCE4_ALPHA4, GL_LUMINANCE_ALPHA, GL_UNSIGNED_BYTE, 8, false},
    UNSIZED_FAMILY(GL_UNSIGNED_BYTE, 8, true, true),
    UNSIZED_FAMILY(HALF_FLOAT_OES, 16, true, false),
    UNSIZED_FAMILY(GL_FLOAT, 32, false, false),
    UNSIZED(GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4, 4, true),
    UNSIZED(GL_RGBA, GL_UNSIGNED_SHORT_5_5_5_1, 5, true),
    UNSIZED(GL_RGBA, TYPE_1010102, 10, true),
    UNSIZED(GL_RGB, GL_UNSIGNED_SHORT_5_6_5, 5, true),
    UNSIZED(GL_RGB, TYPE_1010102, 10, false),
    UNSIZED(GL_SRGB, GL_UNSIGNED_BYTE, 8, false),
    UNSIZED(GL_SRGB_ALPHA, GL_UNSIGNED_BYTE, 8, true),
    UNSIZED(GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, 16, true),
    UNSIZED(GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 24, true),
    UNSIZED(GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, 24, true),
};

static const GLenum es_formats[] = {
    GL_RED,
    GL_RG,
    GL_RGB,
    GL_RGBA,
    GL_RED_INTEGER,
    GL_RG_INTEGER,
    GL_RGB_INTEGER,
    GL_RGBA_INTEGER,
    GL_ALPHA,
    GL_LUMINANCE,
    GL_LUMINANCE_ALPHA,
    GL_BGRA,
    GL_SRGB,
    GL_SRGB_ALPHA,
    GL_DEPTH_COMPONENT,
    GL_DEPTH_STENCIL,
    GL_STENCIL_INDEX,
};

static const GLenum es_types[] = {
    GL_UNSIGNED_BYTE,
    GL_BYTE,
    GL_UNSIGNED_SHORT,
    GL_SHORT,
    GL_UNSIGNED_INT,
    GL_INT,
    GL_HALF_FLOAT,
    GL_FLOAT,
    GL_UNSIGNED_SHORT_5_6_5,
    GL_UNSIGNED_SHORT_4_4_4_4,
    GL_UNSIGNED_SHORT_5_5_5_1,
    TYPE_1010102,
    GL_UNSIGNED_INT_24_8,
    GL_UNSIGNED_INT_10F_11F_11F_REV,
    GL_UNSIGNED_INT_5_9_9_9_REV,
    GL_FLOAT_32_UNSIGNED_INT_24_8_REV,
};

static inline bool is_integer_format(GLenum format)
{
    return format == GL_RED_INTEGER || format == GL_RG_INTEGER || format == GL_RGB_INTEGER ||
           format == GL_RGBA_INTEGER;
}

static inline bool is_signed_type(GLenum type)
{
    return type == GL_BYTE || type == GL_SHORT || type == GL_INT;
}

static inline GLenum attachment_for(GLenum format)
{
    if (format == GL_DEPTH_STENCIL)
        return GL_DEPTH_STENCIL_ATTACHMENT;
    return format == GL_DEPTH_COMPONENT ? GL_DEPTH_ATTACHMENT
           : format == GL_STENCIL_INDEX ? GL_STENCIL_ATTACHMENT
                                        : GL_COLOR_ATTACHMENT0;
}

/* A pixel whose first component is 1, or an integer 1, and whose others are 0. */
typedef struct ClientPixel {
    uint32_t words[4];
} ClientPixel;

static inline ClientPixel first_component_set(GLenum format, GLenum type)
{
    static const uint32_t ones[][2] = {
        {GL_UNSIGNED_BYTE, 0xff},
        {GL_BYTE, 0x7f},
        {GL_UNSIGNED_SHORT, 0xffff},
        {GL_SHORT, 0x7fff},
        {GL_UNSIGNED_INT, 0xffffffff},
        {GL_HALF_FLOAT, 0x3c00},
        {HALF_FLOAT_OES, 0x3c00},
        {GL_FLOAT, 0x3f800000},
        {GL_UNSIGNED_SHORT_5_6_5, 0xf800},
        {GL_UNSIGNED_SHORT_4_4_4_4, 0xf000},
        {GL_UNSIGNED_SHORT_5_5_5_1, 0xf800},
        {TYPE_1010102, 0x3ff},
        {GL_UNSIGNED_INT_24_8, 0xffffff00},
        {GL_UNSIGNED_INT_10F_11F_11F_REV, 0x3c0},
        {GL_UNSIGNED_INT_5_9_9_9_REV, 0x80000100},
        {GL_FLOAT_32_UNSIGNED_INT_24_8_REV, 0x3f800000},
    };
    for (size_t i = 0; !is_integer_format(format) && format != GL_STENCIL_INDEX && i < COUNT(ones); i++)
        if (ones[i][0] == type)
            return (ClientPixel){{ones[i][1]}};
    return (ClientPixel){{1}};
}

/* Binds a new texture of one such pixel. */
static inline GLuint make_combination(const EsCombination *row)
{
    GLuint texture = make_texture(GL_TEXTURE_2D);
    ClientPixel pixel = first_component_set(row->format, row->type);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)row->internal, 1, 1, 0, row->format, row->type, &pixel);
    assert_gl_error(GL_NO_ERROR);
    return texture;
}

/* Like `sampled`, in the default framebuffer, which it binds. */
static inline uint32_t es_sampled(const char *sampler, const char *expression)
{
    char source[512];
    snprintf(source, sizeof source,
             "#version 320 es\nprecision highp float; uniform highp %s t; out vec4 c; void main() { c = "
             "vec4(%s); }",
             sampler, expression);
    GLuint program = build_program(NULL, source);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, 1, 1);
    draw_full_screen();
    glDeleteProgram(program);
    return pixel_at(0, 0);
}

static inline uint32_t es_texel(void)
{
    return es_sampled("sampler2D", "texture(t, vec2(0.5))");
}
