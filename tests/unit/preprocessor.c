/* The preprocessor's tokens and messages. */
#include <fenv.h>
#include <locale.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

#include "glsl/preprocessor.h"

/* What the last run gave. */
static struct {
    Text tokens; /* their spellings, with a space between */
    Text log;
    Token last;
    Dialect dialect;
    bool failed;
} outcome;

static int forget_outcome(void **state)
{
    (void)state;
    text_free(&outcome.tokens);
    text_free(&outcome.log);
    outcome.failed = false;
    return 0;
}

static void read_tokens(Arena *arena, const GlslSource *source)
{
    Preprocessor *preprocessor = preprocessor_create(arena, STAGE_VERTEX, source, &outcome.log);
    for (Token token; (token = preprocessor_next(preprocessor)).kind != TOKEN_END; outcome.last = token)
        text_printf(&outcome.tokens, "%s%.*s", outcome.tokens.length ? " " : "", (int)token.length,
                    token.text);
    outcome.dialect = *preprocessor_dialect(preprocessor);
}

/* The source gets a buffer of its exact size, so that a sanitizer sees any read past its end. */
static void run_strings(const char *text, const size_t *lengths, size_t count)
{
    static Arena arena;
    static jmp_buf escape;
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += lengths[i];
    char *copy = malloc(MAX(total, 1));
    assert_non_null(copy);
    memcpy(copy, text, total);

    forget_outcome(NULL);
    arena.escape = &escape;
    if (setjmp(escape))
        outcome.failed = true;
    else
        read_tokens(&arena, &(GlslSource){copy, lengths, count});
    arena_free(&arena);
    free(copy);
}

static void run_bytes(const char *text, size_t length)
{
    run_strings(text, &length, 1);
}

static void run(const char *text)
{
    run_bytes(text, strlen(text));
}

static void assert_tokens(const char *expected)
{
    if (outcome.failed)
        fail_msg("expected '%s', but got %s", expected, text_string(&outcome.log));
    assert_string_equal(text_string(&outcome.tokens), expected);
}

static void assert_error(const char *part)
{
    if (!outcome.failed || !strstr(text_string(&outcome.log), part))
        fail_msg("expected an error with '%s', but the log is: %s", part, text_string(&outcome.log));
}

typedef struct Case {
    const char *source, *expected;
} Case;

#define CHECK_CASES(cases, check) \
    for (size_t i = 0; i < COUNT(cases); i++) \
    run((cases)[i].source), check((cases)[i].expected)

static void text_is_cut_into_tokens(void **state)
{
    (void)state;
    static const Case cases[] = {
        {"", ""},
        {"a+++b<<=c>>d^^e!=f", "a ++ + b <<= c >> d ^^ e != f"},
        {"1.e-3+.5-2e+1+0xE+1", "1.e-3 + .5 - 2e+1 + 0xE + 1"},
        {"v.x a/**/b//c\nd/*/ */e", "v . x a b d e"},
        {"fl\\\noat +\\\r\n= 1\\\r2", "float += 12"},
        {"#version 410\n// \\\na", "a"},
        {"// \\\n#version 420\n// \\\na\nb\\\nc __LINE__", "bc 6"},
        {"#extension GL_ARB_shading_language_420pack : enable\n// \\\na\nb", "b"},
        {"#version 100\nGL_ES __VERSION__ GL_core_profile", "1 100 GL_core_profile"},
        {"#version 310 es\nGL_ES __VERSION__", "1 310"},
        {"#version 460\nGL_ES __VERSION__", "GL_ES 460"},
        {"#\n # /**/ \na", "a"},
        {"#define A 1 /*\n*/ 2\nA", "1 2"},
    };
    CHECK_CASES(cases, assert_tokens);
}

