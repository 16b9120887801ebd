/* The rules for a stage's inputs and outputs. */
#include "glsl/parser/parser.h"

static bool is_vertex_input(const Parser *p, StorageClass storage)
{
    return p->dialect->stage == STAGE_VERTEX && storage == STORAGE_IN;
}

static bool is_fragment_output(const Parser *p, StorageClass storage)
{
    return p->dialect->stage == STAGE_FRAGMENT && storage == STORAGE_OUT;
}

static bool is_varying(const Parser *p, StorageClass storage)
{
    return !is_vertex_input(p, storage) && !is_fragment_output(p, storage);
}

StorageClass check_global_storage(Parser *p, const Qualifiers *qualifiers)
{
    StageKind stage = p->dialect->stage;
    StorageClass storage = qualifiers->storage;
    Location location = qualifiers->location;
    CHECK(p, storage != STORAGE_INOUT, location, "only a parameter can be 'inout'");
    CHECK(p, storage != STORAGE_BUFFER, location, "only a block can be 'buffer'");
    CHECK(p, storage == STORAGE_UNIFORM || (storage == STORAGE_SHARED) == (stage == STAGE_COMPUTE), location,
          "a variable cannot be '%s' in this stage", storage_name(storage));
    if (storage == STORAGE_ATTRIBUTE) {
        CHECK(p, stage == STAGE_VERTEX, location, "only a vertex shader can have an 'attribute'");
        return STORAGE_IN;
    }
    if (storage == STORAGE_VARYING) {
        CHECK(p, !QUALIFIED(qualifiers, INTERPOLATION), location,
              "an interpolation qualifier does not apply to 'varying'; use 'in' or 'out'");
        return stage == STAGE_FRAGMENT ? STORAGE_IN : STORAGE_OUT;
    }
    if (storage == STORAGE_IN || storage == STORAGE_OUT)
        parser_require(p, FEATURE_IN_OUT, location);
    return storage;
}

void check_patch(Parser *p, const Qualifiers *qualifiers, StorageClass storage)
{
    CHECK(p,
          !qualifiers->is_patch ||
              p->dialect->stage == (storage == STORAGE_IN ? STAGE_EVALUATION : STAGE_CONTROL),
          qualifiers->location,
          "only a control shader's outputs and an evaluation shader's inputs can be 'patch'");
    if (qualifiers->is_patch && QUALIFIED(qualifiers, INTERPOLATION))
        parser_require(p, FEATURE_INTERPOLATED_PATCHES, qualifiers->location);
}

static void check_varying_type(Parser *p, const Qualifiers *qualifiers, const Declarator *declarator)
{
    const Type *type = declarator->type;
    if (type_contains(type, TYPE_STRUCT))
        parser_require(p, FEATURE_STRUCT_INTERFACE, declarator->location);
    bool is_flat = (qualifiers->interpolation & ~INTERPOLATE_PLACES) == INTERPOLATE_FLAT;
    bool needs_flat =
        type_contains(type, TYPE_INT) || type_contains(type, TYPE_UINT) || type_contains(type, TYPE_DOUBLE);
    /* GLSL 1.50 moved this rule here from the vertex outputs. Older shaders can feed a geometry shader too.
     */
    bool is_bound = p->dialect->stage == STAGE_FRAGMENT || parser_has(p, FEATURE_FLAT_INTEGER_OUTPUTS);
    CHECK(p, is_flat || !needs_flat || !is_bound, declarator->location,
          "'%s' holds an integer or a double, so it must be 'flat'", declarator->name->text);
}

void check_interface_type(Parser *p, const Qualifiers *qualifiers, StorageClass storage,
                          const Declarator *declarator)
{
    const Type *type = declarator->type, *element = type_innermost(type);
    const char *name = declarator->name->text;
    Location location = declarator->location;
    unsigned allowed = ~(QUALIFIER_BIT(MEMORY) | QUALIFIER_BIT(SUBROUTINE) | QUALIFIER_BIT(CONST));
    check_qualifiers(p, qualifiers, allowed, "an input or output");
    CHECK(p,
          is_varying(p, storage) ||
              (!QUALIFIED(qualifiers, INTERPOLATION) && !QUALIFIED(qualifiers, AUXILIARY)),
          qualifiers->location,
          "'%s' does not pass between stages, so it cannot have an interpolation qualifier", name);
    check_patch(p, qualifiers, storage);

    CHECK(p, !type_contains(type, TYPE_BOOL), location, "the input or output '%s' cannot hold a bool", name);
    if (element->base == TYPE_INT)
        parser_require(p, FEATURE_INTEGER_INTERFACE, location);
    if (is_varying(p, storage)) {
        check_varying_type(p, qualifiers, declarator);
    } else if (storage == STORAGE_IN) {
        CHECK(p, element->base != TYPE_STRUCT, location, "the vertex input '%s' cannot be a struct", name);
        if (type != element)
            parser_require(p, FEATURE_ATTRIBUTE_ARRAYS, location);
        if (element->base == TYPE_DOUBLE)
            parser_require(p, FEATURE_DOUBLE_ATTRIBUTES, location);
    } else {
        CHECK(p, element->base != TYPE_STRUCT && !type_is_matrix(element), location,
              "the fragment output '%s' cannot be a struct or a matrix", name);
        CHECK(p, element->base != TYPE_DOUBLE, location, "the fragment output '%s' cannot hold a double",
              name);
    }
}

