/* The initial state of each kind of object, by the tables in chapter 23 of OpenGL 4.6. What glGet reports,
 * which includes image units and debug output, is in state_tables.c. */
#include "object_rows.h"

static void vertex_arrays_start_as_tables_3_and_4_say(void **state)
{
    static const Row rows[] = {
        ROW(GL_VERTEX_ATTRIB_ARRAY_ENABLED, GL_FALSE),
        ROW(GL_VERTEX_ATTRIB_ARRAY_SIZE, 4),
        ROW(GL_VERTEX_ATTRIB_ARRAY_STRIDE, 0),
        ROW(GL_VERTEX_ATTRIB_ARRAY_TYPE, GL_FLOAT),
        ROW(GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, GL_FALSE),
        ROW(GL_VERTEX_ATTRIB_ARRAY_INTEGER, GL_FALSE),
        ROW(GL_VERTEX_ATTRIB_ARRAY_LONG, GL_FALSE),
        ROW(GL_VERTEX_ATTRIB_ARRAY_DIVISOR, 0),
        ROW(GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, 0),
        ROW(GL_VERTEX_ATTRIB_RELATIVE_OFFSET, 0),
    };
    static const Row bindings[] = {ROW(GL_VERTEX_BINDING_STRIDE, 16), ROW(GL_VERTEX_BINDING_DIVISOR, 0),
                                   ROW(GL_VERTEX_BINDING_BUFFER, 0)};
    static const Row offsets[] = {ROW(GL_VERTEX_BINDING_OFFSET, 0)};
    static const Row elements[] = {ROW(GL_ELEMENT_ARRAY_BUFFER_BINDING, 0)};
    GLuint array = get_integer(GL_VERTEX_ARRAY_BINDING);
    for (GLint i = 0; i < get_integer(GL_MAX_VERTEX_ATTRIBS); i++) {
        const Row own[] = {ROW(GL_VERTEX_ATTRIB_BINDING, i)};
        assert_rows(own, GLint, glGetVertexAttribiv, i);
        assert_rows(rows, GLint, glGetVertexAttribiv, i);
        assert_rows(rows, GLint, glGetVertexArrayIndexediv, array, i);
        assert_rows(bindings, GLint, glGetVertexArrayIndexediv, array, i);
        assert_rows(offsets, GLint64, glGetVertexArrayIndexed64iv, array, i);

        void *pointer = &array;
        glGetVertexAttribPointerv(i, GL_VERTEX_ATTRIB_ARRAY_POINTER, &pointer);
        assert_null(pointer);
        GLfloat current[4] = {UNWRITTEN};
        glGetVertexAttribfv(i, GL_CURRENT_VERTEX_ATTRIB, current);
        assert_true(current[0] == 0 && current[1] == 0 && current[2] == 0 && current[3] == 1);
    }
    assert_rows(elements, GLint, glGetVertexArrayiv, array);
    assert_empty(glGetObjectLabel, GL_VERTEX_ARRAY, array);
}

static void buffers_start_as_table_6_says(void **state)
{
    static const Row rows[] = {
        ROW(GL_BUFFER_SIZE, 0),
        ROW(GL_BUFFER_USAGE, GL_STATIC_DRAW),
        ROW(GL_BUFFER_ACCESS, GL_READ_WRITE),
        ROW(GL_BUFFER_ACCESS_FLAGS, 0),
        ROW(GL_BUFFER_IMMUTABLE_STORAGE, GL_FALSE),
        ROW(GL_BUFFER_STORAGE_FLAGS, 0),
        ROW(GL_BUFFER_MAPPED, GL_FALSE),
        ROW(GL_BUFFER_MAP_OFFSET, 0),
        ROW(GL_BUFFER_MAP_LENGTH, 0),
    };
    GLuint buffer;
    glCreateBuffers(1, &buffer);
    assert_rows(rows, GLint, glGetNamedBufferParameteriv, buffer);
    assert_rows(rows, GLint64, glGetNamedBufferParameteri64v, buffer);
    void *pointer = &buffer;
    glGetNamedBufferPointerv(buffer, GL_BUFFER_MAP_POINTER, &pointer);
    assert_null(pointer);
    assert_empty(glGetObjectLabel, GL_BUFFER, buffer);
}

