/* The built-in inputs and outputs, each declared when a shader first names it, and their
 * redeclarations. */
#include "glsl/parser/parser.h"
#include "shader/legacy.h"

enum { VERTEX = 1 << STAGE_VERTEX, GEOMETRY = 1 << STAGE_GEOMETRY, FRAGMENT = 1 << STAGE_FRAGMENT };
enum { UNSIZED = -1 };

typedef struct BuiltinVariable {
    const char *name;
    Builtin builtin;
    unsigned stages;
    StorageClass storage;
    BaseType base;
    unsigned rows;
    int length; /* of an array */
    Availability availability;
    int location; /* a LegacyAttribute or a slot */
} BuiltinVariable;

#define ATTRIBUTE(name, rows, attribute) \
    { \
        name, BUILTIN_LEGACY_ATTRIBUTE, VERTEX, STORAGE_IN, TYPE_FLOAT, rows, 0, COMPATIBILITY, attribute \
    }
#define OUTPUT(name, rows, length, slot) \
    { \
        name, BUILTIN_LEGACY_VARYING, VERTEX | GEOMETRY, STORAGE_OUT, TYPE_FLOAT, rows, length, \
            COMPATIBILITY, slot \
    }
#define INPUT(name, rows, length, slot) \
    { \
        name, BUILTIN_LEGACY_VARYING, FRAGMENT, STORAGE_IN, TYPE_FLOAT, rows, length, COMPATIBILITY, slot \
    }

