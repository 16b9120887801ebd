/* The kernels of the two tessellation stages. Each call works on one patch, with its vertices in the lanes.
 */
#pragma once

#include "kernel/vertex.h"

typedef struct PatchJob {
    RowOutput output;
    const uint8_t *inputs;
    const uint32_t *corners; /* the input rows, by number */
    uint32_t input_count;
    uint32_t primitive_id;
    uint32_t *words; /* the patch's own */
    /* A call of the control kernel runs one vector of invocations, so that it can stop at a barrier. */
    uint32_t first_invocation;
    /* The evaluation kernel reads these up to the next multiple of IR_LANES. */
    const float *u, *v;
    uint32_t count;
} PatchJob;

extern const KernelKind control_kernel, evaluation_kernel;
