/* Which debug messages are enabled. */
#pragma once

#include "base/array.h"
#include "gl/api.h"

typedef struct DebugMessage {
    GLenum source, type;
    GLuint id;
    GLenum severity;
    GLsizei length; /* without the terminator */
    char *text;
} DebugMessage;

enum { DEBUG_SOURCE_COUNT = 6, DEBUG_TYPE_COUNT = 9, DEBUG_SEVERITY_COUNT = 4 };

/* For a message that glDebugMessageControl has named by its ID. */
typedef struct DebugRule {
    uint64_t key; /* the source, type and ID */
    uint8_t severities;
} DebugRule;

/* Holds a bit for each severity that is enabled. */
typedef struct DebugFilter {
    uint8_t severities[DEBUG_SOURCE_COUNT][DEBUG_TYPE_COUNT];
    ARRAY(DebugRule) rules; /* sorted */
} DebugFilter;

void debug_filter_init(DebugFilter *filter);
/* False when memory has run out. */
bool debug_filter_copy(DebugFilter *to, const DebugFilter *from);
void debug_filter_free(DebugFilter *filter);

bool debug_is_type(GLenum type);
bool debug_is_severity(GLenum severity);
bool debug_filter_passes(const DebugFilter *filter, const DebugMessage *message);
