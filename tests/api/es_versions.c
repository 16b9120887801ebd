/* A program of each version of OpenGL ES, in that version's own commands and language, and those of
 * extensions. */
#include "es_harness.h"
#include "programs.h"
#include "stages.h"

static const GLfloat corners[][2] = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}};

/* Its attributes are a position, which comes from `corners`, and a colour. */
static GLuint build_plain_program(void)
{
    GLuint program = assemble(
        GLSL(100, attribute vec4 position, colour; varying lowp vec4 shade;
             void main() { gl_Position = position; gl_PointSize = 4.0; shade = colour; }),
        NULL, GLSL(100, varying lowp vec4 shade; void main() { gl_FragColor = shade; }));
    glBindAttribLocation(program, 0, "position");
    glBindAttribLocation(program, 1, "colour");
    link_program(program);
    glUseProgram(program);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, corners);
    glEnableVertexAttribArray(0);
    return program;
}

static void assert_buffer_holds(GLenum target, const void *expected, size_t size)
{
    assert_memory_equal(glMapBufferRange(target, 0, (GLsizeiptr)size, GL_MAP_READ_BIT), expected, size);
    assert_true(glUnmapBuffer(target));
}

static void the_strings_name_es(void **state)
{
    const char *all = (const char *)glGetString(GL_EXTENSIONS);
    assert_memory_equal(glGetString(GL_VERSION), "OpenGL ES 3.2 ", 14);
    assert_memory_equal(glGetString(GL_SHADING_LANGUAGE_VERSION), "OpenGL ES GLSL ES 3.20", 22);
    assert_non_null(strstr(all, "GL_OES_vertex_array_object "));
    assert_null(strstr(all, "GL_ARB_"));
    for (GLint i = 0; i < get_integer(GL_NUM_EXTENSIONS); i++)
        assert_non_null(strstr(all, (const char *)glGetStringi(GL_EXTENSIONS, (GLuint)i)));
}

static void es_2_0_draws_from_client_memory(void **state)
{
    GLfixed colours[4][3] = {{0, 1 << 16}, {0, 1 << 16}, {0, 1 << 16}, {0, 1 << 16}};
    build_plain_program();
    glVertexAttribPointer(1, 3, GL_FIXED, GL_FALSE, 0, colours);
    glEnableVertexAttribArray(1);
    glDrawElements(GL_TRIANGLES, 6, GL_UNSIGNED_BYTE, (GLubyte[]){0, 1, 2, 2, 1, 3});
    memset(colours, 0, sizeof colours);
    assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, 0, 255, 0, 255);
}

static void es_2_0_has_its_own_name_for_halves(void **state)
{
    static const GLushort blue[4][3] = {{0, 0, 0x3c00}, {0, 0, 0x3c00}, {0, 0, 0x3c00}, {0, 0, 0x3c00}};
    GLint type = 0;
    build_plain_program();
    glVertexAttribPointer(1, 3, GL_HALF_FLOAT_OES, GL_FALSE, 0, blue);
    glEnableVertexAttribArray(1);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    assert_pixel(8, 8, 0, 0, 255, 255);
    glGetVertexAttribiv(1, GL_VERTEX_ATTRIB_ARRAY_TYPE, &type);
    assert_int_equal(type, GL_HALF_FLOAT_OES);
}

static void draw_point(GLfloat x, GLfloat y)
{
    glDisableVertexAttribArray(0);
    glVertexAttrib2f(0, x, y);
    glVertexAttrib3f(1, 1, 0, 0);
    glDrawArrays(GL_POINTS, 0, 1);
}

static void es_2_0_takes_the_size_of_points_from_the_shader(void **state)
{
    build_plain_program();
    glClear(GL_COLOR_BUFFER_BIT);
    draw_point(0, 0);
    assert_pixels(6, 6, 4, 4, 255, 0, 0, 255);
    assert_pixel(5, 6, 0, 0, 0, 0);
}

static void es_3_2_keeps_a_point_whose_centre_is_outside(void **state)
{
    build_plain_program();
    glClear(GL_COLOR_BUFFER_BIT);
    draw_point(-1.125F, 0);
    draw_point(1e9F, 0);
    assert_pixels(0, 6, 1, 4, 255, 0, 0, 255);
    assert_pixels(1, 0, TEST_SIZE - 1, TEST_SIZE, 0, 0, 0, 0);
}

