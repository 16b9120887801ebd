/* Multisampled rasterisation, checked sample by sample. */
#include <math.h>

#include "primitives.h"

static GLuint target, texture;

static void make_target(GLsizei samples)
{
    glCreateTextures(GL_TEXTURE_2D_MULTISAMPLE, 1, &texture);
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, texture);
    glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, samples, GL_RGBA32F, TEST_SIZE, TEST_SIZE, GL_TRUE);
    target = make_multisample_framebuffer(TEST_SIZE, TEST_SIZE, samples, GL_RGBA32F, GL_DEPTH_COMPONENT24);
    glNamedFramebufferTexture(target, GL_COLOR_ATTACHMENT0, texture, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

typedef struct Samples {
    float colours[8][4];
    float positions[8][2];
    unsigned covered; /* a bit for each sample with any alpha */
} Samples;

static Samples read_samples(int x, int y)
{
    Samples samples = {0};
    GLint count = get_integer(GL_SAMPLES), program = get_integer(GL_CURRENT_PROGRAM);
    make_framebuffer(count, 1, GL_RGBA32F, GL_NONE);
    GLuint reader =
        build_program(NULL, GLSL(330, uniform sampler2DMS image; uniform ivec2 pixel; out vec4 result;
                                             void main() { result = texelFetch(image, pixel, int(gl_FragCoord.x)); }));
    glUniform2i(glGetUniformLocation(reader, "pixel"), x, y);
    draw_full_screen();
    glReadPixels(0, 0, count, 1, GL_RGBA, GL_FLOAT, samples.colours);

    glUseProgram((GLuint)program);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glViewport(0, 0, TEST_SIZE, TEST_SIZE);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        glGetMultisamplefv(GL_SAMPLE_POSITION, i, samples.positions[i]);
        samples.covered |= (unsigned)(samples.colours[i][3] != 0) << i;
    }
    return samples;
}

#define FOR_EACH_SAMPLE_COUNT(count) \
    for (int count = 4; count <= get_integer(GL_MAX_SAMPLES) && (make_target(count), true); count *= 2)

static void triangles_cover_the_samples_at_their_reported_positions(void **state)
{
    USE_COLOUR_PROGRAM("");
    FOR_EACH_SAMPLE_COUNT(count)
    {
        draw_vertices(GL_TRIANGLES, (Vertex[]){at(-9, -9), at(16.03F, -9), at(-9, 16.03F)}, 3);
        Samples samples = read_samples(3, 3);
        for (int i = 0; i < count; i++)
            assert_int_equal(samples.covered >> i & 1,
                             samples.positions[i][0] + samples.positions[i][1] < 1.03F);
    }
}

static void lines_are_rectangles_and_points_are_squares(void **state)
{
    USE_COLOUR_PROGRAM("");
    FOR_EACH_SAMPLE_COUNT(count)
    {
        draw_vertices(GL_LINES, (Vertex[]){at(1, 3), at(5.5F, 3)}, 2);
        draw_vertices(GL_POINTS, (Vertex[]){at(10, 10)}, 1);
        Samples line = read_samples(5, 3), point = read_samples(9, 10);
        for (int i = 0; i < count; i++) {
            assert_int_equal(line.covered >> i & 1,
                             line.positions[i][0] < 0.5F && line.positions[i][1] < 0.5F);
            assert_int_equal(point.covered >> i & 1,
                             point.positions[i][0] > 0.5F && point.positions[i][1] < 0.5F);
        }
    }
}

static void depth_is_tested_at_each_sample(void **state)
{
    USE_COLOUR_PROGRAM("");
    glEnable(GL_DEPTH_TEST);
    FOR_EACH_SAMPLE_COUNT(count)
    {
        draw_layer(2 * 3.5F / TEST_SIZE - 1, 0, 0, 0, 0);
        Vertex ramp[] = {at(0, -40), at(16, 8), at(0, 40)};
        for (int i = 0; i < 3; i++)
            ramp[i].position[2] = ramp[i].position[0];
        draw_vertices(GL_TRIANGLES, ramp, 3);
        Samples samples = read_samples(3, 8);
        for (int i = 0; i < count; i++)
            assert_int_equal(samples.covered >> i & 1, samples.positions[i][0] < 0.5F);
    }
}

