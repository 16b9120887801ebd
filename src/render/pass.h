/* A pass: clears, then draws, on one set of targets, recorded to be run together. */
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "kernel/raster.h"
#include "kernel/vertex.h"
#include "render/render.h"

/* The kernels that take one class of primitive from culling to colour. */
typedef struct ClassKernels {
    Code *cull, *raster;
    Code *fragment; /* NULL if there is nothing to shade */
    bool occludes;  /* its fragments replace all that was under them */
} ClassKernels;

/* A stage before the rasteriser. */
typedef struct ShadedStage {
    Code *kernel; /* NULL if the stage is absent */
    uint32_t row_size;
    StageLayout layout;
    uint8_t streams;
    bool writes_memory;
} ShadedStage;

/* All that a draw's state decides about how it is run. */
typedef struct Pipeline {
    ShadedStage stages[STAGE_FRAGMENT];
    uint32_t row_size;                                                      /* from the last of them */
    RowKey row;                                                             /* likewise */
    SlotSet noperspective;                                                  /* among the interpolated slots */
    unsigned layer_word, viewport_word, edge_flag_word, line_distance_word; /* where a row has each, or 0 */
    uint32_t corners; /* of each of the draw's primitives */
    float default_levels[PATCH_USER];
    uint32_t batch_primitives; /* the most that a batch may hold */
    bool first_provokes;
    AttributeKey attributes[ALL_ATTRIBUTES];
    unsigned texture_count;
    const SamplerKey *samplers; /* by the program's index */

    ClassKernels classes[CLASS_COUNT]; /* those that the draw can make; none if it is not rasterised */
    PolygonMode polygon_modes[2];
    bool offsets[3];        /* by PolygonMode */
    float depth_resolution; /* for the offset; 0 for a float format */
    bool uses_quads, shades_samples, writes_stencil;
    bool shades_hidden; /* every fragment counts, visible or not */
    bool tests_late;    /* the fragment kernel does the tests, so it must run before later draws */
    unsigned tested, shaded, written; /* a bit for each of a tile's targets */
} Pipeline;

typedef struct FeedbackRecord {
    FeedbackLayout layout;
    uint8_t *buffers[MAX_FEEDBACK_BUFFERS];
    struct {
        uint64_t capacity;          /* in vertices */
        _Atomic uint64_t *vertices; /* NULL if the stream is not recorded */
    } streams[MAX_STREAMS];
} FeedbackRecord;

/* Where a draw's results go, other than its targets. Each may be NULL. */
typedef struct SideOutputs {
    const FeedbackRecord *feedback;
    _Atomic uint64_t *counts[COUNT_KINDS];
} SideOutputs;

static inline void outputs_count(const SideOutputs *outputs, Count kind, uint64_t amount)
{
    if (outputs->counts[kind])
        atomic_fetch_add_explicit(outputs->counts[kind], amount, memory_order_relaxed);
}

typedef struct DrawRecord {
    DrawData data;
    const Pipeline *pipeline;
    const SideOutputs *outputs;
    const uint8_t *indices;
    const uint32_t *tags; /* of the primitives, if the topology no longer tells them */
    uint8_t index_size;
    bool has_edge_flags;
    uint8_t topology; /* Topology */
    uint32_t first_vertex, vertices, instances;
    uint32_t primitives; /* in each instance */
} DrawRecord;

static inline bool draw_is_abandoned(const DrawRecord *draw)
{
    return atomic_load_explicit(draw->data.is_abandoned, memory_order_relaxed);
}

typedef struct ClearRecord {
    Rectangle area;
    unsigned targets; /* a bit for each of a tile's targets that it changes */
    uint32_t values[TILE_TARGETS][4], masks[TILE_TARGETS][4];
} ClearRecord;

/* Draws can share a pass only if they access each storage in the same way. */
typedef enum Access {
    ACCESS_HOLD = 0,
    ACCESS_READ = 1,
    ACCESS_WRITE = 2,                /* in the order of the primitives */
    ACCESS_STORE = ACCESS_WRITE | 4, /* by shaders, which may also read, in any order */
} Access;

typedef struct Use {
    Storage *storage;
    unsigned access; /* Access bits */
} Use;

typedef struct Pass {
    Surface targets[TILE_TARGETS];
    TileFormat format;
    uint32_t width, height, layers;
    uint32_t columns, rows; /* of tiles, in each layer */

    ARRAY(ClearRecord) clears;
    ARRAY(DrawRecord) draws;
    Arena arena;      /* what the records point at */
    uint64_t cost;    /* of the geometry, roughly in primitives */
    bool takes_turns; /* some batches depend on those before them */

    /* For the trace. */
    const char *name; /* or NULL */
    ARRAY(DrawLabel) labels;

    Map uses_by_storage;
    ARRAY(Use *) uses;
    size_t unchecked_bytes; /* of the storage taken on since the last look for orphans */
    ARRAY(Code *) kernels;
    size_t scratch_size;    /* the most that a thread needs */
    size_t batch_row_bytes; /* the most that one batch can leave for the tiles */
} Pass;

static inline bool pass_is_empty(const Pass *pass)
{
    return !pass->draws.count && !pass->clears.count;
}

static inline uint32_t pass_tiles(const Pass *pass)
{
    return pass->columns * pass->rows * pass->layers;
}

bool pass_has_targets(const Pass *pass, const RenderTargets *targets);
/* The pass must be empty. */
void pass_set_targets(Pass *pass, const RenderTargets *targets);

/* How the pass uses a storage, or NULL if it does not. */
const Use *pass_find_use(const Pass *pass, const Storage *storage);
/* Both keep a reference until the pass is reset, and return false when memory has run out. The second takes
 * over the caller's reference, and fails for NULL. */
bool pass_use(Pass *pass, Storage *storage, Access access);
bool pass_keep_kernel(Pass *pass, Code *code);

/* True once the pass holds so much memory that it should be run. */
bool pass_is_full(Pass *pass);
/* Does the work. False if memory ran out, and some was left undone. `mirror` may be NULL. */
bool pass_run(const Pass *pass, Mirror *mirror);
/* Forgets all but the targets. */
void pass_reset(Pass *pass);
void pass_free(Pass *pass);
