/* A linked shader stage: a function in the IR whose holes the kernels fill. */
#pragma once

#include "kernel/sampler.h"

typedef enum StageKind {
    STAGE_VERTEX,
    STAGE_CONTROL,    /* of tessellation */
    STAGE_EVALUATION, /* likewise */
    STAGE_GEOMETRY,
    STAGE_FRAGMENT,
    STAGE_COMPUTE,
    STAGE_COUNT
} StageKind;

enum {
    MAX_ATTRIBUTES = 16, /* that a shader may declare */
    /* The third and fourth components of an attribute of doubles come as ints, from this many further on. */
    ATTRIBUTE_SECOND_HALF = 40,
    ALL_ATTRIBUTES =
        ATTRIBUTE_SECOND_HALF + MAX_ATTRIBUTES, /* those between have a meaning above this layer */
    MAX_COLOUR_TARGETS = 8,
    MAX_CLIP_DISTANCES = 8,
    MAX_CULL_DISTANCES = 8,
    MAX_VARYING_WORDS = 128,
    MAX_PATCH_WORDS = 128,
    MAX_PATCH_VERTICES = 32,
    MAX_TESSELLATION_LEVEL = 64,
    MAX_VIEWPORTS = 16,
    MAX_STREAMS = 4,
    MAX_FEEDBACK_BUFFERS = 4,
    MAX_GROUP_INVOCATIONS = 1024,

    MAX_STAGE_TEXTURES = 32,
    MAX_STAGE_IMAGES = 16,
    MAX_STAGE_BLOCKS = 15,
    MAX_STAGE_STORAGE_BLOCKS = 16,
    MAX_STAGE_COUNTER_BUFFERS = 16,
    /* Images share one list with textures, and all kinds of buffer share another. */
    MAX_PROGRAM_TEXTURES = STAGE_COMPUTE * (MAX_STAGE_TEXTURES + MAX_STAGE_IMAGES),
    MAX_PROGRAM_BLOCKS = STAGE_COMPUTE * MAX_STAGE_BLOCKS,
    MAX_PROGRAM_BUFFERS =
        MAX_PROGRAM_BLOCKS + STAGE_COMPUTE * (MAX_STAGE_STORAGE_BLOCKS + MAX_STAGE_COUNTER_BUFFERS),
    SHARED_BUFFER = MAX_PROGRAM_BUFFERS, /* the index that stands for a work group's shared memory */
};

/* A word that passes from one stage to the next. */
enum {
    SLOT_POSITION = 0,
    SLOT_CLIP_DISTANCE = SLOT_POSITION + 4,
    SLOT_CULL_DISTANCE = SLOT_CLIP_DISTANCE + MAX_CLIP_DISTANCES,
    SLOT_POINT_SIZE = SLOT_CULL_DISTANCE + MAX_CULL_DISTANCES,
    SLOT_LAYER,
    SLOT_VIEWPORT,
    SLOT_PRIMITIVE_ID, /* written by a geometry shader, and read as SYSTEM_PRIMITIVE_ID */
    SLOT_EDGE_FLAG,    /* a float; 0 hides the edge that starts here, when a polygon is not filled */
    /* The renderer writes this one: the pixels along a line, or its strip, on their major axes. */
    SLOT_LINE_DISTANCE,
    SLOT_USER = 32,
    SLOT_FIXED = SLOT_USER + MAX_VARYING_WORDS, /* words with a fixed meaning above this layer */
    SLOT_COUNT = SLOT_FIXED + 64,
};

_Static_assert(4 * ALL_ATTRIBUTES <= (int)SLOT_COUNT, "a vertex stage's inputs fit in a set of slots");

/* A word that a patch has once. */
enum {
    PATCH_OUTER_LEVELS = 0,
    PATCH_INNER_LEVELS = PATCH_OUTER_LEVELS + 4,
    PATCH_USER = PATCH_INNER_LEVELS + 2,
    PATCH_WORDS = PATCH_USER + MAX_PATCH_WORDS,
};

/* A word that a fragment shader writes. */
enum {
    RESULT_COLOUR = 0, /* + 4 * location + component */
    RESULT_SECOND_COLOUR = RESULT_COLOUR + 4 * MAX_COLOUR_TARGETS,
    RESULT_DEPTH = RESULT_SECOND_COLOUR + 4,
    RESULT_SAMPLE_MASK,
    RESULT_COUNT
};

