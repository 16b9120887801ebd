/* Tells a draw that leaves nothing by mistake from one that does so rightly; docs/explain.md gives the rule.
 *
 * One draw seldom shows which it is, so an empty one is kept as a suspect until the frame ends, and is
 * forgotten if other draws have cleared its program or its framebuffer by then. A draw is probed only while
 * one of the two has yet to be cleared, so a healthy frame costs about one probe for each framebuffer. */
#include "gl/watch/watcher.h"

#include <unistd.h>

#include "base/settings.h"
#include "gl/framebuffer_object.h"
#include "render/pipeline.h"

enum { MOST_FATES_A_FRAME = 32 };

static History *history_of(Watcher *watcher, GLuint framebuffer)
{
    return &watcher->histories[framebuffer % COUNT(watcher->histories)];
}

static bool *has_left_colour(Watcher *watcher, Executable *executable)
{
    return executable ? &executable->has_left_colour : &watcher->fixed_function_has_left_colour;
}

void empty_draws_note_colour(Context *ctx)
{
    Watcher *watcher = ctx->watcher;
    watcher->has_left_colour = *has_left_colour(watcher, ctx->programs.executable) = true;
    history_of(watcher, object_name(ctx->framebuffers.draw))->drawn = watcher->frame;
}

void empty_draws_note_clear(Context *ctx, GLuint framebuffer, const Clear *clear)
{
    History *history = history_of(ctx->watcher, framebuffer);
    if (clear->colour_masks[0])
        history->colour_cleared = ctx->watcher->frame;
    if (clear->clears_depth)
        history->depth_cleared = ctx->watcher->frame;
}

/* ---- Suspects ---- */

static bool has_colour_target(const RenderTargets *targets)
{
    for (unsigned i = 0; i < MAX_COLOUR_TARGETS; i++)
        if (targets->colour[i].storage)
            return true;
    return false;
}

/* A query or transform feedback takes something from it. */
static bool is_measured(const RenderState *state)
{
    for (unsigned i = 0; i < COUNT_KINDS; i++)
        if (state->counters[i])
            return true;
    return state->feedback.layout;
}

static bool is_certain(const RenderState *state, unsigned cause, bool has_mismatch)
{
    const DepthStencilMode *tests = &state->fragment.depth_stencil;
    switch (cause) {
    case FATE_NO_POSITION:
    case FATE_NOT_A_NUMBER:
    case FATE_ZERO_POSITIONS:
    case FATE_DISCARD_IS_ON:
    case FATE_EMPTY_VIEWPORT:
    case CAUSE_NOTHING_WRITTEN:
        return true;
    case FATE_ONE_POSITION:
        return has_mismatch;
    case FATE_CULLED:
        return state->raster.cull[FACE_FRONT] && state->raster.cull[FACE_BACK];
    default:
        return cause == FATE_DEPTH_FAILS && tests->depth_compare == COMPARE_NEVER;
    }
}

static bool is_suspected(const Watcher *watcher, MessageKey key, const History *history)
{
    for (const Suspect *each = watcher->suspects; each < watcher->suspects + watcher->suspect_count; each++)
        if (each->report.key.kind == key.kind && each->report.key.instance == key.instance &&
            each->history == history)
            return true;
    return false;
}

static void suspect(Context *ctx, const Draw *draw, unsigned cause, const Findings *findings)
{
    Watcher *watcher = ctx->watcher;
    History *history = history_of(watcher, object_name(ctx->framebuffers.draw));
    Report report = {report_key(ctx, cause, 0)};
    if (report_is_stale(ctx, report.key) || is_suspected(watcher, report.key, history) ||
        watcher->suspect_count == MOST_SUSPECTS)
        return;
    describe_work(&report.text, ctx, draw);
    text_printf(&report.text, " left no pixel in ");
    describe_framebuffer(&report.text, ctx);
    text_printf(&report.text, ": ");
    cause_describe(&report.text, ctx, cause, findings);
    if (cause == FATE_DEPTH_FAILS && history->depth_cleared != watcher->frame)
        text_printf(&report.text, "; depth was not cleared in this frame (glClear obeys glDepthMask)");
    bool has_mismatch = watcher->array_draw && attributes_describe(&report.text, ctx);
    if (settings()->explain == EXPLAIN_ALL) {
        report_give(ctx, &report);
        return;
    }
    watcher->process = getpid();
    watcher->suspects[watcher->suspect_count++] =
        (Suspect){report, object_retain(ctx->programs.executable), history,
                  is_certain(&ctx->render, cause, has_mismatch)};
}

