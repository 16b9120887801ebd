/* A linked shader stage: a function in the IR whose holes the kernels fill. */
#pragma once

#include "base/reference.h"
#include "kernel/sampler.h"

typedef enum StageKind { STAGE_VERTEX, STAGE_GEOMETRY, STAGE_FRAGMENT, STAGE_COUNT } StageKind;

enum {
    MAX_ATTRIBUTES = 16, /* that a shader may declare */
    ALL_ATTRIBUTES = 40, /* with those that have a fixed meaning above this layer */
    MAX_COLOUR_TARGETS = 8,
    MAX_CLIP_DISTANCES = 8,
    MAX_VARYING_WORDS = 128,
    MAX_STAGE_TEXTURES = 32,
    MAX_PROGRAM_TEXTURES = STAGE_COUNT * MAX_STAGE_TEXTURES,
    MAX_STAGE_BLOCKS = 15,
    MAX_PROGRAM_BLOCKS = STAGE_COUNT * MAX_STAGE_BLOCKS,
    MAX_FEEDBACK_BUFFERS = 4,
};

/* A word that passes from one stage to the next. */
enum {
    SLOT_POSITION = 0,
    SLOT_CLIP_DISTANCE = SLOT_POSITION + 4,
    SLOT_POINT_SIZE = SLOT_CLIP_DISTANCE + MAX_CLIP_DISTANCES,
    SLOT_LAYER,
    SLOT_PRIMITIVE_ID, /* written by a geometry shader, and read as SYSTEM_PRIMITIVE_ID */
    SLOT_EDGE_FLAG,    /* a float; 0 hides the edge that starts here, when a polygon is not filled */
    /* The renderer writes this one: the pixels along a line, or its strip, on their major axes. */
    SLOT_LINE_DISTANCE,
    SLOT_USER,
    SLOT_FIXED = SLOT_USER + MAX_VARYING_WORDS, /* words with a fixed meaning above this layer */
    SLOT_COUNT = SLOT_FIXED + 56,
};

/* A word that a fragment shader writes. */
enum {
    RESULT_COLOUR = 0, /* + 4 * location + component */
    RESULT_SECOND_COLOUR = RESULT_COLOUR + 4 * MAX_COLOUR_TARGETS,
    RESULT_DEPTH = RESULT_SECOND_COLOUR + 4,
    RESULT_COUNT
};

typedef enum SystemValue {
    SYSTEM_VERTEX_ID,
    SYSTEM_INSTANCE_ID,
    SYSTEM_PRIMITIVE_ID,
    SYSTEM_FRAG_COORD,                           /* four floats */
    SYSTEM_FRONT_FACING = SYSTEM_FRAG_COORD + 4, /* a bool */
    SYSTEM_POINT_COORD,                          /* two floats */
    SYSTEM_DEPTH_NEAR = SYSTEM_POINT_COORD + 2,
    SYSTEM_DEPTH_FAR,
    SYSTEM_CORNERS, /* a constant int: the fragment is of a point (1), a line (2) or a polygon (3) */
    SYSTEM_COUNT
} SystemValue;

typedef enum Interpolation {
    INTERPOLATE_SMOOTH,
    INTERPOLATE_FLAT,
    INTERPOLATE_NOPERSPECTIVE,
    INTERPOLATE_CENTROID = 4, /* a flag on the others */
} Interpolation;

/* The kinds of hole, with their details and operands. Inputs, outputs and uniforms are ints or floats. */
typedef enum HoleKind {
    /* details: a slot, or 4 * attribute + component; a fragment input's Interpolation.
     * operand: a geometry input's vertex. */
    HOLE_INPUT,
    HOLE_SYSTEM, /* details: a SystemValue */
    /* A word of the default block, or of a uniform block. Reads past the end give zero.
     * details: a byte offset; the program's index of the block. operand: more bytes, optionally. */
    HOLE_UNIFORM,
    HOLE_BLOCK,
    /* details: the program's index of the texture; a TextureOperation; a TextureTarget.
     * operands and four results: as for sampler_build. */
    HOLE_TEXTURE,
    /* These have effects. An output holds its last value at the end, or at each HOLE_EMIT_VERTEX. */
    HOLE_OUTPUT, /* details: a slot or result. operand: the value. */
    HOLE_EMIT_VERTEX,
    HOLE_END_PRIMITIVE,
    HOLE_DISCARD, /* the lane goes on as a helper, so the shader itself makes it leave its loops */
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
    TOPOLOGY_COUNT
} Topology;

/* What a shader declares about itself. */
typedef struct StageLayout {
    Topology input_topology, output_topology; /* geometry */
    unsigned max_vertices;                    /* geometry */
    bool sizes_points;                        /* SLOT_POINT_SIZE counts whatever the raster state says */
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
    References references;
    uint64_t serial; /* never reused, so it stands for the stage in a key */
    StageKind kind;
    StageLayout layout;
    IrFunction *body;
    SlotSet inputs, outputs;
    uint8_t interpolation[SLOT_COUNT];
    uint64_t attributes;    /* a bit for each that a vertex stage reads */
    uint32_t system_values; /* a bit for each SystemValue */
    unsigned texture_count;
    uint8_t textures[MAX_STAGE_TEXTURES]; /* the program's indices */
    bool discards, uses_quads;
} Stage;

/* Takes the body, even on failure. NULL when memory has run out. */
Stage *stage_create(StageKind kind, const StageLayout *layout, IrFunction *body);
/* Both take NULL. */
Stage *stage_retain(Stage *stage);
void stage_release(Stage *stage);
