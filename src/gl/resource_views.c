/* The queries that came before program interfaces, each for one kind of resource. */
#include "gl/resource.h"
#include "gl/text_query.h"

static void describe_variable(Context *ctx, const ResourceList *list, GLuint index, GLsizei bufSize,
                              GLsizei *length, GLint *size, GLenum *type, GLchar *name)
{
    const Resource *variable = resource_require(ctx, list, index);
    if (!variable || !text_query(ctx, variable->name, variable->name_length, bufSize, length, name))
        return;
    if (size)
        *size = (GLint)variable->array_size;
    if (type)
        *type = resource_type(variable);
}

/* The property that an older name stands for, or GL_NONE after recording an error. */
static GLenum require_property(Context *ctx, const Property *names, size_t count, GLenum pname)
{
    GLint64 property = GL_NONE;
    REQUIRE_OR(GL_NONE, property_find(names, count, pname, &property), GL_INVALID_ENUM,
               "pname is %s, which this command does not take", enum_name(pname));
    return (GLenum)property;
}

void resource_get_by_older_name(Context *ctx, GLuint name, Interface interface, GLuint index,
                                const Property *names, size_t count, GLenum pname, GLint *params)
{
    const Program *program = program_require(ctx, name);
    if (!program || !resource_require(ctx, program_resources(program, interface), index))
        return;
    GLenum property = require_property(ctx, names, count, pname);
    if (property)
        resource_property(program, interface, index, property, INT32_MAX, params);
}

/* ---- Attributes and outputs ---- */

/* False without that stage, and after recording an error. */
static bool is_linked_with(Context *ctx, GLuint program, StageKind kind)
{
    const Executable *executable = program_require_linked(ctx, program);
    return executable && executable->linked->stages[kind];
}

void gl_GetActiveAttrib(Context *ctx, GLuint program_name, GLuint index, GLsizei bufSize, GLsizei *length,
                        GLint *size, GLenum *type, GLchar *name)
{
    const Program *program = program_require(ctx, program_name);
    if (program)
        describe_variable(ctx, program_attributes(program), index, bufSize, length, size, type, name);
}

GLint gl_GetAttribLocation(Context *ctx, GLuint program, const GLchar *name)
{
    return is_linked_with(ctx, program, STAGE_VERTEX)
               ? gl_GetProgramResourceLocation(ctx, program, GL_PROGRAM_INPUT, name)
               : -1;
}

GLint gl_GetFragDataLocation(Context *ctx, GLuint program, const GLchar *name)
{
    return is_linked_with(ctx, program, STAGE_FRAGMENT)
               ? gl_GetProgramResourceLocation(ctx, program, GL_PROGRAM_OUTPUT, name)
               : -1;
}

GLint gl_GetFragDataIndex(Context *ctx, GLuint program, const GLchar *name)
{
    return gl_GetProgramResourceLocationIndex(ctx, program, GL_PROGRAM_OUTPUT, name);
}

void gl_GetTransformFeedbackVarying(Context *ctx, GLuint program_name, GLuint index, GLsizei bufSize,
                                    GLsizei *length, GLsizei *size, GLenum *type, GLchar *name)
{
    const Program *program = program_require(ctx, program_name);
    if (program)
        describe_variable(ctx, program_resources(program, INTERFACE_FEEDBACK), index, bufSize, length, size,
                          type, name);
}

/* ---- Uniforms ---- */

void gl_GetActiveUniform(Context *ctx, GLuint program_name, GLuint index, GLsizei bufSize, GLsizei *length,
                         GLint *size, GLenum *type, GLchar *name)
{
    const Program *program = program_require(ctx, program_name);
    if (program)
        describe_variable(ctx, program_resources(program, INTERFACE_UNIFORM), index, bufSize, length, size,
                          type, name);
}

void gl_GetActiveUniformName(Context *ctx, GLuint program, GLuint uniformIndex, GLsizei bufSize,
                             GLsizei *length, GLchar *uniformName)
{
    gl_GetProgramResourceName(ctx, program, GL_UNIFORM, uniformIndex, bufSize, length, uniformName);
}

GLint gl_GetUniformLocation(Context *ctx, GLuint program, const GLchar *name)
{
    return gl_GetProgramResourceLocation(ctx, program, GL_UNIFORM, name);
}

void gl_GetUniformIndices(Context *ctx, GLuint program, GLsizei uniformCount,
                          const GLchar *const *uniformNames, GLuint *uniformIndices)
{
    if (!program_require(ctx, program))
        return;
    REQUIRE(uniformCount >= 0, GL_INVALID_VALUE, "uniformCount is %d, which is negative", uniformCount);
    for (GLsizei i = 0; i < uniformCount; i++)
        uniformIndices[i] = gl_GetProgramResourceIndex(ctx, program, GL_UNIFORM, uniformNames[i]);
}

