/* Records draws and clears, and runs them on the thread pool.
 *
 * A renderer belongs to one context and is used by one thread at a time. It keeps its own references to
 * whatever recorded work needs. A call that returns false ran out of memory, and dropped some work.
 */
#pragma once

#include "kernel/draw_data.h"
#include "render/mirror.h"
#include "render/watchdog.h"

enum {
    RENDER_MAX_SIZE = 16384, /* of a framebuffer and a viewport */
    RENDER_SUBPIXEL_BITS = SUBPIXEL_BITS,
    RENDER_MAX_POINT_SIZE = MAX_POINT_SIZE,
    RENDER_MAX_LINE_WIDTH = 255,
};

typedef struct Renderer Renderer;

/* The bytes of a buffer that work may touch. The range may pass the end of the storage, which may be NULL. */
typedef struct BufferRange {
    Storage *storage;
    size_t offset, size;
    bool is_written; /* by a shader */
} BufferRange;

typedef struct RenderTargets {
    Surface colour[MAX_COLOUR_TARGETS];      /* by draw buffer; an sRGB format is encoded */
    Surface depth, stencil;                  /* the same surface, if it has both */
    uint32_t width, height, layers, samples; /* at least 1 each, and within every surface */
    bool are_twins;                          /* the first two colour targets are both draw buffer 0 */
} RenderTargets;

static inline unsigned targets_draw_buffer(const RenderTargets *targets, unsigned target)
{
    return targets->are_twins ? 0 : target;
}

typedef struct VertexAttribute {
    AttributeFormat format;
    Storage *storage; /* an element past its end reads as the last one, or as zero */
    size_t offset;
    uint32_t stride, divisor;
    uint32_t value[4]; /* when the format has no components */
} VertexAttribute;

typedef struct TextureBinding {
    Storage *storage; /* NULL for an incomplete texture */
    SamplerKey key;
    TextureDescriptor descriptor;
    bool is_image, is_written; /* an image is never read from a snapshot */
} TextureBinding;

typedef enum PolygonMode { POLYGON_POINT, POLYGON_LINE, POLYGON_FILL } PolygonMode;

typedef struct Viewport {
    Rectangle box;
    Rectangle scissor; /* as large as any framebuffer when the test is off */
    float depth_near, depth_far;
} Viewport;

typedef struct RasterState {
    Viewport viewports[MAX_VIEWPORTS]; /* only the first matters unless a stage writes SLOT_VIEWPORT */
    uint32_t patch_vertices;
    float default_levels[PATCH_USER];          /* for tessellation without a control stage */
    bool upper_left_origin, zero_to_one_depth; /* clip control */
    bool depth_clamp, discard, first_vertex_provokes;
    uint8_t clip_distances; /* a bit for each that is enabled */
    bool front_is_clockwise, cull[2];
    PolygonMode polygon_mode[2];
    bool offset[3]; /* by PolygonMode */
    float offset_factor, offset_units, offset_clamp;
    float line_width, point_size;
    bool program_point_size, point_origin_lower_left;
    bool keeps_outside_points; /* a wide one is drawn though its centre is beside the viewport */
    bool whole_pixel_points;   /* their size is rounded, unless they are smooth or multisampled */
    bool smooth_points, smooth_lines, smooth_polygons;
    bool multisample;
    bool shades_samples; /* each on its own, when multisampling */
} RasterState;

typedef struct FragmentState {
    DepthStencilMode depth_stencil;
    struct {
        uint8_t reference, compare_mask, write_mask;
    } stencil[2];
    ColourMode colour;
    float blend_constant[4];
    uint32_t sample_mask; /* from the sample coverage and the sample mask; used when multisampling */
} FragmentState;

/* One word of each vertex that transform feedback records. */
typedef struct FeedbackWord {
    uint16_t slot;
    uint16_t buffer;
    uint16_t offset; /* in bytes, within the vertex */
} FeedbackWord;

typedef struct FeedbackLayout {
    unsigned word_count;
    FeedbackWord words[SLOT_COUNT];
    uint32_t strides[MAX_FEEDBACK_BUFFERS]; /* 0 for a buffer that is not used */
    uint8_t streams[MAX_FEEDBACK_BUFFERS];
} FeedbackLayout;

typedef struct FeedbackState {
    const FeedbackLayout *layout; /* NULL unless feedback is active and not paused */
    BufferRange buffers[MAX_FEEDBACK_BUFFERS];
    /* For each stream that the layout has, a counter of those recorded so far, which says where the next
     * goes. */
    Storage *vertices[MAX_STREAMS];
} FeedbackState;

