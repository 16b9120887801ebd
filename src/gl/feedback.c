/* Transform feedback (section 13.3 of OpenGL 4.6). The binding needs no reference, as these objects are not
 * shared and deleting one unbinds it. */
#include "gl/feedback.h"

#include "gl/context.h"
#include "gl/program_object.h"

static void release_counters(Storage *counters[MAX_STREAMS])
{
    for (unsigned stream = 0; stream < MAX_STREAMS; stream++) {
        storage_release(counters[stream]);
        counters[stream] = NULL;
    }
}

static void destroy_feedback(Object *object)
{
    TransformFeedback *feedback = (TransformFeedback *)object;
    for (unsigned i = 0; i < MAX_FEEDBACK_BUFFERS; i++)
        object_release(feedback->buffers[i].buffer);
    object_release(feedback->program);
    release_counters(feedback->vertices);
    release_counters(feedback->recorded);
}

void feedback_state_free(Context *ctx)
{
    destroy_feedback(&ctx->feedbacks.initial.object);
    names_free(&ctx->feedbacks.names);
}

bool feedback_derive(Context *ctx)
{
    FeedbackState *state = &ctx->render.feedback;
    *state = (FeedbackState){context_feedback_is_running(ctx) ? program_feedback(ctx) : NULL};
    if (!state->layout)
        return true;
    for (unsigned i = 0; i < MAX_FEEDBACK_BUFFERS; i++) {
        const IndexedBuffer *binding = &ctx->feedback->buffers[i];
        if (!state->layout->strides[i] || !binding->buffer)
            continue;
        REQUIRE_OR(false, !buffer_is_busy(binding->buffer), GL_INVALID_OPERATION,
                   "the buffer at transform feedback binding %u is mapped", i);
        state->buffers[i] = buffer_range(binding);
    }
    memcpy(state->vertices, ctx->feedback->vertices, sizeof state->vertices);
    return true;
}

bool context_feedback_is_running(const Context *ctx)
{
    return ctx->feedback->is_active && !ctx->feedback->is_paused;
}

bool context_feedback_uses(const Context *ctx, const Program *program)
{
    size_t position = 0;
    const TransformFeedback *feedback = &ctx->feedbacks.initial;
    while (feedback && feedback->program != program)
        feedback = names_next(&ctx->feedbacks.names, &position);
    return feedback;
}

TransformFeedback *feedback_find(Context *ctx, GLuint name)
{
    return name ? names_find(&ctx->feedbacks.names, name) : &ctx->feedbacks.initial;
}

TransformFeedback *feedback_named(Context *ctx, GLuint name)
{
    TransformFeedback *feedback = feedback_find(ctx, name);
    REQUIRE_OR(NULL, feedback, GL_INVALID_OPERATION, "xfb %u is not an existing transform feedback object",
               name);
    return feedback;
}

static TransformFeedback *create_feedback(Context *ctx, GLuint name)
{
    TransformFeedback *feedback =
        names_create(&ctx->feedbacks.names, sizeof *feedback, name, destroy_feedback);
    REQUIRE_MEMORY_OR(NULL, feedback);
    return feedback;
}

void gl_GenTransformFeedbacks(Context *ctx, GLsizei n, GLuint *ids)
{
    names_generate_checked(ctx, &ctx->feedbacks.names, n, ids);
}

void gl_CreateTransformFeedbacks(Context *ctx, GLsizei n, GLuint *ids)
{
    bool created = names_generate_checked(ctx, &ctx->feedbacks.names, n, ids);
    for (GLsizei i = 0; created && i < n; i++)
        created = create_feedback(ctx, ids[i]);
}

