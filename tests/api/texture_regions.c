/* Copying, clearing, reading and invalidating parts of images, in texels and in compressed blocks. */
#include "images.h"

/* libOpenGL does not export these. */
#define glGetnTexImage ((PFNGLGETNTEXIMAGEPROC)eglGetProcAddress("glGetnTexImage"))
#define glGetnCompressedTexImage \
    ((PFNGLGETNCOMPRESSEDTEXIMAGEPROC)eglGetProcAddress("glGetnCompressedTexImage"))

static const uint32_t texels[] = {1, 2, 3, 4, 5, 6, 7, 8};

#define assert_level(texture, format, type, ...) \
    do { \
        const uint32_t expected[] = {__VA_ARGS__}; \
        uint32_t actual[COUNT(expected)]; \
        glGetTextureImage(texture, 0, format, type, sizeof actual, actual); \
        assert_memory_equal(actual, expected, sizeof actual); \
    } while (0)

static GLuint make_2d(GLenum format, GLsizei width, GLsizei height)
{
    GLuint texture = make_texture(GL_TEXTURE_2D);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
    return texture;
}

static void a_copy_moves_bits_between_the_layers_of_any_targets(void **state)
{
    GLuint rows = make_texture(GL_TEXTURE_1D_ARRAY), cube = make_texture(GL_TEXTURE_CUBE_MAP);
    glTexImage2D(GL_TEXTURE_1D_ARRAY, 0, GL_R32UI, 2, 4, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, texels);
    for (GLenum face = 0; face < 6; face++)
        fill_level(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, 1, RED);
    glCopyImageSubData(rows, GL_TEXTURE_1D_ARRAY, 0, 1, 0, 1, cube, GL_TEXTURE_CUBE_MAP, 0, 0, 0, 2, 1, 1, 3);
    assert_level(cube, GL_RGBA, GL_UNSIGNED_BYTE, RED, RED, 4, 6, 8, RED);
}

static void a_copy_takes_every_sample_that_was_drawn(void **state)
{
    GLuint texture = make_texture(GL_TEXTURE_2D_MULTISAMPLE);
    glTexStorage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, GL_RGBA8, 2, 2, GL_TRUE);
    glClearTexImage(texture, 0, GL_RGBA, GL_UNSIGNED_BYTE, &(uint32_t){BLUE});
    make_multisample_framebuffer(1, 1, 4, GL_RGBA8, GL_NONE);
    clear_to(GREEN);
    glCopyImageSubData(get_integer(GL_RENDERBUFFER_BINDING), GL_RENDERBUFFER, 0, 0, 0, 0, texture,
                       GL_TEXTURE_2D_MULTISAMPLE, 0, 1, 1, 0, 1, 1, 1);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    assert_int_equal(sampled("sampler2DMS", "texelFetch(t, ivec2(1, 1), 3)"), GREEN);
    assert_int_equal(sampled("sampler2DMS", "texelFetch(t, ivec2(0, 1), 3)"), BLUE);
}

static void a_texel_becomes_a_block_even_at_an_edge(void **state)
{
    GLuint plain = make_2d(GL_RG32UI, 2, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RG_INTEGER, GL_UNSIGNED_INT, (uint32_t[]){255, 0});
    GLuint compressed = make_2d(GL_COMPRESSED_RED_RGTC1, 6, 2);
    glCopyImageSubData(plain, GL_TEXTURE_2D, 0, 0, 0, 0, compressed, GL_TEXTURE_2D, 0, 4, 0, 0, 1, 1, 1);
    assert_int_equal(sampled("sampler2D", "texelFetch(t, ivec2(5, 1), 0)"), RED);
    glCopyImageSubData(compressed, GL_TEXTURE_2D, 0, 0, 0, 0, plain, GL_TEXTURE_2D, 0, 0, 0, 0, 6, 2, 1);
    assert_level(plain, GL_RG_INTEGER, GL_UNSIGNED_INT, 0, 0, 255, 0);
}

static void copy_2d(GLuint from, GLint level, GLint x, GLuint to, GLsizei width)
{
    glCopyImageSubData(from, GL_TEXTURE_2D, level, x, 0, 0, to, GL_TEXTURE_2D, 0, 0, 0, 0, width, 4, 1);
}

