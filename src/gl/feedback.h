/* Transform feedback. */
#pragma once

#include "gl/buffer.h"
#include "gl/program.h"

typedef struct TransformFeedback {
    IndexedBuffer buffers[MAX_FEEDBACK_BUFFERS];
    const Program *program; /* NULL unless active; it cannot stop being current meanwhile */
    Topology primitive;     /* points, lines or triangles */
} TransformFeedback;

void feedback_state_free(Context *ctx);
/* Derives PART_FEEDBACK. False after recording an error. */
bool feedback_derive(Context *ctx);
