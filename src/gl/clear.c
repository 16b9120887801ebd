/* Clearing the buffers of a framebuffer. */
#include "gl/context.h"
#include "gl/legacy/accum.h"
#include "gl/legacy/render_mode.h"

enum { ALL_DRAW_BUFFERS = (1 << MAX_COLOUR_TARGETS) - 1 };

/* What to clear, before the write masks apply. */
typedef struct ClearRequest {
    unsigned draw_buffers; /* a bit for each */
    const void *colour;    /* four words */
    const GLfloat *depth;
    const GLint *stencil;
} ClearRequest;

void gl_ClearColor(Context *ctx, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha)
{
    memcpy(ctx->fixed.clear_colour, (GLfloat[]){red, green, blue, alpha}, sizeof ctx->fixed.clear_colour);
}

void gl_ClearColorIiEXT(Context *ctx, GLint red, GLint green, GLint blue, GLint alpha)
{
    memcpy(ctx->fixed.clear_colour, (GLint[]){red, green, blue, alpha}, sizeof ctx->fixed.clear_colour);
}

void gl_ClearColorIuiEXT(Context *ctx, GLuint red, GLuint green, GLuint blue, GLuint alpha)
{
    memcpy(ctx->fixed.clear_colour, (GLuint[]){red, green, blue, alpha}, sizeof ctx->fixed.clear_colour);
}

void gl_ClearDepth(Context *ctx, GLdouble depth)
{
    ctx->fixed.clear_depth = clamp_to_unit(depth);
}

void gl_ClearDepthf(Context *ctx, GLfloat d)
{
    gl_ClearDepth(ctx, d);
}

void gl_ClearStencil(Context *ctx, GLint s)
{
    ctx->fixed.clear_stencil = s;
}

static void clear_targets(Context *ctx, GLuint framebuffer, const RenderTargets *targets,
                          const ClearRequest *request)
{
    if (ctx->render.raster.discard || render_mode_diverts(ctx) || !context_condition_passes(ctx))
        return;

    const FragmentState *fragment = &ctx->render.fragment;
    Clear clear = {.scissor = context_scissor(ctx)};
    for (unsigned i = 0; i < MAX_COLOUR_TARGETS; i++) {
        unsigned buffer = targets_draw_buffer(targets, i);
        if (targets->colour[i].storage && request->draw_buffers >> buffer & 1)
            clear.colour_masks[i] = fragment->colour.targets[buffer].write_mask;
    }
    if (request->colour)
        memcpy(clear.colour, request->colour, sizeof clear.colour);
    if (request->depth && targets->depth.storage) {
        bool is_float = format_layout(targets->depth.format)->channels[CHANNEL_DEPTH].type == CHANNEL_FLOAT;
        clear.clears_depth = fragment->depth_stencil.depth_write;
        clear.depth = is_float ? *request->depth : clamp_to_unit(*request->depth);
    }
    if (request->stencil && targets->stencil.storage) {
        clear.stencil_mask = (uint8_t)ctx->fixed.stencil[FACE_FRONT].write_mask;
        clear.stencil = (uint8_t)*request->stencil;
    }
    REQUIRE_MEMORY(render_clear(ctx->renderer, targets, &clear));
    if (ctx->watcher)
        watch_clear(ctx, framebuffer, &clear);
}

/* `framebuffer` points at a name, or is NULL for the draw framebuffer. */
static void clear_framebuffer(Context *ctx, const GLuint *framebuffer, const ClearRequest *request)
{
    RenderTargets named;
    if (framebuffer ? framebuffer_named_targets(ctx, *framebuffer, &named) : context_derive_targets(ctx))
        clear_targets(ctx, framebuffer ? *framebuffer : object_name(ctx->framebuffers.draw),
                      framebuffer ? &named : &ctx->render.targets, request);
}

