/* Each operation is a pixel transfer. No recorded work ever touches the accumulation buffer. */
#include "gl/legacy/accum.h"

#include "gl/context.h"
#include "gl/framebuffer_object.h"
#include "gl/legacy/render_mode.h"
#include "gl/legacy/state.h"
#include "gl/state_value.h"

/* The part of the buffer that is within the scissor box. */
typedef struct AccumArea {
    Rectangle bounds;
    Extent size;
    Pixels pixels;
} AccumArea;

static const Image *accum_image(const Context *ctx)
{
    const Drawable *drawable = ctx->framebuffers.draw->drawable;
    return drawable ? drawable->accum : NULL;
}

/* False if there is nothing to do. */
static bool find_area(Context *ctx, AccumArea *area)
{
    const Image *image = accum_image(ctx);
    if (!image || ctx->render.raster.discard || render_mode_diverts(ctx) || !context_condition_passes(ctx))
        return false;
    Surface surface = surface_of(image->storage, &image->layout, 0);
    Rectangle whole = {0, 0, (int32_t)surface.level.width, (int32_t)surface.level.height};
    Rectangle bounds = rectangle_intersect(whole, context_scissor(ctx));
    if (rectangle_is_empty(bounds))
        return false;
    *area = (AccumArea){bounds,
                        {bounds.x1 - bounds.x0, bounds.y1 - bounds.y0, 1},
                        surface_pixels(&surface, bounds.x0, bounds.y0, 0)};
    return true;
}

static PixelTransfer linear_transfer(GLfloat scale, GLfloat bias)
{
    return (PixelTransfer){.scale = {scale, scale, scale, scale}, .bias = {bias, bias, bias, bias}};
}

static bool change_in_place(const AccumArea *area, PixelTransfer transfer)
{
    return copy_transfer(&area->pixels, &area->pixels, area->size, false, &transfer);
}

static bool take_colours(Context *ctx, const AccumArea *area, GLfloat scale, bool adds)
{
    const Framebuffer *framebuffer = ctx->framebuffers.read;
    Surface source = framebuffer_surface(ctx, framebuffer,
                                         framebuffer_buffer_point(framebuffer, framebuffer->read_buffer));
    if (!source.storage)
        return true;
    PixelTransfer transfer = linear_transfer(scale, 0);
    transfer.adds = adds;
    Pixels from = surface_pixels(&source, area->bounds.x0, area->bounds.y0, 0);
    return render_before_read(ctx->renderer, source.storage) &&
           copy_transfer(&area->pixels, &from, area->size, false, &transfer);
}

static bool return_colours(Context *ctx, const AccumArea *area, GLfloat scale)
{
    PixelTransfer transfer = linear_transfer(scale, 0);
    for (unsigned i = 0; i < MAX_COLOUR_TARGETS; i++) {
        const Surface *target = &ctx->render.targets.colour[i];
        if (!target->storage)
            continue;
        Pixels to = surface_pixels(target, area->bounds.x0, area->bounds.y0, 0);
        unsigned buffer = targets_draw_buffer(&ctx->render.targets, i);
        transfer.kept_channels = (uint8_t)~ctx->render.fragment.colour.targets[buffer].write_mask;
        if (!render_before_write(ctx->renderer, target->storage) ||
            !copy_transfer(&to, &area->pixels, area->size, true, &transfer))
            return false;
    }
    return true;
}

static bool operate(Context *ctx, const AccumArea *area, GLenum op, GLfloat value)
{
    switch (op) {
    case GL_MULT:
        return change_in_place(area, linear_transfer(value, 0));
    case GL_ADD:
        return change_in_place(area, linear_transfer(1, value));
    case GL_RETURN:
        return return_colours(ctx, area, value);
    default:
        return take_colours(ctx, area, value, op == GL_ACCUM);
    }
}

void gl_Accum(Context *ctx, GLenum op, GLfloat value)
{
    REQUIRE(op == GL_ACCUM || op == GL_LOAD || op == GL_RETURN || op == GL_MULT || op == GL_ADD,
            GL_INVALID_ENUM, "op %s is not an operation on the accumulation buffer", enum_name(op));
    REQUIRE(accum_image(ctx), GL_INVALID_OPERATION, "the draw framebuffer has no accumulation buffer");
    REQUIRE(ctx->framebuffers.read->source == ctx->framebuffers.draw->source, GL_INVALID_OPERATION,
            "the read framebuffer is not the draw framebuffer");
    AccumArea area;
    if (context_derive_targets(ctx) && find_area(ctx, &area))
        REQUIRE_MEMORY(operate(ctx, &area, op, value));
}

void gl_ClearAccum(Context *ctx, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha)
{
    const GLfloat values[] = {red, green, blue, alpha};
    for (unsigned i = 0; i < COUNT(values); i++)
        ctx->legacy->clear_accum[i] = CLAMP(values[i], -1, 1);
}

void accum_clear(Context *ctx)
{
    PixelTransfer transfer = {0};
    memcpy(transfer.bias, ctx->legacy->clear_accum, sizeof transfer.bias);
    AccumArea area;
    if (find_area(ctx, &area))
        REQUIRE_MEMORY(change_in_place(&area, transfer));
}

bool accum_get(Context *ctx, GLenum pname, GLenum type, void *data)
{
    if (pname == GL_ACCUM_CLEAR_VALUE) {
        state_value_convert(VALUE_NORMALIZED, ctx->legacy->clear_accum, 4, type, data);
        return true;
    }
    if (pname < GL_ACCUM_RED_BITS || pname > GL_ACCUM_ALPHA_BITS)
        return false;
    const Image *image = accum_image(ctx);
    GLint bits =
        image ? format_layout(image->layout.shape.format)->channels[pname - GL_ACCUM_RED_BITS].bits : 0;
    state_value_convert(VALUE_INT, &bits, 1, type, data);
    return true;
}
