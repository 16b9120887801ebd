/* The compatibility profile's attributes and varyings. Each has a fixed place, so that fixed-function stages
 * and shaders fit together without being linked. */
#pragma once

#include "kernel/stage.h"

enum { LEGACY_TEXTURE_UNITS = 8, LEGACY_LIGHTS = 8 };

typedef enum MaterialProperty {
    MATERIAL_EMISSION,
    MATERIAL_AMBIENT,
    MATERIAL_DIFFUSE,
    MATERIAL_SPECULAR,
    MATERIAL_SHININESS,
    MATERIAL_PROPERTIES
} MaterialProperty;

typedef enum LegacyAttribute {
    LEGACY_VERTEX = MAX_ATTRIBUTES, /* takes its data from generic attribute 0 when that has an array */
    LEGACY_NORMAL,
    LEGACY_COLOUR,
    LEGACY_SECONDARY_COLOUR,
    LEGACY_FOG_COORDINATE,
    LEGACY_EDGE_FLAG,
    LEGACY_TEXTURE_COORDINATES,
    /* + MATERIAL_PROPERTIES * face + property, for a material that changes from vertex to vertex */
    LEGACY_MATERIAL = LEGACY_TEXTURE_COORDINATES + LEGACY_TEXTURE_UNITS,
} LegacyAttribute;

_Static_assert(LEGACY_MATERIAL + 2 * MATERIAL_PROPERTIES <= ALL_ATTRIBUTES, "every attribute has a place");

/* A fragment shader's gl_Color and gl_SecondaryColor read the front slots. */
enum {
    SLOT_FRONT_COLOUR = SLOT_FIXED,
    SLOT_FRONT_SECONDARY_COLOUR = SLOT_FRONT_COLOUR + 4,
    SLOT_BACK_COLOUR = SLOT_FRONT_SECONDARY_COLOUR + 4,
    SLOT_BACK_SECONDARY_COLOUR = SLOT_BACK_COLOUR + 4,
    SLOT_CLIP_VERTEX = SLOT_BACK_SECONDARY_COLOUR + 4,
    SLOT_TEXTURE_COORDINATES = SLOT_CLIP_VERTEX + 4, /* + 4 * unit */
    SLOT_FOG_COORDINATE = SLOT_TEXTURE_COORDINATES + 4 * LEGACY_TEXTURE_UNITS,
};

_Static_assert((int)SLOT_FOG_COORDINATE < (int)SLOT_COUNT, "every varying has a place");
