/* Abandoned draws, and the resets that they cause in contexts that ask for them. */
#pragma once

#include "gl/api.h"
#include "render/watchdog.h"

typedef struct ResetState {
    Watchdog watchdog;
    bool is_lost;
    GLenum status; /* until it is read */
} ResetState;

/* For a context that has its strategy and its place in a group. One that joins a lost group is lost. */
void reset_state_init(Context *ctx);
/* Answers the watchdog, at the end of the call in which it has fired. */
void reset_report(Context *ctx);
/* Whether a lost context runs the command in progress. Records GL_CONTEXT_LOST as it must. */
bool reset_admits(Context *ctx);
