/* Separable programs, and the pipelines that run them together. */
#include "programs.h"

#define VERTEX FULL_SCREEN_IN(440) "out gl_PerVertex { vec4 gl_Position; };\n"
#define FRAGMENT "#version 440\nout vec4 colour;\n"

static const char plain_vertex[] = VERTEX "void main() { gl_Position = corner(); }";
static const char tinted[] =
    FRAGMENT "layout(location = 0) uniform vec4 tint; void main() { colour = tint; }";
static const char doubling_geometry[] =
    "#version 440\n"
    "layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;\n"
    "in gl_PerVertex { vec4 gl_Position; } gl_in[]; out gl_PerVertex { vec4 gl_Position; };\n"
    "layout(location = 5) in vec4 given[]; layout(location = 5) out vec4 doubled;\n"
    "void main() {\n"
    "    for (int i = 0; i < 3; i++) { gl_Position = gl_in[i].gl_Position; doubled = 2 * given[i]; "
    "EmitVertex(); }\n"
    "}";

static GLuint bind_new_pipeline(GLuint vertex, GLuint fragment)
{
    GLuint pipeline;
    glGenProgramPipelines(1, &pipeline);
    glBindProgramPipeline(pipeline);
    glUseProgramStages(pipeline, GL_VERTEX_SHADER_BIT, vertex);
    glUseProgramStages(pipeline, GL_FRAGMENT_SHADER_BIT, fragment);
    return pipeline;
}

static GLuint bind_sources(const char *vertex, const char *fragment)
{
    return bind_new_pipeline(make_separable(GL_VERTEX_SHADER, vertex),
                             make_separable(GL_FRAGMENT_SHADER, fragment));
}

static GLint pipeline_integer(GLuint pipeline, GLenum pname)
{
    GLint value = INT32_MIN;
    glGetProgramPipelineiv(pipeline, pname, &value);
    return value;
}

static void assert_invalid(GLuint pipeline)
{
    glValidateProgramPipeline(pipeline);
    assert_false(pipeline_integer(pipeline, GL_VALIDATE_STATUS));
    draw_full_screen();
    assert_gl_error(GL_INVALID_OPERATION);
}

static void varyings_meet_by_name_and_by_location(void **state)
{
    bind_sources(
        VERTEX
        "out float unread, a; out Block { vec2 pair; }; layout(location = 7, component = 2) out float c;\n"
        "void main() { gl_Position = corner(); unread = 9; a = 1; pair = vec2(2, 3); c = 4; }",
        FRAGMENT
        "layout(location = 7, component = 2) in float renamed; in Block { vec2 pair; }; in float a;\n"
        "void main() { colour = vec4(a, pair, renamed); }");
    assert_draws(1, 2, 3, 4);
}

static void an_input_without_an_output_is_zero(void **state)
{
    if (!running_on_smalti())
        skip();
    bind_sources(VERTEX "out float other; void main() { gl_Position = corner(); other = 5; }",
                 FRAGMENT "in float lost; void main() { colour = vec4(lost, gl_Layer, 1, 1); }");
    assert_draws(0, 0, 1, 1);
}

static void stages_can_be_exchanged_between_draws(void **state)
{
    GLuint pipeline = bind_sources(
        VERTEX
        "layout(location = 5) out vec4 v; void main() { gl_Position = corner(); v = vec4(1, 2, 3, 4); }",
        FRAGMENT "layout(location = 5) in vec4 v; void main() { colour = v; }");
    GLuint geometry = make_separable(GL_GEOMETRY_SHADER, doubling_geometry);
    for (int turn = 0; turn < 2; turn++) {
        assert_draws(1, 2, 3, 4);
        glUseProgramStages(pipeline, GL_GEOMETRY_SHADER_BIT, geometry);
        assert_draws(2, 4, 6, 8);
        glUseProgramStages(pipeline, GL_GEOMETRY_SHADER_BIT, 0);
    }
}

