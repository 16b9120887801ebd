/* Indices, counts and numbers far out of range harm nothing, and leave what is valid right. */
#include <math.h>

#include "guest.h"

enum { FILL = 77, ELEMENTS = 16 };

static const GLint wild_indices[] = {ELEMENTS, -1, 4096, -4096, 1 << 26, 1 << 28, INT32_MAX, INT32_MIN};
static const float wild_floats[] = {NAN, INFINITY, -INFINITY, 1e30F, -3e38F, 1e-40F};
static const float whole_view[] = {-1, -1, 0, 1, 3, -1, 0, 1, -1, 3, 0, 1};
static GLint filler[ELEMENTS * ELEMENTS];

static void draws_past_their_buffers_keep_the_valid_part(void **state)
{
    build_program(POSITION_SHADER, GREEN_SHADER);
    use_positions(whole_view, 3);
    for (size_t i = 0; i < COUNT(wild_indices) + 2; i++) {
        const GLint indices[] = {0, 1, 2, 0, 1, wild_indices[i % COUNT(wild_indices)]};
        make_buffer(GL_ELEMENT_ARRAY_BUFFER, indices, sizeof indices);
        clear_to(0, 0, 0, 0);
        if (i > COUNT(wild_indices))
            glDrawArrays(GL_TRIANGLES, 0, 30000);
        else
            glDrawElements(GL_TRIANGLES, i < COUNT(wild_indices) ? 6 : INT32_MAX, GL_UNSIGNED_INT, NULL);
        assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, 0, 255, 0, 255);
    }
}

/* The evaluator reads at `n`, at `lane` and at a valid place. An offset that wraps may land inside. */
static void sweep(bool may_land_inside)
{
    GLint result[4];
    evaluate(3, result);
    assert_ints(result, FILL, FILL, FILL);
    for (size_t i = 0; i < COUNT(wild_indices); i++) {
        evaluate(wild_indices[i], result);
        for (int j = 0; j < 2; j++)
            assert_true(result[j] == 0 || (may_land_inside && result[j] == FILL));
        assert_int_equal(result[2], FILL);
    }
}

#define READ_ARRAY "result = ivec4(a[n].x, a[lane].x, a[1].x, 0);"

static void arrays_are_bounded(void **state)
{
    use_evaluator("layout(location = 1) uniform ivec4 a[16];", READ_ARRAY);
    glUniform4iv(1, ELEMENTS, filler);
    sweep(true);

    use_evaluator("",
                  "ivec4 a[16]; for (int i = 0; i < 16; i++) a[i] = ivec4(77); a[lane].y = 5;" READ_ARRAY);
    sweep(true);

    GLuint buffer = make_buffer(GL_UNIFORM_BUFFER, filler, sizeof filler);
    glBindBufferRange(GL_UNIFORM_BUFFER, 0, buffer, 0, ELEMENTS * sizeof(GLint[4]));
    use_evaluator("layout(std140, binding = 0) uniform Block { ivec4 a[16]; };", READ_ARRAY);
    sweep(true);
}

static void stores_stay_in_their_range(void **state)
{
    GLint words[COUNT(filler)];
    GLuint buffer = make_buffer(GL_SHADER_STORAGE_BUFFER, filler, sizeof filler);
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, buffer, 256, 256);
    use_evaluator("layout(std430, binding = 0) buffer Block { ivec4 a[]; };",
                  READ_ARRAY "atomicExchange(a[n].y, 5); atomicOr(a[lane].z, 2); if (gl_FragCoord.x + "
                             "gl_FragCoord.y < 2) a[lane].w = 5;");
    sweep(true);
    read_buffer(buffer, words, sizeof words);
    assert_memory_equal(words, filler, 256);
    assert_memory_equal(words + 128, filler, 512);
}

static void texels_outside_an_image_are_zero_and_stay_so(void **state)
{
    GLuint texture = bind_new_texture(GL_TEXTURE_2D);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_R32I, ELEMENTS, ELEMENTS);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, ELEMENTS, ELEMENTS, GL_RED_INTEGER, GL_INT, filler);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    use_evaluator("uniform isampler2D t;",
                  "result.x = texelFetch(t, ivec2(n, 0), 0).x | texelFetch(t, ivec2(0, lane), 0).x;"
                  "result.y = texelFetch(t, ivec2(0), n == 3 ? 0 : lane).x;"
                  "result.z = texelFetch(t, ivec2(1), 0).x;");
    sweep(false);

    glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32I);
    use_evaluator(
        "layout(r32i) uniform iimage2D t;",
        "result = ivec4(imageLoad(t, ivec2(n, 0)).x, imageLoad(t, ivec2(0, lane)).x, imageLoad(t, "
        "ivec2(1)).x, 0);"
        "if (n != 3) { imageStore(t, ivec2(n, 2), ivec4(5)); imageAtomicAdd(t, ivec2(2, lane), 1); }");
    sweep(false);
    GLint texels[COUNT(filler)];
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RED_INTEGER, GL_INT, texels);
    assert_memory_equal(texels, filler, sizeof filler);
}

