/* OpenGL ES's rules for framebuffers, and for reading, copying and blitting their pixels. */
#include "es_formats.h"

static GLenum status(void)
{
    return glCheckFramebufferStatus(GL_FRAMEBUFFER);
}

static GLenum attach_combination(const EsCombination *row)
{
    make_empty_framebuffer();
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment_for(row->format), GL_TEXTURE_2D, make_combination(row),
                           0);
    return status();
}

static void only_some_formats_are_renderable(void **state)
{
    (void)state;
    glBindRenderbuffer(GL_RENDERBUFFER, 1);
    GLint value;
    glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_INTERNAL_FORMAT, &value);
    assert_int_equal(value, GL_RGBA4);
    for (const EsCombination *row = es_combinations; row < es_combinations + COUNT(es_combinations); row++) {
        if (attach_combination(row) !=
            (row->renders ? GL_FRAMEBUFFER_COMPLETE : GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT))
            fail_msg("0x%x from type 0x%x has the status 0x%x", row->internal, row->type, status());
        bool is_sized = row->internal != row->format || row->internal == GL_BGRA;
        GLenum error = row->renders && is_sized ? GL_NO_ERROR : GL_INVALID_ENUM;
        assert_refused(error, glRenderbufferStorage(GL_RENDERBUFFER, row->internal, 1, 1));
        if (row->internal == GL_RGB || row->internal == GL_RGBA)
            error = GL_NO_ERROR;
        value = 0;
        assert_refused(error, glGetInternalformativ(GL_RENDERBUFFER, row->internal, GL_SAMPLES, 1, &value));
        assert_true(error || value >= 4);
    }
    assert_refused(GL_INVALID_ENUM, glGetInternalformativ(GL_TEXTURE_2D, GL_RGBA8, GL_SAMPLES, 1, &value));
    assert_refused(GL_INVALID_ENUM,
                   glGetInternalformativ(GL_RENDERBUFFER, GL_RGBA8, GL_TEXTURE_COMPRESSED, 1, &value));
}

/* The type that section 16.1.2 lets every such buffer be read as. */
static GLenum standard_type(void)
{
    GLint type;
    glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                          GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE, &type);
    return type == GL_UNSIGNED_NORMALIZED || type == GL_SIGNED_NORMALIZED ? GL_UNSIGNED_BYTE : (GLenum)type;
}

static void a_buffer_is_read_in_its_standard_format_and_in_its_own(void **state)
{
    (void)state;
    for (const EsCombination *row = es_combinations; row < es_combinations + COUNT(es_combinations); row++) {
        if (!row->renders || attachment_for(row->format) != GL_COLOR_ATTACHMENT0 || row->format == GL_BGRA)
            continue;
        attach_combination(row);
        GLenum standard[] = {is_integer_format(row->format) ? GL_RGBA_INTEGER : GL_RGBA, standard_type()};
        GLenum own[] = {get_integer(GL_IMPLEMENTATION_COLOR_READ_FORMAT),
                        get_integer(GL_IMPLEMENTATION_COLOR_READ_TYPE)};
        ClientPixel pixel = {0}, expected = first_component_set(own[0], own[1]);
        glReadPixels(0, 0, 1, 1, own[0], own[1], &pixel);
        assert_memory_equal(&pixel, &expected, sizeof pixel);
        glReadPixels(0, 0, 1, 1, standard[0], standard[1], &pixel);
        assert_int_equal(pixel.words[0] & (standard[1] == GL_UNSIGNED_BYTE ? 0xffffff : ~0U),
                         first_component_set(standard[0], standard[1]).words[0]);
        assert_gl_error(GL_NO_ERROR);

        for (size_t i = 0; i < COUNT(es_formats) * COUNT(es_types); i++) {
            GLenum pair[] = {es_formats[i / COUNT(es_types)], es_types[i % COUNT(es_types)]};
            bool is_fixed_point = standard[1] == GL_UNSIGNED_BYTE, is_signed = is_signed_type(row->type);
            bool is_extended = (pair[0] == GL_BGRA && pair[1] == GL_UNSIGNED_BYTE && !is_signed) ||
                               (pair[0] == GL_RGBA && pair[1] == own[1] && (is_signed || row->bits == 16));
            bool is_read = !memcmp(pair, standard, sizeof pair) || !memcmp(pair, own, sizeof pair) ||
                           (is_fixed_point && is_extended);
            glReadPixels(0, 0, 1, 1, pair[0], pair[1], &pixel);
            if (glGetError() != (is_read ? GL_NO_ERROR : GL_INVALID_OPERATION))
                fail_msg("reading 0x%x as 0x%x and 0x%x has the wrong error", row->internal, pair[0],
                         pair[1]);
        }
    }
}

