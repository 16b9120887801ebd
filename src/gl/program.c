/* Program objects: their lives, their shaders, and their use in draws. */
#include <stdlib.h>

#include "gl/legacy/stages.h"
#include "gl/program_object.h"
#include "gl/text_query.h"

static void program_destroy(Object *object)
{
    Program *program = (Program *)object;
    free(program->shaders.items);
    arena_free(&program->settings.arena);
    arena_free(&program->settings.feedback_arena);
    object_release(program->executable);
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

/* ---- Use ---- */

void program_install(Context *ctx)
{
    ProgramState *state = &ctx->programs;
    Executable *executable = state->current ? state->current->executable : NULL;
    if (executable == state->executable)
        return;
    OBJECT_BIND(state->executable, executable);
    ctx->dirty |= PART_STAGES | PART_UNIFORMS | PART_BLOCKS | PART_TEXTURES | PART_ATTRIBUTES | PART_FEEDBACK;
}

static void use_program(Context *ctx, Program *program)
{
    Program *previous = ctx->programs.current;
    ctx->programs.current = program;
    if (program)
        program->users++;
    program_install(ctx);
    if (previous) {
        previous->users--;
        delete_if_due(ctx, previous);
    }
}

void gl_UseProgram(Context *ctx, GLuint program)
{
    REQUIRE(!context_feedback_is_running(ctx), GL_INVALID_OPERATION, "transform feedback is active");
    if (!program || program_require_linked(ctx, program))
        use_program(ctx, names_find(&ctx->shared->programs, program));
}

void program_state_free(Context *ctx)
{
    use_program(ctx, NULL);
}

static void derive_blocks(Context *ctx, const Executable *executable)
{
    RenderState *render = &ctx->render;
    render->block_count =
        executable ? executable->linked->resources[INTERFACE_UNIFORM_BLOCK].entries.count : 0;
    for (unsigned i = 0; i < render->block_count; i++)
        render->blocks[i] = buffer_range(&ctx->buffers.uniform_blocks[executable->block_bindings[i]]);
}

bool program_derive(Context *ctx)
{
    const Executable *executable = ctx->programs.executable;
    RenderState *render = &ctx->render;
    if (ctx->dirty & PART_STAGES && !ctx->legacy) {
        for (StageKind kind = 0; kind < STAGE_COUNT; kind++)
            render->stages[kind] = executable ? executable->linked->stages[kind] : NULL;
        render->uniforms = executable ? executable->values : NULL;
        render->uniform_size = executable ? executable->linked->uniform_words * sizeof(uint32_t) : 0;
    }
    if (ctx->dirty & PART_BLOCKS)
        derive_blocks(ctx, executable);
    REQUIRE_OR(false, !executable || executable->contested_unit < 0, GL_INVALID_OPERATION,
               "samplers of different types in program %u use texture unit %d",
               object_name(ctx->programs.current), executable->contested_unit);
    return true;
}

unsigned program_textures(const Context *ctx, const ProgramTexture **textures)
{
    if (ctx->legacy)
        return legacy_stages_textures(ctx, textures);
    const Executable *executable = ctx->programs.executable;
    *textures = executable ? executable->textures : NULL;
    return executable ? executable->linked->sampler_count : 0;
}

const FeedbackLayout *program_feedback(const Context *ctx)
{
    const Executable *executable = ctx->programs.executable;
    return executable && executable->linked->feedback.word_count ? &executable->linked->feedback : NULL;
}

void gl_ValidateProgram(Context *ctx, GLuint name)
{
    Program *program = program_require(ctx, name);
    if (!program)
        return;
    const Executable *executable = program->executable;
    program->is_valid = executable && executable->contested_unit < 0;

    /* Without an executable, the log of a failed link says the most. */
    if (executable)
        text_free(&program->log);
    if (executable && !program->is_valid)
        text_printf(&program->log, "error: samplers of different types use texture unit %d\n",
                    executable->contested_unit);
    if (!executable && !program->log.length)
        text_printf(&program->log, "error: the program has not been linked\n");
}

/* ---- Queries ---- */

void gl_GetProgramInfoLog(Context *ctx, GLuint name, GLsizei bufSize, GLsizei *length, GLchar *infoLog)
{
    const Program *program = program_require(ctx, name);
    if (program)
        text_query(ctx, text_string(&program->log), program->log.length, bufSize, length, infoLog);
}

static void get_geometry_layout(Context *ctx, const Program *program, GLenum pname, GLint *params)
{
    static const GLint primitives[TOPOLOGY_COUNT] = {
        [TOPOLOGY_POINTS] = GL_POINTS,
        [TOPOLOGY_LINES] = GL_LINES,
        [TOPOLOGY_LINE_STRIP] = GL_LINE_STRIP,
        [TOPOLOGY_TRIANGLES] = GL_TRIANGLES,
        [TOPOLOGY_TRIANGLE_STRIP] = GL_TRIANGLE_STRIP,
        [TOPOLOGY_LINES_ADJACENCY] = GL_LINES_ADJACENCY,
        [TOPOLOGY_TRIANGLES_ADJACENCY] = GL_TRIANGLES_ADJACENCY,
    };
    const Stage *stage = program->executable ? program->executable->linked->stages[STAGE_GEOMETRY] : NULL;
    REQUIRE(stage, GL_INVALID_OPERATION, "program %u has not been linked with a geometry shader",
            program->object.name);

    if (pname == GL_GEOMETRY_VERTICES_OUT)
        *params = (GLint)stage->layout.max_vertices;
    else
        *params = primitives[pname == GL_GEOMETRY_INPUT_TYPE ? stage->layout.input_topology
                                                             : stage->layout.output_topology];
}

static void get_interface_summary(Context *ctx, const Program *program, GLenum pname, GLint *params)
{
    static const struct {
        Interface interface;
        GLenum count, longest_name;
    } summaries[] = {
        {INTERFACE_INPUT, GL_ACTIVE_ATTRIBUTES, GL_ACTIVE_ATTRIBUTE_MAX_LENGTH},
        {INTERFACE_UNIFORM, GL_ACTIVE_UNIFORMS, GL_ACTIVE_UNIFORM_MAX_LENGTH},
        {INTERFACE_UNIFORM_BLOCK, GL_ACTIVE_UNIFORM_BLOCKS, GL_ACTIVE_UNIFORM_BLOCK_MAX_NAME_LENGTH},
        {INTERFACE_FEEDBACK, GL_TRANSFORM_FEEDBACK_VARYINGS, GL_TRANSFORM_FEEDBACK_VARYING_MAX_LENGTH},
    };
    for (size_t i = 0; i < COUNT(summaries); i++) {
        if (pname != summaries[i].count && pname != summaries[i].longest_name)
            continue;
        Interface interface = summaries[i].interface;
        const ResourceList *list = interface == INTERFACE_INPUT ? program_attributes(program)
                                                                : program_resources(program, interface);
        *params = (GLint)(pname == summaries[i].count ? list->entries.count : list->longest_name);
        return;
    }
    context_error(ctx, GL_INVALID_ENUM, "pname is %s, not a property of a program", enum_name(pname));
}

void gl_GetProgramiv(Context *ctx, GLuint name, GLenum pname, GLint *params)
{
    const Program *program = program_require(ctx, name);
    if (!program)
        return;
    switch (pname) {
    case GL_DELETE_STATUS:
        *params = program->delete_pending;
        break;
    case GL_LINK_STATUS:
        *params = program->executable != NULL;
        break;
    case GL_VALIDATE_STATUS:
        *params = program->is_valid;
        break;
    case GL_INFO_LOG_LENGTH:
        *params = text_query_size(&program->log);
        break;
    case GL_ATTACHED_SHADERS:
        *params = (GLint)program->shaders.count;
        break;
    case GL_TRANSFORM_FEEDBACK_BUFFER_MODE:
        *params = program->settings.feedback_is_separate ? GL_SEPARATE_ATTRIBS : GL_INTERLEAVED_ATTRIBS;
        break;
    case GL_GEOMETRY_VERTICES_OUT:
    case GL_GEOMETRY_INPUT_TYPE:
    case GL_GEOMETRY_OUTPUT_TYPE:
        get_geometry_layout(ctx, program, pname, params);
        break;
    default:
        get_interface_summary(ctx, program, pname, params);
    }
}
