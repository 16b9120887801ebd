/* Hands the vertices of a draw back to the caller, for the raster position, selection and feedback.
 *
 * The context's own stages run through transform feedback, so transformation and lighting are written only
 * once. A private renderer runs them, which leaves the context's recorded work undisturbed.
 */
#pragma once

#include "gl/api.h"
#include "render/render.h"
#include "shader/legacy.h"

/* Those who need less of a vertex capture only its beginning. */
typedef struct CapturedVertex {
    float position[4];
    float clip_distances[MAX_CLIP_DISTANCES];
    float edge_flag;
    float colours[2][4]; /* front and back */
    float texture_coordinates[LEGACY_TEXTURE_UNITS][4];
    float secondary_colour[4];
    float fog_coordinate;
} CapturedVertex;

/* Separate points, lines or triangles, which last until the next capture. */
typedef struct CapturedPrimitives {
    const uint8_t *vertices;
    size_t vertex_size, count;
    unsigned corners;
} CapturedPrimitives;

typedef struct VertexCapture VertexCapture;

/* Runs a draw with ctx->render, and keeps the first `vertex_size` bytes of each vertex. False after recording
 * an error. */
bool vertex_capture_run(Context *ctx, const Draw *draw, size_t vertex_size, CapturedPrimitives *primitives);
/* Takes NULL. */
void vertex_capture_free(VertexCapture *capture);

/* What was not captured is zero. */
CapturedVertex captured_vertex(const CapturedPrimitives *primitives, size_t primitive, unsigned corner);

/* A triangle gains at most one corner from each plane. */
enum { MAX_CLIPPED_CORNERS = 3 + 6 + MAX_CLIP_DISTANCES };

/* Clips a point, a line or a triangle in place, and returns how many corners are left. */
unsigned captured_clip(const RasterState *raster, CapturedVertex corners[MAX_CLIPPED_CORNERS],
                       unsigned count);
/* Turns a position into window coordinates, and keeps its w. */
void captured_project(const RasterState *raster, CapturedVertex *vertex);