static void division_never_traps(void **state)
{
    GLint result[4];
    use_evaluator("", "int low = 1 << 31, zero = 0, minus = -1;"
                      "result = ivec4(low / n, low / lane, uint(low) / uint(lane), low % n + low % lane);"
                      "if (n == 5) result = ivec4(1 / zero, low / minus, 0, 0);");
    evaluate(0, result);
    assert_ints(result, -1, -1, -1);
    evaluate(-1, result);
    assert_ints(result, INT32_MIN, INT32_MIN, 0, 0);
    evaluate(5, result);
    assert_ints(result, -1, INT32_MIN);
}

static void wild_positions_stay_in_the_scissor_box(void **state)
{
    static const GLenum modes[] = {GL_TRIANGLES, GL_LINE_LOOP, GL_POINTS};
    build_program(POSITION_SHADER, GREEN_SHADER);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, TEST_SIZE / 2, TEST_SIZE);
    for (unsigned spoiled = 1; spoiled < 1U << COUNT(whole_view); spoiled += 7) {
        float positions[COUNT(whole_view)];
        for (size_t i = 0; i < COUNT(positions); i++)
            positions[i] = spoiled >> i & 1 ? wild_floats[spoiled % COUNT(wild_floats)] : whole_view[i];
        use_positions(positions, 3);
        for (size_t i = 0; i < COUNT(modes); i++)
            glDrawArrays(modes[i], 0, 3);
    }
    assert_pixels(TEST_SIZE / 2, 0, TEST_SIZE / 2, TEST_SIZE, 0, 0, 0, 0);
    glDisable(GL_SCISSOR_TEST);
    assert_still_draws();
}

static void wild_coordinates_leave_other_samples_right(void **state)
{
    static const GLint wraps[] = {GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER};
    GLuint textures[] = {bind_new_texture(GL_TEXTURE_2D), bind_new_texture(GL_TEXTURE_CUBE_MAP)};
    for (size_t i = 0; i < COUNT(textures); i++) {
        glTextureStorage2D(textures[i], 4, GL_RGBA8, 12, 12);
        for (GLint level = 0; level < 4; level++)
            glClearTexImage(textures[i], level, GL_RED, GL_FLOAT, &(const float){1});
    }
    glBindTextures(0, COUNT(textures), textures);
    use_evaluator("layout(binding = 0) uniform sampler2D t; layout(binding = 1) uniform samplerCube cube;",
                  "vec3 p = intBitsToFloat(n) * gl_FragCoord.xyz;"
                  "result = ivec4(texture(t, vec2(0.5)).r, texture(t, p.xy).r, textureLod(t, p.xy, p.z).r, "
                  "texture(cube, p).r);");
    for (size_t i = 0; i < COUNT(wraps) * COUNT(wild_floats); i++) {
        GLint bits, result[4];
        memcpy(&bits, &wild_floats[i % COUNT(wild_floats)], sizeof bits);
        glTextureParameteri(textures[0], GL_TEXTURE_WRAP_S, wraps[i / COUNT(wild_floats)]);
        glTextureParameteri(textures[0], GL_TEXTURE_WRAP_T, wraps[i / COUNT(wild_floats)]);
        evaluate(bits, result);
        assert_int_equal(result[0], 1);
    }
}

int main(void)
{
    for (size_t i = 0; i < COUNT(filler); i++)
        filler[i] = FILL;
    const struct CMUnitTest tests[] = {
        API_TEST(draws_past_their_buffers_keep_the_valid_part),
        API_TEST(arrays_are_bounded),
        API_TEST(stores_stay_in_their_range),
        API_TEST(texels_outside_an_image_are_zero_and_stay_so),
        API_TEST(division_never_traps),
        API_TEST(wild_positions_stay_in_the_scissor_box),
        API_TEST(wild_coordinates_leave_other_samples_right),
    };
    return RUN_API_TESTS(tests);
}