void gl_Clear(Context *ctx, GLbitfield mask)
{
    GLbitfield buffers = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;
    if (ctx->compatibility)
        buffers |= GL_ACCUM_BUFFER_BIT;
    REQUIRE(!(mask & ~buffers), GL_INVALID_VALUE, "mask %#x has bits that name no buffer", mask);

    ClearRequest request = {
        .draw_buffers = mask & GL_COLOR_BUFFER_BIT ? ALL_DRAW_BUFFERS : 0,
        .colour = ctx->fixed.clear_colour,
        .depth = mask & GL_DEPTH_BUFFER_BIT ? &ctx->fixed.clear_depth : NULL,
        .stencil = mask & GL_STENCIL_BUFFER_BIT ? &ctx->fixed.clear_stencil : NULL,
    };
    if (!context_derive_targets(ctx))
        return;
    clear_targets(ctx, object_name(ctx->framebuffers.draw), &ctx->render.targets, &request);
    if (mask & GL_ACCUM_BUFFER_BIT)
        accum_clear(ctx);
}

/* `other` is the one buffer beside GL_COLOR that the command's type of value suits. */
static void clear_buffer(Context *ctx, const GLuint *framebuffer, GLenum buffer, GLint drawbuffer,
                         const void *value, GLenum other)
{
    REQUIRE(buffer == GL_COLOR || buffer == other, GL_INVALID_ENUM,
            "buffer %s does not take this type of value", enum_name(buffer));
    REQUIRE(drawbuffer >= 0 && drawbuffer < (buffer == GL_COLOR ? MAX_COLOUR_TARGETS : 1), GL_INVALID_VALUE,
            "%s has no drawbuffer %d", enum_name(buffer), drawbuffer);

    ClearRequest request = {
        .draw_buffers = buffer == GL_COLOR ? 1U << drawbuffer : 0,
        .colour = buffer == GL_COLOR ? value : NULL,
        .depth = buffer == GL_DEPTH ? value : NULL,
        .stencil = buffer == GL_STENCIL ? value : NULL,
    };
    clear_framebuffer(ctx, framebuffer, &request);
}

static void clear_depth_stencil(Context *ctx, const GLuint *framebuffer, GLenum buffer, GLint drawbuffer,
                                GLfloat depth, GLint stencil)
{
    REQUIRE(buffer == GL_DEPTH_STENCIL, GL_INVALID_ENUM, "buffer is %s, not GL_DEPTH_STENCIL",
            enum_name(buffer));
    REQUIRE(drawbuffer == 0, GL_INVALID_VALUE, "drawbuffer is %d, not 0", drawbuffer);

    clear_framebuffer(ctx, framebuffer, &(ClearRequest){.depth = &depth, .stencil = &stencil});
}

void gl_ClearBufferfv(Context *ctx, GLenum buffer, GLint drawbuffer, const GLfloat *value)
{
    clear_buffer(ctx, NULL, buffer, drawbuffer, value, GL_DEPTH);
}

void gl_ClearBufferiv(Context *ctx, GLenum buffer, GLint drawbuffer, const GLint *value)
{
    clear_buffer(ctx, NULL, buffer, drawbuffer, value, GL_STENCIL);
}

void gl_ClearBufferuiv(Context *ctx, GLenum buffer, GLint drawbuffer, const GLuint *value)
{
    clear_buffer(ctx, NULL, buffer, drawbuffer, value, GL_COLOR);
}

void gl_ClearBufferfi(Context *ctx, GLenum buffer, GLint drawbuffer, GLfloat depth, GLint stencil)
{
    clear_depth_stencil(ctx, NULL, buffer, drawbuffer, depth, stencil);
}

void gl_ClearNamedFramebufferfv(Context *ctx, GLuint framebuffer, GLenum buffer, GLint drawbuffer,
                                const GLfloat *value)
{
    clear_buffer(ctx, &framebuffer, buffer, drawbuffer, value, GL_DEPTH);
}

void gl_ClearNamedFramebufferiv(Context *ctx, GLuint framebuffer, GLenum buffer, GLint drawbuffer,
                                const GLint *value)
{
    clear_buffer(ctx, &framebuffer, buffer, drawbuffer, value, GL_STENCIL);
}

void gl_ClearNamedFramebufferuiv(Context *ctx, GLuint framebuffer, GLenum buffer, GLint drawbuffer,
                                 const GLuint *value)
{
    clear_buffer(ctx, &framebuffer, buffer, drawbuffer, value, GL_COLOR);
}

void gl_ClearNamedFramebufferfi(Context *ctx, GLuint framebuffer, GLenum buffer, GLint drawbuffer,
                                GLfloat depth, GLint stencil)
{
    clear_depth_stencil(ctx, &framebuffer, buffer, drawbuffer, depth, stencil);
}
