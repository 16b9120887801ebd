/* GLSL's built-in functions: static tables, from which a name's overloads are listed when it is used. */
#pragma once

#include "glsl/preprocessor.h"

enum { BUILTIN_MAX_PARAMETERS = 5, BUILTIN_MAX_OVERLOADS = 96 };

typedef struct BuiltinFunction BuiltinFunction;

/* May be copied and kept: it points at static data only. */
typedef struct BuiltinOverload {
    const BuiltinFunction *function;
    const Type *result;
    const Type *parameters[BUILTIN_MAX_PARAMETERS];
    uint8_t parameter_count;
    uint8_t outputs;      /* a bit for each `out` parameter */
    uint8_t texel_offset; /* a bit for a parameter that must be constant and within the offset limits */
    bool is_constant;     /* with constant arguments it is a constant expression, and the IR folds it */
} BuiltinOverload;

/* Lists the overloads that a dialect has for a name, and returns their count. */
unsigned builtin_overloads(const Dialect *dialect, const char *name, size_t length,
                           BuiltinOverload overloads[BUILTIN_MAX_OVERLOADS]);

/* Where the float sampler of a target exists. */
Availability builtin_sampler_availability(TextureTarget target);

typedef struct BuiltinCall {
    const BuiltinOverload *overload;
    StageKind stage;
    IrValue *arguments[BUILTIN_MAX_PARAMETERS]; /* flattened; `out` ones are written; a sampler's is unused */
    uint32_t sampler_variable, sampler_word;    /* as MODULE_TEXTURE takes them */
    IrValue *result;
} BuiltinCall;

/* A GLSL bool is an IR_BOOL here. */
void builtin_emit(IrBuilder *b, const BuiltinCall *call);