void check_invariant_storage(Parser *p, StorageClass storage, const char *name, Location location)
{
    CHECK(p, (storage == STORAGE_IN || storage == STORAGE_OUT) && !is_vertex_input(p, storage), location,
          "'%s' cannot be invariant, as it is not the output of a shader", name);
    if (storage == STORAGE_IN)
        parser_require(p, FEATURE_INVARIANT_INPUTS, location);
    if (is_fragment_output(p, storage))
        parser_require(p, FEATURE_INVARIANT_FRAGMENT_OUTPUTS, location);
}

void check_invariant(Parser *p, const Variable *variable, Location location)
{
    check_invariant_storage(p, variable->is_global ? variable->storage : STORAGE_NONE,
                            variable->declared.name, location);
    if (variable->declared.builtin == BUILTIN_FRONT_FACING)
        parser_require(p, FEATURE_INVARIANT_FACING, location);
}

/* ---- Layouts ---- */

unsigned routing_layouts(const Parser *p, StorageClass storage)
{
    StageKind stage = p->dialect->stage;
    if (storage != STORAGE_OUT || stage >= STAGE_FRAGMENT)
        return 0;
    return LAYOUT_BIT(XFB_BUFFER) | LAYOUT_BIT(XFB_OFFSET) | LAYOUT_BIT(XFB_STRIDE) |
           (stage == STAGE_GEOMETRY ? LAYOUT_BIT(STREAM) : 0);
}

Route check_route(Parser *p, const Qualifiers *qualifiers, Route inherited)
{
    Location location = qualifiers->location;
    Route route = {(uint32_t)qualifiers_layout(qualifiers, LAYOUT_STREAM, (int)inherited.stream),
                   (uint32_t)qualifiers_layout(qualifiers, LAYOUT_XFB_BUFFER, (int)inherited.buffer)};
    CHECK(p, route.stream < MAX_STREAMS, location, "stream is %u, but there are %d", route.stream,
          MAX_STREAMS);
    CHECK(p, route.buffer < MAX_FEEDBACK_BUFFERS, location,
          "xfb_buffer is %u, but gl_MaxTransformFeedbackBuffers is %d", route.buffer, MAX_FEEDBACK_BUFFERS);
    if (qualifiers->layouts & (LAYOUT_BIT(XFB_BUFFER) | LAYOUT_BIT(XFB_OFFSET) | LAYOUT_BIT(XFB_STRIDE)))
        p->unit->has_xfb_layout = true;
    if (qualifiers_have(qualifiers, LAYOUT_XFB_STRIDE)) {
        uint32_t stride = (uint32_t)qualifiers->layout[LAYOUT_XFB_STRIDE];
        CHECK(p, stride % 4 == 0 && stride / 4 <= MAX_FEEDBACK_INTERLEAVED_WORDS, location,
              "xfb_stride is %u, but must be a multiple of 4, up to %d", stride,
              4 * MAX_FEEDBACK_INTERLEAVED_WORDS);
        check_setting(p, SETTING_XFB_STRIDE + route.buffer, stride, location);
    }
    return route;
}

static void check_component(Parser *p, const Qualifiers *qualifiers, const Type *type)
{
    Location location = qualifiers->location;
    unsigned component = (unsigned)qualifiers->layout[LAYOUT_COMPONENT];
    type = type_innermost(type);
    CHECK(p, type_is_basic(type) && type->columns == 1, location, "a 'component' does not apply to %s",
          type->name);
    CHECK(p, component < 4 && component + type->words <= 4, location,
          "%s does not fit in a location from component %u", type->name, component);
    CHECK(p, component % type_component_words(type) == 0, location, "a double cannot start at component %u",
          component);
}

