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

/* ---- Attributes and outputs ---- */

void gl_GetActiveAttrib(Context *ctx, GLuint program_name, GLuint index, GLsizei bufSize, GLsizei *length,
                        GLint *size, GLenum *type, GLchar *name)
{
    const Program *program = program_require(ctx, program_name);
    if (program)
        describe_variable(ctx, program_attributes(program), index, bufSize, length, size, type, name);
}

GLint gl_GetAttribLocation(Context *ctx, GLuint program, const GLchar *name)
{
    return gl_GetProgramResourceLocation(ctx, program, GL_PROGRAM_INPUT, name);
}

GLint gl_GetFragDataLocation(Context *ctx, GLuint program, const GLchar *name)
{
    return gl_GetProgramResourceLocation(ctx, program, GL_PROGRAM_OUTPUT, name);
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

/* ---- Uniform blocks ---- */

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

void gl_GetActiveUniformBlockiv(Context *ctx, GLuint name, GLuint uniformBlockIndex, GLenum pname,
                                GLint *params)
{
    static const Property names[] = {
        {GL_UNIFORM_BLOCK_BINDING, GL_BUFFER_BINDING},
        {GL_UNIFORM_BLOCK_DATA_SIZE, GL_BUFFER_DATA_SIZE},
        {GL_UNIFORM_BLOCK_NAME_LENGTH, GL_NAME_LENGTH},
        {GL_UNIFORM_BLOCK_ACTIVE_UNIFORMS, GL_NUM_ACTIVE_VARIABLES},
        {GL_UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES, GL_ACTIVE_VARIABLES},
        {GL_UNIFORM_BLOCK_REFERENCED_BY_VERTEX_SHADER, GL_REFERENCED_BY_VERTEX_SHADER},
        {GL_UNIFORM_BLOCK_REFERENCED_BY_GEOMETRY_SHADER, GL_REFERENCED_BY_GEOMETRY_SHADER},
        {GL_UNIFORM_BLOCK_REFERENCED_BY_FRAGMENT_SHADER, GL_REFERENCED_BY_FRAGMENT_SHADER},
    };
    const Program *program = program_require(ctx, name);
    if (!program ||
        !resource_require(ctx, program_resources(program, INTERFACE_UNIFORM_BLOCK), uniformBlockIndex))
        return;
    GLenum property = require_property(ctx, names, COUNT(names), pname);
    if (property)
        resource_property(program, INTERFACE_UNIFORM_BLOCK, uniformBlockIndex, property, INT32_MAX, params);
}
