/* All that the code of a derived stage depends on. Keys are compared as bytes, so each starts as zeros, and
 * what does not matter stays zero. */
#pragma once

#include "gl/legacy/stages.h"
#include "shader/legacy.h"
#include "shader/link.h"

typedef enum LightFeature {
    LIGHT_ON = 1 << 0,
    LIGHT_POSITIONAL = 1 << 1,
    LIGHT_SPOT = 1 << 2,
    LIGHT_ATTENUATED = 1 << 3,
} LightFeature;

typedef struct LightingKey {
    bool enabled, local_viewer, separate_specular;
    uint8_t lights[LEGACY_LIGHTS]; /* LightFeature bits */
    /* A bit for each MATERIAL_PROPERTIES * face + property that comes from the colour, or its own attribute.
     */
    uint16_t from_colour, from_attribute;
} LightingKey;

typedef struct FixedVertexKey {
    LightingKey lighting;
    bool normalizes, rescales, fog_from_attribute, sizes_points;
    uint8_t texture_matrices;                     /* a bit for each unit whose matrix is not the identity */
    uint16_t generation[LEGACY_TEXTURE_UNITS][4]; /* such as GL_EYE_LINEAR, or 0 */
} FixedVertexKey;

/* Any stage but the fragment stage. Only the last that gives vertices has more than zeros. */
typedef struct VertexStageKey {
    uint64_t wanted; /* a bit for each slot from SLOT_FIXED that the stage must write */
    uint8_t clip_planes;
    bool clamps_colours, passes_edge_flag;
    FixedVertexKey fixed;
} VertexStageKey;

/* The arguments of GL_COMBINE, in which the other texture functions are stated too. A source is never
 * GL_TEXTURE, but names its unit. */
typedef struct CombinerKey {
    uint16_t function, scale;
    uint16_t sources[3], operands[3];
} CombinerKey;

typedef struct TextureUnitKey {
    bool enabled, compares, is_normalized;
    uint8_t target; /* TextureTarget */
    CombinerKey colour, alpha;
} TextureUnitKey;

typedef struct FixedFragmentKey {
    uint8_t first_texture; /* the index of the first enabled unit's, after those of the program */
    bool sums_colours, colours_are_clamped;
    uint16_t fog; /* such as GL_EXP, or 0 */
    TextureUnitKey units[LEGACY_TEXTURE_UNITS];
} FixedFragmentKey;

typedef struct FragmentStageKey {
    uint8_t flat_colours; /* a bit for each slot from SLOT_FRONT_COLOUR */
    uint8_t sprite_units;
    bool two_sided, stipples_lines, stipples_polygons;
    bool clamps, clamps_output; /* the second unless every target clamps for itself */
    bool tests_alpha, alpha_is_one;
    uint8_t alpha_compare; /* Compare */
    uint8_t alpha_bits;    /* to which both sides of the test are rounded, or 0 */
    FixedFragmentKey fixed;
} FragmentStageKey;

typedef struct StageKey {
    uint64_t source;     /* the serial of the program's stage, or 0 for fixed function */
    uint32_t first_word; /* of the default block, that the stage's legacy uniforms may take */
    StageKind kind;
    union {
        VertexStageKey vertex;
        FragmentStageKey fragment;
    };
} StageKey;

static inline uint64_t fixed_slots(unsigned first, unsigned count)
{
    return ((UINT64_C(1) << count) - 1) << (first - SLOT_FIXED);
}

/* The slots of a set that have a fixed meaning, as in VertexStageKey.wanted. */
static inline uint64_t fixed_slots_of(const SlotSet *set)
{
    _Static_assert(SLOT_FIXED % 64 != 0 && SLOT_FIXED / 64 + 1 < COUNT(set->bits), "they straddle two words");
    return set->bits[SLOT_FIXED / 64] >> SLOT_FIXED % 64 | set->bits[SLOT_FIXED / 64 + 1]
                                                               << (64 - SLOT_FIXED % 64);
}

/* What a key depends on, beside the context's state. */
typedef struct StageSetting {
    const LinkedProgram *program; /* NULL if none is in use */
    StagePurpose purpose;
} StageSetting;

/* These fill in a zeroed key. The fragment stage's needs the targets to have been derived. The other is of
 * the last stage before it, which is NULL for fixed function, and is given the fixed slots that are read. */
bool stage_key_is_two_sided(const Context *ctx, const StageSetting *setting);
void stage_key_fragment(const Context *ctx, const StageSetting *setting, FragmentStageKey *key);
void stage_key_vertex(const Context *ctx, const StageSetting *setting, const Stage *source, uint64_t wanted,
                      VertexStageKey *key);
