#include "gl/debug.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/log.h"
#include "base/settings.h"
#include "gl/context.h"
#include "gl/legacy/topics.h"

struct DebugGroup {
    DebugGroup *outer;
    DebugFilter outer_filter;
    DebugMessage message; /* owns its text */
};

void debug_state_init(DebugState *debug, bool is_debug_context)
{
    debug->output = is_debug_context;
    debug->group_depth = 1;
    debug_filter_init(&debug->filter);
}

/* Gives the caller the group's message. */
static DebugMessage pop_group(DebugState *debug)
{
    DebugGroup group = *debug->group;
    free(debug->group);
    debug_filter_free(&debug->filter);
    debug->filter = group.outer_filter;
    debug->group = group.outer;
    debug->group_depth--;
    return group.message;
}

void debug_state_free(DebugState *debug)
{
    while (debug->group)
        free(pop_group(debug).text);
    debug_filter_free(&debug->filter);
    for (GLint i = 0; i < debug->log_count; i++)
        free(debug->log[i].text);
}

size_t debug_innermost_groups(const DebugState *debug, const char **messages, size_t most)
{
    size_t count = 0;
    for (const DebugGroup *group = debug->group; group && count < most; group = group->outer)
        messages[count++] = group->message.text;
    return count;
}

/* A terminated copy, or NULL when memory has run out. */
static char *copy_text(const char *text, GLsizei length)
{
    char *copy = calloc((size_t)length + 1, 1);
    return copy && length ? memcpy(copy, text, (size_t)length) : copy;
}

void debug_send(DebugState *debug, DebugMessage message)
{
    if (!debug->output || !debug_filter_passes(&debug->filter, &message))
        return;
    if (debug->callback) {
        debug->callback(message.source, message.type, message.id, message.severity, message.length,
                        message.text, debug->user_parameter);
    } else if (debug->log_count < MAX_DEBUG_LOGGED_MESSAGES) {
        message.text = copy_text(message.text, message.length);
        if (message.text)
            debug->log[debug->log_count++] = message;
        else if (debug->error == GL_NO_ERROR)
            debug->error = GL_OUT_OF_MEMORY;
    }
}

static void report(Context *ctx, GLenum type, GLuint id, const char *format, va_list arguments)
{
    bool prints = settings()->explain;
    if (!prints && !ctx->debug.output)
        return;

    char text[512];
    int start =
        snprintf(text, sizeof text, "%s in %s: ", type == GL_DEBUG_TYPE_ERROR ? enum_name(id) : "Warning",
                 ctx->call->name);
    (void)vsnprintf(text + start, sizeof text - (size_t)start, format, arguments);

    if (prints)
        log_error(ctx->call->name, format, text);
    debug_send(&ctx->debug, (DebugMessage){GL_DEBUG_SOURCE_API, type, id, GL_DEBUG_SEVERITY_HIGH,
                                           (GLsizei)strlen(text), text});
}

void debug_report(Context *ctx, GLenum type, GLuint id, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(ctx, type, id, format, arguments);
    va_end(arguments);
}

void context_error(Context *ctx, GLenum error, const char *format, ...)
{
    bool is_hidden =
        ctx->flags & GL_CONTEXT_FLAG_NO_ERROR_BIT && error != GL_OUT_OF_MEMORY && error != GL_CONTEXT_LOST;
    if (ctx->debug.error == GL_NO_ERROR && !is_hidden)
        ctx->debug.error = error;

    va_list arguments;
    va_start(arguments, format);
    report(ctx, GL_DEBUG_TYPE_ERROR, error, format, arguments);
    va_end(arguments);
}

GLenum gl_GetError(Context *ctx)
{
    GLenum error = ctx->debug.error;
    ctx->debug.error = GL_NO_ERROR;
    return error;
}

void gl_DebugMessageCallback(Context *ctx, GLDEBUGPROC callback, const void *userParam)
{
    ctx->debug.callback = callback;
    ctx->debug.user_parameter = userParam;
}

void gl_GetPointerv(Context *ctx, GLenum pname, void **params)
{
    if (ctx->compatibility && legacy_get_pointer(ctx, pname, params))
        return;
    REQUIRE(pname == GL_DEBUG_CALLBACK_FUNCTION || pname == GL_DEBUG_CALLBACK_USER_PARAM, GL_INVALID_ENUM,
            "pname %s is not a pointer of this context", enum_name(pname));

    *params =
        pname == GL_DEBUG_CALLBACK_FUNCTION ? (void *)ctx->debug.callback : (void *)ctx->debug.user_parameter;
}

