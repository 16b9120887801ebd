/* What a shader finds in an image unit, and the commands that bind many units at once. */
#include "images.h"

static const uint32_t texels[] = {1, 2, 3, 4, 5, 6, 7, 8};

/* The word at some coordinates of an image on unit 0. */
static uint32_t loaded(const char *image, const char *coordinates)
{
    char source[256];
    snprintf(source, sizeof source,
             "#version 460\nlayout(r32ui) readonly uniform %s t; out vec4 c;"
             "void main() { c = unpackUnorm4x8(imageLoad(t, %s).r); }",
             image, coordinates);
    build_program(NULL, source);
    draw_full_screen();
    return pixel_at(0, 0);
}

static GLint indexed(GLenum pname, GLuint index)
{
    GLint value = -1;
    glGetIntegeri_v(pname, index, &value);
    return value;
}

static void a_unit_holds_a_level_or_one_of_its_layers(void **state)
{
    GLuint volume = make_texture(GL_TEXTURE_3D);
    glTexStorage3D(GL_TEXTURE_3D, 2, GL_RGBA8, 4, 4, 4);
    glTexSubImage3D(GL_TEXTURE_3D, 1, 0, 0, 0, 2, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glBindImageTexture(0, volume, 1, GL_TRUE, 9, GL_READ_ONLY, GL_R32UI);
    assert_int_equal(loaded("uimage3D", "ivec3(1, 0, 1)"), 6);
    glBindImageTexture(0, volume, 1, GL_FALSE, 1, GL_READ_ONLY, GL_R32UI);
    assert_int_equal(loaded("uimage2D", "ivec2(0, 1)"), 7);

    GLuint cube = make_texture(GL_TEXTURE_CUBE_MAP);
    for (GLenum face = 0; face < 6; face++)
        fill_level(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, 1, texels[face]);
    glBindImageTexture(0, cube, 0, GL_FALSE, 4, GL_READ_ONLY, GL_R32UI);
    assert_int_equal(loaded("uimage2D", "ivec2(0)"), 5);
}

static void an_invalid_unit_reads_as_zero(void **state)
{
    GLuint texture = make_texture(GL_TEXTURE_2D_ARRAY);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, 2, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glBindImageTexture(0, texture, 0, GL_FALSE, 2, GL_READ_ONLY, GL_R32UI);
    assert_int_equal(loaded("uimage2D", "ivec2(0)"), 0);
    glBindImageTexture(0, texture, 99, GL_FALSE, 0, GL_READ_ONLY, GL_R32UI);
    assert_int_equal(loaded("uimage2D", "ivec2(0)"), 0);
    glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_READ_ONLY, GL_R32UI);
    assert_int_equal(loaded("uimage2D", "ivec2(0)"), 1);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RG8, 2, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    assert_int_equal(loaded("uimage2D", "ivec2(0)"), 0);
    glDeleteTextures(1, &texture);
    assert_int_equal(indexed(GL_IMAGE_BINDING_NAME, 0), 0);
    assert_int_equal(loaded("uimage2D", "ivec2(0)"), 0);
}

static void a_buffer_range_is_a_row_of_texels(void **state)
{
    GLuint buffer = make_buffer(GL_TEXTURE_BUFFER, texels, sizeof texels),
           texture = make_texture(GL_TEXTURE_BUFFER);
    glTexBufferRange(GL_TEXTURE_BUFFER, GL_RGBA8, buffer, 16, 8);
    glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_READ_ONLY, GL_R32UI);
    assert_int_equal(loaded("uimageBuffer", "1"), 6);
    assert_int_equal(loaded("uimageBuffer", "2"), 0);

    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGB32UI, buffer);
    assert_int_equal(level_parameter(GL_TEXTURE_BUFFER, 0, GL_TEXTURE_WIDTH), 2);
    assert_int_equal(sampled("usamplerBuffer", "texelFetch(t, 1) / 255.0"), 0x01060504);
    assert_refused(GL_INVALID_VALUE, glTexBufferRange(GL_TEXTURE_BUFFER, GL_R8, buffer, 16, 17));
}

static void a_framebuffer_without_attachments_runs_a_fragment_for_each_pixel(void **state)
{
    GLuint texture = make_texture(GL_TEXTURE_1D), framebuffer = make_empty_framebuffer();
    uint32_t count = 0;
    glTexImage1D(GL_TEXTURE_1D, 0, GL_R32UI, 1, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, &count);
    glBindImageTextures(2, 1, &texture);
    glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_WIDTH, 5);
    assert_int_equal(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT);
    glNamedFramebufferParameteri(framebuffer, GL_FRAMEBUFFER_DEFAULT_HEIGHT, 3);
    build_program(NULL, GLSL(460, layout(r32ui, binding = 2) uniform uimage1D t; void main() { imageAtomicAdd(t, 0, 1u); }));
    draw_full_screen();
    glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    glGetTexImage(GL_TEXTURE_1D, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, &count);
    assert_int_equal(count, 15);

    GLint value;
    glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_SAMPLES, 3);
    glGetFramebufferParameteriv(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_SAMPLES, &value);
    assert_int_equal(value, 3);
    assert_int_equal(get_integer(GL_SAMPLES), 4);
    assert_refused(GL_INVALID_VALUE,
                   glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_WIDTH, -1));
    assert_refused(GL_INVALID_OPERATION, glNamedFramebufferParameteri(0, GL_FRAMEBUFFER_DEFAULT_WIDTH, 1));
    assert_refused(GL_INVALID_OPERATION,
                   glGetNamedFramebufferParameteriv(0, GL_FRAMEBUFFER_DEFAULT_WIDTH, &value));
}

