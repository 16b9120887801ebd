/* Viewports, their depth ranges and their scissor boxes. The commands without an index set all of them. */
#include "gl/context.h"
#include "gl/drawable.h"

void viewport_state_init(Context *ctx)
{
    gl_DepthRange(ctx, 0, 1);
    gl_PrimitiveBoundingBox(ctx, -1, -1, -1, 1, 1, 1, 1, 1);
}

static Rectangle derive_scissor(const FixedState *fixed, unsigned index)
{
    Rectangle all = {0, 0, RENDER_MAX_SIZE, RENDER_MAX_SIZE};
    if (!fixed->scissor_tests[index])
        return all;
    ScissorBox box = fixed->scissors[index];
    int64_t right = (int64_t)box.x + box.width, top = (int64_t)box.y + box.height;
    return (Rectangle){CLAMP(box.x, 0, all.x1), CLAMP(box.y, 0, all.y1), (int32_t)CLAMP(right, 0, all.x1),
                       (int32_t)CLAMP(top, 0, all.y1)};
}

Rectangle context_scissor(const Context *ctx)
{
    return derive_scissor(&ctx->fixed, 0);
}

static int32_t nearest_pixel(double edge)
{
    return (int32_t)(edge + 0.5 - MIN_VIEWPORT_ORIGIN) + MIN_VIEWPORT_ORIGIN;
}

void viewport_derive(Context *ctx)
{
    for (unsigned i = 0; i < MAX_VIEWPORTS; i++) {
        const ViewportBox *box = &ctx->fixed.viewports[i];
        Viewport *viewport = &ctx->render.raster.viewports[i];
        viewport->box = (Rectangle){nearest_pixel(box->x), nearest_pixel(box->y),
                                    nearest_pixel(box->x + box->width), nearest_pixel(box->y + box->height)};
        viewport->scissor = derive_scissor(&ctx->fixed, i);
    }
}

static bool check_indices(Context *ctx, GLuint first, GLsizei count)
{
    REQUIRE_OR(false, count >= 0, GL_INVALID_VALUE, "count %d is negative", count);
    REQUIRE_OR(false, (uint64_t)first + (uint64_t)count <= MAX_VIEWPORTS, GL_INVALID_VALUE,
               "%d viewports from %u on pass GL_MAX_VIEWPORTS, %d", count, first, MAX_VIEWPORTS);
    ctx->dirty |= PART_RASTER;
    return true;
}

/* NaN gives `low`. */
static GLfloat within(GLfloat value, GLfloat low, GLfloat high)
{
    return value > low ? MIN(value, high) : low;
}

/* `step` is the count of values from one viewport's to the next's. */
static void set_viewports(Context *ctx, GLuint first, GLsizei count, const GLfloat *values, size_t step)
{
    if (!check_indices(ctx, first, count))
        return;
    for (size_t i = 0; i < (size_t)count; i++)
        REQUIRE(!(values[i * step + 2] < 0 || values[i * step + 3] < 0), GL_INVALID_VALUE,
                "a width or a height is negative");
    for (GLuint i = first; i < first + (GLuint)count; i++, values += step)
        ctx->fixed.viewports[i] = (ViewportBox){
            within(values[0], MIN_VIEWPORT_ORIGIN, MAX_VIEWPORT_ORIGIN),
            within(values[1], MIN_VIEWPORT_ORIGIN, MAX_VIEWPORT_ORIGIN),
            within(values[2], 0, RENDER_MAX_SIZE),
            within(values[3], 0, RENDER_MAX_SIZE),
        };
    drawables_check_size(ctx);
}

void gl_Viewport(Context *ctx, GLint x, GLint y, GLsizei width, GLsizei height)
{
    set_viewports(ctx, 0, MAX_VIEWPORTS, (GLfloat[]){(GLfloat)x, (GLfloat)y, (GLfloat)width, (GLfloat)height},
                  0);
}

void gl_ViewportArrayv(Context *ctx, GLuint first, GLsizei count, const GLfloat *v)
{
    set_viewports(ctx, first, count, v, 4);
}

