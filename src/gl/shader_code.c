/* Turns a shader's source or module into code that can be linked, and saved in a program binary. */
#include "gl/shader.h"

void shader_code_free(ShaderCode *code)
{
    glsl_unit_free(code->unit);
    arena_free(&code->arena);
    *code = (ShaderCode){0};
}

static const void *keep(ShaderCode *code, const void *data, size_t size, bool *is_whole)
{
    const void *copy = size ? arena_copy(&code->arena, data, size) : NULL;
    *is_whole &= copy || !size;
    return copy;
}

GlslResult shader_code_compile(ShaderCode *code, StageKind kind, const GlslSource *source, Text *log)
{
    GlslResult result = glsl_compile(kind, source, log, &code->unit);
    if (result != GLSL_OK)
        return result;

    bool is_whole = true;
    code->kind = kind;
    code->glsl = *source;
    for (size_t i = 0; i < source->count; i++)
        code->glsl_length += source->lengths[i];
    code->glsl.text = keep(code, source->text, code->glsl_length, &is_whole);
    code->glsl.lengths = keep(code, source->lengths, source->count * sizeof *source->lengths, &is_whole);
    if (!is_whole)
        shader_code_free(code);
    return is_whole ? GLSL_OK : GLSL_OUT_OF_MEMORY;
}

SpirvResult shader_code_specialise(ShaderCode *code, const SpirvSource *source, Text *log)
{
    ShaderModule *module = NULL;
    SpirvResult result = spirv_translate(source, log, &module);
    if (result != SPIRV_OK)
        return result;
    shader_module_free(module);

    bool is_whole = true;
    size_t constants_size = source->constant_count * sizeof(uint32_t);
    code->kind = source->kind;
    code->spirv = *source;
    code->spirv.binary = keep(code, source->binary, source->size, &is_whole);
    code->spirv.entry_point = keep(code, source->entry_point, strlen(source->entry_point) + 1, &is_whole);
    code->spirv.constant_ids = keep(code, source->constant_ids, constants_size, &is_whole);
    code->spirv.constant_values = keep(code, source->constant_values, constants_size, &is_whole);
    if (!is_whole)
        shader_code_free(code);
    return is_whole ? SPIRV_OK : SPIRV_OUT_OF_MEMORY;
}
