/* Takes the primitives of a draw as far as rasterisation, and gives them to selection or feedback. Quads and
 * polygons come as triangles, which the specification allows. */
#include "gl/context.h"
#include "gl/legacy/render_mode.h"
#include "gl/legacy/stages.h"
#include "gl/legacy/state.h"
#include "kernel/topology.h"

typedef struct Primitive {
    CapturedVertex corners[MAX_CLIPPED_CORNERS];
    unsigned count;
    bool is_polygon, is_back;
    uint32_t tag; /* as topology_tag gives it */
} Primitive;

/* Only these have edge flags. The edges inside a quad or a polygon are never drawn. */
static void set_edge_flags(Primitive *triangle, Topology topology, bool first_provokes)
{
    bool has_flags =
        topology == TOPOLOGY_TRIANGLES || topology == TOPOLOGY_QUADS || topology == TOPOLOGY_POLYGON;
    for (unsigned i = 0; !has_flags && i < 3; i++)
        triangle->corners[i].edge_flag = 1;
    unsigned hub = first_provokes ? 0 : 2;
    if (triangle->tag & TAG_CONTINUES)
        triangle->corners[hub].edge_flag = 0;
    if (triangle->tag & TAG_UNFINISHED)
        triangle->corners[(hub + 2) % 3].edge_flag = 0;
}

static void shade_flat(Primitive *primitive, bool first_provokes)
{
    CapturedVertex provoking = primitive->corners[first_provokes ? 0 : primitive->count - 1];
    for (unsigned i = 0; i < primitive->count; i++)
        memcpy(primitive->corners[i].colours, provoking.colours, sizeof provoking.colours);
}

static bool faces_back(const RasterState *raster, const Primitive *polygon)
{
    double area = 0;
    for (unsigned i = 0; i < polygon->count; i++) {
        const float *a = polygon->corners[i].position,
                    *b = polygon->corners[(i + 1) % polygon->count].position;
        area += (double)a[0] * b[1] - (double)b[0] * a[1];
    }
    return (raster->front_is_clockwise != raster->upper_left_origin ? -area : area) <= 0;
}

static void feed_back(Context *ctx, GLenum token, const CapturedVertex *first, const CapturedVertex *second)
{
    render_mode_token(ctx, (GLfloat)token);
    render_mode_vertex(ctx, first);
    if (second)
        render_mode_vertex(ctx, second);
}

static void feed_back_polygon(Context *ctx, Primitive *polygon)
{
    CapturedVertex *corners = polygon->corners;
    for (unsigned i = 0; polygon->is_back && legacy_stages_are_two_sided(ctx) && i < polygon->count; i++)
        memcpy(corners[i].colours[0], corners[i].colours[1], sizeof corners[i].colours[0]);

    PolygonMode mode = ctx->render.raster.polygon_mode[polygon->is_back];
    if (mode == POLYGON_FILL) {
        render_mode_token(ctx, GL_POLYGON_TOKEN);
        render_mode_token(ctx, (GLfloat)polygon->count);
    }
    bool resets = !(polygon->tag & TAG_CONTINUES);
    for (unsigned i = 0; i < polygon->count; i++) {
        if (mode == POLYGON_FILL) {
            render_mode_vertex(ctx, &corners[i]);
        } else if (corners[i].edge_flag && mode == POLYGON_POINT) {
            feed_back(ctx, GL_POINT_TOKEN, &corners[i], NULL);
        } else if (corners[i].edge_flag) {
            feed_back(ctx, resets ? GL_LINE_RESET_TOKEN : GL_LINE_TOKEN, &corners[i],
                      &corners[(i + 1) % polygon->count]);
            resets = false;
        }
    }
}

static void finish_primitive(Context *ctx, Primitive *primitive)
{
    const RasterState *raster = &ctx->render.raster;
    CapturedVertex *corners = primitive->corners;
    primitive->count = captured_clip(raster, corners, primitive->count);
    for (unsigned i = 0; i < primitive->count; i++)
        captured_project(raster, &corners[i]);
    primitive->is_back = primitive->is_polygon && faces_back(raster, primitive);
    if (!primitive->count || (primitive->is_polygon && raster->cull[primitive->is_back]))
        return;

    if (ctx->legacy->render_mode.mode == GL_SELECT)
        for (unsigned i = 0; i < primitive->count; i++)
            render_mode_hit(ctx, corners[i].position[2]);
    else if (primitive->is_polygon)
        feed_back_polygon(ctx, primitive);
    else if (primitive->count == 2)
        feed_back(ctx, primitive->tag & TAG_CONTINUES ? GL_LINE_TOKEN : GL_LINE_RESET_TOKEN, corners,
                  corners + 1);
    else
        feed_back(ctx, GL_POINT_TOKEN, corners, NULL);
}

void render_mode_draw(Context *ctx, const Draw *draw)
{
    const RasterState *raster = &ctx->render.raster;
    size_t size = ctx->legacy->render_mode.mode == GL_FEEDBACK
                      ? offsetof(CapturedVertex, texture_coordinates[1])
                  : raster->clip_distances ? offsetof(CapturedVertex, edge_flag)
                                           : offsetof(CapturedVertex, clip_distances);
    CapturedPrimitives captured;
    if (raster->discard || !vertex_capture_run(ctx, draw, size, &captured))
        return;

    /* After a geometry shader or a restart, nothing tells where strips began, and each primitive stands
     * alone. */
    uint32_t each = topology_primitives(draw->topology, draw->count);
    bool has_geometry = ctx->render.stages[STAGE_GEOMETRY];
    bool has_tags = !has_geometry && captured.count == (size_t)each * draw->instances;
    for (size_t index = 0; index < captured.count; index++) {
        Primitive primitive;
        primitive.count = captured.corners;
        primitive.is_polygon = captured.corners == 3;
        primitive.tag = has_tags ? topology_tag(draw->topology, (uint32_t)(index % each), each) : 0;
        for (unsigned i = 0; i < captured.corners; i++)
            primitive.corners[i] = captured_vertex(&captured, index, i);
        if (primitive.is_polygon)
            set_edge_flags(&primitive, has_geometry ? TOPOLOGY_TRIANGLE_STRIP : draw->topology,
                           raster->first_vertex_provokes);
        if (ctx->legacy->lighting.shade_model == GL_FLAT)
            shade_flat(&primitive, raster->first_vertex_provokes);
        finish_primitive(ctx, &primitive);
    }
}
