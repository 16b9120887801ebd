/* GLSL's built-in functions on seeded inputs, against C in double precision. */
#include <float.h>
#include <math.h>
#include <stdio.h>

#include "harness.h"

enum { WIDTH = 1024, OPERANDS = 4, LANES = WIDTH * 4 };

/* Each pixel has four vec4 operands, `a` to `d`, and gives one result. */
static float operands[OPERANDS][LANES], results[LANES];

typedef struct Range {
    double low, high;
    bool is_exponent; /* the values are 2 to these powers */
} Range;

static void fill(unsigned operand, Range range)
{
    static uint32_t seed = 1;
    for (unsigned i = 0; i < LANES; i++) {
        seed = seed * 1664525 + 1013904223;
        double value = range.low + (range.high - range.low) * seed / 0x1p32;
        operands[operand][i] = (float)(range.is_exponent ? exp2(value) : value);
    }
}

static void fill_all(Range range)
{
    for (unsigned i = 0; i < OPERANDS; i++)
        fill(i, range);
}

static void evaluate_after(const char *definitions, const char *expression)
{
    char source[1024];
    snprintf(source, sizeof source,
             "#version 430\n%s\nuniform sampler2D operands; out vec4 result;\n"
             "vec4 operand(int i) { return texelFetch(operands, ivec2(gl_FragCoord.x, i), 0); }\n"
             "void main() { vec4 a = operand(0), b = operand(1), c = operand(2), d = operand(3);\n"
             "result = vec4(%s); }",
             definitions, expression);
    GLuint program = build_program(NULL, source);
    if (!get_integer(GL_DRAW_FRAMEBUFFER_BINDING))
        make_framebuffer(WIDTH, 1, GL_RGBA32F, GL_NONE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, WIDTH, OPERANDS, 0, GL_RGBA, GL_FLOAT, operands);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    draw_full_screen();
    glReadPixels(0, 0, WIDTH, 1, GL_RGBA, GL_FLOAT, results);
    glDeleteProgram(program);
}

static void evaluate(const char *expression)
{
    evaluate_after("", expression);
}

/* Evaluates an expression of x, y and z, as scalars in the first component and as vectors in the rest. */
static void evaluate_components(const char *expression)
{
    char definition[256];
    snprintf(definition, sizeof definition, "#define F(x, y, z, vec, ivec, uvec) %s", expression);
    evaluate_after(definition,
                   "F(a.x, b.x, c.x, float, int, uint), F(a.yzw, b.yzw, c.yzw, vec3, ivec3, uvec3)");
}

static void check_lane(const char *expression, unsigned lane, double expected, double tolerance)
{
    float result = results[lane];
    if (result != expected && !(fabs(result - expected) <= tolerance) && !(isnan(result) && isnan(expected)))
        fail_msg("%s of %.9g, %.9g, %.9g is %.9g, not %.9g", expression, operands[0][lane], operands[1][lane],
                 operands[2][lane], result, expected);
}

/* ---- Functions of each component ----
 *
 * A row is X(name, GLSL, C, relative error, absolute error, ranges of x, y and z). The errors are Smalti's
 * own, and within those of GLSL 4.60. */

#define ULP FLT_EPSILON
#define WIDE \
    { \
        -100, 100 \
    }
#define POSITIVE \
    { \
        -120, 120, true \
    }