void gl_DeleteTransformFeedbacks(Context *ctx, GLsizei n, const GLuint *ids)
{
    REQUIRE(n >= 0, GL_INVALID_VALUE, "n %d is negative", n);
    for (GLsizei i = 0; i < n; i++) {
        const TransformFeedback *feedback = names_find(&ctx->feedbacks.names, ids[i]);
        REQUIRE(!feedback || !feedback->is_active, GL_INVALID_OPERATION, "transform feedback %u is active",
                ids[i]);
    }
    for (GLsizei i = 0; i < n; i++) {
        if (ids[i] && ids[i] == object_name(ctx->feedback))
            gl_BindTransformFeedback(ctx, GL_TRANSFORM_FEEDBACK, 0);
        names_remove(&ctx->feedbacks.names, ids[i]);
    }
}

GLboolean gl_IsTransformFeedback(Context *ctx, GLuint id)
{
    return names_find(&ctx->feedbacks.names, id) != NULL;
}

void gl_BindTransformFeedback(Context *ctx, GLenum target, GLuint id)
{
    REQUIRE(target == GL_TRANSFORM_FEEDBACK, GL_INVALID_ENUM, "target is %s, not GL_TRANSFORM_FEEDBACK",
            enum_name(target));
    REQUIRE(!context_feedback_is_running(ctx), GL_INVALID_OPERATION,
            "transform feedback is active and not paused");
    REQUIRE(!id || names_in_use(&ctx->feedbacks.names, id), GL_INVALID_OPERATION,
            "id %u did not come from glGenTransformFeedbacks, or has been deleted", id);
    TransformFeedback *feedback = feedback_find(ctx, id);
    if (feedback || (feedback = create_feedback(ctx, id)))
        ctx->feedback = feedback;
}

static bool create_counters(Storage *counters[MAX_STREAMS], const FeedbackLayout *layout)
{
    for (unsigned i = 0; i < MAX_FEEDBACK_BUFFERS; i++) {
        Storage **counter = &counters[layout->streams[i]];
        if (layout->strides[i] && !*counter && !(*counter = counter_create())) {
            release_counters(counters);
            return false;
        }
    }
    return true;
}

static PipelineNames pipeline_in_use(const Context *ctx)
{
    const ProgramPipeline *pipeline = ctx->programs.current ? NULL : ctx->programs.pipeline;
    PipelineNames names = {object_name(pipeline)};
    for (StageKind kind = 0; pipeline && kind < STAGE_COUNT; kind++)
        names.programs[kind] = object_name(pipeline->programs[kind]);
    return names;
}

void gl_BeginTransformFeedback(Context *ctx, GLenum primitiveMode)
{
    TransformFeedback *feedback = ctx->feedback;
    REQUIRE(primitiveMode == GL_POINTS || primitiveMode == GL_LINES || primitiveMode == GL_TRIANGLES,
            GL_INVALID_ENUM, "primitiveMode is %s, not GL_POINTS, GL_LINES or GL_TRIANGLES",
            enum_name(primitiveMode));
    REQUIRE(!feedback->is_active, GL_INVALID_OPERATION, "transform feedback is already active");
    const FeedbackLayout *layout = program_feedback(ctx);
    REQUIRE(layout, GL_INVALID_OPERATION, "no program that records outputs is in use");
    for (unsigned i = 0; i < MAX_FEEDBACK_BUFFERS; i++)
        REQUIRE(!layout->strides[i] || feedback->buffers[i].buffer, GL_INVALID_OPERATION,
                "the program records to transform feedback binding %u, which has no buffer", i);
    REQUIRE_MEMORY(create_counters(feedback->vertices, layout));

    feedback->is_active = true;
    feedback->program = object_retain(program_feedback_source(ctx));
    feedback->pipeline = pipeline_in_use(ctx);
    feedback->primitive = (Topology)primitiveMode;
    ctx->dirty |= PART_FEEDBACK;
}

void gl_EndTransformFeedback(Context *ctx)
{
    TransformFeedback *feedback = ctx->feedback;
    REQUIRE(feedback->is_active, GL_INVALID_OPERATION, "transform feedback is not active");

    release_counters(feedback->recorded);
    memcpy(feedback->recorded, feedback->vertices, sizeof feedback->recorded);
    memset(feedback->vertices, 0, sizeof feedback->vertices);
    OBJECT_BIND(feedback->program, NULL);
    feedback->is_active = feedback->is_paused = false;
    feedback->has_ended = true;
    ctx->dirty |= PART_FEEDBACK;
}