static void es_3_0_draws_instances_and_restarts_strips(void **state)
{
    static const GLubyte colours[][4] = {{255, 0, 0, 0}, {0, 0, 255, 255}};
    build_plain_program();
    glClear(GL_COLOR_BUFFER_BIT);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0, colours);
    glVertexAttribDivisor(1, 1);
    glEnableVertexAttribArray(1);
    glEnable(GL_PRIMITIVE_RESTART_FIXED_INDEX);
    glEnable(GL_BLEND);
    glBlendEquation(GL_MAX);
    glDrawElementsInstanced(GL_TRIANGLE_STRIP, 5, GL_UNSIGNED_SHORT, (GLushort[]){0, 1, 2, UINT16_MAX, 3}, 2);
    assert_pixel(1, 1, 255, 0, 255, 255);
    assert_pixel(14, 14, 0, 0, 0, 0);
}

static void es_3_0_records_vertices_from_a_uniform_block(void **state)
{
    build_stages((Stages) {
        GLSL(300 es, uniform Block { int step; }; flat out int value; void main() { value = gl_VertexID * step; }),
             .fragment = GLSL(300 es, void main() {}), .recorded = (const char *[])
        {
            "value", NULL
        }
    });
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, make_buffer(GL_UNIFORM_BUFFER, (GLint[4]){7}, 16));
    make_indexed_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 12);
    GLuint query, written = 0;
    glGenQueries(1, &query);
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, query);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 1, 3);
    glEndTransformFeedback();
    glEndQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &written);
    assert_int_equal(written, 3);
    assert_buffer_holds(GL_TRANSFORM_FEEDBACK_BUFFER, (GLint[]){7, 14, 21}, 12);
}

static void es_3_0_uses_one_query_for_both_kinds_of_occlusion(void **state)
{
    static const GLenum targets[] = {GL_ANY_SAMPLES_PASSED, GL_ANY_SAMPLES_PASSED_CONSERVATIVE};
    GLuint query, passed = 2;
    build_plain_program();
    glGenQueries(1, &query);
    for (GLsizei i = 0; i < 2; i++) {
        glBeginQuery(targets[i], query);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4 * i);
        glEndQuery(targets[i]);
        glGetQueryObjectuiv(query, GL_QUERY_RESULT, &passed);
        assert_int_equal(passed, i);
    }
    assert_gives_error(GL_INVALID_OPERATION, glBeginQuery(GL_PRIMITIVES_GENERATED, query));
}

static void es_3_1_computes_a_draw_for_a_pipeline(void **state)
{
    const char *vertex =
        GLSL(310 es, layout(location = 0) in vec4 position; void main() { gl_Position = position; });
    const char *fragment = GLSL(310 es, layout(location = 3) uniform lowp vec4 tint; out lowp vec4 colour; void main() { colour = tint; });
    build_stages((Stages) {
        .compute =
            GLSL(310 es, layout(local_size_x = 1) in; layout(binding = 0) buffer Command { uvec4 command; }; void main() { command = uvec4(4, 1, 0, 0); })
    });
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, make_indexed_buffer(GL_SHADER_STORAGE_BUFFER, 0, 16));
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_COMMAND_BARRIER_BIT);

    GLuint pipeline, shading = glCreateShaderProgramv(GL_FRAGMENT_SHADER, 1, &fragment);
    glUseProgram(0);
    glGenProgramPipelines(1, &pipeline);
    glBindProgramPipeline(pipeline);
    glUseProgramStages(pipeline, GL_VERTEX_SHADER_BIT, glCreateShaderProgramv(GL_VERTEX_SHADER, 1, &vertex));
    glUseProgramStages(pipeline, GL_FRAGMENT_SHADER_BIT, shading);
    glProgramUniform4f(shading, 3, 1, 1, 0, 1);
    make_vertex_array();
    glVertexAttribFormat(0, 2, GL_FLOAT, GL_FALSE, 0);
    glVertexAttribBinding(0, 2);
    glBindVertexBuffer(2, make_buffer(GL_ARRAY_BUFFER, corners, sizeof corners), 0, sizeof *corners);
    glEnableVertexAttribArray(0);
    glDrawArraysIndirect(GL_TRIANGLE_STRIP, NULL);
    assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, 255, 255, 0, 255);
}

