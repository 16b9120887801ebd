/* What shaders read from textures: every target, wrap, filter and rule for the level of detail. */
#include <math.h>
#include <stdio.h>

#include "harness.h"

#define TOLERANCE 0.006F

/* Draws an expression of the sampler `s` and of `uv`, into floats. */
static void evaluate(const char *sampler, const char *expression)
{
    char source[512];
    assert_in_range(
        snprintf(
            source, sizeof source,
            "#version 430\nuniform %s s; in vec2 uv; out vec4 colour;\nvoid main() { colour = vec4(%s); }",
            sampler, expression),
        0, sizeof source - 1);
    make_framebuffer(TEST_SIZE, TEST_SIZE, GL_RGBA32F, GL_NONE);
    build_program(NULL, source);
    draw_full_screen();
}

#define assert_colour(sampler, expression, red, green, blue, alpha) \
    (evaluate(sampler, expression), assert_pixel_near(5, 6, red, green, blue, alpha, TOLERANCE))
#define assert_red(sampler, expression, red) \
    assert_colour(sampler, "(" expression ").r, 0, 0, 0", red, 0, 0, 0)

static void set_filters(GLenum target, GLint min_filter, GLint mag_filter)
{
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, min_filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, mag_filter);
}

static GLuint make_texture(GLenum target, GLint filter)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    if (filter)
        set_filters(target, filter, filter);
    return texture;
}

static const float ramp[8] = {0.2F, 0.4F, 0.6F, 0.8F, 1.0F, 0.0F, 0.1F, 0.5F};

static void each_wrap_mode_finds_its_texels_in_every_kind_of_format(void **state)
{
    static const GLint formats[] = {GL_RGBA8, GL_R8, GL_RG8, GL_R16, GL_RGBA16F, GL_RGB32F, GL_RGB10_A2};
    static const struct {
        GLint wrap;
        float at_edge, beyond;
    } wraps[] = {
        {GL_REPEAT, 0.5F, 0.4F},
        {GL_MIRRORED_REPEAT, 0.8F, 0.6F},
        {GL_CLAMP_TO_EDGE, 0.8F, 0.8F},
        {GL_CLAMP_TO_BORDER, 0.9F, 1},
    };
    for (unsigned format = 0; format < COUNT(formats); format++) {
        make_texture(GL_TEXTURE_2D, GL_LINEAR);
        glTexImage2D(GL_TEXTURE_2D, 0, formats[format], 4, 2, 0, GL_RED, GL_FLOAT, ramp);
        glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, (const float[]){1, 0, 0, 1});
        for (unsigned i = 0; i < COUNT(wraps); i++) {
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[i].wrap);
            assert_colour(
                "sampler2D",
                "texture(s, vec2(1, .25)).r, texture(s, vec2(1.375, .25)).r, texture(s, vec2(.25, .5)).r, 0",
                wraps[i].at_edge, wraps[i].beyond, 0.4F, 0);
        }
    }
}

