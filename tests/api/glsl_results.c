/* What GLSL's expressions, statements and calls compute.
 *
 * Each shader states what it expects in terms of an int n from 0 to 7. It runs with n as a constant, as a
 * uniform and as a value that differs between pixels, since the compiler treats those three differently.
 */
#include <stdio.h>

#include "harness.h"

#define CODE(...) #__VA_ARGS__

static const char frame[] = "#version %d\n"
                            "%s\n"
                            "int checks = 0, failed = 0;\n"
                            "void expect(bool ok) { checks++; if (!ok && failed == 0) failed = checks; }\n"
                            "%s\n"
                            "void main() {\n"
                            "    test();\n"
                            "    gl_FragColor = vec4(float(failed) / 255.0, checks > 0, 0, 1);\n"
                            "}\n";

static void expect_all_checks_pass(const char *mode)
{
    uint8_t pixels[TEST_SIZE * TEST_SIZE][4];
    glClear(GL_COLOR_BUFFER_BIT);
    draw_full_screen();
    glReadPixels(0, 0, TEST_SIZE, TEST_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (size_t i = 0; i < COUNT(pixels); i++)
        if (pixels[i][0] || pixels[i][1] != 255)
            fail_msg("check %d fails at pixel %zu with \"%s\"", pixels[i][0], i, mode);
}

static GLuint build_with(int version, const char *mode, const char *code)
{
    static char source[8192];
    assert_true(snprintf(source, sizeof source, frame, version, mode, code) < (int)sizeof source);
    return build_program(NULL, source);
}

static void run_prepared(int version, const char *code, void (*prepare)(GLuint program))
{
    static const char *const modes[] = {
        "const int n = 0;",
        "const int n = 3;",
        "uniform int n;",
        "int n = int(mod(floor(gl_FragCoord.x) + 3.0 * floor(gl_FragCoord.y), 8.0));",
    };
    for (size_t i = 0; i < COUNT(modes); i++) {
        GLuint program = build_with(version, modes[i], code);
        if (prepare)
            prepare(program);
        GLint location = glGetUniformLocation(program, "n");
        for (int n = 0; n < (location < 0 ? 1 : 8); n++) {
            glUniform1i(location, n);
            expect_all_checks_pass(modes[i]);
        }
    }
}

static void run(const char *code)
{
    run_prepared(330, code, NULL);
}

/* clang-format off */

static void integer_operators(void **state)
{
    run(CODE(void test() {
        expect(2 + n * 3 - 1 == 1 + n + n + n);
        expect((n + 14) / 7 == (n == 7 ? 3 : 2) && (n + 14) % 7 == (n == 7 ? 0 : n));
        expect(-(n + 8) / 8 == -1 && uint(-1 - n) / 0x80000000u == 1u);
        expect(1 << n + 1 == 2 * (1 << n) && -256 >> n < 0 && 0x80000000u >> n > 0u);
        expect((n & 1 | n & 6) == n && (n ^ ~n) == -1);
        expect(uint(n) < 0xffffffffu && n > -1 && n >= n && !(n < n));
        expect(ivec3(1, 2, 4) << n == ivec3(1, 2, 4) * (1 << n) && 12 / ivec2(3, 4) + n == ivec2(4 + n, 3 + n));
        expect((n > 3 ^^ n > 5) == (n == 4 || n == 5));
        int a = n;
        a += 4; a *= 6; a /= 2; a -= 12; a <<= 2; a >>= 1; a |= 1; a ^= 1; a &= 0xff; a %= 100;
        expect(a == 6 * n);
    }));
}

static void conversions_and_constructors(void **state)
{
    run(CODE(void test() {
        float x = n;
        expect(int(x + 0.9) == n && int(-x - 0.9) == -n && uint(x) == uint(n) && n + 0.5 == x + 0.5);
        expect(bool(x) == (n != 0) && bool(n) == (n != 0) && float(n > 2) == step(3.0, x));
        expect(float(0x80000000u + uint(n) * 256u) == 2147483648.0 + x * 256.0);
        expect(vec4(vec2(x, 1), ivec3(2, n, 9)) == vec4(x, 1, 2, x) && vec3(x) == vec3(x, x, x));
        expect(mat2(x) == mat2(x, 0, 0, x) && mat3(mat2(1, 2, 3, x)) == mat3(1, 2, 0, 3, x, 0, 0, 0, 1));
        expect(mat2(mat3x4(x)) == mat2(x) && vec3(mat2(1, x, 3, 4)) == vec3(1, x, 3));
        expect(float(vec2(x, 9)) == x && bvec2(n, 1) == bvec2(n > 0, true));
    }));
}

static void matrix_products(void **state)
{
    run(CODE(void test() {
        float x = float(n);
        mat3x2 a = mat3x2(1, 2, 3, 4, 5, x);
        expect(a * vec3(1, 10, 100) == vec2(531, 42 + 100 * x));
        expect(vec2(1, 10) * a == vec3(21, 43, 5 + 10 * x));
        expect(a * mat2x3(1, 0, 0, 0, 1, 1) == mat2(1, 2, 8, 4 + x));
        expect(2 * a - a == a && (a + 1.0)[2] == vec2(6, x + 1));
        vec2 v = vec2(x, 1);
        v *= mat2(0, 1, 1, 0);
        expect(v == vec2(1, x));
    }));
}

/* 4097 * 4097 needs 25 bits, so its last one survives only in a fused operation. */
static void products_are_fused_by_the_shape_of_the_source(void **state)
{
    if (!running_on_smalti())
        skip();
    run(CODE(void test() {
        float a = 4097.0 + float(n / 8), c = 16785408.0, sum = -c;
        float product = a * a;
        sum += a * a;
        expect(a * a - c == 1.0 && c - a * a == -1.0 && -c + a * a == 1.0 && sum == 1.0);
        expect(product - c == 0.0);
    }));
}

static void evaluation_runs_from_left_to_right(void **state)
{
    run(CODE(
        int trace = 0;
        int note(int digit) { trace = trace * 10 + digit; return digit; }
        int pair(int a, int b) { return a * 100 + b; }
        void test() {
            int a[4], i = n;
            a[note(1)] = note(2) + note(3) * note(4);
            expect(trace == 1234 && a[1] == 14);
            expect(pair(i++, i++) == n * 101 + 1 && i == n + 2);
            expect(ivec3(i, --i, i--) == ivec3(n + 2, n + 1, n + 1) && i == n);
            expect((i = 9, i + 1) == 10);
            trace = 0;
            a[note(1)] += note(2);
            expect(trace == 12 && a[1] == 16);
        }));
}

static void untaken_operands_have_no_effect(void **state)
{
    run(CODE(
        int calls = 0;
        bool called() { calls++; return true; }
        void test() {
            bool both = n > 2 && called();
            expect(both == (n > 2) && calls == int(n > 2));
            calls = 0;
            bool either = n > 2 || called();
            expect(either && calls == int(n <= 2));
            int a = 0, b = 0;
            int c = n < 4 ? ++a : b--;
            expect(a == int(n < 4) && b == -int(n >= 4) && c == a);
        }));
}

static void parameters_are_copied_in_and_out(void **state)
{
    run(CODE(
        int shared_value;
        int reads_copy(int copy) { shared_value = 100; return copy; }
        void sets_late(out int result) { result = 5; expect(shared_value != 5); }
        void swap(inout int a, inout int b) { int t = a; a = b; b = t; }
        int scribbles(int copy) { copy += 2; return copy; }
        void gives(out int result) { result = n; }
        int twice(int a) { return 2 * a; }
        float twice(float a) { return a / 2.0; }
        void test() {
            shared_value = n;
            expect(reads_copy(shared_value) == n);
            sets_late(shared_value);
            expect(shared_value == 5);
            int a[3] = int[](1, 2, 3), i = 0;
            swap(i, a[i]);
            expect(i == 1 && a == int[](0, 2, 3));
            expect(scribbles(i) == 3 && i == 1 && scribbles(scribbles(n)) == n + 4);
            vec2 converted = vec2(0);
            gives(converted.y);
            expect(converted == vec2(0, n) && twice(n) == n + n && twice(uint(n)) == 0.5 * n);
        }));
}

static void returns_leave_only_their_function(void **state)
{
    run(CODE(
        int first_above(int limit, out int turns) {
            for (turns = 0; turns < 100; turns++)
                for (int j = 0; j < n + 2; j++)
                    if (turns * turns > limit)
                        return turns * turns;
            return -1;
        }
        void test() {
            for (int i = 0; i < 2 + n; i++) {
                int turns;
                expect(first_above(n * n, turns) == (n + 1) * (n + 1) && turns == n + 1);
            }
            if (n > 3)
                return;
            expect(n <= 3);
        }));
}

static void loops_break_and_continue(void **state)
{
    run(CODE(void test() {
        int sum = 0, i;
        for (i = 0; i < 8; i++) {
            if (i == n) break;
            sum += i;
        }
        expect(i == n && sum == n * (n - 1) / 2);
        for (i = 0, sum = 0; i < 40; i += 2) {
            if (i == 2 * n) continue;
            sum++;
        }
        expect(i == 40 && sum == 19);
        for (i = 0; i < 4; i++) {
            if (i == n) continue;
            sum++;
        }
        expect(i == 4 && sum == (n < 4 ? 22 : 23));
        i = 0;
        do {
            if (++i < 100) continue;
            i = -1000;
        } while (i < n);
        expect(i == max(n, 1));
        while (bool more = i < 10)
            i += int(more) * 4;
        expect(i >= 10 && i < 14);
        int limit = 3, turns = 0;
        for (int j = 0; j < limit; j++, turns++)
            limit = max(limit, n);
        for (int j = 0; j < 6; j++)
            j += turns++ * 0 + 1;
        for (float f = 0.0; f < 1.0; f += 0.25)
            turns++;
        expect(turns == max(n, 3) + 7);
    }));
}

static void switches_fall_through(void **state)
{
    run(CODE(void test() {
        int trace = 0;
        switch (n) {
        case 0: trace = 1;
        case 1: trace = trace * 10 + 2; break;
            int later;
        default: trace = 3;
        case 2:
        case 3: later = 4; trace = trace * 10 + later; if (n == 3) break;
        case 4: trace = trace * 10 + 5;
        }
        expect(trace == int[](12, 2, 45, 4, 5, 345, 345, 345)[n]);
        int turns = 0;
        for (int i = 0; i < 30; i++) {
            switch (i - n) { case 0: continue; case 1: break; default: turns++; }
            turns += 100;
        }
        expect(turns == 2928);
    }));
}

static void else_if_takes_the_first_match(void **state)
{
    run(CODE(void test() {
        int m = n + 5, taken, tests = 0;
        if (++tests > m) taken = 0; else if (++tests > m) taken = 1; else if (++tests > m) taken = 2;
        else if (++tests > m) taken = 3; else if (++tests > m) taken = 4; else if (++tests > m) taken = 5;
        else if (++tests > m) taken = 6; else if (++tests > m) taken = 7; else if (++tests > m) taken = 8;
        else if (++tests > m) taken = 9; else if (++tests > m) taken = 10; else taken = 11;
        expect(taken == min(m, 11) && tests == min(m + 1, 11));
        if (n == 0) taken = 20; else if (false) taken = 21; else if (n < 4) taken = 22;
        expect(taken == (n == 0 ? 20 : n < 4 ? 22 : min(m, 11)));
    }));
}

static void indices_pick_parts(void **state)
{
    run(CODE(
        struct Cell { bool flag; vec2 pair[3]; int id; };
        const int squares[20] = int[](0, 1, 4, 9, 16, 25, 36, 49, 64, 81, 100, 121, 144, 169, 196, 225, 256,
                                      289, 324, 361);
        int pick(int table[20], int i) { return table[i]; }
        void test() {
            expect(squares[n + 12] == (n + 12) * (n + 12) && pick(squares, n) == n * n);
            vec4 v = vec4(0, 1, 2, 3);
            expect(v.wzyx[n % 4] == 3 - n % 4);
            v.zxw[n % 3] = 9;
            expect(v[ivec3(2, 0, 3)[n % 3]] == 9 && v.y == 1);
            v.wx.yx = vec2(5, 6);
            expect(v.x == 5 && v.w == 6);
            mat3 m = mat3(0);
            m[n % 3][n / 3] = 1;
            expect(m * vec3(1, 2, 3) * vec3(1, 10, 100) != vec3(0) && m[n % 3][n / 3] == 1);
            Cell cells[8];
            for (int i = 0; i < cells.length(); i++)
                cells[i] = Cell(i > 3, vec2[](vec2(i), vec2(i + 1), vec2(i + 2)), i);
            cells[n].pair[n % 3].y = -1;
            expect(cells[n].pair[n % 3] == vec2(n + n % 3, -1) && cells[n].flag == n > 3);
            expect(cells[7 - n].id == 7 - n && cells[7 - n] != cells[n] && cells[n] == cells[n]);
            float grown[];
            grown[5] = n;
            expect(grown[5] == n);
        }));
}

static void indices_outside_stay_inside(void **state)
{
    if (!running_on_smalti())
        skip();
    run(CODE(
        struct Guarded { int before, items[40], after; };
        uniform int table[3] = int[](7, 8, 9);
        void test() {
            Guarded g;
            g.before = g.after = 1;
            int past = n + 40, below = -1 - n;
            g.items[past] = g.items[below] = 2;
            expect(g.before == 1 && g.after == 1 && table[past] == 9 && table[below] == 9);
        }));
}

static void scopes_hide_names(void **state)
{
    run(CODE(
        struct S { int x; };
        int x = 1;
        float sin(float angle) { return 42.0; }
        void test() {
            {
                int x = x + n, y = x;
                S S = S(y);
                expect(S.x == n + 1);
            }
            for (int x = 5; x < 6; x++)
                expect(x == 5);
            expect(x == 1 && S(2).x == 2 && sin(0.0) == 42.0);
        };));
}

static void constant_expressions_size_arrays(void **state)
{
    run(CODE(
        struct S { vec2 v; int i; };
        const S s[] = S[](S(vec2(3, 4), 1), S(vec2(0), 2));
        float a[int(length(s[0].v)) + s[1].i], b[s.length() > 1 ? (mat2(2) * s[0].v).y > 7.0 ? 3 : 4 : 5];
        void test() {
            expect(a.length() == 7 && b.length() == 3 && s[n % 2].i == n % 2 + 1);
            expect(gl_MaxDrawBuffers >= 8 && gl_DepthRange.diff == 1.0);
        }));
}

static void fill_uniform_block(GLuint program)
{
    (void)program;
    float words[64];
    for (size_t i = 0; i < COUNT(words); i++)
        words[i] = (float)i;
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, make_buffer(GL_UNIFORM_BUFFER, words, sizeof words));
}

