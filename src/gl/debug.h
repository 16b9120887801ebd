/* The error flag, and the messages of KHR_debug. */
#pragma once

#include "gl/debug_filter.h"

enum {
    MAX_DEBUG_MESSAGE_LENGTH = 4096,
    MAX_DEBUG_LOGGED_MESSAGES = 64,
    MAX_DEBUG_GROUP_DEPTH = 64,
    MAX_LABEL_LENGTH = 256,
};

typedef struct DebugGroup DebugGroup;

typedef struct DebugState {
    GLenum error;
    bool output, synchronous;
    GLDEBUGPROC callback;
    const void *user_parameter;
    DebugFilter filter;
    DebugGroup *group; /* NULL in the default group */
    GLint group_depth;
    DebugMessage log[MAX_DEBUG_LOGGED_MESSAGES]; /* oldest first; each owns its text */
    GLint log_count;
} DebugState;

void debug_state_init(DebugState *debug, bool is_debug_context);
void debug_state_free(DebugState *debug);

/* The messages of the groups that are open, from the inside out. Returns how many it gave. */
size_t debug_innermost_groups(const DebugState *debug, const char **messages, size_t most);

void debug_send(DebugState *debug, DebugMessage message);
/* Sends a message of high severity that is no error. */
void debug_report(Context *ctx, GLenum type, GLuint id, const char *format, ...) PRINTF_LIKE(4);
