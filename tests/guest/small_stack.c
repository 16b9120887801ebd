/* A thread with a stack of 128 KiB makes a context, and draws with the deepest shaders that compile. */
#include <pthread.h>

#include "guest.h"
#include "scenes.h"

/* The promise is for optimised builds. Others have much larger frames. */
#if defined(__OPTIMIZE__) && !SANITIZED
enum { STACK_SIZE = 128 << 10 };
#else
enum { STACK_SIZE = 8 << 20 };
#endif

enum { TOO_DEEP = 1024 };

/* `opening` and `closing` repeat, and are formats for the repeat's number and the next. `middle` is one for
 * the count. Each shader gives 1 when `x` is 1. */
typedef struct Shape {
    int least; /* depth that must compile */
    const char *start, *opening, *middle, *closing, *end;
} Shape;

#define MAIN "void main() { "

static const Shape shapes[] = {
    {256, MAIN "y = ", "x * (", "x", ")", ";}"},
    {256, MAIN "y = ", "abs(", "x", ")", ";}"},
    {256, MAIN "y = ", "x < -%d ? 0 : ", "x", "", ";}"},
    {256, "uniform int a[2];" MAIN "y = 1 + ", "a[", "int(x)", "]", ";}"},
    {128, "uniform sampler2D t;" MAIN "y = ", "textureLod(t, vec2(0), ", "x", ").a", ";}"},
    {256, "float f(float a) { return a * x; }" MAIN "y = ", "f(", "x", ")", ";}"},
    {256, MAIN, "if (x > -%d) {", "y = x;", "}", "}"},
    {256, MAIN, "for (int i = 0; i < x; i++) {", "y = x;", "}", "}"},
    {256, MAIN, "switch (int(x)) { case 1: ", "y = x;", "}", "}"},
    {256, "float f0() { return x; }", "float f%2$d() { return f%1$d(); }", MAIN "y = f%d(); }", "", ""},
    {100, "void f0() { y = x; }", "void f%2$d() { for (int i = 0; i < x; i++) f%1$d(); }", MAIN "f%d(); }",
     "", ""},
    {30, "#define M(a) a\n" MAIN "y = ", "M(", "x", ")", ";}"},
    {30, "#if ", "(", "1", ")", "\n" MAIN "y = x; }\n#endif"},
    {30, "struct S0 { float a; };", "struct S%2$d { S%1$d a; };",
     "uniform S%d s, t;" MAIN "y = s == t ? x : 0; }", "", ""},
};

static char *write_source(const Shape *shape, int depth)
{
    char *source = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&source, &size);
    fprintf(text, "#version 460\nin float x; out float y;\n%s", shape->start);
    for (int i = 0; i < depth; i++)
        fprintf(text, shape->opening, i, i + 1);
    fprintf(text, shape->middle, depth);
    for (int i = 0; i < depth; i++)
        fputs(shape->closing, text);
    fputs(shape->end, text);
    fclose(text);
    return source;
}

/* Uses the program if it links. */
static bool links(const Shape *shape, int depth)
{
    char *source = write_source(shape, depth);
    GLuint shader = glCreateShader(GL_FRAGMENT_SHADER);
    GLuint program =
        assemble(FULL_SCREEN "out float x; void main() { gl_Position = corner(); x = 1; }", NULL, NULL);
    glShaderSource(shader, 1, (const char *[]){source}, NULL);
    free(source);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glLinkProgram(program);
    if (!program_integer(program, GL_LINK_STATUS))
        return false;
    glUseProgram(program);
    return true;
}

static void *draw_deepest(void *argument)
{
    const Shape *shape = argument;
    harness_set_up(NULL);
    int depth = 0;
    for (int step = TOO_DEEP / 2; step; step /= 2)
        if (links(shape, depth + step))
            depth += step;
    if (depth < shape->least)
        fail_msg("%s nests only %d deep", shape->opening, depth);
    draw_full_screen();
    assert_pixel(1, 1, 255, 0, 0, 255);
    return NULL;
}

static void *draw_scenes(void *unused)
{
    static SceneResult result;
    for (int is_legacy = 0; is_legacy < 2; is_legacy++) {
        (is_legacy ? harness_set_up_legacy : harness_set_up)(NULL);
        (is_legacy ? scene_legacy : scene_core)(&result);
        assert_true(result.words[0] > 0);
        harness_tear_down(NULL);
    }
    return unused;
}

/* In a child, so that a fault is told apart from the others, and cmocka never jumps between threads. */
static bool fits(void *(*function)(void *), const void *argument)
{
    pid_t child = start_child();
    if (!child) {
        pthread_attr_t attributes;
        pthread_t thread;
        pthread_attr_init(&attributes);
        pthread_attr_setstacksize(&attributes, STACK_SIZE);
        pthread_attr_setguardsize(&attributes, 1 << 20);
        assert_int_equal(pthread_create(&thread, &attributes, function, (void *)argument), 0);
        _exit(pthread_join(thread, NULL));
    }
    return wait_for(child) == 0;
}

static void whole_scenes_fit(void **state)
{
    assert_true(fits(draw_scenes, NULL));
}

static void the_deepest_shaders_fit(void **state)
{
    for (size_t i = 0; i < COUNT(shapes); i++)
        if (!fits(draw_deepest, &shapes[i]))
            fail_msg("that was with %s", shapes[i].opening);
}

int main(void)
{
    /* So that the small stack does all the work. */
    setenv("SMALTI_THREADS", "1", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_scenes_fit),
        cmocka_unit_test(the_deepest_shaders_fit),
    };
    return RUN_API_TESTS(tests);
}
