/* The texture functions. A row names an operation and the targets that have it, and the parameters follow
 * from those, always in this order: sampler, coordinates, level or gradients, offset, bias. */
#include "builtin/tables.h"
#include "ir/maths.h"

typedef struct TargetShape {
    uint8_t dimensions; /* the coordinates but for a layer; also those of a gradient or an offset */
    uint8_t size_count; /* the components of textureSize */
    bool has_layers, has_levels, has_samples;
    Availability availability;
} TargetShape;

#define RECTANGLES \
    { \
        140, .extensions = EXTENSION(ARB_texture_rectangle) \
    }
#define ARRAYS \
    { \
        130, EXTENSION(EXT_texture_array) \
    }
#define MULTISAMPLING \
    { \
        150, .extensions = EXTENSION(ARB_texture_multisample) \
    }

static const TargetShape target_shapes[TARGET_COUNT] = {
    [TARGET_1D] = {1, 1, .has_levels = true},
    [TARGET_2D] = {2, 2, .has_levels = true},
    [TARGET_3D] = {3, 3, .has_levels = true},
    [TARGET_CUBE] = {3, 2, .has_levels = true},
    [TARGET_RECTANGLE] = {2, 2, .availability = RECTANGLES},
    [TARGET_1D_ARRAY] = {1, 2, .has_layers = true, .has_levels = true, .availability = ARRAYS},
    [TARGET_2D_ARRAY] = {2, 3, .has_layers = true, .has_levels = true, .availability = ARRAYS},
    [TARGET_BUFFER] = {1, 1, .availability = {140}},
    [TARGET_2D_MULTISAMPLE] = {2, 2, .has_samples = true, .availability = MULTISAMPLING},
    [TARGET_2D_MULTISAMPLE_ARRAY] = {2, 3, .has_layers = true, .has_samples = true,
                                     .availability = MULTISAMPLING},
};

Availability builtin_sampler_availability(TextureTarget target)
{
    return target_shapes[target].availability;
}

static unsigned coordinate_count(const Type *sampler)
{
    return target_shapes[sampler->target].dimensions + target_shapes[sampler->target].has_layers;
}

/* The reference follows the coordinates, but is never the second component. */
static unsigned reference_index(const Type *sampler)
{
    return MAX(coordinate_count(sampler), 2);
}

/* True if a level, or a sample's number, is a parameter. */
static bool takes_level(TextureOperation operation, const TargetShape *shape)
{
    return operation == TEXTURE_SAMPLE_LOD || (operation == TEXTURE_SIZE && shape->has_levels) ||
           (operation == TEXTURE_FETCH && (shape->has_levels || shape->has_samples));
}

/* ---- Overloads ---- */

static void add_parameter(BuiltinOverload *overload, BaseType base, unsigned components)
{
    overload->parameters[overload->parameter_count++] = type_vector(base, components);
}

static const Type *result_type(TextureLookup lookup, const Type *sampler)
{
    if (lookup.operation == TEXTURE_SIZE)
        return type_vector(TYPE_INT, target_shapes[sampler->target].size_count);
    return type_vector(sampler->sampled, sampler->shadow && !(lookup.flags & LOOKUP_OLD_NAME) ? 1 : 4);
}

static BuiltinOverload instantiate(const BuiltinFunction *function, const Type *sampler, unsigned components)
{
    TextureLookup lookup = function->lookup;
    const TargetShape *shape = &target_shapes[sampler->target];
    BaseType base =
        lookup.operation == TEXTURE_FETCH || lookup.operation == TEXTURE_SIZE ? TYPE_INT : TYPE_FLOAT;
    BuiltinOverload overload = {function, result_type(lookup, sampler), {sampler}, .parameter_count = 1};
    if (lookup.operation != TEXTURE_SIZE)
        add_parameter(&overload, base, components);
    if (takes_level(lookup.operation, shape))
        add_parameter(&overload, base, 1);
    if (lookup.operation == TEXTURE_SAMPLE_GRADIENT) {
        add_parameter(&overload, TYPE_FLOAT, shape->dimensions);
        add_parameter(&overload, TYPE_FLOAT, shape->dimensions);
    }
    if (lookup.flags & LOOKUP_OFFSET) {
        overload.texel_offset = 1U << overload.parameter_count;
        add_parameter(&overload, TYPE_INT, shape->dimensions);
    }
    return overload;
}

