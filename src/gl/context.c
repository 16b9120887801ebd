#include "gl/context.h"

#include <stdlib.h>

#include "gl/drawable.h"
#include "gl/framebuffer_object.h"
#include "gl/legacy/topics.h"
#include "gl/names.h"

enum { MAX_RETIRED_BYTES = 32 << 20 };

static ShareGroup *group_create(void)
{
    ShareGroup *group = calloc(1, sizeof *group);
    if (group) {
        group->references = 1;
        call_lock_init(&group->lock);
    }
    return group;
}

static ShareGroup *group_share(ShareGroup *group)
{
    reference_add(&group->references);
    call_lock_share(&group->lock);
    return group;
}

static void group_release(ShareGroup *group)
{
    if (!reference_drop(&group->references))
        return;
    names_free(&group->lists);
    names_free(&group->programs);
    names_free(&group->renderbuffers);
    names_free(&group->textures);
    names_free(&group->samplers);
    names_free(&group->buffers);
    names_free(&group->syncs);
    call_lock_free(&group->lock);
    free(group);
}

static bool init_state(Context *ctx, const ContextOptions *options)
{
    ctx->version = options->version;
    ctx->compatibility = options->compatibility;
    ctx->es = options->es;
    ctx->flags = (options->debug ? GL_CONTEXT_FLAG_DEBUG_BIT : 0) |
                 (options->forward_compatible ? GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT : 0) |
                 (options->robust_access ? GL_CONTEXT_FLAG_ROBUST_ACCESS_BIT : 0) |
                 (options->no_error ? GL_CONTEXT_FLAG_NO_ERROR_BIT : 0);
    ctx->reset_strategy = options->loses_on_reset ? GL_LOSE_CONTEXT_ON_RESET : GL_NO_RESET_NOTIFICATION;
    ctx->release_behaviour = options->skips_release_flush ? GL_NONE : GL_CONTEXT_RELEASE_BEHAVIOR_FLUSH;
    ctx->dirty = PART_ALL;
    ctx->feedback = &ctx->feedbacks.initial;
    debug_state_init(&ctx->debug, options->debug);
    viewport_state_init(ctx);
    raster_state_init(ctx);
    fragment_state_init(ctx);
    pixel_store_init(&ctx->pack);
    pixel_store_init(&ctx->unpack);
    /* OpenGL ES behaves as if these were enabled. */
    ctx->fixed.seamless_cube_maps = ctx->fixed.framebuffer_srgb = ctx->es;
    reset_state_init(ctx);
    ctx->renderer = render_create(&ctx->reset.watchdog);
    return ctx->renderer && watch_begin(ctx) && vertex_state_init(&ctx->vertices) &&
           texture_state_init(ctx) && framebuffer_state_init(ctx) &&
           (!ctx->compatibility || legacy_create(ctx));
}

static void free_state(Context *ctx)
{
    if (ctx->renderer)
        render_destroy(ctx->renderer);
    if (ctx->watcher)
        watch_end(ctx);
    if (ctx->compatibility)
        legacy_destroy(ctx);
    buffer_unbind_all(ctx);
    feedback_state_free(ctx);
    query_state_free(&ctx->queries);
    program_state_free(ctx);
    framebuffer_state_free(ctx);
    texture_state_free(ctx);
    vertex_state_free(&ctx->vertices);
    upload_free(&ctx->uploads);
    debug_state_free(&ctx->debug);
}

Context *context_create(const ContextOptions *options)
{
    Context *ctx = calloc(1, sizeof *ctx);
    if (!ctx)
        return NULL;
    ctx->shared = options->share ? group_share(options->share->shared) : group_create();
    if (!ctx->shared) {
        free(ctx);
        return NULL;
    }

    Call call;
    call_begin_in(ctx, &call, "creating the context");
    ctx->next_in_group = ctx->shared->contexts;
    ctx->shared->contexts = ctx;
    bool ready = init_state(ctx, options);
    call_end(ctx, &call);
    if (ready)
        return ctx;
    context_destroy(ctx);
    return NULL;
}

void context_destroy(Context *ctx)
{
    Call call;
    call_begin_in(ctx, &call, "destroying the context");
    free_state(ctx);
    Context **link = &ctx->shared->contexts;
    while (*link != ctx)
        link = &(*link)->next_in_group;
    *link = ctx->next_in_group;
    call_end(ctx, &call);

    group_release(ctx->shared);
    free(ctx);
}

static void release(Context *ctx)
{
    Call call;
    call_begin_in(ctx, &call, "releasing the context");
    context_complete(ctx);
    /* OSMesa's buffer may have been freed by now. */
    if (ctx->framebuffers.default_draw->view.window)
        drawables_present(ctx);
    drawables_set(ctx, NULL, NULL);
    call_end(ctx, &call);
    ctx->is_current = false;
}

static void acquire(Context *ctx, Drawable *draw, Drawable *read)
{
    ctx->is_current = true;
    Call call;
    call_begin_in(ctx, &call, "making the context current");
    drawables_set(ctx, draw, read);
    const Drawable *view = ctx->framebuffers.default_draw->drawable;
    if (view && !ctx->has_been_current) {
        gl_Viewport(ctx, 0, 0, (GLsizei)view->width, (GLsizei)view->height);
        gl_Scissor(ctx, 0, 0, (GLsizei)view->width, (GLsizei)view->height);
    }
    ctx->has_been_current = true;
    call_end(ctx, &call);
}

void context_make_current(Context *ctx, Drawable *draw, Drawable *read)
{
    if (call_context())
        release(call_context());
    call_set_context(ctx);
    if (ctx)
        acquire(ctx, draw, read);
}

void context_set_image_finder(Context *ctx, FindSharedImage *find)
{
    ctx->find_shared_image = find;
}

bool context_has_enum(const Context *ctx, GLenum value)
{
    return !ctx->es || (value < es_enum_limit && es_enum_bits[value / 8] >> value % 8 & 1);
}

bool context_check_es_enum(Context *ctx, const char *argument, GLenum value)
{
    REQUIRE_OR(false, context_has_enum(ctx, value), GL_INVALID_ENUM, "%s %s is not an enum of OpenGL ES",
               argument, enum_name(value));
    return true;
}

void context_shared_change(Context *ctx, unsigned parts)
{
    for (Context *member = ctx->shared->contexts; member; member = member->next_in_group)
        member->dirty |= parts;
}

void context_complete(Context *ctx)
{
    context_complete_with_mirror(ctx, NULL);
}

void context_complete_with_mirror(Context *ctx, Mirror *mirror)
{
    ctx->completions++;
    ctx->retired_bytes = 0;
    REQUIRE_MEMORY(render_finish_with_mirror(ctx->renderer, mirror));
}

void context_retire(Context *ctx, size_t bytes)
{
    ctx->retired_bytes += bytes;
    if (ctx->retired_bytes > MAX_RETIRED_BYTES)
        context_complete(ctx);
}

void context_finish(Context *ctx)
{
    Call call;
    call_begin_in(ctx, &call, "finishing the context's work");
    context_complete(ctx);
    call_end(ctx, &call);
}

static void flush(Context *ctx, bool is_finish)
{
    context_complete(ctx);
    if (ctx->watcher)
        watch_flush(ctx, is_finish);
    drawables_present(ctx);
}

void gl_Flush(Context *ctx)
{
    flush(ctx, false);
}

void gl_Finish(Context *ctx)
{
    flush(ctx, true);
}
