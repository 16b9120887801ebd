/* The parameters of textures and sampler objects, and the units that they are bound to. */
#include "images.h"

static const struct {
    GLenum name;
    GLint initial, other;
} parameters[] = {
    {GL_TEXTURE_WRAP_S, GL_REPEAT, GL_MIRRORED_REPEAT},
    {GL_TEXTURE_WRAP_T, GL_REPEAT, GL_CLAMP_TO_EDGE},
    {GL_TEXTURE_WRAP_R, GL_REPEAT, GL_CLAMP_TO_BORDER},
    {GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_NEAREST},
    {GL_TEXTURE_MAG_FILTER, GL_LINEAR, GL_NEAREST},
    {GL_TEXTURE_MIN_LOD, -1000, 2},
    {GL_TEXTURE_MAX_LOD, 1000, 5},
    {GL_TEXTURE_LOD_BIAS, 0, -3},
    {GL_TEXTURE_COMPARE_MODE, GL_NONE, GL_COMPARE_REF_TO_TEXTURE},
    {GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL, GL_GREATER},
};

static void sampler_state_starts_right_and_is_kept(void **state)
{
    GLuint texture, sampler;
    glCreateTextures(GL_TEXTURE_3D, 1, &texture);
    glBindTexture(GL_TEXTURE_3D, texture);
    glGenSamplers(1, &sampler);
    for (size_t i = 0; i < COUNT(parameters); i++) {
        GLint integer;
        GLfloat real;
        glGetTexParameteriv(GL_TEXTURE_3D, parameters[i].name, &integer);
        glGetSamplerParameterfv(sampler, parameters[i].name, &real);
        assert_int_equal(integer, parameters[i].initial);
        assert_int_equal((GLint)real, parameters[i].initial);

        glTextureParameterf(texture, parameters[i].name, (GLfloat)parameters[i].other);
        glSamplerParameteriv(sampler, parameters[i].name, &parameters[i].other);
        glGetTextureParameterfv(texture, parameters[i].name, &real);
        glGetSamplerParameterIiv(sampler, parameters[i].name, &integer);
        assert_int_equal(integer, parameters[i].other);
        assert_int_equal((GLint)real, parameters[i].other);
    }
}

static void border_colours_are_normalised_unless_pure(void **state)
{
    GLfloat reals[4];
    GLint integers[4];
    make_texture(GL_TEXTURE_2D);
    fill_level(GL_TEXTURE_2D, 0, 1, RED);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, (GLint[]){0, INT32_MAX, 0, INT32_MAX});
    glGetTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, reals);
    assert_float_equal(reals[1], 1, 0);
    assert_int_equal(sampled("sampler2D", "texture(t, vec2(2, 0))"), GREEN);

    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8I, 1, 1, 0, GL_RGBA_INTEGER, GL_BYTE, NULL);
    glTexParameterIiv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, (GLint[]){-1, -2, -3, -4});
    glGetTexParameterIiv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, integers);
    assert_memory_equal(integers, ((GLint[]){-1, -2, -3, -4}), sizeof integers);
    assert_int_equal(sampled("isampler2D", "vec4(texture(t, vec2(2, 0))) / -255.0"), 0x04030201);
}

static void swizzles_apply_after_missing_channels_are_filled(void **state)
{
    GLint back[4];
    make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RG8, 1, 1, 0, GL_RG, GL_UNSIGNED_BYTE, (uint8_t[]){0x11, 0x22});
    glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, (GLint[]){GL_GREEN, GL_ALPHA, GL_RED, GL_BLUE});
    assert_int_equal(sampled("sampler2D", "texture(t, uv)"), 0x0011FF22);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_G, GL_ZERO);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_A, GL_ONE);
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, back);
    assert_memory_equal(back, ((GLint[]){GL_GREEN, GL_ZERO, GL_RED, GL_ONE}), sizeof back);

    /* Stencil is no channel of a depth texture. */
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH24_STENCIL8, 1, 1, 0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8,
                 (uint32_t[]){WHITE});
    assert_int_equal(sampled("sampler2D", "texture(t, uv)"), BLUE);
}

static void comparison_applies_to_depth_only(void **state)
{
    make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, 1, 1, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 (float[]){0.5F});
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    assert_int_equal(sampled("sampler2DShadow", "texture(t, vec3(uv, 0.25))"), WHITE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC, GL_GREATER);
    assert_int_equal(sampled("sampler2DShadow", "texture(t, vec3(uv, 0.25))"), 0);
    fill_level(GL_TEXTURE_2D, 0, 1, GREEN);
    assert_int_equal(sampled("sampler2D", "texture(t, uv)"), GREEN);
}