void gl_ViewportIndexedf(Context *ctx, GLuint index, GLfloat x, GLfloat y, GLfloat w, GLfloat h)
{
    set_viewports(ctx, index, 1, (GLfloat[]){x, y, w, h}, 0);
}

void gl_ViewportIndexedfv(Context *ctx, GLuint index, const GLfloat *v)
{
    set_viewports(ctx, index, 1, v, 0);
}

static void set_scissors(Context *ctx, GLuint first, GLsizei count, const GLint *values, size_t step)
{
    if (!check_indices(ctx, first, count))
        return;
    for (size_t i = 0; i < (size_t)count; i++)
        REQUIRE(values[i * step + 2] >= 0 && values[i * step + 3] >= 0, GL_INVALID_VALUE,
                "a width or a height is negative");
    for (GLuint i = first; i < first + (GLuint)count; i++, values += step)
        ctx->fixed.scissors[i] = (ScissorBox){values[0], values[1], values[2], values[3]};
}

void gl_Scissor(Context *ctx, GLint x, GLint y, GLsizei width, GLsizei height)
{
    set_scissors(ctx, 0, MAX_VIEWPORTS, (GLint[]){x, y, width, height}, 0);
}

void gl_ScissorArrayv(Context *ctx, GLuint first, GLsizei count, const GLint *v)
{
    set_scissors(ctx, first, count, v, 4);
}

void gl_ScissorIndexed(Context *ctx, GLuint index, GLint left, GLint bottom, GLsizei width, GLsizei height)
{
    set_scissors(ctx, index, 1, (GLint[]){left, bottom, width, height}, 0);
}

void gl_ScissorIndexedv(Context *ctx, GLuint index, const GLint *v)
{
    set_scissors(ctx, index, 1, v, 0);
}

static void set_depth_ranges(Context *ctx, GLuint first, GLsizei count, const GLdouble *values, size_t step)
{
    if (!check_indices(ctx, first, count))
        return;
    for (GLuint i = first; i < first + (GLuint)count; i++, values += step) {
        ctx->render.raster.viewports[i].depth_near = clamp_to_unit(values[0]);
        ctx->render.raster.viewports[i].depth_far = clamp_to_unit(values[1]);
    }
}

void gl_DepthRange(Context *ctx, GLdouble n, GLdouble f)
{
    set_depth_ranges(ctx, 0, MAX_VIEWPORTS, (GLdouble[]){n, f}, 0);
}

void gl_DepthRangef(Context *ctx, GLfloat n, GLfloat f)
{
    gl_DepthRange(ctx, n, f);
}

void gl_DepthRangeArrayv(Context *ctx, GLuint first, GLsizei count, const GLdouble *v)
{
    set_depth_ranges(ctx, first, count, v, 2);
}

void gl_DepthRangeIndexed(Context *ctx, GLuint index, GLdouble n, GLdouble f)
{
    set_depth_ranges(ctx, index, 1, (GLdouble[]){n, f}, 0);
}

void gl_DepthRangeIndexedfOES(Context *ctx, GLuint index, GLfloat n, GLfloat f)
{
    gl_DepthRangeIndexed(ctx, index, n, f);
}

void gl_DepthRangeArrayfvOES(Context *ctx, GLuint first, GLsizei count, const GLfloat *v)
{
    if (check_indices(ctx, first, count))
        for (GLuint i = first; i < first + (GLuint)count; i++, v += 2)
            gl_DepthRangeIndexed(ctx, i, v[0], v[1]);
}

/* The box is a promise that lets a renderer skip work. This one bins each primitive, and has no use for it.
 */
void gl_PrimitiveBoundingBox(Context *ctx, GLfloat minX, GLfloat minY, GLfloat minZ, GLfloat minW,
                             GLfloat maxX, GLfloat maxY, GLfloat maxZ, GLfloat maxW)
{
    const GLfloat box[] = {minX, minY, minZ, minW, maxX, maxY, maxZ, maxW};
    memcpy(ctx->fixed.bounding_box, box, sizeof box);
}
