/* The state of rasterisation and of the per-fragment operations.
 *
 * A value that the renderer takes as OpenGL states it lives in ctx->render alone. The rest is here, in the
 * form that glGet returns, and is translated when a draw finds its part dirty.
 */
#pragma once

#include "gl/api.h"
#include "render/render.h"

/* GL_VIEWPORT_BOUNDS_RANGE */
enum { MIN_VIEWPORT_ORIGIN = -2 * RENDER_MAX_SIZE, MAX_VIEWPORT_ORIGIN = 2 * RENDER_MAX_SIZE - 1 };

typedef struct ViewportBox {
    GLfloat x, y, width, height;
} ViewportBox;

typedef struct ScissorBox {
    GLint x, y;
    GLsizei width, height;
} ScissorBox;

typedef struct StencilState {
    GLenum function, fail, depth_fail, pass;
    GLint reference;
    GLuint compare_mask, write_mask;
} StencilState;

typedef struct BlendState {
    GLenum equation, source, destination;
} BlendState;

typedef struct TargetBlend {
    BlendState colour, alpha;
} TargetBlend;

enum { HINT_COUNT = 8 };

typedef struct FixedState {
    ViewportBox viewports[MAX_VIEWPORTS];
    ScissorBox scissors[MAX_VIEWPORTS];
    bool scissor_tests[MAX_VIEWPORTS];
    GLfloat bounding_box[8];
    bool cull, sample_shading;
    GLfloat min_sample_shading;
    GLenum clip_origin, clip_depth_mode, provoking_vertex;
    GLenum front_face, cull_face, polygon_mode[2], point_origin;
    GLfloat point_size, point_fade_threshold, line_width;
    GLenum hints[HINT_COUNT];

    bool sample_coverage, sample_coverage_invert, sample_mask;
    GLfloat sample_coverage_value;
    GLbitfield sample_mask_value;
    StencilState stencil[2]; /* by face */
    GLenum depth_function, logic_operation;
    TargetBlend blends[MAX_COLOUR_TARGETS];
    bool coherent_blending; /* for queries alone: blending is always coherent */
    bool dither, framebuffer_srgb, seamless_cube_maps;

    GLfloat clear_colour[4], clear_depth;
    GLint clear_stencil;
} FixedState;

void viewport_state_init(Context *ctx);
void raster_state_init(Context *ctx);
void fragment_state_init(Context *ctx);

/* Derive PART_RASTER and PART_FRAGMENT, once the targets have been. False after recording an error. */
bool raster_derive(Context *ctx);
bool fragment_derive(Context *ctx);
/* Whether PART_FRAGMENT, as last derived, has to be checked against new stages. */
bool fragment_follows_stages(const Context *ctx);
/* The part of raster_derive that belongs to viewports. */
void viewport_derive(Context *ctx);

/* NULL if the context has no such hint. */
GLenum *hint_find(Context *ctx, GLenum target);

/* False if the enum is not one that glEnable takes. */
bool capability_get(const Context *ctx, GLenum cap, bool *enabled);

/* NaN gives 0. */
static inline GLfloat clamp_to_unit(double value)
{
    return value > 0 ? (GLfloat)MIN(value, 1) : 0;
}