/* Each is one int, unless it says otherwise. */
typedef enum SystemValue {
    SYSTEM_VERTEX_ID,
    SYSTEM_INSTANCE_ID,
    SYSTEM_BASE_VERTEX,
    SYSTEM_BASE_INSTANCE,
    SYSTEM_DRAW_ID,
    SYSTEM_PRIMITIVE_ID,
    SYSTEM_INVOCATION_ID,
    SYSTEM_PATCH_VERTICES,                       /* that the stage reads */
    SYSTEM_TESS_COORD,                           /* three floats */
    SYSTEM_FRAG_COORD = SYSTEM_TESS_COORD + 3,   /* four floats */
    SYSTEM_FRONT_FACING = SYSTEM_FRAG_COORD + 4, /* a bool */
    SYSTEM_POINT_COORD,                          /* two floats */
    SYSTEM_DEPTH_NEAR = SYSTEM_POINT_COORD + 2,  /* a float */
    SYSTEM_DEPTH_FAR,                            /* a float */
    SYSTEM_CORNERS, /* a constant: the fragment is of a point (1), a line (2) or a polygon (3) */
    SYSTEM_SAMPLES,
    SYSTEM_SAMPLE_MASK,
    SYSTEM_HELPER, /* a bool */
    SYSTEM_SAMPLE_ID,
    SYSTEM_SAMPLE_POSITION, /* two floats */
    SYSTEM_LOCAL_INDEX = SYSTEM_SAMPLE_POSITION + 2,
    SYSTEM_LOCAL_ID, /* three, and so are the next two */
    SYSTEM_GROUP_ID = SYSTEM_LOCAL_ID + 3,
    SYSTEM_GROUP_COUNT = SYSTEM_GROUP_ID + 3,
    SYSTEM_COUNT = SYSTEM_GROUP_COUNT + 3
} SystemValue;

typedef enum Interpolation {
    INTERPOLATE_SMOOTH,
    INTERPOLATE_FLAT,
    INTERPOLATE_NOPERSPECTIVE,
    /* Flags on the others. */
    INTERPOLATE_CENTROID = 4,
    INTERPOLATE_SAMPLE = 8,
    INTERPOLATE_PLACES = INTERPOLATE_CENTROID | INTERPOLATE_SAMPLE,
} Interpolation;

/* The kinds of hole, with their details and operands. Inputs, outputs and memory are ints or floats. */
typedef enum HoleKind {
    /* details: a slot, or 4 * attribute + component; a fragment input's Interpolation.
     * operand: the vertex, in the stages that read several. */
    HOLE_INPUT,
    /* A fragment input somewhere else. details: as for HOLE_INPUT.
     * operands: none for the centroid, or an int sample, or two floats of offset from the centre. */
    HOLE_INPUT_AT,
    HOLE_SYSTEM, /* details: a SystemValue */
    /* A word of the default block, or of a buffer that no stage writes. Reads past the end give zero.
     * details: a byte offset; the program's index of the buffer. operand: more bytes, optionally. */
    HOLE_UNIFORM,
    HOLE_BLOCK,
    HOLE_BUFFER_SIZE, /* in bytes. details: as for HOLE_BLOCK, with an offset of 0 */
    /* details: the program's index of the texture; a TextureOperation; a TextureTarget; a gather's component.
     * operands and four results: as for sampler_build. */
    HOLE_TEXTURE,

    /* Those from here on have effects. */

    /* An output holds its last value at the end, or at each HOLE_EMIT_VERTEX. A control stage's goes to the
     * invocation's own vertex at once. details: a slot or result. operand: the value. */
    HOLE_OUTPUT,
    HOLE_READ_OUTPUT, /* in a control stage. details: a slot. operand: the vertex. */
    /* details: a word of the patch. operand: the value to write. An evaluation stage's reads need no effect.
     */
    HOLE_READ_PATCH,
    HOLE_WRITE_PATCH,
    HOLE_EMIT_VERTEX, /* details: the stream, as for the next */
    HOLE_END_PRIMITIVE,
    HOLE_DISCARD, /* the lane goes on as a helper, so the shader itself makes it leave its loops */
    /* A word of a buffer, or of SHARED_BUFFER. Past the end it reads as zero and is not written.
     * details: as for HOLE_BLOCK; an IrAtomic. operands: more bytes, optionally; the value; the expected one.
     */
    HOLE_LOAD,
    HOLE_STORE,
    HOLE_ATOMIC,
    /* details: the program's index of the image, among its textures; an ImageOperation; a TextureTarget; an
     * IrAtomic. operands and results: as for image_build. */
    HOLE_IMAGE,
    HOLE_KIND_COUNT
} HoleKind;