static void every_target_is_addressed_in_its_own_way(void **state)
{
    make_texture(GL_TEXTURE_1D, GL_LINEAR);
    glTexImage1D(GL_TEXTURE_1D, 0, GL_R32F, 4, 0, GL_RED, GL_FLOAT, ramp);
    assert_red("sampler1D", "texture(s, .5)", 0.5F);
    assert_red("sampler1D", "textureProj(s, vec2(.5, 2))", 0.3F);

    make_texture(GL_TEXTURE_1D_ARRAY, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_1D_ARRAY, 0, GL_R8, 4, 2, 0, GL_RED, GL_FLOAT, ramp);
    assert_red("sampler1DArray", "texture(s, vec2(.75, .6))", 0.3F);
    assert_red("sampler1DArray", "texelFetch(s, ivec2(2, 1), 0)", 0.1F);

    make_texture(GL_TEXTURE_RECTANGLE, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_RECTANGLE, 0, GL_R16, 4, 2, 0, GL_RED, GL_FLOAT, ramp);
    assert_red("sampler2DRect", "texture(s, vec2(3.5, 1))", 0.65F);
    assert_red("sampler2DRect", "textureOffset(s, vec2(3.5, .5), ivec2(-3, 1))", 1);

    make_texture(GL_TEXTURE_2D_ARRAY, GL_LINEAR);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, 2, 2, 2, 0, GL_RED, GL_FLOAT, ramp);
    assert_red("sampler2DArray", "texture(s, vec3(.5, .5, 9))", 0.4F);
    assert_colour("sampler2DArray", "textureSize(s, 0), 0", 2, 2, 2, 0);

    make_texture(GL_TEXTURE_3D, GL_LINEAR);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_R8, 2, 2, 2, 0, GL_RED, GL_FLOAT, ramp);
    assert_red("sampler3D", "texture(s, vec3(.5))", 0.45F);
    assert_red("sampler3D", "texelFetchOffset(s, ivec3(0, 1, 0), 0, ivec3(1, 0, 1))", 0.5F);

    make_texture(GL_TEXTURE_BUFFER, 0);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RG32F, make_buffer(GL_TEXTURE_BUFFER, ramp, sizeof ramp));
    assert_colour("samplerBuffer", "texelFetch(s, 3).rga, textureSize(s)", 0.1F, 0.5F, 1, 4);
}

static void a_multisample_texture_keeps_each_sample(void **state)
{
    GLuint texture = make_texture(GL_TEXTURE_2D_MULTISAMPLE, 0), framebuffer;
    glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, GL_RGBA8, TEST_SIZE, TEST_SIZE, GL_TRUE);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_SAMPLE_MASK);
    glSampleMaski(0, 1 << 2);
    build_program(NULL, GLSL(330, out vec4 colour; void main() { colour = vec4(1); }));
    draw_full_screen();
    glDisable(GL_SAMPLE_MASK);
    assert_colour("sampler2DMS", "texelFetch(s, ivec2(3), 1).r, texelFetch(s, ivec2(3), 2).r, textureSize(s)",
                  0, 1, TEST_SIZE, TEST_SIZE);
}

/* 64 texels a side, so that `uv` minifies it to level 2. Level i has the value i / 10. */
static void make_mipmaps(GLint min_filter)
{
    enum { SIDE = 64, LEVELS = 7 };
    static float texels[SIDE * SIDE];
    make_texture(GL_TEXTURE_2D, GL_LINEAR);
    set_filters(GL_TEXTURE_2D, min_filter, GL_LINEAR);
    for (int level = 0; level < LEVELS; level++) {
        for (unsigned i = 0; i < COUNT(texels); i++)
            texels[i] = (float)level / 10;
        glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, SIDE >> level, SIDE >> level, 0, GL_RED, GL_FLOAT,
                     texels);
    }
}

static void the_level_follows_derivatives_biases_and_limits(void **state)
{
    make_mipmaps(GL_LINEAR_MIPMAP_LINEAR);
    assert_red("sampler2D", "texture(s, uv)", 0.2F);
    assert_red("sampler2D", "texture(s, uv * vec2(1, 4))", 0.4F);
    assert_red("sampler2D", "texture(s, uv, -.5)", 0.15F);
    assert_red("sampler2D", "textureLod(s, uv, 4.25)", 0.425F);
    assert_red("sampler2D", "textureLod(s, uv, 40.)", 0.6F);
    assert_red("sampler2D", "textureGrad(s, uv, vec2(0, .125), vec2(0))", 0.3F);

    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, 1);
    assert_red("sampler2D", "texture(s, uv)", 0.3F);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_LOD, 2.5F);
    assert_red("sampler2D", "texture(s, uv)", 0.25F);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MIN_LOD, 1.5F);
    assert_red("sampler2D", "texture(s, vec2(0))", 0.15F);
}

static void levels_count_from_the_base_level(void **state)
{
    make_mipmaps(GL_NEAREST_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 4);
    assert_colour(
        "sampler2D",
        "textureLod(s, uv, 1.4).r, textureLod(s, uv, 1.6).r, textureLod(s, uv, 9.).r, texture(s, uv).r", 0.2F,
        0.3F, 0.4F, 0.2F);
    assert_colour("sampler2D", "texelFetch(s, ivec2(1), 2).r, textureSize(s, 2), 0", 0.3F, 8, 8, 0);
}

