/* The initial state of each kind of object, by the tables in chapter 21 of OpenGL ES 3.2, and the desktop's
 * parameters that it lacks. What glGet reports is in es_state_tables.c. */
#include "es_harness.h"
#include "object_rows.h"

/* The query is given its first arguments, and then each pname, none of which it may know. */
#define assert_lacks(pnames, query, ...) \
    for (size_t i = 0; i < COUNT(pnames); i++) \
    assert_gives_error(GL_INVALID_ENUM, query(__VA_ARGS__, (pnames)[i], (void *)(GLint[4]){0}))

/* Of both textures and samplers. */
static const Row sampling[] = {
    ROW(GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_LINEAR),
    ROW(GL_TEXTURE_MAG_FILTER, GL_LINEAR),
    ROW(GL_TEXTURE_WRAP_S, GL_REPEAT),
    ROW(GL_TEXTURE_WRAP_T, GL_REPEAT),
    ROW(GL_TEXTURE_WRAP_R, GL_REPEAT),
    ROW(GL_TEXTURE_MIN_LOD, -1000),
    ROW(GL_TEXTURE_MAX_LOD, 1000),
    ROW(GL_TEXTURE_COMPARE_MODE, GL_NONE),
    ROW(GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL),
};

static void vertex_arrays_start_as_table_3_says(void **state)
{
    static const Row rows[] = {
        ROW(GL_VERTEX_ATTRIB_ARRAY_ENABLED, GL_FALSE),
        ROW(GL_VERTEX_ATTRIB_ARRAY_SIZE, 4),
        ROW(GL_VERTEX_ATTRIB_ARRAY_STRIDE, 0),
        ROW(GL_VERTEX_ATTRIB_ARRAY_TYPE, GL_FLOAT),
        ROW(GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, GL_FALSE),
        ROW(GL_VERTEX_ATTRIB_ARRAY_INTEGER, GL_FALSE),
        ROW(GL_VERTEX_ATTRIB_ARRAY_DIVISOR, 0),
        ROW(GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, 0),
        ROW(GL_VERTEX_ATTRIB_BINDING, 3),
        ROW(GL_VERTEX_ATTRIB_RELATIVE_OFFSET, 0),
    };
    static const GLenum lacking[] = {GL_VERTEX_ATTRIB_ARRAY_LONG};
    assert_rows(rows, GLint, glGetVertexAttribiv, 3);
    make_vertex_array();
    assert_rows(rows, GLint, glGetVertexAttribiv, 3);
    assert_lacks(lacking, glGetVertexAttribiv, 3);

    GLfloat current[4];
    glGetVertexAttribfv(0, GL_CURRENT_VERTEX_ATTRIB, current);
    assert_memory_equal(current, ((GLfloat[]){0, 0, 0, 1}), sizeof current);
}

static void buffers_start_as_table_5_says(void **state)
{
    static const Row rows[] = {
        ROW(GL_BUFFER_SIZE, 0),
        ROW(GL_BUFFER_USAGE, GL_STATIC_DRAW),
        ROW(GL_BUFFER_ACCESS_FLAGS, 0),
        ROW(GL_BUFFER_MAPPED, GL_FALSE),
        ROW(GL_BUFFER_MAP_OFFSET, 0),
        ROW(GL_BUFFER_MAP_LENGTH, 0),
        ROW(GL_BUFFER_ACCESS_OES, GL_WRITE_ONLY_OES),
        ROW(GL_BUFFER_IMMUTABLE_STORAGE_EXT, GL_FALSE),
    };
    glBindBuffer(GL_ARRAY_BUFFER, 70);
    assert_rows(rows, GLint64, glGetBufferParameteri64v, GL_ARRAY_BUFFER);
}