static void bad_copies_are_refused(void **state)
{
    GLuint rgba = make_2d(GL_RGBA8, 8, 8), rgb = make_2d(GL_RGB8, 8, 8);
    GLuint blocks = make_2d(GL_COMPRESSED_RED_RGTC1, 8, 8), empty = make_texture(GL_TEXTURE_2D);
    assert_refused(GL_INVALID_VALUE, copy_2d(99, 0, 0, rgba, 4));
    assert_refused(GL_INVALID_ENUM, copy_2d(make_texture(GL_TEXTURE_3D), 0, 0, rgba, 4));
    assert_refused(GL_INVALID_OPERATION, copy_2d(empty, 0, 0, rgba, 4));
    assert_refused(GL_INVALID_VALUE, copy_2d(rgba, 1, 0, rgba, 4));
    assert_refused(GL_INVALID_VALUE, copy_2d(rgba, 0, 5, rgba, 4));
    assert_refused(GL_INVALID_VALUE, copy_2d(rgba, 0, 0, rgba, -1));
    assert_refused(GL_INVALID_OPERATION, copy_2d(rgb, 0, 0, rgba, 4));
    assert_refused(GL_INVALID_OPERATION, copy_2d(blocks, 0, 0, rgba, 4));
    assert_refused(GL_INVALID_VALUE, copy_2d(blocks, 0, 2, blocks, 4));
}

static void a_clear_converts_one_texel_and_fills_its_box(void **state)
{
    GLuint texture = make_texture(GL_TEXTURE_3D);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, 2, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glClearTexSubImage(texture, 0, 1, 0, 1, 1, 2, 1, GL_RG, GL_FLOAT, (float[]){-1, 2});
    assert_level(texture, GL_RGBA, GL_UNSIGNED_BYTE, 1, 2, 3, 4, 5, GREEN, 7, GREEN);
    glClearTexSubImage(texture, 0, 0, 1, 0, 2, 1, 2, GL_RED, GL_FLOAT, NULL);
    assert_level(texture, GL_RGBA, GL_UNSIGNED_BYTE, 1, 2, 0, 0, 5, GREEN, 0, 0);

    assert_refused(GL_INVALID_OPERATION, glClearTexImage(texture, 1, GL_RED, GL_FLOAT, NULL));
    assert_refused(GL_INVALID_OPERATION, glClearTexImage(texture, 0, GL_RED_INTEGER, GL_INT, NULL));
    assert_refused(GL_INVALID_OPERATION,
                   glClearTexSubImage(texture, 0, 1, 0, 0, 2, 1, 1, GL_RED, GL_FLOAT, NULL));
    assert_refused(GL_INVALID_VALUE,
                   glClearTexSubImage(texture, 0, 0, 0, 0, -1, 1, 1, GL_RED, GL_FLOAT, NULL));
    assert_refused(GL_INVALID_OPERATION,
                   glClearTexImage(make_2d(GL_COMPRESSED_RED_RGTC1, 4, 4), 0, GL_RED, GL_FLOAT, NULL));
}

static void reads_stay_within_bufsize(void **state)
{
    GLuint texture = make_2d(GL_RGBA8, 4, 2);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 4, 2, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    uint32_t back[4] = {0};
    assert_refused(GL_INVALID_OPERATION,
                   glGetTextureSubImage(texture, 0, 1, 0, 0, 2, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE, 15, back));
    assert_refused(GL_INVALID_VALUE,
                   glGetTextureSubImage(texture, 0, 3, 0, 0, 2, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE, 16, back));
    assert_refused(GL_INVALID_OPERATION,
                   glGetnTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, 16, back));
    clear_to(RED);
    assert_refused(GL_INVALID_OPERATION, glReadnPixels(0, 0, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, 15, back));
    assert_int_equal(back[0], 0);

    glGetTextureSubImage(texture, 0, 1, 0, 0, 2, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE, 16, back);
    glReadnPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, 4, back);
    assert_memory_equal(back, ((uint32_t[]){RED, 3, 6, 7}), sizeof back);
}

