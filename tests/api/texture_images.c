/* Specifying, changing and sampling the images of each target, in any order. */
#include "images.h"

typedef struct Target {
    GLenum name;
    int dimensions;
    const char *sampler, *last_texel;
} Target;

/* Each texture is two texels long in each of its dimensions. */
static const Target targets[] = {
    {GL_TEXTURE_1D, 1, "sampler1D", "texture(t, 0.75)"},
    {GL_TEXTURE_2D, 2, "sampler2D", "texture(t, vec2(0.75))"},
    {GL_TEXTURE_RECTANGLE, 2, "sampler2DRect", "texture(t, vec2(1.5))"},
    {GL_TEXTURE_1D_ARRAY, 2, "sampler1DArray", "texture(t, vec2(0.75, 1))"},
    {GL_TEXTURE_3D, 3, "sampler3D", "texture(t, vec3(0.75))"},
    {GL_TEXTURE_2D_ARRAY, 3, "sampler2DArray", "texture(t, vec3(0.75, 0.75, 1))"},
};

static const uint32_t texels[] = {1, 2, 3, 4, 5, 6, 7, 8};

static void check_last_texel(const Target *target, uint32_t expected)
{
    size_t last = (1U << target->dimensions) - 1;
    uint32_t back[COUNT(texels)];
    glGetTexImage(target->name, 0, GL_RGBA, GL_UNSIGNED_BYTE, back);
    assert_memory_equal(back, texels, last * sizeof *back);
    assert_int_equal(back[last], expected);
    assert_int_equal(sampled(target->sampler, target->last_texel), expected);
}