static void textures_start_as_tables_10_and_11_say(void **state)
{
    static const Row rows[] = {
        ROW(GL_TEXTURE_SWIZZLE_R, GL_RED),
        ROW(GL_TEXTURE_SWIZZLE_G, GL_GREEN),
        ROW(GL_TEXTURE_SWIZZLE_B, GL_BLUE),
        ROW(GL_TEXTURE_SWIZZLE_A, GL_ALPHA),
        ROW(GL_TEXTURE_BASE_LEVEL, 0),
        ROW(GL_TEXTURE_MAX_LEVEL, 1000),
        ROW(GL_DEPTH_STENCIL_TEXTURE_MODE, GL_DEPTH_COMPONENT),
        ROW(GL_TEXTURE_IMMUTABLE_FORMAT, GL_FALSE),
        ROW(GL_TEXTURE_IMMUTABLE_LEVELS, 0),
    };
    static const Row level[] = {
        ROW(GL_TEXTURE_WIDTH, 0),
        ROW(GL_TEXTURE_HEIGHT, 0),
        ROW(GL_TEXTURE_DEPTH, 0),
        ROW(GL_TEXTURE_SAMPLES, 0),
        ROW(GL_TEXTURE_FIXED_SAMPLE_LOCATIONS, GL_TRUE),
        ROW(GL_TEXTURE_INTERNAL_FORMAT, GL_RGBA),
        ROW(GL_TEXTURE_RED_SIZE, 0),
        ROW(GL_TEXTURE_STENCIL_SIZE, 0),
        ROW(GL_TEXTURE_SHARED_SIZE, 0),
        ROW(GL_TEXTURE_RED_TYPE, GL_NONE),
        ROW(GL_TEXTURE_DEPTH_TYPE, GL_NONE),
        ROW(GL_TEXTURE_COMPRESSED, GL_FALSE),
        ROW(GL_TEXTURE_BUFFER_DATA_STORE_BINDING, 0),
        ROW(GL_TEXTURE_BUFFER_OFFSET, 0),
        ROW(GL_TEXTURE_BUFFER_SIZE, 0),
    };
    static const GLenum targets[] = {GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_2D_ARRAY,
                                     GL_TEXTURE_CUBE_MAP_ARRAY};
    static const GLenum lacking[] = {GL_TEXTURE_LOD_BIAS, GL_TEXTURE_SWIZZLE_RGBA, GL_TEXTURE_TARGET,
                                     GL_GENERATE_MIPMAP};
    for (size_t target = 0; target < COUNT(targets); target++) {
        assert_rows(sampling, GLint, glGetTexParameteriv, targets[target]);
        assert_rows(rows, GLint, glGetTexParameteriv, targets[target]);
        assert_rows(level, GLint, glGetTexLevelParameteriv, targets[target], 0);
        assert_lacks(lacking, glGetTexParameteriv, targets[target]);
    }
}

static void samplers_start_as_table_12_says(void **state)
{
    static const GLenum lacking[] = {GL_TEXTURE_LOD_BIAS, GL_TEXTURE_CUBE_MAP_SEAMLESS};
    GLuint sampler;
    glGenSamplers(1, &sampler);
    assert_rows(sampling, GLint, glGetSamplerParameteriv, sampler);
    assert_lacks(lacking, glGetSamplerParameteriv, sampler);
}

static void framebuffers_start_as_tables_15_and_16_say(void **state)
{
    static const Row rows[] = {
        ROW(GL_FRAMEBUFFER_DEFAULT_WIDTH, 0),
        ROW(GL_FRAMEBUFFER_DEFAULT_HEIGHT, 0),
        ROW(GL_FRAMEBUFFER_DEFAULT_LAYERS, 0),
        ROW(GL_FRAMEBUFFER_DEFAULT_SAMPLES, 0),
        ROW(GL_FRAMEBUFFER_DEFAULT_FIXED_SAMPLE_LOCATIONS, GL_FALSE),
    };
    static const Row attachment[] = {ROW(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, GL_NONE),
                                     ROW(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, 0)};
    static const GLenum lacking[] = {GL_DOUBLEBUFFER, GL_STEREO};
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    assert_rows(rows, GLint, glGetFramebufferParameteriv, GL_FRAMEBUFFER);
    assert_rows(attachment, GLint, glGetFramebufferAttachmentParameteriv, GL_FRAMEBUFFER,
                GL_COLOR_ATTACHMENT0);
    assert_lacks(lacking, glGetFramebufferParameteriv, GL_FRAMEBUFFER);
    assert_int_equal(get_integer(GL_DRAW_BUFFER0), GL_COLOR_ATTACHMENT0);
    assert_int_equal(get_integer(GL_READ_BUFFER), GL_COLOR_ATTACHMENT0);
}