static void macros_expand_as_in_cpp(void **state)
{
    (void)state;
    static const Case cases[] = {
        {"#define A A B\n#define B A\nA", "A A"},
        {"#define F(x) <x>\nF + F\n(\n(a,b)) F() F", "F + < ( a , b ) > < > F"},
        {"#define F (x) x\nF(1)", "( x ) x ( 1 )"},
        {"#define F() 1\n#define G F\nG() G", "1 F"},
        {"#define F(x) x F\nF(1)(2)", "1 F ( 2 )"},
        {"#define F(x) [x]\n#define OPEN F(~\nOPEN 5) F(F(F(1)))", "[ ~ 5 ] [ [ [ 1 ] ] ]"},
        {"#define Z Z[0]\n#define F(x) x\nF(F(Z))", "Z [ 0 ]"},
        {"#define PAIR 1,2\n#define G(a,b) b a\n#define F(x) G(x)\nF(PAIR)", "2 1"},
        {"#define F(x) 0\n#define G(a) a\nF(G(1,2))", "0"},
        {"#define MINUS -\n-MINUS", "- -"},
        {"#define F(a,b) a b\nF(1,\n#if 0\n2\n#else\n3\n#endif\n)", "1 3"},
        {"#define A 1\n#define A  1 \n#undef A\n#undef A\n#define A 2\nA", "2"},
        {"#define J(a,b,c) a##b##c\nJ(x,1,y) J(,,) J(,p,) J(q,,r) J(<,<,=) J(a b,c d,e)",
         "x1y p qr <<= a bc de"},
        {"#define A 1\n#define AB 2\n#define J(a,b) a##b a\nJ(A,B)", "2 1"},
        {"#define L __LINE__\n\nL __FILE__ __VERSION__", "3 0 110"},
        {"#version 150\n__VERSION__ GL_core_profile GL_FRAGMENT_PRECISION_HIGH GL_ARB_draw_buffers",
         "150 1 1 1"},
        {"#version 120\nGL_core_profile GL_ES", "GL_core_profile GL_ES"},
    };
    CHECK_CASES(cases, assert_tokens);
}

static void conditionals_choose_one_branch(void **state)
{
    (void)state;
    static const Case cases[] = {
        {"#if 0\na\n#elif 1\nb\n#elif 1/0\nc\n#else\nd\n#endif", "b"},
        {"#if 0\n#if 1\na\n#else junk\nb\n#endif\n#else\nc\n#endif", "c"},
        {"#define A\n#ifdef A\na\n#endif\n#ifndef A\nb\n#endif", "a"},
        {"#if 0\n#nonsense '\"$ 09z\n#error no\n#version 1\n#if ((\n#endif\n#endif\na", "a"},
        {"#if 0\n/*\n#endif\n*/ x #endif\n#endif\na", "a"},
    };
    CHECK_CASES(cases, assert_tokens);
}

static void conditions_are_64_bit_expressions(void **state)
{
    (void)state;
    static const char *const truths[] = {
        "1 + 2 * 3 == 7 && (1 + 2) * 3 == 9",
        "10 - 3 - 2 == 5 && -7 / 2 == -3 && -7 % 2 == -1",
        "1 << 40 > 1 << 39 && -8 >> 1 == -4 && 1 << 2 + 1 == 8",
        "(6 & 3 | 8 ^ 1) == 11 && ~0 == -1 && !!5 == +1",
        "2 <= 2 && 2 >= 2 && !(2 < 2) && !(2 > 2) && 1 != 2",
        "010 == 8 && 0x1F == 31 && -1 < 0 && -1 > 0u",
        "1 || 1 / 0",
        "!(0 && 1 % 0)",
        "(-9223372036854775807 - 1) / -1 < 0",
        "defined A && defined(A) && !defined B && B == 0 && TWICE(A) == 6",
    };
    for (size_t i = 0; i < COUNT(truths); i++) {
        char source[256];
        snprintf(source, sizeof source, "#define A 3\n#define TWICE(x) 2*x\n#if %s\nyes\n#endif", truths[i]);
        run(source);
        assert_tokens("yes");
    }
}

static void lines_and_strings_are_numbered(void **state)
{
    (void)state;
    static const Case cases[] = {
        {"#version 150\n#line 10\n__LINE__", "11"},
        {"#version 330\n#line 10\n__LINE__\n__LINE__", "10 11"},
        {"#version 330\n#define N 4\n#line N*5 (N+1)\n__LINE__ __FILE__\n#line 1\n__FILE__", "20 5 5"},
        {"a\\\nb /*\n*/ __LINE__", "ab 3"},
        {"\r\n\r\r\n\n__LINE__", "5"},
    };
    CHECK_CASES(cases, assert_tokens);

    run_strings("\n\n__LI"
                "NE__ __FILE__ __LINE__\n#line 7 20\n__FILE__ "
                "\n__FILE__ __LINE__",
                (size_t[]){6, 43, 18}, 3);
    assert_tokens("3 1 1 20 21 2");
}