static const BuiltinVariable variables[] = {
    /* The first PER_VERTEX_MEMBERS are the members of gl_PerVertex. */
    {"gl_Position", BUILTIN_POSITION, VERTEX | GEOMETRY, STORAGE_OUT, TYPE_FLOAT, 4},
    {"gl_PointSize", BUILTIN_POINT_SIZE, VERTEX | GEOMETRY, STORAGE_OUT, TYPE_FLOAT, 1},
    {"gl_ClipDistance", BUILTIN_CLIP_DISTANCE, VERTEX | GEOMETRY, STORAGE_OUT, TYPE_FLOAT, 1, UNSIZED, {130}},
    OUTPUT("gl_ClipVertex", 4, 0, SLOT_CLIP_VERTEX),
    OUTPUT("gl_FrontColor", 4, 0, SLOT_FRONT_COLOUR),
    OUTPUT("gl_BackColor", 4, 0, SLOT_BACK_COLOUR),
    OUTPUT("gl_FrontSecondaryColor", 4, 0, SLOT_FRONT_SECONDARY_COLOUR),
    OUTPUT("gl_BackSecondaryColor", 4, 0, SLOT_BACK_SECONDARY_COLOUR),
    OUTPUT("gl_TexCoord", 4, UNSIZED, SLOT_TEXTURE_COORDINATES),
    OUTPUT("gl_FogFragCoord", 1, 0, SLOT_FOG_COORDINATE),

    {"gl_VertexID", BUILTIN_VERTEX_ID, VERTEX, STORAGE_IN, TYPE_INT, 1, 0, {130}},
    {"gl_InstanceID",
     BUILTIN_INSTANCE_ID,
     VERTEX,
     STORAGE_IN,
     TYPE_INT,
     1,
     0,
     {140, EXTENSION(ARB_draw_instanced)}},
    {"gl_InstanceIDARB",
     BUILTIN_INSTANCE_ID,
     VERTEX,
     STORAGE_IN,
     TYPE_INT,
     1,
     0,
     {NO_VERSION, EXTENSION(ARB_draw_instanced)}},
    {"gl_PrimitiveIDIn", BUILTIN_PRIMITIVE_ID, GEOMETRY, STORAGE_IN, TYPE_INT, 1},
    {"gl_PrimitiveID", BUILTIN_PRIMITIVE_ID, GEOMETRY, STORAGE_OUT, TYPE_INT, 1},
    {"gl_Layer", BUILTIN_LAYER, GEOMETRY, STORAGE_OUT, TYPE_INT, 1},
    {"gl_FragCoord", BUILTIN_FRAG_COORD, FRAGMENT, STORAGE_IN, TYPE_FLOAT, 4},
    {"gl_FrontFacing", BUILTIN_FRONT_FACING, FRAGMENT, STORAGE_IN, TYPE_BOOL, 1},
    {"gl_PointCoord", BUILTIN_POINT_COORD, FRAGMENT, STORAGE_IN, TYPE_FLOAT, 2},
    {"gl_ClipDistance", BUILTIN_CLIP_DISTANCE, FRAGMENT, STORAGE_IN, TYPE_FLOAT, 1, UNSIZED, {130}},
    {"gl_PrimitiveID", BUILTIN_PRIMITIVE_ID, FRAGMENT, STORAGE_IN, TYPE_INT, 1, 0, {150}},
    {"gl_FragColor", BUILTIN_FRAG_COLOR, FRAGMENT, STORAGE_OUT, TYPE_FLOAT, 4},
    {"gl_FragData", BUILTIN_FRAG_DATA, FRAGMENT, STORAGE_OUT, TYPE_FLOAT, 4, MAX_COLOUR_TARGETS},
    {"gl_FragDepth", BUILTIN_FRAG_DEPTH, FRAGMENT, STORAGE_OUT, TYPE_FLOAT, 1},

    ATTRIBUTE("gl_Vertex", 4, LEGACY_VERTEX),
    ATTRIBUTE("gl_Normal", 3, LEGACY_NORMAL),
    ATTRIBUTE("gl_Color", 4, LEGACY_COLOUR),
    ATTRIBUTE("gl_SecondaryColor", 4, LEGACY_SECONDARY_COLOUR),
    ATTRIBUTE("gl_FogCoord", 1, LEGACY_FOG_COORDINATE),
    ATTRIBUTE("gl_MultiTexCoord0", 4, LEGACY_TEXTURE_COORDINATES + 0),
    ATTRIBUTE("gl_MultiTexCoord1", 4, LEGACY_TEXTURE_COORDINATES + 1),
    ATTRIBUTE("gl_MultiTexCoord2", 4, LEGACY_TEXTURE_COORDINATES + 2),
    ATTRIBUTE("gl_MultiTexCoord3", 4, LEGACY_TEXTURE_COORDINATES + 3),
    ATTRIBUTE("gl_MultiTexCoord4", 4, LEGACY_TEXTURE_COORDINATES + 4),
    ATTRIBUTE("gl_MultiTexCoord5", 4, LEGACY_TEXTURE_COORDINATES + 5),
    ATTRIBUTE("gl_MultiTexCoord6", 4, LEGACY_TEXTURE_COORDINATES + 6),
    ATTRIBUTE("gl_MultiTexCoord7", 4, LEGACY_TEXTURE_COORDINATES + 7),
    INPUT("gl_Color", 4, 0, SLOT_FRONT_COLOUR),
    INPUT("gl_SecondaryColor", 4, 0, SLOT_FRONT_SECONDARY_COLOUR),
    INPUT("gl_TexCoord", 4, UNSIZED, SLOT_TEXTURE_COORDINATES),
    INPUT("gl_FogFragCoord", 1, 0, SLOT_FOG_COORDINATE),
};

static const Type *type_of(Parser *p, const BuiltinVariable *row)
{
    const Type *type = type_vector(row->base, row->rows);
    return row->length ? type_array(p->arena, type, row->length == UNSIZED ? 0 : (uint32_t)row->length)
                       : type;
}

static const BuiltinVariable *find_per_vertex_member(const Parser *p, const char *name)
{
    for (size_t i = 0; i < PER_VERTEX_MEMBERS; i++)
        if (!strcmp(variables[i].name, name) && dialect_has(p->dialect, variables[i].availability))
            return &variables[i];
    return NULL;
}

/* Notes a member of gl_PerVertex, and returns false if a redeclaration has left it out. */
static bool name_per_vertex_member(PerVertex *block, const BuiltinVariable *row)
{
    uint32_t bit = 1U << (row - variables);
    block->named |= bit;
    return !block->redeclared || block->redeclared & bit;
}