/* Of samplers and of every texture. */
static const Row sampling[] = {
    ROW(GL_TEXTURE_MAG_FILTER, GL_LINEAR), ROW(GL_TEXTURE_MIN_LOD, -1000),
    ROW(GL_TEXTURE_MAX_LOD, 1000),         ROW(GL_TEXTURE_LOD_BIAS, 0),
    ROW(GL_TEXTURE_COMPARE_MODE, GL_NONE), ROW(GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL),
    ROW(GL_TEXTURE_MAX_ANISOTROPY, 1),
};

static const Row repeating[] = {
    ROW(GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_LINEAR),
    ROW(GL_TEXTURE_WRAP_S, GL_REPEAT),
    ROW(GL_TEXTURE_WRAP_T, GL_REPEAT),
    ROW(GL_TEXTURE_WRAP_R, GL_REPEAT),
};

static const GLenum texture_targets[] = {
    GL_TEXTURE_1D,
    GL_TEXTURE_2D,
    GL_TEXTURE_3D,
    GL_TEXTURE_1D_ARRAY,
    GL_TEXTURE_2D_ARRAY,
    GL_TEXTURE_RECTANGLE,
    GL_TEXTURE_CUBE_MAP,
    GL_TEXTURE_CUBE_MAP_ARRAY,
    GL_TEXTURE_2D_MULTISAMPLE,
    GL_TEXTURE_2D_MULTISAMPLE_ARRAY,
};

static void assert_border_is_zero(PFNGLGETSAMPLERPARAMETERFVPROC query, GLuint object)
{
    GLfloat border[4] = {1, 1, 1, 1};
    query(object, GL_TEXTURE_BORDER_COLOR, border);
    assert_true(border[0] == 0 && border[1] == 0 && border[2] == 0 && border[3] == 0);
}

static void textures_start_as_tables_14_and_15_say(void **state)
{
    static const Row rows[] = {
        ROW(GL_TEXTURE_SWIZZLE_R, GL_RED),
        ROW(GL_TEXTURE_SWIZZLE_G, GL_GREEN),
        ROW(GL_TEXTURE_SWIZZLE_B, GL_BLUE),
        ROW(GL_TEXTURE_SWIZZLE_A, GL_ALPHA),
        ROW(GL_TEXTURE_BASE_LEVEL, 0),
        ROW(GL_TEXTURE_MAX_LEVEL, 1000),
        ROW(GL_DEPTH_STENCIL_TEXTURE_MODE, GL_DEPTH_COMPONENT),
        ROW(GL_IMAGE_FORMAT_COMPATIBILITY_TYPE, GL_IMAGE_FORMAT_COMPATIBILITY_BY_SIZE),
        ROW(GL_TEXTURE_IMMUTABLE_FORMAT, GL_FALSE),
        ROW(GL_TEXTURE_IMMUTABLE_LEVELS, 0),
        ROW(GL_TEXTURE_VIEW_MIN_LEVEL, 0),
        ROW(GL_TEXTURE_VIEW_NUM_LEVELS, 0),
        ROW(GL_TEXTURE_VIEW_MIN_LAYER, 0),
        ROW(GL_TEXTURE_VIEW_NUM_LAYERS, 0),
    };
    static const Row clamping[] = {
        ROW(GL_TEXTURE_MIN_FILTER, GL_LINEAR),
        ROW(GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE),
        ROW(GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE),
        ROW(GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE),
    };
    for (size_t i = 0; i < COUNT(texture_targets); i++) {
        GLuint texture;
        glCreateTextures(texture_targets[i], 1, &texture);
        const Row own[] = {ROW(GL_TEXTURE_TARGET, (GLint)texture_targets[i])};
        assert_rows(own, GLint, glGetTextureParameteriv, texture);
        assert_rows(rows, GLint, glGetTextureParameteriv, texture);
        assert_rows(rows, GLint, glGetTexParameteriv, texture_targets[i]);
        assert_rows(sampling, GLfloat, glGetTextureParameterfv, texture);
        if (texture_targets[i] == GL_TEXTURE_RECTANGLE) {
            assert_rows(clamping, GLint, glGetTextureParameteriv, texture);
        } else {
            assert_rows(repeating, GLint, glGetTextureParameteriv, texture);
        }
        assert_border_is_zero(glGetTextureParameterfv, texture);
        assert_empty(glGetObjectLabel, GL_TEXTURE, texture);
    }
}