void check_placement(Parser *p, const Qualifiers *qualifiers, StorageClass storage, Field *field)
{
    Location location = qualifiers->location;
    field->has_location = qualifiers_have(qualifiers, LAYOUT_LOCATION);
    field->has_component = qualifiers_have(qualifiers, LAYOUT_COMPONENT);
    field->has_xfb_offset = qualifiers_have(qualifiers, LAYOUT_XFB_OFFSET);
    if (field->has_location)
        parser_require(p, is_varying(p, storage) ? FEATURE_VARYING_LOCATIONS : FEATURE_LOCATIONS, location);
    if (field->has_component)
        check_component(p, qualifiers, field->type);
    field->location = (uint32_t)qualifiers_layout(qualifiers, LAYOUT_LOCATION, 0);
    field->component = (uint8_t)qualifiers_layout(qualifiers, LAYOUT_COMPONENT, 0);
    field->xfb_offset = (uint32_t)qualifiers_layout(qualifiers, LAYOUT_XFB_OFFSET, 0);

    unsigned alignment = type_contains(field->type, TYPE_DOUBLE) ? 8 : 4;
    CHECK(p, field->xfb_offset % alignment == 0, location, "xfb_offset is %u, but must be a multiple of %u",
          field->xfb_offset, alignment);
    CHECK(p, !field->has_xfb_offset || !type_is_unsized(field->type), location,
          "an array with no size cannot have an xfb_offset");
}

void variable_place(ShaderVariable *variable, const Field *placement, Route route)
{
    if (placement->has_location)
        variable->location = (int)placement->location;
    variable->component = placement->component;
    variable->has_xfb_offset = placement->has_xfb_offset;
    variable->xfb_offset = placement->xfb_offset;
    if (variable->mode == VARIABLE_OUTPUT) {
        variable->stream = (uint8_t)route.stream;
        variable->xfb_buffer = route.buffer;
    }
}

static bool is_nested(const Type *type)
{
    bool is_nested = type->base == TYPE_ARRAY && !type_is_basic(type->element);
    for (uint32_t i = 0; type->base == TYPE_STRUCT && i < type->length; i++)
        is_nested |= !type_is_basic(type->fields[i].type);
    return is_nested;
}

void check_interface_variable(Parser *p, const Qualifiers *qualifiers, Variable *variable,
                              const Declarator *declarator)
{
    StorageClass storage = variable->storage;
    ShaderVariable *declared = &variable->declared;
    Location location = qualifiers->location;
    check_interface_type(p, qualifiers, storage, declarator);
    if (QUALIFIED(qualifiers, INVARIANT))
        check_invariant(p, variable, location);
    declared->invariant = QUALIFIED(qualifiers, INVARIANT);
    declared->interpolation = qualifiers->interpolation;
    declared->is_patch = qualifiers->is_patch;
    if (parser_has_vertices(p, storage) && !declared->is_patch)
        check_per_vertex(p, variable, declarator->type, declarator->location);
    if (is_nested(declared->type))
        parser_require(p, FEATURE_NESTED_INTERFACE, declarator->location);

    unsigned allowed = LAYOUT_BIT(LOCATION) | LAYOUT_BIT(COMPONENT) | routing_layouts(p, storage) |
                       (is_fragment_output(p, storage) ? LAYOUT_BIT(INDEX) : 0);
    check_layouts(p, qualifiers, allowed,
                  storage == STORAGE_IN ? "an input of this stage" : "an output of this stage");
    CHECK(p,
          !qualifiers->layouts || qualifiers->storage != STORAGE_ATTRIBUTE ||
              parser_has(p, FEATURE_ATTRIBUTE_LOCATIONS),
          location, "a location does not apply to 'attribute'; use 'in'");
    Field placement = {.type = declared->type};
    check_placement(p, qualifiers, storage, &placement);
    variable_place(declared, &placement, check_route(p, qualifiers, p->route));
    declared->index = qualifiers_layout(qualifiers, LAYOUT_INDEX, -1);
    CHECK(p, placement.has_location || (declared->index < 0 && !placement.has_component), location,
          "an 'index' or a 'component' needs a 'location' too");
    CHECK(p, declared->index <= 1, location, "an 'index' must be 0 or 1");
}

void check_output_write(Parser *p, const Variable *variable, Location location)
{
    static const unsigned ways[BUILTIN_COUNT] = {
        [BUILTIN_NONE] = COLOURS_DECLARED,
        [BUILTIN_FRAG_COLOR] = COLOURS_FRAG_COLOR,
        [BUILTIN_FRAG_DATA] = COLOURS_FRAG_DATA,
    };
    if (p->dialect->stage != STAGE_FRAGMENT)
        return;
    p->unit->colours |= ways[variable->declared.builtin];
    CHECK(p, __builtin_popcount(p->unit->colours) <= 1, location,
          "cannot write '%s': a shader writes only one of gl_FragColor, gl_FragData and its own outputs",
          variable->declared.name);
}
