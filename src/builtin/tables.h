/* The form of the tables of built-in functions. There is a table for each section of the specification, in
 * the file that emits its functions, and overloads.c turns a row into the overloads that it stands for. */
#pragma once

#include "builtin/functions.h"

/* The shapes that a row's generic type takes. */
typedef enum BuiltinShapes {
    SHAPES_SCALAR_OR_VECTOR,
    SHAPES_SCALAR,
    SHAPES_VECTOR,
    SHAPES_MATRIX,
    SHAPES_SQUARE_MATRIX,
} BuiltinShapes;

#define SINCE(version) .availability = {version}
#define ONLY_IN(STAGE) (1U << STAGE_##STAGE)

/* What a texture function takes after its sampler and coordinates, and how it differs from `texture`. */
typedef enum LookupFlag {
    LOOKUP_PROJECTS = 1 << 0,
    LOOKUP_OFFSET = 1 << 1,
    LOOKUP_OLD_NAME = 1 << 2, /* takes float samplers only, and a comparison gives a vec4 */
} LookupFlag;

typedef struct TextureLookup {
    uint8_t operation;                /* TextureOperation */
    uint8_t flags;                    /* LookupFlag */
    uint16_t targets, shadow_targets; /* a bit for each TextureTarget */
} TextureLookup;

struct BuiltinFunction {
    const char *name;
    /* The result, a colon and the parameters, a letter each. NULL for a texture function.
     *   T  the generic type, made of `base`     t      its scalar
     *   S  T in one overload, t in another      O      T, as an `out` parameter
     *   B, I, U, F  T's shape, made of bool, int, uint or float
     *   C, R, X  a matrix's column, its row and its transpose
     *   2, 3, 4  a vector of that size          v      void */
    const char *signature;
    BaseType base;
    /* `emit` emits a whole call. Without it, one of the others works on each component, repeating a scalar.
     */
    IrValue (*unary)(IrBuilder *b, IrValue x);
    IrValue (*binary)(IrBuilder *b, IrValue x, IrValue y);
    IrValue (*ternary)(IrBuilder *b, IrValue x, IrValue y, IrValue z);
    void (*emit)(IrBuilder *b, const BuiltinCall *call);
    Availability availability;
    BuiltinShapes shapes;
    bool is_never_constant;
    TextureLookup lookup;
};

/* Each ends with a row that has no name. */
extern const BuiltinFunction builtin_component_functions[], builtin_geometric_functions[],
    builtin_noise_functions[], builtin_stage_functions[], builtin_texture_functions[];

/* Lists the overloads of a texture function, and returns their count. */
unsigned builtin_texture_overloads(const Dialect *dialect, const BuiltinFunction *function,
                                   BuiltinOverload *overloads);

/* The components of a call's argument. */
static inline unsigned builtin_width(const BuiltinCall *call, unsigned parameter)
{
    return call->overload->parameters[parameter]->words;
}