static void blocks_are_read_by_their_layout(void **state)
{
    run_prepared(330, CODE(
        struct Part { float x; mat2 m; };
        layout(std140) uniform Block { bool no, yes; float scalars[3]; layout(row_major) Part parts[2]; mat2x3 c; };
        void test() {
            int i = n % 2, j = n / 4;
            expect(!no && yes && scalars[n % 3] == 4 + 4 * (n % 3) && scalars == float[](4, 8, 12));
            expect(parts[i].m[j] == vec2(20, 24) + 12 * i + j && parts[i].m[j].yx[i] == 24 + 8 * i + j);
            expect(parts[i] == Part(16 + 12 * i, mat2(20, 24, 21, 25) + 12 * i));
            expect(c[i][n % 3] == 40 + 4 * i + n % 3);
        }), fill_uniform_block);
}

static void bind_three_textures(GLuint program)
{
    static const char *const names[] = {"layers[0].image", "layers[1].image", "layers[2].image"};
    for (int i = 0; i < 3; i++) {
        GLuint texture;
        glGenTextures(1, &texture);
        glActiveTexture(GL_TEXTURE0 + i);
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, 1, 1, 0, GL_RED, GL_FLOAT, &(float){10.0F * (float)i});
        glUniform1i(glGetUniformLocation(program, names[i]), i);
    }
}

