/* The built-in functions of integers, packed words and doubles on seeded inputs, against C. */
#include <float.h>
#include <math.h>
#include <stdio.h>

#include "harness.h"

enum { WIDTH = 512, OPERANDS = 3 };

/* Each pixel has three uvec4 operands, `a` to `c`, and gives one result. `x` to `z` are the same as dvec2. */
typedef union Words {
    uint32_t u[4];
    int32_t i[4];
    float f[4];
    double d[2];
} Words;

static Words operands[OPERANDS][WIDTH], results[WIDTH];

static uint32_t random_word(void)
{
    static uint64_t seed = 1;
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(seed >> 32);
}

static void evaluate(const char *expression)
{
    char source[1024];
    snprintf(
        source, sizeof source,
        "#version 450\nuniform usampler2D operands; out uvec4 result;\n"
        "uvec4 operand(int i) { return texelFetch(operands, ivec2(gl_FragCoord.x, i), 0); }\n"
        "dvec2 doubles(uvec4 v) { return dvec2(packDouble2x32(v.xy), packDouble2x32(v.zw)); }\n"
        "uvec4 words(dvec2 v) { return uvec4(unpackDouble2x32(v.x), unpackDouble2x32(v.y)); }\n"
        "void main() { uvec4 a = operand(0), b = operand(1), c = operand(2), u, v; ivec4 i, j; ivec2 e;\n"
        "dvec2 x = doubles(a), y = doubles(b), z = doubles(c); vec4 f = uintBitsToFloat(a);\n"
        "int offset = int(c.x %% 32u), bits = int(c.y %% uint(33 - offset));\n"
        "result = uvec4(%s); }",
        expression);
    GLuint program = build_program(NULL, source);
    if (!get_integer(GL_DRAW_FRAMEBUFFER_BINDING))
        make_framebuffer(WIDTH, 1, GL_RGBA32UI, GL_NONE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, WIDTH, OPERANDS, 0, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                 operands);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    draw_full_screen();
    glReadPixels(0, 0, WIDTH, 1, GL_RGBA_INTEGER, GL_UNSIGNED_INT, results);
    glDeleteProgram(program);
}

static void check_word(const char *expression, unsigned pixel, unsigned word, uint32_t expected)
{
    if (results[pixel].u[word] != expected)
        fail_msg("%s of %#x, %#x is %#x, not %#x", expression, operands[0][pixel].u[word],
                 operands[1][pixel].u[word], results[pixel].u[word], expected);
}

/* Words of every length and both signs, with 0 and all ones among them. */
static void fill_words(void)
{
    for (unsigned i = 0; i < OPERANDS * WIDTH * 4; i++) {
        uint32_t word = (uint32_t)((uint64_t)random_word() >> random_word() % 33);
        operands[i % OPERANDS][i / OPERANDS / 4].u[i / OPERANDS % 4] = random_word() % 2 ? word : ~word;
    }
}

/* ---- Integers ---- */

static uint32_t reversed(uint32_t x)
{
    uint32_t result = 0;
    for (unsigned i = 0; i < 32; i++)
        result |= (x >> i & 1) << (31 - i);
    return result;
}

static uint32_t highest_bit(uint32_t x)
{
    return x ? 31U - (unsigned)__builtin_clz(x) : UINT32_MAX;
}

