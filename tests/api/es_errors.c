/* Where the errors of OpenGL ES differ from OpenGL's, but for those of textures, framebuffers and shaders. */
#include "es_harness.h"
#include "programs.h"
#include "stages.h"

static const char plain[] = GLSL(320 es, out lowp vec4 colour; void main() { colour = vec4(1); });

static void the_desktops_commands_are_refused(void **state)
{
    GLuint name = 0;
    assert_gives_error(GL_INVALID_OPERATION, glBegin(GL_POINTS));
    assert_gives_error(GL_INVALID_OPERATION, glColor3f(0, 0, 0));
    assert_gives_error(GL_INVALID_OPERATION, glClearDepth(0.5));
    assert_gives_error(GL_INVALID_OPERATION, glPointSize(2));
    assert_gives_error(GL_INVALID_OPERATION, glPolygonMode(GL_FRONT_AND_BACK, GL_LINE));
    assert_gives_error(GL_INVALID_OPERATION, glLogicOp(GL_XOR));
    assert_gives_error(GL_INVALID_OPERATION, glVertexAttrib1s(0, 1));
    assert_gives_error(GL_INVALID_OPERATION, glPrimitiveRestartIndex(1));
    assert_gives_error(GL_INVALID_OPERATION, glCreateBuffers(1, &name));
    assert_int_equal(name, 0);
    assert_int_equal(get_integer(GL_DEPTH_CLEAR_VALUE), INT32_MAX);
}

static void the_desktop_refuses_the_commands_of_es(void **state)
{
    LOAD(PFNGLDEPTHRANGEINDEXEDFOESPROC, glDepthRangeIndexedfOES);
    assert_gives_error(GL_INVALID_OPERATION, glDepthRangeIndexedfOES(0, 0, 1));
    assert_gives_error(GL_INVALID_ENUM, get_integer(GL_GPU_DISJOINT_EXT));
    assert_gives_error(GL_INVALID_ENUM, glVertexAttribFormat(0, 4, GL_HALF_FLOAT_OES, GL_FALSE, 0));
}

static void the_desktops_capabilities_are_refused(void **state)
{
    static const GLenum caps[] = {
        GL_TEXTURE_2D,          GL_MULTISAMPLE,
        GL_LINE_SMOOTH,         GL_POLYGON_SMOOTH,
        GL_POLYGON_OFFSET_LINE, GL_PROGRAM_POINT_SIZE,
        GL_PRIMITIVE_RESTART,   GL_COLOR_LOGIC_OP,
        GL_SAMPLE_ALPHA_TO_ONE, GL_TEXTURE_CUBE_MAP_SEAMLESS,
        GL_VERTEX_ARRAY,        UINT32_MAX,
    };
    for (size_t i = 0; i < COUNT(caps); i++) {
        assert_gives_error(GL_INVALID_ENUM, glEnable(caps[i]));
        assert_gives_error(GL_INVALID_ENUM, glDisable(caps[i]));
        assert_gives_error(GL_INVALID_ENUM, assert_false(glIsEnabled(caps[i])));
    }
}

static void the_desktops_enums_are_refused(void **state)
{
    GLuint query;
    glGenQueries(1, &query);
    assert_gives_error(GL_INVALID_ENUM, glBeginQuery(GL_SAMPLES_PASSED, query));
    assert_gives_error(GL_INVALID_ENUM, glBeginQuery(GL_VERTICES_SUBMITTED, query));
    assert_gives_error(GL_INVALID_ENUM, glBeginQuery(GL_GEOMETRY_SHADER_INVOCATIONS, query));
    assert_gives_error(GL_INVALID_ENUM,
                       glGetQueryiv(GL_ANY_SAMPLES_PASSED, GL_QUERY_COUNTER_BITS, (GLint[1]){0}));
    assert_gives_error(GL_INVALID_ENUM, glBindBuffer(GL_QUERY_BUFFER, 0));
    assert_gives_error(GL_INVALID_ENUM, glBindBuffer(GL_PARAMETER_BUFFER, 0));
    assert_gives_error(GL_INVALID_ENUM, glHint(GL_LINE_SMOOTH_HINT, GL_NICEST));
    assert_gives_error(GL_INVALID_ENUM, glHint(GL_FOG_HINT, GL_NICEST));
    assert_gives_error(GL_INVALID_ENUM, glDrawArrays(GL_QUADS, 0, 4));
    assert_gives_error(GL_INVALID_ENUM, glGetIntegeri_v(GL_TEXTURE_BINDING_2D, 0, (GLint[1]){0}));
    assert_gives_error(GL_INVALID_ENUM, glGetStringi(GL_SHADING_LANGUAGE_VERSION, 0));
    assert_gives_error(GL_INVALID_ENUM, glShaderBinary(0, NULL, GL_SHADER_BINARY_FORMAT_SPIR_V, "", 0));
    assert_gives_error(GL_INVALID_VALUE, glMemoryBarrier(GL_QUERY_BUFFER_BARRIER_BIT));
    assert_gives_error(GL_INVALID_VALUE, glClear(GL_ACCUM_BUFFER_BIT));
}

