/* Shaders up to each limit in docs/behaviour.md give the right answer. Those past one get an error that names
 * it, within a cap on memory, and leave the context usable. */
#include <sys/resource.h>

#include "guest.h"

/* A source is `start`, `opening` many times, `middle`, `closing` as many times, and `end`. In the middle
 * three, '@' stands for the repeat's number and '$' for the one before. `n` is 5, and so is `lane`, which may
 * differ between lanes for all that the compiler knows. */
typedef struct Shape {
    const char *start, *opening, *middle, *closing, *end;
} Shape;

#define MAIN "void main() { "

static void repeat(FILE *stream, const char *pattern, unsigned first, unsigned last)
{
    for (unsigned number = first; number <= last; number++) {
        for (const char *rest = pattern; *rest;) {
            size_t plain = strcspn(rest, "@$");
            fwrite(rest, 1, plain, stream);
            rest += plain;
            if (*rest)
                fprintf(stream, "%u", number - (*rest++ == '$'));
        }
    }
}

/* The program is not linked, and its last shader may not have compiled. */
static GLuint assemble_shape(const Shape *shape, unsigned count, GLuint *shader)
{
    char *source = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&source, &size);
    fprintf(stream,
            "#version 450\nlayout(location = 0) uniform int n; out int y;\n"
            "int lane = n + int(gl_FragCoord.x) / 4;\n%s",
            shape->start);
    repeat(stream, shape->opening, 1, count);
    repeat(stream, shape->middle, count, count);
    repeat(stream, shape->closing, 1, count);
    fputs(shape->end, stream);
    fclose(stream);

    GLuint program = assemble(FULL_SCREEN MAIN "gl_Position = corner(); }", NULL, NULL);
    *shader = glCreateShader(GL_FRAGMENT_SHADER);
    glShaderSource(*shader, 1, (const char *[]){source}, NULL);
    free(source);
    glCompileShader(*shader);
    glAttachShader(program, *shader);
    glDeleteShader(*shader);
    return program;
}

static void assert_gives(const Shape *shape, unsigned count, GLint expected)
{
    GLuint shader, program = assemble_shape(shape, count, &shader);
    link_program(program);
    glUseProgram(program);
    glDeleteProgram(program);
    make_framebuffer(2, 2, GL_RGBA32I, GL_NONE);
    GLint result[4];
    evaluate(5, result);
    assert_gl_error(GL_NO_ERROR);
    if (result[0] != expected)
        fail_msg("%u times \"%s\" gives %d, not %d", count, shape->opening, result[0], expected);
}

/* clang-format off */
static void twenty_thousand_statements(void **state)
{
    static const struct {
        Shape shape;
        unsigned statements; /* in a repeat */
        GLint expected;
    } rows[] = {
        {{MAIN, "y += lane + @;", "", "", "}"}, 1, 5 * 20000 + 20000 * 20001 / 2},
        {{MAIN "int v0 = 0;", "int v@ = v$ + lane;", "", "y += v@;", "}"}, 2, 5 * (10000 * 10001 / 2)},
        {{MAIN, "if (y < lane * 1000) y += 2;", "", "", "}"}, 2, 5000},
        {{MAIN, "for (int i = lane; i < n + 2; i++) y += i;", "", "", "}"}, 2, 11 * 10000},
        {{"", "int f@(int a) { return a + lane; }", MAIN, "y = f@(y);", "}"}, 2, 5 * 10000},
    };
    for (size_t i = 0; i < COUNT(rows); i++)
        assert_gives(&rows[i].shape, 20000 / rows[i].statements, rows[i].expected);
}

/* If each exit carried each variable, these would take gigabytes. */
static void many_exits_with_many_variables(void **state)
{
    enum { VARIABLES = 2000 };
    static const struct {
        const char *opening, *closing, *end;
        GLint expected;
    } rows[] = {
        {"switch (lane * 100) {", "case @: v@ = @; break;", "}", 500},
        {"", "if (lane * 100 == @) v@ = @; else ", ";", 500},
        {"for (int i = 0; i < n; i++) {", "v@++; if (lane * 100 == @ && i == 1) break;", "}", VARIABLES + 500},
        {"for (int i = 0; i < n; i++) {", "v@++; if (lane * 100 == @) continue;", "}", 5 * 500},
        {"", "v@ = 2; if (lane * 100 == @) return;", "", 2 * 500},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        char *text = NULL;
        size_t size = 0;
        FILE *stream = open_memstream(&text, &size);
        repeat(stream, "int v@;", 1, VARIABLES);
        fprintf(stream, "void write() { %s", rows[i].opening);
        repeat(stream, rows[i].closing, 1, VARIABLES);
        fprintf(stream, "%s }" MAIN "write();", rows[i].end);
        fclose(stream);
        assert_gives(&(Shape){text, "y += v@;", "", "", "}"}, VARIABLES, rows[i].expected);
        free(text);
    }
}