/* GL_TEXTURE_COMPRESSED_IMAGE_SIZE is in the table, but asking for it is an error until there are blocks. */
static void texture_images_start_as_tables_16_and_17_say(void **state)
{
    static const Row rows[] = {
        ROW(GL_TEXTURE_WIDTH, 0),
        ROW(GL_TEXTURE_HEIGHT, 0),
        ROW(GL_TEXTURE_DEPTH, 0),
        ROW(GL_TEXTURE_SAMPLES, 0),
        ROW(GL_TEXTURE_FIXED_SAMPLE_LOCATIONS, GL_TRUE),
        ROW(GL_TEXTURE_SHARED_SIZE, 0),
        ROW(GL_TEXTURE_COMPRESSED, GL_FALSE),
        ROW(GL_TEXTURE_BUFFER_DATA_STORE_BINDING, 0),
        ROW(GL_TEXTURE_BUFFER_OFFSET, 0),
        ROW(GL_TEXTURE_BUFFER_SIZE, 0),
        ROW(GL_TEXTURE_RED_SIZE, 0),
        ROW(GL_TEXTURE_GREEN_SIZE, 0),
        ROW(GL_TEXTURE_BLUE_SIZE, 0),
        ROW(GL_TEXTURE_ALPHA_SIZE, 0),
        ROW(GL_TEXTURE_DEPTH_SIZE, 0),
        ROW(GL_TEXTURE_STENCIL_SIZE, 0),
        ROW(GL_TEXTURE_RED_TYPE, GL_NONE),
        ROW(GL_TEXTURE_GREEN_TYPE, GL_NONE),
        ROW(GL_TEXTURE_BLUE_TYPE, GL_NONE),
        ROW(GL_TEXTURE_ALPHA_TYPE, GL_NONE),
        ROW(GL_TEXTURE_DEPTH_TYPE, GL_NONE),
    };
    static const Row of_images[] = {ROW(GL_TEXTURE_INTERNAL_FORMAT, GL_RGBA)};
    static const Row of_buffers[] = {ROW(GL_TEXTURE_INTERNAL_FORMAT, GL_R8)};
    for (size_t i = 0; i < COUNT(texture_targets); i++) {
        GLuint texture;
        glCreateTextures(texture_targets[i], 1, &texture);
        assert_rows(rows, GLint, glGetTextureLevelParameteriv, texture, 0);
        assert_rows(of_images, GLint, glGetTextureLevelParameteriv, texture, 0);
    }
    assert_rows(rows, GLint, glGetTexLevelParameteriv, GL_PROXY_TEXTURE_2D, 0);
    assert_rows(rows, GLint, glGetTexLevelParameteriv, GL_TEXTURE_BUFFER, 0);
    assert_rows(of_buffers, GLint, glGetTexLevelParameteriv, GL_TEXTURE_BUFFER, 0);
}

static void samplers_start_as_table_18_says(void **state)
{
    GLuint sampler;
    glCreateSamplers(1, &sampler);
    assert_rows(sampling, GLfloat, glGetSamplerParameterfv, sampler);
    assert_rows(repeating, GLint, glGetSamplerParameteriv, sampler);
    assert_border_is_zero(glGetSamplerParameterfv, sampler);
    assert_empty(glGetObjectLabel, GL_SAMPLER, sampler);
}