typedef enum Topology {
    TOPOLOGY_POINTS,
    TOPOLOGY_LINES,
    TOPOLOGY_LINE_LOOP,
    TOPOLOGY_LINE_STRIP,
    TOPOLOGY_TRIANGLES,
    TOPOLOGY_TRIANGLE_STRIP,
    TOPOLOGY_TRIANGLE_FAN,
    TOPOLOGY_LINES_ADJACENCY,
    TOPOLOGY_LINE_STRIP_ADJACENCY,
    TOPOLOGY_TRIANGLES_ADJACENCY,
    TOPOLOGY_TRIANGLE_STRIP_ADJACENCY,
    /* These are drawn, and recorded, as triangles. */
    TOPOLOGY_QUADS,
    TOPOLOGY_QUAD_STRIP,
    TOPOLOGY_POLYGON,
    TOPOLOGY_PATCHES,
    TOPOLOGY_COUNT
} Topology;

typedef enum Domain { DOMAIN_TRIANGLES, DOMAIN_QUADS, DOMAIN_ISOLINES } Domain;
typedef enum Spacing { SPACING_EQUAL, SPACING_FRACTIONAL_EVEN, SPACING_FRACTIONAL_ODD } Spacing;

typedef struct Tessellation {
    Domain domain;
    Spacing spacing;
    bool clockwise, point_mode;
} Tessellation;

/* What a shader declares about itself. */
typedef struct StageLayout {
    Topology input_topology, output_topology; /* geometry */
    unsigned max_vertices;                    /* that a geometry stage emits, or a control stage writes */
    unsigned invocations;                     /* geometry; 0 means 1 */
    Tessellation tessellation;                /* evaluation */
    uint32_t local_size[3], shared_bytes;     /* compute */
    bool early_tests;
    bool shades_samples; /* it names gl_SampleID, gl_SamplePosition or a `sample` input, even in dead code */
    bool sizes_points;   /* SLOT_POINT_SIZE counts whatever the raster state says */
    bool origin_upper_left, pixel_center_integer;
    bool broadcasts_colour; /* location 0 goes to every target, as gl_FragColor does */
} StageLayout;

typedef struct SlotSet {
    uint64_t bits[DIVIDE_UP(SLOT_COUNT, 64)];
} SlotSet;

static inline bool slots_have(const SlotSet *set, unsigned slot)
{
    return set->bits[slot / 64] >> slot % 64 & 1;
}

static inline void slots_add(SlotSet *set, unsigned slot)
{
    set->bits[slot / 64] |= UINT64_C(1) << slot % 64;
}

/* Immutable. All after `body` is found from its holes. */
typedef struct Stage {

    uint64_t serial; /* never reused, so it stands for the stage in a key */
    StageKind kind;
    StageLayout layout;
    IrFunction *body;
    SlotSet inputs, outputs;
    uint8_t interpolation[SLOT_COUNT];
    uint64_t attributes;    /* a bit for each that a vertex stage reads */
    uint64_t system_values; /* a bit for each SystemValue */
    unsigned texture_count, filtered_lookups;
    uint8_t textures[MAX_STAGE_TEXTURES + MAX_STAGE_IMAGES]; /* the program's indices */
    uint8_t streams;                                         /* a bit for each that it emits to */
    bool discards, uses_quads, writes_memory;
} Stage;

static inline bool stage_reads(const Stage *stage, SystemValue value)
{
    return stage->system_values >> value & 1;
}

/* Takes the body, even on failure. NULL when memory has run out. */
Stage *stage_create(StageKind kind, const StageLayout *layout, IrFunction *body);
/* Takes NULL. */
void stage_free(Stage *stage);