/* Checks a message from the application, and gives it a copy of its text. */
static bool accept_message(Context *ctx, DebugMessage *message, GLsizei length, const char *text)
{
    REQUIRE_OR(
        false,
        message->source == GL_DEBUG_SOURCE_APPLICATION || message->source == GL_DEBUG_SOURCE_THIRD_PARTY,
        GL_INVALID_ENUM, "source is %s, not GL_DEBUG_SOURCE_APPLICATION or GL_DEBUG_SOURCE_THIRD_PARTY",
        enum_name(message->source));
    message->length = length < 0 ? (GLsizei)strnlen(text, MAX_DEBUG_MESSAGE_LENGTH) : length;
    REQUIRE_OR(false, message->length < MAX_DEBUG_MESSAGE_LENGTH, GL_INVALID_VALUE,
               "the message is not shorter than GL_MAX_DEBUG_MESSAGE_LENGTH, %d", MAX_DEBUG_MESSAGE_LENGTH);
    message->text = copy_text(text, message->length);
    REQUIRE_MEMORY_OR(false, message->text);
    return true;
}

void gl_DebugMessageInsert(Context *ctx, GLenum source, GLenum type, GLuint id, GLenum severity,
                           GLsizei length, const GLchar *buf)
{
    REQUIRE(debug_is_type(type), GL_INVALID_ENUM, "type %s is not a type of message", enum_name(type));
    REQUIRE(debug_is_severity(severity), GL_INVALID_ENUM, "severity %s is not a severity",
            enum_name(severity));
    DebugMessage message = {source, type, id, severity};
    if (!accept_message(ctx, &message, length, buf))
        return;

    debug_send(&ctx->debug, message);
    free(message.text);
}

void gl_PushDebugGroup(Context *ctx, GLenum source, GLuint id, GLsizei length, const GLchar *message)
{
    DebugState *debug = &ctx->debug;
    REQUIRE(debug->group_depth < MAX_DEBUG_GROUP_DEPTH, GL_STACK_OVERFLOW,
            "the stack already holds GL_MAX_DEBUG_GROUP_STACK_DEPTH groups, %d", MAX_DEBUG_GROUP_DEPTH);
    DebugMessage pushed = {source, GL_DEBUG_TYPE_PUSH_GROUP, id, GL_DEBUG_SEVERITY_NOTIFICATION};
    if (!accept_message(ctx, &pushed, length, message))
        return;

    DebugGroup *group = malloc(sizeof *group);
    if (!group || !debug_filter_copy(&group->outer_filter, &debug->filter)) {
        free(group);
        free(pushed.text);
        REQUIRE_MEMORY(false);
    }
    group->outer = debug->group;
    group->message = pushed;
    debug->group = group;
    debug->group_depth++;
    debug_send(debug, pushed);
}

void gl_PopDebugGroup(Context *ctx)
{
    REQUIRE(ctx->debug.group, GL_STACK_UNDERFLOW, "only the default group is on the stack");

    DebugMessage message = pop_group(&ctx->debug);
    message.type = GL_DEBUG_TYPE_POP_GROUP;
    debug_send(&ctx->debug, message);
    free(message.text);
}

GLuint gl_GetDebugMessageLog(Context *ctx, GLuint count, GLsizei bufSize, GLenum *sources, GLenum *types,
                             GLuint *ids, GLenum *severities, GLsizei *lengths, GLchar *messageLog)
{
    REQUIRE_OR(0, bufSize >= 0 || !messageLog, GL_INVALID_VALUE, "bufSize %d is negative", bufSize);

    DebugState *debug = &ctx->debug;
    GLuint fetched = 0;
    for (GLsizei used = 0; fetched < MIN(count, (GLuint)debug->log_count); fetched++) {
        const DebugMessage *message = &debug->log[fetched];
        GLsizei size = message->length + 1;
        if (messageLog && size > bufSize - used)
            break;
        if (messageLog)
            memcpy(messageLog + used, message->text, (size_t)size);
        if (sources)
            sources[fetched] = message->source;
        if (types)
            types[fetched] = message->type;
        if (ids)
            ids[fetched] = message->id;
        if (severities)
            severities[fetched] = message->severity;
        if (lengths)
            lengths[fetched] = size;
        used += size;
        free(message->text);
    }
    debug->log_count -= (GLint)fetched;
    memmove(debug->log, debug->log + fetched, (size_t)debug->log_count * sizeof *debug->log);
    return fetched;
}
