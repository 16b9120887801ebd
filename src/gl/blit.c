/* glBlitFramebuffer. */
#include "gl/context.h"
#include "gl/framebuffer_object.h"

/* The buffers to copy between. All are checked before any is written. */
typedef struct BlitPlan {
    struct {
        Surface to, from;
        unsigned channels;
    } copies[MAX_COLOUR_TARGETS + 2];
    unsigned count;
} BlitPlan;

static void add_copy(BlitPlan *plan, Surface to, Surface from, unsigned channels)
{
    plan->copies[plan->count].to = to;
    plan->copies[plan->count].from = from;
    plan->copies[plan->count++].channels = channels;
}

/* CHANNEL_NONE for any format that is not integer, as all those convert to each other. */
static ChannelType integer_type(Format format)
{
    const PixelLayout *layout = format_layout(format);
    return layout_is_integer(layout) ? layout->channels[0].type : CHANNEL_NONE;
}

static bool plan_colour(Context *ctx, const Framebuffer *read, const Framebuffer *draw, GLenum filter,
                        BlitPlan *plan)
{
    Surface from = framebuffer_surface(ctx, read, framebuffer_buffer_point(read, read->read_buffer));
    for (unsigned i = 0; from.storage && i < MAX_COLOUR_TARGETS; i++) {
        Surface to = framebuffer_surface(ctx, draw, framebuffer_target_point(draw, i));
        if (!to.storage)
            continue;
        REQUIRE_OR(false, integer_type(to.format) == integer_type(from.format), GL_INVALID_OPERATION,
                   "the read buffer and draw buffer %u do not both hold signed integers, unsigned integers "
                   "or neither",
                   i);
        REQUIRE_OR(false, filter == GL_NEAREST || integer_type(from.format) == CHANNEL_NONE,
                   GL_INVALID_OPERATION, "filter is GL_LINEAR, but the read buffer holds integers");
        add_copy(plan, to, from, ALL_CHANNELS);
    }
    return true;
}

/* Formats match if they agree on the channels that both have. */
static bool depth_stencil_match(Format a, Format b)
{
    Channel x = format_layout(a)->channels[CHANNEL_DEPTH], y = format_layout(b)->channels[CHANNEL_DEPTH];
    return !x.bits || !y.bits || (x.type == y.type && x.bits == y.bits);
}

static bool plan_depth_stencil(Context *ctx, const Framebuffer *read, const Framebuffer *draw, unsigned point,
                               BlitPlan *plan)
{
    Surface from = framebuffer_surface(ctx, read, point), to = framebuffer_surface(ctx, draw, point);
    if (!from.storage || !to.storage)
        return true;
    REQUIRE_OR(false, depth_stencil_match(from.format, to.format), GL_INVALID_OPERATION,
               "the framebuffers' depth and stencil formats differ");
    unsigned channel = 1U << (point == POINT_DEPTH ? CHANNEL_DEPTH : CHANNEL_STENCIL), last = plan->count - 1;
    if (plan->count && surface_is_same(&plan->copies[last].to, &to) &&
        surface_is_same(&plan->copies[last].from, &from))
        plan->copies[last].channels |= channel;
    else
        add_copy(plan, to, from, channel);
    return true;
}

static bool is_same_length(int64_t a0, int64_t a1, int64_t b0, int64_t b1)
{
    return a1 - a0 == b1 - b0 || a1 - a0 == b0 - b1;
}

static bool check_samples(Context *ctx, uint32_t read, uint32_t draw, Rectangle from, Rectangle to)
{
    REQUIRE_OR(false, !read || !draw || read == draw, GL_INVALID_OPERATION,
               "the read framebuffer has %u samples, but the draw framebuffer has %u", read, draw);
    REQUIRE_OR(false,
               !(read || draw) || (is_same_length(from.x0, from.x1, to.x0, to.x1) &&
                                   is_same_length(from.y0, from.y1, to.y0, to.y1)),
               GL_INVALID_OPERATION, "the rectangles differ in size, but a framebuffer is multisampled");
    return true;
}