static void es_3_2_tessellates_for_a_geometry_shader(void **state)
{
    build_stages((Stages) {
        GLSL(320 es, void main() {}),
        GLSL(320 es, layout(vertices = 1) out; void main() {
            for (int i = 0; i < 4; i++)
                gl_TessLevelOuter[i] = gl_TessLevelInner[i / 2] = 2.0;
        }),
        GLSL(320 es, layout(quads) in; void main() { gl_Position = vec4(gl_TessCoord.xy, 0, 1); }),
        GLSL(320 es, layout(triangles) in; layout(triangle_strip, max_vertices = 3) out; void main() {
            for (int i = 0; i < 3; i++) {
                gl_Position = gl_in[i].gl_Position - vec4(1, 1, 0, 0);
                EmitVertex();
            }
        }),
        GLSL(320 es, out lowp vec4 colour; void main() { colour = vec4(1); }),
    });
    GLuint query, generated = 0;
    glGenQueries(1, &query);
    glClear(GL_COLOR_BUFFER_BIT);
    glColorMaski(0, GL_FALSE, GL_TRUE, GL_TRUE, GL_TRUE);
    glPatchParameteri(GL_PATCH_VERTICES, 1);
    glBeginQuery(GL_PRIMITIVES_GENERATED, query);
    glDrawElementsBaseVertex(GL_PATCHES, 1, GL_UNSIGNED_BYTE, (GLubyte[]){0}, 1);
    glEndQuery(GL_PRIMITIVES_GENERATED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &generated);
    assert_int_equal(generated, 8);
    assert_pixels(0, 0, 8, 8, 0, 255, 255, 255);
    assert_pixels(8, 0, 8, 16, 0, 0, 0, 0);
}

static void extensions_work_by_their_own_names(void **state)
{
    LOAD(PFNGLBUFFERSTORAGEEXTPROC, glBufferStorageEXT);
    LOAD(PFNGLMAPBUFFERRANGEEXTPROC, glMapBufferRangeEXT);
    LOAD(PFNGLDRAWARRAYSINSTANCEDBASEINSTANCEEXTPROC, glDrawArraysInstancedBaseInstanceEXT);
    LOAD(PFNGLQUERYCOUNTEREXTPROC, glQueryCounterEXT);
    LOAD(PFNGLGETQUERYOBJECTUI64VEXTPROC, glGetQueryObjectui64vEXT);
    GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT_EXT | GL_MAP_COHERENT_BIT_EXT;
    build_plain_program();
    glBindBuffer(GL_ARRAY_BUFFER, 1);
    glBufferStorageEXT(GL_ARRAY_BUFFER, 8, NULL, access);
    memcpy(glMapBufferRangeEXT(GL_ARRAY_BUFFER, 4, 4, access), (GLubyte[]){1, 2, 3, 4}, 4);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0, NULL);
    glVertexAttribDivisor(1, 1);
    glEnableVertexAttribArray(1);

    GLuint queries[2];
    GLuint64 before = 0, after = 0;
    glGenQueries(2, queries);
    glQueryCounterEXT(queries[0], GL_TIMESTAMP_EXT);
    glDrawArraysInstancedBaseInstanceEXT(GL_TRIANGLE_STRIP, 0, 4, 1, 1);
    glQueryCounterEXT(queries[1], GL_TIMESTAMP_EXT);
    assert_pixel(8, 8, 1, 2, 3, 4);
    glGetQueryObjectui64vEXT(queries[0], GL_QUERY_RESULT, &before);
    glGetQueryObjectui64vEXT(queries[1], GL_QUERY_RESULT, &after);
    assert_true(before > 0 && after >= before);
}

static void a_barrier_lets_a_draw_read_its_own_target(void **state)
{
    void (*barrier)(void) = eglGetProcAddress("glTextureBarrierNV");
    glBindTexture(GL_TEXTURE_2D, 1);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 16, 16);
    glBindFramebuffer(GL_FRAMEBUFFER, 1);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 1, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    build_program(NULL, GLSL(320 es, uniform lowp sampler2D target; out lowp vec4 colour;
        void main() { colour = texelFetch(target, ivec2(gl_FragCoord), 0) + 0.2; }));
    for (int i = 0; i < 3; i++) {
        barrier();
        draw_full_screen();
    }
    assert_pixel(8, 8, 153, 153, 153, 153);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ES_TEST(the_strings_name_es),
        ES_TEST(es_2_0_draws_from_client_memory),
        ES_TEST(es_2_0_has_its_own_name_for_halves),
        ES_TEST(es_2_0_takes_the_size_of_points_from_the_shader),
        ES_TEST(es_3_2_keeps_a_point_whose_centre_is_outside),
        ES_TEST(es_3_0_draws_instances_and_restarts_strips),
        ES_TEST(es_3_0_records_vertices_from_a_uniform_block),
        ES_TEST(es_3_0_uses_one_query_for_both_kinds_of_occlusion),
        ES_TEST(es_3_1_computes_a_draw_for_a_pipeline),
        ES_TEST(es_3_2_tessellates_for_a_geometry_shader),
        ES_TEST(extensions_work_by_their_own_names),
        ES_TEST(a_barrier_lets_a_draw_read_its_own_target),
    };
    return RUN_API_TESTS(tests);
}
