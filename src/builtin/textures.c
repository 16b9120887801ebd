/* The texture functions. A row names an operation and the targets that have it, and the parameters follow
 * from those, always in this order: sampler, coordinates, reference, level or gradients, offset, and bias or
 * component. */
#include "builtin/tables.h"
#include "ir/maths.h"

/* clang-format off */
#define RECTANGLES {140, EXTENSION(ARB_texture_rectangle)}
#define ARRAYS(...) {130, EXTENSION(EXT_texture_array), ES(__VA_ARGS__)}
#define CUBE_ARRAYS {400, EXTENSION(ARB_texture_cube_map_array), ES(320, OES_OR_EXT(texture_cube_map_array))}
#define MULTISAMPLING(...) {150, EXTENSION(ARB_texture_multisample), ES(__VA_ARGS__)}

const TargetShape builtin_target_shapes[TARGET_COUNT] = {
    [TARGET_1D]         = {1, 1, .has_levels = true, .availability = {110}},
    [TARGET_2D]         = {2, 2, .has_levels = true},
    [TARGET_3D]         = {3, 3, .has_levels = true, .availability = {ES(300, ES_EXTENSION(OES_texture_3D))}},
    [TARGET_CUBE]       = {3, 2, .has_levels = true},
    [TARGET_RECTANGLE]  = {2, 2, .availability = RECTANGLES},
    [TARGET_1D_ARRAY]   = {1, 2, .has_layers = true, .has_levels = true, .availability = ARRAYS(NO_VERSION)},
    [TARGET_2D_ARRAY]   = {2, 3, .has_layers = true, .has_levels = true, .availability = ARRAYS(300)},
    [TARGET_CUBE_ARRAY] = {3, 3, .has_layers = true, .has_levels = true, .availability = CUBE_ARRAYS},
    [TARGET_BUFFER]     = {1, 1, .availability = {140, ES(320, OES_OR_EXT(texture_buffer))}},
    [TARGET_2D_MULTISAMPLE]       = {2, 2, .has_samples = true, .availability = MULTISAMPLING(310)},
    [TARGET_2D_MULTISAMPLE_ARRAY] = {2, 3, .has_layers = true, .has_samples = true, .availability =
                                     MULTISAMPLING(320, ES_EXTENSION(OES_texture_storage_multisample_2d_array))},
};
/* clang-format on */

Availability builtin_sampler_availability(TextureTarget target)
{
    return builtin_target_shapes[target].availability;
}

static unsigned coordinate_count(TextureOperation operation, const Type *sampler)
{
    const TargetShape *shape = &builtin_target_shapes[sampler->target];
    if (operation == TEXTURE_SIZE || operation == TEXTURE_QUERY_LEVELS || operation == TEXTURE_QUERY_SAMPLES)
        return 0;
    return shape->dimensions + (shape->has_layers && operation != TEXTURE_QUERY_LOD);
}

typedef enum ReferencePlace { NO_REFERENCE, REFERENCE_IN_COORDINATES, REFERENCE_APART } ReferencePlace;

static ReferencePlace reference_place(TextureOperation operation, const Type *sampler)
{
    unsigned coordinates = coordinate_count(operation, sampler);
    if (!sampler->shadow || !coordinates || operation == TEXTURE_QUERY_LOD)
        return NO_REFERENCE;
    return operation == TEXTURE_GATHER || coordinates == 4 ? REFERENCE_APART : REFERENCE_IN_COORDINATES;
}

/* A reference among the coordinates follows them, but is never the second component. */
static unsigned reference_index(unsigned coordinates)
{
    return MAX(coordinates, 2);
}

/* True if a level, or a sample's number, is a parameter. */
static bool takes_level(TextureOperation operation, const TargetShape *shape)
{
    return operation == TEXTURE_SAMPLE_LOD || (operation == TEXTURE_SIZE && shape->has_levels) ||
           (operation == TEXTURE_FETCH && (shape->has_levels || shape->has_samples));
}

/* ---- Overloads ---- */

