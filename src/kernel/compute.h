/* The kernel that runs a compute shader. Its key is a ShaderKey, and its source the Stage. */
#pragma once

#include "kernel/cache.h"
#include "kernel/shader.h"

/* A call runs one vector of a work group's invocations, so that it can stop at a barrier. */
typedef struct ComputeJob {
    uint32_t first_invocation;
    const struct WorkGroup *group;
} ComputeJob;

typedef struct WorkGroup {
    uint8_t *shared;
    uint32_t id[3], count[3];
} WorkGroup;

extern const KernelKind compute_kernel;

static inline uint32_t group_invocations(const StageLayout *layout)
{
    return layout->local_size[0] * layout->local_size[1] * layout->local_size[2];
}
