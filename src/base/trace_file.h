/* The file of a trace, in Chrome's JSON format with an event a line. Any number of threads and processes add
 * to one file, and it is whole JSON after each addition. The smalti command uses this too. */
#pragma once

#include <stddef.h>

/* Each event's line begins with this. */
#define TRACE_EVENT_START "\n,"

enum { TRACE_MOST_BYTES = 512 << 20 };

/* Adds events, after mending what a killed writer has left. Returns 0 or an errno: EFBIG at TRACE_MOST_BYTES,
 * and EINVAL for a file that is not a trace. */
int trace_file_append(const char *path, const char *events, size_t length);