/* clang-format off */
#define INTEGER_FUNCTIONS(X) \
    X(sum, "uaddCarry(a, b, u)", a + b) \
    X(carry, "(uaddCarry(a, b, u), u)", (uint64_t)a + b > UINT32_MAX) \
    X(difference, "usubBorrow(a, b, u)", a - b) \
    X(borrow, "(usubBorrow(a, b, u), u)", a < b) \
    X(high, "(umulExtended(a, b, u, v), u)", (uint64_t)a * b >> 32) \
    X(low, "(umulExtended(a, b, u, v), v)", a * b) \
    X(signed_high, "(imulExtended(ivec4(a), ivec4(b), i, j), i)", (int64_t)(int32_t)a * (int32_t)b >> 32) \
    X(extract, "bitfieldExtract(a, offset, bits)", a >> offset & mask) \
    X(signed_extract, "bitfieldExtract(ivec4(a), offset, bits)", \
      (a >> offset & mask) | (a >> offset & mask & ~(mask >> 1) ? ~mask : 0)) \
    X(extract_all, "bitfieldExtract(ivec4(a), 0, 32)", a) \
    X(insert, "bitfieldInsert(a, b, offset, bits)", (a & ~(mask << offset)) | (b & mask) << offset) \
    X(insert_all, "bitfieldInsert(a, b, 0, 32)", b) \
    X(reverse, "bitfieldReverse(a)", reversed(a)) \
    X(count, "bitCount(a)", __builtin_popcount(a)) \
    X(lowest, "findLSB(a)", __builtin_ffs((int)a) - 1) \
    X(highest, "findMSB(a)", highest_bit(a)) \
    X(signed_highest, "findMSB(ivec4(a))", highest_bit(a >> 31 ? ~a : a)) \
    X(mix, "mix(a, b, lessThan(a, b))", a < b ? b : a) \
    X(bool_mix, "mix(bvec4(a & 1u), bvec4(b & 1u), lessThan(a, b))", (a < b ? b : a) & 1)
/* clang-format on */

#define DEFINE_INTEGER_REFERENCE(name, expression, reference) \
    static uint32_t integer_##name(uint32_t a, uint32_t b, uint32_t offset, uint32_t mask) \
    { \
        return (uint32_t)(reference); \
    }
INTEGER_FUNCTIONS(DEFINE_INTEGER_REFERENCE)
#define INTEGER_ROW(name, expression, reference) {expression, integer_##name},

static void integer_functions_match_c(void **state)
{
    static const struct {
        const char *expression;
        uint32_t (*reference)(uint32_t a, uint32_t b, uint32_t offset, uint32_t mask);
    } rows[] = {INTEGER_FUNCTIONS(INTEGER_ROW)};
    fill_words();
    for (size_t row = 0; row < COUNT(rows); row++) {
        evaluate(rows[row].expression);
        for (unsigned i = 0; i < WIDTH; i++) {
            uint32_t offset = operands[2][i].u[0] % 32, bits = operands[2][i].u[1] % (33 - offset);
            uint32_t mask = (uint32_t)((UINT64_C(1) << bits) - 1);
            for (unsigned j = 0; j < 4; j++)
                check_word(rows[row].expression, i, j,
                           rows[row].reference(operands[0][i].u[j], operands[1][i].u[j], offset, mask));
        }
    }
}

/* ---- Packing and exponents ---- */

static const struct {
    const char *pack, *unpack;
    unsigned bits;
    bool is_signed;
} packings[] = {
    {"packUnorm2x16(f.xy)", "floatBitsToUint(unpackUnorm2x16(a.x)), 0, 0", 16, false},
    {"packSnorm2x16(f.xy)", "floatBitsToUint(unpackSnorm2x16(a.x)), 0, 0", 16, true},
    {"packUnorm4x8(f)", "floatBitsToUint(unpackUnorm4x8(a.x))", 8, false},
    {"packSnorm4x8(f)", "floatBitsToUint(unpackSnorm4x8(a.x))", 8, true},
};

static void packing_rounds_and_clamps(void **state)
{
    for (unsigned i = 0; i < WIDTH * 4; i++)
        operands[0][i / 4].f[i % 4] = (float)(int32_t)random_word() * 0x1.4p-31F;
    for (size_t row = 0; row < COUNT(packings); row++) {
        unsigned bits = packings[row].bits;
        float largest = (float)((1U << (bits - packings[row].is_signed)) - 1);
        evaluate(packings[row].pack);
        for (unsigned i = 0; i < WIDTH; i++) {
            uint32_t expected = 0;
            for (unsigned j = 0; j * bits < 32; j++) {
                float clamped = fminf(fmaxf(operands[0][i].f[j], packings[row].is_signed ? -1 : 0), 1);
                expected |= ((uint32_t)lrintf(clamped * largest) & ((1U << bits) - 1)) << j * bits;
            }
            check_word(packings[row].pack, i, 0, expected);
        }
    }
}

