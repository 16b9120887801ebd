/* Names work and objects as the application knows them, for messages and the trace alike. */
#include "gl/watch/watcher.h"

#include <locale.h>

#include "base/escape.h"
#include "base/prefix.h"
#include "gl/framebuffer_object.h"
#include "gl/texture_object.h"

static void quote(Text *text, const char *label)
{
    enum { MOST_BYTES = MAX_LABEL_LENGTH };
    char start[MOST_BYTES + 1] = {0};
    memcpy(start, label, strnlen(label, MOST_BYTES));
    text_printf(text, " '");
    escape_string(text, start);
    text_printf(text, "'");
}

static const char *label_of(const void *object)
{
    return object ? ((const Object *)object)->label : NULL;
}

void describe_object(Text *text, const char *kind, const void *object)
{
    text_printf(text, "%s %u", kind, object_name(object));
    if (label_of(object))
        quote(text, label_of(object));
}

void describe_numbers(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), callers = uselocale(plain);
    text_vprintf(text, format, arguments);
    uselocale(callers);
    if (plain)
        freelocale(plain);
    va_end(arguments);
}

void describe_framebuffer(Text *text, const Context *ctx)
{
    if (framebuffer_is_default(ctx->framebuffers.draw))
        text_printf(text, "the default framebuffer");
    else
        describe_object(text, "framebuffer", ctx->framebuffers.draw);
}

static void describe_groups(Text *text, const DebugState *debug)
{
    const char *groups[4];
    for (size_t count = debug_innermost_groups(debug, groups, COUNT(groups)), i = count; i--;) {
        text_printf(text, i + 1 == count ? " in" : " >");
        quote(text, groups[i]);
    }
}

/* Vertices from glBegin wait for some later call, which is no help in finding them. */
static const char *call_name(const Context *ctx, const Draw *draw)
{
    bool is_own = !draw || ctx->watcher->array_draw || begins_with(ctx->call->name, "glCallList");
    return is_own ? ctx->call->name : "glBegin and glEnd";
}

void describe_work(Text *text, const Context *ctx, const Draw *draw)
{
    const ProgramState *programs = &ctx->programs;
    text_printf(text, "%s (", call_name(ctx, draw));
    if (draw)
        text_printf(text, "%u %s, ", draw->count, draw->count == 1 ? "vertex" : "vertices");
    if (draw && draw->instances > 1)
        text_printf(text, "%u instances, ", draw->instances);
    if (programs->current)
        describe_object(text, "program", programs->current);
    else if (programs->pipeline)
        describe_object(text, "program pipeline", programs->pipeline);
    else
        text_printf(text, "fixed function");
    if (ctx->watcher->array_draw && label_of(ctx->vertices.bound))
        describe_object(text, ", vertex array", ctx->vertices.bound);
    text_printf(text, ")");
    describe_groups(text, &ctx->debug);
}

static void add_use(Text *text, const char *kind, const void *object)
{
    if (!label_of(object))
        return;
    if (text->length)
        text_printf(text, ", ");
    describe_object(text, kind, object);
}

static void add_vertex_buffers(Text *text, const VertexArray *array)
{
    const Buffer *last = NULL;
    FOR_EACH_BIT (i, array->enabled) {
        const Buffer *buffer = array->bindings[array->attributes[i].binding].buffer;
        if (buffer != last)
            add_use(text, "buffer", buffer);
        last = buffer;
    }
    add_use(text, "element buffer", array->elements);
}

void describe_uses(Text *text, const Context *ctx)
{
    const ProgramTexture *used = NULL;
    if (ctx->programs.current)
        ARRAY_EACH (shader, ctx->programs.current->shaders)
            add_use(text, "shader", *shader);
    if (ctx->watcher->array_draw)
        add_vertex_buffers(text, ctx->vertices.bound);
    for (unsigned count = program_textures(ctx, &used), i = 0; i < count; i++)
        add_use(text, "texture",
                used[i].is_image ? ctx->textures.images[used[i].unit].texture
                                 : ctx->textures.units[used[i].unit].textures[used[i].target]);
}
