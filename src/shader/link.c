/* The linker's passes, in order.
 *
 * Declarations are matched first, as the rules for them hold whether or not a variable is used. Liveness
 * then flows backwards: what a stage reads decides which outputs the stage before it keeps, and so which
 * inputs and uniforms that one reads. Only what is live gets a slot, a location or room in the default
 * block, and with those known each body is rewritten for the kernels.
 *
 * Shaders of any versions of GLSL may be linked, as GLSL 4.30 came to allow. The first error ends the link,
 * by a jump that leaks nothing because all is held in arenas or in the program.
 */
#include <stdlib.h>

#include "shader/linker.h"

enum { ESCAPE_ERROR = ARENA_OVER_LIMIT + 1 };

const char *link_stage_name(StageKind kind)
{
    static const char *const names[STAGE_COUNT] = {
        [STAGE_VERTEX] = "vertex",
        [STAGE_CONTROL] = "tessellation control",
        [STAGE_EVALUATION] = "tessellation evaluation",
        [STAGE_GEOMETRY] = "geometry",
        [STAGE_FRAGMENT] = "fragment",
        [STAGE_COMPUTE] = "compute",
    };
    return names[kind];
}

void linker_fail(Linker *linker, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_printf(linker->log, "error: ");
    text_vprintf(linker->log, format, arguments);
    text_printf(linker->log, "\n");
    va_end(arguments);
    longjmp(linker->escape, ESCAPE_ERROR);
}

void linker_out_of_memory(Linker *linker)
{
    longjmp(linker->escape, ARENA_OUT_OF_MEMORY);
}

void linker_limit(Linker *linker, StageKind kind, const char *things, uint64_t count, uint64_t limit)
{
    if (count > limit)
        linker_fail(linker, "the %s shader has %ju %s, and the limit is %ju", link_stage_name(kind),
                    (uintmax_t)count, things, (uintmax_t)limit);
}

Resource *linker_add_resource(Linker *linker, Interface interface, const char *name, const Type *type)
{
    return resources_add(&linker->program->arena, &linker->program->resources[interface], name, type);
}

Resource *linker_add_buffer(Linker *linker, Interface interface, const char *name, uint32_t binding)
{
    Resource *resource = linker_add_resource(linker, interface, name, NULL);
    resource->binding = linker->bindings.count;
    ARRAY_PUSH(&linker->arena, linker->bindings, binding);
    return resource;
}

static bool can_grow_to(const ShaderVariable *variable, const Type *type)
{
    return variable->implicitly_sized && !variable->is_block && variable->type->base == TYPE_ARRAY &&
           type->base == TYPE_ARRAY && variable->type->length <= type->length &&
           type_matches(variable->type->element, type->element);
}

bool linker_types_agree(const ShaderVariable *a, const ShaderVariable *b)
{
    return type_matches(a->type, b->type) || can_grow_to(a, b->type) || can_grow_to(b, a->type);
}

bool linker_shapes_agree(const Type *a, const Type *b, bool by_field_names)
{
    if (a->base != b->base || a->length != b->length)
        return false;
    if (a->base == TYPE_ARRAY)
        return linker_shapes_agree(a->element, b->element, by_field_names);
    for (uint32_t i = 0; a->base == TYPE_STRUCT && i < a->length; i++)
        if ((by_field_names && strcmp(a->fields[i].name, b->fields[i].name) != 0) ||
            !linker_shapes_agree(a->fields[i].type, b->fields[i].type, by_field_names))
            return false;
    return a->base == TYPE_STRUCT || a == b;
}