static void extensions_read_bgra_signed_colours_depth_and_stencil(void **state)
{
    (void)state;
    uint32_t pixel = 0;
    clear_to(RED);
    glReadPixels(0, 0, 1, 1, GL_BGRA, GL_UNSIGNED_BYTE, &pixel);
    assert_int_equal(pixel, BLUE);
    make_framebuffer(1, 1, GL_RGBA8_SNORM, GL_DEPTH24_STENCIL8);
    glClearBufferfv(GL_COLOR, 0, (float[]){-1, 1, 0, -2});
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0x42);
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_BYTE, &pixel);
    assert_int_equal(pixel, 0x81007f81);
    glReadPixels(0, 0, 1, 1, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, &pixel);
    assert_int_equal(pixel, 0xffffff42);
    pixel = 0;
    glReadPixels(0, 0, 1, 1, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT_24_8, &pixel);
    assert_int_equal(pixel >> 8, 0xffffff);
    glReadPixels(0, 0, 1, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, &pixel);
    assert_int_equal(pixel & 0xff, 0x42);
    assert_refused(GL_INVALID_OPERATION, glReadPixels(0, 0, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &pixel));
    assert_refused(GL_INVALID_ENUM, glReadPixels(0, 0, 1, 1, GL_DEPTH_COMPONENT, GL_BYTE, &pixel));
}

static void srgb_is_encoded_from_the_start_and_read_as_it_is(void **state)
{
    (void)state;
    GLuint linear = make_framebuffer(1, 1, GL_RGBA8, GL_NONE),
           encoded = make_framebuffer(1, 1, GL_SRGB8_ALPHA8, GL_NONE);
    clear_to(0x33333333);
    assert_int_equal(pixel_at(0, 0), 0x337c7c7c);
    make_texture(GL_TEXTURE_2D);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, 0, 0, 1, 1, 0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, linear);
    glBlitFramebuffer(0, 0, 1, 1, 0, 0, 1, 1, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, linear);
    assert_int_equal(pixel_at(0, 0), 0x33333333);
    assert_int_equal(es_texel(), 0x33333333);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SRGB_DECODE_EXT, GL_SKIP_DECODE_EXT);
    assert_int_equal(es_texel(), 0x337c7c7c);
    glBindFramebuffer(GL_FRAMEBUFFER, encoded);
    glDisable(GL_FRAMEBUFFER_SRGB);
    clear_to(0x33333333);
    assert_int_equal(pixel_at(0, 0), 0x33333333);
}

