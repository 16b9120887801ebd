/* Plain values are saved by attrib_groups.c. What is here refers to objects, which may be deleted, or may no
 * longer be bound, by the time that their frame is popped. */
#include "gl/legacy/attrib_stacks.h"

#include <stdlib.h>

#include "base/array.h"
#include "gl/context.h"
#include "gl/framebuffer_object.h"
#include "gl/legacy/arrays.h"
#include "gl/legacy/attrib_groups.h"
#include "gl/legacy/state.h"

/* ---- Textures ---- */

typedef struct SavedTexture {
    Texture *texture; /* a reference */
    unsigned unit;
    TextureTarget target;
    TextureParameters parameters;
} SavedTexture;

struct AttribFrame {
    GLbitfield mask;
    /* The default textures, and then each binding to another. Most of the many bindings are not listed. */
    ARRAY(SavedTexture) textures;
    bool draws_to_default, reads_from_default;
    GLint draw_buffers[MAX_COLOUR_TARGETS], read_buffer;
    uint8_t values[];
};

static bool save_texture(AttribFrame *frame, Texture *texture, unsigned unit, TextureTarget target)
{
    SavedTexture saved = {texture, unit, target};
    texture_save(texture, &saved.parameters);
    if (!ARRAY_PUSH(NULL, frame->textures, saved))
        return false;
    object_retain(texture);
    return true;
}

static bool save_textures(Context *ctx, AttribFrame *frame)
{
    const TextureState *state = &ctx->textures;
    for (unsigned target = 0; target < TARGET_COUNT; target++)
        if (!save_texture(frame, state->defaults[target], 0, target))
            return false;
    for (unsigned unit = 0; unit < MAX_TEXTURE_UNITS; unit++) {
        for (unsigned target = 0; target < TARGET_COUNT; target++) {
            Texture *texture = state->units[unit].textures[target];
            if (texture != state->defaults[target] && !save_texture(frame, texture, unit, target))
                return false;
        }
    }
    return true;
}

static bool is_deleted(const NameTable *names, const void *object)
{
    return object_name(object) && names_find(names, object_name(object)) != object;
}

static void restore_textures(Context *ctx, const AttribFrame *frame)
{
    TextureState *state = &ctx->textures;
    for (unsigned unit = 0; unit < MAX_TEXTURE_UNITS; unit++)
        for (unsigned target = 0; target < TARGET_COUNT; target++)
            if (state->units[unit].textures[target] != state->defaults[target])
                OBJECT_BIND(state->units[unit].textures[target], state->defaults[target]);
    ARRAY_EACH (saved, frame->textures) {
        /* The frame may be another context's. */
        Texture *texture = object_name(saved->texture) ? saved->texture : state->defaults[saved->target];
        if (is_deleted(&ctx->shared->textures, texture))
            continue;
        texture_restore(ctx, texture, &saved->parameters);
        OBJECT_BIND(state->units[saved->unit].textures[saved->target], texture);
    }
}

/* ---- Draw and read buffers ---- */

static void save_buffers(Context *ctx, AttribFrame *frame)
{
    frame->draws_to_default = !object_name(ctx->framebuffers.draw);
    frame->reads_from_default = !object_name(ctx->framebuffers.read);
    for (unsigned i = 0; i < MAX_COLOUR_TARGETS; i++)
        framebuffer_get(ctx, GL_DRAW_BUFFER0 + i, &frame->draw_buffers[i]);
    framebuffer_get(ctx, GL_READ_BUFFER, &frame->read_buffer);
}

/* They go to whichever framebuffer is bound now, if it is of the kind that has such buffers. */
static void restore_buffers(Context *ctx, const AttribFrame *frame)
{
    if (frame->mask & GL_PIXEL_MODE_BIT && frame->reads_from_default == !object_name(ctx->framebuffers.read))
        gl_ReadBuffer(ctx, (GLenum)frame->read_buffer);
    if (!(frame->mask & GL_COLOR_BUFFER_BIT) ||
        frame->draws_to_default != !object_name(ctx->framebuffers.draw))
        return;

    GLsizei count = 1;
    bool differs = false;
    for (int i = 0; i < MAX_COLOUR_TARGETS; i++) {
        GLint current;
        framebuffer_get(ctx, GL_DRAW_BUFFER0 + (GLenum)i, &current);
        differs |= current != frame->draw_buffers[i];
        count = frame->draw_buffers[i] == GL_NONE ? count : i + 1;
    }
    if (differs && count == 1)
        gl_DrawBuffer(ctx, (GLenum)frame->draw_buffers[0]);
    else if (differs)
        gl_DrawBuffers(ctx, count, (const GLenum *)frame->draw_buffers);
}

/* ---- The server's stack ---- */

static void free_frame(AttribFrame *frame)
{
    ARRAY_EACH (saved, frame->textures)
        object_release(saved->texture);
    free(frame->textures.items);
    free(frame);
}

/* NULL when memory has run out. */
static AttribFrame *save_frame(Context *ctx, GLbitfield mask)
{
    AttribFrame *frame = malloc(sizeof *frame + attrib_groups_size(mask));
    if (!frame)
        return NULL;
    *frame = (AttribFrame){.mask = mask};
    material_settle(ctx);
    if (mask & GL_TEXTURE_BIT && !save_textures(ctx, frame)) {
        free_frame(frame);
        return NULL;
    }
    save_buffers(ctx, frame);
    attrib_groups_save(ctx, mask, frame->values);
    return frame;
}

