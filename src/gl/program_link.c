/* glLinkProgram, and the commands whose effects wait for it. */
#include <stdlib.h>

#include "base/log.h"
#include "base/settings.h"
#include "gl/program_object.h"

static void bind_location(Context *ctx, LinkSettings *link_settings, Map *bindings, const char *name,
                          LocationBinding at)
{
    REQUIRE(name, GL_INVALID_VALUE, "name is NULL");
    REQUIRE(strncmp(name, "gl_", 3) != 0, GL_INVALID_OPERATION,
            "name is %s, which has the reserved prefix gl_", name);

    size_t length = strlen(name);
    LocationBinding *binding = map_get(bindings, name, length);
    if (!binding) {
        Arena *arena = &link_settings->arena;
        const char *key = arena_string(arena, name, length);
        binding = ARENA_NEW(arena, LocationBinding);
        REQUIRE_MEMORY(key && binding && map_put(arena, bindings, key, length, binding));
    }
    *binding = at;
}

void gl_BindAttribLocation(Context *ctx, GLuint program_name, GLuint index, const GLchar *name)
{
    Program *program = program_require(ctx, program_name);
    if (!program)
        return;
    REQUIRE(index < MAX_ATTRIBUTES, GL_INVALID_VALUE, "index %u is not below GL_MAX_VERTEX_ATTRIBS", index);
    bind_location(ctx, &program->settings, &program->settings.attributes, name,
                  (LocationBinding){(int)index, 0});
}

void gl_BindFragDataLocationIndexed(Context *ctx, GLuint program_name, GLuint colorNumber, GLuint index,
                                    const GLchar *name)
{
    Program *program = program_require(ctx, program_name);
    if (!program)
        return;
    REQUIRE(index <= 1, GL_INVALID_VALUE, "index is %u, not 0 or 1", index);
    REQUIRE(colorNumber < MAX_COLOUR_TARGETS, GL_INVALID_VALUE,
            "colorNumber %u is not below GL_MAX_DRAW_BUFFERS", colorNumber);
    REQUIRE(!index || colorNumber < MAX_DUAL_SOURCE_TARGETS, GL_INVALID_VALUE,
            "index is 1, and colorNumber %u is not below GL_MAX_DUAL_SOURCE_DRAW_BUFFERS", colorNumber);
    bind_location(ctx, &program->settings, &program->settings.outputs, name,
                  (LocationBinding){(int)colorNumber, (int)index});
}

void gl_BindFragDataLocation(Context *ctx, GLuint program, GLuint color, const GLchar *name)
{
    gl_BindFragDataLocationIndexed(ctx, program, color, 0, name);
}

static const char **copy_names(Arena *arena, const GLchar *const *names, GLsizei count)
{
    const char **copies = ARENA_ARRAY(arena, const char *, count);
    for (GLsizei i = 0; copies && i < count; i++) {
        copies[i] = arena_string(arena, names[i], strlen(names[i]));
        if (!copies[i])
            copies = NULL;
    }
    if (!copies)
        arena_free(arena);
    return copies;
}

void gl_TransformFeedbackVaryings(Context *ctx, GLuint name, GLsizei count, const GLchar *const *varyings,
                                  GLenum bufferMode)
{
    Program *program = program_require(ctx, name);
    if (!program)
        return;
    bool separate = bufferMode == GL_SEPARATE_ATTRIBS;
    REQUIRE(separate || bufferMode == GL_INTERLEAVED_ATTRIBS, GL_INVALID_ENUM,
            "bufferMode is %s, not GL_INTERLEAVED_ATTRIBS or GL_SEPARATE_ATTRIBS", enum_name(bufferMode));
    REQUIRE(count >= 0, GL_INVALID_VALUE, "count is %d, which is negative", count);
    REQUIRE(!separate || count <= MAX_FEEDBACK_BUFFERS, GL_INVALID_VALUE,
            "count %d is above GL_MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS", count);

    Arena arena = {0};
    const char **names = copy_names(&arena, varyings, count);
    REQUIRE_MEMORY(names);
    arena_free(&program->settings.feedback_arena);
    program->settings.feedback_arena = arena;
    program->settings.feedback_names = names;
    program->settings.feedback_count = (uint32_t)count;
    program->settings.feedback_is_separate = separate;
}

/* Joins the program's shaders of one stage, if it has any. */
static LinkResult link_stage(Program *program, StageKind kind, ShaderModule **module)
{
    ARRAY(GlslUnit *) units = {0};
    if (!ARRAY_RESERVE(NULL, units, program->shaders.count))
        return LINK_OUT_OF_MEMORY;
    ARRAY_EACH (shader, program->shaders)
        if ((*shader)->kind == kind)
            ARRAY_PUSH(NULL, units, (*shader)->unit);

    GlslResult result = units.count ? glsl_link(units.items, units.count, &program->log, module) : GLSL_OK;
    free(units.items);
    if (result == GLSL_OUT_OF_MEMORY)
        return LINK_OUT_OF_MEMORY;
    return result == GLSL_OK ? LINK_OK : LINK_ERROR;
}

static LinkResult link_shaders(const Context *ctx, Program *program, LinkedProgram **linked)
{
    ARRAY_EACH (shader, program->shaders) {
        if (!(*shader)->unit) {
            text_printf(&program->log, "error: %s shader %u has not been compiled successfully\n",
                        link_stage_name((*shader)->kind), object_name(*shader));
            return LINK_ERROR;
        }
    }

    LinkRequest request = {
        .attribute_bindings = &program->settings.attributes,
        .output_bindings = &program->settings.outputs,
        .feedback_names = program->settings.feedback_names,
        .feedback_count = program->settings.feedback_count,
        .feedback_is_separate = program->settings.feedback_is_separate,
        .may_be_empty = ctx->compatibility,
    };
    LinkResult result = LINK_OK;
    for (StageKind kind = 0; kind < STAGE_COUNT && result == LINK_OK; kind++)
        result = link_stage(program, kind, &request.modules[kind]);
    if (result == LINK_OK)
        result = link_modules(&request, &program->log, linked);
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++)
        shader_module_free(request.modules[kind]);
    return result;
}

static void executable_destroy(Object *object)
{
    linked_program_free(((Executable *)object)->linked);
}

/* Takes the linked program, even on failure. */
static Executable *executable_create(LinkedProgram *linked)
{
    size_t size = linked->uniform_words * sizeof(uint32_t);
    Executable *executable = object_create(sizeof *executable + size, 0, executable_destroy);
    if (!executable) {
        linked_program_free(linked);
        return NULL;
    }
    executable->linked = linked;
    memcpy(executable->values, linked->initial_values, size);
    executable_update_textures(executable);
    return executable;
}

void gl_LinkProgram(Context *ctx, GLuint name)
{
    Program *program = program_require(ctx, name);
    if (!program)
        return;
    REQUIRE(!context_feedback_uses(ctx, program), GL_INVALID_OPERATION,
            "transform feedback is using program %u", name);

    text_free(&program->log);
    LinkedProgram *linked = NULL;
    LinkResult result = link_shaders(ctx, program, &linked);
    object_release(program->executable);
    program->executable = result == LINK_OK ? executable_create(linked) : NULL;
    program->is_valid = false;

    if (result == LINK_ERROR) {
        if (settings()->debug & DEBUG_ERRORS)
            log_line("program %u did not link:\n%s", name, text_string(&program->log));
        return;
    }
    REQUIRE_MEMORY(program->executable);
    if (program == ctx->programs.current)
        program_install(ctx);
}