static const Type *result_type(TextureLookup lookup, const Type *sampler)
{
    switch (lookup.operation) {
    case TEXTURE_SIZE:
        return type_vector(TYPE_INT, builtin_target_shapes[sampler->target].size_count);
    case TEXTURE_QUERY_LEVELS:
    case TEXTURE_QUERY_SAMPLES:
        return type_scalar(TYPE_INT);
    case TEXTURE_QUERY_LOD:
        return type_vector(TYPE_FLOAT, 2);
    case TEXTURE_GATHER:
        return type_vector(sampler->sampled, 4);
    default:
        return type_vector(sampler->sampled, sampler->shadow && !(lookup.flags & LOOKUP_OLD_NAME) ? 1 : 4);
    }
}

static BuiltinOverload instantiate(const BuiltinFunction *function, const Type *sampler, unsigned components)
{
    TextureLookup lookup = function->lookup;
    const TargetShape *shape = &builtin_target_shapes[sampler->target];
    BaseType base =
        lookup.operation == TEXTURE_FETCH || lookup.operation == TEXTURE_SIZE ? TYPE_INT : TYPE_FLOAT;
    BuiltinOverload overload = {
        function, result_type(lookup, sampler), {sampler}, .parameter_count = 1, .kind = BUILTIN_OPAQUE};
    if (components)
        builtin_add_parameter(&overload, base, components);
    if (reference_place(lookup.operation, sampler) == REFERENCE_APART)
        builtin_add_parameter(&overload, TYPE_FLOAT, 1);
    if (takes_level(lookup.operation, shape))
        builtin_add_parameter(&overload, base, 1);
    if (lookup.operation == TEXTURE_SAMPLE_GRADIENT) {
        builtin_add_parameter(&overload, TYPE_FLOAT, shape->dimensions);
        builtin_add_parameter(&overload, TYPE_FLOAT, shape->dimensions);
    }
    if (lookup.flags & (LOOKUP_OFFSET | LOOKUP_OFFSETS)) {
        overload.texel_offset = 1U << overload.parameter_count;
        overload.parameters[overload.parameter_count++] =
            lookup.flags & LOOKUP_OFFSETS ? type_gather_offsets() : type_vector(TYPE_INT, shape->dimensions);
    }
    if (lookup.flags & LOOKUP_COMPONENT)
        builtin_add_parameter(&overload, TYPE_INT, 1);
    return overload;
}

static unsigned sampler_overloads(const Dialect *dialect, const BuiltinFunction *function,
                                  const Type *sampler, BuiltinOverload *overloads)
{
    TextureOperation operation = function->lookup.operation;
    bool projects = function->lookup.flags & LOOKUP_PROJECTS;
    unsigned coordinates = coordinate_count(operation, sampler);
    bool holds_reference = reference_place(operation, sampler) == REFERENCE_IN_COORDINATES;
    unsigned components = (holds_reference ? reference_index(coordinates) + 1 : coordinates) + projects;
    unsigned count = 0;
    overloads[count++] = instantiate(function, sampler, components);
    if (projects && components < 4)
        overloads[count++] = instantiate(function, sampler, 4);

    bool has_bias = operation == TEXTURE_SAMPLE && dialect->stage == STAGE_FRAGMENT &&
                    builtin_target_shapes[sampler->target].has_levels &&
                    !(sampler->shadow && (ON_2D_ARRAY | ON_CUBE_ARRAY) >> sampler->target & 1);
    for (unsigned i = 0; has_bias && i < count; i++) {
        overloads[count + i] = overloads[i];
        builtin_add_parameter(&overloads[count + i], TYPE_FLOAT, 1);
    }
    return has_bias ? 2 * count : count;
}

static unsigned list_overloads(const Dialect *dialect, const BuiltinFunction *function,
                               BuiltinOverload *overloads)
{
    static const BaseType sampled_types[] = {TYPE_FLOAT, TYPE_INT, TYPE_UINT};
    TextureLookup lookup = function->lookup;
    bool is_old = lookup.flags & LOOKUP_OLD_NAME;
    if (lookup.flags & LOOKUP_OLD_LOD && dialect->stage != STAGE_VERTEX &&
        !dialect_has(dialect, (Availability){130, EXTENSION(ARB_shader_texture_lod)}))
        return 0;

    size_t type_count = is_old ? 1 : COUNT(sampled_types);
    unsigned count = 0;
    for (unsigned target = 0; target < TARGET_COUNT; target++) {
        if (!dialect_has(dialect, builtin_target_shapes[target].availability))
            continue;
        for (size_t i = 0; lookup.targets >> target & 1 && i < type_count; i++) {
            const Type *sampler = type_sampler(target, sampled_types[i], false);
            count += sampler_overloads(dialect, function, sampler, overloads + count);
        }
        if (lookup.shadow_targets >> target & 1)
            count += sampler_overloads(dialect, function, type_sampler(target, TYPE_FLOAT, true),
                                       overloads + count);
    }
    return count;
}

