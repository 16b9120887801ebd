#include "gl/shader.h"

#include <stdio.h>
#include <stdlib.h>

#include "gl/context.h"
#include "gl/text_query.h"
#include "shader/link.h"

static const GLenum shader_types[STAGE_COUNT] = {
    [STAGE_VERTEX] = GL_VERTEX_SHADER,
    [STAGE_CONTROL] = GL_TESS_CONTROL_SHADER,
    [STAGE_EVALUATION] = GL_TESS_EVALUATION_SHADER,
    [STAGE_GEOMETRY] = GL_GEOMETRY_SHADER,
    [STAGE_FRAGMENT] = GL_FRAGMENT_SHADER,
    [STAGE_COMPUTE] = GL_COMPUTE_SHADER,
};

int shader_kind(GLenum type)
{
    return ENUM_INDEX(shader_types, type);
}

int shader_require_kind(Context *ctx, GLenum type)
{
    int kind = shader_kind(type);
    REQUIRE_OR(-1, kind >= 0, GL_INVALID_ENUM, "%s is not a type of shader", enum_name(type));
    return kind;
}

void shader_forget_input(Shader *shader)
{
    text_free(&shader->source);
    text_free(&shader->binary);
    free(shader->lengths);
    shader->lengths = NULL;
}

static void shader_destroy(Object *object)
{
    Shader *shader = (Shader *)object;
    shader_forget_input(shader);
    shader_code_free(&shader->code);
    text_free(&shader->log);
}

bool object_is_shader(const Object *object)
{
    return object->destroy == shader_destroy;
}

Shader *shader_require(Context *ctx, GLuint name)
{
    Object *object = names_find(&ctx->shared->programs, name);
    REQUIRE_OR(NULL, object, GL_INVALID_VALUE, "shader %u is not the name of a shader or a program", name);
    REQUIRE_OR(NULL, object_is_shader(object), GL_INVALID_OPERATION, "%u is a program, not a shader", name);
    return (Shader *)object;
}

void *shader_or_program_create(Context *ctx, size_t size, void (*destroy)(Object *object))
{
    NameTable *names = &ctx->shared->programs;
    GLuint name = 0;
    REQUIRE_MEMORY_OR(NULL, names_generate(names, 1, &name));
    void *object = names_create(names, size, name, destroy);
    if (!object)
        names_remove(names, name);
    REQUIRE_MEMORY_OR(NULL, object);
    return object;
}

GLuint gl_CreateShader(Context *ctx, GLenum type)
{
    int kind = shader_require_kind(ctx, type);
    Shader *shader = kind >= 0 ? shader_or_program_create(ctx, sizeof *shader, shader_destroy) : NULL;
    if (shader)
        shader->kind = (StageKind)kind;
    return object_name(shader);
}

static void delete_if_due(Context *ctx, const Shader *shader)
{
    if (shader->delete_pending && !shader->attachments)
        names_remove(&ctx->shared->programs, shader->object.name);
}

void gl_DeleteShader(Context *ctx, GLuint name)
{
    Shader *shader = name ? shader_require(ctx, name) : NULL;
    if (!shader)
        return;
    shader->delete_pending = true;
    delete_if_due(ctx, shader);
}

void shader_attach(Shader *shader)
{
    shader->attachments++;
}

void shader_detach(Context *ctx, Shader *shader)
{
    shader->attachments--;
    delete_if_due(ctx, shader);
}

GLboolean gl_IsShader(Context *ctx, GLuint shader)
{
    return program_find_object(ctx, shader, GL_SHADER) != NULL;
}

void gl_ShaderSource(Context *ctx, GLuint name, GLsizei count, const GLchar *const *string,
                     const GLint *length)
{
    Shader *shader = shader_require(ctx, name);
    if (!shader)
        return;
    REQUIRE(count >= 0, GL_INVALID_VALUE, "count is %d, which is negative", count);
    for (GLsizei i = 0; i < count; i++)
        REQUIRE(string && string[i], GL_INVALID_VALUE, "string %d is NULL", i);

    Text source = {0};
    size_t *lengths = calloc((size_t)count + 1, sizeof *lengths);
    for (GLsizei i = 0; lengths && i < count; i++) {
        lengths[i] = length && length[i] >= 0 ? (size_t)length[i] : strlen(string[i]);
        text_append(&source, string[i], lengths[i]);
    }
    if (source.failed) {
        text_free(&source);
        free(lengths);
        lengths = NULL;
    }
    REQUIRE_MEMORY(lengths);

    shader_forget_input(shader);
    shader->source = source;
    shader->lengths = lengths;
    shader->string_count = (size_t)count;
}

