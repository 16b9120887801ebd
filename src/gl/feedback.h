/* Transform feedback objects. */
#pragma once

#include "gl/buffer.h"
#include "gl/program.h"

/* The names of the pipeline in use and of its programs. Zero when there is none, or a program overrides it.
 */
typedef struct PipelineNames {
    GLuint pipeline, programs[STAGE_COUNT];
} PipelineNames;

typedef struct TransformFeedback {
    Object object;
    IndexedBuffer buffers[MAX_FEEDBACK_BUFFERS];
    bool is_active, is_paused, has_ended;
    Program *program;       /* held while active */
    PipelineNames pipeline; /* as it began */
    Topology primitive;     /* points, lines or triangles */
    /* Counters of each stream's vertices, or NULL: while active, and as it last ended. */
    Storage *vertices[MAX_STREAMS], *recorded[MAX_STREAMS];
} TransformFeedback;

typedef struct FeedbackObjects {
    NameTable names;
    TransformFeedback initial; /* has the name 0 */
} FeedbackObjects;

void feedback_state_free(Context *ctx);
/* Derives PART_FEEDBACK. False after recording an error. */
bool feedback_derive(Context *ctx);

/* NULL unless the name is 0 or that of an object. The second then records an error. */
TransformFeedback *feedback_find(Context *ctx, GLuint name);
TransformFeedback *feedback_named(Context *ctx, GLuint name);
