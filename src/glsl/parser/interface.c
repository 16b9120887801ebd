/* The rules for a stage's inputs, outputs and uniforms, and for the layouts that it declares. */
#include "glsl/parser/parser.h"
#include "shader/limits.h"

static bool is_vertex_input(const Parser *p, StorageClass storage)
{
    return p->dialect->stage == STAGE_VERTEX && storage == STORAGE_IN;
}

static bool is_fragment_output(const Parser *p, StorageClass storage)
{
    return p->dialect->stage == STAGE_FRAGMENT && storage == STORAGE_OUT;
}

StorageClass check_global_storage(Parser *p, const Qualifiers *qualifiers)
{
    StageKind stage = p->dialect->stage;
    Location location = qualifiers->location;
    switch (qualifiers->storage) {
    case STORAGE_ATTRIBUTE:
        CHECK(p, stage == STAGE_VERTEX, location, "only a vertex shader can have an 'attribute'");
        return STORAGE_IN;
    case STORAGE_VARYING:

        CHECK(p, !qualifiers->has_interpolation, location,
              "an interpolation qualifier does not apply to 'varying'; use 'in' or 'out'");
        return stage == STAGE_FRAGMENT ? STORAGE_IN : STORAGE_OUT;
    case STORAGE_IN:
    case STORAGE_OUT:
        parser_require(p, FEATURE_IN_OUT, location);
        return qualifiers->storage;
    case STORAGE_INOUT:
        FAIL(p, location, "only a parameter can be 'inout'");
    default:
        return qualifiers->storage;
    }
}

static void check_varying_type(Parser *p, const Qualifiers *qualifiers, const Declarator *declarator)
{
    if (type_contains(declarator->type, TYPE_STRUCT))
        parser_require(p, FEATURE_STRUCT_INTERFACE, declarator->location);
    bool is_flat = (qualifiers->interpolation & ~INTERPOLATE_CENTROID) == INTERPOLATE_FLAT;
    bool is_integer = type_contains(declarator->type, TYPE_INT) || type_contains(declarator->type, TYPE_UINT);
    /* GLSL 1.50 moved this rule here from the vertex outputs. Older shaders can feed a geometry shader too.
     */
    CHECK(p, is_flat || !is_integer || p->dialect->stage != STAGE_FRAGMENT, declarator->location,
          "'%s' holds an integer, so it must be 'flat'", declarator->name->text);
}

void check_interface_type(Parser *p, const Qualifiers *qualifiers, StorageClass storage,
                          const Declarator *declarator)
{
    const Type *type = declarator->type, *element = type_without_array(type);
    const char *name = declarator->name->text;
    Location location = declarator->location;
    bool is_varying =
        storage != STORAGE_UNIFORM && !is_vertex_input(p, storage) && !is_fragment_output(p, storage);
    CHECK(p, is_varying || (!qualifiers->has_interpolation && !qualifiers->interpolation),
          qualifiers->location,
          "'%s' does not pass between stages, so it cannot have an interpolation qualifier", name);
    if (storage == STORAGE_UNIFORM)
        return;

    CHECK(p, !type_contains(type, TYPE_BOOL), location, "the input or output '%s' cannot hold a bool", name);
    if (element->base == TYPE_INT)
        parser_require(p, FEATURE_INTEGER_INTERFACE, location);
    if (is_varying) {
        check_varying_type(p, qualifiers, declarator);
    } else if (storage == STORAGE_IN) {
        CHECK(p, element->base != TYPE_STRUCT, location, "the vertex input '%s' cannot be a struct", name);
        if (type != element)
            parser_require(p, FEATURE_ATTRIBUTE_ARRAYS, location);
    } else {
        CHECK(p, element->base != TYPE_STRUCT && !type_is_matrix(element), location,
              "the fragment output '%s' cannot be a struct or a matrix", name);
    }
}

