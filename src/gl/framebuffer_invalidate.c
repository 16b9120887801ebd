/* glInvalidateFramebuffer and its relatives. Invalid pixels keep their values, so that they are the same
 * everywhere. That leaves only the checks.
 */
#include "gl/context.h"
#include "gl/framebuffer_object.h"

static void invalidate(Context *ctx, const Framebuffer *framebuffer, GLsizei count, const GLenum *attachments,
                       GLsizei width, GLsizei height)
{
    enum { ES_BUFFERS = 3 };
    static const GLenum buffers[] = {GL_COLOR,       GL_DEPTH,     GL_STENCIL,   GL_FRONT_LEFT,
                                     GL_FRONT_RIGHT, GL_BACK_LEFT, GL_BACK_RIGHT};
    static const GLenum legacy_buffers[] = {GL_ACCUM, GL_AUX0, GL_AUX1, GL_AUX2, GL_AUX3};
    if (!framebuffer)
        return;
    REQUIRE(count >= 0, GL_INVALID_VALUE, "numAttachments %d is negative", count);
    REQUIRE(width >= 0 && height >= 0, GL_INVALID_VALUE, "the size %dx%d is negative", width, height);
    for (GLsizei i = 0; i < count; i++) {
        if (framebuffer_is_default(framebuffer))
            REQUIRE(enum_index(buffers, ctx->es ? ES_BUFFERS : COUNT(buffers), attachments[i]) >= 0 ||
                        (ctx->compatibility && ENUM_INDEX(legacy_buffers, attachments[i]) >= 0),
                    GL_INVALID_ENUM, "attachments[%d] is %s, not a buffer of the default framebuffer", i,
                    enum_name(attachments[i]));
        else if (!framebuffer_attachment_points(ctx, attachments[i]))
            return;
    }
}

void gl_InvalidateFramebuffer(Context *ctx, GLenum target, GLsizei numAttachments, const GLenum *attachments)
{
    invalidate(ctx, framebuffer_bound(ctx, target), numAttachments, attachments, 0, 0);
}

void gl_DiscardFramebufferEXT(Context *ctx, GLenum target, GLsizei numAttachments, const GLenum *attachments)
{
    REQUIRE(target == GL_FRAMEBUFFER, GL_INVALID_ENUM, "target is %s, not GL_FRAMEBUFFER", enum_name(target));
    gl_InvalidateFramebuffer(ctx, target, numAttachments, attachments);
}

void gl_InvalidateSubFramebuffer(Context *ctx, GLenum target, GLsizei numAttachments,
                                 const GLenum *attachments, GLint x, GLint y, GLsizei width, GLsizei height)
{
    (void)x, (void)y;
    invalidate(ctx, framebuffer_bound(ctx, target), numAttachments, attachments, width, height);
}

void gl_InvalidateNamedFramebufferData(Context *ctx, GLuint framebuffer, GLsizei numAttachments,
                                       const GLenum *attachments)
{
    invalidate(ctx, framebuffer_find(ctx, framebuffer, GL_FRAMEBUFFER), numAttachments, attachments, 0, 0);
}

void gl_InvalidateNamedFramebufferSubData(Context *ctx, GLuint framebuffer, GLsizei numAttachments,
                                          const GLenum *attachments, GLint x, GLint y, GLsizei width,
                                          GLsizei height)
{
    (void)x, (void)y;
    invalidate(ctx, framebuffer_find(ctx, framebuffer, GL_FRAMEBUFFER), numAttachments, attachments, width,
               height);
}
