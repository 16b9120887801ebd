/* The lighting equation (section 12.2.1 of the OpenGL 4.6 compatibility profile).
 *
 * The light that arrives is summed first, and multiplied by the material once, so the code is the same
 * wherever the material comes from. What depends on uniforms alone, such as a distant light's half vector,
 * needs no special case: the compiler computes it once.
 */
#include "gl/legacy/stage_builder.h"

enum { AMBIENT, DIFFUSE, SPECULAR };

typedef struct Lighting {
    IrBuilder *b;
    const LightingKey *key;
    unsigned face;
    IrVector position, normal, to_viewer;
    IrValue shininess, is_shiny;
    IrVector arriving[3]; /* ambient, diffuse and specular */
} Lighting;

#define LIGHT_WORD(light, member) \
    (LEGACY_WORD(lights[0].member) + (light) * (uint32_t)(sizeof(LightSourceParameters) / 4))

static bool material_varies(const Lighting *l, MaterialProperty property)
{
    return (l->key->from_colour | l->key->from_attribute) >> (MATERIAL_PROPERTIES * l->face + property) & 1;
}

static IrVector material(const Lighting *l, MaterialProperty property)
{
    unsigned index = MATERIAL_PROPERTIES * l->face + property;
    if (material_varies(l, property))
        return read_attribute(l->b,
                              l->key->from_colour >> index & 1 ? LEGACY_COLOUR : LEGACY_MATERIAL + index);
    uint32_t first = l->face ? LEGACY_WORD(materials[1]) : LEGACY_WORD(materials[0]);
    return read_state_vector(l->b, first + 4 * property, property == MATERIAL_SHININESS ? 1 : 4);
}

/* A point at infinity keeps its direction. */
static IrVector without_w(IrBuilder *b, IrVector point)
{
    IrValue w = ir_select(b, ir_feq(b, point.at[3], ir_float(b, 0)), ir_float(b, 1), point.at[3]);
    return vector_scale(b, point, ir_reciprocal(b, w));
}

static IrValue spotlight(IrBuilder *b, unsigned light, IrVector direction)
{
    IrVector axis = vector_normalize(b, read_state_vector(b, LIGHT_WORD(light, spot_direction), 3));
    IrValue cosine = ir_fneg(b, vector_dot(b, direction, axis, 3));
    IrValue inside = ir_fle(b, read_state(b, LIGHT_WORD(light, spot_cos_cutoff)), cosine);
    return ir_select(b, inside, ir_pow(b, cosine, read_state(b, LIGHT_WORD(light, spot_exponent))),
                     ir_float(b, 0));
}

/* Many materials have no highlight, and a uniform branch spares them the power. */
static IrValue highlight(const Lighting *l, IrVector direction, IrValue facing)
{
    IrBuilder *b = l->b;
    IrVariable result = ir_variable(b, IR_FLOAT);
    ir_set(b, result, ir_float(b, 0));
    ir_if(b, l->is_shiny);
    IrVector half = vector_normalize(b, vector_scale_add(b, direction, ir_float(b, 1), l->to_viewer));
    IrValue power = ir_pow(b, ir_fmax(b, ir_float(b, 0), vector_dot(b, l->normal, half, 3)), l->shininess);
    ir_set(b, result, ir_select(b, ir_flt(b, ir_float(b, 0), facing), power, ir_float(b, 0)));
    ir_end_if(b);
    return ir_get(b, result);
}

static void add_light(Lighting *l, unsigned light)
{
    IrBuilder *b = l->b;
    unsigned features = l->key->lights[light];
    IrVector to_light = read_state_vector(b, LIGHT_WORD(light, position), 4);
    if (features & LIGHT_POSITIONAL)
        to_light = vector_scale_add(b, l->position, ir_float(b, -1), without_w(b, to_light));
    IrVector direction = vector_normalize(b, to_light);

    IrValue strength = features & LIGHT_ATTENUATED
                           ? attenuate(b, read_state_vector(b, LIGHT_WORD(light, attenuation), 3), to_light)
                           : ir_float(b, 1);
    if (features & LIGHT_SPOT)
        strength = ir_fmul(b, strength, spotlight(b, light, direction));
    IrValue facing = ir_fmax(b, ir_float(b, 0), vector_dot(b, l->normal, direction, 3));
    IrValue factors[] = {
        [AMBIENT] = strength,
        [DIFFUSE] = ir_fmul(b, strength, facing),
        [SPECULAR] = ir_fmul(b, strength, highlight(l, direction, facing)),
    };
    for (unsigned term = 0; term < COUNT(factors); term++) {
        IrVector colour = read_state_vector(b, LIGHT_WORD(light, colours) + 4 * term, 3);
        l->arriving[term] = vector_scale_add(b, colour, factors[term], l->arriving[term]);
    }
}

void fixed_lighting_build(IrBuilder *b, const LightingKey *key, unsigned face, IrVector position,
                          IrVector normal, IrVector colours[2])
{
    IrValue zero = ir_float(b, 0), one = ir_float(b, 1);
    IrVector black = {{zero, zero, zero, one}};
    Lighting l = {
        .b = b,
        .key = key,
        .face = face,
        .position = without_w(b, position),
        .normal = face ? vector_scale(b, normal, ir_float(b, -1)) : normal,
        .to_viewer = {{zero, zero, one}},
        .arriving = {read_state_vector(b, LEGACY_WORD(light_model_ambient), 3), black, black},
    };
    if (key->local_viewer)
        l.to_viewer = vector_normalize(b, vector_scale(b, l.position, ir_float(b, -1)));
    IrVector ambient = material(&l, MATERIAL_AMBIENT), diffuse = material(&l, MATERIAL_DIFFUSE);
    IrVector specular = material(&l, MATERIAL_SPECULAR);
    l.shininess = material(&l, MATERIAL_SHININESS).at[0];
    l.is_shiny = material_varies(&l, MATERIAL_SPECULAR)
                     ? ir_bool(b, true)
                     : ir_fne(b, vector_dot(b, specular, specular, 3), zero);

    for (unsigned light = 0; light < LEGACY_LIGHTS; light++)
        if (key->lights[light])
            add_light(&l, light);

    colours[0] = material(&l, MATERIAL_EMISSION);
    colours[0].at[3] = diffuse.at[3];
    colours[1] = black;
    IrVector *highlights = &colours[key->separate_specular];
    for (unsigned i = 0; i < 3; i++) {
        colours[0].at[i] = ir_fma(b, l.arriving[AMBIENT].at[i], ambient.at[i], colours[0].at[i]);
        colours[0].at[i] = ir_fma(b, l.arriving[DIFFUSE].at[i], diffuse.at[i], colours[0].at[i]);
        highlights->at[i] = ir_fma(b, l.arriving[SPECULAR].at[i], specular.at[i], highlights->at[i]);
    }
}