static void patch_variables_pass_between_programs(void **state)
{
    GLuint pipeline = bind_sources(plain_vertex, FRAGMENT "flat in vec4 v; void main() { colour = v; }");
    glUseProgramStages(
        pipeline, GL_TESS_CONTROL_SHADER_BIT,
        make_separable(GL_TESS_CONTROL_SHADER,
                       "#version 440\nlayout(vertices = 3) out;\n"
                       "in gl_PerVertex { vec4 gl_Position; } gl_in[]; out vec4 corners[]; patch out vec2 "
                       "first, second;\n"
                       "void main() {\n"
                       "    corners[gl_InvocationID] = gl_in[gl_InvocationID].gl_Position;\n"
                       "    gl_TessLevelOuter = float[](1, 1, 1, 1); gl_TessLevelInner = float[](1, 1);\n"
                       "    first = vec2(1, 2); second = vec2(3, 4);\n"
                       "}"));
    glUseProgramStages(pipeline, GL_TESS_EVALUATION_SHADER_BIT,
                       make_separable(GL_TESS_EVALUATION_SHADER,
                                      "#version 440\nlayout(triangles) in;\n"
                                      "patch in vec2 second, first; in vec4 corners[]; out gl_PerVertex { "
                                      "vec4 gl_Position; }; flat out vec4 v;\n"
                                      "void main() { gl_Position = mat3x4(corners[0], corners[1], "
                                      "corners[2]) * gl_TessCoord; v = vec4(first, second); }"));
    make_framebuffer(1, 1, GL_RGBA32F, GL_NONE);
    glDrawArrays(GL_PATCHES, 0, 3);
    assert_pixel_near(0, 0, 1, 2, 3, 4, 0);
}

static void bind_texel(GLuint unit, float value)
{
    GLuint texture;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_R32F, 1, 1);
    glTextureSubImage2D(texture, 0, 0, 0, 1, 1, GL_RED, GL_FLOAT, &value);
    glBindTextureUnit(unit, texture);
}

static void each_program_keeps_its_own_uniforms_blocks_and_samplers(void **state)
{
#define READS \
    "uniform float u; uniform sampler2D s; uniform B { float b; };\nfloat sum() { return u + b + " \
    "texelFetch(s, ivec2(0), 0).x; }\n"
    GLuint vertex = make_separable(GL_VERTEX_SHADER, VERTEX READS
                                   "out float v; void main() { gl_Position = corner(); v = sum(); }");
    GLuint fragment = make_separable(GL_FRAGMENT_SHADER, FRAGMENT READS
                                     "in float v; void main() { colour = vec4(v, sum(), 0, 0); }");
    GLuint pipeline = bind_new_pipeline(vertex, fragment);
    for (GLuint i = 0; i < 2; i++) {
        bind_texel(i, 100.0F * (float)(i + 1));
        glBindBufferBase(GL_UNIFORM_BUFFER, i,
                         make_buffer(GL_UNIFORM_BUFFER, (float[4]){10.0F * (float)(i + 1)}, 16));
    }
    assert_draws(110, 110, 0, 0);
    glProgramUniform1f(vertex, glGetUniformLocation(vertex, "u"), 1);
    assert_draws(111, 110, 0, 0);
    glUniformBlockBinding(fragment, 0, 1);
    assert_draws(111, 120, 0, 0);
    glActiveShaderProgram(pipeline, fragment);
    glUniform1i(glGetUniformLocation(fragment, "s"), 1);
    assert_draws(111, 220, 0, 0);
}

static void the_current_program_outranks_the_pipeline(void **state)
{
    GLuint fragment = make_separable(GL_FRAGMENT_SHADER, tinted);
    glActiveShaderProgram(bind_new_pipeline(make_separable(GL_VERTEX_SHADER, plain_vertex), fragment),
                          fragment);
    glUniform4f(0, 1, 1, 1, 1);
    build_program(NULL, tinted);
    glUniform4f(0, 2, 2, 2, 2);
    assert_draws(2, 2, 2, 2);
    glUseProgram(0);
    assert_draws(1, 1, 1, 1);
}