static void minifying_and_magnifying_use_their_own_filters(void **state)
{
    make_texture(GL_TEXTURE_1D, 0);
    set_filters(GL_TEXTURE_1D, GL_NEAREST, GL_LINEAR);
    glTexImage1D(GL_TEXTURE_1D, 0, GL_RGBA8, 4, 0, GL_RED, GL_FLOAT, ramp);
    assert_colour("sampler1D", "textureLod(s, .3, 1.).r, textureLod(s, .3, -1.).r, 0, 0", 0.4F, 0.34F, 0, 0);
}

static void a_texel_centre_hides_its_infinite_neighbour(void **state)
{
    make_texture(GL_TEXTURE_2D, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, 3, 2, 0, GL_RED, GL_FLOAT,
                 (const float[]){1, 2, INFINITY, 3, 4, 5});
    assert_red("sampler2D", "texture(s, vec2(1. / 3, .5))", 2.5F);
    if (running_on_smalti())
        assert_red("sampler2D", "texture(s, vec2(.5, .25))", 2);
}

static void textures_of_one_shape_keep_their_own_texels_and_state(void **state)
{
    GLuint program = build_program(
        NULL,
        "#version 330\nuniform sampler2D s[3]; in vec2 uv; out vec4 colour;\n"
        "void main() { colour = vec4(texture(s[0], uv).r, texture(s[1], uv).r, texture(s[2], uv).r, 0); }");
    glUniform1iv(glGetUniformLocation(program, "s"), 3, (const GLint[]){0, 1, 2});
    for (unsigned unit = 0; unit < 3; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        make_mipmaps(GL_LINEAR_MIPMAP_LINEAR);
    }
    float bright[16 * 16];
    for (unsigned i = 0; i < COUNT(bright); i++)
        bright[i] = 1;
    glTexSubImage2D(GL_TEXTURE_2D, 2, 0, 0, 16, 16, GL_RED, GL_FLOAT, bright);
    draw_full_screen();
    assert_pixel_near(5, 6, 0.2F, 0.2F, 1, 0, TOLERANCE);

    glActiveTexture(GL_TEXTURE0);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, 2);
    draw_full_screen();
    assert_pixel_near(5, 6, 0.4F, 0.2F, 1, 0, TOLERANCE);
}

static void cube_faces_meet_only_when_seamless(void **state)
{
    make_texture(GL_TEXTURE_CUBE_MAP, GL_LINEAR);
    for (unsigned face = 0; face < 6; face++)
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGBA8, 1, 1, 0, GL_RED, GL_FLOAT,
                     &ramp[face]);
    assert_colour("samplerCube",
                  "texture(s, vec3(-1, .9, 0)).r, texture(s, vec3(0, 2, 1)).r, texture(s, vec3(0, -1, "
                  ".5)).r, texture(s, vec3(.9, 0, 1)).r",
                  0.4F, 0.6F, 0.8F, 1);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    assert_red("samplerCube", "texture(s, vec3(1, 0, .5))", 0.4F);
}

static void shadow_lookups_filter_the_comparisons(void **state)
{
    static const GLint formats[] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32F};
    for (unsigned i = 0; i < COUNT(formats); i++) {
        make_texture(GL_TEXTURE_2D, GL_LINEAR);
        glTexImage2D(GL_TEXTURE_2D, 0, formats[i], 2, 2, 0, GL_DEPTH_COMPONENT, GL_FLOAT, ramp);
        assert_colour("sampler2D", "texture(s, vec2(.5))", 0.5F, 0, 0, 1);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        assert_colour("sampler2DShadow", "texture(s, vec3(.5, .5, .3))", 0.75F, 0.75F, 0.75F, 0.75F);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC, GL_GREATER);
        assert_colour("sampler2DShadow", "textureProj(s, vec4(1, 1, .6, 2))", 0.25F, 0.25F, 0.25F, 0.25F);
    }
}