static bool is_colour(const ShaderVariable *variable)
{
    return variable->builtin == BUILTIN_LEGACY_VARYING && variable->location >= SLOT_FRONT_COLOUR &&
           variable->location <= SLOT_BACK_SECONDARY_COLOUR;
}

uint32_t variable_most_elements(const Variable *variable)
{
    Builtin builtin = variable->declared.builtin;
    return builtin == BUILTIN_CLIP_DISTANCE ? MAX_CLIP_DISTANCES
           : builtin                        ? LEGACY_TEXTURE_UNITS
                                            : MAX_VALUE_WORDS;
}

static Variable *create_variable(Parser *p, const BuiltinVariable *row, StorageClass storage)
{
    Variable *variable = variable_create(p, row->name, type_of(p, row), storage, true);
    variable->declared.builtin = row->builtin;
    if (row->location)
        variable->declared.location = row->location;
    variable->declared.follows_shade_model = is_colour(&variable->declared);
    if (row->builtin == BUILTIN_FRAG_COORD)
        p->unit->frag_coord = variable;
    return variable;
}

static Variable *find_variable(Parser *p, const char *name)
{
    for (const BuiltinVariable *row = variables; row < variables + COUNT(variables); row++) {
        if (!(row->stages >> p->dialect->stage & 1) || strcmp(row->name, name) != 0 ||
            !dialect_has(p->dialect, row->availability))
            continue;
        if (row < variables + PER_VERTEX_MEMBERS &&
            !name_per_vertex_member(&p->unit->per_vertex[VARIABLE_OUTPUT], row))
            return NULL;
        return create_variable(p, row, row->storage);
    }
    return NULL;
}

/* gl_in is no variable of the unit: it only leads to those of builtin_vertex_member. */
static Variable *create_gl_in(Parser *p)
{
    p->gl_in = variable_create(p, "gl_in", type_struct(p->arena, "gl_PerVertex", NULL, 0), STORAGE_IN, false);
    p->gl_in->declared.is_block = p->gl_in->per_vertex = p->gl_in->is_read_only = true;
    return p->gl_in;
}

Symbol *builtin_declare(Parser *p, Name *name)
{
    bool is_gl_in = p->dialect->stage == STAGE_GEOMETRY && !strcmp(name->text, "gl_in");
    Variable *variable = is_gl_in ? create_gl_in(p) : find_variable(p, name->text);
    if (variable)
        scope_declare_builtin(p, name)->variable = variable;
    else
        builtin_declare_state(p, name);
    return name->symbol;
}

Variable *builtin_vertex_member(Parser *p, const Name *name, Location location)
{
    const BuiltinVariable *row = find_per_vertex_member(p, name->text);
    CHECK(p, row && name_per_vertex_member(&p->unit->per_vertex[VARIABLE_INPUT], row), location,
          "gl_in has no member named '%s'", name->text);
    Variable **member = &p->vertex_members[row - variables];
    if (!*member) {
        *member = create_variable(p, row, STORAGE_IN);
        (*member)->per_vertex = true;
    }
    return *member;
}

/* The type must stay as it is, but gl_ClipDistance and gl_TexCoord may get a size. */
static void check_redeclared_type(Parser *p, Variable *variable, const Declarator *declarator)
{
    const char *name = declarator->name->text;
    if (variable->declared.type->base != TYPE_ARRAY) {
        CHECK(p, declarator->type == variable->declared.type, declarator->location, "%s must be a %s", name,
              variable->declared.type->name);
        return;
    }
    check_array_resize(p, variable, declarator);
    CHECK(p, declarator->type->length <= variable_most_elements(variable), declarator->location,
          "%s has size %u, but the limit is %u", name, declarator->type->length,
          variable_most_elements(variable));
}

