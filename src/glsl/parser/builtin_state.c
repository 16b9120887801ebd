/* The built-in constants and uniforms, and the uniforms' structs, each declared when a shader first names it.
 */
#include "glsl/parser/parser.h"
#include "kernel/tile.h"
#include "shader/legacy.h"
#include "shader/limits.h"

/* clang-format off */
#define VECTORS {410, ES(100)}
#define RESOURCES(stage, ...) \
    {"gl_Max" stage "ImageUniforms", MAX_STAGE_IMAGES, IMAGES(__VA_ARGS__)}, \
    {"gl_Max" stage "AtomicCounters", MAX_STAGE_COUNTERS, {420, EXTENSION(ARB_shader_atomic_counters), __VA_ARGS__}}, \
    {"gl_Max" stage "AtomicCounterBuffers", MAX_STAGE_COUNTER_BUFFERS, {420, EXTENSION(ARB_shader_atomic_counters), __VA_ARGS__}}
/* clang-format on */

static const struct {
    const char *name;
    int value;
    Availability availability;
} constants[] = {
    {"gl_MaxVertexAttribs", MAX_ATTRIBUTES},
    {"gl_MaxVertexUniformComponents", MAX_UNIFORM_WORDS, {110}},
    {"gl_MaxFragmentUniformComponents", MAX_UNIFORM_WORDS, {110}},
    {"gl_MaxVaryingFloats", MAX_VARYING_WORDS, {110}},
    {"gl_MaxVertexTextureImageUnits", MAX_STAGE_TEXTURES},
    {"gl_MaxTextureImageUnits", MAX_STAGE_TEXTURES},
    {"gl_MaxCombinedTextureImageUnits", MAX_TEXTURE_UNITS},
    {"gl_MaxDrawBuffers", MAX_COLOUR_TARGETS},
    {"gl_MaxLights", LEGACY_LIGHTS, COMPATIBILITY},
    {"gl_MaxClipPlanes", MAX_CLIP_DISTANCES, COMPATIBILITY},
    {"gl_MaxTextureUnits", LEGACY_TEXTURE_UNITS, COMPATIBILITY},
    {"gl_MaxTextureCoords", LEGACY_TEXTURE_UNITS, COMPATIBILITY},
    {"gl_MaxClipDistances", MAX_CLIP_DISTANCES, CLIPPING},
    {"gl_MaxVaryingComponents", MAX_VARYING_WORDS, {130}},
    {"gl_MinProgramTexelOffset", MIN_TEXEL_OFFSET, {130, ES(300)}},
    {"gl_MaxProgramTexelOffset", MAX_TEXEL_OFFSET, {130, ES(300)}},
    {"gl_MaxVertexOutputComponents", MAX_VARYING_WORDS, {150}},
    {"gl_MaxGeometryInputComponents", MAX_VARYING_WORDS, GEOMETRY_SHADERS},
    {"gl_MaxGeometryOutputComponents", MAX_VARYING_WORDS, GEOMETRY_SHADERS},
    {"gl_MaxGeometryVaryingComponents", MAX_VARYING_WORDS, {150}},
    {"gl_MaxFragmentInputComponents", MAX_VARYING_WORDS, {150}},
    {"gl_MaxGeometryTextureImageUnits", MAX_STAGE_TEXTURES, GEOMETRY_SHADERS},
    {"gl_MaxGeometryOutputVertices", MAX_GEOMETRY_VERTICES, GEOMETRY_SHADERS},
    {"gl_MaxGeometryTotalOutputComponents", MAX_GEOMETRY_TOTAL_WORDS, GEOMETRY_SHADERS},
    {"gl_MaxGeometryUniformComponents", MAX_UNIFORM_WORDS, GEOMETRY_SHADERS},
    {"gl_MaxVertexUniformVectors", MAX_UNIFORM_WORDS / 4, VECTORS},
    {"gl_MaxFragmentUniformVectors", MAX_UNIFORM_WORDS / 4, VECTORS},
    {"gl_MaxVaryingVectors", MAX_VARYING_WORDS / 4, {410, ES_100_ONLY}},
    {"gl_MaxVertexOutputVectors", MAX_VARYING_WORDS / 4, {NO_VERSION, ES(300)}},
    {"gl_MaxFragmentInputVectors", MAX_VARYING_WORDS / 4, {NO_VERSION, ES(300)}},
    {"gl_MaxViewports", MAX_VIEWPORTS, VIEWPORTS},
    {"gl_MaxDualSourceDrawBuffersEXT",
     MAX_DUAL_SOURCE_TARGETS,
     {NO_VERSION, ES_WITH(EXT_blend_func_extended)}},
    {"gl_MaxSamples", MAX_SAMPLES, {450, EXTENSION(ARB_ES3_1_compatibility), ES_SAMPLE_VARIABLES}},
    {"gl_MaxCullDistances", MAX_CULL_DISTANCES, CULLING},
    {"gl_MaxCombinedClipAndCullDistances", MAX_COMBINED_DISTANCES, CULLING},
    {"gl_MaxTransformFeedbackBuffers", MAX_FEEDBACK_BUFFERS, ENHANCED_LAYOUTS},
    {"gl_MaxTransformFeedbackInterleavedComponents", MAX_FEEDBACK_INTERLEAVED_WORDS, ENHANCED_LAYOUTS},
    {"gl_MaxPatchVertices", MAX_PATCH_VERTICES, TESSELLATION},
    {"gl_MaxTessGenLevel", MAX_TESSELLATION_LEVEL, TESSELLATION},
    {"gl_MaxTessPatchComponents", MAX_PATCH_COMPONENTS, TESSELLATION},
    {"gl_MaxTessControlTotalOutputComponents", MAX_CONTROL_TOTAL_WORDS, TESSELLATION},
    {"gl_MaxTessControlInputComponents", MAX_VARYING_WORDS, TESSELLATION},
    {"gl_MaxTessControlOutputComponents", MAX_VARYING_WORDS, TESSELLATION},
    {"gl_MaxTessControlTextureImageUnits", MAX_STAGE_TEXTURES, TESSELLATION},
    {"gl_MaxTessControlUniformComponents", MAX_UNIFORM_WORDS, TESSELLATION},
    {"gl_MaxTessEvaluationInputComponents", MAX_VARYING_WORDS, TESSELLATION},
    {"gl_MaxTessEvaluationOutputComponents", MAX_VARYING_WORDS, TESSELLATION},
    {"gl_MaxTessEvaluationTextureImageUnits", MAX_STAGE_TEXTURES, TESSELLATION},
    {"gl_MaxTessEvaluationUniformComponents", MAX_UNIFORM_WORDS, TESSELLATION},
    {"gl_MaxComputeUniformComponents", MAX_UNIFORM_WORDS, COMPUTING},
    {"gl_MaxComputeTextureImageUnits", MAX_STAGE_TEXTURES, COMPUTING},
    {"gl_MaxImageUnits", MAX_IMAGE_UNITS, IMAGES(ES(310))},
    {"gl_MaxImageSamples", MAX_SAMPLES, IMAGES()},
    {"gl_MaxCombinedImageUniforms", MAX_COMBINED_IMAGES, IMAGES(ES(310))},
    {"gl_MaxCombinedImageUnitsAndFragmentOutputs", MAX_COMBINED_OUTPUT_RESOURCES, IMAGES()},
    {"gl_MaxCombinedShaderOutputResources",
     MAX_COMBINED_OUTPUT_RESOURCES,
     {430, EXTENSION(ARB_ES3_1_compatibility), ES(310)}},
    {"gl_MaxAtomicCounterBindings", MAX_COUNTER_BINDINGS, COUNTERS},
    {"gl_MaxAtomicCounterBufferSize", MAX_COUNTER_BUFFER_SIZE, COUNTERS},
    {"gl_MaxCombinedAtomicCounters", MAX_COMBINED_COUNTERS, COUNTERS},
    {"gl_MaxCombinedAtomicCounterBuffers", MAX_COMBINED_COUNTER_BUFFERS, COUNTERS},
    RESOURCES("Vertex", ES(310)),
    RESOURCES("TessControl", ES_TESSELLATION),
    RESOURCES("TessEvaluation", ES_TESSELLATION),
    RESOURCES("Geometry", ES_GEOMETRY),
    RESOURCES("Fragment", ES(310)),
    {"gl_MaxComputeImageUniforms", MAX_STAGE_IMAGES, COMPUTING},
    {"gl_MaxComputeAtomicCounters", MAX_STAGE_COUNTERS, COMPUTING},
    {"gl_MaxComputeAtomicCounterBuffers", MAX_STAGE_COUNTER_BUFFERS, COMPUTING},
};

