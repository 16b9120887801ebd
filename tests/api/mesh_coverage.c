/* Properties of coverage: a mesh has neither cracks nor overlaps, and a strip of lines has no gaps. */
#include <math.h>

#include "primitives.h"

enum { WIDTH = 150, HEIGHT = 101, CELLS = 12 };

typedef enum Clipping { INSIDE_GUARD_BAND, PAST_GUARD_BAND, BY_USER_PLANE, BY_NEAR_PLANE } Clipping;

/* A jittered grid that covers the viewport. Some vertices lie exactly on samples, and each has its own w. */
static size_t make_mesh(uint64_t *seed, float reach, Vertex *triangles)
{
    Vertex grid[CELLS + 1][CELLS + 1];
    for (int row = 0; row <= CELLS; row++) {
        for (int column = 0; column <= CELLS; column++) {
            bool is_exact = random_below(seed, 2);
            float w = is_exact ? 1 : random_between(seed, 0.5F, 4), place[2];
            for (int axis = 0; axis < 2; axis++) {
                int index = axis ? row : column;
                float size = axis ? HEIGHT : WIDTH;
                float pixels = ((float)index + random_between(seed, -0.2F, 0.2F)) * size / CELLS;
                place[axis] = (is_exact ? roundf(pixels * 2) / 2 : pixels) * 2 / size - 1;
                if (index == 0 || index == CELLS)
                    place[axis] = index ? reach : -reach;
            }
            grid[row][column] = (Vertex){{place[0] * w, place[1] * w, 0, w}, {random_between(seed, -1, 1)}};
        }
    }
    static const int corners[2][6] = {{0, 1, 3, 0, 3, 2}, {0, 2, 1, 1, 2, 3}};
    size_t count = 0;
    for (int row = 0; row < CELLS; row++) {
        for (int column = 0; column < CELLS; column++) {
            /* The outer cells are far from square, and only one diagonal is sure to stay inside. */
            bool is_outer = row == 0 || column == 0 || row == CELLS - 1 || column == CELLS - 1;
            bool falls = is_outer ? (row < CELLS / 2) != (column < CELLS / 2) : random_below(seed, 2);
            for (int i = 0; i < 6; i++)
                triangles[count++] = grid[row + corners[falls][i] / 2][column + corners[falls][i] % 2];
        }
    }
    return count;
}

static GLuint count_samples_with_stencil(GLenum compare, GLint reference)
{
    GLuint query, samples;
    glGenQueries(1, &query);
    build_program(NULL, GLSL(330, void main(){}));
    glStencilFunc(compare, reference, 0xff);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    draw_full_screen();
    glEndQuery(GL_SAMPLES_PASSED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &samples);
    return samples;
}

/* A mesh that is clipped in two is drawn once for each side of the plane. */
static void check_meshes(GLsizei samples, Clipping clipping)
{
    make_multisample_framebuffer(WIDTH, HEIGHT, samples, GL_RGBA8, GL_DEPTH24_STENCIL8);
    GLuint program = build_program(GLSL(330, layout(location = 0) in vec4 position; layout(location = 1) in vec4 side;
                                        uniform float user, near; void main() {
                                            gl_Position = position;
                                            gl_Position.z = near * side.x * 0.25 + 0.125 * (1.0 - abs(near));
                                            gl_ClipDistance[0] = user * side.x;
                                        }),
                                   GLSL(330, void main(){}));
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glEnable(GL_STENCIL_TEST);
    for (uint64_t round = 0; round < 6; round++) {
        static Vertex triangles[CELLS * CELLS * 6];
        uint64_t seed = round * 16 + (uint64_t)samples;
        size_t count = make_mesh(&seed, clipping == PAST_GUARD_BAND ? 900 : 1.25F, triangles);
        glClear(GL_STENCIL_BUFFER_BIT);
        glUseProgram(program);
        glStencilFunc(GL_ALWAYS, 0, 0xff);
        glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
        if (clipping == BY_USER_PLANE)
            glEnable(GL_CLIP_DISTANCE0);
        for (int sign = clipping >= BY_USER_PLANE ? -1 : 1; sign <= 1; sign += 2) {
            glUniform1f(glGetUniformLocation(program, clipping == BY_NEAR_PLANE ? "near" : "user"),
                        (float)sign);
            draw_vertices(GL_TRIANGLES, triangles, count);
        }
        glDisable(GL_CLIP_DISTANCE0);
        assert_int_equal(count_samples_with_stencil(GL_EQUAL, 1), WIDTH * HEIGHT * (samples ? samples : 1));
    }
}

static void check_all_sample_counts(Clipping clipping)
{
    for (GLsizei samples = 0; samples <= get_integer(GL_MAX_SAMPLES); samples += 4)
        check_meshes(samples, clipping);
}

static void a_mesh_covers_each_sample_once(void **state)
{
    check_all_sample_counts(INSIDE_GUARD_BAND);
}

static void a_huge_mesh_covers_each_sample_once(void **state)
{
    check_all_sample_counts(PAST_GUARD_BAND);
}

static void both_sides_of_a_clip_plane_cover_each_sample_once(void **state)
{
    check_all_sample_counts(BY_USER_PLANE);
}

static void both_sides_of_the_near_plane_cover_each_sample_once(void **state)
{
    check_all_sample_counts(BY_NEAR_PLANE);
}

static void a_shallow_strip_of_lines_has_one_pixel_in_each_column(void **state)
{
    make_framebuffer(WIDTH, HEIGHT, GL_RGBA8, GL_NONE);
    USE_COLOUR_PROGRAM("");
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (uint64_t round = 0; round < 40; round++) {
        Vertex strip[200];
        uint64_t seed = round;
        size_t count = 0;
        float x = -3, y = HEIGHT / 2.0F;
        while (count == 0 || strip[count - 1].position[0] * (round % 2 ? -1.0F : 1.0F) < 1.02F) {
            strip[count++] = (Vertex){
                {(2 * x / WIDTH - 1) * (round % 2 ? -1.0F : 1.0F), 2 * y / HEIGHT - 1, 0, 1}, {1 / 255.0F}};
            float run = (float)(1 + random_below(&seed, 24)) / 4;
            x += run;
            y += run * (float)((int)random_below(&seed, 7) - 3) / 4;
        }
        glClear(GL_COLOR_BUFFER_BIT);
        draw_vertices(GL_LINE_STRIP, strip, count);

        static uint8_t pixels[HEIGHT][WIDTH][4];
        glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        for (int column = 0; column < WIDTH; column++) {
            int total = 0;
            for (int row = 0; row < HEIGHT; row++)
                total += pixels[row][column][0];
            assert_int_equal(total, 1);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(a_mesh_covers_each_sample_once),
        API_TEST(a_huge_mesh_covers_each_sample_once),
        API_TEST(both_sides_of_a_clip_plane_cover_each_sample_once),
        API_TEST(both_sides_of_the_near_plane_cover_each_sample_once),
        API_TEST(a_shallow_strip_of_lines_has_one_pixel_in_each_column),
    };
    return RUN_API_TESTS(tests);
}
