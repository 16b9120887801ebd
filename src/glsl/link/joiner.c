/* Links one stage. */
#include "glsl/link/joiner.h"

#include <stdlib.h>

void joiner_fail(Joiner *joiner, const char *format, ...)
{
    static const char *const stages[STAGE_COUNT] = {
        "vertex", "tessellation control", "tessellation evaluation", "geometry", "fragment", "compute"};
    text_printf(joiner->log, "error: in the %s stage, ", stages[joiner->stage.kind]);
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(joiner->log, format, arguments);
    va_end(arguments);
    text_append(joiner->log, "\n", 1);
    longjmp(*joiner->arena.escape, GLSL_ESCAPE_ERROR);
}

static void join(Joiner *joiner, GlslUnit *const *units)
{
    ShaderModule *module = joiner->module;
    joiner->units = ARENA_ARRAY(&joiner->arena, LinkedUnit, joiner->count);
    for (size_t i = 0; i < joiner->count; i++) {
        joiner->units[i].source = units[i];
        module->version = MAX(module->version, units[i]->dialect.version);
        if (i && (units[i]->dialect.is_es != module->is_es ||
                  (module->is_es && units[i]->dialect.version != units[0]->dialect.version)))
            joiner_fail(joiner, "a shader of GLSL ES is joined with one of another version");
        module->is_es = units[i]->dialect.is_es;
    }
    join_layouts(joiner);
    join_variables(joiner);
    if (module->is_es && module->kind == STAGE_FRAGMENT)
        join_es_colours(joiner);
    join_functions(joiner);
    module->body = ir_finish(lower_stage(&joiner->code, &joiner->stage));
}

static GlslResult join_or_escape(Joiner *joiner, GlslUnit *const *units, jmp_buf *escape)
{
    joiner->arena.escape = joiner->code.escape = joiner->module->arena.escape = escape;
    switch (setjmp(*escape)) {
    case 0:
        join(joiner, units);
        joiner->module->arena.escape = NULL;
        return joiner->module->body ? GLSL_OK : GLSL_OUT_OF_MEMORY;
    case ARENA_OVER_LIMIT:
        joiner_fail(joiner, "the code is too large: with its functions inlined, it takes more than %d MiB",
                    (joiner->stage.main ? GLSL_CODE_LIMIT : GLSL_MEMORY_LIMIT) >> 20);
    case LOWER_ESCAPE_NESTING:
        joiner_fail(joiner,
                    "calls, statements and expressions are nested too deeply once functions are inlined");
    case LOWER_ESCAPE_ARRAYS:
        joiner_fail(joiner, "with its functions inlined, the private arrays have more than %d components",
                    MAX_PRIVATE_WORDS);
    case LOWER_ESCAPE_UNDEFINED:
        joiner_fail(joiner, "the function '%s' is called, but no shader defines it", joiner->stage.undefined);
    case ARENA_OUT_OF_MEMORY:
        return GLSL_OUT_OF_MEMORY;
    default:
        return GLSL_ERROR;
    }
}

GlslResult glsl_link(GlslUnit *const *units, size_t count, Text *log, ShaderModule **module)
{
    *module = calloc(1, sizeof **module);
    if (!*module)
        return GLSL_OUT_OF_MEMORY;

    Joiner joiner = {.log = log, .count = count, .module = *module};
    joiner.arena.limit = (*module)->arena.limit = GLSL_MEMORY_LIMIT;
    joiner.code.limit = GLSL_CODE_LIMIT;
    joiner.stage.kind = (*module)->kind = units[0]->dialect.stage;
    jmp_buf escape;
    GlslResult result = join_or_escape(&joiner, units, &escape);
    arena_free(&joiner.arena);
    arena_free(&joiner.code);
    if (result != GLSL_OK) {
        shader_module_free(*module);
        *module = NULL;
    }
    return result;
}