static void framebuffers_start_as_table_24_says(void **state)
{
    static const Row rows[] = {
        ROW(GL_FRAMEBUFFER_DEFAULT_WIDTH, 0),
        ROW(GL_FRAMEBUFFER_DEFAULT_HEIGHT, 0),
        ROW(GL_FRAMEBUFFER_DEFAULT_LAYERS, 0),
        ROW(GL_FRAMEBUFFER_DEFAULT_SAMPLES, 0),
        ROW(GL_FRAMEBUFFER_DEFAULT_FIXED_SAMPLE_LOCATIONS, GL_FALSE),
        ROW(GL_DOUBLEBUFFER, GL_FALSE),
        ROW(GL_STEREO, GL_FALSE),
        ROW(GL_SAMPLE_BUFFERS, 0),
        ROW(GL_SAMPLES, 0),
    };
    GLuint framebuffer;
    glCreateFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    assert_rows(rows, GLint, glGetNamedFramebufferParameteriv, framebuffer);
    assert_int_equal(get_integer(GL_READ_BUFFER), GL_COLOR_ATTACHMENT0);
    for (GLint i = 0; i < get_integer(GL_MAX_DRAW_BUFFERS); i++)
        assert_int_equal(get_integer(GL_DRAW_BUFFER0 + i), i ? GL_NONE : GL_COLOR_ATTACHMENT0);
    assert_empty(glGetObjectLabel, GL_FRAMEBUFFER, framebuffer);
}

/* All but the first two rows can be asked for only when a texture is attached. */
static void attachments_start_as_table_25_says(void **state)
{
    static const Row empty[] = {ROW(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, GL_NONE),
                                ROW(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, 0)};
    static const Row attached[] = {
        ROW(GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL, 0),
        ROW(GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE, GL_NONE),
        ROW(GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER, 0),
        ROW(GL_FRAMEBUFFER_ATTACHMENT_LAYERED, GL_FALSE),
        ROW(GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING, GL_LINEAR),
        ROW(GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE, GL_UNSIGNED_NORMALIZED),
        ROW(GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE, 8),
        ROW(GL_FRAMEBUFFER_ATTACHMENT_GREEN_SIZE, 8),
        ROW(GL_FRAMEBUFFER_ATTACHMENT_BLUE_SIZE, 0),
        ROW(GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE, 0),
        ROW(GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE, 0),
        ROW(GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE, 0),
    };
    GLuint framebuffer, texture;
    glCreateFramebuffers(1, &framebuffer);
    for (GLint i = 0; i < get_integer(GL_MAX_COLOR_ATTACHMENTS); i++)
        assert_rows(empty, GLint, glGetNamedFramebufferAttachmentParameteriv, framebuffer,
                    GL_COLOR_ATTACHMENT0 + i);
    assert_rows(empty, GLint, glGetNamedFramebufferAttachmentParameteriv, framebuffer, GL_DEPTH_ATTACHMENT);
    assert_rows(empty, GLint, glGetNamedFramebufferAttachmentParameteriv, framebuffer, GL_STENCIL_ATTACHMENT);

    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_RG8, 1, 1);
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, texture, 0);
    assert_rows(attached, GLint, glGetNamedFramebufferAttachmentParameteriv, framebuffer,
                GL_COLOR_ATTACHMENT0);
}

static void renderbuffers_start_as_table_27_says(void **state)
{
    static const Row rows[] = {
        ROW(GL_RENDERBUFFER_WIDTH, 0),
        ROW(GL_RENDERBUFFER_HEIGHT, 0),
        ROW(GL_RENDERBUFFER_INTERNAL_FORMAT, GL_RGBA),
        ROW(GL_RENDERBUFFER_RED_SIZE, 0),
        ROW(GL_RENDERBUFFER_GREEN_SIZE, 0),
        ROW(GL_RENDERBUFFER_BLUE_SIZE, 0),
        ROW(GL_RENDERBUFFER_ALPHA_SIZE, 0),
        ROW(GL_RENDERBUFFER_DEPTH_SIZE, 0),
        ROW(GL_RENDERBUFFER_STENCIL_SIZE, 0),
        ROW(GL_RENDERBUFFER_SAMPLES, 0),
    };
    GLuint renderbuffer;
    glCreateRenderbuffers(1, &renderbuffer);
    assert_rows(rows, GLint, glGetNamedRenderbufferParameteriv, renderbuffer);
    assert_empty(glGetObjectLabel, GL_RENDERBUFFER, renderbuffer);
}

