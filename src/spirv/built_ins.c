/* The built-in variables: what each is called in GLSL, its type, and the stages that have it. */
#include "builtin/stage_sets.h"
#include "spirv/translator.h"

typedef struct BuiltInRow {
    SpvBuiltIn decoration;
    Builtin builtin;
    const char *name;
    uint8_t inputs, outputs; /* the stages */
    BaseType base;
    uint8_t rows;
    uint8_t most_elements; /* 0 unless it is an array */
} BuiltInRow;

/* clang-format off */
#define ROW(Decoration, BUILTIN, name, ...) {SpvBuiltIn##Decoration, BUILTIN_##BUILTIN, "gl_" name, __VA_ARGS__}

/* The first row that a stage has gives the name. */
static const BuiltInRow rows[] = {
    ROW(Position,             POSITION,               "Position",             READ_VERTICES, WRITE_VERTICES, TYPE_FLOAT, 4),
    ROW(PointSize,            POINT_SIZE,             "PointSize",            READ_VERTICES, WRITE_VERTICES, TYPE_FLOAT, 1),
    ROW(ClipDistance,         CLIP_DISTANCE,          "ClipDistance",         READ_VERTICES | FRAGMENT, WRITE_VERTICES, TYPE_FLOAT, 1, MAX_CLIP_DISTANCES),
    ROW(CullDistance,         CULL_DISTANCE,          "CullDistance",         READ_VERTICES | FRAGMENT, WRITE_VERTICES, TYPE_FLOAT, 1, MAX_CULL_DISTANCES),
    ROW(Layer,                LAYER,                  "Layer",                FRAGMENT, MAY_BE_LAST, TYPE_INT, 1),
    ROW(ViewportIndex,        VIEWPORT_INDEX,         "ViewportIndex",        FRAGMENT, MAY_BE_LAST, TYPE_INT, 1),
    ROW(PrimitiveId,          PRIMITIVE_ID,           "PrimitiveIDIn",        GEOMETRY, 0, TYPE_INT, 1),
    ROW(PrimitiveId,          PRIMITIVE_ID,           "PrimitiveID",          READ_VERTICES | FRAGMENT, GEOMETRY, TYPE_INT, 1),
    ROW(VertexId,             VERTEX_ID,              "VertexID",             VERTEX, 0, TYPE_INT, 1),
    ROW(InstanceId,           INSTANCE_ID,            "InstanceID",           VERTEX, 0, TYPE_INT, 1),
    ROW(BaseVertex,           BASE_VERTEX,            "BaseVertex",           VERTEX, 0, TYPE_INT, 1),
    ROW(BaseInstance,         BASE_INSTANCE,          "BaseInstance",         VERTEX, 0, TYPE_INT, 1),
    ROW(DrawIndex,            DRAW_ID,                "DrawID",               VERTEX, 0, TYPE_INT, 1),
    ROW(InvocationId,         INVOCATION_ID,          "InvocationID",         CONTROL | GEOMETRY, 0, TYPE_INT, 1),
    ROW(PatchVertices,        PATCH_VERTICES,         "PatchVerticesIn",      CONTROL | EVALUATION, 0, TYPE_INT, 1),
    ROW(TessCoord,            TESS_COORD,             "TessCoord",            EVALUATION, 0, TYPE_FLOAT, 3),
    ROW(TessLevelOuter,       TESS_LEVEL_OUTER,       "TessLevelOuter",       EVALUATION, CONTROL, TYPE_FLOAT, 1, 4),
    ROW(TessLevelInner,       TESS_LEVEL_INNER,       "TessLevelInner",       EVALUATION, CONTROL, TYPE_FLOAT, 1, 2),
    ROW(FragCoord,            FRAG_COORD,             "FragCoord",            FRAGMENT, 0, TYPE_FLOAT, 4),
    ROW(FrontFacing,          FRONT_FACING,           "FrontFacing",          FRAGMENT, 0, TYPE_BOOL, 1),
    ROW(PointCoord,           POINT_COORD,            "PointCoord",           FRAGMENT, 0, TYPE_FLOAT, 2),
    ROW(SampleId,             SAMPLE_ID,              "SampleID",             FRAGMENT, 0, TYPE_INT, 1),
    ROW(SamplePosition,       SAMPLE_POSITION,        "SamplePosition",       FRAGMENT, 0, TYPE_FLOAT, 2),
    ROW(SampleMask,           SAMPLE_MASK,            "SampleMaskIn",         FRAGMENT, 0, TYPE_INT, 1, 1),
    ROW(SampleMask,           SAMPLE_MASK,            "SampleMask",           0, FRAGMENT, TYPE_INT, 1, 1),
    ROW(HelperInvocation,     HELPER_INVOCATION,      "HelperInvocation",     FRAGMENT, 0, TYPE_BOOL, 1),
    ROW(FragDepth,            FRAG_DEPTH,             "FragDepth",            0, FRAGMENT, TYPE_FLOAT, 1),
    ROW(NumWorkgroups,        NUM_WORK_GROUPS,        "NumWorkGroups",        COMPUTE, 0, TYPE_UINT, 3),
    ROW(WorkgroupId,          WORK_GROUP_ID,          "WorkGroupID",          COMPUTE, 0, TYPE_UINT, 3),
    ROW(LocalInvocationId,    LOCAL_INVOCATION_ID,    "LocalInvocationID",    COMPUTE, 0, TYPE_UINT, 3),
    ROW(GlobalInvocationId,   GLOBAL_INVOCATION_ID,   "GlobalInvocationID",   COMPUTE, 0, TYPE_UINT, 3),
    ROW(LocalInvocationIndex, LOCAL_INVOCATION_INDEX, "LocalInvocationIndex", COMPUTE, 0, TYPE_UINT, 1),
};
/* clang-format on */