static void vertex_formats_are_those_of_table_10_3(void **state)
{
    assert_gives_error(GL_INVALID_ENUM, glVertexAttribPointer(0, 4, GL_DOUBLE, GL_FALSE, 0, NULL));
    assert_gives_error(GL_INVALID_ENUM,
                       glVertexAttribPointer(0, 3, GL_UNSIGNED_INT_10F_11F_11F_REV, GL_FALSE, 0, NULL));
    assert_gives_error(GL_INVALID_ENUM, glVertexAttribIPointer(0, 4, GL_HALF_FLOAT_OES, 0, NULL));
    assert_gives_error(GL_INVALID_VALUE,
                       glVertexAttribPointer(0, GL_BGRA, GL_UNSIGNED_BYTE, GL_TRUE, 0, NULL));
    assert_gives_error(GL_INVALID_OPERATION,
                       glVertexAttribPointer(0, 3, GL_INT_2_10_10_10_REV, GL_TRUE, 0, NULL));
}

static void the_default_vertex_array_has_no_separate_bindings(void **state)
{
    assert_gives_error(GL_INVALID_OPERATION, glVertexAttribFormat(0, 4, GL_FLOAT, GL_FALSE, 0));
    assert_gives_error(GL_INVALID_OPERATION, glVertexAttribIFormat(0, 4, GL_INT, 0));
    assert_gives_error(GL_INVALID_OPERATION, glVertexAttribBinding(0, 1));
    assert_gives_error(GL_INVALID_OPERATION, glBindVertexBuffer(0, 0, 0, 16));
    assert_gives_error(GL_INVALID_OPERATION, glVertexBindingDivisor(0, 1));
    assert_gives_error(GL_NO_ERROR, glVertexAttribDivisor(0, 1));
}

static void only_the_default_vertex_array_reads_client_memory(void **state)
{
    static const GLfloat vertex[4];
    make_vertex_array();
    assert_gives_error(GL_INVALID_OPERATION, glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, vertex));
}

static void some_names_must_have_been_generated(void **state)
{
    glBindBuffer(GL_ARRAY_BUFFER, 70);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, 71);
    assert_true(glIsBuffer(70) && glIsBuffer(71));
    assert_gl_error(GL_NO_ERROR);
    make_vertex_array();
    assert_gives_error(GL_INVALID_OPERATION, glBindVertexBuffer(0, 72, 0, 16));
    assert_gives_error(GL_INVALID_OPERATION, glBindVertexArray(72));
    assert_gives_error(GL_INVALID_OPERATION, glBeginQuery(GL_ANY_SAMPLES_PASSED, 72));
    assert_gives_error(GL_INVALID_OPERATION, glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, 72));
    assert_gives_error(GL_INVALID_OPERATION, glBindProgramPipeline(72));
}

static void an_indirect_draw_reads_only_buffers(void **state)
{
    static const GLuint command[5] = {3, 1};
    build_program(NULL, plain);
    make_buffer(GL_DRAW_INDIRECT_BUFFER, command, sizeof command);
    assert_gives_error(GL_INVALID_OPERATION, glDrawArraysIndirect(GL_TRIANGLES, NULL));
    make_vertex_array();
    assert_gives_error(GL_INVALID_OPERATION, glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, NULL));
    glEnableVertexAttribArray(5);
    assert_gives_error(GL_INVALID_OPERATION, glDrawArraysIndirect(GL_TRIANGLES, NULL));
    glDisableVertexAttribArray(5);
    glDrawArraysIndirect(GL_TRIANGLES, NULL);
    assert_pixel(0, 0, 255, 255, 255, 255);
}

