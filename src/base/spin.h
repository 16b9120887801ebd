/* Waiting, without sleeping, for another thread that is about to finish. */
#pragma once

#include <sched.h>

/* One turn of a waiting loop. After a while it gives the CPU away, in case the other thread needs it. */
static inline void spin_pause(unsigned turn)
{
    if (turn >= 64) {
        sched_yield();
        return;
    }
#ifdef __aarch64__
    __asm__ volatile("isb"); /* `yield` takes no time on a core with one thread */
#else
    __builtin_ia32_pause();
#endif
}