static const BuiltInRow *find_row(Translator *t, SpvBuiltIn decoration, VariableMode mode)
{
    for (const BuiltInRow *row = rows; row < rows + COUNT(rows); row++)
        if (row->decoration == decoration &&
            (mode == VARIABLE_INPUT ? row->inputs : row->outputs) >> t->module->kind & 1)
            return row;
    spirv_fail(t, "in OpenGL, this stage has no built-in %s %u", mode == VARIABLE_INPUT ? "input" : "output",
               (unsigned)decoration);
}

void spirv_describe_built_in(Translator *t, const Root *root, SpvBuiltIn decoration, ShaderVariable *variable)
{
    const BuiltInRow *row = find_row(t, decoration, variable->mode);
    const Type *declared = variable->type,
               *element = declared->base == TYPE_ARRAY ? declared->element : declared;
    bool has_vertices = root->instance_count != 0;
    SPIRV_REQUIRE(t,
                  spirv_signless(element->base) == spirv_signless(row->base) && element->rows == row->rows &&
                      element->columns == 1 && (element != declared) == (row->most_elements != 0) &&
                      declared->length <= row->most_elements &&
                      has_vertices == (row->builtin <= BUILTIN_CULL_DISTANCE && spirv_has_vertices(t, root)),
                  "%s has the wrong type", row->name);

    variable->name = row->name;
    variable->builtin = row->builtin;
    variable->is_patch = row->builtin == BUILTIN_TESS_LEVEL_OUTER || row->builtin == BUILTIN_TESS_LEVEL_INNER;
    variable->type = type_vector(row->base, row->rows);
    if (row->most_elements)
        variable->type = type_array(&t->module->arena, variable->type, declared->length);
    /* Stages need not agree on how many distances they declare. */
    variable->implicitly_sized =
        row->builtin == BUILTIN_CLIP_DISTANCE || row->builtin == BUILTIN_CULL_DISTANCE;
}
