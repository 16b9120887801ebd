/* Every internal format keeps what is uploaded, gives it to shaders, and takes what is drawn. */
#include <math.h>

#include "images.h"

typedef struct ColourFormat {
    GLenum name;
    int channels;
    GLenum type;
    int red_bits; /* at least */
    bool may_not_render;
} ColourFormat;

static const ColourFormat formats[] = {
    {GL_R8, 1, GL_UNSIGNED_NORMALIZED, 8},
    {GL_RG8, 2, GL_UNSIGNED_NORMALIZED, 8},
    {GL_RGB8, 3, GL_UNSIGNED_NORMALIZED, 8},
    {GL_RGBA8, 4, GL_UNSIGNED_NORMALIZED, 8},
    {GL_R16, 1, GL_UNSIGNED_NORMALIZED, 16},
    {GL_RG16, 2, GL_UNSIGNED_NORMALIZED, 16},
    {GL_RGB16, 3, GL_UNSIGNED_NORMALIZED, 16},
    {GL_RGBA16, 4, GL_UNSIGNED_NORMALIZED, 16},
    {GL_R8_SNORM, 1, GL_SIGNED_NORMALIZED, 8},
    {GL_RG8_SNORM, 2, GL_SIGNED_NORMALIZED, 8},
    {GL_RGB8_SNORM, 3, GL_SIGNED_NORMALIZED, 8},
    {GL_RGBA8_SNORM, 4, GL_SIGNED_NORMALIZED, 8},
    {GL_R16_SNORM, 1, GL_SIGNED_NORMALIZED, 16},
    {GL_RG16_SNORM, 2, GL_SIGNED_NORMALIZED, 16},
    {GL_RGB16_SNORM, 3, GL_SIGNED_NORMALIZED, 16},
    {GL_RGBA16_SNORM, 4, GL_SIGNED_NORMALIZED, 16},
    {GL_R16F, 1, GL_FLOAT, 16},
    {GL_RG16F, 2, GL_FLOAT, 16},
    {GL_RGB16F, 3, GL_FLOAT, 16},
    {GL_RGBA16F, 4, GL_FLOAT, 16},
    {GL_R32F, 1, GL_FLOAT, 32},
    {GL_RG32F, 2, GL_FLOAT, 32},
    {GL_RGB32F, 3, GL_FLOAT, 32},
    {GL_RGBA32F, 4, GL_FLOAT, 32},
    {GL_R8I, 1, GL_INT, 8},
    {GL_RG8I, 2, GL_INT, 8},
    {GL_RGB8I, 3, GL_INT, 8},
    {GL_RGBA8I, 4, GL_INT, 8},
    {GL_R16I, 1, GL_INT, 16},
    {GL_RG16I, 2, GL_INT, 16},
    {GL_RGB16I, 3, GL_INT, 16},
    {GL_RGBA16I, 4, GL_INT, 16},
    {GL_R32I, 1, GL_INT, 32},
    {GL_RG32I, 2, GL_INT, 32},
    {GL_RGB32I, 3, GL_INT, 32},
    {GL_RGBA32I, 4, GL_INT, 32},
    {GL_R8UI, 1, GL_UNSIGNED_INT, 8},
    {GL_RG8UI, 2, GL_UNSIGNED_INT, 8},
    {GL_RGB8UI, 3, GL_UNSIGNED_INT, 8},
    {GL_RGBA8UI, 4, GL_UNSIGNED_INT, 8},
    {GL_R16UI, 1, GL_UNSIGNED_INT, 16},
    {GL_RG16UI, 2, GL_UNSIGNED_INT, 16},
    {GL_RGB16UI, 3, GL_UNSIGNED_INT, 16},
    {GL_RGBA16UI, 4, GL_UNSIGNED_INT, 16},
    {GL_R32UI, 1, GL_UNSIGNED_INT, 32},
    {GL_RG32UI, 2, GL_UNSIGNED_INT, 32},
    {GL_RGB32UI, 3, GL_UNSIGNED_INT, 32},
    {GL_RGBA32UI, 4, GL_UNSIGNED_INT, 32},
    {GL_RED, 1, GL_UNSIGNED_NORMALIZED, 8},
    {GL_RG, 2, GL_UNSIGNED_NORMALIZED, 8},
    {GL_RGB, 3, GL_UNSIGNED_NORMALIZED, 8},
    {GL_RGBA, 4, GL_UNSIGNED_NORMALIZED, 8},
    {GL_R3_G3_B2, 3, GL_UNSIGNED_NORMALIZED, 3},
    {GL_RGB4, 3, GL_UNSIGNED_NORMALIZED, 4},
    {GL_RGB5, 3, GL_UNSIGNED_NORMALIZED, 5},
    {GL_RGB565, 3, GL_UNSIGNED_NORMALIZED, 5},
    {GL_RGB10, 3, GL_UNSIGNED_NORMALIZED, 10},
    {GL_RGB12, 3, GL_UNSIGNED_NORMALIZED, 8},
    {GL_RGBA2, 4, GL_UNSIGNED_NORMALIZED, 2},
    {GL_RGBA4, 4, GL_UNSIGNED_NORMALIZED, 4},
    {GL_RGB5_A1, 4, GL_UNSIGNED_NORMALIZED, 5},
    {GL_RGB10_A2, 4, GL_UNSIGNED_NORMALIZED, 10},
    {GL_RGBA12, 4, GL_UNSIGNED_NORMALIZED, 8},
    {GL_SRGB, 3, GL_UNSIGNED_NORMALIZED, 8},
    {GL_SRGB8, 3, GL_UNSIGNED_NORMALIZED, 8},
    {GL_SRGB_ALPHA, 4, GL_UNSIGNED_NORMALIZED, 8},
    {GL_SRGB8_ALPHA8, 4, GL_UNSIGNED_NORMALIZED, 8},
    {GL_RGB10_A2UI, 4, GL_UNSIGNED_INT, 10},
    {GL_R11F_G11F_B10F, 3, GL_FLOAT, 11},
    {GL_RGB9_E5, 3, GL_FLOAT, 9, .may_not_render = true},
    {GL_COMPRESSED_RED, 1, GL_UNSIGNED_NORMALIZED, 4, .may_not_render = true},
    {GL_COMPRESSED_RG, 2, GL_UNSIGNED_NORMALIZED, 4, .may_not_render = true},
    {GL_COMPRESSED_RGB, 3, GL_UNSIGNED_NORMALIZED, 4, .may_not_render = true},
    {GL_COMPRESSED_RGBA, 4, GL_UNSIGNED_NORMALIZED, 4, .may_not_render = true},
    {GL_COMPRESSED_SRGB, 3, GL_UNSIGNED_NORMALIZED, 4, .may_not_render = true},
    {GL_COMPRESSED_SRGB_ALPHA, 4, GL_UNSIGNED_NORMALIZED, 4, .may_not_render = true},
    {GL_COMPRESSED_RED_RGTC1, 1, GL_UNSIGNED_NORMALIZED, 4, .may_not_render = true},
    {GL_COMPRESSED_RG_RGTC2, 2, GL_UNSIGNED_NORMALIZED, 4, .may_not_render = true},
    {GL_COMPRESSED_SIGNED_RED_RGTC1, 1, GL_SIGNED_NORMALIZED, 4, .may_not_render = true},
    {GL_COMPRESSED_SIGNED_RG_RGTC2, 2, GL_SIGNED_NORMALIZED, 4, .may_not_render = true},
};