void gl_GetActiveUniformsiv(Context *ctx, GLuint name, GLsizei uniformCount, const GLuint *uniformIndices,
                            GLenum pname, GLint *params)
{
    static const Property names[] = {
        {GL_UNIFORM_TYPE, GL_TYPE},
        {GL_UNIFORM_SIZE, GL_ARRAY_SIZE},
        {GL_UNIFORM_NAME_LENGTH, GL_NAME_LENGTH},
        {GL_UNIFORM_BLOCK_INDEX, GL_BLOCK_INDEX},
        {GL_UNIFORM_OFFSET, GL_OFFSET},
        {GL_UNIFORM_ARRAY_STRIDE, GL_ARRAY_STRIDE},
        {GL_UNIFORM_MATRIX_STRIDE, GL_MATRIX_STRIDE},
        {GL_UNIFORM_IS_ROW_MAJOR, GL_IS_ROW_MAJOR},
        {GL_UNIFORM_ATOMIC_COUNTER_BUFFER_INDEX, GL_ATOMIC_COUNTER_BUFFER_INDEX},
    };
    const Program *program = program_require(ctx, name);
    GLenum property = program ? require_property(ctx, names, COUNT(names), pname) : GL_NONE;
    if (!property)
        return;
    REQUIRE(uniformCount >= 0, GL_INVALID_VALUE, "uniformCount is %d, which is negative", uniformCount);
    for (GLsizei i = 0; i < uniformCount; i++)
        if (!resource_require(ctx, program_resources(program, INTERFACE_UNIFORM), uniformIndices[i]))
            return;

    for (GLsizei i = 0; i < uniformCount; i++)
        resource_property(program, INTERFACE_UNIFORM, uniformIndices[i], property, 1, &params[i]);
}

/* ---- Uniform blocks and atomic counter buffers ---- */

#define REFERENCED_BY(prefix, stage) \
    { \
        prefix##_##stage##_SHADER, GL_REFERENCED_BY_##stage##_SHADER \
    }
#define REFERENCES(prefix) \
    REFERENCED_BY(prefix, VERTEX), REFERENCED_BY(prefix, TESS_CONTROL), \
        REFERENCED_BY(prefix, TESS_EVALUATION), REFERENCED_BY(prefix, GEOMETRY), \
        REFERENCED_BY(prefix, FRAGMENT), REFERENCED_BY(prefix, COMPUTE)

GLuint gl_GetUniformBlockIndex(Context *ctx, GLuint program, const GLchar *uniformBlockName)
{
    return gl_GetProgramResourceIndex(ctx, program, GL_UNIFORM_BLOCK, uniformBlockName);
}

void gl_GetActiveUniformBlockName(Context *ctx, GLuint program, GLuint uniformBlockIndex, GLsizei bufSize,
                                  GLsizei *length, GLchar *uniformBlockName)
{
    gl_GetProgramResourceName(ctx, program, GL_UNIFORM_BLOCK, uniformBlockIndex, bufSize, length,
                              uniformBlockName);
}

void gl_GetActiveUniformBlockiv(Context *ctx, GLuint program, GLuint uniformBlockIndex, GLenum pname,
                                GLint *params)
{
    static const Property names[] = {
        {GL_UNIFORM_BLOCK_BINDING, GL_BUFFER_BINDING},
        {GL_UNIFORM_BLOCK_DATA_SIZE, GL_BUFFER_DATA_SIZE},
        {GL_UNIFORM_BLOCK_NAME_LENGTH, GL_NAME_LENGTH},
        {GL_UNIFORM_BLOCK_ACTIVE_UNIFORMS, GL_NUM_ACTIVE_VARIABLES},
        {GL_UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES, GL_ACTIVE_VARIABLES},
        REFERENCES(GL_UNIFORM_BLOCK_REFERENCED_BY),
    };
    resource_get_by_older_name(ctx, program, INTERFACE_UNIFORM_BLOCK, uniformBlockIndex, names, COUNT(names),
                               pname, params);
}

void gl_GetActiveAtomicCounterBufferiv(Context *ctx, GLuint program, GLuint bufferIndex, GLenum pname,
                                       GLint *params)
{
    static const Property names[] = {
        {GL_ATOMIC_COUNTER_BUFFER_BINDING, GL_BUFFER_BINDING},
        {GL_ATOMIC_COUNTER_BUFFER_DATA_SIZE, GL_BUFFER_DATA_SIZE},
        {GL_ATOMIC_COUNTER_BUFFER_ACTIVE_ATOMIC_COUNTERS, GL_NUM_ACTIVE_VARIABLES},
        {GL_ATOMIC_COUNTER_BUFFER_ACTIVE_ATOMIC_COUNTER_INDICES, GL_ACTIVE_VARIABLES},
        REFERENCES(GL_ATOMIC_COUNTER_BUFFER_REFERENCED_BY),
    };
    resource_get_by_older_name(ctx, program, INTERFACE_COUNTER_BUFFER, bufferIndex, names, COUNT(names),
                               pname, params);
}