static void probe(Context *ctx, const Draw *draw, bool writes_colour, bool is_excused)
{
    Watcher *watcher = ctx->watcher;
    REQUIRE_MEMORY(render_finish(ctx->renderer));
    if (!probe_can_repeat(&ctx->render) || probe_passes(watcher->probe, &ctx->render, draw)) {
        if (writes_colour)
            empty_draws_note_colour(ctx);
    } else if (!is_excused &&
               (settings()->explain == EXPLAIN_ALL || watcher->fates_found++ < MOST_FATES_A_FRAME)) {
        Findings findings = probe_find_fate(watcher->probe, &ctx->render, draw);
        if (findings.fate != FATE_DRAWN)
            suspect(ctx, draw, findings.fate, &findings);
    }
}

void empty_draws_examine(Context *ctx, const Draw *draw, bool is_explained)
{
    Watcher *watcher = ctx->watcher;
    const RenderState *state = &ctx->render;
    bool is_thorough = settings()->explain == EXPLAIN_ALL;
    bool is_cleared = *has_left_colour(watcher, ctx->programs.executable) &&
                      history_of(watcher, object_name(ctx->framebuffers.draw))->drawn == watcher->frame;
    if (is_cleared && !is_thorough)
        return;
    Writes writes = pipeline_writes(state);
    bool is_excused =
        is_explained || is_measured(state) || !probe_can_repeat(state) || writes.stencil_on_failure;
    if (writes.colour || (is_thorough && writes.depth_or_stencil && !is_excused))
        probe(ctx, draw, writes.colour, is_excused);
    else if (!is_excused && !writes.depth_or_stencil)
        suspect(ctx, draw, state->raster.discard ? FATE_DISCARD_IS_ON : CAUSE_NOTHING_WRITTEN,
                &(Findings){0});
    if (!writes.colour && writes.depth_or_stencil && has_colour_target(&state->targets) &&
        !watcher->has_left_colour)
        suspect(ctx, draw, CAUSE_DEPTH_ALONE, NULL);
}

/* ---- Verdicts ---- */

static bool is_guilty(Watcher *watcher, const Suspect *suspect, FrameEnd end)
{
    const History *history = suspect->history;
    bool is_unproven = !*has_left_colour(watcher, suspect->executable);
    bool is_blank = history->drawn != watcher->frame,
         has_new_colour = history->colour_cleared == watcher->frame;
    uint64_t cause = suspect->report.key.kind;
    if (suspect->is_certain)
        return is_unproven || (is_blank && has_new_colour);
    if (cause == CAUSE_DEPTH_ALONE)
        return end == END_COLOUR_SEEN && !watcher->has_left_colour;
    if (cause == FATE_DEPTH_FAILS && is_blank && has_new_colour && history->depth_cleared != watcher->frame)
        return true;
    if (cause == FATE_CULLED || cause == FATE_DEPTH_FAILS || cause == FATE_STENCIL_FAILS)
        return is_unproven && !history->drawn;
    return !watcher->has_left_colour;
}

/* `ctx` is NULL if nothing is to be sent. */
static void end_frame(Watcher *watcher, Context *ctx, FrameEnd end)
{
    unsigned count = watcher->suspect_count, kept = 0;
    watcher->suspect_count = watcher->fates_found = 0;
    for (unsigned i = 0; i < count; i++) {
        Suspect suspect = watcher->suspects[i];
        /* Whether depth was all that it was for shows when something is looked at. */
        if (ctx && end == END_FINISHED && suspect.report.key.kind == CAUSE_DEPTH_ALONE) {
            watcher->suspects[kept++] = suspect;
            continue;
        }
        if (!is_guilty(watcher, &suspect, end) || watcher->process != getpid())
            text_free(&suspect.report.text);
        else if (ctx)
            report_give(ctx, &suspect.report);
        else
            report_print(&suspect.report);
        object_release(suspect.executable);
    }
    watcher->suspect_count = kept;
    watcher->frame++;
}

void empty_draws_end_frame(Context *ctx, FrameEnd end)
{
    end_frame(ctx->watcher, ctx, end);
}

void empty_draws_end_last_frame(Watcher *watcher)
{
    end_frame(watcher, NULL, END_FINISHED);
}