static const Row stages[] = {
    ROW(GL_VERTEX_SHADER, 0),   ROW(GL_TESS_CONTROL_SHADER, 0), ROW(GL_TESS_EVALUATION_SHADER, 0),
    ROW(GL_GEOMETRY_SHADER, 0), ROW(GL_FRAGMENT_SHADER, 0),     ROW(GL_COMPUTE_SHADER, 0),
};

static void shaders_start_as_table_30_says(void **state)
{
    for (size_t i = 0; i < COUNT(stages); i++) {
        const Row rows[] = {
            ROW(GL_SHADER_TYPE, (GLint)stages[i].pname),
            ROW(GL_DELETE_STATUS, GL_FALSE),
            ROW(GL_COMPILE_STATUS, GL_FALSE),
            ROW(GL_INFO_LOG_LENGTH, 0),
            ROW(GL_SHADER_SOURCE_LENGTH, 0),
            ROW(GL_SPIR_V_BINARY, GL_FALSE),
        };
        GLuint shader = glCreateShader(stages[i].pname);
        assert_rows(rows, GLint, glGetShaderiv, shader);
        assert_empty(glGetShaderInfoLog, shader);
        assert_empty(glGetShaderSource, shader);
        assert_empty(glGetObjectLabel, GL_SHADER, shader);
    }
}

static void pipelines_start_as_table_31_says(void **state)
{
    static const Row rows[] = {ROW(GL_ACTIVE_PROGRAM, 0), ROW(GL_VALIDATE_STATUS, GL_FALSE),
                               ROW(GL_INFO_LOG_LENGTH, 0)};
    GLuint pipeline;
    glCreateProgramPipelines(1, &pipeline);
    assert_rows(rows, GLint, glGetProgramPipelineiv, pipeline);
    assert_rows(stages, GLint, glGetProgramPipelineiv, pipeline);
    assert_empty(glGetProgramPipelineInfoLog, pipeline);
    assert_empty(glGetObjectLabel, GL_PROGRAM_PIPELINE, pipeline);
}

static void programs_start_as_tables_32_to_39_say(void **state)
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
    static const Row subroutines[] = {
        ROW(GL_ACTIVE_SUBROUTINE_UNIFORM_LOCATIONS, 0),
        ROW(GL_ACTIVE_SUBROUTINE_UNIFORMS, 0),
        ROW(GL_ACTIVE_SUBROUTINES, 0),
        ROW(GL_ACTIVE_SUBROUTINE_UNIFORM_MAX_LENGTH, 0),
        ROW(GL_ACTIVE_SUBROUTINE_MAX_LENGTH, 0),
    };
    GLuint program = glCreateProgram();
    assert_rows(rows, GLint, glGetProgramiv, program);
    for (size_t i = 0; i < COUNT(stages); i++)
        assert_rows(subroutines, GLint, glGetProgramStageiv, program, stages[i].pname);
    assert_empty(glGetProgramInfoLog, program);
    assert_empty(glGetObjectLabel, GL_PROGRAM, program);
}

/* These rows can be asked for only after a link, so the shaders declare what they must and no more. */
static void stages_and_blocks_default_to_the_tables(void **state)
{
    static const Row evaluation[] = {
        ROW(GL_TESS_GEN_MODE, GL_QUADS),
        ROW(GL_TESS_GEN_SPACING, GL_EQUAL),
        ROW(GL_TESS_GEN_VERTEX_ORDER, GL_CCW),
        ROW(GL_TESS_GEN_POINT_MODE, GL_FALSE),
    };
    static const Row geometry[] = {
        ROW(GL_GEOMETRY_VERTICES_OUT, 0),
        ROW(GL_GEOMETRY_INPUT_TYPE, GL_TRIANGLES),
        ROW(GL_GEOMETRY_OUTPUT_TYPE, GL_TRIANGLE_STRIP),
        ROW(GL_GEOMETRY_SHADER_INVOCATIONS, 1),
    };
    static const Row block[] = {
        ROW(GL_UNIFORM_BLOCK_BINDING, 0),
        ROW(GL_UNIFORM_BLOCK_REFERENCED_BY_VERTEX_SHADER, GL_FALSE),
        ROW(GL_UNIFORM_BLOCK_REFERENCED_BY_TESS_CONTROL_SHADER, GL_FALSE),
        ROW(GL_UNIFORM_BLOCK_REFERENCED_BY_GEOMETRY_SHADER, GL_FALSE),
        ROW(GL_UNIFORM_BLOCK_REFERENCED_BY_FRAGMENT_SHADER, GL_FALSE),
        ROW(GL_UNIFORM_BLOCK_REFERENCED_BY_COMPUTE_SHADER, GL_FALSE),
    };
    GLuint program =
        make_separable(GL_TESS_EVALUATION_SHADER, GLSL(460, layout(quads) in; uniform Block { vec4 place; }; void main() { gl_Position = place; }));
    assert_rows(evaluation, GLint, glGetProgramiv, program);
    assert_rows(block, GLint, glGetActiveUniformBlockiv, program, 0);
    program =
        make_separable(GL_GEOMETRY_SHADER, GLSL(460, layout(triangles) in; layout(triangle_strip, max_vertices = 0) out; void main(){}));
    assert_rows(geometry, GLint, glGetProgramiv, program);
}

