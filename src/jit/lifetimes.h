/* When each value of a schedule is needed. A time is an index into the schedule. */
#pragma once

#include "jit/allocate.h"

typedef struct Lifetime {
    uint32_t start;
    uint32_t end; /* the last use, or the end of the loop that comes back to it */
    /* Indices into `uses`. The allocator moves `next` on as it passes them. */
    uint32_t first, next, limit;
} Lifetime;

/* Counts of live values, constants aside. */
typedef struct SpanLoad {
    uint32_t start, end; /* times */
    uint32_t most[BANK_COUNT];
    uint32_t passing[BANK_COUNT]; /* those that outlive it or, for a loop, come into it */
} SpanLoad;

typedef struct Lifetimes {
    Lifetime *nodes;
    uint32_t *uses; /* times */
    SpanLoad *spans;
} Lifetimes;

Lifetimes lifetimes_find(const Graph *graph, Schedule schedule);

/* Numbers the nodes whose slot is not 0, so that those which live at once differ. */
void lifetimes_share_slots(const Graph *graph, const Lifetimes *lifetimes, Schedule schedule,
                           Allocation *allocation);
