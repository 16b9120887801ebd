/* Query objects, and the conditional rendering that reads them. */
#pragma once

#include "gl/object.h"
#include "render/render.h"

typedef struct Query Query;

/* One query can be active for each Count, and one for the time elapsed. */
enum { ACTIVE_TIMER = COUNT_KINDS, ACTIVE_QUERIES };

typedef struct QueryState {
    NameTable names;
    Query *active[ACTIVE_QUERIES];
    Query *condition; /* during conditional rendering */
    bool condition_fails;
} QueryState;

void query_state_free(QueryState *queries);
/* Derives PART_COUNTERS. */
bool query_derive(Context *ctx);
/* GL_TIMESTAMP, in nanoseconds. */
GLint64 query_time(void);
