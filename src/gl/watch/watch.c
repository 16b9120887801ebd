#include "gl/watch/watcher.h"

#include <stdlib.h>

#include "base/map.h"
#include "base/prefix.h"
#include "base/settings.h"
#include "base/trace.h"
#include "gl/framebuffer_object.h"
#include "render/watch/snapshot.h"

bool watch_begin(Context *ctx)
{
    if (!settings()->explain && !settings()->frames && !settings()->profile)
        return true;
    ctx->watcher = calloc(1, sizeof *ctx->watcher);
    if (!ctx->watcher)
        return false;
    ctx->watcher->frame = 1;
    return !settings()->explain || (ctx->watcher->probe = probe_create());
}

void watch_end(Context *ctx)
{
    Watcher *watcher = ctx->watcher;
    empty_draws_end_last_frame(watcher);
    probe_destroy(watcher->probe);
    text_free(&watcher->name);
    text_free(&watcher->uses);
    text_free(&watcher->pass);
    free(watcher);
    ctx->watcher = NULL;
}

/* Many programs never destroy their context. */
__attribute__((destructor)) static void watch_exit(void)
{
    Context *ctx = call_context();
    if (ctx && ctx->watcher && !ctx->call)
        empty_draws_end_last_frame(ctx->watcher);
}

/* ---- Work ---- */

static DrawLabel make_label(Context *ctx, const Draw *draw)
{
    Watcher *watcher = ctx->watcher;
    text_clear(&watcher->name);
    text_clear(&watcher->uses);
    describe_work(&watcher->name, ctx, draw);
    describe_uses(&watcher->uses, ctx);
    if (watcher->name.failed || watcher->uses.failed)
        return (DrawLabel){"draw", ""};
    return (DrawLabel){text_string(&watcher->name), text_string(&watcher->uses)};
}

static void name_pass(Context *ctx)
{
    Text *name = &ctx->watcher->pass;
    if (render_pass_has_name(ctx->renderer))
        return;
    text_clear(name);
    text_printf(name, "pass on ");
    describe_framebuffer(name, ctx);
    if (!name->failed)
        render_name_pass(ctx->renderer, text_string(name));
}

static void label_draws(Context *ctx, const Draw *draw)
{
    render_label_draws(ctx->renderer, make_label(ctx, draw));
    name_pass(ctx);
}

void watch_draw(Context *ctx, const Draw *draw, DrawStep *record)
{
    if (ctx->watcher->probe) {
        textures_examine(ctx, draw);
        empty_draws_examine(ctx, draw, ctx->watcher->array_draw && attributes_examine(ctx, draw));
    }
    record(ctx, draw);
    if (settings()->profile)
        label_draws(ctx, draw);
}

void watch_array_draw(Context *ctx, const Draw *draw, DrawStep *submit)
{
    bool has_no_indices = draw->index_size && (!draw->indices || draw->index_offset >= draw->indices->size);
    ctx->watcher->array_draw = ctx->lists.is_recording ? NULL : draw;
    if (ctx->watcher->probe && has_no_indices && draw->count && draw->instances && ctx->watcher->array_draw)
        attributes_examine(ctx, NULL);
    submit(ctx, draw);
    ctx->watcher->array_draw = NULL;
}

bool watch_dispatch(Context *ctx, const uint32_t groups[3])
{
    if (ctx->watcher->probe)
        textures_examine(ctx, NULL);
    DrawLabel label = settings()->profile ? make_label(ctx, NULL) : (DrawLabel){0};
    return render_dispatch(ctx->renderer, &ctx->render, groups, label.name ? &label : NULL);
}

void watch_skipped_draw(Context *ctx)
{
    Cause cause = ctx->render.stages[STAGE_VERTEX] ? CAUSE_NO_VERTEX_ARRAY : CAUSE_NO_PROGRAM;
    Report report = {report_key(ctx, cause, 0)};
    if (!ctx->watcher->probe || report_is_stale(ctx, report.key))
        return;
    text_printf(&report.text, "%s left no pixel: ", ctx->call->name);
    cause_describe(&report.text, ctx, cause, NULL);
    report_give(ctx, &report);
}

void watch_pixel_rectangle(Context *ctx)
{
    empty_draws_note_colour(ctx);
    if (settings()->profile)
        label_draws(ctx, NULL);
}

void watch_clear(Context *ctx, GLuint framebuffer, const Clear *clear)
{
    empty_draws_note_clear(ctx, framebuffer, clear);
    if (settings()->profile && framebuffer == object_name(ctx->framebuffers.draw))
        name_pass(ctx);
}

/* ---- The ends of frames ---- */

void watch_read(Context *ctx, const Pixels *pixels, Extent size)
{
    for (uint32_t z = 0; settings()->frames && z < size.depth; z++) {
        Pixels slice = *pixels;
        slice.data += z * slice.slice_stride;
        snapshot_save(&slice, size.width, size.height);
    }
    empty_draws_end_frame(ctx, pixels->layout.depth_stencil ? END_OTHER_SEEN : END_COLOUR_SEEN);
}

/* The drawable is OSMesa's. It must hear of the next draw. */
static bool note_client_buffer(Context *ctx, Drawable *drawable)
{
    if (!drawable->is_drawn)
        return false;
    drawable->is_drawn = false;
    ctx->dirty |= PART_TARGETS;
    Surface front = surface_of(drawable->front->storage, &drawable->front->layout, 0);
    Pixels pixels = surface_pixels(&front, 0, 0, 0);
    if (settings()->frames)
        snapshot_save(&pixels, drawable->width, drawable->height);
    return true;
}

/* A window saves its own frames, as it knows when it is shown. */
void watch_flush(Context *ctx, bool is_finish)
{
    const Framebuffer *framebuffer = ctx->framebuffers.default_draw;
    Drawable *source = framebuffer->source;
    bool shows = source && (source->window ? framebuffer_target_point(framebuffer, 0) == POINT_FRONT
                                           : note_client_buffer(ctx, source));
    if (shows || is_finish)
        empty_draws_end_frame(ctx, shows ? END_COLOUR_SEEN : END_FINISHED);
}

void context_note_swap(Context *ctx)
{
    if (!ctx || !ctx->watcher)
        return;
    Call call;
    call_begin_in(ctx, &call, "swapping the buffers");
    empty_draws_end_frame(ctx, END_COLOUR_SEEN);
    call_end(ctx, &call);
}

void image_note_shown(const Image *image)
{
    if (!settings()->frames || !image)
        return;
    Surface surface = surface_of(image->storage, &image->layout, 0);
    snapshot_save_shown(&surface);
}

/* ---- Compiles and links ---- */

void watch_build(Context *ctx, const char *kind, const Object *object, uint64_t start, const char *log)
{
    Report report = {{CAUSE_BUILD, log ? hash_bytes(log, strlen(log)) : 0}};
    describe_object(&report.text, kind, object);
    if (start && !report.text.failed)
        trace_since(start, "compile", text_string(&report.text));
    /* Offering a binary is how a program learns that its cache is stale. */
    bool is_cache = begins_with(ctx->call->name, "glProgramBinary");
    if (!log || settings()->explain < (is_cache ? EXPLAIN_ALL : EXPLAIN_MISTAKES)) {
        text_free(&report.text);
        return;
    }
    text_printf(&report.text, " failed in %s:", ctx->call->name);
    for (const char *line = log; *line; line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        text_printf(&report.text, "\n  %.*s", (int)length, line);
        line += length;
    }
    report_give(ctx, &report);
}
