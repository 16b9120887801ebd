/* The built-in variables and constants, each declared when a shader first names it, and their
 * redeclarations. */
#include "glsl/parser/parser.h"
#include "shader/limits.h"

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
} BuiltinVariable;

/* For what only an extension has. */
#define NEVER UINT32_MAX

static const BuiltinVariable variables[] = {
    /* The members of gl_PerVertex come first, in the order of their Builtin. */
    {"gl_Position", BUILTIN_POSITION, VERTEX | GEOMETRY, STORAGE_OUT, TYPE_FLOAT, 4},
    {"gl_PointSize", BUILTIN_POINT_SIZE, VERTEX | GEOMETRY, STORAGE_OUT, TYPE_FLOAT, 1},
    {"gl_ClipDistance", BUILTIN_CLIP_DISTANCE, VERTEX | GEOMETRY, STORAGE_OUT, TYPE_FLOAT, 1, UNSIZED, {130}},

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
     {NEVER, EXTENSION(ARB_draw_instanced)}},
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
};

enum { PER_VERTEX_MEMBERS = BUILTIN_CLIP_DISTANCE };

static const struct {
    const char *name;
    int value;
    Availability availability;
} constants[] = {
    {"gl_MaxVertexAttribs", MAX_ATTRIBUTES},
    {"gl_MaxVertexUniformComponents", MAX_UNIFORM_WORDS},
    {"gl_MaxFragmentUniformComponents", MAX_UNIFORM_WORDS},
    {"gl_MaxVaryingFloats", MAX_VARYING_WORDS},
    {"gl_MaxVertexTextureImageUnits", MAX_STAGE_TEXTURES},
    {"gl_MaxTextureImageUnits", MAX_STAGE_TEXTURES},
    {"gl_MaxCombinedTextureImageUnits", MAX_TEXTURE_UNITS},
    {"gl_MaxDrawBuffers", MAX_COLOUR_TARGETS},
    {"gl_MaxClipDistances", MAX_CLIP_DISTANCES, {130}},
    {"gl_MaxVaryingComponents", MAX_VARYING_WORDS, {130}},
    {"gl_MinProgramTexelOffset", MIN_TEXEL_OFFSET, {130}},
    {"gl_MaxProgramTexelOffset", MAX_TEXEL_OFFSET, {130}},
    {"gl_MaxVertexOutputComponents", MAX_VARYING_WORDS, {150}},
    {"gl_MaxGeometryInputComponents", MAX_VARYING_WORDS, {150}},
    {"gl_MaxGeometryOutputComponents", MAX_VARYING_WORDS, {150}},
    {"gl_MaxGeometryVaryingComponents", MAX_VARYING_WORDS, {150}},
    {"gl_MaxFragmentInputComponents", MAX_VARYING_WORDS, {150}},
    {"gl_MaxGeometryTextureImageUnits", MAX_STAGE_TEXTURES, {150}},
    {"gl_MaxGeometryOutputVertices", MAX_GEOMETRY_VERTICES, {150}},
    {"gl_MaxGeometryTotalOutputComponents", MAX_GEOMETRY_TOTAL_WORDS, {150}},
    {"gl_MaxGeometryUniformComponents", MAX_UNIFORM_WORDS, {150}},
};

static const Type *type_of(Parser *p, const BuiltinVariable *row)
{
    const Type *type = type_vector(row->base, row->rows);
    return row->length ? type_array(p->arena, type, row->length == UNSIZED ? 0 : (uint32_t)row->length)
                       : type;
}

static const BuiltinVariable *find_per_vertex_member(const char *name)
{
    for (size_t i = 0; i < PER_VERTEX_MEMBERS; i++)
        if (!strcmp(variables[i].name, name))
            return &variables[i];
    return NULL;
}

/* Notes a member of gl_PerVertex, and returns false if a redeclaration has left it out. */
static bool name_per_vertex_member(PerVertex *block, Builtin builtin)
{
    block->named |= 1U << builtin;
    return !block->redeclared || block->redeclared >> builtin & 1;
}

static Variable *create_variable(Parser *p, const BuiltinVariable *row, StorageClass storage)
{
    Variable *variable = variable_create(p, row->name, type_of(p, row), storage, true);
    variable->declared.builtin = row->builtin;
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
            !name_per_vertex_member(&p->unit->per_vertex[VARIABLE_OUTPUT], row->builtin))
            return NULL;
        return create_variable(p, row, row->storage);
    }
    return NULL;
}

static Variable *find_constant(Parser *p, const char *name)
{
    for (size_t i = 0; i < COUNT(constants); i++) {
        if (!strcmp(constants[i].name, name) && dialect_has(p->dialect, constants[i].availability)) {
            Variable *variable = variable_create(p, name, type_scalar(TYPE_INT), STORAGE_CONST, true);
            variable->initialiser = expression_literal(p, TYPE_INT, (uint32_t)constants[i].value, 0);
            return variable;
        }
    }
    return NULL;
}

