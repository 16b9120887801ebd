/* glRasterPos and glWindowPos. */
#include "gl/context.h"
#include "gl/legacy/stages.h"
#include "gl/legacy/state.h"

/* Runs the vertex stage alone, on the current values and a position. */
static bool shade_vertex(Context *ctx, const GLfloat position[4], CapturedVertex *vertex)
{
    RenderState *render = &ctx->render;
    if (!context_derive_stages(ctx))
        return false;
    FOR_EACH_BIT (i, render->stages[STAGE_VERTEX]->attributes) {
        const void *value = i == LEGACY_VERTEX || i == 0 ? (const void *)position : ctx->vertices.current[i];
        render->attributes[i] = (VertexAttribute){0};
        memcpy(render->attributes[i].value, value, sizeof render->attributes[i].value);
    }
    ctx->dirty |= PART_ATTRIBUTES;

    Stage *geometry = render->stages[STAGE_GEOMETRY];
    render->stages[STAGE_GEOMETRY] = NULL;
    CapturedPrimitives points;
    bool is_shaded = vertex_capture_run(ctx, &(Draw){TOPOLOGY_POINTS, 1, 1}, sizeof *vertex, &points);
    render->stages[STAGE_GEOMETRY] = geometry;
    if (is_shaded)
        *vertex = captured_vertex(&points, 0, 0);
    return is_shaded;
}

static void set_raster_position(Context *ctx, const CapturedVertex *vertex)
{
    RasterPosition *raster = &ctx->legacy->raster;
    raster->valid = true;
    raster->distance = vertex->fog_coordinate;
    raster->index = ctx->vertices.current_index;
    memcpy(raster->position, vertex->position, sizeof raster->position);
    memcpy(raster->colour, vertex->colours[0], sizeof raster->colour);
    memcpy(raster->secondary_colour, vertex->secondary_colour, sizeof raster->secondary_colour);
    memcpy(raster->texture_coordinates, vertex->texture_coordinates, sizeof raster->texture_coordinates);
    render_mode_hit(ctx, vertex->position[2]);
}

void gl_RasterPos(Context *ctx, GLfloat x, GLfloat y, GLfloat z, GLfloat w)
{
    CapturedVertex point[MAX_CLIPPED_CORNERS];
    legacy_stages_set_purpose(ctx, PURPOSE_VERTICES);
    bool is_shaded = shade_vertex(ctx, (const GLfloat[]){x, y, z, w}, point);
    if (!render_mode_diverts(ctx))
        legacy_stages_set_purpose(ctx, PURPOSE_DRAW);
    if (!is_shaded)
        return;

    ctx->legacy->raster.valid = captured_clip(&ctx->render.raster, point, 1);
    if (ctx->legacy->raster.valid) {
        captured_project(&ctx->render.raster, point);
        set_raster_position(ctx, point);
    }
}

static void current_colour(const Context *ctx, LegacyAttribute attribute, float colour[4])
{
    bool clamps = framebuffer_clamps(ctx, ctx->legacy->lighting.clamp_vertex_colour);
    for (unsigned i = 0; i < 4; i++) {
        float value = bits_float(ctx->vertices.current[attribute][i]);
        colour[i] = clamps ? clamp_to_unit(value) : value;
    }
}

void gl_WindowPos(Context *ctx, GLfloat x, GLfloat y, GLfloat z)
{
    float near = ctx->render.raster.viewports[0].depth_near, far = ctx->render.raster.viewports[0].depth_far;
    CapturedVertex vertex = {{x, y, near + clamp_to_unit(z) * (far - near), 1}};
    current_colour(ctx, LEGACY_COLOUR, vertex.colours[0]);
    current_colour(ctx, LEGACY_SECONDARY_COLOUR, vertex.secondary_colour);
    memcpy(vertex.texture_coordinates, ctx->vertices.current + LEGACY_TEXTURE_COORDINATES,
           sizeof vertex.texture_coordinates);
    if (ctx->legacy->fog.coordinate_source == GL_FOG_COORD)
        vertex.fog_coordinate = bits_float(ctx->vertices.current[LEGACY_FOG_COORDINATE][0]);
    set_raster_position(ctx, &vertex);
}
