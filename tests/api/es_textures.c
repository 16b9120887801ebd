/* OpenGL ES's rules for textures, samplers and image units. */
#include "es_formats.h"

static const uint32_t zeros[64];

static uint32_t expected_texel(const EsCombination *row)
{
    switch (row->format) {
    case GL_RGBA:
    case GL_RGBA_INTEGER:
    case GL_SRGB_ALPHA:
        return RED & ~BLACK;
    case GL_BGRA:
        return BLUE & ~BLACK;
    case GL_ALPHA:
        return BLACK;
    case GL_LUMINANCE:
        return WHITE;
    case GL_LUMINANCE_ALPHA:
        return WHITE & ~BLACK;
    default:
        return row->internal == GL_DEPTH_COMPONENT || row->internal == GL_DEPTH_STENCIL ? WHITE : RED;
    }
}

static void each_combination_has_its_effective_format_and_texel(void **state)
{
    (void)state;
    for (const EsCombination *row = es_combinations; row < es_combinations + COUNT(es_combinations); row++) {
        make_combination(row);
        GLint bits = level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_RED_SIZE);
        if (!bits)
            bits = level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_ALPHA_SIZE) +
                   level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_DEPTH_SIZE);
        assert_int_equal(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_INTERNAL_FORMAT), row->internal);
        const char *sampler = is_signed_type(row->type) ? "isampler2D" : "usampler2D";
        bool is_integer = is_integer_format(row->format) || row->format == GL_STENCIL_INDEX;
        uint32_t texel = es_sampled(is_integer ? sampler : "sampler2D", "texture(t, vec2(0.5))");
        if (texel != expected_texel(row) || (bits != row->bits && running_on_smalti()))
            fail_msg("0x%x from type 0x%x has %d bits and gives %08x", row->internal, row->type, bits, texel);
    }
}

static bool is_listed(GLenum internal, GLenum format, GLenum type)
{
    for (const EsCombination *row = es_combinations; row < es_combinations + COUNT(es_combinations); row++)
        if (row->internal == internal && row->format == format && row->type == type)
            return true;
    return false;
}

static void every_other_combination_is_refused(void **state)
{
    (void)state;
    for (const EsCombination *row = es_combinations; row < es_combinations + COUNT(es_combinations); row++) {
        make_combination(row);
        for (size_t i = 0; i < COUNT(es_formats) * COUNT(es_types); i++) {
            GLenum format = es_formats[i / COUNT(es_types)], type = es_types[i % COUNT(es_types)];
            GLenum expected = is_listed(row->internal, format, type) ? GL_NO_ERROR : GL_INVALID_OPERATION;
            glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, format, type, zeros);
            GLenum of_part = glGetError();
            glTexImage2D(GL_TEXTURE_2D, 1, (GLint)row->internal, 1, 1, 0, format, type, zeros);
            if (glGetError() != expected || of_part != expected)
                fail_msg("0x%x from 0x%x and 0x%x does not give 0x%x", row->internal, format, type, expected);
        }
    }
}

static void the_desktops_targets_formats_and_parameters_are_missing(void **state)
{
    (void)state;
    static const GLenum targets[] = {GL_TEXTURE_1D, GL_TEXTURE_1D_ARRAY, GL_TEXTURE_RECTANGLE,
                                     GL_PROXY_TEXTURE_2D};
    static const GLenum internals[] = {
        4, GL_RGB5, GL_RGBA12, GL_INTENSITY, GL_COMPRESSED_RGBA, GL_DEPTH_COMPONENT32};
    static const GLenum formats[] = {GL_GREEN, GL_BGR, GL_BGRA_INTEGER, GL_ABGR_EXT};
    static const GLenum pnames[] = {GL_TEXTURE_LOD_BIAS, GL_TEXTURE_SWIZZLE_RGBA, GL_DEPTH_TEXTURE_MODE,
                                    GL_TEXTURE_TARGET};
    GLint values[4] = {GL_RED, GL_RED, GL_RED, GL_RED};
    for (size_t i = 0; i < COUNT(targets); i++) {
        assert_refused(GL_INVALID_ENUM, glBindTexture(targets[i], 0));
        assert_refused(GL_INVALID_ENUM,
                       glTexImage2D(targets[i], 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL));
    }
    make_texture(GL_TEXTURE_2D);
    for (size_t i = 0; i < COUNT(internals); i++) {
        assert_refused(GL_INVALID_VALUE, glTexImage2D(GL_TEXTURE_2D, 0, (GLint)internals[i], 1, 1, 0, GL_RGBA,
                                                      GL_UNSIGNED_BYTE, NULL));
        assert_refused(GL_INVALID_ENUM, glTexStorage2D(GL_TEXTURE_2D, 1, internals[i], 1, 1));
    }
    for (size_t i = 0; i < COUNT(formats); i++)
        assert_refused(GL_INVALID_ENUM,
                       glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, formats[i], GL_UNSIGNED_BYTE, NULL));
    for (size_t i = 0; i < COUNT(pnames); i++) {
        assert_refused(GL_INVALID_ENUM, glTexParameteriv(GL_TEXTURE_2D, pnames[i], values));
        assert_refused(GL_INVALID_ENUM, glGetTexParameteriv(GL_TEXTURE_2D, pnames[i], values));
    }
    assert_refused(GL_INVALID_ENUM,
                   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8, NULL));
    assert_refused(GL_INVALID_ENUM, glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA, 1, 1));
    assert_refused(GL_INVALID_ENUM, glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP));
    assert_refused(GL_INVALID_ENUM, glPixelStorei(GL_UNPACK_SWAP_BYTES, 1));
    assert_refused(GL_INVALID_ENUM, glPixelStorei(GL_PACK_IMAGE_HEIGHT, 1));
    assert_refused(GL_INVALID_VALUE,
                   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 3, 3, 1, GL_RGBA, GL_UNSIGNED_BYTE, NULL));
    assert_refused(GL_INVALID_VALUE,
                   glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGB8_ETC2, 4, 4, 1, 8, zeros));
}