void check_invariant(Parser *p, Variable *variable, Location location)
{
    StorageClass storage = variable->storage;
    CHECK(p, (storage == STORAGE_IN || storage == STORAGE_OUT) && !is_vertex_input(p, storage), location,
          "'%s' cannot be invariant, as it is not the output of a shader", variable->declared.name);
    if (is_fragment_output(p, storage))
        parser_require(p, FEATURE_INVARIANT_FRAGMENT_OUTPUTS, location);
}

static void check_location(Parser *p, const Qualifiers *qualifiers, Variable *variable)
{
    StorageClass storage = variable->storage;
    unsigned allowed = is_vertex_input(p, storage)      ? LAYOUT_BIT(LOCATION)
                       : is_fragment_output(p, storage) ? LAYOUT_BIT(LOCATION) | LAYOUT_BIT(INDEX)
                                                        : 0;
    check_layouts(p, qualifiers, allowed,
                  storage == STORAGE_UNIFORM ? "a uniform outside a block"
                  : storage == STORAGE_IN    ? "an input of this stage"
                                             : "an output of this stage");
    if (!qualifiers->layouts)
        return;
    parser_require(p, FEATURE_LOCATIONS, qualifiers->location);
    CHECK(p, qualifiers->storage != STORAGE_ATTRIBUTE, qualifiers->location,
          "a location does not apply to 'attribute'; use 'in'");
    variable->declared.location = qualifiers_layout(qualifiers, LAYOUT_LOCATION, -1);
    variable->declared.index = qualifiers_layout(qualifiers, LAYOUT_INDEX, -1);
    CHECK(p, variable->declared.location >= 0, qualifiers->location, "an 'index' needs a 'location' too");
    CHECK(p, variable->declared.index <= 1, qualifiers->location, "an 'index' must be 0 or 1");
}

void check_interface_variable(Parser *p, const Qualifiers *qualifiers, Variable *variable,
                              const Declarator *declarator)
{
    check_interface_type(p, qualifiers, variable->storage, declarator);
    check_location(p, qualifiers, variable);
    if (qualifiers->invariant)
        check_invariant(p, variable, qualifiers->location);
    variable->declared.invariant = qualifiers->invariant;
    variable->declared.interpolation = qualifiers->interpolation;
    if (p->dialect->stage == STAGE_GEOMETRY && variable->storage == STORAGE_IN)
        check_per_vertex(p, variable, declarator->type, declarator->location);
}

static void check_vertex_count(Parser *p, uint32_t vertices, Location location)
{
    GlslUnit *unit = p->unit;
    CHECK(p, !unit->vertices || unit->vertices == vertices, location,
          "this gives the inputs %u vertices, but an earlier declaration gave them %u", vertices,
          unit->vertices);
    CHECK(p, unit->vertex_extent <= vertices, location,
          "this gives the inputs %u vertices, but index %u is already used", vertices,
          unit->vertex_extent - 1);
    unit->vertices = vertices;
}

void check_per_vertex(Parser *p, Variable *variable, const Type *type, Location location)
{
    CHECK(p, type->base == TYPE_ARRAY, location, "the geometry input '%s' must be an array",
          variable->declared.name);
    variable->per_vertex = true;
    variable->vertices = type->length;
    variable->declared.type = type->element;
    if (type->length)
        check_vertex_count(p, type->length, location);
}

static void check_input_layout(Parser *p, const Qualifiers *qualifiers)
{
    static const uint8_t vertices[TOPOLOGY_COUNT] = {
        [TOPOLOGY_POINTS] = 1,
        [TOPOLOGY_LINES] = 2,
        [TOPOLOGY_TRIANGLES] = 3,
        [TOPOLOGY_LINES_ADJACENCY] = 4,
        [TOPOLOGY_TRIANGLES_ADJACENCY] = 6,
    };
    check_layouts(p, qualifiers, LAYOUT_BIT(TOPOLOGY), "a geometry shader's input");
    Topology topology = (Topology)qualifiers->layout[LAYOUT_TOPOLOGY];
    CHECK(p, vertices[topology], qualifiers->location, "'%s' is not an input primitive",
          qualifiers->layout_names[LAYOUT_TOPOLOGY]);
    check_vertex_count(p, vertices[topology], qualifiers->location);
    p->unit->layout.input_topology = topology;
    p->unit->has_input_topology = true;
}