static void srgb_is_decoded_before_it_is_filtered(void **state)
{
    make_texture(GL_TEXTURE_1D, GL_LINEAR);
    glTexImage1D(GL_TEXTURE_1D, 0, GL_SRGB8_ALPHA8, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 (const uint8_t[]){0, 128, 255, 102, 255, 128, 255, 102});
    assert_colour("sampler1D", "texture(s, .5)", 0.5F, 0.2159F, 1, 0.4F);
}

static void integers_keep_their_sign_and_can_be_swizzled(void **state)
{
    make_texture(GL_TEXTURE_2D, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RG16I, 1, 1, 0, GL_RG_INTEGER, GL_INT, (const GLint[]){-300, 70});
    assert_colour("isampler2D", "texture(s, uv)", -300, 70, 0, 1);
    glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA,
                     (const GLint[]){GL_ONE, GL_RED, GL_GREEN, GL_ZERO});
    assert_colour("isampler2D", "texture(s, uv)", 1, -300, 70, 0);
}

static void an_incomplete_texture_is_opaque_black(void **state)
{
    make_texture(GL_TEXTURE_2D, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 1, 0, GL_RGBA, GL_FLOAT, ramp);
    assert_colour("sampler2D", "texture(s, uv)", 0, 0, 0, 1);
}

static void a_vertex_shader_samples_the_base_level(void **state)
{
    make_mipmaps(GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 2);
    build_program("#version 330\nuniform sampler2D s; out vec4 sampled;\n"
                  "void main() {\n"
                  "    gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);\n"
                  "    sampled = texture(s, gl_Position.xy);\n"
                  "}",
                  "#version 330\nin vec4 sampled; out vec4 colour; void main() { colour = sampled; }");
    draw_full_screen();
    assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, 51, 0, 0, 255);
}

static void a_gather_names_four_wrapped_texels(void **state)
{
    make_texture(GL_TEXTURE_2D, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RG16, 4, 2, 0, GL_RED, GL_FLOAT, ramp);
    assert_colour("sampler2D", "textureGather(s, vec2(1, .5))", 0.5F, 1, 0.2F, 0.8F);
    assert_colour("sampler2D", "textureGather(s, uv, 3)", 1, 1, 1, 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    assert_colour("sampler2D", "textureGather(s, vec2(0, .5))", 1, 1, 0.2F, 0.2F);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_MIRROR_CLAMP_TO_EDGE);
    assert_colour("sampler2D", "textureGatherOffset(s, vec2(0, .5), ivec2(-uv.x - 2, 0))", 0.1F, 0, 0.4F,
                  0.6F);
    assert_red("sampler2D", "texture(s, vec2(-7, .25))", 0.8F);

    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, 2, 2, 0, GL_DEPTH_COMPONENT, GL_FLOAT, ramp);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    assert_colour("sampler2DShadow", "textureGather(s, vec2(.5), .3)", 1, 1, 1, 0);
}

static void a_cube_array_joins_the_faces_of_one_layer(void **state)
{
    float faces[12] = {0};
    memcpy(faces + 6, ramp, sizeof(float[6]));
    make_texture(GL_TEXTURE_CUBE_MAP_ARRAY, GL_LINEAR);
    glTexImage3D(GL_TEXTURE_CUBE_MAP_ARRAY, 0, GL_RGBA8, 1, 1, 12, 0, GL_RED, GL_FLOAT, faces);
    assert_colour("samplerCubeArray", "texture(s, vec4(0, 1, 0, 5)).r, textureSize(s, 0)", 0.6F, 1, 1, 2);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    assert_red("samplerCubeArray", "texture(s, vec4(1, 0, .5, 1))", 0.4F);
    assert_colour("samplerCubeArray", "textureGather(s, vec4(1, -.1, .5, 1)).yzw, 0", 0.8F, 0.2F, 1, 0);
}

static void queries_give_the_level_and_the_count_of_levels(void **state)
{
    make_mipmaps(GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 3);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, 0.25F);
    assert_colour("sampler2D", "textureQueryLod(s, uv), textureQueryLod(s, 8 * uv)", 2, 2.25F, 3, 5.25F);
    assert_colour("sampler2D", "textureQueryLevels(s)", 4, 4, 4, 4);
}