static void any_name_may_be_bound(void **state)
{
    (void)state;
    glBindTexture(GL_TEXTURE_2D, 77);
    glBindRenderbuffer(GL_RENDERBUFFER, 78);
    glBindFramebuffer(GL_FRAMEBUFFER, 79);
    assert_true(glIsTexture(77) && glIsRenderbuffer(78) && glIsFramebuffer(79));
}

static void levels_match_by_their_effective_formats(void **state)
{
    (void)state;
    make_texture(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    fill_level(GL_TEXTURE_2D, 0, 2, GREEN);
    glTexImage2D(GL_TEXTURE_2D, 1, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &(uint32_t){BLUE});
    assert_int_equal(es_sampled("sampler2D", "textureLod(t, vec2(0.5), 1.0)"), BLUE);
    glTexImage2D(GL_TEXTURE_2D, 1, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4, zeros);
    assert_int_equal(es_texel(), BLACK);
}

static void sized_depth_is_filtered_only_after_comparing(void **state)
{
    (void)state;
    make_combination(&(EsCombination){GL_DEPTH_COMPONENT, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT});
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    assert_int_equal(es_texel(), WHITE);
    make_combination(&(EsCombination){GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT});
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    assert_int_equal(es_texel(), BLACK);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    assert_int_equal(es_sampled("sampler2DShadow", "texture(t, vec3(0.5))"), WHITE);
}

static void floating_point_depth_is_clamped(void **state)
{
    (void)state;
    make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, 1, 1, 0, GL_DEPTH_COMPONENT, GL_FLOAT, &(float){3});
    assert_int_equal(es_sampled("sampler2D", "texture(t, vec2(0.5)).r * 0.2"), 0x33333333);
}

static void floats_are_filtered_and_keep_their_range(void **state)
{
    (void)state;
    make_texture(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE, 2, 1, 0, GL_LUMINANCE, GL_FLOAT, (float[]){-3, 3.4F});
    assert_int_equal(es_texel(), 0xFF333333);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_ALPHA16F_ARB, 2, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 2, 1, GL_ALPHA, HALF_FLOAT_OES, (uint16_t[]){0xc000, 0x4400});
    assert_int_equal(es_texel(), BLACK);
}

static void cube_maps_are_seamless(void **state)
{
    (void)state;
    make_texture(GL_TEXTURE_CUBE_MAP);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    for (unsigned face = 0; face < 6; face++)
        fill_level(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, 1, face == 2 ? 0xFF000066 : BLACK);
    assert_in_range(es_sampled("samplerCube", "texture(t, vec3(1, 0.9999, 0))"), 0xFF000032, 0xFF000034);
}