static void unpacking_divides(void **state)
{
    fill_words();
    operands[0][0].u[0] = 0x80008080;
    for (size_t row = 0; row < COUNT(packings); row++) {
        unsigned bits = packings[row].bits;
        float largest = (float)((1U << (bits - packings[row].is_signed)) - 1);
        evaluate(packings[row].unpack);
        for (unsigned i = 0; i < WIDTH; i++) {
            for (unsigned j = 0; j * bits < 32; j++) {
                uint32_t top = operands[0][i].u[0] << (32 - bits - j * bits);
                int32_t field =
                    packings[row].is_signed ? (int32_t)top >> (32 - bits) : (int32_t)(top >> (32 - bits));
                assert_float_equal(results[i].f[j], fmaxf((float)field / largest, -1), 1e-7);
            }
        }
    }
}

static void halves_keep_their_order(void **state)
{
    operands[0][0] = (Words){.f = {1, -2.5F}};
    operands[1][0].u[0] = 0x7c003800;
    evaluate("packHalf2x16(f.xy), floatBitsToUint(unpackHalf2x16(b.x)), 0");
    assert_int_equal(results[0].u[0], 0xc1003c00);
    assert_true(results[0].f[1] == 0.5F && results[0].f[2] == INFINITY);
}

static double flushed(double x, double least)
{
    return fabs(x) < least ? copysign(0, x) : x;
}

/* GLSL leaves denormals open. Smalti reads them, and ldexp makes none. */
static void exponents_split_and_join_exactly(void **state)
{
    if (!running_on_smalti())
        skip();
    fill_words();
    for (unsigned i = 0; i < WIDTH * 4; i++) {
        operands[0][i / 4].u[i % 4] &= ~(UINT32_C(1) << (23 + i % 8));
        operands[1][i / 4].i[i % 4] = (int32_t)(random_word() % 800) - 400;
    }
    evaluate("floatBitsToUint(frexp(f, i).x), i.x, floatBitsToUint(ldexp(f, ivec4(b)).zw)");
    for (unsigned i = 0; i < WIDTH; i++) {
        const float *f = operands[0][i].f;
        Words expected = {0};
        for (unsigned j = 2; j < 4; j++)
            expected.f[j] = (float)flushed(ldexpf(f[j], operands[1][i].i[j]), FLT_MIN);
        expected.f[0] = frexpf(f[0], &expected.i[1]);
        assert_memory_equal(&results[i], &expected, sizeof expected);
    }
    evaluate("unpackDouble2x32(frexp(x, e).y), e.y, 0");
    for (unsigned i = 0; i < WIDTH; i++) {
        Words expected = {0};
        expected.d[0] = frexp(operands[0][i].d[1], &expected.i[2]);
        assert_memory_equal(&results[i], &expected, sizeof expected);
    }
    evaluate("words(ldexp(x, 8 * ivec2(b)))");
    for (unsigned i = 0; i < WIDTH * 2; i++)
        assert_true(results[i / 2].d[i % 2] ==
                    flushed(ldexp(operands[0][i / 2].d[i % 2], 8 * operands[1][i / 2].i[i % 2]), DBL_MIN));
}

/* ---- Doubles ---- */