static void deep_nesting(void **state)
{
    static const Shape shapes[] = {
        {MAIN "y = ", "1 + (", "lane", ")", ";}"},
        {MAIN, "if (lane < 5 + @) { y++;", "y += lane;", "}", "}"},
        {MAIN, "for (int i = 4; i < lane; i++) { y++;", "y += lane;", "}", "}"},
        {MAIN, "switch (lane) { case 5: y++;", "y += lane;", "}", "}"},
        {"void f0() { y += lane; }", "void f@() { y++; f$(); }", MAIN "f@();", "", "}"},
    };
    for (size_t i = 0; i < COUNT(shapes); i++)
        assert_gives(&shapes[i], 256, 256 + 5);
}

static void large_private_arrays(void **state)
{
    static const Shape filled = {
        MAIN, "", "float a[@]; for (int i = 0; i < @; i++) a[(i + lane) % @] = float(i);"
        "y = int(a[lane - 1] + a[@ - 1]);", "", "}"};
    assert_gives(&filled, 65536, 65535 + 65530);
    assert_gives(&filled, 1 << 20, (1 << 21) - 7);
}

static void the_other_limits_are_reached(void **state)
{
    assert_gives(&(Shape){"#define M(a0", ", a@", ") a@\n" MAIN "y = M(0", ", @", ");}"}, 255, 255);
    assert_gives(&(Shape){"#define M(a) a + 1\n" MAIN "y = ", "M(", "lane", ")", ";}"}, 63, 68);
    assert_gives(&(Shape){"struct S {", "int m@;", "} s;" MAIN "s.m@ = lane; y = s.m@;", "", "}"}, 16384, 5);
    assert_gives(&(Shape){"struct S0 { int m; };", "struct S@ { S$ m; };", MAIN "S@ s; y = lane + s.m", ".m", ";}"}, 31, 5);
    assert_gives(&(Shape){MAIN "int a", "[1]", "; y = lane + a", "[0]", ";}"}, 16, 5);
    assert_gives(&(Shape){"", "int f(int a[@]) { return @; }", MAIN "int a[7]; y = f(a);", "", "}"}, 1024, 7);
}

#define BLANKS_64 "                                                                "

static const struct {
    Shape shape;
    unsigned count;
    const char *cause;
} excesses[] = {
    {{"", BLANKS_64, MAIN, "", "}"}, 1 << 20, "limit of 64 MiB"},
    {{"#define M(a0", ", a@", ")\n", "", ""}, 256, "at most 256 parameters"},
    {{"#define M(a) a\n" MAIN "y = ", "M(", "1", ")", ";}"}, 65, "more than 64 deep"},
    {{"#define M0\n", "#define M@ M$ M$\n", "M@", "", ""}, 60, "expand past the limit"},
    {{MAIN "y = ", "(", "1", ")", ";}"}, 100000, "more than 300 levels"},
    {{MAIN, "{", "", "}", "}"}, 301, "more than 300 levels"},
    {{"int f0() { return 1; }", "int f@() { return f$(); }", MAIN "y = f@();", "", "}"}, 641, "nested too deeply"},
    {{"struct S0 { int m; };", "struct S@ { S$ m; };", MAIN, "", "}"}, 32, "more than 32 levels"},
    {{MAIN "int a", "[1]", ";", "", "}"}, 17, "more than 16 levels"},
    {{"struct S {", "int m@;", "};", "", ""}, 16385, "more than 16384 members"},
    {{"", "void f(int a[@]);", "", "", ""}, 1025, "more than 1024 overloads"},
    {{MAIN, "", "float a[@];", "", "}"}, (1 << 20) + 1, "may have 1048576 components"},
    {{MAIN, "float a@[1 << 20]; a@[lane] = 1; y += int(a@[n]);", "", "", "}"}, 40, "private arrays"},
    {{MAIN, "y++;y++;y++;y++;y++;y++;y++;y++;", "", "", "}"}, 1 << 17, "more than 256 MiB"},
    {{"void f0() { y = y * lane + n; }", "void f@() { f$(); f$(); }", MAIN "f@();", "", "}"}, 60, "with its functions inlined"},
    {{"void f0() {}", "void f@() { f$(); f$(); }", MAIN "f@();", "", "}"}, 60, "with its functions inlined"},
};
/* clang-format on */