static const Type *depth_range_type(Parser *p)
{
    static const char type_name[] = "gl_DepthRangeParameters";
    static const char *const members[] = {"near", "far", "diff"};
    Name *name = scope_intern(p, type_name, strlen(type_name));
    if (!name->symbol) {
        Field *fields = ARENA_ARRAY(p->arena, Field, COUNT(members));
        for (size_t i = 0; i < COUNT(members); i++)
            fields[i] =
                (Field){scope_intern(p, members[i], strlen(members[i]))->text, type_scalar(TYPE_FLOAT)};
        scope_declare_builtin(p, name)->kind = SYMBOL_STRUCT;
        name->symbol->type = type_struct(p->arena, type_name, fields, COUNT(members));
    }
    return name->symbol->type;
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
    Variable *variable = find_variable(p, name->text);
    if (!variable)
        variable = find_constant(p, name->text);
    if (!strcmp(name->text, "gl_in") && p->dialect->stage == STAGE_GEOMETRY)
        variable = create_gl_in(p);
    if (!strcmp(name->text, "gl_DepthRangeParameters"))
        depth_range_type(p);
    if (!strcmp(name->text, "gl_DepthRange")) {
        variable = variable_create(p, name->text, depth_range_type(p), STORAGE_UNIFORM, true);
        variable->declared.builtin = BUILTIN_DEPTH_RANGE;
    }
    if (variable)
        scope_declare_builtin(p, name)->variable = variable;
    return name->symbol;
}

Variable *builtin_vertex_member(Parser *p, const Name *name, Location location)
{
    const BuiltinVariable *row = find_per_vertex_member(name->text);
    CHECK(p, row && name_per_vertex_member(&p->unit->per_vertex[VARIABLE_INPUT], row->builtin), location,
          "gl_in has no member named '%s'", name->text);
    Variable **member = &p->vertex_members[row->builtin];
    if (!*member) {
        *member = create_variable(p, row, STORAGE_IN);
        (*member)->per_vertex = true;
    }
    return *member;
}

static void check_clip_distances(Parser *p, Variable *variable, const Declarator *declarator)
{
    check_array_resize(p, variable, declarator);
    CHECK(p, declarator->type->length <= MAX_CLIP_DISTANCES, declarator->location,
          "gl_ClipDistance has size %u, but gl_MaxClipDistances is %d", declarator->type->length,
          MAX_CLIP_DISTANCES);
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

void check_builtin_redeclaration(Parser *p, const Qualifiers *qualifiers, const Declarator *declarator)
{
    const char *name = declarator->name->text;
    Location location = declarator->location;
    const Symbol *symbol = scope_find(p, declarator->name);
    CHECK(p, symbol && symbol->variable, location,
          "cannot declare '%s': names that begin with gl_ are reserved", name);
    Variable *variable = symbol->variable;
    Builtin builtin = variable->declared.builtin;
    CHECK(p, builtin == BUILTIN_FRAG_COORD || builtin == BUILTIN_CLIP_DISTANCE, location,
          "the built-in '%s' cannot be redeclared", name);
    CHECK(p, check_global_storage(p, qualifiers) == variable->storage && !qualifiers->is_const, location,
          "'%s' must be redeclared as '%s'", name, storage_name(variable->storage));

    if (builtin == BUILTIN_FRAG_COORD) {
        CHECK(p, declarator->type == variable->declared.type, location, "gl_FragCoord must be a vec4");
        check_frag_coord(p, qualifiers, variable, location);
    } else {
        CHECK(p, !p->unit->per_vertex[VARIABLE_OUTPUT].redeclared, location,
              "'%s' cannot be redeclared outside gl_PerVertex, as that block is redeclared", name);
        check_layouts(p, qualifiers, 0, name);
        check_clip_distances(p, variable, declarator);
    }
    variable->is_redeclared = true;
    variable->declared.invariant |= qualifiers->invariant;
}

static void redeclare_member(Parser *p, StorageClass storage, const Field *field, Location location)
{
    Declarator declarator = {scope_intern(p, field->name, strlen(field->name)), location, field->type};
    Variable *variable = storage == STORAGE_IN ? builtin_vertex_member(p, declarator.name, location)
                                               : scope_find(p, declarator.name)->variable;
    if (variable->declared.builtin == BUILTIN_CLIP_DISTANCE)
        check_clip_distances(p, variable, &declarator);
    CHECK(p, type_is_same(field->type, variable->declared.type), location, "%s must be a %s", field->name,
          parser_spell(p, variable->declared.type));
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
        CHECK(p, find_per_vertex_member(field->name), location, "gl_PerVertex has no member named '%s'",
              field->name);
        redeclare_member(p, storage, field, location);
    }
    per_vertex->redeclared = per_vertex->named;
}