static void renderbuffers_start_as_table_17_says(void **state)
{
    static const Row rows[] = {
        ROW(GL_RENDERBUFFER_WIDTH, 0),
        ROW(GL_RENDERBUFFER_HEIGHT, 0),
        ROW(GL_RENDERBUFFER_INTERNAL_FORMAT, GL_RGBA4),

        ROW(GL_RENDERBUFFER_RED_SIZE, 0),
        ROW(GL_RENDERBUFFER_DEPTH_SIZE, 0),
        ROW(GL_RENDERBUFFER_STENCIL_SIZE, 0),
        ROW(GL_RENDERBUFFER_SAMPLES, 0),
    };
    GLuint renderbuffer;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    assert_rows(rows, GLint, glGetRenderbufferParameteriv, GL_RENDERBUFFER);
}

static void shaders_and_pipelines_start_as_tables_19_and_20_say(void **state)
{
    static const Row shader_rows[] = {
        ROW(GL_SHADER_TYPE, GL_GEOMETRY_SHADER), ROW(GL_DELETE_STATUS, GL_FALSE),
        ROW(GL_COMPILE_STATUS, GL_FALSE),        ROW(GL_INFO_LOG_LENGTH, 0),
        ROW(GL_SHADER_SOURCE_LENGTH, 0),
    };
    static const Row pipeline_rows[] = {
        ROW(GL_ACTIVE_PROGRAM, 0),         ROW(GL_VERTEX_SHADER, 0),          ROW(GL_TESS_CONTROL_SHADER, 0),
        ROW(GL_TESS_EVALUATION_SHADER, 0), ROW(GL_GEOMETRY_SHADER, 0),        ROW(GL_FRAGMENT_SHADER, 0),
        ROW(GL_COMPUTE_SHADER, 0),         ROW(GL_VALIDATE_STATUS, GL_FALSE), ROW(GL_INFO_LOG_LENGTH, 0),
    };
    static const GLenum lacking[] = {GL_SPIR_V_BINARY};
    GLuint shader = glCreateShader(GL_GEOMETRY_SHADER), pipeline;
    assert_rows(shader_rows, GLint, glGetShaderiv, shader);
    assert_lacks(lacking, glGetShaderiv, shader);
    assert_empty(glGetShaderSource, shader);
    glGenProgramPipelines(1, &pipeline);
    assert_rows(pipeline_rows, GLint, glGetProgramPipelineiv, pipeline);
}

