/* Builds the code that reads a texture. */
#pragma once

#include "image/layout.h"
#include "kernel/compare.h"

typedef enum TextureTarget {
    TARGET_1D,
    TARGET_2D,
    TARGET_3D,
    TARGET_CUBE,
    TARGET_RECTANGLE,
    TARGET_1D_ARRAY,
    TARGET_2D_ARRAY,
    TARGET_BUFFER,
    TARGET_2D_MULTISAMPLE,
    TARGET_2D_MULTISAMPLE_ARRAY,
    TARGET_CUBE_ARRAY,
    TARGET_COUNT
} TextureTarget;

typedef enum Wrap {
    WRAP_REPEAT,
    WRAP_MIRRORED_REPEAT,
    WRAP_CLAMP_TO_EDGE,
    WRAP_CLAMP_TO_BORDER,
    WRAP_CLAMP,
    WRAP_MIRROR_CLAMP_TO_EDGE,
} Wrap;

typedef enum Filter { FILTER_NONE, FILTER_NEAREST, FILTER_LINEAR } Filter;
typedef enum Swizzle { SWIZZLE_R, SWIZZLE_G, SWIZZLE_B, SWIZZLE_A, SWIZZLE_ZERO, SWIZZLE_ONE } Swizzle;

/* How a texture is read, as the API sets it. */
typedef struct SamplerState {
    uint8_t wrap[3];                            /* Wrap */
    uint8_t min_filter, mag_filter, mip_filter; /* Filter; only the last may be FILTER_NONE */
    uint8_t swizzle[4]; /* Swizzle; depth is red, and stencil is green, but never both */
    bool compares;
    uint8_t compare; /* Compare */
    bool seamless;
    float min_lod, max_lod, lod_bias;
    uint32_t border[4];   /* the bits of floats, or ints for an integer format */
    float max_anisotropy; /* 0 counts as 1 */
} SamplerState;

/* The levels of an image that a shader sees. A buffer texture is one level, one row high, and its texels
 * of three words have no padding. */
typedef struct TextureSource {
    const uint8_t *data;
    const ImageLayout *layout; /* NULL for an incomplete texture, which reads as (0, 0, 0, 1) */
    Format format;             /* has the size of the layout's own */
    unsigned first_level, level_count;
    unsigned first_layer, layer_count; /* slices of each level; a count of 0 means all */
} TextureSource;

enum { SAMPLER_MAX_LOD_BIAS = 16, SAMPLER_MAX_ANISOTROPY = 16 };

/* What the code depends on. State that makes no difference is zero. Has no padding. */
typedef struct SamplerKey {
    uint8_t format;                             /* FORMAT_NONE for an incomplete texture */
    uint8_t wrap[3];                            /* Wrap */
    uint8_t min_filter, mag_filter, mip_filter; /* Filter */
    uint8_t swizzle[4];                         /* Swizzle */
    bool compares;
    uint8_t compare; /* Compare */
    bool seamless, anisotropic, reads_stencil;
    bool has_border;   /* of texels */
    bool has_levels;   /* more than one */
    bool power_of_two; /* in each direction that repeats */
    bool one_row;      /* a 2D texture whose second coordinate cannot change the texels read */
    uint8_t twin;      /* the shape is read from the descriptor this many before the texture's own */
} SamplerKey;

/* Where a level lies, in bytes from the first. It is loaded as one row of four words. */
typedef struct LevelDescriptor {
    uint32_t offset, row_stride, slice_stride, sample_stride;
} LevelDescriptor;

/* All that decides where in a texture a sample reads. Levels count from the first that the shader sees. */
typedef struct TextureShape {
    uint32_t size[3]; /* without a border */
    uint32_t last_level, samples;
    float lod_bias, max_anisotropy;
    int32_t min_lod, max_lod;                     /* in fixed point, and within the levels */
    LevelDescriptor levels[IMAGE_MAX_LEVELS + 1]; /* the last level is there twice */
} TextureShape;

/* What the code reads as it runs. */
typedef struct TextureDescriptor {
    const uint8_t *data;
    uint32_t border[4];
    TextureShape shape;
} TextureDescriptor;

/* Sets every byte of the key and the descriptor. */
void sampler_describe(TextureTarget target, const TextureSource *source, const SamplerState *state,
                      SamplerKey *key, TextureDescriptor *descriptor);

/* The maps of a material often have one shape and one set of coordinates. This lets the code of a texture
 * use the shape of another, `distance` descriptors before it, if the two are equal, so that they share the
 * work of finding their texels. Returns whether it did. */
bool sampler_find_twin(SamplerKey *key, const TextureDescriptor *descriptor, const TextureDescriptor *other,
                       unsigned distance);

typedef enum TextureOperation {
    TEXTURE_SAMPLE,          /* the level comes from the quad, plus an optional bias in TEXTURE_LOD */
    TEXTURE_SAMPLE_LOD,      /* also what a stage without quads uses, with a level of 0 */
    TEXTURE_SAMPLE_GRADIENT, /* the level comes from TEXTURE_DDX and TEXTURE_DDY */
    TEXTURE_FETCH,           /* int coordinates; TEXTURE_LOD is an int level or sample */
    TEXTURE_SIZE,            /* TEXTURE_LOD is an int level */
    TEXTURE_GATHER,          /* one channel of a linear filter's four texels, in the first level */
    TEXTURE_QUERY_LOD, /* two floats: the level that TEXTURE_SAMPLE would read, and its unclamped detail */
    TEXTURE_QUERY_LEVELS,
    TEXTURE_QUERY_SAMPLES,
} TextureOperation;

static inline bool texture_operation_uses_quads(TextureOperation operation)
{
    return operation == TEXTURE_SAMPLE || operation == TEXTURE_QUERY_LOD;
}

static inline bool texture_operation_filters(TextureOperation operation)
{
    return operation <= TEXTURE_SAMPLE_GRADIENT || operation == TEXTURE_GATHER;
}

/* Indices of the operands. Those that do not apply are 0 (none). */
enum {
    TEXTURE_COORDINATES = 0, /* up to 4, already projected; a layer follows the others */
    TEXTURE_REFERENCE = 4,   /* present for a shadow sampler, whose result is the first channel */
    TEXTURE_LOD = 5,
    TEXTURE_DDX = 6,     /* up to 3 */
    TEXTURE_DDY = 9,     /* up to 3 */
    TEXTURE_OFFSET = 12, /* up to 3 ints */
    TEXTURE_OPERAND_COUNT = 15
};

typedef struct TextureAccess {
    TextureOperation operation;
    TextureTarget target;
    IrType result_type; /* the shader's view, which may disagree with the format */
    const IrValue *operands;
    bool is_scalar;     /* only the first result is wanted */
    unsigned component; /* to gather */
} TextureAccess;

/* `descriptor` is the constant address of a TextureDescriptor. Safe for any operands. */
void sampler_build(IrBuilder *b, const SamplerKey *key, IrAddress descriptor, const TextureAccess *access,
                   IrValue results[4]);