static void directives_set_the_dialect(void **state)
{
    (void)state;
    const uint64_t rectangle = EXTENSION(ARB_texture_rectangle),
                   encoding = EXTENSION(ARB_shader_bit_encoding);
    run("#pragma anything $ at all\na");
    assert_int_equal(outcome.dialect.version, 110);
    assert_int_equal(outcome.dialect.extensions, rectangle);

    run("/* first */ #version 330 core\n#extension all : disable\n"
        "#extension GL_ARB_shader_bit_encoding : require\n#pragma STDGL invariant(all)\n");
    assert_int_equal(outcome.dialect.version, 330);
    assert_int_equal(outcome.dialect.extensions, encoding);

    run("#extension GL_NO_such : enable\na");
    assert_tokens("a");
    assert_non_null(strstr(text_string(&outcome.log), "0:1(12): warning: the extension GL_NO_such is not"));
}

static void numbers_have_their_values(void **state)
{
    (void)state;
    static const struct {
        const char *source;
        TokenKind kind;
        uint32_t bits;
    } cases[] = {
        {"0", TOKEN_INT, 0},
        {"017", TOKEN_INT, 15},
        {"0XfF", TOKEN_INT, 255},
        {"#version 130\n4294967295u", TOKEN_UINT, UINT32_MAX},
        {"#version 130\n0x80000000", TOKEN_INT, 0x80000000},
        {"09.5", TOKEN_FLOAT, 0x41180000},
        {"#version 120\n1e1F", TOKEN_FLOAT, 0x41200000},
        {".1", TOKEN_FLOAT, 0x3dcccccd},
        {"1e-45", TOKEN_FLOAT, 1},
        {"1e39", TOKEN_FLOAT, 0x7f800000},
        /* Just above a tie, which rounding to a double first would make an exact one. */
        {"1.00000005960464477539062500000001", TOKEN_FLOAT, 0x3f800001},
    };
    /* The first locale has a decimal comma, where it is installed. */
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8"))
        setlocale(LC_NUMERIC, "");
    fesetround(FE_DOWNWARD);
    for (size_t i = 0; i < COUNT(cases); i++) {
        run(cases[i].source);
        assert_false(outcome.failed);
        assert_int_equal(outcome.last.kind, cases[i].kind);
        assert_int_equal(outcome.last.value, cases[i].bits);
    }
    assert_int_equal(fegetround(), FE_DOWNWARD);
    fesetround(FE_TONEAREST);
    setlocale(LC_NUMERIC, "C");
}

static void a_double_has_two_words(void **state)
{
    (void)state;
    run("#version 400\n.1LF");
    assert_int_equal(outcome.last.kind, TOKEN_DOUBLE);
    assert_int_equal(outcome.last.value, 0x9999999a);
    assert_int_equal(outcome.last.high, 0x3fb99999);
}

