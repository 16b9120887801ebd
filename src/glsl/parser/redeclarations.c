/* The built-in variables and blocks that a shader may declare again, to size or to qualify them. */
#include "glsl/parser/parser.h"
#include "shader/legacy.h"

/* The type must stay as it is, but an array with no size may get one. */
static void check_redeclared_type(Parser *p, Variable *variable, const Declarator *declarator)
{
    const char *name = declarator->name->text;
    const Type *type = variable->declared.type;
    if (!type_is_unsized(type)) {
        CHECK(p, type_completes(type, declarator->type), declarator->location, "%s must be a %s", name,
              parser_spell(p, type));
        return;
    }
    check_array_resize(p, variable, declarator);
    CHECK(p, declarator->type->length <= variable_most_elements(variable), declarator->location,
          "%s has size %u, but the limit is %u", name, declarator->type->length,
          variable_most_elements(variable));
}

static void check_fragment_layout(Parser *p, const Qualifiers *qualifiers, const Variable *variable,
                                  Location location)
{
    const char *name = variable->declared.name;
    CHECK(p, variable->is_redeclared || !variable->is_used, location,
          "%s must be redeclared before it is used", name);
    if (variable->declared.builtin == BUILTIN_FRAG_DEPTH) {
        parser_require(p, FEATURE_FRAG_DEPTH_LAYOUT, location);
        check_layouts(p, qualifiers, LAYOUT_BIT(DEPTH), name);
        check_setting(p, SETTING_FRAG_DEPTH, (uint32_t)qualifiers_layout(qualifiers, LAYOUT_DEPTH, 1),
                      location);
        return;
    }
    parser_require(p, FEATURE_FRAG_COORD_LAYOUT, location);
    check_layouts(p, qualifiers, LAYOUT_BIT(ORIGIN_UPPER_LEFT) | LAYOUT_BIT(PIXEL_CENTER_INTEGER), name);
    check_setting(p, SETTING_FRAG_COORD,
                  FRAG_COORD_REDECLARED |
                      (qualifiers_have(qualifiers, LAYOUT_ORIGIN_UPPER_LEFT) ? FRAG_COORD_UPPER_LEFT : 0) |
                      (qualifiers_have(qualifiers, LAYOUT_PIXEL_CENTER_INTEGER) ? FRAG_COORD_INTEGER : 0),
                  location);
}

void builtin_finish(Parser *p)
{
    ARRAY_EACH (each, p->unit->variables) {
        const Variable *variable = *each;
        if (variable->declared.builtin == BUILTIN_FRAG_COORD)
            p->unit->settings[SETTING_FRAG_COORD].is_declared = true;
        if (variable->declared.builtin == BUILTIN_FRAG_DEPTH && variable->writes) {
            p->unit->settings[SETTING_FRAG_DEPTH].is_declared = true;
            if (p->unit->settings[SETTING_EARLY_TESTS].value)
                parser_require(p, FEATURE_DEPTH_AFTER_EARLY_TESTS, p->token.location);
        }
    }
}

static void set_interpolation(ShaderVariable *variable, unsigned interpolation, bool is_given)
{
    if (variable->builtin != BUILTIN_LEGACY_VARYING)
        return;
    variable->interpolation = (uint8_t)interpolation;
    variable->follows_shade_model &= !is_given;
}

void check_builtin_redeclaration(Parser *p, const Qualifiers *qualifiers, const Declarator *declarator)
{
    const char *name = declarator->name->text;
    Location location = declarator->location;
    const Symbol *symbol = scope_find(p, declarator->name);
    CHECK(p, symbol && symbol->variable, location,
          "cannot declare '%s': names that begin with gl_ are reserved", name);
    Variable *variable = symbol->variable;
    ShaderVariable *declared = &variable->declared;
    bool has_layout = declared->builtin == BUILTIN_FRAG_COORD || declared->builtin == BUILTIN_FRAG_DEPTH;
    bool is_array = declared->type->base == TYPE_ARRAY && declared->builtin != BUILTIN_FRAG_DATA &&
                    variable->storage != STORAGE_UNIFORM;
    CHECK(p, is_array || has_layout || builtin_is_colour(declared), location,
          "the built-in '%s' cannot be redeclared", name);
    CHECK(p, check_global_storage(p, qualifiers) == variable->storage && !QUALIFIED(qualifiers, CONST),
          location, "'%s' must be redeclared as '%s'", name, storage_name(variable->storage));
    CHECK(p,
          !p->unit->per_vertex[VARIABLE_OUTPUT].redeclared || variable->storage != STORAGE_OUT ||
              declared->is_patch,
          location, "'%s' cannot be redeclared outside gl_PerVertex, as that block is redeclared", name);

    if (QUALIFIED(qualifiers, PRECISION))
        check_precision(p, qualifiers, declarator->type, location);
    if (QUALIFIED(qualifiers, INVARIANT))
        check_invariant(p, variable, location);
    check_redeclared_type(p, variable, declarator);
    if (has_layout)
        check_fragment_layout(p, qualifiers, variable, location);
    else
        check_layouts(p, qualifiers, 0, name);
    if (builtin_is_colour(declared))
        parser_require(p, FEATURE_COLOUR_INTERPOLATION, location);
    set_interpolation(declared, qualifiers->interpolation, QUALIFIED(qualifiers, INTERPOLATION));
    variable->is_redeclared = true;
    variable->is_precise |= QUALIFIED(qualifiers, PRECISE);
    declared->invariant |= QUALIFIED(qualifiers, INVARIANT);
}

