/* What a shader declares about its stage as a whole, the defaults for later declarations, and the arrays that
 * have an element for each vertex. */
#include "glsl/parser/parser.h"

void check_setting(Parser *p, StageSetting setting, uint32_t value, Location location)
{
    Setting *declared = &p->unit->settings[setting];
    CHECK(p, !declared->is_declared || declared->value == value, location,
          "this contradicts an earlier declaration of %s", setting_name(setting));
    *declared = (Setting){true, value};
}

/* ---- Arrays of vertices ---- */

bool parser_has_vertices(const Parser *p, StorageClass storage)
{
    StageKind stage = p->dialect->stage;
    return stage == STAGE_CONTROL ||
           (storage == STORAGE_IN && (stage == STAGE_EVALUATION || stage == STAGE_GEOMETRY));
}

static bool reads_patch(const Parser *p, const Variable *variable)
{
    return variable->storage == STORAGE_IN && p->dialect->stage != STAGE_GEOMETRY;
}

uint32_t variable_vertices(const Parser *p, const Variable *variable)
{
    const Setting *settings = p->unit->settings;
    if (reads_patch(p, variable))
        return MAX_PATCH_VERTICES;
    StageSetting source = p->dialect->stage == STAGE_GEOMETRY ? SETTING_INPUT_TOPOLOGY : SETTING_MAX_VERTICES;
    return settings[source].is_declared ? settings[SETTING_VERTICES].value : variable->vertices;
}

static void check_vertex_count(Parser *p, uint32_t vertices, Location location)
{
    const Setting *earlier = &p->unit->settings[SETTING_VERTICES];
    CHECK(p, !earlier->is_declared || earlier->value == vertices, location,
          "this gives the arrays %u vertices, but an earlier declaration gave them %u", vertices,
          earlier->value);
    CHECK(p, p->unit->vertex_extent <= vertices, location,
          "this gives the arrays %u vertices, but index %u is already used", vertices,
          p->unit->vertex_extent - 1);
    check_setting(p, SETTING_VERTICES, vertices, location);
}

void check_per_vertex(Parser *p, Variable *variable, const Type *type, Location location)
{
    const char *name = variable->declared.name;
    CHECK(p, type->base == TYPE_ARRAY, location, "'%s' must be an array, with an element for each vertex",
          name);
    CHECK(p, !type_lacks_size(type->element), location, "only the outermost array of '%s' may have no size",
          name);
    variable->per_vertex = true;
    variable->vertices = type->length;
    variable->declared.type = type->element;
    if (reads_patch(p, variable))
        CHECK(p, !type->length || type->length == MAX_PATCH_VERTICES, location,
              "the size of '%s' must be gl_MaxPatchVertices, or left out", name);
    else if (type->length)
        check_vertex_count(p, type->length, location);
}

/* ---- Declarations with no variable ---- */

static void apply_layout(Parser *p, const Qualifiers *qualifiers, LayoutKind kind, StageSetting setting)
{
    if (qualifiers_have(qualifiers, kind))
        check_setting(p, setting, (uint32_t)qualifiers->layout[kind], qualifiers->location);
}

static void check_range(Parser *p, const Qualifiers *qualifiers, LayoutKind kind, int least, int most,
                        const char *limit)
{
    int value = qualifiers_layout(qualifiers, kind, least);
    CHECK(p, value >= least && value <= most, qualifiers->location, "%s is %d, but must be from %d to %s, %d",
          qualifiers->layout_names[kind], value, least, limit, most);
}

/* Applies the primitive, if there is one, which must be among those with a bit in `allowed`. */
static void apply_topology(Parser *p, const Qualifiers *qualifiers, unsigned allowed, StageSetting setting)
{
    CHECK(p,
          !qualifiers_have(qualifiers, LAYOUT_TOPOLOGY) || allowed >> qualifiers->layout[LAYOUT_TOPOLOGY] & 1,
          qualifiers->location, "'%s' is not an %s primitive of this stage",
          qualifiers->layout_names[LAYOUT_TOPOLOGY], qualifiers->storage == STORAGE_IN ? "input" : "output");
    apply_layout(p, qualifiers, LAYOUT_TOPOLOGY, setting);
}