BuiltinConstant builtin_texture_constant(const Dialect *dialect, const BuiltinOverload *overload,
                                         unsigned parameter)
{
    static const Availability varying_offsets = {400, EXTENSION(ARB_gpu_shader5), ES_SHADER5};
    TextureLookup lookup = overload->function->lookup;
    if (lookup.flags & LOOKUP_COMPONENT && parameter + 1 == overload->parameter_count)
        return (BuiltinConstant){"component", 0, 3};
    bool may_vary = lookup.operation == TEXTURE_GATHER && lookup.flags & LOOKUP_OFFSET &&
                    dialect_has(dialect, varying_offsets);
    if (overload->texel_offset >> parameter & 1 && !may_vary)
        return (BuiltinConstant){"texel offset", MIN_TEXEL_OFFSET, MAX_TEXEL_OFFSET};
    return (BuiltinConstant){0};
}

/* ---- Calls ---- */

/* Places the reference too, and returns the next parameter. */
static unsigned place_coordinates(IrBuilder *b, const BuiltinCall *call, IrValue *operands)
{
    const Type *sampler = call->overload->parameters[0];
    TextureLookup lookup = call->overload->function->lookup;
    unsigned count = coordinate_count(lookup.operation, sampler), next = 1;
    if (!count)
        return next;

    const IrValue *point = call->arguments[next++];
    memcpy(operands + TEXTURE_COORDINATES, point, count * sizeof *point);
    ReferencePlace place = reference_place(lookup.operation, sampler);
    if (place != NO_REFERENCE)
        operands[TEXTURE_REFERENCE] =
            place == REFERENCE_APART ? call->arguments[next++][0] : point[reference_index(count)];
    for (unsigned i = TEXTURE_COORDINATES; lookup.flags & LOOKUP_PROJECTS && i <= TEXTURE_REFERENCE; i++)
        if (operands[i])
            operands[i] = ir_fmul(b, operands[i], ir_reciprocal(b, point[builtin_width(call, 1) - 1]));
    return next;
}

/* Each offset gives the texel at the origin of its own footprint, which a gather puts last. */
static void gather_at_offsets(IrBuilder *b, IrHole *hole, const IrValue *offsets, IrValue *texels)
{
    for (size_t i = 0; i < 4; i++) {
        IrValue footprint[4];
        memcpy(hole->operands + TEXTURE_OFFSET, offsets + 2 * i, 2 * sizeof *offsets);
        ir_hole(b, hole, footprint);
        texels[i] = footprint[3];
    }
}

static void emit_lookup(IrBuilder *b, const BuiltinCall *call)
{
    const BuiltinOverload *overload = call->overload;
    TextureLookup lookup = overload->function->lookup;
    IrHole hole = {
        .kind = MODULE_TEXTURE,
        .details = {call->sampler_variable, call->sampler_word, lookup.operation},
        .operand_count = TEXTURE_OPERAND_COUNT,
        .result_count =
            (uint8_t)overload->result->words, /* which tells a scalar comparison from an old one */
        .result_type = overload->result->base == TYPE_FLOAT ? IR_FLOAT : IR_INT,
    };
    unsigned next = place_coordinates(b, call, hole.operands), end = overload->parameter_count;
    if (lookup.operation == TEXTURE_SAMPLE_GRADIENT) {
        builtin_copy_argument(call, next++, hole.operands + TEXTURE_DDX);
        builtin_copy_argument(call, next++, hole.operands + TEXTURE_DDY);
    }
    if (lookup.flags & LOOKUP_COMPONENT)
        ir_is_constant(b, call->arguments[--end][0], &hole.details[3]);
    if (lookup.flags & LOOKUP_OFFSETS) {
        gather_at_offsets(b, &hole, call->arguments[next], call->result);
        return;
    }
    /* What is left is the offset, and a level, a sample or a bias. */
    for (; next < end; next++)
        builtin_copy_argument(
            call, next, hole.operands + (overload->texel_offset >> next & 1 ? TEXTURE_OFFSET : TEXTURE_LOD));
    if (lookup.operation == TEXTURE_SAMPLE && call->stage != STAGE_FRAGMENT) {
        hole.details[2] = TEXTURE_SAMPLE_LOD;
        hole.operands[TEXTURE_LOD] = ir_float(b, 0);
    }

    ir_hole(b, &hole, call->result);
}

