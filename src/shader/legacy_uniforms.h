/* The state that the compatibility profile's stages read, fixed-function or not.
 *
 * A stage names a word of LegacyUniforms with HOLE_LEGACY_UNIFORM. Before it is drawn with, the words that it
 * reads are given places in the default block, so that a draw copies those alone.
 */
#pragma once

#include "shader/legacy.h"

/* details: a word of LegacyUniforms; the last word that the operand can lead to.
 * operand: more bytes, optionally. */
enum { HOLE_LEGACY_UNIFORM = HOLE_KIND_COUNT };

/* Each of these is its namesake in GLSL, flattened. */

typedef struct PointParameters {
    float size, size_min, size_max, fade_threshold;
    float attenuation[3];
} PointParameters;

typedef struct MaterialParameters {
    float colours[MATERIAL_SHININESS][4]; /* by MaterialProperty */
    float shininess;
} MaterialParameters;

typedef struct LightSourceParameters {
    float colours[3][4]; /* ambient, diffuse and specular */
    float position[4], half_vector[4];
    float spot_direction[3], spot_exponent, spot_cutoff, spot_cos_cutoff;
    float attenuation[3];
} LightSourceParameters;

typedef struct FogParameters {
    float colour[4];
    float density, start, end, scale;
} FogParameters;

typedef enum MatrixForm {
    FORM_PLAIN,
    FORM_TRANSPOSE,
    FORM_INVERSE,
    FORM_INVERSE_TRANSPOSE,
    FORM_COUNT
} MatrixForm;

typedef struct LegacyUniforms {
    float model_view[FORM_COUNT][16], projection[FORM_COUNT][16], model_view_projection[FORM_COUNT][16];
    float texture_matrices[FORM_COUNT * LEGACY_TEXTURE_UNITS][16]; /* by form, then unit */
    float normal_matrix[3][3], normal_scale;
    float clip_planes[MAX_CLIP_DISTANCES][4];
    float eye_planes[4][LEGACY_TEXTURE_UNITS][4],
        object_planes[4][LEGACY_TEXTURE_UNITS][4]; /* by coordinate */
    float environment_colours[LEGACY_TEXTURE_UNITS][4];
    PointParameters point;
    FogParameters fog;
    LightSourceParameters lights[LEGACY_LIGHTS];
    float light_model_ambient[4];
    MaterialParameters materials[2]; /* by face, like the two below */
    float scene_colours[2][4];
    float light_products[2][LEGACY_LIGHTS][3][4];

    /* GLSL has no names for the rest. */
    float alpha_reference;
    uint32_t line_stipple;
    float line_stipple_factor;
    uint32_t polygon_stipple[32]; /* by row, from the bottom; bit 0 is the left */
    uint32_t top_row;             /* of the framebuffer */
} LegacyUniforms;

#define LEGACY_WORD(member) ((uint32_t)(offsetof(LegacyUniforms, member) / sizeof(uint32_t)))

/* Where a built-in uniform begins. */
uint32_t legacy_uniform_word(const char *name);