/* clang-format off */
#define COMPONENT_FUNCTIONS(X) \
    X(radians, "radians(x)", x * M_PI / 180, ULP, 0, WIDE) \
    X(degrees, "degrees(x)", x * 180 / M_PI, ULP, 0, WIDE) \
    X(sin, "sin(x)", sin(x), 0, 3e-7, {-7, 7}) \
    X(cos, "cos(x)", cos(x), 0, 3e-7, {-7, 7}) \
    X(small_sin, "sin(x)", sin(x), 2 * ULP, 0, {-60, 0, true}) \
    X(far_sin, "sin(x)", sin(x), 0, 3e-7, {-1e4, 1e4}) \
    X(far_cos, "cos(x)", cos(x), 0, 3e-7, {-1e4, 1e4}) \
    X(huge_angle, "max(abs(sin(x)), abs(cos(x)))", 0, 0, 1, {20, 127, true}) \
    X(tan, "tan(x)", tan(x), 1e-5, 0, {-1.55, 1.55}) \
    X(asin, "asin(x)", asin(x), 3e-5, 0, {-1, 1}) \
    X(small_asin, "asin(x)", asin(x), 3e-5, 0, {-20, 0, true}) \
    X(acos, "acos(x)", acos(x), 1e-6, 0, {-1, 1}) \
    X(atan, "atan(x)", atan(x), 2e-6, 0, {-30, 30, true}) \
    X(atan2, "atan(y, x)", atan2(y, x), 2e-6, 0, WIDE, WIDE) \
    X(sinh, "sinh(x)", sinh(x), 3e-5, 0, {-88, 88}) \
    X(small_sinh, "sinh(x)", sinh(x), 3e-5, 0, {-20, 2, true}) \
    X(cosh, "cosh(x)", cosh(x), 1e-5, 0, {-88, 88}) \
    X(tanh, "tanh(x)", tanh(x), 3e-5, 0, WIDE) \
    X(small_tanh, "tanh(x)", tanh(x), 3e-5, 0, {-20, 2, true}) \
    X(asinh, "asinh(-x)", asinh(-x), 3e-5, 0, {-20, 60, true}) \
    X(acosh, "acosh(x)", acosh(x), 2e-6, 0, {0, 60, true}) \
    X(atanh, "atanh(x)", atanh(x), 3e-5, 0, {-1, 1}) \
    X(exp, "exp(x)", exp(x), 1e-5, 0, {-80, 80}) \
    X(near_exp, "exp(x)", exp(x), 3 * ULP, 0, {-2, 2}) \
    X(exp2, "exp2(x)", exp2(x), 2 * ULP, 0, {-126, 127.9}) \
    X(log, "log(x)", log(x), 2 * ULP, 2e-7, POSITIVE) \
    X(log2, "log2(x)", log2(x), ULP, 2e-7, POSITIVE) \
    X(near_log2, "log2(x)", log2(x), 3 * ULP, 0, {0.25, 4}) \
    X(exact_exp2, "exp2(floor(x))", exp2(floor(x)), 0, 0, {-126, 128}) \
    X(exact_log2, "log2(exp2(floor(x)))", floor(x), 0, 0, {-126, 128}) \
    X(pow, "pow(x, y)", pow(x, y), 5e-6, 0, {0.01, 10}, {-5, 5}) \
    X(shine, "pow(x, y)", pow(x, y), 0, 3e-7, {0, 1}, {1, 500}) \
    X(pow_1, "pow(x, y)", x, 0, 0, POSITIVE, {1, 1}) \
    X(pow_5, "pow(x, vec(5))", pow(x, 5), 5e-6, 0, {0.01, 10}) \
    X(sqrt, "sqrt(x)", sqrt(x), ULP / 2, 0, POSITIVE) \
    X(inversesqrt, "inversesqrt(x)", 1 / sqrt(x), ULP, 0, POSITIVE) \
    X(abs, "abs(x)", fabs(x), 0, 0, WIDE) \
    X(sign, "sign(trunc(x))", (x >= 1) - (x <= -1), 0, 0, {-2, 2}) \
    X(floor, "floor(x)", floor(x), 0, 0, WIDE) \
    X(ceil, "ceil(x)", ceil(x), 0, 0, WIDE) \
    X(round, "round(x)", rint(x), 0, 0, WIDE) \
    X(round_even, "roundEven(floor(x) + 0.5)", rint(floor(x) + 0.5), 0, 0, WIDE) \
    X(fract, "fract(x)", x - floor(x), ULP, 0, WIDE) \
    X(mod, "mod(x, y)", x - y * floor(x / y), 0, 1e-5, WIDE, {1, 9}) \
    X(modf, "modf(x, y)", x - trunc(x), 0, 0, WIDE) \
    X(modf_whole, "(modf(x, y), y)", trunc(x), 0, 0, WIDE) \
    X(min, "min(x, y)", fmin(x, y), 0, 0, WIDE, WIDE) \
    X(max, "max(x, y)", fmax(x, y), 0, 0, WIDE, WIDE) \
    X(limits, "min(max(x, -5.0), 7.0)", fmin(fmax(x, -5), 7), 0, 0, {-9, 9}) \
    X(clamp, "clamp(x, y, z)", fmin(fmax(x, y), z), 0, 0, WIDE, {-90, 0}, {0, 90}) \
    X(mix, "mix(x, y, z)", x * (1 - z) + y * z, 0, 4e-5, WIDE, WIDE, {-1, 2}) \
    X(mix_0, "mix(x, y, z)", x, 0, 0, WIDE, WIDE, {0, 0}) \
    X(mix_1, "mix(x, y, z)", y, 0, 0, WIDE, WIDE, {1, 1}) \
    X(step, "step(floor(x), floor(y))", floor(y) >= floor(x), 0, 0, {-2, 2}, {-2, 2}) \
    X(smoothstep, "smoothstep(x, y, z)", hermite((z - x) / (y - x)), 0, 1e-6, {-2, 0}, {1, 2}, {-3, 3}) \
    X(int_abs, "abs(ivec(x))", abs((int)x), 0, 0, WIDE) \
    X(int_sign, "sign(ivec(x))", (x >= 1) - (x <= -1), 0, 0, {-4, 4}) \
    X(int_min, "min(ivec(x), ivec(y))", trunc(fmin(x, y)), 0, 0, WIDE, WIDE) \
    X(int_max, "max(ivec(x), 3)", trunc(fmax(x, 3)), 0, 0, WIDE) \
    X(int_clamp, "clamp(ivec(x), -9, 20)", trunc(fmin(fmax(x, -9), 20)), 0, 0, WIDE) \
    X(uint_min, "min(uvec(x), uvec(y))", trunc(fmin(x, y)), 0, 0, {0, 4e9}, {0, 4e9}) \
    X(uint_max, "max(uvec(x), uvec(y))", trunc(fmax(x, y)), 0, 0, {0, 4e9}, {0, 4e9}) \
    X(uint_clamp, "clamp(uvec(x), 9u, 3000000000u)", trunc(fmin(fmax(x, 9), 3e9)), 0, 0, {0, 4e9}) \
    X(int_bits, "intBitsToFloat(floatBitsToInt(x) + 1)", nextafterf((float)x, INFINITY), 0, 0, POSITIVE) \
    X(uint_bits, "uintBitsToFloat(floatBitsToUint(x) ^ 0x80000000u)", -x, 0, 0, WIDE)
