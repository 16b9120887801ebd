/* The state that only the compatibility profile has, as the API sets it. Positions, directions and planes are
 * in eye coordinates. Current values belong to the vertex state, and enabled clip planes are clip distances.
 */
#pragma once

#include "gl/legacy/evaluators.h"
#include "gl/legacy/matrix.h"
#include "gl/legacy/pixel_mode.h"
#include "gl/legacy/render_mode.h"
#include "gl/parameter.h"
#include "kernel/sampler.h"
#include "shader/legacy.h"
#include "shader/limits.h"

enum {
    LEGACY_CLIP_PLANES = 8,
    MAX_MATRIX_DEPTH = 32, /* of every stack */
    MAX_ATTRIB_DEPTH = 16, /* of the server's stack and of the client's */
};

/* What has changed since the stages and their uniforms were derived. */
typedef enum LegacyChange {
    /* Any enable, mode or function below, or the result of one of the predicates. All others are numbers. */
    CHANGED_KEY = 1 << 0,
    CHANGED_MODELVIEW = 1 << 1,
    CHANGED_PROJECTION = 1 << 2,
    CHANGED_TEXTURE_MATRICES = 1 << 3,
    CHANGED_LIGHTS = 1 << 4, /* also the light model's ambient colour */
    CHANGED_MATERIALS = 1 << 5,
    CHANGED_FOG = 1 << 6,
    CHANGED_CLIP_PLANES = 1 << 7,
    CHANGED_TEXGEN = 1 << 8,
    CHANGED_ENVIRONMENTS = 1 << 9, /* their colours */
    CHANGED_POINTS = 1 << 10,
    CHANGED_ALPHA_REFERENCE = 1 << 11,
    CHANGED_STIPPLES = 1 << 12,
    CHANGED_EVERYTHING = (1 << 13) - 1,
} LegacyChange;

/* ---- Transforms ---- */

typedef enum MatrixStackName {
    STACK_MODELVIEW,
    STACK_PROJECTION,
    STACK_TEXTURE, /* + unit */
    STACK_COUNT = STACK_TEXTURE + LEGACY_TEXTURE_UNITS
} MatrixStackName;

typedef struct MatrixStack {
    Matrix top;
    GLint depth; /* from 1 */
    Matrix below[MAX_MATRIX_DEPTH - 1];
} MatrixStack;

typedef struct TransformState {
    GLenum matrix_mode;
    bool normalize, rescale_normal;
    GLfloat clip_planes[LEGACY_CLIP_PLANES][4];
} TransformState;

/* ---- Lighting ---- */

typedef struct Light {
    bool enabled;
    GLfloat ambient[4], diffuse[4], specular[4];
    GLfloat position[4], spot_direction[3];
    GLfloat spot_exponent, spot_cutoff; /* the second is in degrees */
    GLfloat attenuation[3];             /* constant, linear, quadratic */
} Light;

static inline bool light_is_positional(const Light *light)
{
    return light->position[3] != 0;
}

static inline bool light_is_spot(const Light *light)
{
    return light->spot_cutoff != 180;
}

static inline bool light_attenuates(const Light *light)
{
    return light->attenuation[0] != 1 || light->attenuation[1] != 0 || light->attenuation[2] != 0;
}

typedef struct LightingState {
    bool enabled;
    GLenum shade_model;
    GLenum clamp_vertex_colour; /* GL_TRUE, GL_FALSE or GL_FIXED_ONLY */
    Light lights[LEGACY_LIGHTS];

    GLfloat ambient[4];
    bool local_viewer, two_sided;
    bool program_two_sided; /* GL_VERTEX_PROGRAM_TWO_SIDE */
    GLenum colour_control;

    /* By MATERIAL_PROPERTIES * face + property, front first. Shininess is the first of its four. Those in
     * material_tracked() are stale: the current colour stands for them. */
    GLfloat materials[2 * MATERIAL_PROPERTIES][4];
    GLfloat colour_indexes[2][3];
    bool colour_material;
    GLenum colour_material_face, colour_material_mode;
} LightingState;

/* A bit for each of `materials` that a face and a parameter of glMaterial name; 0 if either is wrong. */
unsigned material_mask(GLenum face, GLenum pname);

static inline unsigned material_tracked(const LightingState *lighting)
{
    return lighting->colour_material
               ? material_mask(lighting->colour_material_face, lighting->colour_material_mode)
               : 0;
}

/* Gives the tracked materials the current colour. */
void material_settle(Context *ctx);

/* ---- Textures ---- */

typedef struct TexGen {
    bool enabled;
    GLenum mode;
    GLfloat object_plane[4], eye_plane[4];
} TexGen;

typedef struct Combiner {
    GLenum function;
    GLenum sources[3], operands[3];
    GLfloat scale; /* 1, 2 or 4; part of the key */
} Combiner;

typedef struct TextureEnvironment {
    GLenum mode;
    Combiner rgb, alpha;
    GLfloat colour[4]; /* not clamped */
} TextureEnvironment;

