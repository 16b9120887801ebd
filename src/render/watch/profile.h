/* Times a pass or a dispatch for the trace, by thread and by draw. */
#pragma once

#include "base/trace.h"
#include "render/render.h"

/* What one thread did in one phase. */
typedef struct Stint Stint;
struct Stint {
    Stint *next;
    const char *phase;
    int thread;
    uint64_t start, end;
    struct {
        uint64_t time;
        bool began; /* the draw's first work was here */
    } draws[];
};

typedef struct Profile {
    const DrawLabel *labels; /* of the first draws; the rest have none */
    uint32_t label_count, draw_count;
    uint64_t start; /* 0 when nothing is traced */
    _Atomic(Stint *) stints;
} Profile;

/* NULL when nothing is traced, or memory has run out. */
Stint *profile_begin_stint(Profile *profile, const char *phase);
void profile_end_stint(Profile *profile, Stint *stint);

/* Comes after a draw's work, which began at `start`. */
static inline void stint_charge(Stint *stint, uint32_t draw, uint64_t start, bool began)
{
    stint->draws[draw].time += trace_now() - start;
    stint->draws[draw].began |= began;
}

/* Writes the stints that have ended. */
void profile_write_stints(Profile *profile);
/* Writes them, and a slice for the whole work. `name` is escaped. */
void profile_end(Profile *profile, const char *category, const char *name);
