/* Standard error hears of a fault once in a process, and KHR_debug once in a context. */
#include "gl/watch/watcher.h"

#include "base/log.h"
#include "base/map.h"

MessageKey report_key(const Context *ctx, unsigned cause, uint64_t detail)
{
    const ProgramState *programs = &ctx->programs;
    uint64_t parts[] = {object_name(programs->current), object_name(programs->pipeline), detail};
    return (MessageKey){cause, hash_bytes(parts, sizeof parts)};
}

/* A context has sent only what it has also offered for printing. */
bool report_is_stale(Context *ctx, MessageKey key)
{
    return repeats_refuse(&ctx->watcher->sent, key);
}

bool report_is_worth_probing(Context *ctx, MessageKey key)
{
    enum { ALWAYS_PROBED = 8 };
    uint32_t count = ++ctx->watcher->sightings[key.instance % COUNT(ctx->watcher->sightings)];
    if ((count > ALWAYS_PROBED && count & (count - 1)) || !probe_can_repeat(&ctx->render))
        return false;
    REQUIRE_MEMORY_OR(false, render_finish(ctx->renderer));
    return true;
}

void report_print(Report *report)
{
    log_once(report->key, text_string(&report->text));
    text_free(&report->text);
}

void report_give(Context *ctx, Report *report)
{
    Text *text = &report->text;
    bool is_build = report->key.kind == CAUSE_BUILD;
    if (text->data && repeats_admit(&ctx->watcher->sent, report->key)) {
        log_once(report->key, text->data);
        text->length = MIN(text->length, MAX_DEBUG_MESSAGE_LENGTH - 1);
        text->data[text->length] = '\0';
        debug_send(&ctx->debug,
                   (DebugMessage){is_build ? GL_DEBUG_SOURCE_SHADER_COMPILER : GL_DEBUG_SOURCE_API,
                                  is_build ? GL_DEBUG_TYPE_ERROR : GL_DEBUG_TYPE_OTHER,
                                  (GLuint)report->key.kind,
                                  is_build ? GL_DEBUG_SEVERITY_HIGH : GL_DEBUG_SEVERITY_MEDIUM,
                                  (GLsizei)text->length, text->data});
    }
    text_free(text);
}
