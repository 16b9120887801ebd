/* The linker's passes, in order.
 *
 * Declarations are matched first, as the rules for them hold whether or not a variable is used. Liveness
 * then flows backwards: what a stage reads decides which outputs the stage before it keeps, and so which
 * inputs and uniforms that one reads. Only what is live gets a slot, a location or room in the default
 * block, and with those known each body is rewritten for the kernels.
 *
 * Shaders of any versions may be linked, as GLSL 4.30 came to allow. The first error ends the link, by a
 * jump that leaks nothing because all is held in arenas or in the program.
 */
#include <stdlib.h>

#include "shader/linker.h"

enum { ESCAPE_ERROR = ARENA_OVER_LIMIT + 1 };

const char *link_stage_name(StageKind kind)
{
    static const char *const names[STAGE_COUNT] = {
        [STAGE_VERTEX] = "vertex",
        [STAGE_GEOMETRY] = "geometry",
        [STAGE_FRAGMENT] = "fragment",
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

static void gather_stages(Linker *linker)
{
    ShaderModule *const *modules = linker->request->modules;
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++) {
        if (!modules[kind])
            continue;
        LinkerStage *stage = &linker->stages[linker->stage_count++];
        *stage = (LinkerStage){.module = modules[kind], .kind = kind};
        for (uint32_t i = 0; i < stage->module->variable_count; i++)
            ARRAY_PUSH(&linker->arena, stage->symbols,
                       (Symbol){.variable = &stage->module->variables[i], .location = -1, .index = -1});
    }
    if (!linker->stage_count && !linker->request->may_be_empty)
        linker_fail(linker, "the program has no shaders attached");
    if (modules[STAGE_GEOMETRY] && !modules[STAGE_VERTEX])
        linker_fail(linker, "the program has a geometry shader but no vertex shader");
}

/* `location` tells legacy varyings apart. */
static bool writes_at(const LinkerStage *stage, Builtin builtin, int location)
{
    ARRAY_EACH (symbol, stage->symbols) {
        const ShaderVariable *variable = symbol->variable;
        if (variable->mode == VARIABLE_OUTPUT && variable->builtin == builtin && variable->statically_used &&
            (location < 0 || variable->location == location))
            return true;
    }
    return false;
}

static bool writes(const LinkerStage *stage, Builtin builtin)
{
    return writes_at(stage, builtin, -1);
}

static void check_outputs(Linker *linker, const LinkerStage *stage)
{
    if (writes(stage, BUILTIN_CLIP_DISTANCE) && writes_at(stage, BUILTIN_LEGACY_VARYING, SLOT_CLIP_VERTEX))
        linker_fail(linker, "the %s shader writes both gl_ClipVertex and gl_ClipDistance",
                    link_stage_name(stage->kind));
    if (stage->kind == STAGE_VERTEX && stage->module->version < 140 && !writes(stage, BUILTIN_POSITION))
        linker_fail(linker, "the vertex shader does not write gl_Position, as it must before GLSL 1.40");
    if (stage->kind == STAGE_FRAGMENT &&
        writes(stage, BUILTIN_FRAG_COLOR) + writes(stage, BUILTIN_FRAG_DATA) + writes(stage, BUILTIN_NONE) >
            1)
        linker_fail(
            linker,
            "the fragment shader may write only one of gl_FragColor, gl_FragData and its own outputs");
}

static void check_geometry_size(Linker *linker, const LinkerStage *stage)
{
    unsigned words = 0, vertices = stage->module->layout.max_vertices;
    for (unsigned slot = 0; slot < SLOT_COUNT; slot++)
        words += slots_have(&stage->written, slot);
    if (vertices > MAX_GEOMETRY_VERTICES)
        linker_fail(linker, "max_vertices is %u, and the limit is %d", vertices, MAX_GEOMETRY_VERTICES);
    if (words * vertices > MAX_GEOMETRY_TOTAL_WORDS)
        linker_fail(linker,
                    "the geometry shader emits %u vertices of %u components, and the limit is %d in all",
                    vertices, words, MAX_GEOMETRY_TOTAL_WORDS);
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
        check_outputs(linker, stage);
        varyings_match(linker, stage_before(linker, stage), stage);
    }
}

static void place_inputs_and_outputs(Linker *linker)
{
    if (linker->request->feedback_count && (!linker->stage_count || linker->stages[0].kind == STAGE_FRAGMENT))
        linker_fail(linker, "transform feedback needs a vertex or geometry shader");

    bool feedback_is_linked = false;
    for (unsigned i = linker->stage_count; i-- > 0;) {
        LinkerStage *stage = &linker->stages[i];
        if (stage->kind != STAGE_FRAGMENT && !feedback_is_linked) {
            feedback_link(linker, stage);
            feedback_is_linked = true;
        }
        liveness_find(linker, stage);

        if (stage->kind == STAGE_GEOMETRY)
            check_geometry_size(linker, stage);
        if (stage->kind == STAGE_FRAGMENT)
            locations_assign_outputs(linker, stage);
        if (stage->kind == STAGE_VERTEX)
            locations_assign_attributes(linker, stage);
        else
            varyings_pack(linker, stage_before(linker, stage), stage);
    }
}

static void list_variables(Linker *linker, const LinkerStage *stage, VariableMode mode, Interface interface)
{
    ARRAY_EACH (symbol, stage->symbols) {
        if (symbol->variable->mode != mode || !symbol->live)
            continue;
        Leaves leaves = leaves_of(linker, symbol->variable);
        ARRAY_EACH (leaf, leaves) {
            Resource *resource = leaf_add_resource(linker, interface, leaf, 1U << stage->kind);
            resource->location = symbol->location;
            resource->location_stride = resource->type->columns;
            resource->colour_index = symbol->index;
        }
    }
}

static LinkResult run_passes(Linker *linker)
{
    switch (setjmp(linker->escape)) {
    case 0:
        break;
    case ESCAPE_ERROR:
        return LINK_ERROR;
    default:
        return LINK_OUT_OF_MEMORY;
    }

    gather_stages(linker);
    match_declarations(linker);
    place_inputs_and_outputs(linker);
    if (linker->stage_count) {
        list_variables(linker, &linker->stages[0], VARIABLE_INPUT, INTERFACE_INPUT);
        list_variables(linker, &linker->stages[linker->stage_count - 1], VARIABLE_OUTPUT, INTERFACE_OUTPUT);
    }
    uniforms_lay_out(linker);
    blocks_lay_out(linker);
    for (unsigned i = 0; i < linker->stage_count; i++)
        linker->program->stages[linker->stages[i].kind] = rewrite_stage(linker, &linker->stages[i]);
    return LINK_OK;
}

LinkResult link_modules(const LinkRequest *request, Text *log, LinkedProgram **program)
{
    *program = NULL;
    Linker linker = {.request = request, .log = log, .program = calloc(1, sizeof(LinkedProgram))};
    if (!linker.program)
        return LINK_OUT_OF_MEMORY;

    linker.arena.escape = linker.ir_arena.escape = linker.program->arena.escape = &linker.escape;
    LinkResult result = run_passes(&linker);
    linker.program->arena.escape = NULL;
    arena_free(&linker.arena);
    arena_free(&linker.ir_arena);

    if (result == LINK_OK)
        *program = linker.program;
    else
        linked_program_free(linker.program);
    return result;
}

void linked_program_free(LinkedProgram *program)
{
    if (!program)
        return;
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++)
        stage_release(program->stages[kind]);
    arena_free(&program->arena);
    free(program);
}