static void pass_each_limit(void)
{
    rlim_t cap = ((rlim_t)process_status("VmSize:") << 10) + (768 << 20);
    if (!SANITIZED)
        assert_int_equal(setrlimit(RLIMIT_AS, &(struct rlimit){cap, cap}), 0);
    for (size_t i = 0; i < COUNT(excesses); i++) {
        GLuint shader, program = assemble_shape(&excesses[i].shape, excesses[i].count, &shader);
        char log[512] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        if (!*log)
            assert_link_fails(program, excesses[i].cause);
        else if (!strstr(log, excesses[i].cause))
            fail_msg("the log lacks \"%s\": %s", excesses[i].cause, log);
        assert_gl_error(GL_NO_ERROR);
        glDeleteProgram(program);
        assert_still_draws();
    }
}

static void input_past_a_limit_is_refused(void **state)
{
    assert_passes_in_child(pass_each_limit);
}

/* ---- Texture lookups, which are calls once a stage has many ---- */

static void bind_mipmaps(void)
{
    enum { EDGE = 16 };
    uint8_t texels[EDGE * EDGE * 4];
    for (size_t i = 0; i < sizeof texels; i++)
        texels[i] = (uint8_t)(i * i / 7 + 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, EDGE, EDGE, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

static void twenty_thousand_lookups(void **state)
{
    bind_mipmaps();
    assert_gives(
        &(Shape){"uniform sampler2D s;" MAIN, "y += int(texture(s, vec2(y, @) / 16).r >= 0);", "", "", "}"},
        20000, 20000);
}

/* The lookups of the shape's `opening` never run. */
static void draw_lookups(unsigned idle_lookups, GLint pixels[TEST_SIZE * TEST_SIZE])
{
    static const Shape shape = {
        "uniform sampler2D s;" MAIN "vec2 p = gl_FragCoord.xy * gl_FragCoord.yx / 70; vec4 c = texture(s, p);"
        "if (c.r > 0.4) c += texture(s, p * c.g, 0.5);"
        "for (int i = 0; i < int(gl_FragCoord.x) % 3; i++) c += textureLodOffset(s, p + i, c.b, ivec2(1, "
        "-2));"
        "c += textureGrad(s, c.xy, p, p.yx) + textureGather(s, p, 2) + textureProj(s, vec3(p, 2));"
        "if (n < 0) {",
        "c += texture(s, c.xy + @);", "} y = floatBitsToInt(dot(c, vec4(1, 2, 3, 4)));", "", "}"};
    GLuint shader, program = assemble_shape(&shape, idle_lookups, &shader);
    link_program(program);
    glUseProgram(program);
    make_framebuffer(TEST_SIZE, TEST_SIZE, GL_R32I, GL_NONE);
    draw_full_screen();
    glReadPixels(0, 0, TEST_SIZE, TEST_SIZE, GL_RED_INTEGER, GL_INT, pixels);
}

static void called_lookups_equal_inlined_ones(void **state)
{
    GLint inlined[TEST_SIZE * TEST_SIZE], called[TEST_SIZE * TEST_SIZE];
    bind_mipmaps();
    draw_lookups(1, inlined);
    draw_lookups(300, called);
    assert_int_not_equal(inlined[0], inlined[COUNT(inlined) - 1]);
    assert_memory_equal(inlined, called, sizeof inlined);
}

static void called_lookups_pass_barriers(void **state)
{
    enum { INVOCATIONS = 40, LOOKUPS = 300 };
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, 1, 1, 0, GL_RED, GL_FLOAT, (float[]){2});
    char *source = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&source, &size);
    fputs("#version 450\nlayout(local_size_x = 40) in; uniform sampler2D s; shared float passed[40];"
          "buffer B { float sums[]; };" MAIN "uint i = gl_LocalInvocationIndex; float sum = float(i);",
          stream);
    repeat(stream,
           "passed[i] = sum + texture(s, vec2(sum)).r; barrier(); sum = passed[(i + 1) % 40]; barrier();", 1,
           LOOKUPS);
    fputs("sums[i] = sum; }", stream);
    fclose(stream);
    build_stages((Stages){.compute = source});
    free(source);

    float sums[INVOCATIONS];
    make_indexed_buffer(GL_SHADER_STORAGE_BUFFER, 0, sizeof sums);
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, sizeof sums, sums);
    for (int i = 0; i < INVOCATIONS; i++)
        assert_int_equal(sums[i], (i + LOOKUPS) % INVOCATIONS + 2 * LOOKUPS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(input_past_a_limit_is_refused),  API_TEST(twenty_thousand_statements),
        API_TEST(many_exits_with_many_variables), API_TEST(deep_nesting),
        API_TEST(large_private_arrays),           API_TEST(the_other_limits_are_reached),
        API_TEST(twenty_thousand_lookups),        API_TEST(called_lookups_equal_inlined_ones),
        API_TEST(called_lookups_pass_barriers),
    };
    return RUN_API_TESTS(tests);
}
