/* glLinkProgram, and the commands whose effects wait for it. */
#include <stdlib.h>

#include "base/prefix.h"
#include "gl/program_object.h"

bool link_settings_bind(LinkSettings *link_settings, Map *bindings, const char *name, LocationBinding at)
{
    size_t length = strlen(name);
    LocationBinding *binding = map_get(bindings, name, length);
    if (!binding) {
        Arena *arena = &link_settings->arena;
        const char *key = arena_string(arena, name, length);
        binding = ARENA_NEW(arena, LocationBinding);
        if (!key || !binding || !map_put(arena, bindings, key, length, binding))
            return false;
    }
    *binding = at;
    return true;
}

static void bind_location(Context *ctx, LinkSettings *link_settings, Map *bindings, const char *name,
                          LocationBinding at)
{
    REQUIRE(name, GL_INVALID_VALUE, "name is NULL");
    REQUIRE(!begins_with(name, "gl_"), GL_INVALID_OPERATION, "name is %s, which has the reserved prefix gl_",
            name);
    REQUIRE_MEMORY(link_settings_bind(link_settings, bindings, name, at));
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
    unsigned buffers = 1;
    for (GLsizei i = 0; i < count; i++) {
        int skip = ctx->es ? -1 : link_feedback_skip(varyings[i]);
        buffers += !skip;
        REQUIRE(skip < 0 || !separate, GL_INVALID_OPERATION, "%s needs GL_INTERLEAVED_ATTRIBS", varyings[i]);
        REQUIRE(buffers <= MAX_FEEDBACK_BUFFERS, GL_INVALID_OPERATION,
                "gl_NextBuffer leads past GL_MAX_TRANSFORM_FEEDBACK_BUFFERS");
    }

    Arena arena = {0};
    const char **names = copy_names(&arena, varyings, count);
    REQUIRE_MEMORY(names);
    arena_free(&program->settings.feedback_arena);
    program->settings.feedback_arena = arena;
    program->settings.feedback_names = names;
    program->settings.feedback_count = (uint32_t)count;
    program->settings.feedback_is_separate = separate;
}

void gl_ProgramParameteri(Context *ctx, GLuint name, GLenum pname, GLint value)
{
    Program *program = program_require(ctx, name);
    if (!program)
        return;
    REQUIRE(pname == GL_PROGRAM_SEPARABLE || pname == GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_INVALID_ENUM,
            "pname is %s, not a parameter of a program", enum_name(pname));
    REQUIRE(value == GL_TRUE || value == GL_FALSE, GL_INVALID_VALUE, "value is %d, not GL_TRUE or GL_FALSE",
            value);
    *(pname == GL_PROGRAM_SEPARABLE ? &program->settings.is_separable : &program->will_hint_retrieval) =
        value;
}

/* ---- Linking ---- */

/* Joins the shaders of one stage, if there are any. */
static LinkResult link_glsl(const ShaderCodes *codes, StageKind kind, Text *log, ShaderModule **module)
{
    ARRAY(GlslUnit *) units = {0};
    if (!ARRAY_RESERVE(NULL, units, codes->count))
        return LINK_OUT_OF_MEMORY;
    ARRAY_EACH (code, *codes)
        if ((*code)->kind == kind && (*code)->unit)
            ARRAY_PUSH(NULL, units, (*code)->unit);

    GlslResult result = units.count ? glsl_link(units.items, units.count, log, module) : GLSL_OK;
    free(units.items);
    if (result == GLSL_OUT_OF_MEMORY)
        return LINK_OUT_OF_MEMORY;
    return result == GLSL_OK ? LINK_OK : LINK_ERROR;
}

static LinkResult link_spirv(const ShaderCode *code, Text *log, ShaderModule **module)
{
    if (*module) {
        text_printf(log, "error: the program has two %s shaders in SPIR-V\n", link_stage_name(code->kind));
        return LINK_ERROR;
    }
    /* It was translated once already, so only memory can be lacking. */
    return spirv_translate(&code->spirv, log, module) == SPIRV_OK ? LINK_OK : LINK_OUT_OF_MEMORY;
}