static void interfaces_start_as_table_40_says(void **state)
{
    static const Row named[] = {ROW(GL_ACTIVE_RESOURCES, 0), ROW(GL_MAX_NAME_LENGTH, 0)};
    static const Row buffers[] = {ROW(GL_ACTIVE_RESOURCES, 0), ROW(GL_MAX_NUM_ACTIVE_VARIABLES, 0)};
    static const Row subroutines[] = {ROW(GL_MAX_NUM_COMPATIBLE_SUBROUTINES, 0)};
    GLuint program = glCreateProgram();
    /* The interfaces with names lie in two runs. */
    for (GLenum interface = GL_UNIFORM; interface <= GL_SHADER_STORAGE_BLOCK; interface++)
        assert_rows(named, GLint, glGetProgramInterfaceiv, program, interface);
    for (GLenum interface = GL_VERTEX_SUBROUTINE; interface <= GL_TRANSFORM_FEEDBACK_VARYING; interface++)
        assert_rows(named, GLint, glGetProgramInterfaceiv, program, interface);
    assert_rows(buffers, GLint, glGetProgramInterfaceiv, program, GL_ATOMIC_COUNTER_BUFFER);
    assert_rows(buffers, GLint, glGetProgramInterfaceiv, program, GL_TRANSFORM_FEEDBACK_BUFFER);
    assert_rows(subroutines, GLint, glGetProgramInterfaceiv, program, GL_VERTEX_SUBROUTINE_UNIFORM);
}

static void queries_start_as_table_44_says(void **state)
{
    static const GLenum targets[] = {
        GL_SAMPLES_PASSED,
        GL_ANY_SAMPLES_PASSED,
        GL_ANY_SAMPLES_PASSED_CONSERVATIVE,
        GL_PRIMITIVES_GENERATED,
        GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN,
        GL_TRANSFORM_FEEDBACK_OVERFLOW,
        GL_TRANSFORM_FEEDBACK_STREAM_OVERFLOW,
        GL_TIME_ELAPSED,
        GL_TIMESTAMP,
        GL_VERTICES_SUBMITTED,
        GL_COMPUTE_SHADER_INVOCATIONS,
    };
    static const Row current[] = {ROW(GL_CURRENT_QUERY, 0)};
    for (size_t i = 0; i < COUNT(targets); i++) {
        const Row rows[] = {ROW(GL_QUERY_RESULT, 0), ROW(GL_QUERY_RESULT_AVAILABLE, GL_TRUE),
                            ROW(GL_QUERY_TARGET, (GLint)targets[i])};
        GLuint query;
        glCreateQueries(targets[i], 1, &query);
        assert_rows(rows, GLint, glGetQueryObjectiv, query);
        assert_rows(current, GLint, glGetQueryiv, targets[i]);
        assert_empty(glGetObjectLabel, GL_QUERY, query);
    }
}