enum { MOST_MEMBERS = 12 };

/* Every member is a float, or a vector of `rows` of them. */
typedef struct StateStruct {
    const char *name;
    struct {
        const char *name;
        unsigned rows;
    } members[MOST_MEMBERS];
} StateStruct;

typedef struct StateUniform {
    const char *name, *type;
    uint32_t length; /* of an array */
} StateUniform;

/* In both tables, all but the first belong to the compatibility profile. */
/* clang-format off */
static const StateStruct structs[] = {
    {"gl_DepthRangeParameters", {{"near", 1}, {"far", 1}, {"diff", 1}}},
    {"gl_PointParameters", {{"size", 1}, {"sizeMin", 1}, {"sizeMax", 1}, {"fadeThresholdSize", 1},
                            {"distanceConstantAttenuation", 1}, {"distanceLinearAttenuation", 1},
                            {"distanceQuadraticAttenuation", 1}}},
    {"gl_MaterialParameters", {{"emission", 4}, {"ambient", 4}, {"diffuse", 4}, {"specular", 4},
                               {"shininess", 1}}},
    {"gl_LightSourceParameters", {{"ambient", 4}, {"diffuse", 4}, {"specular", 4}, {"position", 4},
                                  {"halfVector", 4}, {"spotDirection", 3}, {"spotExponent", 1},
                                  {"spotCutoff", 1}, {"spotCosCutoff", 1}, {"constantAttenuation", 1},
                                  {"linearAttenuation", 1}, {"quadraticAttenuation", 1}}},
    {"gl_LightModelParameters", {{"ambient", 4}}},
    {"gl_LightModelProducts", {{"sceneColor", 4}}},
    {"gl_LightProducts", {{"ambient", 4}, {"diffuse", 4}, {"specular", 4}}},
    {"gl_FogParameters", {{"color", 4}, {"density", 1}, {"start", 1}, {"end", 1}, {"scale", 1}}},
};
/* clang-format on */

