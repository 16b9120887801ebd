/* What glGet finds of the compatibility profile's state. */
#include "gl/legacy/setting.h"

#define INTEGER(pname, member) CHOICE(pname, LegacyState, member, NULL)

static const Setting stored[] = {
    INTEGER(GL_MATRIX_MODE, transform.matrix_mode),
    INTEGER(GL_MODELVIEW_STACK_DEPTH, matrices[STACK_MODELVIEW].depth),
    INTEGER(GL_PROJECTION_STACK_DEPTH, matrices[STACK_PROJECTION].depth),
    INTEGER(GL_ATTRIB_STACK_DEPTH, attrib_depth),
    INTEGER(GL_CLIENT_ATTRIB_STACK_DEPTH, client_attrib_depth),

    INTEGER(GL_SHADE_MODEL, lighting.shade_model),
    INTEGER(GL_COLOR_MATERIAL_FACE, lighting.colour_material_face),
    INTEGER(GL_COLOR_MATERIAL_PARAMETER, lighting.colour_material_mode),
    INTEGER(GL_CLAMP_VERTEX_COLOR, lighting.clamp_vertex_colour),

    INTEGER(GL_LINE_STIPPLE_PATTERN, line_stipple.pattern),
    INTEGER(GL_LINE_STIPPLE_REPEAT, line_stipple.factor),
    INTEGER(GL_ALPHA_TEST_FUNC, colour.alpha_function),
    FRAGMENT_COLOUR(GL_ALPHA_TEST_REF, LegacyState, colour.alpha_reference, 1),
    INTEGER(GL_CLAMP_FRAGMENT_COLOR, colour.clamp_fragment_colour),
    INTEGER(GL_INDEX_WRITEMASK, colour.index_mask),
    NUMBERS(GL_INDEX_CLEAR_VALUE, LegacyState, colour.clear_index, 1),

    SWITCH(GL_CURRENT_RASTER_POSITION_VALID, LegacyState, raster.valid),
    NUMBERS(GL_CURRENT_RASTER_POSITION, LegacyState, raster.position, 4),
    NUMBERS(GL_CURRENT_RASTER_DISTANCE, LegacyState, raster.distance, 1),
    NUMBERS(GL_CURRENT_RASTER_INDEX, LegacyState, raster.index, 1),
    COLOUR(GL_CURRENT_RASTER_COLOR, LegacyState, raster.colour),
    COLOUR(GL_CURRENT_RASTER_SECONDARY_COLOR, LegacyState, raster.secondary_colour),

    INTEGER(GL_MAP1_GRID_SEGMENTS, evaluators.grids[0].segments),
    NUMBERS(GL_MAP1_GRID_DOMAIN, LegacyState, evaluators.grids[0].domains, 2),
    SETTING(GL_MAP2_GRID_SEGMENTS, LegacyState, evaluators.grids[1].segments, SETTING_CHOICE, 2, NULL),
    NUMBERS(GL_MAP2_GRID_DOMAIN, LegacyState, evaluators.grids[1].domains, 4),
    {0},
};

static const Property constants[] = {
    {GL_MAX_LIGHTS, LEGACY_LIGHTS},
    {GL_MAX_TEXTURE_UNITS, LEGACY_TEXTURE_UNITS},
    {GL_MAX_TEXTURE_COORDS, LEGACY_TEXTURE_UNITS},
    {GL_MAX_MODELVIEW_STACK_DEPTH, MAX_MATRIX_DEPTH},
    {GL_MAX_PROJECTION_STACK_DEPTH, MAX_MATRIX_DEPTH},
    {GL_MAX_TEXTURE_STACK_DEPTH, MAX_MATRIX_DEPTH},
    {GL_MAX_ATTRIB_STACK_DEPTH, MAX_ATTRIB_DEPTH},
    {GL_MAX_CLIENT_ATTRIB_STACK_DEPTH, MAX_ATTRIB_DEPTH},
    {GL_MAX_EVAL_ORDER, MAX_MAP_ORDER},
    {GL_QUADS_FOLLOW_PROVOKING_VERTEX_CONVENTION, GL_TRUE},
};

static bool get_matrix(Context *ctx, GLenum pname, GLenum type, void *data)
{
    /* Each three are in the order of the stacks. */
    static const GLenum names[] = {
        GL_MODELVIEW_MATRIX,           GL_PROJECTION_MATRIX,           GL_TEXTURE_MATRIX,
        GL_TRANSPOSE_MODELVIEW_MATRIX, GL_TRANSPOSE_PROJECTION_MATRIX, GL_TRANSPOSE_TEXTURE_MATRIX,
    };
    int index = ENUM_INDEX(names, pname);
    if (index < 0)
        return false;
    bool is_texture = index % 3 == STACK_TEXTURE;
    if (is_texture && !legacy_active_unit(ctx))
        return true;
    const Matrix *top = &ctx->legacy->matrices[index % 3 + (is_texture ? ctx->textures.active_unit : 0)].top;
    Matrix matrix = index < 3 ? *top : matrix_transpose(top);
    state_value_convert(VALUE_FLOAT, matrix.columns, 16, type, data);
    return true;
}

static bool get_unit_state(Context *ctx, GLenum pname, GLenum type, void *data)
{
    if (pname != GL_TEXTURE_STACK_DEPTH && pname != GL_CURRENT_RASTER_TEXTURE_COORDS)
        return false;
    if (!legacy_active_unit(ctx))
        return true;
    unsigned unit = ctx->textures.active_unit;
    if (pname == GL_TEXTURE_STACK_DEPTH)
        state_value_convert(VALUE_INT, &ctx->legacy->matrices[STACK_TEXTURE + unit].depth, 1, type, data);
    else
        state_value_convert(VALUE_FLOAT, ctx->legacy->raster.texture_coordinates[unit], 4, type, data);
    return true;
}

bool legacy_state_get(Context *ctx, GLenum pname, GLenum type, void *data)
{
    static const Setting *const tables[] = {stored, light_model_settings, fog_settings, point_settings};
    if (get_matrix(ctx, pname, type, data) || get_unit_state(ctx, pname, type, data))
        return true;
    for (size_t i = 0; i < COUNT(tables); i++) {
        const Setting *setting = setting_find(tables[i], pname);
        if (setting) {
            setting_convert(ctx, setting, ctx->legacy, type, data);
            return true;
        }
    }
    GLint64 constant;
    if (!property_find(constants, COUNT(constants), pname, &constant))
        return false;
    state_value_convert(VALUE_INT64, &constant, 1, type, data);
    return true;
}