static bool is_integer(const ColourFormat *format)
{
    return format->type == GL_INT || format->type == GL_UNSIGNED_INT;
}

static bool is_srgb(const ColourFormat *format)
{
    GLenum name = format->name;
    return (name >= GL_SRGB && name <= GL_SRGB8_ALPHA8) || name == GL_COMPRESSED_SRGB ||
           name == GL_COMPRESSED_SRGB_ALPHA;
}

/* A texel that shows the format's sign and range. Its alpha fits in one bit. */
static const float *texel_for(const ColourFormat *format)
{
    static const float fractions[] = {0.25F, 0.5F, 0.75F, 0}, signed_fractions[] = {-0.25F, 0.5F, -0.75F, 0};
    static const float large[] = {2.5F, 0.5F, 12, 0}, integers[] = {5, 100, 127, 2},
                       signed_integers[] = {-5, 100, -128, 2};
    switch (format->type) {
    case GL_UNSIGNED_NORMALIZED:
        return fractions;
    case GL_SIGNED_NORMALIZED:
        return signed_fractions;
    case GL_FLOAT:
        return large;
    default:
        return format->type == GL_INT ? signed_integers : integers;
    }
}

static void check_texel(const ColourFormat *format, const float actual[4], bool decoded)
{
    bool is_exact = is_integer(format) || format->type == GL_FLOAT;
    float tolerance =
        is_exact ? 0 : 1.01F / (float)((1 << (format->red_bits > 3 ? format->red_bits - 1 : 2)) - 1);
    for (int i = 0; i < 4; i++) {
        float expected = i < format->channels ? texel_for(format)[i] : (float)(i == 3);
        if (decoded && is_srgb(format) && i < 3)
            expected = powf((expected + 0.055F) / 1.055F, 2.4F);
        if (!(fabsf(actual[i] - expected) <= tolerance))
            fail_msg("format 0x%x: channel %d is %g, not %g", format->name, i, actual[i], expected);
    }
}