static const StateUniform uniforms[] = {
    {"gl_DepthRange", "gl_DepthRangeParameters"},
    {"gl_ModelViewMatrix", "mat4"},
    {"gl_ProjectionMatrix", "mat4"},
    {"gl_ModelViewProjectionMatrix", "mat4"},
    {"gl_TextureMatrix", "mat4", LEGACY_TEXTURE_UNITS},
    {"gl_ModelViewMatrixInverse", "mat4"},
    {"gl_ProjectionMatrixInverse", "mat4"},
    {"gl_ModelViewProjectionMatrixInverse", "mat4"},
    {"gl_TextureMatrixInverse", "mat4", LEGACY_TEXTURE_UNITS},
    {"gl_ModelViewMatrixTranspose", "mat4"},
    {"gl_ProjectionMatrixTranspose", "mat4"},
    {"gl_ModelViewProjectionMatrixTranspose", "mat4"},
    {"gl_TextureMatrixTranspose", "mat4", LEGACY_TEXTURE_UNITS},
    {"gl_ModelViewMatrixInverseTranspose", "mat4"},
    {"gl_ProjectionMatrixInverseTranspose", "mat4"},
    {"gl_ModelViewProjectionMatrixInverseTranspose", "mat4"},
    {"gl_TextureMatrixInverseTranspose", "mat4", LEGACY_TEXTURE_UNITS},
    {"gl_NormalMatrix", "mat3"},
    {"gl_NormalScale", "float"},
    {"gl_ClipPlane", "vec4", MAX_CLIP_DISTANCES},
    {"gl_Point", "gl_PointParameters"},
    {"gl_LightSource", "gl_LightSourceParameters", LEGACY_LIGHTS},
    {"gl_LightModel", "gl_LightModelParameters"},
    {"gl_FrontMaterial", "gl_MaterialParameters"},
    {"gl_FrontLightModelProduct", "gl_LightModelProducts"},
    {"gl_FrontLightProduct", "gl_LightProducts", LEGACY_LIGHTS},
    {"gl_BackMaterial", "gl_MaterialParameters"},
    {"gl_BackLightModelProduct", "gl_LightModelProducts"},
    {"gl_BackLightProduct", "gl_LightProducts", LEGACY_LIGHTS},
    {"gl_TextureEnvColor", "vec4", LEGACY_TEXTURE_UNITS},
    {"gl_EyePlaneS", "vec4", LEGACY_TEXTURE_UNITS},
    {"gl_EyePlaneT", "vec4", LEGACY_TEXTURE_UNITS},
    {"gl_EyePlaneR", "vec4", LEGACY_TEXTURE_UNITS},
    {"gl_EyePlaneQ", "vec4", LEGACY_TEXTURE_UNITS},
    {"gl_ObjectPlaneS", "vec4", LEGACY_TEXTURE_UNITS},
    {"gl_ObjectPlaneT", "vec4", LEGACY_TEXTURE_UNITS},
    {"gl_ObjectPlaneR", "vec4", LEGACY_TEXTURE_UNITS},
    {"gl_ObjectPlaneQ", "vec4", LEGACY_TEXTURE_UNITS},
    {"gl_Fog", "gl_FogParameters"},
};

