/* GLSL's built-in functions: static tables, from which a name's overloads are listed when it is used. */
#pragma once

#include "shader/dialect.h"
#include "shader/module.h"

enum { BUILTIN_MAX_PARAMETERS = 5, BUILTIN_MAX_OVERLOADS = 96 };

typedef struct BuiltinFunction BuiltinFunction;

/* What a call takes from its front end beside the values of its arguments. */
typedef enum BuiltinKind {
    BUILTIN_PLAIN,
    BUILTIN_OPAQUE, /* the first argument is a sampler, an image or a counter */
    BUILTIN_EMITS,  /* a vertex, so the outputs must have been written */
    /* Only a control stage's barrier() has rules for its place. It is in main, outside all control flow. */
    BUILTIN_BARRIER,
    /* The front end emits these two itself, as their first argument is a place, which takes no conversion. */
    BUILTIN_ATOMIC,      /* (buffer or shared word, value), or (word, expected, value) */
    BUILTIN_INTERPOLATE, /* (input), (input, sample) or (input, offset): the operands of HOLE_INPUT_AT */
} BuiltinKind;

/* An argument that must be a constant expression, with each component in a range. */
typedef struct BuiltinConstant {
    const char *what; /* such as "texel offset"; NULL for any other argument */
    int16_t low, high;
} BuiltinConstant;

/* May be copied and kept: it points at static data only. */
typedef struct BuiltinOverload {
    const BuiltinFunction *function;
    const Type *result;
    const Type *parameters[BUILTIN_MAX_PARAMETERS]; /* one is an array, so compare with type_matches */
    uint8_t parameter_count;
    uint8_t kind;         /* BuiltinKind */
    uint8_t atomic;       /* IrAtomic, for BUILTIN_ATOMIC */
    uint8_t forbidden;    /* the MemoryQualifiers that its image or word must not have */
    uint8_t outputs;      /* a bit for each `out` parameter */
    uint8_t texel_offset; /* a bit for the parameter that is a lookup's offset */
    bool has_effect;      /* beside its `out` parameters; reading memory that shaders write counts */
    bool is_constant;     /* with constant arguments it is a constant expression, and the IR folds it */
} BuiltinOverload;

BuiltinConstant builtin_constant(const Dialect *dialect, const BuiltinOverload *overload, unsigned parameter);
Availability builtin_availability(const BuiltinOverload *overload);

/* Lists the overloads that a dialect has for a name, and returns their count. */
unsigned builtin_overloads(const Dialect *dialect, const char *name, size_t length,
                           BuiltinOverload overloads[BUILTIN_MAX_OVERLOADS]);

/* Where the float sampler of a target exists, and where its images do. */
Availability builtin_sampler_availability(TextureTarget target);
Availability builtin_image_availability(TextureTarget target);

typedef struct BuiltinCall {
    const BuiltinOverload *overload;
    StageKind stage;
    IrValue
        *arguments[BUILTIN_MAX_PARAMETERS];  /* flattened; `out` ones are written; an opaque one is unused */
    uint32_t sampler_variable, sampler_word; /* of the opaque argument, as its hole takes them */
    IrValue *result;
} BuiltinCall;

/* A GLSL bool is an IR_BOOL here. */
void builtin_emit(IrBuilder *b, const BuiltinCall *call);