static void restore_frame(Context *ctx, const AttribFrame *frame)
{
    material_settle(ctx);
    attrib_groups_restore(ctx, frame->mask, frame->values);
    if (frame->mask & GL_TEXTURE_BIT)
        restore_textures(ctx, frame);
}

void gl_PushAttrib(Context *ctx, GLbitfield mask)
{
    LegacyState *legacy = ctx->legacy;
    REQUIRE(legacy->attrib_depth < MAX_ATTRIB_DEPTH, GL_STACK_OVERFLOW, "the stack is full, at %d",
            MAX_ATTRIB_DEPTH);
    AttribFrame *frame = save_frame(ctx, mask);
    REQUIRE_MEMORY(frame);
    legacy->attrib_stack[legacy->attrib_depth++] = frame;
}

void gl_PopAttrib(Context *ctx)
{
    LegacyState *legacy = ctx->legacy;
    REQUIRE(legacy->attrib_depth > 0, GL_STACK_UNDERFLOW, "the stack is empty");
    AttribFrame *frame = legacy->attrib_stack[--legacy->attrib_depth];
    restore_frame(ctx, frame);
    restore_buffers(ctx, frame);
    free_frame(frame);
}

/* The context has no drawable to check these against. */
static void copy_default_buffers(const FramebufferState *from, FramebufferState *to, GLbitfield mask)
{
    if (mask & GL_COLOR_BUFFER_BIT && from->default_draw->has_had_drawable) {
        memcpy(to->default_draw->draw_buffers, from->default_draw->draw_buffers,
               sizeof to->default_draw->draw_buffers);
        to->default_draw->has_had_drawable = true;
    }
    if (mask & GL_PIXEL_MODE_BIT && from->default_read->has_had_drawable) {
        to->default_read->read_buffer = from->default_read->read_buffer;
        to->default_read->has_had_drawable = true;
    }
}

bool context_copy_attributes(Context *source, Context *dest, GLbitfield mask)
{
    Call call;
    call_begin_in(source, &call, "glXCopyContext");
    AttribFrame *frame = save_frame(source, mask);
    call_end(source, &call);
    if (!frame)
        return false;

    call_begin_in(dest, &call, "glXCopyContext");
    restore_frame(dest, frame);
    copy_default_buffers(&source->framebuffers, &dest->framebuffers, mask);
    call_end(dest, &call);

    call_begin_in(source, &call, "glXCopyContext");
    free_frame(frame);
    call_end(source, &call);
    return true;
}

/* ---- The client's stack ---- */

struct ClientAttribFrame {
    GLbitfield mask;
    PixelStore pack, unpack;
    Buffer *pack_buffer, *unpack_buffer; /* references */
    SavedArrays *arrays;
};

static void free_client_frame(ClientAttribFrame *frame)
{
    object_release(frame->pack_buffer);
    object_release(frame->unpack_buffer);
    arrays_free_saved(frame->arrays);
    free(frame);
}

void gl_PushClientAttrib(Context *ctx, GLbitfield mask)
{
    LegacyState *legacy = ctx->legacy;
    REQUIRE(legacy->client_attrib_depth < MAX_ATTRIB_DEPTH, GL_STACK_OVERFLOW, "the stack is full, at %d",
            MAX_ATTRIB_DEPTH);
    ClientAttribFrame *frame = malloc(sizeof *frame);
    REQUIRE_MEMORY(frame);
    *frame = (ClientAttribFrame){
        .mask = mask,
        .pack = ctx->pack,
        .unpack = ctx->unpack,
        .pack_buffer = object_retain(ctx->buffers.pixel_pack),
        .unpack_buffer = object_retain(ctx->buffers.pixel_unpack),
        .arrays = mask & GL_CLIENT_VERTEX_ARRAY_BIT ? arrays_save(ctx) : NULL,
    };
    bool is_complete = frame->arrays || !(mask & GL_CLIENT_VERTEX_ARRAY_BIT);
    if (!is_complete)
        free_client_frame(frame);
    REQUIRE_MEMORY(is_complete);
    legacy->client_attrib_stack[legacy->client_attrib_depth++] = frame;
}

static Buffer *unless_deleted(const Context *ctx, Buffer *buffer)
{
    return is_deleted(&ctx->shared->buffers, buffer) ? NULL : buffer;
}

void gl_PopClientAttrib(Context *ctx)
{
    LegacyState *legacy = ctx->legacy;
    REQUIRE(legacy->client_attrib_depth > 0, GL_STACK_UNDERFLOW, "the stack is empty");
    ClientAttribFrame *frame = legacy->client_attrib_stack[--legacy->client_attrib_depth];
    if (frame->mask & GL_CLIENT_PIXEL_STORE_BIT) {
        ctx->pack = frame->pack;
        ctx->unpack = frame->unpack;
        OBJECT_BIND(ctx->buffers.pixel_pack, unless_deleted(ctx, frame->pack_buffer));
        OBJECT_BIND(ctx->buffers.pixel_unpack, unless_deleted(ctx, frame->unpack_buffer));
    }
    if (frame->arrays)
        arrays_restore(ctx, frame->arrays);
    free_client_frame(frame);
}

void attrib_stacks_free(Context *ctx)
{
    LegacyState *legacy = ctx->legacy;
    while (legacy && legacy->attrib_depth)
        free_frame(legacy->attrib_stack[--legacy->attrib_depth]);
    while (legacy && legacy->client_attrib_depth)
        free_client_frame(legacy->client_attrib_stack[--legacy->client_attrib_depth]);
}