/* What work can be counted in. */
typedef enum Count {
    COUNT_SAMPLES_PASSED,
    /* Primitives; these three have one for each stream. */
    COUNT_GENERATED,
    COUNT_RECORDED = COUNT_GENERATED + MAX_STREAMS,
    COUNT_OVERFLOWED = COUNT_RECORDED + MAX_STREAMS,
    COUNT_ANY_OVERFLOWED = COUNT_OVERFLOWED + MAX_STREAMS,
    COUNT_SUBMITTED_VERTICES,
    COUNT_SUBMITTED_PRIMITIVES,
    COUNT_EMITTED_PRIMITIVES,
    COUNT_CLIPPER_INPUTS,
    COUNT_CLIPPER_OUTPUTS,
    COUNT_INVOCATIONS, /* + StageKind; of a control stage, its patches */
    COUNT_KINDS = COUNT_INVOCATIONS + STAGE_COUNT
} Count;

/* The parts of a RenderState, to say which have changed. */
typedef enum StatePart {
    PART_TARGETS = 1 << 0,
    PART_STAGES = 1 << 1,
    PART_UNIFORMS = 1 << 2,
    PART_BLOCKS = 1 << 3,
    PART_TEXTURES = 1 << 4,
    PART_ATTRIBUTES = 1 << 5,
    PART_RASTER = 1 << 6,
    PART_FRAGMENT = 1 << 7,
    PART_FEEDBACK = 1 << 8,
    PART_COUNTERS = 1 << 9,
    PART_ALL = (1 << 10) - 1,
} StatePart;

/* All that a draw depends on. Its pointers are borrowed, and must be valid during each render_draw. */
typedef struct RenderState {
    RenderTargets targets;
    Stage *stages[STAGE_COUNT]; /* a draw needs only the vertex stage, and ignores the compute stage */
    const void *uniforms;       /* the default block */
    size_t uniform_size;
    BufferRange blocks[MAX_PROGRAM_BUFFERS];
    unsigned block_count;
    TextureBinding textures[MAX_PROGRAM_TEXTURES];
    unsigned texture_count;
    VertexAttribute attributes[ALL_ATTRIBUTES]; /* only those that the vertex stage reads matter */
    RasterState raster;
    FragmentState fragment;
    FeedbackState feedback;
    Storage *counters[COUNT_KINDS]; /* any may be NULL */
} RenderState;

typedef struct Draw {
    Topology topology;
    uint32_t count, instances;
    int32_t first_vertex; /* or the base vertex of an indexed draw */
    unsigned index_size;  /* 1, 2 or 4; 0 without indices */
    Storage *indices;     /* the draw stops at the end of it */
    size_t index_offset;
    bool restart;
    uint32_t restart_index;
    uint32_t base_instance, draw_id;
} Draw;

typedef struct Clear {
    Rectangle scissor;
    uint8_t colour_masks[MAX_COLOUR_TARGETS]; /* by target; bit 0 is red, and 0 leaves it alone */
    uint32_t colour[4];                       /* the bits of floats, or ints for an integer target */
    bool clears_depth;
    float depth;
    uint8_t stencil_mask, stencil;
} Clear;

/* What a trace says of a draw or a dispatch. Both are escaped. */
typedef struct DrawLabel {
    const char *name, *uses;
} DrawLabel;

/* The watchdog must outlive the renderer. */
Renderer *render_create(Watchdog *watchdog);
/* Finishes what is recorded. */
void render_destroy(Renderer *renderer);

/* The draws of one command are abandoned together. A draw whose `draw_id` is 0 begins one too. */
void render_begin_command(Renderer *renderer);
/* `changed` has the StatePart bits of all that may differ from this renderer's last draw. */
bool render_draw(Renderer *renderer, const RenderState *state, unsigned changed, const Draw *draw);
/* Runs the compute stage, after all recorded work, and is complete when it returns. Of the rest of the state
 * it reads the uniforms, blocks, textures, depth range and counters. It is traced if it has a label. */
bool render_dispatch(Renderer *renderer, const RenderState *state, const uint32_t groups[3],
                     const DrawLabel *label);
bool render_clear(Renderer *renderer, const RenderTargets *targets, const Clear *clear);

/* For the trace. These copy a label for the recorded draws that have none, and a name for the recorded pass.
 */
void render_label_draws(Renderer *renderer, DrawLabel label);
void render_name_pass(Renderer *renderer, const char *name);
bool render_pass_has_name(const Renderer *renderer);

/* Completes all recorded work. */
bool render_finish(Renderer *renderer);
/* The same, and fills the mirror if that work has its source as the first colour target. */
bool render_finish_with_mirror(Renderer *renderer, Mirror *mirror);
/* True if recorded work reads or writes the storage, so that replacing it is cheaper than writing to it. */
bool render_is_using(const Renderer *renderer, const Storage *storage);
/* Complete whatever recorded work must come before the caller reads, or writes, the storage's bytes. */
bool render_before_read(Renderer *renderer, const Storage *storage);
bool render_before_write(Renderer *renderer, Storage *storage);