static void a_copy_keeps_the_type_and_size_of_some_components(void **state)
{
    (void)state;
    static const struct {
        GLenum source, internal;
        uint32_t texel; /* 0 if it is refused */
        GLint green_bits;
    } copies[] = {
        {GL_RGBA8, GL_RGBA, 0xFF00FFFF, 8},
        {GL_RGBA8, GL_RGB8, 0xFF00FFFF, 8},
        {GL_RGBA8, GL_R8, RED},
        {GL_RGBA8, GL_LUMINANCE, WHITE},
        {GL_RGBA8, GL_LUMINANCE_ALPHA, WHITE},
        {GL_RGBA8, GL_ALPHA, BLACK},
        {GL_RGBA4, GL_RGBA, 0xFF00FFFF, 4},
        {GL_RGB5_A1, GL_RGBA, 0xFF00FFFF, 5},
        {GL_RGBA4, GL_RGB, 0xFF00FFFF, 6},
        {GL_RGB565, GL_RGB, 0xFF00FFFF, 6},
        {GL_R8, GL_LUMINANCE, WHITE},
        {GL_RGBA16F, GL_RG16F, 0xFF00FFFF, 16},
        {GL_RGB10_A2, GL_RGB10_A2, 0xFF00FFFF, 10},
        {GL_RGB8, GL_RGBA},
        {GL_RGB8, GL_ALPHA},
        {GL_RG8, GL_RGB},
        {GL_RGBA8, GL_RGB565},
        {GL_RGBA4, GL_RGBA8},
        {GL_RGB10_A2, GL_RGBA},
        {GL_RGBA8, GL_SRGB8_ALPHA8},
        {GL_SRGB8_ALPHA8, GL_RGBA8},
        {GL_RGBA8, GL_RGBA8_SNORM},
        {GL_RGBA8, GL_RGBA8UI},
        {GL_RGBA8I, GL_RGBA8UI},
        {GL_RGBA16F, GL_RGBA},
        {GL_RGBA16, GL_RGBA16F},
        {GL_RGBA32F, GL_RGBA16F},
        {GL_RGBA16F, GL_RGB9_E5},
        {GL_RGBA8, GL_DEPTH_COMPONENT16},
    };
    for (size_t i = 0; i < COUNT(copies); i++) {
        make_framebuffer(1, 1, copies[i].source, GL_DEPTH24_STENCIL8);
        clear_to(0xFF00FFFF);
        make_texture(GL_TEXTURE_2D);
        glCopyTexImage2D(GL_TEXTURE_2D, 0, copies[i].internal, 0, 0, 1, 1, 0);
        if (glGetError() != (copies[i].texel ? GL_NO_ERROR : GL_INVALID_OPERATION))
            fail_msg("copying 0x%x to 0x%x has the wrong error", copies[i].source, copies[i].internal);
        assert_int_equal(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_GREEN_SIZE), copies[i].green_bits);
        assert_int_equal(es_texel(), copies[i].texel ? copies[i].texel : BLACK);
    }
}

static void a_copy_to_part_of_an_image_may_change_sizes(void **state)
{
    (void)state;
    make_framebuffer(1, 1, GL_RGB565, GL_NONE);
    clear_to(GREEN);
    make_combination(&(EsCombination){GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE});
    assert_refused(GL_INVALID_OPERATION, glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, 1, 1));
    make_combination(&(EsCombination){GL_RGB16F, GL_RGB, GL_FLOAT});
    assert_refused(GL_INVALID_OPERATION, glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, 1, 1));
    make_combination(&(EsCombination){GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE});
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, 1, 1);
    assert_int_equal(es_texel(), GREEN);
}

static void blit(GLuint read, GLuint draw, GLint shift, GLenum error)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, read);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, draw);
    assert_refused(error,
                   glBlitFramebuffer(0, 0, 2, 2, shift, 0, 2 + shift, 2, GL_COLOR_BUFFER_BIT, GL_NEAREST));
}

static void samples_are_only_resolved_in_place(void **state)
{
    (void)state;
    GLuint plain = make_framebuffer(4, 4, GL_RGBA8, GL_NONE),
           other = make_framebuffer(4, 4, GL_RGBA4, GL_NONE);
    GLuint samples = make_multisample_framebuffer(4, 4, 4, GL_RGBA8, GL_NONE);
    clear_to(GREEN);
    blit(plain, samples, 0, GL_INVALID_OPERATION);
    blit(samples, plain, 1, GL_INVALID_OPERATION);
    blit(samples, other, 0, GL_INVALID_OPERATION);
    blit(plain, plain, 2, GL_INVALID_OPERATION);
    blit(samples, plain, 0, GL_NO_ERROR);
    blit(plain, other, 2, GL_NO_ERROR);
    glBindFramebuffer(GL_FRAMEBUFFER, other);
    assert_int_equal(pixel_at(3, 1), GREEN);
}

static void depth_and_stencil_are_one_image_and_levels_are_in_range(void **state)
{
    (void)state;
    make_framebuffer(1, 1, GL_RGBA8, GL_DEPTH24_STENCIL8);
    glBindRenderbuffer(GL_RENDERBUFFER, 50);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_STENCIL_INDEX8, 1, 1);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, GL_RENDERBUFFER, 50);
    assert_int_equal(status(), GL_FRAMEBUFFER_UNSUPPORTED);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 0);
    GLuint texture = make_texture(GL_TEXTURE_2D);
    fill_level(GL_TEXTURE_2D, 0, 2, RED);
    fill_level(GL_TEXTURE_2D, 1, 1, GREEN);
    assert_refused(GL_INVALID_ENUM, glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                                           GL_TEXTURE_RECTANGLE, texture, 0));
    assert_refused(GL_INVALID_OPERATION,
                   glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_3D, texture, 0));
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 1);
    assert_int_equal(pixel_at(0, 0), GREEN);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    assert_int_equal(status(), GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
    assert_refused(GL_INVALID_FRAMEBUFFER_OPERATION, pixel_at(0, 0));
}