static void gather_stages(Linker *linker)
{
    const LinkRequest *request = linker->request;
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++) {
        if (!request->modules[kind])
            continue;
        LinkerStage *stage = &linker->stages[linker->stage_count++];
        stage->module = request->modules[kind];
        stage->kind = kind;
        linker->program->blend_support |= stage->module->blend_support;
        for (uint32_t i = 0; i < stage->module->variable_count; i++)
            ARRAY_PUSH(&linker->arena, stage->symbols,
                       (Symbol){.variable = &stage->module->variables[i], .index = -1});
    }
    StageKind first = linker->stages[0].kind;
    if (!linker->stage_count && !request->may_be_empty)
        linker_fail(linker, "the program has no shaders attached");
    if (request->modules[STAGE_COMPUTE] && linker->stage_count > 1)
        linker_fail(linker, "the program has a compute shader and a %s shader", link_stage_name(first));
    if (first > STAGE_VERTEX && first < STAGE_FRAGMENT && !request->is_separable)
        linker_fail(linker, "the program has a %s shader but no vertex shader", link_stage_name(first));
    if (request->feedback_count && (!linker->stage_count || first >= STAGE_FRAGMENT))
        linker_fail(linker, "transform feedback needs a shader that gives vertices");
}

static LinkerStage *stage_before(Linker *linker, LinkerStage *stage)
{
    return stage == linker->stages ? NULL : stage - 1;
}

static void match_declarations(Linker *linker)
{
    uniforms_match(linker);
    for (unsigned i = 0; i < linker->stage_count; i++) {
        LinkerStage *stage = &linker->stages[i];
        stage_rules_check_declarations(linker, stage);
        varyings_match(linker, stage_before(linker, stage), stage);
    }
}

static void place_inputs_and_outputs(Linker *linker)
{
    bool feedback_is_linked = false;
    for (unsigned i = linker->stage_count; i-- > 0;) {
        LinkerStage *stage = &linker->stages[i];
        if (stage->kind < STAGE_FRAGMENT && !feedback_is_linked) {
            feedback_link(linker, stage);
            feedback_is_linked = true;
        }
        liveness_find(linker, stage);

        if (stage->kind == STAGE_CONTROL)
            stage_rules_check_patch(linker, stage);
        if (stage->kind == STAGE_GEOMETRY)
            stage_rules_check_emission(linker, stage);
        if (stage->kind == STAGE_FRAGMENT)
            locations_assign_outputs(linker, stage);
        if (stage->kind == STAGE_VERTEX)
            locations_assign_attributes(linker, stage);
        else
            slots_pack(linker, stage_before(linker, stage), stage);
    }
}

static void link_request(Linker *linker, const void *request)
{
    linker->request = request;
    linker->program->is_separable = linker->request->is_separable;
    gather_stages(linker);
    es_rules_check_stages(linker);
    match_declarations(linker);
    place_inputs_and_outputs(linker);
    if (linker->stage_count) {
        ends_list(linker, &linker->stages[0], VARIABLE_INPUT);
        ends_list(linker, &linker->stages[linker->stage_count - 1], VARIABLE_OUTPUT);
    }
    default_block_lay_out(linker);
    counters_lay_out(linker);
    blocks_lay_out(linker);
    default_block_fill(linker);
    for (unsigned i = 0; i < linker->stage_count; i++)
        rewrite_stage(linker, &linker->stages[i]);
}

static LinkResult run_passes(Linker *linker, LinkerPasses *passes, const void *user)
{
    switch (setjmp(linker->escape)) {
    case 0:
        passes(linker, user);
        return LINK_OK;
    case ESCAPE_ERROR:
        return LINK_ERROR;
    default:
        return LINK_OUT_OF_MEMORY;
    }
}

LinkResult linker_run(LinkerPasses *passes, const void *user, Text *log, LinkedProgram **program)
{
    *program = NULL;
    Linker linker = {.log = log, .program = calloc(1, sizeof(LinkedProgram))};
    if (!linker.program)
        return LINK_OUT_OF_MEMORY;

    linker.arena.escape = linker.ir_arena.escape = linker.program->arena.escape = &linker.escape;
    LinkResult result = run_passes(&linker, passes, user);
    linker.program->arena.escape = NULL;
    arena_free(&linker.arena);
    arena_free(&linker.ir_arena);

    if (result == LINK_OK)
        *program = linker.program;
    else
        linked_program_free(linker.program);
    return result;
}

LinkResult link_modules(const LinkRequest *request, Text *log, LinkedProgram **program)
{
    return linker_run(link_request, request, log, program);
}

void linked_program_free(LinkedProgram *program)
{
    if (!program)
        return;
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++)
        stage_free(program->stages[kind]);
    arena_free(&program->arena);
    free(program);
}