static void one_texture_may_be_complete_on_one_unit_only(void **state)
{
    GLuint texture = make_texture(GL_TEXTURE_2D), sampler;
    fill_level(GL_TEXTURE_2D, 0, 2, WHITE);
    GLuint last = get_integer(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS) - 1;
    glCreateSamplers(1, &sampler);
    glBindTextureUnit(last, texture);
    glBindSampler(last, sampler);
    GLuint program = build_program(
        NULL, GLSL(330, uniform sampler2D a, b; out vec4 c; void main() { c = vec4(texture(a, vec2(0)).r, texture(b, vec2(0)).g, 0, 1);
    }));
    glUniform1i(glGetUniformLocation(program, "b"), (GLint)last);
    draw_full_screen();
    assert_int_equal(pixel_at(0, 0), RED);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    draw_full_screen();
    assert_int_equal(pixel_at(0, 0), RED | GREEN);

    glActiveTexture(GL_TEXTURE0 + last);
    assert_int_equal(get_integer(GL_SAMPLER_BINDING), sampler);
    glDeleteSamplers(1, &sampler);
    assert_int_equal(get_integer(GL_SAMPLER_BINDING), 0);
    glBindTextureUnit(0, 0);
    draw_full_screen();
    assert_int_equal(pixel_at(0, 0), GREEN);
    assert_refused(GL_INVALID_ENUM, glActiveTexture(GL_TEXTURE0 + last + 1));
    assert_refused(GL_INVALID_VALUE, glBindSampler(last + 1, 0));
    assert_refused(GL_INVALID_OPERATION, glBindSampler(0, sampler));
}

static void a_filtered_integer_texture_is_incomplete(void **state)
{
    make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8UI, 1, 1, 0, GL_RED_INTEGER, GL_UNSIGNED_BYTE, (uint8_t[]){1});
    assert_int_equal(sampled("usampler2D", "texture(t, uv).r"), WHITE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    assert_int_equal(sampled("usampler2D", "texture(t, uv).r"), 0);
}

static void a_change_in_one_context_reaches_another(void **state)
{
    GLuint texture = make_texture(GL_TEXTURE_2D);
    fill_level(GL_TEXTURE_2D, 0, 1, RED);
    assert_int_equal(sampled("sampler2D", "texture(t, uv)"), RED);
    EGLContext first = eglGetCurrentContext(), second = make_context(first);
    EGLSurface surface = eglGetCurrentSurface(EGL_DRAW);
    eglMakeCurrent(test_display(), EGL_NO_SURFACE, EGL_NO_SURFACE, second);
    glBindTexture(GL_TEXTURE_2D, texture);
    fill_level(GL_TEXTURE_2D, 0, 4, GREEN);
    glFinish();
    eglMakeCurrent(test_display(), surface, surface, first);
    eglDestroyContext(test_display(), second);
    glBindTexture(GL_TEXTURE_2D, texture);
    draw_full_screen();
    assert_int_equal(pixel_at(0, 0), GREEN);
}

static void bad_parameters_are_refused(void **state)
{
    GLint value = 0;
    assert_refused(GL_INVALID_ENUM, glTexParameteri(GL_TEXTURE_BUFFER, GL_TEXTURE_MAX_LEVEL, 1));
    assert_refused(GL_INVALID_ENUM, glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WIDTH, 1));
    assert_refused(GL_INVALID_ENUM, glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP));
    assert_refused(GL_INVALID_ENUM,
                   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR_MIPMAP_LINEAR));
    assert_refused(GL_INVALID_ENUM, glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_R, GL_RGB));
    assert_refused(GL_INVALID_ENUM, glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, 1));
    assert_refused(GL_INVALID_VALUE, glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, -1));
    assert_refused(GL_INVALID_ENUM, glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_WRAP_T, GL_REPEAT));
    assert_refused(GL_INVALID_ENUM,
                   glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST));
    assert_refused(GL_INVALID_OPERATION, glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_BASE_LEVEL, 1));
    assert_refused(GL_INVALID_ENUM,
                   glTexParameteri(GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_MIN_FILTER, GL_NEAREST));
    assert_refused(GL_INVALID_ENUM, glGetTexParameteriv(GL_PROXY_TEXTURE_2D, GL_TEXTURE_WRAP_S, &value));
    assert_refused(GL_INVALID_ENUM,
                   glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_WRAP_T, GL_MIRROR_CLAMP_TO_EDGE));
    assert_refused(GL_INVALID_OPERATION,
                   glTextureParameteri(make_texture(GL_TEXTURE_2D_MULTISAMPLE), GL_TEXTURE_WRAP_R, 0));
    assert_refused(GL_INVALID_OPERATION, glSamplerParameteri(1, GL_TEXTURE_MIN_LOD, 1));
    glGetTexParameteriv(GL_TEXTURE_RECTANGLE, GL_TEXTURE_WRAP_T, &value);
    assert_int_equal(value, GL_CLAMP_TO_EDGE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(sampler_state_starts_right_and_is_kept),
        API_TEST(border_colours_are_normalised_unless_pure),
        API_TEST(swizzles_apply_after_missing_channels_are_filled),
        API_TEST(comparison_applies_to_depth_only),
        API_TEST(one_texture_may_be_complete_on_one_unit_only),
        API_TEST(a_filtered_integer_texture_is_incomplete),
        API_TEST(a_change_in_one_context_reaches_another),
        API_TEST(bad_parameters_are_refused),
    };
    return RUN_API_TESTS(tests);
}