static void bound_textures_of_each_target_are_specified_changed_and_copied_to(void **state)
{
    for (const Target *target = targets; target < targets + COUNT(targets); target++) {
        GLenum name = target->name;
        uint32_t red = RED;
        make_texture(name);
        if (target->dimensions == 1) {
            glTexImage1D(name, 0, GL_RGBA8, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
            glTexSubImage1D(name, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &red);
        } else if (target->dimensions == 2) {
            glTexImage2D(name, 0, GL_RGBA8, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
            glTexSubImage2D(name, 0, 1, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &red);
        } else {
            glTexImage3D(name, 0, GL_RGBA8, 2, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
            glTexSubImage3D(name, 0, 1, 1, 1, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &red);
        }
        check_last_texel(target, RED);

        clear_to(BLUE);
        if (target->dimensions == 1)
            glCopyTexSubImage1D(name, 0, 1, 3, 3, 1);
        else if (target->dimensions == 2)
            glCopyTexSubImage2D(name, 0, 1, 1, 3, 3, 1, 1);
        else
            glCopyTexSubImage3D(name, 0, 1, 1, 1, 3, 3, 1, 1);
        check_last_texel(target, BLUE);
    }
}

static void named_textures_of_each_target_are_allocated_changed_and_copied_to(void **state)
{
    for (const Target *target = targets; target < targets + COUNT(targets); target++) {
        GLuint texture;
        glCreateTextures(target->name, 1, &texture);
        glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        clear_to(GREEN);
        if (target->dimensions == 1) {
            glTextureStorage1D(texture, 1, GL_RGBA8, 2);
            glTextureSubImage1D(texture, 0, 0, 2, GL_RGBA, GL_UNSIGNED_BYTE, texels);
            glCopyTextureSubImage1D(texture, 0, 1, 0, 0, 1);
        } else if (target->dimensions == 2) {
            glTextureStorage2D(texture, 1, GL_RGBA8, 2, 2);
            glTextureSubImage2D(texture, 0, 0, 0, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, texels);
            glCopyTextureSubImage2D(texture, 0, 1, 1, 0, 0, 1, 1);
        } else {
            glTextureStorage3D(texture, 1, GL_RGBA8, 2, 2, 2);
            glTextureSubImage3D(texture, 0, 0, 0, 0, 2, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, texels);
            glCopyTextureSubImage3D(texture, 0, 1, 1, 1, 0, 0, 1, 1);
        }
        glBindTextureUnit(0, texture);
        check_last_texel(target, GREEN);
    }
}

static void a_cube_maps_faces_are_its_layers(void **state)
{
    static const char *const directions[] = {"texture(t, vec3(1, 0, 0))", "texture(t, vec3(-1, 0, 0))",
                                             "texture(t, vec3(0, 1, 0))", "texture(t, vec3(0, -1, 0))",
                                             "texture(t, vec3(0, 0, 1))", "texture(t, vec3(0, 0, -1))"};
    GLuint texture = make_texture(GL_TEXTURE_CUBE_MAP);
    for (int face = 5; face > 0; face--)
        fill_level(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, 1, WHITE);
    assert_int_equal(sampled("samplerCube", directions[1]), BLACK);
    assert_refused(GL_INVALID_OPERATION,
                   glTextureSubImage3D(texture, 0, 0, 0, 1, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, texels));
    assert_refused(GL_INVALID_OPERATION, glGenerateMipmap(GL_TEXTURE_CUBE_MAP));

    fill_level(GL_TEXTURE_CUBE_MAP_POSITIVE_X, 0, 1, 1);
    glTextureSubImage3D(texture, 0, 0, 0, 1, 1, 1, 5, GL_RGBA, GL_UNSIGNED_BYTE, texels + 1);
    uint32_t back[6];
    glGetTextureImage(texture, 0, GL_RGBA, GL_UNSIGNED_BYTE, sizeof back, back);
    assert_memory_equal(back, texels, sizeof back);
    assert_refused(GL_INVALID_OPERATION,
                   glGetTextureImage(texture, 0, GL_RGBA, GL_UNSIGNED_BYTE, sizeof back - 1, back));
    for (int face = 0; face < 6; face++)
        assert_int_equal(sampled("samplerCube", directions[face]), texels[face]);
}

static void check_levels(const uint32_t *colours, int count)
{
    for (int level = 0; level < count; level++) {
        char expression[64];
        snprintf(expression, sizeof expression, "textureLod(t, uv, %d.0)", level);
        assert_int_equal(sampled("sampler2D", expression), colours[level]);
    }
}

static void levels_may_come_in_any_order(void **state)
{
    static const int orders[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    static const uint32_t colours[] = {RED, GREEN, BLUE};
    for (size_t order = 0; order < COUNT(orders); order++) {
        make_texture(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
        for (int i = 0; i < 3; i++) {
            assert_int_equal(sampled("sampler2D", "texture(t, uv)"), BLACK);
            fill_level(GL_TEXTURE_2D, orders[order][i], 5 >> orders[order][i], colours[orders[order][i]]);
        }
        check_levels(colours, 3);
    }
}

static void levels_outlive_a_neighbour_that_does_not_fit(void **state)
{
    make_texture(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    fill_level(GL_TEXTURE_2D, 0, 4, RED);
    fill_level(GL_TEXTURE_2D, 1, 2, GREEN);
    fill_level(GL_TEXTURE_2D, 2, 1, BLUE);
    fill_level(GL_TEXTURE_2D, 1, 7, WHITE);
    assert_int_equal(sampled("sampler2D", "texture(t, uv)"), BLACK);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    check_levels((uint32_t[]){RED, RED}, 2);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 9);
    fill_level(GL_TEXTURE_2D, 1, 2, WHITE);
    check_levels((uint32_t[]){RED, WHITE, BLUE}, 3);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1);
    check_levels((uint32_t[]){WHITE, BLUE}, 2);
    assert_int_equal(sampled("sampler2D", "float(textureSize(t, 0).x) / 255.0, 0, 0, 0"), 2);
}

static void each_draw_sees_the_texels_of_its_time(void **state)
{
    GLuint texture = make_texture(GL_TEXTURE_2D);
    build_program(NULL, GLSL(330, uniform sampler2D t; out vec4 c; void main() { c = texture(t, vec2(0)); }));
    for (int x = 0; x < 8; x++) {
        if (x % 3 == 2)
            glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &texels[x]);
        else
            fill_level(GL_TEXTURE_2D, 0, 2, texels[x]);
        glViewport(x, 0, 1, 1);
        draw_full_screen();
    }
    glDeleteTextures(1, &texture);
    assert_int_equal(get_integer(GL_TEXTURE_BINDING_2D), 0);
    for (int x = 0; x < 8; x++)
        assert_int_equal(pixel_at(x, 0), texels[x]);
}

static void an_image_without_data_reads_as_zero(void **state)
{
    if (!running_on_smalti())
        skip();
    make_texture(GL_TEXTURE_2D);
    fill_level(GL_TEXTURE_2D, 0, 2, RED);
    fill_level(GL_TEXTURE_2D, 1, 1, RED);
    glTexImage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    check_levels((uint32_t[]){RED, 0}, 2);
}

static void mipmaps_average_the_dimensions_that_halve(void **state)
{
    static const uint8_t reds[] = {0, 16, 32, 48, 64, 80, 96, 112};
    static const struct {
        GLenum target;
        uint8_t expected[2];
    } cases[] = {{GL_TEXTURE_3D, {56}},
                 {GL_TEXTURE_2D_ARRAY, {24, 88}},
                 {GL_TEXTURE_2D, {24}},
                 {GL_TEXTURE_1D_ARRAY, {8, 40}}};
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    for (size_t i = 0; i < COUNT(cases); i++) {
        make_texture(cases[i].target);
        if (i < 2)
            glTexImage3D(cases[i].target, 0, GL_R8, 2, 2, 2, 0, GL_RED, GL_UNSIGNED_BYTE, reds);
        else
            glTexImage2D(cases[i].target, 0, GL_R8, 2, 2, 0, GL_RED, GL_UNSIGNED_BYTE, reds);
        glGenerateMipmap(cases[i].target);
        uint8_t back[2] = {0};
        glGetTexImage(cases[i].target, 1, GL_RED, GL_UNSIGNED_BYTE, back);
        assert_memory_equal(back, cases[i].expected, sizeof back);
        assert_int_equal(level_parameter(cases[i].target, 2, GL_TEXTURE_WIDTH), 0);
    }
}

static void mipmaps_follow_what_was_drawn_within_the_range_of_levels(void **state)
{
    GLuint texture = make_texture(GL_TEXTURE_2D);
    fill_level(GL_TEXTURE_2D, 0, 16, RED);
    fill_level(GL_TEXTURE_2D, 1, 8, RED);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 3);
    make_empty_framebuffer();
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 1);
    clear_to(GREEN);
    glGenerateMipmap(GL_TEXTURE_2D);
    assert_int_equal(level_parameter(GL_TEXTURE_2D, 4, GL_TEXTURE_WIDTH), 0);

    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    check_levels((uint32_t[]){RED, GREEN, GREEN, GREEN}, 4);
}

static void copying_an_image_converts_and_may_replace_its_source(void **state)
{
    GLuint texture = make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    make_empty_framebuffer();
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
    make_texture(GL_TEXTURE_1D);
    glCopyTexImage1D(GL_TEXTURE_1D, 0, GL_R16, 0, 1, 2, 0);
    uint16_t shorts[2];
    glGetTexImage(GL_TEXTURE_1D, 0, GL_RED, GL_UNSIGNED_SHORT, shorts);
    assert_memory_equal(shorts, ((uint16_t[]){3 * 257, 4 * 257}), sizeof shorts);
    assert_refused(GL_INVALID_OPERATION, glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8UI, 0, 0, 1, 1, 0));
    assert_refused(GL_INVALID_OPERATION,
                   glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, 0, 0, 1, 1, 0));
    if (running_on_smalti()) {
        glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, 1, 1, 1, 1, 0);
        assert_int_equal(pixel_at(0, 0), BLACK | 4);
    }

    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 7);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH24_STENCIL8, 0, 0, 1, 1, 0);
    uint32_t packed;
    glGetTexImage(GL_TEXTURE_2D, 0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, &packed);
    assert_int_equal(packed, 0xFFFFFF07);
}