enum { SIDE = 4, TEXELS = SIDE * SIDE };

static GLuint upload(const ColourFormat *format)
{
    GLuint texture = make_texture(GL_TEXTURE_2D);
    float floats[TEXELS * 4];
    int32_t integers[TEXELS * 4];
    for (size_t i = 0; i < COUNT(floats); i++) {
        floats[i] = texel_for(format)[i % 4];
        integers[i] = (int32_t)floats[i];
    }
    if (is_integer(format))
        glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format->name, SIDE, SIDE, 0, GL_RGBA_INTEGER, GL_INT, integers);
    else
        glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format->name, SIDE, SIDE, 0, GL_RGBA, GL_FLOAT, floats);
    return texture;
}

static void check_texture(const ColourFormat *format)
{
    float floats[TEXELS][4];
    int32_t integers[TEXELS][4] = {0};
    if (is_integer(format))
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA_INTEGER, GL_INT, integers);
    else
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, floats);
    for (int texel = 0; texel < TEXELS; texel++) {
        for (int i = 0; is_integer(format) && i < 4; i++)
            floats[texel][i] = (float)integers[texel][i];
        check_texel(format, floats[texel], false);
    }
}

static const char *type_prefix(const ColourFormat *format)
{
    if (!is_integer(format))
        return "";
    return format->type == GL_INT ? "i" : "u";
}

static void colour_formats_keep_their_texels(void **state)
{
    for (const ColourFormat *format = formats; format < formats + COUNT(formats); format++) {
        upload(format);
        check_texture(format);
        assert_int_equal(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_RED_TYPE), format->type);
        assert_true(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_RED_SIZE) >= format->red_bits);
        assert_int_equal(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_GREEN_SIZE) > 0, format->channels > 1);
        assert_int_equal(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_ALPHA_SIZE) > 0, format->channels > 3);
        assert_int_equal(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_DEPTH_SIZE), 0);
    }
}

static void colour_formats_are_sampled(void **state)
{
    make_framebuffer(1, 1, GL_RGBA32F, GL_NONE);
    for (const ColourFormat *format = formats; format < formats + COUNT(formats); format++) {
        upload(format);
        char sampler[16];
        snprintf(sampler, sizeof sampler, "%ssampler2D", type_prefix(format));
        draw_expression(sampler, "texture(t, uv)");
        float actual[4];
        glReadPixels(0, 0, 1, 1, GL_RGBA, GL_FLOAT, actual);
        check_texel(format, actual, true);
    }
}