static void a_link_reaches_the_pipeline_only_if_it_succeeds(void **state)
{
    GLuint fragment = make_separable(GL_FRAGMENT_SHADER, tinted);
    GLuint pipeline = bind_new_pipeline(make_separable(GL_VERTEX_SHADER, plain_vertex), fragment);
    glProgramUniform4f(fragment, 0, 1, 2, 3, 4);
    GLuint second_main = attach_source(fragment, GL_FRAGMENT_SHADER, tinted);
    assert_link_fails(fragment, "main");
    assert_draws(1, 2, 3, 4);
    glDetachShader(fragment, second_main);
    link_program(fragment);
    assert_draws(0, 0, 0, 0);
    glProgramParameteri(fragment, GL_PROGRAM_SEPARABLE, GL_FALSE);
    link_program(fragment);
    assert_invalid(pipeline);
}

static void a_program_must_run_whole_and_unbroken(void **state)
{
    GLuint pipeline = bind_new_pipeline(0, 0), both = assemble(plain_vertex, NULL, tinted);
    assert_invalid(pipeline);
    glUseProgramStages(pipeline, GL_ALL_SHADER_BITS, make_separable(GL_GEOMETRY_SHADER, doubling_geometry));
    assert_invalid(pipeline);

    glProgramParameteri(both, GL_PROGRAM_SEPARABLE, GL_TRUE);
    link_program(both);
    glUseProgramStages(pipeline, GL_VERTEX_SHADER_BIT | GL_FRAGMENT_SHADER_BIT, both);
    assert_invalid(pipeline);
    glUseProgramStages(pipeline, GL_GEOMETRY_SHADER_BIT, both);
    glValidateProgramPipeline(pipeline);
    assert_true(pipeline_integer(pipeline, GL_VALIDATE_STATUS));
    glUseProgramStages(pipeline, GL_FRAGMENT_SHADER_BIT, 0);
    assert_invalid(pipeline);
}

static void samplers_of_two_programs_must_agree_on_a_unit(void **state)
{
    assert_invalid(
        bind_sources(VERTEX "uniform sampler3D s; void main() { gl_Position = texture(s, vec3(0)); }",
                     FRAGMENT "uniform sampler2D s; void main() { colour = texture(s, vec2(0)); }"));
}

static void a_pipeline_keeps_a_deleted_program(void **state)
{
    GLuint program = glCreateShaderProgramv(GL_FRAGMENT_SHADER, 1, &(const char *){tinted});
    GLuint pipeline = bind_new_pipeline(0, program);
    glDeleteProgram(program);
    glUseProgramStages(pipeline, GL_ALL_SHADER_BITS, program);
    assert_true(glIsProgram(program));
    assert_int_equal(pipeline_integer(pipeline, GL_FRAGMENT_SHADER), program);
    assert_int_equal(pipeline_integer(pipeline, GL_VERTEX_SHADER), 0);
    glDeleteProgramPipelines(1, &pipeline);
    assert_false(glIsProgram(program));
    assert_int_equal(get_integer(GL_PROGRAM_PIPELINE_BINDING), 0);
}

static void feedback_records_what_the_next_program_ignores(void **state)
{
    bind_sources(VERTEX "out float a; layout(xfb_offset = 0) out float b; void main() { gl_Position = "
                        "corner(); a = 1; b = 7 + gl_VertexID; }",
                 FRAGMENT "in float a; void main() { colour = vec4(a); }");
    float recorded[3] = {0};
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0,
                     make_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, NULL, sizeof recorded));
    glBeginTransformFeedback(GL_TRIANGLES);
    assert_draws(1, 1, 1, 1);
    glBindProgramPipeline(0);
    assert_gl_error(GL_INVALID_OPERATION);
    glEndTransformFeedback();
    glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, sizeof recorded, recorded);
    assert_memory_equal(recorded, ((float[]){7, 8, 9}), sizeof recorded);
}

static void draws_and_dispatches_alternate(void **state)
{
#define TOTAL "layout(std430, binding = 2) buffer Total { float total; };\n"
    GLuint pipeline = bind_sources(plain_vertex, FRAGMENT TOTAL "void main() { colour = vec4(total); }");
    glUseProgramStages(pipeline, GL_COMPUTE_SHADER_BIT,
                       make_separable(GL_COMPUTE_SHADER, "#version 440\nlayout(local_size_x = 1) in;\n" TOTAL
                                                         "void main() { total += 3; }"));
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, make_buffer(GL_SHADER_STORAGE_BUFFER, (float[4]){0}, 16));
    for (int total = 3; total < 9; total += 3) {
        glDispatchCompute(1, 1, 1);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
        assert_draws((float)total, (float)total, (float)total, (float)total);
    }
}