static void immutable_storage_has_all_its_levels_for_good(void **state)
{
    assert_refused(GL_INVALID_OPERATION, glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 8, 2));
    make_texture(GL_TEXTURE_2D);
    assert_refused(GL_INVALID_ENUM, glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA, 8, 2));
    assert_refused(GL_INVALID_VALUE, glTexStorage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 8, 2));
    assert_refused(GL_INVALID_VALUE, glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 0, 2));
    assert_refused(GL_INVALID_OPERATION, glTexStorage2D(GL_TEXTURE_2D, 5, GL_RGBA8, 8, 2));
    glTexStorage2D(GL_TEXTURE_2D, 3, GL_RGBA8, 8, 2);
    assert_int_equal(level_parameter(GL_TEXTURE_2D, 2, GL_TEXTURE_WIDTH), 2);
    assert_int_equal(level_parameter(GL_TEXTURE_2D, 2, GL_TEXTURE_HEIGHT), 1);
    assert_int_equal(level_parameter(GL_TEXTURE_2D, 3, GL_TEXTURE_WIDTH), 0);
    assert_refused(GL_INVALID_OPERATION, fill_level(GL_TEXTURE_2D, 0, 8, RED));
    assert_refused(GL_INVALID_OPERATION, glTexStorage2D(GL_TEXTURE_2D, 3, GL_RGBA8, 8, 2));

    /* The base level is clamped to the levels that there are. */
    glTexSubImage2D(GL_TEXTURE_2D, 2, 0, 0, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE, (uint32_t[]){GREEN, GREEN});
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 7);
    assert_int_equal(sampled("sampler2D", "texture(t, uv)"), GREEN);
}

