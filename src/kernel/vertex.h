/* The kernels that run vertex and geometry shaders. The source of each is its Stage. */
#pragma once

#include "kernel/cache.h"
#include "kernel/vertex_row.h"

typedef enum AttributeStep { STEP_VERTEX, STEP_INSTANCE, STEP_INSTANCES } AttributeStep;

typedef struct AttributeKey {
    AttributeFormat format;
    uint8_t step; /* AttributeStep */
} AttributeKey;

/* The key of any stage before the rasteriser. */
typedef struct VertexKey {
    ShaderKey shader;
    RowKey row;                              /* what the stage writes */
    SlotSet inputs;                          /* what the rows of the stage before keep */
    AttributeKey attributes[ALL_ATTRIBUTES]; /* of the first stage */
} VertexKey;

/* Both kernels read and write their arrays up to the next multiple of IR_LANES. */
typedef struct VertexJob {
    RowOutput output;
    const uint32_t *vertex_ids, *instance_ids;
    uint32_t count;
} VertexJob;

extern const KernelKind vertex_kernel;

/* A lane is one invocation on one primitive. Each has `max_vertices + 1` rows of output, of which the last
 * takes what is emitted past the limit. */
typedef struct GeometryJob {
    RowOutput output;
    const uint8_t *inputs;
    const uint32_t *corners; /* the input rows of each primitive, by number */
    const uint32_t *tags;
    uint32_t *emitted;      /* for each invocation */
    uint32_t *strip_places; /* for each row, its stream + MAX_STREAMS * the vertices before it in its strip */
    uint32_t first, count;  /* among all the primitives' invocations */
} GeometryJob;

extern const KernelKind geometry_kernel;

/* The bytes of one element of an attribute. */
unsigned attribute_size(AttributeFormat format);
/* Reads an element as four ints or floats, and up to 12 bytes past its end. */
void attribute_fetch(IrBuilder *b, AttributeFormat format, IrAddress element, IrValue components[4]);