void shader_note_build(Context *ctx, const Shader *shader, uint64_t start, bool has_failed)
{
    if (!ctx->watcher)
        return;
    char kind[48];
    (void)snprintf(kind, sizeof kind, "%s shader", link_stage_name(shader->kind));
    watch_build(ctx, kind, &shader->object, start, has_failed ? text_string(&shader->log) : NULL);
}

void gl_CompileShader(Context *ctx, GLuint name)
{
    Shader *shader = shader_require(ctx, name);
    if (!shader)
        return;
    REQUIRE(!shader->binary.length, GL_INVALID_OPERATION, "shader %u is a SPIR-V module", name);
    shader_code_free(&shader->code);
    text_free(&shader->log);

    uint64_t start = trace_clock();
    GlslResult result = GLSL_ERROR;
    GlslSource source = {text_string(&shader->source), shader->lengths, shader->string_count,
                         ctx->compatibility, ctx->es};
    if (shader->lengths)
        result = shader_code_compile(&shader->code, shader->kind, &source, &shader->log);
    else
        text_printf(&shader->log, "error: the shader has no source; call glShaderSource first\n");

    REQUIRE_MEMORY(result != GLSL_OUT_OF_MEMORY && !shader->log.failed);
    shader_note_build(ctx, shader, start, result == GLSL_ERROR);
}

void gl_GetShaderiv(Context *ctx, GLuint name, GLenum pname, GLint *params)
{
    const Shader *shader = shader_require(ctx, name);
    if (!shader)
        return;
    const Property properties[] = {
        {GL_SHADER_TYPE, shader_types[shader->kind]},
        {GL_DELETE_STATUS, shader->delete_pending},
        {GL_COMPILE_STATUS, shader_code_exists(&shader->code)},
        {GL_INFO_LOG_LENGTH, text_query_size(&shader->log)},
        {GL_SHADER_SOURCE_LENGTH, text_query_size(&shader->source)},
        {GL_SPIR_V_BINARY, shader->binary.length > 0},
    };
    GLint64 value = 0;
    /* OpenGL ES lacks the last. */
    REQUIRE(property_find(properties, COUNT(properties) - ctx->es, pname, &value), GL_INVALID_ENUM,
            "pname is %s, not a property of a shader", enum_name(pname));
    *params = (GLint)value;
}

void gl_GetShaderInfoLog(Context *ctx, GLuint name, GLsizei bufSize, GLsizei *length, GLchar *infoLog)
{
    const Shader *shader = shader_require(ctx, name);
    if (shader)
        text_query(ctx, text_string(&shader->log), shader->log.length, bufSize, length, infoLog);
}

void gl_GetShaderSource(Context *ctx, GLuint name, GLsizei bufSize, GLsizei *length, GLchar *source)
{
    const Shader *shader = shader_require(ctx, name);
    if (shader)
        text_query(ctx, text_string(&shader->source), shader->source.length, bufSize, length, source);
}

/* The compiler keeps nothing between shaders. */
void gl_ReleaseShaderCompiler(Context *ctx)
{
    (void)ctx;
}

/* Every precision has 32 bits. */
void gl_GetShaderPrecisionFormat(Context *ctx, GLenum shadertype, GLenum precisiontype, GLint *range,
                                 GLint *precision)
{
    REQUIRE(shadertype == GL_VERTEX_SHADER || shadertype == GL_FRAGMENT_SHADER, GL_INVALID_ENUM,
            "shadertype is %s, not GL_VERTEX_SHADER or GL_FRAGMENT_SHADER", enum_name(shadertype));
    REQUIRE(precisiontype >= GL_LOW_FLOAT && precisiontype <= GL_HIGH_INT, GL_INVALID_ENUM,
            "precisiontype is %s, not a precision", enum_name(precisiontype));
    bool is_float = precisiontype <= GL_HIGH_FLOAT;
    range[0] = is_float ? 127 : 31;
    range[1] = is_float ? 127 : 30;
    *precision = is_float ? 23 : 0;
}