static void proxies_say_what_would_fit(void **state)
{
    GLint most = get_integer(GL_MAX_TEXTURE_SIZE);
    glTexImage2D(GL_PROXY_TEXTURE_2D, 0, GL_RG8, most, 1, 0, GL_RG, GL_UNSIGNED_BYTE, NULL);
    assert_int_equal(level_parameter(GL_PROXY_TEXTURE_2D, 0, GL_TEXTURE_WIDTH), most);
    assert_int_equal(level_parameter(GL_PROXY_TEXTURE_2D, 0, GL_TEXTURE_GREEN_SIZE), 8);
    assert_int_equal(level_parameter(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH), 0);
    glTexImage2D(GL_PROXY_TEXTURE_2D, 0, GL_RG8, most + 1, 1, 0, GL_RG, GL_UNSIGNED_BYTE, NULL);
    assert_int_equal(level_parameter(GL_PROXY_TEXTURE_2D, 0, GL_TEXTURE_WIDTH), 0);
    glTexImage3D(GL_PROXY_TEXTURE_3D, 0, GL_RGBA32F, 2048, 2048, 2048, 0, GL_RGBA, GL_FLOAT, NULL);
    assert_int_equal(level_parameter(GL_PROXY_TEXTURE_3D, 0, GL_TEXTURE_DEPTH), 0);
    glTexStorage2D(GL_PROXY_TEXTURE_CUBE_MAP, 2, GL_RGBA8, 8, 8);
    assert_int_equal(level_parameter(GL_PROXY_TEXTURE_CUBE_MAP, 1, GL_TEXTURE_WIDTH), 4);
}

static void a_texture_of_two_gibibytes_works_and_a_larger_one_is_refused(void **state)
{
    if (!running_on_smalti())
        skip();
    uint32_t green = GREEN;
    make_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16, 16384, 16384, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 16383, 16383, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &green);
    assert_gl_error(GL_NO_ERROR);
    assert_refused(GL_OUT_OF_MEMORY,
                   glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA32F, 2048, 2048, 2048, 0, GL_RGBA, GL_FLOAT, NULL));
    assert_int_equal(sampled("sampler2D", "texelFetch(t, ivec2(16383), 0)"), GREEN);
    assert_int_equal(sampled("sampler2D", "texture(t, vec2(0.99999))"), GREEN);
}

static void a_buffer_texture_follows_its_buffer(void **state)
{
    GLuint texture = make_texture(GL_TEXTURE_BUFFER),
           buffer = make_buffer(GL_TEXTURE_BUFFER, texels, sizeof texels);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA8, buffer);
    assert_int_equal(level_parameter(GL_TEXTURE_BUFFER, 0, GL_TEXTURE_BUFFER_DATA_STORE_BINDING), buffer);
    assert_int_equal(level_parameter(GL_TEXTURE_BUFFER, 0, GL_TEXTURE_WIDTH), 8);
    assert_int_equal(sampled("samplerBuffer", "texelFetch(t, 5)"), 6);
    glBufferData(GL_TEXTURE_BUFFER, 24, texels + 2, GL_STATIC_DRAW);
    draw_full_screen();
    assert_int_equal(pixel_at(0, 0), 8);
    glTextureBuffer(texture, GL_RG32UI, buffer);
    assert_int_equal(sampled("usamplerBuffer", "vec2(texelFetch(t, 1).y, textureSize(t)) / 255.0, 0, 0"),
                     3 << 8 | 6);
    glTextureBufferRange(texture, GL_RGBA8, buffer, 16, 4);
    assert_int_equal(sampled("samplerBuffer", "texelFetch(t, textureSize(t) - 1)"), 7);

    assert_refused(GL_INVALID_ENUM, glTexBuffer(GL_TEXTURE_BUFFER, GL_RGB8, buffer));
    assert_refused(GL_INVALID_ENUM, glTexBuffer(GL_TEXTURE_2D, GL_RGBA8, buffer));
    assert_refused(GL_INVALID_OPERATION, glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA8, buffer + 1));
    assert_refused(GL_INVALID_VALUE, glTextureBufferRange(texture, GL_RGBA8, buffer, 16, 12));
}

