#include "gl/legacy/derived_uniforms.h"

#include <float.h>
#include <math.h>

#include "gl/context.h"
#include "gl/legacy/state.h"

#define COPY(to, from) memcpy(to, from, sizeof(to))

/* ---- Transforms ---- */

static Matrix model_view_projection(const LegacyState *state)
{
    return matrix_multiply(&state->matrices[STACK_PROJECTION].top, &state->matrices[STACK_MODELVIEW].top);
}

/* Stores the forms after FORM_PLAIN, which lie `stride` matrices apart. */
static void store_other_forms(float (*forms)[16], size_t stride, const Matrix *matrix)
{
    Matrix transpose = matrix_transpose(matrix), inverse = matrix_inverse(matrix);
    Matrix both = matrix_transpose(&inverse);
    COPY(forms[FORM_TRANSPOSE * stride], transpose.columns);
    COPY(forms[FORM_INVERSE * stride], inverse.columns);
    COPY(forms[FORM_INVERSE_TRANSPOSE * stride], both.columns);
}

static void derive_model_view(LegacyUniforms *values, const Context *ctx)
{
    COPY(values->model_view[FORM_PLAIN], ctx->legacy->matrices[STACK_MODELVIEW].top.columns);
}

static void derive_model_view_forms(LegacyUniforms *values, const Context *ctx)
{
    store_other_forms(values->model_view, 1, &ctx->legacy->matrices[STACK_MODELVIEW].top);
}

static void derive_projection(LegacyUniforms *values, const Context *ctx)
{
    const Matrix *projection = &ctx->legacy->matrices[STACK_PROJECTION].top;
    COPY(values->projection[FORM_PLAIN], projection->columns);
    store_other_forms(values->projection, 1, projection);
}

static void derive_product(LegacyUniforms *values, const Context *ctx)
{
    Matrix product = model_view_projection(ctx->legacy);
    COPY(values->model_view_projection[FORM_PLAIN], product.columns);
}

static void derive_product_forms(LegacyUniforms *values, const Context *ctx)
{
    Matrix product = model_view_projection(ctx->legacy);
    store_other_forms(values->model_view_projection, 1, &product);
}

static void derive_texture_matrices(LegacyUniforms *values, const Context *ctx)
{
    for (unsigned unit = 0; unit < LEGACY_TEXTURE_UNITS; unit++)
        COPY(values->texture_matrices[unit], ctx->legacy->matrices[STACK_TEXTURE + unit].top.columns);
}

static void derive_texture_matrix_forms(LegacyUniforms *values, const Context *ctx)
{
    for (unsigned unit = 0; unit < LEGACY_TEXTURE_UNITS; unit++)
        store_other_forms(&values->texture_matrices[unit], LEGACY_TEXTURE_UNITS,
                          &ctx->legacy->matrices[STACK_TEXTURE + unit].top);
}

/* The inverse transpose of a 3 by 3 matrix has the cross products of its columns, over its determinant. */
static void derive_normal_matrix(LegacyUniforms *values, const Context *ctx)
{
    const float(*columns)[4] = ctx->legacy->matrices[STACK_MODELVIEW].top.columns;
    double crosses[3][3];
    for (unsigned i = 0; i < 3; i++) {
        const float *x = columns[(i + 1) % 3], *y = columns[(i + 2) % 3];
        crosses[i][0] = (double)x[1] * y[2] - (double)x[2] * y[1];
        crosses[i][1] = (double)x[2] * y[0] - (double)x[0] * y[2];
        crosses[i][2] = (double)x[0] * y[1] - (double)x[1] * y[0];
    }
    double determinant =
        columns[0][0] * crosses[0][0] + columns[0][1] * crosses[0][1] + columns[0][2] * crosses[0][2];
    double scale = 1 / determinant;
    for (unsigned column = 0; column < 3; column++)
        for (unsigned row = 0; row < 3; row++)
            values->normal_matrix[column][row] =
                determinant != 0 ? (float)(crosses[column][row] * scale) : column == row;

    const float *last = values->normal_matrix[2];
    values->normal_scale = 1 / sqrtf(last[0] * last[0] + last[1] * last[1] + last[2] * last[2]);
}

static void derive_clip_planes(LegacyUniforms *values, const Context *ctx)
{
    COPY(values->clip_planes, ctx->legacy->transform.clip_planes);
}