static void programs_start_as_tables_21_to_27_say(void **state)
{
    static const Row rows[] = {
        ROW(GL_PROGRAM_SEPARABLE, GL_FALSE),
        ROW(GL_DELETE_STATUS, GL_FALSE),
        ROW(GL_LINK_STATUS, GL_FALSE),
        ROW(GL_VALIDATE_STATUS, GL_FALSE),
        ROW(GL_ATTACHED_SHADERS, 0),
        ROW(GL_INFO_LOG_LENGTH, 0),
        ROW(GL_PROGRAM_BINARY_LENGTH, 0),
        ROW(GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_FALSE),
        ROW(GL_ACTIVE_UNIFORMS, 0),
        ROW(GL_ACTIVE_UNIFORM_MAX_LENGTH, 0),
        ROW(GL_ACTIVE_ATTRIBUTES, 0),
        ROW(GL_ACTIVE_ATTRIBUTE_MAX_LENGTH, 0),
        ROW(GL_TRANSFORM_FEEDBACK_BUFFER_MODE, GL_INTERLEAVED_ATTRIBS),
        ROW(GL_TRANSFORM_FEEDBACK_VARYINGS, 0),
        ROW(GL_TRANSFORM_FEEDBACK_VARYING_MAX_LENGTH, 0),
        ROW(GL_ACTIVE_UNIFORM_BLOCKS, 0),
        ROW(GL_ACTIVE_UNIFORM_BLOCK_MAX_NAME_LENGTH, 0),
        ROW(GL_ACTIVE_ATOMIC_COUNTER_BUFFERS, 0),
    };
    static const Row interface[] = {ROW(GL_ACTIVE_RESOURCES, 0), ROW(GL_MAX_NAME_LENGTH, 0),
                                    ROW(GL_MAX_NUM_ACTIVE_VARIABLES, 0)};
    static const GLenum lacking[] = {GL_MAX_NUM_COMPATIBLE_SUBROUTINES};
    GLuint program = glCreateProgram();
    assert_rows(rows, GLint, glGetProgramiv, program);
    assert_rows(interface, GLint, glGetProgramInterfaceiv, program, GL_UNIFORM_BLOCK);
    assert_lacks(lacking, glGetProgramInterfaceiv, program, GL_UNIFORM_BLOCK);
    assert_empty(glGetProgramInfoLog, program);
    assert_empty(glGetObjectLabel, GL_PROGRAM, program);
}

static void queries_follow_tables_31_and_57(void **state)
{
    static const Row none[] = {ROW(GL_CURRENT_QUERY, 0)};
    static const Row rows[] = {ROW(GL_QUERY_RESULT, 0), ROW(GL_QUERY_RESULT_AVAILABLE, GL_TRUE)};
    static const GLenum targets[] = {GL_ANY_SAMPLES_PASSED, GL_ANY_SAMPLES_PASSED_CONSERVATIVE,
                                     GL_PRIMITIVES_GENERATED, GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN};
    static const GLenum lacking[] = {GL_QUERY_RESULT_NO_WAIT, GL_QUERY_TARGET};
    for (size_t target = 0; target < COUNT(targets); target++) {
        GLuint query;
        glGenQueries(1, &query);
        assert_rows(none, GLint, glGetQueryiv, targets[target]);
        glBeginQuery(targets[target], query);
        glEndQuery(targets[target]);
        assert_rows(rows, GLuint, glGetQueryObjectuiv, query);
        assert_lacks(lacking, glGetQueryObjectuiv, query);
    }
}

static void get_sync(GLsync sync, GLenum pname, GLint *value)
{
    glGetSynciv(sync, pname, 1, NULL, value);
}

static void syncs_start_as_table_37_says(void **state)
{
    static const Row rows[] = {ROW(GL_OBJECT_TYPE, GL_SYNC_FENCE),
                               ROW(GL_SYNC_CONDITION, GL_SYNC_GPU_COMMANDS_COMPLETE), ROW(GL_SYNC_FLAGS, 0)};
    GLsync sync = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    assert_rows(rows, GLint, get_sync, sync);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ES_TEST(vertex_arrays_start_as_table_3_says),
        ES_TEST(buffers_start_as_table_5_says),
        ES_TEST(textures_start_as_tables_10_and_11_say),
        ES_TEST(samplers_start_as_table_12_says),
        ES_TEST(framebuffers_start_as_tables_15_and_16_say),
        ES_TEST(renderbuffers_start_as_table_17_says),
        ES_TEST(shaders_and_pipelines_start_as_tables_19_and_20_say),
        ES_TEST(programs_start_as_tables_21_to_27_say),
        ES_TEST(queries_follow_tables_31_and_57),
        ES_TEST(syncs_start_as_table_37_says),
    };
    return RUN_API_TESTS(tests);
}
