/* Shaders that come as SPIR-V modules. */
#include "gl/context.h"
#include "gl/shader.h"
#include "shader/link.h"

void gl_ShaderBinary(Context *ctx, GLsizei count, const GLuint *shaders, GLenum binaryFormat,
                     const void *binary, GLsizei length)
{
    REQUIRE(count >= 0, GL_INVALID_VALUE, "count is %d, which is negative", count);
    REQUIRE(length >= 0, GL_INVALID_VALUE, "length is %d, which is negative", length);
    for (GLsizei i = 0; i < count; i++)
        if (!shader_require(ctx, shaders[i]))
            return;
    REQUIRE(binaryFormat == GL_SHADER_BINARY_FORMAT_SPIR_V, GL_INVALID_ENUM,
            "binaryFormat is %s, not GL_SHADER_BINARY_FORMAT_SPIR_V", enum_name(binaryFormat));
    REQUIRE(binary && spirv_has_header(binary, (size_t)length), GL_INVALID_VALUE,
            "binary is not a SPIR-V module");

    for (GLsizei i = 0; i < count; i++) {
        Shader *shader = shader_require(ctx, shaders[i]);
        shader_forget_input(shader);
        shader_code_free(&shader->code);
        text_free(&shader->log);
        text_append(&shader->binary, binary, (size_t)length);
        REQUIRE_MEMORY(!shader->binary.failed);
    }
}

void gl_SpecializeShader(Context *ctx, GLuint name, const GLchar *pEntryPoint,
                         GLuint numSpecializationConstants, const GLuint *pConstantIndex,
                         const GLuint *pConstantValue)
{
    Shader *shader = shader_require(ctx, name);
    if (!shader)
        return;
    REQUIRE(shader->binary.length, GL_INVALID_OPERATION, "shader %u has no SPIR-V module", name);
    REQUIRE(!shader_code_exists(&shader->code), GL_INVALID_OPERATION,
            "shader %u has already been specialised", name);
    REQUIRE(pEntryPoint, GL_INVALID_VALUE, "pEntryPoint is NULL");

    SpirvSource source = {
        shader->binary.data, shader->binary.length,     shader->kind, pEntryPoint, pConstantIndex,
        pConstantValue,      numSpecializationConstants};
    text_free(&shader->log);
    uint64_t start = trace_clock();
    SpirvResult result = shader_code_specialise(&shader->code, &source, &shader->log);
    REQUIRE_MEMORY(result != SPIRV_OUT_OF_MEMORY && !shader->log.failed);
    REQUIRE(result != SPIRV_NO_ENTRY_POINT && result != SPIRV_WRONG_STAGE,
            result == SPIRV_WRONG_STAGE ? GL_INVALID_OPERATION : GL_INVALID_VALUE,
            "the module has no %s entry point named %s", link_stage_name(shader->kind), pEntryPoint);
    REQUIRE(result != SPIRV_NO_CONSTANT, GL_INVALID_VALUE,
            "pConstantIndex names a specialisation constant that the module lacks");
    shader_note_build(ctx, shader, start, result == SPIRV_ERROR);
}