static void stencil_and_three_word_buffer_texels_can_be_read(void **state)
{
    make_texture(GL_TEXTURE_2D, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH24_STENCIL8, 1, 1, 0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8,
                 &(GLuint){0x12345678});
    glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_STENCIL_TEXTURE_MODE, GL_STENCIL_INDEX);
    assert_red("usampler2D", "texture(s, uv)", 0x78);

    make_texture(GL_TEXTURE_BUFFER, 0);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGB32F, make_buffer(GL_TEXTURE_BUFFER, ramp, sizeof ramp));
    assert_colour("samplerBuffer", "texelFetch(s, 1).rgb, textureSize(s)", 0.8F, 1, 0, 2);
}

static void old_formats_fill_their_channels_from_texels_and_the_border_colour(void **state)
{
    static const struct {
        GLint format;
        float texel[4], border[4];
    } cases[] = {
        {GL_ALPHA8, {0, 0, 0, 0.8F}, {0, 0, 0, 0.5F}},
        {GL_LUMINANCE16, {0.2F, 0.2F, 0.2F, 1}, {1, 1, 1, 1}},
        {GL_LUMINANCE8_ALPHA8, {0.2F, 0.2F, 0.2F, 0.8F}, {1, 1, 1, 0.5F}},
        {GL_INTENSITY32F_ARB, {0.2F, 0.2F, 0.2F, 0.2F}, {1, 1, 1, 1}},
        {GL_SLUMINANCE8_ALPHA8, {0.033F, 0.033F, 0.033F, 0.8F}, {1, 1, 1, 0.5F}},
    };
    for (unsigned i = 0; i < COUNT(cases); i++) {
        const float *texel = cases[i].texel, *border = cases[i].border;
        make_texture(GL_TEXTURE_2D, GL_LINEAR);
        glTexImage2D(GL_TEXTURE_2D, 0, cases[i].format, 1, 1, 0, GL_RGBA, GL_FLOAT, ramp);
        assert_colour("sampler2D", "texture(s, uv)", texel[0], texel[1], texel[2], texel[3]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
        glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, &ramp[4]);
        assert_colour("sampler2D", "texture(s, uv + 2)", border[0], border[1], border[2], border[3]);
    }
}

static void a_shadow_lookup_that_gives_a_float_ignores_the_depth_mode(void **state)
{
    make_texture(GL_TEXTURE_2D, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, 2, 2, 0, GL_DEPTH_COMPONENT, GL_FLOAT, ramp);
    glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE, GL_ALPHA);
    assert_colour("sampler2D", "texture(s, vec2(.5))", 0, 0, 0, 0.5F);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    assert_colour("sampler2DShadow", "texture(s, vec3(.5, .5, .3)), 0, 0, 0", 0.75F, 0, 0, 0);
}

static void clamp_reaches_half_way_to_the_border(void **state)
{
    make_texture(GL_TEXTURE_1D, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_WRAP_S, GL_CLAMP);
    glTexImage1D(GL_TEXTURE_1D, 0, GL_RGBA8, 4, 0, GL_RED, GL_FLOAT, ramp);
    assert_colour("sampler1D", "texture(s, -3.).r, texture(s, 2.).ra, 0", 0.1F, 0.4F, 0.5F, 0);
    /* llvmpipe throws a border of texels away. */
    glTexImage1D(GL_TEXTURE_1D, 0, GL_RGBA8, 4, 1, GL_RED, GL_FLOAT, ramp);
    if (running_on_smalti())
        assert_colour("sampler1D", "texture(s, -3.).r, texture(s, .25).r, texture(s, 2.).ra", 0.3F, 0.4F,
                      0.7F, 1);
}