static void the_default_framebuffer_has_one_buffer_called_back(void **state)
{
    (void)state;
    GLint value;
    assert_int_equal(get_integer(GL_DRAW_BUFFER0), GL_BACK);
    assert_int_equal(get_integer(GL_READ_BUFFER), GL_BACK);
    assert_refused(GL_INVALID_ENUM, glReadBuffer(GL_FRONT));
    assert_refused(GL_INVALID_OPERATION, glReadBuffer(GL_COLOR_ATTACHMENT0));
    assert_refused(GL_INVALID_ENUM, glDrawBuffers(1, (GLenum[]){GL_BACK_LEFT}));
    assert_refused(GL_INVALID_OPERATION, glDrawBuffers(2, (GLenum[]){GL_NONE, GL_NONE}));
    assert_refused(GL_INVALID_OPERATION, glDrawBuffers(0, NULL));
    assert_refused(GL_INVALID_ENUM, glInvalidateFramebuffer(GL_FRAMEBUFFER, 1, (GLenum[]){GL_BACK_LEFT}));
    assert_refused(GL_INVALID_ENUM, glInvalidateFramebuffer(GL_FRAMEBUFFER, 1, (GLenum[]){GL_FRONT_LEFT}));
    assert_refused(GL_INVALID_ENUM, glGetFramebufferParameteriv(GL_FRAMEBUFFER, GL_SAMPLES, &value));
    assert_refused(GL_INVALID_OPERATION,
                   glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                                         GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE, &value));
    glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_BACK, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE,
                                          &value);
    assert_int_equal(value, 8);
    clear_to(GREEN);
    glDrawBuffers(1, (GLenum[]){GL_NONE});
    clear_to(RED);
    assert_int_equal(pixel_at(0, 0), GREEN);

    PFNGLINVALIDATEFRAMEBUFFERPROC discard =
        (PFNGLINVALIDATEFRAMEBUFFERPROC)eglGetProcAddress("glDiscardFramebufferEXT");
    assert_refused(GL_NO_ERROR, discard(GL_FRAMEBUFFER, 2, (GLenum[]){GL_COLOR, GL_DEPTH}));
    assert_refused(GL_INVALID_ENUM, discard(GL_READ_FRAMEBUFFER, 1, (GLenum[]){GL_COLOR}));
}

static void draw_buffers_keep_the_order_of_attachments(void **state)
{
    (void)state;
    make_empty_framebuffer();
    assert_refused(GL_INVALID_OPERATION, glDrawBuffers(1, (GLenum[]){GL_COLOR_ATTACHMENT1}));
    assert_refused(GL_INVALID_OPERATION, glDrawBuffers(1, (GLenum[]){GL_BACK}));
    assert_refused(GL_INVALID_OPERATION, glReadBuffer(GL_BACK));
    glDrawBuffers(2, (GLenum[]){GL_NONE, GL_COLOR_ATTACHMENT1});
    assert_int_equal(get_integer(GL_DRAW_BUFFER1), GL_COLOR_ATTACHMENT1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ES_TEST(only_some_formats_are_renderable),
        ES_TEST(a_buffer_is_read_in_its_standard_format_and_in_its_own),
        ES_TEST(extensions_read_bgra_signed_colours_depth_and_stencil),
        ES_TEST(srgb_is_encoded_from_the_start_and_read_as_it_is),
        ES_TEST(a_copy_keeps_the_type_and_size_of_some_components),
        ES_TEST(a_copy_to_part_of_an_image_may_change_sizes),
        ES_TEST(samples_are_only_resolved_in_place),
        ES_TEST(depth_and_stencil_are_one_image_and_levels_are_in_range),
        ES_TEST(the_default_framebuffer_has_one_buffer_called_back),
        ES_TEST(draw_buffers_keep_the_order_of_attachments),
    };
    return RUN_API_TESTS(tests);
}
