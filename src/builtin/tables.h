/* The form of the tables of built-in functions. There is a table for each section of the specification, in
 * the file that emits its functions, and overloads.c turns a row into the overloads that it stands for. */
#pragma once

#include "builtin/functions.h"
#include "builtin/reals.h"

/* The shapes that a row's generic type takes. */
typedef enum BuiltinShapes {
    SHAPES_SCALAR_OR_VECTOR,
    SHAPES_SCALAR,
    SHAPES_VECTOR,
    SHAPES_MATRIX,
    SHAPES_SQUARE_MATRIX,
} BuiltinShapes;

/* The base of a row that stands for both floats and doubles. */
#define REALS TYPE_DOUBLE

#define SINCE(...) .availability = {__VA_ARGS__}
#define SINCE_OR(version, extension, ...) .availability = {version, EXTENSION(extension), __VA_ARGS__}
#define SINCE_130 SINCE(130, ES(300))
#define GPU_SHADER5(...) SINCE_OR(400, ARB_gpu_shader5, __VA_ARGS__)
#define ONLY_IN(STAGE) (1U << STAGE_##STAGE)
/* clang-format off */
#define WITH_DOUBLES {400, EXTENSION(ARB_gpu_shader_fp64)}
/* clang-format on */

/* What a texture function takes after its sampler and coordinates, and how it differs from `texture`. */
typedef enum LookupFlag {
    LOOKUP_PROJECTS = 1 << 0,
    LOOKUP_OFFSET = 1 << 1,
    LOOKUP_OFFSETS = 1 << 2, /* one for each texel that is gathered */
    LOOKUP_COMPONENT = 1 << 3,
    LOOKUP_OLD_NAME = 1 << 4, /* takes float samplers only, and a comparison gives a vec4 */
    LOOKUP_OLD_LOD = 1 << 5,  /* only a vertex shader has it at first */
} LookupFlag;

typedef struct TextureLookup {
    uint8_t operation;                /* TextureOperation, or ImageOperation */
    uint8_t flags;                    /* LookupFlag */
    uint16_t targets, shadow_targets; /* a bit for each TextureTarget */
} TextureLookup;

struct BuiltinFunction {
    const char *name;
    /* The result, a colon and the parameters, a letter each.
     *   T  the generic type, made of `base`     t      its scalar
     *   S  T in one overload, t in another      O, E   T and I, as `out` parameters
     *   B, I, U, F  T's shape, made of bool, int, uint or float
     *   C, R, X  a matrix's column, its row and its transpose
     *   2, 3, 4  a vector of that size          i, u, d, a, v  int, uint, double, atomic_uint and void
     *   s  a constant int that names a stream */
    const char *signature;
    BaseType base;
    /* In place of a signature: lists the overloads, and returns their count. */
    unsigned (*list)(const Dialect *dialect, const BuiltinFunction *function, BuiltinOverload *overloads);
    /* `emit` emits a whole call. Without it, one of the others works on each component, repeating a scalar.
     */
    void (*emit)(IrBuilder *b, const BuiltinCall *call);
    IrValue (*unary)(IrBuilder *b, IrValue x);
    IrValue (*binary)(IrBuilder *b, IrValue x, IrValue y);
    IrValue (*ternary)(IrBuilder *b, IrValue x, IrValue y, IrValue z);
    Real (*real_unary)(IrBuilder *b, Real x);
    Real (*real_binary)(IrBuilder *b, Real x, Real y);
    Real (*real_ternary)(IrBuilder *b, Real x, Real y, Real z);
    Availability availability;
    uint16_t replaced_in; /* the version of GLSL from which another row holds, or 0 */
    uint8_t shapes;       /* BuiltinShapes */
    uint8_t kind;         /* BuiltinKind */
    uint8_t atomic;       /* IrAtomic */
    bool is_never_constant, has_effect;
    TextureLookup lookup;
};

/* Each ends with a row that has no name. */
extern const BuiltinFunction builtin_component_functions[], builtin_geometric_functions[],
    builtin_image_functions[], builtin_integer_functions[], builtin_memory_functions[],
    builtin_noise_functions[], builtin_packing_functions[], builtin_stage_functions[],
    builtin_texture_functions[];

typedef struct TargetShape {
    uint8_t dimensions; /* the coordinates but for a layer; also those of a gradient or an offset */
    uint8_t size_count; /* the components of textureSize */
    bool has_layers, has_levels, has_samples;
    Availability availability;
} TargetShape;

extern const TargetShape builtin_target_shapes[TARGET_COUNT];

enum {
    ON_1D = 1 << TARGET_1D,
    ON_2D = 1 << TARGET_2D,
    ON_3D = 1 << TARGET_3D,
    ON_CUBE = 1 << TARGET_CUBE,
    ON_RECT = 1 << TARGET_RECTANGLE,
    ON_1D_ARRAY = 1 << TARGET_1D_ARRAY,
    ON_2D_ARRAY = 1 << TARGET_2D_ARRAY,
    ON_CUBE_ARRAY = 1 << TARGET_CUBE_ARRAY,
    ON_MULTISAMPLE = 1 << TARGET_2D_MULTISAMPLE | 1 << TARGET_2D_MULTISAMPLE_ARRAY,
    ON_ALL = (1 << TARGET_COUNT) - 1,
};

/* builtin_constant, for an overload that takes a sampler. */
BuiltinConstant builtin_texture_constant(const Dialect *dialect, const BuiltinOverload *overload,
                                         unsigned parameter);

static inline void builtin_add_parameter(BuiltinOverload *overload, BaseType base, unsigned components)
{
    overload->parameters[overload->parameter_count++] = type_vector(base, components);
}

/* The components of a call's argument. */
static inline unsigned builtin_width(const BuiltinCall *call, unsigned parameter)
{
    const Type *type = call->overload->parameters[parameter];
    return type->words / type_component_words(type);
}

/* One of those components. A scalar is repeated. */
static inline Real builtin_component(const BuiltinCall *call, unsigned parameter, unsigned index)
{
    return real_read(call->overload->parameters[parameter], call->arguments[parameter],
                     builtin_width(call, parameter) == 1 ? 0 : index);
}

/* Copies all the words of an argument. */
static inline void builtin_copy_argument(const BuiltinCall *call, unsigned parameter, IrValue *to)
{
    memcpy(to, call->arguments[parameter], call->overload->parameters[parameter]->words * sizeof *to);
}
