/* Fragment shaders that run for each sample, or that choose and look at samples. */
#include <stdio.h>

#include "stages.h"

enum { SAMPLES = 4 };

typedef struct Samples {
    float at[SAMPLES][4];
} Samples;

/* Draws with statements of main into a multisampled float target, and gives the samples of pixel (5, 6). */
static Samples shade(const char *declarations, const char *statements)
{
    GLuint texture, framebuffer;
    glCreateTextures(GL_TEXTURE_2D_MULTISAMPLE, 1, &texture);
    glTextureStorage2DMultisample(texture, SAMPLES, GL_RGBA32F, TEST_SIZE, TEST_SIZE, GL_TRUE);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, texture, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glClear(GL_COLOR_BUFFER_BIT);
    char source[512];
    (void)snprintf(source, sizeof source, "#version 450\n%s out vec4 colour; void main() { %s; }",
                   declarations, statements);
    build_program("#version 450\nout vec2 uv;\n"
                  "void main() { uv = vec2(gl_VertexID << 1 & 2, gl_VertexID & 2); gl_Position = vec4(2 * uv "
                  "- 1, 0, 1); }",
                  source);
    draw_full_screen();

    Samples samples;
    GLuint buffer = make_indexed_buffer(GL_SHADER_STORAGE_BUFFER, 0, sizeof samples);
    glBindTextureUnit(0, texture);
    build_stages((Stages){.compute = "#version 430\nlayout(local_size_x = 4) in; uniform sampler2DMS s; "
                                     "buffer Seen { vec4 seen[]; };\n"
                                     "void main() { int i = int(gl_LocalInvocationIndex); seen[i] = "
                                     "texelFetch(s, ivec2(5, 6), i); }"});
    glDispatchCompute(1, 1, 1);
    read_buffer(buffer, &samples, sizeof samples);
    return samples;
}

/* A sample's two channels from `first` on are its place in the window. */
static void assert_at_positions(const Samples *samples, unsigned first)
{
    for (unsigned i = 0; i < SAMPLES; i++) {
        float position[2];
        glGetMultisamplefv(GL_SAMPLE_POSITION, i, position);
        assert_float_equal(samples->at[i][first], (5 + position[0]), 1e-3);
        assert_float_equal(samples->at[i][first + 1], (6 + position[1]), 1e-3);
    }
}

static void naming_the_sample_runs_the_shader_for_each(void **state)
{
    Samples samples = shade(
        "", "colour = vec4(floor(gl_FragCoord.xy) + gl_SamplePosition, gl_SampleID, gl_SampleMaskIn[0])");
    assert_at_positions(&samples, 0);
    for (unsigned i = 0; i < SAMPLES; i++)
        assert_true(samples.at[i][2] == (float)i && samples.at[i][3] == (float)(1 << i));
}

static void a_sample_input_is_interpolated_at_the_sample(void **state)
{
    if (!running_on_smalti()) /* llvmpipe wants the qualifier on the output too */
        skip();
    Samples samples = shade("sample in vec2 uv;", "colour = vec4(16 * uv, gl_FragCoord.xy)");
    assert_at_positions(&samples, 0);
    assert_at_positions(&samples, 2);
}

static void the_minimum_rate_moves_every_input_to_the_sample(void **state)
{
    Samples samples = shade("in vec2 uv;", "colour = vec4(16 * uv, gl_SampleMaskIn[0], gl_NumSamples)");
    for (unsigned i = 0; i < SAMPLES; i++)
        assert_memory_equal(samples.at[i], ((float[]){5.5F, 6.5F, 15, SAMPLES}), sizeof samples.at[i]);
    glEnable(GL_SAMPLE_SHADING);
    glMinSampleShading(1);
    samples = shade("in vec2 uv;", "colour = vec4(16 * uv, 0, 0)");
    assert_at_positions(&samples, 0);
}

static void inputs_can_be_taken_at_any_sample_or_offset(void **state)
{
    Samples samples = shade(
        "in vec2 uv;",
        "colour = 16 * vec4(interpolateAtSample(uv, gl_SampleID), interpolateAtOffset(uv, vec2(.25, -.5)))");
    assert_at_positions(&samples, 0);
    assert_float_equal(samples.at[3][2], 5.75, 1e-3);
    assert_float_equal(samples.at[3][3], 6, 1e-3);
}

static void the_mask_and_discard_drop_single_samples(void **state)
{
    Samples samples = shade("", "gl_SampleMask[0] = 0xb; colour = vec4(1)");
    for (unsigned i = 0; i < SAMPLES; i++)
        assert_true(samples.at[i][0] == (i != 2));
    GLuint query = begin_count(GL_SAMPLES_PASSED, 0);
    samples = shade("", "if (gl_SampleID == 1) discard; colour = vec4(1)");
    assert_int_equal(end_count(GL_SAMPLES_PASSED, 0, query), 3 * TEST_SIZE * TEST_SIZE);
    for (unsigned i = 0; i < SAMPLES; i++)
        assert_true(samples.at[i][0] == (i != 1));
}

static void every_stage_sees_the_number_of_samples(void **state)
{
    make_multisample_framebuffer(TEST_SIZE, TEST_SIZE, SAMPLES, GL_RGBA8, GL_NONE);
    build_stages((Stages){
        .vertex = "#version 430\nout int a; void main() { a = gl_NumSamples; }",
        .evaluation = "#version 430\nlayout(isolines, point_mode) in; in int a[]; out ivec2 b;\n"
                      "void main() { b = ivec2(a[0], gl_NumSamples); }",
        .geometry =
            "#version 430\nlayout(points) in; layout(points, max_vertices = 1) out;\n"
            "in ivec2 b[]; out ivec3 c; void main() { c = ivec3(b[0], gl_NumSamples); EmitVertex(); }",
        .recorded = (const char *[]){"c", NULL},
    });
    GLint seen[3];
    GLuint buffer = make_indexed_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, 0, sizeof seen);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_PATCHES, 0, 3);
    glEndTransformFeedback();
    read_buffer(buffer, seen, sizeof seen);
    assert_ints(seen, SAMPLES, SAMPLES, SAMPLES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(naming_the_sample_runs_the_shader_for_each),
        API_TEST(a_sample_input_is_interpolated_at_the_sample),
        API_TEST(the_minimum_rate_moves_every_input_to_the_sample),
        API_TEST(inputs_can_be_taken_at_any_sample_or_offset),
        API_TEST(the_mask_and_discard_drop_single_samples),
        API_TEST(every_stage_sees_the_number_of_samples),
    };
    return RUN_API_TESTS(tests);
}
