/* Links one stage, and settles what its units declare about the stage as a whole. */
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

/* Something that one unit at least must declare, and all that do must agree on. */
typedef struct Agreement {
    const char *subject;
    bool is_declared;
    unsigned value;
} Agreement;

static void agree(Joiner *joiner, Agreement *agreement, bool is_declared, unsigned value)
{
    if (!is_declared)
        return;
    if (agreement->is_declared && agreement->value != value)
        joiner_fail(joiner, "the shaders disagree on %s", agreement->subject);
    agreement->is_declared = true;
    agreement->value = value;
}

static unsigned agreed(Joiner *joiner, const Agreement *agreement)
{
    if (!agreement->is_declared)
        joiner_fail(joiner, "no shader has a layout that declares %s", agreement->subject);
    return agreement->value;
}

static void join_geometry_layouts(Joiner *joiner)
{
    Agreement input = {"the input primitive"}, output = {"the output primitive"}, most = {"max_vertices"};
    Agreement vertices = {"the size of the input arrays"};
    uint32_t extent = 0;
    for (size_t i = 0; i < joiner->count; i++) {
        const GlslUnit *unit = joiner->units[i].source;
        agree(joiner, &input, unit->has_input_topology, unit->layout.input_topology);
        agree(joiner, &output, unit->has_output_topology, unit->layout.output_topology);
        agree(joiner, &most, unit->has_max_vertices, unit->layout.max_vertices);
        agree(joiner, &vertices, unit->vertices, unit->vertices);
        extent = MAX(extent, unit->vertex_extent);
    }
    StageLayout *layout = &joiner->module->layout;
    layout->input_topology = (Topology)agreed(joiner, &input);
    layout->output_topology = (Topology)agreed(joiner, &output);
    layout->max_vertices = agreed(joiner, &most);
    joiner->stage.vertices = vertices.value;
    if (extent > vertices.value)
        joiner_fail(joiner, "an input has index %u, but the input primitive has %u vertices", extent - 1,
                    vertices.value);
}

static void join_fragment_layouts(Joiner *joiner)
{
    enum { REDECLARED = 1, UPPER_LEFT = 2, INTEGER = 4 };
    Agreement conventions = {"how gl_FragCoord is redeclared"};
    StageLayout *layout = &joiner->module->layout;
    for (size_t i = 0; i < joiner->count; i++) {
        const GlslUnit *unit = joiner->units[i].source;
        if (unit->frag_coord)
            agree(joiner, &conventions, true,
                  unit->frag_coord->is_redeclared * REDECLARED | unit->layout.origin_upper_left * UPPER_LEFT |
                      unit->layout.pixel_center_integer * INTEGER);
        layout->broadcasts_colour |= unit->colours == COLOURS_FRAG_COLOR;
    }
    layout->origin_upper_left = conventions.value & UPPER_LEFT;
    layout->pixel_center_integer = conventions.value & INTEGER;
}

static void join_per_vertex(Joiner *joiner, VariableMode mode)
{
    Agreement members = {"how gl_PerVertex is redeclared"};
    for (size_t i = 0; i < joiner->count; i++) {
        const PerVertex *block = &joiner->units[i].source->per_vertex[mode];
        agree(joiner, &members, block->named, block->redeclared);
    }
    joiner->module->per_vertex[mode] = members.value;
}

static void join(Joiner *joiner, GlslUnit *const *units)
{
    ShaderModule *module = joiner->module;
    joiner->units = ARENA_ARRAY(&joiner->arena, LinkedUnit, joiner->count);
    for (size_t i = 0; i < joiner->count; i++) {
        joiner->units[i].source = units[i];
        module->version = MAX(module->version, units[i]->dialect.version);
    }
    if (module->kind == STAGE_GEOMETRY)
        join_geometry_layouts(joiner);
    if (module->kind == STAGE_FRAGMENT)
        join_fragment_layouts(joiner);
    join_per_vertex(joiner, VARIABLE_INPUT);
    join_per_vertex(joiner, VARIABLE_OUTPUT);
    join_variables(joiner);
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
                    GLSL_MEMORY_LIMIT >> 20);
    case LOWER_ESCAPE_NESTING:
        joiner_fail(joiner,
                    "calls, statements and expressions are nested too deeply once functions are inlined");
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
    joiner.arena.limit = joiner.code.limit = (*module)->arena.limit = GLSL_MEMORY_LIMIT;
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