/* A row gives one component from its x, y and z, and from the other component's, X and Y. */
/* clang-format off */
#define DOUBLE_FUNCTIONS(ROW) \
    ROW(sqrt, "sqrt(abs(x))", sqrt(fabs(x))) \
    ROW(inversesqrt, "inversesqrt(abs(x))", 1 / sqrt(fabs(x))) \
    ROW(sign, "sign(trunc(x))", (x >= 1) - (x <= -1)) \
    ROW(whole, "floor(x) + 32.0 * ceil(y) + 1024.0 * roundEven(z)", floor(x) + 32 * ceil(y) + 1024 * rint(z)) \
    ROW(fract, "fract(x)", x - floor(x)) \
    ROW(mod, "mod(x, 0.3lf)", x - 0.3 * floor(x / 0.3)) \
    ROW(modf, "modf(x, y) - 2.0 * y", x - 3 * trunc(x)) \
    ROW(limits, "min(max(x, y), 1.1lf)", fmin(fmax(x, y), 1.1)) \
    ROW(clamp, "clamp(x, -abs(y), abs(z))", fmin(fmax(x, -fabs(y)), fabs(z))) \
    ROW(mix, "mix(x, y, z)", x * (1 - z) + y * z) \
    ROW(choice, "mix(x, y, greaterThan(x, z))", x > z ? y : x) \
    ROW(step, "step(x, y)", y >= x) \
    ROW(smoothstep, "smoothstep(-4.0lf, 4.0lf, x)", (x + 4) * (x + 4) * (8 - x) / 256) \
    ROW(fma, "fma(x, y, z)", fma(x, y, z)) \
    ROW(classes, "dvec2(isinf(x * 1e308lf)) + dvec2(isnan(x))", isinf(x * 1e308) != 0) \
    ROW(dot, "dvec2(dot(x, y))", x * y + X * Y) \
    ROW(distance, "dvec2(distance(x, y))", hypot(x - y, X - Y)) \
    ROW(normalize, "normalize(x)", x / hypot(x, X)) \
    ROW(reflect, "reflect(x, y)", x - 2 * (x * y + X * Y) * y) \
    ROW(transpose, "transpose(outerProduct(x, dvec3(y, 7)))[0].xy / x.x", y) \
    ROW(determinant, "dvec2(abs(determinant(dmat2(x, y))))", fabs(x * Y - X * y)) \
    ROW(inverse, "inverse(dmat2(x, y) + dmat2(9)) * ((dmat2(x, y) + dmat2(9)) * z)", z)
/* clang-format on */

#define DEFINE_DOUBLE_REFERENCE(name, expression, reference) \
    static double double_##name(double x, double y, double z, double X, double Y) \
    { \
        return reference; \
    }
DOUBLE_FUNCTIONS(DEFINE_DOUBLE_REFERENCE)
#define DOUBLE_ROW(name, expression, reference) {"words(" expression ")", double_##name},

static void double_functions_match_c(void **state)
{
    static const struct {
        const char *expression;
        double (*reference)(double x, double y, double z, double X, double Y);
    } rows[] = {DOUBLE_FUNCTIONS(DOUBLE_ROW)};
    for (unsigned i = 0; i < OPERANDS * WIDTH * 2; i++)
        operands[i % OPERANDS][i / OPERANDS / 2].d[i / OPERANDS % 2] = (int32_t)random_word() / 6e8;
    for (size_t row = 0; row < COUNT(rows); row++) {
        evaluate(rows[row].expression);
        for (unsigned i = 0; i < WIDTH * 2; i++) {
            const double *x = operands[0][i / 2].d, *y = operands[1][i / 2].d, *z = operands[2][i / 2].d;
            unsigned j = i % 2;
            double expected = rows[row].reference(x[j], y[j], z[j], x[!j], y[!j]);
            if (!(fabs(results[i / 2].d[j] - expected) <= 1e-13))
                fail_msg("%s is %.17g, not %.17g", rows[row].expression, results[i / 2].d[j], expected);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(integer_functions_match_c),
        API_TEST(packing_rounds_and_clamps),
        API_TEST(unpacking_divides),
        API_TEST(halves_keep_their_order),
        API_TEST(exponents_split_and_join_exactly),
        API_TEST(double_functions_match_c),
    };
    return RUN_API_TESTS(tests);
}