static void check_frag_coord(Parser *p, const Qualifiers *qualifiers, const Variable *variable,
                             Location location)
{
    StageLayout *layout = &p->unit->layout;
    bool upper_left = qualifiers->layouts & LAYOUT_BIT(ORIGIN_UPPER_LEFT);
    bool integer = qualifiers->layouts & LAYOUT_BIT(PIXEL_CENTER_INTEGER);
    parser_require(p, FEATURE_FRAG_COORD_LAYOUT, location);
    check_layouts(p, qualifiers, LAYOUT_BIT(ORIGIN_UPPER_LEFT) | LAYOUT_BIT(PIXEL_CENTER_INTEGER),
                  "gl_FragCoord");
    if (variable->is_redeclared)
        CHECK(p, layout->origin_upper_left == upper_left && layout->pixel_center_integer == integer, location,
              "gl_FragCoord was redeclared earlier with another layout");
    else
        CHECK(p, !variable->is_used, location, "gl_FragCoord must be redeclared before it is used");
    layout->origin_upper_left = upper_left;
    layout->pixel_center_integer = integer;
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
    bool is_sizable =
        declared->builtin == BUILTIN_CLIP_DISTANCE || declared->location == SLOT_TEXTURE_COORDINATES;
    CHECK(p, is_sizable || is_colour(declared) || declared->builtin == BUILTIN_FRAG_COORD, location,
          "the built-in '%s' cannot be redeclared", name);
    CHECK(p, check_global_storage(p, qualifiers) == variable->storage && !qualifiers->is_const, location,
          "'%s' must be redeclared as '%s'", name, storage_name(variable->storage));
    CHECK(p, !p->unit->per_vertex[VARIABLE_OUTPUT].redeclared, location,
          "'%s' cannot be redeclared outside gl_PerVertex, as that block is redeclared", name);

    check_redeclared_type(p, variable, declarator);
    if (declared->builtin == BUILTIN_FRAG_COORD)
        check_frag_coord(p, qualifiers, variable, location);
    else
        check_layouts(p, qualifiers, 0, name);
    if (is_colour(declared))
        parser_require(p, FEATURE_COLOUR_INTERPOLATION, location);
    set_interpolation(declared, qualifiers->interpolation, qualifiers->has_interpolation);
    variable->is_redeclared = true;
    declared->invariant |= qualifiers->invariant;
}

static void redeclare_member(Parser *p, StorageClass storage, const Field *field, Location location)
{
    Declarator declarator = {scope_intern(p, field->name, strlen(field->name)), location, field->type};
    Variable *variable = storage == STORAGE_IN ? builtin_vertex_member(p, declarator.name, location)
                                               : scope_find(p, declarator.name)->variable;
    check_redeclared_type(p, variable, &declarator);
    set_interpolation(&variable->declared, field->interpolation,
                      field->interpolation & ~INTERPOLATE_CENTROID);
    variable->is_redeclared = true;
    variable->declared.invariant = field->invariant;
}

void check_per_vertex_redeclaration(Parser *p, StorageClass storage, const Type *block,
                                    const Declarator *instance, Location location)
{
    StageKind stage = p->dialect->stage;
    bool is_input = storage == STORAGE_IN;
    CHECK(p, storage != STORAGE_UNIFORM && stage != STAGE_FRAGMENT, location,
          "this stage has no gl_PerVertex block that is '%s'", storage_name(storage));
    CHECK(p, is_input || !instance, location, "the output gl_PerVertex cannot have an instance name");
    CHECK(p, !is_input || (instance && !strcmp(instance->name->text, "gl_in")), location,
          "the input gl_PerVertex must have the instance name gl_in");

    PerVertex *per_vertex = &p->unit->per_vertex[is_input ? VARIABLE_INPUT : VARIABLE_OUTPUT];
    CHECK(p, !per_vertex->redeclared, location, "gl_PerVertex is already redeclared");
    CHECK(p, !per_vertex->named, location,
          "gl_PerVertex must be redeclared before any of its members is used or redeclared");
    if (is_input)
        check_per_vertex(p, scope_find(p, instance->name)->variable, instance->type, location);

    for (uint32_t i = 0; i < block->length; i++) {
        const Field *field = &block->fields[i];
        CHECK(p, find_per_vertex_member(p, field->name), location, "gl_PerVertex has no member named '%s'",
              field->name);
        redeclare_member(p, storage, field, location);
    }
    per_vertex->redeclared = per_vertex->named;
}