static void anisotropy_keeps_detail_across_a_long_footprint(void **state)
{
    enum { SIDE = 32 };
    float stripes[SIDE * SIDE];
    for (unsigned i = 0; i < COUNT(stripes); i++)
        stripes[i] = (float)(i % 2) * 0.5F + (float)(i / SIDE % 2) * 0.4F;
    make_texture(GL_TEXTURE_2D, GL_LINEAR);
    set_filters(GL_TEXTURE_2D, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SIDE, SIDE, 0, GL_RED, GL_FLOAT, stripes);
    glGenerateMipmap(GL_TEXTURE_2D);
    /* The pixel is one texel wide, and eight high. */
    assert_red("sampler2D", "texture(s, uv * vec2(.5, 4))", 0.45F);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
    if (running_on_smalti())
        assert_colour("sampler2D",
                      "texture(s, uv * vec2(.5, 4)).r, textureGrad(s, vec2(.5 / 32), vec2(.25, 0), "
                      "vec2(0)).r, textureLod(s, uv, 2.).r, 0",
                      0.7F, 0.25F, 0.45F, 0);
}

static void a_compressed_srgb_texture_is_decoded_unless_that_is_skipped(void **state)
{
    static const uint8_t block[8] = {0xff, 0xff, 0, 0, 0xaa, 0xaa, 0xaa, 0xaa};
    make_texture(GL_TEXTURE_2D, GL_LINEAR);
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_SRGB_S3TC_DXT1_EXT, 4, 4, 0, sizeof block, block);
    assert_colour("sampler2D", "texture(s, uv)", 0.402F, 0.402F, 0.402F, 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SRGB_DECODE_EXT, GL_SKIP_DECODE_EXT);
    assert_red("sampler2D", "texture(s, uv)", 2.0F / 3);
}

static void intensity_is_drawn_from_red_and_blends_as_alpha(void **state)
{
    if (!running_on_smalti()) /* llvmpipe blends with an alpha of 1 here */
        skip();
    GLuint texture = make_texture(GL_TEXTURE_2D, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_INTENSITY8, 1, 1, 0, GL_LUMINANCE, GL_FLOAT, &ramp[1]);
    make_framebuffer(1, 1, GL_RGBA8, GL_NONE);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
    glEnable(GL_BLEND);
    glBlendFunc(GL_DST_ALPHA, GL_ZERO);
    build_program(NULL, GLSL(330, out vec4 colour; void main() { colour = vec4(.5, 1, 1, 1); }));
    draw_full_screen();
    glDisable(GL_BLEND);
    assert_colour("sampler2D", "texture(s, uv)", 0.2F, 0.2F, 0.2F, 0.2F);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(each_wrap_mode_finds_its_texels_in_every_kind_of_format),
        API_TEST(every_target_is_addressed_in_its_own_way),
        API_TEST(a_multisample_texture_keeps_each_sample),
        API_TEST(the_level_follows_derivatives_biases_and_limits),
        API_TEST(levels_count_from_the_base_level),
        API_TEST(minifying_and_magnifying_use_their_own_filters),
        API_TEST(a_texel_centre_hides_its_infinite_neighbour),
        API_TEST(textures_of_one_shape_keep_their_own_texels_and_state),
        API_TEST(cube_faces_meet_only_when_seamless),
        API_TEST(shadow_lookups_filter_the_comparisons),
        API_TEST(srgb_is_decoded_before_it_is_filtered),
        API_TEST(integers_keep_their_sign_and_can_be_swizzled),
        API_TEST(an_incomplete_texture_is_opaque_black),
        API_TEST(a_vertex_shader_samples_the_base_level),
        API_TEST(a_gather_names_four_wrapped_texels),
        API_TEST(a_cube_array_joins_the_faces_of_one_layer),
        API_TEST(queries_give_the_level_and_the_count_of_levels),
        API_TEST(stencil_and_three_word_buffer_texels_can_be_read),
        LEGACY_TEST(old_formats_fill_their_channels_from_texels_and_the_border_colour),
        LEGACY_TEST(a_shadow_lookup_that_gives_a_float_ignores_the_depth_mode),
        LEGACY_TEST(clamp_reaches_half_way_to_the_border),
        LEGACY_TEST(anisotropy_keeps_detail_across_a_long_footprint),
        LEGACY_TEST(a_compressed_srgb_texture_is_decoded_unless_that_is_skipped),
        LEGACY_TEST(intensity_is_drawn_from_red_and_blends_as_alpha),

    };
    return RUN_API_TESTS(tests);
}