static void check_output_layout(Parser *p, const Qualifiers *qualifiers)
{
    GlslUnit *unit = p->unit;
    Location location = qualifiers->location;
    check_layouts(p, qualifiers, LAYOUT_BIT(TOPOLOGY) | LAYOUT_BIT(MAX_VERTICES),
                  "a geometry shader's output");
    if (qualifiers->layouts & LAYOUT_BIT(TOPOLOGY)) {
        Topology topology = (Topology)qualifiers->layout[LAYOUT_TOPOLOGY];
        const char *name = qualifiers->layout_names[LAYOUT_TOPOLOGY];
        CHECK(p,
              topology == TOPOLOGY_POINTS || topology == TOPOLOGY_LINE_STRIP ||
                  topology == TOPOLOGY_TRIANGLE_STRIP,
              location, "'%s' is not an output primitive", name);
        CHECK(p, !unit->has_output_topology || unit->layout.output_topology == topology, location,
              "'%s' contradicts the output primitive declared earlier", name);
        unit->layout.output_topology = topology;
        unit->has_output_topology = true;
    }
    if (qualifiers->layouts & LAYOUT_BIT(MAX_VERTICES)) {
        unsigned count = (unsigned)qualifiers->layout[LAYOUT_MAX_VERTICES];
        CHECK(p, count <= MAX_GEOMETRY_VERTICES, location,
              "max_vertices is %u, but gl_MaxGeometryOutputVertices is %d", count, MAX_GEOMETRY_VERTICES);
        CHECK(p, !unit->has_max_vertices || unit->layout.max_vertices == count, location,
              "max_vertices was declared earlier as %u", unit->layout.max_vertices);
        unit->layout.max_vertices = count;
        unit->has_max_vertices = true;
    }
}

void check_default_layout(Parser *p, const Qualifiers *qualifiers)
{
    Location location = qualifiers->location;
    StorageClass storage = qualifiers->storage;
    CHECK(p, qualifiers->layouts, location, "these qualifiers declare nothing");
    CHECK(p, !p->scope, location, "a layout can be declared only at global scope");
    CHECK(p, !qualifiers->invariant && !qualifiers->has_interpolation && !qualifiers->interpolation, location,
          "a layout declaration takes only 'in', 'out' or 'uniform'");
    if (storage == STORAGE_UNIFORM) {
        parser_require(p, FEATURE_UNIFORM_BLOCKS, location);
        check_layouts(p, qualifiers, LAYOUT_BIT(PACKING) | LAYOUT_BIT(ROW_MAJOR), "uniform blocks");
        p->packing = (BlockPacking)qualifiers_layout(qualifiers, LAYOUT_PACKING, (int)p->packing);
        p->row_major = qualifiers_layout(qualifiers, LAYOUT_ROW_MAJOR, p->row_major);
    } else if (p->dialect->stage == STAGE_GEOMETRY && storage == STORAGE_IN) {
        check_input_layout(p, qualifiers);
    } else if (p->dialect->stage == STAGE_GEOMETRY && storage == STORAGE_OUT) {
        check_output_layout(p, qualifiers);
    } else {
        check_layouts(p, qualifiers, 0, "a declaration with no variable in this stage");
    }
}

void check_output_write(Parser *p, const Variable *variable, Location location)
{
    static const unsigned ways[] = {
        [BUILTIN_NONE] = COLOURS_DECLARED,
        [BUILTIN_FRAG_COLOR] = COLOURS_FRAG_COLOR,
        [BUILTIN_FRAG_DATA] = COLOURS_FRAG_DATA,
    };
    if (p->dialect->stage != STAGE_FRAGMENT || variable->declared.builtin >= COUNT(ways))
        return;
    p->unit->colours |= ways[variable->declared.builtin];
    CHECK(p, __builtin_popcount(p->unit->colours) <= 1, location,
          "cannot write '%s': a shader writes only one of gl_FragColor, gl_FragData and its own outputs",
          variable->declared.name);
}
