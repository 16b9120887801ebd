/* The built-in inputs and outputs, each declared when a shader first names it. */
#include "builtin/stage_sets.h"
#include "glsl/parser/parser.h"
#include "shader/legacy.h"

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
    int index;    /* of a colour */
} BuiltinVariable;

#define ATTRIBUTE(name, rows, attribute) \
    { \
        name, BUILTIN_LEGACY_ATTRIBUTE, VERTEX, STORAGE_IN, TYPE_FLOAT, rows, 0, COMPATIBILITY, attribute \
    }
#define OUTPUT(name, rows, length, slot) \
    { \
        name, BUILTIN_LEGACY_VARYING, MAY_BE_LAST, STORAGE_OUT, TYPE_FLOAT, rows, length, COMPATIBILITY, \
            slot \
    }
#define INPUT(name, rows, length, slot) \
    { \
        name, BUILTIN_LEGACY_VARYING, FRAGMENT, STORAGE_IN, TYPE_FLOAT, rows, length, COMPATIBILITY, slot \
    }

/* clang-format off */
#define INT(name, BUILTIN, stages, DIRECTION, ...) \
    {name, BUILTIN_##BUILTIN, stages, STORAGE_##DIRECTION, TYPE_INT, 1, 0, __VA_ARGS__}
#define ONLY(extension) {NO_VERSION, EXTENSION(extension)}
#define ONLY_ES_100(extension) {NO_VERSION, ES_100_WITH(extension)}
/* No primitive is limited to its box, so to the linker this is an output like any that a shader declares. */
#define BOUNDING_BOX(name, ...) {name, BUILTIN_NONE, CONTROL, STORAGE_OUT, TYPE_FLOAT, 4, 2, {NO_VERSION, __VA_ARGS__}}
#define SECOND_COLOUR(name, BUILTIN, length) \
    {name, BUILTIN_##BUILTIN, FRAGMENT, STORAGE_OUT, TYPE_FLOAT, 4, length, ONLY_ES_100(EXT_blend_func_extended), .index = 1}
/* clang-format on */

static const BuiltinVariable variables[] = {
    /* The first PER_VERTEX_MEMBERS are the members of gl_PerVertex. */
    {"gl_Position", BUILTIN_POSITION, MAY_BE_LAST, STORAGE_OUT, TYPE_FLOAT, 4},
    {"gl_PointSize", BUILTIN_POINT_SIZE, MAY_BE_LAST, STORAGE_OUT, TYPE_FLOAT, 1},
    {"gl_ClipDistance", BUILTIN_CLIP_DISTANCE, MAY_BE_LAST, STORAGE_OUT, TYPE_FLOAT, 1, UNSIZED, CLIPPING},
    {"gl_CullDistance", BUILTIN_CULL_DISTANCE, MAY_BE_LAST, STORAGE_OUT, TYPE_FLOAT, 1, UNSIZED, CULLING},
    OUTPUT("gl_ClipVertex", 4, 0, SLOT_CLIP_VERTEX),
    OUTPUT("gl_FrontColor", 4, 0, SLOT_FRONT_COLOUR),
    OUTPUT("gl_BackColor", 4, 0, SLOT_BACK_COLOUR),
    OUTPUT("gl_FrontSecondaryColor", 4, 0, SLOT_FRONT_SECONDARY_COLOUR),
    OUTPUT("gl_BackSecondaryColor", 4, 0, SLOT_BACK_SECONDARY_COLOUR),
    OUTPUT("gl_TexCoord", 4, UNSIZED, SLOT_TEXTURE_COORDINATES),
    OUTPUT("gl_FogFragCoord", 1, 0, SLOT_FOG_COORDINATE),

    {"gl_VertexID", BUILTIN_VERTEX_ID, VERTEX, STORAGE_IN, TYPE_INT, 1, 0, {130, ES(300)}},
    INT("gl_InstanceID", INSTANCE_ID, VERTEX, IN, {140, EXTENSION(ARB_draw_instanced), ES(300)}),
    INT("gl_InstanceIDARB", INSTANCE_ID, VERTEX, IN, ONLY(ARB_draw_instanced)),
    INT("gl_InstanceIDEXT", INSTANCE_ID, VERTEX, IN, ONLY_ES_100(EXT_draw_instanced)),
    {"gl_PrimitiveIDIn", BUILTIN_PRIMITIVE_ID, GEOMETRY, STORAGE_IN, TYPE_INT, 1},
    {"gl_PrimitiveID", BUILTIN_PRIMITIVE_ID, GEOMETRY, STORAGE_OUT, TYPE_INT, 1},
    {"gl_Layer", BUILTIN_LAYER, GEOMETRY, STORAGE_OUT, TYPE_INT, 1},
    {"gl_FragCoord", BUILTIN_FRAG_COORD, FRAGMENT, STORAGE_IN, TYPE_FLOAT, 4},
    {"gl_FrontFacing", BUILTIN_FRONT_FACING, FRAGMENT, STORAGE_IN, TYPE_BOOL, 1},
    {"gl_PointCoord", BUILTIN_POINT_COORD, FRAGMENT, STORAGE_IN, TYPE_FLOAT, 2},
    {"gl_ClipDistance", BUILTIN_CLIP_DISTANCE, FRAGMENT, STORAGE_IN, TYPE_FLOAT, 1, UNSIZED, CLIPPING},
    {"gl_PrimitiveID", BUILTIN_PRIMITIVE_ID, FRAGMENT, STORAGE_IN, TYPE_INT, 1, 0, GEOMETRY_SHADERS},
    {"gl_FragColor", BUILTIN_FRAG_COLOR, FRAGMENT, STORAGE_OUT, TYPE_FLOAT, 4},
    {"gl_FragData", BUILTIN_FRAG_DATA, FRAGMENT, STORAGE_OUT, TYPE_FLOAT, 4, MAX_COLOUR_TARGETS},
    {"gl_FragDepth", BUILTIN_FRAG_DEPTH, FRAGMENT, STORAGE_OUT, TYPE_FLOAT, 1, 0, {ES(300)}},
    {"gl_FragDepthEXT", BUILTIN_FRAG_DEPTH, FRAGMENT, STORAGE_OUT, TYPE_FLOAT, 1, 0,
     ONLY_ES_100(EXT_frag_depth)},
    SECOND_COLOUR("gl_SecondaryFragColorEXT", FRAG_COLOR, 0),
    SECOND_COLOUR("gl_SecondaryFragDataEXT", FRAG_DATA, MAX_DUAL_SOURCE_TARGETS),
    BOUNDING_BOX("gl_BoundingBox", ES(320)),
    BOUNDING_BOX("gl_BoundingBoxOES", ES_WITH(OES_primitive_bounding_box)),
    BOUNDING_BOX("gl_BoundingBoxEXT", ES_WITH(EXT_primitive_bounding_box)),

    INT("gl_DrawID", DRAW_ID, VERTEX, IN, {460}),
    INT("gl_BaseVertex", BASE_VERTEX, VERTEX, IN, {460}),
    INT("gl_BaseInstance", BASE_INSTANCE, VERTEX, IN, {460}),
    INT("gl_DrawIDARB", DRAW_ID, VERTEX, IN, ONLY(ARB_shader_draw_parameters)),
    INT("gl_BaseVertexARB", BASE_VERTEX, VERTEX, IN, ONLY(ARB_shader_draw_parameters)),
    INT("gl_BaseInstanceARB", BASE_INSTANCE, VERTEX, IN, ONLY(ARB_shader_draw_parameters)),
    INT("gl_Layer", LAYER, VERTEX, OUT, ONLY(AMD_vertex_shader_layer)),
    INT("gl_Layer", LAYER, VERTEX | EVALUATION, OUT, ONLY(ARB_shader_viewport_layer_array)),
    INT("gl_Layer", LAYER, FRAGMENT, IN, {430, EXTENSION(ARB_fragment_layer_viewport), ES_GEOMETRY}),
    INT("gl_ViewportIndex", VIEWPORT_INDEX, VERTEX, OUT, ONLY(AMD_vertex_shader_viewport_index)),
    INT("gl_ViewportIndex", VIEWPORT_INDEX, VERTEX | EVALUATION, OUT, ONLY(ARB_shader_viewport_layer_array)),
    INT("gl_ViewportIndex", VIEWPORT_INDEX, GEOMETRY, OUT, VIEWPORTS),
    INT("gl_ViewportIndex", VIEWPORT_INDEX, FRAGMENT, IN,
        {430, EXTENSION(ARB_fragment_layer_viewport), ES_WITH(OES_viewport_array)}),
    INT("gl_InvocationID", INVOCATION_ID, CONTROL, IN, {0}),
    INT("gl_InvocationID", INVOCATION_ID, GEOMETRY, IN, SHADER5(ES_GEOMETRY)),
    INT("gl_PrimitiveID", PRIMITIVE_ID, CONTROL | EVALUATION, IN, {0}),
    INT("gl_PatchVerticesIn", PATCH_VERTICES, CONTROL | EVALUATION, IN, {0}),
    INT("gl_SampleID", SAMPLE_ID, FRAGMENT, IN, SAMPLE_SHADING),
    {"gl_TessLevelOuter", BUILTIN_TESS_LEVEL_OUTER, CONTROL, STORAGE_OUT, TYPE_FLOAT, 1, 4},
    {"gl_TessLevelInner", BUILTIN_TESS_LEVEL_INNER, CONTROL, STORAGE_OUT, TYPE_FLOAT, 1, 2},
    {"gl_TessLevelOuter", BUILTIN_TESS_LEVEL_OUTER, EVALUATION, STORAGE_IN, TYPE_FLOAT, 1, 4},
    {"gl_TessLevelInner", BUILTIN_TESS_LEVEL_INNER, EVALUATION, STORAGE_IN, TYPE_FLOAT, 1, 2},
    {"gl_TessCoord", BUILTIN_TESS_COORD, EVALUATION, STORAGE_IN, TYPE_FLOAT, 3},
    {"gl_CullDistance", BUILTIN_CULL_DISTANCE, FRAGMENT, STORAGE_IN, TYPE_FLOAT, 1, UNSIZED, CULLING},
    {"gl_SamplePosition", BUILTIN_SAMPLE_POSITION, FRAGMENT, STORAGE_IN, TYPE_FLOAT, 2, 0, SAMPLE_SHADING},
    {"gl_SampleMask", BUILTIN_SAMPLE_MASK, FRAGMENT, STORAGE_OUT, TYPE_INT, 1, 1, SAMPLE_SHADING},
    {"gl_SampleMaskIn", BUILTIN_SAMPLE_MASK, FRAGMENT, STORAGE_IN, TYPE_INT, 1, 1,
     SHADER5(ES_SAMPLE_VARIABLES)},
    {"gl_HelperInvocation",
     BUILTIN_HELPER_INVOCATION,
     FRAGMENT,
     STORAGE_IN,
     TYPE_BOOL,
     1,
     0,
     {450, EXTENSION(ARB_ES3_1_compatibility), ES(310)}},
    {"gl_NumWorkGroups", BUILTIN_NUM_WORK_GROUPS, COMPUTE, STORAGE_IN, TYPE_UINT, 3},
    {"gl_WorkGroupID", BUILTIN_WORK_GROUP_ID, COMPUTE, STORAGE_IN, TYPE_UINT, 3},
    {"gl_LocalInvocationID", BUILTIN_LOCAL_INVOCATION_ID, COMPUTE, STORAGE_IN, TYPE_UINT, 3},
    {"gl_GlobalInvocationID", BUILTIN_GLOBAL_INVOCATION_ID, COMPUTE, STORAGE_IN, TYPE_UINT, 3},
    {"gl_LocalInvocationIndex", BUILTIN_LOCAL_INVOCATION_INDEX, COMPUTE, STORAGE_IN, TYPE_UINT, 1},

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

static Variable *create_variable(Parser *p, const BuiltinVariable *row, StorageClass storage)
{
    const Type *type = type_vector(row->base, row->rows);
    if (row->length)
        type = type_array(p->arena, type, row->length == UNSIZED ? 0 : (uint32_t)row->length);
    preprocessor_note_use(p->preprocessor, p->token.location, row->availability, row->name);

    Variable *variable = variable_create(p, row->name, type, storage, true);
    ShaderVariable *declared = &variable->declared;
    declared->builtin = row->builtin;
    if (row->location)
        declared->location = row->location;
    declared->follows_shade_model = builtin_is_colour(declared);
    if (row->index)
        declared->index = row->index;
    declared->is_patch = row->length > 0 && !(row->stages & ~(CONTROL | EVALUATION));
    return variable;
}

bool builtin_is_colour(const ShaderVariable *variable)
{
    return variable->builtin == BUILTIN_LEGACY_VARYING && variable->location >= SLOT_FRONT_COLOUR &&
           variable->location <= SLOT_BACK_SECONDARY_COLOUR;
}

uint32_t variable_most_elements(const Variable *variable)
{
    Builtin builtin = variable->declared.builtin;
    return builtin == BUILTIN_LEGACY_VARYING ? LEGACY_TEXTURE_UNITS
           : builtin                         ? MAX_COMBINED_DISTANCES
                                             : MAX_VALUE_WORDS;
}

/* In GLSL ES only a vertex shader has gl_PointSize without an extension. */
static bool has_point_size(const Dialect *dialect)
{
    uint64_t extensions = dialect->stage == STAGE_GEOMETRY ? OES_OR_EXT(geometry_point_size)
                                                           : OES_OR_EXT(tessellation_point_size);
    return dialect->stage == STAGE_VERTEX || dialect_has(dialect, (Availability){ES(NO_VERSION, extensions)});
}

/* NULL if gl_PerVertex has no such member, or if a redeclaration has left it out. */
static Variable *find_vertex_member(Parser *p, StorageClass storage, const char *name)
{
    PerVertex *block = &p->unit->per_vertex[storage == STORAGE_OUT];
    for (unsigned i = 0; i < PER_VERTEX_MEMBERS; i++) {
        if (strcmp(variables[i].name, name) != 0 || !dialect_has(p->dialect, variables[i].availability) ||
            (variables[i].builtin == BUILTIN_POINT_SIZE && !has_point_size(p->dialect)) ||
            (block->redeclared && !(block->redeclared >> i & 1)))
            continue;
        block->named |= 1U << i;
        Variable **member = &p->vertex_members[storage == STORAGE_OUT][i];
        if (!*member) {
            *member = create_variable(p, &variables[i], storage);
            (*member)->per_vertex = parser_has_vertices(p, storage);
        }
        return *member;
    }
    return NULL;
}

Variable *builtin_vertex_member(Parser *p, StorageClass storage, const Name *name, Location location)
{
    Variable *member = find_vertex_member(p, storage, name->text);
    CHECK(p, member, location, "gl_PerVertex has no member named '%s'", name->text);
    return member;
}

/* gl_in and gl_out are no variables of the unit. Their struct is empty, as they only lead to the members. */
static Variable *find_vertex_block(Parser *p, const char *name)
{
    StorageClass storage = !strcmp(name, "gl_in")    ? STORAGE_IN
                           : !strcmp(name, "gl_out") ? STORAGE_OUT
                                                     : STORAGE_NONE;
    if (!storage || !parser_has_vertices(p, storage))
        return NULL;
    Variable *block =
        variable_create(p, name, type_struct(p->arena, "gl_PerVertex", NULL, 0), storage, false);
    block->declared.is_block = block->per_vertex = block->is_read_only = true;
    return block;
}

static bool is_withdrawn(const Parser *p, Builtin builtin)
{
    return (builtin == BUILTIN_FRAG_COLOR || builtin == BUILTIN_FRAG_DATA) &&
           parser_has(p, FEATURE_NO_FRAG_COLOR) && !dialect_has(p->dialect, (Availability)COMPATIBILITY);
}

static Variable *find_variable(Parser *p, const char *name)
{
    for (const BuiltinVariable *row = variables; row < variables + COUNT(variables); row++) {
        if (!(row->stages >> p->dialect->stage & 1) || strcmp(row->name, name) != 0 ||
            !dialect_has(p->dialect, row->availability) || is_withdrawn(p, row->builtin))
            continue;
        return row < variables + PER_VERTEX_MEMBERS ? find_vertex_member(p, STORAGE_OUT, name)
                                                    : create_variable(p, row, row->storage);
    }
    return find_vertex_block(p, name);
}

Symbol *builtin_declare(Parser *p, Name *name)
{
    Variable *variable = find_variable(p, name->text);
    if (variable)
        scope_declare_builtin(p, name)->variable = variable;
    else
        builtin_declare_state(p, name);
    return name->symbol;
}
