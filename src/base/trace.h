/* The events of SMALTI_PROFILE's trace. Nothing is held back, so a process may end in any way. */
#pragma once

#include "base/text.h"

/* In nanoseconds, on a clock that all processes share. */
uint64_t trace_now(void);
/* The same, but 0 when nothing is traced. */
uint64_t trace_clock(void);
/* The calling thread's number. The first call on a thread gives the trace its name. */
int trace_thread(void);

typedef struct TraceSlice {
    const char *category;
    const char *name;      /* escaped */
    const char *arguments; /* the inside of a JSON object, or NULL */
    int thread;
    uint64_t start, end;
} TraceSlice;

void trace_add(Text *events, const TraceSlice *slice);
/* Writes the events to the file, and frees them. */
void trace_write(Text *events);
/* Writes a slice of the calling thread that ends now. */
void trace_since(uint64_t start, const char *category, const char *name);
