/* Memory stays flat in long runs, and comes back after it has run out. */
#include <malloc.h>
#include <sys/resource.h>

#include "guest.h"

enum { KIB = 1 << 10, MIB = 1 << 20 };

/* The heap in use, and all that is mapped apart from the heap. */
static long bytes_in_use(void)
{
    struct mallinfo2 heap = mallinfo2();
    return process_status("VmSize:") * KIB - (long)heap.fordblks;
}

/* The first cycles fill the caches. A sanitizer finds leaks itself. */
static void assert_flat(void (*cycle)(int number), int warm_up, int count, long allowed)
{
    long before = 0;
    for (int number = 0; number < (warm_up + count) / (SANITIZED ? 20 : 1); number++) {
        if (number == warm_up)
            before = bytes_in_use();
        cycle(number);
    }
    long growth = SANITIZED ? 0 : bytes_in_use() - before;
    print_message("%d cycles: %+ld KiB\n", count, growth / KIB);
    assert_true(growth <= allowed);
}

static void draw_new_program(int number)
{
    char source[256];
    snprintf(source, sizeof source,
             "#version 450\nout vec4 colour; void main() { colour = unpackUnorm4x8(%du); }", number);
    GLuint program = build_program(NULL, source);
    draw_full_screen();
    assert_pixel(3, 3, (uint8_t)number, (uint8_t)(number >> 8), 0, 0);
    glDeleteProgram(program);
}

static void programs(void **state)
{
    assert_flat(draw_new_program, 2000, 1000, 256 * KIB);
}

static void draw_in_new_context(int number)
{
    (number % 2 ? harness_set_up : harness_set_up_legacy)(NULL);
    make_framebuffer(100, 100, GL_RGBA8, GL_DEPTH24_STENCIL8);
    draw_new_program(number);
    harness_tear_down(NULL);
}

static void contexts(void **state)
{
    assert_flat(draw_in_new_context, 100, 400, 256 * KIB);
}

/* Nothing flushes these draws, and each leaves a buffer and a texture that only the draw holds. */
static void draw_with_new_objects(int number)
{
    GLuint texture = bind_new_texture(GL_TEXTURE_2D), query = begin_count(GL_SAMPLES_PASSED, 0);
    GLuint buffer = make_indexed_buffer(GL_UNIFORM_BUFFER, 0, (size_t)4 * KIB);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 32, 32);
    glUniform1f(0, 1);
    draw_full_screen();
    glEndQuery(GL_SAMPLES_PASSED);
    glDeleteQueries(1, &query);
    glDeleteTextures(1, &texture);
    glDeleteBuffers(1, &buffer);
}

static void draw_again(int number)
{
    glUniform1f(0, 1);
    draw_full_screen();
}

/* What is recorded has a bound, and comes and goes below it. */
static void draws(void **state)
{
    make_framebuffer(1, 1, GL_R32F, GL_NONE);
    build_program(NULL, GLSL(450, layout(location = 0) uniform float one; uniform sampler2D picture;
                             uniform Block { float zero; }; out vec4 sum;
                             void main() { sum = vec4(one + zero + texture(picture, vec2(0)).r); }));
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    assert_flat(draw_with_new_objects, 10000, 30000, 64 * MIB);
    assert_flat(draw_again, 100000, 400000, 16 * MIB);
    assert_pixel_near(0, 0, SANITIZED ? 540000 / 20 : 540000, 0, 0, 1, 0);
}

static void fill_the_address_space(void)
{
    enum { EDGE = 4096, EACH = EDGE * EDGE * 4 };
    rlim_t cap = (rlim_t)process_status("VmSize:") * KIB + (rlim_t)5 * EACH;
    assert_int_equal(setrlimit(RLIMIT_AS, &(struct rlimit){cap, cap}), 0);
    GLuint textures[8], buffers[COUNT(textures)], refusals = 0;
    glCreateTextures(GL_TEXTURE_2D, COUNT(textures), textures);
    glCreateBuffers(COUNT(buffers), buffers);
    for (size_t i = 0; i < COUNT(textures); i++) {
        glTextureStorage2D(textures[i], 1, GL_RGBA8, EDGE, EDGE);
        refusals += glGetError() == GL_OUT_OF_MEMORY;
        glNamedBufferData(buffers[i], EACH, NULL, GL_STATIC_DRAW);
        refusals += glGetError() == GL_OUT_OF_MEMORY;
    }
    assert_in_range(refusals, 2 * COUNT(textures) - 6, 2 * COUNT(textures) - 4);
    glDeleteTextures(COUNT(textures), textures);
    glDeleteBuffers(COUNT(buffers), buffers);
    assert_still_draws();
}

static void objects_past_a_cap_on_memory_are_refused(void **state)
{
    if (SANITIZED)
        skip();
    assert_passes_in_child(fill_the_address_space);
}

int main(void)
{
    setenv("SMALTI_THREADS", "1", 1);
    const struct CMUnitTest tests[] = {
        API_TEST(objects_past_a_cap_on_memory_are_refused),
        API_TEST(programs),
        cmocka_unit_test(contexts),
        API_TEST(draws),
    };
    return RUN_API_TESTS(tests);
}