static void draw_texel(const ColourFormat *format)
{
    const float *texel = texel_for(format);
    char source[256];
    snprintf(source, sizeof source,
             "#version 330\nout %svec4 c; void main() { c = %svec4(vec4(%d, %d, %d, %d) / 4.0); }",
             type_prefix(format), type_prefix(format), (int)(texel[0] * 4), (int)(texel[1] * 4),
             (int)(texel[2] * 4), (int)(texel[3] * 4));
    build_program(NULL, source);
    draw_full_screen();
}

static GLuint attach_new_texture(const ColourFormat *format)
{
    GLuint texture = make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format->name, SIDE, SIDE, 0,
                 is_integer(format) ? GL_RGBA_INTEGER : GL_RGBA, GL_INT, NULL);
    GLuint framebuffer = make_empty_framebuffer();
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
    return framebuffer;
}

static void colour_formats_are_drawn_to(void **state)
{
    for (const ColourFormat *format = formats; format < formats + COUNT(formats); format++) {
        if (format->may_not_render)
            continue;
        attach_new_texture(format);
        glViewport(0, 0, SIDE, SIDE);
        draw_texel(format);
        check_texture(format);
    }
}

static void multisample_renderbuffers_resolve_in_every_format(void **state)
{
    for (const ColourFormat *format = formats; format < formats + COUNT(formats); format++) {
        if (format->may_not_render)
            continue;
        GLuint multisample = make_multisample_framebuffer(SIDE, SIDE, 4, format->name, GL_NONE);
        draw_texel(format);
        GLuint resolved = attach_new_texture(format);
        glBlitNamedFramebuffer(multisample, resolved, 0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE, GL_COLOR_BUFFER_BIT,
                               GL_NEAREST);
        check_texture(format);
    }
}

static void preferred_read_formats_can_be_read(void **state)
{
    glClampColor(GL_CLAMP_READ_COLOR, GL_FALSE);
    for (const ColourFormat *format = formats; format < formats + COUNT(formats); format++) {
        if (format->may_not_render)
            continue;
        GLuint texture = upload(format);
        make_empty_framebuffer();
        glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
        GLenum client = get_integer(GL_IMPLEMENTATION_COLOR_READ_FORMAT),
               type = get_integer(GL_IMPLEMENTATION_COLOR_READ_TYPE);
        uint32_t pixels[TEXELS * 4];
        glReadPixels(0, 0, SIDE, SIDE, client, type, pixels);
        make_texture(GL_TEXTURE_2D);
        glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format->name, SIDE, SIDE, 0, client, type, pixels);
        check_texture(format);
    }
}

static const GLenum depth_formats[] = {
    GL_DEPTH_COMPONENT,    GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32,
    GL_DEPTH_COMPONENT32F, GL_DEPTH_STENCIL,     GL_DEPTH24_STENCIL8,  GL_DEPTH32F_STENCIL8,
};

static void depth_formats_are_uploaded_sampled_and_drawn_to(void **state)
{
    for (size_t i = 0; i < COUNT(depth_formats); i++) {
        GLuint texture = make_texture(GL_TEXTURE_2D);
        float depth = 0.2F;
        glTexImage2D(GL_TEXTURE_2D, 0, (GLint)depth_formats[i], 1, 1, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                     &depth);
        assert_true(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_DEPTH_SIZE) >= 16);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glDisable(GL_DEPTH_TEST);
        assert_int_equal(sampled("sampler2D", "texture(t, uv)"), BLACK | 51);

        make_empty_framebuffer();
        glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture, 0);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_GREATER);
        draw_expression("float", "0");
        glGetTexImage(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
        assert_float_equal(depth, 0.5F, 0.0001F);
    }
}