void gl_PauseTransformFeedback(Context *ctx)
{
    REQUIRE(context_feedback_is_running(ctx), GL_INVALID_OPERATION,
            "transform feedback is paused, or not active");
    ctx->feedback->is_paused = true;
    ctx->dirty |= PART_FEEDBACK;
}

void gl_ResumeTransformFeedback(Context *ctx)
{
    REQUIRE(ctx->feedback->is_paused, GL_INVALID_OPERATION, "transform feedback is not paused");
    REQUIRE(ctx->feedback->program == program_feedback_source(ctx), GL_INVALID_OPERATION,
            "the program that transform feedback began with is not in use");
    PipelineNames then = ctx->feedback->pipeline, now = pipeline_in_use(ctx);
    REQUIRE(!then.pipeline || memcmp(&then, &now, sizeof now) == 0, GL_INVALID_OPERATION,
            "pipeline %u, which transform feedback began with, has changed or is not in use", then.pipeline);
    ctx->feedback->is_paused = false;
    ctx->dirty |= PART_FEEDBACK;
}

void gl_GetTransformFeedbackiv(Context *ctx, GLuint xfb, GLenum pname, GLint *param)
{
    const TransformFeedback *feedback = feedback_named(ctx, xfb);
    if (!feedback)
        return;
    REQUIRE(pname == GL_TRANSFORM_FEEDBACK_ACTIVE || pname == GL_TRANSFORM_FEEDBACK_PAUSED, GL_INVALID_ENUM,
            "pname is %s, not GL_TRANSFORM_FEEDBACK_ACTIVE or GL_TRANSFORM_FEEDBACK_PAUSED",
            enum_name(pname));
    *param = pname == GL_TRANSFORM_FEEDBACK_ACTIVE ? feedback->is_active : feedback->is_paused;
}

static const IndexedBuffer *require_binding(Context *ctx, GLuint xfb, GLuint index)
{
    const TransformFeedback *feedback = feedback_named(ctx, xfb);
    if (!feedback)
        return NULL;
    REQUIRE_OR(NULL, index < MAX_FEEDBACK_BUFFERS, GL_INVALID_VALUE,
               "index %u is not below GL_MAX_TRANSFORM_FEEDBACK_BUFFERS, %d", index, MAX_FEEDBACK_BUFFERS);
    return &feedback->buffers[index];
}

void gl_GetTransformFeedbacki_v(Context *ctx, GLuint xfb, GLenum pname, GLuint index, GLint *param)
{
    const IndexedBuffer *binding = require_binding(ctx, xfb, index);
    if (!binding)
        return;
    REQUIRE(pname == GL_TRANSFORM_FEEDBACK_BUFFER_BINDING, GL_INVALID_ENUM,
            "pname is %s, not GL_TRANSFORM_FEEDBACK_BUFFER_BINDING", enum_name(pname));
    *param = (GLint)object_name(binding->buffer);
}

void gl_GetTransformFeedbacki64_v(Context *ctx, GLuint xfb, GLenum pname, GLuint index, GLint64 *param)
{
    const IndexedBuffer *binding = require_binding(ctx, xfb, index);
    if (!binding)
        return;
    REQUIRE(pname == GL_TRANSFORM_FEEDBACK_BUFFER_START || pname == GL_TRANSFORM_FEEDBACK_BUFFER_SIZE,
            GL_INVALID_ENUM, "pname is %s, not GL_TRANSFORM_FEEDBACK_BUFFER_START or _SIZE",
            enum_name(pname));
    *param = pname == GL_TRANSFORM_FEEDBACK_BUFFER_START ? binding->offset : binding->size;
}