static void faults_are_named(void **state)
{
    (void)state;
    static const Case cases[] = {
        {"a;\n#extension all : warn", "0:2(1): error: #extension comes after code: move it above"},
        {"#line 1 \"a.glsl\"", "0:1(9): error: #line cannot take a quoted file name: remove it"},
        {"#line x", "#line needs an integer"},
        {"#line -1", "#line takes numbers from 0"},
        {"#line 1 2 3", "unexpected '3' at the end of #line"},
        {"#define A\n#version 330", "#version must come once"},
        {"a\n#version 330", "#version must come once"},
        {"#version 200", "#version 200 is not supported"},
        {"#version 140 core", "no profile before 150"},
        {"#version 330 compatibility", "in a core context"},
        {"#version 330 es", "the profile 'es'"},
        {"#extension GL_NO_such : require", "GL_NO_such is not supported"},
        {"#extension all : enable", "only warn or disable"},
        {"#extension all warn", "needs a ':'"},
        {"#extension all : please", "needs require, enable, warn or disable"},
        {"#include <a>", "#include is not a directive"},
        {"#error don't  do \"this\" // why", "error: #error don't  do \"this\"\n"},
        {"#define GL_MINE", "reserved name"},
        {"#undef __LINE__", "reserved name"},
        {"#define", "needs a macro's name"},
        {"#define A 1+1\n#define A 1 + 1", "another definition"},
        {"#define F(a) 1\n#define F(b) 1", "another definition"},
        {"#define F(a,a)", "two parameters named a"},
        {"#define F(a,)", "needs a parameter's name"},
        {"#define F(a", "needs ',' or ')'"},
        {"#define F(a) #a", "no # operator"},
        {"#define F(a) a ##", "a token on each side"},
        {"#define F(a,b) a##b\nF(x,+)", "cannot make one token of 'x' and '+'"},
        {"#define F(a) a\nF(1,2)", "takes 1 argument, not 2"},
        {"#define F(a) a\nF((1)", "0:2(1): error: the arguments of the macro F have no closing"},
        {"\n#if 1", "0:2(1): error: this conditional has no #endif"},
        {"#endif", "#endif has no #if"},
        {"#if 1\n#else\n#elif 1\n#endif", "#elif comes after #else"},
        {"#if 1\n#endif A", "unexpected 'A' at the end of #endif"},
        {"#if\n#endif", "#if needs an integer"},
        {"#if 1.0\n#endif", "#if needs an integer"},
        {"#if (1\n#endif", "an operator or ')'"},
        {"#if 1)\n#endif", "unexpected ')'"},
        {"#if defined(\n#endif", "'defined NAME'"},
        {"#if 1 / 0 || 1\n#endif", "#if divides by zero"},
        {"a /* b", "0:1(3): error: this comment has no closing */"},
        {"a #if", "a directive must begin its line"},
        {"a \\ \nb", "very last character"},
        {"a\xc2\xa0= b", "the byte 0xc2"},
        {"\xff\xfe#", "UTF-16"},
        {"08", "08 is not a valid number"},
        {"0x", "not a valid number"},
        {"1e", "not a valid number"},
        {"#version 330\n1f", "not a valid number"},
        {"1u", "needs #version 130"},
        {"#version 330\n1.0lf", "needs #version 400"},
        {"#version 400\n1.0Lf", "not a valid number"},
        {"#version 300", "needs the profile 'es'"},
        {"#version 130\n4294967296", "does not fit in 32 bits"},
        {"99999999999999999999", "too large"},
    };
    CHECK_CASES(cases, assert_error);
}

static void a_message_shows_its_place(void **state)
{
    (void)state;
    run("#define BAD @\n\t/* \xe9\x1b */ BAD;\r\nnext");
    assert_string_equal(text_string(&outcome.log), "0:2(11): error: the character @ is not part of GLSL\n"
                                                   "     /* \\xe9\\x1b */ BAD;\n"
                                                   "                    ^\n");
    run("\xef\xbb\xbf$");
    assert_error("0:1(1): error: the character $ is not part of GLSL\n    $\n    ^\n");

    static char long_line[20001];
    memset(long_line, ';', sizeof long_line - 1);
    long_line[10000] = '$';
    run(long_line);
    assert_error("0:1(10001): ");
    assert_in_range(outcome.log.length, 100, 500);
}

static void saved_files_read_as_clean_ones(void **state)
{
    (void)state;
#define SAVED(text) \
    { \
        text, sizeof(text) - 1 \
    }
    static const struct {
        const char *text;
        size_t length;
    } files[] = {
        SAVED("#version 330\n#define A \\\n 1\nA __LINE__\n"),
        SAVED("\xef\xbb\xbf#version 330\r\n#define A \\\r\n 1\r\nA __LINE__\r\n"),
        SAVED("#version 330\r#define A \\\r 1\rA __LINE__"),
        SAVED("#version 330\n\xef\xbb\xbf#define A \\\n 1\nA __LINE__\n\0"),
        SAVED("#version 330\n\0#define A \\\n 1\nA __LINE__ // end"),
        SAVED("#version 330 // C:\\shaders\\\n#define A \\\n 1 // \x95\x5c\nA __LINE__"),
    };
    for (size_t i = 0; i < COUNT(files); i++) {
        run_bytes(files[i].text, files[i].length);
        assert_tokens("1 4");
    }

    for (int byte = 0; byte < 256; byte++) {
        char text[64];
        int in_line = byte == '\n' || byte == '\r' ? ' ' : byte;
        int length =
            snprintf(text, sizeof text, "/*%c*/a//%c\nb\n#if 0\n%c \n#endif\nc", byte, in_line, byte);
        run_bytes(text, (size_t)length);
        assert_tokens("a b c");
    }
}

static void repeat(Text *text, const char *part, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        text_append(text, part, strlen(part));
}

