/* Translates a whole module, and reports why it could not. */
#include <stdlib.h>

#include "spirv/translator.h"

enum { MAX_WORK = 1 << 23 };

/* What setjmp returns at the arena's escape after spirv_refuse. */
enum { ESCAPE_REFUSED = ARENA_OVER_LIMIT + 1 };

void spirv_refuse(Translator *t, SpirvResult result, const char *format, ...)
{
    text_printf(t->log, "error: ");
    const uint32_t *place = t->wrapper ? t->wrapper : t->instruction;
    if (place)
        text_printf(t->log, "at word %td (opcode %u), ", place - t->words, (unsigned)spirv_opcode(place));
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(t->log, format, arguments);
    va_end(arguments);
    text_printf(t->log, "\n");
    t->failure = result;
    longjmp(*t->arena.escape, ESCAPE_REFUSED);
}

void spirv_spend(Translator *t, size_t steps)
{
    t->work += steps;
    SPIRV_REQUIRE(t, t->work <= MAX_WORK,
                  "the code is too large: with its functions inlined, it has more than %d words", MAX_WORK);
}

/* The reader has dealt with these, or they say nothing about what the module does. */
static bool is_annotation(SpvOp opcode)
{
    return (opcode <= SpvOpCapability && opcode != SpvOpUndef && opcode != SpvOpExtInst) ||
           (opcode >= SpvOpDecorate && opcode <= SpvOpGroupMemberDecorate) || opcode == SpvOpNoLine ||
           opcode == SpvOpModuleProcessed;
}

static void run_declarations(Translator *t)
{
    for (const uint32_t *next = t->words + SPIRV_HEADER_WORDS; next < t->functions;
         next += spirv_length(next)) {
        t->instruction = next;
        if (!is_annotation(spirv_opcode(next)) && !spirv_run_type(t) && !spirv_run_constant(t) &&
            !spirv_run_variable(t))
            spirv_fail(t, "the instruction is not a declaration that OpenGL accepts");
    }
}

static void attempt(Translator *t)
{
    for (uint32_t id = 0; id < t->bound; id++) {
        Entity *entity = t->entities[id];
        if (entity) {
            entity->type = entity->phi_type = NULL;
            entity->value = NULL;
        }
    }
    t->work = 0;
    t->b = ir_begin(&t->arena);
    t->now = (Attempt){.scope = ARENA_NEW(&t->arena, Scope)};
    t->module->layout = (StageLayout){0};
    spirv_read_modes(t);
    run_declarations(t);
    if (t->module->kind == STAGE_COMPUTE)
        spirv_check_group_size(t);
    spirv_run_entry_point(t);
    if (t->module->kind != STAGE_GEOMETRY)
        spirv_write_outputs(t);
}

/* Only running the code tells which indices fold, what exits carry and which outputs are written. When any
 * comes as a surprise, the first attempt leaves a hint and the second does better. */
static void translate(Translator *t)
{
    ShaderModule *module = t->module;
    spirv_read(t);
    attempt(t);
    ARRAY_EACH (store, t->now.stores.all) {
        Root *root = (Root *)((char *)store->variable - offsetof(Root, carried));
        if (root->carried.needs_array)
            spirv_decorate(t, root->id, root->member, HINT_NEEDS_ARRAY, 0);
        root->carried.needs_array = false;
    }
    if (t->now.has_hints || t->now.stores.asks_for_array) {
        t->is_last_attempt = true;
        attempt(t);
    }
    module->variable_count = t->now.variables.count;
    module->variables = ARENA_ARRAY(&module->arena, ShaderVariable, module->variable_count);
    for (uint32_t i = 0; i < module->variable_count; i++)
        module->variables[i] = t->now.variables.items[i];
    module->body = ir_finish(t->b);
}

static SpirvResult translate_or_escape(Translator *t, jmp_buf *escape)
{
    t->arena.escape = t->module->arena.escape = escape;
    switch (setjmp(*escape)) {
    case 0:
        translate(t);
        t->module->arena.escape = NULL;
        return t->module->body ? SPIRV_OK : SPIRV_OUT_OF_MEMORY;
    case ARENA_OUT_OF_MEMORY:
        return SPIRV_OUT_OF_MEMORY;
    case ARENA_OVER_LIMIT:
        spirv_fail(t, "the code is too large: with its functions inlined, it takes more than %d MiB",
                   SPIRV_MEMORY_LIMIT >> 20);
    default:
        return t->failure;
    }
}

SpirvResult spirv_translate(const SpirvSource *source, Text *log, ShaderModule **module)
{
    enum { GLSL_VERSION = 460 };
    *module = calloc(1, sizeof **module);
    if (!*module)
        return SPIRV_OUT_OF_MEMORY;
    (*module)->kind = source->kind;
    (*module)->version = GLSL_VERSION;
    (*module)->is_spirv = true;

    Translator translator = {.source = source, .log = log, .module = *module};
    translator.arena.limit = (*module)->arena.limit = SPIRV_MEMORY_LIMIT;
    jmp_buf escape;
    SpirvResult result = translate_or_escape(&translator, &escape);
    arena_free(&translator.arena);
    if (result != SPIRV_OK) {
        shader_module_free(*module);
        *module = NULL;
    }
    return result;
}
