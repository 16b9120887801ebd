/* Lights, materials, the light model and the shade model. */
#include "gl/legacy/immediate.h"
#include "gl/legacy/setting.h"

enum { MAX_EXPONENT = 128 };

/* ---- Lights ---- */

static const Setting light_settings[] = {
    NUMBERS(GL_POSITION, Light, position, 4),
    COLOUR(GL_AMBIENT, Light, ambient),
    COLOUR(GL_DIFFUSE, Light, diffuse),
    COLOUR(GL_SPECULAR, Light, specular),
    NUMBERS(GL_SPOT_DIRECTION, Light, spot_direction, 3),
    NUMBER(GL_SPOT_EXPONENT, Light, spot_exponent, 0, MAX_EXPONENT),
    NUMBER(GL_SPOT_CUTOFF, Light, spot_cutoff, 0, 180),
    NUMBER(GL_CONSTANT_ATTENUATION, Light, attenuation[0], 0, INFINITY),
    NUMBER(GL_LINEAR_ATTENUATION, Light, attenuation[1], 0, INFINITY),
    NUMBER(GL_QUADRATIC_ATTENUATION, Light, attenuation[2], 0, INFINITY),
    {0},
};

static Light *find_light(Context *ctx, GLenum name)
{
    REQUIRE_OR(NULL, name - GL_LIGHT0 < LEGACY_LIGHTS, GL_INVALID_ENUM,
               "light is %s, not GL_LIGHT0 to GL_LIGHT%d", enum_name(name), LEGACY_LIGHTS - 1);
    return &ctx->legacy->lighting.lights[name - GL_LIGHT0];
}

static unsigned light_traits(const Light *light)
{
    return light_is_positional(light) | light_is_spot(light) << 1 | light_attenuates(light) << 2;
}

static void set_light(Context *ctx, GLenum name, GLenum pname, ParameterInput input)
{
    Light *light = find_light(ctx, name);
    if (!light)
        return;
    GLfloat cutoff = pname == GL_SPOT_CUTOFF ? parameter_read_float(input) : 0;
    REQUIRE(cutoff <= 90 || cutoff == 180, GL_INVALID_VALUE, "GL_SPOT_CUTOFF is above 90, and is not 180");
    unsigned traits = light_traits(light);
    if (!setting_set(ctx, light_settings, light, pname, input, CHANGED_LIGHTS))
        return;

    const Matrix *modelview = &ctx->legacy->matrices[STACK_MODELVIEW].top;
    if (pname == GL_POSITION || pname == GL_SPOT_DIRECTION) {
        GLfloat *stored = pname == GL_POSITION ? light->position : light->spot_direction, eye[4] = {0};
        size_t size = pname == GL_POSITION ? sizeof light->position : sizeof light->spot_direction;
        memcpy(eye, stored, size);
        matrix_transform(modelview, eye, eye);
        legacy_store(ctx->legacy, stored, eye, size, CHANGED_LIGHTS);
    }
    if (light_traits(light) != traits)
        ctx->legacy->changes |= CHANGED_KEY;
}

static void get_light(Context *ctx, GLenum name, GLenum pname, GLenum type, void *data)
{
    const Light *light = find_light(ctx, name);
    if (light)
        setting_get(ctx, light_settings, light, pname, type, data);
}

PARAMETER_COMMANDS(Light, set_light, (Context * ctx, GLenum light, GLenum pname), (ctx, light, pname))
SETTING_QUERIES(Light, get_light)

/* ---- The light model ---- */

static const GLenum colour_controls[] = {GL_SINGLE_COLOR, GL_SEPARATE_SPECULAR_COLOR, 0};

const Setting light_model_settings[] = {
    COLOUR(GL_LIGHT_MODEL_AMBIENT, LegacyState, lighting.ambient),
    SWITCH(GL_LIGHT_MODEL_LOCAL_VIEWER, LegacyState, lighting.local_viewer),
    SWITCH(GL_LIGHT_MODEL_TWO_SIDE, LegacyState, lighting.two_sided),
    CHOICE(GL_LIGHT_MODEL_COLOR_CONTROL, LegacyState, lighting.colour_control, colour_controls),
    {0},
};

static void set_light_model(Context *ctx, GLenum pname, ParameterInput input)
{
    setting_set(ctx, light_model_settings, ctx->legacy, pname, input, CHANGED_LIGHTS);
}

PARAMETER_COMMANDS(LightModel, set_light_model, (Context * ctx, GLenum pname), (ctx, pname))

void gl_ShadeModel(Context *ctx, GLenum mode)
{
    REQUIRE(mode == GL_FLAT || mode == GL_SMOOTH, GL_INVALID_ENUM, "mode is %s, not GL_FLAT or GL_SMOOTH",
            enum_name(mode));
    legacy_store(ctx->legacy, &ctx->legacy->lighting.shade_model, &mode, sizeof mode, CHANGED_KEY);
}

