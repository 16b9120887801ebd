/* Runs the vectors of a work group or a patch in turn, each as far as its next barrier. */
#pragma once

#include "jit/code.h"

static inline size_t lockstep_stride(const Code *code)
{
    /* An odd count of cache lines, so that the vectors' state does not all fall in the same sets. */
    return (DIVIDE_UP(code_scratch_size(code), 64) | 1) * 64;
}

static inline size_t lockstep_scratch_size(const Code *code, uint32_t invocations)
{
    return lockstep_stride(code) * DIVIDE_UP(invocations, code_width(code));
}

/* `jobs` has one of `job_size` bytes for each vector of the invocations. */
void lockstep_run(const Code *code, const void *data, void *jobs, size_t job_size, uint32_t invocations,
                  uint8_t *scratch);