static void samplers_pass_through_structs_and_calls(void **state)
{
    if (!running_on_smalti())
        skip();
    run_prepared(120, CODE(
        struct Layer { float bias; sampler2D image; };
        uniform Layer layers[3];
        float read(sampler2D image) { return texture2D(image, vec2(0.5)).x; }
        float biased(Layer layer) { layer.bias += 1.0; return read(layer.image) + layer.bias; }
        void test() {
            expect(read(layers[2].image) == 20.0 && biased(layers[1]) == 11.0);
            expect(biased(layers[n / 3]) == float(n / 3 * 10 + 1));
        }), bind_three_textures);
}

static void discarded_fragments_leave_endless_loops(void **state)
{
    build_program(NULL, GLSL(330, out vec4 colour; void main() {
        int x = int(gl_FragCoord.x) - 4, y = int(gl_FragCoord.y) - 4;
        if (x < 0) discard;
        while (x != 0) x = x > 0 ? x - 1 : x;
        while (y != 0) {
            if (y < 0) discard;
            else y--;
        }
        colour = vec4(1);
    }));
    glClear(GL_COLOR_BUFFER_BIT);
    draw_full_screen();
    assert_pixels(4, 4, TEST_SIZE - 4, TEST_SIZE - 4, 255, 255, 255, 255);
    assert_pixels(0, 0, 4, TEST_SIZE, 0, 0, 0, 0);
    assert_pixels(0, 0, TEST_SIZE, 4, 0, 0, 0, 0);
}