/* ---- Materials ---- */

/* One parameter of one face, on its way in or out. */
typedef struct MaterialValue {
    GLfloat values[4];
} MaterialValue;

static const Setting material_settings[] = {
    COLOUR(GL_AMBIENT_AND_DIFFUSE, MaterialValue, values), /* first, as only setting takes it */
    COLOUR(GL_EMISSION, MaterialValue, values),
    COLOUR(GL_AMBIENT, MaterialValue, values),
    COLOUR(GL_DIFFUSE, MaterialValue, values),
    COLOUR(GL_SPECULAR, MaterialValue, values),
    NUMBER(GL_SHININESS, MaterialValue, values, 0, MAX_EXPONENT),
    NUMBERS(GL_COLOR_INDEXES, MaterialValue, values, 3),
    {0},
};

unsigned material_mask(GLenum face, GLenum pname)
{
    static const GLenum properties[] = {
        [MATERIAL_EMISSION] = GL_EMISSION,   [MATERIAL_AMBIENT] = GL_AMBIENT,
        [MATERIAL_DIFFUSE] = GL_DIFFUSE,     [MATERIAL_SPECULAR] = GL_SPECULAR,
        [MATERIAL_SHININESS] = GL_SHININESS,
    };
    int property = ENUM_INDEX(properties, pname);
    unsigned both = pname == GL_AMBIENT_AND_DIFFUSE ? 1U << MATERIAL_AMBIENT | 1U << MATERIAL_DIFFUSE : 0;
    unsigned front = property >= 0 ? 1U << property : both, back = front << MATERIAL_PROPERTIES;
    return face == GL_FRONT ? front : face == GL_BACK ? back : face == GL_FRONT_AND_BACK ? front | back : 0;
}

void material_settle(Context *ctx)
{
    LightingState *lighting = &ctx->legacy->lighting;
    FOR_EACH_BIT (i, material_tracked(lighting))
        legacy_store(ctx->legacy, lighting->materials[i], ctx->vertices.current[LEGACY_COLOUR],
                     sizeof lighting->materials[i], CHANGED_MATERIALS);
}

static void set_material(Context *ctx, GLenum face, GLenum pname, ParameterInput input)
{
    REQUIRE(material_mask(face, GL_AMBIENT), GL_INVALID_ENUM,
            "face is %s, not GL_FRONT, GL_BACK or GL_FRONT_AND_BACK", enum_name(face));
    MaterialValue value = {0};
    if (!setting_set(ctx, material_settings, &value, pname, input, 0))
        return;
    LightingState *lighting = &ctx->legacy->lighting;
    for (int back = 0; pname == GL_COLOR_INDEXES && back < 2; back++)
        if (face != (back ? GL_FRONT : GL_BACK))
            memcpy(lighting->colour_indexes[back], &value, sizeof lighting->colour_indexes[back]);
    FOR_EACH_BIT (i, material_mask(face, pname) & ~material_tracked(lighting)) {
        if (immediate_is_open(ctx))
            immediate_material(ctx, LEGACY_MATERIAL + (unsigned)i, lighting->materials[i], value.values);
        legacy_store(ctx->legacy, lighting->materials[i], &value, sizeof value, CHANGED_MATERIALS);
    }
}

static void get_material(Context *ctx, GLenum face, GLenum pname, GLenum type, void *data)
{
    REQUIRE(face == GL_FRONT || face == GL_BACK, GL_INVALID_ENUM, "face is %s, not GL_FRONT or GL_BACK",
            enum_name(face));
    material_settle(ctx);
    const LightingState *lighting = &ctx->legacy->lighting;
    unsigned mask = material_mask(face, pname);
    const GLfloat *values =
        mask ? lighting->materials[__builtin_ctz(mask)] : lighting->colour_indexes[face == GL_BACK];
    setting_get(ctx, material_settings + 1, values, pname, type, data);
}

PARAMETER_COMMANDS(Material, set_material, (Context * ctx, GLenum face, GLenum pname), (ctx, face, pname))
SETTING_QUERIES(Material, get_material)

void gl_ColorMaterial(Context *ctx, GLenum face, GLenum mode)
{
    REQUIRE(material_mask(face, mode) && mode != GL_SHININESS, GL_INVALID_ENUM,
            "face %s and mode %s name no colour of a material", enum_name(face), enum_name(mode));
    material_settle(ctx);
    LightingState *lighting = &ctx->legacy->lighting;
    legacy_store(ctx->legacy, &lighting->colour_material_face, &face, sizeof face, CHANGED_KEY);
    legacy_store(ctx->legacy, &lighting->colour_material_mode, &mode, sizeof mode, CHANGED_KEY);
}