static void run_and_free(Text *text)
{
    run(text_string(text));
    text_free(text);
}

static void run_nested(const char *head, const char *open, const char *middle, const char *close,
                       const char *tail, unsigned depth)
{
    Text text = {0};
    repeat(&text, head, 1);
    repeat(&text, open, depth);
    repeat(&text, middle, 1);
    repeat(&text, close, depth);
    repeat(&text, tail, 1);
    run_and_free(&text);
}

static void depth_alone_has_no_limit(void **state)
{
    (void)state;
    enum { DEPTH = 50000 };
    run_nested("", "#if 1\n", "a\n", "#endif\n", "", DEPTH);
    assert_tokens("a");
    run_nested("#if ", "-(", "1", ")", "\na\n#endif", DEPTH);
    assert_tokens("a");

    Text chain = {0};
    for (unsigned i = 0; i < DEPTH; i++)
        text_printf(&chain, "#define M%u(x) M%u(x)\n", i, i + 1);
    text_printf(&chain, "M0(a)");
    run_and_free(&chain);
    assert_tokens("M50000 ( a )");
}

static void expansion_has_limits(void **state)
{
    (void)state;
    run_nested("#define F(x) x\n", "F(", "a", ")", "", 64);
    assert_tokens("a");
    run_nested("#define F(x) x\n", "F(", "a", ")", "", 65);
    assert_error("more than 64 deep");
    run_nested("#define F(x) ((x) * 2.5)\n", "colour += F(normal.xyz);\n", "", "", "", 110000);
    assert_false(outcome.failed);
    run_nested("#define F(x) x x\n", "F(", "a", ")", "", 40);
    assert_error("limit of 2097152 tokens");
    run_nested("#define J(x) x##x\n#define F(x) J(x)\n", "F(", "a", ")", "", 40);
    assert_error("limit of 2097152 tokens");

    Text nothing = {0};
    text_printf(&nothing, "#define M0\n");
    for (unsigned i = 0; i < 40; i++)
        text_printf(&nothing, "#define M%u M%u M%u\n", i + 1, i, i);
    text_printf(&nothing, "M40");
    run_and_free(&nothing);
    assert_error("limit of 2097152 tokens");

    run_nested("", "#extension GL_NO_such : warn\n", "", "", "", 10000);
    assert_false(outcome.failed);
    assert_in_range(outcome.log.length, 1000, 20000);
}

/* Whatever the text, the outcome is tokens or a message in printable ASCII. */
static void random_text_is_safe(void **state)
{
    (void)state;
    static const char *const parts[] = {
        "\n#define A", "\n#define F(x,y)",
        "\n#undef A",  "\n#if ",
        "\n#else",     "\n#endif",
        "\n#line ",    "\n",
        " A",          " F(",
        " x",          " y",
        "(",           ")",
        ",",           "##",
        " defined",    " 1",
        "-",           "/",
        "*",           "\\",
        "\xef",        " __LINE__",
    };
    uint32_t seed = 1;
    for (unsigned round = 0; round < 20000; round++) {
        Text text = {0};
        for (unsigned i = 0; i < 1 + round % 24; i++) {
            seed = seed * 1664525 + 1013904223;
            repeat(&text, parts[(seed >> 16) % COUNT(parts)], 1);
        }
        run_and_free(&text);
        assert_int_equal(outcome.failed, strstr(text_string(&outcome.log), "): error: ") != NULL);
        for (const char *at = text_string(&outcome.log); *at; at++)
            assert_true(*at == '\n' || (*at >= ' ' && *at <= '~'));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_cut_into_tokens),
        cmocka_unit_test(macros_expand_as_in_cpp),
        cmocka_unit_test(conditionals_choose_one_branch),
        cmocka_unit_test(conditions_are_64_bit_expressions),
        cmocka_unit_test(lines_and_strings_are_numbered),
        cmocka_unit_test(directives_set_the_dialect),
        cmocka_unit_test(numbers_have_their_values),
        cmocka_unit_test(a_double_has_two_words),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(a_message_shows_its_place),
        cmocka_unit_test(saved_files_read_as_clean_ones),
        cmocka_unit_test(depth_alone_has_no_limit),
        cmocka_unit_test(expansion_has_limits),
        cmocka_unit_test(random_text_is_safe),
    };
    return cmocka_run_group_tests(tests, NULL, forget_outcome);
}
