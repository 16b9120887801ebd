#include "gl/feedback.h"

#include "gl/context.h"

void feedback_state_free(Context *ctx)
{
    storage_release(ctx->render.feedback.vertices[0]);
}

bool feedback_derive(Context *ctx)
{
    FeedbackState *state = &ctx->render.feedback;
    state->layout = ctx->feedback.program ? program_feedback(ctx) : NULL;
    for (unsigned i = 0; i < MAX_FEEDBACK_BUFFERS; i++) {
        const IndexedBuffer *binding = &ctx->feedback.buffers[i];
        bool used = state->layout && state->layout->strides[i] && binding->buffer;
        REQUIRE_OR(false, !used || !binding->buffer->mapped, GL_INVALID_OPERATION,
                   "the buffer at transform feedback binding %u is mapped", i);
        state->buffers[i] = used ? buffer_range(binding) : (BufferRange){0};
    }
    return true;
}

bool context_feedback_uses(const Context *ctx, const Program *program)
{
    return ctx->feedback.program && (!program || program == ctx->feedback.program);
}

void gl_BeginTransformFeedback(Context *ctx, GLenum primitiveMode)
{
    REQUIRE(primitiveMode == GL_POINTS || primitiveMode == GL_LINES || primitiveMode == GL_TRIANGLES,
            GL_INVALID_ENUM, "primitiveMode is %s, not GL_POINTS, GL_LINES or GL_TRIANGLES",
            enum_name(primitiveMode));
    REQUIRE(!ctx->feedback.program, GL_INVALID_OPERATION, "transform feedback is already active");
    const FeedbackLayout *layout = program_feedback(ctx);
    REQUIRE(layout, GL_INVALID_OPERATION, "no program that records outputs is in use");
    for (unsigned i = 0; i < MAX_FEEDBACK_BUFFERS; i++)
        REQUIRE(!layout->strides[i] || ctx->feedback.buffers[i].buffer, GL_INVALID_OPERATION,
                "the program records to transform feedback binding %u, which has no buffer", i);
    ctx->render.feedback.vertices[0] = counter_create();
    REQUIRE_MEMORY(ctx->render.feedback.vertices[0]);

    ctx->feedback.program = ctx->programs.current;
    ctx->feedback.primitive = (Topology)primitiveMode;
    ctx->dirty |= PART_FEEDBACK;
}

void gl_EndTransformFeedback(Context *ctx)
{
    REQUIRE(ctx->feedback.program, GL_INVALID_OPERATION, "transform feedback is not active");

    storage_release(ctx->render.feedback.vertices[0]);
    ctx->render.feedback.vertices[0] = NULL;
    ctx->feedback.program = NULL;
    ctx->dirty |= PART_FEEDBACK;
}