static void declare_control_output(Parser *p, const Qualifiers *qualifiers)
{
    check_range(p, qualifiers, LAYOUT_VERTICES, 1, MAX_PATCH_VERTICES, "gl_MaxPatchVertices");
    apply_layout(p, qualifiers, LAYOUT_VERTICES, SETTING_MAX_VERTICES);
    if (qualifiers_have(qualifiers, LAYOUT_VERTICES))
        check_vertex_count(p, (uint32_t)qualifiers->layout[LAYOUT_VERTICES], qualifiers->location);
}

static void declare_evaluation_input(Parser *p, const Qualifiers *qualifiers)
{
    apply_topology(p, qualifiers, 1U << TOPOLOGY_TRIANGLES | 1U << TOPOLOGY_QUADS | 1U << TOPOLOGY_ISOLINES,
                   SETTING_INPUT_TOPOLOGY);
    apply_layout(p, qualifiers, LAYOUT_SPACING, SETTING_SPACING);
    apply_layout(p, qualifiers, LAYOUT_CLOCKWISE, SETTING_CLOCKWISE);
    apply_layout(p, qualifiers, LAYOUT_POINT_MODE, SETTING_POINT_MODE);
}

static void declare_geometry_input(Parser *p, const Qualifiers *qualifiers)
{
    static const uint8_t vertices[TOPOLOGY_ISOLINES + 1] = {
        [TOPOLOGY_POINTS] = 1,
        [TOPOLOGY_LINES] = 2,
        [TOPOLOGY_TRIANGLES] = 3,
        [TOPOLOGY_LINES_ADJACENCY] = 4,
        [TOPOLOGY_TRIANGLES_ADJACENCY] = 6,
    };
    check_range(p, qualifiers, LAYOUT_INVOCATIONS, 1, MAX_GEOMETRY_INVOCATIONS, "the limit");
    apply_layout(p, qualifiers, LAYOUT_INVOCATIONS, SETTING_INVOCATIONS);
    if (!qualifiers_have(qualifiers, LAYOUT_TOPOLOGY))
        return;
    int topology = qualifiers->layout[LAYOUT_TOPOLOGY];
    apply_topology(p, qualifiers, vertices[topology] ? ~0U : 0, SETTING_INPUT_TOPOLOGY);
    check_vertex_count(p, vertices[topology], qualifiers->location);
}

static void declare_geometry_output(Parser *p, const Qualifiers *qualifiers)
{
    apply_topology(p, qualifiers,
                   1U << TOPOLOGY_POINTS | 1U << TOPOLOGY_LINE_STRIP | 1U << TOPOLOGY_TRIANGLE_STRIP,
                   SETTING_OUTPUT_TOPOLOGY);
    check_range(p, qualifiers, LAYOUT_MAX_VERTICES, 0, MAX_GEOMETRY_VERTICES, "gl_MaxGeometryOutputVertices");
    apply_layout(p, qualifiers, LAYOUT_MAX_VERTICES, SETTING_MAX_VERTICES);
}

static void declare_fragment_input(Parser *p, const Qualifiers *qualifiers)
{
    apply_layout(p, qualifiers, LAYOUT_EARLY_TESTS, SETTING_EARLY_TESTS);
}

static void declare_fragment_output(Parser *p, const Qualifiers *qualifiers)
{
    p->unit->blend_support |= qualifiers->blend_support;
}