static void packed_depth_and_stencil_convert_both_ways(void **state)
{
    struct {
        float depth;
        uint32_t stencil;
    } wide = {1, 0xAB};
    uint32_t narrow = 0;
    make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH24_STENCIL8, 1, 1, 0, GL_DEPTH_STENCIL,
                 GL_FLOAT_32_UNSIGNED_INT_24_8_REV, &wide);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, &narrow);
    assert_int_equal(narrow, 0xFFFFFFAB);

    narrow = 0x80000012;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH32F_STENCIL8, 1, 1, 0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8,
                 &narrow);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV, &wide);
    assert_float_equal(wide.depth, 0.5F, 0.000001F);
    assert_int_equal(wide.stencil & 0xFF, 0x12);
    assert_int_equal(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_STENCIL_SIZE), 8);
}

static void compressed_blocks_are_kept_and_decoded(void **state)
{
    /* Blocks of one value each, for an image whose last blocks are partly outside it. */
    uint8_t blocks[4][8] = {{10, 0}, {20, 0}, {30, 0}, {40, 0}}, back[4][8], texels[6][8];
    make_texture(GL_TEXTURE_2D);
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RED_RGTC1, 6, 6, 0, sizeof blocks, blocks);
    assert_int_equal(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_COMPRESSED), GL_TRUE);
    assert_int_equal(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_COMPRESSED_IMAGE_SIZE), sizeof blocks);

    blocks[3][0] = 99;
    glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 4, 4, 2, 2, GL_COMPRESSED_RED_RGTC1, 8, blocks[3]);
    glGetCompressedTexImage(GL_TEXTURE_2D, 0, back);
    assert_memory_equal(back, blocks, sizeof blocks);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RED, GL_UNSIGNED_BYTE, texels);
    for (int y = 0; y < 6; y++)
        for (int x = 0; x < 6; x++)
            assert_int_equal(texels[y][x], blocks[y / 4 * 2 + x / 4][0]);
    assert_int_equal(sampled("sampler2D", "texelFetch(t, ivec2(5, 5), 0)"), BLACK | 99);

    assert_refused(GL_INVALID_OPERATION, glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 2, 0, 4, 4,
                                                                   GL_COMPRESSED_RED_RGTC1, 8, blocks));
    assert_refused(
        GL_INVALID_OPERATION,
        glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 4, 4, GL_COMPRESSED_SIGNED_RED_RGTC1, 8, blocks));
    assert_refused(GL_INVALID_VALUE, glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 4, 4,
                                                               GL_COMPRESSED_RED_RGTC1, 9, blocks));
    assert_refused(GL_INVALID_ENUM,
                   glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RED, 4, 4, 0, 8, blocks));
}

static void compressed_layers_and_mipmaps_have_their_own_blocks(void **state)
{
    uint8_t blocks[2][16] = {{10, 0, [8] = 11}, {20, 0, [8] = 21}}, back[2][16];
    GLuint texture = make_texture(GL_TEXTURE_2D_ARRAY);
    glTextureStorage3D(texture, 3, GL_COMPRESSED_RG_RGTC2, 4, 4, 2);
    glCompressedTextureSubImage3D(texture, 0, 0, 0, 0, 4, 4, 2, GL_COMPRESSED_RG_RGTC2, sizeof blocks,
                                  blocks);
    glGenerateTextureMipmap(texture);
    glGetCompressedTextureImage(texture, 2, sizeof back, back);

    make_texture(GL_TEXTURE_2D);
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RG_RGTC2, 1, 1, 0, 16, back[1]);
    assert_int_equal(sampled("sampler2D", "texture(t, uv)"), BLACK | 21 << 8 | 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(colour_formats_keep_their_texels),
        API_TEST(colour_formats_are_sampled),
        API_TEST(colour_formats_are_drawn_to),
        API_TEST(multisample_renderbuffers_resolve_in_every_format),
        API_TEST(preferred_read_formats_can_be_read),
        API_TEST(depth_formats_are_uploaded_sampled_and_drawn_to),
        API_TEST(packed_depth_and_stencil_convert_both_ways),
        API_TEST(compressed_blocks_are_kept_and_decoded),
        API_TEST(compressed_layers_and_mipmaps_have_their_own_blocks),
    };
    return RUN_API_TESTS(tests);
}