static void binding_many_goes_on_past_a_bad_name(void **state)
{
    GLuint texture = make_texture(GL_TEXTURE_2D), sampler;
    fill_level(GL_TEXTURE_2D, 0, 1, RED);
    glGenSamplers(1, &sampler);
    assert_refused(GL_INVALID_OPERATION, glBindTextures(1, 2, (GLuint[]){99, texture}));
    assert_refused(GL_INVALID_OPERATION, glBindSamplers(1, 2, (GLuint[]){99, sampler}));
    assert_refused(GL_INVALID_OPERATION, glBindImageTextures(1, 2, (GLuint[]){99, texture}));
    assert_int_equal(indexed(GL_TEXTURE_BINDING_2D, 2), texture);
    assert_int_equal(indexed(GL_SAMPLER_BINDING, 2), sampler);
    assert_int_equal(indexed(GL_IMAGE_BINDING_FORMAT, 2), GL_RGBA8);
    assert_int_equal(indexed(GL_IMAGE_BINDING_ACCESS, 2), GL_READ_WRITE);

    assert_refused(GL_INVALID_OPERATION, glBindTextures(UINT32_MAX, 4, NULL));
    assert_refused(GL_INVALID_VALUE, glBindSamplers(0, -1, NULL));
    glBindTextures(2, 1, NULL);
    glBindImageTextures(2, 1, NULL);
    assert_int_equal(indexed(GL_TEXTURE_BINDING_2D, 2), 0);
    assert_int_equal(indexed(GL_IMAGE_BINDING_FORMAT, 2), GL_R8);
}

static void bad_units_are_refused(void **state)
{
    GLuint texture = make_texture(GL_TEXTURE_2D), units = get_integer(GL_MAX_IMAGE_UNITS);
    assert_refused(GL_INVALID_OPERATION, glBindImageTextures(0, 1, &texture));
    assert_refused(GL_INVALID_VALUE, glBindImageTexture(units, texture, 0, GL_FALSE, 0, GL_READ_ONLY, GL_R8));
    assert_refused(GL_INVALID_VALUE, glBindImageTexture(0, 99, 0, GL_FALSE, 0, GL_READ_ONLY, GL_R8));
    assert_refused(GL_INVALID_VALUE, glBindImageTexture(0, texture, -1, GL_FALSE, 0, GL_READ_ONLY, GL_R8));
    assert_refused(GL_INVALID_VALUE, glBindImageTexture(0, texture, 0, GL_FALSE, -1, GL_READ_ONLY, GL_R8));
    assert_refused(GL_INVALID_VALUE, glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_READ_ONLY, GL_RGB8));
}

static void a_framebuffer_without_attachments_may_have_every_limit_at_once(void **state)
{
    make_empty_framebuffer();
    glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_WIDTH,
                            get_integer(GL_MAX_FRAMEBUFFER_WIDTH));
    glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_HEIGHT,
                            get_integer(GL_MAX_FRAMEBUFFER_HEIGHT));
    glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_LAYERS,
                            get_integer(GL_MAX_FRAMEBUFFER_LAYERS));
    build_program(NULL, GLSL(460, void main() {}));
    GLuint query, count = 0;
    glGenQueries(1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    draw_full_screen();
    glEndQuery(GL_SAMPLES_PASSED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &count);
    assert_int_equal(count, TEST_SIZE * TEST_SIZE);
}

static void a_store_comes_after_a_clear_of_the_same_image(void **state)
{
    GLuint texture = make_texture(GL_TEXTURE_2D);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, TEST_SIZE, TEST_SIZE);
    make_empty_framebuffer();
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
    glBindImageTextures(0, 1, &texture);
    build_program(NULL, GLSL(460, layout(rgba8) uniform image2D t;
        void main() { imageStore(t, ivec2(gl_FragCoord), vec4(1)); }));
    glClear(GL_COLOR_BUFFER_BIT);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_full_screen();
    glMemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT);
    assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, 255, 255, 255, 255);
}

static void binding_many_refuses_a_buffer_texture_without_texels(void **state)
{
    GLuint texture;
    glCreateTextures(GL_TEXTURE_BUFFER, 1, &texture);
    assert_refused(GL_INVALID_OPERATION, glBindImageTextures(0, 1, &texture));
    glTextureBuffer(texture, GL_R8, make_buffer(GL_TEXTURE_BUFFER, NULL, 4));
    glBindImageTextures(0, 1, &texture);
    assert_gl_error(GL_NO_ERROR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(a_unit_holds_a_level_or_one_of_its_layers),
        API_TEST(an_invalid_unit_reads_as_zero),
        API_TEST(a_buffer_range_is_a_row_of_texels),
        API_TEST(a_framebuffer_without_attachments_runs_a_fragment_for_each_pixel),
        API_TEST(binding_many_goes_on_past_a_bad_name),
        API_TEST(bad_units_are_refused),
        API_TEST(a_framebuffer_without_attachments_may_have_every_limit_at_once),
        API_TEST(a_store_comes_after_a_clear_of_the_same_image),
        API_TEST(binding_many_refuses_a_buffer_texture_without_texels),
    };
    return RUN_API_TESTS(tests);
}