static void declare_compute_input(Parser *p, const Qualifiers *qualifiers)
{
    uint32_t invocations = 1;
    for (unsigned axis = 0; axis < 3; axis++) {
        LayoutKind kind = LAYOUT_LOCAL_SIZE_X + axis;
        check_range(p, qualifiers, kind, 1, MAX_GROUP_SIZE, "gl_MaxComputeWorkGroupSize");
        uint32_t size = (uint32_t)qualifiers_layout(qualifiers, kind, 1);
        check_setting(p, SETTING_LOCAL_SIZE + axis, size, qualifiers->location);
        invocations *= size;
    }
    CHECK(p, invocations <= MAX_GROUP_INVOCATIONS, qualifiers->location,
          "the work group has %u invocations, but the limit is %d", invocations, MAX_GROUP_INVOCATIONS);
}

/* By stage, and then for `in` and `out`. */
static const struct {
    unsigned layouts;
    void (*declare)(Parser *p, const Qualifiers *qualifiers);
} stage_layouts[STAGE_COUNT][2] = {
    [STAGE_CONTROL][1] = {LAYOUT_BIT(VERTICES), declare_control_output},
    [STAGE_EVALUATION][0] = {LAYOUT_BIT(TOPOLOGY) | LAYOUT_BIT(SPACING) | LAYOUT_BIT(CLOCKWISE) |
                                 LAYOUT_BIT(POINT_MODE),
                             declare_evaluation_input},
    [STAGE_GEOMETRY][0] = {LAYOUT_BIT(TOPOLOGY) | LAYOUT_BIT(INVOCATIONS), declare_geometry_input},
    [STAGE_GEOMETRY][1] = {LAYOUT_BIT(TOPOLOGY) | LAYOUT_BIT(MAX_VERTICES), declare_geometry_output},
    [STAGE_FRAGMENT][0] = {LAYOUT_BIT(EARLY_TESTS), declare_fragment_input},
    [STAGE_FRAGMENT][1] = {LAYOUT_BIT(BLEND_SUPPORT), declare_fragment_output},
    [STAGE_COMPUTE][0] = {LAYOUT_BIT(LOCAL_SIZE_X) | LAYOUT_BIT(LOCAL_SIZE_Y) | LAYOUT_BIT(LOCAL_SIZE_Z),
                          declare_compute_input},
};

void check_default_layout(Parser *p, const Qualifiers *qualifiers)
{
    Location location = qualifiers->location;
    StorageClass storage = qualifiers->storage;
    CHECK(p, qualifiers->layouts, location, "these qualifiers declare nothing");
    CHECK(p, !p->scope, location, "a layout can be declared only at global scope");
    check_qualifiers(p, qualifiers, QUALIFIER_BIT(LAYOUT) | QUALIFIER_BIT(STORAGE), "a layout declaration");
    if (storage == STORAGE_UNIFORM && parser_has(p, FEATURE_COUNTER_DEFAULTS) &&
        !(qualifiers->layouts & ~(LAYOUT_BIT(BINDING) | LAYOUT_BIT(OFFSET)))) {
        check_counter_offset(p, qualifiers, 0);
        p->counter_binding = qualifiers_layout(qualifiers, LAYOUT_BINDING, p->counter_binding);
        return;
    }
    if (storage == STORAGE_UNIFORM || storage == STORAGE_BUFFER) {
        check_layouts(p, qualifiers, LAYOUT_BIT(PACKING) | LAYOUT_BIT(ROW_MAJOR), "the defaults for blocks");
        p->block_defaults[storage == STORAGE_BUFFER] = check_packing(p, qualifiers);
        return;
    }
    CHECK(p, storage == STORAGE_IN || storage == STORAGE_OUT, location,
          "a layout declaration needs 'in', 'out', 'uniform' or 'buffer'");

    bool is_output = storage == STORAGE_OUT;
    unsigned routes = routing_layouts(p, storage) & ~LAYOUT_BIT(XFB_OFFSET);
    check_layouts(p, qualifiers, stage_layouts[p->dialect->stage][is_output].layouts | routes,
                  "a declaration with no variable in this stage");
    if (stage_layouts[p->dialect->stage][is_output].declare)
        stage_layouts[p->dialect->stage][is_output].declare(p, qualifiers);
    if (is_output)
        p->route = check_route(p, qualifiers, p->route);
}
