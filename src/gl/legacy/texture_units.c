/* What a texture unit has for fixed function: coordinate generation, and its environment. */
#include "gl/legacy/setting.h"

LegacyUnit *legacy_active_unit(Context *ctx)
{
    unsigned unit = ctx->textures.active_unit;
    REQUIRE_OR(NULL, unit < LEGACY_TEXTURE_UNITS, GL_INVALID_OPERATION,
               "the active texture unit, %u, is not below GL_MAX_TEXTURE_COORDS, %d", unit,
               LEGACY_TEXTURE_UNITS);
    return &ctx->legacy->units[unit];
}

/* ---- Coordinate generation ---- */

static const GLenum texgen_modes[] = {GL_OBJECT_LINEAR,  GL_EYE_LINEAR, GL_SPHERE_MAP,
                                      GL_REFLECTION_MAP, GL_NORMAL_MAP, 0};

static const Setting texgen_settings[] = {
    CHOICE(GL_TEXTURE_GEN_MODE, TexGen, mode, texgen_modes),
    NUMBERS(GL_OBJECT_PLANE, TexGen, object_plane, 4),
    NUMBERS(GL_EYE_PLANE, TexGen, eye_plane, 4),
    {0},
};

static TexGen *find_texgen(Context *ctx, GLenum coord)
{
    REQUIRE_OR(NULL, coord >= GL_S && coord <= GL_Q, GL_INVALID_ENUM,
               "coord is %s, not GL_S, GL_T, GL_R or GL_Q", enum_name(coord));
    LegacyUnit *unit = legacy_active_unit(ctx);
    return unit ? &unit->texgen[coord - GL_S] : NULL;
}

static void set_texgen(Context *ctx, GLenum coord, GLenum pname, ParameterInput input)
{
    TexGen *texgen = find_texgen(ctx, coord);
    if (!texgen)
        return;
    GLenum mode = pname == GL_TEXTURE_GEN_MODE ? (GLenum)parameter_read_int(input, 0) : GL_EYE_LINEAR;
    GLenum last = mode == GL_SPHERE_MAP                                ? GL_T
                  : mode == GL_REFLECTION_MAP || mode == GL_NORMAL_MAP ? GL_R
                                                                       : GL_Q;
    REQUIRE(coord <= last, GL_INVALID_ENUM, "%s does not generate %s", enum_name(mode), enum_name(coord));
    if (setting_set(ctx, texgen_settings, texgen, pname, input, CHANGED_TEXGEN) && pname == GL_EYE_PLANE) {
        transform_plane_to_eye(ctx->legacy, texgen->eye_plane);
        ctx->legacy->changes |= CHANGED_TEXGEN;
    }
}

static void get_texgen(Context *ctx, GLenum coord, GLenum pname, GLenum type, void *data)
{
    const TexGen *texgen = find_texgen(ctx, coord);
    if (texgen)
        setting_get(ctx, texgen_settings, texgen, pname, type, data);
}

PARAMETER_COMMANDS(TexGen, set_texgen, (Context * ctx, GLenum coord, GLenum pname), (ctx, coord, pname))
SETTING_QUERIES(TexGen, get_texgen)

void gl_TexGend(Context *ctx, GLenum coord, GLenum pname, GLdouble param)
{
    gl_TexGenf(ctx, coord, pname, (GLfloat)param);
}

void gl_TexGendv(Context *ctx, GLenum coord, GLenum pname, const GLdouble *params)
{
    GLfloat values[4] = {0};
    const Setting *setting = setting_find(texgen_settings, pname);
    for (unsigned i = 0; setting && i < setting->count; i++)
        values[i] = (GLfloat)params[i];
    gl_TexGenfv(ctx, coord, pname, values);
}

void gl_GetTexGendv(Context *ctx, GLenum coord, GLenum pname, GLdouble *params)
{
    get_texgen(ctx, coord, pname, GL_DOUBLE, params);
}

/* ---- Environments ---- */

#define ALPHA_FUNCTIONS GL_REPLACE, GL_MODULATE, GL_ADD, GL_ADD_SIGNED, GL_INTERPOLATE, GL_SUBTRACT

static const GLenum modes[] = {GL_MODULATE, GL_REPLACE, GL_DECAL, GL_BLEND, GL_ADD, GL_COMBINE, 0};
static const GLenum alpha_functions[] = {ALPHA_FUNCTIONS, 0};
static const GLenum rgb_functions[] = {ALPHA_FUNCTIONS, GL_DOT3_RGB,      GL_DOT3_RGBA,
                                       GL_DOT3_RGB_EXT, GL_DOT3_RGBA_EXT, 0};
static const GLenum sources[] = {
    GL_TEXTURE,  GL_CONSTANT, GL_PRIMARY_COLOR, GL_PREVIOUS, GL_TEXTURE0, GL_TEXTURE1, GL_TEXTURE2,
    GL_TEXTURE3, GL_TEXTURE4, GL_TEXTURE5,      GL_TEXTURE6, GL_TEXTURE7, 0,
};
static const GLenum alpha_operands[] = {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, 0};
static const GLenum rgb_operands[] = {GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_SRC_ALPHA,
                                      GL_ONE_MINUS_SRC_ALPHA, 0};

