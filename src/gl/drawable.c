/* The images behind a default framebuffer. A context draws to a view of its drawable, which holds references
 * of its own, so another thread can give a window new images at any time. */
#include "gl/drawable.h"

#include "gl/context.h"
#include "gl/framebuffer_object.h"

static bool create_image(Image **image, const Drawable *drawable, Format format, uint32_t samples)
{
    if (format == FORMAT_NONE)
        return true;
    /* Even an empty drawable has images, whose formats OpenGL reports. */
    *image = image_create(&(ImageShape){format, MAX(drawable->width, 1), MAX(drawable->height, 1), .depth = 1,
                                        .levels = 1, .samples = samples});
    return *image != NULL;
}

bool drawable_create_images(Drawable *drawable, DrawableFormats formats)
{
    if (MAX(drawable->width, drawable->height) <= DRAWABLE_MAX_SIZE &&
        create_image(&drawable->front, drawable, formats.front, drawable->samples) &&
        create_image(&drawable->back, drawable, formats.back, drawable->samples) &&
        create_image(&drawable->depth_stencil, drawable, formats.depth_stencil, drawable->samples) &&
        create_image(&drawable->accum, drawable, formats.accum, 1))
        return true;
    drawable_free_images(drawable);
    return false;
}

void drawable_free_images(Drawable *drawable)
{
    Image **images[] = {&drawable->front, &drawable->back, &drawable->depth_stencil, &drawable->accum};
    for (size_t i = 0; i < COUNT(images); i++) {
        image_release(*images[i]);
        *images[i] = NULL;
    }
}

void drawable_hold(Drawable *view, const Drawable *drawable)
{
    drawable_free_images(view);
    *view = *drawable;
    image_retain(view->front);
    image_retain(view->back);
    image_retain(view->depth_stencil);
    image_retain(view->accum);
}

static void follow(Framebuffer *framebuffer)
{
    Drawable *source = framebuffer->source;
    framebuffer->drawable = source ? &framebuffer->view : NULL;
    if (!source)
        drawable_free_images(&framebuffer->view);
    else if (source->window)
        source->window->hold(source, &framebuffer->view);
    else
        drawable_hold(&framebuffer->view, source);
}

static void follow_both(Context *ctx)
{
    follow(ctx->framebuffers.default_draw);
    follow(ctx->framebuffers.default_read);
    ctx->dirty |= PART_TARGETS;
}

static bool has_moved_on(Framebuffer *framebuffer)
{
    Drawable *source = framebuffer->source;
    return source && source->window && source->window->has_moved_on(source, &framebuffer->view);
}

static void select_first_buffers(Framebuffer *framebuffer)
{
    const Drawable *drawable = framebuffer->drawable;
    if (!drawable || framebuffer->has_had_drawable)
        return;
    framebuffer->has_had_drawable = true;
    framebuffer->draw_buffers[0] = framebuffer->read_buffer =
        drawable->front && !drawable->back && !framebuffer->is_es ? GL_FRONT : GL_BACK;
}

void drawables_set(Context *ctx, Drawable *draw, Drawable *read)
{
    FramebufferState *state = &ctx->framebuffers;
    state->default_draw->source = draw;
    state->default_read->source = read;
    has_moved_on(state->default_draw);
    if (read != draw)
        has_moved_on(state->default_read);
    follow_both(ctx);
    select_first_buffers(state->default_draw);
    select_first_buffers(state->default_read);
}

/* Asking the window system is slow, and a program that knows of a new size sets the viewport to it. */
void drawables_check_size(Context *ctx)
{
    Framebuffer *framebuffer = ctx->framebuffers.draw;
    const Drawable *view = framebuffer->drawable;
    const ViewportBox *box = ctx->fixed.viewports;
    if (!view || (box->width == (GLfloat)view->width && box->height == (GLfloat)view->height) ||
        !has_moved_on(framebuffer))
        return;
    context_complete(ctx);
    follow_both(ctx);
}

void drawables_use(const Context *ctx, const Framebuffer *framebuffer, bool is_front)
{
    Drawable *source = framebuffer->source;
    if (source && source->window)
        source->window->use(source, is_front, framebuffer == ctx->framebuffers.default_draw);
    else if (source && source->present && framebuffer == ctx->framebuffers.default_draw)
        source->is_drawn = true;
}

void drawables_present(Context *ctx)
{
    const Drawable *source = ctx->framebuffers.default_draw->source;
    if (!source || !source->present)
        return;
    /* The window must hear of the next draw to its front. */
    if (source->window)
        ctx->dirty |= PART_TARGETS;
    REQUIRE_MEMORY(source->present(source));
}

void context_follow_drawables(Context *ctx)
{
    Call call;
    call_begin_in(ctx, &call, "following the window");
    follow_both(ctx);
    call_end(ctx, &call);
}