static void every_stage_reads_the_old_state(void **state)
{
    GLuint pipeline = bind_new_pipeline(
        make_separable(GL_VERTEX_SHADER, "#version 440 compatibility\nout gl_PerVertex { vec4 gl_Position; "
                                         "};\nvoid main() { gl_Position = gl_ModelViewMatrix * gl_Vertex; }"),
        0);
    glUseProgramStages(pipeline, GL_TESS_EVALUATION_SHADER_BIT,
                       make_separable(GL_TESS_EVALUATION_SHADER,
                                      "#version 440 compatibility\nlayout(triangles) in;\n"
                                      "in gl_PerVertex { vec4 gl_Position; } gl_in[]; out gl_PerVertex { "
                                      "vec4 gl_Position, gl_ClipVertex, gl_FrontColor; };\n"
                                      "void main() {\n"
                                      "    gl_Position = mat3x4(gl_in[0].gl_Position, gl_in[1].gl_Position, "
                                      "gl_in[2].gl_Position) * gl_TessCoord;\n"
                                      "    gl_ClipVertex = gl_Position; gl_FrontColor = 2 * gl_Fog.color;\n"
                                      "}"));
    glFogfv(GL_FOG_COLOR, (float[]){0, 1, 0, 1});
    glClipPlane(GL_CLIP_PLANE0, (double[]){1, 0, 0, 0});
    glEnable(GL_CLIP_PLANE0);
    glScalef(4, 4, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glBegin(GL_PATCHES);
    glVertex2f(-1, -1);
    glVertex2f(3, -1);
    glVertex2f(-1, 3);
    glEnd();
    assert_pixels(0, 0, TEST_SIZE / 2, TEST_SIZE, 0, 0, 0, 0);
    assert_pixels(TEST_SIZE / 2, 0, TEST_SIZE / 2, TEST_SIZE, 0, 255, 0, 255);
}

static void bad_arguments_are_refused(void **state)
{
    GLuint pipeline = bind_new_pipeline(0, 0);
    glBindProgramPipeline(pipeline + 1);
    assert_gl_error(GL_INVALID_OPERATION);
    glUseProgramStages(pipeline, 1U << 6, 0);
    assert_gl_error(GL_INVALID_VALUE);
    glUniform1f(0, 0);
    assert_gl_error(GL_INVALID_OPERATION);
    glUseProgramStages(pipeline, GL_ALL_SHADER_BITS, build_program(NULL, tinted));
    assert_gl_error(GL_INVALID_OPERATION);
    pipeline_integer(pipeline, GL_LINK_STATUS);
    assert_gl_error(GL_INVALID_ENUM);

    GLuint broken = glCreateShaderProgramv(GL_VERTEX_SHADER, 1, &(const char *){"nonsense"});
    assert_false(program_integer(broken, GL_LINK_STATUS));
    assert_true(program_integer(broken, GL_INFO_LOG_LENGTH));
    glActiveShaderProgram(pipeline, broken);
    assert_gl_error(GL_INVALID_OPERATION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(varyings_meet_by_name_and_by_location),
        API_TEST(an_input_without_an_output_is_zero),
        API_TEST(stages_can_be_exchanged_between_draws),
        API_TEST(patch_variables_pass_between_programs),
        API_TEST(each_program_keeps_its_own_uniforms_blocks_and_samplers),
        API_TEST(the_current_program_outranks_the_pipeline),
        API_TEST(a_link_reaches_the_pipeline_only_if_it_succeeds),
        API_TEST(a_program_must_run_whole_and_unbroken),
        API_TEST(samplers_of_two_programs_must_agree_on_a_unit),
        API_TEST(a_pipeline_keeps_a_deleted_program),
        API_TEST(feedback_records_what_the_next_program_ignores),
        API_TEST(draws_and_dispatches_alternate),
        LEGACY_TEST(draws_and_dispatches_alternate),
        LEGACY_TEST(every_stage_reads_the_old_state),
        API_TEST(bad_arguments_are_refused),
    };
    return RUN_API_TESTS(tests);
}