extern const TextureEnvironment default_environment;

typedef struct LegacyUnit {
    bool enabled[TARGET_RECTANGLE + 1]; /* by TextureTarget */
    TexGen texgen[4];                   /* s, t, r, q */
    TextureEnvironment environment;
} LegacyUnit;

/* The target that a unit uses, or TARGET_COUNT if none is enabled. */
static inline TextureTarget legacy_unit_target(const LegacyUnit *unit)
{
    static const TextureTarget priorities[] = {TARGET_CUBE, TARGET_3D, TARGET_RECTANGLE, TARGET_2D,
                                               TARGET_1D};
    for (size_t i = 0; i < COUNT(priorities); i++)
        if (unit->enabled[priorities[i]])
            return priorities[i];
    return TARGET_COUNT;
}

/* ---- Rasterisation and fragments ---- */

typedef struct FogState {
    bool enabled, colour_sum;
    GLenum mode, coordinate_source;
    GLfloat colour[4]; /* not clamped */
    GLfloat density, start, end, index;
} FogState;

/* The size, the fade threshold and the origin of sprites are in the core profile too. */
typedef struct PointState {
    bool smooth, sprite;
    bool coord_replace[LEGACY_TEXTURE_UNITS];
    GLfloat size_min, size_max;
    GLfloat attenuation[3];
} PointState;

static inline bool point_attenuates(const PointState *point)
{
    return point->attenuation[0] != 1 || point->attenuation[1] != 0 || point->attenuation[2] != 0;
}

typedef struct LineStipple {
    bool enabled;
    GLint factor, pattern;
} LineStipple;

typedef struct PolygonStipple {
    bool enabled;
    uint32_t rows[32]; /* bit x % 32 of row y % 32, in window coordinates */
} PolygonStipple;

/* What GL_COLOR_BUFFER_BIT saves of the old state. */
typedef struct ColourState {
    bool alpha_test, index_logic_op;
    GLenum alpha_function;
    GLfloat alpha_reference;      /* not clamped */
    GLenum clamp_fragment_colour; /* GL_TRUE, GL_FALSE or GL_FIXED_ONLY */
    GLfloat clear_index;
    GLuint index_mask;
} ColourState;

typedef struct RasterPosition {
    bool valid;
    GLfloat position[4]; /* window x, y and z, and clip w */
    GLfloat distance;
    GLfloat colour[4], secondary_colour[4], index;
    GLfloat texture_coordinates[LEGACY_TEXTURE_UNITS][4];
} RasterPosition;

/* ---- The whole ---- */

typedef struct LegacyStages LegacyStages;
typedef struct AttribFrame AttribFrame;
typedef struct ClientAttribFrame ClientAttribFrame;

typedef struct LegacyState {
    unsigned changes; /* LegacyChange bits, which deriving the stages clears */
    MatrixStack matrices[STACK_COUNT];
    TransformState transform;
    LightingState lighting;
    LegacyUnit units[LEGACY_TEXTURE_UNITS];
    GLfloat lod_biases[MAX_TEXTURE_UNITS]; /* by texture unit; a change dirties PART_TEXTURES */
    FogState fog;
    PointState point;
    LineStipple line_stipple;
    PolygonStipple polygon_stipple;
    ColourState colour;
    RasterPosition raster;
    PixelState pixels;
    RenderModeState render_mode;
    GLfloat clear_accum[4];
    Evaluators evaluators;

    AttribFrame *attrib_stack[MAX_ATTRIB_DEPTH];
    ClientAttribFrame *client_attrib_stack[MAX_ATTRIB_DEPTH];
    GLint attrib_depth, client_attrib_depth;

    LegacyStages *stages;
} LegacyState;

/* The state's row among the topics. The first sets ctx->legacy. */
bool legacy_state_create(Context *ctx);
void legacy_state_destroy(Context *ctx);
bool legacy_state_enable(Context *ctx, GLenum cap, bool enabled);
bool legacy_state_is_enabled(const Context *ctx, GLenum cap, bool *enabled);
bool legacy_state_get(Context *ctx, GLenum pname, GLenum type, void *data);

/* Programs often set what is already set, which then costs nothing at the next draw. */
static inline void legacy_store(LegacyState *legacy, void *field, const void *value, size_t size,
                                unsigned changes)
{
    if (memcmp(field, value, size) != 0)
        legacy->changes |= changes;
    memcpy(field, value, size);
}

/* NULL, after recording an error, if the active unit is one that only shaders can use. */
LegacyUnit *legacy_active_unit(Context *ctx);
/* Takes a plane from object coordinates. */
void transform_plane_to_eye(const LegacyState *legacy, GLfloat plane[4]);

/* False if `pname` is not one of the old parameters of points. */
bool legacy_point_parameter(Context *ctx, GLenum pname, ParameterInput input);
/* glClampColor for the vertex and fragment targets, once its arguments have been checked. */
void legacy_clamp_colour(Context *ctx, GLenum target, GLenum clamp);