#define ARGUMENT(i) \
    CHOICE(GL_SRC##i##_RGB, TextureEnvironment, rgb.sources[i], sources), \
        CHOICE(GL_SRC##i##_ALPHA, TextureEnvironment, alpha.sources[i], sources), \
        CHOICE(GL_OPERAND##i##_RGB, TextureEnvironment, rgb.operands[i], rgb_operands), \
        CHOICE(GL_OPERAND##i##_ALPHA, TextureEnvironment, alpha.operands[i], alpha_operands)

static const Setting environment_settings[] = {
    CHOICE(GL_TEXTURE_ENV_MODE, TextureEnvironment, mode, modes),
    FRAGMENT_COLOUR(GL_TEXTURE_ENV_COLOR, TextureEnvironment, colour, 4),
    CHOICE(GL_COMBINE_RGB, TextureEnvironment, rgb.function, rgb_functions),
    CHOICE(GL_COMBINE_ALPHA, TextureEnvironment, alpha.function, alpha_functions),
    NUMBER(GL_RGB_SCALE, TextureEnvironment, rgb.scale, 1, 4),
    NUMBER(GL_ALPHA_SCALE, TextureEnvironment, alpha.scale, 1, 4),
    ARGUMENT(0),
    ARGUMENT(1),
    ARGUMENT(2),
    {0},
};

/* The owner of each of these is the value itself. */
static const Setting filter_settings[] = {
    {GL_TEXTURE_LOD_BIAS, 0, SETTING_NUMBERS, 1, NULL, -INFINITY, INFINITY}, {0}};
static const Setting sprite_settings[] = {{GL_COORD_REPLACE, 0, SETTING_FLAG, 1}, {0}};

typedef struct EnvironmentTarget {
    const Setting *settings; /* NULL after an error */
    void *owner;
} EnvironmentTarget;

/* A unit that only shaders can use takes an environment without error, and keeps it in `spare`. */
static EnvironmentTarget find_target(Context *ctx, GLenum target, TextureEnvironment *spare)
{
    LegacyState *legacy = ctx->legacy;
    unsigned unit = ctx->textures.active_unit;
    *spare = default_environment;
    if (target == GL_TEXTURE_ENV)
        return (EnvironmentTarget){environment_settings,
                                   unit < LEGACY_TEXTURE_UNITS ? &legacy->units[unit].environment : spare};
    if (target == GL_TEXTURE_FILTER_CONTROL)
        return (EnvironmentTarget){filter_settings, &legacy->lod_biases[unit]};
    REQUIRE_OR((EnvironmentTarget){0}, target == GL_POINT_SPRITE, GL_INVALID_ENUM,
               "target is %s, not GL_TEXTURE_ENV, GL_TEXTURE_FILTER_CONTROL or GL_POINT_SPRITE",
               enum_name(target));
    if (!legacy_active_unit(ctx))
        return (EnvironmentTarget){0};
    return (EnvironmentTarget){sprite_settings, &legacy->point.coord_replace[unit]};
}

static void set_environment(Context *ctx, GLenum target, GLenum pname, ParameterInput input)
{
    TextureEnvironment spare;
    EnvironmentTarget found = find_target(ctx, target, &spare);
    if (!found.settings)
        return;
    bool is_scale = target == GL_TEXTURE_ENV && (pname == GL_RGB_SCALE || pname == GL_ALPHA_SCALE);
    bool is_replace = target == GL_POINT_SPRITE && pname == GL_COORD_REPLACE;
    GLfloat value = is_scale || is_replace ? parameter_read_float(input) : 0;
    REQUIRE(!is_scale || value == 1 || value == 2 || value == 4, GL_INVALID_VALUE,
            "the scale is not 1, 2 or 4");
    REQUIRE(!is_replace || value == GL_TRUE || value == GL_FALSE, GL_INVALID_VALUE,
            "GL_COORD_REPLACE is not GL_TRUE or GL_FALSE");

    setting_set(ctx, found.settings, found.owner, pname, input,
                is_scale ? CHANGED_KEY : CHANGED_ENVIRONMENTS);
    if (target == GL_TEXTURE_FILTER_CONTROL)
        ctx->dirty |= PART_TEXTURES;
}

static void get_environment(Context *ctx, GLenum target, GLenum pname, GLenum type, void *data)
{
    TextureEnvironment spare;
    EnvironmentTarget found = find_target(ctx, target, &spare);
    if (found.settings)
        setting_get(ctx, found.settings, found.owner, pname, type, data);
}

PARAMETER_COMMANDS(TexEnv, set_environment, (Context * ctx, GLenum target, GLenum pname),
                   (ctx, target, pname))
SETTING_QUERIES(TexEnv, get_environment)