static void transform_feedback_starts_as_table_48_says(void **state)
{
    static const Row rows[] = {ROW(GL_TRANSFORM_FEEDBACK_PAUSED, GL_FALSE),
                               ROW(GL_TRANSFORM_FEEDBACK_ACTIVE, GL_FALSE)};
    GLuint feedback;
    glCreateTransformFeedbacks(1, &feedback);
    assert_rows(rows, GLint, glGetTransformFeedbackiv, feedback);
    for (GLint i = 0; i < get_integer(GL_MAX_TRANSFORM_FEEDBACK_BUFFERS); i++) {
        GLint buffer = UNWRITTEN;
        GLint64 start = UNWRITTEN, size = UNWRITTEN;
        glGetTransformFeedbacki_v(feedback, GL_TRANSFORM_FEEDBACK_BUFFER_BINDING, i, &buffer);
        glGetTransformFeedbacki64_v(feedback, GL_TRANSFORM_FEEDBACK_BUFFER_START, i, &start);
        glGetTransformFeedbacki64_v(feedback, GL_TRANSFORM_FEEDBACK_BUFFER_SIZE, i, &size);
        assert_true(buffer == 0 && start == 0 && size == 0);
    }
    assert_empty(glGetObjectLabel, GL_TRANSFORM_FEEDBACK, feedback);
}

static void get_sync(GLsync sync, GLenum pname, GLint *value)
{
    glGetSynciv(sync, pname, 1, NULL, value);
}

/* A fence may be signalled before anyone can look, so its status is checked once it must be. */
static void syncs_start_as_table_50_says(void **state)
{
    static const Row rows[] = {
        ROW(GL_OBJECT_TYPE, GL_SYNC_FENCE),
        ROW(GL_SYNC_CONDITION, GL_SYNC_GPU_COMMANDS_COMPLETE),
        ROW(GL_SYNC_FLAGS, 0),
        ROW(GL_SYNC_STATUS, GL_SIGNALED),
    };
    GLsync sync = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFinish();
    assert_rows(rows, GLint, get_sync, sync);
    assert_empty(glGetObjectPtrLabel, sync);
}

static void the_debug_callback_starts_as_table_67_says(void **state)
{
    void *callback = state, *parameter = state;
    glGetPointerv(GL_DEBUG_CALLBACK_FUNCTION, &callback);
    glGetPointerv(GL_DEBUG_CALLBACK_USER_PARAM, &parameter);
    assert_null(callback);
    assert_null(parameter);
}

static void counters_have_the_bits_of_section_4_2_3(void **state)
{
    static const Row least[] = {
        ROW(GL_SAMPLES_PASSED, 32),       ROW(GL_ANY_SAMPLES_PASSED, 1),
        ROW(GL_PRIMITIVES_GENERATED, 32), ROW(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, 32),
        ROW(GL_TIME_ELAPSED, 30),         ROW(GL_TIMESTAMP, 30),
        ROW(GL_VERTICES_SUBMITTED, 32),
    };
    for (size_t i = 0; i < COUNT(least); i++) {
        GLint bits = 0;
        glGetQueryiv(least[i].pname, GL_QUERY_COUNTER_BITS, &bits);
        assert_in_range(bits, least[i].value, 64);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(vertex_arrays_start_as_tables_3_and_4_say),
        API_TEST(buffers_start_as_table_6_says),
        API_TEST(textures_start_as_tables_14_and_15_say),
        API_TEST(texture_images_start_as_tables_16_and_17_say),
        API_TEST(samplers_start_as_table_18_says),
        API_TEST(framebuffers_start_as_table_24_says),
        API_TEST(attachments_start_as_table_25_says),
        API_TEST(renderbuffers_start_as_table_27_says),
        API_TEST(shaders_start_as_table_30_says),
        API_TEST(pipelines_start_as_table_31_says),
        API_TEST(programs_start_as_tables_32_to_39_say),
        API_TEST(stages_and_blocks_default_to_the_tables),
        API_TEST(interfaces_start_as_table_40_says),
        API_TEST(queries_start_as_table_44_says),
        API_TEST(transform_feedback_starts_as_table_48_says),
        API_TEST(syncs_start_as_table_50_says),
        API_TEST(the_debug_callback_starts_as_table_67_says),
        API_TEST(counters_have_the_bits_of_section_4_2_3),
    };
    return RUN_API_TESTS(tests);
}
