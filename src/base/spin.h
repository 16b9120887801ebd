/* Waiting, without sleeping, for another thread that is about to finish. */
#pragma once

#include <sched.h>
#include <xmmintrin.h>

/* One turn of a waiting loop. After a while it gives the CPU away, in case the other thread needs it. */
static inline void spin_pause(unsigned turn)
{
    if (turn < 64)
        _mm_pause();
    else
        sched_yield();
}
