/* The compatibility profile's texture formats, borders and parameters. */
#include "images.h"

static uint32_t sampled_texel(void)
{
    return sampled("sampler2D", "texture(t, uv)");
}

static void old_formats_keep_and_replicate_their_components(void **state)
{
    static const struct {
        GLenum formats[12];
        uint32_t sampled, read;
    } groups[] = {
        {{GL_ALPHA, GL_ALPHA4, GL_ALPHA8, GL_ALPHA12, GL_ALPHA16, GL_ALPHA16F_ARB, GL_ALPHA32F_ARB,
          GL_ALPHA16_SNORM, GL_COMPRESSED_ALPHA},
         0x44000000,
         0x44000000},
        {{1, GL_LUMINANCE, GL_LUMINANCE4, GL_LUMINANCE8, GL_LUMINANCE12, GL_LUMINANCE16, GL_LUMINANCE16F_ARB,
          GL_LUMINANCE32F_ARB, GL_LUMINANCE16_SNORM},
         0xFF111111,
         0xFF000011},
        {{2, GL_LUMINANCE_ALPHA, GL_LUMINANCE4_ALPHA4, GL_LUMINANCE8_ALPHA8, GL_LUMINANCE12_ALPHA4,
          GL_LUMINANCE16_ALPHA16, GL_LUMINANCE_ALPHA16F_ARB, GL_LUMINANCE_ALPHA32F_ARB},
         0x44111111,
         0x44000011},
        {{GL_INTENSITY, GL_INTENSITY4, GL_INTENSITY8, GL_INTENSITY16, GL_INTENSITY16F_ARB,
          GL_INTENSITY32F_ARB},
         0x11111111,
         0xFF000011},
        {{3}, 0xFF332211, 0xFF332211},
        {{4}, 0x44332211, 0x44332211},
    };
    make_texture(GL_TEXTURE_2D);
    for (size_t i = 0; i < COUNT(groups); i++) {
        for (const GLenum *format = groups[i].formats; *format; format++) {
            uint32_t back;
            glTexImage2D(GL_TEXTURE_2D, 0, (GLint)*format, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                         (uint32_t[]){0x44332211});
            glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, &back);
            assert_int_equal(back, groups[i].read);
            assert_int_equal(sampled_texel(), groups[i].sampled);
            assert_int_equal(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_LUMINANCE_SIZE) > 0,
                             i == 1 || i == 2);
            assert_int_equal(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_INTENSITY_SIZE) > 0, i == 3);
            assert_int_equal(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_RED_SIZE) > 0, i > 3);
        }
    }
}

static void old_client_formats_expand_to_rgba(void **state)
{
    static const uint32_t cases[][2] = {{GL_ALPHA, 0x11000000},
                                        {GL_LUMINANCE, 0xFF111111},
                                        {GL_LUMINANCE_ALPHA, 0x22111111},
                                        {GL_ABGR_EXT, 0x11223344}};
    make_texture(GL_TEXTURE_2D);
    for (size_t i = 0; i < COUNT(cases); i++) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, cases[i][0], GL_UNSIGNED_BYTE,
                     (uint32_t[]){0x44332211});
        assert_int_equal(sampled_texel(), cases[i][1]);
    }
}

static void the_core_profile_refuses_what_is_old(void **state)
{
    uint32_t pixel = 0;
    assert_refused(GL_INVALID_VALUE,
                   glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE8, 1, 1, 0, GL_RED, GL_BYTE, NULL));
    assert_refused(GL_INVALID_ENUM,
                   glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, 1, 1, 0, GL_ABGR_EXT, GL_BYTE, NULL));
    assert_refused(GL_INVALID_ENUM, glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE));
    assert_refused(GL_INVALID_ENUM, glReadPixels(0, 0, 1, 1, GL_STENCIL_INDEX, GL_BITMAP, &pixel));
}

static void s3tc_blocks_are_decoded(void **state)
{
    /* Green ends, and an alpha that each format reads as 0x88, or as 1 where it has none. */
    static const struct {
        GLenum format;
        GLsizei size;
        uint8_t block[16];
        uint32_t expected;
    } cases[] = {
        {GL_COMPRESSED_RGB_S3TC_DXT1_EXT, 8, {0xE0, 0x07}, GREEN},
        {GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, 8, {0, 0, 0xE0, 0x07, 0xFF, 0xFF, 0xFF, 0xFF}, 0},
        {GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, 16, {0x88, [8] = 0xE0, 0x07}, 0x8800FF00},
        {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT, 16, {0x88, [8] = 0xE0, 0x07}, 0x8800FF00},
    };
    make_texture(GL_TEXTURE_2D);
    for (size_t i = 0; i < COUNT(cases); i++) {
        glCompressedTexImage2D(GL_TEXTURE_2D, 0, cases[i].format, 4, 4, 0, cases[i].size, cases[i].block);
        assert_int_equal(sampled_texel(), cases[i].expected);
    }
}

static void compressed_mipmaps_come_from_the_full_detail(void **state)
{
    /* Four colours that no one block can hold. */
    static const uint32_t colours[] = {RED, GREEN, BLUE, BLACK};
    uint32_t texels[64];
    for (int i = 0; i < 64; i++)
        texels[i] = colours[i / 32 * 2 + i / 4 % 2];
    make_texture(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGB_S3TC_DXT1_EXT, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 texels);
    glGenerateMipmap(GL_TEXTURE_2D);
    draw_expression("sampler2D", "textureLod(t, uv, 3.0)");
    assert_pixel_near(0, 0, 0.25F, 0.25F, 0.25F, 1, 0.02F);
}

