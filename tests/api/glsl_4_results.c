/* What the additions of GLSL 4.00 to 4.60 compute.
 *
 * Each shader is a compute shader that states what it expects in terms of an int n from 0 to 7, which is a
 * constant in one run and differs between the invocations in another.
 */
#include <stdio.h>

#include "harness.h"

#define CODE(...) #__VA_ARGS__

enum { INVOCATIONS = 8, RESULTS_BINDING = 7 };

static const char frame[] =
    "#version 460\n"
    "layout(local_size_x = 8) in;\n"
    "layout(std430, binding = 7) writeonly buffer Results { ivec2 results[]; };\n"
    "%s\n"
    "int checks = 0, failed = 0;\n"
    "void expect(bool ok) { checks++; if (!ok && failed == 0) failed = checks; }\n"
    "%s\n"
    "void main() { test(); results[gl_LocalInvocationIndex] = ivec2(failed, checks); }\n";

static const char varying[] = "int n = int(gl_LocalInvocationIndex);";

static GLuint build(const char *mode, const char *code)
{
    static char source[8192];
    assert_true(snprintf(source, sizeof source, frame, mode, code) < (int)sizeof source);
    GLuint program = glCreateProgram();
    glAttachShader(program, compile_shader(GL_COMPUTE_SHADER, source));
    link_program(program);
    glUseProgram(program);
    return program;
}

static void bind_storage(GLuint binding, const void *data, size_t size)
{
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, make_buffer(GL_SHADER_STORAGE_BUFFER, data, size));
}

static void expect_all_checks_pass(void)
{
    GLint results[INVOCATIONS][2] = {0};
    bind_storage(RESULTS_BINDING, results, sizeof results);
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, sizeof results, results);
    for (int i = 0; i < INVOCATIONS; i++)
        if (results[i][0] || !results[i][1])
            fail_msg("check %d of %d fails in invocation %d", results[i][0], results[i][1], i);
}

static void run_varying(const char *code)
{
    build(varying, code);
    expect_all_checks_pass();
}

static void run(const char *code)
{
    build("const int n = 3;", code);
    expect_all_checks_pass();
    run_varying(code);
}

/* clang-format off */

static void doubles_keep_their_precision(void **state)
{
    run(CODE(
        struct Mixed { float f; dvec2 d; bool b; };
        void test() {
            double x = 16777217.0lf + n;
            expect(x - 16777216 == n + 1 && float(16777217.0lf) == 16777216.0 && int(x) == 16777217 + n);
            expect(x > 16777216.5lf && !(x <= 1) && -x < 0 && x / x == 1 && bool(x) && double(n > 3) == n / 4);
            dvec3 v = dvec3(x, vec2(1, 2));
            v.zx = v.xz;
            v[n % 3]++;
            expect(v - dvec3(equal(ivec3(0, 1, 2), ivec3(n % 3))) == dvec3(2, 1, x));
            expect(dmat2(1, 2, 3, x) * dvec2(1, 2) == dvec2(7, 2 + 2 * x) && dmat3(dmat2(x))[2][2] == 1);
            expect(Mixed(1, dvec2(0.0lf, x), true) == Mixed(1, dvec2(-0.0lf, x), true));
            expect(Mixed(1, dvec2(x), true) != Mixed(1, dvec2(x + 1e-8lf), true));
        }));
}

static void overloads_prefer_the_nearest_conversion(void **state)
{
    run(CODE(
        int f(float a) { return 1; }
        int f(double a) { return 2; }
        int g(double a, uint b) { return 3; }
        int g(double a, double b) { return 4; }
        double widen() { return n; }
        void test() {
            expect(f(n) == 1 && f(1u) == 1 && f(1.0lf) == 2 && g(1.0, 1u) == 3 && g(n, 1.0) == 4);
            expect(n - 8 + 0u > 100 && widen() == n);
        }));
}

/* 4097 * 4097 needs 25 bits, so its last one survives only in a fused operation. */
static void precise_results_are_not_fused(void **state)
{
    run(CODE(
        float exactly(float a, float c) {
            float step = a * a - c;
            precise float result = step;
            return result;
        }
        void test() { expect(exactly(4097.0 + n / 8, 16785408.0) == 0.0); }));
}

static void arrays_of_arrays_and_lists(void **state)
{
    run(CODE(
        struct S { vec2 v; int a[2]; };
        int sum(int row[3]) { return row[0] + row[1] + row[2]; }
        void test() {
            int grid[][] = {{1, 2, 3}, {4, 5, n},};
            int[3] same[2] = int[][](int[](1, 2, 3), int[](4, 5, n));
            expect(grid.length() == 2 && grid[0].length() == 3 && grid == same && sum(grid[n % 2]) == 6 + n % 2 * (3 + n));
            float cube[4][3][5];
            cube[n % 4][n % 3][n % 5] = n;
            expect(cube[n % 4][n % 3][n % 5] == n);
            const S s = {{n, 1}, {2, 3}};
            mat2 m = {s.v, {5, 6}};
            expect(m == mat2(n, 1, 5, 6) && m.length() == 2 && s.a[1].xx == ivec2(3));
        }));
}

