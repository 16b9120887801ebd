/* Long and deep shaders: below the limits they link on a small stack, and above them they get an error. */
#include <pthread.h>

#include "glsl_stage.h"

/* The promise is for optimised builds. Others have much larger frames. */
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
enum { STACK_SIZE = 128 << 10 };
#else
enum { STACK_SIZE = 4 << 20 };
#endif

/* A source is `start`, `opening` many times, `middle`, `closing` as many times, and `end`. In the two that
 * repeat, '@' stands for the repeat's number and '$' for the one before. */
typedef struct Shape {
    const char *start, *opening, *middle, *closing, *end;
} Shape;

typedef struct Job {
    Text source, log;
    GlslResult result;
} Job;

static void *build(void *argument)
{
    Job *job = argument;
    ShaderModule *module = NULL;
    job->result = build_stage(STAGE_FRAGMENT, (const char *[]){job->source.data, NULL}, &job->log, &module);
    shader_module_free(module);
    return NULL;
}

static void repeat(Text *text, const char *pattern, unsigned first, unsigned last)
{
    for (unsigned number = first; number <= last; number++)
        for (const char *c = pattern; *c; c++)
            if (*c == '@' || *c == '$')
                text_printf(text, "%u", number - (*c == '$'));
            else
                text_append(text, c, 1);
}

/* `cause` is part of the error, or NULL for none. */
static void check_shape(const Shape *shape, unsigned count, const char *cause)
{
    Job job = {0};
    text_printf(&job.source, "#version 460\nin float x; flat in int i; out float y;\n%s", shape->start);
    repeat(&job.source, shape->opening, 1, count);
    repeat(&job.source, shape->middle, count, count);
    repeat(&job.source, shape->closing, 1, count);
    text_printf(&job.source, "%s", shape->end);

    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    assert_int_equal(pthread_create(&thread, &attributes, build, &job), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);

    if (cause ? job.result != GLSL_ERROR || !strstr(job.log.data, cause) : job.result != GLSL_OK)
        fail_msg("%u times \"%s\" gives: %.200s", count, shape->opening, text_string(&job.log));
    text_free(&job.source);
    text_free(&job.log);
}

#define MAIN "void main() { "

static void long_shaders_link(void **state)
{
    (void)state;
    static const Shape shapes[] = {
        {MAIN, "y = y * x + @.0;", "", "", "}"},
        {MAIN "float v0 = x;", "float v@ = v$ * x;", "y = v@;", "", "}"},
        {MAIN "y = x", " + x * @.0", ";", "", "}"},
        {MAIN "y = float(x > 0", " && x != @", ");", "", "}"},
        {MAIN "y = x", ", y += x", ";", "", "}"},
        {MAIN, "if (i == @) y = @.0; else ", "y = x;", "", "}"},
        {MAIN "switch (i) {", "case @: y = @.0; break;", "}", "", "}"},
        {"const float table[] = float[](0", ", @", ");" MAIN "y = table[i];", "", "}"},
        {MAIN "float big[65536];", "big[@] = x;", "y = big[i];", "", "}"},
    };
    for (size_t i = 0; i < COUNT(shapes); i++)
        check_shape(&shapes[i], 20000, NULL);
}

static void nesting_has_a_limit(void **state)
{
    (void)state;
    static const Shape shapes[] = {
        {MAIN "y = ", "(", "x", ")", ";}"},
        {MAIN "y = ", "@.0 + x * (", "x", ")", ";}"},
        {MAIN "y = ", "-(", "x", ")", ";}"},
        {MAIN "y = ", "- ", "x", "", ";}"},
        {MAIN "y = ", "abs(", "x", ")", ";}"},
        {MAIN "y = ", "float(", "x", ")", ";}"},
        {MAIN, "y = ", "x", "", ";}"},
        {MAIN "y = ", "x < @ ? x * @ : ", "x", "", ";}"},
        {"uniform int a[2];" MAIN "y = ", "a[", "i", "]", ";}"},
        {"float f(float a) { return a * x; }" MAIN "y = ", "f(", "x", ")", ";}"},
        {MAIN, "{", "y = x;", "}", "}"},
        {MAIN, "if (x > @) {", "y = x;", "}", "}"},
        {MAIN, "for (int j = 0; j < i; j++) {", "y += x;", "}", "}"},
        {MAIN, "switch (i) { case @: ", "y = x;", "}", "}"},
        {"float f0() { return x; }", "float f@() { return f$(); }", MAIN "y = f@();", "", "}"},
    };
    for (size_t i = 0; i < COUNT(shapes); i++) {
        check_shape(&shapes[i], 256, NULL);
        check_shape(&shapes[i], 5000, "nested");
    }
    check_shape(&(Shape){MAIN "y = vec2(x)", ".yx", ".x;", "", "}"}, 5000, "nested");
    check_shape(&(Shape){MAIN "int a", "[1]", ";", "", "}"}, 100, "nested");
    check_shape(&(Shape){MAIN "int a[1] = ", "{", "1", "}", ";}"}, 5000, "cannot initialise");
    check_shape(&(Shape){"struct S0 { int a; };", "struct S@ { S$ a; };", MAIN, "", "}"}, 100, "nested");
}

static void size_has_a_limit(void **state)
{
    (void)state;
    check_shape(&(Shape){"void f0() { y = y * x + x; }", "void f@() { f$(); f$(); }", MAIN "f@();", "", "}"},
                40, "too large");
    check_shape(&(Shape){"struct S0 { int a; };", "struct S@ { S$ a, b; };", MAIN, "", "}"}, 30, "too large");
    check_shape(&(Shape){MAIN "mat4 a[2000000000];", "", "", "", "}"}, 0, "too large");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_shaders_link),
        cmocka_unit_test(nesting_has_a_limit),
        cmocka_unit_test(size_has_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
