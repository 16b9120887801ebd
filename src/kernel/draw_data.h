/* What a draw's kernels read as they run. Every one of them takes a DrawData as its first argument. */
#pragma once

#include "kernel/build.h"
#include "kernel/state.h"

/* Window coordinates are ints with this many bits below the pixel. */
enum { SUBPIXEL_BITS = 8, SUBPIXELS = 1 << SUBPIXEL_BITS };

/* Primitives are clipped this many pixels from the centre of the viewport, and the rasteriser does the
 * rest. No edge is then longer than 2^15 pixels along an axis, which its arithmetic relies on. */
enum { GUARD_BAND = 16000, MAX_POINT_SIZE = 256 };

typedef struct BlockView {
    const uint8_t *data; /* the first word can always be read */
    uint32_t limit;      /* a word is inside the block if its offset is below this */
    uint32_t size;
} BlockView;

typedef struct AttributeView {
    const uint8_t *data;
    uint32_t stride, divisor;
    uint32_t last;     /* the highest element that can be read */
    uint32_t value[4]; /* when the format has no components */
} AttributeView;

typedef struct RasterConstants {
    float scale[2];    /* from normalised device coordinates to subpixels */
    int32_t centre[2]; /* of the viewport, in subpixels */
    float guard[2];    /* the guard band, in normalised device coordinates */
    float depth_scale, depth_offset;
    float depth_near, depth_far, depth_low, depth_high;
    int32_t first_pixel[2], last_pixel[2]; /* within the viewport, the scissor box and the targets */
    float offset_factor, offset_units;
    float offset_low, offset_high;
    float line_width, point_size;
    float point_t_sign, height;
    uint32_t clockwise_is_front; /* PRIMITIVE_BACK or 0 */
    uint32_t culls[2];           /* all ones or 0, by face */
    uint32_t samples;            /* of the targets */
} RasterConstants;

typedef struct FragmentConstants {
    struct {
        uint32_t reference, compare_mask, write_mask;
    } stencil[2];
    float blend_constant[4];
    uint32_t sample_mask;
} FragmentConstants;

typedef struct DrawData {
    BlockView uniforms;
    const BlockView *blocks;
    const TextureDescriptor *textures;
    const AttributeView *attributes;
    const RasterConstants *raster; /* one for each viewport that the draw may use */
    const FragmentConstants *fragment;
    _Atomic uint32_t *is_abandoned; /* set by a shader that has spent its budget for loops */
    uint32_t base_vertex, base_instance, draw_id;
} DrawData;

static inline IrValue draw_pointer(IrBuilder *b, size_t offset)
{
    return ir_load(b, IR_POINTER, (IrAddress){ir_argument(b, 0), 0, (int32_t)offset, .constant = true});
}

#define DRAW_POINTER(b, member) draw_pointer(b, offsetof(DrawData, member))
#define DRAW_CONSTANT(b, member) LOAD_CONSTANT(b, IR_INT, ir_argument(b, 0), DrawData, member)
#define RASTER_CONSTANT(b, type, member) \
    LOAD_CONSTANT(b, type, DRAW_POINTER(b, raster), RasterConstants, member)
#define FRAGMENT_CONSTANT(b, type, member) \
    LOAD_CONSTANT(b, type, DRAW_POINTER(b, fragment), FragmentConstants, member)
/* A member of the kernel's second argument, which says what to work on. */
#define JOB_CONSTANT(b, type, Job, member) LOAD_CONSTANT(b, type, ir_argument(b, 1), Job, member)