static void mipmaps_are_made_of_unsized_formats_and_filterable_colour_buffers(void **state)
{
    (void)state;
    for (const EsCombination *row = es_combinations; row < es_combinations + COUNT(es_combinations); row++) {
        make_texture(GL_TEXTURE_2D);
        glTexImage2D(GL_TEXTURE_2D, 0, (GLint)row->internal, 2, 2, 0, row->format, row->type, zeros);
        glGenerateMipmap(GL_TEXTURE_2D);
        bool is_grey =
            row->format == GL_ALPHA || row->format == GL_LUMINANCE || row->format == GL_LUMINANCE_ALPHA;
        bool is_unsized = is_grey || (row->internal == row->format && row->format != GL_SRGB);
        bool is_made = (is_unsized || row->renders) && !is_integer_format(row->format) &&
                       attachment_for(row->format) == GL_COLOR_ATTACHMENT0;
        assert_gl_error(is_made ? GL_NO_ERROR : GL_INVALID_OPERATION);
        assert_int_equal(level_parameter(GL_TEXTURE_2D, 1, GL_TEXTURE_WIDTH), is_made);
    }
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGB8_ETC2, 4, 4, 0, 8, zeros);
    assert_refused(GL_INVALID_OPERATION, glGenerateMipmap(GL_TEXTURE_2D));
    make_texture(GL_TEXTURE_2D);
    assert_refused(GL_INVALID_OPERATION, glGenerateMipmap(GL_TEXTURE_2D));
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 0, 0, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    assert_refused(GL_NO_ERROR, glGenerateMipmap(GL_TEXTURE_2D));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1000);
    assert_refused(GL_INVALID_OPERATION, glGenerateMipmap(GL_TEXTURE_2D));
}

static void etc1_is_decoded_whole_and_in_part(void **state)
{
    (void)state;
    /* The colours of the two halves, and the smallest step up from them. */
    const uint8_t block[8] = {0xf0, 0x0f, 0x33};
    make_texture(GL_TEXTURE_2D);
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, ETC1_RGB8_OES, 8, 4, 0, 16, zeros);
    glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 4, 0, 4, 4, ETC1_RGB8_OES, sizeof block, block);
    assert_int_equal(es_sampled("sampler2D", "texelFetch(t, ivec2(0), 0)"), 0xFF020202);
    assert_int_equal(es_sampled("sampler2D", "texelFetch(t, ivec2(4, 0), 0)"), 0xFF3502FF);
    assert_int_equal(es_sampled("sampler2D", "texelFetch(t, ivec2(7, 3), 0)"), 0xFF35FF02);
    assert_refused(GL_INVALID_OPERATION,
                   glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 4, 4, GL_RGB, GL_UNSIGNED_BYTE, zeros));
    assert_refused(GL_INVALID_OPERATION, glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, 4, 4));
}

static void every_compressed_format_is_listed_and_some_are_made_from_pixels(void **state)
{
    (void)state;
    GLint formats[128];
    GLint count = get_integer(GL_NUM_COMPRESSED_TEXTURE_FORMATS);
    assert_int_equal(count, 1 + 10 + 28 + 8 + 4 + 4);
    glGetIntegerv(GL_COMPRESSED_TEXTURE_FORMATS, formats);
    for (GLint i = 0; i < count; i++) {
        make_texture(GL_TEXTURE_2D);
        glTexStorage2D(GL_TEXTURE_2D, 1, formats[i], 4, 4);
        assert_int_equal(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_COMPRESSED), GL_TRUE);
    }
    make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 &(uint32_t){GREEN});
    assert_int_equal(es_texel(), GREEN);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RED_RGTC1, 1, 1, 0, GL_RED, GL_UNSIGNED_BYTE,
                 &(uint32_t){WHITE});
    assert_int_equal(es_texel(), RED);
    assert_refused(GL_INVALID_OPERATION,
                   glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RED, GL_FLOAT, zeros));
}

static void an_image_unit_takes_only_fixed_storage(void **state)
{
    (void)state;
    GLint format;
    glGetIntegeri_v(GL_IMAGE_BINDING_FORMAT, 0, &format);
    assert_int_equal(format, GL_R32UI);
    GLuint samples = make_texture(GL_TEXTURE_2D_MULTISAMPLE), texture = make_texture(GL_TEXTURE_2D);
    glTexStorage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, GL_RGBA8, 1, 1, GL_TRUE);
    assert_refused(GL_INVALID_ENUM, glBindImageTexture(0, samples, 0, GL_FALSE, 0, GL_READ_ONLY, GL_RGBA8));
    fill_level(GL_TEXTURE_2D, 0, 1, RED);
    assert_refused(GL_INVALID_OPERATION,
                   glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_READ_ONLY, GL_RGBA8));
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_R32UI, 1, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RED_INTEGER, GL_UNSIGNED_INT, &(uint32_t){GREEN});
    assert_refused(GL_INVALID_VALUE, glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_READ_ONLY, GL_RGB8));
    glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_READ_ONLY, GL_RGBA8);
    assert_int_equal(es_sampled("layout(rgba8) readonly image2D", "imageLoad(t, ivec2(0))"), GREEN);
}

