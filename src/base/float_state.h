/* Keeps the caller's rounding mode, flushing and traps out of our arithmetic, and our flags out of its. */
#pragma once

#include <xmmintrin.h>

typedef unsigned FloatState;

/* Switches to the IEEE defaults, and returns the state to give back to float_state_leave. */
static inline FloatState float_state_enter(void)
{
    enum { DEFAULTS = 0x1f80, FLAGS = 0x3f };
    FloatState callers = _mm_getcsr();
    if ((callers & ~(unsigned)FLAGS) != DEFAULTS)
        _mm_setcsr(DEFAULTS);
    return callers;
}

static inline void float_state_leave(FloatState callers)
{
    if (_mm_getcsr() != callers)
        _mm_setcsr(callers);
}
