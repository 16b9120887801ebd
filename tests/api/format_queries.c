/* What glGetInternalformat* says, and that it is true. */
#include "images.h"

static GLint64 query(GLenum target, GLenum format, GLenum pname)
{
    GLint64 value = -1;
    glGetInternalformati64v(target, format, pname, 1, &value);
    return value;
}

static void answers_follow_the_specifications_tables(void **state)
{
    static const struct {
        GLenum target, format, pname;
        GLint64 value;
    } answers[] = {
        {GL_TEXTURE_2D, GL_FLOAT, GL_INTERNALFORMAT_SUPPORTED, GL_FALSE},
        {GL_TEXTURE_2D, GL_FLOAT, GL_MAX_WIDTH, 0},
        {GL_TEXTURE_2D, GL_RGB16F, GL_VIEW_COMPATIBILITY_CLASS, GL_VIEW_CLASS_48_BITS},
        {GL_TEXTURE_2D, GL_RGB565, GL_VIEW_COMPATIBILITY_CLASS, GL_NONE},
        {GL_TEXTURE_2D, GL_RG16_SNORM, GL_IMAGE_COMPATIBILITY_CLASS, GL_IMAGE_CLASS_2_X_16},
        {GL_TEXTURE_2D, GL_RGB10_A2UI, GL_IMAGE_PIXEL_TYPE, GL_UNSIGNED_INT_2_10_10_10_REV},
        {GL_TEXTURE_2D, GL_R11F_G11F_B10F, GL_IMAGE_TEXEL_SIZE, 32},
        {GL_TEXTURE_2D, GL_RGB8, GL_SHADER_IMAGE_LOAD, GL_NONE},
        {GL_TEXTURE_2D, GL_RGB9_E5, GL_INTERNALFORMAT_SHARED_SIZE, 5},
        {GL_TEXTURE_2D, GL_DEPTH32F_STENCIL8, GL_INTERNALFORMAT_DEPTH_TYPE, GL_FLOAT},
        {GL_TEXTURE_2D, GL_DEPTH_COMPONENT24, GL_GET_TEXTURE_IMAGE_FORMAT, GL_DEPTH_COMPONENT},
        {GL_TEXTURE_2D, GL_COMPRESSED_SRGB8_ETC2, GL_COLOR_ENCODING, GL_SRGB},
        {GL_TEXTURE_2D, GL_R8I, GL_FILTER, GL_NONE},
        {GL_TEXTURE_2D, GL_R8, GL_SAMPLES, -1},
        {GL_TEXTURE_3D, GL_COMPRESSED_RGBA_BPTC_UNORM, GL_TEXTURE_COMPRESSED_BLOCK_SIZE, 16},
        {GL_TEXTURE_3D, GL_COMPRESSED_RGB8_ETC2, GL_TEXTURE_COMPRESSED, GL_FALSE},
        {GL_TEXTURE_BUFFER, GL_RGB32F, GL_CLEAR_BUFFER, GL_FULL_SUPPORT},
        {GL_RENDERBUFFER, GL_R8, GL_MIPMAP, GL_FALSE},
    };
    for (size_t i = 0; i < COUNT(answers); i++)
        if (query(answers[i].target, answers[i].format, answers[i].pname) != answers[i].value)
            fail_msg("answer %zu is wrong", i);
    assert_refused(GL_INVALID_ENUM, query(GL_PROXY_TEXTURE_2D, GL_R8, GL_MIPMAP));
    assert_refused(GL_INVALID_ENUM, query(GL_TEXTURE_2D, GL_FLOAT, GL_TEXTURE_WIDTH));
}

static void each_listed_sample_count_is_given_exactly(void **state)
{
    GLint counts[16] = {0}, listed = (GLint)query(GL_RENDERBUFFER, GL_RGBA8, GL_NUM_SAMPLE_COUNTS);
    glGetInternalformativ(GL_RENDERBUFFER, GL_RGBA8, GL_SAMPLES, 1, counts);
    assert_int_equal(counts[0], get_integer(GL_MAX_SAMPLES));
    assert_int_equal(counts[1], 0);
    glGetInternalformativ(GL_RENDERBUFFER, GL_RGBA8, GL_SAMPLES, COUNT(counts), counts);
    for (GLint i = 0; i < listed; i++) {
        make_multisample_framebuffer(1, 1, counts[i], GL_RGBA8, GL_NONE);
        assert_int_equal(get_integer(GL_SAMPLES), counts[i]);
        assert_true(counts[i] > counts[i + 1]);
    }
}

static void every_supported_format_does_what_is_promised(void **state)
{
    GLuint framebuffer = make_empty_framebuffer();
    unsigned supported = 0;
    for (GLenum format = 0; format <= UINT16_MAX; format++) {
        if (!query(GL_TEXTURE_2D, format, GL_INTERNALFORMAT_SUPPORTED))
            continue;
        supported++;
        GLuint texture = make_texture(GL_TEXTURE_2D);
        if (query(GL_TEXTURE_2D, format, GL_TEXTURE_COMPRESSED))
            glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, 4, 4, 0,
                                   query(GL_TEXTURE_2D, format, GL_TEXTURE_COMPRESSED_BLOCK_SIZE), NULL);
        else
            glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, 4, 4, 0,
                         query(GL_TEXTURE_2D, format, GL_TEXTURE_IMAGE_FORMAT),
                         query(GL_TEXTURE_2D, format, GL_TEXTURE_IMAGE_TYPE), NULL);
        assert_gl_error(GL_NO_ERROR);
        assert_int_equal(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_GREEN_SIZE),
                         query(GL_TEXTURE_2D, format, GL_INTERNALFORMAT_GREEN_SIZE));
        glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, texture, 0);
        assert_int_equal(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE,
                         query(GL_TEXTURE_2D, format, GL_COLOR_COMPONENTS) &&
                             query(GL_TEXTURE_2D, format, GL_FRAMEBUFFER_RENDERABLE));
        glGenerateMipmap(GL_TEXTURE_2D);
        assert_int_equal(glGetError() == GL_NO_ERROR,
                         query(GL_TEXTURE_2D, format, GL_MANUAL_GENERATE_MIPMAP) != GL_NONE);
        glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_READ_ONLY, format);
        assert_int_equal(glGetError() == GL_NO_ERROR,
                         query(GL_TEXTURE_2D, format, GL_SHADER_IMAGE_LOAD) != GL_NONE);
    }
    assert_true(supported > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(answers_follow_the_specifications_tables),
        API_TEST(each_listed_sample_count_is_given_exactly),
        LEGACY_TEST(every_supported_format_does_what_is_promised),
    };
    return RUN_API_TESTS(tests);
}
