#include "gl/reset.h"

#include "base/prefix.h"
#include "base/settings.h"
#include "gl/context.h"

/* Section 2.3.2 of OpenGL 4.6. Those that a program might poll with go on to report completion. */
static const struct {
    char start[28];
    bool is_error;
} survivors[] = {
    {"glGetError", false},      {"glGetGraphicsResetStatus", false}, {"glGetSynciv", true},
    {"glClientWaitSync", true}, {"glGetQueryObject", true},
};

static void lose(Context *ctx, GLenum status)
{
    ctx->reset.watchdog.has_fired = UINT32_MAX;
    ctx->reset.is_lost = true;
    ctx->reset.status = status;
}

static void lose_group(Context *guilty)
{
    for (Context *ctx = guilty->shared->contexts; ctx; ctx = ctx->next_in_group)
        lose(ctx, ctx == guilty ? GL_GUILTY_CONTEXT_RESET : GL_INNOCENT_CONTEXT_RESET);
}

void reset_state_init(Context *ctx)
{
    ctx->reset.watchdog.stops_all = ctx->reset_strategy == GL_LOSE_CONTEXT_ON_RESET;
    if (ctx->next_in_group && ctx->next_in_group->reset.is_lost)
        lose(ctx, GL_INNOCENT_CONTEXT_RESET);
}

void reset_report(Context *ctx)
{
    if (ctx->reset.is_lost)
        return;
    ctx->reset.watchdog.has_fired = 0;
    if (ctx->reset_strategy == GL_LOSE_CONTEXT_ON_RESET)
        lose_group(ctx);
    debug_report(ctx, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR, GL_GUILTY_CONTEXT_RESET,
                 "a draw or dispatch was abandoned%s: a shader's loops spent their budget of %u instructions",
                 ctx->reset.is_lost ? ", and the context is lost" : "", settings()->loop_budget);
}

bool reset_admits(Context *ctx)
{
    /* With no vertices waiting, those commands that skip call_begin come here too. */
    ctx->immediate.is_open = false;
    immediate_flush(ctx);

    size_t i = 0;
    while (i < COUNT(survivors) && !begins_with(ctx->call->name, survivors[i].start))
        i++;
    if (i == COUNT(survivors) || survivors[i].is_error)
        context_error(ctx, GL_CONTEXT_LOST, "the context was lost when a shader did not end");
    return i < COUNT(survivors);
}

/* A reset is complete as soon as it is known. */
GLenum gl_GetGraphicsResetStatus(Context *ctx)
{
    GLenum status = ctx->reset.status;
    ctx->reset.status = GL_NO_ERROR;
    return status;
}