static LinkResult make_modules(const ShaderCodes *codes, Text *log, ShaderModule *modules[STAGE_COUNT])
{
    ARRAY_EACH (code, *codes) {
        if (!(*code)->unit != !codes->items[0]->unit) {
            text_printf(log, "error: the program has shaders in both GLSL and SPIR-V\n");
            return LINK_ERROR;
        }
    }
    LinkResult result = LINK_OK;
    for (StageKind kind = 0; kind < STAGE_COUNT && result == LINK_OK; kind++)
        result = link_glsl(codes, kind, log, &modules[kind]);
    ARRAY_EACH (code, *codes)
        if (result == LINK_OK && !(*code)->unit)
            result = link_spirv(*code, log, &modules[(*code)->kind]);
    return result;
}

static LinkResult make_executable(const Context *ctx, const ShaderCodes *codes,
                                  const LinkSettings *link_settings, Text *log, Executable **executable)
{
    LinkRequest request = {
        .attribute_bindings = &link_settings->attributes,
        .output_bindings = &link_settings->outputs,
        .feedback_names = link_settings->feedback_names,
        .feedback_count = link_settings->feedback_count,
        .feedback_is_separate = link_settings->feedback_is_separate,
        .is_separable = link_settings->is_separable,
        .may_be_empty = ctx->compatibility,
        .is_es = ctx->es,
    };
    LinkedProgram *linked = NULL;
    LinkResult result = make_modules(codes, log, request.modules);
    if (result == LINK_OK)
        result = link_modules(&request, log, &linked);
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++)
        shader_module_free(request.modules[kind]);
    if (result != LINK_OK)
        return result;

    *executable = executable_from_linked(linked);
    if (*executable)
        program_binary_write_recipe(&(*executable)->recipe, codes, link_settings);
    return *executable && !(*executable)->recipe.failed ? LINK_OK : LINK_OUT_OF_MEMORY;
}

Program *program_begin_link(Context *ctx, GLuint name)
{
    Program *program = program_require(ctx, name);
    if (!program)
        return NULL;
    REQUIRE_OR(NULL, !context_feedback_uses(ctx, program), GL_INVALID_OPERATION,
               "transform feedback is using program %u", name);
    text_free(&program->log);
    program->is_valid = false;
    return program;
}

void program_fail_link(Context *ctx, Program *program, LinkResult result)
{
    program->executable = NULL;
    REQUIRE_MEMORY(result != LINK_OUT_OF_MEMORY && !program->log.failed);
    if (ctx->watcher)
        watch_build(ctx, "program", &program->object, 0, text_string(&program->log));
}

void program_link(Context *ctx, Program *program, const ShaderCodes *codes, const LinkSettings *link_settings)
{
    uint64_t start = trace_clock();
    Executable *executable = NULL;
    LinkResult result = make_executable(ctx, codes, link_settings, &program->log, &executable);
    if (result != LINK_OK) {
        object_release(executable);
        program_fail_link(ctx, program, result);
        return;
    }
    object_release(program->installed);
    program->executable = program->installed = executable;
    program->hints_retrieval = program->will_hint_retrieval;
    program->records_separately = link_settings->feedback_is_separate;
    if (program->users)
        context_shared_change(ctx, PART_STAGES);
    if (ctx->watcher)
        watch_build(ctx, "program", &program->object, start, NULL);
}

void gl_LinkProgram(Context *ctx, GLuint name)
{
    Program *program = program_begin_link(ctx, name);
    if (!program)
        return;
    ShaderCodes codes = {0};
    LinkResult result = ARRAY_RESERVE(NULL, codes, program->shaders.count) ? LINK_OK : LINK_OUT_OF_MEMORY;
    ARRAY_EACH (shader, program->shaders) {
        if (result == LINK_OK && !shader_code_exists(&(*shader)->code)) {
            text_printf(&program->log, "error: %s shader %u has not been compiled successfully\n",
                        link_stage_name((*shader)->kind), object_name(*shader));
            result = LINK_ERROR;
        }
        if (result == LINK_OK)
            ARRAY_PUSH(NULL, codes, &(*shader)->code);
    }
    if (result == LINK_OK)
        program_link(ctx, program, &codes, &program->settings);
    else
        program_fail_link(ctx, program, result);
    free(codes.items);
}