/* ---- The table ---- */

enum {
    ON_PLAIN = ON_1D | ON_2D | ON_3D,
    ON_ARRAYS = ON_1D_ARRAY | ON_2D_ARRAY,
    ON_CUBES = ON_CUBE | ON_CUBE_ARRAY,
    ON_LEVELS = ON_PLAIN | ON_ARRAYS | ON_CUBES,
    ON_SHADOW = (ON_LEVELS | ON_RECT) & ~ON_3D,
    ON_FLAT = ON_2D | ON_2D_ARRAY,
};

enum {
    PROJ = LOOKUP_PROJECTS,
    OFFSET = LOOKUP_OFFSET,
    OFFSETS = LOOKUP_OFFSETS,
    COMPONENT = LOOKUP_COMPONENT
};

/* clang-format off */
#define ROW(name, OPERATION, flags, targets, shadow_targets, ...) \
    {name, .list = list_overloads, .emit = emit_lookup, .lookup = {TEXTURE_##OPERATION, flags, targets, shadow_targets}, \
     __VA_ARGS__}
/* A target's shadow sampler, if there is one, has the function too, unless it is in `no_shadow`. */
#define LOOKUP(name, OPERATION, flags, targets, no_shadow) \
    ROW(name, OPERATION, flags, targets, (targets) & ON_SHADOW & ~(no_shadow), SINCE_130)
#define EARLY_CUBE_ARRAY(name, OPERATION, shadow_targets) \
    ROW(name, OPERATION, 0, ON_CUBE_ARRAY, shadow_targets, SINCE_OR(NO_VERSION, ARB_texture_cube_map_array), .replaced_in = 130)
#define FIRST_GATHERS .availability = {400, EXTENSION(ARB_texture_gather) | EXTENSION(ARB_gpu_shader5), ES(310)}
#define QUERY_LOD(version, ...) SINCE_OR(version, ARB_texture_query_lod, ONLY_IN(FRAGMENT), __VA_ARGS__)
#define OLD_LOOKUP(name, OPERATION, flags, targets, shadow_targets) \
    ROW(name, OPERATION, (flags) | LOOKUP_OLD_NAME, targets, shadow_targets, \
        SINCE(110, ES((targets) & (ON_2D | ON_3D | ON_CUBE) ? 100 : NO_VERSION, .last_version = 100)))
#define OLD_LOOKUPS(prefix, targets, shadow_targets) \
    OLD_LOOKUP(prefix, SAMPLE, 0, targets, shadow_targets), \
    OLD_LOOKUP(prefix "Proj", SAMPLE, PROJ, targets, shadow_targets), \
    OLD_LOOKUP(prefix "Lod", SAMPLE_LOD, LOOKUP_OLD_LOD, targets, shadow_targets), \
    OLD_LOOKUP(prefix "ProjLod", SAMPLE_LOD, LOOKUP_OLD_LOD | PROJ, targets, shadow_targets), \
    GRADIENT_LOOKUPS(prefix, targets, shadow_targets)
#define ES_LOD_LOOKUPS(prefix, flags, targets) \
    ROW(prefix "LodEXT", SAMPLE_LOD, (flags) | LOOKUP_OLD_NAME, targets, 0, \
        SINCE(NO_VERSION, .stages = ONLY_IN(FRAGMENT), ES_100_WITH(EXT_shader_texture_lod))), \
    ROW(prefix "GradEXT", SAMPLE_GRADIENT, (flags) | LOOKUP_OLD_NAME, targets, 0, \
        SINCE(NO_VERSION, ES_100_WITH(EXT_shader_texture_lod)))
#define EXTENSION_LOOKUP(extension, name, OPERATION, flags, targets, shadow_targets) \
    ROW(name, OPERATION, (flags) | LOOKUP_OLD_NAME, targets, shadow_targets, SINCE_OR(NO_VERSION, extension))
#define GRADIENT_LOOKUPS(prefix, targets, shadow_targets) \
    EXTENSION_LOOKUP(ARB_shader_texture_lod, prefix "GradARB", SAMPLE_GRADIENT, 0, targets, shadow_targets), \
    EXTENSION_LOOKUP(ARB_shader_texture_lod, prefix "ProjGradARB", SAMPLE_GRADIENT, PROJ, targets, shadow_targets)

const BuiltinFunction builtin_texture_functions[] = {
    LOOKUP("textureSize",           SIZE,            0,             ON_ALL, 0),
    LOOKUP("texture",               SAMPLE,          0,             ON_LEVELS | ON_RECT, 0),
    LOOKUP("textureOffset",         SAMPLE,          OFFSET,        ON_PLAIN | ON_RECT | ON_ARRAYS, ON_2D_ARRAY),
    LOOKUP("textureProj",           SAMPLE,          PROJ,          ON_PLAIN | ON_RECT, 0),
    LOOKUP("textureProjOffset",     SAMPLE,          PROJ | OFFSET, ON_PLAIN | ON_RECT, 0),
    LOOKUP("textureLod",            SAMPLE_LOD,      0,             ON_LEVELS, ON_2D_ARRAY | ON_CUBES),
    LOOKUP("textureLodOffset",      SAMPLE_LOD,      OFFSET,        ON_PLAIN | ON_ARRAYS, ON_2D_ARRAY),
    LOOKUP("textureProjLod",        SAMPLE_LOD,      PROJ,          ON_PLAIN, 0),
    LOOKUP("textureProjLodOffset",  SAMPLE_LOD,      PROJ | OFFSET, ON_PLAIN, 0),
    LOOKUP("textureGrad",           SAMPLE_GRADIENT, 0,             ON_LEVELS | ON_RECT, ON_CUBE_ARRAY),
    LOOKUP("textureGradOffset",     SAMPLE_GRADIENT, OFFSET,        ON_PLAIN | ON_RECT | ON_ARRAYS, 0),
    LOOKUP("textureProjGrad",       SAMPLE_GRADIENT, PROJ,          ON_PLAIN | ON_RECT, 0),
    LOOKUP("textureProjGradOffset", SAMPLE_GRADIENT, PROJ | OFFSET, ON_PLAIN | ON_RECT, 0),
    LOOKUP("texelFetch",            FETCH,           0,             ON_ALL & ~ON_CUBES, ON_ALL),
    LOOKUP("texelFetchOffset",      FETCH,           OFFSET,        ON_PLAIN | ON_RECT | ON_ARRAYS, ON_ALL),

    ROW("textureOffset",        SAMPLE,        OFFSET,              0, ON_2D_ARRAY, SINCE(430)),
    ROW("textureQueryLod",      QUERY_LOD,     0,                   ON_LEVELS, ON_LEVELS & ON_SHADOW, QUERY_LOD(400)),
    ROW("textureQueryLOD",      QUERY_LOD,     0,                   ON_LEVELS, ON_LEVELS & ON_SHADOW, QUERY_LOD(NO_VERSION, ES_WITH(EXT_texture_query_lod))),
    ROW("textureQueryLevels",   QUERY_LEVELS,  0,                   ON_LEVELS, ON_LEVELS & ON_SHADOW, SINCE_OR(430, ARB_texture_query_levels)),
    ROW("textureSamples",       QUERY_SAMPLES, 0,                   ON_MULTISAMPLE, 0, SINCE_OR(450, ARB_shader_texture_image_samples)),
    ROW("textureGather",        GATHER,        0,                   ON_FLAT | ON_CUBES, 0, FIRST_GATHERS),
    ROW("textureGather",        GATHER,        0,                   ON_RECT, ON_FLAT | ON_CUBES | ON_RECT, GPU_SHADER5(ES(310))),
    ROW("textureGather",        GATHER,        COMPONENT,           ON_FLAT | ON_CUBES | ON_RECT, 0, GPU_SHADER5(ES(310))),
    ROW("textureGatherOffset",  GATHER,        OFFSET,              ON_FLAT, 0, FIRST_GATHERS),
    ROW("textureGatherOffset",  GATHER,        OFFSET,              ON_RECT, ON_FLAT | ON_RECT, GPU_SHADER5(ES(310))),
    ROW("textureGatherOffset",  GATHER,        OFFSET | COMPONENT,  ON_FLAT | ON_RECT, 0, GPU_SHADER5(ES(310))),
    ROW("textureGatherOffsets", GATHER,        OFFSETS,             ON_FLAT | ON_RECT, ON_FLAT | ON_RECT, GPU_SHADER5(ES_SHADER5)),
    ROW("textureGatherOffsets", GATHER,        OFFSETS | COMPONENT, ON_FLAT | ON_RECT, 0, GPU_SHADER5(ES_SHADER5)),

    EARLY_CUBE_ARRAY("textureSize", SIZE,            ON_CUBE_ARRAY),
    EARLY_CUBE_ARRAY("texture",     SAMPLE,          ON_CUBE_ARRAY),
    EARLY_CUBE_ARRAY("textureLod",  SAMPLE_LOD,      0),
    EARLY_CUBE_ARRAY("textureGrad", SAMPLE_GRADIENT, 0),

    OLD_LOOKUPS("texture1D", ON_1D, 0),
    OLD_LOOKUPS("texture2D", ON_2D, 0),
    OLD_LOOKUPS("texture3D", ON_3D, 0),
    OLD_LOOKUPS("shadow1D", 0, ON_1D),
    OLD_LOOKUPS("shadow2D", 0, ON_2D),
    OLD_LOOKUP("textureCube",       SAMPLE,     0,    ON_CUBE, 0),
    OLD_LOOKUP("textureCubeLod",    SAMPLE_LOD, LOOKUP_OLD_LOD, ON_CUBE, 0),
    OLD_LOOKUP("texture2DRect",     SAMPLE,     0,    ON_RECT, 0),
    OLD_LOOKUP("texture2DRectProj", SAMPLE,     PROJ, ON_RECT, 0),
    OLD_LOOKUP("shadow2DRect",      SAMPLE,     0,    0, ON_RECT),
    OLD_LOOKUP("shadow2DRectProj",  SAMPLE,     PROJ, 0, ON_RECT),

    GRADIENT_LOOKUPS("texture2DRect", ON_RECT, 0),
    GRADIENT_LOOKUPS("shadow2DRect", 0, ON_RECT),
    EXTENSION_LOOKUP(ARB_shader_texture_lod, "textureCubeGradARB", SAMPLE_GRADIENT, 0, ON_CUBE, 0),
    EXTENSION_LOOKUP(EXT_texture_array, "texture1DArray",    SAMPLE,     0, ON_1D_ARRAY, 0),
    EXTENSION_LOOKUP(EXT_texture_array, "texture1DArrayLod", SAMPLE_LOD, LOOKUP_OLD_LOD, ON_1D_ARRAY, 0),
    EXTENSION_LOOKUP(EXT_texture_array, "texture2DArray",    SAMPLE,     0, ON_2D_ARRAY, 0),
    EXTENSION_LOOKUP(EXT_texture_array, "texture2DArrayLod", SAMPLE_LOD, LOOKUP_OLD_LOD, ON_2D_ARRAY, 0),
    EXTENSION_LOOKUP(EXT_texture_array, "shadow1DArray",     SAMPLE,     0, 0, ON_1D_ARRAY),
    EXTENSION_LOOKUP(EXT_texture_array, "shadow1DArrayLod",  SAMPLE_LOD, LOOKUP_OLD_LOD, 0, ON_1D_ARRAY),
    EXTENSION_LOOKUP(EXT_texture_array, "shadow2DArray",     SAMPLE,     0, 0, ON_2D_ARRAY),

    ES_LOD_LOOKUPS("texture2D",     0,    ON_2D),
    ES_LOD_LOOKUPS("texture2DProj", PROJ, ON_2D),
    ES_LOD_LOOKUPS("textureCube",   0,    ON_CUBE),
    ROW("shadow2DEXT",     SAMPLE, 0,    0, ON_2D, SINCE(NO_VERSION, ES_100_WITH(EXT_shadow_samplers))),
    ROW("shadow2DProjEXT", SAMPLE, PROJ, 0, ON_2D, SINCE(NO_VERSION, ES_100_WITH(EXT_shadow_samplers))),
    {0},
};
/* clang-format on */