static void images_are_copied_by_their_effective_formats(void **state)
{
    (void)state;
    GLuint from = make_combination(&(EsCombination){GL_RGB, GL_RGB, GL_UNSIGNED_SHORT_5_6_5});
    GLuint to = make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 1, 0, GL_RGB, GL_UNSIGNED_BYTE, zeros);
    assert_refused(GL_INVALID_OPERATION, glCopyImageSubData(from, GL_TEXTURE_2D, 0, 0, 0, 0, to,
                                                            GL_TEXTURE_2D, 0, 0, 0, 0, 1, 1, 1));
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGB565, 1, 1);
    glCopyImageSubData(from, GL_TEXTURE_2D, 0, 0, 0, 0, to, GL_TEXTURE_2D, 0, 0, 0, 0, 1, 1, 1);
    assert_int_equal(es_texel(), RED);
}

/* The extension's name for a command that the desktop has too. */
#define SUFFIXED(command, suffix) ((__typeof__(&(command)))eglGetProcAddress(#command #suffix))

static void extensions_have_volumes_storage_views_clears_and_borders(void **state)
{
    (void)state;
    GLuint volume = make_texture(GL_TEXTURE_3D), texture = make_texture(GL_TEXTURE_2D), view;
    SUFFIXED(glTexImage3D, OES)
    (GL_TEXTURE_3D, 0, GL_RGBA, 1, 1, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, (uint32_t[]){RED, BLUE});
    make_empty_framebuffer();
    SUFFIXED(glFramebufferTexture3D, OES)(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_3D, volume, 0, 1);
    assert_int_equal(pixel_at(0, 0), BLUE);

    SUFFIXED(glTexStorage2D, EXT)(GL_TEXTURE_2D, 1, GL_R32UI, 1, 1);
    SUFFIXED(glClearTexImage, EXT)(texture, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, &(uint32_t){GREEN});
    glGenTextures(1, &view);
    assert_refused(GL_INVALID_OPERATION,
                   SUFFIXED(glTextureView, OES)(view, GL_TEXTURE_3D, texture, GL_RGBA8, 0, 1, 0, 1));
    SUFFIXED(glTextureView, OES)(view, GL_TEXTURE_2D, texture, GL_RGBA8, 0, 1, 0, 1);
    glBindTexture(GL_TEXTURE_2D, view);
    assert_int_equal(es_texel(), GREEN);

    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY, 2);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_MIRROR_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, (float[]){2, -1, 0, 1});
    assert_int_equal(es_sampled("sampler2D", "texture(t, vec2(-2, 3))"), RED);
}

static void an_egl_image_keeps_the_size_of_an_unsized_format(void **state)
{
    (void)state;
    uintptr_t texture = make_combination(&(EsCombination){GL_RGB, GL_RGB, GL_UNSIGNED_SHORT_5_6_5});
    EGLImage image = eglCreateImage(test_display(), eglGetCurrentContext(), EGL_GL_TEXTURE_2D,
                                    (EGLClientBuffer)texture, NULL);
    make_texture(GL_TEXTURE_2D);
    ((PFNGLEGLIMAGETARGETTEXTURE2DOESPROC)eglGetProcAddress("glEGLImageTargetTexture2DOES"))(GL_TEXTURE_2D,
                                                                                             image);
    assert_int_equal(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_GREEN_SIZE), 6);
    assert_int_equal(es_texel(), RED);
    assert_true(eglDestroyImage(test_display(), image));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ES_TEST(each_combination_has_its_effective_format_and_texel),
        ES_TEST(every_other_combination_is_refused),
        ES_TEST(the_desktops_targets_formats_and_parameters_are_missing),
        ES_TEST(any_name_may_be_bound),
        ES_TEST(levels_match_by_their_effective_formats),
        ES_TEST(sized_depth_is_filtered_only_after_comparing),
        ES_TEST(floating_point_depth_is_clamped),
        ES_TEST(floats_are_filtered_and_keep_their_range),
        ES_TEST(cube_maps_are_seamless),
        ES_TEST(mipmaps_are_made_of_unsized_formats_and_filterable_colour_buffers),
        ES_TEST(etc1_is_decoded_whole_and_in_part),
        ES_TEST(every_compressed_format_is_listed_and_some_are_made_from_pixels),
        ES_TEST(an_image_unit_takes_only_fixed_storage),
        ES_TEST(images_are_copied_by_their_effective_formats),
        ES_TEST(extensions_have_volumes_storage_views_clears_and_borders),
        ES_TEST(an_egl_image_keeps_the_size_of_an_unsized_format),
    };
    return RUN_API_TESTS(tests);
}