/* Selects the last two of three blocks in each row, from the second row on. */
static void select_blocks(bool packs)
{
    static const struct {
        GLenum names[2];
        GLint value;
    } parameters[] = {
        {{GL_UNPACK_COMPRESSED_BLOCK_SIZE, GL_PACK_COMPRESSED_BLOCK_SIZE}, 8},
        {{GL_UNPACK_COMPRESSED_BLOCK_WIDTH, GL_PACK_COMPRESSED_BLOCK_WIDTH}, 4},
        {{GL_UNPACK_COMPRESSED_BLOCK_HEIGHT, GL_PACK_COMPRESSED_BLOCK_HEIGHT}, 4},
        {{GL_UNPACK_ROW_LENGTH, GL_PACK_ROW_LENGTH}, 12},
        {{GL_UNPACK_SKIP_PIXELS, GL_PACK_SKIP_PIXELS}, 4},
        {{GL_UNPACK_SKIP_ROWS, GL_PACK_SKIP_ROWS}, 4},
    };
    for (size_t i = 0; i < COUNT(parameters); i++)
        glPixelStorei(parameters[i].names[packs], parameters[i].value);
}

static const uint64_t nine_blocks[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};

static void pixel_storage_selects_blocks(void **state)
{
    GLuint texture = make_texture(GL_TEXTURE_2D);
    select_blocks(false);
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RED_RGTC1, 8, 8, 0, 32, nine_blocks);
    uint64_t back[9] = {0};
    glGetCompressedTextureSubImage(texture, 0, 4, 0, 0, 4, 8, 1, 16, back);
    select_blocks(true);
    assert_refused(GL_INVALID_OPERATION, glGetnCompressedTexImage(GL_TEXTURE_2D, 0, sizeof back - 1, back));
    glGetCompressedTexImage(GL_TEXTURE_2D, 0, back);
    assert_memory_equal(back, ((uint64_t[]){6, 9, 0, 0, 5, 6, 0, 8, 9}), sizeof back);

    glPixelStorei(GL_PACK_SKIP_ROWS, 3);
    assert_refused(GL_INVALID_OPERATION, glGetCompressedTexImage(GL_TEXTURE_2D, 0, back));
}

static void a_display_list_keeps_selected_blocks_and_a_clears_texel(void **state)
{
    GLuint plain = make_2d(GL_RGBA8, 1, 1), compressed = make_2d(GL_COMPRESSED_RED_RGTC1, 8, 8);
    uint32_t colour = BLUE;
    select_blocks(false);
    glNewList(1, GL_COMPILE);
    glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 8, 8, GL_COMPRESSED_RED_RGTC1, 32, nine_blocks);
    glClearTexImage(plain, 0, GL_RGBA, GL_UNSIGNED_BYTE, &colour);
    glEndList();
    assert_level(plain, GL_RGBA, GL_UNSIGNED_BYTE, 0);

    colour = RED;
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 0);
    glCallList(1);
    assert_level(plain, GL_RGBA, GL_UNSIGNED_BYTE, BLUE);
    uint64_t back[4];
    glGetCompressedTextureImage(compressed, 0, sizeof back, back);
    assert_memory_equal(back, ((uint64_t[]){5, 6, 8, 9}), sizeof back);
}

static void invalidation_checks_its_arguments_and_spares_the_rest(void **state)
{
    GLuint texture = make_2d(GL_RGBA8, 2, 1);
    glClearTexImage(texture, 0, GL_RGBA, GL_UNSIGNED_BYTE, &(uint32_t){GREEN});
    glInvalidateTexSubImage(texture, 0, 1, 0, 0, 1, 1, 1);
    assert_int_equal(sampled("sampler2D", "texelFetch(t, ivec2(0), 0)"), GREEN);
    glInvalidateSubFramebuffer(GL_FRAMEBUFFER, 1, (GLenum[]){GL_COLOR}, 1, 1, 4, 4);
    assert_int_equal(pixel_at(0, 0), GREEN);

    assert_refused(GL_INVALID_VALUE, glInvalidateTexImage(texture, -1));
    assert_refused(GL_INVALID_OPERATION, glInvalidateTexImage(0, 0));
    assert_refused(GL_INVALID_OPERATION, glInvalidateTexSubImage(texture, 0, 1, 0, 0, 2, 1, 1));
    assert_refused(GL_INVALID_ENUM,
                   glInvalidateFramebuffer(GL_FRAMEBUFFER, 1, (GLenum[]){GL_DEPTH_ATTACHMENT}));
    GLuint framebuffer = make_empty_framebuffer();
    glInvalidateNamedFramebufferData(framebuffer, 1, (GLenum[]){GL_DEPTH_ATTACHMENT});
    assert_refused(GL_INVALID_ENUM, glInvalidateNamedFramebufferData(framebuffer, 1, (GLenum[]){GL_COLOR}));
    assert_refused(GL_INVALID_OPERATION,
                   glInvalidateNamedFramebufferData(framebuffer, 1, (GLenum[]){GL_COLOR_ATTACHMENT31}));
    assert_refused(GL_INVALID_VALUE, glInvalidateNamedFramebufferSubData(framebuffer, 0, NULL, 0, 0, -1, 1));
}

