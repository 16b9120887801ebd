/* The built-in functions that update counters, buffers and images, by what they return and leave behind. */
#include <stdio.h>

#include "harness.h"

enum { BEFORE = 0x1c, OPERAND = -10 };

static const struct {
    const char *name, *expected; /* the argument before the operand */
    int32_t signed_result;
    uint32_t unsigned_result;
} updates[] = {
    {"Add", "", BEFORE + OPERAND, BEFORE + OPERAND},
    {"Min", "", OPERAND, BEFORE},
    {"Max", "", BEFORE, (uint32_t)OPERAND},
    {"And", "", BEFORE &OPERAND, BEFORE &OPERAND},
    {"Or", "", BEFORE | OPERAND, (uint32_t)(BEFORE | OPERAND)},
    {"Xor", "", BEFORE ^ OPERAND, (uint32_t)(BEFORE ^ OPERAND)},
    {"Exchange", "", OPERAND, (uint32_t)OPERAND},
    {"CompSwap", "T(0x1c),", OPERAND, (uint32_t)OPERAND},
    {"CompSwap", "T(0x1d),", BEFORE, BEFORE},
};

/* Runs one invocation, in which T is the type, and returns the bits of the expression. */
static uint32_t run(const char *type, const char *declaration, const char *expression)
{
    char source[1024];
    snprintf(source, sizeof source,
             "#version 450\n#extension GL_ARB_shader_atomic_counter_ops : require\n#define T %s\n%s\n"
             "out uvec4 result; void main() { result = uvec4(%s); }",
             type, declaration, expression);
    if (!get_integer(GL_DRAW_FRAMEBUFFER_BINDING))
        make_framebuffer(1, 1, GL_RGBA32UI, GL_NONE);
    GLuint program = build_program(NULL, source);
    draw_full_screen();
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glDeleteProgram(program);
    uint32_t result[4];
    glReadPixels(0, 0, 1, 1, GL_RGBA_INTEGER, GL_UNSIGNED_INT, result);
    return result[0];
}

/* The expression must change only the third word of the buffer. */
static void check_buffer(GLenum target, const char *type, const char *declaration, const char *expression,
                         uint32_t returned, uint32_t after)
{
    uint32_t words[4] = {1, 2, BEFORE, 4};
    glBindBufferBase(target, 1, make_buffer(target, words, sizeof words));
    assert_int_equal(run(type, declaration, expression), returned);
    glGetBufferSubData(target, 0, sizeof words, words);
    assert_memory_equal(words, ((uint32_t[]){1, 2, after, 4}), sizeof words);
}

static void check_counter(const char *expression, uint32_t returned, uint32_t after)
{
    check_buffer(GL_ATOMIC_COUNTER_BUFFER, "uint",
                 "layout(binding = 1, offset = 4) uniform atomic_uint c[2];", expression, returned, after);
}

static void counters_count(void **state)
{
    check_counter("atomicCounter(c[1])", BEFORE, BEFORE);
    check_counter("atomicCounterIncrement(c[1])", BEFORE, BEFORE + 1);
    check_counter("atomicCounterDecrement(c[1])", BEFORE - 1, BEFORE - 1);
    check_counter("atomicCounterSubtractARB(c[1], 3u)", BEFORE, BEFORE - 3);
    check_counter("(atomicCounterIncrement(c[1]), memoryBarrier(), atomicCounter(c[1]))", BEFORE + 1,
                  BEFORE + 1);
    for (size_t i = 0; i < COUNT(updates); i++) {
        char call[128];
        snprintf(call, sizeof call, "atomicCounter%sARB(c[1], %s T(%d))", updates[i].name,
                 updates[i].expected, OPERAND);
        check_counter(call, BEFORE, updates[i].unsigned_result);
    }
}

static void buffer_words_update(void **state)
{
    const char *block = "layout(std430, binding = 1) buffer Block { T first, rest[]; };";
    for (size_t i = 0; i < COUNT(updates); i++) {
        char call[128];
        snprintf(call, sizeof call, "atomic%s(rest[1], %s T(%d))", updates[i].name, updates[i].expected,
                 OPERAND);
        check_buffer(GL_SHADER_STORAGE_BUFFER, "int", block, call, BEFORE,
                     (uint32_t)updates[i].signed_result);
        check_buffer(GL_SHADER_STORAGE_BUFFER, "uint", block, call, BEFORE, updates[i].unsigned_result);
    }
}

/* The expression must change only the texel at (0, 1) of a 2 by 2 image. */
static void check_image(GLenum internal, const char *type, const char *declaration, const char *expression,
                        uint32_t returned, uint32_t after)
{
    GLenum format = internal == GL_R32F ? GL_RED : GL_RED_INTEGER;
    GLenum word = internal == GL_R32F ? GL_FLOAT : internal == GL_R32I ? GL_INT : GL_UNSIGNED_INT;
    uint32_t words[4] = {0, 0, internal == GL_R32F ? 0x3f800000 : BEFORE, 0};
    GLuint texture;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, internal, 2, 2);
    glTextureSubImage2D(texture, 0, 0, 0, 2, 2, format, word, words);
    glBindImageTexture(0, texture, 0, GL_FALSE, 0, GL_READ_WRITE, internal);
    assert_int_equal(run(type, declaration, expression), returned);
    glGetTextureImage(texture, 0, format, word, sizeof words, words);
    assert_memory_equal(words, ((uint32_t[]){0, 0, after, 0}), sizeof words);
}

static void image_texels_update(void **state)
{
    const char *ints = "layout(r32i) uniform iimage2D m;", *uints = "layout(r32ui) uniform uimage2D m;";
    for (size_t i = 0; i < COUNT(updates); i++) {
        char call[128];
        snprintf(call, sizeof call, "imageAtomic%s(m, ivec2(0, 1), %s T(%d))", updates[i].name,
                 updates[i].expected, OPERAND);
        check_image(GL_R32I, "int", ints, call, BEFORE, (uint32_t)updates[i].signed_result);
        check_image(GL_R32UI, "uint", uints, call, BEFORE, updates[i].unsigned_result);
    }
    check_image(
        GL_R32I, "int", ints,
        "(imageStore(m, ivec2(0, 1), imageLoad(m, ivec2(0, 1)) + imageSize(m).y), imageLoad(m, ivec2(0, 1)))",
        BEFORE + 2, BEFORE + 2);
    check_image(GL_R32F, "float", "layout(r32f) uniform image2D m;",
                "imageAtomicExchange(m, ivec2(0, 1), 2.0)", 1, 0x40000000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(counters_count),
        API_TEST(buffer_words_update),
        API_TEST(image_texels_update),
    };
    return RUN_API_TESTS(tests);
}