static void derive_texgen(LegacyUniforms *values, const Context *ctx)
{
    for (unsigned unit = 0; unit < LEGACY_TEXTURE_UNITS; unit++) {
        for (unsigned i = 0; i < 4; i++) {
            COPY(values->eye_planes[i][unit], ctx->legacy->units[unit].texgen[i].eye_plane);
            COPY(values->object_planes[i][unit], ctx->legacy->units[unit].texgen[i].object_plane);
        }
    }
}

/* ---- Lighting ---- */

static void normalize(float vector[3])
{
    float length = sqrtf(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
    for (unsigned i = 0; i < 3 && length > 0; i++)
        vector[i] /= length;
}

static void derive_light(LightSourceParameters *to, const Light *light)
{
    COPY(to->colours[0], light->ambient);
    COPY(to->colours[1], light->diffuse);
    COPY(to->colours[2], light->specular);
    COPY(to->position, light->position);
    COPY(to->spot_direction, light->spot_direction);
    COPY(to->attenuation, light->attenuation);
    to->spot_exponent = light->spot_exponent;
    to->spot_cutoff = light->spot_cutoff;
    to->spot_cos_cutoff = light_is_spot(light) ? (float)degrees_cosine(light->spot_cutoff) : -1;

    COPY(to->half_vector, light->position);
    normalize(to->half_vector);
    to->half_vector[2] += 1;
    normalize(to->half_vector);
    to->half_vector[3] = 1;
}

static void derive_lights(LegacyUniforms *values, const Context *ctx)
{
    for (unsigned i = 0; i < LEGACY_LIGHTS; i++)
        derive_light(&values->lights[i], &ctx->legacy->lighting.lights[i]);
    COPY(values->light_model_ambient, ctx->legacy->lighting.ambient);
}

static void derive_materials(LegacyUniforms *values, const Context *ctx)
{
    const LightingState *lighting = &ctx->legacy->lighting;
    for (size_t face = 0; face < 2; face++)
        memcpy(&values->materials[face], &lighting->materials[MATERIAL_PROPERTIES * face],
               sizeof(MaterialParameters));
    FOR_EACH_BIT (i, material_tracked(lighting))
        COPY(values->materials[i / MATERIAL_PROPERTIES].colours[i % MATERIAL_PROPERTIES],
             ctx->vertices.current[LEGACY_COLOUR]);
}

/* Alpha is the material's. */
static void multiply_colours(float product[4], const float light[4], const float material[4])
{
    for (unsigned i = 0; i < 3; i++)
        product[i] = light[i] * material[i];
    product[3] = material[3];
}

static void derive_light_products(LegacyUniforms *values, const Context *ctx)
{
    derive_materials(values, ctx);
    derive_lights(values, ctx);
    for (unsigned face = 0; face < 2; face++) {
        float(*material)[4] = values->materials[face].colours, *scene = values->scene_colours[face];
        for (unsigned i = 0; i < 3; i++)
            scene[i] = material[MATERIAL_EMISSION][i] +
                       material[MATERIAL_AMBIENT][i] * values->light_model_ambient[i];
        scene[3] = material[MATERIAL_DIFFUSE][3];
        for (unsigned light = 0; light < LEGACY_LIGHTS; light++)
            for (unsigned term = 0; term < 3; term++)
                multiply_colours(values->light_products[face][light][term],
                                 values->lights[light].colours[term], material[MATERIAL_AMBIENT + term]);
    }
}

/* ---- Rasterisation and fragments ---- */

static void derive_environments(LegacyUniforms *values, const Context *ctx)
{
    for (unsigned unit = 0; unit < LEGACY_TEXTURE_UNITS; unit++)
        COPY(values->environment_colours[unit], ctx->legacy->units[unit].environment.colour);
}

static void derive_point(LegacyUniforms *values, const Context *ctx)
{
    const PointState *point = &ctx->legacy->point;
    values->point = (PointParameters){ctx->fixed.point_size, point->size_min, point->size_max,
                                      ctx->fixed.point_fade_threshold};
    COPY(values->point.attenuation, point->attenuation);
}

static void derive_fog(LegacyUniforms *values, const Context *ctx)
{
    const FogState *fog = &ctx->legacy->fog;
    values->fog = (FogParameters){.density = fog->density, .start = fog->start, .end = fog->end};
    /* A range of nothing is a step. Infinity would make a NaN at the step itself. */
    values->fog.scale = fog->end != fog->start ? 1 / (fog->end - fog->start) : FLT_MAX;
    COPY(values->fog.colour, fog->colour);
}

static void derive_alpha_reference(LegacyUniforms *values, const Context *ctx)
{
    values->alpha_reference = ctx->legacy->colour.alpha_reference;
}

static void derive_stipples(LegacyUniforms *values, const Context *ctx)
{
    values->line_stipple = (uint32_t)ctx->legacy->line_stipple.pattern;
    values->line_stipple_factor = (float)ctx->legacy->line_stipple.factor;
    COPY(values->polygon_stipple, ctx->legacy->polygon_stipple.rows);
}

static void derive_top_row(LegacyUniforms *values, const Context *ctx)
{
    values->top_row = ctx->render.targets.height - 1;
}

/* ---- Sections ---- */

/* A section runs up to the next. One without `changes` depends on state that announces none. */
static const struct {
    uint32_t first_word;
    unsigned changes;
    void (*derive)(LegacyUniforms *values, const Context *ctx);
} sections[] = {
    {LEGACY_WORD(model_view), CHANGED_MODELVIEW, derive_model_view},
    {LEGACY_WORD(model_view[1]), CHANGED_MODELVIEW, derive_model_view_forms},
    {LEGACY_WORD(projection), CHANGED_PROJECTION, derive_projection},
    {LEGACY_WORD(model_view_projection), CHANGED_MODELVIEW | CHANGED_PROJECTION, derive_product},
    {LEGACY_WORD(model_view_projection[1]), CHANGED_MODELVIEW | CHANGED_PROJECTION, derive_product_forms},
    {LEGACY_WORD(texture_matrices), CHANGED_TEXTURE_MATRICES, derive_texture_matrices},
    {LEGACY_WORD(texture_matrices[LEGACY_TEXTURE_UNITS]), CHANGED_TEXTURE_MATRICES,
     derive_texture_matrix_forms},
    {LEGACY_WORD(normal_matrix), CHANGED_MODELVIEW, derive_normal_matrix},
    {LEGACY_WORD(clip_planes), CHANGED_CLIP_PLANES, derive_clip_planes},
    {LEGACY_WORD(eye_planes), CHANGED_TEXGEN, derive_texgen},
    {LEGACY_WORD(environment_colours), CHANGED_ENVIRONMENTS, derive_environments},
    {LEGACY_WORD(point), 0, derive_point},
    {LEGACY_WORD(fog), CHANGED_FOG, derive_fog},
    {LEGACY_WORD(lights), CHANGED_LIGHTS, derive_lights},
    {LEGACY_WORD(materials), CHANGED_MATERIALS, derive_materials},
    {LEGACY_WORD(scene_colours), CHANGED_LIGHTS | CHANGED_MATERIALS, derive_light_products},
    {LEGACY_WORD(alpha_reference), CHANGED_ALPHA_REFERENCE, derive_alpha_reference},
    {LEGACY_WORD(line_stipple), CHANGED_STIPPLES, derive_stipples},
    {LEGACY_WORD(top_row), 0, derive_top_row},
};

uint32_t derived_uniforms_sections(uint32_t first_word, uint32_t count)
{
    uint32_t found = 0;
    for (size_t i = 0; i < COUNT(sections) && sections[i].first_word < first_word + count; i++)
        if (i + 1 == COUNT(sections) || sections[i + 1].first_word > first_word)
            found |= 1U << i;
    return found;
}

void derived_uniforms_invalidate(DerivedUniforms *uniforms, unsigned changes)
{
    FOR_EACH_BIT (i, uniforms->fresh)
        if (sections[i].changes & changes)
            uniforms->fresh &= ~(1U << i);
}

void derived_uniforms_refresh(DerivedUniforms *uniforms, const Context *ctx, uint32_t wanted)
{
    FOR_EACH_BIT (i, wanted & ~uniforms->fresh) {
        sections[i].derive(&uniforms->values, ctx);
        if (sections[i].changes)
            uniforms->fresh |= 1U << i;
    }
}