static void buffers_follow_their_layouts(void **state)
{
    GLint words[2][40] = {0};
    bind_storage(0, words[0], sizeof words[0]);
    GLint buffer = get_integer(GL_SHADER_STORAGE_BUFFER_BINDING);
    run_varying(CODE(
        struct Item { bool flag; int id; };
        layout(std430, binding = 0) coherent buffer Data {
            uint total;
            layout(offset = 16, row_major) mat2 m;
            layout(align = 64) double d;
            Item items[];
        };
        void test() {
            expect(items.length() == 11);
            items[n] = Item(n > 3, n + 100);
            atomicAdd(total, n);
            if (n < 2)
                m[n] = vec2(1, 2) + 2 * n;
            d = 1;
            memoryBarrierBuffer();
            barrier();
            expect(total == 28 && items[7 - n] == Item(n < 4, 107 - n) && m[n % 2].y == 2 + 2 * (n % 2));
        }));
    glGetNamedBufferSubData((GLuint)buffer, 0, sizeof words[1], words[1]);
    assert_memory_equal(&words[1][4], ((const float[]){1, 3, 2, 4}), 4 * sizeof(float));
    assert_memory_equal(&words[1][16], &(double){1}, sizeof(double));
    assert_memory_equal(&words[1][24], ((const GLint[]){0, 103, 1, 104}), 4 * sizeof(GLint));
}

static void arrays_of_blocks_take_any_index(void **state)
{
    for (GLint i = 0; i < 4; i++)
        bind_storage((GLuint)i, (const GLint[]){10 * i, 0, 0, 0, 0}, (size_t)(2 + i) * sizeof(GLint));
    run_varying(CODE(
        layout(std430, binding = 0) buffer Data { int first, rest[]; } data[2][2];
        uniform int one = 1;
        void test() {
            for (int i = 0; i < 4 * one; i++) {
                expect(data[i / 2][i % 2].first == 10 * i && data[i / 2][i % 2].rest.length() == i + 1);
                atomicMax(data[i / 2][i % 2].rest[i], n);
                memoryBarrierBuffer();
                barrier();
                expect(data[i / 2][i % 2].rest[i] == 7);
            }
        }));
}

static void shared_variables_pass_between_invocations(void **state)
{
    run_varying(CODE(
        struct Slot { dvec2 d; bool odd; };
        shared uint owner;
        shared Slot slots[gl_WorkGroupSize.x];
        void keeps_copy(Slot copy) { barrier(); slots[n].odd = true; barrier(); expect(copy.odd == (n % 2 == 0)); }
        void test() {
            owner = 99;
            slots[n] = Slot(dvec2(n, -n), n % 2 == 1);
            barrier();
            uint before = atomicCompSwap(owner, 99, n);
            barrier();
            expect((before == 99) == (owner == n) && slots[7 - n].d.yx == dvec2(n - 7, 7 - n));
            keeps_copy(slots[7 - n]);
        }));
}

static void subroutine_uniforms_choose_the_function(void **state)
{
    GLuint program = build(varying, CODE(
        subroutine int Step(inout int x);
        layout(index = 2) subroutine(Step) int twice(inout int x) { x *= 2; return 1; }
        subroutine(Step) int next(inout int x) { x++; return 2; }
        subroutine(Step) int same(inout int x) { return 3; }
        layout(location = 0) subroutine uniform Step steps[3];
        uniform int count = 3;
        void test() {
            int x = n, trace = 0;
            for (int i = 0; i < count; i++)
                trace = trace * 10 + steps[i](x);
            expect(x == 2 * (n + 1) && trace == 213 && twice(x) == 1);
        }));
    const GLuint indices[] = {glGetSubroutineIndex(program, GL_COMPUTE_SHADER, "next"), 2,
                              glGetSubroutineIndex(program, GL_COMPUTE_SHADER, "same")};
    glUniformSubroutinesuiv(GL_COMPUTE_SHADER, COUNT(indices), indices);
    expect_all_checks_pass();
}

static void counters_take_consecutive_offsets(void **state)
{
    glBindBufferBase(GL_ATOMIC_COUNTER_BUFFER, 1,
                     make_buffer(GL_ATOMIC_COUNTER_BUFFER, (const GLuint[]){0, 10, 20, 30, 40, 50}, 6 * sizeof(GLuint)));
    run(CODE(
        layout(binding = 1, offset = 4) uniform atomic_uint;
        layout(binding = 1) uniform atomic_uint a, b[2];
        layout(binding = 1, offset = 16) uniform atomic_uint c, d;
        uniform int one = 1;
        uint read(atomic_uint counter) { return atomicCounter(counter); }
        void test() { expect(uvec4(read(a), read(b[one]), read(c), read(d)) == uvec4(10, 30, 40, 50)); }));
}

/* clang-format on */

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(doubles_keep_their_precision),
        API_TEST(overloads_prefer_the_nearest_conversion),
        API_TEST(precise_results_are_not_fused),
        API_TEST(arrays_of_arrays_and_lists),
        API_TEST(buffers_follow_their_layouts),
        API_TEST(arrays_of_blocks_take_any_index),
        API_TEST(shared_variables_pass_between_invocations),
        API_TEST(subroutine_uniforms_choose_the_function),
        API_TEST(counters_take_consecutive_offsets),
    };
    return RUN_API_TESTS(tests);
}
