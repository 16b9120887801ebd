/* The state of rasterisation and of the per-fragment operations.
 *
 * A value that the renderer takes as OpenGL states it lives in ctx->render alone. The rest is here, in the
 * form that glGet returns, and is translated when a draw finds its part dirty.
 */
#pragma once

#include "gl/api.h"

typedef struct WindowBox {
    GLint x, y;
    GLsizei width, height;
} WindowBox;

typedef struct StencilState {
    GLenum function, fail, depth_fail, pass;
    GLint reference;
    GLuint compare_mask, write_mask;
} StencilState;

typedef struct BlendState {
    GLenum equation, source, destination;
} BlendState;

enum { HINT_COUNT = 8 };

typedef struct FixedState {
    WindowBox viewport, scissor;
    bool scissor_test, cull;
    GLenum clip_origin, clip_depth_mode, provoking_vertex;
    GLenum front_face, cull_face, polygon_mode[2], point_origin;
    GLfloat point_size, point_fade_threshold, line_width;
    GLenum hints[HINT_COUNT];

    bool sample_coverage, sample_coverage_invert, sample_mask;
    GLfloat sample_coverage_value;
    GLbitfield sample_mask_value;
    StencilState stencil[2]; /* by face */
    GLenum depth_function, logic_operation;
    BlendState blend_colour, blend_alpha;
    bool dither, framebuffer_srgb, seamless_cube_maps;

    GLfloat clear_colour[4], clear_depth;
    GLint clear_stencil;
} FixedState;

void raster_state_init(Context *ctx);
void fragment_state_init(Context *ctx);

/* Derive PART_RASTER, and PART_FRAGMENT once the targets have been. False after recording an error. */
bool raster_derive(Context *ctx);
bool fragment_derive(Context *ctx);

/* NULL if the context has no such hint. */
GLenum *hint_find(Context *ctx, GLenum target);

/* False if the enum is not one that glEnable takes. */
bool capability_get(const Context *ctx, GLenum cap, bool *enabled);

/* NaN gives 0. */
static inline GLfloat clamp_to_unit(double value)
{
    return value > 0 ? (GLfloat)MIN(value, 1) : 0;
}