static void redeclare_member(Parser *p, StorageClass storage, const Field *field, Route route,
                             Location location)
{
    Declarator declarator = {scope_name(p, field->name), location, field->type};
    /* The extensions that give a vertex shader these two let it list them here. */
    bool is_selector = !strcmp(field->name, "gl_Layer") || !strcmp(field->name, "gl_ViewportIndex");
    const Symbol *selector = is_selector && storage == STORAGE_OUT && p->dialect->stage != STAGE_GEOMETRY
                                 ? scope_find(p, declarator.name)
                                 : NULL;
    Variable *variable =
        selector ? selector->variable : builtin_vertex_member(p, storage, declarator.name, location);
    check_redeclared_type(p, variable, &declarator);
    set_interpolation(&variable->declared, field->interpolation, field->interpolation & ~INTERPOLATE_PLACES);
    /* Built-in outputs are always in stream 0. */
    variable_place(&variable->declared, field, (Route){.buffer = route.buffer});
    variable->is_redeclared = true;
    variable->is_precise = field->precise;
    variable->declared.invariant = field->invariant;
}

static void check_instance(Parser *p, StorageClass storage, const Declarator *instance)
{
    StageKind stage = p->dialect->stage;
    Location location = instance->location;
    CHECK(p, (storage == STORAGE_IN || storage == STORAGE_OUT) && stage != STAGE_FRAGMENT, location,
          "this stage has no gl_PerVertex block that is '%s'", storage_name(storage));
    if (!parser_has_vertices(p, storage)) {
        CHECK(p, !instance->name, location, "this gl_PerVertex cannot have an instance name");
        return;
    }
    const char *name = storage == STORAGE_IN ? "gl_in" : "gl_out";
    CHECK(p, instance->name && !strcmp(instance->name->text, name), location,
          "this gl_PerVertex must have the instance name %s", name);
    Variable *block = scope_find(p, instance->name)->variable;
    const Type *empty = block->declared.type;
    check_per_vertex(p, block, instance->type, location);
    CHECK(p, block->declared.type->base != TYPE_ARRAY, location, "%s cannot be an array of arrays", name);
    block->declared.type = empty;
}

void check_per_vertex_redeclaration(Parser *p, const Qualifiers *qualifiers, Route route,
                                    const Declarator *instance)
{
    StorageClass storage = qualifiers->storage;
    Location location = instance->location;
    check_instance(p, storage, instance);
    PerVertex *per_vertex = &p->unit->per_vertex[storage == STORAGE_OUT];
    CHECK(p, !per_vertex->redeclared, location, "gl_PerVertex is already redeclared");
    CHECK(p, !per_vertex->named, location,
          "gl_PerVertex must be redeclared before any of its members is used or redeclared");

    const Type *block = type_innermost(instance->type);
    uint32_t offset = (uint32_t)qualifiers_layout(qualifiers, LAYOUT_XFB_OFFSET, 0);
    CHECK(p, offset % 4 == 0, location, "xfb_offset is %u, but must be a multiple of 4", offset);
    for (uint32_t i = 0; i < block->length; i++) {
        Field field = block->fields[i];
        if (!field.has_xfb_offset)
            field.xfb_offset = offset;
        field.has_xfb_offset |= qualifiers_have(qualifiers, LAYOUT_XFB_OFFSET);
        offset = field.xfb_offset + 4 * field.type->words;
        redeclare_member(p, storage, &field, route, location);
    }
    per_vertex->redeclared = per_vertex->named;
}