static void a_border_lies_outside_the_coordinates(void **state)
{
    if (!running_on_smalti())
        skip();
    uint32_t texels[16], back[16];
    for (int i = 0; i < 16; i++)
        texels[i] = i % 4 == 0 ? BLUE : RED;
    GLuint texture = make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 4, 4, 1, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    assert_int_equal(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_BORDER), 1);
    assert_int_equal(sampled("sampler2D", "texture(t, vec2(0.1, 0.5))"), RED);
    assert_int_equal(sampled("sampler2D", "texture(t, vec2(-1, 0.5))"), BLUE);
    glGenerateMipmap(GL_TEXTURE_2D);
    assert_int_equal(level_parameter(GL_TEXTURE_2D, 1, GL_TEXTURE_WIDTH), 3);

    texels[0] = WHITE;
    glTexSubImage2D(GL_TEXTURE_2D, 0, -1, -1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    assert_refused(GL_INVALID_VALUE,
                   glTexSubImage2D(GL_TEXTURE_2D, 0, 3, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, texels));
    make_empty_framebuffer();
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
    clear_to(GREEN);
    texels[5] = texels[6] = texels[9] = texels[10] = GREEN;
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, back);
    assert_memory_equal(back, texels, sizeof back);
}

static void mipmaps_follow_the_base_level_by_themselves(void **state)
{
    make_texture(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
    fill_level(GL_TEXTURE_2D, 0, 4, RED);
    assert_int_equal(sampled("sampler2D", "textureLod(t, uv, 2.0)"), RED);
    clear_to(GREEN);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, 4, 4);
    assert_int_equal(sampled("sampler2D", "textureLod(t, uv, 2.0)"), GREEN);
}

static void the_depth_mode_places_the_depth(void **state)
{
    static const uint32_t modes[][2] = {
        {GL_INTENSITY, 0x33333333}, {GL_ALPHA, 0x33000000}, {GL_RED, 0xFF000033}};
    make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, 1, 1, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 (float[]){0.2F});
    assert_int_equal(sampled_texel(), 0xFF333333);
    for (size_t i = 0; i < COUNT(modes); i++) {
        glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE, (GLint)modes[i][0]);
        assert_int_equal(sampled_texel(), modes[i][1]);
    }
}

static void srgb_decoding_can_be_skipped(void **state)
{
    make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SLUMINANCE8, 1, 1, 0, GL_LUMINANCE, GL_UNSIGNED_BYTE,
                 (uint8_t[]){0x7C});
    assert_int_equal(sampled_texel(), 0xFF333333);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SRGB_DECODE_EXT, GL_SKIP_DECODE_EXT);
    assert_int_equal(sampled_texel(), 0xFF7C7C7C);
}

static void any_name_may_be_bound_and_is_resident(void **state)
{
    GLuint name = 1234;
    GLboolean residence = 7;
    GLfloat priority;
    assert_refused(GL_INVALID_VALUE, glAreTexturesResident(1, &name, &residence));
    glBindTexture(GL_TEXTURE_2D, name);
    assert_true(glAreTexturesResident(1, &name, &residence));
    assert_int_equal(residence, 7);
    glPrioritizeTextures(1, &name, (GLfloat[]){0.25F});
    glGetTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_PRIORITY, &priority);
    assert_float_equal(priority, 0.25F, 0);
    ((PFNGLBINDFRAMEBUFFEREXTPROC)eglGetProcAddress("glBindFramebufferEXT"))(GL_FRAMEBUFFER, name);
    assert_true(glIsFramebuffer(name));
}

static void the_framebuffer_reports_its_bits(void **state)
{
    assert_int_equal(get_integer(GL_ALPHA_BITS), 8);
    assert_int_equal(get_integer(GL_STENCIL_BITS), 8);
    make_framebuffer(1, 1, GL_RGB16F, GL_DEPTH_COMPONENT16);
    assert_int_equal(get_integer(GL_BLUE_BITS), 16);
    assert_int_equal(get_integer(GL_DEPTH_BITS), 16);
    assert_int_equal(get_integer(GL_ALPHA_BITS), 0);
    assert_true(get_integer(GL_RGBA_FLOAT_MODE_ARB));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEGACY_TEST(old_formats_keep_and_replicate_their_components),
        LEGACY_TEST(old_client_formats_expand_to_rgba),
        API_TEST(the_core_profile_refuses_what_is_old),
        LEGACY_TEST(s3tc_blocks_are_decoded),
        LEGACY_TEST(compressed_mipmaps_come_from_the_full_detail),
        LEGACY_TEST(a_border_lies_outside_the_coordinates),
        LEGACY_TEST(mipmaps_follow_the_base_level_by_themselves),
        LEGACY_TEST(the_depth_mode_places_the_depth),
        LEGACY_TEST(srgb_decoding_can_be_skipped),
        LEGACY_TEST(any_name_may_be_bound_and_is_resident),
        LEGACY_TEST(the_framebuffer_reports_its_bits),
    };
    return RUN_API_TESTS(tests);
}
