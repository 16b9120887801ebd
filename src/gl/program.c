/* Program objects: their lives and their shaders. */
#include <stdlib.h>

#include "gl/program_object.h"

static void program_destroy(Object *object)
{
    Program *program = (Program *)object;
    free(program->shaders.items);
    arena_free(&program->settings.arena);
    arena_free(&program->settings.feedback_arena);
    object_release(program->installed);
    text_free(&program->log);
}

Object *program_find_object(Context *ctx, GLuint name, GLenum identifier)
{
    Object *object = names_find(&ctx->shared->programs, name);
    return object && object_is_shader(object) == (identifier == GL_SHADER) ? object : NULL;
}

Program *program_require(Context *ctx, GLuint name)
{
    Object *object = names_find(&ctx->shared->programs, name);
    REQUIRE_OR(NULL, object, GL_INVALID_VALUE, "program %u is not the name of a program or a shader", name);
    REQUIRE_OR(NULL, !object_is_shader(object), GL_INVALID_OPERATION, "%u is a shader, not a program", name);
    return (Program *)object;
}

Executable *program_require_linked(Context *ctx, GLuint name)
{
    const Program *program = program_require(ctx, name);
    if (!program)
        return NULL;
    REQUIRE_OR(NULL, program->executable, GL_INVALID_OPERATION, "program %u has not been linked successfully",
               name);
    return program->executable;
}

GLuint gl_CreateProgram(Context *ctx)
{
    return object_name(shader_or_program_create(ctx, sizeof(Program), program_destroy));
}

static void delete_if_due(Context *ctx, Program *program)
{
    if (!program->delete_pending || program->users)
        return;
    while (program->shaders.count)
        shader_detach(ctx, program->shaders.items[--program->shaders.count]);
    names_remove(&ctx->shared->programs, program->object.name);
}

void program_hold(Context *ctx, Program **place, Program *program)
{
    Program *previous = *place;
    *place = program;
    if (program)
        program->users++;
    if (previous) {
        previous->users--;
        delete_if_due(ctx, previous);
    }
}

void gl_DeleteProgram(Context *ctx, GLuint name)
{
    Program *program = name ? program_require(ctx, name) : NULL;
    if (!program)
        return;
    program->delete_pending = true;
    delete_if_due(ctx, program);
}

GLboolean gl_IsProgram(Context *ctx, GLuint program)
{
    return program_find_object(ctx, program, GL_PROGRAM) != NULL;
}

/* ---- Shaders ---- */

static Shader **find_attachment(const Program *program, const Shader *shader)
{
    ARRAY_EACH (attachment, program->shaders)
        if (*attachment == shader)
            return attachment;
    return NULL;
}

void gl_AttachShader(Context *ctx, GLuint program_name, GLuint shader_name)
{
    Program *program = program_require(ctx, program_name);
    Shader *shader = program ? shader_require(ctx, shader_name) : NULL;
    if (!shader)
        return;
    REQUIRE(!find_attachment(program, shader), GL_INVALID_OPERATION,
            "shader %u is already attached to program %u", shader_name, program_name);
    ARRAY_EACH (other, program->shaders)
        REQUIRE(!ctx->es || (*other)->kind != shader->kind, GL_INVALID_OPERATION,
                "program %u already has a %s shader", program_name, link_stage_name(shader->kind));
    REQUIRE_MEMORY(ARRAY_PUSH(NULL, program->shaders, shader));
    shader_attach(shader);
}

void gl_DetachShader(Context *ctx, GLuint program_name, GLuint shader_name)
{
    Program *program = program_require(ctx, program_name);
    Shader *shader = program ? shader_require(ctx, shader_name) : NULL;
    if (!shader)
        return;
    Shader **attachment = find_attachment(program, shader);
    REQUIRE(attachment, GL_INVALID_OPERATION, "shader %u is not attached to program %u", shader_name,
            program_name);

    Shader **last = &program->shaders.items[--program->shaders.count];
    memmove(attachment, attachment + 1, (size_t)(last - attachment) * sizeof(Shader *));
    shader_detach(ctx, shader);
}

void gl_GetAttachedShaders(Context *ctx, GLuint name, GLsizei maxCount, GLsizei *count, GLuint *shaders)
{
    const Program *program = program_require(ctx, name);
    if (!program)
        return;
    REQUIRE(maxCount >= 0, GL_INVALID_VALUE, "maxCount is %d, which is negative", maxCount);

    GLsizei written = MIN(maxCount, (GLsizei)program->shaders.count);
    for (GLsizei i = 0; i < written; i++)
        shaders[i] = object_name(program->shaders.items[i]);
    if (count)
        *count = written;
}

GLuint gl_CreateShaderProgramv(Context *ctx, GLenum type, GLsizei count, const GLchar *const *strings)
{
    if (shader_require_kind(ctx, type) < 0)
        return 0;
    REQUIRE_OR(0, count >= 0, GL_INVALID_VALUE, "count is %d, which is negative", count);
    GLuint shader_name = gl_CreateShader(ctx, type), name = shader_name ? gl_CreateProgram(ctx) : 0;
    if (name) {
        const Shader *shader = shader_require(ctx, shader_name);
        Program *program = program_require(ctx, name);
        gl_ShaderSource(ctx, shader_name, count, strings, NULL);
        gl_CompileShader(ctx, shader_name);
        program->settings.is_separable = true;
        const ShaderCode *code = &shader->code;
        if (shader_code_exists(code))
            program_link(ctx, program, &(ShaderCodes){&code, 1}, &program->settings);
        text_append(&program->log, text_string(&shader->log), shader->log.length);
    }
    gl_DeleteShader(ctx, shader_name);
    return name;
}
