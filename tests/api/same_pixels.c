/* Random scenes give the same bytes however they are shaded: in order or visibility first, on any number of
 * threads, and on either back end. The settings are read once, so each way runs in a process of its own. */
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "primitives.h"

enum { SCENES = 36, WIDTH = 139, HEIGHT = 77, DRAWS = 14 };

static const char *const fragment_shaders[] = {
    COLOUR_FRAGMENT_SHADER(""),
    GLSL(330, in vec4 colour; uniform sampler2D image; out vec4 result;
         void main() { result = texture(image, colour.xy * 3.0) * colour + fwidth(colour.z); }),
    GLSL(330, in vec4 colour; out vec4 result; void main() {
        if (fract(colour.x * 9.0) < 0.4)
            discard;
        result = colour;
    }),
    GLSL(330, in vec4 colour; out vec4 result; void main() {
        gl_FragDepth = colour.y;
        result = vec4(gl_FrontFacing, gl_FragCoord.z, float(gl_PrimitiveID % 7) / 7.0, colour.w);
    }),
    GLSL(330, in vec4 colour; out vec4 result; void main() {
        result = colour;
        while (result.x < 0.9)
            result = result * 1.25 + sin(result.yzwx) * 0.01 + 0.02;
    }),
};

#define PICK(seed, ...) ((GLenum[]){__VA_ARGS__})[random_below(seed, COUNT(((GLenum[]){__VA_ARGS__})))]

static void set_capability(uint64_t *seed, GLenum capability, uint32_t percent)
{
    (random_below(seed, 100) < percent ? glEnable : glDisable)(capability);
}

static void set_random_state(uint64_t *seed)
{
    set_capability(seed, GL_DEPTH_TEST, 80);
    set_capability(seed, GL_BLEND, 25);
    set_capability(seed, GL_STENCIL_TEST, 15);
    set_capability(seed, GL_SCISSOR_TEST, 15);
    set_capability(seed, GL_CULL_FACE, 20);
    set_capability(seed, GL_SAMPLE_ALPHA_TO_COVERAGE, 10);
    glDepthFunc(PICK(seed, GL_LESS, GL_LESS, GL_LESS, GL_LESS, GL_GEQUAL, GL_NOTEQUAL));
    glDepthMask(random_below(seed, 5) != 0);
    glColorMask(random_below(seed, 8) != 0, GL_TRUE, GL_TRUE, GL_TRUE);
    if (random_below(seed, 10) == 0)
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glStencilFunc(GL_GEQUAL, 2, 3);
    glStencilOp(GL_DECR, GL_KEEP, GL_INCR);
    glScissor(13, 5, 101, 62);
    glPolygonMode(GL_FRONT_AND_BACK, random_below(seed, 12) ? GL_FILL : GL_LINE);
    glPointSize(random_between(seed, 1, 6));
}

static void draw_random_primitives(uint64_t *seed)
{
    static Vertex vertices[9000];
    bool is_fine = random_below(seed, 4) == 0;
    size_t count = is_fine ? COUNT(vertices) : 3 * (1 + (size_t)random_below(seed, 10));
    float size = is_fine ? 0.04F : 1.1F, centre[2] = {0};
    for (size_t i = 0; i < count; i++) {
        float w = random_between(seed, 0.7F, 1.5F);
        for (int axis = 0; axis < 2; axis++) {
            if (i % 6 == 0)
                centre[axis] = random_between(seed, -1, is_fine ? 0 : 1);
            vertices[i].position[axis] = (centre[axis] + random_between(seed, -size, size)) * w;
        }
        vertices[i].position[2] = random_between(seed, -1.1F, 1.1F) * w;
        vertices[i].position[3] = w;
        for (int k = 0; k < 4; k++)
            vertices[i].colour[k] = random_between(seed, 0, 1);
    }
    draw_vertices(PICK(seed, GL_TRIANGLES, GL_TRIANGLES, GL_TRIANGLES, GL_TRIANGLES, GL_LINES, GL_POINTS),
                  vertices, count);
}

