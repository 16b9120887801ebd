/* Lists a program's inputs and outputs: as resources, and as the ports where separable programs meet. */
#include "kernel/topology.h"
#include "shader/linker.h"

/* The length of the array that the variable's type leaves out, or 0. */
static unsigned vertex_count(const LinkerStage *stage, const ShaderVariable *variable)
{
    const StageLayout *layout = &stage->module->layout;
    if (variable->is_patch || (variable->builtin && !varying_is_in_per_vertex(variable)))
        return 0;
    if (variable->mode == VARIABLE_OUTPUT)
        return stage->kind == STAGE_CONTROL ? layout->max_vertices : 0;
    if (stage->kind == STAGE_GEOMETRY)
        return topology_corners(layout->input_topology);
    return stage->kind == STAGE_CONTROL || stage->kind == STAGE_EVALUATION ? MAX_PATCH_VERTICES : 0;
}

static void list_resources(Linker *linker, const LinkerStage *stage, const Symbol *symbol)
{
    ShaderVariable declared = *symbol->variable;
    uint32_t words = declared.type->words;
    unsigned vertices = vertex_count(stage, &declared);
    if (vertices && declared.builtin)
        declared.name = arena_printf(&linker->arena, "gl_PerVertex.%s", declared.name);
    else if (vertices)
        declared.type = type_array(&linker->arena, declared.type, vertices);

    Interface interface = declared.mode == VARIABLE_INPUT ? INTERFACE_INPUT : INTERFACE_OUTPUT;
    bool is_attribute = interface == INTERFACE_INPUT && stage->kind == STAGE_VERTEX;
    Leaves leaves = leaves_of(linker, &declared);
    ARRAY_EACH (leaf, leaves) {
        Resource *resource = leaf_add_resource(linker, interface, leaf, 1U << stage->kind);
        resource->is_patch = declared.is_patch;
        resource->colour_index = symbol->index;
        if (!symbol->places)
            continue;
        resource->location = symbol->places[leaf->word % words] / 4;
        resource->component = symbol->places[leaf->word % words] % 4;
        if (leaf->type->words <= words)
            resource->location_stride = (int)type_locations(resource->type, is_attribute);
    }
}

static void list_ports(LinkedProgram *program, const Symbol *symbol)
{
    const ShaderVariable *variable = symbol->variable;
    const char *name = arena_string(&program->arena, variable->name, strlen(variable->name));
    for (uint32_t word = 0; word < MIN(variable->type->words, MAX_VARYING_WORDS); word++) {
        int slot = slots_find(symbol, word);
        if (slot >= 0)
            ARRAY_PUSH(&program->arena, program->ports[variable->mode],
                       (Port){name, word, symbol->places ? symbol->places[word] : -1, (unsigned)slot});
    }
}

void ends_list(Linker *linker, const LinkerStage *stage, VariableMode mode)
{
    linker->program->per_vertex[mode] = stage->module->per_vertex[mode];
    ARRAY_EACH (symbol, stage->symbols) {
        /* Section 7.4.1: what another program may meet is active, used or not. */
        bool is_open = linker->request->is_separable && varying_is_declared(stage, symbol, mode);
        if (is_open)
            list_ports(linker->program, symbol);
        if (is_open && stage->module->is_es)
            es_rules_keep_end(linker->program, symbol->variable);
        /* A control shader's stores to its own vertex need no index, though the source has one. */
        const ShaderVariable *variable = symbol->variable;
        bool is_index = variable->builtin == BUILTIN_INVOCATION_ID && variable->statically_used;
        if (is_open || (variable->mode == mode && (symbol->live || is_index)))
            list_resources(linker, stage, symbol);
    }
}