static void a_read_needs_whole_cubes_and_no_missing_direction(void **state)
{
    GLuint row, plane, cubes;
    GLubyte read[16];
    glCreateTextures(GL_TEXTURE_1D, 1, &row);
    glCreateTextures(GL_TEXTURE_2D, 1, &plane);
    glCreateTextures(GL_TEXTURE_CUBE_MAP_ARRAY, 1, &cubes);
    glTextureStorage1D(row, 1, GL_R8, 4);
    glTextureStorage2D(plane, 1, GL_R8, 4, 4);
    assert_refused(GL_INVALID_VALUE,
                   glGetTextureSubImage(row, 0, 0, 0, 0, 4, 0, 1, GL_RED, GL_UNSIGNED_BYTE, 16, read));
    assert_refused(GL_INVALID_VALUE,
                   glGetTextureSubImage(plane, 0, 0, 0, 0, 4, 4, 0, GL_RED, GL_UNSIGNED_BYTE, 16, read));
    assert_refused(GL_INVALID_OPERATION, glGetTextureImage(cubes, 0, GL_RED, GL_UNSIGNED_BYTE, 16, read));
    glGetTextureSubImage(plane, 0, 0, 0, 0, 4, 0, 1, GL_RED, GL_UNSIGNED_BYTE, 16, read);
    assert_gl_error(GL_NO_ERROR);
}

static void a_proxy_refuses_a_negative_size_of_blocks(void **state)
{
    assert_refused(GL_INVALID_VALUE, glCompressedTexImage2D(GL_PROXY_TEXTURE_2D, 0, GL_COMPRESSED_RED_RGTC1,
                                                            4, 4, 0, -1, NULL));
}

static void only_pixels_at_the_origin_may_end_within_a_block(void **state)
{
    GLubyte white[64], read[64] = {0};
    memset(white, 255, sizeof white);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RED_RGTC1, 8, 8, 0, GL_RED, GL_UNSIGNED_BYTE, read);
    assert_refused(GL_INVALID_OPERATION,
                   glTexSubImage2D(GL_TEXTURE_2D, 0, 4, 0, 3, 3, GL_RED, GL_UNSIGNED_BYTE, white));
    assert_refused(GL_INVALID_OPERATION, glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 3, 3,
                                                                   GL_COMPRESSED_RED_RGTC1, 8, white));

    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 3, 3, GL_RED, GL_UNSIGNED_BYTE, white);
    GLubyte blocks[32];
    glGetCompressedTexImage(GL_TEXTURE_2D, 0, blocks);
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RED_RGTC1, 8, 8, 0, sizeof blocks, blocks);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RED, GL_UNSIGNED_BYTE, read);
    for (size_t i = 0; i < COUNT(read); i++)
        assert_int_equal(read[i], i % 8 < 3 && i / 8 < 3 ? 255 : 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(a_copy_moves_bits_between_the_layers_of_any_targets),
        API_TEST(a_copy_takes_every_sample_that_was_drawn),
        API_TEST(a_texel_becomes_a_block_even_at_an_edge),
        API_TEST(bad_copies_are_refused),
        API_TEST(a_clear_converts_one_texel_and_fills_its_box),
        API_TEST(reads_stay_within_bufsize),
        API_TEST(pixel_storage_selects_blocks),
        LEGACY_TEST(a_display_list_keeps_selected_blocks_and_a_clears_texel),
        API_TEST(invalidation_checks_its_arguments_and_spares_the_rest),
        API_TEST(a_read_needs_whole_cubes_and_no_missing_direction),
        API_TEST(a_proxy_refuses_a_negative_size_of_blocks),
        API_TEST(only_pixels_at_the_origin_may_end_within_a_block),
    };
    return RUN_API_TESTS(tests);
}