static void feedback_records_no_adjacency(void **state)
{
    build_stages((Stages){GLSL(320 es, void main() { gl_Position = vec4(1); }), .fragment = plain,
                               .recorded = (const char *[]){"gl_Position", NULL}});
    make_indexed_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 256);
    glBeginTransformFeedback(GL_LINES);
    assert_gives_error(GL_INVALID_OPERATION, glDrawArrays(GL_LINES_ADJACENCY, 0, 4));
    assert_gives_error(GL_NO_ERROR, glDrawArrays(GL_LINE_LOOP, 0, 4));
    glEndTransformFeedback();
}

static void a_whole_buffer_is_mapped_only_for_writing(void **state)
{
    LOAD(PFNGLMAPBUFFEROESPROC, glMapBufferOES);
    make_buffer(GL_ARRAY_BUFFER, NULL, 4);
    assert_gives_error(GL_INVALID_ENUM, assert_null(glMapBufferOES(GL_ARRAY_BUFFER, GL_READ_WRITE)));
    assert_non_null(glMapBufferOES(GL_ARRAY_BUFFER, GL_WRITE_ONLY_OES));
}

static void an_image_keeps_the_unit_of_its_layout(void **state)
{
    GLuint program = build_stages((Stages) {
        .compute = GLSL(310 es, layout(local_size_x = 1) in; layout(r32f, binding = 2) writeonly uniform highp image2D image; void main() { imageStore(image, ivec2(0), vec4(1)); })
    });
    GLint location = glGetUniformLocation(program, "image"), unit = 0;
    assert_gives_error(GL_INVALID_OPERATION, glUniform1i(location, 1));
    glGetUniformiv(program, location, &unit);
    assert_int_equal(unit, 2);
}

static void resources_lack_the_desktops_interfaces_and_properties(void **state)
{
    GLuint program =
        build_stages((Stages){GLSL(320 es, void main() { gl_Position = vec4(1); }), .fragment = plain,
                                   .recorded = (const char *[]){"gl_Position", NULL}});
    GLint value = 0;
    assert_gives_error(GL_INVALID_ENUM, glGetProgramInterfaceiv(program, GL_TRANSFORM_FEEDBACK_BUFFER,
                                                                GL_ACTIVE_RESOURCES, &value));
    assert_int_equal(glGetProgramResourceIndex(program, GL_VERTEX_SUBROUTINE, "main"), GL_INVALID_INDEX);
    assert_gl_error(GL_INVALID_ENUM);
    assert_int_equal(glGetProgramResourceLocation(program, GL_VERTEX_SUBROUTINE_UNIFORM, "main"), -1);
    assert_gl_error(GL_INVALID_ENUM);
    glGetProgramResourceiv(program, GL_PROGRAM_OUTPUT, 0, 1, (GLenum[]){GL_LOCATION_COMPONENT}, 1, NULL,
                           &value);
    assert_gl_error(GL_INVALID_ENUM);
    glGetProgramResourceiv(program, GL_TRANSFORM_FEEDBACK_VARYING, 0, 1, (GLenum[]){GL_OFFSET}, 1, NULL,
                           &value);
    assert_gl_error(GL_INVALID_OPERATION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ES_TEST(the_desktops_commands_are_refused),
        API_TEST(the_desktop_refuses_the_commands_of_es),
        ES_TEST(the_desktops_capabilities_are_refused),
        ES_TEST(the_desktops_enums_are_refused),
        ES_TEST(vertex_formats_are_those_of_table_10_3),
        ES_TEST(the_default_vertex_array_has_no_separate_bindings),
        ES_TEST(only_the_default_vertex_array_reads_client_memory),
        ES_TEST(some_names_must_have_been_generated),
        ES_TEST(an_indirect_draw_reads_only_buffers),
        ES_TEST(feedback_records_no_adjacency),
        ES_TEST(a_whole_buffer_is_mapped_only_for_writing),
        ES_TEST(an_image_keeps_the_unit_of_its_layout),
        ES_TEST(resources_lack_the_desktops_interfaces_and_properties),
    };
    return RUN_API_TESTS(tests);
}