/* clang-format on */

static double hermite(double t)
{
    t = fmin(fmax(t, 0), 1);
    return t * t * (3 - 2 * t);
}

#define DEFINE_REFERENCE(name, expression, reference, ...) \
    static double reference_##name(double x, double y, double z) \
    { \
        return reference; \
    }
COMPONENT_FUNCTIONS(DEFINE_REFERENCE)

/* Another driver need only be near enough to show that the test is right. */
static double tolerance(double expected, double relative, double absolute)
{
    return running_on_smalti() ? relative * fabs(expected) + absolute
                               : absolute + 1e-3 * (1 + fabs(expected));
}

#define DEFINE_ROW(name, expression, reference, relative, absolute, ...) \
    {expression, reference_##name, relative, absolute, {__VA_ARGS__}},

static void component_functions_match_c(void **state)
{
    static const struct {
        const char *expression;
        double (*reference)(double x, double y, double z);
        double relative, absolute;
        Range ranges[3];
    } rows[] = {COMPONENT_FUNCTIONS(DEFINE_ROW)};

    for (size_t row = 0; row < COUNT(rows); row++) {
        for (unsigned i = 0; i < COUNT(rows[row].ranges); i++)
            fill(i, rows[row].ranges[i]);
        evaluate_components(rows[row].expression);
        for (unsigned i = 0; i < LANES; i++) {
            double expected = rows[row].reference(operands[0][i], operands[1][i], operands[2][i]);
            check_lane(rows[row].expression, i, expected,
                       tolerance(expected, rows[row].relative, rows[row].absolute));
        }
    }
}

/* Section 4.7.1 of GLSL 4.60, in units of the result's last place. */
static void precision_meets_the_specification(void **state)
{
    static const struct {
        const char *expression;
        double (*reference)(double x, double y, double z);
        Range range;
        double units, units_for_each_x;
    } rows[] = {
        {"exp(a)", reference_exp, {-1, 1}, 3, 2},
        {"exp(a)", reference_exp, {-80, 80}, 3, 2},
        {"exp2(a)", reference_exp2, {-1, 1}, 3, 2},
        {"log(a)", reference_log, {2, 8}, 3},
        {"log(a)", reference_log, {0.1, 0.5}, 3},
        {"log(a)", reference_log, {1, 127, true}, 3},
        {"log2(a)", reference_log2, {2, 8}, 3},
        {"log2(a)", reference_log2, {0.1, 0.5}, 3},
        {"inversesqrt(a)", reference_inversesqrt, POSITIVE, 2},
    };
    if (!running_on_smalti())
        skip();
    for (size_t row = 0; row < COUNT(rows); row++) {
        fill(0, rows[row].range);
        evaluate(rows[row].expression);
        for (unsigned i = 0; i < LANES; i++) {
            double x = operands[0][i], expected = rows[row].reference(x, 0, 0);
            double units = rows[row].units + rows[row].units_for_each_x * fabs(x);
            check_lane(rows[row].expression, i, expected, units * ldexp(ULP, ilogb(expected)));
        }
    }
}

static void constant_powers_match_c(void **state)
{
    static const double exponents[] = {0,   0.5, 1,  1.5, 2,   2.2, 3,    4,  5,
                                       8.5, 16,  32, 100, 128, 129, -0.5, -1, -3};
    fill(0, (Range){0.05, 1.5});
    for (size_t row = 0; row < COUNT(exponents); row++) {
        char expression[64];
        snprintf(expression, sizeof expression, "pow(a, vec4(%.1f))", exponents[row]);
        evaluate(expression);
        for (unsigned i = 0; i < LANES; i++) {
            double expected = pow(operands[0][i], exponents[row]);
            check_lane(expression, i, expected, tolerance(expected, 3e-5, 2 * FLT_MIN));
        }
    }
}

/* Much of this is undefined in GLSL. Smalti gives one answer, whether or not the operands are constant. */
static void special_values_are_exact(void **state)
{
    static const struct {
        const char *expression;
        float x, y, expected;
    } rows[] = {
        {"sin(x)", 0, 0, 0},
        {"cos(x)", 0, 0, 1},
        {"sin(x)", INFINITY, 0, NAN},
        {"cos(x)", NAN, 0, NAN},
        {"asin(x)", 1, 0, (float)M_PI_2},
        {"acos(x)", 1, 0, 0},
        {"acos(x)", -1, 0, (float)M_PI},
        {"atan(x)", -INFINITY, 0, (float)-M_PI_2},
        {"atan(y, x)", 0, 0, 0},
        {"atan(y, x)", -1, 0, (float)M_PI},
        {"atan(y, x)", 1, NAN, NAN},
        {"round(atan(y, x) * 100.0)", -INFINITY, INFINITY, 236},
        {"cosh(x)", 0, 0, 1},
        {"sinh(x)", -200, 0, -INFINITY},
        {"tanh(x)", INFINITY, 0, 1},
        {"atanh(x)", -1, 0, -INFINITY},
        {"exp(x)", 0, 0, 1},
        {"exp(x)", -INFINITY, 0, 0},
        {"exp2(x)", -130, 0, 0},
        {"exp2(x)", 128, 0, INFINITY},
        {"exp2(x)", NAN, 0, NAN},
        {"log(x)", 1, 0, 0},
        {"log2(x)", 0, 0, -INFINITY},
        {"log2(x)", -1, 0, NAN},
        {"log2(x)", INFINITY, 0, INFINITY},
        {"log2(x)", NAN, 0, NAN},
        {"pow(x, y)", 0, 0.01F, 0},
        {"pow(x, y)", 0, 0, 1},
        {"pow(x, y)", 0, -2.3F, INFINITY},
        {"pow(x, y)", 1, 77.7F, 1},
        {"pow(x, y)", 2, 10, 1024},
        {"pow(x, y)", INFINITY, 0.1F, INFINITY},
        {"max(x, 0.0)", NAN, 0, 0},
        {"max(x, y)", NAN, -3, -3},
        {"min(x, y)", NAN, 3, 3},
        {"min(x, y)", 3, NAN, 3},
        {"floor(asinh(x))", 1e30F, 0, 69},
        {"clamp(x, 0.0, 1.0)", NAN, 0, 0},
        {"mod(x, y)", 1, 0.1F, 0},
        {"isnan(x)", NAN, 0, 1},
        {"isnan(x)", INFINITY, 0, 0},
        {"isinf(x)", -INFINITY, 0, 1},
        {"isinf(x)", FLT_MAX, 0, 0},
    };
    if (!running_on_smalti())
        skip();
    for (size_t row = 0; row < COUNT(rows); row++) {
        operands[0][0] = rows[row].x;
        operands[1][0] = rows[row].y;
        uint32_t x, y;
        memcpy(&x, &rows[row].x, sizeof x);
        memcpy(&y, &rows[row].y, sizeof y);
        char definitions[256];
        snprintf(
            definitions, sizeof definitions,
            "#define F(x, y) float(%s)\nconst float folded = F(uintBitsToFloat(%uu), uintBitsToFloat(%uu));",
            rows[row].expression, x, y);
        evaluate_after(definitions, "F(a.x, b.x), folded, 0, 0");
        check_lane(rows[row].expression, 0, rows[row].expected, 0);
        check_lane(rows[row].expression, 1, rows[row].expected, 0);
    }
}

/* ---- Functions of whole vectors and matrices ---- */

typedef void VectorReference(const float *a, const float *b, const float *c, unsigned size, double *result);

static double dot(const float *a, const float *b, unsigned size)
{
    double sum = 0;
    for (unsigned i = 0; i < size; i++)
        sum += (double)a[i] * b[i];
    return sum;
}

static void measures(const float *a, const float *b, const float *c, unsigned size, double *result)
{
    result[0] = dot(a, b, size);
    result[1] = sqrt(dot(a, a, size));
    result[2] = sqrt(dot(a, a, size) - 2 * dot(a, b, size) + dot(b, b, size));
}

static void normalize(const float *a, const float *b, const float *c, unsigned size, double *result)
{
    for (unsigned i = 0; i < size; i++)
        result[i] = a[i] / sqrt(dot(a, a, size));
}

static void faceforward(const float *a, const float *b, const float *c, unsigned size, double *result)
{
    for (unsigned i = 0; i < size; i++)
        result[i] = dot(b, c, size) < 0 ? a[i] : -a[i];
}

static void reflect(const float *a, const float *b, const float *c, unsigned size, double *result)
{
    for (unsigned i = 0; i < size; i++)
        result[i] = a[i] - 2 * dot(a, b, size) * b[i];
}

static void refract(const float *a, const float *b, const float *c, unsigned size, double *result)
{
    double eta = c[0] + 1.0, cosine = dot(a, b, size), k = 1 - eta * eta * (1 - cosine * cosine);
    for (unsigned i = 0; i < size; i++)
        result[i] = k < 0 ? 0 : eta * a[i] - (eta * cosine + sqrt(k)) * b[i];
}

static void cross(const float *a, const float *b, const float *c, unsigned size, double *result)
{
    result[0] = a[1] * b[2] - a[2] * b[1];
    result[1] = a[2] * b[0] - a[0] * b[2];
    result[2] = a[0] * b[1] - a[1] * b[0];
}

static void geometric_functions_match_c(void **state)
{
    static const char *const types[] = {"float", "vec2", "vec3", "vec4"}, *const pads[] = {",0,0,0", ",0,0",
                                                                                           ",0", ""};
    static const struct {
        const char *expression;
        VectorReference *reference;
    } rows[] = {
        {"dot(T(a), T(b)), length(T(a)), distance(T(a), T(b)), 0", measures},
        {"normalize(T(a)) PAD", normalize},
        {"faceforward(T(a), T(b), T(c)) PAD", faceforward},
        {"reflect(T(a), T(b)) PAD", reflect},
        {"refract(T(a), T(b), c.x + 1.0) PAD", refract},
        {"cross(a.xyz, b.xyz), 0", cross},
    };
    fill_all((Range){-1, 1});
    for (unsigned size = 1; size <= 4; size++) {
        char definitions[64];
        snprintf(definitions, sizeof definitions, "#define T %s\n#define PAD %s", types[size - 1],
                 pads[size - 1]);
        for (size_t row = 0; row < COUNT(rows); row++) {
            evaluate_after(definitions, rows[row].expression);
            for (unsigned i = 0; i < LANES; i += 4) {
                double expected[4] = {0};
                rows[row].reference(&operands[0][i], &operands[1][i], &operands[2][i], size, expected);
                for (unsigned j = 0; j < 4; j++)
                    check_lane(rows[row].expression, i + j, expected[j], 2e-5);
            }
        }
    }
}

static void check_everywhere(const char *expression, double expected, double error)
{
    for (unsigned i = 0; i < LANES; i++)
        check_lane(expression, i, expected, error);
}

static void matrix_functions_place_each_element(void **state)
{
    fill_all((Range){-1, 1});
    for (unsigned columns = 2; columns <= 4; columns++) {
        for (unsigned rows = 2; rows <= 4; rows++) {
            char definitions[600];
            snprintf(definitions, sizeof definitions,
                     "#define M mat%ux%u\n"
                     "bool check(M m, M n, vec%u row, vec%u column) { bool ok = true;\n"
                     "for (int i = 0; i < %u; i++) for (int j = 0; j < %u; j++)\n"
                     "ok = ok && transpose(m)[j][i] == m[i][j] && matrixCompMult(m, n)[i][j] == m[i][j] * "
                     "n[i][j]\n"
                     "&& outerProduct(column, row)[i][j] == column[j] * row[i]; return ok; }\n"
                     "#define ROW vec%u\n#define COLUMN vec%u",
                     columns, rows, columns, rows, columns, rows, columns, rows);
            evaluate_after(definitions, "check(M(mat4(a, b, c, d)), M(mat4(d, a, b, c)), ROW(a), COLUMN(b))");
            check_everywhere(definitions, 1, 0);
        }
    }
}

/* Of the matrix whose columns are the operands, with 4 added to its diagonal, by elimination. */
static double determinant(unsigned lane, unsigned size)
{
    double m[4][4], product = 1;
    for (unsigned i = 0; i < 16; i++)
        m[i / 4][i % 4] = operands[i / 4][lane + i % 4] + (i / 4 == i % 4 ? 4.0 : 0);
    for (unsigned pivot = 0; pivot < size; pivot++) {
        product *= m[pivot][pivot];
        for (unsigned i = pivot + 1; i < size; i++)
            for (unsigned j = size; j-- > pivot;)
                m[i][j] -= m[i][pivot] / m[pivot][pivot] * m[pivot][j];
    }
    return product;
}

static void matrices_invert(void **state)
{
    fill_all((Range){-1, 1});
    for (unsigned size = 2; size <= 4; size++) {
        char definitions[128];
        snprintf(definitions, sizeof definitions, "#define M mat%u(mat4(a, b, c, d) + mat4(4))", size);
        evaluate_after(definitions, "determinant(M)");
        for (unsigned i = 0; i < LANES; i += 4)
            check_lane("determinant", i, determinant(i, size), 2e-4);
        evaluate_after(definitions, "mat4(inverse(M) * M) * vec4(1, 2, 3, 4) - vec4(1, 2, 3, 4)");
        check_everywhere("inverse", 0, 1e-5);
    }
}

static void relational_functions_match_c(void **state)
{
    static const struct {
        const char *name;
        bool if_less, if_equal, if_greater;
    } rows[] = {
        {"lessThan", 1, 0, 0},         {"lessThanEqual", 1, 1, 0}, {"greaterThan", 0, 0, 1},
        {"greaterThanEqual", 0, 1, 1}, {"equal", 0, 1, 0},         {"notEqual", 1, 0, 1},
    };
    /* The unsigned values straddle 2^31, and the signed ones zero. */
    static const char *const types[] = {"floor(x)", "ivec4(floor(x))", "uvec4(x + 2.0) * 0x40000000u"};
    fill_all((Range){-1.99, 1.99});
    for (size_t row = 0; row < COUNT(rows) * COUNT(types); row++) {
        char definitions[128];
        size_t function = row / COUNT(types);
        snprintf(definitions, sizeof definitions, "#define F %s\n#define T(x) %s", rows[function].name,
                 types[row % COUNT(types)]);
        evaluate_after(definitions, "F(T(a), T(b))");
        for (unsigned i = 0; i < LANES; i++) {
            float x = floorf(operands[0][i]), y = floorf(operands[1][i]);
            bool unequal = x < y ? rows[function].if_less : rows[function].if_greater;
            check_lane(definitions, i, x == y ? rows[function].if_equal : unequal, 0);
        }
    }
}

static void boolean_functions_match_c(void **state)
{
    static const char definitions[] = "#define P lessThan(a, vec4(0))\n#define Q lessThan(b, vec4(0))";
    fill_all((Range){-1, 1});
    evaluate_after(definitions, "vec4(equal(P, Q)) + 2.0 * vec4(notEqual(P, Q)) + 4.0 * vec4(not(P))");
    for (unsigned i = 0; i < LANES; i++) {
        bool p = operands[0][i] < 0, q = operands[1][i] < 0;
        check_lane("equal, notEqual and not", i, (p == q ? 1 : 2) + 4 * !p, 0);
    }
    evaluate_after(definitions, "mix(c, d, P)");
    for (unsigned i = 0; i < LANES; i++)
        check_lane("mix", i, operands[operands[0][i] < 0 ? 3 : 2][i], 0);
    evaluate_after(definitions, "any(P), all(P), 0, 0");
    for (unsigned i = 0; i < LANES; i += 4) {
        const float *a = &operands[0][i];
        int count = (a[0] < 0) + (a[1] < 0) + (a[2] < 0) + (a[3] < 0);
        check_lane("any", i, count > 0, 0);
        check_lane("all", i + 1, count == 4, 0);
    }
}

/* ---- The rest ---- */

static void derivatives_follow_the_window(void **state)
{
    evaluate_after("#define V (3.0 * gl_FragCoord.x - 5.0 * gl_FragCoord.y)\nconst float flat_ = dFdx(2.0);",
                   "vec4(dFdx(V), dFdy(V), fwidth(V), flat_) - vec4(3, -5, 8, 0)");
    check_everywhere("derivatives", 0, 0);

    if (!running_on_smalti())
        return; /* a coarse derivative may be the fine one */
    /* In the bottom row, the product's slope in y is x: the pixel's own, or that of its quad's first. */
    evaluate_after(
        "#extension GL_ARB_derivative_control : require\n#define V (gl_FragCoord.x * gl_FragCoord.y)",
        "dFdyFine(V) - gl_FragCoord.x, dFdxCoarse(V) - 0.5, dFdxFine(dFdyCoarse(V)), fwidthFine(V) - "
        "fwidth(V)");
    check_everywhere("fine and coarse derivatives", 0, 0);
}

static void uniform_votes_give_their_value(void **state)
{
    evaluate_after(
        "#extension GL_ARB_shader_group_vote : require\nuniform bool no;",
        "anyInvocationARB(!no), !anyInvocationARB(no), allInvocationsARB(!no), allInvocationsEqualARB(no)");
    check_everywhere("votes", 1, 0);
}

static void noise_is_smooth_and_balanced(void **state)
{
    static const char *const calls[] = {"noise4(a.x)", "noise3(a.xy), noise1(a.zw)",
                                        "noise2(a.xyz), noise2(a.yzw)", "noise4(a)"};
    if (!running_on_smalti())
        skip(); /* GLSL 4.40 let noise be zero */
    fill(0, (Range){-500, 500});
    for (size_t row = 0; row < COUNT(calls); row++) {
        evaluate(calls[row]);
        double sum = 0, low = 0, high = 0;
        for (unsigned i = 0; i < LANES; i++) {
            sum += results[i];
            low = fmin(low, results[i]);
            high = fmax(high, results[i]);
        }
        assert_true(fabs(sum / LANES) < 0.05);
        assert_true(low >= -1 && low < -0.6 && high > 0.6 && high <= 1);
    }
    evaluate("noise4(floor(a) + 0.001) - noise4(floor(a) - 0.001)");
    check_everywhere("the step across a cell's edge", 0, 1e-4);
}

static void functions_belong_to_versions_and_stages(void **state)
{
    static const struct {
        GLenum stage;
        const char *version, *statement;
        GLint compiles;
    } rows[] = {
        {GL_VERTEX_SHADER, "110", "transpose(mat2(1))", false},
        {GL_VERTEX_SHADER, "120", "transpose(mat2x3(1))", true},
        {GL_VERTEX_SHADER, "120", "trunc(1.5)", false},
        {GL_VERTEX_SHADER, "120", "int i = abs(1)", false},
        {GL_VERTEX_SHADER, "130", "int i = abs(1)", true},
        {GL_VERTEX_SHADER, "130", "inverse(mat2(1))", false},
        {GL_VERTEX_SHADER, "140", "inverse(mat2(1))", true},
        {GL_VERTEX_SHADER, "140", "determinant(mat2(1))", false},
        {GL_VERTEX_SHADER, "150", "floatBitsToInt(1.0)", false},
        {GL_VERTEX_SHADER, "150\n#extension GL_ARB_shader_bit_encoding : enable", "floatBitsToInt(1.0)",
         true},
        {GL_VERTEX_SHADER, "330", "lessThan(1.0, 2.0)", false},
        {GL_VERTEX_SHADER, "330", "dFdx(1.0)", false},
        {GL_VERTEX_SHADER, "330", "EmitVertex()", false},
        {GL_GEOMETRY_SHADER, "150", "EmitVertex(); EndPrimitive()", true},
        {GL_VERTEX_SHADER, "330", "texture(s, vec2(0), 1.0)", false},
        {GL_FRAGMENT_SHADER, "120", "texture(s, vec2(0))", false},
        {GL_VERTEX_SHADER, "110", "texture2DLod(s, vec2(0), 1.0)", true},
        {GL_FRAGMENT_SHADER, "120", "texture2DLod(s, vec2(0), 1.0)", false},
        {GL_FRAGMENT_SHADER, "130", "texture2DLod(s, vec2(0), 1.0)", true},
        {GL_FRAGMENT_SHADER, "330", "ivec2 o; textureOffset(s, vec2(0), o)", false},
        {GL_VERTEX_SHADER, "330", "bitCount(1)", false},
        {GL_VERTEX_SHADER, "400", "int a[bitCount(3)]; const double d = sqrt(2.0lf)", true},
        {GL_VERTEX_SHADER, "400", "sin(1.0lf)", false},
        {GL_VERTEX_SHADER, "410", "packHalf2x16(vec2(0))", false},
        {GL_VERTEX_SHADER, "400", "textureQueryLod(s, vec2(0))", false},
        {GL_VERTEX_SHADER, "400", "ivec2 o = ivec2(0); textureGatherOffset(s, vec2(0), o, 3)", true},
        {GL_VERTEX_SHADER, "400", "textureGather(s, vec2(0), 4)", false},
        {GL_VERTEX_SHADER, "400", "ivec2 o[4]; textureGatherOffsets(s, vec2(0), o)", false},
        {GL_VERTEX_SHADER, "330\n#extension GL_ARB_texture_gather : enable", "textureGather(s, vec2(0), 1)",
         false},
        {GL_GEOMETRY_SHADER, "400", "EmitStreamVertex(3); EndStreamPrimitive(3)", true},
        {GL_GEOMETRY_SHADER, "400", "int i = 0; EmitStreamVertex(i)", false},
        {GL_FRAGMENT_SHADER, "430", "barrier()", false},
        {GL_FRAGMENT_SHADER, "430", "memoryBarrierShared()", false},
        {GL_FRAGMENT_SHADER, "430", "memoryBarrierImage()", true},
    };
    for (size_t row = 0; row < COUNT(rows); row++) {
        char source[256];
        snprintf(source, sizeof source, "#version %s\nuniform sampler2D s; void main() { %s; }",
                 rows[row].version, rows[row].statement);
        GLuint shader = glCreateShader(rows[row].stage);
        glShaderSource(shader, 1, &(const char *){source}, NULL);
        glCompileShader(shader);
        GLint compiles;
        glGetShaderiv(shader, GL_COMPILE_STATUS, &compiles);
        /* Other drivers accept more than the specification does. */
        if (compiles != rows[row].compiles && (!compiles || running_on_smalti()))
            fail_msg("this should %s: %s", compiles ? "fail" : "compile", source);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(component_functions_match_c),
        API_TEST(precision_meets_the_specification),
        API_TEST(constant_powers_match_c),
        API_TEST(special_values_are_exact),
        API_TEST(geometric_functions_match_c),
        API_TEST(matrix_functions_place_each_element),
        API_TEST(matrices_invert),
        API_TEST(relational_functions_match_c),
        API_TEST(boolean_functions_match_c),
        API_TEST(derivatives_follow_the_window),
        API_TEST(uniform_votes_give_their_value),
        API_TEST(noise_is_smooth_and_balanced),
        API_TEST(functions_belong_to_versions_and_stages),
    };
    return RUN_API_TESTS(tests);
}