static bool has_compatibility(const Parser *p)
{
    return dialect_has(p->dialect, (Availability)COMPATIBILITY);
}

static Variable *create_constant(Parser *p, const char *name, const Type *type, const uint32_t *values)
{
    Expression *value = expression_create(p, EXPRESSION_LITERAL, type, 0, NULL, 0);
    value->constant = arena_copy(p->arena, values, type->words * sizeof *values);
    Variable *variable = variable_create(p, name, type, STORAGE_CONST, true);
    variable->initialiser = value;
    return variable;
}

/* gl_WorkGroupSize exists once the shader has declared its local size. */
static Variable *find_compute_constant(Parser *p, const char *name)
{
    const Setting *size = &p->unit->settings[SETTING_LOCAL_SIZE];
    if (!strcmp(name, "gl_WorkGroupSize") && size->is_declared)
        return create_constant(p, name, type_vector(TYPE_UINT, 3),
                               (const uint32_t[]){size[0].value, size[1].value, size[2].value});
    uint32_t most = !strcmp(name, "gl_MaxComputeWorkGroupCount")  ? MAX_GROUP_COUNT
                    : !strcmp(name, "gl_MaxComputeWorkGroupSize") ? MAX_GROUP_SIZE
                                                                  : 0;
    return most && dialect_has(p->dialect, (Availability)COMPUTING)
               ? create_constant(p, name, type_vector(TYPE_INT, 3), (const uint32_t[]){most, most, most})
               : NULL;
}

static Variable *find_constant(Parser *p, const char *name)
{
    for (size_t i = 0; i < COUNT(constants); i++)
        if (!strcmp(constants[i].name, name) && dialect_has(p->dialect, constants[i].availability))
            return create_constant(p, name, type_scalar(TYPE_INT), &(uint32_t){(uint32_t)constants[i].value});
    return find_compute_constant(p, name);
}

static void declare_struct(Parser *p, Name *name, const StateStruct *row)
{
    Field *fields = ARENA_ARRAY(p->arena, Field, MOST_MEMBERS);
    uint32_t count = 0;
    for (; count < MOST_MEMBERS && row->members[count].name; count++)
        fields[count] = (Field){scope_name(p, row->members[count].name)->text,
                                type_vector(TYPE_FLOAT, row->members[count].rows)};
    Symbol *symbol = scope_declare_builtin(p, name);
    symbol->kind = SYMBOL_TYPE;
    symbol->type = type_struct(p->arena, row->name, fields, count);
}

static Variable *find_uniform(Parser *p, const char *name)
{
    for (size_t i = 0; i < (has_compatibility(p) ? COUNT(uniforms) : 1); i++) {
        const StateUniform *row = &uniforms[i];
        if (strcmp(row->name, name) != 0)
            continue;
        Name *type_name = scope_name(p, row->type);
        const Type *type = type_name->type ? type_name->type : scope_find(p, type_name)->type;
        if (row->length)
            type = type_array(p->arena, type, row->length);
        Variable *variable = variable_create(p, row->name, type, STORAGE_UNIFORM, true);
        variable->declared.builtin = i ? BUILTIN_LEGACY_UNIFORM : BUILTIN_DEPTH_RANGE;
        return variable;
    }
    if (strcmp(name, "gl_NumSamples") != 0 || !dialect_has(p->dialect, (Availability)SAMPLE_SHADING))
        return NULL;
    Variable *samples = variable_create(p, name, type_scalar(TYPE_INT), STORAGE_UNIFORM, true);
    samples->declared.builtin = BUILTIN_NUM_SAMPLES;
    return samples;
}

void builtin_declare_state(Parser *p, Name *name)
{
    Variable *variable = find_constant(p, name->text);
    if (!variable)
        variable = find_uniform(p, name->text);
    if (variable)
        scope_declare_builtin(p, name)->variable = variable;
    for (size_t i = 0; i < (has_compatibility(p) ? COUNT(structs) : 1); i++)
        if (!strcmp(structs[i].name, name->text))
            declare_struct(p, name, &structs[i]);
}

/* Fixed function multiplies in the same order, which makes the two invariant. */
Expression *builtin_transform(Parser *p, Location location)
{
    if (!has_compatibility(p) || p->dialect->stage != STAGE_VERTEX)
        return NULL;
    Expression *matrix = check_name(p, scope_name(p, "gl_ModelViewProjectionMatrix"), location);
    return check_binary(p, OPERATOR_MULTIPLY, matrix, check_name(p, scope_name(p, "gl_Vertex"), location),
                        location);
}