static uint64_t hash_pixels(uint64_t hash, GLenum format, GLenum type, size_t words_each)
{
    static uint32_t words[WIDTH * HEIGHT * 4];
    glReadPixels(0, 0, WIDTH, HEIGHT, format, type, words);
    for (size_t i = 0; i < words_each * WIDTH * HEIGHT; i++)
        hash = (hash ^ words[i] ^ hash >> 29) * 0x9e3779b97f4a7c15U;
    return hash;
}

static uint64_t draw_scene(uint64_t seed, const GLuint *programs)
{
    GLenum format = PICK(&seed, GL_RGBA8, GL_RGBA8, GL_RGBA16F);
    GLuint resolved = make_framebuffer(WIDTH, HEIGHT, format, GL_DEPTH24_STENCIL8), query, passed;
    make_multisample_framebuffer(WIDTH, HEIGHT, (GLsizei)PICK(&seed, 0, 0, 0, 4, 8), format,
                                 GL_DEPTH24_STENCIL8);
    glGenQueries(1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    for (int i = 0; i < DRAWS; i++) {
        set_random_state(&seed);
        if (i == 0 || random_below(&seed, 20) == 0) {
            glDepthMask(GL_TRUE);
            glClear(GL_DEPTH_BUFFER_BIT | GL_COLOR_BUFFER_BIT);
        }
        glUseProgram(programs[random_below(&seed, 2) ? 0 : random_below(&seed, COUNT(fragment_shaders))]);
        draw_random_primitives(&seed);
    }
    glEndQuery(GL_SAMPLES_PASSED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &passed);
    assert_true(passed > 0);

    glDisable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved);
    glBlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT,
                      GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, resolved);
    return hash_pixels(hash_pixels(passed, GL_RGBA, GL_FLOAT, 4), GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, 1);
}

static void draw_scenes(uint64_t hashes[SCENES])
{
    harness_set_up(NULL);
    GLuint programs[COUNT(fragment_shaders)], texture;
    for (size_t i = 0; i < COUNT(programs); i++)
        programs[i] = build_program(COLOUR_VERTEX_SHADER(""), fragment_shaders[i]);
    uint32_t texels[32 * 32];
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT(texels); i++)
        texels[i] = random_below(&seed, UINT32_MAX);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 32, 32, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glGenerateMipmap(GL_TEXTURE_2D);
    for (uint64_t i = 0; i < SCENES; i++)
        hashes[i] = draw_scene(i, programs);
    harness_tear_down(NULL);
}

static void draw_scenes_with(const char *threads, const char *backend, const char *debug,
                             uint64_t hashes[SCENES])
{
    int ends[2], status;
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    if (child == 0) {
        setenv("SMALTI_THREADS", threads, 1);
        setenv("SMALTI_DEBUG", debug, 1);
        setenv("CMOCKA_TEST_ABORT", "1", 1);
        if (backend)
            setenv("SMALTI_BACKEND", backend, 1);
        draw_scenes(hashes);
        _exit(write(ends[1], hashes, SCENES * sizeof *hashes) < 0);
    }
    close(ends[1]);
    assert_int_equal(read(ends[0], hashes, SCENES * sizeof *hashes), SCENES * sizeof *hashes);
    close(ends[0]);
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
}

static uint64_t in_order[SCENES];

static int draw_in_order(void **state)
{
    draw_scenes_with("1", NULL, "in-order", in_order);
    return 0;
}

static void assert_same_with(const char *threads, const char *backend)
{
    uint64_t hashes[SCENES];
    draw_scenes_with(threads, backend, "", hashes);
    for (int i = 0; i < SCENES; i++)
        if (hashes[i] != in_order[i])
            fail_msg("scene %d differs", i);
}

static void visibility_first_changes_nothing(void **state)
{
    assert_same_with("1", NULL);
}

static void threads_change_nothing(void **state)
{
    assert_same_with("2", NULL);
    assert_same_with("7", NULL);
}

static void the_back_end_changes_nothing(void **state)
{
    assert_same_with("2", "avx2");
    assert_same_with("2", "interpreter");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(visibility_first_changes_nothing),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(the_back_end_changes_nothing),
    };
    return cmocka_run_group_tests(tests, draw_in_order, NULL);
}