static unsigned sampler_overloads(const Dialect *dialect, const BuiltinFunction *function,
                                  const Type *sampler, BuiltinOverload *overloads)
{
    bool projects = function->lookup.flags & LOOKUP_PROJECTS;
    unsigned components =
        (sampler->shadow ? reference_index(sampler) + 1 : coordinate_count(sampler)) + projects;
    unsigned count = 0;
    overloads[count++] = instantiate(function, sampler, components);
    if (projects && components < 4)
        overloads[count++] = instantiate(function, sampler, 4);

    bool has_bias = function->lookup.operation == TEXTURE_SAMPLE && dialect->stage == STAGE_FRAGMENT &&
                    target_shapes[sampler->target].has_levels &&
                    !(sampler->shadow && sampler->target == TARGET_2D_ARRAY);
    for (unsigned i = 0; has_bias && i < count; i++) {
        overloads[count + i] = overloads[i];
        add_parameter(&overloads[count + i], TYPE_FLOAT, 1);
    }
    return has_bias ? 2 * count : count;
}

unsigned builtin_texture_overloads(const Dialect *dialect, const BuiltinFunction *function,
                                   BuiltinOverload *overloads)
{
    static const BaseType sampled_types[] = {TYPE_FLOAT, TYPE_INT, TYPE_UINT};
    TextureLookup lookup = function->lookup;
    bool is_old = lookup.flags & LOOKUP_OLD_NAME;
    if (is_old && lookup.operation == TEXTURE_SAMPLE_LOD && dialect->version < 130 &&
        dialect->stage != STAGE_VERTEX && !(dialect->extensions & EXTENSION(ARB_shader_texture_lod)))
        return 0;

    size_t type_count = is_old ? 1 : COUNT(sampled_types);
    unsigned count = 0;
    for (unsigned target = 0; target < TARGET_COUNT; target++) {
        if (!dialect_has(dialect, target_shapes[target].availability))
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

/* ---- Calls ---- */

static void place_coordinates(IrBuilder *b, const BuiltinCall *call, IrValue *operands)
{
    const Type *sampler = call->overload->parameters[0];
    const IrValue *point = call->arguments[1];
    memcpy(operands + TEXTURE_COORDINATES, point, coordinate_count(sampler) * sizeof *point);
    if (sampler->shadow)
        operands[TEXTURE_REFERENCE] = point[reference_index(sampler)];
    if (!(call->overload->function->lookup.flags & LOOKUP_PROJECTS))
        return;

    IrValue scale = ir_reciprocal(b, point[builtin_width(call, 1) - 1]);
    for (unsigned i = TEXTURE_COORDINATES; i <= TEXTURE_REFERENCE; i++)
        if (operands[i])
            operands[i] = ir_fmul(b, operands[i], scale);
}

static void place_argument(const BuiltinCall *call, unsigned parameter, IrValue *operands)
{
    memcpy(operands, call->arguments[parameter], builtin_width(call, parameter) * sizeof *operands);
}

static void emit_lookup(IrBuilder *b, const BuiltinCall *call)
{
    const BuiltinOverload *overload = call->overload;
    TextureOperation operation = overload->function->lookup.operation;
    IrHole hole = {
        .kind = MODULE_TEXTURE,
        .details = {call->sampler_variable, call->sampler_word, operation},
        .operand_count = TEXTURE_OPERAND_COUNT,
        .result_count = (uint8_t)overload->result->words,
        .result_type = overload->result->base == TYPE_FLOAT ? IR_FLOAT : IR_INT,
    };
    unsigned next = 1;
    if (operation != TEXTURE_SIZE) {
        place_coordinates(b, call, hole.operands);
        next++;
    }
    if (operation == TEXTURE_SAMPLE_GRADIENT) {
        place_argument(call, next++, hole.operands + TEXTURE_DDX);
        place_argument(call, next++, hole.operands + TEXTURE_DDY);
    }
    /* What is left is the offset, and a level, a sample or a bias. */
    for (; next < overload->parameter_count; next++)
        place_argument(call, next,
                       hole.operands + (overload->texel_offset >> next & 1 ? TEXTURE_OFFSET : TEXTURE_LOD));
    if (operation == TEXTURE_SAMPLE && call->stage != STAGE_FRAGMENT) {
        hole.details[2] = TEXTURE_SAMPLE_LOD;
        hole.operands[TEXTURE_LOD] = ir_float(b, 0);
    }

    IrValue results[4];
    ir_hole(b, &hole, results);
    memcpy(call->result, results, overload->result->words * sizeof *results);
}

/* ---- The table ---- */

enum {
    ON_1D = 1 << TARGET_1D,
    ON_2D = 1 << TARGET_2D,
    ON_3D = 1 << TARGET_3D,
    ON_CUBE = 1 << TARGET_CUBE,
    ON_RECT = 1 << TARGET_RECTANGLE,
    ON_1D_ARRAY = 1 << TARGET_1D_ARRAY,
    ON_2D_ARRAY = 1 << TARGET_2D_ARRAY,
    ON_ARRAYS = ON_1D_ARRAY | ON_2D_ARRAY,
    ON_SHADOW = ON_1D | ON_2D | ON_CUBE | ON_RECT | ON_ARRAYS,
    ON_PLAIN = ON_1D | ON_2D | ON_3D,
    ON_ALL = (1 << TARGET_COUNT) - 1,
};

enum { PROJ = LOOKUP_PROJECTS, OFFSET = LOOKUP_OFFSET };

/* clang-format off */
/* A target's shadow sampler, if there is one, has the function too, unless it is in `no_shadow`. */
#define LOOKUP(name, OPERATION, flags, targets, no_shadow) \
    {name, .emit = emit_lookup, SINCE(130), \
     .lookup = {TEXTURE_##OPERATION, flags, targets, (targets) & ON_SHADOW & ~(no_shadow)}}
#define OLD_LOOKUP(name, OPERATION, flags, targets, shadow_targets) \
    {name, .emit = emit_lookup, .lookup = {TEXTURE_##OPERATION, (flags) | LOOKUP_OLD_NAME, targets, shadow_targets}}
#define OLD_LOOKUPS(prefix, targets, shadow_targets) \
    OLD_LOOKUP(prefix, SAMPLE, 0, targets, shadow_targets), \
    OLD_LOOKUP(prefix "Proj", SAMPLE, PROJ, targets, shadow_targets), \
    OLD_LOOKUP(prefix "Lod", SAMPLE_LOD, 0, targets, shadow_targets), \
    OLD_LOOKUP(prefix "ProjLod", SAMPLE_LOD, PROJ, targets, shadow_targets), \
    GRADIENT_LOOKUPS(prefix, targets, shadow_targets)
#define EXTENSION_LOOKUP(extension, name, OPERATION, flags, targets, shadow_targets) \
    {name, .emit = emit_lookup, .availability = {NO_VERSION, .extensions = EXTENSION(extension)}, \
     .lookup = {TEXTURE_##OPERATION, (flags) | LOOKUP_OLD_NAME, targets, shadow_targets}}
#define GRADIENT_LOOKUPS(prefix, targets, shadow_targets) \
    EXTENSION_LOOKUP(ARB_shader_texture_lod, prefix "GradARB", SAMPLE_GRADIENT, 0, targets, shadow_targets), \
    EXTENSION_LOOKUP(ARB_shader_texture_lod, prefix "ProjGradARB", SAMPLE_GRADIENT, PROJ, targets, shadow_targets)

const BuiltinFunction builtin_texture_functions[] = {
    LOOKUP("textureSize",           SIZE,            0,             ON_ALL, 0),
    LOOKUP("texture",               SAMPLE,          0,             ON_PLAIN | ON_RECT | ON_ARRAYS | ON_CUBE, 0),
    LOOKUP("textureOffset",         SAMPLE,          OFFSET,        ON_PLAIN | ON_RECT | ON_ARRAYS, ON_2D_ARRAY),
    LOOKUP("textureProj",           SAMPLE,          PROJ,          ON_PLAIN | ON_RECT, 0),
    LOOKUP("textureProjOffset",     SAMPLE,          PROJ | OFFSET, ON_PLAIN | ON_RECT, 0),
    LOOKUP("textureLod",            SAMPLE_LOD,      0,             ON_PLAIN | ON_ARRAYS | ON_CUBE, ON_2D_ARRAY | ON_CUBE),
    LOOKUP("textureLodOffset",      SAMPLE_LOD,      OFFSET,        ON_PLAIN | ON_ARRAYS, ON_2D_ARRAY),
    LOOKUP("textureProjLod",        SAMPLE_LOD,      PROJ,          ON_PLAIN, 0),
    LOOKUP("textureProjLodOffset",  SAMPLE_LOD,      PROJ | OFFSET, ON_PLAIN, 0),
    LOOKUP("textureGrad",           SAMPLE_GRADIENT, 0,             ON_PLAIN | ON_RECT | ON_ARRAYS | ON_CUBE, 0),
    LOOKUP("textureGradOffset",     SAMPLE_GRADIENT, OFFSET,        ON_PLAIN | ON_RECT | ON_ARRAYS, 0),
    LOOKUP("textureProjGrad",       SAMPLE_GRADIENT, PROJ,          ON_PLAIN | ON_RECT, 0),
    LOOKUP("textureProjGradOffset", SAMPLE_GRADIENT, PROJ | OFFSET, ON_PLAIN | ON_RECT, 0),
    LOOKUP("texelFetch",            FETCH,           0,             ON_ALL & ~ON_CUBE, ON_ALL),
    LOOKUP("texelFetchOffset",      FETCH,           OFFSET,        ON_PLAIN | ON_RECT | ON_ARRAYS, ON_ALL),

    OLD_LOOKUPS("texture1D", ON_1D, 0),
    OLD_LOOKUPS("texture2D", ON_2D, 0),
    OLD_LOOKUPS("texture3D", ON_3D, 0),
    OLD_LOOKUPS("shadow1D", 0, ON_1D),
    OLD_LOOKUPS("shadow2D", 0, ON_2D),
    OLD_LOOKUP("textureCube",       SAMPLE,     0,    ON_CUBE, 0),
    OLD_LOOKUP("textureCubeLod",    SAMPLE_LOD, 0,    ON_CUBE, 0),
    OLD_LOOKUP("texture2DRect",     SAMPLE,     0,    ON_RECT, 0),
    OLD_LOOKUP("texture2DRectProj", SAMPLE,     PROJ, ON_RECT, 0),
    OLD_LOOKUP("shadow2DRect",      SAMPLE,     0,    0, ON_RECT),
    OLD_LOOKUP("shadow2DRectProj",  SAMPLE,     PROJ, 0, ON_RECT),

    GRADIENT_LOOKUPS("texture2DRect", ON_RECT, 0),
    GRADIENT_LOOKUPS("shadow2DRect", 0, ON_RECT),
    EXTENSION_LOOKUP(ARB_shader_texture_lod, "textureCubeGradARB", SAMPLE_GRADIENT, 0, ON_CUBE, 0),
    EXTENSION_LOOKUP(EXT_texture_array, "texture1DArray",    SAMPLE,     0, ON_1D_ARRAY, 0),
    EXTENSION_LOOKUP(EXT_texture_array, "texture1DArrayLod", SAMPLE_LOD, 0, ON_1D_ARRAY, 0),
    EXTENSION_LOOKUP(EXT_texture_array, "texture2DArray",    SAMPLE,     0, ON_2D_ARRAY, 0),
    EXTENSION_LOOKUP(EXT_texture_array, "texture2DArrayLod", SAMPLE_LOD, 0, ON_2D_ARRAY, 0),
    EXTENSION_LOOKUP(EXT_texture_array, "shadow1DArray",     SAMPLE,     0, 0, ON_1D_ARRAY),
    EXTENSION_LOOKUP(EXT_texture_array, "shadow1DArrayLod",  SAMPLE_LOD, 0, 0, ON_1D_ARRAY),
    EXTENSION_LOOKUP(EXT_texture_array, "shadow2DArray",     SAMPLE,     0, 0, ON_2D_ARRAY),
    {0},
};
/* clang-format on */
