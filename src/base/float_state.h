/* Keeps the caller's rounding mode, flushing and traps out of our arithmetic, and our flags out of its. */
#pragma once

#include <stdint.h>

#ifdef __aarch64__

/* The control register, and above it the status register. */
typedef uint64_t FloatState;

#define FLOAT_STATE_DEFAULTS 0
#define FLOAT_STATE_FLAGS (~(FloatState)UINT32_MAX)

static inline FloatState float_state_read(void)
{
    uint64_t control, status;
    __asm__ volatile("mrs %0, fpcr; mrs %1, fpsr" : "=r"(control), "=r"(status) : : "memory");
    return control | status << 32;
}

/* Writing the control register may drain the pipeline, and mostly only the flags have changed. */
static inline void float_state_write(FloatState state)
{
    if ((uint32_t)float_state_read() != (uint32_t)state)
        __asm__ volatile("msr fpcr, %0" : : "r"(state & UINT32_MAX) : "memory");
    __asm__ volatile("msr fpsr, %0" : : "r"(state >> 32) : "memory");
}

#else

#include <xmmintrin.h>

typedef unsigned FloatState;

#define FLOAT_STATE_DEFAULTS 0x1f80U
#define FLOAT_STATE_FLAGS 0x3fU

static inline FloatState float_state_read(void)
{
    return _mm_getcsr();
}

static inline void float_state_write(FloatState state)
{
    _mm_setcsr(state);
}

#endif

/* Switches to the IEEE defaults, and returns the state to give back to float_state_leave. */
static inline FloatState float_state_enter(void)
{
    FloatState callers = float_state_read();
    if ((callers & ~FLOAT_STATE_FLAGS) != FLOAT_STATE_DEFAULTS)
        float_state_write(FLOAT_STATE_DEFAULTS);
    return callers;
}

static inline void float_state_leave(FloatState callers)
{
    if (float_state_read() != callers)
        float_state_write(callers);
}