static void with_multisampling_off_the_centre_decides(void **state)
{
    USE_COLOUR_PROGRAM("");
    glDisable(GL_MULTISAMPLE);
    FOR_EACH_SAMPLE_COUNT(count)
    {
        draw_vertices(GL_TRIANGLES, (Vertex[]){at(3.4F, -40), at(3.4F, 40), at(-40, 0)}, 3);
        assert_int_equal(read_samples(2, 3).covered, count == 4 ? 0x0f : 0xff);
        assert_int_equal(read_samples(3, 3).covered, 0);
    }
}

static void centroid_inputs_stay_inside_the_triangle(void **state)
{
    Vertex corners[] = {coloured(at(3.7F, -40), 0, 0, 0, 1), coloured(at(13.7F, 8), 1, 0, 0, 1),
                        coloured(at(3.7F, 40), 0, 0, 0, 1)};
    for (int centroid = 0; centroid < 2; centroid++) {
        if (centroid)
            USE_COLOUR_PROGRAM("centroid");
        else
            USE_COLOUR_PROGRAM("");
        FOR_EACH_SAMPLE_COUNT(count)
        {
            draw_vertices(GL_TRIANGLES, corners, 3);
            Samples edge = read_samples(3, 8);
            float red = edge.colours[__builtin_ctz(edge.covered)][0];
            assert_true(centroid ? red >= 0 && red < 0.03F : fabsf(red + 0.02F) < 1e-3F);
            assert_float_equal(read_samples(8, 8).colours[0][0], 0.48, 1e-3);
        }
    }
}

static void masks_remove_samples(void **state)
{
    USE_COLOUR_PROGRAM("");
    FOR_EACH_SAMPLE_COUNT(count)
    {
        glEnable(GL_SAMPLE_MASK);
        glSampleMaski(0, 0x95);
        draw_layer(0, 1, 1, 1, 1);
        glDisable(GL_SAMPLE_MASK);
        assert_int_equal(read_samples(3, 3).covered, count == 4 ? 0x05 : 0x95);

        unsigned covered[2];
        for (int inverts = 0; inverts < 2; inverts++) {
            glClear(GL_COLOR_BUFFER_BIT);
            glEnable(GL_SAMPLE_COVERAGE);
            glSampleCoverage(0.25F, (GLboolean)inverts);
            draw_layer(0, 1, 1, 1, 1);
            glDisable(GL_SAMPLE_COVERAGE);
            covered[inverts] = read_samples(3, 3).covered;
        }
        assert_int_equal(__builtin_popcount(covered[0]), count / 4);
        assert_int_equal(covered[0] ^ covered[1], count == 4 ? 0x0f : 0xff);
    }
}

static void alpha_becomes_coverage_and_then_one(void **state)
{
    USE_COLOUR_PROGRAM("");
    glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    glEnable(GL_SAMPLE_ALPHA_TO_ONE);
    FOR_EACH_SAMPLE_COUNT(count)
    {
        for (int quarters = 0; quarters <= 4; quarters++) {
            draw_layer(0, 1, 1, 1, (float)quarters / 4);
            Samples samples = read_samples(3, 3);
            assert_int_equal(__builtin_popcount(samples.covered), count * quarters / 4);
            assert_true(!quarters || samples.colours[__builtin_ctz(samples.covered)][3] == 1);
        }
    }
}

static void each_sample_blends_with_its_own_colour(void **state)
{
    USE_COLOUR_PROGRAM("");
    glBlendFunc(GL_ONE, GL_ONE);
    FOR_EACH_SAMPLE_COUNT(count)
    {
        draw_vertices(GL_TRIANGLES, (Vertex[]){at(3.5F, -40), at(3.5F, 40), at(-40, 0)}, 3);
        glEnable(GL_BLEND);
        draw_layer(0, 2, 0, 0, 0);
        glDisable(GL_BLEND);
        Samples samples = read_samples(3, 3);
        for (int i = 0; i < count; i++)
            assert_float_equal(samples.colours[i][0], samples.positions[i][0] < 0.5F ? 3 : 2, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(triangles_cover_the_samples_at_their_reported_positions),
        API_TEST(lines_are_rectangles_and_points_are_squares),
        API_TEST(depth_is_tested_at_each_sample),
        API_TEST(with_multisampling_off_the_centre_decides),
        API_TEST(centroid_inputs_stay_inside_the_triangle),
        API_TEST(masks_remove_samples),
        API_TEST(alpha_becomes_coverage_and_then_one),
        API_TEST(each_sample_blends_with_its_own_colour),
    };
    return RUN_API_TESTS(tests);
}