/* Section 16.2.1 of OpenGL ES 3.2. Samples are only resolved, in place and to the same format. */
static bool check_es_blit(Context *ctx, const BlitPlan *plan, uint32_t read_samples, uint32_t draw_samples,
                          Rectangle from, Rectangle to)
{
    REQUIRE_OR(false, !draw_samples, GL_INVALID_OPERATION, "the draw framebuffer is multisampled");
    REQUIRE_OR(false, !read_samples || memcmp(&from, &to, sizeof from) == 0, GL_INVALID_OPERATION,
               "the rectangles differ, but the read framebuffer is multisampled");
    for (unsigned i = 0; i < plan->count; i++) {
        const Surface *source = &plan->copies[i].from, *target = &plan->copies[i].to;
        REQUIRE_OR(false, !surface_is_same(source, target), GL_INVALID_OPERATION,
                   "a buffer is both the source and the destination");
        REQUIRE_OR(
            false,
            !read_samples || plan->copies[i].channels != ALL_CHANNELS || source->format == target->format,
            GL_INVALID_OPERATION, "the colour formats differ, but the read framebuffer is multisampled");
    }
    return true;
}

static void blit(Context *ctx, const Framebuffer *read, const Framebuffer *draw, Rectangle from, Rectangle to,
                 GLbitfield mask, GLenum filter)
{
    REQUIRE(!(mask & ~(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT)), GL_INVALID_VALUE,
            "mask 0x%x has bits that name no buffer", mask);
    REQUIRE(filter == GL_NEAREST || filter == GL_LINEAR, GL_INVALID_ENUM,
            "filter is %s, not GL_NEAREST or GL_LINEAR", enum_name(filter));
    REQUIRE(filter == GL_NEAREST || !(mask & ~GL_COLOR_BUFFER_BIT), GL_INVALID_OPERATION,
            "filter is GL_LINEAR, but mask includes depth or stencil");
    FramebufferShape read_shape, draw_shape;
    BlitPlan plan = {0};
    if (!framebuffer_check(ctx, read, &read_shape) || !framebuffer_check(ctx, draw, &draw_shape) ||
        !check_samples(ctx, read_shape.samples, draw_shape.samples, from, to) ||
        ((mask & GL_COLOR_BUFFER_BIT) && !plan_colour(ctx, read, draw, filter, &plan)) ||
        ((mask & GL_DEPTH_BUFFER_BIT) && !plan_depth_stencil(ctx, read, draw, POINT_DEPTH, &plan)) ||
        ((mask & GL_STENCIL_BUFFER_BIT) && !plan_depth_stencil(ctx, read, draw, POINT_STENCIL, &plan)) ||
        (ctx->es && !check_es_blit(ctx, &plan, read_shape.samples, draw_shape.samples, from, to)))
        return;

    Rectangle bounds = {0, 0, (int32_t)draw_shape.width, (int32_t)draw_shape.height};
    Rectangle scissor = rectangle_intersect(context_scissor(ctx), bounds);
    if (rectangle_is_empty(scissor) || !context_condition_passes(ctx))
        return;
    for (unsigned i = 0; i < plan.count; i++) {
        Blit job = {plan.copies[i].to,       plan.copies[i].from, to, from, scissor,
                    plan.copies[i].channels, filter == GL_LINEAR};
        REQUIRE_MEMORY(render_before_read(ctx->renderer, job.from.storage) &&
                       render_before_write(ctx->renderer, job.to.storage) && copy_blit(&job));
    }
}

void gl_BlitFramebuffer(Context *ctx, GLint srcX0, GLint srcY0, GLint srcX1, GLint srcY1, GLint dstX0,
                        GLint dstY0, GLint dstX1, GLint dstY1, GLbitfield mask, GLenum filter)
{
    blit(ctx, ctx->framebuffers.read, ctx->framebuffers.draw, (Rectangle){srcX0, srcY0, srcX1, srcY1},
         (Rectangle){dstX0, dstY0, dstX1, dstY1}, mask, filter);
}

void gl_BlitNamedFramebuffer(Context *ctx, GLuint readFramebuffer, GLuint drawFramebuffer, GLint srcX0,
                             GLint srcY0, GLint srcX1, GLint srcY1, GLint dstX0, GLint dstY0, GLint dstX1,
                             GLint dstY1, GLbitfield mask, GLenum filter)
{
    const Framebuffer *read = framebuffer_find(ctx, readFramebuffer, GL_READ_FRAMEBUFFER);
    const Framebuffer *draw = read ? framebuffer_find(ctx, drawFramebuffer, GL_DRAW_FRAMEBUFFER) : NULL;
    if (draw)
        blit(ctx, read, draw, (Rectangle){srcX0, srcY0, srcX1, srcY1},
             (Rectangle){dstX0, dstY0, dstX1, dstY1}, mask, filter);
}
