#include "render/lockstep.h"

#include "kernel/stage.h"

void lockstep_run(const Code *code, const void *data, void *jobs, size_t job_size, uint32_t invocations,
                  uint8_t *scratch)
{
    uint32_t barriers[MAX_GROUP_INVOCATIONS / IR_LANES], waiting = 0;
    size_t vectors = DIVIDE_UP(invocations, code_width(code)), stride = lockstep_stride(code);
    /* Vectors that finish without stopping share one scratch, which then stays in the cache. */
    for (size_t i = 0; i < vectors; i++) {
        barriers[waiting] = code_run(code, data, (uint8_t *)jobs + i * job_size, scratch + waiting * stride);
        waiting += barriers[waiting] != 0;
    }
    for (uint32_t left = waiting; left;) {
        for (size_t i = 0; i < waiting; i++) {
            if (barriers[i]) {
                barriers[i] = code_resume(code, barriers[i], scratch + i * stride);
                left -= barriers[i] == 0;
            }
        }
    }
}
