/* Settles what the units declare about their stage as a whole. */
#include "glsl/link/joiner.h"

static void agree(Joiner *joiner, Setting *agreed, Setting declared, const char *subject)
{
    if (!declared.is_declared)
        return;
    if (agreed->is_declared && agreed->value != declared.value)
        joiner_fail(joiner, "the shaders disagree on %s", subject);
    *agreed = declared;
}

static void join_per_vertex(Joiner *joiner, VariableMode mode)
{
    Setting members = {0};
    for (size_t i = 0; i < joiner->count; i++) {
        const PerVertex *block = &joiner->units[i].source->per_vertex[mode];
        agree(joiner, &members, (Setting){block->named, block->redeclared}, "how gl_PerVertex is redeclared");
    }
    joiner->module->per_vertex[mode] = members.value;
}

static void fill_layout(const Setting *settings, ShaderModule *module)
{
    StageLayout *layout = &module->layout;
    uint32_t input = settings[SETTING_INPUT_TOPOLOGY].value;
    if (module->kind == STAGE_GEOMETRY)
        layout->input_topology = (Topology)input;
    layout->output_topology = (Topology)settings[SETTING_OUTPUT_TOPOLOGY].value;
    layout->max_vertices = settings[SETTING_MAX_VERTICES].value;
    layout->invocations = settings[SETTING_INVOCATIONS].value;
    layout->tessellation = (Tessellation){
        input == TOPOLOGY_QUADS      ? DOMAIN_QUADS
        : input == TOPOLOGY_ISOLINES ? DOMAIN_ISOLINES
                                     : DOMAIN_TRIANGLES,
        (Spacing)settings[SETTING_SPACING].value,
        settings[SETTING_CLOCKWISE].value,
        settings[SETTING_POINT_MODE].value,
    };
    layout->early_tests = settings[SETTING_EARLY_TESTS].value;
    layout->origin_upper_left = settings[SETTING_FRAG_COORD].value & FRAG_COORD_UPPER_LEFT;
    layout->pixel_center_integer = settings[SETTING_FRAG_COORD].value & FRAG_COORD_INTEGER;
    for (unsigned i = 0; i < COUNT(layout->local_size); i++)
        layout->local_size[i] = settings[SETTING_LOCAL_SIZE + i].value;
    for (unsigned i = 0; i < MAX_FEEDBACK_BUFFERS; i++)
        module->xfb_strides[i] = settings[SETTING_XFB_STRIDE + i].value;
}

void join_layouts(Joiner *joiner)
{
    static const unsigned required[STAGE_COUNT] = {
        [STAGE_CONTROL] = 1U << SETTING_MAX_VERTICES,
        [STAGE_EVALUATION] = 1U << SETTING_INPUT_TOPOLOGY,
        [STAGE_GEOMETRY] =
            1U << SETTING_INPUT_TOPOLOGY | 1U << SETTING_OUTPUT_TOPOLOGY | 1U << SETTING_MAX_VERTICES,
        [STAGE_COMPUTE] = 1U << SETTING_LOCAL_SIZE,
    };
    ShaderModule *module = joiner->module;
    Setting settings[SETTING_COUNT] = {0};
    uint32_t extent = 0;
    for (size_t i = 0; i < joiner->count; i++) {
        const GlslUnit *unit = joiner->units[i].source;
        for (StageSetting setting = 0; setting < SETTING_COUNT; setting++)
            agree(joiner, &settings[setting], unit->settings[setting], setting_name(setting));
        extent = MAX(extent, unit->vertex_extent);
        module->blend_support |= unit->blend_support;
        module->has_xfb_layout |= unit->has_xfb_layout;
        module->layout.broadcasts_colour |= unit->colours == COLOURS_FRAG_COLOR;
    }
    FOR_EACH_BIT (setting, required[module->kind])
        if (!settings[setting].is_declared)
            joiner_fail(joiner, "no shader has a layout that declares %s",
                        setting_name((StageSetting)setting));
    joiner->stage.vertices = settings[SETTING_VERTICES].value;
    if (extent > joiner->stage.vertices)
        joiner_fail(joiner, "an array of vertices has index %u, but the layout gives it %u", extent - 1,
                    joiner->stage.vertices);

    fill_layout(settings, module);
    join_per_vertex(joiner, VARIABLE_INPUT);
    join_per_vertex(joiner, VARIABLE_OUTPUT);
}

void join_es_colours(Joiner *joiner)
{
    const ShaderModule *module = joiner->module;
    uint32_t count = 0, taken[2] = {0};
    const char *unplaced = NULL;
    for (const ShaderVariable *output = module->variables;
         output < module->variables + module->variable_count; output++) {
        if (output->mode != VARIABLE_OUTPUT || output->builtin)
            continue;
        count++;
        if (output->location < 0) {
            unplaced = output->name;
            continue;
        }
        uint32_t width = type_element_count(output->type), *used = &taken[output->index > 0];
        if ((uint64_t)output->location + width > MAX_COLOUR_TARGETS)
            joiner_fail(joiner, "the output '%s' reaches past the %d locations", output->name,
                        MAX_COLOUR_TARGETS);
        uint32_t locations = ((1U << width) - 1) << output->location;
        if (*used & locations)
            joiner_fail(joiner, "the output '%s' overlaps another", output->name);
        *used |= locations;
    }
    /* With this extension the application can bind them. */
    if (unplaced && count > 1 &&
        !(joiner->units[0].source->dialect.extensions & ES_EXTENSION(EXT_blend_func_extended)))
        joiner_fail(joiner, "there is more than one output, so '%s' needs a location", unplaced);
}
