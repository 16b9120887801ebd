/* Drawing goes to the driver's own images. The pass that a swap runs also writes each finished tile to memory
 * that the window system reads, so a frame is seldom copied. A swap leaves the front image behind, as few
 * programs use it: it is brought up to date from the last frame when one does.
 *
 * A context's call lock is taken before a chain's. */
#include "present/swap_chain.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/fork.h"
#include "gl/context.h"
#include "present/frame.h"

struct SwapChain {
    Drawable drawable;
    ObjectLock lock;      /* GLX lets several threads draw to one window */
    Presenter *presenter; /* NULL once disconnected */
    DrawableFormats formats;
    uint32_t width, height; /* of the window, when last seen */
    Frame frame;            /* the last one acquired */
    bool front_is_behind, front_is_drawn, has_shown_back;
    bool holds_size, is_in_frame;
};

static bool measure(SwapChain *chain)
{
    uint32_t width, height;
    if (!chain->presenter || !chain->presenter->measure(chain->presenter, &width, &height))
        return false;
    if (chain->holds_size && chain->is_in_frame)
        return true;
    chain->width = MIN(width, DRAWABLE_MAX_SIZE);
    chain->height = MIN(height, DRAWABLE_MAX_SIZE);
    return true;
}

static void update_front(SwapChain *chain)
{
    if (chain->front_is_behind && chain->drawable.front)
        chain->front_is_behind = !frame_read(&chain->frame, chain->drawable.front);
}

/* A window keeps its upper left corner where it is. */
static void keep_pixels(const Image *to, const Image *from)
{
    if (!to || !from)
        return;
    const ImageLevel *new = to->layout.levels, *old = from->layout.levels;
    size_t bytes = (size_t)MIN(new->width, old->width) * format_layout(to->layout.shape.format)->bytes;
    for (size_t sample = 0; sample < to->layout.shape.samples; sample++)
        for (size_t row = 1; row <= MIN(new->height, old->height); row++)
            memcpy(to->storage->data + sample * new->sample_stride + (new->height - row) * new->row_stride,
                   from->storage->data + sample * old->sample_stride + (old->height - row) * old->row_stride,
                   bytes);
    to->storage->is_disturbed = true;
}

/* If memory runs out, the old size stays. */
static PresentResult fit_window(SwapChain *chain)
{
    Drawable *old = &chain->drawable;
    if (old->width == chain->width && old->height == chain->height)
        return PRESENT_OK;
    Drawable new = {.width = chain->width, .height = chain->height, .samples = old->samples};
    if (!drawable_create_images(&new, chain->formats))
        return PRESENT_NO_MEMORY;
    update_front(chain);
    keep_pixels(new.front, old->front);
    keep_pixels(new.back, old->back);
    keep_pixels(new.depth_stencil, old->depth_stencil);
    keep_pixels(new.accum, old->accum);
    drawable_free_images(old);
    old->front = new.front;
    old->back = new.back;
    old->depth_stencil = new.depth_stencil;
    old->accum = new.accum;
    old->width = new.width;
    old->height = new.height;
    chain->front_is_behind = chain->has_shown_back = false;
    return PRESENT_OK;
}

static PresentResult show_front(SwapChain *chain)
{
    if (!chain->front_is_drawn)
        return PRESENT_OK;
    if (!chain->presenter)
        return PRESENT_GONE;
    chain->front_is_drawn = chain->front_is_behind = chain->has_shown_back = false;
    image_note_shown(chain->drawable.front);
    PresentResult result = frame_write(&chain->frame, chain->presenter, chain->drawable.front);
    return result == PRESENT_OK ? chain->presenter->show(chain->presenter, (Damage){0}, 0) : result;
}

static PresentResult deliver_front(SwapChain *chain)
{
    PresentResult result = show_front(chain);
    if (chain->presenter && chain->presenter->wait)
        chain->presenter->wait(chain->presenter);
    return result;
}

/* `ctx` may be NULL. Otherwise it is in a call, and its work is completed. */
static PresentResult write_back(SwapChain *chain, Context *ctx)
{
    const Image *back = chain->drawable.back;
    PresentResult result =
        chain->presenter ? frame_acquire(&chain->frame, chain->presenter, back) : PRESENT_GONE;
    Mirror mirror = result == PRESENT_OK ? frame_mirror(&chain->frame, back) : (Mirror){0};
    if (ctx)
        context_complete_with_mirror(ctx, mirror.source ? &mirror : NULL);
    if (result == PRESENT_OK && !mirror.is_filled && !frame_fill(&chain->frame, back))
        result = PRESENT_NO_MEMORY;
    image_note_shown(back);
    chain->front_is_behind = result == PRESENT_OK;
    chain->front_is_drawn = chain->is_in_frame = false;
    return result;
}

static PresentResult show_back(SwapChain *chain, Damage damage, unsigned interval)
{
    /* An answer that is asked for after the frame would wait until the window system has copied that. */
    if (!measure(chain))
        return PRESENT_GONE;
    return chain->presenter->show(chain->presenter, chain->has_shown_back ? damage : (Damage){0}, interval);
}

/* ---- What contexts call ---- */

static SwapChain *lock(const Drawable *drawable)
{
    SwapChain *chain = (SwapChain *)drawable;
    pthread_mutex_lock(&chain->lock.mutex);
    return chain;
}

static void unlock(SwapChain *chain)
{
    pthread_mutex_unlock(&chain->lock.mutex);
}