static void shaders_of_one_stage_share_globals_and_functions(void **state)
{
    static const char *const fragments[] = {
        GLSL(110, float level[]; float scale; vec2 mix_levels(); void main() {
            level[0] = 1.0;
            gl_FragColor = vec4(mix_levels(), scale, 1);
        }),
        GLSL(150, float level[]; float scale = 0.2; vec2 mix_levels() {
            level[3] = 2.0;
            return vec2(level[0], level[3]) * scale;
        }),
    };
    GLuint program = build_program(NULL, GLSL(110, void main() {})), shaders[2];
    glGetAttachedShaders(program, 2, NULL, shaders);
    for (size_t i = 0; i < COUNT(shaders); i++) {
        GLint type;
        glGetShaderiv(shaders[i], GL_SHADER_TYPE, &type);
        if (type == GL_FRAGMENT_SHADER)
            glDetachShader(program, shaders[i]);
        glAttachShader(program, compile_shader(GL_FRAGMENT_SHADER, fragments[i]));
    }
    link_program(program);
    draw_full_screen();
    assert_pixel(0, 0, 51, 102, 51, 255);
}

/* clang-format on */

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(integer_operators),
        API_TEST(conversions_and_constructors),
        API_TEST(matrix_products),
        API_TEST(products_are_fused_by_the_shape_of_the_source),
        API_TEST(evaluation_runs_from_left_to_right),
        API_TEST(untaken_operands_have_no_effect),
        API_TEST(parameters_are_copied_in_and_out),
        API_TEST(returns_leave_only_their_function),
        API_TEST(loops_break_and_continue),
        API_TEST(switches_fall_through),
        API_TEST(else_if_takes_the_first_match),
        API_TEST(indices_pick_parts),
        API_TEST(indices_outside_stay_inside),
        API_TEST(scopes_hide_names),
        API_TEST(constant_expressions_size_arrays),
        API_TEST(blocks_are_read_by_their_layout),
        API_TEST(samplers_pass_through_structs_and_calls),
        API_TEST(discarded_fragments_leave_endless_loops),
        API_TEST(shaders_of_one_stage_share_globals_and_functions),
    };
    return RUN_API_TESTS(tests);
}
