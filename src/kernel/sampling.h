/* What the sampler's files share.
 *
 * sampler.c takes a read through its steps: sampler_cube.c projects a direction on a face, sampler_lod.c
 * chooses levels, sampler_wrap.c finds the texels along each axis, sampler_filter.c and sampler_square.c load
 * them, and sampler_mix.c weighs them. What takes int coordinates is in sampler_fetch.c.
 */
#pragma once

#include "kernel/build.h"
#include "kernel/sampler.h"

enum { CUBE_SLICES = 6 };

typedef struct TargetShape {
    uint8_t dimensions; /* of one layer or face */
    bool has_layers, is_cube, is_multisample;
} TargetShape;

TargetShape target_shape(TextureTarget target);
/* The channels that are filtered, from red on: a colour's own, or depth, or stencil. */
PixelLayout sampler_layout(const SamplerKey *key, TextureTarget target);

/* One read of a texture, as it is being built. */
typedef struct Sampling {
    IrBuilder *b;
    const SamplerKey *key;
    PixelLayout layout;
    const TextureAccess *access;
    IrAddress descriptor, shape;
    unsigned dimensions;
    IrValue coordinates[3];
    IrValue gradients[2][3]; /* of the coordinates, along x and y; absent if a quad's own differences serve */
    IrValue layer;           /* a slice within the image, or 0 (none) */
    IrValue face;            /* of a cube map, which is part of the layer */
    IrValue reference;       /* 0 (none) unless depths are compared; as sampler_comparable gives it */
} Sampling;

Sampling sampler_begin(IrBuilder *b, const SamplerKey *key, IrAddress descriptor,
                       const TextureAccess *access);

#define DESCRIPTOR_FIELD(s, type, field) LOAD_FIELD((s)->b, type, (s)->descriptor, TextureDescriptor, field)
#define SHAPE_FIELD(s, type, field) LOAD_FIELD((s)->b, type, (s)->shape, TextureShape, field)
#define LOAD_FIELD(b, type, address, Struct, field) \
    ir_load(b, type, address_plus(address, offsetof(Struct, field)))

/* ---- Levels ---- */

typedef struct Level {
    IrValue extent[3]; /* floats */
    IrValue size[3];
    IrValue offset, row_stride, slice_stride, sample_stride;
    bool is_uniform;
} Level;

/* Level `index + step`, where `index` is at most the last level and `step` is 0 or 1. */
Level sampler_level(const Sampling *s, IrValue index, unsigned step, bool per_quad);

/* What turns a coordinate into texels. */
static inline IrValue sampler_scale(const Sampling *s, const Level *level, unsigned axis)
{
    return s->access->target == TARGET_RECTANGLE ? ir_float(s->b, 1) : level->extent[axis];
}

enum { LOD_FRACTION_BITS = 24, LOD_ONE = 1 << LOD_FRACTION_BITS };

typedef struct Lod {
    IrValue value; /* in fixed point, within the shape's limits */
    IrValue unclamped;
    bool per_quad;
    /* An anisotropic filter averages `probes` samples, a float, centred on the coordinates and `step` apart.
     * Any other has 0 (none) here. */
    IrValue probes, step[2];
} Lod;

Lod sampler_lod(const Sampling *s);

/* ---- Wrapping ---- */

/* The texels that a coordinate reads along one axis: the first alone, or two for a linear filter. */
typedef struct Taps {
    IrValue first;
    IrValue second; /* 0 (none) if it always follows the first */
    IrValue weight; /* of the second, a float */
    IrValue
        restarts; /* with `second`: true if that is texel 0; otherwise it follows the first, or is outside */
    IrValue outside[2]; /* true if the border stands for a texel; 0 (none) without a border */
} Taps;

static inline bool wrap_reads_border(Wrap wrap)
{
    return wrap == WRAP_CLAMP_TO_BORDER || wrap == WRAP_CLAMP;
}

Taps sampler_wrap(const Sampling *s, const Level *level, unsigned axis, Filter filter);

/* ---- Mixing ---- */