/* After glFinish, a program may look for its pixels through another connection. */
static bool present(const Drawable *drawable)
{
    SwapChain *chain = lock(drawable);
    PresentResult result = chain->front_is_drawn ? deliver_front(chain) : PRESENT_OK;
    unlock(chain);
    return result != PRESENT_NO_MEMORY;
}

static bool has_moved_on(Drawable *drawable, const Drawable *view)
{
    SwapChain *chain = lock(drawable);
    measure(chain);
    bool differs = chain->width != view->width || chain->height != view->height;
    unlock(chain);
    return differs;
}

static void hold(Drawable *drawable, Drawable *view)
{
    SwapChain *chain = lock(drawable);
    fit_window(chain);
    drawable_hold(view, drawable);
    unlock(chain);
}

static void use(Drawable *drawable, bool is_front, bool draws)
{
    SwapChain *chain = lock(drawable);
    if (is_front)
        update_front(chain);
    chain->front_is_drawn |= is_front && draws && drawable->front;
    chain->is_in_frame |= draws;
    unlock(chain);
}

/* ---- What doors call ---- */

PresentResult swap_chain_create(Presenter *presenter, const SwapChainOptions *options, SwapChain **made)
{
    static const WindowHooks hooks = {has_moved_on, hold, use};
    SwapChain *chain = *made = malloc(sizeof *chain);
    if (!chain) {
        presenter->destroy(presenter);
        return PRESENT_NO_MEMORY;
    }
    *chain = (SwapChain){{present, &hooks, .samples = options->samples},
                         .presenter = presenter,
                         .formats = options->formats,
                         .holds_size = options->holds_size};
    object_lock_init(&chain->lock);
    PresentResult result = measure(chain) ? PRESENT_OK : PRESENT_GONE;
    chain->drawable.width = chain->width;
    chain->drawable.height = chain->height;
    if (result == PRESENT_OK && !drawable_create_images(&chain->drawable, chain->formats))
        result = PRESENT_NO_MEMORY;
    if (result != PRESENT_OK) {
        swap_chain_destroy(chain);
        *made = NULL;
    }
    return result;
}

void swap_chain_disconnect(SwapChain *chain)
{
    lock(&chain->drawable);
    if (chain->presenter)
        chain->presenter->destroy(chain->presenter);
    chain->presenter = NULL;
    chain->front_is_behind = false;
    unlock(chain);
}

void swap_chain_destroy(SwapChain *chain)
{
    if (!chain)
        return;
    swap_chain_disconnect(chain);
    drawable_free_images(&chain->drawable);
    object_lock_free(&chain->lock);
    free(chain);
}

Drawable *swap_chain_drawable(SwapChain *chain)
{
    return &chain->drawable;
}

static void begin(SwapChain *chain)
{
    if (call_context())
        context_finish(call_context());
    lock(&chain->drawable);
}

static PresentResult end(SwapChain *chain, PresentResult result)
{
    PresentResult fitted = fit_window(chain);
    unlock(chain);
    if (call_context())
        context_follow_drawables(call_context());
    return result == PRESENT_OK ? fitted : result;
}

PresentResult swap_chain_refresh(SwapChain *chain)
{
    begin(chain);
    return end(chain, measure(chain) ? PRESENT_OK : PRESENT_GONE);
}

bool swap_chain_measure(SwapChain *chain, uint32_t *width, uint32_t *height)
{
    lock(&chain->drawable);
    bool exists = measure(chain);
    *width = chain->width;
    *height = chain->height;
    unlock(chain);
    return exists;
}

PresentResult swap_chain_swap(SwapChain *chain, Damage damage, unsigned interval)
{
    context_note_swap(call_context());
    if (chain->formats.back == FORMAT_NONE) {
        begin(chain);
        return end(chain, measure(chain) ? show_front(chain) : PRESENT_GONE);
    }
    Context *ctx = call_context();
    Call call;
    if (ctx)
        call_begin_in(ctx, &call, "swapping the buffers");
    lock(&chain->drawable);
    PresentResult result = write_back(chain, ctx);
    /* Showing may wait for the screen, and the context's share group must not. */
    if (ctx)
        call_end(ctx, &call);
    if (result == PRESENT_OK)
        result = show_back(chain, damage, interval);
    chain->has_shown_back = result == PRESENT_OK;
    return end(chain, result);
}

PresentResult swap_chain_finish(SwapChain *chain)
{
    begin(chain);
    return end(chain, deliver_front(chain));
}

static PresentResult fetch_front(SwapChain *chain)
{
    Presenter *presenter = chain->presenter;
    PresentResult result = measure(chain) ? fit_window(chain) : PRESENT_GONE;
    if (result != PRESENT_OK || !chain->drawable.front || !presenter->fetch)
        return result;
    update_front(chain);
    result = show_front(chain);
    if (result == PRESENT_OK)
        result = frame_acquire(&chain->frame, presenter, chain->drawable.front);
    /* A window that is not on the screen has no pixels to give. */
    chain->front_is_behind = result == PRESENT_OK && presenter->fetch(presenter) == PRESENT_OK;
    return result;
}

PresentResult swap_chain_fetch(SwapChain *chain)
{
    begin(chain);
    return end(chain, fetch_front(chain));
}

unsigned swap_chain_age(SwapChain *chain)
{
    lock(&chain->drawable);
    chain->is_in_frame = true;
    unsigned age = chain->has_shown_back;
    unlock(chain);
    return age;
}

PresentResult present_image(Presenter *presenter, const Image *image)
{
    Frame frame;
    PresentResult result = frame_write(&frame, presenter, image);
    return result == PRESENT_OK ? presenter->show(presenter, (Damage){0}, 0) : result;
}