static void bad_images_are_refused(void **state)
{
    GLuint texture = make_texture(GL_TEXTURE_2D);
    GLint most = get_integer(GL_MAX_TEXTURE_SIZE);
    uint32_t back[4];
    assert_refused(GL_INVALID_ENUM, fill_level(GL_TEXTURE_CUBE_MAP, 0, 1, RED));
    assert_refused(GL_INVALID_VALUE, fill_level(GL_TEXTURE_2D, -1, 1, RED));
    assert_refused(GL_INVALID_VALUE, fill_level(GL_TEXTURE_2D, 15, 1, RED));
    assert_refused(GL_INVALID_VALUE, fill_level(GL_TEXTURE_2D, 0, -1, RED));
    assert_refused(GL_INVALID_VALUE, fill_level(GL_TEXTURE_RECTANGLE, 1, 1, RED));
    assert_refused(GL_INVALID_VALUE,
                   glTexImage2D(GL_TEXTURE_2D, 1, GL_R8, most, 1, 0, GL_RED, GL_FLOAT, NULL));
    assert_refused(GL_INVALID_VALUE, glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, 3, 3, 1, GL_RED, GL_FLOAT, NULL));
    assert_refused(GL_INVALID_VALUE,
                   glTexImage2D(GL_TEXTURE_2D, 0, GL_FLOAT, 1, 1, 0, GL_RED, GL_FLOAT, NULL));
    assert_refused(GL_INVALID_VALUE,
                   glTexImage2D(GL_TEXTURE_CUBE_MAP_NEGATIVE_Y, 0, GL_R8, 1, 2, 0, GL_RED, GL_FLOAT, NULL));
    assert_refused(GL_INVALID_OPERATION,
                   glTexImage2D(GL_TEXTURE_2D, 0, GL_R8I, 1, 1, 0, GL_RED, GL_INT, NULL));
    assert_refused(GL_INVALID_OPERATION,
                   glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, 1, 1, 0, GL_DEPTH_COMPONENT, GL_INT, NULL));
    assert_refused(GL_INVALID_OPERATION, glTexImage3D(GL_TEXTURE_3D, 0, GL_DEPTH_COMPONENT, 1, 1, 1, 0,
                                                      GL_DEPTH_COMPONENT, GL_INT, NULL));
    assert_refused(GL_INVALID_OPERATION,
                   glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RED, GL_INT, texels));
    fill_level(GL_TEXTURE_2D, 0, 2, RED);
    assert_refused(GL_INVALID_VALUE, glTexSubImage2D(GL_TEXTURE_2D, 0, 1, 0, 2, 1, GL_RED, GL_INT, texels));
    assert_refused(GL_INVALID_VALUE, glTexSubImage2D(GL_TEXTURE_2D, 0, 0, -1, 1, 1, GL_RED, GL_INT, texels));
    assert_refused(GL_INVALID_OPERATION, glTextureSubImage1D(texture, 0, 0, 1, GL_RED, GL_INT, texels));
    assert_refused(GL_INVALID_OPERATION, glGetTexImage(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, GL_FLOAT, back));
    assert_refused(GL_INVALID_OPERATION, glGetCompressedTexImage(GL_TEXTURE_2D, 0, back));
    assert_refused(GL_INVALID_ENUM, glGenerateMipmap(GL_TEXTURE_RECTANGLE));
    assert_refused(GL_INVALID_OPERATION, glBindTexture(GL_TEXTURE_3D, texture));
    assert_refused(GL_INVALID_OPERATION, glBindTexture(GL_TEXTURE_2D, texture + 1));
    assert_int_equal(sampled("sampler2D", "texture(t, uv)"), RED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(bound_textures_of_each_target_are_specified_changed_and_copied_to),
        API_TEST(named_textures_of_each_target_are_allocated_changed_and_copied_to),
        API_TEST(a_cube_maps_faces_are_its_layers),
        API_TEST(levels_may_come_in_any_order),
        API_TEST(levels_outlive_a_neighbour_that_does_not_fit),
        API_TEST(each_draw_sees_the_texels_of_its_time),
        API_TEST(an_image_without_data_reads_as_zero),
        API_TEST(mipmaps_average_the_dimensions_that_halve),
        API_TEST(mipmaps_follow_what_was_drawn_within_the_range_of_levels),
        API_TEST(copying_an_image_converts_and_may_replace_its_source),
        API_TEST(immutable_storage_has_all_its_levels_for_good),
        API_TEST(proxies_say_what_would_fit),
        API_TEST(a_texture_of_two_gibibytes_works_and_a_larger_one_is_refused),
        API_TEST(a_buffer_texture_follows_its_buffer),
        API_TEST(bad_images_are_refused),
    };
    return RUN_API_TESTS(tests);
}