typedef enum Arithmetic {
    ARITHMETIC_CHANNELS, /* four channels, as the shader gets them */
    ARITHMETIC_BYTES,    /* two words of 16-bit halves: red and blue, then green and alpha */
    ARITHMETIC_PAIRS,    /* one float, from two neighbouring unorm texels that share a word */
} Arithmetic;

/* A texel, or a weighted mean of some. Parts that it does not need are 0 (none). */
typedef struct Mix {
    Arithmetic arithmetic;
    IrValue parts[4];
} Mix;

/* That of a linear filter. */
Arithmetic mix_arithmetic(const Sampling *s);
/* A texel's words, or the border where `outside`, which may be 0 (none), is true. */
Mix mix_texel(const Sampling *s, Arithmetic arithmetic, const IrValue *words, IrValue outside);
/* The two texels of one word, in ARITHMETIC_PAIRS. */
Mix mix_pair(const Sampling *s, IrValue word, IrValue weight);
Mix mix_lerp(IrBuilder *b, Mix from, Mix to, IrValue weight);
Mix mix_select(IrBuilder *b, IrValue condition, Mix if_true, Mix if_false);
void mix_channels(const Sampling *s, Mix mix, IrValue channels[4]);

/* Carries a mix out of a branch. */
typedef struct MixVariable {
    Arithmetic arithmetic;
    IrVariable parts[4];
} MixVariable;

MixVariable mix_variable(IrBuilder *b, Mix first);
void mix_set(IrBuilder *b, MixVariable variable, Mix mix);
Mix mix_get(IrBuilder *b, MixVariable variable);

/* A float depth in the form that is compared: an int for a fixed-point format. */
IrValue sampler_comparable(const Sampling *s, IrValue depth);

/* ---- Filtering ---- */

/* The address of a texel of a level. `y` and `z` may be 0 (none). */
IrAddress sampler_address(const Sampling *s, const Level *level, IrValue x, IrValue y, IrValue z);

enum { MAX_FOOTPRINT_ROWS = 4 };

typedef struct Row {
    IrAddress start; /* of its first texel */
    IrValue outside; /* true if the border stands for it; 0 (none) without a border */
} Row;

/* The texels that a filter reads in one level. */
typedef struct Footprint {
    Level level;
    Filter filter;
    Taps taps[3];
    unsigned row_count;
    Row rows[MAX_FOOTPRINT_ROWS];
} Footprint;

Footprint sampler_footprint(const Sampling *s, Level level, Filter filter);
Mix sampler_filter(const Sampling *s, const Footprint *footprint);

/* The four texels of a linear filter in two dimensions, a row at a time, as ARITHMETIC_CHANNELS. */
void sampler_gather(const Sampling *s, Mix texels[4]);

/* ---- Squares of texels in the first level ---- */

bool sampler_may_read_squares(const Sampling *s, Filter filter);
/* True if a lane's texel lies from that of its quad's first lane as the lane itself does. */
IrValue sampler_is_square(const Sampling *s, IrAddress address);
/* Where that is true everywhere, reads `count` words at the address, and likewise in each further row. */
void sampler_load_square(const Sampling *s, IrAddress address, unsigned rows, unsigned count, IrValue *words);
/* texel_load, which looks for a square first. */
void sampler_load_texel(const Sampling *s, IrAddress address, IrValue *words);

/* ---- Fetches ---- */

/* The texel that an access's int operands name. Where there is none, `inside` is false and the address is
 * that of another. */
IrAddress sampler_find_texel(const Sampling *s, IrValue *inside);
/* Reads it, or zero bits. */
Mix sampler_fetch(const Sampling *s, IrAddress address, IrValue inside);
/* TEXTURE_SIZE, TEXTURE_QUERY_LEVELS and TEXTURE_QUERY_SAMPLES. */
void sampler_query(const Sampling *s, IrValue results[4]);

/* ---- Cube maps ---- */

/* Turns a direction and its gradients into coordinates on a face, which is added to the layer. */
void sampler_project_cube(Sampling *s);
/* Replaces a linear filter's result in the lanes whose texels lie on more than one face. */
Mix sampler_join_faces(const Sampling *s, const Level *level, Mix within_face);
/* sampler_gather, for a seamless cube map. */
void sampler_gather_across(const Sampling *s, const Level *level, Mix texels[4]);
