/* The rules and limits that one stage must meet, whatever it is linked with. */
#include "shader/linker.h"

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

/* An array of them counts once it is used or is given a size. */
static uint64_t count_distances(const LinkerStage *stage)
{
    uint64_t count = 0;
    ARRAY_EACH (symbol, stage->symbols) {
        const ShaderVariable *variable = symbol->variable;
        bool has_size = !variable->implicitly_sized && !stage->module->is_spirv;
        if (variable->mode == VARIABLE_OUTPUT && (variable->statically_used || has_size) &&
            (variable->builtin == BUILTIN_CLIP_DISTANCE || variable->builtin == BUILTIN_CULL_DISTANCE))
            count += variable->type->words;
    }
    return count;
}

static void check_outputs(Linker *linker, const LinkerStage *stage)
{
    linker_limit(linker, stage->kind, "clip and cull distances", count_distances(stage),
                 MAX_COMBINED_DISTANCES);
    if ((writes(stage, BUILTIN_CLIP_DISTANCE) || writes(stage, BUILTIN_CULL_DISTANCE)) &&
        writes_at(stage, BUILTIN_LEGACY_VARYING, SLOT_CLIP_VERTEX))
        linker_fail(linker, "the %s shader writes both gl_ClipVertex and gl_ClipDistance or gl_CullDistance",
                    link_stage_name(stage->kind));
    if (stage->kind == STAGE_VERTEX && !stage->module->is_es && stage->module->version < 140 &&
        !writes(stage, BUILTIN_POSITION))
        linker_fail(linker, "the vertex shader does not write gl_Position, as it must before GLSL 1.40");
    if (stage->kind == STAGE_FRAGMENT &&
        writes(stage, BUILTIN_FRAG_COLOR) + writes(stage, BUILTIN_FRAG_DATA) + writes(stage, BUILTIN_NONE) >
            1)
        linker_fail(
            linker,
            "the fragment shader may write only one of gl_FragColor, gl_FragData and its own outputs");
}

void stage_rules_check_declarations(Linker *linker, const LinkerStage *stage)
{
    const StageLayout *layout = &stage->module->layout;
    StageKind kind = stage->kind;
    check_outputs(linker, stage);
    linker_limit(linker, kind, "output vertices", layout->max_vertices,
                 kind == STAGE_CONTROL ? MAX_PATCH_VERTICES : MAX_GEOMETRY_VERTICES);
    linker_limit(linker, kind, "invocations", layout->invocations, MAX_GEOMETRY_INVOCATIONS);
    linker_limit(linker, kind, "bytes of shared variables", layout->shared_bytes, MAX_SHARED_BYTES);

    uint64_t invocations = 1;
    for (size_t axis = 0; axis < COUNT(layout->local_size); axis++) {
        invocations *= layout->local_size[axis];
        linker_limit(linker, kind, "invocations in a work group", invocations, MAX_GROUP_INVOCATIONS);
    }
}

static void find_other_stream(const IrHole *hole, void *found)
{
    *(bool *)found |=
        (hole->kind == HOLE_EMIT_VERTEX || hole->kind == HOLE_END_PRIMITIVE) && hole->details[0];
}

static uint64_t count_written(const LinkerStage *stage, unsigned first_slot, unsigned end)
{
    uint64_t words = 0;
    for (unsigned slot = first_slot; slot < end; slot++)
        words += stage->written[slot];
    return words;
}

/* Section 11.2.1.2.3: the tessellation levels do not count. */
void stage_rules_check_patch(Linker *linker, const LinkerStage *stage)
{
    uint64_t words = count_written(stage, 0, SLOT_COUNT) * stage->module->layout.max_vertices +
                     count_written(stage, SLOT_PATCH + PATCH_USER, ALL_SLOTS);
    linker_limit(linker, stage->kind, "output components in all its patch", words, MAX_CONTROL_TOTAL_WORDS);
}

void stage_rules_check_emission(Linker *linker, const LinkerStage *stage)
{
    const StageLayout *layout = &stage->module->layout;
    uint64_t words = count_written(stage, 0, SLOT_COUNT);
    linker_limit(linker, stage->kind, "output components in all its vertices", words * layout->max_vertices,
                 MAX_GEOMETRY_TOTAL_WORDS);

    bool has_other_stream = false;
    ir_visit_holes(stage->module->body, find_other_stream, &has_other_stream);
    if (has_other_stream && layout->output_topology != TOPOLOGY_POINTS)
        linker_fail(linker, "the geometry shader uses a stream other than 0, so it must emit points");
}
