/* Query objects, and the conditional rendering that reads them. */
#pragma once

#include "gl/object.h"

typedef struct Query Query;

/* One query of each kind can be active. */
typedef enum QueryKind {
    QUERY_OCCLUSION,
    QUERY_PRIMITIVES_GENERATED,
    QUERY_PRIMITIVES_WRITTEN,
    QUERY_TIME_ELAPSED,
    QUERY_TIMESTAMP, /* never active */
    QUERY_KIND_COUNT
} QueryKind;

typedef struct QueryState {
    NameTable names;
    Query *active[QUERY_KIND_COUNT];
    Query *condition; /* during conditional rendering */
    bool condition_fails;
} QueryState;

void query_state_free(QueryState *queries);
/* Derives PART_COUNTERS. */
bool query_derive(Context *ctx);
/* GL_TIMESTAMP, in nanoseconds. */
GLint64 query_time(void);
